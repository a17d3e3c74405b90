"""Progress on standard error: a bar on a terminal, plain lines anywhere else."""

import sys
import time
from typing import Any, Self

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeElapsedColumn,
)

from srnc_exp.runs.job import Outcome
from srnc_exp.runtime import Event

_SECONDS_BETWEEN_LINES = 10


def plain_console(stderr: bool = False) -> Console:
    """Prints users' text as it is, and never breaks a path or command across lines."""
    plain: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
    if "ipykernel" in sys.modules:  # a notebook would keep every frame of a bar
        plain["force_terminal"] = False
    return Console(stderr=stderr, soft_wrap=True, force_jupyter=False, **plain)


def say(message: str) -> None:
    plain_console(stderr=True).print(message)


class Forecast:
    """The time that a stage's remaining steps take at its pace so far. It may stop sooner."""

    def __init__(self) -> None:
        self.stage, self._first_step, self._start = "", 0, time.monotonic()

    def left(self, stage: str, step: int, total: int) -> str:
        """Empty until there is a pace to go by, and for a stage that is about to end."""
        if stage != self.stage or step <= self._first_step:
            self.stage, self._first_step, self._start = stage, step, time.monotonic()
            return ""
        seconds = (time.monotonic() - self._start) / (step - self._first_step) * (total - step)
        for unit, length in (("h", 3600), ("min", 60), ("s", 1)):
            if seconds >= 2 * length:
                return f"up to {seconds / length:.0f} {unit} left"
        return ""


class ProgressDisplay:
    """Shows either one run's steps or a sweep's `total` jobs."""

    def __init__(self, title: str, total: int | None = None) -> None:
        self._console = plain_console(stderr=True)
        self._bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.fields[note]}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task(title, total=total, note="")
        self._total, self._done = total, 0
        self._last_line = float("-inf")
        self._forecast = Forecast()

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def say(self, message: str) -> None:
        self._console.print(message)

    def step(self, event: Event) -> None:
        note = "  ".join(f"{name} {value:.3g}" for name, value in list(event.values.items())[:3])
        note = f"{note}  {self._forecast.left(event.stage, event.step, event.total)}".strip()
        self._bar.update(
            self._task, description=event.stage, total=event.total, completed=event.step, note=note
        )
        if self._bar.disable and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.say(f"{event.stage} {event.step}/{event.total}  {note}")

    def job(self, outcome: Outcome) -> None:
        self._done += 1
        note = outcome.message.partition("\n")[0]
        if self._bar.disable or outcome.state not in ("finished", "reused"):
            self.say(f"[{self._done}/{self._total}] {outcome.state} {outcome.name}  {note}".strip())
            note = ""
        # A reused run takes no time, so the pace is taken anew after it.
        stage = outcome.name if outcome.state == "reused" else self._forecast.stage
        left = self._forecast.left(stage, self._done, self._total or 0)
        self._bar.update(self._task, completed=self._done, note=f"{note}  {left}".strip())
