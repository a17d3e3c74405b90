import io
import zipfile

import numpy as np
import pytest
from scipy.io import savemat

from srnc_exp import runtime
from srnc_exp.datasets.han import Acm, Dblp
from srnc_exp.errors import UsageError

NODES = 1600
LABELS = np.arange(NODES) % 3
FEATURES = np.eye(3, 5, dtype=np.uint8)[LABELS]
LINKS = np.eye(NODES, dtype=np.uint8) + np.eye(NODES, k=1, dtype=np.uint8)


@pytest.fixture
def data_dir(tmp_path):
    (tmp_path / "acm").mkdir()
    (tmp_path / "dblp").mkdir()
    arrays = {"feature": FEATURES, "label": np.eye(3)[LABELS], "PAP": LINKS}
    savemat(tmp_path / "acm/ACM3025.mat", arrays)
    with zipfile.ZipFile(tmp_path / "dblp/dblp.zip", "w") as archive:
        for part, array in {"feat": FEATURES, "label": LABELS, "adj": LINKS}.items():
            np.save(buffer := io.BytesIO(), array)
            archive.writestr(f"dblp_{part}.npy", buffer.getvalue())
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        yield tmp_path


@pytest.mark.parametrize("source", [Acm, Dblp])
def test_reads_features_labels_and_loopless_links_with_a_drawn_split(source, data_dir):
    dataset = source().load()
    np.testing.assert_array_equal(dataset.features.toarray(), FEATURES)
    np.testing.assert_array_equal(dataset.labels, LABELS)
    assert dataset.adjacency.nnz == 2 * (NODES - 1)
    assert [len(nodes) for nodes in vars(dataset.split).values()] == [60, 500, 1000]


def test_a_damaged_file_is_named(data_dir):
    (data_dir / "dblp/dblp.zip").write_bytes(b"not a zip")
    with pytest.raises(UsageError, match="Cannot read the dataset"):
        Dblp().load()
