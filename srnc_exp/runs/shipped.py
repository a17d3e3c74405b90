"""The package's own scores, for the rows of a table that a sweep does not run."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from srnc_exp.config.composer import Composer
from srnc_exp.config.experiments import TableCell
from srnc_exp.config.search_path import shipped_files
from srnc_exp.config.tuned import with_tuned_preset, without_metrics
from srnc_exp.errors import UsageError
from srnc_exp.report.tables.metrics import is_cost
from srnc_exp.runs.cells import Table, compose_where_known
from srnc_exp.runs.plan import Planner
from srnc_exp.runs.progress import say


def shipped_scores(table: Table, composer: Composer, planner: Planner) -> dict[str, Any] | None:
    """For the plan. A score counts only if running its cell here would be the very same run.

    The hash of a run's setting covers its data, its protocol and its method's settings.
    """
    experiment = table.experiment
    if not (experiment and table.others and (files := shipped_files(experiment.names))):
        return None
    from srnc_exp.report.scores import Scores

    kept = [Scores.read(path) for path in files]
    lines, withheld = [], dict[str, None]()
    for cell in table.others:
        label = (cell.method, cell.dataset, cell.variant)
        own = [line for scores in kept for line in scores.cells.get(label, [])]  # type: ignore[call-overload]
        if own := [line for line in own if int(line["seed"]) in cell.seeds and "error" not in line]:
            settings = set(_settings(cell, table, composer, planner))
            same = [line for line in own if line["setting"] in settings]
            lines += [{k: v for k, v in line.items() if not is_cost(k)} for line in same]
            withheld |= {} if same else {cell.method: None}
    if withheld:
        names = "; ".join(withheld)
        say(f"Shipped scores of {names} are withheld, since the data or the settings differ.")
    origins = {key: origin for scores in kept for key, origin in scores.origins.items()}
    origins = {line["origin"]: origins[line["origin"]] for line in lines}
    return {"version": version("srnc-exp"), "lines": lines, "origins": origins} if lines else None


def _settings(cell: TableCell, table: Table, composer: Composer, planner: Planner) -> Iterator[str]:
    assert table.experiment
    cell = without_metrics(cell)
    try:
        composed, taken = compose_where_known(composer, cell.overrides, list(table.shared), {})
        composed = with_tuned_preset(composer, table.experiment, cell, taken, composed)
        yield planner.runs(composed, cell.seeds[:1])[0].setting
    except UsageError:  # then it is no run that could be done here
        return
