import gzip

import pytest

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.datasets import ogb_folder
from srnc_exp.datasets.ogbn_products import OgbnProducts
from srnc_exp.errors import UsageError
from srnc_exp.runtime import Runtime, using

FILES = {
    "raw/edge": "0,2\n1,3\n4,5\n5,5\n",
    "raw/node-feat": "0.5,-1\n1e-2,0\n1,1\n2,0\n0,3\n4,4\n",
    "raw/node-label": "0\n1\n0\n1\n0\n2\n",
    "split/sales_ranking/train": "0\n1\n",
    "split/sales_ranking/valid": "2\n3\n",
    "split/sales_ranking/test": "4\n5\n",
    "mapping/labelidx2productcategory": 'label idx,product category\n0,"Patio, Lawn"\n1,\n2,#5\n',
}


@pytest.fixture
def root(tmp_path):
    for name, text in FILES.items():
        path = tmp_path / "ogbn_products" / f"{name}.csv.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(text.encode()))
    with using(Runtime(data_dir=tmp_path)):
        yield tmp_path / "ogbn_products"


def test_reads_ogbs_layout_in_parts(root, monkeypatch):
    monkeypatch.setattr(ogb_folder, "_ROWS_AT_ONCE", 3)
    dataset = OgbnProducts().load()
    assert dataset.class_names == ("Patio, Lawn", "1", "#5")
    assert dataset.features[[0, 5]].tolist() == [[0.5, -1], [4, 4]]
    assert [end.tolist() for end in dataset.adjacency.nonzero()] == [
        [0, 1, 2, 3, 4, 5],
        [2, 3, 0, 1, 5, 4],
    ]
    assert dataset.split.val.tolist() == [2, 3]


def test_a_missing_file_is_a_plain_error(root):
    (root / "raw/edge.csv.gz").unlink()
    with pytest.raises(UsageError, match="Cannot read the dataset"):
        OgbnProducts().load()


def test_the_official_split_is_scored_by_ogbs_evaluator(root):
    overrides = ["dataset=ogbn_products", "shift=none", "model=gcn", "model.epochs=2", "threads=1"]
    scores = pipeline.run(compose([*overrides, f"data_dir={root.parent}"])).metrics["test"]
    assert scores["ogb_acc"] == scores["micro_f1"]
