"""Writes the report's files."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from srnc_exp.errors import UsageError, require
from srnc_exp.migrations.outputs import move_choice_of_no_rows, unnoted_report_files
from srnc_exp.report.dashboard import live
from srnc_exp.report.dashboard.data import page_data
from srnc_exp.report.dashboard.group_rows import forget_rows
from srnc_exp.report.dashboard.page import to_html
from srnc_exp.report.dashboard.tables import Section
from srnc_exp.report.figures.drawing import draw_all
from srnc_exp.report.formats.latex import to_latex
from srnc_exp.report.formats.markdown import to_markdown
from srnc_exp.report.formats.spreadsheet import to_csv
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.reading import read_tables
from srnc_exp.report.tables.table import Table
from srnc_exp.store.own_files import (
    NOTES,
    claim,
    own_files,
    replacing_own,
    require_replaceable,
    write_own_text,
)
from srnc_exp.store.portable import without_paths


@contextmanager
def report_folder(out: Path) -> Iterator[Path]:
    require(
        any((out / name).is_dir() for name in ("runs", "sweeps", "work", "tuning")),
        f"{out} holds no runs. Name the folder that was given as out=, or start a run first.",
    )
    try:
        (out / "report").mkdir(exist_ok=True)
        if not (out / "report" / NOTES).exists():
            for path in unnoted_report_files(out / "report"):
                claim(path)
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
        problems.append(without_paths(problem))
        warn(problem)

    # Reading under the lock too, the last sweep to end writes the last, and fullest, report.
    with report_folder(out) as folder, FileLock(folder / ".lock"):
        with_rows = shows_rows(out, rows)
        tables, runs = read_tables(out, note)
        if not with_rows:
            forget_rows(runs)
        sections = [_write_table(table, folder, note) for table in tables]
        data = page_data(out, runs, sections, with_rows, note)
        data |= {"problems": problems, "written": datetime.now().astimezone().isoformat()}
        watched = live.publish(folder, data)
        write_own_text(folder / "index.html", to_html(data | {"watched": watched}))
        if not with_rows:
            _remove_outdated(folder, sections)
        if docs:
            _copy_pages(sections, folder, docs)
    return folder / "index.html"


def shows_rows(out: Path, choice: bool | None = None) -> bool:
    """The last choice holds, so that no refresh puts rows back into a page to be passed on."""
    mark = out / ".no-rows"
    move_choice_of_no_rows(out, mark)
    if choice:
        mark.unlink(missing_ok=True)
    elif choice is not None:
        mark.touch()
    return not mark.exists()


def _remove_outdated(folder: Path, sections: list[Section]) -> None:
    """A table or figure that is no longer made may still hold rows."""
    names = [name for s in sections for name in (s.table.name, s.table.plan.stands_in_for) if name]
    names += ["index", "live", "live-data", "live-beat"]
    current: list[Path | None] = [folder / name for name in names]
    current += [figure.stem for section in sections for figure in section.figures]
    for path in own_files(folder):
        if path.with_suffix("") not in current:
            path.unlink()


def _copy_pages(sections: list[Section], folder: Path, docs: Path) -> None:
    wanted = [section for section in sections if section.table.plan.is_experiment]
    paths = [figure.svg for section in wanted for figure in section.figures if figure.svg]
    paths += [folder / f"{section.table.name}.md" for section in wanted]
    copies = {path: docs / path.relative_to(folder) for path in paths}
    require_replaceable(*copies.values())
    for path, copy in copies.items():
        with replacing_own(copy) as scratch:
            shutil.copyfile(path, scratch)


def _write_table(table: Table, folder: Path, warn: Callable[[str], None]) -> Section:
    sheets = layout.sheets(table)
    figures = draw_all(table, folder.parent, warn)
    extras = [figure.sheet for figure in figures if figure.sheet]
    texts = {
        "md": to_markdown(table, sheets, figures),
        "tex": to_latex(table, sheets + extras),
        "csv": to_csv(table),
    }
    for name in filter(None, [table.name, table.plan.stands_in_for]):
        for suffix, text in texts.items():
            write_own_text(folder / f"{name}.{suffix}", text)
    return Section(table, sheets, figures, texts)
