import numpy as np
import pytest

from srnc_exp.errors import UsageError
from srnc_exp.shifts.oracle_graph import OracleGraph
from tests.planted import planted_dataset


def good_and_noisy(**settings):
    scenario = OracleGraph(**settings).apply(planted_dataset())
    assert scenario.details["oracle"] is True
    assert settings.items() <= scenario.details["oracle_graph"].items()
    first, second = scenario.cases[0].task.source.edges.nonzero()
    return np.bincount(first % 4 != second % 4, minlength=2).tolist()


def test_starts_clean_then_loses_good_edges_or_gains_noisy_ones():
    good, noisy = good_and_noisy()
    assert good > 1000 and noisy == 0
    assert good_and_noisy(good_removed=0.75) == [pytest.approx(good / 4, abs=2), 0]
    assert good_and_noisy(noisy_added=0.5) == [good, pytest.approx(good / 2, rel=0.05)]


def test_refuses_a_percentage_in_place_of_a_share():
    with pytest.raises(UsageError, match="good_removed must be a number from 0 to 1"):
        OracleGraph(good_removed=50)
