"""A run's way through its test periods: each step's time, and where to go on after a break."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from srnc_exp import runtime
from srnc_exp.evaluation.scoreboard import Scoreboard
from srnc_exp.nn.ops.random import seeded
from srnc_exp.shifts.base import Case
from srnc_exp.store.cache import load_checkpoint, save_checkpoint


class Clock:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def step(self, name: str, stream: str | None = None) -> Iterator[None]:
        """Time a step, and give it random numbers that no other step's draws can move."""
        start = time.perf_counter()
        with seeded(stream or name):
            yield
        self.seconds[name] += time.perf_counter() - start


def unscored_cases(scoreboard: Scoreboard, clock: Clock) -> Iterator[Case]:
    """The cases that no checkpoint covers. One is saved after each case but the last."""
    run, cases = runtime.current(), scoreboard.scenario.cases
    if saved := load_checkpoint("periods"):
        scoreboard.restore(saved["scoreboard"])
        run.notes.update(saved["notes"])
        run.arrays.update(saved["arrays"])
        run.warnings[:] = saved["warnings"]
        clock.seconds.update(saved["seconds"])
    for case in cases[scoreboard.num_scored_ :]:
        yield case
        if case is not cases[-1]:
            progress = {"scoreboard": scoreboard.state(), "seconds": clock.seconds}
            noted = {"notes": run.notes, "arrays": run.arrays, "warnings": run.warnings}
            save_checkpoint("periods", progress | noted)
