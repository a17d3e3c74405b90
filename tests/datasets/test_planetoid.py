import collections
import pickle
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse as sp
from torch_geometric.io import read_planetoid_data

from srnc_exp.datasets.planetoid import Planetoid
from srnc_exp.errors import UsageError
from srnc_exp.runtime import Runtime, using


def write_planetoid(root, name, test):
    """510 early nodes, of which 6 train, and the `test` nodes in that order."""
    rng = np.random.default_rng(0)
    features = sp.csr_matrix(rng.integers(2, size=(510 + len(test), 5)).astype(np.float32))
    labels = np.eye(3, dtype=np.int32)[rng.integers(3, size=features.shape[0])]
    graph = collections.defaultdict(list, {0: [1, 1, 0], 1: [0, 512], 512: [1]})
    parts = {"x": features[:6], "allx": features[:510], "tx": features[510:], "graph": graph}
    parts |= {"y": labels[:6], "ally": labels[:510], "ty": labels[510:]}
    folder = root / "planetoid"
    folder.mkdir()
    for part, value in parts.items():
        (folder / f"ind.{name}.{part}").write_bytes(pickle.dumps(value, protocol=2))
    (folder / f"ind.{name}.test.index").write_text("".join(f"{node}\n" for node in test))
    return folder


def load(root, name):
    with using(Runtime(data_dir=root, cache_dir=root / "cache")):
        return Planetoid(name).load()


@pytest.mark.parametrize(
    ("name", "test"), [("cora", [512, 510, 511]), ("citeseer", [514, 510, 512])]
)
def test_reads_what_pyg_reads_also_from_the_cache(tmp_path, name, test):
    expected = read_planetoid_data(str(write_planetoid(tmp_path, name, test)), name)
    for dataset in (load(tmp_path, name), load(tmp_path, name)):
        np.testing.assert_array_equal(dataset.features.toarray(), expected.x)
        np.testing.assert_array_equal(dataset.labels, expected.y)
        for split, nodes in vars(dataset.split).items():
            np.testing.assert_array_equal(nodes, np.flatnonzero(expected[f"{split}_mask"]))
        np.testing.assert_array_equal(dataset.adjacency.nonzero(), expected.edge_index.flip(0))
        assert set(dataset.adjacency.data) == {1}


def test_pubmed_years_skip_1972(tmp_path):
    write_planetoid(tmp_path, "pubmed", [510, 511, 512])
    (tmp_path / "pubmed_years").mkdir()
    np.save(tmp_path / "pubmed_years/node_time.npy", np.resize([0, 7, 8, 45], 513))
    assert load(tmp_path, "pubmed").time[:4].tolist() == [1964, 1971, 1973, 2010]


def test_a_pickle_of_anything_but_arrays_is_refused(tmp_path):
    folder = write_planetoid(tmp_path, "cora", [510, 511, 512])
    (folder / "ind.cora.graph").write_bytes(pickle.dumps(Path("elsewhere")))
    with pytest.raises(UsageError, match="does not belong in a Planetoid file"):
        load(tmp_path, "cora")
