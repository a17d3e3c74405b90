"""GLAM as released: it had a second class, drew from unscaled logits and centred nothing."""

from typing import Any

_GLAM, _SECOND = "srnc_exp.models.glam.model.GLAM", "srnc_exp.models.glam.paper.PaperGLAM"
_AS_RELEASED = {
    "average_knn": False,
    "degrees": "received",
    "draw_spread": None,
    "standardise": False,
}


def with_todays_glam(settings: Any) -> Any:
    """Stored settings list every key of their day. A few keys of a user's get today's defaults."""
    if not isinstance(settings, dict):
        return settings
    settings = {key: with_todays_glam(item) for key, item in settings.items()}
    if settings.get("_target_") not in (_GLAM, _SECOND):
        return settings
    return (_AS_RELEASED if "map_embeddings" in settings else {}) | settings | {"_target_": _GLAM}


def upgrade_glam(state: dict[str, Any], settings: dict[str, Any]) -> None:
    """The state of a model, or of a graph step's learner, if it is GLAM's."""
    import numpy as np  # composing a config reads this module too

    if affinity := state.get("modules", {}).get("affinity_"):
        centre = np.zeros(len(affinity["first"]), np.float32)
        affinity |= {"centre": centre, "gain": np.ones((), np.float32)}
        state["values"]["affinity_weight_"] = settings["affinity_weight"]
