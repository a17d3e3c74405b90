"""A run's scores, candidate classes and warnings, in a few lines for the terminal."""

from pathlib import Path
from typing import Any

from rich import box
from rich.table import Table

from srnc_exp.runs.progress import plain_console
from srnc_exp.store import records

_GROUPS_SHOWN, _KEYWORDS_SHOWN, _TEXT_SHOWN = 5, 5, 80


def describe_groups(groups: list[dict[str, Any]]) -> list[str]:
    if not groups:
        return []
    lines = [f"Rows called unknown: {sum(group['size'] for group in groups):,}"]
    for group in groups[:_GROUPS_SHOWN]:
        keywords, typical = ", ".join(group["keywords"][:_KEYWORDS_SHOWN]), group["typical"][0]
        lines.append(f"  cluster {group['cluster']} ({group['size']:,}) {keywords}")
        if typical["text"]:
            lines.append(f"    such as {typical['id']}: {typical['text'][:_TEXT_SHOWN]}")
    if len(groups) > _GROUPS_SHOWN:
        lines.append(f"  and {len(groups) - _GROUPS_SHOWN} smaller clusters")
    # A user's text could hold a terminal's escape codes.
    return ["".join(filter(str.isprintable, line)).rstrip() for line in lines]


def print_result(record: records.Record, folder: Path) -> None:
    console, metrics = plain_console(), record["metrics"]
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("%")
    for split in metrics:
        table.add_column(split, justify="right")
    for name in dict.fromkeys(name for scores in metrics.values() for name in scores):
        values = [scores.get(name) for scores in metrics.values()]
        table.add_row(name, *("" if value is None else f"{100 * value:.1f}" for value in values))
    choices = " ".join(f"{group}={option}" for group, option in record["choices"].items())
    console.print(f"{choices} seed={record['seed']}")
    if metrics:
        console.print(table)
    for line in describe_groups(record["details"].get("groups", [])):
        console.print(line)
    for warning in record.get("warnings", []):
        console.print(f"Warning: {warning['message']}")
    if caveat := record["details"].get("caveat"):
        console.print(f"Note: {caveat}")
    console.print(f"{sum(record['seconds'].values()):.1f} s. Run folder: {folder}")
