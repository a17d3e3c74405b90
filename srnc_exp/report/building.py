"""Writes the report's files."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from srnc_exp.errors import UsageError, require
from srnc_exp.report import layout
from srnc_exp.report.dashboard import live
from srnc_exp.report.dashboard.data import page_data
from srnc_exp.report.dashboard.group_rows import forget_rows
from srnc_exp.report.dashboard.page import to_html
from srnc_exp.report.dashboard.tables import Section
from srnc_exp.report.figures.drawing import draw_all
from srnc_exp.report.latex import to_latex
from srnc_exp.report.markdown import to_markdown
from srnc_exp.report.reading import read_tables
from srnc_exp.report.spreadsheet import to_csv
from srnc_exp.report.table import Table
from srnc_exp.store.storage import replacing


@contextmanager
def report_folder(out: Path) -> Iterator[Path]:
    require(
        any((out / name).is_dir() for name in ("runs", "sweeps", "work", "tuning")),
        f"{out} holds no runs. Name the folder that was given as out=, or start a run first.",
    )
    try:
        (out / "report").mkdir(exist_ok=True)
        yield out / "report"
    except OSError as error:
        raise UsageError(
            f"Cannot write the report to {error.filename or out}: {error.strerror}. "
            "It needs a folder that you can write to; the runs are unharmed."
        ) from error


def build(
    out: Path, docs: Path | None, warn: Callable[[str], None], rows: bool | None = None
) -> Path:
    problems = []

    def note(problem: str) -> None:
        problems.append(problem)
        warn(problem)

    # Reading under the lock too, the last sweep to end writes the last, and fullest, report.
    with report_folder(out) as folder, FileLock(folder / ".lock"):
        tables, runs = read_tables(out, note)
        with_rows = _remembered(folder / ".no-rows", rows)
        if not with_rows:
            forget_rows(runs)
        sections = [_write_table(table, folder, note) for table in tables]
        data = page_data(out, runs, sections, with_rows, note)
        data |= {"problems": problems, "written": datetime.now().astimezone().isoformat()}
        _write(folder / "index.html", to_html(data | {"watched": live.publish(folder, data)}))
        for section in sections:
            if docs and section.table.plan.is_experiment:
                pictures = [figure.svg for figure in section.figures if figure.svg]
                for path in [*pictures, folder / f"{section.table.name}.md"]:
                    with replacing(docs / path.relative_to(folder)) as scratch:
                        shutil.copyfile(path, scratch)
    return folder / "index.html"


def _remembered(mark: Path, rows: bool | None) -> bool:
    """So that a sweep's refresh cannot put rows back into a page that was built to be passed on."""
    if rows:
        mark.unlink(missing_ok=True)
    elif rows is not None:
        mark.touch()
    return not mark.exists()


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
    return Section(table, sheets, figures, texts)


def _write(path: Path, text: str) -> None:
    # A file name that is not UTF-8 reaches us, through a command, as lone surrogates.
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode(errors="replace"))
