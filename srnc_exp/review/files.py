"""The files from which a person reviews a run's groups and rows, and goes on."""

from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp.evaluation.result import Result
from srnc_exp.numerics.neighbours import sample
from srnc_exp.numerics.scaling import reciprocal
from srnc_exp.review import row_map
from srnc_exp.review.accepted import MODEL_LABELLED, REVIEWED, Accepted
from srnc_exp.review.doubts import doubted_labels
from srnc_exp.review.finding import RowFinder
from srnc_exp.review.groups import group_members, grouped
from srnc_exp.review.handover import Handover, label_rate, surest_rows
from srnc_exp.review.reasons import Reasons
from srnc_exp.review.to_label import worth_labelling
from srnc_exp.store.predictions import prediction_columns, spreadsheet_text, write_columns
from srnc_exp.store.row_keys import copies_differ, text_hashes
from srnc_exp.task import UNLABELLED

_TEXT_SHOWN = 500  # characters
_SURE_ENOUGH = 0.8  # of its neighbours
_EXPLAINED, _VALUES_SHOWN = 3000, 12
_TRAINED = ["train", MODEL_LABELLED, REVIEWED]
_MAPPED = 1000  # rows in groups, and as many others


def write_review_files(folder: Path, result: Result, for_a_person: bool) -> None:
    """`for_a_person` adds what takes a moment, and what nobody reads of a sweep's many runs."""
    open_set = "groups" in result.details
    members = group_members(result.nodes, result.trained.target.features) if open_set else {}
    handover, to_label = write_handover(folder, result, members), _worth_labelling(result)
    in_groups = np.concatenate([np.empty(0, int), *members.values()])
    columns = _columns(result, to_label, "node", "label", "prediction", "confidence", "cluster")
    columns |= {"label": [""] * len(to_label), "text": _texts(result, to_label)}
    write_columns(folder / "to_label.csv", columns)
    if open_set:
        _write_groups(folder / "groups.csv", result.details["groups"])
    if members:
        chosen = np.concatenate([surest_rows(vars(handover), number) for number in members])
        _write_review(folder / "review.csv", result, in_groups, chosen, for_a_person)
    if for_a_person:
        _write_reasons(folder / "reasons.csv", result, to_label, in_groups)


def write_handover(folder: Path, result: Result, members: dict[int, np.ndarray]) -> Handover:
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
    given = result.lineage.taken or Accepted.stored(np.full(len(keys), "", object), {})
    handover = Handover(
        finder.reading,
        keys,
        clusters,
        grouped=groups >= 0,
        sureness=sureness,
        model_labels=given.names,
        unused=result.details.get("cluster_numbers", [int(clusters.max()) + 1])[-1],
        label_rate=label_rate(np.isin(nodes.split, _TRAINED), groups >= 0),
        unplaced=result.lineage.unplaced,
        by_person=given.by_person,
        overruled=given.overruled,
        answers={
            "node": text_hashes(map(str, nodes.ids)),
            "label": nodes.labels.astype(np.int16),
            "prediction": nodes.predictions.astype(np.int16),
        },
    )
    handover.write(folder)
    return handover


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


def _worth_labelling(result: Result) -> np.ndarray:
    nodes, target = result.nodes, result.trained.target
    # A packaged dataset has labels for rows outside its split, which no model sees.
    is_packaged = result.trained.dataset.layout is None
    open_rows = (nodes.split == "") & (is_packaged | (nodes.labels == UNLABELLED))
    if target.blank is not None:
        open_rows &= ~target.blank
    known = nodes.probabilities[:, : len(nodes.class_names) - ("groups" in result.details)]
    labelled = np.flatnonzero(np.isin(nodes.split, ["val", *_TRAINED]))
    doubt = 1 - known.max(axis=1)
    return worth_labelling(target.features, labelled, np.flatnonzero(open_rows), doubt)


def _write_reasons(path: Path, result: Result, to_label: np.ndarray, in_groups: np.ndarray) -> None:
    """For the rows that a person is likeliest to ask about, and then for any others."""
    nodes, dataset, seen = result.nodes, result.trained.dataset, result.trained.target
    open_set, everyone = "groups" in result.details, np.arange(len(seen))
    is_given = (nodes.labels != UNLABELLED) & (nodes.labels < len(nodes.class_names) - open_set)
    is_taught = dataset.drawn_split | np.isin(nodes.split, ["val", *_TRAINED])
    labelled = np.flatnonzero(is_given & is_taught)
    doubted, seeming = doubted_labels(seen.features, nodes, labelled)
    now, before = nodes.names(nodes.predictions), result.lineage.before
    before = np.full(len(seen), "") if before is None else np.where(before == now, "", before)
    moved = np.flatnonzero(before != "")
    wanted = [doubted, to_label, *(sample(own, _EXPLAINED // 3) for own in (moved, in_groups))]
    rows = np.concatenate([*wanted, sample(everyone, _EXPLAINED)])
    rows = rows[np.sort(np.unique(rows, return_index=True)[1])][:_EXPLAINED]
    reasons = Reasons(dataset.graph(), seen, dataset.feature_names, nodes, labelled, open_set)
    suggested = [*nodes.names(seeming), *[""] * (len(rows) - len(doubted))]
    columns = _columns(result, rows, "node", "label", "prediction", "confidence")
    columns |= reasons.columns(rows) | {
        "label_seems": list(map(spreadsheet_text, suggested)),
        "prediction_before": [spreadsheet_text(str(name)) for name in before[rows]],
        "text": _texts(result, rows) if dataset.text is not None else _values(result, rows),
    }
    write_columns(path, columns)


def _values(result: Result, rows: np.ndarray) -> list[str]:
    """In place of a text, the first columns that are not 0."""
    dataset = result.trained.dataset
    if not any(names := dataset.feature_names or ()):
        return [""] * len(rows)
    cells, first_value = sp.csr_array(dataset.features[rows]), len(names) - sum(dataset.indicators)

    def shown(start: int, end: int) -> str:
        pairs = zip(cells.indices[start:end][:_VALUES_SHOWN], cells.data[start:end], strict=False)
        words = (names[c] + f"={x:.5g}" * bool(c < first_value) for c, x in pairs if names[c])
        return spreadsheet_text(", ".join(words))

    return list(map(shown, cells.indptr, cells.indptr[1:]))


def _write_review(
    path: Path, result: Result, in_groups: np.ndarray, chosen: np.ndarray, with_map: bool
) -> None:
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
    write_columns(path, columns | {"gets_name": np.where(np.isin(rows, chosen), "yes", "")})


def _columns(result: Result, rows: np.ndarray, *names: str) -> dict[str, Any]:
    columns = prediction_columns(result.nodes, rows)
    return {name: columns.get(name, [""] * len(rows)) for name in names}


def _texts(result: Result, rows: np.ndarray) -> list[str]:
    text = result.trained.dataset.text
    return ["" if text is None else spreadsheet_text(text[row][:_TEXT_SHOWN]) for row in rows]
