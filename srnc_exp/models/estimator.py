"""Any scikit-learn classifier, on each node's own features."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.semi_supervised import LabelPropagation, LabelSpreading, SelfTrainingClassifier
from sklearn.utils import get_tags

from srnc_exp import runtime
from srnc_exp.errors import UsageError, require
from srnc_exp.models.base import Model
from srnc_exp.models.rejection_rule import RejectionRule
from srnc_exp.nn.ops.descriptors import stored
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import UNLABELLED, Graph, Matrix, Prediction, Task

_CELLS_AT_ONCE = 1 << 24  # of features that may have to be made dense


@dataclass(eq=False, kw_only=True)
class Estimator(Model):
    """Under open-set shift, a node is `unknown` if its largest probability is too low."""

    estimator: Any
    false_alarms: float = 0.05

    def __post_init__(self) -> None:
        require(
            isinstance(self.estimator, BaseEstimator) and is_classifier(self.estimator),
            f"model.estimator must be a scikit-learn classifier, not {self.estimator!r}.",
        )
        self.build()

    def build(self) -> None:
        self.fitted = clone(self.estimator)
        # With "ovo", an SVC gives a margin for each pair of classes. It is trained alike.
        shapes = [
            key for key in self.fitted.get_params() if key.endswith("decision_function_shape")
        ]
        self.fitted.set_params(**dict.fromkeys(shapes, "ovr"))
        self.rule_ = RejectionRule(self.false_alarms)

    def fit(self, task: Task) -> None:
        self.build()
        seed = int(runtime.generator("estimator").integers(2**31))
        unseeded = [key for key, value in self.fitted.get_params().items() if value is None]
        self.fitted.set_params(**{key: seed for key in unseeded if key.endswith("random_state")})
        nodes, labels = task.train.nodes, task.train.labels
        if _is_semi_supervised(self.fitted):
            nodes, labels = np.arange(len(task.source)), np.full(len(task.source), UNLABELLED)
            labels[task.train.nodes] = task.train.labels
        try:
            self.fitted.fit(self._rows(task.source, nodes), labels)
        except ValueError as error:  # scikit-learn checks its settings here
            raise UsageError(f"{type(self.fitted).__name__} cannot be fitted: {error}") from error
        self.num_trained_ = task.num_trained
        self.rejects_ = task.open_set and task.num_trained == task.num_known
        if self.rejects_:
            known = self._probabilities(task.validation, task.val.nodes)
            self.rule_.fit(1 - known.max(axis=1), known, task)

    def predict(self, graph: Graph) -> Prediction:
        known = self._probabilities(graph, np.arange(len(graph)))
        return self.rule_(1 - known.max(axis=1), known) if self.rejects_ else Prediction(known)

    def state(self) -> dict[str, Any]:
        settings = self.fitted.get_params(deep=False)
        learned = {key: value for key, value in vars(self.fitted).items() if key not in settings}
        holds_others = any(isinstance(v, BaseEstimator) for v in self.fitted.get_params().values())
        require(
            _is_plain(learned) and not holds_others,
            f"{type(self.fitted).__name__} holds objects that only a pickle could store",
        )
        return super().state() | {"estimator": learned}

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        vars(self.fitted).update(state["estimator"])

    def _rows(self, graph: Graph, nodes: np.ndarray) -> Matrix:
        rows = stored(graph.descriptors[nodes])
        if isinstance(rows, np.ndarray) or not get_tags(self.fitted).input_tags.sparse:
            return dense(rows)
        narrow = (rows.indices.astype(np.int32), rows.indptr.astype(np.int32))  # as trees need
        return sp.csr_array((rows.data, *narrow), rows.shape)

    def _probabilities(self, graph: Graph, nodes: np.ndarray) -> np.ndarray:
        found = np.zeros((len(nodes), self.num_trained_))
        step = max(_CELLS_AT_ONCE // graph.num_features, 1)
        for start in range(0, len(nodes), step):
            rows = self._rows(graph, nodes[start : start + step])
            found[start : start + step, self.fitted.classes_] = self._of_seen_classes(rows)
        found[~(found.sum(axis=1) > 0)] = 1  # a row that no label has spread to gets even odds
        return found / found.sum(axis=1, keepdims=True)  # naive Bayes rounds badly in float32

    def _of_seen_classes(self, rows: Matrix) -> np.ndarray:
        if hasattr(self.fitted, "predict_proba"):
            return self.fitted.predict_proba(rows)
        if hasattr(self.fitted, "decision_function"):
            margins = self.fitted.decision_function(rows)
            return softmax(np.c_[-margins, margins] if margins.ndim == 1 else margins, axis=1)
        return self.fitted.predict(rows)[:, None] == self.fitted.classes_


def _is_semi_supervised(estimator: Any) -> bool:
    """Whether it takes the unlabelled rows too, as -1. scikit-learn has no tag that says so."""
    last = estimator[-1] if isinstance(estimator, Pipeline) else estimator
    return isinstance(last, LabelPropagation | LabelSpreading | SelfTrainingClassifier)


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) and _is_plain(item) for key, item in value.items())
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    if isinstance(value, np.ndarray | np.generic) or sp.issparse(value):
        return value.dtype.kind in "biuf"
    return value is None or isinstance(value, int | float | str)
