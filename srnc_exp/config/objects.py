"""A model that was made in Python, as an option of the group `model` while a call lasts."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from srnc_exp.config.overrides import escaped
from srnc_exp.errors import require
from srnc_exp.store.object_hash import object_hash

_LENT: dict[str, Any] = {}


@contextmanager
def as_option(model: Any) -> Iterator[tuple[Path, Sequence[str]]]:
    """A config folder that has it, and the overrides that choose it.

    Its plain attributes become keys, so that overrides can sweep them.
    """
    name, content = re.sub(r"\W", "_", type(model).__name__, flags=re.ASCII), object_hash(model)
    keys = {
        key: value
        for key, value in vars(model).items()
        if type(value) in (int, float, bool, str, type(None)) and key.strip("_") == key
    }
    option = {"_target_": f"{__name__}.{fresh_copy.__name__}", "python_object": content, **keys}
    _LENT[content] = model
    try:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "model", f"{name}.yaml")).parent.mkdir()
            path.write_text(yaml.safe_dump(escaped(option), sort_keys=False), encoding="utf-8")
            # No other process could import its class, so a saved copy would never load.
            yield Path(folder), [f"model={name}", "save_model=false"]
    finally:
        _LENT.pop(content, None)


def fresh_copy(python_object: str, **keys: Any) -> Any:
    require(
        python_object in _LENT,
        "This run's model was an object in a Python session. Pass it to srnc_exp.run or "
        "srnc_exp.sweep again, or give its class a module and a YAML file.",
    )
    model = copy.deepcopy(_LENT[python_object])
    if changed := {key: value for key, value in keys.items() if getattr(model, key, ...) != value}:
        vars(model).update(changed)
        model.__post_init__()
    return model
