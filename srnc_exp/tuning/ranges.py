"""What a search varies: a model's own space, and ranges in Hydra's grammar."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from hydra.core.override_parser.types import ChoiceSweep, IntervalSweep, RangeSweep, Transformer
from omegaconf import DictConfig, OmegaConf

from srnc_exp.config.overrides import has_key, key_of, parse
from srnc_exp.errors import UsageError, require
from srnc_exp.models.search_space import Choice, Domain, Integer, SearchSpace, Uniform

_METHOD = ("features", "graph", "model", "backbone")
_MOST_OPTIONS = 10_000


def is_range(override: str) -> bool:
    return "." in key_of(override) and parse(override).is_sweep_override()


def applies(override: str, config: DictConfig) -> bool:
    """Whether the config has the range's key or, after a `+`, a place for it."""
    key = key_of(override)
    if key.startswith("backbone.") and "backbone" not in config.choices:
        return False
    if override.startswith("+"):
        return isinstance(OmegaConf.select(config, key.rpartition(".")[0]), DictConfig)
    return has_key(config, key)


def from_files(config: DictConfig, row: Mapping[str, Any]) -> list[str]:
    """The ranges under `hints.search` of the chosen options, then those of an experiment's row."""
    groups = [group for group in _METHOD if group in config.choices]
    hints = [OmegaConf.select(config, f"{group}.hints.search") or {} for group in groups]
    ranges = []
    for search in [*hints, row]:
        require(
            isinstance(search, Mapping), f"`search` must hold `key: range` lines, not {search}."
        )
        for key, text in search.items():
            ranges.append(f"{key}={text}")
            require(is_range(ranges[-1]), f"{key}: {text} is no range, such as choice(1, 2).")
    return ranges


def space_of(
    own: SearchSpace, config: DictConfig, ranges: Sequence[str], fixed: Sequence[str]
) -> SearchSpace:
    """The model's `own` space with `ranges` laid over it, less the keys that are `fixed`."""
    space = {key: domain for key, domain in own.items() if applies(f"{key}=0", config)}
    space |= {key_of(override): domain_of(override) for override in ranges}
    return {key: domain for key, domain in space.items() if key not in map(key_of, fixed)}


def domain_of(override: str) -> Domain:
    parsed = parse(override)
    sweep = parsed.value()
    require(
        key_of(override).partition(".")[0] in _METHOD,
        f"{override} is no setting of the method. Only keys of {', '.join(_METHOD)} are searched.",
    )
    if not isinstance(sweep, ChoiceSweep | IntervalSweep | RangeSweep):
        raise UsageError(f"{override} is no range. Use interval(), range() or choice().")
    require(sweep.tags <= {"log"}, f"In {override}, the only tag that tune knows is log.")
    log = bool(sweep.tags)
    domain: Uniform | Integer
    if isinstance(sweep, IntervalSweep):
        ends: Any = sweep.start, sweep.end
        domain = (Integer if isinstance(sweep.start, int) else Uniform)(ends[0], ends[1], log=log)
    elif isinstance(sweep, RangeSweep) and isinstance(steps := sweep.range(), range):
        require(steps, f"{override} has no values.")
        domain = Integer(min(steps[0], steps[-1]), max(steps[0], steps[-1]), abs(steps.step), log)
        require(domain.step == 1 or not log, f"In {override}, log allows no step.")
    else:
        options: Any = tuple(islice(parsed.sweep_iterator(Transformer.identity), _MOST_OPTIONS))
        require(0 < len(options) < _MOST_OPTIONS and not log, f"Write {override} as an interval.")
        return Choice(tuple(getattr(option, "text", option) for option in options))
    require(domain.low <= domain.high, f"{override} must go from low to high.")
    require(domain.low > 0 or not log, f"{override} must start above 0, since it is logarithmic.")
    return domain
