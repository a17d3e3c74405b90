"""Copies of finished runs for Weights & Biases. The run folder stays the record."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.errors import require
from srnc_exp.report import table_rows
from srnc_exp.store import records


class Logger:
    """Logs nothing. A logger never raises: it returns a warning for the user, or None."""

    def log_run(self, folder: Path, group: str | None) -> str | None:
        return None

    def log_table(self, out: Path, plan: records.Record) -> str | None:
        return None


class WandbLogger(Logger):
    _unreachable = False  # per process, so that a sweep waits for a dead server only once

    def __init__(self, mode: str, project: str, entity: str | None, tags: list[str]) -> None:
        require(mode in ("offline", "online"), f"logger.mode is offline or online, not {mode!r}.")
        self.mode: Any = mode
        self.project = project
        self.entity = entity
        self.tags = tags

    def log_run(self, folder: Path, group: str | None) -> str | None:
        return self._guarded(lambda: self._log_run(folder, group))

    def log_table(self, out: Path, plan: records.Record) -> str | None:
        return self._guarded(lambda: self._log_table(out, plan))

    def _guarded(self, log: Callable[[], None]) -> str | None:
        if WandbLogger._unreachable:
            self.mode = "offline"
        try:
            with _no_keyboard():
                log()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            if self.mode == "offline":
                return f"W&B logging failed ({cause}). The run folders are complete."
            WandbLogger._unreachable = True
            cure = "Runs are logged offline instead; upload them with `wandb sync`."
            return self._guarded(log) or f"W&B online failed ({cause}). {cure}"
        return None

    def _log_run(self, folder: Path, group: str | None) -> None:
        record = records.read_run(folder)
        config = yaml.safe_load((folder / "config.yaml").read_bytes())
        config |= {"run_id": record["id"], "setting": record["setting"]}
        name = record["id"].removesuffix(f"-{record['setting']}")
        with self._open(folder.parents[1], name, group, record["choices"]["model"], config) as run:
            _log_curves(run, folder / "metrics.jsonl")
            for part, values in {**record["metrics"], "seconds": record["seconds"]}.items():
                run.summary.update({f"{part}/{key}": value for key, value in values.items()})

    def _log_table(self, out: Path, plan: records.Record) -> None:
        header, rows = table_rows(out, plan)
        rows = [[None if value == "" else value for value in row] for row in rows]
        with self._open(out, f"{plan['name']}-table", plan["name"], "table", {}) as run:
            import wandb

            run.log({"results": wandb.Table(columns=header, data=rows)})

    @contextmanager
    def _open(
        self, out: Path, name: str, group: str | None, job_type: str, config: dict[str, Any]
    ) -> Iterator[Any]:
        os.environ["WANDB_ERROR_REPORTING"] = "false"  # it would use the network, even offline
        import wandb

        # The run is over, so this process's output and load would say nothing about it.
        settings = wandb.Settings(
            silent=True,
            console="off",
            disable_git=True,
            x_disable_stats=True,
            x_disable_meta=True,
            x_save_requirements=False,
        )
        with wandb.init(
            dir=out,
            mode=self.mode,
            project=self.project,
            entity=self.entity,
            tags=self.tags,
            name=name,
            group=group,
            job_type=job_type,
            config=config,
            reinit="create_new",
            settings=settings,
        ) as run:
            yield run


@contextmanager
def _no_keyboard() -> Iterator[None]:
    """On a terminal, W&B would stop to ask for a missing key. This makes it raise instead."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = keyboard


def _log_curves(run: Any, path: Path) -> None:
    """Each stage gets an x-axis of its own, which goes on counting if the stage comes again."""
    steps: dict[str, int] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        point = json.loads(line)
        stage = point.pop("stage")
        if stage not in steps:
            run.define_metric(f"{stage}/*", step_metric=f"{stage}/step")
        point["step"] = steps[stage] = max(point["step"], steps.get(stage, 0) + 1)
        run.log({f"{stage}/{name}": value for name, value in point.items()})
