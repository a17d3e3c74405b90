"""Settings as they count for a run's id, so that a new key or default repeats no finished run."""

from typing import Any

from srnc_exp.migrations.targets import with_first_targets


def as_first_released(settings: dict[str, Any]) -> dict[str, Any]:
    return _without_later_defaults(with_first_targets(settings))


def _without_later_defaults(value: Any) -> Any:
    """An option's YAML file lists them under `hints.added` and `hints.changed`."""
    if isinstance(value, list):
        return [_without_later_defaults(item) for item in value]
    if not isinstance(value, dict):
        return value
    hints = value.get("hints") or {}
    added = hints.get("added", {})
    kept = {key: item for key, item in value.items() if (key, item) not in added.items()}
    for key, (released, today) in hints.get("changed", {}).items():
        if key in kept and kept[key] in (released, today):  # swapped, so the two stay apart
            kept[key] = released if kept[key] == today else today
    return {key: _without_later_defaults(item) for key, item in kept.items()}
