"""A table, its tests and its figures as one Markdown page."""

import re
from collections.abc import Iterator, Sequence

from srnc_exp.report.figures.drawing import Drawn
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.sheet import Entry, Heading, Sheet
from srnc_exp.report.tables.table import Table

_WIDTH = 9  # columns; a code host scrolls anything wider


def to_markdown(
    table: Table, sheets: Sequence[Sheet], figures: Sequence[Drawn], scores: str = ""
) -> str:
    blocks = [f"# {escape(table.title)}", escape(table.plan.experiment.get("description") or "")]
    blocks += _sheet(sheets[0])
    blocks.append("\n".join(f"- **{name}:** {escape(text)}" for name, text in layout.facts(table)))
    for figure in figures:
        blocks.append(f"## {escape(figure.title)}")
        if figure.sheet:
            blocks += _sheet(figure.sheet)
        elif figure.svg:
            blocks.append(f"![{escape(figure.title)}](figures/{figure.svg.name})")
        blocks.append(escape(figure.caption))
    for sheet in sheets[1:]:
        blocks += [f"## {escape(sheet.title)}", *_sheet(sheet)]
    if commands := layout.commands(table):
        lines = "\n".join(commands).splitlines()
        blocks += ["## Command", "\n".join(f"    {line}" for line in lines)]
    source = f" from [the kept scores]({scores})" if scores else ""
    blocks.append(f"This page is written by `srnc-exp report`{source}.")
    return "\n\n".join(filter(None, blocks)) + "\n"


def escape(text: object) -> str:
    """Plain text on one line. What cannot start markup where it stands is left readable."""
    line = " ".join(str(text).split())
    line = re.sub(r"[\\`*\[\]|~$]|<(?! )|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|#$", r"\\\g<0>", line)
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[#>]|[-+=]+(?: |$)))", r"\1\\", line)


def _sheet(sheet: Sheet) -> Iterator[str]:
    for piece in sheet.pieces(_WIDTH):
        align = ":---:" if sheet.numeric else ":---"
        lines = [
            [escape(sheet.corner), *map(_heading, piece.headings)],
            [":---", *[align] * len(piece.headings)],
            *([escape(name), *map(_entry, entries)] for name, entries in piece.rows),
        ]
        yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
    yield escape(sheet.legend)
    yield "\\\n".join(f"<sup>{mark}</sup> {escape(text)}" for mark, text in sheet.footnotes.items())


def _heading(heading: Heading) -> str:
    levels = "<br>".join(escape(level) for level in heading.levels if level)
    return _with_small_print(levels, heading.marks, [heading.detail])


def _entry(entry: Entry) -> str:
    stars = "**" if entry.strong else "*" if entry.muted else ""
    return _with_small_print(stars + escape(entry.text) + stars, entry.marks, entry.details)


def _with_small_print(text: str, marks: str, details: list[str]) -> str:
    small = "".join(f"<br><sub>{escape(detail)}</sub>" for detail in details if detail)
    return text + (f"<sup>{marks}</sup>" if marks else "") + small
