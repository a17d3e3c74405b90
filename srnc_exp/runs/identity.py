"""What makes two runs the same: their settings, their data and the code that they use."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.config.composer import STEPS
from srnc_exp.config.instantiate import instantiate, locations
from srnc_exp.migrations.ids import as_first_released
from srnc_exp.migrations.targets import with_todays_targets
from srnc_exp.review.lineage import Lineage
from srnc_exp.store.fingerprint import module_hashes
from srnc_exp.store.storage import short_hash


def settings_of(config: dict[str, Any]) -> dict[str, Any]:
    """The part of a resolved config that decides the result, apart from the seed and the data."""
    steps = {key: config[key] for key in (*STEPS, "metrics") if config.get(key)}
    return _canonical(as_first_released(steps))


def run_id(choices: dict[str, str], setting: str, seed: int) -> str:
    names = [choices[group] for group in ("model", "dataset", "shift", "graph")]
    return re.sub(r"[^\w.-]", "_", "-".join([*names, f"s{seed}", setting]))


@contextmanager
def data_sources(
    config: DictConfig, announce: Callable[[str], None] | None = None
) -> Iterator[list[Any]]:
    """The dataset, and the shift, which may read data of its own, ready to look for their files."""
    with runtime.using(replace(locations(config), announce=announce)):
        yield [instantiate(config, "dataset"), instantiate(config, "shift")]


def data_fingerprint(config: DictConfig, announce: Callable[[str], None] | None = None) -> str:
    """A hash of the data's content. Missing files are downloaded."""
    with data_sources(config, announce) as sources:
        parts = [part for source in sources if (part := source.fingerprint()) is not None]
    if config.get("previous") is not None:
        parts.append(Lineage(config.previous, config.accepted, config.get("labels")).fingerprint())
    return short_hash(parts, 16)


def code_of(settings: dict[str, Any], cache_dir: Path | None = None) -> dict[str, Any]:
    names = ["srnc_exp.pipeline", *_targets(with_todays_targets(settings))]
    modules = module_hashes(names, cache_dir)
    return {"fingerprint": short_hash(modules, 16), "modules": modules}


def _canonical(value: Any) -> Any:
    if isinstance(value, dict):
        files = (value.get("hints") or {}).get("files", [])
        return {
            # A file counts by its content, which the data's fingerprint covers.
            str(key): item is not None if key in files else _canonical(item)
            for key, item in value.items()
            if key != "hints"
        }
    if isinstance(value, list):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _targets(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if "_target_" in value:
            yield str(value["_target_"])
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _targets(item)
