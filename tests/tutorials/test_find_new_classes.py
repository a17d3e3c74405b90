import json
import runpy
import shutil
from pathlib import Path

import numpy as np

from srnc_exp.commands.main import main
from tests.tables import read_rows
from tests.tutorials.pages import ROOT, blocks, commands


def test_the_walk_through_finds_the_unnamed_topics():
    shutil.copytree(ROOT / "examples", "examples")
    topics = np.array(runpy.run_path("examples/make_tickets.py")["main"](Path()))
    for made in Path().glob("*.csv"):
        assert read_rows(made) == read_rows("examples" / made)

    train, *others = commands("".join(blocks("tutorials/find-new-classes.md", "sh")[:2]))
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
