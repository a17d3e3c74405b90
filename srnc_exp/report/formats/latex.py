"""Sheets as booktabs tables, in a file that compiles alone and can also be `\\input`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from srnc_exp.report.formats.latex_labels import fault_in
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.comparisons import LEVEL, compare
from srnc_exp.report.tables.metrics import direction
from srnc_exp.report.tables.sheet import Entry, Heading, Sheet
from srnc_exp.report.tables.table import Column, Table

# What one float holds; a float cannot break across pages.
_COLUMNS, _ROWS, _ROWS_OF_TEXT = 10, 20, 8
_BETTER, _WORSE = r"$\ast$", r"$\dagger$"
_LABEL = r"\label{}"

_SYMBOLS = {
    **{char: f"\\{char}" for char in "#$%&_"},
    **{char: f"\\ensuremath{{\\{char}}}" for char in "{}"},
    **{char: f"\\ensuremath{{{char}}}" for char in "<>|"},
    **{char: f"{{{char}}}" for char in "[]*"},  # or a preceding \\ would take them as its own
    **{"\\": r"\ensuremath{\backslash}", "~": r"\~{}", "^": r"\^{}", '"': r"\texttt{\char34}"},
    **{"`": r"\`{}", "−": "$-$", "±": r"$\pm$", "×": r"$\times$", "→": r"$\to$"},
    **{"≤": r"$\le$", "≥": r"$\ge$", "“": "``", "”": "''", "‘": "`", "’": "'", "…": r"\dots{}"},
    **{
        "–": r"\textendash{}",
        "—": r"\textemdash{}",
        "ß": r"\ss{}",
        "ø": r"\o{}",
        "æ": r"\ae{}",
        "ł": r"\l{}",
    },
}
_SYMBOLS |= {"∗": _BETTER, "†": _WORSE}
_GREEK = (
    "αalpha βbeta γgamma δdelta εepsilon ηeta θtheta κkappa λlambda μmu νnu πpi ρrho σsigma τtau"
    " φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΠPi ΣSigma ΦPhi ΨPsi ΩOmega"
)
_SYMBOLS |= {word[0]: f"$\\{word[1:]}$" for word in _GREEK.split()}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))


def to_latex(table: Table, sheets: Sequence[Sheet]) -> str:
    facts = dict(layout.facts(table))
    stated = [name for name in facts if name not in ("Hardware", "Tuned presets")]
    about = " ".join(f"{name}: {facts[name].rstrip('.')}." for name in stated)
    names = {row: text for row, text in table.plan.latex.items() if not fault_in(text)}
    floats = list(_floats(_with_significance(sheets[0], table), table.title, about, names))
    for sheet in sheets[1:]:
        floats += _floats(sheet, f"{table.title}: {sheet.title}", "", names)
    label = "tab:" + re.sub(r"[^A-Za-z0-9_-]", lambda char: f"{ord(char[0]):x}", table.name)
    floats = [
        text.replace(_LABEL, rf"\label{{{label}{f':{number}' * (number > 1)}}}")
        for number, text in enumerate(floats, start=1)
    ]
    # LaTeX holds back only so many floats.
    body = "".join(text + "\\clearpage\n" * (i % 12 == 11) for i, text in enumerate(floats))
    frame = Path(__file__).with_name("templates") / "tables.tex"
    return frame.read_text(encoding="utf-8").replace("%TABLES\n", body)


def _with_significance(sheet: Sheet, table: Table) -> Sheet:
    """Mark each cell that differs from its column's reference row, in every metric."""
    tests = {key: found for name in table.metrics for key, found in compare(table, name).items()}

    def marked(entry: Entry, method: str, column: Column) -> Entry:
        found = tests.get((method, column))
        if not (found and found.test and found.significant):
            return entry
        mark = _BETTER if found.test.difference * direction(column.metric) > 0 else _WORSE
        return replace(entry, marks=",".join(filter(None, [mark, entry.marks])))

    references = {found.reference for found in tests.values() if found.test}
    if not references:
        return sheet
    named = references.pop() if len(references) == 1 else "the column's reference or best row"
    legend = (
        f"{sheet.legend} ∗ and †: significantly better and worse than {named} (two-sided t-test, "
        f"p < {LEVEL}, Holm-corrected within each column)."
    )
    rows = [
        (name, [marked(e, name, column) for e, column in zip(entries, table.columns, strict=True)])
        for name, entries in sheet.rows
    ]
    return replace(sheet, rows=rows, legend=legend)


def escape(text: str) -> str:
    """ASCII that any engine typesets as the given text. Other scripts appear as code points."""
    plain = unicodedata.normalize("NFC", " ".join(text.split()))
    return re.sub("-(?=-)", "-{}", "".join(map(_character, plain)))  # -- would become a dash


def _character(char: str) -> str:
    if char in _SYMBOLS:
        return _SYMBOLS[char]
    if " " <= char <= "~":
        return char
    base, *accents = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    return f"(U+{ord(char):04X})"


def _floats(sheet: Sheet, caption: str, about: str, names: dict[str, str]) -> Iterator[str]:
    height = _ROWS if sheet.numeric else _ROWS_OF_TEXT
    for piece in sheet.pieces(_COLUMNS):
        for start in range(0, len(piece.rows), height):
            rows = piece.rows[start : start + height]
            marks = [h.marks for h in piece.headings] + [e.marks for _, r in rows for e in r]
            used = ",".join(marks).split(",")
            notes = [
                f"\\par{_marks(m)} {escape(t)}" for m, t in sheet.footnotes.items() if m in used
            ]
            lines = [
                r"\begin{table}[htbp]",
                rf"\centering\small\caption{{{escape(caption)}}}{_LABEL}\smallskip",
                rf"\srncfit{{\begin{{tabular}}{{l{_alignment(piece)}}}",
                r"\toprule",
                *_header(piece),
                r"\midrule",
                *(line for name, own in rows for line in _row(_name(name, names), own)),
                r"\bottomrule",
                r"\end{tabular}}\par\smallskip",
                rf"{{\footnotesize\raggedright {escape(f'{sheet.legend} {about}')}",
                *notes,
                r"\par}",
                r"\end{table}",
            ]
            yield "\n".join(lines) + "\n"


def _name(row: str, names: dict[str, str]) -> str:
    """In braces, so that a switch such as \\bfseries, or a leading bracket, stays within it."""
    return f"{{{names[row]}}}" if row in names else escape(row)


def _alignment(sheet: Sheet) -> str:
    if sheet.numeric:
        return "c" * len(sheet.headings)
    longest = [max(len(row[i].text) for _, row in sheet.rows) for i in range(len(sheet.headings))]
    return "".join(r"p{0.4\linewidth}" if length > 40 else "l" for length in longest)


def _header(sheet: Sheet) -> Iterator[str]:
    for level in sheet.spans():
        yield _line("", [rf"\multicolumn{{{span}}}{{c}}{{{escape(text)}}}" for text, span in level])
        first = 2
        for text, span in level:
            if text:
                yield rf"\cmidrule(lr){{{first}-{first + span - 1}}}"
            first += span
    yield _line(escape(sheet.corner), [_heading(heading) for heading in sheet.headings])
    if any(heading.detail for heading in sheet.headings):
        yield _line("", [_small(heading.detail) for heading in sheet.headings])


def _heading(heading: Heading) -> str:
    return escape(heading.levels[-1]) + _marks(heading.marks)


def _row(name: str, entries: list[Entry]) -> Iterator[str]:
    styles = [r"\textbf" if e.strong else r"\textit" if e.muted else "" for e in entries]
    texts = [
        (f"{style}{{{escape(entry.text)}}}" if style else escape(entry.text)) + _marks(entry.marks)
        for style, entry in zip(styles, entries, strict=True)
    ]
    yield _line(name, texts)
    for index in range(max(len(entry.details) for entry in entries)):
        yield _line("", [_small("".join(entry.details[index : index + 1])) for entry in entries])


def _line(name: str, cells: list[str]) -> str:
    return " & ".join([name, *cells]) + r" \\"


def _small(text: str) -> str:
    return rf"{{\scriptsize {escape(text)}}}" if text else ""


def _marks(marks: str) -> str:
    return rf"\textsuperscript{{{marks}}}" if marks else ""
