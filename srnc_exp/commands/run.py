"""`srnc-exp [OVERRIDES]`: one run, in this process."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from srnc_exp.commands.printing import print_result
from srnc_exp.config.composer import Composer
from srnc_exp.config.instantiate import instantiate
from srnc_exp.errors import UsageError
from srnc_exp.runs.job import Outdated
from srnc_exp.runs.launchers.launching import prepare_out
from srnc_exp.runs.plan import Planner
from srnc_exp.runs.progress import ProgressDisplay, say
from srnc_exp.runs.sweep import sweep
from srnc_exp.store import records


def main(args: Namespace) -> int:
    return run_command(Composer(args.config_dir), args.words, args.command)


def run_command(composer: Composer, overrides: Sequence[str], command: Sequence[str]) -> int:
    composed = composer.compose(overrides)
    if instantiate(composed.config, "launcher").is_remote:
        return sweep(composer, overrides, command, single=True).status
    instantiate(composed.config, "logger")
    (run,) = Planner(composer, say, sweep=False).runs(composed, [composed.config.seed])
    prepare_out(Path(run.config["out"]))
    folder, run.command = run.folder, list(command)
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
        if (record := folder.record() or {}).get("traceback") and record["finished"] != run.seen:
            say(f"The traceback is in {folder.path / 'result.json'}.")
        return 1
    if outcome.state == "reused":
        say("This run is finished already. force=true repeats it.")
    if outcome.value:
        say(outcome.value)
    print_result(records.read_run(folder.path), folder.path)
    return 0
