"""Checks on numeric settings, so that a slip is named before it turns into a torch error."""

from srnc_exp.errors import require


def require_count(least: int = 1, **settings: object) -> None:
    for name, value in settings.items():
        valid = isinstance(value, int) and value >= least
        require(valid, f"{name} must be a whole number from {least} up, not {value!r}.")


def require_rate(**settings: object) -> None:
    for name, value in settings.items():
        valid = isinstance(value, int | float) and 0 <= value <= 1
        require(valid, f"{name} must be a number from 0 to 1, not {value!r}.")


def require_weight(**settings: object) -> None:
    for name, value in settings.items():
        valid = isinstance(value, int | float) and value >= 0
        require(valid, f"{name} must be a number from 0 up, not {value!r}.")
