"""Writes a made-up table for checking memory: python examples/make_large_table.py large.csv

200,000 rows have 20 words and 50 numbers each. Of 12 classes, 10 have one row in 20 labelled.
Other numbers of rows and of numeric columns may follow the file's name.
"""

import sys

import numpy as np
import pyarrow as pa
from pyarrow.csv import write_csv

WORDS, CLASSES, VOCABULARY = 20, 12, 30_000


def main(path: str, rows: int = 200_000, width: int = 50) -> None:
    rng = np.random.default_rng(0)
    classes = rng.integers(CLASSES, size=rows)
    words = np.minimum(rng.zipf(1.3, (rows, WORDS)), VOCABULARY - 1)
    telling = rng.random(words.shape) < 0.3
    words = np.where(telling, words % 1000 + 1000 * (classes[:, None] + 1), words)
    labelled = (classes < CLASSES - 2) & (rng.random(rows) < 0.05)
    centres = 0.4 * rng.normal(size=(CLASSES, width))
    numbers = (centres[classes] + rng.normal(size=(rows, width))).round(4)
    spelled = np.array([f"w{word}" for word in range(VOCABULARY)], object)
    columns = {
        "id": [f"r{row}" for row in range(rows)],
        "label": np.where(labelled, classes.astype(str), ""),
        "text": [" ".join(row) for row in spelled[words]],
        **{f"x{column}": numbers[:, column] for column in range(width)},
    }
    write_csv(pa.table(columns), path)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
