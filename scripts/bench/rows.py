"""The benchmark's rows. Each is a function that says in words what it measured."""

import itertools
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from scripts.bench import inputs, measurements
from scripts.bench.measurements import Figures, apart, command, measure
from srnc_exp.config.hardware import available_cores

SEEDS = 3
CITATIONS = {"cora": "Cora", "citeseer": "CiteSeer", "pubmed": "PubMed"}
ARXIV = "model=srnc shift=temporal"
OPEN_SET = "shift=open_set shift.num_hidden=3"


class Row(NamedTuple):
    work: str
    measure: Callable[[], str]
    large: bool = False  # takes minutes, or more than 4 GB


@cache
def _baseline(name: str) -> Figures:
    return measure(measurements.baseline, name, SEEDS)


def gcn(name: str) -> str:
    settings = "model=gcn shift=none model.epochs=200 model.patience=null"
    theirs, ours = _baseline(name), measure(measurements.ours, name, settings, SEEDS)
    return (
        f"{ours['fit']:.2f} s against {theirs['seconds']:.1f} s: "
        f"{theirs['seconds'] / ours['fit']:.1f} times as fast; "
        f"accuracy {ours['accuracy']:.1%} against {theirs['accuracy']:.1%}"
    )


def in_baseline_runs(name: str, overrides: str) -> str:
    ours = measure(measurements.ours, name, overrides, SEEDS)
    return f"{_cost(ours)}: {ours['seconds'] / _baseline(name)['seconds']:.2f} of a baseline run"


def run(name: str, overrides: str) -> str:
    if name in inputs.GRAPHS:
        apart(inputs.graph_file, name)
    ours = measure(measurements.ours, name, overrides)
    return f"{_cost(ours)}; accuracy {ours['accuracy']:.1%}"


def two_threads() -> str:
    overrides = f"{ARXIV} shift.test_ends=[2020]"
    one, two = (
        measure(measurements.ours, "ogbn_arxiv", f"{overrides} threads={threads}")
        for threads in (1, 2)
    )
    return (
        f"{two['clock']:.1f} s against {one['clock']:.1f} s: "
        f"{one['clock'] / two['clock']:.2f} times as fast; {_load(two, one)}"
    )


def beside_a_busy_job() -> str:
    overrides = f"model=srnc threads={available_cores()}"
    alone = measure(measurements.ours, "cora", overrides, SEEDS)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as job:
        try:
            beside = measure(measurements.ours, "cora", overrides, SEEDS)
        finally:
            job.kill()
    return (
        f"{beside['clock']:.1f} s against {alone['clock']:.1f} s: "
        f"{beside['clock'] / alone['clock']:.2f} times as long; {_load(beside, alone)}"
    )


def mini_batches(name: str, overrides: str, seeds: int) -> str:
    sampled, whole = (
        measure(measurements.ours, name, f"{overrides} model.mini_batches={forced}", seeds)
        for forced in ("true", "false")
    )
    return (
        f"{sampled['accuracy']:.1%} against {whole['accuracy']:.1%}; "
        f"{sampled['seconds']:.1f} s against {whole['seconds']:.1f} s"
    )


def bandwidth(name: str) -> str:
    if name in inputs.GRAPHS:
        apart(inputs.graph_file, name)
    rates = measure(measurements.bandwidth, name)
    return (
        f"{rates['product']:.0f} GB/s against {rates['sum']:.0f} GB/s: "
        f"{rates['product'] / rates['sum']:.2f} of the limit"
    )


def table(rows: int, columns: int) -> str:
    nodes = inputs.large_table(rows, columns)
    with tempfile.TemporaryDirectory() as folder:
        return _cost(_train(folder, nodes, "model=recommended", "features.ngrams=false"))


def wide() -> str:
    nodes, edges = apart(inputs.wide_table)
    with tempfile.TemporaryDirectory() as folder:
        first, second = (
            _train(folder, nodes, f"dataset.edges={edges}", "shift.num_hidden=2", f"seed={seed}")
            for seed in (0, 1)
        )
    return f"{_cost(first)}; another seed, which finds the file parsed, {second['seconds']:.1f} s"


def predict() -> str:
    nodes = inputs.large_table(5000, 5)
    with tempfile.TemporaryDirectory() as folder, nodes.open() as lines:
        (row := Path(folder, "row.csv")).write_text("".join(itertools.islice(lines, 2)))
        _train(folder, nodes, "model=recommended")
        (trained,) = Path(folder, "runs").iterdir()
        return _cost(command("predict", trained, f"dataset.nodes={row}", cache=folder))


def small_command() -> str:
    """The best of five, since the first compiles the source and parses the dataset."""
    ours, torch = [], []
    with tempfile.TemporaryDirectory() as folder:
        for turn in range(5):
            words = ["model=gcn", "dataset=cora", "device=cpu", f"out={folder}/{turn}"]
            ours.append(command(*words, cache=folder)["seconds"])
            torch.append(measurements.python("-c", "import torch", cache=folder)["seconds"])
    return (
        f"{min(ours):.1f} s against {min(torch):.1f} s: {min(ours) / min(torch):.2f} times as long"
    )


def help_text() -> str:
    with tempfile.TemporaryDirectory() as folder:
        return _cost(command("--help", cache=folder))


def knn() -> str:
    ours = measure(measurements.knn, 200_000, 5_000)
    return (
        f"{ours['seconds']:.1f} s against {ours['exact']:.0f} s for exact search; "
        f"recall {ours['recall']:.1%}"
    )


def _train(folder: str, nodes: Path, *overrides: str) -> Figures:
    fixed = ["dataset=csv", f"dataset.nodes={nodes}", "logger=none", f"out={folder}"]
    return command(*fixed, *overrides, cache=folder)


def _load(*runs: Figures) -> str:
    cores = " and ".join(f"{figures['other_cores']:.1f}" for figures in runs)
    return f"other jobs kept {cores} cores busy"


def _cost(figures: Figures) -> str:
    return f"{figures['seconds']:.1f} s, {figures['gigabytes']:.2f} GB"


ROWS: dict[str, Row] = {
    **{f"gcn_{n}": Row(f"GCN, 200 epochs, {t}", partial(gcn, n)) for n, t in CITATIONS.items()},
    **{
        f"srnc_{name}": Row(f"SRNC, {title}", partial(in_baseline_runs, name, "model=srnc"))
        for name, title in CITATIONS.items()
    },
    "glam_pubmed": Row(
        "GLAM with its kNN search, PubMed",
        partial(in_baseline_runs, "pubmed", "model=glam shift=none"),
    ),
    "arxiv": Row("SRNC, three periods of the stand-in", partial(run, "ogbn_arxiv", ARXIV), True),
    "threads": Row("Two threads against one, SRNC on one period of the stand-in", two_threads),
    "busy": Row("Every core beside one busy job, against alone, SRNC on Cora", beside_a_busy_job),
    **{
        f"batches_{model}_{name}": Row(
            f"`{model}`, {title}, {seeds} seeds",
            partial(mini_batches, name, f"model={model} shift={shift}", seeds),
            model == "srnc",
        )
        for name, title, seeds in [("pubmed", "PubMed", 6), ("arxiv_titles", "arXiv titles", 3)]
        for model, shift in {"gcn": "none", "ths": "open_set", "srnc": "open_set"}.items()
    },
    "bandwidth_pubmed": Row("Â H, PubMed", partial(bandwidth, "pubmed")),
    "bandwidth_arxiv": Row("Â H, the stand-in", partial(bandwidth, "ogbn_arxiv")),
    "bandwidth_products": Row("Â H, products' size", partial(bandwidth, "products"), True),
    "table": Row("`recommended`, 200,000 rows of text and 50 numbers", partial(table, 200_000, 50)),
    "texts": Row("`recommended`, 1,000,000 texts", partial(table, 1_000_000, 0), True),
    "wide": Row("SRNC, 2,300 rows of 8,000 columns", wide),
    "predict": Row("`srnc-exp predict` of one row by `recommended`", predict),
    "command": Row("`srnc-exp model=gcn dataset=cora`, against importing PyTorch", small_command),
    "help": Row("`srnc-exp --help`", help_text),
    "knn": Row("kNN graph, 200,000 × 128", knn),
    **{
        f"products_{model}": Row(
            f"`{model}`, products' size", partial(run, "products", f"model={model} {more}"), True
        )
        for model, more in {
            "gcn": "shift=none",
            "ths": OPEN_SET,
            "srnc": OPEN_SET,
            "recommended": OPEN_SET,
        }.items()
    },
    "ten_million": Row(
        "`recommended`, 10 million nodes",
        partial(run, "ten_million", f"model=recommended {OPEN_SET}"),
        True,
    ),
}
