"""What the dashboard's script knows about the runs."""

import base64
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import yaml

from srnc_exp.report.curves import read_curves
from srnc_exp.report.layout import command_line
from srnc_exp.report.plans import describe
from srnc_exp.report.run import Run
from srnc_exp.report.table import Table

_POINTS_ON_PAGE, _POINTS_PER_RUN = 200_000, (40, 600)
_MOST_CLASSES = 50  # in a confusion matrix
_LONGEST_NOTE, _LONGEST_TRACEBACK = 400, 3000  # characters
_SETTINGS = ("dataset", "shift", "features", "graph", "backbone", "model")
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, yaml.YAMLError)
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def page_data(
    runs: Sequence[Run], tables: Sequence[Table], warn: Callable[[str], None]
) -> dict[str, Any]:
    """A light row per run for the list. The rest is packed, and unpacked when a run is opened."""
    labels, listed_in = {}, {run.id: set[int]() for run in runs}
    for number, table in enumerate(tables):
        for label, slot in table.plan.slots.items():
            for run in slot.runs:
                labels.setdefault(run.id, label)
                listed_in[run.id].add(number)
    unlisted = describe([run for run in runs if run.id not in labels])
    fewest, most = _POINTS_PER_RUN
    points = min(most, max(fewest, _POINTS_ON_PAGE // max(1, len(runs))))
    rows, configs = [], {}
    for run in runs:
        page: dict[str, Any] = {}
        try:
            page = _run_page(run)
            # A run that failed at once may have written neither file.
            if run.setting not in configs and (path := run.folder / "config.yaml").exists():
                configs[run.setting] = _pack(_settings(yaml.load(path.read_bytes(), _Loader)))
            if (path := run.folder / "metrics.jsonl").exists():
                page["curves"] = read_curves(path, points)
        except _UNREADABLE as error:
            page["problem"] = f"Some files of this run cannot be read: {error!r}"
            warn(f"{run.folder}: {page['problem']}")
        label = labels.get(run.id) or unlisted[run.setting]
        listing = {"tables": sorted(listed_in[run.id]), "page": _pack(page)}
        rows.append(label._asdict() | _run_row(run) | listing)
    return {"runs": rows, "configs": configs, "tables": [table.name for table in tables]}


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


def _run_page(run: Run) -> dict[str, Any]:
    result, details = run.result, run.details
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
    flat = {}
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
