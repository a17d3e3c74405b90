"""Made-up rows unlike any that a model saw, on which an exported model is held to the full one."""

import numpy as np

from srnc_exp.numerics.scaling import dense
from srnc_exp.task import UNLABELLED, Dataset, Graph, Split

_COUNT = 200
_NEAREST, _FARTHEST = 4, 1000  # standard deviations by which a number is moved


def strange_rows(saved: Graph) -> Dataset:
    """Half are ordinary rows with one number far out of range. The others mix many rows."""
    rng = np.random.default_rng(0)
    drawn = rng.integers(len(saved), size=_COUNT)
    features = dense(saved.features[drawn]).copy()
    num_numbers = saved.num_features - sum(saved.indicators)
    moved = np.arange(_COUNT // 2 if num_numbers else 0)
    numbers, spreads = features[:, :num_numbers], features.std(axis=0)

    numbers[len(moved) :] = rng.permuted(numbers[len(moved) :], axis=0)
    if len(moved):
        columns = rng.integers(num_numbers, size=len(moved))
        steps = rng.choice([-1, 1], len(moved)) * np.geomspace(_NEAREST, _FARTHEST, len(moved))
        numbers[moved, columns] += steps * spreads[columns]
    text = None if saved.text is None else saved.text[drawn]
    if text is not None and (words := " ".join(text).split()):
        for row in range(len(moved), _COUNT):
            picked = rng.integers(len(words), size=len(text[row].split()))
            text[row] = " ".join(words[word] for word in picked)
    return Dataset(
        "made-up rows",
        features,
        np.full(_COUNT, UNLABELLED),
        (),
        Split(*[np.empty(0, np.int64)] * 3),
        text=text,
        text_is_input=saved.text_is_input,
    )
