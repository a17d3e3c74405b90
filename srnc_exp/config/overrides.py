"""Hydra's override grammar, with errors that suggest what was meant."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf, open_dict
from omegaconf.errors import OmegaConfBaseException

from srnc_exp.errors import UsageError, require


class UnknownKey(UsageError):
    """An override names a key that this config lacks, though another model's may have it."""

    def __init__(self, message: str, override: str) -> None:
        super().__init__(message)
        self.override = override


@cache
def parse(override: str) -> Override:
    try:
        return _parser().parse_overrides([override])[0]
    except HydraException as error:
        raise UsageError(
            f"Cannot read the override {override!r}: {str(error).splitlines()[0]}\n"
            "Write key=value, and quote a value with special characters: \"key='a (b)'\"."
        ) from None


def key_of(override: str) -> str:
    return parse(override).key_or_group


def last_value(overrides: Iterable[str], key: str) -> Any:
    """What the overrides finally give `key`, or None."""
    return {key_of(override): parse(override).value() for override in overrides}.get(key)


def as_override(key: str, value: Any) -> str:
    """The override that gives `key` this number, text, truth value or None."""
    if isinstance(value, str):
        plain = re.fullmatch(r"[\w./-]+", value, re.ASCII) and last_value([f"x={value}"], "x")
        return (
            f"{key}={value if plain == value else QuotedString(value, Quote.single).with_quotes()}"
        )
    return f"{key}={'null' if value is None else str(value).lower()}"


def has_key(config: DictConfig, key: str) -> bool:
    path, _, name = key.rpartition(".")
    parent = OmegaConf.select(config, path, throw_on_resolution_failure=False)
    return isinstance(parent, DictConfig) and name in list(parent)


def apply(config: DictConfig, override: str) -> None:
    """Change, add (`+`, `++`) or delete (`~`) one value in place."""
    parsed = parse(override)
    key = parsed.key_or_group
    adds = parsed.is_add() or parsed.is_force_add()
    if not adds and not has_key(config, key):
        raise UnknownKey(f"There is no setting {key}. {_nearest_key(config, key)}", override)
    try:
        if parsed.is_delete():
            parent, name = _owner(config, key)
            with open_dict(parent):
                del parent[name]
        else:
            assign(config, key, parsed.value(), add=adds)
    except OmegaConfBaseException as error:
        raise UsageError(f"Cannot apply {override}: {str(error).splitlines()[0]}") from None


def assign(config: DictConfig, key: str, value: Any, add: bool = False) -> None:
    OmegaConf.update(*_owner(config, key), value, force_add=add)


def require_option(group: str, name: Any, options: list[str]) -> None:
    require(name in options, f"There is no {group}={name}. {suggest(str(name), options)}")


def suggest(word: str, options: list[str]) -> str:
    if close := get_close_matches(word.lower(), options, n=1):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {', '.join(options)}."


def _owner(config: DictConfig, key: str) -> tuple[DictConfig, str]:
    """Follows an interpolation, as in model.backbone.hidden, which an update would erase."""
    path, _, name = key.rpartition(".")
    parent = OmegaConf.select(config, path)
    return (parent, name) if isinstance(parent, DictConfig) else (config, key)


def _nearest_key(config: DictConfig, key: str) -> str:
    keys = list(_keys(OmegaConf.to_container(config)))
    path, _, name = key.rpartition(".")
    siblings = [other.rpartition(".")[2] for other in keys if other.rpartition(".")[0] == path]
    close = (
        [f"{path}.{match}".lstrip(".") for match in get_close_matches(name, siblings, cutoff=0.7)]
        or [other for other in keys if other.rpartition(".")[2] == name]
        or get_close_matches(key, keys, cutoff=0.85)
    )
    if close:
        return f"Did you mean {close[0]}?"
    owner = f"{path}={config.choices[path]}" if path in config.choices else path or "The config"
    return f"{owner} has {', '.join(siblings) or 'no settings'}."


def _keys(tree: Any, prefix: str = "") -> Iterator[str]:
    for name, value in tree.items():
        if not str(name).startswith("_") and name not in ("hints", "choices"):
            yield f"{prefix}{name}"
            if isinstance(value, dict):
                yield from _keys(value, f"{prefix}{name}.")


@cache
def _parser() -> OverridesParser:
    return OverridesParser.create()
