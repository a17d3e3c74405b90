"""Columns that look like numbers and are ids, counters or lists of codes; and leaks."""

import numpy as np
import pandas as pd
import pytest

import srnc_exp
from srnc_exp import runtime
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError

COUNT = 300
RANDOM = np.random.default_rng(0)
LABELS = RANDOM.integers(3, size=COUNT)
NOISE = RANDOM.normal(size=(2, COUNT)).round(3)
QUICK = ["model=logreg", "shift=none", "graph=none"]


def drawn(low, high, *shape):
    return np.random.default_rng(1).integers(low, high, (COUNT, *shape))


def joined(rows, mark=","):
    return [mark.join(map(str, row)) for row in rows]


@pytest.fixture(params=["file", "frame"])
def load(request, tmp_path):
    def loaded(columns, **settings):
        frame = pd.DataFrame({"label": LABELS, "a": NOISE[0], **columns})
        if request.param == "frame":
            return Tables(**settings).read(frame)
        frame.to_csv(tmp_path / "n.csv", index=False)
        return Tables(nodes=str(tmp_path / "n.csv"), **settings).load()

    return loaded


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("ticket", 5000 + np.arange(COUNT)),
        ("ticket", RANDOM.permutation(COUNT) * 10),
        ("ticket", np.cumsum(drawn(1, 6))),
        ("ticket", np.r_[np.nan, np.arange(1, COUNT)]),
        ("tweet", drawn(10**17, 9 * 10**18)),
        ("created", drawn(1_700_000_000, 1_730_000_000)),
        ("customerId", drawn(1, 200)),
        ("Order No.", drawn(1, 10**6)),
    ],
)
def test_ids_and_counters_are_left_out(load, name, values):
    assert load({name: values}).feature_names == ("a",)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("income", drawn(20_000, 150_000)),
        ("age", drawn(18, 90)),
        ("paid", drawn(0, 500)),
        ("number of visits", drawn(0, 10**5)),
        ("quality index", drawn(0, 300)),
        ("price", [f"{value:,}" for value in drawn(10**8, 10**9) // drawn(1, 30)[::-1]]),
        ("price", [f"{value:,}.50" for value in drawn(10**5, 10**6)]),
        ("length", [f"{value / 100:.2f}".replace(".", ",") for value in drawn(0, 10**5)]),
    ],
)
def test_measurements_are_kept(load, name, values):
    assert load({name: values}).feature_names == ("a", name)


def test_an_id_with_few_values_is_a_category(load):
    assert load({"store_id": drawn(1, 3)}).feature_names == ("a", "store_id=1", "store_id=2")


def test_a_rising_column_is_refused_until_a_setting_decides(load):
    columns = {"size": np.cumsum(drawn(1, 2000))}
    with pytest.raises(UsageError, match=r"'size'.*dataset\.ignore.*dataset\.keep"):
        load(columns)
    assert load(columns, keep="size").feature_names == ("a", "size")
    assert load(columns, ignore="size").feature_names == ("a",)


@pytest.mark.parametrize(
    "cells",
    [
        joined(drawn(100, 1000, 3)),
        joined(drawn(100, 1000, 2)),
        joined(drawn(1, 1000, 3)),
        joined(drawn(100, 1000, 4), " "),
        joined(drawn(1, 50, 2), ";"),
        joined([row[: 1 + row[0] % 4] for row in drawn(1, 5000, 4)]),
        [str(row[: 1 + row[0] % 4].tolist()) for row in drawn(1, 500, 4)],
        [f"E{a}.9|I{b}" for a, b in drawn(10, 30, 2)],
    ],
)
def test_lists_of_codes_are_text(load, cells):
    dataset = load({"tags": cells})
    assert (dataset.feature_names, dataset.text.tolist()) == (("a",), cells)


def test_lists_of_different_whole_numbers_may_be_codes_or_vectors(load):
    columns = {"tags": [[a, a + b, a + 2 * b] for a, b in drawn(1, 99, 2).tolist()]}
    with pytest.raises(UsageError, match=r"dataset\.vectors.*dataset\.text"):
        load(columns)
    assert load(columns, vectors="tags").features.shape == (COUNT, 4)
    assert load(columns, text="tags").features.shape == (COUNT, 1)


def test_names_are_not_taken_for_classes(load):
    with pytest.raises(UsageError, match=r"holds names.*such as zone"):
        load({"label": [f"Station {n}" for n in range(COUNT)], "zone": LABELS})


def test_a_number_that_only_labelled_rows_have_is_left_out(load):
    labels = np.where(np.arange(COUNT) < 200, LABELS, np.nan)
    assert load({"label": labels, "hours": NOISE[1] + 0 * labels}).feature_names == ("a",)


@pytest.mark.parametrize(
    ("values", "is_warned"),
    [
        (np.array([7, 3, 5])[LABELS], True),
        (LABELS * 100 + drawn(0, 12), True),
        (LABELS * 10 + NOISE[1], True),
        ([f"team {c}-{n}" for c, n in zip(LABELS, drawn(0, 4), strict=True)], True),
        (np.where(np.arange(COUNT) < 3, 9, LABELS), True),
        (LABELS * 2 + NOISE[1], False),
        (drawn(0, 3), False),
    ],
)
def test_a_column_that_restates_the_label_is_warned_of(load, values, is_warned):
    with runtime.using(runtime.Runtime()) as run:
        load({"team": values})
    assert ["'team'" in warning["message"] for warning in run.warnings] == [True] * is_warned


@pytest.mark.parametrize(
    "columns", [{"b": NOISE[1]}, {"text": joined(drawn(0, 99, 5).astype(str), " w")}]
)
def test_copies_of_a_row_stay_on_one_side_of_the_split(columns):
    frame = pd.DataFrame({"label": LABELS, "a": NOISE[0], **columns})
    frame = pd.concat([frame] * 3).assign(ticket=np.arange(3 * COUNT))
    sets = [set(rows % COUNT) for rows in vars(Tables().read(frame).split).values()]
    assert sum(map(len, sets)) == COUNT
    assert len(sets[2]) == pytest.approx(COUNT / 5, abs=2)


def test_rows_that_are_equal_by_chance_are_no_copies():
    dataset = Tables().read({"kind": [f"k{n}" for n in drawn(0, 9)]}, LABELS)
    assert dataset.features[dataset.split.train].any(axis=0).all()


def test_a_frame_follows_the_rules_of_a_file():
    frame = pd.DataFrame(np.eye(3)[LABELS] * 5 + NOISE[:1].T, columns=list("abc"))
    model = srnc_exp.fit(frame.assign(label=LABELS), LABELS, overrides=QUICK)
    assert model.result.trained.dataset.feature_names == ("a", "b", "c")
    assert (model.predict(frame[list("cab")].rename(columns=str.upper)).labels == LABELS).all()
    with pytest.raises(UsageError, match="no column 'a'"):
        model.predict(frame.set_axis(list("xyz"), axis=1))


def test_a_missing_number_gets_the_training_rows_median_in_a_run_and_in_predict():
    split = np.array(["train", "val", "test"])[np.arange(COUNT) % 3]
    values = np.where(split == "train", NOISE[1], 50 + NOISE[1])
    median = np.float32(np.median(values[split == "train"]))
    values[[1, 2]] = np.nan
    frame = pd.DataFrame({"label": LABELS, "a": NOISE[0], "b": values, "split": split})
    model = srnc_exp.fit(frame, overrides=QUICK)
    assert model.result.trained.dataset.features[[1, 2], 1] == pytest.approx(median)
    for each in (model, model.export()):
        rows = {"a": [0.5, 0.5, np.median(NOISE[0, ::3]), None], "b": [median, None, 1, 1]}
        found = each.predict(rows).probabilities
        np.testing.assert_allclose(found[::2], found[1::2], atol=1e-5)


def test_later_periods_have_no_say_in_a_missing_number():
    years = 2000 + np.arange(COUNT) // 30
    values = np.where(np.arange(COUNT) % 7, np.where(years < 2003, 1.5, 99.5), np.nan)
    frame = pd.DataFrame({"label": LABELS, "a": NOISE[0], "b": values, "year": years})
    words = [*QUICK, "shift=temporal", "dataset.time=year", "dataset.missing=mean"]
    words += ["shift.train_end=2002", "shift.val_end=2005", "shift.test_ends=[2009]"]
    assert (
        srnc_exp.fit(frame, overrides=words).result.trained.dataset.features[::7, 1] == 1.5
    ).all()


@pytest.mark.parametrize("telling", ["text", "numbers", "tail"])
def test_neither_text_nor_numbers_nor_a_few_extremes_silence_the_rest(telling):
    words = drawn(0, 40, 8) + 40 * LABELS[:, None] * (telling == "text")
    numbers = 4 * LABELS * (telling != "text") + NOISE[1]
    if telling == "tail":
        numbers = np.exp(numbers / 2) * np.where(np.arange(COUNT) < 3, 1e6, 1)
    frame = pd.DataFrame({"note": [f"w{text}" for text in joined(words, " w")], "b": numbers})
    result = srnc_exp.fit(frame, LABELS, overrides=["model=recommended", "shift=none"]).result
    assert result.metrics["test"]["micro_f1"] > 0.85
