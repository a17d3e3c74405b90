"""One table, saved in every format and held in memory, is one dataset."""

import gzip

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from openpyxl import Workbook

from srnc_exp import runtime
from srnc_exp.datasets.arrays import from_arrays
from srnc_exp.datasets.tables import limits, reading, remembering, source
from srnc_exp.datasets.tables.frames import is_table
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError

FRAME = pd.DataFrame(
    {
        "id": ["007", "7", "x", "y"],
        "text": ["card lost", "猫がいる", None, "card, found"],
        "plan": ["free", "pro", "Free", "pro"],
        "size": [1.234, -2, 30, 0.5],
        "label": [1, 10, None, 1],
    }
)
WRITERS = {
    "n.csv": lambda path: FRAME.to_csv(path),
    "n.csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "n.parquet": FRAME.to_parquet,
    "n.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "n.jsonl.gz": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "n.xlsx": lambda path: FRAME.to_excel(path, startrow=2),
}


def assert_is_the_frame(dataset):
    assert dataset.ids.tolist() == ["007", "7", "x", "y"]
    assert dataset.text.tolist() == ["card lost", "猫がいる", "", "card, found"]
    assert dataset.feature_names == ("size", "plan=free", "plan=pro")
    np.testing.assert_allclose(
        dataset.features, [[1.234, 1, 0], [-2, 0, 1], [30, 1, 0], [0.5, 0, 1]]
    )
    assert (dataset.class_names, dataset.labels.tolist()) == (("1", "10"), [0, 1, -1, 0])
    assert dataset.drawn_split


@pytest.mark.parametrize("name", WRITERS)
def test_files(tmp_path, name):
    WRITERS[name](tmp_path / name)
    assert_is_the_frame(Tables(nodes=str(tmp_path / name)).load())


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        (FRAME, None),
        (FRAME.convert_dtypes(), None),
        (FRAME.astype(object), None),
        (FRAME.astype({"plan": "category", "label": "category"}), None),
        (FRAME.to_dict("records"), None),
        (FRAME.to_dict("list"), None),
        (FRAME.drop(columns="label"), np.array([1, 10, -1, 1])),
        (FRAME.drop(columns="label"), ["1", "10", np.nan, "1"]),
        (FRAME.rename(columns={"text": "message"}), FRAME.label),
    ],
)
def test_data_in_memory(data, labels):
    assert is_table(data)
    assert_is_the_frame(Tables().read(data, labels))


def test_arrays_are_no_tables_but_take_names_as_labels():
    for data in (np.eye(2), [[1, 2]], sp.dok_array((2, 2)), "n.csv", None):
        assert not is_table(data)
    dataset = from_arrays(np.eye(3), ["b", None, "a"])
    assert (dataset.class_names, dataset.labels.tolist()) == (("a", "b"), [1, -1, 0])


def test_new_rows_are_read_by_the_layout_of_the_old():
    reader = Tables.like(Tables().read(FRAME).layout)
    with runtime.using(runtime.Runtime()) as run:
        row = reader.read_rows({"size": "3", "plan": "team", "text": "hello", "other": 1})
    assert (row.features.tolist(), row.text.tolist()) == ([[3, 0, 0]], ["hello"])
    assert "team" in run.warnings[0]["message"]
    with pytest.raises(UsageError, match="learned from size, plan"):
        reader.read_rows(["hello"])
    of_text = Tables(text=["a", "b"]).read({"a": ["x", "y"], "b": ["z", ""]}, ["p", "q"])
    assert Tables.like(of_text.layout).read_rows([None, "hi"]).text.tolist() == ["", "hi"]


@pytest.mark.parametrize("name", ["n.csv.gz", "n.xlsx"])
def test_the_limit_counts_unpacked_bytes(tmp_path, monkeypatch, name):
    frame, path = pd.DataFrame({"text": ["a" * 30_000] * 2, "label": "p"}), tmp_path / name
    frame.to_excel(path) if name.endswith("x") else frame.to_csv(path)
    monkeypatch.setattr(limits, "MAX_BYTES", path.stat().st_size + 1)
    with pytest.raises(UsageError, match="GB unpacked"):
        Tables(nodes=str(path)).load()


@pytest.mark.parametrize("name", WRITERS)
def test_the_limit_on_rows_holds_in_every_format(tmp_path, monkeypatch, name):
    WRITERS[name](tmp_path / name)
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    with pytest.raises(UsageError, match="limit of 3 rows"):
        Tables(nodes=str(tmp_path / name)).load()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("n.xlsx", b"id,label", "as a workbook"),
        ("n.csv.gz", gzip.compress(b"id,label\n" * 50, mtime=0)[:-9], "Cannot read"),
        ("n.jsonl", b'{"label": "a"}\n\n{"label"\n', "line 3 is not one whole JSON object"),
        ("n.jsonl", b'{"label": ["a", "b"], "x": 1}', "one value, not several"),
        ("n.xls", b"", "Save it as one"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UsageError, match=message):
        Tables(nodes=str(tmp_path / name)).load()


def test_a_refusal_in_a_workbook_names_the_row_as_it_is_shown(tmp_path):
    book = Workbook()
    for row in (["Tickets"], [], ["label", "x"], ["a", 1], ["b", "2"], ["b", "two"]):
        book.active.append(row)
    book.save(tmp_path / "n.xlsx")
    with pytest.raises(UsageError, match="row 6, column 'x': 'two'"):
        Tables(nodes=str(tmp_path / "n.xlsx")).load()


def test_a_workbook_with_a_cover_sheet_and_numbers_as_text(tmp_path):
    book = Workbook()
    book.active.append(["Exported on Monday"])
    sheet = book.create_sheet()
    for row in (["label", "x", "y"], ["a", "1.885", "2,5"], ["b", "12", "1.000,5"]):
        sheet.append(row)
    book.save(tmp_path / "n.xlsx")
    features = Tables(nodes=str(tmp_path / "n.xlsx")).load().features
    assert features.tolist() == [[1885, 2.5], [12, 1000.5]]


def test_a_large_table_is_parsed_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(remembering, "_FROM_BYTES", 0)
    path, parsed, told = tmp_path / "n.csv", [], []
    monkeypatch.setattr(source, "read_table", lambda *a: parsed.append(a) or reading.read_table(*a))

    def load():
        said = []
        with runtime.using(runtime.Runtime(cache_dir=tmp_path, announce=said.append)) as run:
            dataset = Tables(nodes=str(path)).load()
        told.append((said, run.warnings))
        return dataset

    FRAME.to_csv(path)
    for _ in range(2):
        assert_is_the_frame(load())
    FRAME.assign(label="None").to_csv(path)
    assert load().class_names == load().class_names == ("None",)
    assert (len(parsed), told[0], told[2]) == (2, told[1], told[3])
    assert told[3][1][0]["kind"] == "placeholder_label"
