"""Calls an experiment's figure functions, and keeps what they drew until their runs change."""

import ast
import hashlib
import importlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from srnc_exp.errors import require
from srnc_exp.report.figures import TextTable
from srnc_exp.report.tables.plans import file_name
from srnc_exp.report.tables.sheet import Entry, Heading, Sheet
from srnc_exp.report.tables.table import Table
from srnc_exp.store.fingerprint import module_hashes
from srnc_exp.store.own_files import replacing_own, require_replaceable, write_own_text
from srnc_exp.store.portable import without_paths

_FORMAT = 1
_STYLE = {
    "text.parse_math": False,  # a label with two dollar signs stays text
    "svg.hashsalt": "srnc-exp",  # the same figure gives the same file
    "pdf.fonttype": 42,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "savefig.dpi": 150,
}
_OWN_KEYS = ("_target_", "name", "title", "caption")


@dataclass
class Drawn:
    title: str
    caption: str
    svg: Path | None = None  # its PDF lies beside it
    sheet: Sheet | None = None
    stem: Path | None = None  # of its files in the report, if it is up to date


def draw_all(table: Table, out: Path, warn: Callable[[str], None]) -> list[Drawn]:
    """A figure that fails is reported in its place, and costs neither the others nor the table."""
    figures = []
    for number, entry in enumerate(table.plan.experiment.get("figures") or [], start=1):
        name = str(entry.get("name", number))
        drawn = Drawn(str(entry.get("title", name)), str(entry.get("caption", "")))
        stem = out / "report" / "figures" / f"{table.name}-{file_name(name)}"
        try:
            _require_marked(str(entry.get("_target_")), out)
            saved = _draw_if_changed(table, entry, stem)
        except Exception as error:
            drawn.caption = without_paths(f"Could not be drawn. {type(error).__name__}: {error}")
            warn(f"Figure {name} of {table.name}: {drawn.caption}")
        else:
            drawn.stem = None if saved["kind"] == "nothing" else stem
            if saved["kind"] == "picture":
                drawn.svg = stem.with_suffix(".svg")
            elif saved["kind"] == "table":
                drawn.sheet = _sheet(drawn.title, saved["header"], saved["rows"], saved["note"])
            else:
                drawn.caption = "Nothing to show until its runs have finished."
        figures.append(drawn)
    return figures


def _draw_if_changed(table: Table, entry: dict[str, Any], stem: Path) -> dict[str, Any]:
    target = entry["_target_"]
    arguments = {key: value for key, value in entry.items() if key not in _OWN_KEYS}
    inputs = [
        [_FORMAT, target, arguments, module_hashes([target]), table.plan.replaced],
        [(key, cell.values, cell.published) for key, cell in table.cells.items()],
        [(run.id, run.result.get("finished"), run.code) for run in table.runs],
        [run.details.get("groups") for run in table.runs],  # --no-rows empties them
    ]
    key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
    record, pictures = stem.with_suffix(".json"), [stem.with_suffix(s) for s in (".svg", ".pdf")]
    with suppress(OSError, ValueError, KeyError):
        saved = json.loads(record.read_bytes())
        if saved["key"] == key and (saved["kind"] != "picture" or all(map(Path.exists, pictures))):
            return saved
    require_replaceable(record, *pictures)
    record.unlink(missing_ok=True)  # so that it never vouches for half-replaced pictures
    saved = _draw(target, table, arguments, pictures) if table.runs else {"kind": "nothing"}
    write_own_text(record, json.dumps(saved | {"key": key}))
    return saved


def _draw(
    target: str, table: Table, arguments: dict[str, Any], paths: list[Path]
) -> dict[str, Any]:
    import matplotlib

    module, _, name = target.rpartition(".")
    function = getattr(importlib.import_module(module), name)
    require(getattr(function, "is_figure", False), f"{target} is not marked by our @figure.")
    with matplotlib.rc_context(_STYLE):
        drawn = function(table, **arguments)
        if drawn is None:
            return {"kind": "nothing"}
        if isinstance(drawn, TextTable):
            header, *rows = [list(map(str, row)) for row in (drawn.header, *drawn.rows)]
            even = len(header) > 1 and all(len(row) == len(header) for row in rows)
            require(even, "A TextTable needs two columns or more, and as many in each row.")
            return {"kind": "table", "header": header, "rows": rows, "note": drawn.note}
        for path, date in zip(paths, ("Date", "CreationDate"), strict=True):
            with replacing_own(path) as scratch:
                drawn.savefig(scratch, format=path.suffix[1:], metadata={date: None})
    return {"kind": "picture"}


def _require_marked(target: str, out: Path) -> None:
    """Read the function's source for the mark, since even importing a module runs its code.

    The name comes from a sweep's manifest, which may be from someone else's folder.
    """
    *parts, name = target.split(".")
    spec = find_spec(parts[0]) if parts and parts[0] else None
    for part in parts[1:]:
        folders = spec and spec.submodule_search_locations
        spec = PathFinder.find_spec(part, list(folders)) if folders else None
    origin = str(spec and spec.origin)
    require(origin.endswith(".py"), f"{target} was not found. Is its folder on PYTHONPATH?")
    require(
        parts[0] == "srnc_exp" or not Path(origin).resolve().is_relative_to(out.resolve()),
        f"{target} lies in the folder of the runs, from which no code is run. Move it elsewhere.",
    )
    marked = any(
        isinstance(node, ast.FunctionDef)
        and node.name == name
        and "figure" in map(ast.unparse, node.decorator_list)
        for node in ast.parse(Path(origin).read_bytes()).body
    )
    require(marked, f"{target} is not a function marked with @figure, so it was not called.")


def _sheet(title: str, header: list[str], rows: list[list[str]], note: str) -> Sheet:
    headings = [Heading((text,)) for text in header[1:]]
    entries = [(row[0], [Entry(text) for text in row[1:]]) for row in rows]
    return Sheet(title, header[0], headings, entries, note, numeric=False)
