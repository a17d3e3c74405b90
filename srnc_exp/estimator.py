"""`model=recommended` as a scikit-learn classifier."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from srnc_exp import api, runtime
from srnc_exp.datasets.tables.frames import is_numeric_frame, is_table
from srnc_exp.errors import UsageError
from srnc_exp.inference.predictions import Predictions
from srnc_exp.shifts.open_set import unknown_name
from srnc_exp.task import UNLABELLED


class OpenWorldClassifier(ClassifierMixin, BaseEstimator):
    """Learns from labelled and unlabelled rows, and finds new classes among the unlabelled.

    `X` is an array, a list of texts or a data frame. In `y`, -1, None, NaN and "" mean no label.
    If a row has none, `classes_` includes `unknown_label_`: -1, or "unknown" among strings.
    The first three parameters are the model's settings of those names; `overrides` are any others.

    `transduction_` has the full model's label for each fitted row, and `groups_` the groups that
    it found. `predict` uses the exported model, `model_`, which scores each row by itself.
    """

    def __init__(
        self,
        false_alarms: float | None = None,
        false_discoveries: float | None = None,
        num_new_classes: int | None = None,
        overrides: Sequence[str] = (),
        random_state: int | None = 0,
    ) -> None:
        self.false_alarms = false_alarms
        self.false_discoveries = false_discoveries
        self.num_new_classes = num_new_classes
        self.overrides = overrides
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        if y is None:
            raise ValueError("This classifier requires y to be passed, but the target y is None.")
        X = self._checked(X, reset=True)
        y = column_or_1d(_keeping_types(y), warn=True)
        check_consistent_length(X, y)
        is_open = _is_unlabelled(y)
        given = np.array(y[~is_open].tolist())
        check_classification_targets(given)
        known, codes = np.unique(given, return_inverse=True)
        if len(known) < 2:
            raise ValueError(f"Training needs two classes or more, and has {len(known)} class.")
        labels = np.full(len(y), UNLABELLED)
        labels[~is_open] = codes

        try:
            full = api.fit(X, labels, overrides=self._overrides(bool(is_open.any())))
            self.model_ = full.export()
        except UsageError as error:
            raise ValueError(str(error)) from None
        assert full.result is not None
        for warning in full.result.warnings:
            runtime.warn(**warning)
        self.unknown_label_ = (
            unknown_name(known.tolist()) if known.dtype.kind == "U" else UNLABELLED
        )
        # The model's classes, in its own order.
        self._names = np.append(known, [self.unknown_label_]) if is_open.any() else known
        self.classes_ = np.sort(self._names)
        self.transduction_ = self._names[full.result.nodes.predictions]
        self.clusters_ = full.result.nodes.clusters
        self.groups_ = full.result.details.get("groups", [])
        return self

    def predict(self, X: Any) -> np.ndarray:
        labels = self._predictions(X).labels
        return self._names[labels]

    def predict_proba(self, X: Any) -> np.ndarray:
        probabilities = self._predictions(X).probabilities.astype(float)
        return probabilities[:, np.argsort(self._names)] / probabilities.sum(axis=1, keepdims=True)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy on the rows that have a label. One without has no right answer."""
        y, predicted = column_or_1d(_keeping_types(y)), self.predict(X)
        check_consistent_length(predicted, y, sample_weight)
        if not (labelled := ~_is_unlabelled(y)).any():
            raise ValueError("No row has a label, so there is nothing to score.")
        weights = None if sample_weight is None else np.asarray(sample_weight)[labelled]
        return float(np.average(predicted[labelled] == y[labelled], weights=weights))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _predictions(self, X: Any) -> Predictions:
        check_is_fitted(self)
        try:
            return self.model_.predict(self._checked(X, reset=False))
        except UsageError as error:
            raise ValueError(str(error)) from None

    def _checked(self, X: Any, reset: bool) -> Any:
        """Texts and frames go through the table reader as they are."""
        if not is_table(X):
            return validate_data(self, X, accept_sparse="csr", reset=reset)
        if is_numeric_frame(X):  # for scikit-learn's record of its columns
            validate_data(self, X, reset=reset, skip_check_array=True)
        return X

    def _overrides(self, is_open: bool) -> list[str]:
        seed = self.random_state
        if not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31)
        names = ("false_alarms", "false_discoveries", "num_new_classes")
        own = [f"model.{n}={value}" for n in names if (value := getattr(self, n)) is not None]
        shift = "shift=open_set" if is_open else "shift=none"
        return [
            "model=recommended",
            shift,
            "dataset.test_share=0",
            f"seed={seed}",
            *own,
            *self.overrides,
        ]


def _is_unlabelled(y: np.ndarray) -> np.ndarray:
    return pd.isna(y) | np.isin(y.astype(str), ["-1", "-1.0", ""])


def _keeping_types(y: Any) -> Any:
    """NumPy would turn the NaN in a list of strings into the text "nan"."""
    return np.array(y, object) if isinstance(y, list) and np.asarray(y).dtype.kind == "U" else y
