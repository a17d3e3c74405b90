"""Whether a lead is real: t-tests, and Holm's correction for making several."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import stdtr, stdtrit

_PRECISION = 2e-6  # kept scores have seven digits


@dataclass(frozen=True)
class PairedTest:
    pairs: int
    difference: float  # the mean of first − second
    interval: tuple[float, float]
    p_value: float  # two-sided


@dataclass(frozen=True)
class Sample:
    mean: float
    std: float
    size: int  # 1 for a score that no seed changes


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
    if spread <= _PRECISION * max(map(abs, [*first, *second])):
        return None
    return _t_test(mean, spread / math.sqrt(pairs), pairs, confidence)


def unpaired_test(first: Sample, second: Sample, confidence: float = 0.95) -> PairedTest | None:
    """A t-test of two means, with the smaller sample's degrees of freedom, which errs safely.

    Against a score that no seed changes, it is the one-sample test. None where nothing varies.
    """
    varied = [one for one in (first, second) if one.size > 1]
    if all(one.std <= _PRECISION * abs(one.mean) for one in varied):
        return None
    error = math.sqrt(sum(one.std**2 / one.size for one in varied))
    return _t_test(first.mean - second.mean, error, min(one.size for one in varied), confidence)


def _t_test(mean: float, error: float, size: int, confidence: float) -> PairedTest:
    margin = float(stdtrit(size - 1, (1 + confidence) / 2)) * error
    p_value = 2 * float(stdtr(size - 1, -abs(mean) / error))
    return PairedTest(size, mean, (mean - margin, mean + margin), p_value)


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
