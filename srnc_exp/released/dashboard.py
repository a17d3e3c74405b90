"""The release's `report.page` and `report.page_data`, which now write today's dashboard."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from srnc_exp.report.dashboard import data as today
from srnc_exp.report.dashboard import page
from srnc_exp.report.dashboard.tables import Section, table_entry
from srnc_exp.report.run import Run
from srnc_exp.report.table import Table


def page_data(
    runs: Sequence[Run], tables: Sequence[Table], cache: Path, warn: Callable[[str], None]
) -> dict[str, Any]:
    """`cache` is a file in the report's folder."""
    sections = [Section(table, [], []) for table in tables]
    return today.page_data(cache.absolute().parents[1], runs, sections, False, warn)


def to_html(sections: Sequence[Section], data: dict[str, Any], problems: Sequence[str]) -> str:
    about = {"problems": problems, "written": datetime.now().astimezone().isoformat()}
    tables = [table_entry(section) for section in sections]
    return page.to_html(data | about | {"tables": tables, "watched": False})
