"""The reasons that `predict` can write beside its answers."""

from dataclasses import replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.inference.saved_model import SavedModel
from srnc_exp.inference.trained_model import TrainedModel
from srnc_exp.review.reasons import Reasons
from srnc_exp.task import UNLABELLED, Dataset


def require_rows(model: TrainedModel) -> SavedModel:
    if not isinstance(model, SavedModel):
        raise UsageError("Reasons need the training rows. Use the full model, not an exported one.")
    return model


def reasons_for(model: SavedModel, new: Dataset | None) -> dict[str, list[str]]:
    """The new rows are explained among the saved ones, which hold the labels."""
    with runtime.using(replace(runtime.current(), announce=None)):
        placed = model.place(new)
    saved, everyone = model.rows, np.arange(len(placed.graph))
    labels, ids = np.full(len(everyone), UNLABELLED), np.full(len(everyone), "", object)
    labels[: len(saved.ids)], ids[: len(saved.ids)] = saved.labels, saved.ids
    split = np.full(len(everyone), "", object)
    whole = placed._replace(positions=everyone, ids=ids, split=split, labels=labels)
    nodes = model.answer(whole._replace(class_names=model.class_names))
    is_own = (
        model.settings["dataset"].get("columns") is not None
    )  # a user's table, all learned from
    is_known = (saved.labels != UNLABELLED) & (saved.labels < model.num_known)
    taught = np.flatnonzero(is_known & (is_own | np.isin(saved.split, ["train", "val"])))
    reasons = Reasons(placed.graph, placed.seen, model.feature_names, nodes, taught, model.open_set)
    return reasons.columns(placed.positions)
