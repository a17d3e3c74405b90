"""Writes a made-up table for checking memory: python examples/make_large_table.py large.csv

200,000 rows have 20 words and 50 numbers each. Of 12 classes, 10 have one row in 20 labelled.
"""

import sys

import numpy as np
import pyarrow as pa
from pyarrow.csv import write_csv

ROWS, WORDS, COLUMNS, CLASSES, VOCABULARY = 200_000, 20, 50, 12, 30_000


def main(path: str) -> None:
    rng = np.random.default_rng(0)
    classes = rng.integers(CLASSES, size=ROWS)
    words = np.minimum(rng.zipf(1.3, (ROWS, WORDS)), VOCABULARY - 1)
    telling = rng.random(words.shape) < 0.3
    words = np.where(telling, words % 1000 + 1000 * (classes[:, None] + 1), words)
    labelled = (classes < CLASSES - 2) & (rng.random(ROWS) < 0.05)
    centres = 0.4 * rng.normal(size=(CLASSES, COLUMNS))
    numbers = (centres[classes] + rng.normal(size=(ROWS, COLUMNS))).round(4)
    spelled = np.array([f"w{word}" for word in range(VOCABULARY)], object)
    columns = {
        "id": [f"r{row}" for row in range(ROWS)],
        "label": np.where(labelled, classes.astype(str), ""),
        "text": [" ".join(row) for row in spelled[words]],
        **{f"x{column}": numbers[:, column] for column in range(COLUMNS)},
    }
    write_csv(pa.table(columns), path)


if __name__ == "__main__":
    main(sys.argv[1])
