from datetime import date

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from srnc_exp.datasets.splits import stratified_split
from srnc_exp.datasets.tables.columns import as_matrix
from srnc_exp.errors import UsageError
from srnc_exp.task import Dataset


def table(cells, delimiter=","):
    rows = [["label", "x", "text"], *(["p", f'"{cell}"', "t"] for cell in cells)]
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize(
    ("cells", "delimiter", "options", "expected"),
    [
        (["1.234", "2.500"], ",", {}, [1.234, 2.5]),
        (["1,234.5", "2,000"], ",", {}, [1234.5, 2000]),
        (["1.234,5", "2.000"], ";", {}, [1234.5, 2000]),
        (["1.234", "0.5"], ";", {}, [1.234, 0.5]),
        (["1.234", "2"], ";", {"decimal": "comma"}, [1234, 2]),
        (["1,234", "2"], ",", {"decimal": "point"}, [1234, 2]),
        (["1 000 000", "1'200"], ",", {}, [1e6, 1200]),
        (["１２．５", "٣", "४२"], ",", {}, [12.5, 3, 42]),
        (["$3.50", "(2)", "−1", "50%", "1E3"], ",", {}, [3.5, -2, -1, 0.5, 1000]),
        (["TRUE", "false", "Yes"], ",", {}, [1, 0, 1]),
        (["1", "", "N/A", "3"], ",", {}, [1, np.nan, np.nan, 3]),
        (["1", "NaN"], ",", {"missing": 0}, [1, 0]),
    ],
)
def test_number_spellings(read, cells, delimiter, options, expected):
    np.testing.assert_allclose(read(table(cells, delimiter), **options).features.ravel(), expected)


def test_one_column_settles_the_decimal_mark_of_another(read):
    assert read("label;x;y\np;1.234;0,5\n").features.tolist() == [[1234, 0.5]]


@pytest.mark.parametrize(
    ("cells", "delimiter", "message"),
    [
        (["2", "1,234"], ",", "dataset.decimal"),
        (["2", "1.234"], ";", "dataset.decimal"),
        (["0.5", "0,5", "0.25"], ",", "not a number with a decimal point"),
        (["1", "about 2", "3"], ",", "dataset.ignore"),
        (["1", "-inf"], ",", "infinite"),
        (["1", "1e300"], ",", "infinite or past"),
    ],
)
def test_doubtful_numbers_are_refused(read, cells, delimiter, message):
    with pytest.raises(UsageError, match=f"row 3, column 'x'.*{message}"):
        read(table(cells, delimiter))


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%m/%d/%Y %I:%M %p", "%d-%b-%y"),
        *("%Y-%m-%dT23:30:00-05:00", "%A, %B %d, %Y", "%d %B %Y"),
    ],
)
def test_date_spellings(read, spelling):
    days = [date(2024, 2, 1), date(2023, 8, 31), date(2023, 9, 5)]
    assert read(table(day.strftime(spelling) for day in days), time="x").time.tolist() == days


def test_a_date_with_two_readings_needs_the_option(read):
    for cells in (["01/02/2024", "03/04/2024"], ["01/02/24", "24/01/15"]):
        with pytest.raises(UsageError, match=r"row 2.*dataset\.day_first"):
            read(table(cells), time="x")
        assert read(table(cells), time="x", day_first=True).time[0].item() == date(2024, 2, 1)
    with pytest.raises(UsageError):
        read(table(["13/02/2024", "02/13/2024"]), time="x")


def test_years_stay_years(read):
    assert read(table(["2019", "2020.0"]), time="x").time.tolist() == [2019, 2020]
    with pytest.raises(UsageError, match="row 3, column 'x': an empty cell is not a year"):
        read(table(["2019", ""]), time="x")


def test_class_order_depends_on_no_row(read):
    labels = ["c10", "B", "c2", "a"]
    for order in (labels, labels[::-1]):
        content = "label,x\n" + "".join(f"{label},1\n" for label in order)
        assert read(content).class_names == ("a", "B", "c2", "c10")


@pytest.mark.parametrize("spelling", ["{:.1f}", "{:.18e}", "{:.1E}"])
def test_labels_that_were_written_as_floats(read, spelling):
    content = "label,x\n" + "".join(f"{spelling.format(label)},1\n" for label in (0, 12))
    assert read(content + ",1\n").class_names == ("0", "12")


def test_like_labels_merge_on_request(read):
    content = "label,x\nBilling,1\nbilling.,2\n"
    assert read(content, merge_labels=True).class_names == ("billing",)
    assert read(content, merge_labels=False).labels.tolist() == [0, 1]


def test_a_split_column_is_kept_unless_another_split_is_asked_for(read):
    content = "label,x,split\np,1,Train\np,2,validation\nq,3,test\nq,4,\n"
    assert [rows.tolist() for rows in vars(read(content).split).values()] == [[0], [1], [2]]
    assert read(content, split_seed=1).split.train.tolist() == [0, 1, 2, 3]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(-1, 4), min_size=1, max_size=40), st.floats(0, 0.49))
def test_a_drawn_split_parts_the_labelled_rows_and_trains_every_class(labels, share):
    labels = np.array(labels)
    dataset = Dataset("rows", np.ones((len(labels), 1), np.float32), labels, (), None)
    split = stratified_split(dataset, 0, share, share, None)
    assert sorted(np.r_[*vars(split).values()]) == np.flatnonzero(labels >= 0).tolist()
    assert set(labels[split.train]) == set(labels) - {-1}


def test_only_columns_like_word_counts_stay_sparse():
    words = np.eye(20, dtype=np.float32)
    assert sp.issparse(as_matrix(words))
    with_price = np.c_[words, np.full(20, 100, np.float32)]
    for other in (-words, words + 1, words[:, :5], with_price):
        assert isinstance(as_matrix(other), np.ndarray)
