"""Is a node new? Signs of novelty become one score, which held-out labels calibrate."""

from collections.abc import Sequence

import numpy as np

from srnc_exp.models.recommended.flags import Calibration, Judged
from srnc_exp.models.recommended.nearness import Nearness
from srnc_exp.models.recommended.novelty import Witnesses, fit_score
from srnc_exp.models.recommended.sample import Sample, evenly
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
        trusted: bool,
        rng: np.random.Generator,
    ) -> Judged:
        """The sample, judged. `odds` of unknown and probabilities of `classes` are by fold."""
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

        def witnesses(by_fold: list[np.ndarray]) -> Witnesses:
            signs = [np.c_[o[n], nearness[n]] for o, n in zip(odds, by_fold, strict=True)]
            among_known = [c[n] for c, n in zip(classes, by_fold, strict=True)]
            return Witnesses(np.vstack(signs), np.vstack(among_known))

        tried, labels = witnesses(held_out), sample.labels[np.concatenate(held_out)]
        self.weights_, self.offset_ = fit_score(
            tried, labels, witnesses(crowds), sample.num_screened
        )
        judged = Judged(self._odds(np.c_[odds[0], nearness]), classes[0])
        is_known = labels < num_known
        null = Judged(self._odds(tried.signs), tried.classes).of(is_known)
        self.calibration_.fit(null, labels[is_known], judged.of(sample.crowd), trusted)
        return judged

    def judge(self, views: dict[str, np.ndarray], odds: np.ndarray, classes: np.ndarray) -> Judged:
        """The committee's `odds` of unknown and `classes`, corrected by the labels nearby."""
        signs = [getattr(self, f"{name}_").signs(views[name]) for name in self.names_]
        odds = self._odds(np.column_stack([odds, *signs]))
        # A copy of a training row is not new, and that row's label outvotes the committee.
        votes = self.own_.copied(views["own"])  # type: ignore[attr-defined]
        classes = (classes + votes) / (1 + votes.sum(axis=1, keepdims=True))
        return Judged(np.where(votes.any(axis=1), _NEVER, odds), classes)

    def _odds(self, signs: np.ndarray) -> np.ndarray:
        return (signs @ self.weights_ + self.offset_).clip(_NEVER)
