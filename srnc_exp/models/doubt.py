"""When held-out labels cannot vouch for a rate of false alarms, and what limits the flags then."""

import numpy as np

from srnc_exp import runtime

STANDARD_ERRORS = 2.0  # that chance may explain, for the usual 5% level
_UNVOUCHED = 0.05  # the share of the unlabelled nodes that is flagged in full doubt
_WORTH_A_WARNING = 0.4  # of doubt, which then limits the flags to 30%


def most_flagged(doubt: float) -> float:
    """Only a limit on all flags limits the false ones. It tightens as `doubt` goes from 0 to 1."""
    return float(_UNVOUCHED**doubt)


def capped(doubt: float) -> str:
    return f"So at most {most_flagged(doubt):.0%} of the unlabelled rows are flagged by default"


def familiar(held_out: np.ndarray, unlabelled: np.ndarray) -> float:
    """The novelty below which few nodes are new, so that labels must be a random draw there."""
    return float(max(np.median(held_out), np.quantile(unlabelled, 0.4)))


def label_bias(
    views: list[np.ndarray],
    lengths: np.ndarray,
    classes: np.ndarray,
    is_labelled: np.ndarray,
    compared: np.ndarray,
) -> float:
    """How well the labelled among the `compared` nodes can be told from the others.

    A style or a period marks all classes alike. So in each view the direction from the unlabelled
    nodes to the labelled is learned on the other classes, and tried on each class in turn. The
    nodes' `lengths` are tried too. The result is the largest area under the ROC curve, less
    what chance could explain, and at least ½.
    """
    shared = np.intersect1d(classes[is_labelled], classes[~is_labelled])
    compared = compared & np.isin(classes, shared)
    ours, theirs = compared & is_labelled, compared & ~is_labelled
    if not (ours.any() and theirs.any()):
        return 0.5
    members = classes == np.unique(classes)[:, None]
    averaging, own = members / members.sum(axis=1, keepdims=True), members.argmax(axis=0)
    measures = [within := lengths - (averaging @ lengths)[own], -within]
    for points in views:
        residuals = points - (averaging @ points)[own]
        gaps = (members & is_labelled) @ residuals
        measures.append((residuals * (gaps.sum(axis=0) - gaps)[own]).sum(axis=1))
    area = max(area_under_roc(measure[ours], measure[theirs]) for measure in measures)
    noise = np.sqrt((1 / ours.sum() + 1 / theirs.sum()) / 12)
    return max(area - STANDARD_ERRORS * float(noise), 0.5)


def warn_of_bias(doubt: float) -> None:
    if doubt >= _WORTH_A_WARNING:
        runtime.warn(
            "labels_not_random",
            "The labelled rows do not look like a random draw from their classes, as when only old "
            f"or short rows are labelled. {capped(doubt)}, and no printed rate or bound holds for "
            "those rows. Label some rows that are drawn at random.",
        )


def area_under_roc(positives: np.ndarray, negatives: np.ndarray) -> float:
    ordered = np.sort(negatives)
    below = np.searchsorted(ordered, positives) + np.searchsorted(ordered, positives, "right")
    return float(below.mean() / 2 / len(ordered))
