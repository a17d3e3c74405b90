"""Which runs belong in which cell of which table, given every sweep that was ever started."""

import hashlib
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from srnc_exp.report.tables import naming
from srnc_exp.report.tables.kept_run import kept_runs
from srnc_exp.report.tables.run import Run

Manifest = dict[str, Any]
_PLAIN = {"metrics": ["micro_f1", "macro_f1", "val_micro_f1"]}  # where no experiment says which
_SENSITIVITY = {
    "_target_": "srnc_exp.report.figures.sensitivity.sensitivity",
    "name": "sensitivity",
    "title": "Sensitivity",
    "caption": "Whiskers show one standard deviation over the seeds. Choose a value by validation.",
}


class Label(NamedTuple):
    method: str
    dataset: str
    variant: str


@dataclass
class Slot:
    """The runs of one label. They share one setting."""

    setting: str
    planned: int
    runs: list[Run]
    skipped: str | None = None
    left_out: bool = False  # whether a later, narrower sweep made runs with other settings
    outdated: int = 0  # its runs that earlier code made, which are not among `runs`
    shipped: str = ""  # the version that its scores came with, if the user did not run it


@dataclass
class Plan:
    name: str  # of its files
    experiment: dict[str, Any]
    slots: dict[Label, Slot]  # in the table's order
    # The experiment's own file name, lent to its newest table while none has its own settings.
    stands_in_for: str | None = None
    replaced: list[str] = field(default_factory=list)
    commands: list[list[str]] = field(default_factory=list)
    datasets: list[str] = field(default_factory=list)  # in the order of the experiment's columns
    notes: dict[Label, list[str]] = field(default_factory=dict)
    oracles: dict[str, str] = field(default_factory=dict)  # a row's oracle row
    unswept: list[Label] = field(default_factory=list)  # the experiment's cells in no sweep
    deterministic: set[str] = field(default_factory=set)  # the rows that ignore the seed
    seeds: dict[Label, int] = field(default_factory=dict)  # how many the experiment asks for
    latex: dict[str, str] = field(default_factory=dict)  # by row, as the file has it
    experiment_name: str | None = None

    @property
    def is_experiment(self) -> bool:
        return self.experiment_name is not None


def plan_tables(manifests: Sequence[Manifest], runs: Mapping[str, Run]) -> list[Plan]:
    """Experiments by name, then plain sweeps from the newest, then the runs of no sweep."""
    newest_first = sorted(manifests, key=lambda manifest: manifest["created"], reverse=True)
    families: dict[tuple[str, tuple[str, ...]], list[Manifest]] = defaultdict(list)
    for manifest in newest_first:
        if manifest["experiment"]:
            families[manifest["name"], tuple(departures(manifest))].append(manifest)

    plans, taken = [], set()
    for name, replaced in sorted(families, key=lambda key: (key[0], bool(key[1]))):
        suffix = f"-{_hash([name, *replaced])}" if replaced else ""
        plans.append(merge(file_name(name) + suffix, families[name, replaced], runs))
        if replaced and name not in taken:
            plans[-1].stands_in_for = file_name(name)
        taken.add(name)
    for manifest in _widest([m for m in newest_first if not m["experiment"]]):
        plans.append(merge(f"sweep-{_hash(sorted(_ids(manifest)))}", [manifest], runs))
    planned = set().union(*map(_ids, manifests))
    if singles := [run for run in runs.values() if run.id not in planned]:
        plans.append(_single_runs(singles))
    return plans


def merge(name: str, manifests: Sequence[Manifest], runs: Mapping[str, Run]) -> Plan:
    """One table from sweeps of one experiment, given newest first. The newest defines it."""
    experiment = manifests[0]["experiment"] or {"title": naming.sweep_title(manifests[0])} | _PLAIN
    declared = _Declared(experiment)
    sweeps: dict[Label, list[list[dict[str, Any]]]] = defaultdict(list)
    for manifest in manifests:
        before = _Declared(manifest["experiment"] or {})
        by_label = defaultdict(list)
        for cell, named in zip(
            manifest["cells"], naming.cell_labels(manifest["cells"]), strict=True
        ):
            label = Label(*(str(cell[part]) for part in Label._fields))
            by_label[label if label in before.seeds else Label(*named)].append(cell)
        for label, cells in by_label.items():
            if not declared.has_dropped(label, before):
                sweeps[label].append(cells)

    slots = _shipped(manifests, declared)
    slots |= {
        label: _fill(own, declared.seeds.get(label, 0), runs) for label, own in sweeps.items()
    }
    slots = {label: slots[label] for label in [*declared.seeds, *slots] if label in slots}
    shown = {slot.setting for slot in slots.values()}
    used = [m for m in manifests if any(cell["setting"] in shown for cell in m["cells"])]
    plan = declared.plan(name, slots)
    if key := naming.swept_number(f"{label.method} {label.variant}" for label in slots):
        figures = [*(experiment.get("figures") or []), _SENSITIVITY | {"key": key}]
        plan.experiment = experiment | {"figures": figures}
    plan.commands = [list(map(str, m["command"])) for m in reversed(_widest(used))]
    if manifests[0]["experiment"]:
        plan.experiment_name, plan.replaced = manifests[0]["name"], departures(manifests[0])
    return plan


def _shipped(manifests: Sequence[Manifest], declared: "_Declared") -> dict[Label, Slot]:
    """The package's scores that the sweeps found to fit. The newest says which setting does."""
    slots: dict[Label, Slot] = {}
    for manifest in manifests:
        shipped, by_label = manifest.get("shipped") or {"lines": []}, defaultdict(list)
        for line in shipped["lines"]:
            by_label[Label(line["method"], line["dataset"], line.get("variant", ""))].append(line)
        for label in by_label.keys() & declared.seeds.keys():
            runs = kept_runs(by_label[label], shipped["origins"])
            slot = slots.setdefault(
                label, Slot(runs[0].setting, 0, [], shipped=str(shipped["version"]))
            )
            if slot.setting == runs[0].setting:
                by_seed = {run.seed: run for run in runs + slot.runs}
                slot.runs, slot.planned = [by_seed[s] for s in sorted(by_seed)], len(by_seed)
    return slots


def plan_of_kept(
    name: str, experiment: dict[str, Any], runs: Mapping[Label, list[Run]], replaced: list[str]
) -> Plan:
    """One table from kept scores. Cells that the experiment does not list come last."""
    declared, slots = _Declared(experiment), {}
    swept = {label.dataset for label in runs}
    for label in runs:
        if label.method not in declared.methods:
            declared.notes[label] = ["The experiment's file does not list this row."]
    for label in [*declared.seeds, *runs]:
        own, skipped = runs.get(label, []), declared.why_skipped(label)
        if own or (skipped and label.dataset in swept):
            planned = max(declared.seeds.get(label, 0), len(own))
            slots[label] = Slot(own[0].setting if own else "", planned, own, skipped)
    return replace(declared.plan(name, slots), replaced=replaced)


def _fill(sweeps: list[list[dict[str, Any]]], declared: int, runs: Mapping[str, Run]) -> Slot:
    """Take the setting of the newest sweep that covers the cell, else of the newest sweep.

    So a full sweep under new settings supersedes the old ones at once, and a one-seed trial never
    does. Runs of that setting count whichever sweep asked for them.
    """
    everything = [cell for cells in sweeps for cell in cells]
    candidates = []
    for age, cells in enumerate(sweeps):
        setting = cells[0]["setting"]
        same = [cell for cell in everything if cell["setting"] == setting]
        seeds = {cell["seed"]: cell["id"] for cell in same}
        others = [c["id"] for newer in sweeps[: age + 1] for c in newer if c["setting"] != setting]
        found = [runs[seeds[seed]] for seed in sorted(seeds) if seeds[seed] in runs]
        slot = Slot(
            setting,
            planned=max(declared, len(seeds)),
            runs=[run for run in found if not run.is_outdated],
            outdated=sum(run.is_outdated for run in found),
            skipped=next((cell["skipped"] for cell in same if cell.get("skipped")), None),
            left_out=any(other in runs for other in others),
        )
        if len(seeds) >= declared:
            return slot
        candidates.append(slot)
    return candidates[0]


class _Declared:
    """What an experiment's file says about its cells, whichever of them were swept."""

    def __init__(self, experiment: dict[str, Any]) -> None:
        self.seeds: dict[Label, int] = {}
        self.notes: dict[Label, list[str]] = {}
        self.oracles: dict[str, str] = {}
        self.deterministic: set[str] = set()
        self.latex: dict[str, str] = {}
        self.experiment = experiment
        blocks = [experiment | block for block in experiment.get("blocks") or [{}]]
        self.datasets = [str(c["dataset"]) for block in blocks for c in block.get("columns") or []]
        for block in blocks:
            for row in block.get("rows") or []:
                if row.get("oracle"):
                    self.oracles[str(row["method"])] = str(row["oracle"])
                if row.get("latex"):
                    self.latex[str(row["method"])] = row["latex"]
                if row.get("deterministic"):
                    self.deterministic.add(str(row["method"]))
                for column in block.get("columns") or []:
                    if column["dataset"] in (row.get("only") or [column["dataset"]]):
                        self._add(row, column, block.get("seeds", 1))
        self.methods = {label.method for label in self.seeds}

    def _add(self, row: dict[str, Any], column: dict[str, Any], default_seeds: Any) -> None:
        variant = " ".join(str(part.get("variant", "")) for part in (column, row)).strip()
        label = Label(str(row["method"]), str(column["dataset"]), variant)
        own = [part["seeds"] for part in (row, column) if "seeds" in part] or [default_seeds]
        self.seeds[label] = min(len(seeds) if isinstance(seeds, list) else seeds for seeds in own)
        self.notes[label] = [str(part["note"]) for part in (column, row) if part.get("note")]

    def plan(self, name: str, slots: dict[Label, Slot]) -> Plan:
        # Sweeps on other datasets alone are no attempt at the experiment's own cells.
        attempted = any(label in self.seeds for label in slots)
        return Plan(
            name,
            self.experiment,
            slots,
            datasets=self.datasets,
            notes=self.notes,
            oracles=self.oracles,
            unswept=[label for label in self.seeds if label not in slots and attempted],
            deterministic=self.deterministic,
            seeds=self.seeds,
            latex=self.latex,
        )

    def why_skipped(self, label: Label) -> str | None:
        for entry in self.experiment.get("skipped") or []:
            if all(str(entry.get(key, own)) == own for key, own in label._asdict().items()):
                return str(entry["note"])
        return None

    def has_dropped(self, label: Label, before: "_Declared") -> bool:
        """Whether the cell, or its whole row, was edited out of the file since `before`."""
        return (label in before.seeds and label not in self.seeds) or (
            label.method in before.methods and label.method not in self.methods
        )


def _single_runs(runs: list[Run]) -> Plan:
    by_setting = defaultdict(list)
    for run in sorted(runs, key=lambda run: run.seed):
        by_setting[run.setting].append(run)
    labels = describe([same[0] for same in by_setting.values()])
    shared = Counter(labels.values())
    slots = {}
    for setting, label in sorted(labels.items(), key=lambda item: item[1]):
        if shared[label] > 1:  # the same command, on other data or after a config was edited
            label = label._replace(method=f"{label.method} ({_hash([setting])})")
        slots[label] = Slot(setting, len(by_setting[setting]), by_setting[setting])
    description = "Runs that no sweep planned. Those that differ only in seed are averaged."
    experiment = {"title": "Single runs", "description": description}
    return Plan("single_runs", experiment | _PLAIN, slots)


def describe(runs: Sequence[Run]) -> dict[str, Label]:
    """Labels by setting, for want of a sweep's: the model, and what tells its runs apart."""
    alike: dict[tuple[str, str, str], list[Run]] = defaultdict(list)
    for run, dataset in zip(runs, naming.dataset_names(runs), strict=True):
        choices = run.result["choices"]
        alike[str(choices.get("model")), dataset, f"shift={choices.get('shift')}"].append(run)
    labels = {}
    for (model, dataset, shift), group in alike.items():
        common = set.intersection(*(set(run.overrides) for run in group))
        for run in group:
            own = [o for o in run.overrides if o not in common]
            own = [o for o in own if not o.startswith(("seed=", *naming.FILE_KEYS))]
            older = [f"(earlier code {run.code[:6]})"] * run.is_outdated
            labels[run.setting] = (" ".join([model, *older, *own]), dataset, shift)
    return {
        setting: Label(textwrap.shorten(method, 80, placeholder=" …"), *rest)
        for setting, (method, *rest) in zip(
            labels, naming.shortened([*labels.values()]), strict=True
        )
    }


def departures(manifest: Manifest) -> list[str]:
    """Another dataset adds columns to the experiment's table; other settings make another table."""
    return sorted(o for o in manifest.get("replaced") or [] if not o.startswith("dataset="))


def _widest(manifests: Sequence[Manifest]) -> list[Manifest]:
    """Leave out each sweep whose runs are all in another, keeping the order."""
    ids = [_ids(manifest) for manifest in manifests]
    return [
        manifest
        for index, manifest in enumerate(manifests)
        if ids[index] not in ids[:index] and not any(ids[index] < other for other in ids)
    ]


def _ids(manifest: Manifest) -> set[str]:
    return {cell["id"] for cell in manifest["cells"]}


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:6]


def file_name(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name)[:100] or "_"
