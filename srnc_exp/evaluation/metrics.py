"""Scores of predictions against labels, as fractions of 1."""

import sys

import numpy as np

_CALIBRATION_BINS = 15
_LEAST_PROBABILITY = 1e-7  # or one sure mistake would make the mean infinite


def confusion_matrix(labels: np.ndarray, predicted: np.ndarray, num_classes: int) -> np.ndarray:
    """Counts with a row per true class and a column per predicted one."""
    cells = np.bincount(labels * num_classes + predicted, minlength=num_classes**2)
    return cells.reshape(num_classes, num_classes)


def classification_metrics(confusion: np.ndarray) -> dict[str, float]:
    """`macro_recall` is what SRNC's Equation 15 calls Macro-F1; `macro_f1` is the usual one."""
    hits, true, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    seen = true + predicted > 0
    return {
        "micro_f1": float(hits.sum() / true.sum()),
        "macro_f1": float(np.mean(2 * hits[seen] / (true + predicted)[seen])),
        "macro_recall": float(np.mean(hits[true > 0] / true[true > 0])),
    }


def open_set_metrics(
    is_unknown: np.ndarray, flagged: np.ndarray, unknown_score: np.ndarray
) -> dict[str, float]:
    """Those that are defined for these nodes. Unknown is the positive class, but in `*_known`."""
    metrics = {}
    if is_unknown.any():
        metrics["unknown_recall"] = flagged[is_unknown].mean()
    if not is_unknown.all():
        metrics["false_alarm_rate"] = flagged[~is_unknown].mean()
    if len(metrics) == 2:
        score = unknown_score.astype(np.float64)
        for side, positives, ranks in (("", is_unknown, score), ("_known", ~is_unknown, -score)):
            true, false = _counts_above_each_cut(positives, ranks)
            recall, false_rate = true / true[-1], false / false[-1]
            metrics.setdefault("auroc", np.diff(false_rate) @ (recall[1:] + recall[:-1]) / 2)
            metrics[f"aupr{side}"] = np.diff(recall) @ (true[1:] / (true + false)[1:])
            metrics[f"fpr95{side}"] = false_rate[np.searchsorted(recall, 0.95)]
    return {name: float(value) for name, value in metrics.items()}


def _counts_above_each_cut(positives: np.ndarray, score: np.ndarray) -> list[np.ndarray]:
    """True and false positives, from 0 up. Importing scikit-learn's curves outlasts a small run."""
    cuts, ranks = np.unique(-score, return_inverse=True)
    sides = (positives, ~positives)
    return [np.bincount(ranks[side] + 1, minlength=len(cuts) + 1).cumsum() for side in sides]


def calibration_error(confidence: np.ndarray, correct: np.ndarray) -> float:
    """The expected gap between confidence and accuracy, over bins of equal width."""
    bins = np.minimum((confidence * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - correct)).sum() / len(bins))


def proper_scores(probabilities: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """The negative log-likelihood in nats, and the Brier score, from 0 to 2. Lower is better."""
    rows = probabilities.astype(np.float64)
    own = rows[np.arange(len(labels)), labels]
    return {
        "nll": float(-np.log(own.clip(_LEAST_PROBABILITY)).mean()),
        "brier": float(((rows**2).sum(axis=1) - 2 * own + 1).mean()),
    }


def as_printed(value: float | None, metric: str) -> str:
    """In percent, but for the two scores that are no shares."""
    if value is None:
        return ""
    return f"{value:.3f}" if metric in ("nll", "brier") else f"{100 * value:.1f}"


def ogb_metrics(name: str, labels: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    # Unless this module is blocked, importing ogb asks the network for a newer version.
    sys.modules.setdefault("outdated", None)  # type: ignore[arg-type]
    from ogb.nodeproppred import Evaluator

    scores = Evaluator(name).eval({"y_true": labels[:, None], "y_pred": predicted[:, None]})
    return {f"ogb_{metric}": float(value) for metric, value in scores.items()}
