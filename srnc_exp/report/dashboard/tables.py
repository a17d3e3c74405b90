"""What the page of one table shows, and the files that can be saved from it."""

import base64
from dataclasses import asdict, dataclass, field
from typing import Any

from srnc_exp.report.dashboard.packing import pack
from srnc_exp.report.figures.drawing import Drawn
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.sheet import Sheet
from srnc_exp.report.tables.table import Table
from srnc_exp.store.portable import without_paths

_WIDTH = 10  # columns


@dataclass(frozen=True)
class Section:
    table: Table
    sheets: list[Sheet]  # the results, then the paired tests if there are any
    figures: list[Drawn]
    texts: dict[str, str] = field(default_factory=dict)  # the table's files, by suffix


def table_entry(section: Section) -> dict[str, Any]:
    table = section.table
    page = {
        "description": table.plan.experiment.get("description") or "",
        "sheets": [_sheet(sheet) for sheet in section.sheets],
        "figures": [_figure(figure) for figure in section.figures],
        "facts": layout.facts(table),
        "commands": layout.commands(table),
        "texts": section.texts,
    }
    changed = without_paths(" ".join(table.plan.replaced))
    return {"name": table.name, "title": table.title, "changed": changed, "page": pack(page)}


def _sheet(sheet: Sheet) -> dict[str, Any]:
    pieces = [asdict(piece) | {"spans": piece.spans()} for piece in sheet.pieces(_WIDTH)]
    about = {key: getattr(sheet, key) for key in ("title", "legend", "footnotes")}
    return about | {"pieces": pieces}


def _figure(figure: Drawn) -> dict[str, Any]:
    shown: dict[str, Any] = {"title": figure.title, "caption": figure.caption}
    if figure.sheet:
        shown["sheet"] = _sheet(figure.sheet)
    if figure.svg:
        shown["name"] = figure.svg.stem
        for kind in ("svg", "pdf"):
            shown[kind] = base64.b64encode(figure.svg.with_suffix(f".{kind}").read_bytes()).decode()
    return shown
