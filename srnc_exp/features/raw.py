"""The dataset's own columns and text, scaled so that a row has about unit length."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.features.balance import earned_share, tails, tamed
from srnc_exp.features.structure import placed, places
from srnc_exp.features.text import TfIdf
from srnc_exp.numerics.idf import idf
from srnc_exp.numerics.neighbours import sample
from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.settings import require_choice
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Graph, Matrix, Task

_SHARE_PER_COLUMN = 1 / 32  # of a row's squared length, beside a text
_MOST_LABELS = 1000  # that decide whether the columns earn more
_SCALINGS = ("auto", "unit_rows", "standard", "tfidf", "none")


@dataclass(eq=False)
class RawFeatures(TaskStep):
    scaling: str = "auto"
    max_words: int = 20_000
    ngrams: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        require_choice(_SCALINGS, "features", scaling=self.scaling)
        require(self.ngrams in (True, False), "features.ngrams is true or false.")

    def build(self) -> None:
        self.text_ = TfIdf(self.max_words, self.ngrams)

    def check(self, task: Task) -> None:
        if _is_bare(source := task.source):
            require(source.adjacency is not None, "The data has no features, text or edges.")
            require(
                np.isin(source.rows, task.target.rows).any(),
                "Without features, a node is known by its place in the graph, which says nothing "
                "of another graph. This shift needs features.",
            )

    def fit(self, task: Task) -> None:
        source = task.source
        self.build()
        if _is_bare(source):
            runtime.say("The nodes have no features, so their places in the graph serve as such.")
            runtime.note("structural_features", True)
            self.rows_, self.places_, self.scaling_ = source.rows, places(source), "none"
            return
        self._fit_scaling(source)
        if source.text is not None and source.text_is_input:
            self.text_.fit(source.text)
            self.least_share_ = 0.0
            if source.num_features:
                drawn = sample(np.arange(len(task.train)), _MOST_LABELS)
                nodes, labels = task.train.nodes[drawn], task.train.labels[drawn]
                columns, text = source.features[nodes], self.text_.transform(source.text[nodes])
                self.least_share_ = earned_share(
                    self._scale(columns), text, labels, self._share(source)
                )

    def _fit_scaling(self, source: Graph) -> None:
        automatic = "standard" if source.standardize else "unit_rows"
        self.scaling_ = automatic if self.scaling == "auto" else self.scaling
        if self.scaling_ == "standard":
            self.tails_ = tails(columns := dense(source.features))
            columns = tamed(columns, self.tails_)
            self.mean_ = columns.mean(axis=0, dtype=np.float64).astype(np.float32)
            spread = columns.std(axis=0, dtype=np.float64)
            # Divided by its own small deviation, a rare value would make its rows outliers.
            spread[len(spread) - sum(source.indicators) :] = 1
            spread *= np.sqrt(_num_columns(source))
            self.spread_ = np.where(spread > 0, spread, 1).astype(np.float32)
        if self.scaling_ == "tfidf":
            frequencies = (source.features != 0).sum(axis=0)
            self.idf_ = idf(frequencies, len(source)).astype(np.float32)

    def transform(self, graph: Graph) -> Graph:
        if _is_bare(graph):
            return replace(graph, features=placed(graph, self.rows_, self.places_))
        if graph.text is None or not graph.text_is_input:
            return replace(graph, features=self._scale(graph.features))
        features: Matrix = self.text_.transform(graph.text)
        wordless = (features != 0).sum(axis=1) == 0
        blank = wordless & (graph.num_features == 0)
        if graph.adjacency is not None:
            blank &= np.diff(graph.adjacency.indptr) == 0
        if graph.num_features:
            share = self._share(graph)
            columns = self._scale(graph.features) * np.float32(share**0.5)
            blocks = [columns, features * np.float32((1 - share) ** 0.5)]
            if all(isinstance(block, np.ndarray) for block in blocks):
                features = np.hstack(blocks)
            else:
                features = sp.hstack(list(map(sp.csr_array, blocks)), format="csr")
        return replace(graph, features=features, wordless=wordless, blank=blank)

    def for_export(self) -> Self:
        """The fitted step, holding no training row."""
        return self

    def _share(self, graph: Graph) -> float:
        """A column or two must not outweigh the text, unless the labels show that they should."""
        return max(min(_num_columns(graph) * _SHARE_PER_COLUMN, 0.5), self.least_share_)

    def _scale(self, columns: Matrix) -> Matrix:
        if self.scaling_ == "standard":
            return (tamed(dense(columns), self.tails_) - self.mean_) / self.spread_
        if self.scaling_ == "tfidf":
            return unit_rows(columns @ sp.diags_array(self.idf_, format="csr"))
        return unit_rows(columns) if self.scaling_ == "unit_rows" else columns


def _is_bare(graph: Graph) -> bool:
    return not graph.num_features and (graph.text is None or not graph.text_is_input)


def _num_columns(graph: Graph) -> int:
    """A column of categories counts as one, however many values it has."""
    return graph.num_features - sum(graph.indicators) + len(graph.indicators)
