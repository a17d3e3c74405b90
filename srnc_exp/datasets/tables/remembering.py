"""A large table is parsed once, and read from `cache_dir` by the other runs of a sweep."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.store.cache import cached
from srnc_exp.task import Dataset, Split

_FROM_BYTES = 5 * 10**6  # below this, parsing takes under a second


def remembered(source: DatasetSource, read: Callable[[], Dataset]) -> Dataset:
    """What `read` returns, says and warns of."""
    if sum(path.stat().st_size for path in source.fetch()) < _FROM_BYTES:
        return read()

    def recorded() -> dict[str, Any]:
        said: list[str] = []
        with runtime.using(replace(runtime.current(), announce=said.append, warnings=[])) as run:
            dataset = read()
        parts = vars(dataset) | {"split": vars(dataset.split)}
        return {"dataset": parts, "said": said, "warnings": run.warnings}

    found = cached("table", [source.fingerprint(), vars(source)], recorded, type(source).__module__)
    for message in found["said"]:
        runtime.say(message)
    for warning in found["warnings"]:
        runtime.warn(**warning)
    return Dataset(**found["dataset"] | {"split": Split(**found["dataset"]["split"])})
