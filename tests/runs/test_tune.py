import pytest
import yaml

from srnc_exp import pipeline
from srnc_exp.models.search_space import Uniform
from srnc_exp.runs.study import Study
from tests.runs.bench import Bench

pytestmark = pytest.mark.usefixtures("no_workers")
SPACE, START = {"x": Uniform(0, 1)}, {"x": 0.5}


def preset_of(bench, name="tiny-blobs-none-given-raw"):
    return yaml.safe_load((bench.out / "preset" / f"{name}.yaml").read_text())


def tried(bench):
    (journal,) = bench.out.glob("tuning/*/*.log")
    return [trial.user_attrs["values"] for trial in Study(journal).settled()]


def test_a_search_ends_in_a_preset_that_gives_its_score(bench):
    assert bench.run("tune", "trials=5", "seeds=2", "name=best", "graph=knn", "graph.k=4") == 0
    preset = preset_of(bench, "best")
    assert (preset["budget"]["trials"], preset["budget"]["seeds"]) == (5, [1000, 1001])
    assert {seed for seed, _ in bench.episodes()} == {1000, 1001}
    assert "graph.k=4" in preset["overrides"]
    assert tried(bench)[0] == {"model.noise": 0.3, "model.style": "plain"}

    assert bench.run("-m", "preset=best", "graph=knn", "seed=1000,1001") == 0
    scores = [record["metrics"]["val"]["micro_f1"] for record in bench.records()]
    assert sum(scores) / 2 == pytest.approx(preset["val_micro_f1"]["best"], abs=1e-4)
    assert bench.records()[0]["preset"] == {"name": "best", "budget": preset["budget"]}


def test_test_scores_choose_nothing(bench, monkeypatch):
    real = pipeline.run

    def run_without_test_scores(config):
        result = real(config)
        del result.metrics["test"]
        return result

    monkeypatch.setattr(pipeline, "run", run_without_test_scores)
    assert bench.run("tune", "trials=2") == 0
    assert preset_of(bench)["budget"]["failed"] == 0


def test_an_interrupted_search_draws_the_points_of_an_unbroken_one(bench, tmp_path):
    bench.run("tune", "trials=5")
    bench.order(1000, "stop")
    assert bench.run("tune", "trials=12") == 130
    bench.release(1000)
    assert bench.run("tune", "trials=12") == 0
    assert bench.episodes().count((1000, 2)) == 12
    calm = Bench(tmp_path / "calm")
    calm.run("tune", "trials=12")
    assert tried(bench) == tried(calm)


def test_the_start_may_be_a_preset_and_lie_outside_the_space(bench, tmp_path):
    (tmp_path / "start.yaml").write_text("overrides: [model.noise=0, model.style=odd]")
    assert bench.run("tune", "trials=2", f"preset={tmp_path}/start.yaml") == 0
    assert tried(bench)[0] == {"model.noise": 0, "model.style": "odd"}
    assert preset_of(bench)["budget"]["started_from"] == "start"


def test_no_preset_comes_of_trials_that_all_failed(bench, capsys):
    bench.order(1000, "fail")
    assert bench.run("tune", "trials=2") == 1
    assert "every trial failed. RuntimeError: told to fail" in capsys.readouterr().err
    assert not (bench.out / "preset").exists()


@pytest.mark.parametrize(
    "words",
    [
        "trials=0",
        "race=3",
        "seed=1",
        "model=tiny,noisy",
        "name=../x",
        "model.noise=1 model.style=a",
    ],
)
def test_mistakes(bench, words):
    assert bench.run("tune", *words.split()) == 2


def test_workers_together_keep_to_the_budget(tmp_path):
    one, other = Study(tmp_path / "journal.log"), Study(tmp_path / "journal.log")
    with one.trial(SPACE, START, 2) as first, other.trial(SPACE, START, 2) as second:
        assert first.params == START != second.params
        with other.trial(SPACE, START, 2) as third:
            assert third is None


def test_a_point_that_keeps_killing_its_process_is_given_up(tmp_path):
    study, points = Study(tmp_path / "journal.log"), []
    for _ in range(4):
        with study.trial(SPACE, START, 5) as trial:  # left without a score, as by a kill
            points.append(trial.params == START)
    assert points == [True, True, True, False]
    assert "killed 3 times" in study.settled()[0].user_attrs["error"]


def test_a_half_written_line_of_the_journal_does_no_harm(tmp_path):
    journal = tmp_path / "journal.log"
    study = Study(journal)
    with journal.open("a") as file:
        file.write('{"op_code": 4, "wor')
    with study.trial(SPACE, START, 1) as trial:
        study.tell(trial, 0.5)
    assert [trial.value for trial in Study(journal).settled()] == [0.5]


def test_a_race_spares_seeds_but_its_winner_has_run_them_all(bench):
    assert bench.run("tune", "trials=8", "seeds=3", "race=true") == 0
    preset, episodes = preset_of(bench), bench.episodes()
    assert preset["budget"]["race"] is True
    assert 1 <= episodes.count((1002, 2)) < episodes.count((1000, 2)) == 8

    assert bench.run("-m", "preset=tiny-blobs-none-given-raw", "seed=1000,1001,1002") == 0
    scores = [record["metrics"]["val"]["micro_f1"] for record in bench.records()]
    assert sum(scores) / 3 == pytest.approx(preset["val_micro_f1"]["best"], abs=1e-4)
