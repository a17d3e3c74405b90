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


@dataclass(frozen=True)
class Integer:
    low: int
    high: int  # included
    step: int = 1
    log: bool = False


Domain: TypeAlias = Choice | Uniform | Integer
SearchSpace: TypeAlias = dict[str, Domain]
