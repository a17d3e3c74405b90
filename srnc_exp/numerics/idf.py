"""Inverse document frequency."""

import numpy as np


def idf(holders: np.ndarray, num_rows: int) -> np.ndarray:
    """The weight of each term, from how many rows hold it. Smoothed as in scikit-learn."""
    return np.log((1 + num_rows) / (1 + holders)) + 1
