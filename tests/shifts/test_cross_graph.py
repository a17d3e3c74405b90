from dataclasses import replace

import numpy as np
import pytest

from srnc_exp import pipeline, runtime
from srnc_exp.config import compose
from srnc_exp.datasets.citation_domains import CitationDomain
from srnc_exp.errors import UsageError
from srnc_exp.runs.identity import data_fingerprint
from srnc_exp.shifts.cross_graph import CrossGraph
from tests.datasets.test_citation_domains import write_domain
from tests.planted import planted_dataset


@pytest.fixture
def source(tmp_path):
    write_domain(tmp_path, "acmv9", 1600)
    write_domain(tmp_path, "dblpv7", 1700)
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        yield CitationDomain("acmv9").load()


def config_for(data_dir):
    chosen = ["dataset=acmv9", "shift=cross_graph", "shift.target=dblpv7", "model=gcn"]
    return compose([*chosen, "model.epochs=20", "threads=1", f"data_dir='{data_dir}'"])


def test_the_source_alone_trains_and_validates(source):
    (case,) = CrossGraph("dblpv7").apply(source).cases
    task = case.task
    assert task.validation is task.source
    assert (len(task.source), len(task.target)) == (1600, 1700)
    assert sorted([*task.train.nodes, *task.val.nodes]) == list(range(1, 1600))
    np.testing.assert_array_equal(case.answers.labels, np.arange(1, 1700) % 2)


def test_training_can_keep_to_the_datasets_own_set(source):
    (case,) = CrossGraph("dblpv7", all_labels=False).apply(source).cases
    np.testing.assert_array_equal(case.task.train.nodes, source.split.train)


def test_classes_are_matched_by_name(source):
    (case,) = CrossGraph("dblpv7").apply(replace(source, class_names=("1", "0"))).cases
    assert case.answers.labels[:2].tolist() == [0, 1]


def test_a_run_reports_the_nodes_of_both_graphs(source, tmp_path):
    result = pipeline.run(config_for(tmp_path))
    assert result.metrics["test"]["micro_f1"] == 1
    assert result.nodes.ids[[1, 1601]].tolist() == ["source:1", "target:1"]
    assert set(result.nodes.split[1601:]) == {"test"}


def test_the_run_id_covers_the_targets_data(source, tmp_path):
    before = data_fingerprint(config_for(tmp_path))
    write_domain(tmp_path, "dblpv7", 1701)
    assert data_fingerprint(config_for(tmp_path)) != before


def test_the_target_may_be_a_file_of_settings(source, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("_target_: srnc_exp.datasets.citation_domains.CitationDomain\nname: dblpv7")
    shift = CrossGraph(str(path))
    assert len(shift.apply(source).cases[0].task.target) == 1700
    before = shift.fingerprint()
    path.write_text(path.read_text() + "\nsplit_seed: 1")
    assert shift.fingerprint() != before


def test_columns_in_another_order_are_refused(source):
    with pytest.raises(UsageError, match="name or order"):
        CrossGraph("dblpv7").apply(replace(source, feature_names=tuple("abcd")))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"num_words": 5}, "4 feature columns, and the target 5"), ({"num_topics": 3}, "lacks: 2")],
)
def test_other_features_or_classes_are_refused(source, tmp_path, options, message):
    write_domain(tmp_path, "dblpv7", **options)
    with pytest.raises(UsageError, match=message):
        CrossGraph("dblpv7").apply(source)


@pytest.mark.parametrize(
    ("target", "message"),
    [(None, "needs a second graph"), ("acmv9", "source itself"), ("dblpv", "Did you mean dblp")],
)
def test_a_missing_or_mistyped_target_is_refused(source, target, message):
    with pytest.raises(UsageError, match=message):
        CrossGraph(target).apply(source)


def test_the_target_may_be_an_option_of_the_users_config_folder(tmp_path):
    (tmp_path / "dataset").mkdir()
    (tmp_path / "dataset/first.yaml").write_text("_target_: srnc_exp.testing.planted.Planted")
    (tmp_path / "dataset/second.yaml").write_text("defaults: [first, _self_]\nseed: 1")
    words = ["dataset=first", "shift=cross_graph", "shift.target=second", "model=logreg"]
    result = pipeline.run(compose(words, [tmp_path]))
    expected = planted_dataset(seed=1).features.toarray()
    np.testing.assert_array_equal(result.trained.dataset.features[160:].toarray(), expected)
