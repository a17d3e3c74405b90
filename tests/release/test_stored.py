"""What users stored with the release opens whole."""

import json
from pathlib import Path

import numpy as np
import pytest
import yaml
from omegaconf import OmegaConf

from srnc_exp.commands.main import main
from srnc_exp.config.composer import Composer, resolve
from srnc_exp.config.instantiate import instantiate
from srnc_exp.runs.identity import settings_of, short_hash
from srnc_exp.store.records import read_runs, read_sweeps
from tests.release.record import GCN, QUIET, RUNS, SEARCH, STORED, SWEEP
from tests.tables import read_rows

pytestmark = pytest.mark.usefixtures("stored")
OLD_CODE = [*QUIET, "accept_old_code=true"]


def results():
    return {path: path.read_bytes() for path in Path("out/runs").glob("*/result.json")}


def test_runs_and_plans_are_read_and_reported():
    runs, sweeps = read_runs(Path("out")), read_sweeps(Path("out"))
    assert (len(runs.records), len(sweeps.records), runs.corrupt + sweeps.corrupt) == (8, 1, [])
    assert main(["status", "out"]) == main(["report", "out"]) == 0
    page = Path("out/report/index.html").read_text()
    assert all(record["setting"] in page for record in runs.records)


@pytest.mark.parametrize("words", [*RUNS.values(), SWEEP], ids=[*RUNS, "sweep"])
def test_old_runs_stay_finished(words):
    before = results()
    assert main([*words, *OLD_CODE]) == 0
    # Today's defaults of SRNC and GLAM are other settings, so their run stands beside the old one.
    assert before.items() <= results().items()
    assert len(results()) == len(before) + (words in (RUNS["srnc"], RUNS["glam"]))


@pytest.mark.parametrize("model", ["recommended", "srnc", "glam", "nearest_mean"])
def test_saved_models_predict_as_they_did(model):
    (run,) = Path("out/runs").glob(f"{model}-*")
    for old, words in ((Path("predicted", model), ["dataset.nodes=new_rows.csv"]), (run, [])):
        assert main(["predict", str(run), *words, "out=now", "threads=1"]) == 0
        then, now = (np.load(folder / "probabilities.npy") for folder in (old, Path("now")))
        np.testing.assert_allclose(now, then, atol=2e-3)
        for column in ("prediction", "cluster"):
            then, now = (read_rows(folder / "predictions.csv") for folder in (old, Path("now")))
            assert [row.get(column) for row in now] == [row.get(column) for row in then]


def test_a_preset_applies():
    preset = yaml.safe_load(Path("out/preset/tuned.yaml").read_text())
    composed = Composer().compose([*GCN, "out=out", "preset=tuned"])
    assert set(preset["overrides"]) <= set(composed.overrides)


def test_a_study_goes_on(capsys):
    assert main([*SEARCH, "trials=4", *OLD_CODE]) == 0
    assert "3 done already" in capsys.readouterr().err
    assert yaml.safe_load(Path("out/preset/tuned.yaml").read_text())["budget"]["trials"] == 4


# SRNC's defaults are now another method, with ids of its own. These give the released settings.
SRNC_OPTIONS = ("model=srnc", "model=srnc_ep1")
RELEASED_SRNC = [
    "model/clusterer=dmon",
    "model.classifier_weight=0.3",
    "model.temperature=0.5",
    "model.false_alarms=0.05",
    "~model.episode_patience",
    "~model.classifier_from",
    "~model.least_draws",
    "~model.mixes_teacher",
    "~model.unseen_credit",
]
# The same holds for GLAM.
RELEASED_GLAM = [
    "patience=25",
    "learning_rate=0.01",
    "weight_decay=5e-4",
    "dropout=0.5",
    "affinity_weight=0.3",
    "affinity_hidden=64",
    "affinity_dropout=0.5",
    "affinity_weight_decay=5e-4",
    "crop=outgoing",
    "affinity_learning_rate=null",
    "warm_up=0",
    "self_loop=1.0",
    "degrees=received",
    "draw_spread=null",
    "standardise=false",
]
GLAM_AT = {"model=glam": "model", "graph=glam": "graph.learner"}


@pytest.mark.slow
@pytest.mark.parametrize("release", ["stored", "stored_5933bb7"])
def test_released_options_give_the_same_ids(release):
    """An option whose defaults were corrected is another run, and is listed in corrected.txt."""
    composer, moved = Composer(), set()
    hashes = json.loads((STORED.with_name(release) / "settings.json").read_text())
    for option, released in hashes.items():
        group = option.partition("=")[0]
        has_srnc = group in ("backbone", "model/clusterer") or option in SRNC_OPTIONS
        if option == "model=glam_paper":  # gone, as the changelog says
            continue
        model = RELEASED_SRNC * has_srnc
        model += [f"{GLAM_AT[option]}.{word}" for word in RELEASED_GLAM if option in GLAM_AT]
        config = composer.compose(["graph=knn", "preset=none", *model, option]).config
        config.shift = config.shift if group == "shift" else {}
        step = "model" if group in ("backbone", "model/clusterer") else group
        if short_hash(settings_of(resolve(config))[step]) != released:
            moved.add(option)
    corrected = (STORED.parent / "corrected.txt").read_text().split()
    assert moved == set(corrected if release == "stored" else ())


@pytest.mark.parametrize("target", ["model.GLAM", "paper.PaperGLAM"])
def test_stored_settings_of_either_glam_keep_their_meaning(target):
    (run,) = Path("out/runs").glob("glam-*")
    stored = yaml.safe_load((run / "config.yaml").read_text())["model"]
    stored["_target_"] = f"srnc_exp.models.glam.{target}"
    model = instantiate(OmegaConf.create({"model": stored}), "model")
    assert (model.draw_spread, model.standardise, model.degrees) == (None, False, "received")
