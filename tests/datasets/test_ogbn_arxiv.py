import numpy as np
import pandas as pd
import pytest

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.datasets.ogbn_arxiv import OgbnArxiv
from srnc_exp.runtime import Runtime, using


@pytest.fixture
def root(tmp_path):
    tables = {
        "raw/edge": [[0, 2], [2, 0], [1, 3], [4, 5]],
        "raw/node-feat": np.arange(12).reshape(6, 2) / 4,
        "raw/node-label": [0, 1] * 3,
        "raw/node_year": [2009, 2010, 2018, 2018, 2019, 2020],
        "split/time/train": [1, 0],
        "split/time/valid": [2, 3],
        "split/time/test": [4, 5],
        "mapping/labelidx2arxivcategeory": [["n", "name"], [0, "arxiv cs na"], [1, "arxiv cs mm"]],
    }
    for name, rows in tables.items():
        path = tmp_path / "ogbn_arxiv" / f"{name}.csv.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(rows).to_csv(path, header=False, index=False)
    with using(Runtime(data_dir=tmp_path)):
        yield tmp_path / "ogbn_arxiv"


def test_reads_ogbs_layout(root):
    dataset = OgbnArxiv().load()
    assert dataset.class_names == ("cs.NA", "cs.MM")
    assert dataset.split.train.tolist() == [0, 1]
    assert dataset.adjacency.sum() == 6
    assert dataset.time[-1] == 2020
    assert dataset.caveat is None


def test_the_stand_in_is_marked_and_ogbs_own_cache_is_ignored(root):
    before = OgbnArxiv().fingerprint()
    (root / "processed").mkdir()
    (root / "processed/data_processed").write_text("cache")
    assert OgbnArxiv().fingerprint() == before
    (root / "STAND_IN").touch()
    assert OgbnArxiv().fingerprint() != before
    assert "made-up" in OgbnArxiv().load().caveat


def test_the_official_split_is_scored_by_ogbs_evaluator(root):
    overrides = ["dataset=ogbn_arxiv", "shift=none", "model=gcn", "model.epochs=2", "threads=1"]
    scores = pipeline.run(compose([*overrides, f"data_dir={root.parent}"])).metrics["test"]
    assert scores["ogb_acc"] == scores["micro_f1"]
