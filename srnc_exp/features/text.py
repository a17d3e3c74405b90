"""TF-IDF, with a vocabulary that can be saved without pickle."""

import re
from array import array
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from srnc_exp.errors import require
from srnc_exp.features.words import is_unspaced, words
from srnc_exp.numerics.idf import idf
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.fitted import Fitted
from srnc_exp.store.row_keys import text_hashes
from srnc_exp.store.storage import digest

_FAMILIAR = 2 / 3  # the share of known trigrams that makes up for a text's having no known word
FEWEST_EXPORTED = 5  # different texts must hold a term before an exported model keeps its hash
_PLAIN_WORD = re.compile(r"\w\w+")


class TfIdf(Fitted):
    """A text with nothing that the vocabulary knows becomes a row of zeros."""

    any_script_: bool  # false: a word is two or more letters or digits, and there are no n-grams
    salt_: str  # unless it is empty, `words_` holds salted hashes

    def __init__(self, max_words: int = 20_000, ngrams: bool = False) -> None:
        self.max_words, self.ngrams = max_words, ngrams

    def fit(self, texts: np.ndarray) -> None:
        self.any_script_, self.salt_ = True, ""
        holders = [Counter[str]() for _ in range(3)]
        for text in texts:
            for counter, terms in zip(holders, self._terms(text), strict=True):
                counter.update(set(terms))
        if 2 * sum(n for word, n in holders[0].items() if word.isdecimal()) > holders[0].total():
            del holders[1:]  # they are lists of codes, whose order and spelling mean nothing
        vocabulary: dict[str, int] = {}
        for counter in holders:
            # A term that occurs in one text alone links nothing.
            shared = sorted(term for term, count in counter.items() if count > 1)
            commonest = sorted(shared, key=counter.__getitem__, reverse=True)[: self.max_words]
            vocabulary |= {term: counter[term] for term in sorted(commonest)}
        require(vocabulary, "No word occurs in two texts, so there is nothing to learn.")
        self.words_ = np.array(list(vocabulary), object)
        frequencies = np.array(list(vocabulary.values()))
        self.idf_ = idf(frequencies, len(texts)).astype(np.float32)
        vars(self).pop("_column_of", None)

    def transform(self, texts: np.ndarray) -> sp.csr_array:
        columns, counts, ends = array("i"), array("f"), [0]
        for text in texts:
            found = Counter(self._known_terms(text))
            columns.extend(found)
            counts.extend(found.values())
            ends.append(len(columns))
        indices = np.asarray(columns)
        values = (1 + np.log(counts)) * self.idf_[indices]
        shape = (len(texts), len(self.words_))
        weighted = sp.csr_array((values, indices, np.array(ends, np.int32)), shape)
        weighted.sort_indices()
        return unit_rows(weighted)

    def without_words(self, texts: np.ndarray) -> Self:
        """A copy to hand on, with hashes of the terms that several of the `texts` share.

        Anyone can hash a guess, so the rare terms that would spell out one row are left out.
        """
        distinct = np.array(sorted(set(texts)), object)
        holders = np.bincount(self.transform(distinct).indices, minlength=len(self.words_))
        kept = np.flatnonzero(holders >= FEWEST_EXPORTED)
        require(
            len(kept),
            f"No word occurs in {FEWEST_EXPORTED} different texts, and an exported model keeps no "
            "rarer one. Train on more rows, or keep using the full model.",
        )
        bare = type(self)(self.max_words, self.ngrams)
        bare.any_script_, bare.salt_ = self.any_script_, digest(distinct)[:16]
        hashes = text_hashes(self.words_[kept], bare.salt_.encode())
        order = np.argsort(hashes)  # alphabetical order would narrow a guess down
        bare.words_, bare.idf_ = hashes[order], self.idf_[kept][order]
        return bare

    @cached_property
    def _column_of(self) -> Callable[[str], int | None]:
        columns = {term: column for column, term in enumerate(self.words_.tolist())}
        if not (salt := self.salt_.encode()):
            return columns.get
        return lru_cache(2**16)(lambda term: columns.get(int(text_hashes([term], salt)[0])))

    def __getstate__(self) -> dict[str, Any]:
        """scikit-learn pickles its estimators, and a cached function cannot be pickled."""
        return {key: value for key, value in vars(self).items() if key != "_column_of"}

    def _known_terms(self, text: str) -> list[int]:
        terms = self._terms(text)
        whole, pairs, trigrams = (
            [column for column in map(self._column_of, kind) if column is not None]
            for kind in terms
        )
        # Any text has a few trigrams in common with the vocabulary, by chance.
        usable = whole or len(trigrams) >= _FAMILIAR * len(terms[2])
        return whole + pairs + trigrams if usable else []

    def _terms(self, text: str) -> tuple[list[str], list[str], list[str]]:
        """Words, pairs and trigrams, spelled so that none can be taken for another."""
        if not self.any_script_:
            return _PLAIN_WORD.findall(text.lower()), [], []
        found = words(text)
        if not self.ngrams:
            return [word for word in found if len(word) > 1 or is_unspaced(word)], [], []
        spaced = found if text.isascii() else [word for word in found if not is_unspaced(word)]
        pairs = [f"{first} {second}" for first, second in pairwise(spaced)]
        return found, pairs, list(chain.from_iterable(map(_trigrams, spaced)))


@lru_cache(2**14)
def _trigrams(word: str) -> list[str]:
    padded = f"<{word}>"
    return [f"#{padded[start : start + 3]}" for start in range(len(word))]
