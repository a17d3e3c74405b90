"""TF-IDF, with a vocabulary that can be saved without pickle."""

import numpy as np
import scipy.sparse as sp
from sklearn.feature_extraction.text import CountVectorizer

from srnc_exp.errors import UsageError
from srnc_exp.nn.scaling import unit_rows
from srnc_exp.store.fitted import Fitted


class TfIdf(Fitted):
    def __init__(self, max_words: int = 20_000) -> None:
        self.max_words = max_words

    def fit(self, texts: np.ndarray) -> None:
        # A word that occurs in one text alone links nothing.
        counter = CountVectorizer(min_df=2, max_features=self.max_words, binary=True)
        try:
            frequencies = np.asarray(counter.fit_transform(texts).sum(axis=0)).ravel()
        except ValueError:
            raise UsageError("No word occurs in two texts, so there is nothing to learn.") from None
        self.words_ = counter.get_feature_names_out()
        self.idf_ = (np.log((1 + len(texts)) / (1 + frequencies)) + 1).astype(np.float32)

    def transform(self, texts: np.ndarray) -> sp.csr_array:
        counter = CountVectorizer(vocabulary=self.words_, dtype=np.float32)
        counts = sp.csr_array(counter.transform(texts))
        counts.data = (1 + np.log(counts.data)) * self.idf_[counts.indices]
        return unit_rows(counts)
