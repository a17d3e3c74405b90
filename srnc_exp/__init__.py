"""Node classification when test data differs from training data, or there is no graph."""

import sys
from typing import TYPE_CHECKING, Any

from srnc_exp.store.moved import MovedModules

if TYPE_CHECKING:
    from srnc_exp.api import Predictions, Predictor, fit, load, run
    from srnc_exp.errors import UsageError

__all__ = ["Predictions", "Predictor", "UsageError", "fit", "load", "run"]

sys.meta_path.append(MovedModules())


def __getattr__(name: str) -> Any:
    """The API imports torch, which `srnc-exp --help` must not wait for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from srnc_exp import api

    return getattr(api, name)
