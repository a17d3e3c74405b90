"""A table's scores in two small files, from which its page is made once the runs are gone.

`NAME.csv` has a line for each run and test set. `NAME.yaml` holds what many lines share.
"""

import csv
import io
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.errors import UsageError, require
from srnc_exp.migrations.scores import upgraded_scores
from srnc_exp.report.formats.spreadsheet import inert
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.kept_run import Line, kept_runs
from srnc_exp.report.tables.plans import Label
from srnc_exp.report.tables.run import Run
from srnc_exp.report.tables.table import Table
from srnc_exp.store.portable import without_paths
from srnc_exp.store.storage import short_hash, write_text

FORMAT = 1
_KEYS = [*Label._fields, "test_set", "seed"]
_SOURCE = ["setting", "split", "code", "commit", "preset", "origin", "error"]
_TRAIL = ["cost", *_SOURCE]
_DETAILS = ("caveat", "oracle", "deterministic")


@dataclass
class Scores:
    path: Path  # of the CSV file
    experiment: str
    replaced: list[str] = field(default_factory=list)  # the overrides that departed from it
    origins: dict[str, dict[str, Any]] = field(default_factory=dict)  # commands and hardware
    tables: dict[str, Any] = field(default_factory=dict)  # figures that are text, by name
    cells: dict[Label, list[Line]] = field(default_factory=dict)
    format: int = FORMAT

    @classmethod
    def read(cls, path: Path) -> "Scores":
        try:
            about = yaml.safe_load(path.with_suffix(".yaml").read_bytes())
            require(about.get("format", 1) == FORMAT, f"{path} is from a later version. Use that.")
            with path.open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file))
            lines = [{key: _plain(text) for key, text in row.items() if text} for row in rows]
            about, lines = upgraded_scores(about, lines)
            scores = cls(path, **about)
            for line in lines:
                label = Label(line["method"], line["dataset"], line.get("variant", ""))
                for key in line.keys() - {*_KEYS[:-1], *_SOURCE}:
                    float(line[key])
                scores.cells.setdefault(label, []).append(line)
            for label in scores.cells:
                scores.runs(label)
        except (OSError, ValueError, KeyError, TypeError, AttributeError, yaml.YAMLError) as error:
            raise UsageError(f"{path} or its .yaml file is damaged: {error!r}") from error
        return scores

    def write(self) -> None:
        lines = [line for cell in self.cells.values() for line in cell]
        used = dict.fromkeys(key for line in lines for key in line)
        metrics = [key for key in used if key not in _KEYS + _TRAIL]
        text = io.StringIO()
        header = [*_KEYS, *metrics, *(k for k in _TRAIL if k in used or k in ("setting", "commit"))]
        writer = csv.DictWriter(text, header, lineterminator="\n")
        writer.writeheader()
        writer.writerows({k: _guarded(k, value) for k, value in line.items()} for line in lines)
        named = {line["origin"] for line in lines}
        about = {
            "format": FORMAT,
            "experiment": self.experiment,
            "replaced": self.replaced,
            "origins": {key: origin for key, origin in self.origins.items() if key in named},
            "tables": self.tables,
        }
        about = json.loads(json.dumps({key: value for key, value in about.items() if value}))
        described = yaml.safe_dump(about, sort_keys=False, allow_unicode=True, width=10**4)
        write_text(self.path.with_suffix(".yaml"), described)
        write_text(self.path, text.getvalue())

    def runs(self, label: Label) -> list[Run]:
        return kept_runs(self.cells[label], self.origins)

    def lines_of(self, label: Label, run: Run, table: Table) -> list[Line]:
        """The run's lines. What they share with others goes into `origins`."""
        preset = run.result.get("preset") or {}
        origin = {
            "commands": layout.commands(table),
            "hardware": run.hardware,
            "budget": {k: v for k, v in (preset.get("budget") or {}).items() if k in layout.BUDGET},
            "details": {key: run.details[key] for key in _DETAILS if run.details.get(key)},
        }
        origin = {key: value for key, value in origin.items() if value}
        self.origins[key := short_hash(origin, 6)] = origin
        shared = {
            "seed": run.seed,
            "cost": f"{sum(run.result['seconds'].values()):.1f}"
            if run.result.get("seconds")
            else "",
            "setting": run.setting,
            "split": run.split,
            "code": run.code[:8],
            "commit": run.result.get("commit"),
            "preset": preset.get("name"),
            "origin": key,
            "error": without_paths(run.error.strip().partition("\n")[0][:300]),
        }
        lines = []
        for test_set in run.test_sets or ["test"]:
            scores = {metric: run.score(metric, test_set) for metric in table.metrics}
            line = label._asdict() | {"test_set": test_set} | shared
            line |= {
                metric: f"{score:.7g}" for metric, score in scores.items() if score is not None
            }
            lines.append({k: str(value) for k, value in line.items() if value not in (None, "")})
        return lines


def _guarded(key: str, text: str) -> str:
    return inert(text) if key in (*_KEYS, "preset", "error") else text


def _plain(text: str) -> str:
    return text[1:] if inert(text[1:]) == text else text
