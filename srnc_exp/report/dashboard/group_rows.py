"""The users' rows on the page: those of each candidate class, and those of the map."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from srnc_exp.report.tables.run import Run
from srnc_exp.store.predictions import spreadsheet_text

FILES = ("review.csv", "predictions.csv")
_COLUMNS = ("node", "cluster", "prediction", "label", "unknown_score", "x", "y", "text")
_MOST_ROWS = 50_000  # of one run, shared evenly among its groups


def read_rows(run: Run) -> list[dict[str, str]]:
    """The rows of each group, and with an empty `cluster` those of the map's background."""
    review, predictions = (run.folder / name for name in FILES)
    if review.exists():
        rows = _read(review)
    else:  # the same rows, without their texts
        unknown = run.details["class_names"][-1]
        rows = (r for r in _read(predictions) if r["prediction"] == unknown and r.get("cluster"))
    share, seen, kept = _MOST_ROWS // len(run.details["groups"]), Counter[str](), []
    for row in rows:
        seen[row["cluster"]] += 1
        if seen[row["cluster"]] <= share or not row["cluster"]:
            kept.append({column: row.get(column, "") for column in _COLUMNS})
    return kept


def forget_rows(runs: Sequence[Run]) -> None:
    """Take the rows and their words out of the records in memory, before anything shows them."""
    for run in runs:
        for group in run.details.get("groups") or []:
            group.update(typical=[], keywords=[])


def _read(path: Path) -> Iterator[dict[str, str]]:
    if path.exists():
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                yield {key: _as_typed(text) for key, text in row.items()}


def _as_typed(text: str) -> str:
    return text[1:] if text[:1] == "'" and spreadsheet_text(text[1:]) == text else text
