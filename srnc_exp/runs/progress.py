"""Progress on standard error: a bar on a terminal, plain lines anywhere else."""

import time
from typing import Self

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
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(message: str) -> None:
    plain_console(stderr=True).print(message)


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
        self._bar.update(self._task, completed=self._done, note=note)
