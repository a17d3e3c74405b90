"""The benchmark's sections. Each yields rows of the work done and what was measured."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from scripts.bench import measurements
from scripts.bench.measurements import Figures, measure

Row: TypeAlias = tuple[str, str]
Rows: TypeAlias = Iterator[Row]
CITATIONS = ("cora", "citeseer", "pubmed")


@dataclass
class Bench:
    threads: int
    seeds: int
    _baselines: dict[str, Figures] = field(default_factory=dict)

    def baseline(self, name: str) -> Figures:
        if name not in self._baselines:
            self._baselines[name] = measure(measurements.baseline, self.threads, name, self.seeds)
        return self._baselines[name]

    def ours(self, name: str, overrides: str, seeds: int = 1) -> Figures:
        return measure(measurements.ours, self.threads, name, overrides, seeds)


def gcn(bench: Bench) -> Rows:
    for name in CITATIONS:
        plain = bench.baseline(name)
        settings = "model=gcn shift=none model.epochs=200 model.patience=null"
        ours = bench.ours(name, settings, bench.seeds)
        ratio = plain["seconds"] / ours["fit"]
        yield (
            f"GCN, 200 epochs, {name}",
            f"{ours['fit']:.2f} s against {plain['seconds']:.1f} s: {ratio:.0f}× faster; "
            f"accuracy {ours['accuracy']:.1%} against {plain['accuracy']:.1%}",
        )


def srnc(bench: Bench) -> Rows:
    for name in CITATIONS:
        seconds = bench.ours(name, "model=srnc", 1 if name == "pubmed" else bench.seeds)["seconds"]
        yield _in_baseline_runs(f"SRNC, open-set, {name}", seconds, bench.baseline(name))


def glam(bench: Bench) -> Rows:
    for name in (*CITATIONS, "20ng"):
        ours = bench.ours(name, "model=glam shift=none")
        if name in CITATIONS:
            work = f"GLAM with its kNN search, {name}"
            yield _in_baseline_runs(work, ours["seconds"], bench.baseline(name))
        if name in ("pubmed", "20ng"):
            yield _in_gigabytes(f"GLAM's memory, {name}", ours)


def arxiv(bench: Bench) -> Rows:
    plain = measure(measurements.baseline, bench.threads, "ogbn_arxiv", 1, 4)
    ours = bench.ours("ogbn_arxiv", "model=srnc shift=temporal")
    yield _in_baseline_runs("SRNC, three test periods, ogbn_arxiv", ours["seconds"], plain)
    yield _in_gigabytes("SRNC's memory, ogbn_arxiv", ours)


def scaling(bench: Bench) -> Rows:
    smaller: Figures | None = None
    for size in (20_000, 200_000, 2_000_000):
        ours = measure(measurements.scaling, bench.threads, size)
        growth = [ours[key] / (smaller or ours)[key] for key in ("step", "gigabytes")]
        yield (
            f"SRNC's cluster step, {size:,} generated nodes",
            f"{ours['step']:.3g} s, {ours['gigabytes']:.2f} GB"
            + (f": {growth[0]:.1f}× and {growth[1]:.1f}× the row above" if smaller else ""),
        )
        smaller = ours


def knn(bench: Bench) -> Rows:
    ours = measure(measurements.knn, bench.threads, 200_000, 5_000)
    share = ours["seconds"] / ours["exact"]
    yield (
        "kNN graph, 200,000 × 128",
        f"{ours['seconds']:.1f} s against {ours['exact']:.0f} s for exact search: {share:.2f}; "
        f"recall {ours['recall']:.1%}",
    )


def startup(bench: Bench) -> Rows:
    for argument in ("--help", "model=srcn"):
        command = [sys.executable, "-X", "importtime", "-m", "srnc_exp", argument]
        start = time.perf_counter()
        log = subprocess.run(command, capture_output=True, text=True).stderr
        seconds = time.perf_counter() - start
        torch = any(line.endswith(" torch") for line in log.splitlines())
        measured = f"{seconds:.1f} s, {'with' if torch else 'without'} torch"
        yield f"`srnc-exp {argument}`", measured


def _in_baseline_runs(work: str, seconds: float, plain: Figures) -> Row:
    share = seconds / plain["seconds"]
    measured = f"{seconds:.1f} s: {share:.2f} of the baseline's {plain['seconds']:.1f} s"
    return work, measured


def _in_gigabytes(work: str, ours: Figures) -> Row:
    return work, f"{ours['gigabytes']:.2f} GB"


SECTIONS: dict[str, Callable[[Bench], Rows]] = {
    section.__name__: section for section in (gcn, srnc, glam, arxiv, scaling, knn, startup)
}
