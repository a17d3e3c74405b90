import shutil

import pytest

from tests.tutorials.pages import ROOT, blocks


@pytest.mark.slow
def test_python_api():
    shutil.copytree(ROOT / "examples", "examples")
    names = {}
    exec("\n".join(blocks("reference/python-api.md", "python")), names)
    assert names["result"].metrics["test"]["micro_f1"] > 0.8
    assert names["found"].labels.tolist() == ["shipping", "unknown"]
    assert names["again"].labels.tolist() == ["shipping"]
    assert names["pipeline"].predict(["My coupon is invalid"]).tolist() == ["unknown"]
