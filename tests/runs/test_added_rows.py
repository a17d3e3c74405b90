"""A row that a command, a file or an object adds to a table, beside the shipped scores."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.config import search_path
from srnc_exp.config.composer import Composer
from srnc_exp.errors import UsageError
from srnc_exp.report.formats.latex_labels import fault_in
from srnc_exp.runs import sweep
from srnc_exp.runs.cells import table_of
from srnc_exp.runs.launchers.pool import ThisProcess
from tests.tables import read_rows

QUIET = ["--config-dir", "conf", "logger=none", "threads=1"]
BASE = {
    "budget": "No search.",
    "metrics": ["micro_f1", "nll", "seconds"],
    "reference": "Linear",
    "overrides": ["shift=none", "graph=none", "dataset.split_seed=${seed}"],
    "seeds": 3,
    "rows": [{"method": "Linear", "overrides": ["model=logreg"]}],
    "columns": [{"dataset": "digits"}],
}
GUESS = """
from dataclasses import dataclass
from functools import cache
import numpy as np
from srnc_exp.models.base import Model
from srnc_exp.task import Prediction
FIRST = 0
@cache
def favourite():
    return FIRST + 0
@dataclass(eq=False)
class Guess(Model):
    step: int = 0
    def fit(self, task):
        self.count_ = task.num_outputs
    def predict(self, graph):
        return Prediction(np.eye(self.count_)[[self.chosen] * len(graph)])
    @property
    def chosen(self):
        return favourite() + self.step + 0
"""


def write(name, content):
    Path(f"conf/experiment/{name}.yaml").write_text(yaml.safe_dump(content))


def guess(old="", new=""):
    cell = {"__name__": "__main__"}
    exec(GUESS.replace(old, new), cell)
    return cell["Guess"]()


def rows(name, out="outputs"):
    found = read_rows(Path(f"{out}/report/{name}.csv"))
    return {(row["method"], row["metric"]): row for row in found}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sweep, "Pool", ThisProcess)
    Path("conf/experiment").mkdir(parents=True)
    write("base", BASE)


@pytest.fixture
def shipped(folder, tmp_path, monkeypatch):
    Path("docs/scores").mkdir(parents=True)
    assert main(["-m", "experiment=base", "out=theirs", *QUIET]) == 0
    assert main(["report", "theirs", "--docs", "docs"]) == 0
    monkeypatch.setattr(search_path, "SHIPPED", tmp_path / "docs/scores")


def test_shipped_scores_fill_the_other_rows_until_the_user_runs_them(shipped, capsys):
    words = ["-m", "experiment=base", "model=mlp", "model.epochs=5", *QUIET]
    assert main(words) == 0
    assert len(list(Path("outputs/runs").iterdir())) == 3
    table, theirs = rows("base"), rows("base", "theirs")
    assert table["Linear", "nll"]["mean"] == theirs["Linear", "nll"]["mean"]
    assert "shipped with srnc-exp" in table["Linear", "micro_f1"]["note"]
    assert not table["Linear", "seconds"]["mean"]
    assert table["mlp model.epochs=5", "micro_f1"]["runs"] == "3"
    assert "3 pairs" in capsys.readouterr().out
    assert "That of mlp model.epochs=5 is not stated" in srnc_exp.table("base").markdown
    assert main(["bundle", "outputs", "b.zip"]) == main(["report", "b.zip"]) == 0
    assert rows("base", "b") == table

    assert main(["-m", "experiment=base", *QUIET]) == 0
    assert rows("base").keys() == table.keys()
    assert not rows("base")["Linear", "micro_f1"]["note"]
    frame = srnc_exp.results()
    assert set(zip(frame.experiment, frame.method, strict=True)) == {("base", m) for m, _ in table}


@pytest.mark.parametrize("change", ["dataset.labels_per_class=5", "features.scaling=none"])
def test_shipped_scores_are_withheld_under_another_protocol(shipped, capsys, change):
    assert main(["-m", "experiment=base", "model=mlp", "model.epochs=2", change, *QUIET]) == 0
    assert "Linear are withheld" in capsys.readouterr().err
    assert {method for method, _ in rows("base")} == {"mlp model.epochs=2"}


def test_a_new_row_gets_no_edges_in_a_table_without_them():
    table = table_of(Composer(), ["experiment=glam_accuracy", "model=dgi", "method=Ours"])
    assert len(table.cells) == 10
    assert {(c.method, one.config.choices.graph) for c, one in table.cells} == {("Ours", "knn")}


def test_a_file_extends_a_table_by_rows_and_columns():
    row = {
        "method": "MLP",
        "latex": r"M$_{\text{ours}}$",
        "overrides": ["model=mlp", "model.epochs=2"],
    }
    column = {"dataset": "digits", "variant": "few", "overrides": ["dataset.labels_per_class=5"]}
    write("more", {"extends": "base", "rows": [row], "columns": [column]})
    assert main(["-m", "experiment=more", "seed=0", *QUIET]) == 0
    assert len(list(Path("outputs/runs").iterdir())) == 4
    assert r"{M$_{\text{ours}}$} & " in Path("outputs/report/more.tex").read_text()
    if shutil.which("pdflatex"):
        subprocess.run(["pdflatex", "-halt-on-error", "outputs/report/more.tex"], check=True)
    assert main(["bundle", "outputs", "b.zip"]) == main(["report", "b.zip"]) == 0
    assert Path("b/conf/experiment/base.yaml").exists()

    (plan,) = Path("b/sweeps").glob("*.json")
    plan.write_text(plan.read_text().replace("text{ours}", "input{secret}"))
    assert main(["report", "b"]) == 0
    assert "secret" not in Path("b/report/more.tex").read_text()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"extends": "more"}, "no experiment=more"),
        ({"extends": "bse"}, "base"),
        ({"extends": "base", "rows": [{"method": "Linear", "overrides": []}]}, "already"),
        ({"extends": "base", "rows": [{"mthod": "A"}]}, "method"),
        ({"extends": "base", "rows": [{"method": "Linear", "latex": r"\input{a}"}]}, "input"),
    ],
)
def test_mistakes_in_such_a_file(content, message):
    write("more", content)
    with pytest.raises(UsageError, match=message):
        table_of(Composer(["conf"]), ["experiment=more"])


def test_only_harmless_latex_is_written_as_it_is():
    assert not any(map(fault_in, [r"\textbf{A}~\cite{b}", r"$\ell_2^{\ast}$ 5\%", r"\ours{}"]))
    assert all(
        map(fault_in, [r"\csname input\endcsname", "^^5cinput", r"\@@input", "a}", "$a", "a%"])
    )
    assert all(map(fault_in, [r"\write18{a}", r"\include{a}", r"\textinput", "a\nb", "a\\", 3]))


def test_a_sweep_over_one_number_draws_its_sensitivity():
    words = ["model=mlp", "shift=none", "model.epochs=2", "logger=none", "seed=0,1"]
    frame = srnc_exp.sweep([*words, "model.learning_rate=1e-3,0.01,0.1"], out="one")
    assert sorted(set(frame["model.learning_rate"])) == [0.001, 0.01, 0.1]
    assert len(list(Path("one/report/figures").glob("*-sensitivity.pdf"))) == 1
    assert len(srnc_exp.sweep(words, out="one")) == 4


def test_an_object_adds_a_row_and_is_not_run_twice(shipped, capsys):
    words = ["experiment=base", "logger=none", "model.step=0,1"]
    for _ in range(2):
        frame = srnc_exp.sweep(words, model=guess(), config_dirs=["conf"])
    assert "6 finished already" in capsys.readouterr().err
    assert set(frame.method) == {"Guess model.step=0", "Guess model.step=1"}
    assert "Linear" in srnc_exp.table()._repr_html_()


@pytest.mark.parametrize(
    "edit",
    [("FIRST = 0", "FIRST = 1"), ("T + 0", "T + 1"), ("p + 0", "p + 1"), ("int = 0", "int = 1")],
)
def test_an_edited_class_is_run_again(edit):
    words = ["shift=none", "graph=none", "logger=none"]
    before, after = (srnc_exp.sweep(words, model=guess(*change)) for change in ((), edit))
    assert before.id[0] != after.id[0]
    result = srnc_exp.run(words, model=guess(*edit), out="outputs")
    assert set(result.nodes.predictions) == {1}
    assert len(list(Path("outputs/runs").iterdir())) == 2
    assert "micro_f1" in result._repr_html_()


def test_an_objects_own_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        srnc_exp.run(["graph=none"], model=guess("T + 0", "T / 0"), out="outputs")
    with pytest.raises(UsageError, match="not a str"):
        srnc_exp.run(model="gcn")


def test_a_module_that_is_edited_in_a_session_is_run_again():
    Path("conf/model").mkdir()
    Path("conf/model/guess.yaml").write_text("_target_: edited_guess.Guess")
    scores = set()
    for first in ("0", "1 + 2"):
        Path("edited_guess.py").write_text(GUESS.replace("FIRST = 0", f"FIRST = {first}"))
        words = ["model=guess", "shift=none", "graph=none", "logger=none"]
        scores.add(srnc_exp.sweep(words, config_dirs=["conf"]).micro_f1[0])
    assert len(scores) == 2
