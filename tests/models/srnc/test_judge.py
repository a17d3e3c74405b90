from dataclasses import dataclass, replace

import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.models.srnc.judge import Judge
from srnc_exp.models.srnc.model import SRNC
from srnc_exp.task import Labelled
from tests.planted import accuracy_on, planted_case

TASK = planted_case().task
TRUTH = np.arange(160) % 4
# The classifier is right everywhere, and less sure of a node the later it comes.
BEFORE = np.eye(4)[TRUTH] * np.linspace(3, 1, 160)[:, None]
SUREST, DOUBTFUL = TASK.queries[:20], TASK.queries[-20:]


def score_if_relabelled(nodes, task=TASK, credit=0.4):
    judge, after = Judge(task, credit, 0.25), BEFORE.copy()
    after[nodes] = np.roll(after[nodes], 1, axis=1)
    judge.begin(lambda _: BEFORE)
    return judge.score(lambda _: after, judge.trust(lambda _: after))


def test_changes_that_validation_cannot_see_earn_a_credit():
    assert score_if_relabelled([]) == 1
    assert score_if_relabelled(DOUBTFUL) == pytest.approx(1 + 0.4 * 20 / 80)
    assert score_if_relabelled(DOUBTFUL, credit=0) == 1


def test_changes_that_validation_sees_are_left_to_it():
    assert score_if_relabelled(np.r_[DOUBTFUL, TASK.val.nodes[-10:]]) == 0.75


def test_overturning_the_surest_nodes_earns_a_penalty():
    assert score_if_relabelled(SUREST) < 1


def test_training_labels_that_were_memorised_have_no_say():
    unvalidated = replace(TASK, val=Labelled(TASK.val.nodes[:0], TASK.val.labels[:0]))
    with_labels = score_if_relabelled(np.r_[DOUBTFUL, TASK.train.nodes[:10]], unvalidated)
    assert with_labels == score_if_relabelled(DOUBTFUL, unvalidated) > 0


@dataclass(eq=False, kw_only=True)
class WrongOnTheTarget(SRNC):
    def teacher(self, task):
        right = super().teacher(task)
        return lambda graph: np.roll(right(graph), int(graph is task.target), axis=1)


@pytest.mark.parametrize("validates", [True, False])
def test_a_teacher_that_is_wrong_only_on_the_target_is_dropped(validates):
    case = planted_case()
    # A last feature tells the graphs apart, so that a classifier can be right on one alone.
    features = [np.c_[TASK.source.features.toarray(), np.full(160, x)] for x in (0, 1)]
    source, target = (
        replace(TASK.source, features=values.astype(np.float32), rows=TASK.source.rows + offset)
        for values, offset in zip(features, (0, 160), strict=True)
    )
    val = TASK.val if validates else Labelled(TASK.val.nodes[:0], TASK.val.labels[:0])
    graphs = {"source": source, "validation": source, "target": target}
    model, seen = WrongOnTheTarget(epochs=50, episodes=1, episode_epochs=100), []
    model.after_episode = lambda *_: seen.append(accuracy_on(case, model.predict(target)))
    with runtime.using(runtime.Runtime()) as run:
        model.fit(replace(TASK, shift="cross_graph", val=val, **graphs))
    assert seen[-1] < 0.2 and run.notes["episodes"] == {"run": 1, "kept": 0}
    assert accuracy_on(case, model.predict(target)) > 0.9
