"""The ranges that a model offers to `srnc-exp tune`, by config key."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Choice:
    options: tuple[bool | int | float | str | None, ...]


@dataclass(frozen=True)
class Uniform:
    low: float
    high: float
    log: bool = False


SearchSpace: TypeAlias = dict[str, Choice | Uniform]
