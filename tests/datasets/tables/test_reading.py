import csv

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from srnc_exp import runtime
from srnc_exp.datasets.tables import delimited, limits, reading
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError

CLEAN = 'id,label,size,text\n007,c,1.5,"one, two"\n7,b,-2,Café\nx,,30,"a ""b"""\n'


def assert_is_clean(dataset):
    assert dataset.ids.tolist() == ["007", "7", "x"]
    assert dataset.class_names == ("b", "c")
    assert dataset.labels.tolist() == [1, 0, -1]
    assert dataset.features.tolist() == [[1.5], [-2], [30]]
    assert dataset.text.tolist() == ["one, two", "Café", 'a "b"']


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n,,,\n"),
        CLEAN.replace("\n", ",,\n"),
        "Tickets,,,\nExported:,2024-01-01\n\n" + CLEAN,
        CLEAN.replace("id,label,size,text", " ID ,Label,SIZE,Text"),
        CLEAN.replace("\n7,", "\nid,label,size,text\n7,"),
        CLEAN.replace("é", "e\u0301"),
        'sep=;\nid;label;size;text\n007;c;1,5;one, two\n7;b;-2;Café\nx;;30;a "b"\n',
        'id\tlabel\tsize\ttext\n007\tc\t1.5\tone, two\n7\tb\t-2\tCafé\nx\t\t30\ta "b"',
        ',id,label,size,text\n0,007,c,1.5,"one,\ntwo"\n1,7,b,-2,Café\n2,x,,30,a "b"\n',
    ],
)
def test_untidy_files_read_like_the_clean_one(read, content):
    assert_is_clean(read(content))


def test_rows_are_read_across_blocks(read, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_ROWS", 1)
    assert_is_clean(read(CLEAN))


def test_another_encoding_is_named_not_guessed(read):
    with pytest.raises(UsageError, match=r"dataset\.encoding=cp1252"):
        read(CLEAN.encode("cp1252"))
    assert_is_clean(read(CLEAN.encode("cp1252"), encoding="cp1252"))


def test_parquet_keeps_its_types(tmp_path):
    columns = {
        "id": [7, 8, 9],
        "label": [1.0, np.nan, 10.0],
        "flag": [True, False, True],
        "size": [0.125, 1.234, 3.0],
        "day": np.array(["2024-01-02T10:00"] * 3, "M8[s]"),
        "kind": pa.array(["a", "b", "a"]).dictionary_encode(),
        "tags": [["a"], [], None],
        "blob": [b"\xff", b"", b""],
        "text": ["a", None, "c"],
    }
    parquet.write_table(pa.table(columns), tmp_path / "nodes.parquet")
    dataset = Tables(nodes=str(tmp_path / "nodes.parquet")).load()
    assert dataset.ids.tolist() == ["7", "8", "9"]
    assert (dataset.class_names, dataset.labels.tolist()) == (("1", "10"), [0, -1, 1])
    assert dataset.feature_names == ("flag", "size")
    np.testing.assert_allclose(dataset.features, [[1, 0.125], [0, 1.234], [1, 3]])
    assert dataset.text.tolist() == ["a a", "", "c"]
    dated = Tables(nodes=str(tmp_path / "nodes.parquet"), time="day").load()
    assert str(dated.time[0]) == "2024-01-02"


def test_the_run_says_what_it_read(read):
    said = []
    with runtime.using(runtime.Runtime(announce=said.append)):
        read("Title\nid,label,x,city\na,p,1,Oslo\nb,,2,Rome\n", "source,target,year\na,b,2020\n")
    told = "\n".join(said)
    for part in ("2 rows", "features: x", "in row 2, city", "p (1)", "1 undirected", "out: year"):
        assert part in told


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("id,label,x\n", "no rows"),
        ("id,kind,x\na,p,1\n", "no column 'label' for dataset.label. Its columns are id, kind, x"),
        ("id,label,x\na,,1\n", "column 'label' has no labels"),
        ("id,label,city\na,p,Oslo\n", "no numeric column.*city"),
        ("id,label,x,x\na,p,1,2\n", "2 columns called 'x'"),
        ("id,label,x\na,p,1\n\nb,p,2\na,q,3\n", "row 5, column 'id': 'a' is also the id of row 2"),
        ("id,label,x\na,p,1\n,q,2\n", "row 3, column 'id': the id is empty"),
        ("id,label,x\na,p,1\nb,q\n", "row 3: the header has 3 cells, and this row 2"),
        ("id,label,x\na,p,1\nb,q,2,3\n", "row 3: the header has 3 cells, and this row 4"),
        ('id,label,text\na,p,"open\nb,q,two\n', "row 2 is not valid CSV"),
        ("id,label,x\na,p,1\nb,q,2\nTotal,,3\n", "row 4, column 'id': 'Total' looks like a sum"),
        ("id,label,x\na,p,1\nb,P.,2\n", "row 3, column 'label'.*dataset.merge_labels"),
        ("id,label,x,split\na,p,1,train\nb,q,2,tset\n", "row 3, column 'split': 'tset'"),
    ],
)
def test_a_refusal_names_the_file_and_the_place(read, content, message):
    with pytest.raises(UsageError, match=rf"nodes\.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (limits, "MAX_ROWS", "2 rows"),
        (limits, "MAX_COLUMNS", "2 columns"),
        (limits, "MAX_CELLS", "2 cells"),
        (limits, "MAX_BYTES", "GB"),
    ],
)
def test_size_limits(read, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(UsageError, match=f"past the limit of .*{message}"):
        read(CLEAN)


@pytest.mark.parametrize("rows_above", [0, 60])
def test_a_cell_that_is_too_long_is_called_so(read, monkeypatch, rows_above):
    monkeypatch.setattr(delimited, "_MAX_CELL_LENGTH", 50)
    with pytest.raises(UsageError, match=f"row {rows_above + 2} has a cell past the limit of 50"):
        read("text,label\n" + "some words,a\n" * rows_above + "word " * 11 + ",b\n")
    csv.field_size_limit(10**7)


def test_too_many_rows_are_refused_without_parsing(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    table = 'text,label\n"two\nlines",a\n\n,\n"a ""b""\n\nc",b\nthird one,a\n'
    assert len(read(table)) == 3
    monkeypatch.setattr(reading, "read_delimited", None)
    with pytest.raises(UsageError, match="past the limit of 3 rows"):
        read(table + "one more,b\n")
