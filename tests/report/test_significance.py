import re

import numpy as np
import pytest
from scipy import stats

from srnc_exp.report import build_report
from srnc_exp.report.tables.comparisons import compare
from srnc_exp.report.tables.reading import sweep_table
from srnc_exp.report.tables.significance import Sample, holm, paired_test, unpaired_test
from tests.report.made_up import OPEN_SET, SCORES


@pytest.mark.parametrize("pairs", [2, 3, 35])
def test_paired_test_agrees_with_scipy(pairs):
    first, second = np.random.default_rng(pairs).normal(70, 5, (2, pairs))
    test, expected = paired_test(first, second), stats.ttest_rel(first, second)
    assert test.difference == pytest.approx(np.mean(first - second))
    assert test.p_value == pytest.approx(expected.pvalue)
    assert test.interval == pytest.approx(tuple(expected.confidence_interval()))


def test_no_test_without_variation():
    assert paired_test([70.0], [60.0]) is None
    assert paired_test([70.1, 70.2, 70.3], [60.1, 60.2, 60.3]) is None


def test_holm_on_values_worked_out_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.01, 0.6], family_size=3) == pytest.approx([0.03, 1.0])
    assert holm([]) == []


def test_rows_are_tested_against_the_reference_and_corrected_within_a_column(out):
    found = compare(sweep_table(out.path, out.sweep()))
    assert {method for method, _ in found} == {"GCN-THS"}  # neither the oracle nor SRNC itself
    alone = stats.ttest_rel(SCORES["GCN-THS"], SCORES["SRNC"]).pvalue
    for comparison in found.values():
        assert comparison.reference == "SRNC"
        assert comparison.test.difference == pytest.approx(-8)
        assert comparison.corrected_p == pytest.approx(alone)


def test_a_reference_picked_by_its_scores_is_corrected_for_every_pair(out):
    scores = {"a": [0.5, 0.6, 0.55], "best": [0.9, 0.99, 0.96], "c": [0.7, 0.6, 0.8]}
    found = compare(sweep_table(out.path, out.sweep(scores, ["cora"], experiment=None)))
    clearest = min(found.values(), key=lambda comparison: comparison.test.p_value)
    assert clearest.reference == "best"
    assert clearest.corrected_p == pytest.approx(3 * clearest.test.p_value)


def test_pairs_share_seed_and_hidden_classes(out):
    manifest = out.sweep(datasets=["cora"], experiment=OPEN_SET)
    out.run(out.cell("GCN-THS", seed=2), 0.1, details={"hidden_classes": ["other"]})
    [comparison] = compare(sweep_table(out.path, manifest)).values()
    assert (comparison.pairs, comparison.test.difference) == (2, pytest.approx(-7.5))


def test_unpaired_test_agrees_with_scipy():
    runs = np.random.default_rng(0).normal(70, 2, 5)
    sample = Sample(runs.mean(), runs.std(ddof=1), 5)
    test, expected = unpaired_test(sample, Sample(68, 0, 1)), stats.ttest_1samp(runs, 68)
    assert test.p_value == pytest.approx(expected.pvalue)
    welch = stats.ttest_ind_from_stats(sample.mean, sample.std, 5, 68, 1, 9, equal_var=False)
    cautious = 2 * stats.t.sf(welch.statistic, 4)
    assert unpaired_test(sample, Sample(68, 1, 9)).p_value == pytest.approx(cautious)
    assert unpaired_test(Sample(70, 0, 5), Sample(68, 0, 1)) is None


def test_only_a_deterministic_single_run_gets_a_one_sample_test(out):
    rows = [{"method": "fixed", "deterministic": True}, {"method": "once"}, {"method": "SRNC"}]
    scores = {"fixed": [0.6], "once": [0.6], "SRNC": SCORES["SRNC"]}
    manifest = out.sweep(scores, ["cora"], experiment=OPEN_SET | {"rows": rows})
    fixed, once = compare(sweep_table(out.path, manifest)).values()
    assert (fixed.kind, fixed.test.difference, once.test) == (
        "one-sample",
        pytest.approx(-20),
        None,
    )
    assert fixed.corrected_p == pytest.approx(stats.ttest_1samp(SCORES["SRNC"], 0.6).pvalue)
    out.run(out.cell("SRNC", seed=2), 0.8, details={"hidden_classes": ["other"]})
    assert not any(found.test for found in compare(sweep_table(out.path, manifest)).values())


def test_latex_marks_each_metric_and_labels_each_float(out):
    scores = SCORES | {"better": [0.90, 0.912, 0.95], "level": [0.80, 0.78, 0.81]}
    out.sweep(scores, ["cora"])
    build_report(out.path)
    text = out.text("open_set.tex")
    rows = {line.split(" & ")[0]: line for line in reversed(text.splitlines())}
    marks = {name: (rows[name].count(r"\ast"), rows[name].count(r"\dagger")) for name in scores}
    assert marks == dict.fromkeys(scores, (0, 0)) | {"better": (2, 0), "GCN-THS": (0, 2)}
    assert re.findall(r"\\label\{(.*?)\}", text) == ["tab:open_set", "tab:open_set:2"]
