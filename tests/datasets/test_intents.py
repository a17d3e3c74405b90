import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.intents import Intents
from srnc_exp.errors import UsageError


@pytest.fixture(autouse=True)
def folder(tmp_path):
    (folder := tmp_path / "intents/oos").mkdir(parents=True)
    parts = {
        "train": '"two\nlines"\tpay\nnull\tpay\npay it\tpay\nhello\tgreet\nhi\tgreet\n',
        "dev": "hey\tgreet\n",
        "test": "settle up\tpay\nwhy is the sky blue\toos\n",
    }
    for name, rows in parts.items():
        (folder / f"{name}.tsv").write_text(f"text\tlabel\n{rows}")
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        yield


def test_reads_quoted_texts_and_the_published_split():
    dataset = Intents("clinc_oos").load()
    assert dataset.text[:2].tolist() == ["two\nlines", "null"]
    assert dataset.class_names == ("greet", "oos", "pay")
    assert [rows.tolist() for rows in vars(dataset.split).values()] == [
        [0, 1, 2, 3, 4],
        [5],
        [6, 7],
    ]


def test_fewer_labels_leave_the_other_sets_alone():
    dataset = Intents("clinc_oos", split_seed=3, labels_per_class=1).load()
    assert np.bincount(dataset.labels[dataset.split.train]).tolist() == [1, 0, 1]
    assert dataset.split.test.tolist() == [6, 7]
    with pytest.raises(UsageError, match="has one split"):
        Intents("clinc_oos", split_seed=3).load()
