"""Copies of runs for Weights & Biases. The run folder stays the record."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from srnc_exp.errors import require
from srnc_exp.runs.loggers.wandb_copy import Account, RunCopy, Subject, TableCopy
from srnc_exp.store import records

_MODES = {"online": "online", "offline": "offline", "disabled": "disabled"}
_MODES |= {"run": "online", "shared": "online", "dryrun": "offline"}  # also found in WANDB_MODE


class Logger:
    """Logs nothing. A logger never raises: it returns a warning for the user, or None."""

    def follow(self, subject: Subject, curves: Path) -> None:
        """A run begins to write `curves`. `log_run` or `abandon` comes when it ends."""

    def abandon(self) -> None:
        """The followed run has failed, or was interrupted."""

    def log_run(self, folder: Path, group: str | None) -> str | None:
        return None

    def log_table(self, out: Path, plan: records.Record) -> str | None:
        return None


class WandbLogger(Logger):
    _unreachable = False  # per process, so that a sweep waits for a dead server only once

    def __init__(
        self, mode: str, project: str, entity: str | None, tags: list[str], timeout_s: float = 60
    ) -> None:
        mode = mode or "offline"
        require(
            mode in _MODES,
            f"logger.mode, or else WANDB_MODE, is offline, online or disabled, not {mode!r}.",
        )
        require(
            isinstance(timeout_s, int | float) and timeout_s > 0,
            f"logger.timeout_s is a number of seconds above 0, not {timeout_s!r}.",
        )
        self._account = Account(
            _MODES[mode], project or "srnc-exp", entity or None, tags, timeout_s
        )
        self._followed: RunCopy | None = None

    def follow(self, subject: Subject, curves: Path) -> None:
        if self._account.mode != "disabled":
            with suppress(Exception):  # `log_run` meets the same error, and reports it
                self._followed = RunCopy(self._reachable_account(), subject, curves)

    def abandon(self) -> None:
        copy, self._followed = self._followed, None
        if copy:
            try:
                copy.end(None)
            except Exception:
                WandbLogger._unreachable |= copy.account.mode == "online"

    def log_run(self, folder: Path, group: str | None) -> str | None:
        def log(account: Account) -> None:
            record = records.read_run(folder)
            copy, self._followed = self._followed, None
            if copy is None:
                config = records.read_config(folder)
                subject = Subject(folder, record["setting"], record["code"], config, group)
                copy = RunCopy(account, subject, folder / "metrics.jsonl")
            copy.end(record)

        return self._guarded(log)

    def log_table(self, out: Path, plan: records.Record) -> str | None:
        from srnc_exp.report import table_rows

        return self._guarded(
            lambda account: TableCopy(account, out, plan["name"], *table_rows(out, plan)).wait()
        )

    def _reachable_account(self) -> Account:
        return replace(self._account, mode="offline") if self._unreachable else self._account

    def _guarded(self, log: Callable[[Account], None]) -> str | None:
        if self._account.mode == "disabled":
            return None
        account = self._reachable_account()
        try:
            log(account)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            if account.mode == "offline":
                return f"W&B logging failed ({cause}). The run folders are complete."
            WandbLogger._unreachable = True
            cure = "Runs are logged offline instead; upload them with `wandb sync`."
            return self._guarded(log) or f"W&B online failed ({cause}). {cure}"
        return None
