"""The GLAM paper's boosted features: X times the row-normalised XᵀX, with rows of unit length."""

from dataclasses import dataclass, replace
from typing import Self

import scipy.sparse as sp

from srnc_exp.errors import UsageError
from srnc_exp.features.raw import RawFeatures
from srnc_exp.nn.ops.descriptors import row_lengths
from srnc_exp.numerics.scaling import reciprocal, scale_rows
from srnc_exp.store.cache import cached
from srnc_exp.task import Boosted, Graph, Task


@dataclass(eq=False)
class BoostedFeatures(RawFeatures):
    """Adds `Graph.boosted`, and leaves `Graph.features` as `features=raw` has them."""

    def fit(self, task: Task) -> None:
        super().fit(task)
        source = task.source
        # Co-occurrences are counted before rows are given unit length, as in the paper.
        as_given = self.scaling_ == "unit_rows" and (
            source.text is None or not source.text_is_input
        )
        self.reference_ = source.features if as_given else super().transform(source).features
        # The row sums of XᵀX. Magnitudes, so that centred columns cannot cancel to zero.
        magnitudes = abs(self.reference_)
        self.inverse_sums_ = reciprocal(magnitudes.T @ magnitudes.sum(axis=1))

    def transform(self, graph: Graph) -> Graph:
        graph = super().transform(graph)
        left = graph.features @ sp.diags_array(self.inverse_sums_, format="csr")
        factors = [left, self.reference_]
        lengths = cached("boosted", factors, lambda: row_lengths(Boosted(*factors)))
        unit = Boosted(scale_rows(left, reciprocal(lengths)), self.reference_)
        return replace(graph, boosted=unit)

    def for_export(self) -> Self:
        raise UsageError("features=boosted needs the training rows. To export, use features=raw.")
