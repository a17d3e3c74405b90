"""The contracts of a model and of a backbone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from omegaconf import OmegaConf

from srnc_exp.models.search_space import Choice
from srnc_exp.nn.ops.random import seeded
from srnc_exp.testing.planted import INPUTS
from srnc_exp.testing.trials import SHIFTS, ConfigDir, Trial, expect


def check_model(
    name: str, *overrides: str, config_dir: ConfigDir = None, inputs: Sequence[str] = INPUTS
) -> None:
    """Under each shift that it declares, on sparse, dense and text input unless `inputs` says."""
    settings = [f"model={name}", *overrides]
    shifts = shifts_of(settings, config_dir)
    trials = [Trial(settings, config_dir, shift, kind) for kind in inputs for shift in shifts]
    for trial in trials:
        trial.learns()
        trial.survives_saving()
    trials[0].repeats_whatever_the_test_labels()
    check_abilities(trials[0])
    check_without_validation(settings, config_dir, "dense" if "dense" in inputs else inputs[0])
    check_search_space(settings, config_dir)


def shifts_of(settings: Sequence[str], config_dir: ConfigDir = None) -> list[str]:
    model = Trial(settings, config_dir).build("model")
    return [s for s in model.shifts if model.inductive or s in ("none", "open_set")]


def check_abilities(trial: Trial) -> None:
    """What `Model` declares keeps its kind and its meaning."""
    model, graph = trial.result.trained.model, trial.result.trained.target
    nodes = np.array([2, 7, len(graph) - 1])
    with seeded("predict"):
        whole = model.predict(graph).of(nodes)
    with seeded("predict"):
        part = model.predict_nodes(graph, nodes)
    flags = (model.inductive, model.adapts, model.refits, model.needs_validation)
    rules = {
        "set inductive, adapts, refits and needs_validation to True or False": all(
            isinstance(flag, bool) for flag in flags
        ),
        "list its own settings in adjustable": set(model.adjustable) <= set(trial.config.model),
        "give nodes × nodes edges from learned_graph": model.learned_graph(graph).shape
        == graph.edges.shape,
        "give from predict_nodes what predict gives for those nodes": np.allclose(
            part.probabilities, whole.probabilities, atol=1e-3
        ),
    }
    for rule, kept in rules.items():
        expect(kept, f"{trial} must {rule}.")


def check_without_validation(
    settings: Sequence[str], config_dir: ConfigDir = None, inputs: str = "dense"
) -> None:
    """A model that cannot do without validation labels sets `needs_validation`."""
    shifts = [shift for shift in shifts_of(settings, config_dir) if shift in SHIFTS]
    shift = next((s for s in ("none", "open_set", "cross_graph") if s in shifts), None)
    trial = Trial(settings, config_dir, shift or "none", inputs)
    if shift and not trial.build("model").needs_validation:
        split = replace(trial.dataset.split, val=np.arange(0))
        score = trial.run(replace(trial.dataset, split=split)).metrics["test"]["micro_f1"]
        expect(score > 0.5, f"{trial} must learn without validation, and scores {score:.2f}.")


def check_search_space(settings: Sequence[str], config_dir: ConfigDir = None) -> None:
    trial = Trial([*settings, "graph=knn"], config_dir)
    adapted = OmegaConf.select(trial.config, "backbone.network") is not None
    for key, values in trial.build("model").search_space.items():
        found = OmegaConf.select(trial.config, key, default="missing") != "missing"
        expect(found or adapted, f"search_space names {key}, which is no setting.")
        filled = values.options if isinstance(values, Choice) else values.low < values.high
        expect(filled, f"search_space has an empty range for {key}.")


def check_backbone(name: str, *overrides: str, config_dir: ConfigDir = None) -> None:
    """It learns under a plain classifier, and its parts agree with its whole."""
    for kind in ("sparse", "dense"):
        trial = Trial(["model=gcn", f"backbone={name}", *overrides], config_dir, "temporal", kind)
        trial.learns()
        trial.survives_saving()
        trial.repeats_whatever_the_test_labels()
        network, graph = vars(trial.result.trained.model)["network_"], trial.result.trained.target
        nodes = np.array([7, len(graph) - 1, 2])
        with torch.no_grad():
            inputs = network.eval().prepare(graph, nodes)
            logits, embeddings = network(inputs), network.embed(inputs)
            expect(
                torch.allclose(logits, network(network.prepare(graph))[nodes], atol=1e-4),
                f"backbone={name} must give some nodes the outputs that they have among all.",
            )
            expect(
                embeddings.shape == (len(nodes), network.embedding_size)
                and torch.allclose(network.head(embeddings), logits, atol=1e-4),
                f"backbone={name}: head(embed(inputs)) must be the logits, by embedding_size.",
            )
