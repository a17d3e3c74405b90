"""The figures that papers print, to stand beside ours."""

import csv
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from srnc_exp.errors import require

PAPERS = {
    "srnc": "Shift-Robust Node Classification via Graph Clustering Co-training",
    "glam": "GLAM: Graph Learning by Modeling Affinity to Labeled Nodes for Graph Neural Networks",
}
# Figures that were not taken from a numbered table, so each has its whole citation.
_LATER_WORK = {
    "gnnsafe": "“Energy-based Out-of-Distribution Detection for Graph Neural Networks” "
    "(Wu et al., 2023), second-hand: as other work quotes it",
    "a2gnn": "“Rethinking Propagation for Unsupervised Graph Domain Adaptation” "
    "(Liu et al., 2024), second-hand: as other work quotes it",
    "srgnn": "“Shift-Robust GNNs: Overcoming the Limitations of Localized Graph Training Data” "
    "(Zhu et al., 2021), as the authors' repository gives them",
    "bazhenov": "“Evaluating Robustness and Uncertainty of Graph Models Under Structural "
    "Distributional Shifts” (Bazhenov et al., 2023), second-hand: from a machine-converted copy",
    "textoir": "the results in the TEXTOIR toolkit (thuiar/TEXTOIR at 82212b0)",
}


class Published(NamedTuple):
    mean: float
    std: float | None


def sources(experiment: dict[str, Any]) -> list[tuple[str, str]]:
    """The (paper, table) pairs that an experiment's `published` names: one, or a list."""
    return [(str(source["paper"]), str(source["table"])) for source in _listed(experiment)]


def figures(experiment: dict[str, Any]) -> dict[tuple[str, ...], Published]:
    """By method, dataset, variant and metric."""
    wanted = sources(experiment)
    return {
        (row["method"], row["dataset"], row["variant"], row["metric"]): Published(
            float(row["mean"]), float(row["std"]) if row["std"] else None
        )
        for row in _rows()
        if (row["paper"], row["table"]) in wanted and row["mean"] != "OOM"
    }


def own_rows(experiment: dict[str, Any]) -> dict[tuple[str, ...], Published]:
    """Those of the sources with `as_rows: true`, whose methods are shown though none is run."""
    shown = [source for source in _listed(experiment) if source.get("as_rows")]
    return figures({"published": shown})


def citation(experiment: dict[str, Any]) -> str:
    return "; ".join(
        _LATER_WORK.get(paper) or f"Table {table} of “{PAPERS.get(paper, paper)}”"
        for paper, table in sources(experiment)
    )


def _listed(experiment: dict[str, Any]) -> list[dict[str, Any]]:
    named = experiment.get("published") or []
    listed = named if isinstance(named, list) else [named]
    require(
        all(isinstance(source, dict) and {"paper", "table"} <= set(source) for source in listed),
        f"An experiment's `published` must be like {{paper: srnc, table: 2}}, not {named!r}.",
    )
    return listed


@cache
def _rows() -> list[dict[str, str]]:
    with Path(__file__).with_name("published.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
