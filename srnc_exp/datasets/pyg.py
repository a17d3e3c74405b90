"""Any PyTorch Geometric dataset of one graph."""

import inspect
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import hydra.utils
import numpy as np
import scipy.sparse as sp
from hydra.errors import InstantiationException

from srnc_exp import runtime
from srnc_exp.datasets.arrays import from_arrays
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.splits import draw_split, numbered_split, split_around
from srnc_exp.errors import UsageError, require
from srnc_exp.store.cache import cached
from srnc_exp.store.fingerprint import module_hashes
from srnc_exp.store.storage import digest
from srnc_exp.task import Dataset, Split

_MASKS = ("train_mask", "val_mask", "test_mask")
_EDGE_KEYS = ("edge_index", "edge_weight", "weight", "edge_attr")


class PyGDataset(DatasetSource):
    """`source` holds the dataset's `_target_` and arguments. PyG is imported only to parse it."""

    def __init__(
        self,
        source: dict[str, Any],
        split_seed: int | None = None,
        labels_per_class: int | None = None,
    ) -> None:
        super().__init__(split_seed, labels_per_class)
        require(
            isinstance(source, dict) and "_target_" in source,
            "dataset.source needs a `_target_`, such as torch_geometric.datasets.KarateClub.",
        )
        require(
            "root" not in source,
            "dataset.source.root is filled in, so leave it out. To use files that you have, put "
            "what that folder holds under pyg/ in data_dir.",
        )
        self.source = source
        self.name = f"{source['_target_'].rpartition('.')[2]} {source.get('name', '')}".strip()

    def fetch(self) -> list[Path]:
        return [Path(folder) for folder in self._parsed["folders"]]

    def fingerprint(self) -> str:
        return digest(self._parsed["data"])

    def read(self) -> Dataset:
        for warning in self._parsed["warnings"]:
            runtime.warn(**warning)
        parts = dict(self._parsed["data"])
        masks = parts.pop("masks")
        self.has_numbered_splits = any(mask.size > len(mask) for mask in masks)
        return Dataset(self.name, split=self._split(masks, parts["labels"]), **parts)

    def _split(self, masks: list[np.ndarray], labels: np.ndarray) -> Split:
        numbered = self.has_numbered_splits and self.labels_per_class is None
        split = numbered_split(masks, self.split_seed if numbered else 0)
        nodes = np.r_[split.train, split.val, split.test]
        require(len(np.unique(nodes)) == len(nodes), f"The masks of {self.name} overlap.")
        if not len(split.train):
            return draw_split(labels)
        if len(nodes) == len(split.train):
            return split_around(split.train, labels)
        if not len(split.test):
            return replace(split, test=np.setdiff1d(np.arange(len(labels)), nodes))
        return split

    @cached_property
    def _parsed(self) -> dict[str, Any]:
        mirror = _mirror()
        files = sorted(filter(Path.is_file, mirror.rglob("*"))) if mirror else []
        changes = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        inputs = [self.source, module_hashes([self.source["_target_"]]), changes]
        return cached("pyg", inputs, self._parse)

    def _parse(self) -> dict[str, Any]:
        from srnc_exp.nn.ops.random import seeded

        run, folders = runtime.current(), list[str]()
        if run.cache_dir:
            run.cache_dir.mkdir(parents=True, exist_ok=True)
        # PyG works in a scratch root, so it never meets a stale or half-written file of its own.
        with (
            tempfile.TemporaryDirectory(prefix=".partial-", dir=run.cache_dir) as root,
            runtime.using(replace(run, seed=0, warnings=[])) as parsing,
            seeded("dataset"),  # a generated graph is the same for every seed
        ):
            try:
                data = _parts(self._build(Path(root), folders.append), self.name)
            except UsageError:
                raise
            except Exception as error:  # each dataset has errors of its own
                cause = error.__cause__ if isinstance(error, InstantiationException) else error
                raise UsageError(f"Cannot read {self.name}: {cause or error!r}") from error
        return {"data": data, "folders": folders, "warnings": parsing.warnings}

    def _build(self, root: Path, found: Callable[[str], None]) -> Any:
        factory = hydra.utils.instantiate(self.source, _partial_=True, _convert_="all")
        kind = factory.func
        if "root" not in inspect.signature(kind).parameters:
            return factory()
        if not hasattr(kind, "raw_paths"):
            return factory(root=str(root))
        # Only a dataset under construction can say where its raw files belong.
        hook = {"download": lambda dataset: found(str(self._provide(dataset, kind, root)))}
        return type(kind.__name__, (kind,), hook)(root=str(root), **factory.keywords)

    def _provide(self, dataset: Any, kind: Any, root: Path) -> Path:
        """Fill its raw folder from `data_dir`, the cache or its own download. Return the origin."""
        raw, cache_dir = Path(dataset.raw_dir), runtime.current().cache_dir
        place, mirror = raw.relative_to(root), _mirror()
        key = digest({k: v for k, v in sorted(self.source.items()) if "transform" not in k})[:12]
        kept = cache_dir and cache_dir / "downloads" / "pyg" / f"{kind.__name__}-{key}"
        needed = [Path(path).relative_to(root) for path in dataset.raw_paths] or [place]
        for origin in (mirror, kept):
            if origin and all((origin / path).exists() for path in needed):
                _copy(origin / place, raw)
                return origin / needed[0]
        cure = f"Put {', '.join(map(str, needed))} under pyg/ in data_dir."
        if kept is None:
            raise UsageError(f"{self.name} is missing, and there is no cache_dir. {cure}")
        try:
            kind.download(dataset)
        except Exception as error:  # each protocol has errors of its own
            raise UsageError(f"{self.name} could not be downloaded ({error!r}). {cure}") from error
        kept.parent.mkdir(parents=True, exist_ok=True)
        _copy(raw, root / ".kept" / place)
        with suppress(OSError):  # another run was quicker
            (root / ".kept").rename(kept)
        return kept / needed[0]


def _mirror() -> Path | None:
    data_dir = runtime.current().data_dir
    return data_dir and data_dir / "pyg"


def _copy(origin: Path, destination: Path) -> None:
    """Without the permissions, since a dataset may unpack or move what it finds."""
    for file in filter(Path.is_file, origin.rglob("*")):
        (copy := destination / file.relative_to(origin)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _parts(loaded: Any, name: str) -> dict[str, Any]:
    """The fields of a Dataset, with the three masks in place of its split."""
    from torch_geometric.data import Data
    from torch_geometric.data.data import BaseData

    graphs = [loaded] if isinstance(loaded, BaseData) else loaded
    require(len(graphs) == 1, f"{name} has {len(graphs):,} graphs, and dataset=pyg takes one.")
    data = graphs[0]
    require(
        isinstance(data, Data),
        f"{name} is a {type(data).__name__}. dataset=pyg takes no heterogeneous graph or stream "
        "of events, only one kind of node and edge.",
    )
    x, y, count = data.x, data.y, data.num_nodes
    require(y is not None and y.shape[:1] == (count,), f"{name} has no class for each node.")
    require(y.numel() == count, f"{name} is multi-label, and a node must have one class.")
    require(
        bool((y == y.long()).all()),
        f"The labels of {name} are not whole numbers, so they are no classes.",
    )
    require(data.edge_index is not None, f"{name} has no edge_index.")
    if x is not None and "sparse" in str(x.layout):
        x = x.to_sparse_coo().coalesce()
        x = sp.coo_array((x.values(), x.indices().numpy()), x.shape)
    edges = {key: data[key] for key in _EDGE_KEYS if key in data}
    dataset = from_arrays(Data(x=x, y=y.long(), num_nodes=count, **edges))
    masks = [np.asarray(getattr(data, key, np.zeros(count)), bool) for key in _MASKS]
    require(all(len(m) == count for m in masks), f"The masks of {name} need a row for each node.")
    fields = ("features", "labels", "class_names", "adjacency", "standardize")
    return {field: getattr(dataset, field) for field in fields} | {"masks": masks}
