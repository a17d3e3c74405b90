"""Is a node new? Signs of novelty become one score, which held-out labels calibrate."""

from collections.abc import Sequence

import numpy as np

from srnc_exp.models.recommended.flags import Calibration, Judged, class_weights
from srnc_exp.models.recommended.nearness import Nearness
from srnc_exp.models.recommended.novelty import Witnesses, fit_score
from srnc_exp.models.recommended.sample import Sample, evenly, gathered
from srnc_exp.store.fitted import Fitted

_NEVER = -40.0  # log-odds
_MOST_LABELS = 2500  # that nearness is measured to


class Detector(Fitted):
    """Its signs are the committee's log-odds of unknown, and the `Nearness` in each view."""

    def build(self) -> None:
        self.calibration_ = Calibration()
        for name in getattr(self, "names_", ()):
            setattr(self, f"{name}_", Nearness())

    def fit(
        self,
        sample: Sample,
        views: dict[str, np.ndarray],
        odds: Sequence[np.ndarray],
        classes: Sequence[np.ndarray],
        rng: np.random.Generator,
    ) -> list[Judged]:
        """The sample as each fold judges it. The committee's `odds` and `classes` are by fold."""
        self.names_ = list(views)
        self.build()
        num_known = classes[0].shape[1]
        known = sample.known(num_known)
        labelled = known[evenly(sample.labels[known], _MOST_LABELS, rng)]
        held_out, crowds = sample.held_out, sample.crowds()
        used = np.unique(np.concatenate([labelled, *held_out, *crowds]))
        targets = np.eye(num_known, dtype=np.float32)[sample.labels[labelled]]
        validates = labelled >= len(sample.folds[0].train)
        nearness = np.zeros((len(sample.nodes), 3 * len(views)), np.float32)
        for number, (name, points) in enumerate(views.items()):
            nearness[used, 3 * number : 3 * number + 3] = getattr(self, f"{name}_").fit(
                points[used], np.searchsorted(used, labelled), targets, validates
            )

        weights = class_weights(sample.labels[known], classes[0][sample.crowd])
        # Halfway from the labels' class shares to the crowd's.
        self.priors_ = np.sqrt(weights).astype(np.float32)
        folds = [
            Witnesses(np.c_[fold_odds, nearness], self._with_priors(fold_classes))
            for fold_odds, fold_classes in zip(odds, classes, strict=True)
        ]
        tried, crowd = (Witnesses(*gathered(folds, nodes)) for nodes in (held_out, crowds))
        labels = sample.labels[np.concatenate(held_out)]
        self.weights_, self.offset_ = fit_score(tried, labels, crowd, sample.num_screened)
        judged = [Judged(self._odds(fold.signs), fold.classes) for fold in folds]
        unlabelled = sample.unlabelled(sample.crowd)
        judged[1:] = [_on_the_scale_of(judged[0], fold, unlabelled) for fold in judged[1:]]
        null = Judged(*gathered(judged, held_out)).of(is_known := labels < num_known)
        self.calibration_.fit(null, labels[is_known], weights, judged[0].of(sample.crowd))
        return judged

    def judge(
        self, views: dict[str, np.ndarray], odds: np.ndarray, classes: np.ndarray, by_edges: bool
    ) -> Judged:
        """The committee's `odds` of unknown and `classes`, corrected by the labels nearby.

        If classes go `by_edges`, equal features do not make two nodes copies.
        """
        judged = {name: getattr(self, f"{name}_").judge(views[name]) for name in self.names_}
        odds = self._odds(np.column_stack([odds, *(signs for signs, _ in judged.values())]))
        # A copy of a training row is not new, and that row's label outvotes the committee.
        votes = judged["own"][1] * (not by_edges)
        classes = (self._with_priors(classes) + votes) / (1 + votes.sum(axis=1, keepdims=True))
        return Judged(np.where(votes.any(axis=1), _NEVER, odds), classes)

    def _with_priors(self, classes: np.ndarray) -> np.ndarray:
        return classes * self.priors_ / (classes @ self.priors_)[:, None]

    def _odds(self, signs: np.ndarray) -> np.ndarray:
        return (signs @ self.weights_ + self.offset_).clip(_NEVER)


def _on_the_scale_of(kept: Judged, fold: Judged, unlabelled: np.ndarray) -> Judged:
    """The fold's scores, each raised to the `kept` model's score of the same rank.

    The kept model holds no label out, and may doubt a known class more than a fold's model does.
    """
    if not len(unlabelled):
        return fold
    theirs, ours = (np.sort(judged.scores[unlabelled]) for judged in (fold, kept))
    return fold._replace(odds=fold.odds + np.interp(fold.scores, theirs, ours - theirs).clip(0))
