"""Single measurements. Each runs in a process of its own, so that peak memory is its own.

Seconds are CPU seconds, which other work on the machine disturbs far less than it does the clock.
"""

import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar
from unittest.mock import patch

import numpy as np
import psutil

from scripts.bench import inputs
from srnc_exp import runtime
from srnc_exp.config import compose
from srnc_exp.config.hardware import thread_limit
from srnc_exp.config.instantiate import instantiate, locations
from srnc_exp.task import Dataset

T = TypeVar("T")
Figures = dict[str, float]


def apart(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measure(function: Callable[..., Figures], *arguments: Any) -> Figures:
    return apart(_with_memory, function, *arguments)


def _with_memory(function: Callable[..., Figures], *arguments: Any) -> Figures:
    with thread_limit(1):
        figures = function(*arguments)
    return figures | {"gigabytes": _gigabytes(resource.getrusage(resource.RUSAGE_SELF))}


def command(*words: object, cache: str, threads: int = 1) -> Figures:
    """`srnc-exp WORDS`, from its start to its end."""
    return python("-m", "srnc_exp", *words, cache=cache, threads=threads)


def python(*words: object, cache: str, threads: int = 1) -> Figures:
    variables = os.environ | {"SRNC_CACHE_DIR": cache, "OMP_NUM_THREADS": str(threads)}
    line = [sys.executable, *map(str, words)]
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(line, env=variables, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        if process.returncode:
            raise RuntimeError(f"{' '.join(line)} failed:\n{log.read()[-2000:]}")
    return {"seconds": usage.ru_utime + usage.ru_stime, "gigabytes": _gigabytes(usage)}


def baseline(name: str, seeds: int) -> Figures:
    from scripts.bench.baseline import tuned_gcn

    dataset = _load(name)
    tuned_gcn(dataset, 0, 1)  # its first step imports a compiler
    seconds, accuracies = zip(*(tuned_gcn(dataset, s, 200) for s in range(seeds)), strict=True)
    return {"seconds": statistics.median(seconds), "accuracy": statistics.mean(accuracies)}


def ours(name: str, overrides: str, seeds: int = 1) -> Figures:
    """Runs with an empty cache. Like the baseline's, their time leaves out reading the files."""
    from srnc_exp import pipeline

    dataset, results = _load(name), []
    start, own, everyones = time.monotonic(), time.process_time(), _busy_seconds()
    fixed = [f"dataset={'cora' if name in inputs.GRAPHS else name}", "preset=none", "device=cpu"]
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as cache:
            words = [*fixed, "threads=1", *overrides.split(), f"seed={seed}", f"cache_dir={cache}"]
            with patch("time.perf_counter", time.process_time):
                result = pipeline.run(compose(words), dataset=dataset)
        results.append((result.seconds, list(result.metrics.values())[-1]["micro_f1"]))
    clock = time.monotonic() - start
    return {
        "fit": statistics.median(seconds["fit"] for seconds, _ in results),
        "seconds": statistics.median(sum(seconds.values()) for seconds, _ in results),
        "clock": clock / seeds,
        "other_cores": max(_busy_seconds() - everyones - (time.process_time() - own), 0) / clock,
        "accuracy": statistics.mean(accuracy for _, accuracy in results),
    }


def knn(num_rows: int, exact_rows: int) -> Figures:
    """On 100 overlapping clusters in 128 columns whose variance falls off, as embeddings' does.

    Exact search is Faiss's, timed on `exact_rows` of the rows and scaled.
    """
    import faiss

    from srnc_exp.graphs.knn import KnnGraph
    from srnc_exp.numerics.scaling import unit_rows

    rng = np.random.default_rng(0)
    points = rng.normal(size=(100, 128))[rng.integers(100, size=num_rows)]
    points = (points + rng.normal(size=points.shape)) / np.sqrt(np.arange(1, 129))
    points = unit_rows(points.astype(np.float32))
    start = time.process_time()
    found = KnnGraph(k=10).neighbours(points)[:exact_rows]
    middle = time.process_time()
    exact = faiss.knn(points[:exact_rows], points, 11)[1][:, 1:]
    return {
        "seconds": middle - start,
        "exact": (time.process_time() - middle) * num_rows / exact_rows,
        "recall": float((exact[:, :, None] == found[:, None, :]).any(axis=2).mean()),
    }


def bandwidth(name: str) -> Figures:
    """Gigabytes a second: of rows gathered by Â H for 128 hidden units, and of a plain sum."""
    import torch

    from srnc_exp.nn.allocator import keep_freed_memory
    from srnc_exp.nn.ops.propagation import gcn_operator
    from srnc_exp.nn.ops.sparse import SparseMatrix

    def rate(work: Callable[[], object], num_bytes: int) -> float:
        repeat = max(3, 4 * 10**9 // num_bytes)  # the first few wait for fresh pages
        seconds = timeit.repeat(work, timer=time.process_time, number=1, repeat=repeat)
        return num_bytes / min(seconds) / 1e9

    keep_freed_memory()  # as in training
    operator = SparseMatrix(gcn_operator(_load(name).graph()), "cpu")
    hidden, uncached = torch.ones(operator.shape[1], 128), torch.ones(2**28)
    return {
        "product": rate(lambda: operator @ hidden, len(operator.values) * hidden[0].nbytes),
        "sum": rate(uncached.sum, uncached.nbytes),
    }


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


def _load(name: str) -> Dataset:
    if name in inputs.GRAPHS:
        return inputs.graph(name)
    config = compose([f"dataset={name}"])
    with runtime.using(locations(config)):
        return instantiate(config, "dataset").load()


def _gigabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
