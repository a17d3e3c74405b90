import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from srnc_exp.store.storage import digest, read_tree, replacing, write_tree

leaves = st.one_of(
    st.none(),
    st.integers(),
    st.text(),
    arrays(st.sampled_from([np.float32, np.int64, bool]), st.sampled_from([(), (0,), (2, 3)])),
)
trees = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(tree=trees)
def test_any_tree_comes_back_as_it_was(tree, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "tree"
    write_tree(path, tree)
    np.testing.assert_equal(read_tree(path), tree)
    assert digest(read_tree(path)) == digest(tree)


def test_sparse_arrays_texts_dates_and_views_come_back(tmp_path):
    matrix = np.arange(6.0).reshape(2, 3)
    days = np.array(["2020-02-29"], "datetime64[D]")
    write_tree(tmp_path / "t", (sp.csr_array(matrix), np.array(["007", "é"]), days, matrix.T))
    sparse, texts, dates, view = read_tree(tmp_path / "t")
    np.testing.assert_array_equal(sparse.toarray(), matrix)
    np.testing.assert_array_equal(view, matrix.T)
    assert texts.tolist() == ["007", "é"]
    assert dates.dtype == days.dtype and dates == days


def test_digest_tells_shapes_and_types_apart():
    zeros = np.zeros(4, np.int32)
    assert len({digest(zeros), digest(zeros.reshape(2, 2)), digest(zeros.view(np.float32))}) == 3


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]
