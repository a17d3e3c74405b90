"""Missing numbers are filled from the training rows, so no later period or test row has a say."""

from dataclasses import replace

from srnc_exp import runtime
from srnc_exp.datasets.missing import filled, usual_values
from srnc_exp.shifts.base import Scenario


def with_numbers_filled(scenario: Scenario) -> Scenario:
    """The values go into the dataset's layout, by which a saved model reads new rows."""
    dataset, first = scenario.dataset, scenario.cases[0].task
    layout = dataset.layout or {}
    if not layout.get("columns"):
        return scenario
    if not isinstance(fills := layout["missing"], list):
        count, is_mean = len(layout["columns"]), fills == "mean"
        fills = usual_values(first.source.features, first.train.nodes, count, is_mean)
    whole = replace(filled(dataset, fills), layout=layout | {"missing": fills})
    if whole.features is dataset.features:
        return replace(scenario, dataset=whole)
    runtime.say("  Missing numbers are filled from the training rows.")
    graphs = {
        graph: replace(graph, features=whole.features[graph.rows])
        for graph in {graph for case in scenario.cases for graph in case.task.graphs()}
    }
    cases = []
    for case in scenario.cases:
        own = {key: graphs[getattr(case.task, key)] for key in ("source", "validation", "target")}
        cases.append(replace(case, task=replace(case.task, **own)))  # type: ignore[arg-type]
    return replace(scenario, dataset=whole, cases=cases)
