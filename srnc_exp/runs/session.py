"""Runs and sweeps that a Python session starts, perhaps of a model that only it knows."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from srnc_exp.config.composer import Composer
from srnc_exp.config.objects import as_option
from srnc_exp.config.overrides import as_override, key_of, last_value
from srnc_exp.config.primary import request
from srnc_exp.errors import UsageError, require
from srnc_exp.evaluation.result import Result
from srnc_exp.models.base import Model
from srnc_exp.runs.launchers.launching import prepare_out
from srnc_exp.runs.plan import Planner
from srnc_exp.store.fingerprint import forget_edited


@contextmanager
def asked_for(
    overrides: Sequence[str],
    config_dirs: Sequence[str | Path],
    model: Any,
    out: str | Path | None,
    multirun: bool = False,
) -> Iterator[tuple[Composer, list[str]]]:
    """The composer and the overrides of the command that would do the same."""
    asked = request(overrides, config_dirs, multirun=multirun)
    words = [*asked.overrides, *([] if out is None else [as_override("out", str(out))])]
    if not {"", str(Path.cwd())} & set(sys.path):  # as for the command, a `_target_` may lie here
        sys.path.append(str(Path.cwd()))
    forget_edited()
    with ExitStack() as stack:
        if model is None:
            yield Composer(asked.config_dirs), words
            return
        model = model() if isinstance(model, type) else model
        require(
            isinstance(model, Model),
            f"model= takes a srnc_exp.models.base.Model, not a {type(model).__name__}. To choose "
            "one by its name, write model=NAME among the overrides.",
        )
        require("model" not in map(key_of, words), "Give model= as an object or as an override.")
        require(not last_value(words, "save_model"), "A model that is an object cannot be saved.")
        folder, chosen = stack.enter_context(as_option(model))
        composer = Composer([folder, *asked.config_dirs])
        composer.config_dirs.pop(0)
        yield composer, [*chosen, *words]


def run_in_folder(composer: Composer, overrides: Sequence[str]) -> Result:
    """It always trains, since a folder does not hold all that a `Result` has."""
    composed = composer.compose(["logger=none", *overrides, "force=true"])
    (run,) = Planner(composer, lambda message: None, False).runs(composed, [composed.config.seed])
    prepare_out(Path(run.config["out"]))
    run.is_due()
    ends: list[Result | Exception] = []
    outcome = run.execute(wait=-1, record_mistakes=False, receive=ends.append)
    if not ends:
        raise UsageError(f"Another process has just done {outcome.name}. Call this again.")
    if isinstance(ends[-1], Exception):
        raise ends[-1]
    return ends[-1]
