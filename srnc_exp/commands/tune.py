"""`srnc-exp tune`: search one setting, or each cell of an experiment, and write presets."""

import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from srnc_exp.config.composer import Composed, Composer, is_surrounding
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import as_override, key_of, last_value
from srnc_exp.config.presets import automatic_name
from srnc_exp.config.tuned import preset_name
from srnc_exp.errors import UsageError, require
from srnc_exp.evaluation.metrics import as_printed
from srnc_exp.report.tables.metrics import direction
from srnc_exp.runs.cells import table_of
from srnc_exp.runs.job import Outcome
from srnc_exp.runs.launchers.base import Launcher, check_before_training
from srnc_exp.runs.launchers.launching import launch, prepare_out
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.runs.plan import Planner
from srnc_exp.runs.progress import plain_console, say
from srnc_exp.store.own_files import require_replaceable
from srnc_exp.tuning import ranges
from srnc_exp.tuning.searches import Subject, plan_search
from srnc_exp.tuning.trial import DEFAULT_METRIC, Budget, Search, Trial

FIRST_SEED = 1000  # tables count from 0, so their figures come from seeds that tuning never saw
MAX_TRIALS = 100_000
_MOST_STALLED_ROUNDS = 8
_OWN_KEYS = ("trials", "seeds", "race", "name", "metric")


def main(args: Namespace) -> int:
    return tune_command(Composer(args.config_dir), args.words)


def tune_command(composer: Composer, words: Sequence[str]) -> int:
    budget = _budget(words)
    subjects = _subjects(composer, words)
    launcher, planner = (
        instantiate(subjects[0].composed.config, "launcher"),
        Planner(composer, say, True),
    )
    runs = [planner.runs(subject.composed, [FIRST_SEED])[0] for subject in subjects]
    out = prepare_out(Path(runs[0].config["out"]))
    for subject in subjects:
        require_replaceable(out / "preset" / f"{subject.preset}.yaml")
    workers, threads = launcher.share_cores(runs[0].config["threads"])

    searches, idle = [], []
    with Pool(workers, [name for run in runs for name in run.code["modules"]]) as pool:
        for subject, run in zip(subjects, runs, strict=True):
            (check,) = check_before_training([run], pool, launcher)
            if check.state != "finished":
                say(f"{subject.label or 'The model'} cannot run: {check.message}")
                return 1
            config = subject.composed.config
            config.threads = threads
            if space := ranges.space_of(check.value, config, subject.ranges, subject.fixed):
                searches.append(plan_search(subject, run, space, budget, say))
                say(f"Searching {', '.join(space)}{subject.label and f' for {subject.label}'}.")
            else:
                idle.append(subject.label or f"model={config.choices.model}")
        nothing = (
            f"{'; '.join(idle)} has nothing left to search. Give a range, such as "
            "'model.KEY=interval(0,1)', or fix fewer keys."
        )
        require(searches, nothing)
        if idle:
            say(nothing)
        outcomes = _spend(searches, launcher, pool, out)
    if not launcher.waits and any(search.done() < budget.trials for search in searches):
        say(f"The last trial of each search will write its preset in {out / 'preset'}.")
        return 0
    if sum(map(_report, searches)) < len(searches):
        return 2 if any(outcome.state == "mistake" for outcome in outcomes) else 1
    use = f"Use it with preset={searches[0].preset_path.stem} and the same out, or by its path."
    if budget.experiment:
        use = f"`srnc-exp -m experiment={budget.experiment}` with the same out uses these presets."
    plain_console().print(use)
    return 0


def _budget(words: Sequence[str]) -> Budget:
    race = last_value(["race=false", *words], "race")
    require(type(race) is bool, "race must be true or false.")
    metric = last_value([f"metric={DEFAULT_METRIC}", *words], "metric")
    require(
        isinstance(metric, str) and direction(metric),
        "metric must name one validation score, such as macro_f1 or auroc.",
    )
    return Budget(
        trials=_count(words, "trials", 50, MAX_TRIALS),
        seeds=list(range(FIRST_SEED, FIRST_SEED + _count(words, "seeds", 1, 100))),
        race=race,
        metric=metric.removeprefix("val_"),
        experiment=last_value(words, "experiment"),
    )


def _count(words: Sequence[str], key: str, default: int, most: int) -> int:
    value = last_value([f"{key}={default}", *words], key)
    require(type(value) is int and 1 <= value <= most, f"{key} must be a count from 1 to {most}.")
    return value


def _subjects(composer: Composer, words: Sequence[str]) -> list[Subject]:
    keys, typed = set(map(key_of, words)), list(filter(ranges.is_range, words))
    require("seed" not in keys, f"tune uses seeds from {FIRST_SEED} up. Say how many with seeds=N.")
    overrides = [word for word in words if key_of(word) not in _OWN_KEYS and word not in typed]
    if "experiment" in keys:
        require("name" not in keys, "An experiment's presets are named after its cells.")
        subjects = _cells(composer, overrides)
    else:
        if (metric := last_value(words, "metric")) in composer.options("metrics"):
            overrides.insert(0, as_override("metrics", [metric]))
        subjects = [_setting(composer, overrides, last_value(words, "name"))]
    for word in typed:
        _require_key(word, [subject.composed for subject in subjects])
    return [_with_ranges(subject, typed) for subject in subjects]


def _setting(composer: Composer, overrides: list[str], name: Any) -> Subject:
    for key, values in composer.axes(overrides).items():
        require(
            len(values) == 1,
            f"tune searches for one setting at a time, and {key} gives several. Tune each in "
            "turn, or list them in an experiment.",
        )
    composed = composer.compose(overrides)
    name = str(name or automatic_name(composed.config.choices))
    require(
        re.fullmatch(r"\w[\w.-]*", name) and name not in ("auto", "none"),
        f"name={name} cannot name a preset. Use letters, digits, _ and -, but not auto or none.",
    )
    return Subject(composed, name, overrides, ranges.from_files(composed.config, {}))


def _cells(composer: Composer, overrides: list[str]) -> list[Subject]:
    """Cells start without their automatic presets, which would give some a head start."""
    table, subjects = table_of(composer, overrides), []
    for cell, composed in table.cells:
        if table.experiment and (cell.skipped is None or composed.config.run_skipped):
            extra = [o for o in overrides if is_surrounding(o) or o in composed.overrides]
            extra += [o for o in overrides if key_of(o) == "preset"]
            fresh = composer.compose(["preset=none", *cell.overrides, *extra])
            name = preset_name(table.experiment.name, cell, extra)
            label = ", ".join(filter(None, [cell.method, cell.dataset, cell.variant]))
            own = ranges.from_files(fresh.config, cell.search)
            subjects.append(Subject(fresh, name, [*cell.overrides, *extra], own, label))
    require(subjects, "The experiment skips each of these cells. Add run_skipped=true.")
    return subjects


def _with_ranges(subject: Subject, typed: list[str]) -> Subject:
    """A range on the command line wins over one in a file."""
    for word in subject.ranges:
        _require_key(word, [subject.composed])
    own = [word for word in typed if ranges.applies(word, subject.composed.config)]
    return replace(subject, ranges=[*subject.ranges, *own])


def _require_key(word: str, settings: list[Composed]) -> None:
    ranges.domain_of(word)
    require(
        any(ranges.applies(word, composed.config) for composed in settings),
        f"There is no setting {key_of(word)} to search. Check its spelling, or write "
        f"+{key_of(word)} for an argument that the config leaves at its default.",
    )


def _spend(searches: list[Search], launcher: Launcher, pool: Pool, out: Path) -> list[Outcome]:
    budget, outcomes, stalled = searches[0].budget, [], 0
    done = [search.done() for search in searches]
    say(f"{budget.trials * len(done)} trials, {sum(done)} done already.")
    # Only a run can tell whether it has the metric, so one trial goes ahead of the others.
    ahead = budget.metric != DEFAULT_METRIC and not launcher.is_remote and not sum(done)
    while True:
        jobs = [
            Trial(search, f"{search.label} trial {number + 1}".strip())
            for number in range(budget.trials)
            for search, own in zip(searches, done, strict=True)
            if number >= own
        ]
        outcomes += launch(launcher, jobs[:1] if ahead else jobs, pool, out, "trials")
        before, done = done, [search.done() for search in searches]
        if ahead and done == before and outcomes[0].state == "mistake":
            raise UsageError(outcomes[0].message)
        # A trial that was killed, or that found the GPU full, needs a job more.
        stalled = stalled + 1 if done == before else 0
        if min(done) >= budget.trials or stalled == _MOST_STALLED_ROUNDS or launcher.is_remote:
            return outcomes
        ahead = False


def _report(search: Search) -> bool:
    """Write the search's preset and print it, or say why there is none."""
    preset, named = search.write_preset(), search.label and f" for {search.label}"
    if preset is None:
        errors = [trial.user_attrs.get("error") for trial in search.study.settled()]
        left = search.budget.trials - search.done()
        why = f"{left} trials are still to do." if left else f"every trial failed. {errors[0]}"
        say(f"No preset{named}: {why}")
        return False
    console, budget, scores = (
        plain_console(),
        preset["budget"],
        preset[f"val_{search.budget.metric}"],
    )
    first, best = (as_printed(scores[key], search.budget.metric) for key in ("first", "best"))
    console.print(
        f"Validation {search.budget.label}{named}: {first} at first, "
        f"{best} at best, in {budget['trials']} trials "
        f"({budget['failed']} failed)."
    )
    for override in preset["overrides"]:
        console.print(f"  {override}")
    console.print(f"Preset: {search.preset_path}")
    return True
