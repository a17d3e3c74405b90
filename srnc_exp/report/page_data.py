"""What the dashboard's script knows about the runs."""

import base64
import json
import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.report.curves import read_curves
from srnc_exp.report.layout import command_line
from srnc_exp.report.plans import Label, describe
from srnc_exp.report.run import Run
from srnc_exp.report.table import Table
from srnc_exp.store.fingerprint import module_hashes
from srnc_exp.store.storage import write_text

_CURVE_POINTS = [(500, 600), (2000, 200), (math.inf, 60)]  # up to so many runs, so many each
_MOST_CLASSES = 50  # in a confusion matrix
_LONGEST_NOTE, _LONGEST_TRACEBACK = 400, 3000  # characters
_SETTINGS = ("dataset", "shift", "features", "graph", "backbone", "model")
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, yaml.YAMLError)
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def page_data(
    runs: Sequence[Run], tables: Sequence[Table], cache: Path, warn: Callable[[str], None]
) -> dict[str, Any]:
    """A light row per run for the list. The rest is packed, and unpacked when a run is opened."""
    labels: dict[str, Label] = {}
    listed_in: dict[str, set[int]] = {run.id: set() for run in runs}
    for number, table in enumerate(tables):
        for label, slot in table.plan.slots.items():
            for run in slot.runs:
                labels.setdefault(run.id, label)
                listed_in[run.id].add(number)
    unlisted = describe([run for run in runs if run.id not in labels])
    pages, configs = _packed(runs, cache, warn)
    rows = [
        (labels.get(run.id) or unlisted[run.setting])._asdict()
        | _run_row(run)
        | {"tables": sorted(listed_in[run.id]), "page": pages[run.id]}
        for run in runs
    ]
    return {"runs": rows, "configs": configs, "tables": [table.name for table in tables]}


def _packed(
    runs: Sequence[Run], cache: Path, warn: Callable[[str], None]
) -> tuple[dict[str, str], dict[str, str]]:
    """Pages by run and configs by setting. Those of unchanged files come from the last report."""
    points = next(points for most, points in _CURVE_POINTS if len(runs) <= most)
    version = [points, module_hashes([__name__])]
    before, after = {}, {}
    with suppress(*_UNREADABLE):
        saved = json.loads(cache.read_bytes())
        before = dict(saved["packed"]) if saved["version"] == version else {}

    def pack(run: Run, files: Sequence[str], read: Callable[[Run], Any]) -> str:
        states = [path.stat() for name in files if (path := run.folder / name).exists()]
        key = f"{run.id} {files[0]} {[(state.st_mtime_ns, state.st_size) for state in states]}"
        after[key] = before.get(key) or _pack(read(run))
        return after[key]

    pages, configs = {}, {}
    for run in runs:
        try:
            pages[run.id] = pack(run, ["result.json", "metrics.jsonl"], lambda r: _page(r, points))
            if run.setting not in configs:
                configs[run.setting] = pack(run, ["config.yaml"], _config)
        except _UNREADABLE as error:
            problem = f"Some of its files cannot be read ({type(error).__name__})."
            pages.setdefault(run.id, _pack({"problem": problem}))
            warn(f"runs/{run.id}: {problem}")
    if after != before:
        write_text(cache, json.dumps({"version": version, "packed": after}))
    return pages, configs


def _config(run: Run) -> dict[str, str]:
    return _settings(yaml.load((run.folder / "config.yaml").read_bytes(), _Loader))


def _run_row(run: Run) -> dict[str, Any]:
    tests = [x for split in run.test_sets if (x := run.score("micro_f1", split)) is not None]
    figures = {
        "val": run.score("val_micro_f1"),
        "test": sum(tests) / len(tests) if tests else None,
        "seconds": run.score("seconds"),
    }
    return {
        "id": run.id,
        "setting": run.setting,
        "seed": run.seed,
        "status": "finished" if run.finished else "OOM" if run.out_of_memory else "failed",
        "ended": str(run.result.get("finished") or "")[:16].replace("T", " "),
    } | {name: None if x is None else round(x, 2) for name, x in figures.items()}


def _page(run: Run, points: int) -> dict[str, Any]:
    result, details, log = run.result, run.details, run.folder / "metrics.jsonl"
    metrics = result.get("metrics") or {}
    names = list(dict.fromkeys(name for scores in metrics.values() for name in scores))
    folders = [word for path in result.get("config_dirs") or [] for word in ("--config-dir", path)]
    about = {
        "hardware": run.hardware,
        "peak_memory_mb": result.get("peak_memory_mb"),
        "seconds": {step: round(x, 2) for step, x in (result.get("seconds") or {}).items()},
        "preset": result.get("preset"),
        "code": run.code,
        "versions": result.get("versions"),
    } | {k: v for k, v in details.items() if k not in ("confusion", "groups", "class_names")}
    return {
        "command": command_line([*folders, *run.overrides]),
        "error": run.error,
        "traceback": str(result.get("traceback") or "")[-_LONGEST_TRACEBACK:],
        "caveat": about.pop("caveat", None),
        "metrics": names,
        "scores": [[split, *(run.score(name, split) for name in names)] for split in metrics],
        "about": [(key, _clip(_words(value))) for key, value in about.items() if _words(value)],
        "curves": read_curves(log, points) if log.exists() else [],  # it may have failed at once
        "confusion": list(_confusions(details)),
        "groups": [
            {key: group[key] for key in ("cluster", "size", "keywords")}
            | {"typical": [(row["id"], _clip(row.get("text") or "")) for row in group["typical"]]}
            for group in details.get("groups") or []
        ],
    }


def _confusions(details: dict[str, Any]) -> Iterator[dict[str, Any]]:
    names = details.get("class_names") or []
    for split, counts in (details.get("confusion") or {}).items():
        totals = list(map(sum, counts))
        kept = sorted(sorted(range(len(counts)), key=lambda c: -totals[c])[:_MOST_CLASSES])
        yield {
            "split": split,
            "classes": [names[c] for c in kept],
            "omitted": len(counts) - len(kept),
            "totals": [totals[c] for c in kept],
            "counts": [[counts[row][c] for c in kept] for row in kept],
        }


def _settings(config: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in config.items():
        name = f"{prefix}{key}"
        if key == "choices":
            flat |= {group: str(option) for group, option in value.items()}
        elif key == "hints" or name.partition(".")[0] not in _SETTINGS:
            continue
        elif isinstance(value, dict):
            flat |= _settings(value, f"{name}.")
        else:
            text = json.dumps(value, ensure_ascii=False, default=str)
            flat[name] = value if isinstance(value, str) else text
    return dict(sorted(flat.items()))


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if value is None or value is False:
        return ""
    return f"{value:.5g}" if isinstance(value, float) else str(value)


def _clip(text: str) -> str:
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE] + "…"


def _pack(value: Any) -> str:
    return base64.b64encode(
        zlib.compress(json.dumps(value, separators=(",", ":")).encode())
    ).decode()
