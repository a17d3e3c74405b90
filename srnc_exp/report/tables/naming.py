"""Names for datasets and sweeps that no experiment has named. None holds an absolute path."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from srnc_exp.report.tables.run import Run

FILE_KEYS = ("dataset.nodes=", "dataset.graph=")


def table_file(overrides: Iterable[str]) -> str:
    """The path of the user's table of nodes, as it was typed; empty if there is none."""
    paths = [word.partition("=")[2] for word in overrides if word.startswith(FILE_KEYS)]
    return paths[-1].strip("'\"") if paths else ""


def file_names(paths: Iterable[str]) -> dict[str, str]:
    """By path, the file's name, after as many of its folders as tell it from the others."""
    parts = {path: [part for part in PurePath(path).parts if part != "/"] for path in paths if path}

    def name(own: list[str]) -> str:
        others = [other for other in parts.values() if other != own]
        unique = (n for n in range(1, len(own)) if all(o[-n:] != own[-n:] for o in others))
        return "/".join(own[-next(unique, len(own)) :])

    return {path: name(own) for path, own in parts.items()}


def dataset_names(runs: Sequence[Run]) -> list[str]:
    """A user's table bears its file's name, and its fingerprint if the file has had other data."""
    typed: dict[tuple[str, str], str] = {}  # one file may have been typed in several ways
    keys = []
    for run in runs:
        file, data = table_file(run.overrides), str(run.result.get("data"))
        keys.append((typed.setdefault((PurePath(file).name, data), file), _accepted(run), data))
    names = file_names(typed.values())
    versions = Counter((file, accepted) for file, accepted, _ in set(keys))
    return [
        names[file] + accepted + f" ({data[:6]})" * (versions[file, accepted] > 1)
        if file
        else str(run.result["choices"].get("dataset")) + accepted
        for run, (file, accepted, data) in zip(runs, keys, strict=True)
    ]


def _accepted(run: Run) -> str:
    """Accepted groups add classes to the data, so its scores no longer compare."""
    classes = ", ".join(dict.fromkeys((run.details.get("accepted") or {}).values()))
    classes = classes or (f"{count:,} reviewed" if (count := run.details.get("reviewed")) else "")
    return f" + {textwrap.shorten(classes, 40, placeholder=' …')}" if classes else ""


def cell_labels(cells: list[dict[str, Any]]) -> list[tuple[str, str, str]]:
    """The method, dataset and variant of a sweep's cells. A user's table bears its file's name."""
    files = [table_file(cell.get("overrides") or []) for cell in cells]
    names, labels = file_names(files), []
    for cell, file in zip(cells, files, strict=True):
        dataset, variant = str(cell["dataset"]), str(cell["variant"])
        if file and dataset == "csv":
            typed = next(word for word in reversed(cell["overrides"]) if word.startswith(FILE_KEYS))
            dataset, variant = names[file], " ".join(variant.replace(typed, "").split())
        labels.append((str(cell["method"]), dataset, variant))
    return shortened(labels)


def shortened(labels: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """The labels, with each absolute path in an override cut down to its `file_names` name."""
    path = re.compile(r"""(?<==)/\S+|(?<==')/[^']+|(?<==")/[^"]+""")
    names = file_names({found for label in set(labels) for found in path.findall(" ".join(label))})

    def short(text: str) -> str:
        return path.sub(lambda found: names[found[0]], text)

    return [(short(method), dataset, short(variant)) for method, dataset, variant in labels]


def numbers_in(label: str) -> dict[str, float]:
    """By key, the numbers that the overrides in a label set."""
    found = re.findall(r"(?<!\S)([^\s=]+)=(-?\d*\.?\d+(?:e[-+]?\d+)?)(?!\S)", label, re.IGNORECASE)
    return {key: float(value) for key, value in found}


def swept_number(labels: Iterable[str]) -> str | None:
    """The one key whose number differs between the labels, if there is just one."""
    values = defaultdict(set)
    for label in labels:
        for key, value in numbers_in(label).items():
            values[key].add(value)
    varied = [key for key in values if len(values[key]) > 1 and not key.endswith("seed")]
    return varied[0] if len(varied) == 1 else None


def sweep_title(manifest: dict[str, Any]) -> str:
    """Says which of the keys in the sweep's command vary."""
    values = defaultdict(set)
    for cell in manifest["cells"]:
        for override in cell.get("overrides") or []:
            values[override.partition("=")[0]].add(override)
    typed = dict.fromkeys(str(word).partition("=")[0] for word in manifest["command"])
    varied = [key for key in typed if len(values[key]) > 1]
    varied = [key.lstrip("+") for key in varied if key != "seed"] or varied
    return f"Sweep over {', '.join(varied)}" if varied else "Sweep"
