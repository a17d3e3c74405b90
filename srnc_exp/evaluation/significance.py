"""Whether a lead is real: paired t-tests, and Holm's correction for making several."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import stdtr, stdtrit


@dataclass(frozen=True)
class PairedTest:
    pairs: int
    difference: float  # the mean of first − second
    interval: tuple[float, float]
    p_value: float  # two-sided


def paired_test(
    first: Sequence[float], second: Sequence[float], confidence: float = 0.95
) -> PairedTest | None:
    """Student's t-test on the differences of paired scores.

    None where it is undefined: under two pairs, or differences that never vary, as between two
    methods that ignore the seed. Such runs are one observation repeated, not a certain lead.
    """
    differences = [a - b for a, b in zip(first, second, strict=True)]
    pairs = len(differences)
    if pairs < 2:
        return None
    mean, spread = statistics.fmean(differences), statistics.stdev(differences)
    rounding = 1e-12 * max(map(abs, [*first, *second]))
    if spread <= rounding:
        return None
    error = spread / math.sqrt(pairs)
    margin = float(stdtrit(pairs - 1, (1 + confidence) / 2)) * error
    p_value = 2 * float(stdtr(pairs - 1, -abs(mean) / error))
    return PairedTest(pairs, mean, (mean - margin, mean + margin), p_value)


def holm(p_values: Sequence[float], family_size: int = 0) -> list[float]:
    """Holm's step-down adjustment, which bounds the chance of any false lead in the family.

    `family_size` counts tests that could have been reported too; those not given count as p = 1.
    """
    size = max(family_size, len(p_values))
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (size - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted
