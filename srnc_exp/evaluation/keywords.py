"""The words or columns that tell a group of rows from the rest."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from srnc_exp.nn.scaling import dense
from srnc_exp.task import Matrix

_KEYWORDS = 8
_TEXT_READ = 1000  # characters
_LEAST_GAP = 0.5  # standard deviations between a group's mean and the rest's


def telling_words(inside: np.ndarray, outside: np.ndarray) -> list[str]:
    """Words that many of the group's texts have, and few of the others."""
    counter = CountVectorizer(binary=True, stop_words="english")
    try:
        counts = counter.fit_transform([text[:_TEXT_READ] for text in [*inside, *outside]])
    except ValueError:  # not a word in any of them
        return []
    share = counts[: len(inside)].sum(axis=0).A1 / len(inside)
    elsewhere = (counts[len(inside) :].sum(axis=0).A1 + 1) / (len(outside) + 2)
    scores = share * np.log(np.maximum(share / elsewhere, 1))
    words = counter.get_feature_names_out()
    return [words[position] for position in _best(scores, 0)]


def telling_columns(inside: Matrix, outside: Matrix, names: tuple[str, ...]) -> list[str]:
    """Such as "high price". Sparse columns are words, which tell only by their presence."""
    is_sparse = not isinstance(inside, np.ndarray)
    inside, outside = dense(inside), dense(outside)
    spread = np.sqrt((inside.var(axis=0) + outside.var(axis=0)) / 2) + 1e-12
    gaps = (inside.mean(axis=0) - outside.mean(axis=0)) / spread
    if is_sparse:
        return [names[column] for column in _best(gaps, 0)]
    telling = _best(np.abs(gaps), _LEAST_GAP)
    return [f"{'high' if gaps[column] > 0 else 'low'} {names[column]}" for column in telling]


def _best(scores: np.ndarray, above: float) -> np.ndarray:
    best = np.argsort(-scores, kind="stable")[:_KEYWORDS]
    return best[scores[best] > above]
