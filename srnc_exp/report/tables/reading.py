"""From the folders under `out` to tables, past whatever is damaged."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from srnc_exp.errors import UsageError, require
from srnc_exp.report.tables.plans import Manifest, departures, merge, plan_tables
from srnc_exp.report.tables.run import Run
from srnc_exp.report.tables.table import Table
from srnc_exp.report.tables.versions import kept_apart
from srnc_exp.store import records

_OPTIONAL_FIELDS = {"details": dict, "hardware": dict, "preset": dict, "overrides": list}


def read_tables(out: Path, warn: Callable[[str], None]) -> tuple[list[Table], list[Run]]:
    found, sweeps = records.read_runs(out), records.read_sweeps(out)
    corrupt, usable, manifests = found.corrupt + sweeps.corrupt, [], []
    for record in found.records:
        try:
            usable.append(_checked(record))
        except ValueError as error:
            corrupt.append(records.Corrupt(records.run_folder(out, record["id"]), str(error)))
    for damaged in corrupt:
        warn(f"Skipped {damaged.path.relative_to(out)}: {damaged.reason}")
    for manifest in sweeps.records:
        try:
            _table(manifest, {})
            manifests.append(manifest)
        except UsageError as error:
            warn(f"Skipped a sweep. {error}")
    runs = _runs(out, usable, manifests)
    return [Table(plan) for plan in plan_tables(manifests, runs)], list(runs.values())


def sweep_table(out: Path, manifest: Manifest) -> Table:
    """The table of one sweep's own cells; or the whole one, if shipped scores may fill it."""
    if manifest.get("shipped"):
        replaced = departures(manifest)
        for table in read_tables(out, lambda problem: None)[0]:
            if (table.plan.experiment_name, table.plan.replaced) == (manifest["name"], replaced):
                return table
    found = []
    for cell in manifest["cells"]:
        with suppress(OSError, ValueError):  # its cell says that it is missing
            found.append(_checked(records.read_run(records.run_folder(out, cell["id"]))))
    return _table(manifest, _runs(out, found, [manifest]))


def _runs(out: Path, found: list[records.Record], manifests: list[Manifest]) -> dict[str, Run]:
    apart = kept_apart(found, manifests)
    return {record["id"]: Run(records.run_folder(out, record["id"]), record) for record in apart}


def _checked(record: records.Record) -> records.Record:
    for name, kind in _OPTIONAL_FIELDS.items():
        if not isinstance(record.get(name), kind | None):
            raise ValueError(f"its field {name!r} is damaged")
    return record


def _table(manifest: Manifest, runs: dict[str, Run]) -> Table:
    """Also the check of what only the report reads in an experiment's file."""
    name = manifest["name"]
    try:
        experiment = manifest["experiment"] or {}
        for key, kind in {"metrics": str, "figures": dict}.items():
            items = experiment.get(key) or []
            require(
                isinstance(items, list) and all(isinstance(item, kind) for item in items),
                f"In experiment {name}, `{key}` must be a list, not {items!r}.",
            )
        return Table(merge(name, [manifest], runs))
    except UsageError:
        raise
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise UsageError(f"The plan of {name} is damaged ({error!r}). Start it again.") from error
