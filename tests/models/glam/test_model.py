from pathlib import Path

import numpy as np
import pytest
import yaml
from scripts.glam_searches import as_glam, main
from srnc_exp.models.glam.paper import PaperGLAM

from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice
from tests.planted import planted_case

PRESETS = sorted((Path(__file__).parents[3] / "conf/preset").glob("gcn-*-none-knn-*.yaml"))


def test_the_space_contains_every_winner_of_the_knn_gcn():
    assert len(PRESETS) == 10
    for path in PRESETS:
        for override in as_glam(yaml.safe_load(path.read_text())["overrides"]):
            key, text = override.split("=")
            domain = PaperGLAM.search_space[key]
            if key == "model.patience":
                continue  # only the first trial has the GCN's, and the others have the paper's
            if isinstance(domain, Choice):
                assert yaml.safe_load(text) in domain.options, override
            else:
                assert domain.low <= float(text) <= domain.high, override


def test_with_no_affinity_weight_and_no_crop_glam_is_the_gcn():
    task = planted_case().task
    gcn, glam = (
        Classifier(epochs=5),
        PaperGLAM(epochs=1, hidden=128, affinity_weight=0, crop="none"),
    )
    gcn.fit(task)
    glam.fit(task)
    glam.network_.load_state_dict(gcn.network_.state_dict())
    found, expected = (model.predict(task.target).probabilities for model in (glam, gcn))
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.slow
def test_the_script_starts_glam_from_the_gcns_winner_and_goes_on(tmp_path, capsys):
    words = [str(tmp_path), "--columns", "digits-raw", "model.epochs=3", "threads=1"]
    assert main([*words, "--trials", "2"]) == main([*words, "--trials", "3"]) == 0
    assert capsys.readouterr().err.count("3 trials, 2 done already") == 2
    preset = yaml.safe_load((tmp_path / "preset/glam_paper-digits-none-knn-raw.yaml").read_text())
    assert preset["budget"]["started_from"] == "as_gcn-digits-raw"
