import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.heterophilous import Heterophilous
from srnc_exp.errors import UsageError


def test_split_seed_numbers_the_published_splits(tmp_path):
    (tmp_path / "heterophilous").mkdir()
    sets = np.array([[0, 0, 1, 2], [2, 1, 0, 0]])
    masks = {f"{name}_masks": sets == at for at, name in enumerate(("train", "val", "test"))}
    arrays = {"node_features": np.eye(4), "node_labels": np.arange(4) % 2, "edges": [[0, 1]]}
    np.savez(tmp_path / "heterophilous/actor.npz", **arrays, **masks)
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        first, second = (Heterophilous("actor", number).load() for number in (None, 1))
        with pytest.raises(UsageError, match="from 0 to 1"):
            Heterophilous("actor", 2).load()
    assert (first.split.train.tolist(), second.split.train.tolist()) == ([0, 1], [2, 3])
    assert first.adjacency[0, 1] == first.adjacency[1, 0] == 1
