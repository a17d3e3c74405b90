from pathlib import Path

import numpy as np
import pytest
import torch
from torch_geometric.data import Data, HeteroData, InMemoryDataset

from srnc_exp import runtime
from srnc_exp.datasets.pyg import PyGDataset
from srnc_exp.errors import UsageError

RING = torch.stack([torch.arange(12), torch.arange(1, 13) % 12])


def ring(**changes):
    return Data(**{"x": torch.eye(12), "edge_index": RING, "y": torch.arange(12) % 2} | changes)


class Ring(InMemoryDataset):
    """Its download writes the labels to a file, as a real one would fetch them."""

    raw_file_names, processed_file_names, downloads = "labels.txt", "data.pt", 0

    def __init__(self, root, online=True, transform=None):
        self.online = online
        super().__init__(f"{root}/{type(self).__name__}", transform)
        self.load(self.processed_paths[0])

    def download(self):
        if not self.online:
            raise OSError("no route")
        Ring.downloads += 1
        Path(self.raw_paths[0]).write_text("0 1 " * 6)

    def process(self):
        labels = torch.tensor(np.loadtxt(self.raw_paths[0], dtype=int))
        self.save([ring(y=labels)], self.processed_paths[0])


def made(kind):
    folds = torch.arange(12)[:, None] // 4 == torch.tensor([[0, 1]])
    return {
        "folds": [ring(train_mask=folds, val_mask=folds.flip(1), test_mask=torch.arange(12) >= 8)],
        "sparse": [ring(x=torch.eye(12).to_sparse_csr())],
        "many": [ring(), ring()],
        "multi-label": [ring(y=torch.ones(12, 3))],
        "heterogeneous": [HeteroData()],
        "not whole numbers": [ring(y=torch.linspace(0, 1, 12))],
    }[kind]


def source(target, split_seed=None, **arguments):
    return PyGDataset({"_target_": f"{__name__}.{target}", **arguments}, split_seed)


@pytest.fixture(autouse=True)
def data_dir(tmp_path):
    with runtime.using(runtime.Runtime(data_dir=tmp_path / "data", cache_dir=tmp_path / "cache")):
        yield tmp_path / "data"


def test_karate_club_keeps_its_training_nodes_and_splits_the_others():
    dataset = PyGDataset({"_target_": "torch_geometric.datasets.KarateClub"}).load()
    assert [len(nodes) for nodes in vars(dataset.split).values()] == [4, 10, 20]
    assert dataset.adjacency.nnz == 156


def test_is_downloaded_once_into_the_cache(data_dir, monkeypatch):
    monkeypatch.setattr(Ring, "downloads", 0)
    (file,) = source("Ring").fetch()
    scaled = source("Ring", transform={"_target_": "torch_geometric.transforms.Constant"}).load()
    assert Ring.downloads == 1 and file.is_file() and not data_dir.exists()
    assert scaled.features.shape == (12, 13)
    assert scaled.adjacency[1, 0] == 1 and scaled.adjacency[0, 1] == 0  # node 0 sends to node 1


def test_data_dir_is_read_but_never_written_and_a_change_in_it_is_seen(data_dir):
    with pytest.raises(UsageError, match=r"Put Ring/raw/labels\.txt under pyg/ in data_dir"):
        source("Ring", online=False).load()
    (file := data_dir / "pyg/Ring/raw/labels.txt").parent.mkdir(parents=True)
    fingerprints = set()
    for labels in ("0 1 2 " * 4, "1 0 " * 6):
        file.write_text(labels)
        assert source("Ring", online=False).load().labels.tolist() == [*map(int, labels.split())]
        fingerprints.add(source("Ring", online=False).fingerprint())
    assert len(fingerprints) == 2
    assert [path for path in data_dir.rglob("*") if path.is_file()] == [file]


def test_split_seed_chooses_among_several_masks():
    first, second = (source("made", number, kind="folds").load().split for number in (None, 1))
    assert first.train.tolist() == second.val.tolist() == [0, 1, 2, 3]
    assert first.test.tolist() == second.test.tolist() == [8, 9, 10, 11]


def test_sparse_features_are_read():
    features = source("made", kind="sparse").load().features
    np.testing.assert_array_equal(features @ np.eye(12), np.eye(12))


@pytest.mark.parametrize("kind", ["many", "multi-label", "heterogeneous", "not whole numbers"])
def test_refuses_what_is_not_one_graph_with_one_class_a_node(kind):
    with pytest.raises(UsageError, match="has 2 graphs" if kind == "many" else kind):
        source("made", kind=kind).load()
