"""A column of years or dates. A date that can be read two ways is refused."""

import re
from contextlib import suppress
from datetime import datetime

import numpy as np

from srnc_exp.datasets.tables.table import Table

_YEAR = re.compile(r"(\d{1,4})(\.0*)?")
_TIME_OF_DAY = re.compile(r"(T|,?\s+(at\s+)?)\d{1,2}:\d\d.*")
_PADDING = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)\w*|(?<=\d)(st|nd|rd|th)|(?<=sep)t\b")
_NAMED_MONTH = ("%d %b %Y", "%b %d %Y", "%Y %b %d", "%b %Y", "%d %b %y")
_CLEAR = ("%Y %m %d", "%Y %m", "%m %Y", *_NAMED_MONTH, *(f.replace("b", "B") for f in _NAMED_MONTH))
_DAY_FIRST = {True: ("%d %m %Y", "%d %m %y"), False: ("%m %d %Y", "%m %d %y")}


def read_time(table: Table, column: int, day_first: bool | None) -> np.ndarray:
    """Integer years, or datetime64[D]. A time of day and its zone are dropped."""
    values, positions = table.distinct(column)
    years = [_YEAR.fullmatch(value) for value in values]
    if all(years):
        return np.array([int(year[1]) for year in years if year])[positions]
    if 2 * sum(map(bool, years)) >= len(years):
        odd = np.array([year is None for year in years])
        table.refuse(odd[positions], column, "{cell} is not a year, as other cells are.")

    spelled, among = np.unique([_words(value) for value in values], return_inverse=True)
    positions = among[positions]

    def dates(order: bool) -> np.ndarray:
        return np.array([_date(words, _CLEAR + _DAY_FIRST[order]) for words in spelled], "M8[D]")

    if day_first is not None:
        found = dates(day_first)
    else:
        found, other = sorted(map(dates, _DAY_FIRST), key=lambda days: np.isnat(days).sum())
        unsettled = (found != other) & (np.isnat(found).sum() == np.isnat(other).sum())
        # With a short year, as in 24/01/15, even the year's place is a guess.
        short_year = np.array([bool(re.fullmatch(r"\d\d? \d\d? \d\d", w)) for w in spelled])
        table.refuse(
            ((unsettled | short_year) & ~np.isnat(found))[positions],
            column,
            "{cell} may start with the day or the month. Add dataset.day_first=true or "
            "dataset.day_first=false, or write dates as 2024-01-31.",
        )
    table.refuse(np.isnat(found)[positions], column, "{cell} is not a date. Write 2024-01-31.")
    return found[positions]


def _words(value: str) -> str:
    day = _PADDING.sub("", _TIME_OF_DAY.sub("", value).lower())
    day = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", day)
    return " ".join(re.findall(r"\d+|[a-z]+", day))


def _date(words: str, formats: tuple[str, ...]) -> datetime | None:
    for spelling in formats:
        with suppress(ValueError):
            return datetime.strptime(words, spelling)
    return None
