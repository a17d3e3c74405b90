"""Which classes a saved model may name. It may be a stranger's, and Hydra calls what it names."""

from collections.abc import Iterator
from typing import Any

from hydra.utils import get_object

from srnc_exp.errors import UsageError, require
from srnc_exp.store.fingerprint import users_files
from srnc_exp.store.fitted import Fitted

# Not every module of a library: PyG's Sequential, for one, runs text from its arguments as code.
_LAYERS = ("torch.nn.modules.", "torch_geometric.nn.conv.", "torch_geometric.nn.models.")


def require_safe(step: str, settings: dict[str, Any], base: type) -> None:
    """Refuse the settings unless they build a `base`, out of nothing but trusted classes."""
    refusal = "The saved model names {!r}, which is no {} class{}."
    target = settings["_target_"]
    require(issubclass(_class(target), base), refusal.format(target, base.__name__, ""))
    others = ", backbone, scikit-learn classifier, standard layer or network of your own code"
    for key, value in _entries(settings):
        if key == "_target_":
            require(_is_trusted(_class(value)), refusal.format(value, "Fitted", others))
        require(
            not isinstance(value, str) or "${" not in value,
            f"The saved model has an interpolation in its {step} settings, so it is not loaded.",
        )


def _entries(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield key, item
            yield from _entries(item)


def _class(target: Any) -> type:
    """The class of that name, or `object` for anything else."""
    if not isinstance(target, str) or "__" in target:  # importing __main__ runs it
        return object
    try:
        found = get_object(target)
    except Exception:  # Hydra has errors of its own for names that it forbids
        raise UsageError(
            f"Cannot import {target}, which the saved model needs. If it is yours, run this in its "
            "folder, or put that on PYTHONPATH."
        ) from None
    return found if isinstance(found, type) else object


def _is_trusted(kind: type) -> bool:
    if issubclass(kind, Fitted):
        return True
    # Imported only here, so that a model of arrays alone loads without them.
    from sklearn.base import ClassifierMixin

    if issubclass(kind, ClassifierMixin):
        return True
    from torch import nn

    from srnc_exp.nn.backbone import Backbone

    home = kind.__module__
    return issubclass(kind, Backbone) or (
        issubclass(kind, nn.Module) and (home.startswith(_LAYERS) or home in users_files([home]))
    )
