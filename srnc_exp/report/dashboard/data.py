"""All that the page's scripts know: a light row per run, and packed pieces that views open."""

import csv
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.report.dashboard import group_rows, run_page, under_way
from srnc_exp.report.dashboard.packing import Cache, pack
from srnc_exp.report.dashboard.studies import read_study
from srnc_exp.report.dashboard.tables import Section, table_entry
from srnc_exp.report.figures import axis_label
from srnc_exp.report.tables.plans import Label, describe
from srnc_exp.report.tables.run import Run
from srnc_exp.store.fingerprint import module_hashes

_CURVE_POINTS = [(500, 600), (2000, 200), (math.inf, 60)]  # up to so many runs, so many each
_RUNS_WITH_ROWS, _BYTES_OF_ROWS = 200, 10_000_000  # past either, no further run brings its rows
_UNREADABLE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    csv.Error,
    yaml.YAMLError,
)


def page_data(
    out: Path,
    runs: Sequence[Run],
    sections: Sequence[Section],
    with_rows: bool,
    warn: Callable[[str], None],
) -> dict[str, Any]:
    points = next(points for most, points in _CURVE_POINTS if len(runs) <= most)
    cache = Cache(out / "report" / ".pages.json", [points, with_rows, module_hashes([__name__])])
    listed: dict[str, dict[str, Any]] = {}
    pages, configs = {}, {}
    for run in runs:
        # A key that follows the seed, as in dataset.split_seed=${seed}, differs within a setting.
        config = run.id if any("${" in word for word in run.overrides) else run.setting
        listed[run.id] = _listed(run) | {"config": config}
        try:
            read = partial(run_page.read_page, run, points)
            pages[run.id] = _packed(cache, "page", run, run_page.FILES, read)
            listed[run.id]["warnings"] = bool(run_page.warnings_of(run))
            if config not in configs:
                read = partial(run_page.read_settings, run)
                configs[config] = cache.get(f"config {run.id}", [run.folder / "config.yaml"], read)
        except _UNREADABLE as error:
            problem = f"Some of its files cannot be read ({type(error).__name__})."
            pages.setdefault(run.id, pack({"error": problem}))
            warn(f"runs/{run.id}: {problem}")
    for row in under_way.unfinished(out, {run.id: run.finished for run in runs}):
        name = row["id"]
        curves = under_way.curves_so_far(out, name, points)
        pages[name] = pack({"command": row.pop("command"), "curves": curves})
        configs.setdefault(row["setting"], row.pop("settings"))
        listed[name] = row | {"config": row["setting"], "scores": {}}
    _place(listed, runs, sections, configs)

    rows = _rows(runs, cache, warn) if with_rows else {}
    studies = _studies(out, cache, warn)
    cache.save()
    names = {
        name: None for row in listed.values() for own in row["scores"].values() for name in own
    }
    labels = {name: axis_label(name) for name in names}
    return {
        "index": pack({"runs": list(listed.values()), "configs": configs, "metrics": labels}),
        "pages": pages,
        "rows": rows,
        "withRows": with_rows,
        "holdsRows": with_rows and any(map(group_rows.has_rows, runs)),
        "tables": [table_entry(section) for section in sections],
        "studies": studies,
    }


def _packed(
    cache: Cache, kind: str, run: Run, files: Sequence[str], read: Callable[[], Any]
) -> str:
    return cache.get(f"{kind} {run.id}", (run.folder / f for f in files), lambda: pack(read()))


def _listed(run: Run) -> dict[str, Any]:
    def rounded(name: str, split: str = "test") -> float | None:
        return None if (score := run.score(name, split)) is None else round(score, 4)

    splits = run.result.get("metrics") or {}
    return {
        "id": run.id,
        "setting": run.setting,
        "seed": run.seed,
        "status": "finished" if run.finished else "OOM" if run.out_of_memory else "failed",
        "ended": str(run.result.get("finished") or "")[:19].replace("T", " "),
        "seconds": rounded("seconds"),
        "data": run.result.get("data"),
        **({"parent": str(run.details["parent"])} if "parent" in run.details else {}),
        "scores": {split: {n: rounded(n, split) for n in splits[split]} for split in splits},
    }


def _place(
    listed: dict[str, dict[str, Any]],
    runs: Sequence[Run],
    sections: Sequence[Section],
    configs: dict[str, dict[str, str]],
) -> None:
    """Give each run the labels of its cell, and the names of the tables that show it, or will."""
    labels: dict[str, Label] = {}
    tables = defaultdict(list)  # by setting, and by run
    for section in sections:
        for label, slot in section.table.plan.slots.items():
            labels.setdefault(slot.setting, label)
            for key in [slot.setting, *(run.id for run in slot.runs)]:
                tables[key].append(section.table.name)
    labels |= describe([run for run in runs if run.setting not in labels])
    for row in listed.values():
        own = configs.get(row["config"], {})
        label = labels.get(row["setting"]) or Label(own["model"], own.get("dataset", ""), "")
        row |= label._asdict() | {"tables": tables[row["id" if "ended" in row else "setting"]]}


def _rows(runs: Sequence[Run], cache: Cache, warn: Callable[[str], None]) -> dict[str, str]:
    """Runs with a map or reasons come first, as those were run for review; then the newest."""
    wanted = list(filter(group_rows.has_rows, runs))
    wanted.sort(key=lambda run: str(run.result.get("finished")), reverse=True)
    wanted.sort(key=lambda run: not ("map" in run.details or (run.folder / "reasons.csv").exists()))
    rows: dict[str, str] = {}
    for run in wanted[:_RUNS_WITH_ROWS]:
        if sum(map(len, rows.values())) > _BYTES_OF_ROWS:
            break
        try:
            read = partial(group_rows.read_rows, run)
            rows[run.id] = _packed(cache, "rows", run, group_rows.FILES, read)
        except _UNREADABLE as error:
            warn(f"runs/{run.id}: Its rows cannot be read ({type(error).__name__}).")
    return rows


def _studies(out: Path, cache: Cache, warn: Callable[[str], None]) -> list[dict[str, Any]]:
    studies = []
    for journal in sorted(out.glob("tuning/*/*.log")):
        name = f"{journal.parent.name}-{journal.stem}"
        try:
            study = cache.get(f"study {name}", [journal], partial(read_study, journal))
        except _UNREADABLE as error:
            warn(f"{journal.relative_to(out)} cannot be read ({type(error).__name__}).")
            continue
        if count := len(study["trials"]):
            title = journal.parent.name.rpartition("-")[0]
            studies.append({"name": name, "title": title, "trials": count, "page": pack(study)})
    return studies
