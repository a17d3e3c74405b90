"""Checks on settings, so that a slip is named before it turns into a library's error.

`of` is the group whose keys they are, where a message should name it.
"""

from collections.abc import Collection
from typing import Any

from srnc_exp.errors import require


def require_count(least: int = 1, of: str = "", **settings: object) -> None:
    for key, value in settings.items():
        valid = isinstance(value, int) and value >= least
        _require(valid, of, key, value, f"a whole number from {least} up")


def require_rate(of: str = "", **settings: object) -> None:
    for key, value in settings.items():
        _require(_is_number(value, 0, 1), of, key, value, "a number from 0 to 1")


def require_share(of: str = "", **settings: object) -> None:
    for key, value in settings.items():
        _require(_is_number(value, 0, 1) and value, of, key, value, "above 0 and at most 1")


def require_weight(of: str = "", **settings: object) -> None:
    for key, value in settings.items():
        _require(_is_number(value, 0, float("inf")), of, key, value, "a number from 0 up")


def require_switch(of: str = "", **settings: object) -> None:
    for key, value in settings.items():
        _require(isinstance(value, bool), of, key, value, "true or false")


def require_choice(options: Collection[str], of: str = "", **settings: object) -> None:
    for key, value in settings.items():
        _require(value in list(options), of, key, value, f"one of {', '.join(options)}")


def given(**settings: Any) -> dict[str, Any]:
    """Those that are not null."""
    return {key: value for key, value in settings.items() if value is not None}


def _is_number(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and least <= value <= most


def _require(valid: object, of: str, key: str, value: object, wanted: str) -> None:
    require(valid, f"{of}{'.' * bool(of)}{key} must be {wanted}, not {value!r}.")
