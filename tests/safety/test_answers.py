"""A saved or exported model reads and judges new rows as its run would."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import srnc_exp
from srnc_exp.datasets.tables.source import Tables
from tests.safety.commands import status, train


@pytest.mark.parametrize(
    ("trained", "new", "wanted"),
    [
        (["1.234,50", "12,5"], ["4.500"], [4500]),
        (["1.234,50", "12,5"], ["4,500"], [4.5]),
        (["1,234.50", "12.5"], ["4,500"], [4500]),
        (["0.5", "12.5"], ["4.500"], [4.5]),
        (["0.5", "12.5"], ["12,5", "7"], [12.5, 7]),
        (["1.234,50", "12,5"], ["4.500", "12.5"], None),
        (["0.5", "12.5"], ["4,500", "12,5"], None),
    ],
)
def test_a_model_keeps_its_decimal_mark(trained, new, wanted):
    table = {"amount": trained, "count": ["1", "2"], "label": ["a", "b"]}
    reader = Tables.like(Tables().read(table).layout)
    for column, other in (("amount", "count"), ("count", "amount")):
        rows = {column: new, other: ["1"] * len(new)}
        if wanted is None:
            with pytest.raises(srnc_exp.UsageError, match="another decimal mark"):
                reader.read_rows(rows)
        else:
            assert reader.read_rows(rows).features[:, int(column == "count")].tolist() == wanted


def test_thousands_in_a_full_and_an_exported_model(case):
    case("predict-thousands")
    model = srnc_exp.load(train("train.csv", "shift=none", model="sklearn"))
    for own in (model, model.export()):
        assert [own.predict(file).labels[0] for file in ("new.csv", "new2.csv")] == ["large"] * 2


def test_weights_of_edges_keep_their_mark_too(tmp_path):
    nodes, edges = tmp_path / "nodes.csv", tmp_path / "edges.csv"
    nodes.write_text("id,x,label\na,1,p\nb,2,q\n")
    edges.write_text('source,target,weight\na,b,"1.234,5"\n')
    layout = Tables(nodes=str(nodes), edges=str(edges)).read().layout
    edges.write_text("source,target,weight\na,b,4.500\n")
    file = Tables.like(layout, nodes=str(nodes), edges=str(edges)).links()
    assert file.adjacency(np.array(["a", "b"])).max() == 4500


@pytest.mark.slow
def test_an_export_calls_far_rows_unknown(case, capsys):
    case("exported-far-rows")
    run = train("train.csv")
    assert status("export", run, "small") == 0
    assert "made-up rows unlike any that it saw" in capsys.readouterr().out
    full, small = srnc_exp.load(run), srnc_exp.load("small")
    drawn = pd.DataFrame(np.random.default_rng(0).normal(20, 300, (50, 3)), columns=list("abc"))
    for rows in (Path("far.csv"), drawn):
        assert set(small.predict(rows).labels) == {"unknown"}
    assert set(full.predict("far.csv").labels) == {"unknown"}
    assert (full.predict("train.csv").labels == small.predict("train.csv").labels).mean() > 0.98


def test_predict_knows_a_row_without_an_id_wherever_it_stands(case, capsys):
    case("exported-far-rows")
    run = train("train.csv", "shift=none", model="sklearn")
    pd.read_csv("train.csv")[::-1].to_csv("reversed.csv", index=False)
    assert status("predict", run, "dataset.nodes=reversed.csv") == 0
    assert "new to the model: 0 of 300" in capsys.readouterr().err
