"""model.safetensors and exported.safetensors. Format 2 added what is filled in here."""

from typing import Any

import numpy as np

from srnc_exp.migrations.glam import upgrade_glam
from srnc_exp.store.row_keys import text_hashes
from srnc_exp.store.storage import digest

_TABLES = "srnc_exp.datasets.tables.source.Tables"


def upgraded_model(tree: dict[str, Any]) -> dict[str, Any]:
    if tree["format"] != 1:
        return tree
    rows, dataset = tree["rows"], tree["settings"]["dataset"]
    is_numbered = np.array_equal(rows["ids"].astype(str), rows["graph"]["rows"].astype(str))
    rows["by_id"] = not is_numbered or rows["graph"]["adjacency"] is not None
    if dataset["_target_"] == _TABLES:
        for key in ("categories", "vectors", "describe"):  # ec35f71 knew of no such columns
            dataset.setdefault(key, [])
    _upgrade_columns(tree)
    _upgrade_words(_text_state(tree))
    _upgrade_sentences(_text_state(tree))
    _upgrade_recommended(tree["model"], tree["settings"]["model"])
    upgrade_glam(tree["model"], tree["settings"]["model"])
    if learner := tree["graph"].get("parts", {}).get("learner_"):
        upgrade_glam(learner, tree["settings"]["graph"]["learner"])
    return tree | {"format": 2}


def upgraded_export(tree: dict[str, Any]) -> dict[str, Any]:
    """Its words are hashed as it is read, so that saving it again passes none on."""
    if tree["format"] != 1:
        return tree
    text, dataset = _text_state(tree), tree["settings"]["dataset"]
    salt = digest(tree["student"])[:16]
    _upgrade_columns(tree)
    _upgrade_words(text)
    if "words_" in text:
        text |= {"words_": text_hashes(text["words_"], salt.encode()), "salt_": salt}
    if isinstance(known := dataset.get("categories"), dict):
        hashed = {name: text_hashes(values, salt.encode()) for name, values in known.items()}
        dataset |= {"categories": hashed, "salt": salt}
    _upgrade_sentences(text)
    return tree | {"format": 2, "on_strange_rows": None}


def _text_state(tree: dict[str, Any]) -> dict[str, Any]:
    return tree["features"].get("parts", {}).get("text_", {}).get("values", {})


def _upgrade_columns(tree: dict[str, Any]) -> None:
    if "scaling_" in (state := tree["features"].get("values", {})):
        state |= {"tails_": np.empty((0, 3)), "least_share_": 0.0}


def _upgrade_words(state: dict[str, Any]) -> None:
    if "words_" in state:
        state.setdefault("any_script_", False)  # ec35f71 cut all text into words as English
        state["salt_"] = ""


def _upgrade_recommended(state: dict[str, Any], settings: dict[str, Any]) -> None:
    """What the released recommended models lack."""
    views = state.get("parts", {}).get("views_")
    if not views or "frames_" not in views["values"]:
        return
    state["values"]["seeds_"] = None
    usual = {"reads_words_": False, "reaches_far_": False, "has_edges_": True}
    views["values"] = usual | views["values"]
    views["parts"]["landmarks_"]["values"].setdefault("most_neighbours_", 30)
    if calibration := state["parts"].get("detector_", {}).get("parts", {}).get("calibration_"):
        _upgrade_calibration(calibration["values"])
    if state["values"].get("centres_") is not None:
        settings["_target_"] = "srnc_exp.migrations.recommended.WithoutDetector"


def _upgrade_calibration(values: dict[str, Any]) -> None:
    """By default it flagged up to the p-value at which half of the flags were thought wrong."""
    if (p_values := values.get("crowd_")) is not None:
        known_share = min(1.0, 2 * (1 + (p_values > 0.5).sum()) / len(p_values))
        allowed = 0.5 / known_share * np.arange(1, len(p_values) + 1) / len(p_values)
        values["usual_level_"] = float(p_values[p_values <= allowed].max(initial=0))


def _upgrade_sentences(state: dict[str, Any]) -> None:
    """The encoder's weights are checked against the first texts that it embedded, if it has any."""
    if "vectors_" not in state:
        return
    state.setdefault("skips_empty_", False)  # ec35f71 embedded an empty text like any other
    state.setdefault("remembers_", True)
    state |= {"revision_": None, "prompt_": None, "reads_whole_": False}
    state |= {"probe_texts_": list(state["texts_"][:4]), "probe_vectors_": state["vectors_"][:4]}
