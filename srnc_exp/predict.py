"""`srnc-exp predict` and `srnc-exp edges`: what can be done with a saved run."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from omegaconf import DictConfig

from srnc_exp import runtime, saved_model
from srnc_exp.config import compose
from srnc_exp.config.composer import resolve
from srnc_exp.config.overrides import key_of, last_value
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.datasets.tables.table import listed
from srnc_exp.errors import UsageError, require
from srnc_exp.instantiate import instantiate
from srnc_exp.runs.groups import describe_groups
from srnc_exp.runs.predictions import spreadsheet_text, write_predictions, write_probabilities
from srnc_exp.runs.progress import ProgressDisplay, plain_console
from srnc_exp.saved_model import SavedModel
from srnc_exp.storage import digest, replacing, write_text
from srnc_exp.task import Dataset

FORMAT = 1
_SURROUNDINGS = ("out", "data_dir", "cache_dir", "device", "threads", "logger")
_FILE_KEYS = ("nodes", "edges")
_TABLES = f"{Tables.__module__}.{Tables.__name__}"


def predict_command(folder: Path, overrides: Sequence[str], config_dirs: Sequence[str] = ()) -> int:
    for word in overrides:
        require("=" in word, f"predict takes one run's folder, then settings; {word} is neither.")
        key = key_of(word)
        require(
            key in _SURROUNDINGS or key.partition(".")[0] == "dataset",
            f"A saved model's {key} cannot change. predict takes dataset settings, out, data_dir, "
            "cache_dir, device and threads.",
        )
    about_data = [override for override in overrides if key_of(override).startswith("dataset")]
    config = compose([override for override in overrides if override not in about_data])
    out = last_value(overrides, "out")
    if out is not None:
        out = Path(str(out)).expanduser()
        _require_no_run_folder(out)
    with (
        ProgressDisplay("predicting") as progress,
        loaded(folder, config, [progress.step], progress.say) as saved,
    ):
        from srnc_exp.new_rows import apply

        new = read_new_rows(saved, about_data, config_dirs) if about_data else None
        out = out or folder / "predicted" / _folder_name(new)
        for given in filter(None, (last_value(overrides, f"dataset.{k}") for k in _FILE_KEYS)):
            require(
                Path(str(given)).expanduser().resolve() != (out / "predictions.csv").resolve(),
                f"The predictions would overwrite {given}. Choose another out=.",
            )
        applied = apply(saved, new)
    nodes = applied.nodes
    summary = {"format": FORMAT, "class_names": nodes.class_names, "groups": applied.groups}
    with _writing(out):
        write_predictions(out / "predictions.csv", nodes)
        write_probabilities(out / "probabilities.npy", nodes)
        write_text(out / "summary.json", json.dumps(summary, indent=1))
    console = plain_console()
    counts = np.bincount(nodes.predictions, minlength=len(nodes.class_names))
    found = [f"{nodes.class_names[c]} ({counts[c]:,})" for c in np.argsort(-counts) if counts[c]]
    console.print(f"Predicted: {listed(found)}")
    for line in describe_groups(applied.groups):
        console.print(line)
    console.print(f"Predictions: {out / 'predictions.csv'}")
    return 0


def edges_command(folder: Path, path: Path) -> int:
    """Write the graph that the run's model saw or, if it learns one, the graph that it learned."""
    require(not path.exists(), f"{path} exists already. Remove it, or name another file.")
    with loaded(folder, compose()) as saved:
        from srnc_exp.new_rows import graph_of

        adjacency = graph_of(saved)
    directed = bool((adjacency != adjacency.T).nnz)
    edges = (adjacency.T.tocsr() if directed else sp.triu(adjacency, format="csr")).tocoo()
    ids = np.array([spreadsheet_text(str(node)) for node in saved.rows.ids.tolist()], object)
    with (
        _writing(path),
        replacing(path) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(["source", "target", "weight"])
        writer.writerows(zip(ids[edges.row], ids[edges.col], edges.data.astype(str), strict=True))
    print(f"{edges.nnz:,} {'directed' if directed else 'undirected'} edges: {path}")
    return 0


@contextmanager
def loaded(
    folder: Path,
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
) -> Iterator[SavedModel]:
    """The folder's model, in the surroundings that `config` gives and with the seed of its run."""
    saved_model.require_saved(folder)
    from srnc_exp.pipeline import surroundings

    with surroundings(config, listeners, announce):
        saved = saved_model.load(folder)
        with runtime.using(replace(runtime.current(), seed=saved.settings["seed"])):
            yield saved


def read_new_rows(
    saved: SavedModel, overrides: Sequence[str], config_dirs: Sequence[str | Path] = ()
) -> Dataset:
    """The dataset that the overrides name. A table is read as the saved run read its own."""
    option, settings = last_value(overrides, "dataset"), saved.settings["dataset"]
    if option in (None, "csv") and settings["_target_"] == _TABLES:
        given = compose(["dataset=csv", *overrides]).dataset
        changed = {key_of(override).removeprefix("dataset.") for override in overrides}
        own = settings | dict.fromkeys(_FILE_KEYS)
        own |= {key: value for key, value in resolve(given).items() if key in changed}
        source = Tables(**{field.name: own[field.name] for field in fields(Tables)})
    else:
        require(option, "This model was not trained on a table. Add dataset=csv, or another name.")
        source = instantiate(compose(overrides, config_dirs), "dataset")
    if not isinstance(source, Tables):
        return source.load()

    if source.missing == "mean":  # of the saved rows: one new row has no mean of its own
        source.missing = saved.rows.graph.features.mean(axis=0).tolist()
    new = source.read_rows()
    if not source.edges:
        return new
    require(
        saved.rows.graph.adjacency is not None,
        "This model was trained without edges. Leave out dataset.edges.",
    )
    ids = np.r_[new.node_ids().astype(object), saved.rows.ids]
    return replace(new, adjacency=source.edge_file().adjacency(ids))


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


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror}). Choose another.") from None
