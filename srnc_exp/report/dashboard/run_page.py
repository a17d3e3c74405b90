"""What the page of one run shows."""

import json
from collections.abc import Iterator
from typing import Any

from srnc_exp.report.dashboard.curves import read_curves
from srnc_exp.report.dashboard.detection import read_detection
from srnc_exp.report.tables.layout import command_line
from srnc_exp.report.tables.metrics import describe_expected
from srnc_exp.report.tables.run import Run
from srnc_exp.store.portable import Portable
from srnc_exp.store.records import read_config, started_in

FILES = ("result.json", "metrics.jsonl", "predictions.csv")
_MOST_CLASSES = 50  # in a confusion matrix
_LONGEST_NOTE, _LONGEST_TRACEBACK = 400, 3000  # characters
_SETTINGS = ("dataset", "shift", "features", "graph", "backbone", "model")
_SHOWN_APART = (
    "confusion",
    "groups",
    "class_names",
    "caveat",
    "hidden_classes",
    "map",
    "expected_accuracy",
    "accuracy_by_distance",
    "changes",
    "cluster_numbers",
)


def read_page(run: Run, points: int) -> dict[str, Any]:
    result, details, log = run.result, run.details, run.folder / "metrics.jsonl"
    folders = [word for path in result.get("config_dirs") or [] for word in ("--config-dir", path)]
    about = {
        "hardware": run.hardware,
        "peak_memory_mb": result.get("peak_memory_mb"),
        "seconds": {step: round(x, 2) for step, x in (result.get("seconds") or {}).items()},
        "preset": result.get("preset"),
        "code": run.code,
        "versions": result.get("versions"),
    } | {key: value for key, value in details.items() if key not in _SHOWN_APART}
    portable = _portable(run)
    about = portable(about)
    return {
        "command": command_line(portable([*folders, *run.overrides])),
        "error": portable.text(run.error),
        "traceback": portable.text(str(result.get("traceback") or ""))[-_LONGEST_TRACEBACK:],
        "warnings": list(map(portable.text, warnings_of(run))),
        "expected": (expected := details.get("expected_accuracy")) and describe_expected(expected),
        "interval": expected,
        "byDistance": details.get("accuracy_by_distance") or [],
        "changes": details.get("changes"),
        "accepted": details.get("accepted") or {},
        "classes": (details.get("class_names") or [])[: -1 if "groups" in details else None],
        "isExperiment": bool(details.get("hidden_classes") or details.get("altered")),
        "folder": _from_start(run),
        "kept": {
            key.rpartition("/")[0]: own.get("kept")
            for key, own in details.items()
            if key.rpartition("/")[2] == "episodes" and isinstance(own, dict)
        },
        "hidden": details.get("hidden_classes"),
        "map": details.get("map"),
        "about": [(key, _clip(_words(value))) for key, value in about.items() if _words(value)],
        "curves": read_curves(log, points) if log.exists() else [],  # it may have failed at once
        "detection": read_detection(run, max(20, points // 5)),
        "confusion": list(_confusions(details)),
        "groups": [
            group
            | {"typical": [(row["id"], _clip(row.get("text") or "")) for row in group["typical"]]}
            for group in details.get("groups") or []
        ],
    }


def warnings_of(run: Run) -> list[str]:
    messages = [warning["message"] for warning in run.result.get("warnings") or []]
    return list(dict.fromkeys(filter(None, [run.details.get("caveat"), *messages])))


def read_settings(run: Run) -> dict[str, str]:
    return _flat(_portable(run)(read_config(run.folder)))


def _from_start(run: Run) -> str | None:
    """The run's folder as it could be typed where the run was started, if it lies in there."""
    home, folder = started_in(run.folder, run.result), run.folder.resolve()
    is_below = home and folder.is_relative_to(home) and home != home.parent
    return folder.relative_to(home).as_posix() if home and is_below else None


def _portable(run: Run) -> Portable:
    """Paths in the folder where the run was started are shown as they could be typed there."""
    home = started_in(run.folder, run.result)
    return Portable({home: "."} if home else {})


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


def _flat(config: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in config.items():
        name = f"{prefix}{key}"
        if key == "choices":
            flat |= {group: str(option) for group, option in value.items()}
        elif key == "hints" or name.partition(".")[0] not in _SETTINGS:
            continue
        elif isinstance(value, dict):
            flat |= _flat(value, f"{name}.")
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
