"""Classes that no training row has, in data whose class list is whatever its labels hold."""

from dataclasses import replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.shifts.base import Case, Scenario
from srnc_exp.shifts.open_set import unknown_name
from srnc_exp.task import UNLABELLED, Labelled


def without_untrained_classes(scenario: Scenario) -> Scenario:
    """Keep such classes from the model, whose size would otherwise depend on test labels.

    Their rows validate nothing. In a test set they are `unknown` under open-set shift, and
    otherwise keep their class, which no model can then get right.
    """
    dataset, first = scenario.dataset, scenario.cases[0].task
    is_trained = np.isin(np.arange(first.num_known), first.train.labels)
    if dataset.fixed_classes or is_trained.all():
        return scenario
    trained, untrained = np.flatnonzero(is_trained), np.flatnonzero(~is_trained)
    known, new = (tuple(first.class_names[c] for c in part) for part in (trained, untrained))
    runtime.say(f"Classes with no training row, which the model cannot name: {', '.join(new)}.")

    renumbered = np.full(len(dataset.class_names) + 1, len(known))
    renumbered[trained], renumbered[UNLABELLED] = np.arange(len(known)), UNLABELLED
    if not first.open_set:
        renumbered[untrained] += np.arange(len(new))
    usable = ~np.isin(first.val.labels, untrained)
    train = Labelled(first.train.nodes, renumbered[first.train.labels])
    val = Labelled(first.val.nodes[usable], renumbered[first.val.labels[usable]])
    cases = [
        Case(
            case.name,
            replace(case.task, train=train, val=val, class_names=known),
            Labelled(case.answers.nodes, renumbered[case.answers.labels]),
        )
        for case in scenario.cases
    ]
    names = (*known, unknown_name(known)) if first.open_set else known + new
    dataset = replace(dataset, labels=renumbered[dataset.labels], class_names=names)
    details = scenario.details | {"untrained_classes": list(new)}
    return replace(scenario, dataset=dataset, cases=cases, details=details)
