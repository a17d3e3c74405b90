"""Categories, vectors, and text that only describes."""

import numpy as np
import pandas as pd
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError
from srnc_exp.features.raw import RawFeatures
from srnc_exp.shifts.none import NoShift

LABELS = ["p", "q", "p", "q", "p", "", "", ""]
VECTORS = np.float32([[0.5, -1e-5, 2], [1, 2, 3]] * 4)
MESSAGES = [f"my card number {n} is lost" for n in range(8)]


@pytest.fixture
def load(tmp_path):
    def loaded(columns, suffix=".csv", /, **settings):
        frame, path = pd.DataFrame({"label": LABELS, **columns}), tmp_path / f"n{suffix}"
        frame.to_csv(path) if suffix == ".csv" else frame.to_parquet(path)
        return Tables(nodes=str(path), **settings).load()

    return loaded


def test_which_columns_are_taken_for_categories(load):
    columns = {
        "smoker": ["Y", "N", "N", ""] * 2,
        "insured": ["N", "N", "Y", "Y"] * 2,
        "code": list("abcdefgh"),
        "day": ["2024-01-01", "2024-01-02"] * 4,
        "constant": "x",
        "reviewer": ["ann", "ann", "bo", "bo", "ann", "", "", ""],
        "zip": [10, 10, 20, 20] * 2,
    }
    dataset = load(columns)
    assert dataset.feature_names == ("zip", "smoker=n", "smoker=y", "insured=n", "insured=y")
    assert dataset.features[[0, 3]].tolist() == [[10, 0, 1, 1, 0], [20, 0, 0, 0, 1]]
    assert load(columns, categories="zip").feature_names == ("zip=10", "zip=20")
    assert load(columns, categories=[]).feature_names == ("zip",)
    assert load(columns, columns=["zip"]).feature_names == ("zip",)


def test_a_rare_value_makes_no_outlier():
    frame = pd.DataFrame({"kind": ["a", "b"] * 99 + ["rare"] * 2, "x": np.arange(200)})
    task = NoShift().apply(Tables().read(frame, ["p", "p", "q", "q"] * 50)).cases[0].task
    assert np.abs(RawFeatures()(task).source.features[:, 1:]).max() < 1


def test_a_category_that_repeats_the_label_is_warned_of():
    with runtime.using(runtime.Runtime()) as run:
        Tables().read({"team": ["a", "b"] * 10, "other": list("ccdd") * 5}, ["p", "q"] * 10)
    assert ["'team'" in warning["message"] for warning in run.warnings] == [True]


@pytest.mark.parametrize(
    ("spell", "suffix"),
    [
        (np.array, ".parquet"),
        (np.ndarray.tolist, ".parquet"),
        (np.ndarray.tolist, ".csv"),
        (str, ".csv"),
        (repr, ".csv"),
        (list, ".csv"),
        (lambda vector: f"[{'; '.join(map(str, vector))}]".replace(".", ","), ".csv"),
    ],
)
def test_vectors_however_they_were_written(load, spell, suffix):
    np.testing.assert_allclose(load({"e": list(map(spell, VECTORS))}, suffix).features, VECTORS)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("", "is missing"),
        ("[1, 2]", "length is not 3"),
        ("[1 ... 2]", "cut short"),
        ("[1, nan, 2]", "not a list of numbers"),
        ("[1, 1e99, 2]", "infinite"),
    ],
)
def test_a_bad_vector_is_pointed_at(load, cell, message):
    with pytest.raises(UsageError, match=f"row 9, column 'e'.*{message}"):
        load({"e": ["1 2 3"] * 7 + [cell]}, vectors="e")


def test_beside_vectors_the_text_only_describes(load, tmp_path):
    path = tmp_path / "e.npy"
    np.save(path, VECTORS)
    dataset = load({"text": MESSAGES}, vectors=str(path))
    assert dataset.text.tolist() == MESSAGES
    assert RawFeatures()(NoShift().apply(dataset).cases[0].task).source.num_features == 3
    assert load({"text": MESSAGES}, vectors=str(path), text="text").text_is_input
    reader = Tables.like(dataset.layout)
    assert reader.read_rows({"e": [[1, 2, 3]]}).features.tolist() == [[1, 2, 3]]
    with pytest.raises(UsageError, match="did not learn from text"):
        reader.read_rows(["hello"])
    before = Tables(nodes=str(tmp_path / "n.csv"), vectors=str(path)).fingerprint()
    np.save(path, VECTORS[:7])
    assert Tables(nodes=str(tmp_path / "n.csv"), vectors=str(path)).fingerprint() != before
    with pytest.raises(UsageError, match=r"each of the 8 rows.*\(7, 3\)"):
        load({"text": MESSAGES}, vectors=str(path))


def test_prose_is_learned_from_beside_numbers_unless_the_columns_are_named(load):
    columns = {"message": MESSAGES, "e0": VECTORS[:, 0]}
    assert (load(columns).text.tolist(), load(columns).text_is_input) == (MESSAGES, True)
    named = load(columns, columns="e0")
    assert (named.text.tolist(), named.text_is_input) == (MESSAGES, False)
    assert Tables.like(named.layout).read_rows({"e0": 1}).text.tolist() == [""]
    assert load(columns, ignore="message").text is None


@pytest.mark.parametrize(("node", "end"), [("300", "300.0"), ("300.0", "300")])
def test_an_edge_finds_an_id_that_pandas_wrote_as_a_float(read, node, end):
    dataset = read(f"id,label,x\n{node},p,1\n7,q,2\n", f"source,target\n{end},7.0\n")
    assert dataset.adjacency.toarray().tolist() == [[0, 1], [1, 0]]
    assert dataset.ids.tolist() == [node, "7"]


@pytest.mark.parametrize(
    ("labels", "is_warned"),
    [
        (["a|b", "b|a"], True),
        (["['a']", "['b']", "['a', 'b']"], True),
        (["a", "b", "a, b"], True),
        (["billing", "billing/refund", "R&D", "C++", "C"], False),
    ],
)
def test_several_labels_in_a_cell(labels, is_warned):
    with runtime.using(runtime.Runtime()) as run:
        Tables().read({"x": list(range(len(labels)))}, labels)
    assert bool(run.warnings) == is_warned
