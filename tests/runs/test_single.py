import csv
import json

import numpy as np
import pytest
from omegaconf import OmegaConf

from srnc_exp import pipeline
from srnc_exp.commands import main as cli
from tests.runs.bench import CONF, each_once

UNSAVED = "save_model=false"


def test_the_run_folder(bench, capsys):
    assert bench.run("shift=open_set", UNSAVED) == 0
    folder, (record,) = bench.folder(), bench.records()
    output = capsys.readouterr().out
    assert f"{100 * record['metrics']['test']['micro_f1']:.1f}" in output and str(folder) in output
    assert folder.name.startswith("tiny-blobs-open_set-given-s0-")
    assert record["choices"]["model"] == "tiny" and record["peak_memory_mb"] > 0
    assert {"srnc_exp.pipeline", "tests.runs.tiny"} <= set(record["code"]["modules"])

    with (folder / "predictions.csv").open() as file:
        rows = list(csv.DictReader(file))
    tested = [row["label"] == row["prediction"] for row in rows if row["split"] == "test"]
    assert np.mean(tested) == pytest.approx(record["metrics"]["test"]["micro_f1"])
    assert [row["node"] for row in rows] == [str(node) for node in range(90)]
    assert np.load(folder / "probabilities.npy").shape == (90, 3)
    curve = [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]
    assert curve[-1] == {"stage": "episodes", "step": 2, "loss": 0.5}
    assert not list(bench.out.glob("work/*"))


def test_its_config_and_its_overrides_each_repeat_a_run(bench, tmp_path):
    bench.run("model.noise=0.5", "seed=3", UNSAVED)
    folder, (record,) = bench.folder(3), bench.records()
    assert pipeline.run(OmegaConf.load(folder / "config.yaml")).metrics == record["metrics"]
    other = [f"--config-dir={CONF}", f"out={tmp_path}/other", "logger=none", UNSAVED]
    assert cli.main([*record["overrides"], *other]) == 0
    assert (tmp_path / "other" / "runs" / folder.name).is_dir()


def test_surroundings_and_spelling_are_not_settings(bench):
    bench.run("model.noise=1", UNSAVED)
    bench.run("model.noise=1.0", "threads=2", "device=cpu", "+model.hints.note=x", UNSAVED)
    assert bench.episodes() == each_once([0])


def test_a_file_counts_by_its_content_not_its_path(bench, tmp_path):
    for name, text in {"one": "same", "two": "same", "three": "other"}.items():
        (tmp_path / name).write_text(text)
        assert bench.run(f"dataset.table={tmp_path / name}", UNSAVED) == 0
    assert len(bench.records()) == 2


def test_a_run_is_repeated_when_its_model_is_wanted_and_was_not_saved(bench):
    bench.run(UNSAVED)
    assert bench.run() == bench.run() == 0
    assert len(bench.episodes()) == 4 and (bench.folder() / "model.safetensors").exists()


def test_force_keeps_the_attempt_that_it_supersedes(bench):
    bench.run(UNSAVED)
    first = (bench.folder() / "result.json").read_text()
    bench.run("force=true", UNSAVED)
    assert (bench.folder() / "result.json").read_text() != first
    assert [path.read_text() for path in bench.out.glob("superseded/*/1/result.json")] == [first]


def test_a_failed_repeat_leaves_the_result_in_place(bench):
    bench.run(UNSAVED)
    bench.order(0, "fail")
    assert bench.run("force=true", UNSAVED) == 1
    assert bench.statuses() == ["finished"]


def test_a_failure_is_recorded_with_its_cause(bench, capsys):
    bench.order(0, "fail")
    assert bench.run() == 1
    (record,) = bench.records()
    assert record["error"] == "RuntimeError: told to fail" and "tiny.py" in record["traceback"]
    assert "told to fail" in capsys.readouterr().err


@pytest.mark.parametrize(
    "override",
    [
        *("dataset=loose_blobs graph=given", "shift=temporal", "seed=-1", "seed=x", "threads=0"),
        *("device=tpu", "force=yes", "logger=wandb logger.mode=on", "out=/dev/null/x"),
        *("model.noise=${nothing}", "model._target_=no.Such", "+model.extra=1"),
    ],
)
def test_a_mistake_exits_2_and_leaves_no_run(bench, capsys, override):
    assert bench.run(*override.split()) == 2
    assert len(capsys.readouterr().err.splitlines()) <= 2
    assert bench.records() == [] and bench.episodes() == []


def test_an_interrupted_run_goes_on_from_its_checkpoint(bench):
    bench.order(0, "stop")
    assert bench.run(UNSAVED) == 130
    bench.release(0)
    assert bench.run(UNSAVED) == 0
    assert bench.episodes() == each_once([0])
    assert len((bench.folder() / "metrics.jsonl").read_text().splitlines()) == 2


def test_a_run_that_was_complete_but_not_yet_in_place_is_recovered(bench):
    bench.run(UNSAVED)
    folder = bench.folder()
    staged = bench.out / "work" / folder.name / "staged"
    staged.parent.mkdir()
    folder.rename(staged)
    assert bench.run(UNSAVED) == 0
    assert bench.statuses() == ["finished"] and bench.episodes() == each_once([0])
