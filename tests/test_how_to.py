"""The examples of the how-to pages, run as they are written."""

import json
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from srnc_exp.cli import main
from tests.tables import read_rows

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands(block):
    return [shlex.split(line)[1:] for line in block.replace("\\\n", "").splitlines()]


def test_extending():
    for name, content in re.findall(r"`(\S+)`:\n\n```\w+\n(.*?)```", page("extending.md"), re.S):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    for words in commands(blocks("extending.md", "sh")[0]):
        assert main([*words, "logger=none", "threads=1"]) == 0
    table = read_rows(Path("outputs/report/mine.csv"))
    assert [row["method"] for row in table] == ["Nearest mean", "GCN"]
    assert all(float(row["mean"]) > 90 for row in table)
    (saved,) = Path("outputs/runs").glob("*/model.safetensors")
    assert main(["predict", str(saved.parent)]) == 0


def test_python_api():
    names = {}
    exec("\n".join(blocks("python-api.md", "python")), names)
    truth, found = names["truth"], names["found"]
    assert names["result"].metrics["test"]["micro_f1"] > 0.8
    assert (found.labels == np.where(truth < 2, truth, -1)).mean() > 0.9
    assert names["later"].labels.tolist() == found.labels[:5].tolist()
    np.testing.assert_array_equal(names["again"].labels, found.labels)
    assert names["gcn"].result.metrics["test"]["micro_f1"] > 0.9


def test_the_walk_through_finds_the_unnamed_topics():
    shutil.copytree(ROOT / "examples", "examples")
    topics = np.array(runpy.run_path("examples/make_tickets.py")["main"](Path()))
    for made in Path().glob("*.csv"):
        assert read_rows(made) == read_rows("examples" / made)

    train, *others = commands("".join(blocks("own-data.md", "sh")[:2]))
    assert main([*train, "logger=none", "threads=1"]) == 0
    (run,) = Path("outputs/runs").iterdir()
    flagged = np.array(
        [row["prediction"] == "unknown" for row in read_rows(run / "predictions.csv")]
    )
    assert (flagged == np.isin(topics, ["privacy", "vouchers"])).mean() > 0.9
    groups = json.loads((run / "result.json").read_text())["details"]["groups"]
    found = [{"voucher", "data"}.intersection(group["keywords"]) for group in groups[:2]]
    assert sorted(map(sorted, found)) == [["data"], ["voucher"]]
    for words in others:
        assert main([str(run) if "*" in word else word for word in words]) == 0
    assert len(read_rows(next(run.glob("predicted/*/predictions.csv")))) == 12
