"""Paired tests between the rows of a table, on its first metric."""

from dataclasses import dataclass

from srnc_exp.evaluation.significance import PairedTest, holm, paired_test
from srnc_exp.report.table import Column, Table, paired


@dataclass
class Comparison:
    reference: str
    pairs: int
    test: PairedTest | None  # of the row minus the reference
    corrected_p: float | None = None


def compare(table: Table) -> dict[tuple[str, Column], Comparison]:
    """Test each row against the experiment's `reference`, or else its column's best row.

    The whole table is one family. A best row was picked by its scores, so every pair of rows in
    that column counts towards the family, shown or not.
    """
    comparisons, family_size = {}, 0
    named = str(table.plan.experiment.get("reference"))
    for column in table.columns:
        best = table.best(column) if column.metric == table.metrics[0] else []
        if not best:
            continue
        rows = table.means(column)
        reference = named if named in rows else best[0]
        tested = 0
        for method in rows:
            if method != reference:
                pairs = paired(table.cells[method, column], table.cells[reference, column]).values()
                test = paired_test([own for own, _ in pairs], [other for _, other in pairs])
                comparisons[method, column] = Comparison(reference, len(pairs), test)
                tested += test is not None
        family_size += tested if reference == named else tested * (tested + 1) // 2
    made = [(found, found.test.p_value) for found in comparisons.values() if found.test]
    for (found, _), p in zip(made, holm([p for _, p in made], family_size), strict=True):
        found.corrected_p = p
    return comparisons
