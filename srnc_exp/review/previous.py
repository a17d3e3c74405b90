"""The run that `previous` names, and what a person accepted of it."""

import csv
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.errors import UsageError, require
from srnc_exp.review.accepted import Accepted
from srnc_exp.review.decisions import Decisions, read_decisions
from srnc_exp.review.handover import read_stored, surest_rows
from srnc_exp.store import records
from srnc_exp.store.predictions import read_columns
from srnc_exp.store.row_keys import text_hashes
from srnc_exp.store.run_folder import damaged_files
from srnc_exp.store.storage import digest


class Previous:
    """`accepted` has entries such as "7=vouchers", and `file` has decisions on single rows."""

    def __init__(self, folder: Path, accepted: Sequence[str], file: Path | None) -> None:
        self.folder, self._names, self._file = folder, _names_by_group(accepted), file

    def fingerprint(self) -> str:
        """A hash of all that is taken over, so that a run's id does not depend on a path."""
        given = self.given(Accepted.stored(self.stored["model_labels"], self.stored))
        decided = [given.by_person, given.overruled] if self._file else []
        return digest(
            [self.stored | {"model_labels": given.names}, sorted(self._names.items()), *decided]
        )

    @cached_property
    def stored(self) -> dict[str, Any]:
        return read_stored(self.folder)

    @cached_property
    def record(self) -> records.Record:
        return records.read_run(self.folder.resolve())

    @cached_property
    def answers(self) -> dict[str, np.ndarray] | None:
        """By row, the hash of its id, and its label and prediction by name. None: they are lost."""
        if own := self.stored.get("answers"):
            names = np.array([*self.record["details"]["class_names"], ""], object)
            return own | {key: names[own[key]] for key in ("label", "prediction")}
        with suppress(OSError, ValueError, KeyError, TypeError, csv.Error):
            rows = list(read_columns(self.folder / "predictions.csv"))
            if "predictions.csv" not in damaged_files(self.folder, self.record):
                keys = ("node", "label", "prediction")
                found = {key: np.array([row[key] for row in rows], object) for key in keys}
                return found | {"node": text_hashes(found["node"])}
        return None

    @cached_property
    def chosen(self) -> dict[int, np.ndarray]:
        """By named group, the parent's rows that get the name."""
        stored = self.stored
        groups = np.unique(stored["clusters"][stored["grouped"]]).tolist()
        chosen = {group: surest_rows(stored, group) for group in self._names}
        for group, rows in chosen.items():
            require(
                group in groups,
                f"{stored['run']} has no group {group}. Its groups are "
                f"{', '.join(map(str, groups)) or 'none'}.",
            )
            require(
                len(rows),
                f"Every row of group {group} has a label, is held out, or has a copy outside it.",
            )
        return chosen

    def names_of_groups(self) -> dict[int, str]:
        found = self._decisions
        pairs = zip(found.groups.tolist(), found.names, strict=True) if found else ()
        return {group: name for group, name in pairs if group >= 0 and name} | self._names

    def given(self, earlier: Accepted) -> Accepted:
        """For its rows: the `earlier` accepted labels, then the groups' names, then the file's."""
        given, found = earlier.of(np.arange(len(earlier.names))), self._decisions
        for group, rows in self.chosen.items():
            given.names[rows if found is None else np.setdiff1d(rows, found.rows)] = self._names[
                group
            ]
        if found is None or self.answers is None:
            return given
        details, shown = self.record["details"], self.answers["label"]
        known = details["class_names"][: -1 if "groups" in details else None]
        no_class = {"unknown", plain_spelling(details["class_names"][-1])} - {
            *map(plain_spelling, known)
        }
        for row, name, group in zip(found.rows, found.names, found.groups, strict=True):
            in_table = earlier.overruled[row] if earlier.names[row] else shown[row]
            if plain_spelling(name) in no_class:
                given.put(row, ("", False, ""))
            elif name and plain_spelling(name) != plain_spelling(shown[row]):
                given.put(row, (name, group < 0, in_table if group < 0 else ""))
        return given

    @cached_property
    def _decisions(self) -> Decisions | None:
        if self._file is None:
            return None
        if self.answers is None:
            raise UsageError(
                f"predictions.csv in {self.folder} has changed. Repeat that run first."
            )
        decisions = read_decisions(self._file, self.answers["node"], self.stored["run"])
        require(self._names or any(decisions.names), f"{self._file} has no label.")
        return decisions


def _names_by_group(accepted: Sequence[str]) -> dict[int, str]:
    names: dict[int, str] = {}
    for entry in accepted:
        typed = unicodedata.normalize("NFC", str(entry))
        group, _, name = (part.strip() for part in typed.partition("="))
        require(group.isdecimal() and name, f"Write GROUP=NAME, as in 7=vouchers, not {entry!r}.")
        require(
            plain_spelling(name) != "unknown",
            f"Group {group} is unknown already. Leave it out, or give it another name.",
        )
        require(names.setdefault(int(group), name) == name, f"Group {group} has two names.")
    return names
