"""Node classification when test data differs from training data, or there is no graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from srnc_exp.api import Predictions, Predictor, fit, load, run, sweep
    from srnc_exp.errors import UsageError
    from srnc_exp.estimator import OpenWorldClassifier
    from srnc_exp.report.frame import results
    from srnc_exp.report.notebook import table

__all__ = [
    "OpenWorldClassifier",
    "Predictions",
    "Predictor",
    "UsageError",
    "fit",
    "load",
    "results",
    "run",
    "sweep",
    "table",
]
_OUTSIDE_API = {
    "OpenWorldClassifier": "estimator",
    "results": "report.frame",
    "table": "report.notebook",
}


def __getattr__(name: str) -> Any:
    """Imported on first use, since `srnc-exp --help` must not wait for them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"srnc_exp.{_OUTSIDE_API.get(name, 'api')}"), name)
