"""One check for each contract, for the packaged classes and for a user's own.

Each takes the name of a config option, any overrides, and the folder that holds its YAML file. It
raises AssertionError, naming the rule, if the class breaks one.
"""

from srnc_exp.testing.models import check_backbone, check_model
from srnc_exp.testing.steps import (
    check_dataset,
    check_features,
    check_graph,
    check_metric,
    check_shift,
)

__all__ = [
    "check_backbone",
    "check_dataset",
    "check_features",
    "check_graph",
    "check_metric",
    "check_model",
    "check_shift",
]
