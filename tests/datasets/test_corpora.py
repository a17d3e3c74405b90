import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.corpora import Corpus
from srnc_exp.errors import UsageError


@pytest.fixture(autouse=True)
def folder(tmp_path):
    """200 training documents, a quarter of them bad reviews, then 20 test documents."""
    (folder := tmp_path / "text").mkdir()
    rows = [
        f"{i}\t{'train' if i < 200 else 'test'}\t{'good' if i % 4 else 'bad'}" for i in range(220)
    ]
    (folder / "mr.txt").write_text("\n".join(rows))
    documents = ["a café a\x85\\( !"] + ["film"] * 219
    (folder / "mr.clean.txt").write_bytes("\n".join(documents).encode("latin-1"))
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        yield folder


def test_counts_the_words_between_white_space():
    dataset = Corpus("mr").load()
    assert dataset.class_names == ("bad", "good")
    assert dataset.adjacency is None
    np.testing.assert_array_equal(
        dataset.features[:2].toarray(), [[1, 1, 2, 1, 0], [0, 0, 0, 0, 1]]
    )


def test_labels_a_share_of_each_class_and_keeps_the_test_documents():
    first, other = (Corpus("mr", 0.1, split_seed=seed).load() for seed in (None, 1))
    for dataset in (first, other):
        train, val, test = vars(dataset.split).values()
        assert np.bincount(dataset.labels[train]).tolist() == [5, 15]
        assert len(np.union1d(train, val)) == 40 and max(train.max(), val.max()) < 200
        np.testing.assert_array_equal(test, np.arange(200, 220))
    assert first.split.train.tolist() != other.split.train.tolist()
    assert len(Corpus("mr", labels_per_class=3).load().split.train) == 6


def test_refuses_files_of_unequal_length_and_an_impossible_share(folder):
    (folder / "mr.clean.txt").write_text("one document")
    with pytest.raises(UsageError, match="1 documents for 220 labels"):
        Corpus("mr").load()
    with pytest.raises(UsageError, match="label_share"):
        Corpus("mr", 5)
