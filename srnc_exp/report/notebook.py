"""A table as Python shows it: as HTML in a notebook, and as text elsewhere."""

import warnings
from dataclasses import dataclass
from pathlib import Path

from srnc_exp.config.overrides import suggest
from srnc_exp.errors import require
from srnc_exp.report.formats.html import to_html
from srnc_exp.report.formats.latex import to_latex
from srnc_exp.report.formats.markdown import to_markdown
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.reading import read_tables


@dataclass(frozen=True, repr=False)
class ShownTable:
    latex: str
    markdown: str
    html: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_html_(self) -> str:
        return self.html


def table(name: str | None = None, out: str | Path = "outputs") -> ShownTable:
    """One table of the runs under `out`, by its name in the report. None: the newest run's."""
    tables = read_tables(Path(out).expanduser(), warnings.warn)[0]
    require(tables, f"{out} holds no runs. Name the folder that was given as out=.")
    named = {own: t for t in tables for own in (t.name, t.plan.stands_in_for) if own}
    if name is None:
        ends = {
            t.name: max((r.result.get("finished", "") for r in t.runs), default="") for t in tables
        }
        name = max(ends, key=ends.__getitem__)
    require(name in named, f"{out} has no table {name}. {suggest(name, list(named))}")
    found = named[name]
    sheets = layout.sheets(found)
    html = to_html(found.title, sheets, layout.facts(found))
    return ShownTable(to_latex(found, sheets), to_markdown(found, sheets, []), html)
