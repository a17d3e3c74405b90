"""The runs of a folder as one tidy data frame."""

import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from srnc_exp.config.overrides import leaves
from srnc_exp.errors import require
from srnc_exp.report.tables.versions import code_versions, kept_apart
from srnc_exp.store import records

_GROUPS = ("dataset", "shift", "features", "graph", "model", "backbone")


def results(out: str | Path = "outputs") -> pd.DataFrame:
    """One row for each finished run under `out` and each of its splits, such as val and test.

    `experiment`, `method` and `variant` are a run's labels in the newest experiment that has it.
    The other columns are `id`, `seed`, `split`, the groups, each setting that differs between two
    runs of one option (such as `model.epochs`), the `setting` hash that runs share if only their
    seed differs, and the metrics, as fractions. A run that failed or is damaged gives a warning. So
    do runs that differ only in their code or data, which the columns `code` and `data` then show.
    """
    return frame_of(Path(out).expanduser())


def frame_of(out: Path, plan: records.Record | None = None) -> pd.DataFrame:
    """With a `plan`, of its runs alone."""
    require((out / "runs").is_dir(), f"{out} holds no runs. Name the folder given as out=.")
    found, runs = records.read_runs(out), []
    left_out = [damaged.path.name for damaged in found.corrupt if not plan]
    plans = records.read_sweeps(out).records
    labels = _labels([plan] if plan else plans)
    for record in kept_apart(found.records, plans):
        if plan and record["id"] not in labels:
            continue
        settings = _settings(out, record) if record["status"] == "finished" else None
        if settings is None:
            left_out.append(record["id"])
        else:
            runs.append((record, settings))
    if left_out:
        message = f"Left out {len(left_out)} failed or damaged runs, such as {left_out[0]}."
        warnings.warn(message, stacklevel=3)
    varying = _varying(runs)
    sources = _mixed_sources(runs, varying, plans)
    rows = [
        {"id": record["id"], "seed": record["seed"], "split": split, "setting": record["setting"]}
        | labels.get(record["id"], {"method": record["choices"]["model"], "variant": ""})
        | record["choices"]
        | {key: settings.get(key) for key in varying}
        | {name: by_id[record["id"]] for name, by_id in sources.items()}
        | scores
        | (_measured_once(record) if split != "val" else {})
        for record, settings in runs
        for split, scores in record["metrics"].items()
    ]
    columns = [
        "id",
        "seed",
        "split",
        "experiment",
        "method",
        "variant",
        *_GROUPS,
        *varying,
        "setting",
        *sources,
    ]
    return pd.DataFrame(rows, columns=[*dict.fromkeys([*columns, *(k for r in rows for k in r)])])


def _labels(plans: list[records.Record]) -> dict[str, dict[str, Any]]:
    """By run id. An experiment's labels win over a plain sweep's, and newer ones over older."""
    return {
        cell["id"]: {
            "experiment": plan["name"] if plan["experiment"] else None,
            "method": cell["method"],
            "variant": cell["variant"],
        }
        for plan in sorted(plans, key=lambda plan: (bool(plan["experiment"]), plan["created"]))
        for cell in plan["cells"]
    }


def _mixed_sources(
    runs: list[tuple[records.Record, dict[str, Any]]],
    varying: list[str],
    plans: list[records.Record],
) -> dict[str, dict[str, str]]:
    """The columns `code` and `data`, by run id, where they alone tell some runs apart."""
    found = [record for record, _ in runs]
    looks = [repr([run["choices"], [own.get(key) for key in varying]]) for run, own in runs]
    columns = {"code": code_versions(found, plans), "data": {r["id"]: r["data"] for r in found}}
    mixed = {
        name: by_id
        for name, by_id in columns.items()
        if len(set(zip(looks, by_id.values(), strict=True))) > len(set(looks))
    }
    if mixed:
        warnings.warn(
            f"Some runs have the same settings but other {' and '.join(mixed)}. Group by "
            "`setting`, so as not to average them together.",
            stacklevel=4,
        )
    return mixed


def _settings(out: Path, record: records.Record) -> dict[str, Any] | None:
    try:
        config = records.read_config(records.run_folder(out, record["id"]))
    except (OSError, ValueError):
        return None
    found = dict(leaves({group: config[group] for group in record["choices"] if group in config}))
    # Steps hold a copy of the backbone, whose keys stand once, under their own group.
    copied = [f"{group}.backbone." for group in _GROUPS if _holds_backbone(config, group)]
    return {
        key: repr(value) if isinstance(value, list) else value
        for key, value in found.items()
        if ".hints." not in key and not key.startswith(tuple(copied))
    }


def _holds_backbone(config: dict[str, Any], group: str) -> bool:
    return (config.get(group) or {}).get("backbone", {}) == config.get("backbone")


def _varying(runs: list[tuple[records.Record, dict[str, Any]]]) -> list[str]:
    """What only tells one model from another is said by the `model` column already."""
    by_option = defaultdict(list)
    for record, settings in runs:
        for group, option in record["choices"].items():
            own = {key: value for key, value in settings.items() if key.startswith(f"{group}.")}
            by_option[group, option].append(own)
    return sorted(
        {
            key
            for same in by_option.values()
            for key in set().union(*same)
            if len({settings.get(key) for settings in same}) > 1
        }
    )


def _measured_once(record: records.Record) -> dict[str, float]:
    """Figures of the whole run, such as the NMI of its clusters."""
    details = record.get("details") or {}
    return {name: value for name, value in details.items() if isinstance(value, float)}
