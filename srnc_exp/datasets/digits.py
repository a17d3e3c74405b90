"""The handwritten digits that ship with scikit-learn (Alpaydin and Kaynak, 1998)."""

import numpy as np

from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.splits import draw_split
from srnc_exp.task import Dataset


class Digits(DatasetSource):
    has_graph = False

    def read(self) -> Dataset:
        from sklearn.datasets import load_digits

        pixels, labels = load_digits(return_X_y=True)
        names = tuple(str(digit) for digit in range(10))
        return Dataset("digits", pixels.astype(np.float32), labels, names, draw_split(labels))
