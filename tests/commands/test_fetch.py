from srnc_exp.commands import main as cli
from srnc_exp.features.sentences import SentenceFeatures
from tests.runs.bench import CONF


def test_the_sentence_model_is_fetched_once(monkeypatch):
    fetched = []
    monkeypatch.setattr(SentenceFeatures, "fetch", lambda self: fetched.append(self.model), False)
    assert cli.main(["fetch", "features=sentences", "features.model=small"]) == 0
    assert fetched == ["small"]


def test_an_experiment_brings_each_of_its_datasets(capsys):
    assert cli.main(["fetch", f"--config-dir={CONF}", "experiment=small"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["blobs: needs no download", "loose_blobs: needs no download"]
