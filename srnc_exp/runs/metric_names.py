"""Refusing, before anything trains, an experiment whose table would show no figure."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from srnc_exp.config.experiments import Experiment
from srnc_exp.config.overrides import suggest
from srnc_exp.errors import require
from srnc_exp.report.tables.metrics import BUILT_IN
from srnc_exp.store.fingerprint import users_files

_NOTED = re.compile(r"""note\(\s*["'](\w+)["']""")


def require_known_metrics(experiment: Experiment, modules: Iterable[str]) -> None:
    """Each is built in, has a file in metrics/, or is a name that the code gives to `note`."""
    known = [*BUILT_IN, *experiment.own_metrics, *experiment.content.get("noted", [])]
    if missing := [name for name in experiment.metrics if name not in known]:
        noted = _noted([*Path(__file__).parents[1].rglob("*.py"), *users_files(modules).values()])
        for name in missing:
            require(
                name in noted,
                f"{experiment.path} has the metric {name}, which no run would give. "
                f"{suggest(name, known)}\nFor one of your own, add metrics/{name}.yaml to your "
                "config folder or, if your code passes it to runtime.note, list it under `noted`.",
            )


def _noted(files: Sequence[Path]) -> set[str]:
    texts = (file.read_text(encoding="utf-8", errors="replace") for file in files)
    return {name for text in texts for name in _NOTED.findall(text)}
