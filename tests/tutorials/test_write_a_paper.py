import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import srnc_exp
from srnc_exp.commands.main import main
from tests.tutorials.pages import blocks, page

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
    write, pack, repeat = blocks(PAGE, "sh")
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
