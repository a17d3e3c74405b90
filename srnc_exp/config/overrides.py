"""Hydra's override grammar, with errors that suggest what was meant."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf, open_dict
from omegaconf.errors import OmegaConfBaseException

from srnc_exp.errors import UsageError, require

_PLAIN = re.compile(r"[\w./-]+", re.ASCII)
_BARE_ITEM = re.compile(r"[^,\[\]]*[^,\[\]\s][^,\[\]]*")
_MEANT_AS_GRAMMAR = re.compile(
    r"""['"{]|\[.*['"{]|(range|choice|glob|interval|tag|sort|shuffle|int|float|str|bool)\("""
)


class UnknownKey(UsageError):
    """An override names a key that this config lacks, though another model's may have it."""

    def __init__(self, message: str, override: str) -> None:
        super().__init__(message)
        self.override = override


@cache
def parse(override: str) -> Override:
    """Hydra's reading. Text that its grammar lacks, such as données.csv, needs no quotes."""
    key, _, value = override.partition("=")
    attempts = [override]
    if "," in value or value.startswith("["):
        attempts.append(f"{key}={_BARE_ITEM.sub(lambda item: _literal(item[0].strip()), value)}")
    elif re.search(r"\w", value):
        attempts.append(f"{key}={_quoted(value)}")
    for attempt in attempts[:1] if _MEANT_AS_GRAMMAR.match(value) else attempts:
        with suppress(HydraException):
            return _parser().parse_overrides([attempt])[0]
    cure = f"If its value is text, write {shlex.quote(f'{key}={_quoted(value)}')}"
    if '"' not in value and not re.search(r"[$`!\\]", value):
        cure = f'If its value is text, write "{key}={_quoted(value)}"'
    raise UsageError(
        f"Cannot read the override {override}. {cure if value else 'Write key=value.'}"
    )


def key_of(override: str) -> str:
    return parse(override).key_or_group


def values_of(overrides: Sequence[str], keys: Sequence[str]) -> dict[str, Any]:
    """The value that the overrides give to each of the keys that they name."""
    return {key: last_value(overrides, key) for key in map(key_of, overrides) if key in keys}


def last_value(overrides: Iterable[str], key: str) -> Any:
    """What the overrides finally give `key`, or None."""
    return {key_of(override): parse(override).value() for override in overrides}.get(key)


def as_override(key: str, value: Any) -> str:
    """The override that gives `key` this number, text, truth value, None, list or dict."""
    return f"{key}={_written(value)}"


def _written(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(_written, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(f'{key}:{_written(item)}' for key, item in value.items())}}}"
    if isinstance(value, str):
        plain = _PLAIN.fullmatch(value) and last_value([f"x={value}"], "x")
        return value if plain == value else _quoted(value)
    return "null" if value is None else str(value).lower()


def _literal(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()


def escaped(value: Any) -> Any:
    """Resolved values, with any `${` in a user's text kept from being resolved again."""
    if isinstance(value, dict):
        return {key: escaped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [escaped(item) for item in value]
    return value.replace("${", "\\${") if isinstance(value, str) else value


def leaves(tree: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each dotted key of nested dicts, with its value."""
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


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
