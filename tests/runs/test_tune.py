import re

import pytest
import yaml

from srnc_exp import pipeline
from srnc_exp.evaluation.metric import Metric
from srnc_exp.models.search_space import Choice, Integer, Uniform
from srnc_exp.tuning.ranges import domain_of
from srnc_exp.tuning.study import Study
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
        "model.nose=interval(0,1)",
        "model.noise=interval(2,1)",
        "model.noise=tag(log,interval(0,1))",
        "+dataset.split_seed=range(3)",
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


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("interval(1,5)", Uniform(1, 5)),
        ("tag(log,interval(1e-3,1))", Uniform(1e-3, 1, log=True)),
        ("int(interval(1,5))", Integer(1, 5)),
        ("range(1,10,4)", Integer(1, 9, 4)),
        ("tag(log, range(1, 100))", Integer(1, 99, log=True)),
        ("range(0,1,0.5)", Choice((0, 0.5))),
        ("choice(a,'b c',1)", Choice(("a", "b c", 1))),
        ("null,2", Choice((None, 2))),
    ],
)
def test_ranges_follow_hydras_grammar(text, domain):
    assert domain_of(f"model.key={text}") == domain


def test_a_typed_range_may_add_a_key_and_another_metric_may_judge(bench):
    ranges = ["model.noise=interval(2,3)", "+model.style=choice(a,b)"]
    assert (
        bench.run("tune", "model=noisy", "trials=4", "metric=ece", "name=p", "graph.k=3", *ranges)
        == 0
    )
    first, *others = tried(bench)
    assert first == {"model.noise": 1.0}
    assert all(2 <= t["model.noise"] <= 3 and t["model.style"] in "ab" for t in others)
    (journal,) = bench.out.glob("tuning/*/*.log")
    lowest = min(trial.value for trial in Study(journal).settled())
    assert bench.run("model=noisy", "preset=p", "seed=1000") == 0
    assert bench.records()[0]["metrics"]["val"]["ece"] == pytest.approx(lowest)
    assert preset_of(bench, "p")["val_ece"]["best"] == round(lowest, 4)


def test_an_unknown_metric_costs_one_run_and_no_trial(bench, capsys):
    assert bench.run("tune", "trials=5", "metric=macro_f2") == 2
    assert "no validation macro_f2. It has micro_f1, macro_f1" in capsys.readouterr().err
    assert (tried(bench), bench.episodes().count((1000, 2))) == ([], 1)


def test_an_experiment_is_tuned_evenly_and_its_table_says_so(bench, tmp_path):
    rows = [
        {"method": "A", "overrides": ["model=tiny"], "search": {"model.noise": "choice(0, 0.01)"}},
        {"method": "B", "overrides": ["model=noisy"]},
    ]
    experiment = {"overrides": ["shift=none"], "rows": rows, "columns": [{"dataset": "blobs"}]}
    path = tmp_path / "conf/experiment/two.yaml"
    path.parent.mkdir(parents=True)
    words = ["experiment=two", f"--config-dir={path.parents[1]}"]

    def budget_after_a_sweep():
        path.write_text(yaml.safe_dump(experiment))
        assert bench.run("-m", *words) == 0
        return re.search("Tuning budget: (.*)", (bench.out / "report/two.tex").read_text())[1]

    path.write_text(yaml.safe_dump(experiment))
    assert bench.run("tune", "trials=4", "model=noisy", *words) == 0
    assert bench.run("tune", "trials=3", *words) == 0
    assert bench.episodes().count((1000, 2)) == 4 + 3
    assert budget_after_a_sweep().startswith("Every row had 3 trials in each cell")
    for record in bench.records():
        assert set(preset_of(bench, record["preset"]["name"])["overrides"]) < {*record["overrides"]}
    path.with_name("three.yaml").write_text("extends: two")
    tuned = {record["id"] for record in bench.records()}
    assert bench.run("-m", "experiment=three", words[1]) == 0
    assert {record["id"] for record in bench.records()} == tuned
    rows[1]["overrides"].append("model.noise=5")
    experiment["budget"] = "B is our guess."
    assert "Cells of B had no such search. B is our guess." in budget_after_a_sweep()


class Half(Metric):
    def score(self, scored):
        return 0.5


def test_a_users_own_metric_may_judge(bench, tmp_path):
    (tmp_path / "conf/metrics").mkdir(parents=True)
    (tmp_path / "conf/metrics/half.yaml").write_text(f"_target_: {__name__}.Half")
    assert bench.run("tune", "trials=1", "metric=half", f"--config-dir={tmp_path}/conf") == 0
    assert preset_of(bench)["val_half"] == {"first": 0.5, "best": 0.5}


def test_a_setting_that_is_a_list_can_start_a_search(bench):
    words = ["model=glam", "model.epochs=2", "model.warm_up=2", "graph=knn", "name=listed"]
    assert bench.run("tune", "trials=1", *words) == 0
    assert "model.affinity_weight=[0.1,0.75]" in preset_of(bench, "listed")["overrides"]
