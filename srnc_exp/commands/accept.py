"""`srnc-exp accept`: name some of a run's groups, and train again."""

import sys
from argparse import Namespace
from contextlib import chdir
from pathlib import Path
from typing import Any

from srnc_exp.commands.run import run_command
from srnc_exp.config.composer import Composer
from srnc_exp.config.overrides import as_override, escaped, key_of, last_value
from srnc_exp.errors import require
from srnc_exp.review.lineage import Lineage
from srnc_exp.store import records

_USAGE = "Name a run's folder and its groups: srnc-exp accept RUN 7=vouchers, or labels=FILE"
_FOLDER_KEYS = ("out", "data_dir", "cache_dir")
_MAY_NAME_FILES = ("dataset.vectors", "features.model", "preset")


def main(args: Namespace) -> int:
    require(args.words, _USAGE)
    folder, words = Path(args.words[0]).expanduser().resolve(), args.words[1:]
    for word in words:
        require("=" in word, f"{word} is neither GROUP=NAME nor a setting. {_USAGE}")
    accepted = [word for word in words if word.partition("=")[0].strip().isdecimal()]
    file = last_value([word for word in words if word.startswith("labels=")], "labels")
    labels = None if file is None else str(Path(str(file)).expanduser().absolute())
    require(accepted or labels, _USAGE)
    require(not any(word.endswith("=NAME") for word in accepted), "Put a class in place of NAME.")
    Lineage(str(folder), accepted, labels).fingerprint()  # refuses a wrong folder, group or file
    record, config = records.read_run(folder), records.read_config(folder)
    require(
        not record["details"].get("hidden_classes"),
        "This run hides classes that have labels, to test a method. To name groups, train with "
        "shift.num_hidden=0 on data in which some rows have no label.",
    )
    require(
        not record["details"].get("altered"),
        "This run's new nodes are altered copies, made to test a method. They have no class.",
    )
    files = _files(config)
    home = _home(folder, record, files)
    typed = [word for word in words if word not in accepted and not word.startswith("labels=")]
    overrides = [
        # A count of new classes no longer holds once some of them have names.
        *(word for word in record["overrides"] if key_of(word) != "model.num_new_classes"),
        *_surroundings(folder, config),
        as_override("previous", str(folder)),
        as_override("accepted", escaped(accepted)),
        as_override("labels", labels),
        *(typed if home == Path.cwd() else (_anchored(word, files) for word in typed)),
    ]
    latest = {key_of(override): override for override in overrides}
    config_dirs = [Path(own).expanduser().resolve() for own in args.config_dir]
    # The run's own paths and modules are those of the folder where it was started.
    with chdir(home):
        if str(home) not in sys.path:
            sys.path.insert(len(sys.path) - 1, str(home))
        composer = Composer([*config_dirs, *record["config_dirs"]])
        return run_command(composer, list(latest.values()), args.command)


def _files(config: dict[str, Any]) -> dict[str, Any]:
    """The settings that hold the paths of the run's data."""
    return {
        f"{group}.{key}": config[group].get(key)
        for group in ("dataset", "shift")
        for key in (config[group].get("hints") or {}).get("files", [])
    }


def _home(folder: Path, record: records.Record, files: dict[str, Any]) -> Path:
    """Where the run was started. If it does not say, or has moved, its files show where."""
    paths = [Path(str(file)).expanduser() for file in files.values() if file]
    for place in filter(None, [records.started_in(folder, record), Path.cwd(), *folder.parents]):
        if place.is_dir() and all((place / path).exists() for path in paths):
            return place
    return Path.cwd()


def _anchored(word: str, files: dict[str, Any]) -> str:
    """The setting with its path made absolute, since that was typed from the current folder."""
    key = key_of(word)
    if (value := last_value([word], key)) is None:
        return word
    path = Path(str(value)).expanduser().absolute()
    is_path = key in (*_FOLDER_KEYS, *files) or (key in _MAY_NAME_FILES and path.exists())
    return as_override(key, str(path)) if is_path else word


def _surroundings(folder: Path, config: dict[str, Any]) -> list[str]:
    """The new run lies beside its parent, finds its data as that did, and is logged if that was."""
    kept = [as_override(key, config[key]) for key in ("data_dir", "cache_dir", "threads")]
    unlogged = ["logger=none"] * config["logger"]["_target_"].endswith(".Logger")
    out = folder.parents[1] if folder.parent.name == "runs" else config["out"]
    return [as_override("out", str(out)), *kept, *unlogged]
