"""A table as plain text in a grid, which each output format escapes and lays out in its own way."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby


@dataclass
class Entry:
    text: str
    details: list[str] = field(default_factory=list)  # small print under the text
    marks: str = ""  # the letters of its footnotes
    strong: bool = False
    muted: bool = False  # a word that stands for a missing number
    setting: str = ""  # of the runs behind it


@dataclass
class Heading:
    levels: tuple[str, ...]  # such as dataset, variant and metric; as many in each heading
    detail: str = ""
    marks: str = ""


@dataclass
class Sheet:
    title: str
    corner: str  # above the row names
    headings: list[Heading]
    rows: list[tuple[str, list[Entry]]]
    legend: str = ""
    footnotes: dict[str, str] = field(default_factory=dict)  # by letter
    numeric: bool = True

    def spans(self) -> list[list[tuple[str, int]]]:
        """For each level of the header but the last, its labels and the columns that each spans."""
        depth = len(self.headings[0].levels) if self.headings else 0
        return [
            [
                (prefix[-1], len(list(same)))
                for prefix, same in groupby(h.levels[:level] for h in self.headings)
            ]
            for level in range(1, depth)
        ]

    def pieces(self, width: int) -> Iterator["Sheet"]:
        """Even slices of at most `width` columns, cut between datasets where that is possible."""
        count = len(self.headings)
        even = math.ceil(count / math.ceil(count / width)) if count else 0
        start = 0
        while start < count:
            ends = range(start + 1, min(start + width, count) + 1)
            end = max(ends, key=lambda end: (self._seam(end), -abs(end - start - even), end))
            end = count if count - start <= width else end
            rows = [(name, entries[start:end]) for name, entries in self.rows]
            rows = [row for row in rows if any(entry.text for entry in row[1])]
            yield replace(self, headings=self.headings[start:end], rows=rows)
            start = end

    def _seam(self, index: int) -> int:
        """How many levels of the header change between a column and the one before."""
        if index == len(self.headings):
            return 0
        before, after = self.headings[index - 1].levels, self.headings[index].levels
        return sum(before[:level] != after[:level] for level in range(1, len(before)))
