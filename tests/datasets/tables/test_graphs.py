"""Graphs and workbooks as people publish them."""

import gzip
import json

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse as sp
import torch
from torch_geometric.data import Data

import srnc_exp
from srnc_exp.datasets.tables import graph_files
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError

COUNT = 90
GRAPH = nx.Graph(nx.planted_partition_graph(3, 30, 0.3, 0.01, seed=0).edges)
GRAPH = nx.Graph({node: GRAPH[node] for node in range(COUNT)})
PAIRS, CLASSES = np.array(GRAPH.edges), np.arange(COUNT) // 30
ADJACENCY = nx.to_numpy_array(GRAPH)
ORDER = np.random.default_rng(0).permutation(COUNT)
NODES = "id,label\n" + "".join(f"{node},c{CLASSES[node]}\n" for node in range(COUNT))
QUICK = ["model=logreg", "shift=none"]


def lines(form, head=""):
    return head + "".join(
        form.format(u=u, v=v, n=n % COUNT, m=n) + "\n" for n, (u, v) in enumerate(PAIRS)
    )


@pytest.mark.parametrize(
    ("edges", "weight"),
    [
        (lines("{u} {v}"), 1),
        (lines("  {u}   {v} "), 1),
        (lines("{u} {v} 2.5"), 2.5),
        (lines("{u} {v} {{}}"), 1),
        (lines("{u} {v} {{'kind': 'a b', 'weight': np.float64(2.5)}}"), 2.5),
        (lines("{u},{v},{{'weight': 3}}"), 3),
        (lines("{u} {v} 1082040961"), 1),
        (lines("{u} {v}", "# Links from a to b, by c\n# Nodes: 5\n# FromNodeId ToNodeId\n"), 1),
        (lines("{u}\t{v}", "# Directed graph: a.txt \n# Nodes: 5 Edges: 9\n# From\tToNode\n"), 1),
        (lines("{u} {v} 2", "% sym weighted\n% 400 90 90\n"), 2),
        (lines("2 {u} {v}", "# weight source target\n"), 2),
        (lines("{u}\t{v}", "node_id\tnode_id\n"), 1),
        (lines("{n},{u},{v},x", "~id,~from,~to,~label\n"), 1),
        (lines("{m},{u},{v}", "edge,a,b\n"), 1),
        (lines("1,{u},{v}", "type,a,b\n"), 1),
        (lines("{m},{u},{v}", ",a,b\n"), 1),
    ],
)
def test_edge_lists(read, edges, weight):
    assert (read(NODES, edges).adjacency.toarray() == weight * ADJACENCY).all()


def test_an_edges_own_id_is_not_one_of_its_ends(read):
    rows = "".join(f"{n},{u},{v}\n" for n, (u, v) in enumerate(PAIRS[::6]))
    expected = read(NODES, "x,source,target\n" + rows).adjacency
    assert (read(NODES, "edge_id,a,b\n" + rows).adjacency != expected).nnz == 0
    for header, ends in (("x,a,b\n", ("a", "b")), ("", (2, 3))):
        with pytest.raises(UsageError, match=r"dataset\.source and dataset\.target"):
            read(NODES, header + rows)
        named = read(NODES, header + rows, source=ends[0], target=ends[1])
        assert (named.adjacency != expected).nnz == 0


@pytest.mark.parametrize("header", ["user,x,label", ",x,label", "new_id,id,label"])
def test_edges_find_the_column_that_holds_their_ids(read, header):
    nodes = f"{header}\n" + "".join(f"{n},{7000 + n * n},c{CLASSES[n]}\n" for n in ORDER)
    dataset = read(nodes, lines("{u},{v}"), ignore=["x"] * ("x" in header))
    assert (dataset.adjacency.toarray() == ADJACENCY[ORDER][:, ORDER]).all()
    assert dataset.feature_names == ()


def test_two_columns_that_hold_the_ids_are_refused(read):
    nodes = "a,b,label\n" + "".join(f"{n},{COUNT - 1 - n},c{CLASSES[n]}\n" for n in ORDER)
    with pytest.raises(UsageError, match=r"a, b each hold.*dataset\.id"):
        read(nodes, lines("{u},{v}"))


@pytest.mark.parametrize("mark", ["\t", " "])
def test_a_node_table_without_a_header(read, mark):
    nodes = "".join(mark.join([str(n), str(n % 2), "0", f"c{CLASSES[n]}\n"]) for n in ORDER)
    with pytest.raises(UsageError, match=r"dataset\.header=false"):
        read(nodes)
    dataset = read(nodes, lines("{u} {v}"), header=False)
    assert dataset.ids.tolist() == list(map(str, ORDER))
    assert (dataset.labels == CLASSES[ORDER]).all()
    assert (dataset.features == np.c_[ORDER % 2, 0 * ORDER]).all()
    assert read(mark.join(["node", "x", "y", "label\n"]) + nodes).feature_names == ("x", "y")


def attributed():
    graph = nx.relabel_nodes(GRAPH, "n{}".format)
    for node, name in enumerate(graph):
        graph.nodes[name].update(club=f"c{CLASSES[node]}", **{"x": node % 7 / 2} if node else {})
    nx.set_edge_attributes(graph, 2.0, "weight")
    return graph


@pytest.mark.parametrize("suffix", ["graphml", "gml", "gexf", "graphml.gz", None])
def test_graph_files_and_networkx_graphs(tmp_path, suffix):
    if suffix:
        getattr(nx, f"write_{suffix.partition('.')[0]}")(
            attributed(), path := tmp_path / f"g.{suffix}"
        )
        dataset = Tables(graph=str(path), label="club", missing=0).load()
    else:
        dataset = Tables(label="club", missing=0, edges="given").read(attributed())
    assert dataset.ids.tolist() == [f"n{node}" for node in range(COUNT)]
    assert (dataset.labels == CLASSES).all()
    assert (dataset.features.ravel() == np.arange(COUNT) % 7 / 2).all()
    assert (dataset.adjacency.toarray() == 2 * ADJACENCY).all()


def test_a_gml_file_may_repeat_an_edge(tmp_path):
    nodes = "".join(f'node [ id {n} label "Ö{n}" value {n % 2} ]\n' for n in range(4))
    (tmp_path / "g.gml").write_text(f"graph\n[\n{nodes}{'edge [ source 0 target 1 ] ' * 2}]")
    dataset = Tables(nodes=str(tmp_path / "g.gml"), label="value").load()
    assert (dataset.ids[0], dataset.adjacency.nnz) == ("Ö0", 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'<!DOCTYPE g [<!ENTITY a "b">]><graphml>&a;</graphml>', "XML entity"),
        ('<!DOCTYPE g [<!ENTITY a "b">]><graphml/>'.encode("utf-16"), "XML entity"),
        (b"<graphml><graph>", "Cannot read"),
        (b"<other/>", "Cannot read"),
        (b" " * 2000, "past the limit"),
    ],
)
def test_bad_graph_files(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(graph_files, "MAX_BYTES", 1000)
    (path := tmp_path / "g.graphml.gz").write_bytes(gzip.compress(content))
    with pytest.raises(UsageError, match=message):
        Tables(graph=str(path)).load()


@pytest.mark.parametrize(
    "group", [np.eye(3)[CLASSES], sp.csc_array(np.eye(3)[CLASSES]), CLASSES + 1.0]
)
def test_a_mat_file(tmp_path, group):
    content = {"network": sp.csc_array(ADJACENCY), "attrb": np.eye(COUNT), "group": group}
    scipy.io.savemat(path := tmp_path / "g.mat", content)
    dataset = Tables(graph=str(path)).load()
    assert (dataset.labels == CLASSES).all()
    assert (dataset.adjacency.toarray() == ADJACENCY).all()
    assert (dataset.features.shape, len(dataset.split.test)) == ((COUNT, COUNT), 18)
    path.write_bytes(b"MATLAB 7.3 MAT-file")
    with pytest.raises(UsageError, match="MATLAB"):
        Tables(graph=str(path)).load()


def test_features_in_musaes_layout(read, tmp_path):
    codes = {str(node): [100 + int(CLASSES[node]), 200 + node % 5] for node in ORDER.tolist()}
    (path := tmp_path / "features.json").write_text(json.dumps(codes))
    dataset = read(NODES, lines("{u},{v}", "id_1,id_2\n"), features=str(path))
    assert dataset.text[[0, 31]].tolist() == ["100;200;", "101;201;"]
    path.write_text(json.dumps({node: [0.5, int(node)] for node in codes}))
    assert read(NODES, features=str(path)).features[31].tolist() == [0.5, 31]


@pytest.mark.parametrize("kind", ["networkx", "pyg", "frame"])
def test_a_graph_without_features_is_classified_by_its_edges(kind):
    data, edges = {
        "networkx": (GRAPH, None),
        "pyg": (
            Data(edge_index=torch.tensor(np.r_[PAIRS, PAIRS[:, ::-1]].T), num_nodes=COUNT),
            None,
        ),
        "frame": (pd.DataFrame({"id": range(COUNT)}), PAIRS.T),
    }[kind]
    model = srnc_exp.fit(data, CLASSES, edges, overrides=QUICK)
    assert model.result.metrics["test"]["micro_f1"] == 1
    assert model.result.details["structural_features"]
    if kind == "networkx":
        grown = nx.Graph([*GRAPH.edges, ("new", 40), ("new", 41), ("new", 42)])
        found = model.predict(grown)
        assert found.labels[found.ids.tolist().index("new")] == 1


@pytest.mark.parametrize(
    ("name", "values", "weight"),
    [
        ("weight", torch.full((len(PAIRS),), 2.0), 2),
        ("edge_attr", torch.full((len(PAIRS), 1), 2.0), 2),
        ("edge_attr", torch.full((len(PAIRS), 3), 2.0), 1),
        ("edge_attr", torch.arange(len(PAIRS)) % 3, 1),
    ],
)
def test_pyg_weights(name, values, weight):
    data = Data(x=torch.eye(COUNT), edge_index=torch.tensor(PAIRS.T), **{name: values})
    result = srnc_exp.fit(data, CLASSES, overrides=QUICK).result
    assert result.trained.dataset.adjacency.data.tolist() == [weight] * len(PAIRS)
    assert ("edge_features_unused" in [w["kind"] for w in result.warnings]) == (weight == 1)


@pytest.fixture
def book(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Old copy"
    for sheet, count in ((book.active, 2), (book.create_sheet("Data"), 6)):
        for row in [
            ["Rows by team"],
            ["x", "label"],
            *([n / 2, "ab"[n // 3]] for n in range(count)),
        ]:
            sheet.append(row)
    book.active = 1

    def load(**settings):
        book.save(tmp_path / "n.xlsx")
        return Tables(nodes=str(tmp_path / "n.xlsx"), **settings).load()

    return book, load


def test_the_open_sheet_is_read_unless_it_is_a_cover_or_another_is_named(book):
    book, load = book
    assert (len(load()), len(load(sheet="old copy"))) == (6, 2)
    book.create_sheet("Cover").append(["Our data"])
    book.active = 2
    for settings in ({}, {"sheet": "Dota"}):
        with pytest.raises(UsageError, match=r"dataset\.sheet: Old copy, Data, Cover"):
            load(**settings)
    del book["Old copy"]
    book.active = 1
    assert len(load()) == 6


def test_merged_cells_and_formulas(book):
    book, load = book
    for cells in ("A1:B1", "B3:B5", "B6:B8"):
        book["Data"].merge_cells(cells)
    assert load().labels.tolist() == [0, 0, 0, 1, 1, 1]
    book["Data"]["A4"] = "=A3+1"
    with pytest.raises(UsageError, match="cell A4 has a formula with no stored value"):
        load()
