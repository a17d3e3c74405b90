"""A run's scores, candidate classes and warnings, in a few lines for the terminal."""

import shlex
from pathlib import Path
from typing import Any

from rich import box
from rich.table import Table

from srnc_exp.datasets.tables.table import listed
from srnc_exp.evaluation.metrics import as_printed
from srnc_exp.report.tables.metrics import describe_expected
from srnc_exp.runs.progress import plain_console
from srnc_exp.store import records

_GROUPS_SHOWN, _KEYWORDS_SHOWN, _TEXT_SHOWN = 5, 5, 80


def describe_groups(groups: list[dict[str, Any]]) -> list[str]:
    if not groups:
        return []
    return [f"Rows called unknown: {sum(g['size'] for g in groups):,}", *group_lines(groups)]


def describe_drift(drift: dict[str, Any] | None, groups: list[dict[str, Any]]) -> list[str]:
    """The verdict on a batch. The model's own groups are shown only if more rows fall in them."""
    if drift is None:
        return ["Drift: not judged, as too few rows are new to the model."]

    def change(entry: dict[str, Any]) -> str:
        return f"{entry['share']:.1%} (usually {entry['usual']:.1%})"

    verdict = "yes, this batch differs from the training data" if drift["drifted"] else "none found"
    lines = [f"Drift: {verdict}."]
    if flagged := drift["flagged"]:
        lines.append(f"Rows called unknown: {change(flagged)}")
        lines += group_lines(groups) if flagged["moved"] else []
    if moved := [f"{e['class']} {change(e)}" for e in drift["classes"] if e["moved"]]:
        lines.append(f"Classes whose share has changed: {listed(moved)}")
    if drift["unfamiliar"] and drift["unfamiliar"]["moved"]:
        lines.append(f"Rows far from every training row: {change(drift['unfamiliar'])}")
    if drift["new_groups"]:
        lines += ["Groups that are new since training:", *group_lines(drift["new_groups"])]
    return lines


def group_lines(groups: list[dict[str, Any]]) -> list[str]:
    lines = []
    for group in groups[:_GROUPS_SHOWN]:
        keywords = ", ".join(group["keywords"][:_KEYWORDS_SHOWN])
        name = f"group {group['cluster']} " if "cluster" in group else ""
        variant = f"; a variant of {group['nearest_known']}" if group.get("variant") else ""
        lines.append(f"  {name}({group['size']:,}) {keywords}{variant}")
        for typical in group["typical"][:1]:
            if typical["text"]:
                lines.append(f"    such as {typical['id']}: {typical['text'][:_TEXT_SHOWN]}")
    if len(groups) > _GROUPS_SHOWN:
        lines.append(f"  and {len(groups) - _GROUPS_SHOWN} more")
    # A user's text could hold a terminal's escape codes.
    return ["".join(filter(str.isprintable, line)).rstrip() for line in lines]


def print_result(record: records.Record, folder: Path) -> None:
    console, metrics = plain_console(), record["metrics"]
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("% (but nll, brier)")
    for split in metrics:
        table.add_column(split, justify="right")
    for name in dict.fromkeys(name for scores in metrics.values() for name in scores):
        values = [scores.get(name) for scores in metrics.values()]
        table.add_row(name, *(as_printed(value, name) for value in values))
    choices = " ".join(f"{group}={option}" for group, option in record["choices"].items())
    console.print(f"{choices} seed={record['seed']}")
    if metrics:
        console.print(table)
    if expected := record["details"].get("expected_accuracy"):
        console.print(describe_expected(expected))
    for line in describe_groups(record["details"].get("groups", [])):
        console.print(line)
    for warning in record.get("warnings", []):
        console.print(f"Warning: {warning['message']}")
    if caveat := record["details"].get("caveat"):
        console.print(f"Note: {caveat}")
    seconds, device = sum(record["seconds"].values()), record.get("hardware", {}).get("device")
    console.print(f"{seconds:.1f} s{f' on {device}' if device else ''}. Run folder: {folder}")
    for line in _next_steps(record, folder):
        console.print(line)


def _next_steps(record: records.Record, folder: Path) -> list[str]:
    details, choices, lines = record["details"], record["choices"], []
    if (choices["dataset"], choices["model"]) == ("csv", "srnc"):
        lines.append("For most tables, model=recommended is more accurate than this default, srnc.")
    is_experiment = details.get("hidden_classes") or details.get("altered")
    if is_experiment or not (folder / "groups.csv").exists():
        return lines
    lines.append("In that folder, to_label.csv lists the rows most worth labelling next.")
    if groups := details["groups"]:
        names = " ".join(f"{group['cluster']}=NAME" for group in groups[:2])
        lines.append("Read groups.csv there too, and give each real class a name of your own:")
        lines.append(f"  srnc-exp accept {shlex.quote(str(folder))} {names}")
    return lines
