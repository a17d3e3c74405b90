"""What every dataset option provides. Importing one must not import torch."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, ClassVar

from srnc_exp.datasets.files import RemoteFile, content_digest, locate
from srnc_exp.datasets.splits import draw_split
from srnc_exp.errors import UsageError
from srnc_exp.settings import given, require_choice, require_count
from srnc_exp.store.cache import cached
from srnc_exp.store.storage import digest
from srnc_exp.task import Dataset, Split


class DatasetSource(ABC):
    """Finds a dataset's files and reads them."""

    has_graph: bool = True
    has_numbered_splits: bool = False  # true: `read` picks the split that `split_seed` numbers

    def __init__(self, split_seed: int | None = None, labels_per_class: int | None = None) -> None:
        require_count(0, "dataset", **given(split_seed=split_seed))
        require_count(1, "dataset", **given(labels_per_class=labels_per_class))
        self.split_seed = split_seed
        self.labels_per_class = labels_per_class

    def files(self) -> list[RemoteFile]:
        return []

    def fetch(self) -> list[Path]:
        """Where each file is, after downloading those that are missing."""
        return [locate(file) for file in self.files()]

    def fingerprint(self) -> str:
        """A hash of the data's content."""
        return digest([content_digest(path) for path in self.fetch()])

    @abstractmethod
    def read(self) -> Dataset:
        """Parse the files, with the standard split."""

    def load(self) -> Dataset:
        dataset = self.read()
        if self.labels_per_class is None and (self.split_seed is None or self.has_numbered_splits):
            return dataset
        split = draw_split(dataset.labels, self.split_seed or 0, self.labels_per_class or 20)
        return replace(dataset, split=split, ogb_name=None)


class NamedSource(DatasetSource):
    """One of several datasets that are stored alike."""

    names: ClassVar[Collection[str]]

    def __init__(
        self, name: str, split_seed: int | None = None, labels_per_class: int | None = None
    ) -> None:
        super().__init__(split_seed, labels_per_class)
        require_choice(self.names, "dataset", name=name)
        self.name = name


class CachedSource(DatasetSource):
    """A published dataset whose parsed form is kept in `cache_dir`."""

    @abstractmethod
    def parse(self, paths: list[Path]) -> Dataset:
        """Read the files, which come in the order of `files`."""

    def read(self) -> Dataset:
        def parse() -> dict[str, Any]:
            paths = self.fetch()
            with reading(paths[0].parent):
                dataset = self.parse(paths)
            parts = {field.name: getattr(dataset, field.name) for field in fields(dataset)}
            return parts | {"split": vars(dataset.split)}

        kind = type(self)
        parts = cached("dataset", [kind.__name__, self.fingerprint()], parse, kind.__module__)
        return Dataset(split=Split(**parts.pop("split")), **parts)


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except UsageError:
        raise
    except Exception as error:  # each format's reader has errors of its own
        raise UsageError(
            f"Cannot read the dataset in {folder} ({error!r}). "
            "Replace its damaged files, or remove them to have them downloaded."
        ) from error
