"""Tests of what the flags assume, and the warnings that follow."""

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.doubt import capped, familiar, label_bias, warn_of_bias
from srnc_exp.models.recommended.flags import FEWEST_LABELS, Calibration, Judged
from srnc_exp.models.recommended.sample import Sample, gathered

# Each pair is where doubt begins, and where it is full.
_UNLIKE = (0.515, 0.56)  # area under the ROC curve between labelled and unlabelled nodes
_TOO_MANY = (0.25, 0.45)  # of the held-out labels that look new
_INSEPARABLE, _SEPARABLE = 0.3, 0.5  # of the way from guessing to no error
_WEAK = 0.5  # estimated share of wrong flags


def doubt_about_flags(
    sample: Sample,
    by_fold: list[Judged],
    calibration: Calibration,
    views: dict[str, np.ndarray],
    lengths: np.ndarray,
) -> float:
    """From 0 to 1. Every held-out label must be of a known class."""
    held_out = Judged(*gathered(by_fold, sample.held_out))
    labelled = np.concatenate(sample.held_out)
    crowds = [sample.unlabelled(nodes) for nodes in sample.crowds()]
    crowd, nodes = Judged(*gathered(by_fold, crowds)), np.concatenate([labelled, *crowds])
    if len(labelled) < FEWEST_LABELS or len(nodes) == len(labelled):
        return 0.0
    doubt = inseparability(sample.labels[labelled], held_out.classes.argmax(axis=1))
    if doubt == 1:
        return doubt
    bias = label_bias(
        [points[nodes] for points in views.values()],
        lengths[nodes],
        np.vstack([held_out.classes, crowd.classes]).argmax(axis=1),
        is_labelled=np.arange(len(nodes)) < len(labelled),
        compared=np.r_[held_out.scores, crowd.scores] <= familiar(held_out.scores, crowd.scores),
    )
    runtime.note("label_bias", round(bias, 3))
    # Drift leaves no part of the crowd that is like the labels, so most labels then look new too.
    looking_new = calibration.p_values(crowd)[crowd.scores > 0].max(initial=0)
    unlike = float(max(np.interp(bias, _UNLIKE, [0, 1]), np.interp(looking_new, _TOO_MANY, [0, 1])))
    warn_of_bias(unlike)
    return max(doubt, unlike)


def inseparability(labels: np.ndarray, predicted: np.ndarray) -> float:
    """From 0 to 1, by Cohen's kappa on held-out nodes."""
    accuracy = (predicted == labels).mean()
    guessing = (np.bincount(labels, minlength=predicted.max() + 1)[predicted] / len(labels)).mean()
    kappa = (accuracy - guessing) / (1 - guessing) if guessing < 1 else 1
    if kappa > _INSEPARABLE:
        return float(np.interp(kappa, [_INSEPARABLE, _SEPARABLE], [1, 0]))
    runtime.warn(
        "classes_not_separable",
        f"The known classes can hardly be told apart: {accuracy:.0%} of the held-out rows are "
        f"classified right, where guessing gives {guessing:.0%}. A new class would not stand out "
        f"either. {capped(1)}.",
    )
    return 1.0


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
