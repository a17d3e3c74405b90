"""What every option in conf/model must do. A new YAML file is picked up by itself.

A model that is slow even on 160 nodes lists shorter settings in tests/models/quick/NAME.txt.
"""

from pathlib import Path

import pytest
import torch

from srnc_exp.testing import check_model
from srnc_exp.testing.models import check_search_space, shifts_of
from srnc_exp.testing.trials import Trial

HERE = Path(__file__).parent
MODELS = sorted(path.stem for path in (HERE.parents[1] / "conf/model").glob("*.yaml"))
# A module with no sparse or partial path of its own, under every model that takes a backbone.
GIN = [
    "backbone=pyg",
    "backbone.network._target_=torch_geometric.nn.models.GIN",
    "+backbone.network.hidden_channels=32",
    "+backbone.network.num_layers=2",
]


def shorter(name):
    quick = HERE / "quick" / f"{name}.txt"
    return quick.read_text().split() if quick.exists() else []


def first_trial(name, *more):
    settings = [f"model={name}", *shorter(name)]
    return Trial([*settings, *more], shift=shifts_of(settings)[0])


@pytest.mark.parametrize("name", MODELS)
def test_learns_is_blind_to_test_labels_and_is_saved(name):
    trial = first_trial(name)
    trial.learns()
    trial.repeats_whatever_the_test_labels()
    trial.survives_saving()
    check_search_space(trial.overrides)


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_keeps_the_whole_contract(name):
    check_model(name, *shorter(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_takes_a_pyg_network(name):
    if "backbone" not in first_trial(name).config.choices:
        pytest.skip("it has no backbone")
    own = [setting for setting in shorter(name) if not setting.startswith("backbone.")]
    if name == "dann":  # its adversary needs more epochs to settle
        own.append("model.epochs=100")
    trial = Trial([f"model={name}", *own, *GIN], shift=first_trial(name).shift)
    trial.learns()
    trial.survives_saving()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("name", MODELS)
def test_runs_on_cuda(name):
    first_trial(name, "device=cuda").learns()
