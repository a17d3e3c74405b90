"""A run's logged curves, thinned to fit on a page with thousands of others."""

import json
import math
from collections import defaultdict
from pathlib import Path
from typing import Any

_FEWEST_POINTS = 8


def read_curves(path: Path, points: int) -> list[dict[str, Any]]:
    """Each stage as {stage, axis, x, series: {name: values}}, with about `points` steps in all.

    Only the lines that are kept get parsed, which is most of the report's speed on many runs.
    """
    by_stage = defaultdict(list)
    for line in path.read_bytes().split(b"\n")[:-1]:  # a killed run may leave half a line
        by_stage[line.partition(b'",')[0]].append(line)
    share = max(_FEWEST_POINTS, points // max(1, len(by_stage)))
    return [_thin(lines, share) for lines in by_stage.values()]


def _thin(lines: list[bytes], points: int) -> dict[str, Any]:
    last = len(lines) - 1
    kept = sorted({round(i * last / (points - 1)) for i in range(points)})
    events = json.loads(b"[" + b",".join(lines[i] for i in kept) + b"]")
    steps = [event["step"] for event in events]
    # A stage that was logged several times starts again from step 1: lay its rounds end to end.
    once = steps == sorted(set(steps)) and steps[-1] - steps[0] >= last
    names = {name: None for event in events for name in event if name not in ("stage", "step")}
    return {
        "stage": events[0]["stage"],
        "axis": "step" if once else "logged step, all rounds",
        "x": steps if once else [i + 1 for i in kept],
        "series": {name: [_short(event.get(name)) for event in events] for name in names},
    }


def _short(value: Any) -> float | None:
    finite = isinstance(value, int | float) and math.isfinite(value)
    return float(f"{value:.4g}") if finite else None
