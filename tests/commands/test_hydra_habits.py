"""What a Hydra user types without thinking."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import hydra
import pytest
import yaml
from hydra.core.hydra_config import HydraConfig

from srnc_exp.commands.main import main
from srnc_exp.config import compose
from srnc_exp.config.overrides import parse
from srnc_exp.errors import UsageError
from tests.runs.bench import CONF, ROOT, Bench, each_once
from tests.runs.conftest import bench, no_workers  # noqa: F401


@pytest.fixture(autouse=True)
def no_hydra_config_left():
    yield
    HydraConfig.instance().cfg = None


@pytest.fixture
def shown(capsys):
    def show(*words):
        assert main(list(map(str, words))) == 0
        documents = list(yaml.safe_load_all(capsys.readouterr().out))
        return documents[0] if len(documents) == 1 else documents

    return show


def command(*words, **environment):
    script = f"import os; os.environ.update({environment!r})\n"
    script += "from srnc_exp.commands.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert not done.stderr
    return done.stdout


def test_cfg_shows_the_job_hydra_or_both(shown):
    assert "hydra" not in shown("--cfg", "job")
    assert list(shown("--cfg", "hydra")) == ["hydra"]
    both = shown("dataset=cora", "hydra/launcher=joblib", "hydra.launcher.n_jobs=3", "-c", "all")
    assert both["hydra"]["launcher"]["n_jobs"] == 3
    assert both["hydra"]["runtime"]["choices"]["graph"] == both["choices"]["graph"] == "given"


def test_cfg_takes_a_package_and_resolves(shown):
    assert shown("graph.k=5", "--cfg", "job", "--resolve", "-p", "graph")["k"] == 5
    assert "${" in shown("--cfg", "hydra", "-p", "hydra.sweep")["dir"]
    assert "${" not in shown("--cfg", "hydra", "-p", "hydra.run", "--resolve")["dir"]
    assert main(["--cfg", "job", "-p", "nothing"]) == 2


@pytest.mark.parametrize("words", [["model=glam", "dataset=cora", "shift=none"], ["~model.epochs"]])
def test_cfg_shows_what_the_run_would_use(shown, words):
    from srnc_exp.config.composer import resolve

    assert shown(*words, "--cfg", "job") == resolve(compose(words))


def test_info():
    text = command("model=ths", "--info")
    assert all(part in text for part in ("JoblibLauncher", "Config search path", "model/ths"))


def test_tab_completion():
    assert "complete -o nospace" in command("-sc", "install=bash")
    for line, word in (
        ("srnc-exp dataset=cor", "dataset=cora"),
        ("srnc-exp tune model.episodes", "model.episodes="),
    ):
        assert word in command("-sc", "query=bash", COMP_LINE=line).split()


@pytest.mark.parametrize(
    "defaults",
    [
        "[dataset: cora, model: ths, _self_]",
        "[srnc_exp, _self_, override dataset: cora, override model: ths]",
    ],
)
@pytest.mark.parametrize("name", ["config", "mine"])
def test_a_primary_config(shown, tmp_path, defaults, name):
    text = "seed: 4\nwide: 32\nbackbone:\n  hidden: ${wide}\nout: ${hydra:runtime.cwd}/x\n"
    (tmp_path / f"{name}.yaml").write_text(f"defaults: {defaults}\n{text}")
    config = shown("-cp", tmp_path, "-cn", name, "graph=knn", "wide=24", "--cfg", "job")
    assert [config["choices"][g] for g in ("dataset", "model", "graph")] == ["cora", "ths", "knn"]
    assert (config["seed"], config["model"]["backbone"]["hidden"]) == (4, 24)
    assert config["out"] == f"{Path.cwd()}/x"


def test_a_value_in_a_primary_config_wins_over_a_preset(tmp_path):
    words = ["dataset=cora", "model=gcn", "shift=none", "graph=knn"]
    assert compose(words).model.learning_rate != 0.01
    (tmp_path / "config.yaml").write_text("model: {learning_rate: 0.01}")
    assert compose(words, [tmp_path]).model.learning_rate == 0.01


def test_an_experiment_in_hydras_manner(shown, tmp_path):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment" / "short.yaml").write_text(
        "# @package _global_\ndefaults: [override /model: ths]\nmodel: {epochs: 3}\nseed: 2"
    )
    config = shown("-cd", tmp_path, "+experiment=short", "seed=5", "--cfg", "job")
    assert (config["choices"]["model"], config["model"]["epochs"], config["seed"]) == ("ths", 3, 5)


def test_searchpath(shown, tmp_path):
    words = ["dataset=blobs", "--cfg", "job", "-p", "choices"]
    assert shown(f"hydra.searchpath=[file://{CONF}]", *words)["dataset"] == "blobs"
    (tmp_path / "config.yaml").write_text(
        "defaults: [model: tiny, _self_]\nhydra: {searchpath: ['pkg://tests.runs.conf']}"
    )
    assert shown("--config-path", tmp_path, *words)["model"] == "tiny"


def test_sweeper_params(shown, tmp_path):
    (tmp_path / "config.yaml").write_text(
        "hydra:\n  sweeper:\n    params:\n      model: gcn,ths\n      model.epochs: range(1,3)\n"
    )
    words = ["-cp", tmp_path, "--cfg", "job"]
    found = [(c["choices"]["model"], c["model"]["epochs"]) for c in shown(*words, "-m")]
    assert found == [("gcn", 1), ("gcn", 2), ("ths", 1), ("ths", 2)]
    assert len(shown(*words, "hydra.mode=MULTIRUN", "model=ths")) == 2
    assert shown(*words)["choices"]["model"] == "srnc"
    assert len(shown("-m", "+hydra.sweeper.params={model:'gcn,ths'}", "--cfg", "job")) == 2


def test_a_run_folder_repeats_its_run(bench, tmp_path):  # noqa: F811
    assert bench.run("seed=3", "model.noise=0.7", "dataset.split_seed=${seed}") == 0
    again, repeat = Bench(tmp_path / "again"), ["-cp", str(bench.folder(3)), "-cn", "config"]
    assert main([*repeat, f"out={again.out}"]) == 0
    assert again.figures() == bench.figures()
    assert main([*repeat, f"out={again.out}", "seed=4"]) == 0
    assert len({record["setting"] for record in again.records()}) == 1


def test_a_repeat_keeps_values_whose_defaults_have_changed(shown, tmp_path):
    stored = next(Path(ROOT, "tests/release/stored/out/runs").glob("srnc-*"))
    config = yaml.safe_load((stored / "config.yaml").read_text())
    config["model"]["temperature"] = 0.123
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    model = shown("-cp", tmp_path, "backbone.dropout=0.1", "--cfg", "job", "-p", "model")
    assert (model["temperature"], model["backbone"]["hidden"]) == (0.123, 8)
    assert model["backbone"]["dropout"] == 0.1
    assert "temperature" not in shown("-cp", tmp_path, "model=ths", "-c", "job", "-p", "model")


@pytest.mark.slow
@pytest.mark.parametrize("plug_in", ["joblib hydra.launcher.n_jobs=2", "submitit_local"])
def test_a_sweep_on_a_launcher_plug_in(bench, tmp_path, capsys, plug_in):  # noqa: F811
    sweep = ["-m", "seed=range(4)", *f"hydra/launcher={plug_in}".split()]
    bench.order(1, "kill")
    assert bench.run(*sweep) == 1
    assert bench.statuses() == ["finished", "failed", "finished", "finished"]
    bench.release(1)
    capsys.readouterr()
    assert bench.run(*sweep) == 0
    assert bench.episodes() == each_once(range(4))
    printed = capsys.readouterr()
    assert "3 finished already" in printed.err and "tiny" in printed.out
    (plan,) = bench.out.glob("sweeps/*.json")
    assert len(json.loads(plan.read_text())["cells"]) == 4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hydra.run.dir=x", "Use out=FOLDER"),
        ("hydra.job.chdir=true", "current folder"),
        ("hydra/sweeper=optuna", "srnc-exp tune"),
        ("hydra.launcher.partition=gpu", "Add hydra/launcher=NAME"),
        ("hydra/launcher=rq", "pip install"),
        ("hydra/launcher=joblib launcher=slurm", "Leave one out"),
        ("hydra/launcher=joblib hydra.launcher.n_job=2", "n_job"),
        ("hydra.searchpath=[pkg://no_such_package]", "cannot be imported"),
        ("-cn absent", "There is no absent.yaml"),
        ("--resolve", "Add --cfg job"),
    ],
)
def test_what_cannot_apply_says_why(capsys, words, message):
    assert main(words.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_hydra_application_that_calls_us_keeps_its_own_hydra(tmp_path):
    (tmp_path / "theirs.yaml").write_text("answer: 42")
    with hydra.initialize_config_dir(str(tmp_path), version_base="1.3"):
        assert compose(["dataset=blobs"], [CONF]).choices.dataset == "blobs"
        assert hydra.compose("theirs").answer == 42


@pytest.mark.parametrize(
    "name",
    ["données.csv", "数据.csv", "export (1).csv", "R&D=2024#3.csv", "it's.csv", "a,b [2].csv"],
)
def test_a_path_is_taken_as_typed(shown, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).touch()
    words = ["dataset=csv", f"dataset.nodes={name}", "--cfg", "job"]
    assert shown(*words)["dataset"]["nodes"] == name


def test_lists_and_sweeps_take_any_script():
    assert parse("dataset.text=[résumé, 标题,3]").value() == ["résumé", "标题", 3]
    assert next(iter(parse("dataset.nodes=é.csv,b.csv").sweep_iterator())).text == "é.csv"


@pytest.mark.parametrize("value", ["range(é", "{a b", "'open", '"$x'])
def test_an_unreadable_override_is_printed_with_its_quotes(value):
    with pytest.raises(UsageError) as raised:
        parse(f"out={value}")
    (cured,) = shlex.split(str(raised.value).partition("text, write ")[2])
    assert parse(cured).value() == value
