"""Sheets as plain HTML, which takes its style from the notebook around it."""

from collections.abc import Iterator, Sequence
from html import escape

from srnc_exp.report.tables.sheet import Entry, Sheet

_WIDTH = 9  # columns


def to_html(title: str, sheets: Sequence[Sheet], facts: Sequence[tuple[str, str]]) -> str:
    parts = []
    for number, sheet in enumerate(sheets):
        parts += [f"<h4>{escape(sheet.title if number else title)}</h4>", *_grids(sheet)]
        notes = [f"<sup>{mark}</sup> {escape(note)}" for mark, note in sheet.footnotes.items()]
        notes += [f"<b>{name}:</b> {escape(text)}" for name, text in facts if not number]
        parts.append(f"<p><small>{'<br>'.join([escape(sheet.legend), *notes])}</small></p>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _grids(sheet: Sheet) -> Iterator[str]:
    for piece in sheet.pieces(_WIDTH):
        headings = (
            _cell("th", "<br>".join(map(escape, filter(None, h.levels))), h.marks, [h.detail])
            for h in piece.headings
        )
        rows = (f"<tr>{_name(name)}{''.join(map(_entry, own))}</tr>" for name, own in piece.rows)
        header = f"<thead><tr>{_name(sheet.corner)}{''.join(headings)}</tr></thead>"
        yield f"<table>{header}<tbody>{''.join(rows)}</tbody></table>"


def _name(text: str) -> str:
    return f'<th style="text-align: left">{escape(text)}</th>'


def _entry(entry: Entry) -> str:
    tag = "b" if entry.strong else "i" if entry.muted else "span"
    return _cell("td", f"<{tag}>{escape(entry.text)}</{tag}>", entry.marks, entry.details)


def _cell(tag: str, content: str, marks: str, details: list[str]) -> str:
    small = "".join(f"<br><small>{escape(detail)}</small>" for detail in details if detail)
    style = "text-align: center; white-space: nowrap"
    return f'<{tag} style="{style}">{content}<sup>{marks}</sup>{small}</{tag}>'
