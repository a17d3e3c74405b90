import shlex
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.store import archives, fingerprint
from srnc_exp.store.portable import Portable
from srnc_exp.store.records import read_runs

MODEL = """\
import numpy as np
import their_layers
from srnc_exp.models.base import Model
from srnc_exp.task import Prediction

class Guess(Model):
    def __init__(self, power):
        self.power = power

    def fit(self, task):
        self.classes_ = task.num_known

    def predict(self, graph):
        scores = their_layers.draw(len(graph), self.classes_) ** self.power
        return Prediction(scores / scores.sum(axis=1, keepdims=True))
"""
FILES = {
    "their_model.py": MODEL,
    "their_layers.py": "import numpy\ndraw = lambda *n: numpy.random.default_rng(0).random(n)",
    "their_figures.py": "from srnc_exp.report.figures import figure\nopen('ran', 'w').close()\n"
    "@figure\ndef plain(table):\n    return None\n",
    "unrelated.py": "",
    "my conf/model/guess.yaml": "# Mine\n_target_: their_model.Guess\npower: 1\n",
    "my conf/experiment/mine.yaml": "rows: [{method: Guess, overrides: [model=guess]}]\n"
    "overrides: [graph=none]\nseeds: 2\ncolumns: [{dataset: csv}]\n"
    "figures: [{_target_: their_figures.plain}]\n",
}


@pytest.fixture
def enter(monkeypatch):
    """Go to a folder, as a new process there would."""
    path = list(sys.path)

    def enter(folder):
        monkeypatch.chdir(folder)
        monkeypatch.setattr(sys, "path", list(path))
        for name in ("their_model", "their_layers", "their_figures"):
            sys.modules.pop(name, None)
        fingerprint._locate.cache_clear()

    yield enter
    enter(".")


@pytest.mark.usefixtures("no_workers")
def test_a_bundle_is_whole_without_paths_or_data(tmp_path, enter):
    author, rows = tmp_path / "author", tmp_path / "private data/rows.csv"
    for file, text in FILES.items():
        (author / file).parent.mkdir(parents=True, exist_ok=True)
        (author / file).write_text(text)
    rows.parent.mkdir()
    lines = [f"{'ab'[i % 2]},secret {'xy'[i % 2] * 3} n{i}\n" for i in range(80)]
    rows.write_text("label,text\n" + "".join(lines))
    enter(author)
    words = ["experiment=mine", "--config-dir", str(author / "my conf"), f"dataset.nodes={rows}"]
    words += ["dataset.text=text", "shift=none", "logger=none", "threads=1", f"out={tmp_path}/out"]
    assert main(["-m", *words, "save_model=true"]) == 0
    bundle = ["bundle", f"{tmp_path}/out", str(tmp_path / "paper.zip")]
    Path("my conf").rename("moved")
    assert (main(bundle), main([*bundle, "--config-dir", "moved"])) == (2, 0)

    folder = archives.unpacked(tmp_path / "paper.zip")
    packed = {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    assert "unrelated.py" not in packed
    assert packed["conf/model/guess.yaml"].decode() == FILES["my conf/model/guess.yaml"]
    assert b"numpy==" in packed["requirements.txt"] and b"rows.csv" in packed["README.md"]
    private = [tmp_path.name.encode(), b"private data", b"secret", sys.prefix.encode()]
    assert not [file for file, data in packed.items() if any(word in data for word in private)]

    shutil.rmtree(author)
    shutil.copy(rows, folder)
    readme = packed["README.md"].decode().splitlines()
    report, one, sweep = [shlex.split(line)[1:] for line in readme if line.startswith("    ")]
    enter(folder)
    assert main(report) == 0
    assert "their_figures.py" in packed and not Path("ran").exists()
    then, now = (path / "report/mine.csv" for path in (tmp_path / "out", folder))
    assert now.read_text() == then.read_text().replace("private data/", "")
    assert main(one) == 0 and len(read_runs("again").records) == 1
    assert main(sweep) == 0
    assert srnc_exp.results("again").equals(srnc_exp.results("."))


def test_paths_stay_apart_and_other_text_stays_as_it_is(tmp_path):
    portable = Portable({tmp_path / "conf": "conf"})
    words = [
        f"{tmp_path}/a/x.csv",
        f"k='{tmp_path}/b c/x.csv'",
        f"k={tmp_path}/a/x.csv,{tmp_path}/y",
    ]
    assert portable(words) == ["x.csv", "k='2/x.csv'", "k=x.csv,y"]
    assert portable(f'File "{tmp_path}/conf/m.py", in /usr/lib/n.py') == 'File "conf/m.py", in n.py'
    assert portable("dataset.nodes=/cluster/me/z.csv") == "dataset.nodes=z.csv"
    kept = {"names": ["/r/science", "and/or"], "url": "https://example.org/a/b"}
    assert portable(kept) == kept


def test_a_tar_file_unpacks_once(tmp_path):
    (tmp_path / "any/runs").mkdir(parents=True)
    archives.pack(tmp_path / "any", archive := tmp_path / "paper.v2.tar.gz")
    assert tarfile.is_tarfile(archive)
    assert list(archives.unpacked(archive).iterdir()) == [tmp_path / "paper.v2/runs"]
    with pytest.raises(srnc_exp.UsageError, match="exists already"):
        archives.unpacked(archive)


def test_no_other_file_is_overwritten(tmp_path):
    (tmp_path / "paper.tex").write_text("mine")
    assert main(["bundle", str(tmp_path), str(tmp_path / "paper.tex")]) == 2
    assert (tmp_path / "paper.tex").read_text() == "mine"
