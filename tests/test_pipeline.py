from dataclasses import replace

import numpy as np
import pytest

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.datasets.files import RemoteFile, locate
from srnc_exp.errors import TrainingDiverged, UsageError
from srnc_exp.models.supervised.logreg import LogReg
from tests.planted import planted_dataset

TEMPORAL = "shift=temporal shift.train_end=2000 shift.val_end=2001 shift.test_ends=[2002,2003]"
SHORT_SRNC = (
    "model=srnc model.epochs=5 model.episodes=3 model.episode_epochs=4 model.cluster_steps=4 "
    "model.clusterer.epochs=5"
)


def config_of(overrides):
    return compose(["dataset=cora", "preset=none", "threads=1", "device=cpu", *overrides.split()])


def run(overrides, dataset=None, **options):
    return pipeline.run(config_of(overrides), dataset=dataset or planted_dataset(), **options)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("graph=given", "graph=glam or graph=knn"),
        ("shift=temporal", "no years or dates"),
        ("shift.num_hidden=10", "shift.num_hidden=8 or fewer"),
        ("shift.hidden=[ten]", "Its classes are 0, 1"),
        ("model=ths shift=none", "Use shift=open_set"),
        ("model.num_clusters=7", "more than the 7 known"),
        ("graph.k=0", "graph.k must be"),
        ("model.epochs=0", "epochs must be"),
        ("backbone.dropout=2", "dropout must be"),
        ("model.clusterer.epochs=-1", "epochs must be"),
        ("graph.learner.hidden=wide", "hidden must be"),
        ("seed=-1", "seed must be"),
    ],
)
def test_nonsense_is_refused_before_any_training(overrides, message):
    events = []
    with pytest.raises(UsageError, match=message):
        pipeline.run(compose(["dataset=digits", "threads=1", *overrides.split()]), [events.append])
    assert not events


def test_a_loss_that_is_not_a_number_gives_no_result():
    with pytest.raises(TrainingDiverged, match="loss of classifier"):
        run("model=gcn shift=none model.learning_rate=1e30")


def test_a_cache_hit_changes_nothing():
    settings = f"{SHORT_SRNC} graph=glam graph.learner.epochs=5 shift.num_hidden=1"
    settings += " model/clusterer=dmon"
    cold, warm = [], []
    first, second = run(settings, listeners=[cold.append]), run(settings, listeners=[warm.append])
    skipped = {event.stage for event in cold} - {event.stage for event in warm}
    assert skipped == {"neighbours", "clusters"}
    np.testing.assert_array_equal(first.nodes.probabilities, second.nodes.probabilities)


def test_the_seed_matters():
    first, second = (run(f"model=gcn shift=none model.epochs=2 seed={seed}") for seed in (0, 1))
    assert not np.allclose(first.nodes.probabilities, second.nodes.probabilities)


@pytest.mark.parametrize(
    ("shift", "stage", "not_repeated"),
    [
        ("shift.num_hidden=1 shift.val_unknown=false", "episode 2 classifier", "episode 1"),
        (TEMPORAL, "test_2003_2003/episode 1 clusters", "test_2002_2002"),
    ],
)
def test_an_interrupted_run_goes_on_to_the_same_result(tmp_path, shift, stage, not_repeated):
    def interrupt(event):
        if event.stage == stage:
            raise KeyboardInterrupt

    settings, events = f"{SHORT_SRNC} {shift}", []
    with pytest.raises(KeyboardInterrupt):
        run(settings, listeners=[interrupt], checkpoint_dir=tmp_path)
    resumed = run(settings, listeners=[events.append], checkpoint_dir=tmp_path)
    assert not any(event.stage.startswith(not_repeated) for event in events)
    whole = run(settings)
    assert (resumed.metrics, resumed.details) == (whole.metrics, whole.details)
    np.testing.assert_array_equal(resumed.nodes.probabilities, whole.nodes.probabilities)


@pytest.mark.parametrize("graph", ["given", "knn", "glam graph.learner.epochs=5"])
def test_a_period_is_blind_to_later_ones(graph):
    dataset = planted_dataset(sparse=False)
    features = dataset.features.copy()
    features[120:] = features[120:, ::-1] * 9
    settings = f"{SHORT_SRNC} {TEMPORAL} features.scaling=standard graph={graph}"
    first, second = run(settings, dataset), run(settings, replace(dataset, features=features))
    np.testing.assert_array_equal(
        first.nodes.probabilities[80:120], second.nodes.probabilities[80:120]
    )
    assert not np.allclose(first.nodes.probabilities[120:], second.nodes.probabilities[120:])


def test_work_on_the_source_is_done_once_for_all_periods():
    events = []
    run(f"{SHORT_SRNC} {TEMPORAL} graph=glam graph.learner.epochs=5", listeners=[events.append])
    starts = [event.stage.split("/")[-1] for event in events if event.step == 1]
    assert (
        starts.count("affinity"),
        starts.count("classifier"),
        starts.count("episode 1 clusters"),
    ) == (1, 1, 2)


def test_each_node_is_reported_under_its_period():
    result = run(f"model=gcn {TEMPORAL} shift.test_ends=[2002]")
    assert result.nodes.split[::40].tolist() == ["train", "val", "test_2002_2002", ""]
    assert (result.nodes.predictions[120:] == -1).all()
    hits = (result.nodes.predictions == result.nodes.labels)[80:120]
    assert result.metrics["test_2002_2002"]["micro_f1"] == pytest.approx(hits.mean())


def test_a_step_used_alone_reads_the_environments_folders(monkeypatch, tmp_path):
    (tmp_path / "mine.txt").touch()
    monkeypatch.setenv("SRNC_DATA_DIR", str(tmp_path))
    assert locate(RemoteFile("mine.txt", "http://127.0.0.1:9/none")) == tmp_path / "mine.txt"


@pytest.mark.parametrize("drawn", [True, False])
def test_only_a_split_that_we_drew_is_learned_from_after_scoring(monkeypatch, drawn):
    monkeypatch.setattr(LogReg, "refits", True, raising=False)
    sizes, fit = [], LogReg.fit
    monkeypatch.setattr(
        LogReg, "fit", lambda m, task: sizes.append(len(task.train)) or fit(m, task)
    )
    dataset = planted_dataset()
    plain = run("model=logreg shift=none", dataset)
    result = run("model=logreg shift=none", replace(dataset, drawn_split=drawn))
    split = dataset.split
    assert sizes[-1] == len(split.train) + drawn * (len(split.val) + len(split.test))
    assert result.metrics == plain.metrics
    scored = [one.nodes.probabilities[split.test] for one in (result, plain)]
    np.testing.assert_array_equal(*scored)
