"""A run's logged curves, thinned to fit on a page with thousands of others."""

import json
import math
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

_FEWEST_POINTS = 6
_SCORE = re.compile(r"(^|_)(f1|accuracy|recall|precision|auroc|aupr|fpr95|nmi|purity|ece)$")


def read_curves(path: Path, points: int) -> list[dict[str, Any]]:
    """Each stage as {stage, axis, x, series: {name: values}}, with about `points` steps in all.

    Scores are in percent, as in tables, and their names end in (%).
    """
    lines = path.read_bytes().split(b"\n")[:-1]  # a run under way may have written half a line
    by_stage = defaultdict(list)
    for event in json.loads(b"[" + b",".join(lines) + b"]"):
        by_stage[event.pop("stage")].append(event)
    share = max(_FEWEST_POINTS, points // max(1, len(by_stage)))
    return [{"stage": stage} | _thin(events, share) for stage, events in by_stage.items()]


def _thin(events: list[dict[str, Any]], points: int) -> dict[str, Any]:
    """Evenly spaced steps, and the first at which each series is highest and lowest."""
    steps = [event.pop("step") for event in events]
    series: dict[str, dict[int, Any]] = {
        name: {i: y for i, event in enumerate(events) if _is_finite(y := event.get(name))}
        for name in {name: None for event in events for name in event}
    }
    series = {name: values for name, values in series.items() if values}
    kept = set()
    for values in series.values():
        logged = list(values)
        kept |= {logged[round(i * (len(logged) - 1) / (points - 1))] for i in range(points)}
        kept |= {extreme(values, key=values.__getitem__) for extreme in (min, max)}
    order = sorted(kept)
    # A stage that was logged several times starts again from step 1: lay its rounds end to end.
    once = steps == sorted(set(steps))
    return {
        "axis": "step" if once else "logged step, all rounds",
        "x": [steps[i] if once else i + 1 for i in order],
        "series": dict(_shown(name, values, order) for name, values in series.items()),
    }


def _shown(name: str, values: dict[int, float], order: list[int]) -> tuple[str, list[float | None]]:
    low, high = min(values.values()), max(values.values())
    is_score, size = _SCORE.search(name), max(abs(low), abs(high))
    scale = 100 if is_score and size <= 1 else 1
    # A nearly constant series needs more digits for its shape to survive.
    digits = 4 + (max(0, int(math.log10(size / (high - low)))) if 0 < high - low < math.inf else 0)
    rounded = [float(f"{scale * values[i]:.{digits}g}") if i in values else None for i in order]
    return f"{name} (%)" if is_score else name, rounded


def _is_finite(value: Any) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)
