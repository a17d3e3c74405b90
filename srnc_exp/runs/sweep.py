"""A sweep: write the plan, do what is missing, and show the table."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from srnc_exp.config.composer import Composer
from srnc_exp.config.experiments import TableCell
from srnc_exp.config.instantiate import instantiate
from srnc_exp.errors import UsageError, require
from srnc_exp.runs.cells import Table, table_of
from srnc_exp.runs.identity import short_hash
from srnc_exp.runs.job import Outcome
from srnc_exp.runs.launchers.base import LocalLauncher, check_before_training
from srnc_exp.runs.launchers.launching import launch, prepare_out
from srnc_exp.runs.launchers.pool import Pool, ThisProcess
from srnc_exp.runs.plan import Planner
from srnc_exp.runs.progress import plain_console, say
from srnc_exp.runs.provenance import now
from srnc_exp.runs.run import Run
from srnc_exp.runs.shipped import shipped_scores
from srnc_exp.store import records
from srnc_exp.store.storage import write_text


class Swept(NamedTuple):
    status: int  # the command's exit status
    out: Path
    plan: records.Record


def sweep(
    composer: Composer,
    overrides: Sequence[str],
    command: Sequence[str],
    single: bool = False,
    in_process: bool = False,
) -> Swept:
    """`in_process` is for a model that no other process knows."""
    table = table_of(composer, overrides)
    config = table.cells[0][1].config
    launcher, logger = instantiate(config, "launcher"), instantiate(config, "logger")
    require(
        not in_process or (isinstance(launcher, LocalLauncher) and launcher.workers == 1),
        "A model that is an object runs in this process. Leave out the launcher, or give its class "
        "a module and a YAML file.",
    )
    planner = Planner(composer, say, sweep=not single)
    cells = [(cell, run) for cell, one in table.cells for run in planner.runs(one, cell.seeds)]
    out = prepare_out(Path(cells[0][1].config["out"]))
    plan = _plan(table, cells, command)
    if shipped := shipped_scores(table, composer, planner):
        plan["shipped"] = shipped

    workers, threads = launcher.share_cores(config.threads)
    runs = {run.name: run for cell, run in cells if cell.skipped is None or config.run_skipped}
    due = [run for run in runs.values() if run.is_due()]
    for run in due:
        run.config["threads"], run.experiment = threads, plan["name"]
    _say_what_is_left(len({run.name for _, run in cells}), len(runs), due)
    modules = [name for run in due for name in run.code["modules"]]
    with (ThisProcess if in_process else Pool)(workers, modules) as pool:
        check_before_training(due, pool, launcher)
        _write_plan(out, plan)
        outcomes = launch(launcher, due, pool, out, "runs")
    if due and not launcher.waits:
        say(f"Collect the results with `srnc-exp status {out}` and `srnc-exp report {out}`.")
        return Swept(0, out, plan)

    _review(out, plan)
    warnings = [outcome.value for outcome in outcomes]
    saving = (run.folder.record() or {} for run in runs.values() if run.config["save_model"])
    warnings += map(records.why_unsavable, saving)
    if any(outcome.state == "finished" for outcome in outcomes):
        warnings.append(logger.log_table(out, plan))
    for warning in dict.fromkeys(filter(None, warnings)):
        say(warning)
    return Swept(_exit_status(outcomes), out, plan)


def _exit_status(outcomes: Iterable[Outcome]) -> int:
    """List the failures by cause."""
    failures = [outcome for outcome in outcomes if outcome.state in ("failed", "mistake")]
    if not failures:
        return 0
    say(f"{len(failures)} of the runs failed. The same command tries them again.")
    for cause in dict.fromkeys(failure.message for failure in failures):
        say(f"  {cause}")
        for failure in failures:
            if failure.message == cause:
                say(f"    {failure.name}")
    return 2 if any(failure.state == "mistake" for failure in failures) else 1


def _say_what_is_left(planned: int, wanted: int, due: list[Run]) -> None:
    parts = [f"{wanted - len(due)} finished already", f"{len(due)} to do"]
    if planned > wanted:
        parts.append(f"{planned - wanted} left out (run_skipped=true runs them)")
    say(f"{planned} runs: {', '.join(parts)}.")
    changed: Counter[str] = Counter()
    for run in due:
        record = run.folder.record() if run.seen else None
        if record and record["status"] == "finished" and record["code"] != run.code:
            before = record["code"].get("modules", {})
            changed.update(n for n, h in run.code["modules"].items() if before.get(n) != h)
    if changed and not due[0].config["accept_old_code"]:
        names = ", ".join(name for name, _ in changed.most_common(3))
        say(f"Some are repeated because their code changed ({names}); see accept_old_code.")


def _plan(
    table: Table, cells: list[tuple[TableCell, Run]], command: Sequence[str]
) -> records.Record:
    return {
        "format": records.FORMAT,
        "name": table.experiment.name if table.experiment else "sweep",
        "created": now(),
        "command": list(command),
        "experiment": table.experiment.content if table.experiment else None,
        "replaced": list(table.replaced),
        "accept_old_code": cells[0][1].config["accept_old_code"],
        "cells": [
            {
                "id": run.name,
                "method": cell.method,
                "dataset": cell.dataset,
                "variant": cell.variant,
                "seed": run.config["seed"],
                "overrides": run.overrides,
                "skipped": None if run.config["run_skipped"] else cell.skipped,
                "setting": run.setting,
                "code": run.code["fingerprint"],
                "preset": run.preset,
            }
            for cell, run in cells
        ],
    }


def _write_plan(out: Path, plan: records.Record) -> None:
    labels = ("id", "method", "dataset", "variant")
    cells = [[cell[label] for label in labels] for cell in plan["cells"]]
    key = short_hash([cells, plan["replaced"]])
    write_text(out / "sweeps" / f"{plan['name']}-{key}.json", json.dumps(plan, default=str))


def _review(out: Path, plan: records.Record) -> None:
    from srnc_exp.report import build_report, print_table

    console = plain_console()
    print_table(out, plan, console)
    try:
        console.print(f"Report: {build_report(out, warn=say)}")
    except UsageError as error:  # the runs decide how the sweep ends
        say(f"The report was not written. {error}")
