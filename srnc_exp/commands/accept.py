"""`srnc-exp accept`: name some of a run's groups, and train again."""

from argparse import Namespace
from pathlib import Path

import yaml

from srnc_exp.commands.run import run_command
from srnc_exp.config.composer import Composer
from srnc_exp.config.overrides import as_override, escaped, key_of
from srnc_exp.errors import require
from srnc_exp.evaluation.lineage import Lineage
from srnc_exp.store import records

_USAGE = "Name a run's folder and its groups: srnc-exp accept RUN 7=vouchers 9=billing"


def main(args: Namespace) -> int:
    require(args.words, _USAGE)
    folder, words = Path(args.words[0]).expanduser().resolve(), args.words[1:]
    for word in words:
        require("=" in word, f"{word} is neither GROUP=NAME nor a setting. {_USAGE}")
    accepted = [word for word in words if word.partition("=")[0].strip().isdecimal()]
    require(accepted, _USAGE)
    require(not any(word.endswith("=NAME") for word in accepted), "Put a class in place of NAME.")
    Lineage(str(folder), accepted).fingerprint()  # refuses a wrong folder, group or name
    record = records.read_run(folder)
    require(
        not record["details"].get("hidden_classes"),
        "This run hides classes that have labels, to test a method. To name groups, train with "
        "shift.num_hidden=0 on data in which some rows have no label.",
    )
    overrides = [
        # A count of new classes no longer holds once some of them have names.
        *(word for word in record["overrides"] if key_of(word) != "model.num_new_classes"),
        *_surroundings(folder),
        as_override("previous", str(folder)),
        as_override("accepted", escaped(accepted)),
        *(word for word in words if word not in accepted),
    ]
    latest = {key_of(override): override for override in overrides}
    composer = Composer([*args.config_dir, *record["config_dirs"]])
    return run_command(composer, list(latest.values()), args.command)


def _surroundings(folder: Path) -> list[str]:
    """The new run lies beside its parent, finds its data as that did, and is logged if that was."""
    config = yaml.safe_load((folder / "config.yaml").read_bytes())
    kept = [as_override(key, config[key]) for key in ("data_dir", "cache_dir", "threads")]
    unlogged = ["logger=none"] * config["logger"]["_target_"].endswith(".Logger")
    out = folder.parents[1] if folder.parent.name == "runs" else config["out"]
    return [as_override("out", str(out)), *kept, *unlogged]
