"""Any features as a few hundred dense columns in which direction means similarity."""

import numpy as np
import scipy  # which imports `spatial` on first use, so that `predict` starts sooner
import scipy.sparse as sp

from srnc_exp.numerics.idf import idf
from srnc_exp.numerics.scaling import dense, reciprocal, unit_rows
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Matrix

MOST_ROWS = 20_000  # that the embedding is learned from
_ANCHORS = 512
_KERNEL_UP_TO = 64  # columns; with more, distances are too alike for a kernel to add anything


def principal_axes(centred: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The leading axes (columns × at most `width`), and the standard deviation along each."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    variances, axes = variances[::-1][:width], axes[:, ::-1][:, :width]
    kept = max(1, int((variances > 1e-6 * variances[0]).sum()))
    return np.ascontiguousarray(axes[:, :kept]), np.sqrt(variances[:kept].clip(1e-12))


class Embedding(Fitted):
    """Latent semantic analysis of counts, beside a Gaussian kernel map of measurements."""

    def __init__(self, width: int) -> None:
        self.width = width

    def fit(
        self, features: Matrix, examples: Matrix, labels: np.ndarray, rng: np.random.Generator
    ) -> None:
        """The labelled `examples` only weigh counts against measurements."""
        features = features[rng.permutation(features.shape[0])[:MOST_ROWS]]
        filled = (features != 0).sum(axis=0) / features.shape[0]
        signed = (features < 0).sum(axis=0) > 0
        measured = (signed & (filled > 0.5)) | (filled.mean() > 0.25)
        self.measured_, self.counted_ = np.flatnonzero(measured), np.flatnonzero(~measured)
        if len(self.counted_):
            self._fit_counts(sp.csr_array(features[:, self.counted_]), int(rng.integers(2**31)))
        if len(self.measured_):
            self._fit_measurements(dense(features[:, self.measured_]))
        blocks = self._blocks(features)
        self.centres_ = [block.mean(axis=0) for block in blocks]
        self.lengths_ = [1.0]
        if len(blocks) > 1:
            self.lengths_ = _balanced_lengths(blocks, self._blocks(examples), labels)
        self.axes_, self.spreads_ = principal_axes(self._joined(blocks), self.width)

    def transform(self, features: Matrix) -> np.ndarray:
        return self._joined(self._blocks(features)) @ self.axes_

    def words(self, features: Matrix) -> Matrix:
        """The counted columns, weighted by their rarity, as unit rows."""
        return self._weighted(sp.csr_array(features[:, self.counted_]))

    def ignore(self, direction: np.ndarray) -> None:
        """Project a direction of the embedding out of it."""
        unit = unit_rows(direction[None])
        self.axes_ = self.axes_ - self.axes_ @ unit.T @ unit

    def _fit_counts(self, counts: sp.csr_array, seed: int) -> None:
        holders = (counts != 0).sum(axis=0)
        rarity = idf(holders, counts.shape[0])
        # Dividing by a column's usual value undoes any weighting that it already has.
        usual = abs(counts).sqrt().sum(axis=0) * reciprocal(holders)
        self.word_weights_ = (rarity * reciprocal(usual)).astype(np.float32)
        weighted = self._weighted(counts)
        self.topics_ = _singular_vectors(weighted, self.width, 4, seed)

    def _weighted(self, counts: sp.csr_array) -> Matrix:
        roots = np.sign(counts.data) * np.sqrt(abs(counts.data))
        values = roots * self.word_weights_[counts.indices]
        return unit_rows(sp.csr_array((values, counts.indices, counts.indptr), counts.shape))

    def _fit_measurements(self, columns: np.ndarray) -> None:
        self.anchors_: np.ndarray | None = None
        if columns.shape[1] > _KERNEL_UP_TO:
            self.directions_ = _singular_vectors(columns - columns.mean(axis=0), self.width, 2, 0)
            return
        # Nyström's map. It lets linear heads draw curved borders, and tell far from near.
        self.anchors_ = columns[:_ANCHORS]
        squares = scipy.spatial.distance.cdist(self.anchors_, self.anchors_, "sqeuclidean")
        distances = squares.astype(np.float32)
        self.reach_ = float(np.median(distances[distances > 0])) / 2 if distances.any() else 1.0
        values, vectors = np.linalg.eigh(np.exp(-distances / self.reach_))
        self.directions_ = np.ascontiguousarray(vectors / np.sqrt(values.clip(1e-3)))

    def _blocks(self, features: Matrix) -> list[np.ndarray]:
        blocks = []
        if len(self.counted_):
            blocks.append(self.words(features) @ self.topics_)
        if len(self.measured_):
            columns = dense(features[:, self.measured_])
            if self.anchors_ is not None:
                distances = _squared_distances(columns, self.anchors_)
                columns = np.exp(-distances / self.reach_)
            blocks.append(columns @ self.directions_)
        return blocks

    def _joined(self, blocks: list[np.ndarray]) -> np.ndarray:
        scaled = zip(blocks, self.centres_, self.lengths_, strict=True)
        return np.hstack([(block - centre) / length for block, centre, length in scaled])


def _singular_vectors(matrix: Matrix, width: int, steps: int, seed: int) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd  # slow to import, and only fitting needs it

    rank = min(width, *matrix.shape)
    return np.ascontiguousarray(randomized_svd(matrix, rank, n_iter=steps, random_state=seed)[2].T)


def _squared_distances(rows: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    # In double precision, since this form subtracts nearly equal numbers.
    rows, anchors = rows - (centre := anchors.mean(axis=0, dtype=float)), anchors - centre
    squares = (rows**2).sum(axis=1, keepdims=True) - 2 * rows @ anchors.T + (anchors**2).sum(axis=1)
    return squares.astype(np.float32)


def _balanced_lengths(
    blocks: list[np.ndarray], examples: list[np.ndarray], labels: np.ndarray
) -> list[float]:
    """Divisors that give each block's first axis the same spread, or less if it parts classes less.

    Otherwise one idle numeric column beside a text would become the embedding's main direction.
    """
    spreads = [principal_axes(block - block.mean(axis=0), 1)[1][0] for block in blocks]
    classes = np.unique(labels)
    signals = []
    for rows, spread in zip(examples, spreads, strict=True):
        within = sum(rows[labels == c].var(axis=0).sum() * (labels == c).sum() for c in classes)
        between = rows.var(axis=0).sum() - within / max(len(labels) - len(classes), 1)
        signals.append(max(between / spread**2, 1e-6))
    return [
        float(spread / max(signal / max(signals), 0.1) ** 0.5)
        for spread, signal in zip(spreads, signals, strict=True)
    ]
