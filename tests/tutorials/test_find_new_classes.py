import json
import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

from srnc_exp.commands.main import main
from tests.tables import read_rows
from tests.tutorials.pages import ROOT, blocks, commands

PAGE = "tutorials/find-new-classes.md"
KEYWORDS = {"vouchers": "voucher", "privacy": "data", "warranty": "warranty"}


def group_about(run, topic):
    groups = read_rows(run / "groups.csv")
    return next(row["group"] for row in groups if KEYWORDS[topic] in row["keywords"].split(", "))


def as_typed(word, runs):
    """A word of the page, with the folder or the group number that the reader would have seen."""
    if named := re.fullmatch(r"\d+=(\w+)", word):
        return f"{group_about(runs[-1], named[1])}={named[1]}"
    return re.sub(r"RUN(\d)", lambda match: str(runs[int(match[1]) - 1]), word)


@pytest.mark.slow
def test_twice_round_the_loop_to_an_exported_model(capsys):
    shutil.copytree(ROOT / "examples", "examples")
    topics = np.array(runpy.run_path("examples/make_tickets.py")["main"](Path()))
    for made in Path().glob("*.csv"):
        assert read_rows(made) == read_rows("examples" / made)

    runs = []
    for words in commands("".join(blocks(PAGE, "sh"))):
        assert main([*(as_typed(word, runs) for word in words), "logger=none", "threads=1"]) == 0
        runs += set(Path("outputs/runs").iterdir()) - set(runs)
    assert f"srnc-exp accept {runs[0].absolute()} " in capsys.readouterr().out

    first, last = (
        [r["prediction"] for r in read_rows(runs[n] / "predictions.csv")] for n in (0, 3)
    )
    assert (np.equal(first, "unknown") == np.isin(topics[:600], list(KEYWORDS))).mean() > 0.9
    assert len({group_about(run, "privacy") for run in runs[:3]}) == 1
    (summary,) = runs[1].glob("predicted/*/summary.json")
    (new_group,) = json.loads(summary.read_text())["drift"]["new_groups"]
    assert "warranty" in new_group["keywords"]
    assert (last == topics).mean() > 0.8
    exec(*blocks(PAGE, "python"))
    assert capsys.readouterr().out == "vouchers\n"
