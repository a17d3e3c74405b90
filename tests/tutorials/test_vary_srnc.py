from importlib import import_module
from pathlib import Path

import pytest

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.store.records import read_runs
from srnc_exp.testing import check_model
from tests.tutorials.pages import blocks, commands, write_files

PAGE = "tutorials/vary-srnc.md"
SHORT = ["model.epochs=30", "model.episodes=2", "model.episode_epochs=10"]


@pytest.fixture(autouse=True)
def files(in_an_empty_folder, monkeypatch):
    write_files(PAGE)
    monkeypatch.syspath_prepend(Path.cwd())


def test_the_three_methods_act_in_every_episode(monkeypatch):
    variant, calls = import_module("careful").CarefulSRNC, []

    def recorded(name, method):
        def call(self, *arguments):
            calls.append((name, self.episode_))
            return method(self, *arguments)

        return call

    for name in ("teacher", "sample", "loss"):
        monkeypatch.setattr(variant, name, recorded(name, getattr(variant, name)))
    words = ["model=careful", "graph=knn", "model.clusterer.epochs=20", "threads=1", *SHORT]
    srnc_exp.run(words, config_dirs=["my_conf"])
    in_episodes = {(name, episode) for name in ("teacher", "sample", "loss") for episode in (1, 2)}
    assert set(calls) == {("loss", 0), *in_episodes}


@pytest.mark.slow
def test_the_variant_keeps_the_contract_and_the_command_compares_it():
    check_model("careful", *SHORT, config_dir="my_conf", inputs=["sparse"])
    (words,) = commands(*blocks(PAGE, "sh"))
    assert main([*words, "logger=none", "threads=1"]) == 0
    runs = read_runs("outputs").records
    scores = {run["choices"]["model"]: run["metrics"]["test"]["micro_f1"] for run in runs}
    assert scores["careful"] != scores["srnc"]
    assert scores["careful"] > 0.8
