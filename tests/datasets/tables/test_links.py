import pytest

from srnc_exp.errors import UsageError

NODES = "id,label,x\n007,p,1\n7,q,2\nc,,3\n"


@pytest.mark.parametrize(
    ("edges", "options"),
    [
        ("source,target,weight\n007,7,2.5\n", {}),
        ("Links\n\nWeight;To;From\n2,5;7;007\n", {}),
        ("007\t7\t2.5\n", {}),
        ("a,b,w\n007,7,2.5\n", {}),
        ("n,a,b,cost\n1,007,7,2.5\n", {"source": "a", "target": "b", "weight": "cost"}),
        ("source,target,weight\n007,7,1\n7,007,2.5\n007,7,2\nc,c,1\nc,7,0\n", {}),
    ],
)
def test_forms_of_one_edge(read, edges, options):
    adjacency = read(NODES, edges, **options).adjacency
    assert adjacency.toarray().tolist() == [[0, 2.5, 0], [2.5, 0, 0], [0, 0, 0]]
    assert adjacency.nnz == 2


def test_a_directed_edge_is_in_its_receivers_row(read):
    adjacency = read(NODES, "source,target\n007,c\n", directed=True).adjacency
    assert adjacency.toarray().tolist() == [[0, 0, 0], [0, 0, 0], [1, 0, 0]]


def test_a_header_alone_leaves_every_node_isolated(read):
    assert read(NODES, "source,target\n").adjacency.nnz == 0


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ("source,target\n007,7\n7,07\n", "row 3, column 'target': '07' is no node's id"),
        ("z,7\n007,7\n", "row 1, column '1': 'z' is no node's id"),
        ("source,target,weight\n007,7,-1\n", "row 2, column 'weight': '-1' is not a weight"),
        ("source,target,weight\n007,7,\n", "row 2, column 'weight': an empty cell"),
        ("007\n", "needs two columns"),
    ],
)
def test_bad_edges(read, edges, message):
    with pytest.raises(UsageError, match=rf"edges\.csv.*{message}"):
        read(NODES, edges)
