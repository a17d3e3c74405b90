import numpy as np
import pytest
import scipy.sparse as sp
from scipy.io import savemat

from srnc_exp import runtime
from srnc_exp.datasets.citation_domains import CitationDomain
from srnc_exp.errors import UsageError
from srnc_exp.task import UNLABELLED


def write_domain(data_dir, name, num_nodes=1600, num_words=4, num_topics=2):
    """Node 0 has two topics and a self-loop, and each node is linked to the next of its topic."""
    nodes = np.arange(num_nodes)
    topics = np.eye(num_topics, dtype=np.uint8)[nodes % num_topics]
    topics[0, 1] = 1
    network = sp.eye_array(num_nodes, k=num_topics, format="lil")
    network[0, 0] = 1
    words = 2 * np.eye(num_words, dtype=np.uint8)[nodes % num_topics]
    (data_dir / "citation_domains").mkdir(exist_ok=True)
    content = {"attrb": words, "group": topics, "network": network.tocsc()}
    savemat(data_dir / f"citation_domains/{name}.mat", content)


def test_a_paper_with_two_topics_keeps_its_links_and_loses_its_label(tmp_path):
    write_domain(tmp_path, "dblpv7")
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        dataset = CitationDomain("dblpv7").load()
    assert dataset.labels[:3].tolist() == [UNLABELLED, 1, 0]
    assert dataset.adjacency[:3, :3].toarray().tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]
    assert dataset.features[:2].toarray().tolist() == [[2, 0, 0, 0], [0, 2, 0, 0]]
    assert all(0 not in nodes for nodes in vars(dataset.split).values())


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "citation_domains").mkdir()
    (tmp_path / "citation_domains/acmv9.mat").write_text("not a matrix")
    with (
        runtime.using(runtime.Runtime(data_dir=tmp_path)),
        pytest.raises(UsageError, match="citation_domains"),
    ):
        CitationDomain("acmv9").load()
