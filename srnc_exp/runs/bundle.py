"""A folder of runs with their configs and code, and nothing of this machine or of the data."""

import csv
import json
import re
import shlex
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.errors import require
from srnc_exp.runs.used_configs import UsedConfigs
from srnc_exp.store import records
from srnc_exp.store.fingerprint import module_hashes, users_files
from srnc_exp.store.own_files import is_ours
from srnc_exp.store.portable import Portable
from srnc_exp.store.records import Record
from srnc_exp.store.storage import replacing, write_text

REPEATS = "again"  # the folder in which a bundle's runs are repeated
# A saved model and the files for reviewing hold rows of the data, so they stay behind.
_RUN_FILES = ("metrics.jsonl", "predictions.csv", "probabilities.npy", "arrays.safetensors")
_LOCAL_KEYS = ("out=", "data_dir=", "cache_dir=")
_README = """\
# Runs of srnc-exp

Install srnc-exp {version} on Python {python}, then `pip install -r requirements.txt`.
In this folder, this command makes the tables and the dashboard. It runs none of the code here.

    srnc-exp report .

The commands below do run the code and configs in this folder, so read those first. They write to
`{repeats}/`. One run is repeated like this, with any folder of `runs/`:

    srnc-exp -cp runs/{run} -cn config

{sweeps}`CONTENTS.txt` lists every file. No dataset is included.
Public ones are downloaded when needed.{files}
"""


class Bundle:
    """Fills `folder`, which then serves as an `out` folder and as the folder to run commands in."""

    def __init__(
        self, out: Path, folder: Path, warn: Callable[[str], None], with_rows: bool = False
    ) -> None:
        """`with_rows` keeps the rows' ids, and the key words of groups."""
        self._out, self._folder, self._warn = out.resolve(), folder, warn
        self._with_rows = with_rows
        runs, sweeps = records.read_runs(out), records.read_sweeps(out)
        require(runs.records, f"{out} holds no runs. Name the folder that was given as out=.")
        for damaged in runs.corrupt + sweeps.corrupt:
            warn(f"Left out {damaged.path.name}: {damaged.reason}")
        self.runs = sorted(runs.records, key=lambda run: run.get("finished", ""))
        self._sweeps = sweeps.records
        used = dict.fromkeys(Path(f) for run in self.runs for f in run.get("config_dirs", []))
        self._conf = {f: f"conf{n if n > 1 else ''}" for n, f in enumerate(used, start=1)}
        self._portable = Portable({Path.cwd(): ".", self._out: ".", **self._conf})
        self._data_files: dict[str, None] = {}

    def write(self, moved: Sequence[str] = ()) -> None:
        """`moved` stands in, in order, for the runs' config folders that are gone."""
        self._copy_configs(iter(map(Path, moved)))
        for run in self.runs:
            self._copy_run(run)
        for number, sweep in enumerate(self._sweeps):
            plan = self._portable(sweep | {"command": self._command(sweep["command"])})
            self._write(f"sweeps/{number}.json", json.dumps(plan))
        self._copy_tuning()
        self._copy_modules()
        self._write("requirements.txt", "".join(self._requirements()))
        self._write("README.md", self._readme())
        self._write("CONTENTS.txt", "".join(f"{path.as_posix()}\n" for path in self.contents()))

    def contents(self) -> list[Path]:
        files = (path for path in self._folder.rglob("*") if path.is_file())
        return sorted(path.relative_to(self._folder) for path in files)

    def _copy_configs(self, moved: Iterator[Path]) -> None:
        places = {used: used if used.is_dir() else next(moved, used) for used in self._conf}
        for folder in places.values():
            require(folder.is_dir(), f"The config folder {folder} is gone. Give --config-dir.")
        names = {places[used].resolve(): name for used, name in self._conf.items()}
        by_folders = defaultdict(list)
        for run in self.runs:
            by_folders[tuple(run.get("config_dirs") or [])].append(run)
        by_folders.pop((), None)
        for folders, runs in by_folders.items():
            used, ids = UsedConfigs([places[Path(f)] for f in folders]), {run["id"] for run in runs}
            for run in runs:
                used.add_run(run, self._config(run) or {})
            for sweep in self._sweeps:
                if any(cell["id"] in ids for cell in sweep["cells"]):
                    used.add_sweep(sweep)
            for folder, path in used.files:
                self._copy_yaml(folder / path, Path(names[folder], path))

    def _config(self, run: Record) -> dict[str, Any] | None:
        with suppress(OSError, ValueError):
            return records.read_config(records.run_folder(self._out, run["id"]))
        return None

    def _write(self, name: str | Path, text: str) -> None:
        write_text(self._folder / name, text)

    def _copy_yaml(self, path: Path, name: Path) -> None:
        """As it was written, comments and all, unless one of its values is a path."""
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        with suppress(yaml.YAMLError):
            content = yaml.safe_load(text)
            if (portable := self._portable(content)) != content:
                header = re.findall(r"^# @package.*\n", text, re.MULTILINE)
                text = "".join(header) + _as_yaml(portable)
        self._write(
            name, re.sub(r"(?m)^[ \t]*#.*", lambda line: self._portable.text(line[0]), text)
        )

    def _copy_run(self, run: Record) -> None:
        source, name = records.run_folder(self._out, run["id"]), Path("runs", run["id"])
        details, hardware = run.get("details") or {}, run.get("hardware") or {}
        for group in details.get("groups") or []:
            group["typical"] = [row | {"text": ""} for row in group["typical"]]
            if not self._with_rows:
                group.update(typical=[], keywords=[])
        hardware.pop("host", None)
        record = run | {"started_in": None, "command": self._command(run.get("command") or [])}
        self._write(name / "result.json", json.dumps(self._portable(record), indent=1))
        for file in filter(lambda file: (source / file).is_file(), _RUN_FILES):
            is_numbered = file == "predictions.csv" and not self._with_rows
            copy = _copy_without_ids if is_numbered else shutil.copyfile
            copy(source / file, self._folder / name / file)
        if (config := self._config(run)) is None:
            self._warn(f"{run['id']} cannot be repeated, since its config.yaml is damaged.")
            return
        config = self._portable(config | {"out": REPEATS, "data_dir": None, "cache_dir": None})
        for step in filter(lambda step: isinstance(step, dict), config.values()):
            named = (step.get(key) for key in (step.get("hints") or {}).get("files", []))
            self._data_files |= dict.fromkeys(str(file) for file in named if file)
        self._write(name / "config.yaml", _as_yaml(config))

    def _copy_tuning(self) -> None:
        """A preset that a run used also goes among the configs, where a repeat finds it."""
        used = {(run.get("preset") or {}).get("name") for run in self.runs}
        for path in self._out.glob("preset/*.yaml"):
            if path.stem in used or is_ours(path):
                self._copy_yaml(path, path.relative_to(self._out))
            if path.stem in used and not (self._folder / "conf/preset" / path.name).exists():
                self._copy_yaml(path, Path("conf/preset", path.name))
        for path in self._out.glob("tuning/*/*.log"):
            self._write(path.relative_to(self._out), self._portable.text(path.read_text("utf-8")))

    def _copy_modules(self) -> None:
        recorded = {name: code for name, code in self._modules().items() if _is_hash(code)}
        missing = [name for name in recorded if not module_hashes([name])]
        require(
            not missing,
            f"The runs used {', '.join(missing)}, which cannot be found from here. Give the "
            "command in the folder in which they were run.",
        )
        figures = [
            str(figure.get("_target_"))
            for sweep in self._sweeps
            for figure in (sweep.get("experiment") or {}).get("figures") or []
        ]
        for name, path in users_files([*recorded, *figures]).items():
            parts = name.split(".")
            copy = self._folder.joinpath(
                *parts[: None if path.stem == "__init__" else -1], path.name
            )
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
            if name in recorded and recorded[name] != module_hashes([name])[name]:
                self._warn(f"{name} may have changed since it was run. It is packed as it is now.")
            if any(
                f"{place}/".encode() in path.read_bytes() for place in (Path.home(), Path.cwd())
            ):
                self._warn(
                    f"{path.name} names a path of this machine, and code is packed as it is."
                )

    def _modules(self) -> dict[str, str]:
        """The user's modules and libraries, as the latest run of each found them."""
        found = (run.get("code", {}).get("modules", {}) for run in self.runs)
        return {n: c for own in found for n, c in own.items() if n.partition(".")[0] != "srnc_exp"}

    def _requirements(self) -> list[str]:
        versions = {k: v for run in self.runs for k, v in run.get("versions", {}).items()}
        libraries = {name: code for name, code in self._modules().items() if not _is_hash(code)}
        distributions = packages_distributions() if libraries else {}
        for name, version in libraries.items():
            versions[distributions.get(name, [name])[0].lower().replace("_", "-")] = version
        return [
            f"{name}=={version.partition('+')[0]}\n"
            for name, version in sorted(versions.items())
            if name not in ("python", "srnc-exp")
        ]

    def _command(self, words: list[str]) -> list[str]:
        """The command as it is given in the bundle, where the config folders have other names."""
        kept: list[str] = []
        for word in words:
            flag, equals, value = word.partition("=")
            if kept and kept[-1] in ("-cd", "--config-dir", "-cp", "--config-path"):
                word = self._config_folder(word)
            elif equals and flag in ("--config-dir", "--config-path"):
                word = f"{flag}={self._config_folder(value)}"
            if not word.startswith(_LOCAL_KEYS):
                kept.append(self._portable(word))
        return kept

    def _config_folder(self, typed: str) -> str:
        """It was typed in a folder that is not known, so its last name may have to tell."""
        path = Path(typed).expanduser().resolve()
        alike = (name for used, name in self._conf.items() if used.name == path.name)
        return self._conf.get(path) or next(alike, typed)

    def _readme(self) -> str:
        latest = self.runs[-1]
        presets = (
            ["--config-dir", "conf"] if not self._conf and (self._folder / "conf").exists() else []
        )
        commands = dict.fromkeys(
            shlex.join([*self._command(sweep["command"]), *presets, f"out={REPEATS}"])
            for sweep in self._sweeps
        )
        sweeps = "".join(f"    {command}\n" for command in commands)
        versions, files = latest.get("versions", {}), ", ".join(self._data_files)
        commit = f" (commit {latest['commit']})" if latest.get("commit") else ""
        return _README.format(
            version=f"{versions.get('srnc-exp')}{commit}",
            python=versions.get("python"),
            repeats=REPEATS,
            run=latest["id"],
            sweeps=sweeps and f"The sweeps are repeated like this:\n\n{sweeps}\n",
            files=files and f"\nAsk the author for these files, and put them here: {files}.",
        )


def _copy_without_ids(source: Path, copy: Path) -> None:
    """An id may be a name or an address, so each row gets its number instead."""
    with source.open(encoding="utf-8", newline="") as rows, replacing(copy) as scratch:
        reader = csv.reader(rows)
        with scratch.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(next(reader, []))
            writer.writerows([number, *row[1:]] for number, row in enumerate(reader))


def _is_hash(code: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", code))


def _as_yaml(content: Any) -> str:
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
