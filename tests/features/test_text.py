import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srnc_exp.features.raw import RawFeatures
from srnc_exp.features.text import TfIdf
from srnc_exp.features.words import words
from srnc_exp.migrations.models import _upgrade_words
from srnc_exp.models.answers import final_answer
from srnc_exp.review.keywords import telling_words
from srnc_exp.shifts.none import NoShift
from srnc_exp.task import Prediction
from tests.planted import planted_dataset

# What stands between words; two things; and phrases that could go with either.
SCRIPTS = {
    "japanese": ("", "パスワード", "請求書", ["が届かない", "を変更したい", "について", "はどこ"]),
    "korean": (
        "",
        "비밀번호",
        "청구서",
        ["가 안 와요", "를 바꾸고 싶어요", "는 어디에", "에 대해"],
    ),
    "arabic": (" ", "البطاقة", "الفاتورة", ["لم تصل", "مفقودة", "خاطئة", "جديدة"]),
    "khmer": ("", "ពាក្យសម្ងាត់", "វិក្កយបត្រ", ["មិនដំណើរការ", "បាត់", "ថ្មី", "ខុស"]),
    "tamil": (" ", "கடவுச்சொல்", "விலைப்பட்டியல்", ["வரவில்லை", "தவறு", "எங்கே", "வேண்டும்"]),
    "mixed": ("", "wifi", "发票", ["连不上", "在哪里", "有问题", "ไม่ได้"]),
}


def fitted(texts, ngrams=True):
    step = TfIdf(ngrams=ngrams)
    step.fit(texts)
    return step


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("ngrams", [True, False])
def test_texts_of_one_thing_are_alike_and_named_by_it(script, ngrams):
    gap, first, second, phrases = SCRIPTS[script]
    ours, theirs = ([f"{thing}{gap}{phrase}" for phrase in phrases] for thing in (first, second))
    step = fitted(ours[1:] + theirs[1:], ngrams)
    similarity = (step.transform(ours[:1]) @ step.transform(ours[1:] + theirs[1:]).T).toarray()[0]
    assert similarity[:3].min() > similarity[3:].max()
    assert telling_words(np.array(ours), np.array(theirs))[0] == first


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("カード abc 12", "ｶｰﾄﾞ ＡＢＣ １２"),
        ("كتاب", "كِتَـاب"),
        ("카드 café", unicodedata.normalize("NFD", "카드 café")),
        ("office istanbul", "of\u00adﬁce İstanbul"),
    ],
)
def test_spellings_that_a_reader_takes_for_one(plain, other):
    assert words(plain) == words(other)


def test_marks_stay_with_their_words():
    assert words("बिल्ली सोया, தமிழ்") == ["बिल्ली", "सोया", "தமிழ்"]


def test_a_typing_error_keeps_most_of_a_word_and_gibberish_nothing():
    step = fitted(["password reset", "password lost", "invoice lost", "invoice late"])
    rows = step.transform(["password", "passwordd", "xqpasjz", ""]).toarray()
    assert rows[0] @ rows[1] > 0.8
    assert not rows[2:].any()


def test_a_model_that_was_saved_before_cuts_words_as_it_did():
    early = TfIdf()
    learned = {"words_": np.array(["猫门", "सत"], object), "idf_": np.ones(2, np.float32)}
    _upgrade_words(learned)
    early.restore({"values": learned, "modules": {}, "parts": {}})
    rows = early.transform(["猫门 a", "猫门有", "सती"]).toarray()
    assert rows.tolist() == [[1, 0], [0, 0], [0, 1]]


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(max_size=12), min_size=1, max_size=4))
def test_any_text_is_a_unit_row_or_zeros_whatever_its_batch(texts):
    step = fitted([*texts, *texts, "word", "word"])
    rows = step.transform(texts).toarray()
    assert set(np.round((rows**2).sum(axis=1), 4)) <= {0, 1}
    np.testing.assert_array_equal(step.transform(texts[-1:]).toarray()[0], rows[-1])
    telling_words(np.array(texts, object), np.array(["word"]))


def test_a_row_is_blank_only_with_no_word_column_or_edge():
    dataset = replace(planted_dataset(), text=np.array(["", *["some words"] * 159], object))
    no_columns = replace(dataset, features=np.zeros((160, 0), np.float32))
    graphs = [
        RawFeatures()(NoShift().apply(data).cases[0].task).source
        for data in (
            replace(dataset, adjacency=None),
            no_columns,
            replace(no_columns, adjacency=None),
        )
    ]
    assert [(g.wordless.sum(), g.blank.sum()) for g in graphs] == [(1, 0), (1, 0), (1, 1)]

    sure = Prediction(np.tile([0.9, 0.1, 0], (160, 1)), clusters=np.zeros(160, int))
    found = final_answer(sure, graphs[-1].blank, num_known=2, open_set=True)
    assert (found.labels[:2].tolist(), found.clusters[:2].tolist()) == ([2, 0], [-1, 0])
    np.testing.assert_allclose(found.probabilities[:2].max(axis=1), [1 / 3, 0.9])
