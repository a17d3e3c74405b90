"""Which of Hydra's own settings apply here, and why the others cannot."""

from collections.abc import Sequence
from pathlib import Path

from srnc_exp.config.overrides import as_override, key_of, last_value, parse
from srnc_exp.errors import UsageError, require

_APPLY = ("launcher", "searchpath", "sweeper.params", "mode", "job.env_", "job.name")
_TRUE_ALREADY = {"job.chdir": False, "output_subdir": None, "sweeper": "basic"}
_FOLDERS = "A run's folder is named after its settings, so that it can be resumed. Use out=FOLDER."
_REASONS = {
    ("run", "sweep.", "output"): _FOLDERS,
    ("job.chdir",): "Runs stay in the current folder, where relative paths begin. Use out=FOLDER.",
    ("sweeper",): "A sweep is planned whole, to skip finished runs. To search, use srnc-exp tune.",
    ("callbacks",): "A Hydra job holds many runs here. To act on each run, write a logger.",
    ("job_logging", "hydra_logging", "verbose"): "Runs log to metrics.jsonl, and not through "
    "Python's logging. Use logger=none or logger=wandb.",
    ("",): "Hydra composes and launches here, but srnc-exp names and records runs. Leave it out.",
}


def require_applicable(overrides: Sequence[str]) -> None:
    for override in overrides:
        key = key_of(override)[len("hydra.") :]
        if key.startswith(_APPLY) or (key, parse(override).value()) in _TRUE_ALREADY.items():
            continue
        reason = next(text for keys, text in _REASONS.items() if key.startswith(keys))
        raise UsageError(f"{key_of(override)} cannot apply. {reason}")


def launcher_overrides(own: Sequence[str], folders: Sequence[Path], words: list[str]) -> list[str]:
    """`hydra/launcher=NAME` and its settings, as those of our `launcher=hydra`."""
    if last_value(own, "hydra/launcher") is None:
        for key in map(key_of, own):
            require(
                not key.startswith(("hydra.job.env_", "hydra.job.name")),
                f"{key} is for a launcher plug-in. Choose one, such as hydra/launcher=joblib.",
            )
        return []
    chosen = last_value(words, "launcher")
    require(chosen is None, f"launcher={chosen} and hydra/launcher both launch. Leave one out.")
    return [
        "launcher=hydra",
        as_override("launcher.overrides", [override.replace("${", "\\${") for override in own]),
        as_override("launcher.config_dirs", [str(folder) for folder in folders]),
    ]
