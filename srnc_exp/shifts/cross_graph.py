"""Cross-graph shift: learn on one graph, and classify another that shares none of its nodes."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from omegaconf import OmegaConf

from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import suggest
from srnc_exp.config.search_path import PACKAGED, option_files, read_yaml
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import require
from srnc_exp.shifts.base import Case, Scenario, Shift, labelled, require_two_classes
from srnc_exp.store.storage import digest
from srnc_exp.task import UNLABELLED, Dataset, Split, Task


@dataclass
class CrossGraph(Shift):
    target: str | None = None  # a dataset option, or the path of a YAML file written like one
    all_labels: bool = True
    composed: DatasetSource | None = None  # filled in, unless `target` is one plain packaged file

    def fetch(self) -> list[Path]:
        return self._target_source().fetch()

    def fingerprint(self) -> str:
        if self.composed is not None:
            return self.composed.fingerprint()
        # The config holds only the target's name, so its settings are counted here.
        settings = {key: value for key, value in self._target_settings().items() if key != "hints"}
        return digest([self._target_source().fingerprint(), repr(settings)])

    def apply(self, dataset: Dataset) -> Scenario:
        require(
            self.target != dataset.name,
            f"shift.target={self.target} is the source itself. Name another, or use shift=none.",
        )
        second = self._target_source()
        if isinstance(second, Tables) and dataset.layout:  # both get the same category columns
            second.categories = dataset.layout.get("categories")
        other = second.load()
        _require_same_spaces(dataset, other)
        both, sources = joined({"source": dataset, "target": other}), np.arange(len(dataset))
        targets = np.arange(len(dataset), len(both))
        nodes = np.setdiff1d(sources, dataset.split.val) if self.all_labels else dataset.split.train
        train, val = (labelled(dataset.labels, rows) for rows in (nodes, dataset.split.val))
        require_two_classes(train)
        source, target, queries = both.graph(sources), both.graph(targets), np.arange(len(other))
        task = Task("cross_graph", source, source, target, train, val, queries, both.class_names)
        answers = labelled(both.labels[targets], queries)
        split = Split(train.nodes, val.nodes, targets[answers.nodes])
        return Scenario(replace(both, split=split), [Case("test", task, answers)])

    def _target_source(self) -> DatasetSource:
        if self.composed is not None:
            return self.composed
        source = instantiate(OmegaConf.create({"dataset": self._target_settings()}), "dataset")
        require(isinstance(source, DatasetSource), f"{self.target} needs a dataset's `_target_`.")
        return source

    def _target_settings(self) -> dict[str, Any]:
        require(
            self.target is not None,
            "shift=cross_graph needs a second graph, such as dataset=acmv9 shift.target=dblpv7.",
        )
        name, options = str(self.target), option_files([PACKAGED], "dataset")
        require(
            name in options or name.endswith(".yaml"),
            f"shift.target={name} is no dataset or .yaml file. {suggest(name, list(options))}",
        )
        return read_yaml(options.get(name) or Path(name).expanduser())


def _require_same_spaces(source: Dataset, target: Dataset) -> None:
    def inputs(dataset: Dataset) -> str:
        text = "" if dataset.text is None else " and text"
        return f"{dataset.features.shape[1]:,} feature columns{text}"

    cure = "shift=cross_graph needs graphs made alike, as acmv9, citationv1 and dblpv7 are."
    require(
        inputs(source) == inputs(target),
        f"The source has {inputs(source)}, and the target {inputs(target)}.\n{cure}",
    )
    require(
        source.feature_names == target.feature_names,
        "The source's and the target's feature columns differ in name or order.\n"
        "List them in one order for both, with dataset.columns and the target's `columns`.",
    )
    new = [name for name in target.class_names if name not in source.class_names]
    require(not new, f"The target has classes that the source lacks: {', '.join(new[:5])}.\n{cure}")
    require(
        source.adjacency is None or target.adjacency is not None,
        f"The source has edges, and the target none.\n{cure}",
    )


def joined(sides: dict[str, Dataset]) -> Dataset:
    """Two datasets in turn, with no edge between them. Each side's name prefixes its ids."""
    source, target = sides.values()
    blocks = [source.features, target.features]
    dense = all(isinstance(block, np.ndarray) for block in blocks)
    renumbered = np.array([*map(source.class_names.index, target.class_names), UNLABELLED])
    ids = [f"{side}:{node}" for side, dataset in sides.items() for node in dataset.node_ids()]
    edges = [source.adjacency, target.adjacency]
    return replace(
        source,
        features=np.vstack(blocks) if dense else sp.vstack(list(map(sp.csr_array, blocks)), "csr"),
        labels=np.r_[source.labels, renumbered[target.labels]],
        adjacency=None if source.adjacency is None else sp.block_diag(edges, "csr"),
        ids=np.array(ids, object),
        time=None,
        text=None if source.text is None else np.r_[source.text, target.text],
        caveat=source.caveat or target.caveat,
        ogb_name=None,
    )
