"""How far a column's extreme values count, and how much the columns count beside a text."""

import numpy as np

from srnc_exp.numerics.neighbours import sample, squared_distances
from srnc_exp.task import Matrix

_MOST_ROWS = 1000
_MOST_SPREAD = 1.5  # a column's standard deviation, in interquartile ranges; 0.74 if it is normal
_MOST_SKEW = 1.5  # the ratio of the two halves of that range
_QUANTILES = (0.02, 0.25, 0.5, 0.75, 0.98)
_SHARES, _NEIGHBOURS = (0.25, 0.5, 0.75, 0.95), 5


def tails(columns: np.ndarray) -> np.ndarray:
    """For each column whose extremes would flatten the rest: its position, centre and softness."""
    drawn, spreads = columns[sample(np.arange(len(columns)), _MOST_ROWS)], columns.std(axis=0)
    found = []
    for column, spread in enumerate(spreads):
        # Of the different values, so that a column of mostly zeros has a range too.
        distinct = np.quantile(np.unique(drawn[:, column]), _QUANTILES)
        if spread > _MOST_SPREAD * (distinct[3] - distinct[1]) > 0:
            plain = np.quantile(drawn[:, column], _QUANTILES)
            quantiles = plain if plain[1] < plain[2] < plain[3] else distinct
            found.append((column, *_gentlest(columns[:, column], quantiles)))
    return np.array(found, np.float64).reshape(-1, 3)


def _gentlest(values: np.ndarray, quantiles: np.ndarray) -> tuple[float, float]:
    """The centre, and the greatest softness that brings the tail in and evens out the middle."""
    below, above = np.diff(quantiles[1:4])
    is_skewed = max(below, above) > _MOST_SKEW * min(below, above)
    centre = quantiles[0 if above > below else 4] if is_skewed else quantiles[2]
    for softness in (below + above) * np.geomspace(100, 0.01, 25):
        low, middle, high = np.arcsinh((quantiles[1:4] - centre) / softness)
        far, near = (high - middle, middle - low)[:: 1 if above > below else -1]
        spread = np.arcsinh((values - centre) / softness).std()
        if spread <= _MOST_SPREAD * (high - low) and far <= (1 if is_skewed else _MOST_SKEW) * near:
            break
    return centre, softness


def tamed(columns: np.ndarray, tails: np.ndarray) -> np.ndarray:
    """Values within a softness of their centre stay as they are. Beyond it, they go by ratios."""
    if not len(tails):
        return columns
    columns, at, centres, softness = columns.copy(), tails[:, 0].astype(int), *tails.T[1:]
    columns[:, at] = softness * np.arcsinh((columns[:, at] - centres) / softness)
    return columns


def earned_share(columns: Matrix, text: Matrix, labels: np.ndarray, least: float) -> float:
    """The columns' share of a row: `least`, or one that clearly brings like labels nearer."""
    if len(labels) <= 2 * _NEIGHBOURS:
        return least
    by_columns, by_text = squared_distances(columns, columns), squared_distances(text, text)
    np.fill_diagonal(by_text, np.inf)

    def purity(share: float) -> np.ndarray:
        distances = share * by_columns + (1 - share) * by_text
        nearest = distances.argpartition(_NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
        return (labels[nearest] == labels[:, None]).mean(axis=1)

    usual = purity(least)

    def sure_gain(share: float) -> float:
        gains = purity(share) - usual
        return float(gains.mean() - 3 * gains.std() / np.sqrt(len(gains)))

    return max([least, *(share for share in _SHARES if share > least)], key=sure_gain)
