"""The files of an open-set run from which a person reviews its groups and goes on."""

from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp.evaluation.result import Result
from srnc_exp.numerics.neighbours import sample
from srnc_exp.numerics.scaling import reciprocal
from srnc_exp.review import row_map
from srnc_exp.review.finding import RowFinder
from srnc_exp.review.groups import group_members, grouped
from srnc_exp.review.handover import Handover, label_rate
from srnc_exp.review.lineage import MODEL_LABELLED
from srnc_exp.review.to_label import worth_labelling
from srnc_exp.store.predictions import prediction_columns, spreadsheet_text, write_columns
from srnc_exp.store.row_keys import copies_differ
from srnc_exp.task import UNLABELLED

_TEXT_SHOWN = 500  # characters
_SURE_ENOUGH = 0.8  # of its neighbours
_MAPPED = 1000  # rows in groups, and as many others


def write_review_files(folder: Path, result: Result, with_map: bool) -> None:
    members = group_members(result.nodes, result.trained.target.features)
    _write_groups(folder / "groups.csv", result.details["groups"])
    _write_to_label(folder / "to_label.csv", result)
    if members:
        _write_review(folder / "review.csv", result, np.concatenate([*members.values()]), with_map)
    write_handover(folder, result, members)


def write_handover(folder: Path, result: Result, members: dict[int, np.ndarray]) -> None:
    """`members` are the rows of each group."""
    nodes, finder = result.nodes, RowFinder(result.trained.dataset)
    keys, groups = finder.keys(finder.reading), np.full(len(nodes.ids), -1)
    sureness = np.full(len(keys), np.nan, np.float32)
    for number, rows in members.items():
        groups[rows], sureness[rows] = number, _sureness(result.trained.target.edges, rows)
    # Copies of a row cannot be told apart later, so they get a label together or not at all.
    taken = (nodes.labels != UNLABELLED) | (nodes.split != "")
    sureness[taken | copies_differ(keys, groups)] = np.nan
    clusters = np.full(len(keys), -1) if nodes.clusters is None else nodes.clusters
    Handover(
        finder.reading,
        keys,
        clusters,
        grouped=groups >= 0,
        sureness=sureness,
        model_labels=np.where(nodes.split == MODEL_LABELLED, nodes.names(nodes.labels), ""),
        unused=result.details.get("cluster_numbers", [int(clusters.max()) + 1])[-1],
        label_rate=label_rate(np.isin(nodes.split, ["train", MODEL_LABELLED]), groups >= 0),
        unplaced=result.unplaced_labels,
    ).write(folder)


def _sureness(edges: sp.csr_array, rows: np.ndarray) -> np.ndarray:
    """The share of each row's neighbours that are in its group; without edges, how typical it is.

    The most typical rows alone would teach a class without its fringe, which would stay flagged.
    """
    own = edges[rows]
    inside = own[:, rows].sum(axis=1) * reciprocal(own.sum(axis=1))
    return inside.clip(max=_SURE_ENOUGH) if inside.any() else -np.arange(len(rows))


def _write_groups(path: Path, groups: list[dict[str, Any]]) -> None:
    def each(key: str) -> list[Any]:
        return [group.get(key, "") for group in groups]

    def typical(key: str) -> list[str]:
        return [" | ".join(filter(None, (row[key] for row in rows))) for rows in each("typical")]

    texts = {
        "keywords": map(", ".join, each("keywords")),
        "nearest_known": (name or "" for name in each("nearest_known")),
        "typical_ids": typical("id"),
        "typical_rows": typical("text"),
    }
    numbers = {"group": each("cluster"), **{k: each(k) for k in ("size", "evidence", "variant")}}
    write_columns(path, numbers | {k: list(map(spreadsheet_text, v)) for k, v in texts.items()})


def _write_to_label(path: Path, result: Result) -> None:
    nodes, target = result.nodes, result.trained.target
    # A packaged dataset has labels for rows outside its split, which no model sees.
    is_packaged = result.trained.dataset.layout is None
    open_rows = (nodes.split == "") & (is_packaged | (nodes.labels == UNLABELLED))
    if target.blank is not None:
        open_rows &= ~target.blank
    chosen = worth_labelling(
        target.features,
        np.flatnonzero(np.isin(nodes.split, ["train", "val", MODEL_LABELLED])),
        np.flatnonzero(open_rows),
        1 - nodes.probabilities[:, :-1].max(axis=1),
    )
    columns = _columns(result, chosen, "node", "label", "prediction", "confidence", "cluster")
    write_columns(path, columns | {"label": [""] * len(chosen), "text": _texts(result, chosen)})


def _write_review(path: Path, result: Result, in_groups: np.ndarray, with_map: bool) -> None:
    """Every row of each group, then some others as the background of the map."""
    others = sample(np.flatnonzero(~grouped(result.nodes)), _MAPPED * with_map)
    rows, blanks = np.r_[in_groups, others], [""] * len(others)
    places = np.full((len(rows), 2), "", object)
    if with_map:
        mapped = np.r_[sample(np.arange(len(in_groups)), _MAPPED), len(in_groups) : len(rows)]
        points = row_map.row_map(result.trained.target.features[rows[mapped]])
        places[mapped] = np.char.mod("%.3f", points)
        result.details["map"] = row_map.METHOD
    columns = _columns(result, rows, "node", "cluster", "prediction", "label", "unknown_score")
    columns["cluster"][len(in_groups) :] = blanks
    columns |= {"x": places[:, 0], "y": places[:, 1], "text": _texts(result, in_groups) + blanks}
    write_columns(path, columns)


def _columns(result: Result, rows: np.ndarray, *names: str) -> dict[str, Any]:
    columns = prediction_columns(result.nodes, rows)
    return {name: columns.get(name, [""] * len(rows)) for name in names}


def _texts(result: Result, rows: np.ndarray) -> list[str]:
    text = result.trained.dataset.text
    return ["" if text is None else spreadsheet_text(text[row][:_TEXT_SHOWN]) for row in rows]
