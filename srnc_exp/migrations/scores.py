"""Score files. Their format is still 1, but a line with no seed once stood for several runs."""

from typing import Any

_TITLE = "Summaries of earlier runs"
_NOTE = "Their runs' own scores were not kept, so they are in no test."


def upgraded_scores(
    about: dict[str, Any], lines: list[dict[str, str]]
) -> tuple[dict[str, Any], list[dict[str, str]]]:
    """Such lines become a table of text, with every field, which the page shows below its own."""
    about, summaries = dict(about), [dict(line) for line in lines if "seed" not in line]
    tested = about.pop("tested", "")
    for line in summaries:
        origin = about["origins"][line.pop("origin")]
        line |= {"tested": tested} if "against" in line else {}
        line |= {key: "; ".join(v) if key == "commands" else str(v) for key, v in origin.items()}
    if summaries:
        header = list(dict.fromkeys(key for line in summaries for key in line))
        rows = [[line.get(key, "") for key in header] for line in summaries]
        table = {"header": header, "rows": rows, "note": _NOTE, "title": _TITLE}
        about["tables"] = about.get("tables", {}) | {_TITLE: table}
    return about, [line for line in lines if "seed" in line]
