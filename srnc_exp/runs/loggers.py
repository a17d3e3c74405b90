"""Copies of finished runs for Weights & Biases. The run folder stays the record."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from srnc_exp import records
from srnc_exp.errors import require
from srnc_exp.report import table_rows


class Logger:
    """Logs nothing. A logger never raises: it returns a warning for the user, or None."""

    def log_run(self, folder: Path, group: str | None) -> str | None:
        return None

    def log_table(self, out: Path, plan: records.Record) -> str | None:
        return None


class WandbLogger(Logger):
    def __init__(self, mode: str, project: str, entity: str | None, tags: list[str]) -> None:
        require(mode in ("offline", "online"), f"logger.mode is offline or online, not {mode!r}.")
        self.mode = mode
        self.project = project
        self.entity = entity
        self.tags = tags

    def log_run(self, folder: Path, group: str | None) -> str | None:
        try:
            record = records.read_run(folder)
            config = yaml.safe_load((folder / "config.yaml").read_bytes())
            config |= {"run_id": record["id"], "setting": record["setting"]}
            name = record["id"].removesuffix(f"-{record['setting']}")
            job_type = record["choices"]["model"]
            with self._open(folder.parents[1], name, group, job_type, config) as run:
                _log_curves(run, folder / "metrics.jsonl")
                for part, values in {**record["metrics"], "seconds": record["seconds"]}.items():
                    run.summary.update({f"{part}/{key}": value for key, value in values.items()})
        except Exception as error:
            return _warning(error)
        return None

    def log_table(self, out: Path, plan: records.Record) -> str | None:
        name = plan["name"]
        try:
            import wandb

            header, rows = table_rows(out, plan)
            rows = [[None if value == "" else value for value in row] for row in rows]
            with self._open(out, f"{name}-table", name, "table", {}) as run:
                run.log({"results": wandb.Table(columns=header, data=rows)})
        except Exception as error:
            return _warning(error)
        return None

    @contextmanager
    def _open(
        self, out: Path, name: str, group: str | None, job_type: str, config: dict[str, Any]
    ) -> Iterator[Any]:
        if self.mode == "offline":
            os.environ["WANDB_ERROR_REPORTING"] = "false"  # it would use the network even so
        import wandb

        # The run is over, so this process's output and load would say nothing about it.
        settings = wandb.Settings(
            silent=True,
            console="off",
            disable_git=True,
            x_disable_stats=True,
            x_disable_meta=True,
            x_save_requirements=False,
            login_timeout=1,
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


def _warning(error: Exception) -> str:
    cause = str(error).partition("\n")[0]
    return f"W&B logging failed ({type(error).__name__}: {cause}). The run folders are complete."
