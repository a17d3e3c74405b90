"""Made-up tables of kinds that users report. The tables of text hold the same rows, in order."""

from pathlib import Path

import numpy as np
import pytest

import srnc_exp
from srnc_exp import runtime
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError
from tests.tables import read_rows, write_rows

CASES = Path(__file__).parent / "cases"
ENGLISH = read_rows(CASES / "english-text.csv")
_CLASS_OF = {row["text"].split()[0]: row["label"] for row in ENGLISH if row["label"]}
TRUTH = np.array([_CLASS_OF.get(row["text"].split()[0], "unknown") for row in ENGLISH])
UNLABELLED = np.array([not row["label"] for row in ENGLISH])


def overrides(path, *more):
    return ["model=recommended", "dataset=csv", f"dataset.nodes='{path}'", "threads=1", *more]


def predicted(result):
    return result.nodes.names(result.nodes.predictions)


def load(case, **settings):
    """The dataset, and the kinds of its warnings."""
    with runtime.using(runtime.Runtime()) as run:
        dataset = Tables(nodes=str(CASES / f"{case}.csv"), **settings).load()
    return dataset, [warning["kind"] for warning in run.warnings]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "word"),
    [
        ("chinese-text", "猫"),
        ("japanese-text", "犬"),
        ("hindi-text", "पिल्ला"),
        ("thai-group-words", "สุนัข"),
    ],
)
def test_other_scripts_do_as_well_as_english(case, word):
    result = srnc_exp.run(overrides(CASES / f"{case}.csv"))
    right = predicted(result) == TRUTH
    assert right[UNLABELLED & (TRUTH != "unknown")].mean() > 0.93
    assert right[TRUTH == "unknown"].mean() > 0.9
    assert any(word in keyword for keyword in result.details["groups"][0]["keywords"])


@pytest.mark.slow
@pytest.mark.parametrize("more", [[], ["dataset.text=[grade,humidity]"]])
def test_one_letter_categories_set_the_label(more):
    path = CASES / "category-one-letter.csv"
    expected = ["pass" if row["grade"] in "AB" else "fail" for row in read_rows(path)]
    assert predicted(srnc_exp.run(overrides(path, *more))).tolist() == expected


@pytest.mark.slow
def test_rows_without_a_usable_word_get_no_class_and_no_group(tmp_path):
    blank = [[f"z{n}", text, ""] for n, text in enumerate(["", "???", "xqzjv", "-"] * 10)]
    for n, row in enumerate(blank):
        row[1] = row[1].replace("xqzjv", f"{n}qx{n}")
    rows = [list(row.values()) for row in ENGLISH]
    path = write_rows(tmp_path / "n.csv", [("id", "text", "label"), *rows, *blank])
    result = srnc_exp.run(overrides(path))
    nodes = result.nodes
    assert (nodes.confidence[-40:] < 0.25).all()
    assert (nodes.clusters[-40:] == -1).all()
    assert (predicted(result)[:-40] == TRUTH).mean() > 0.93
    assert any("In 40 of 440 rows" in warning["message"] for warning in result.warnings)


@pytest.mark.slow
def test_a_new_row_without_a_known_word_gets_no_class():
    texts, labels = ([row[key] for row in ENGLISH] for key in ("text", "label"))
    model = srnc_exp.fit(texts, labels, overrides=["model=recommended", "threads=1"])
    found = model.predict(["", "quantum zebra", "sadle wobles"])
    assert found.labels.tolist() == ["unknown", "unknown", "bikes"]
    assert (found.confidence[:2] < 0.25).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    ["accept-a-group", "duplicates-of-known-row", "short-texts-labelled", "under-labelled-class"],
)
def test_uneven_labels_and_copies_make_no_new_class(case):
    unlabelled = [not row["label"] for row in read_rows(CASES / f"{case}.csv")]
    found = predicted(srnc_exp.run(overrides(CASES / f"{case}.csv")))
    assert (found[unlabelled] == "unknown").mean() < 0.07


@pytest.mark.slow
def test_a_new_class_of_eight_rows_in_eight_hundred_is_flagged():
    flagged = predicted(srnc_exp.run(overrides(CASES / "new-class-one-percent.csv"))) == "unknown"
    assert flagged[800:].sum() >= 6 and flagged[:800].mean() < 0.03


def test_a_column_of_vectors_is_read_as_features():
    dataset, _ = load("embedding-column")
    assert dataset.features.shape == (len(dataset), 8)
    np.testing.assert_allclose(dataset.features[0, :3], [-0.54, 1.0, 0.62])


def test_an_array_in_place_of_the_table(tmp_path):
    np.save(tmp_path / "e.npy", np.eye(3))
    with pytest.raises(UsageError, match=r"e\.npy is not.*dataset\.vectors"):
        Tables(nodes=str(tmp_path / "e.npy")).load()


def test_1_and_1_point_0_are_merged_on_request():
    with pytest.raises(UsageError, match=r"'2\.0' is much like the label '2'.*merge_labels"):
        load("labels-1-and-1.0")
    assert load("labels-1-and-1.0", merge_labels=True)[0].class_names == ("0", "1", "2", "3")


def test_minus_one_is_no_label_unless_the_user_says_so():
    dataset, warnings = load("minus-one-for-unlabelled")
    assert dataset.labels.tolist() == load("english-text")[0].labels.tolist()
    assert warnings == ["placeholder_label"]
    dataset, warnings = load("minus-one-for-unlabelled", unlabelled=[])
    assert ("-1" in dataset.class_names, warnings) == (True, [])


@pytest.mark.parametrize(
    ("labels", "classes"),
    [("a b NA nan", "a b"), ("0 1 2 -1", "0 1 2"), ("-1 1", "-1 1"), ("None low", "low None")],
)
def test_a_placeholder_is_no_class_where_it_can_hardly_be_one(read, labels, classes):
    with pytest.warns(UserWarning, match="dataset.unlabelled"):
        dataset = read("x,label\n" + "".join(f"1,{label}\n" for label in labels.split()))
    assert dataset.class_names == tuple(classes.split())


def test_cells_with_several_labels_are_warned_of():
    assert load("multi-label-cells")[1] == ["several_labels"]
