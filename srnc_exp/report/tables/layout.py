"""From a table's numbers to the words and sheets that every format shows."""

import shlex
from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase

from srnc_exp.report.tables import metrics, published
from srnc_exp.report.tables.comparisons import (
    ONE_SAMPLE,
    PAIRED,
    UNPAIRED,
    Comparison,
    compare,
)
from srnc_exp.report.tables.sheet import Entry, Heading, Sheet
from srnc_exp.report.tables.table import Cell, Column, Table
from srnc_exp.store.portable import Portable, without_paths

_LOCATIONS = {"out", "data_dir", "cache_dir"}
BUDGET = ("trials", "experiment", "metric", "seeds")  # what a table says of a preset's search
_OTHER_TESTS = {
    ONE_SAMPLE: "One-sample: a method that ignores the seed is tested against the other's runs.",
    UNPAIRED: "Unpaired: the test has only the two rows' means, spreads and counts.",
}


def sheets(table: Table) -> list[Sheet]:
    """The results, then the paired tests if there are any."""
    return [sheet for sheet in (results(table), paired_tests(table)) if sheet]


def results(table: Table) -> Sheet:
    letters: dict[str, str] = {}

    def marks(notes: Iterable[str]) -> str:
        return ",".join(letters.setdefault(note, _letter(len(letters))) for note in notes)

    by_column = {
        column: {m: table.cells[m, column] for m in table.methods if (m, column) in table.cells}
        for column in table.columns
    }
    # What holds for all cells is said once: in the legend, or else in the column's heading.
    everywhere = _shared_notes(c for (_, k), c in table.cells.items() if k.metric in table.metrics)
    everywhere = everywhere if len(table.cells) > 1 else []
    overall = _usual_count(table.cells.values()) if _one_count(table) else 0
    headings = _headings(table.columns)
    rows: dict[str, list[Entry]] = {method: [] for method in table.methods}
    for heading, (column, cells) in zip(headings, by_column.items(), strict=True):
        shared = _shared_notes(cells.values()) if len(cells) > 1 else []
        usual, best = overall or _usual_count(cells.values()), table.best(column)
        heading.detail = "" if overall else _runs(usual)
        heading.marks = marks(note for note in shared if note not in everywhere)
        for method, entries in rows.items():
            entry = Entry("")
            if cell := cells.get(method):
                entry = _entry(cell, column.metric, usual)
                entry.marks = marks(n for n in cell.notes if n not in shared + everywhere)
                entry.strong = method in best
            entries.append(entry)
    legend = " ".join([_legend(table, overall), *map(without_paths, everywhere)])
    footnotes = {letter: without_paths(note) for note, letter in letters.items()}
    return Sheet("Results", "Method", headings, list(rows.items()), legend, footnotes)


def paired_tests(table: Table) -> Sheet | None:
    comparisons = compare(table)
    if not any(comparison.test for comparison in comparisons.values()):
        return None
    references = {column: found.reference for (_, column), found in comparisons.items()}
    headings = _headings(list(references))
    for heading, reference in zip(headings, references.values(), strict=True):
        heading.detail = f"against {reference}"
    rows = [
        (method, [_verdict(comparisons.get((method, c)), c.metric) for c in references])
        for method in table.methods
        if any((method, column) in comparisons for column in references)
    ]
    legend = (
        f"{metrics.label(table.metrics[0])} of each row minus that of the row named in the heading,"
        " with its own 95% confidence interval, over the seeds and splits that both share."
        " p is from a two-sided paired t-test, Holm-corrected within each column. Bold: p < 0.05."
    )
    kinds = {found.kind for found in comparisons.values() if found.test}
    legend = " ".join([legend, *(text for kind, text in _OTHER_TESTS.items() if kind in kinds)])
    return Sheet("Paired tests", "Method", headings, rows, legend)


def facts(table: Table) -> list[tuple[str, str]]:
    """What a reader needs besides the numbers, as (name, text)."""
    plan, experiment = table.plan, table.plan.experiment
    machines = sorted({run.hardware for run in table.runs} - {""})
    rows = list(dict.fromkeys(label.method for label in plan.unswept))
    found = {
        "Changed settings": without_paths(" ".join(plan.replaced)),
        "Note": experiment.get("note"),
        "Tuning budget": _equal_budget(table) or _stated_budget(table),
        "Shipped scores": _shipped(table),
        "Tuned presets": _presets(table),
        "Published figures": published.citation(experiment),
        "Not swept": rows
        and f"{len(plan.unswept)} of the experiment's cells, in {', '.join(rows)}",
        "Hardware": "; ".join(machines),
    }
    return [(name, str(text).strip()) for name, text in found.items() if text]


def commands(table: Table) -> list[str]:
    """The sweeps behind the table, without what is particular to the machine that ran them."""
    kept = (
        Portable({})([word for word in command if word.partition("=")[0] not in _LOCATIONS])
        for command in table.plan.commands
    )
    return list(dict.fromkeys(command_line(list(map(without_paths, words))) for words in kept))


def command_line(words: list[str]) -> str:
    return shlex.join(words if words[:1] == ["srnc-exp"] else ["srnc-exp", *words])


def _shipped(table: Table) -> str:
    rows: dict[str, dict[str, None]] = defaultdict(dict)
    for label, slot in table.plan.slots.items():
        for run in slot.runs * bool(slot.shipped):
            rows[str(run.result.get("commit") or run.code)][label.method] = None
    return " ".join(f"Commit {key} measured {'; '.join(names)}." for key, names in rows.items())


def _stated_budget(table: Table) -> str:
    """The experiment's sentence does not cover a row that a command added."""
    budget, listed = (
        table.plan.experiment.get("budget"),
        {label.method for label in table.plan.seeds},
    )
    added = dict.fromkeys(label.method for label in table.plan.slots if label.method not in listed)
    unstated = f" That of {'; '.join(added)} is not stated." * bool(added)
    return f"{str(budget).strip()}{unstated}" if budget else ""


def _equal_budget(table: Table) -> str:
    """What `tune experiment=` gave the rows, and which of them went without."""
    rows: dict[str, dict[str, None]] = defaultdict(dict)
    for label, slot in table.plan.slots.items():
        for run in slot.runs:
            budget, text = (run.result.get("preset") or {}).get("budget") or {}, ""
            if budget.get("experiment"):
                seeds = len(budget["seeds"])
                text = (
                    f"{budget['trials']} trials in each cell, judged by validation "
                    f"{metrics.label(budget.get('metric', 'micro_f1'))} over {seeds} "
                    f"{'seed' if seeds == 1 else 'seeds'}"
                )
            rows[text][label.method] = None
    without = rows.pop("", {})
    if not rows:
        return ""
    if len(rows) == 1 and not without:
        return f"Every row had {next(iter(rows))}."
    sentences = [f"{', '.join(names)} had {text}." for text, names in rows.items()]
    if without:
        sentences.append(f"Cells of {', '.join(without)} had no such search.")
        sentences += filter(None, [_stated_budget(table)])
    return " ".join(sentences)


def _presets(table: Table) -> str:
    names: dict[str, set[str]] = defaultdict(set)
    for run in table.runs:
        if preset := run.result.get("preset"):
            trials = (preset.get("budget") or {}).get("trials")
            budget = "budget not stated" if trials is None else f"{trials} trials"
            names[budget].add(str(preset.get("name")))
    return "; ".join(f"{', '.join(sorted(names[budget]))} ({budget})" for budget in sorted(names))


def _entry(cell: Cell, metric: str, usual_count: int) -> Entry:
    mean, std = cell.mean, cell.std
    entry = Entry(cell.status, muted=mean is None, setting=cell.setting)
    if mean is not None:
        entry.text = _with_spread(mean, None if metric.endswith(metrics.DROP) else std, metric)
        if cell.partial:
            entry.details.append(f"{cell.count} of {cell.planned} runs")
        elif cell.count != usual_count:
            entry.details.append(_runs(cell.count))
    if cell.published:
        text = f"paper {_with_spread(cell.published.mean, cell.published.std, metric)}"
        if mean is not None and not metrics.is_cost(metric):
            text += f" ({metrics.show(mean - cell.published.mean, metric, '+')})"
        entry.details.insert(0, text)
    return entry


def _verdict(comparison: Comparison | None, metric: str) -> Entry:
    if comparison is None:
        return Entry("")
    test, p = comparison.test, comparison.corrected_p
    if test is None or p is None:
        too_few = comparison.kind == PAIRED and comparison.pairs < 2
        reason = "too few shared runs" if too_few else "same gap at every seed"
        return Entry("no test", [reason], muted=True)
    mean, low, high = (metrics.show(x, metric, "+") for x in (test.difference, *test.interval))
    chance = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
    basis = f"{test.pairs} pairs" if comparison.kind == PAIRED else comparison.kind
    return Entry(f"{mean} [{low}, {high}]", [f"{chance}, {basis}"], strong=comparison.significant)


def _legend(table: Table, runs: int) -> str:
    names = metrics.label(table.metrics[0]) if len(table.metrics) == 1 else "Scores"
    unit = " in percent" if any(map(metrics.in_percent, table.metrics)) else ""
    over = f"over {runs} runs" if runs > 1 else "over seeds"
    spread = "from one run" if runs == 1 else f"as mean ± standard deviation {over}"
    sentences = [f"{names}{unit}, {spread}."]
    if any(cell.published for cell in table.cells.values()):
        sentences.append("“paper” is the published figure, with ours minus it in brackets.")
    if any(column.metric.endswith(metrics.DROP) for column in table.columns):
        first = metrics.label(table.metrics[0])
        sentences.append(f"Drop: points of {first} below the row's oracle.")
    if any(map(table.best, table.columns)):
        sentences.append(f"Bold: the best mean{', oracles aside' if table.oracles else ''}.")
    return " ".join(sentences)


def _headings(columns: list[Column]) -> list[Heading]:
    varied = [True, any(c.variant for c in columns), len({c.metric for c in columns}) > 1]
    levels = [(c.dataset, c.variant, metrics.label(c.metric)) for c in columns]
    return [Heading(tuple(x for x, v in zip(row, varied, strict=True) if v)) for row in levels]


def _with_spread(mean: float, std: float | None, metric: str) -> str:
    return metrics.show(mean, metric) + ("" if std is None else f" ± {metrics.show(std, metric)}")


def _shared_notes(cells: Iterable[Cell]) -> list[str]:
    notes = [cell.notes for cell in cells]
    return [note for note in notes[0] if all(note in other for other in notes)] if notes else []


def _one_count(table: Table) -> bool:
    return len({cell.count for cell in table.cells.values() if cell.count}) <= 1


def _usual_count(cells: Iterable[Cell]) -> int:
    counts = [cell.count for cell in cells if cell.count]
    return max(sorted(set(counts), reverse=True), key=counts.count, default=0)


def _runs(count: int) -> str:
    return "" if not count else "1 run" if count == 1 else f"{count} runs"


def _letter(index: int) -> str:
    return ascii_lowercase[index % 26] + (str(index // 26 + 1) if index >= 26 else "")
