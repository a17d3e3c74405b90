"""With a stand-in for sentence-transformers, whose vector counts a text's letters a and b."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from srnc_exp.errors import UsageError
from srnc_exp.features import pretrained
from srnc_exp.features.pretrained import Pretrained
from srnc_exp.features.sentences import SentenceFeatures
from srnc_exp.migrations.models import upgraded_export
from srnc_exp.shifts.none import NoShift
from srnc_exp.store.storage import read_tree, write_tree
from tests.planted import planted_dataset

TEXT = np.array(["a", "bb", "abb", "aab"] * 40, object)


class NotOnHub(Exception):
    pass


@pytest.fixture
def hub(monkeypatch):
    """Holds the weight of each commit, the files that are not cached, and what was asked."""
    hub = SimpleNamespace(weights={"one": 1}, main="one", uncached=set(), online=True)
    hub.asked, hub.prompts, hub.default_prompt = [], {}, None

    class Letters:
        max_seq_length = 20
        tokenizer = SimpleNamespace(
            encode=lambda text, **_: list(text.encode()), decode=lambda ids: bytes(ids).decode()
        )

        def __init__(self, name, revision, **_):
            self.weight = hub.weights[revision or hub.main] + 9 * len(hub.uncached)
            self.prompts, self.default_prompt_name = hub.prompts, hub.default_prompt

        def state_dict(self):
            return {"weight": torch.tensor(self.weight)}

        def encode(self, texts, prompt, **_):
            hub.asked += texts
            read = [((prompt or "") + text)[: self.max_seq_length] for text in texts]
            return np.array([[self.weight * t.count("a"), t.count("b") + 0.01] for t in read])

    def download(repo, file, **_):
        if not hub.online:
            raise NotOnHub
        hub.uncached.remove(file)

    modules = {
        "sentence_transformers": SimpleNamespace(SentenceTransformer=Letters),
        "huggingface_hub": SimpleNamespace(
            errors=SimpleNamespace(EntryNotFoundError=NotOnHub),
            hf_hub_download=download,
            try_to_load_from_cache=lambda repo, file, folder, revision: (
                None if file in hub.uncached else f"snapshots/{revision or hub.main}/{file}"
            ),
        ),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pretrained, "find_spec", modules.get)
    return hub


def task_with(text):
    return NoShift().apply(replace(planted_dataset(sparse=False), text=text)).cases[0].task


def restored(state, tmp_path):
    write_tree(tmp_path / "state", state)
    step = SentenceFeatures(model="some/letters")
    step.restore(read_tree(tmp_path / "state"))
    return step


def with_a_new_text(step):
    return step.transform(replace(task_with(TEXT).source, text=np.r_[TEXT[:-1], ["ab"]])).features


def test_a_saved_step_embeds_only_new_texts(hub, tmp_path):
    step = SentenceFeatures(model="some/letters")
    before = step(task_with(TEXT)).source.features
    assert before.shape == (160, 32 + 2)
    hub.asked.clear()
    after = with_a_new_text(restored(step.state(), tmp_path))
    np.testing.assert_array_equal(after[:-1], before[:-1])
    assert "ab" in hub.asked and not set(TEXT) & set(hub.asked)


@pytest.mark.parametrize("exported", [False, True])
def test_a_saved_step_keeps_its_revision_and_refuses_other_weights(hub, tmp_path, exported):
    step = SentenceFeatures(model="some/letters")
    step(task_with(TEXT))
    state = (step.for_export() if exported else step).state()
    wanted = with_a_new_text(restored(state, tmp_path))
    hub.weights["two"], hub.main = -3, "two"
    np.testing.assert_array_equal(with_a_new_text(restored(state, tmp_path)), wanted)
    hub.weights["one"] = -3
    with pytest.raises(UsageError, match="other vectors than when this model was trained"):
        with_a_new_text(restored(state, tmp_path))


def test_a_step_of_format_1_is_checked_against_its_texts_and_exported_without_them(hub, tmp_path):
    step = SentenceFeatures(model="some/letters")
    step(task_with(TEXT))
    state = step.state()
    kept = ("texts_", "vectors_", "mean_", "skips_empty_")
    values = state["parts"]["text_"]["values"]
    state["parts"]["text_"]["values"] = {key: values[key] for key in kept}
    upgraded_export({"format": 1, "features": state, "student": {}, "settings": {"dataset": {}}})
    np.testing.assert_array_equal(with_a_new_text(restored(state, tmp_path)), with_a_new_text(step))
    assert "aab" not in str(restored(state, tmp_path).for_export().state())
    hub.weights["one"] = -3
    with pytest.raises(UsageError, match="other vectors"):
        with_a_new_text(restored(state, tmp_path))


def test_half_a_download_is_completed_or_refused(hub):
    whole = Pretrained("some/letters").weights_hash()
    hub.uncached, hub.online = {"modules.json"}, False
    with pytest.raises(UsageError, match=r"only partly downloaded: modules\.json"):
        Pretrained("some/letters")
    hub.online = True
    assert Pretrained("some/letters").weights_hash() == whole


def test_the_end_of_a_long_text_counts(hub):
    (vector,) = Pretrained("some/letters").embed(["a" * 24 + "b" * 24], "")
    np.testing.assert_allclose(vector, [0.5**0.5] * 2, atol=0.01)


@pytest.mark.parametrize(
    ("prompts", "default", "setting", "used"),
    [
        ({"query": "q: ", "document": ""}, None, None, ""),
        ({"query": "q: ", "Classification": "c: ", "document": "d: "}, None, None, "c: "),
        ({"query": "q: ", "document": "d: "}, "query", None, "q: "),
        ({"document": "d: "}, None, "mine: ", "mine: "),
    ],
)
def test_the_prompt(hub, prompts, default, setting, used):
    hub.prompts, hub.default_prompt = prompts, default
    step = SentenceFeatures(model="some/letters", prompt=setting)
    step(task_with(TEXT))
    assert step.text_.prompt_ == used


def test_what_is_lacking_is_named(monkeypatch):
    with pytest.raises(UsageError, match=r"features\.model="):
        SentenceFeatures().check(task_with(TEXT))
    with pytest.raises(UsageError, match=r"dataset\.text"):
        SentenceFeatures(model="any").check(task_with(None))
    monkeypatch.setattr(pretrained, "find_spec", lambda name: None)
    with pytest.raises(UsageError, match="pip install"):
        SentenceFeatures(model="any")(task_with(TEXT))


def test_an_exported_step_holds_no_text_and_an_empty_text_is_no_point(hub):
    step, task = SentenceFeatures(model="some/letters"), task_with(np.r_[[""], TEXT[1:]])
    before, bare = step(task).source, step.for_export()
    assert np.flatnonzero(before.wordless).tolist() == [0]
    np.testing.assert_array_equal(bare.transform(task.source).features, before.features)
    assert (bare.text_.texts_, len(bare.text_.vectors_), "bb" in step.text_.texts_) == ([], 0, True)
