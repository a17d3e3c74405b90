"""What every run says of how far its scores can be trusted."""

from srnc_exp import runtime
from srnc_exp.evaluation.reliability.distance import accuracy_by_distance
from srnc_exp.evaluation.reliability.expected_accuracy import expected_accuracy
from srnc_exp.evaluation.reliability.label_bias import label_bias
from srnc_exp.shifts.base import Scenario
from srnc_exp.task import NodePredictions, Task

_KIND = "labels_not_random"


def note_reliability(
    scenario: Scenario, task: Task, nodes: NodePredictions, scored: NodePredictions
) -> None:
    """`task` is the last period's, with its features. `scored` are the `nodes` before any refit.

    Two models' confidences cannot be compared, so accuracy is estimated for the scored one.
    """
    bias = label_bias(scenario, task, nodes)
    found = bias["val"] | bias["train"]
    if found and all(warning["kind"] != _KIND for warning in runtime.current().warnings):
        runtime.warn(
            _KIND,
            "The labelled nodes are unlike the rest, most of all in their "
            f"{max(found, key=found.__getitem__)}. A score on labelled nodes may not hold for the "
            "others. Label some nodes that are drawn at random.",
        )
    # Validation is the smaller set, so a bias that it shares may show only in training.
    is_biased = bool(bias["val"] or (found and scenario.dataset.drawn_split))
    hides_new_classes = task.open_set and not task.validates_unknown
    if not task.open_set and (
        found_by_hops := accuracy_by_distance(scenario.cases[-1], task, nodes)
    ):
        runtime.note("accuracy_by_distance", found_by_hops)
    if expected := expected_accuracy(scored, is_biased, hides_new_classes):
        runtime.note("expected_accuracy", expected)
