from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from srnc_exp.errors import UsageError
from srnc_exp.features import sentences
from srnc_exp.features.sentences import SentenceEncoder, SentenceFeatures
from srnc_exp.shifts.none import NoShift
from srnc_exp.store.storage import read_tree, write_tree
from tests.planted import planted_dataset


def task_with(text):
    return NoShift().apply(replace(planted_dataset(sparse=False), text=text)).cases[0].task


TEXT = np.array(["a", "bb", "abb", "aab"] * 40, object)


def test_a_saved_step_embeds_only_new_texts(monkeypatch, tmp_path):
    asked = []

    def encode(texts, show_progress_bar):
        asked.extend(texts)
        return np.array([[text.count("a"), text.count("b")] for text in texts])

    monkeypatch.setattr(SentenceEncoder, "_network", SimpleNamespace(encode=encode))
    step, task = SentenceFeatures(model="letters"), task_with(TEXT)
    before = step(task).source.features
    assert set(asked) == {"a", "bb", "abb", "aab"}
    asked.clear()
    assert before.shape == (160, 32 + 2)
    write_tree(tmp_path / "state", step.state())
    restored = SentenceFeatures(model="letters")
    restored.restore(read_tree(tmp_path / "state"))
    after = restored.transform(replace(task.source, text=np.r_[TEXT[:-1], ["new"]])).features
    np.testing.assert_array_equal(after[:-1], before[:-1])
    assert asked == ["new"]


def test_what_is_lacking_is_named(monkeypatch):
    with pytest.raises(UsageError, match=r"features\.model="):
        SentenceFeatures().check(task_with(TEXT))
    with pytest.raises(UsageError, match=r"dataset\.text"):
        SentenceFeatures(model="any").check(task_with(None))
    monkeypatch.setattr(sentences, "find_spec", lambda name: None)
    with pytest.raises(UsageError, match="pip install"):
        SentenceFeatures(model="any")(task_with(TEXT))


def test_an_exported_step_holds_no_text_and_an_empty_text_is_no_point(monkeypatch):
    def encode(texts, show_progress_bar):
        return np.array([[text.count("a"), text.count("b")] for text in texts])

    monkeypatch.setattr(SentenceEncoder, "_network", SimpleNamespace(encode=encode))
    step, task = SentenceFeatures(model="letters"), task_with(np.r_[[""], TEXT[1:]])
    before, bare = step(task).source, step.for_export()
    assert np.flatnonzero(before.wordless).tolist() == [0]
    np.testing.assert_array_equal(bare.transform(task.source).features, before.features)
    assert (bare.text_.texts_, len(bare.text_.vectors_), "bb" in step.text_.texts_) == ([], 0, True)
