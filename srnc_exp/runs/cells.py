"""From a command's overrides to the cells of a table, each with its composed config."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from srnc_exp.config.composer import Composed, Composer, is_surrounding, resolve
from srnc_exp.config.experiments import Experiment, TableCell
from srnc_exp.config.overrides import UnknownKey, key_of, last_value, parse, require_option
from srnc_exp.config.presets import DEFAULT_BACKBONE
from srnc_exp.config.search_path import PACKAGED, shipped_files
from srnc_exp.config.tuned import with_tuned_preset
from srnc_exp.errors import UsageError, require
from srnc_exp.report.formats.latex_labels import fault_in
from srnc_exp.runs.identity import code_of, settings_of
from srnc_exp.runs.metric_names import require_known_metrics

_SELECTING = ("model", "backbone", "graph", "features")
_OF_A_METHOD = ("model", "backbone", "preset")


@dataclass(frozen=True)
class Table:
    """A sweep's settings, composed, before any data is looked at."""

    cells: list[tuple[TableCell, Composed]]
    experiment: Experiment | None = None
    replaced: Sequence[str] = ()  # the user's overrides that depart from the experiment
    others: Sequence[TableCell] = ()  # the experiment's cells on the same datasets that are not run
    shared: Sequence[str] = ()  # the overrides that those would get


def table_of(composer: Composer, overrides: Sequence[str]) -> Table:
    axes = composer.axes(overrides)
    seeds = [parse(override).value() for override in axes.pop("seed", [])]
    if "experiment" not in axes:
        return Table(_product(composer, axes, seeds))
    names = axes.pop("experiment")
    require(len(names) == 1, "A command runs one experiment. Give each its own.")
    return _narrowed(composer, Experiment(parse(names[0]).value(), composer.folders), axes, seeds)


def _product(
    composer: Composer, axes: dict[str, list[str]], seeds: list[Any]
) -> list[tuple[TableCell, Composed]]:
    """A plain sweep. What varies in the model names a row, and the rest a column."""
    cells = []
    for overrides in itertools.product(*axes.values()):
        composed = composer.compose(overrides)
        choices = composed.config.choices
        varying = [o for o in _varying(axes, overrides) if key_of(o) not in ("model", "dataset")]
        own = [o for o in varying if key_of(o).partition(".")[0] in _OF_A_METHOD]
        cell = TableCell(
            method=" ".join([choices.model, *own]),
            dataset=choices.dataset,
            variant=" ".join(o for o in varying if o not in own),
            overrides=list(overrides),
            seeds=seeds or [composed.config.seed],
        )
        cells.append((cell, composed))
    return cells


def _narrowed(
    composer: Composer, experiment: Experiment, axes: dict[str, list[str]], seeds: list[Any]
) -> Table:
    wanted: dict[str, list[Any]] = {}
    for group in (*_SELECTING, "dataset"):
        for override in axes.pop(group, []):
            require_option(group, parse(override).value(), composer.options(group))
            wanted.setdefault(group, []).append(parse(override).value())
    selection = " ".join(f"{group}={','.join(names)}" for group, names in wanted.items())
    datasets = wanted.pop("dataset", experiment.datasets())
    labels = [str(parse(override).value()) for override in axes.pop("method", [])]
    labels = _with_added_rows(experiment, wanted, labels, axes)
    candidates = list(experiment.cells(datasets))
    chosen = list(experiment.cells(datasets, labels))
    if not (labels or wanted):
        chosen = _without_shipped_base(experiment, chosen)

    cells: list[tuple[TableCell, Composed]] = []
    refusals: dict[str, UnknownKey] = {}
    applied: set[str] = set()
    done: list[TableCell] = []
    for cell, extra in itertools.product(chosen, itertools.product(*axes.values())):
        stated = {group: last_value(cell.overrides, group) for group in wanted}
        if any(stated[group] not in (None, *names) for group, names in wanted.items()):
            continue  # known without the cost of composing
        composed, taken = compose_where_known(composer, cell.overrides, list(extra), refusals)
        if all(composed.config.choices.get(group) in names for group, names in wanted.items()):
            applied.update(taken)
            done.append(cell)
            composed = with_tuned_preset(composer, experiment, cell, taken, composed)
            variant = " ".join([cell.variant, *_varying(axes, extra)]).strip()
            cells.append((replace(cell, variant=variant, seeds=seeds or cell.seeds), composed))
    if not cells:
        raise UsageError(
            f"No cell of experiment={experiment.name} has {selection}. With an experiment these "
            f"keys select cells; its models are {', '.join(sorted(_models(experiment)))}."
        )
    for override, refusal in refusals.items():
        if override not in applied:
            raise refusal
    # Lazy: only a name that is not built in needs the code.
    codes = (code_of(settings_of(resolve(composed.config))) for _, composed in cells)
    require_known_metrics(experiment, (module for code in codes for module in code["modules"]))
    replaced = [o for values in axes.values() for o in values if not is_surrounding(o)]
    replaced += [f"dataset={name}" for name in datasets if name not in experiment.datasets()]
    _require_plain_latex(experiment)
    others = [replace(cell, seeds=seeds or cell.seeds) for cell in candidates if cell not in done]
    is_plain = all(len(values) == 1 for values in axes.values())
    shared = [values[0] for values in axes.values()]
    return Table(cells, experiment, experiment.replaced + replaced, others * is_plain, shared)


def _models(experiment: Experiment) -> dict[str, set[str]]:
    """The backbones of each."""
    found: dict[str, set[str]] = {}
    for cell in experiment.cells(experiment.datasets()):
        backbones = found.setdefault(last_value(cell.overrides, "model") or "srnc", set())
        backbones.add(last_value(cell.overrides, "backbone") or DEFAULT_BACKBONE)
    return found


def _with_added_rows(
    experiment: Experiment,
    wanted: dict[str, list[Any]],
    labels: list[str],
    axes: dict[str, list[str]],
) -> list[str]:
    """Give each wanted model that the table lacks a row. Return the labels that select rows.

    If only such models are wanted, the model's keys in `axes` become the new rows' own.
    """
    listed, backbones = _models(experiment), wanted.get("backbone", [])
    models = wanted.get("model", [])
    new = [m for m in models if m not in listed or (backbones and listed[m].isdisjoint(backbones))]
    keys = [key for key in axes if re.split("[./]", key)[0] in _OF_A_METHOD]
    own = [axes.pop(key) for key in keys] if new and new == models else []
    own += [[f"backbone={name}" for name in backbones]] * bool(backbones)
    rows = [[f"model={model}", *rest] for model in new for rest in itertools.product(*own)]
    known = {str(row["method"]) for row in experiment.rows()}
    is_named = len(rows) == len(labels) == 1 and labels[0] not in known
    for row in rows:
        label = labels[0] if is_named else " ".join(row).removeprefix("model=")
        label += " (added)" * (label in known)
        experiment.add_row(label, row)
        labels = [*labels, label] if labels and not is_named else labels
    return labels


def _without_shipped_base(experiment: Experiment, cells: list[TableCell]) -> list[TableCell]:
    """An experiment that extends one whose scores are shipped runs only what it adds."""
    base = experiment.base
    while base and not (base.path.is_relative_to(PACKAGED) and shipped_files([base.name])):
        base = base.base
    if base is None or experiment.replaced:
        return cells
    theirs = {(cell.method, cell.dataset, cell.variant) for cell in base.cells(base.datasets())}
    return [c for c in cells if (c.method, c.dataset, c.variant) not in theirs] or cells


def _require_plain_latex(experiment: Experiment) -> None:
    for row in experiment.rows():
        fault = "latex" in row and fault_in(row["latex"])
        require(
            not fault, f"{experiment.path}: the `latex` of {row['method']} is refused: {fault}."
        )


def compose_where_known(
    composer: Composer, own: list[str], extra: list[str], refusals: dict[str, UnknownKey]
) -> tuple[Composed, list[str]]:
    """Rows differ in their keys: `model.epochs=5` is for those that are trained by epochs."""
    while True:
        try:
            return composer.compose([*own, *extra]), extra
        except UnknownKey as error:
            if error.override not in extra:
                raise
            extra.remove(error.override)
            refusals.setdefault(error.override, error)


def _varying(axes: dict[str, list[str]], overrides: Sequence[str]) -> list[str]:
    return [override for override in overrides if len(axes[key_of(override)]) > 1]
