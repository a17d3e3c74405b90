"""Writes the report's files."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from srnc_exp.errors import UsageError, require
from srnc_exp.report import layout
from srnc_exp.report.figures.drawing import draw_all
from srnc_exp.report.latex import to_latex
from srnc_exp.report.markdown import to_markdown
from srnc_exp.report.page import Section, to_html
from srnc_exp.report.page_data import page_data
from srnc_exp.report.reading import read_tables
from srnc_exp.report.spreadsheet import to_csv
from srnc_exp.report.table import Table
from srnc_exp.store.storage import replacing


def build(out: Path, docs: Path | None, warn: Callable[[str], None]) -> Path:
    require(
        (out / "runs").is_dir() or (out / "sweeps").is_dir(),
        f"{out} holds no runs. Name the folder that was given as out=, or start a run first.",
    )
    try:
        return _build(out, docs, warn)
    except OSError as error:
        raise UsageError(
            f"Cannot write the report to {error.filename or out}: {error.strerror}. "
            "It needs a folder that you can write to; the runs are unharmed."
        ) from error


def _build(out: Path, docs: Path | None, warn: Callable[[str], None]) -> Path:
    folder, problems = out / "report", []
    folder.mkdir(exist_ok=True)

    def note(problem: str) -> None:
        problems.append(problem)
        warn(problem)

    # Reading under the lock too, the last sweep to end writes the last, and fullest, report.
    with FileLock(folder / ".lock"):
        tables, runs = read_tables(out, note)
        sections = [_write_table(table, folder, note) for table in tables]
        data = page_data(runs, tables, folder / ".pages.json", note)
        _write(folder / "index.html", to_html(sections, data, problems))
        for section in sections:
            if docs and section.table.plan.is_experiment:
                pictures = [figure.svg for figure in section.figures if figure.svg]
                for path in [*pictures, folder / f"{section.table.name}.md"]:
                    with replacing(docs / path.relative_to(folder)) as scratch:
                        shutil.copyfile(path, scratch)
    return folder / "index.html"


def _write_table(table: Table, folder: Path, warn: Callable[[str], None]) -> Section:
    sheets = [sheet for sheet in (layout.results(table), layout.paired_tests(table)) if sheet]
    figures = draw_all(table, folder.parent, warn)
    extras = [figure.sheet for figure in figures if figure.sheet]
    texts = {
        "md": to_markdown(table, sheets, figures),
        "tex": to_latex(table, sheets + extras),
        "csv": to_csv(table),
    }
    for name in filter(None, [table.name, table.plan.stands_in_for]):
        for suffix, text in texts.items():
            _write(folder / f"{name}.{suffix}", text)
    return Section(table, sheets, figures)


def _write(path: Path, text: str) -> None:
    # A file name that is not UTF-8 reaches us, through a command, as lone surrogates.
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode(errors="replace"))
