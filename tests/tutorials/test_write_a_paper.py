import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.config.composer import Composer
from srnc_exp.config.search_path import shipped_files
from srnc_exp.report.scores import Scores
from srnc_exp.runs.cells import table_of
from tests.tutorials.pages import ROOT, blocks, commands, page, write_files

PAGE = "tutorials/write-a-paper.md"


@pytest.mark.slow
def test_from_an_empty_folder_to_a_table_and_its_repeat(monkeypatch, tmp_path_factory):
    def run(block):
        for program, *words in map(shlex.split, block.splitlines()):
            if program == "srnc-exp":
                quiet = ["logger=none", "threads=1"] * ("--config-dir" in words)
                assert main([*words, *quiet]) == 0
            elif program == "cd":
                monkeypatch.chdir(*words)
            elif shutil.which(program):
                subprocess.run([program, "-halt-on-error", *words], check=True)
                assert r"\newlabel{tab:clubs}" in Path("clubs.aux").read_text()

    for name, content in re.findall(r"`(\S+)`:\n\n```yaml\n(.*?)```", page(PAGE), re.S):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    _, write, pack, repeat = blocks(PAGE, "sh")
    run(write)
    table = Path("outputs/report/clubs.tex").read_text()
    assert "Every row had 3 trials in each cell, judged by validation Macro-F1" in table
    names = {}
    exec(blocks(PAGE, "python")[0], names)
    assert list(names["means"].index) == ["forest", "gcn"] and len(names["frame"]) == 12

    run(pack)
    elsewhere = tmp_path_factory.mktemp("co-author")
    shutil.move("clubs.zip", elsewhere)
    shutil.rmtree("conf")
    monkeypatch.chdir(elsewhere)
    run(repeat)
    assert Path("report/clubs.tex").read_text() == table
    assert Path("again/report/clubs.tex").read_text() == table
    assert srnc_exp.results("again").equals(names["frame"])


def test_the_new_row_of_a_published_table_is_all_that_runs():
    write_files(PAGE)
    (words,) = commands(blocks(PAGE, "sh")[0])
    table = table_of(Composer(["conf"]), words[-1:])
    assert {(cell.method, cell.dataset, len(cell.seeds)) for cell, _ in table.cells} == {
        ("Ours", "cora", 35),
        ("Ours", "citeseer", 20),
        ("Ours", "pubmed", 3),
    }
    shipped = Scores.read(*shipped_files(["srnc_open_set"])).cells
    for cell in table.others:
        lines = shipped[cell.method, cell.dataset, cell.variant]
        assert [int(line["seed"]) for line in lines] == cell.seeds


@pytest.mark.slow
def test_the_notebook():
    cells = json.loads((ROOT / "examples/new_method.ipynb").read_text())["cells"]
    assert not any(cell.get("outputs") for cell in cells)
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    Path("notebook.py").write_text(code)  # a script without a guard must work too
    subprocess.run([sys.executable, "notebook.py"], check=True)
    rows = re.findall(r"^([\w-]+) & .*\\pm", Path("table.tex").read_text(), re.MULTILINE)
    assert rows == ["GCN-THS", "SRNC", "UnsureSage"]
