"""The users' rows on the page: those of groups, of the map, worth labelling, and explained."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from srnc_exp.report.tables.run import Run
from srnc_exp.store.predictions import read_columns

FILES = ("review.csv", "predictions.csv", "to_label.csv", "reasons.csv")
_MOST_ROWS = 50_000  # of one run, shared evenly among its groups


def has_rows(run: Run) -> bool:
    return bool(run.details.get("groups")) or (run.folder / "reasons.csv").exists()


def read_rows(run: Run) -> list[dict[str, Any]]:
    """What the files say of each row, without its empty cells. Only a group's have a `cluster`."""
    review, predictions, to_label, reasons = (run.folder / name for name in FILES)
    groups, seen = run.details.get("groups") or [], Counter[str]()
    if review.exists() or not groups:
        grouped = _read(review)
    else:  # the same rows, without their texts
        unknown = run.details["class_names"][-1]
        grouped = (
            r for r in _read(predictions) if r.get("prediction") == unknown and "cluster" in r
        )
    rows: dict[str, dict[str, Any]] = {}
    for row in grouped:
        seen[group := row.get("cluster", "")] += 1
        if not group or "gets_name" in row or seen[group] <= _MOST_ROWS // len(groups):
            rows[row["node"]] = row
    for rank, row in enumerate(_read(to_label), start=1):
        row.pop("cluster", None)
        rows.setdefault(row["node"], {}).update(row, worth=rank)
    for rank, row in enumerate(_read(reasons), start=1):
        rows.setdefault(row["node"], {}).update(
            row | {"doubt": rank} if "label_seems" in row else row
        )
    return list(rows.values())


def forget_rows(runs: Sequence[Run]) -> None:
    """Take the rows and their words out of the records in memory, before anything shows them."""
    for run in runs:
        for group in run.details.get("groups") or []:
            group.update(typical=[], keywords=[])


def _read(path: Path) -> Iterator[dict[str, str]]:
    for row in read_columns(path) if path.exists() else ():
        yield {key: text for key, text in row.items() if text}
