"""`srnc-exp [OVERRIDES]`: one run, in this process."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.table import Table

from srnc_exp import records
from srnc_exp.config.composer import Composer
from srnc_exp.errors import UsageError
from srnc_exp.instantiate import instantiate
from srnc_exp.runs.groups import describe_groups
from srnc_exp.runs.job import Outdated
from srnc_exp.runs.plan import Planner
from srnc_exp.runs.progress import ProgressDisplay, plain_console, say
from srnc_exp.runs.sweep import prepare_out, sweep_command


def run_command(composer: Composer, overrides: Sequence[str], command: Sequence[str]) -> int:
    composed = composer.compose(overrides)
    if instantiate(composed.config, "launcher").is_remote:
        return sweep_command(composer, overrides, command, single=True)
    instantiate(composed.config, "logger")
    (run,) = Planner(composer, say, sweep=False).runs(composed, [composed.config.seed])
    prepare_out(Path(run.config["out"]))
    folder = run.folder
    if composed.preset:
        say(f"Using the preset {composed.preset.name}.")
    run.is_due()
    if records.is_running(folder.path):
        say(f"Another process is doing {run.name}. Waiting for it.")
    try:
        with ProgressDisplay("loading") as progress:
            outcome = run.execute([progress.step], progress.say, wait=-1, record_mistakes=False)
    except Outdated as error:
        raise UsageError(str(error)) from None
    if outcome.state not in ("finished", "reused"):
        say(f"The run failed: {outcome.message}")
        if (folder.record() or {}).get("traceback"):
            say(f"The traceback is in {folder.path / 'result.json'}.")
        return 1
    if outcome.state == "reused":
        say("This run is finished already. force=true repeats it.")
    if outcome.value:
        say(outcome.value)
    _print_result(records.read_run(folder.path), folder.path)
    return 0


def _print_result(record: records.Record, folder: Path) -> None:
    console, metrics = plain_console(), record["metrics"]
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("%")
    for split in metrics:
        table.add_column(split, justify="right")
    for name in dict.fromkeys(name for scores in metrics.values() for name in scores):
        values = [scores.get(name) for scores in metrics.values()]
        table.add_row(name, *("" if value is None else f"{100 * value:.1f}" for value in values))
    choices = " ".join(f"{group}={option}" for group, option in record["choices"].items())
    console.print(f"{choices} seed={record['seed']}")
    if metrics:
        console.print(table)
    for line in describe_groups(record["details"].get("groups", [])):
        console.print(line)
    if caveat := record["details"].get("caveat"):
        console.print(f"Note: {caveat}")
    console.print(f"{sum(record['seconds'].values()):.1f} s. Run folder: {folder}")
