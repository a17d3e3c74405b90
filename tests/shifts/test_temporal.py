from dataclasses import replace

import numpy as np
import pytest

from srnc_exp.errors import UsageError
from srnc_exp.shifts.temporal import Temporal
from tests.planted import planted_dataset


def test_each_graph_is_a_snapshot_and_each_period_is_scored_alone():
    dataset = planted_dataset()
    dataset = replace(dataset, time=np.random.default_rng(0).permutation(dataset.time))
    first, second = Temporal(2000, 2001, [2002, 2003]).apply(dataset).cases
    assert [len(graph) for graph in first.task.graphs()] == [40, 80, 120]
    assert first.task.source is second.task.source
    rows = first.task.target.rows
    assert set(dataset.time[rows[first.answers.nodes]]) == {2002}
    np.testing.assert_array_equal(first.answers.labels, dataset.labels[dataset.time == 2002])
    np.testing.assert_array_equal(
        first.task.target.edges.toarray(), dataset.adjacency.toarray()[np.ix_(rows, rows)]
    )


def test_an_end_includes_its_whole_year_month_or_day():
    days = np.repeat(["2019-12-31", "2020-02-29", "2020-03-01", "2020-03-02"], 40)
    dataset = replace(planted_dataset(), time=days.astype("datetime64[D]"))
    (case,) = Temporal(2019, "2020-02", "2020-03-01").apply(dataset).cases
    assert [len(graph) for graph in case.task.graphs()] == [40, 80, 120]
    assert case.name == "test_2020-03-01_2020-03-01"


@pytest.mark.parametrize(
    ("ends", "message"),
    [
        ((None, None, None), "such as shift.train_end=2002"),
        ((2001, 2000, [2003]), "must rise"),
        ((2000, 2003, [2010]), "No node falls in the period that ends 2010"),
        ((2000, "2001-06", [2003]), "must end in a year"),
    ],
)
def test_bad_periods_are_named(ends, message):
    with pytest.raises(UsageError, match=message):
        Temporal(*ends).apply(planted_dataset())
