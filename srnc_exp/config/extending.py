"""An experiment file that `extends` another, and lists only its new rows or columns."""

from pathlib import Path
from typing import Any

from srnc_exp.config.overrides import key_of
from srnc_exp.errors import require

Part = dict[str, Any]
_PROTOCOL = ("dataset", "shift", "features", "graph")
_LABELS = {"method", "latex", "note"}  # what may change in a row of the base


def extended(base: Part, blocks: list[Part], own: Part, path: Path) -> Part:
    """The whole experiment, as if it stood in one file. `blocks` are the base's, filled in."""
    require("seeds" not in own, f"{path} keeps the seeds of its base. Give a row its own `seeds`.")
    known = {row["method"] for block in blocks for row in block["rows"]}
    renamed = {row["method"]: row for row in own.get("rows", []) if row["method"] in known}
    for method, row in renamed.items():
        require(
            row.keys() <= _LABELS,
            f"{path}: its base has a row {method!r} already. Give yours another `method`.",
        )
    rows = [row for row in own.get("rows", []) if row["method"] not in known]
    blocks = [
        block | {"rows": [row | renamed.get(row["method"], {}) for row in block["rows"]]}
        for block in blocks
    ]
    blocks[0]["columns"] = [*blocks[0]["columns"], *own.get("columns", [])]
    blocks = with_rows(blocks, rows, base.get("reference"))
    shared = {key: blocks[0][key] for key in ("rows", "columns")}
    content = {key: value for key, value in (base | own).items() if key not in shared}
    for key in ("overrides", "skipped", "figures", "noted"):
        content[key] = [*base.get(key, []), *own.get(key, [])]
    unstated = f"That of {', '.join(str(row['method']) for row in rows)} is not stated."
    budgets = [base.get("budget"), own.get("budget") or (base.get("budget") and rows and unstated)]
    content["budget"] = " ".join(map(str, filter(None, budgets)))
    return content | {"blocks": blocks + [shared | block for block in own.get("blocks", [])]}


def with_rows(blocks: list[Part], rows: list[Part], reference: str | None) -> list[Part]:
    """The blocks, with the `rows` in each of the table's columns once.

    They get the reference row's data and graph, or a table without edges could hand them some.
    """
    seen, grown = set[tuple[str, str]](), []
    for block in blocks:
        fresh = [c for c in block["columns"] if (c["dataset"], c.get("variant")) not in seen]
        seen.update((column["dataset"], column.get("variant")) for column in fresh)
        model = next((r for r in block["rows"] if r["method"] == reference), block["rows"][-1])
        task = [o for o in model.get("overrides", []) if key_of(o).split(".")[0] in _PROTOCOL]
        added = [row | {"overrides": _after(task, row.get("overrides", []))} for row in rows]
        if len(fresh) == len(block["columns"]):
            grown.append(block | {"rows": [*block["rows"], *added]})
        else:
            grown += [block, *[block | {"rows": added, "columns": fresh}] * bool(fresh and added)]
    return grown


def _after(inherited: list[str], own: list[str]) -> list[str]:
    """An option's keys go with it, if the row chooses another option."""
    return [o for o in inherited if key_of(o).split(".")[0] not in map(key_of, own)] + own
