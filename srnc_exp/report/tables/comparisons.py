"""Significance tests between the rows of a table."""

from dataclasses import dataclass

from srnc_exp.report.tables.significance import PairedTest, Sample, holm, paired_test, unpaired_test
from srnc_exp.report.tables.table import Cell, Column, Table, paired

LEVEL = 0.05
PAIRED, ONE_SAMPLE, UNPAIRED = "paired", "one-sample", "unpaired"


@dataclass
class Comparison:
    reference: str
    pairs: int
    test: PairedTest | None  # of the row minus the reference
    corrected_p: float | None = None
    kind: str = PAIRED

    @property
    def significant(self) -> bool:
        return self.corrected_p is not None and self.corrected_p < LEVEL


def compare(table: Table, metric: str = "") -> dict[tuple[str, Column], Comparison]:
    """Test each row against the experiment's `reference`, or else its column's best row.

    A column's tests are one family, so another dataset changes no mark. A best row was picked by
    its scores, so every pair of rows in that column counts towards the family, shown or not.
    """
    comparisons: dict[tuple[str, Column], Comparison] = {}
    named = str(table.plan.experiment.get("reference"))
    for column in table.columns:
        best = table.best(column) if column.metric == (metric or table.metrics[0]) else []
        if not best or not table.plan.commands:  # single runs share no protocol
            continue
        rows = table.means(column)
        reference = named if named in rows else best[0]
        own = {m: _compare(table, column, m, reference) for m in rows if m != reference}
        tested = sum(found.test is not None for found in own.values())
        family_size = tested if reference == named else tested * (tested + 1) // 2
        made = [(c, c.test.p_value) for c in own.values() if c.test]
        for (found, _), p in zip(made, holm([p for _, p in made], family_size), strict=True):
            found.corrected_p = p
        comparisons |= {(method, column): found for method, found in own.items()}
    return comparisons


def _compare(table: Table, column: Column, method: str, reference: str) -> Comparison:
    own, other = table.cells[method, column], table.cells[reference, column]
    pairs = paired(own, other).values()
    fixed = [cell.deterministic and cell.count == 1 for cell in (own, other)]
    varied = [cell.count > 1 for cell in (own, other)]
    splits = {run.split for run in own.runs + other.runs}
    if len(pairs) < 2 and sum(fixed + varied) == 2 and len(splits) == 1:
        test = unpaired_test(_sample(own), _sample(other))
        return Comparison(reference, len(pairs), test, kind=ONE_SAMPLE if any(fixed) else UNPAIRED)
    test = paired_test([first for first, _ in pairs], [second for _, second in pairs])
    return Comparison(reference, len(pairs), test)


def _sample(cell: Cell) -> Sample:
    return Sample(cell.mean or 0, cell.std or 0, cell.count)
