"""The words or columns that tell a group of rows from the rest."""

import unicodedata
from collections import Counter

import numpy as np

from srnc_exp.features.words import characters, is_unspaced, runs, stretches
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Matrix

_KEYWORDS = 8
_TEXT_READ = 1000  # characters
_UNSPACED_READ = 200  # characters of a script without spaces, each of which starts many stretches
_LONGEST_STRETCH = 16  # characters
_NEARLY_ALWAYS = 0.8
_FUNCTION_WORDS = frozenset(
    runs("""
    about after again all also am an and any are as at be because been before being between both
    but by can could did do does during each for from get had has have he her here him his how if
    in into is it its ll me more most much my no not of off on or other our out over please re she
    should so some such than that the their them then there these they this those through to too
    under up us ve very was we were what when where which while who why will with would you your
    """)
)
_LEAST_GAP = 0.5  # standard deviations between a group's mean and the rest's


def telling_words(inside: np.ndarray, outside: np.ndarray) -> list[str]:
    """Words that many of the group's texts have, and few of the others."""
    ours = Counter(term for text in inside for term in _terms(text))
    theirs = Counter(term for text in outside for term in _terms(text) if term in ours)
    terms = sorted(ours.keys() - _fragments(ours))
    share = np.array([ours[term] for term in terms]) / len(inside)
    elsewhere = np.array([theirs[term] + 1 for term in terms]) / (len(outside) + 2)
    scores = share * np.log(np.maximum(share / elsewhere, 1))
    chosen: list[str] = []
    for position in np.argsort(-scores, kind="stable"):
        if len(chosen) == _KEYWORDS or scores[position] <= 0:
            break
        term = terms[position]
        if not is_unspaced(term) or not any(term in other or other in term for other in chosen):
            chosen.append(term)
    return chosen


def telling_columns(inside: Matrix, outside: Matrix, names: tuple[str, ...]) -> list[str]:
    """Such as "high price". Sparse columns are words, which tell only by their presence."""
    is_sparse = not isinstance(inside, np.ndarray)
    inside, outside = dense(inside), dense(outside)
    spread = np.sqrt((inside.var(axis=0) + outside.var(axis=0)) / 2) + 1e-12
    gaps = (inside.mean(axis=0) - outside.mean(axis=0)) / spread
    gaps[[not name for name in names]] = 0
    if is_sparse:
        return [names[column] for column in _best(gaps, 0)]
    # The value of a category, as in "plan=free", tells only by its presence too.
    is_value = np.array(["=" in name for name in names]) & np.isin(inside, (0, 1)).all(axis=0)
    return [
        names[c] if is_value[c] else f"{'high' if gaps[c] > 0 else 'low'} {names[c]}"
        for c in _best(np.where(is_value, gaps, np.abs(gaps)), _LEAST_GAP)
    ]


def _terms(text: str) -> set[str]:
    """The words or, in a script without spaces, every stretch that may be one."""
    terms, left = set(), _UNSPACED_READ
    for run in runs(text[:_TEXT_READ]):
        if is_unspaced(run):
            terms.update(stretches(run[: max(left, 0)], range(1, _LONGEST_STRETCH + 1)))
            left -= len(run)
        elif len(run) > 1:
            terms.add(run)
    return terms - _FUNCTION_WORDS


def _fragments(ours: Counter[str]) -> set[str]:
    """Stretches that are no words: lone letters, and those that nearly always go on alike."""
    found = set()
    for term in filter(is_unspaced, ours):
        pieces = characters(term)
        if len(pieces) == 1 and not unicodedata.name(term[0], "").startswith(("CJK", "HANGUL")):
            found.add(term)
        for part in (term[len(pieces[0]) :], term[: -len(pieces[-1])]):
            if ours[term] >= _NEARLY_ALWAYS * ours[part]:
                found.add(part)
    return found


def _best(scores: np.ndarray, above: float) -> np.ndarray:
    best = np.argsort(-scores, kind="stable")[:_KEYWORDS]
    return best[scores[best] > above]
