"""Tests of what the flags assume, and the warnings that follow."""

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.recommended.flags import FEWEST_LABELS, UNVOUCHED, Calibration, Judged
from srnc_exp.models.recommended.sample import Sample
from srnc_exp.task import UNLABELLED

_UNLIKE = 0.7  # area under the ROC curve between labelled and unlabelled nodes
_STANDARD_ERRORS = 3.0
_SEPARABLE = 0.2  # of the way from guessing to no error
_WEAK = 0.5  # estimated share of wrong flags
_CAPPED = f"So at most {UNVOUCHED:.0%} of the unlabelled rows are flagged by default"


def flags_can_be_trusted(
    sample: Sample, points: np.ndarray, lengths: np.ndarray, classes: list[np.ndarray]
) -> bool:
    """Warn if not. `classes` holds each fold's probabilities of the known classes."""
    held_out = np.concatenate(sample.held_out)
    predicted = classes[0].argmax(axis=1)
    for fold, probabilities in zip(sample.folds, classes, strict=True):
        predicted[fold.held_out] = probabilities[fold.held_out].argmax(axis=1)
    known = sample.known(classes[0].shape[1])
    tried = np.intersect1d(held_out, known)
    separable = classes_are_separable(sample.labels[tried], predicted[tried])
    nodes = np.r_[known, np.flatnonzero(sample.labels == UNLABELLED)]
    is_labelled = np.arange(len(nodes)) < len(known)
    bias = label_bias(points[nodes], lengths[nodes], predicted[nodes], is_labelled)
    return labels_are_typical(bias) and separable


def label_bias(
    points: np.ndarray, lengths: np.ndarray, classes: np.ndarray, is_labelled: np.ndarray
) -> float:
    """How well labelled nodes can be told from the others by what holds across all classes.

    A new class lies beside a few known ones, whereas a style or a period marks them all. So the
    direction from the unlabelled nodes to the labelled is learned on the other classes, and tried
    on each class in turn. The nodes' `lengths` are tried too. The result is an area under the ROC
    curve, or ½ if chance could explain it.
    """
    gaps, residuals = np.zeros((classes.max() + 1, points.shape[1])), np.zeros_like(points)
    usable = np.zeros(len(points), bool)
    for label in np.intersect1d(classes[is_labelled], classes[~is_labelled]):
        members = classes == label
        residuals[members] = points[members] - points[members].mean(axis=0)
        gaps[label] = residuals[members & is_labelled].sum(axis=0)
        usable |= members
    along = (residuals * (gaps.sum(axis=0) - gaps)[classes]).sum(axis=1)
    ours, theirs = usable & is_labelled, usable & ~is_labelled
    if not usable.any():
        return 0.5
    by_length = _area(lengths[ours], lengths[theirs])
    area = max(_area(along[ours], along[theirs]), by_length, 1 - by_length)
    noise = np.sqrt((1 / ours.sum() + 1 / theirs.sum()) / 12)
    return area if area - 0.5 > _STANDARD_ERRORS * noise else 0.5


def labels_are_typical(bias: float) -> bool:
    runtime.note("label_bias", round(bias, 3))
    if bias > _UNLIKE:
        runtime.warn(
            "labels_not_random",
            f"Labelled and unlabelled rows differ throughout the classes (AUROC {bias:.2f}), as "
            f"when only old or short rows are labelled. {_CAPPED}, and no printed rate or bound "
            "holds for them. Label some rows drawn at random.",
        )
    return bias <= _UNLIKE


def classes_are_separable(labels: np.ndarray, predicted: np.ndarray) -> bool:
    """Judged on held-out nodes, by Cohen's kappa."""
    if len(labels) < FEWEST_LABELS:
        return True
    accuracy = (predicted == labels).mean()
    guessing = (np.bincount(labels, minlength=predicted.max() + 1)[predicted] / len(labels)).mean()
    if accuracy - guessing >= _SEPARABLE * (1 - guessing):
        return True
    runtime.warn(
        "classes_not_separable",
        f"The known classes can hardly be told apart: {accuracy:.0%} of the held-out rows are "
        f"classified right, where guessing gives {guessing:.0%}. A new class would not stand out "
        f"either. {_CAPPED}.",
    )
    return False


def warn_of_weak_flags(
    calibration: Calibration, crowd: Judged, flagged: np.ndarray, false_discoveries: float | None
) -> None:
    num_labels = len(calibration.known_)
    if num_labels < FEWEST_LABELS:
        runtime.warn(
            "few_labels",
            f"Only {num_labels} labelled rows could be held out, too few to tell new rows from "
            f"known ones. Label at least {5 * FEWEST_LABELS}.",
        )
    elif false_discoveries is not None and not flagged.any():
        runtime.warn(
            "weak_evidence",
            f"No row can be flagged with model.false_discoveries={false_discoveries}. The "
            f"{num_labels} held-out labels allow that bound only if at least "
            f"{min(1, 1 / (false_discoveries * (num_labels + 1))):.1%} of rows are clearly new.",
        )
    elif flagged.any():
        false_alarms = float(calibration.p_values(crowd)[flagged].max())
        wrong = min(1.0, calibration.known_share() * false_alarms / float(flagged.mean()))
        runtime.note("estimated_false_alarms", round(false_alarms, 4))
        runtime.note("estimated_false_discoveries", round(wrong, 4))
        if wrong > _WEAK:
            runtime.warn(
                "weak_evidence",
                f"The evidence of new classes is weak: {flagged.mean():.1%} of the unlabelled rows "
                f"are flagged, and so would be {false_alarms:.1%} of rows of known classes.",
            )


def _area(positives: np.ndarray, negatives: np.ndarray) -> float:
    ordered = np.sort(negatives)
    below = np.searchsorted(ordered, positives) + np.searchsorted(ordered, positives, "right")
    return float(below.mean() / 2 / len(ordered))
