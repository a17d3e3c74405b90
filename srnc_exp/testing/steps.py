"""The contracts of the steps around the model."""

import copy
from contextlib import suppress

import numpy as np

from srnc_exp import runtime
from srnc_exp.config.instantiate import instantiate, locations
from srnc_exp.errors import UsageError
from srnc_exp.nn.ops.random import seeded
from srnc_exp.numerics.scaling import dense
from srnc_exp.store.storage import digest
from srnc_exp.task import UNLABELLED, Dataset
from srnc_exp.testing.trials import ConfigDir, Trial, config_of, expect

_SIMPLE_MODEL = ["model=gcn", "model.epochs=50"]


def check_dataset(name: str, *overrides: str, config_dir: ConfigDir = None) -> None:
    """Its parts have matching sizes, its sets do not overlap, and it reads alike twice."""
    config = config_of([f"dataset={name}", *overrides], config_dir)
    with runtime.using(locations(config)):
        sources = [instantiate(config, "dataset") for _ in range(2)]
        data, again = (source.load() for source in sources)
    count, sets, edges = len(data), list(vars(data.split).values()), data.adjacency
    rules = {
        "give float32 features, a row for each node": data.features.dtype == np.float32
        and data.features.shape[0] == count,
        "label by position in class_names, or by -1": np.isin(
            data.labels, np.arange(UNLABELLED, len(data.class_names))
        ).all(),
        "list each set's rows in order": all((np.diff(rows) > 0).all() for rows in sets),
        "put no row in two sets": len(np.unique(np.r_[*sets])) == sum(map(len, sets)),
        "say by has_graph whether it has edges": sources[0].has_graph == (edges is not None),
        "give nodes × nodes edges without self-loops": edges is None
        or (edges.shape == (count, count) and not edges.diagonal().any()),
        "give the same data each time": _content(data) == _content(again),
    }
    for rule, kept in rules.items():
        expect(kept, f"dataset={name} must {rule}.")


def check_shift(name: str, *overrides: str, config_dir: ConfigDir = None) -> None:
    """It keeps the test nodes out of training, spares its dataset, and follows the seed."""
    trial = Trial([*_SIMPLE_MODEL, *overrides], config_dir, name)
    dataset = copy.deepcopy(trial.dataset)
    shift = trial.build("shift")
    expect(
        not shift.fetch() or shift.fingerprint(),
        f"shift={name} reads files, so it must give their fingerprint().",
    )
    for case in shift.apply(dataset).cases:
        task = case.task
        seen = np.r_[task.source.rows[task.train.nodes], task.validation.rows[task.val.nodes]]
        expect(
            not np.isin(task.target.rows[case.answers.nodes], seen).any(),
            f"shift={name} must test no node whose label trains or validates.",
        )
    expect(_content(dataset) == _content(trial.dataset), f"shift={name} must not edit its input.")
    again = trial.run(dataset)
    expect(again.metrics == trial.result.metrics, f"shift={name} must repeat itself for one seed.")


def check_features(
    name: str, *overrides: str, config_dir: ConfigDir = None, inputs: str = "sparse"
) -> None:
    """A classifier learns after it, it is blind to test labels, and it can be saved."""
    _check_step(Trial([*_SIMPLE_MODEL, f"features={name}", *overrides], config_dir, "none", inputs))


def check_graph(
    name: str, *overrides: str, config_dir: ConfigDir = None, inputs: str = "sparse"
) -> None:
    """As `check_features`, and it makes no self-loop."""
    trial = Trial([*_SIMPLE_MODEL, f"graph={name}", *overrides], config_dir, "none", inputs)
    _check_step(trial)
    loops = trial.result.trained.target.edges.diagonal()
    expect(not loops.any(), f"graph={name} must make no self-loop: backbones add their own.")


def check_metric(name: str, *overrides: str, config_dir: ConfigDir = None) -> None:
    """It gives a finite number in a closed-set run or in an open-set one."""
    settings = [*_SIMPLE_MODEL, f"metrics={name}", *overrides]
    results = [Trial(settings, config_dir, shift).result for shift in ("none", "open_set")]
    defined = any(name in result.metrics["test"] for result in results)
    expect(defined, f"The metric {name} must give a finite number under some shift.")


def _check_step(trial: Trial) -> None:
    trial.learns()
    trial.repeats_whatever_the_test_labels()
    trial.survives_saving()
    trained, graph = trial.result.trained, trial.dataset.graph()
    with runtime.using(runtime.Runtime()), seeded("features"):
        features = trained.features.transform(graph)
        before = trained.graph.transform(features).edges
        trained.graph.remember(features)
        after = trained.graph.transform(features).edges
        expect(not (before != after).nnz, f"{trial}: remember() must not change the edges.")
        with suppress(UsageError):  # a step may refuse to be exported
            exported = trained.features.for_export().transform(graph)
            expect(
                np.allclose(dense(exported.features), dense(features.features), atol=1e-4),
                f"{trial}: for_export() must give a step that makes the same features.",
            )


def _content(dataset: Dataset) -> str:
    return digest(vars(dataset) | {"split": vars(dataset.split)})
