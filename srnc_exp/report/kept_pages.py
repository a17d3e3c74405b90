"""Pages that are made from kept scores, and the merging of new runs into those scores."""

import math
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from srnc_exp.config.experiments import Experiment
from srnc_exp.config.search_path import search_path
from srnc_exp.errors import require
from srnc_exp.report.building import shows_rows
from srnc_exp.report.dashboard.group_rows import forget_rows
from srnc_exp.report.figures.drawing import Drawn, draw_all
from srnc_exp.report.formats.markdown import to_markdown
from srnc_exp.report.scores import Scores
from srnc_exp.report.tables import layout
from srnc_exp.report.tables.kept_run import KeptRun, Line
from srnc_exp.report.tables.plans import file_name, plan_of_kept
from srnc_exp.report.tables.reading import read_tables
from srnc_exp.report.tables.run import Run
from srnc_exp.report.tables.sheet import Entry, Heading, Sheet
from srnc_exp.report.tables.table import Table
from srnc_exp.store.own_files import require_replaceable
from srnc_exp.store.portable import without_paths
from srnc_exp.store.storage import replacing, write_text

Warn = Callable[[str], None]


def keeps_scores(docs: Path) -> bool:
    return (docs / "scores").is_dir() and not (docs / "runs").is_dir()


def rebuild(docs: Path, config_dirs: Sequence[str]) -> list[Path]:
    """Write the page of each table in `docs/scores`, with its experiment's present wording."""
    kept = _read_all(docs)
    require(kept, f"{docs / 'scores'} is empty. Fill it with `srnc-exp report OUT --docs {docs}`.")
    return [_write_page(scores, kept_table(scores, config_dirs)) for scores in kept]


def record(out: Path, docs: Path, config_dirs: Sequence[str], warn: Warn) -> list[Path]:
    """Merge the experiments' runs under `out` into `docs/scores`, and write their pages."""
    kept, pages = _read_all(docs), []
    tables, runs = read_tables(out, lambda problem: None)
    if not shows_rows(out):
        forget_rows(runs)
    for table in tables:
        own = [run for run in table.runs if not isinstance(run, KeptRun)]
        if not (table.plan.experiment_name and own):
            continue
        replaced = [without_paths(override) for override in table.plan.replaced]
        path = docs / "scores" / f"{table.name}.csv"
        same = (
            s for s in kept if (s.experiment, s.replaced) == (table.plan.experiment_name, replaced)
        )
        scores = next(same, None)
        require(
            scores or not (path.exists() or path.with_suffix(".yaml").exists()),
            f"{path} was measured with other settings. Delete it to record these runs instead.",
        )
        scores = scores or Scores(path, table.plan.experiment_name, replaced)
        require_replaceable(_page(scores))
        _merge(scores, table, warn)
        folders = [*config_dirs, *own[0].result.get("config_dirs", [])]
        merged = kept_table(scores, [f for f in folders if Path(f).is_dir()])
        _draw(scores, merged, table, warn)
        scores.write()
        pages.append(_write_page(scores, merged))
    return pages


def kept_table(scores: Scores, config_dirs: Sequence[str]) -> Table:
    experiment = Experiment(scores.experiment, search_path(config_dirs)).content
    runs = {label: scores.runs(label) for label in scores.cells}
    plan = plan_of_kept(scores.path.stem, experiment, runs, scores.replaced)
    shown = {line["origin"] for lines in scores.cells.values() for line in lines}
    origins = [origin for key, origin in scores.origins.items() if key in shown]
    plan.commands = [shlex.split(c) for origin in origins for c in origin["commands"]]
    return Table(plan)


def _read_all(docs: Path) -> list[Scores]:
    return [Scores.read(path) for path in sorted(docs.glob("scores/*.csv"))]


def _merge(scores: Scores, table: Table, warn: Warn) -> None:
    """Runs join the kept ones of their setting and code. They replace others if they are enough."""
    for label, slot in table.plan.slots.items():
        if slot.shipped or not slot.runs:
            continue
        old, seeds = scores.cells.get(label, []), {str(run.seed) for run in slot.runs}
        new = [line for run in slot.runs for line in scores.lines_of(label, run, table)]
        alike = {(line["setting"], line.get("code")) for line in new}
        others = (line for line in old if line["seed"] not in seeds)
        new += [line for line in others if (line.get("setting"), line.get("code")) in alike]
        if _count(new) >= min(_count(old), table.plan.seeds.get(label, math.inf)):
            scores.cells[label] = sorted(new, key=lambda line: int(line["seed"]))
        else:
            warn(
                f"{', '.join(filter(None, label))} of {table.name} keeps its {_count(old)} earlier "
                f"runs, since only {_count(new)} new ones have finished."
            )


def _count(lines: list[Line]) -> int:
    return len({line["seed"] for line in lines if "error" not in line})


def _draw(scores: Scores, merged: Table, fresh: Table, warn: Warn) -> None:
    """Draw with the run folders that are at hand. A figure that needs others stays as it was."""
    folders = {(run.setting, run.seed): run for run in fresh.runs if not isinstance(run, KeptRun)}

    def at_hand(runs: list[Run]) -> list[Run]:
        return [folders.get((run.setting, run.seed), run) for run in runs]

    slots = {k: replace(slot, runs=at_hand(slot.runs)) for k, slot in merged.plan.slots.items()}
    with TemporaryDirectory() as scratch:
        figures = draw_all(Table(replace(merged.plan, slots=slots)), Path(scratch), warn)
        for name, figure in zip(_figure_entries(merged), figures, strict=True):
            if figure.svg:
                require_replaceable(_picture(scores, name))
                with replacing(_picture(scores, name)) as path:
                    shutil.copyfile(figure.svg, path)
            elif sheet := figure.sheet:
                header = [sheet.corner, *(heading.levels[0] for heading in sheet.headings)]
                rows = [[first, *(entry.text for entry in rest)] for first, rest in sheet.rows]
                scores.tables[name] = {"header": header, "rows": rows, "note": sheet.legend}
            else:
                warn(f"Figure {name} of {merged.name} needs more runs, and stays as it was.")


def _figure_entries(table: Table) -> dict[str, dict[str, Any]]:
    entries = enumerate(table.plan.experiment.get("figures") or [], start=1)
    return {str(entry.get("name", number)): entry for number, entry in entries}


def _page(scores: Scores) -> Path:
    return scores.path.parents[1] / f"{scores.path.stem}.md"


def _picture(scores: Scores, name: str) -> Path:
    return scores.path.parents[1] / "figures" / f"{scores.path.stem}-{file_name(name)}.svg"


def _write_page(scores: Scores, table: Table) -> Path:
    figures, titled = [], {name: text for name, text in scores.tables.items() if "title" in text}
    for name, entry in (_figure_entries(table) | titled).items():
        figure = Drawn(str(entry.get("title", name)), str(entry.get("caption", "")))
        if text := scores.tables.get(name):
            corner, *columns = text["header"]
            rows = [(first, [Entry(word) for word in rest]) for first, *rest in text["rows"]]
            headings = [Heading((column,)) for column in columns]
            figure.sheet = Sheet(figure.title, corner, headings, rows, text["note"], numeric=False)
        elif _picture(scores, name).exists():
            figure.svg = _picture(scores, name)
        else:
            continue
        figures.append(figure)
    sheets = layout.sheets(table)
    # It gets no note, since version control changes it too. It is known as ours by its last line.
    require_replaceable(page := _page(scores))
    write_text(page, to_markdown(table, sheets, figures, f"scores/{scores.path.name}"))
    return page
