"""`srnc-exp predict`: a saved model applied to new rows."""

import json
import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from srnc_exp.commands.printing import describe_drift
from srnc_exp.config import compose
from srnc_exp.config.composer import resolve, table_config
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import key_of, last_value, values_of
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.table import listed
from srnc_exp.errors import require, writing
from srnc_exp.inference import saved_model
from srnc_exp.inference.explaining import reasons_for, require_rows
from srnc_exp.inference.exported import Exported
from srnc_exp.inference.loading import FLAG_LIMITS, load_model, serving
from srnc_exp.inference.predictions import Predictions
from srnc_exp.inference.reading import learned_from_table, read_new_rows, table_for
from srnc_exp.inference.trained_model import TrainedModel
from srnc_exp.process import keep_pandas_unloaded
from srnc_exp.runs.progress import ProgressDisplay, plain_console
from srnc_exp.store.own_files import replacing_own, require_replaceable
from srnc_exp.store.predictions import write_predictions, write_probabilities
from srnc_exp.store.storage import digest, write_text
from srnc_exp.task import Dataset

FORMAT = 1
_SURROUNDINGS = ("out", "data_dir", "cache_dir", "device", "threads")
_FILES = ("dataset.nodes", "dataset.edges", "dataset.graph", "dataset.features")


def main(args: Namespace) -> int:
    require(args.words, "Name a run's folder: srnc-exp predict RUN dataset.nodes=new.csv")
    keep_pandas_unloaded()
    return predict_command(Path(args.words[0]).expanduser(), args.words[1:], args.config_dir)


def predict_command(folder: Path, overrides: Sequence[str], config_dirs: Sequence[str] = ()) -> int:
    for word in overrides:
        require("=" in word, f"predict takes one run's folder, then settings; {word} is neither.")
        key = key_of(word)
        require(
            key in (*_SURROUNDINGS, *FLAG_LIMITS, "reasons", "logger")
            or key.partition(".")[0] == "dataset",
            f"A saved model's {key} cannot change. predict takes dataset settings, "
            f"{', '.join(FLAG_LIMITS)}, reasons, out, data_dir, cache_dir, device and threads.",
        )
    about_data = [override for override in overrides if key_of(override).startswith("dataset")]
    limits = values_of(overrides, FLAG_LIMITS)
    config = table_config([word for word in overrides if key_of(word) in _SURROUNDINGS])
    out = last_value(overrides, "out")
    if out is not None:
        out = Path(str(out)).expanduser()
        _require_no_run_folder(out)
    model, wants_reasons = load_model(folder, config, limits), last_value(overrides, "reasons")
    require(wants_reasons in (None, True, False), "reasons is true or false.")
    full = require_rows(model) if wants_reasons else None
    with (
        ProgressDisplay("predicting") as progress,
        serving(model, config, [progress.step], progress.say),
    ):
        new = read_new_rows(model, _source(model, about_data, config_dirs)) if about_data else None
        # An exported folder is meant to be handed on, so no row goes into it.
        home = Path(config.out) if isinstance(model, Exported) else folder
        out = out or home / "predicted" / _folder_name(new)
        paths = [out / name for name in ("predictions.csv", "probabilities.npy", "summary.json")]
        require_replaceable(*paths)
        for given in filter(None, values_of(overrides, _FILES).values()):
            require(
                Path(str(given)).expanduser().resolve() != paths[0].resolve(),
                f"The predictions would overwrite {given}. Choose another out=.",
            )
        found, reasons = model.predict(new), reasons_for(full, new) if full else None
    summary = {"format": FORMAT, "class_names": found.nodes.class_names, "groups": found.groups}
    summary |= {"drift": found.drift, "warnings": found.warnings}
    # All three are written before any is replaced, so that a full disk mixes no old one with new.
    with writing(out), ExitStack() as stack:
        table, array, record = (stack.enter_context(replacing_own(path)) for path in paths)
        write_predictions(table, found.nodes, reasons)
        write_probabilities(array, found.nodes)
        write_text(record, json.dumps(summary, indent=1))
    _print(found, out)
    return 0


def _source(model: TrainedModel, words: list[str], config_dirs: Sequence[str]) -> DatasetSource:
    option = last_value(words, "dataset")
    if option in (None, "csv") and learned_from_table(model):
        given = resolve(table_config([word for word in words if key_of(word) != "dataset"]).dataset)
        changed = {key_of(word).removeprefix("dataset.") for word in words}
        return table_for(model, **{key: value for key, value in given.items() if key in changed})
    require(option, "This model was not trained on a table. Add dataset=csv, or another name.")
    return instantiate(compose(words, config_dirs), "dataset")


def _print(found: Predictions, out: Path) -> None:
    console, names = plain_console(), found.nodes.class_names
    counts = np.bincount(found.nodes.predictions, minlength=len(names))
    sizes = [f"{names[c]} ({counts[c]:,})" for c in np.argsort(-counts) if counts[c]]
    console.print(f"Predicted: {listed(sizes)}")
    for line in describe_drift(found.drift, found.groups):
        console.print(line)
    for warning in found.warnings:
        console.print(f"Warning: {warning['message']}")
    console.print(f"Predictions: {out / 'predictions.csv'}")


def _folder_name(new: Dataset | None) -> str:
    if new is None:
        return "saved-rows"
    content = digest([new.ids, new.features, new.text, new.adjacency, new.labels])
    return re.sub(r"[^\w-]", "_", f"{Path(new.name).stem}-{content[:8]}")


def _require_no_run_folder(out: Path) -> None:
    require(
        not any((out / name).exists() for name in ("result.json", saved_model.FILE_NAME)),
        f"out={out} is a run's folder, whose predictions would be lost. Choose another.",
    )
