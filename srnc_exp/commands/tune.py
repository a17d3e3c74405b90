"""`srnc-exp tune`: search the model's own space on validation, and write a preset."""

import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from srnc_exp.config.composer import Composed, Composer, resolve
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import assign, has_key, key_of, last_value
from srnc_exp.config.presets import automatic_name
from srnc_exp.errors import require
from srnc_exp.models.search_space import SearchSpace
from srnc_exp.runs.identity import settings_of, short_hash
from srnc_exp.runs.launchers import check_before_training
from srnc_exp.runs.launching import launch, prepare_out
from srnc_exp.runs.plan import Planner
from srnc_exp.runs.pool import Pool
from srnc_exp.runs.progress import plain_console, say
from srnc_exp.runs.run import Run
from srnc_exp.runs.study import open_study
from srnc_exp.runs.trial import Search, Trial

FIRST_SEED = 1000  # tables count from 0, so their figures come from seeds that tuning never saw
MAX_TRIALS = 100_000
_OWN_KEYS = ("trials", "seeds", "race", "name")


def main(args: Namespace) -> int:
    return tune_command(Composer(args.config_dir), args.words)


def tune_command(composer: Composer, words: Sequence[str]) -> int:
    trials, seeds = _count(words, "trials", 50, MAX_TRIALS), _count(words, "seeds", 1, 100)
    race = last_value(["race=false", *words], "race")
    require(type(race) is bool, "race must be true or false.")
    overrides = [word for word in words if key_of(word) not in _OWN_KEYS]
    _refuse_sweeps(composer, overrides)
    composed = composer.compose(overrides)
    config = composed.config
    name = str(last_value(words, "name") or automatic_name(config.choices))
    require(
        re.fullmatch(r"\w[\w.-]*", name) and name not in ("auto", "none"),
        f"name={name} cannot name a preset. Use letters, digits, _ and -, but not auto or none.",
    )
    launcher = instantiate(config, "launcher")
    (run,) = Planner(composer, say, sweep=True).runs(composed, [FIRST_SEED])
    out = prepare_out(Path(run.config["out"]))
    workers, config.threads = launcher.share_cores(config.threads)

    with Pool(workers, run.code["modules"]) as pool:
        (check,) = check_before_training([run], pool, launcher)
        if check.state != "finished":
            say(f"The model cannot run: {check.message}")
            return 1
        space = _open_space(check.value, composed, overrides)
        seed_list = list(range(FIRST_SEED, FIRST_SEED + seeds))
        path = out / "preset" / f"{name}.yaml"
        search = _search(composed, run, space, seed_list, race, trials, path)
        study = open_study(search.journal)
        done = len(study.settled())
        say(f"Searching {', '.join(space)}.\n{trials} trials, {min(done, trials)} done already.")
        while True:
            jobs = [Trial(search, f"trial {number + 1}") for number in range(done, trials)]
            outcomes = launch(launcher, jobs, pool, out, "trials")
            if jobs and not launcher.waits:
                say(f"The last trial will write {search.preset_path}.")
                return 0
            before, done = done, len(study.settled())
            # A killed trial goes back in the queue, and needs a job more.
            if done >= trials or done == before or launcher.is_remote:
                break

    preset = search.write_preset()
    if preset is None:
        errors = {trial.user_attrs.get("error") for trial in study.settled()}
        missing = f"{trials - done} trials are still to do."
        say(f"No preset: {f'every trial failed. {errors.pop()}' if done >= trials else missing}")
        return 2 if any(outcome.state == "mistake" for outcome in outcomes) else 1
    _print_preset(preset, search.preset_path)
    return 0


def _count(words: Sequence[str], key: str, default: int, most: int) -> int:
    value = last_value([f"{key}={default}", *words], key)
    require(type(value) is int and 1 <= value <= most, f"{key} must be a count from 1 to {most}.")
    return value


def _refuse_sweeps(composer: Composer, overrides: list[str]) -> None:
    for key, values in composer.axes(overrides).items():
        require(key != "seed", f"tune uses seeds from {FIRST_SEED} up. Say how many with seeds=N.")
        require(
            len(values) == 1 and key != "experiment",
            f"tune searches for one setting at a time, and {key} gives several. Tune each in turn.",
        )


def _open_space(space: SearchSpace, composed: Composed, overrides: list[str]) -> SearchSpace:
    given = set(map(key_of, overrides))
    if "backbone" not in composed.config.choices:
        space = {key: domain for key, domain in space.items() if not key.startswith("backbone.")}
    space = {k: domain for k, domain in space.items() if k not in given}
    space = {k: domain for k, domain in space.items() if has_key(composed.config, k)}
    require(
        space,
        f"model={composed.config.choices.model} has nothing left to search. "
        "Its class's search_space is empty, or the command fixes every key of it.",
    )
    return space


def _search(
    composed: Composed,
    run: Run,
    space: SearchSpace,
    seeds: list[int],
    race: bool,
    trials: int,
    preset: Path,
) -> Search:
    config = composed.config
    start = {key: OmegaConf.select(config, key) for key in space}
    # The start is no part of a search's identity, so one goes on after its preset is installed.
    for key in space:
        assign(config, key, None)
    key = short_hash([settings_of(resolve(config)), run.data, repr(space), seeds, *["race"] * race])
    for searched, value in start.items():
        assign(config, searched, value)
    values = [o for o in composed.overrides if "." in key_of(o) and key_of(o) not in space]
    context = [o for o in values if key_of(o).startswith(("dataset.", "shift."))]
    return Search(
        config=config,
        space=space,
        start=start,
        seeds=seeds,
        trials=trials,
        journal=_journal(run, f"{automatic_name(config.choices)}-{key}"),
        data=run.data,
        modules=run.code["modules"],
        preset_path=preset,
        fixed=[override for override in values if override not in context],
        context=context,
        race=race,
    )


def _journal(run: Run, study: str) -> Path:
    """Scores from different code are not comparable, so each version has its own journal."""
    folder = Path(run.config["out"]) / "tuning" / study
    folder.mkdir(parents=True, exist_ok=True)
    code = run.code["fingerprint"]
    journals = sorted(folder.glob("*.log"), key=lambda path: path.stat().st_mtime)
    usable = [j for j in journals if run.config["accept_old_code"] or j.name.startswith(code)]
    if usable and not run.config["force"]:
        return usable[-1]
    if journals and not run.config["force"]:
        say("The code changed since this search began, so it starts over; see accept_old_code.")
    return folder / f"{code}-{len(journals) + 1}.log"


def _print_preset(preset: dict[str, Any], path: Path) -> None:
    console, budget, scores = plain_console(), preset["budget"], preset["val_micro_f1"]
    console.print(
        f"Validation micro-F1: {100 * scores['first']:.1f} at first, {100 * scores['best']:.1f} at "
        f"best, in {budget['trials']} trials ({budget['failed']} failed)."
    )
    for override in preset["overrides"]:
        console.print(f"  {override}")
    console.print(
        f"Preset: {path}\nUse it with preset={path.stem} and the same out, or by its path."
    )
