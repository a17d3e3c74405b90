"""Single measurements. Each runs in a process of its own, so that peak memory is its own."""

import itertools
import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.config import compose
from srnc_exp.config.hardware import thread_limit
from srnc_exp.config.instantiate import instantiate, locations
from srnc_exp.datasets.edges import undirected
from srnc_exp.task import Dataset, Split

Figures = dict[str, float]
EPOCHS = 200


def measure(function: Callable[..., Figures], threads: int, *arguments: Any) -> Figures:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_memory, function, threads, *arguments).result()


def _with_memory(function: Callable[..., Figures], threads: int, *arguments: Any) -> Figures:
    with thread_limit(threads), runtime.using(runtime.Runtime(threads=threads)):
        figures = function(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {"gigabytes": peak * (1 if sys.platform == "darwin" else 1024) / 1e9}


def baseline(name: str, seeds: int, epochs: int = EPOCHS) -> Figures:
    """With fewer `epochs`, the time of those after the first is scaled up to 200."""
    from scripts.bench.baseline import plain_gcn

    runs = [plain_gcn(_load(name), seed, epochs) for seed in range(seeds)]
    seconds = [t[0] + (t[-1] - t[0]) * (EPOCHS - 1) / (epochs - 1) for t, _ in runs]
    accuracy = statistics.mean(accuracy for _, accuracy in runs)
    return {"seconds": statistics.median(seconds), "accuracy": accuracy}


def ours(name: str, overrides: str, seeds: int = 1) -> Figures:
    """Runs with an empty cache. Like the baseline's, their time leaves out reading the files."""
    dataset = _load(name)
    results = [_run(f"dataset={name} {overrides} seed={seed}", dataset) for seed in range(seeds)]
    return {
        "fit": statistics.median(result.seconds["fit"] for result in results),
        "seconds": statistics.median(sum(result.seconds.values()) for result in results),
        "accuracy": statistics.mean(list(r.metrics.values())[-1]["micro_f1"] for r in results),
    }


def scaling(num_nodes: int) -> Figures:
    """SRNC's cluster step, which reads the whole graph, on 10 edge ends and 64 features a node."""
    rng = np.random.default_rng(0)
    labels = np.arange(num_nodes) % 10
    senders = rng.integers(num_nodes, size=5 * num_nodes)
    receivers = rng.integers(num_nodes // 10, size=len(senders)) * 10 + labels[senders]
    features = rng.standard_normal((num_nodes, 64), np.float32)
    features[np.arange(num_nodes), labels] += 1
    split = Split(*np.split(np.arange(2000), [200, 1000]))
    edges = undirected(senders, receivers, num_nodes)
    dataset = Dataset("generated", features, labels, tuple("abcdefghij"), split, edges)

    moments = defaultdict(list)
    short = "model.epochs=3 model.episodes=1 model.episode_epochs=3 model.cluster_steps=1"
    _run(
        f"dataset=cora model=srnc model.clusterer.epochs=4 {short}",
        dataset,
        lambda event: moments[event.stage].append(time.perf_counter()),
    )
    return {"step": statistics.median(b - a for a, b in itertools.pairwise(moments["clusters"]))}


def knn(num_rows: int, exact_rows: int) -> Figures:
    """On 100 overlapping clusters in 128 columns whose variance falls off, as embeddings' does.

    Exact search is Faiss's, timed on `exact_rows` of the rows and scaled.
    """
    import faiss

    from srnc_exp.graphs.knn import KnnGraph
    from srnc_exp.nn.scaling import unit_rows

    rng = np.random.default_rng(0)
    points = rng.normal(size=(100, 128))[rng.integers(100, size=num_rows)]
    points = (points + rng.normal(size=points.shape)) / np.sqrt(np.arange(1, 129))
    points = unit_rows(points.astype(np.float32))
    start = time.perf_counter()
    found = KnnGraph(k=10).neighbours(points)[:exact_rows]
    middle = time.perf_counter()
    exact = faiss.knn(points[:exact_rows], points, 11)[1][:, 1:]
    return {
        "seconds": middle - start,
        "exact": (time.perf_counter() - middle) * num_rows / exact_rows,
        "recall": float((exact[:, :, None] == found[:, None, :]).any(axis=2).mean()),
    }


def _load(name: str) -> Dataset:
    config = compose([f"dataset={name}"])
    with runtime.using(locations(config)):
        return instantiate(config, "dataset").load()


def _run(overrides: str, dataset: Dataset, *listeners: runtime.Listener) -> Any:
    from srnc_exp import pipeline

    with tempfile.TemporaryDirectory() as cache:
        fixed = ["preset=none", "device=cpu", f"threads={runtime.current().threads}"]
        config = compose([*overrides.split(), *fixed, f"cache_dir={cache}"])
        return pipeline.run(config, listeners, dataset=dataset)
