"""Figures and extra tables, which an experiment asks for under `figures:`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from srnc_exp.report.tables import metrics

_Function = TypeVar("_Function", bound=Callable[..., Any])


def figure(function: _Function) -> _Function:
    """Mark a function as one that an experiment may name. Write it as plain `@figure`.

    It takes the `Table` and the entry's other keys, and returns a matplotlib `Figure`, a
    `TextTable`, or None while there is nothing to draw.
    """
    function.is_figure = True  # type: ignore[attr-defined]
    return function


def axis_label(metric: str) -> str:
    return metrics.label(metric) + (" (%)" if metrics.in_percent(metric) else "")


@dataclass(frozen=True)
class TextTable:
    """A small table in place of a picture. Values are shown with `str`, so round them first."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
