import gzip

import pytest

from srnc_exp import runtime
from srnc_exp.datasets.arxiv_titles import ArxivTitles

IDS = ["0704.0010", "2", "2304.07630", *(f"1801.{number:05}" for number in range(1600))]


@pytest.fixture
def dataset(tmp_path):
    files = {
        "arxiv_2023/ids": ["ids", *IDS],
        "arxiv_2023/labels": ["labels", "cs.LO", *["cs.CV"] * (len(IDS) - 1)],
        "arxiv_2023/titles": ["titles", '"Graphs, again"', "NA", *["Nets"] * (len(IDS) - 2)],
        "arxiv_2023/edges": ["source,target", "0,1", "1,0", "2,2", "2,0"],
        "ogbn_arxiv_parts/node_year": ["2013", "2015", "1999"],
    }
    for name, lines in files.items():
        path = tmp_path / f"{name}.csv.gz"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress("\n".join(lines).encode()))
    with runtime.using(runtime.Runtime(data_dir=tmp_path)):
        return ArxivTitles().load()


def test_years_come_from_arxiv_ids_or_from_ogb_node_numbers(dataset):
    assert dataset.time[:4].tolist() == [2007, 1999, 2023, 2018]


def test_ids_and_titles_stay_as_typed_and_no_feature_is_made_yet(dataset):
    assert dataset.node_ids().tolist() == IDS
    assert dataset.text[:2].tolist() == ["Graphs, again", "NA"]
    assert dataset.features.shape == (len(IDS), 0)


def test_classes_are_categories_and_citations_go_both_ways(dataset):
    assert [dataset.class_names[label] for label in dataset.labels[:2]] == ["cs.LO", "cs.CV"]
    assert dataset.adjacency[:3, :3].toarray().tolist() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]
