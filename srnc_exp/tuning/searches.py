"""From a setting and a budget to the search for it, and the journal in which that goes on."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from omegaconf import OmegaConf

from srnc_exp.config.composer import Composed, resolve
from srnc_exp.config.overrides import assign, has_key, key_of
from srnc_exp.config.presets import automatic_name
from srnc_exp.config.tuned import is_context
from srnc_exp.models.search_space import SearchSpace
from srnc_exp.runs.identity import settings_of, short_hash
from srnc_exp.runs.run import Run
from srnc_exp.tuning.trial import DEFAULT_METRIC, Budget, Search


@dataclass(frozen=True)
class Subject:
    """One setting that is to be tuned."""

    composed: Composed
    preset: str  # the name that its winner gets
    fixed: Sequence[str]  # overrides that are not searched
    ranges: Sequence[str] = ()
    label: str = ""  # of its cell in an experiment


def plan_search(
    subject: Subject, run: Run, space: SearchSpace, budget: Budget, say: Callable[[str], None]
) -> Search:
    config, overrides = subject.composed.config, subject.composed.overrides
    current = {key: OmegaConf.select(config, key) for key in space if has_key(config, key)}
    start = resolve(OmegaConf.create(current))
    # The start is no part of a search's identity, so one goes on after its preset is installed.
    blank = deepcopy(config)
    for key in space:
        assign(blank, key, None, add=True)
    identity = [settings_of(resolve(blank)), run.data, repr(space), budget.seeds]
    identity += ["race"] * budget.race + [budget.metric] * (budget.metric != DEFAULT_METRIC)
    identity += filter(None, [budget.experiment])
    out = Path(run.config["out"])
    study = out / "tuning" / f"{automatic_name(config.choices)}-{short_hash(identity)}"
    values = [o for o in overrides if "." in key_of(o) and key_of(o) not in space]
    return Search(
        config=config,
        space=space,
        start=start,
        budget=budget,
        journal=_journal(run, study, say),
        data=run.data,
        modules=run.code["modules"],
        preset_path=out / "preset" / f"{subject.preset}.yaml",
        fixed=[override for override in values if not is_context(override)],
        context=list(filter(is_context, values)),
        added={key_of(o) for o in [*overrides, *subject.ranges] if o.startswith("+")},
        label=subject.label,
    )


def _journal(run: Run, folder: Path, say: Callable[[str], None]) -> Path:
    """Scores from different code are not comparable, so each version has its own journal."""
    folder.mkdir(parents=True, exist_ok=True)
    code = run.code["fingerprint"]
    journals = sorted(folder.glob("*.log"), key=lambda path: path.stat().st_mtime)
    usable = [j for j in journals if run.config["accept_old_code"] or j.name.startswith(code)]
    if usable and not run.config["force"]:
        return usable[-1]
    if journals and not run.config["force"]:
        say("The code changed since this search began, so it starts over; see accept_old_code.")
    return folder / f"{code}-{len(journals) + 1}.log"
