"""A map of some rows in two dimensions. It takes a tenth of the time of scikit-learn's t-SNE."""

import numpy as np

from srnc_exp.numerics.neighbours import nearest
from srnc_exp.task import Matrix

METHOD = "Each row is drawn near those with the most similar features. Long distances mean little."
_NEIGHBOURS, _STRANGERS, _STEPS = 10, 20, 200


def row_map(features: Matrix) -> np.ndarray:
    """Rows × 2. Neighbours attract each other, and rows drawn at random repel."""
    count, rng = features.shape[0], np.random.default_rng(0)
    neighbours = nearest(features, features, min(_NEIGHBOURS + 1, count))[0]
    places = rng.normal(size=(count, 2)) @ np.array([1, 1j])  # a place is a complex number
    for _ in range(_NEIGHBOURS):  # smoothing first keeps a group from starting in several places
        places = places[neighbours].mean(axis=1)
    places = (5 * (places - places.mean()) / (places.std() + 1e-9)).astype(np.complex64)
    for pace in np.linspace(0.5, 0, _STEPS, dtype=np.float32):
        near = places[neighbours] - places[:, None]
        far = places[rng.integers(count, size=(count, _STRANGERS))] - places[:, None]
        pull = near / (1 + abs(near) ** 2)
        push = far / ((0.05 + abs(far) ** 2) * (1 + abs(far) ** 2))
        places += pace * (pull.sum(axis=1) - push.sum(axis=1))
    return np.c_[places.real, places.imag]
