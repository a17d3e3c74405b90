"""Why a row got its class: the words or columns that weighed most, and the labels nearest to it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp.errors import UsageError
from srnc_exp.features.text import TfIdf
from srnc_exp.numerics.neighbours import directions, nearest, sample
from srnc_exp.numerics.ridge import ridge
from srnc_exp.numerics.scaling import reciprocal, unit_rows
from srnc_exp.store.predictions import spreadsheet_text
from srnc_exp.task import Graph, NodePredictions

_NEAREST, _NAMED = 3, 5
_MOST_ROWS, _MOST_LABELS = 10_000, 10_000  # that weights are fitted to, and that are searched
_LEAST_WEIGHT = 0.2  # of the row's heaviest
_MOST_COLUMNS = 500  # dense ones; more are an embedding, whatever they are called


@dataclass(frozen=True, eq=False)
class Reasons:
    """The graphs and `nodes` have the same rows."""

    read: Graph  # as the table has them
    seen: Graph  # as the model saw them
    column_names: tuple[str, ...] | None
    nodes: NodePredictions
    labelled: np.ndarray  # the rows whose labels the model learned from
    open_set: bool

    def columns(self, rows: np.ndarray) -> dict[str, list[str]]:
        """As a CSV file has them."""
        nodes, names = self.nodes, np.array(self.nodes.class_names, object)
        num_known = len(names) - self.open_set
        closest = names[nodes.probabilities[rows, :num_known].argmax(axis=1)]
        columns: dict[str, Any] = {
            "closest_known": np.where(nodes.predictions[rows] == num_known, closest, ""),
            "weighed_most": [", ".join(own) for own in self._weighed_most(rows)],
        }
        for rank, near in enumerate(self._nearest(rows).T, start=1):
            columns[f"nearest_{rank}"] = np.where(near < 0, "", nodes.ids[near])
            columns[f"nearest_{rank}_label"] = np.where(
                near < 0, "", nodes.names(nodes.labels[near])
            )
        return {key: [spreadsheet_text(str(cell)) for cell in own] for key, own in columns.items()}

    def _nearest(self, rows: np.ndarray) -> np.ndarray:
        """Rows × ranks, with -1 for none. A row is not its own neighbour."""
        labelled, features = sample(self.labelled, _MOST_LABELS), self.seen.features
        found = np.full((len(rows), _NEAREST + 1), -1)
        if count := min(_NEAREST + 1, len(labelled)):
            near = nearest(directions(features[rows]), directions(features[labelled]), count)[0]
            found[:, :count] = labelled[near]
        if self.seen.blank is not None:
            found[self.seen.blank[rows]] = -1
        itself_last = np.argsort(found == rows[:, None], axis=1, kind="stable")
        return np.take_along_axis(found, itself_last, axis=1)[:, :_NEAREST]

    def _weighed_most(self, rows: np.ndarray) -> list[list[str]]:
        """By a linear imitation of the model's answers, so that it serves every model alike."""
        fitted = sample(np.flatnonzero(self.nodes.predictions >= 0), _MOST_ROWS)
        inputs, raising, lowering = self._inputs(fitted, np.r_[fitted, rows])
        if not raising:
            return [[] for _ in rows]
        answers = self.nodes.probabilities[fitted].copy()
        answers[np.arange(len(fitted)), self.nodes.predictions[fitted]] += 1
        weights = ridge(inputs[: len(fitted)], answers - answers.mean(axis=0))
        own, found = inputs[len(fitted) :], []
        for start, end, label in zip(
            own.indptr, own.indptr[1:], self.nodes.predictions[rows], strict=False
        ):
            columns, values = own.indices[start:end], own.data[start:end]
            parts = values * weights[columns, label]
            best = np.argsort(-parts, kind="stable")[:_NAMED]
            best = best[parts[best] > _LEAST_WEIGHT * parts.max(initial=0)]
            named = ((raising if values[at] > 0 else lowering)[columns[at]] for at in best)
            found.append(list(filter(None, named)))
        return found

    def _inputs(
        self, fitted: np.ndarray, rows: np.ndarray
    ) -> tuple[sp.csr_array, list[str], list[str]]:
        """Words and named columns; and what to call each when it is above its mean, and below."""
        blocks, raising, lowering = [sp.csr_array((len(rows), 0), dtype=np.float32)], [], []
        if (text := self.read.text) is not None and self.read.text_is_input:
            with suppress(UsageError):  # no two texts share a word
                (words := TfIdf()).fit(text[fitted])
                blocks.append(words.transform(text[rows]))
                raising, lowering = list(words.words_), [""] * len(words.words_)
        names = [name for name in self.column_names or () if name]
        cells = self.read.features[rows][
            :, np.flatnonzero(list(map(bool, self.column_names or ())))
        ]
        if names and sp.issparse(cells):
            blocks.append(unit_rows(cells))
            raising, lowering = raising + names, lowering + [""] * len(names)
        elif 0 < len(names) <= _MOST_COLUMNS:
            usual = cells[: len(fitted)]
            scores = (cells - usual.mean(axis=0)) * reciprocal(usual.std(axis=0))
            blocks.append(sp.csr_array(scores.clip(-3, 3) / np.float32(len(names) ** 0.5)))
            first_value = len(names) - sum(self.read.indicators)  # of a category, as in plan=free
            raising += [f"high {name}" for name in names[:first_value]] + names[first_value:]
            lowering += [f"low {name}" for name in names[:first_value]]
            lowering += [f"not {name}" for name in names[first_value:]]
        return sp.hstack(blocks, "csr"), raising, lowering
