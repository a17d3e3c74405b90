"""One planned run: whether it is still to do, doing it, and recording it."""

import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from filelock import Timeout
from omegaconf import DictConfig, OmegaConf

from srnc_exp.config.hardware import device_name, pick_device, pick_threads, why_no_gpu
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import escaped
from srnc_exp.runs import provenance
from srnc_exp.runs.identity import data_fingerprint, run_id
from srnc_exp.runs.job import Outcome, Outdated, describe, require_same_code
from srnc_exp.runs.loggers.base import Logger
from srnc_exp.runs.loggers.wandb_copy import Subject
from srnc_exp.runs.outputs import write_result_files
from srnc_exp.runtime import Listener
from srnc_exp.store import records
from srnc_exp.store.records import Record
from srnc_exp.store.run_folder import RunFolder, damaged_files
from srnc_exp.store.storage import write_text


@dataclass
class Run:
    config: dict[str, Any]  # resolved
    overrides: list[str]
    setting: str
    data: str
    code: dict[str, Any]
    preset: dict[str, Any] | None = None
    config_dirs: list[str] = field(default_factory=list)
    started_in: str | None = None  # the command's folder, as a path from `out`
    command: list[str] | None = None  # of a single run; a sweep's is in its plan
    experiment: str | None = None
    seen: str | None = None  # when the attempt that was there at launch had ended

    @property
    def name(self) -> str:
        return run_id(self.config["choices"], self.setting, self.config["seed"])

    @property
    def folder(self) -> RunFolder:
        path = records.run_folder(Path(self.config["out"]), self.name)
        return RunFolder(path, self.code["fingerprint"])

    def is_due(self) -> bool:
        """Whether the launcher should have this run done. Notes which attempt it would replace."""
        record = self.folder.record()
        self.seen = record.get("finished") if record else None
        return self._settled_by(record) is None

    def has_ended(self) -> bool:
        """Whether this machine sees an answer to the launch in the run's folder."""
        return self._settled_by(self.folder.record()) is not None

    def __call__(self) -> Outcome | None:
        try:
            return self.execute()
        except Timeout:
            return None

    def execute(
        self,
        listeners: Sequence[Listener] = (),
        announce: Callable[[str], None] | None = None,
        wait: float = 0,
        record_mistakes: bool = True,
        receive: Callable[[Any], None] = lambda ending: None,
    ) -> Outcome:
        """Do the run unless someone has meanwhile. Raises `Timeout` while another owns it.

        `receive` is given the `Result`, or the exception that ended the run.
        """
        folder = self.folder
        with folder.claim(wait):
            if outcome := self._settled_by(folder.record()):
                return outcome
            config = self.as_config()
            require_same_code(self.code["modules"])
            if data_fingerprint(config) != self.data:
                raise Outdated("The data")
            logger = instantiate(config, "logger")
            follower = logger if isinstance(logger, Logger) else Logger()
            try:
                outcome = self._attempt(config, follower, listeners, announce, receive)
            except KeyboardInterrupt:
                follower.abandon()
                raise
            except Exception as error:
                follower.abandon()
                receive(error)
                state, message = describe(error)
                if state == "mistake" and not record_mistakes:
                    folder.discard()
                    raise
                self._record_failure(message, kind=state, traceback=traceback.format_exc())
                return Outcome(self.name, state, message)
        # Only now, with the run safe on disk, is the logger waited for.
        warning = logger.log_run(folder.path, self.experiment)
        return Outcome(self.name, outcome.state, outcome.message, warning)

    def died(self, cause: str) -> Outcome:
        folder = self.folder
        try:
            with folder.claim(wait=1):
                if outcome := self._settled_by(folder.record()):
                    return outcome
                self._record_failure(cause, kind="killed")
        except Timeout:  # another launcher has taken it over already
            pass
        return Outcome(self.name, "failed", cause)

    def as_config(self) -> DictConfig:
        return OmegaConf.create(escaped(self.config))

    def _settled_by(self, record: Record | None) -> Outcome | None:
        if record is None:
            return None
        since_launch = record.get("finished") != self.seen
        same_code = record.get("code") == self.code
        if record["status"] == "failed":
            retry = not (since_launch and same_code) or record.get("kind") == "killed"
            return None if retry else Outcome(self.name, record["kind"], record["error"])
        needed = ["config.yaml", "metrics.jsonl", "predictions.csv", "probabilities.npy"]
        if self.config["save_model"] and not records.why_unsavable(record):
            needed.append("model.safetensors")
        usable = (
            (since_launch or not self.config["force"])
            and (same_code or self.config["accept_old_code"])
            and all((self.folder.path / name).exists() for name in needed)
            and not damaged_files(self.folder.path, record)
        )
        return Outcome(self.name, "reused") if usable else None

    def _attempt(
        self,
        config: DictConfig,
        logger: Logger,
        listeners: Sequence[Listener],
        announce: Callable[[str], None] | None,
        receive: Callable[[Any], None],
    ) -> Outcome:
        from srnc_exp import pipeline

        folder, device, threads = (
            self.folder,
            pick_device(config.device),
            pick_threads(config.threads),
        )
        where = device_name(device)
        if announce:
            if (before := folder.record()) and (damaged := damaged_files(folder.path, before)):
                announce(f"Repeating this run, as {', '.join(damaged)} changed after it ended.")
            announce(f"Running on {where}.")
        provenance.reset_peak_memory()
        with folder.curves() as log:
            subject = Subject(folder.path, self.setting, self.code, self.config, self.experiment)
            logger.follow(subject, folder.curves_so_far)
            result = pipeline.run(config, [log, *listeners], announce, folder.checkpoints)
        if config.device == "auto" and device == "cpu" and (reason := why_no_gpu()):
            result.warnings.append({"kind": "gpu_unused", "message": f"{reason} The CPU was used."})
        write_result_files(self._stage(), config, result)
        record = self._record(
            "finished",
            metrics=result.metrics,
            seconds=result.seconds,
            peak_memory_mb=provenance.peak_memory_mb(),
            details=result.details,
            warnings=result.warnings,
            hardware=provenance.hardware(device, threads),
        )
        folder.publish(record)
        receive(result)
        score = result.metrics.get("val", {}).get("micro_f1")
        scored = "" if score is None else f"val micro-F1 {score:.1%} "
        return Outcome(self.name, "finished", f"{scored}on {where}")

    def _record_failure(self, error: str, **fields: Any) -> None:
        with suppress(OSError):  # on a full disk the run stays missing, which also has it repeated
            self._stage()
            self.folder.publish(self._record("failed", error=error, **fields))

    def _stage(self) -> Path:
        staged = self.folder.stage()
        text = yaml.safe_dump(escaped(self.config), sort_keys=False, allow_unicode=True)
        write_text(staged / "config.yaml", text)
        return staged

    def _record(self, status: str, **fields: Any) -> Record:
        return {
            "format": records.FORMAT,
            "status": status,
            "id": self.name,
            "seed": self.config["seed"],
            "choices": self.config["choices"],
            **fields,
            "setting": self.setting,
            "overrides": self.overrides,
            "config_dirs": self.config_dirs,
            "started_in": self.started_in,
            "command": self.command,
            "preset": self.preset,
            "data": self.data,
            "code": self.code,
            "commit": provenance.commit(),
            "versions": provenance.versions(),
            "finished": provenance.now(),
        }
