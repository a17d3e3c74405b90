"""A run folder, as tables and figures see it."""

import hashlib
import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from srnc_exp.report.tables.metrics import in_percent
from srnc_exp.store.records import is_out_of_memory


@dataclass(frozen=True, eq=False)
class Run:
    folder: Path
    result: dict[str, Any]  # result.json

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def seed(self) -> int:
        return self.result["seed"]

    @property
    def setting(self) -> str:
        """Equal for runs that differ only in seed, which alone may be averaged."""
        return self.result["setting"]

    @property
    def is_outdated(self) -> bool:
        """Whether other code has since made a run of its setting: see `kept_apart`."""
        return "outdated" in self.result

    @property
    def finished(self) -> bool:
        return self.result["status"] == "finished"

    @property
    def details(self) -> dict[str, Any]:
        return self.result.get("details") or {}

    @property
    def error(self) -> str:
        return str(self.result.get("error") or "")

    @property
    def out_of_memory(self) -> bool:
        return is_out_of_memory(self.result)

    @property
    def code(self) -> str:
        return str((self.result.get("code") or {}).get("fingerprint", ""))

    @property
    def test_sets(self) -> list[str]:
        return [split for split in self.result.get("metrics") or {} if split != "val"]

    @cached_property
    def split(self) -> str:
        """Equal for runs on the same data, with the same hidden classes and test class sizes."""
        confusion, sizes = self.details.get("confusion") or {}, []
        with suppress(TypeError, AttributeError):  # a damaged detail must not cost the report
            sizes = [sorted(filter(None, map(sum, confusion.get(s) or []))) for s in self.test_sets]
        parts = [self.result.get("data"), self.details.get("hidden_classes"), sizes]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:6]

    @property
    def hardware(self) -> str:
        """Without the host's name, since tables get committed and passed on."""
        found = self.result.get("hardware") or {}
        units = {"cpu": "{}", "cores": "{} cores", "memory_gb": "{} GB", "gpu": "{}"}
        return ", ".join(unit.format(found[key]) for key, unit in units.items() if found.get(key))

    @property
    def overrides(self) -> list[str]:
        return [str(override) for override in self.result.get("overrides") or []]

    def score(self, metric: str, split: str = "test") -> float | None:
        """A metric in the unit that tables show; None if the run has no such finite number."""
        metrics = self.result.get("metrics") or {}
        if metric == "seconds":
            steps = self.result.get("seconds") or {}
            value = sum(steps[step] for step in steps if step != "load") if steps else None
        elif metric == "peak_memory_mb":
            value = self.result.get(metric)
        elif metric.startswith("val_"):
            value = metrics.get("val", {}).get(metric.removeprefix("val_"))
        else:
            value = metrics.get(split, {}).get(metric, self.details.get(metric))
        if not isinstance(value, int | float) or not math.isfinite(value):
            return None
        return 100.0 * value if in_percent(metric) else float(value)

    def arrays(self) -> dict[str, Any]:
        """What the run's steps passed to `runtime.keep`."""
        from srnc_exp.store.storage import read_tree

        path = self.folder / "arrays.safetensors"
        return read_tree(path) if path.exists() else {}
