"""What users stored with 5933bb7 opens whole."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.store.records import read_runs, read_sweeps
from tests.release.record_5933bb7 import EXPERIMENT, FIND, QUIET, STORED, TABLES
from tests.tables import read_rows, write_rows

RUNS = yaml.safe_load((STORED / "runs.yaml").read_text())
OLD_CODE = [*QUIET, "accept_old_code=true"]


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def results():
    return {path: path.read_bytes() for path in Path("out/runs").glob("*/result.json")}


def new_run(*words):
    assert main([*map(str, words), "out=now", "logger=none", "threads=1"]) == 0
    (run,) = Path("now/runs").iterdir()
    return run


def model_labelled(run):
    rows = read_rows(Path(run, "predictions.csv"))
    return [n for n, row in enumerate(rows) if row["split"] == "model-labelled"]


def assert_same_predictions(old, new):
    then, now = (np.load(Path(folder, "probabilities.npy")) for folder in (old, new))
    np.testing.assert_allclose(now, then, atol=2e-3)
    then, now = (read_rows(Path(folder, "predictions.csv")) for folder in (old, new))
    for column in ("node", "prediction", "cluster"):
        assert [row[column] for row in now] == [row[column] for row in then]


def test_runs_and_plans_are_reported_as_they_were():
    runs, sweeps = read_runs("out"), read_sweeps("out")
    assert (len(runs.records), len(sweeps.records), runs.corrupt + sweeps.corrupt) == (10, 1, [])
    table = Path("out/report/mine.csv").read_text()
    assert main(["status", "out"]) == main(["report", "out", "--docs", "pages"]) == 0
    assert Path("out/report/mine.csv").read_text() == table
    assert len(srnc_exp.results("out")) == 20


def test_finished_runs_are_not_repeated():
    before = results()
    assert main(["-m", *EXPERIMENT, *OLD_CODE]) == 0
    for table, runs in RUNS.items():
        notes = ["dataset.describe=notes"] * (table == "notes")
        assert main([*FIND, f"dataset.nodes={table}.csv", *notes, *OLD_CODE]) == 0
        assert main(["accept", runs["first"], f"{runs['group']}=bikes", *OLD_CODE]) == 0
    assert results() == before


def test_a_study_goes_on_and_its_preset_is_written_again(capsys):
    (preset,) = Path("out/preset").glob("*.yaml")
    assert main(["tune", *EXPERIMENT, "trials=3", *OLD_CODE]) == 0
    assert "2 done already" in capsys.readouterr().err
    assert yaml.safe_load(preset.read_text())["budget"]["trials"] == 3


@pytest.mark.parametrize("table", TABLES)
def test_saved_models_predict_as_they_did(table):
    words = [RUNS[table]["first"], f"dataset.nodes=new_{table}.csv", f"out=predicted/{table}"]
    assert main(["predict", *words]) == 0
    assert_same_predictions(STORED / "predicted" / table, Path("predicted", table))


@pytest.mark.parametrize("table", TABLES[:2])
def test_exported_models_predict_as_they_did(table):
    assert main(["predict", f"exported/{table}", f"dataset.nodes=new_{table}.csv", "out=now"]) == 0
    assert_same_predictions(f"predicted/exported_{table}", "now")


@pytest.mark.parametrize(
    ("table", "has_model"),
    [("texts", True), ("numbers", True), ("ids", True), ("texts", False), ("numbers", False)],
)
def test_accepted_labels_stay_on_their_rows(table, has_model):
    accepted, rows = Path(RUNS[table]["accepted"]), read_rows(Path(f"{table}.csv"))
    if not has_model:
        (accepted / "model.safetensors").unlink()
    write_rows(Path("reversed.csv"), [rows[0], *(row.values() for row in rows[::-1])])
    run = new_run(*FIND, "dataset.nodes=reversed.csv", f"previous={accepted}")
    wanted = sorted(len(rows) - 1 - row for row in model_labelled(accepted))
    assert len(wanted) >= 10
    assert model_labelled(run) == wanted


def test_labels_that_cannot_be_vouched_for_are_reported_and_not_guessed(capsys):
    """One run knew rows by blank notes, and the other by their ids and has lost its model."""
    run = new_run(*FIND, "dataset.nodes=notes.csv", f"previous={RUNS['notes']['accepted']}")
    assert "labels of bikes are dropped" in capsys.readouterr().out
    assert not model_labelled(run)
    shutil.rmtree("now")
    Path(RUNS["ids"]["accepted"], "model.safetensors").unlink()
    run = new_run(*FIND, "dataset.nodes=ids.csv", f"previous={RUNS['ids']['accepted']}")
    assert "labels are unplaced" in capsys.readouterr().out
    assert not model_labelled(run)


@pytest.mark.parametrize("table", ["ids", "notes"])
def test_a_group_of_an_old_run_is_accepted_from_another_folder(table, monkeypatch):
    first = Path(RUNS[table]["first"]).resolve()
    monkeypatch.chdir("my_conf")
    rows = model_labelled(new_run("accept", first, f"{RUNS[table]['group']}=bikes"))
    assert 10 <= len(rows) <= 25
    assert {row % 4 for row in rows} == {3}


def test_an_old_export_that_is_saved_again_holds_no_word():
    assert b"kettle" in Path("exported/texts/exported.safetensors").read_bytes()
    srnc_exp.load("exported/texts").save("again")
    content = Path("again/exported.safetensors").read_bytes()
    assert b"kettle" not in content and b"north" not in content


def test_the_choice_of_no_rows_still_holds():
    assert main(["report", "out"]) == 0
    assert '"withRows":false' in Path("out/report/index.html").read_text()


def test_a_bundle_is_reported_and_may_be_packed_again():
    assert main(["report", "bundle.zip"]) == 0
    assert len(read_runs("bundle").records) == 10
    assert Path("bundle/report/mine.csv").read_text() == Path("out/report/mine.csv").read_text()
    assert main(["bundle", "out", "bundle.zip"]) == 0


def test_kept_scores_give_the_same_page():
    assert main(["report", "tables", "--config-dir", "my_conf"]) == 0
    assert Path("tables/mine.md").read_text() == (STORED / "tables/mine.md").read_text()
    assert main(["report", "out", "--docs", "tables", "--config-dir", "my_conf"]) == 0
    merged = read_rows(Path("tables/scores/mine.csv"))
    assert all(float(line.pop("cost")) >= 0 for line in merged)  # the runs add their time
    assert merged == read_rows(STORED / "tables/scores/mine.csv")
