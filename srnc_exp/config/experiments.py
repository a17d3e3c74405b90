"""Experiment files: a table's rows and columns, and the cells that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from srnc_exp.config.extending import extended, with_rows
from srnc_exp.config.overrides import require_option, suggest
from srnc_exp.config.search_path import option_files, read_yaml
from srnc_exp.errors import UsageError, require

_BLOCK_KEYS = ["overrides", "seeds", "rows", "columns"]
_FILE_KEYS = [*_BLOCK_KEYS, "blocks", "skipped", "extends"]
_ROW_KEYS = ["method", "overrides", "seeds", "variant", "only", "oracle", "note", "latex"]
_ROW_KEYS += ["deterministic", "search"]  # for the report's tests, and for tune
_COLUMN_KEYS = ["dataset", "overrides", "seeds", "variant", "note"]


@dataclass(frozen=True)
class TableCell:
    """One figure of a table: one setting, run with several seeds."""

    method: str
    dataset: str
    variant: str
    overrides: list[str]
    seeds: list[int]
    skipped: str | None = None  # why it is not run unless asked for
    search: dict[str, str] = field(default_factory=dict)  # ranges for `tune`, by key


class Experiment:
    def __init__(self, name: Any, folders: Sequence[Path], above: Sequence[Path] = ()) -> None:
        """`above` are the files that extend this one."""
        files = option_files(folders, "experiment")
        require_option("experiment", name, list(files))
        self.name, self.names = str(name), [str(name)]  # its own, then those that it extends
        self.path = files[name]
        require(self.path not in above, f"{self.path} extends itself, by way of other files.")
        self.content = read_yaml(self.path)
        self.base: Experiment | None = None
        self.replaced: list[str] = []  # its overrides that depart from the first base's protocol
        if "extends" in self.content:
            self._extend(folders, above)
        self._check()
        self.blocks = self._blocks()  # these also hold the rows that a command adds
        self.metrics = [name.removeprefix("val_") for name in self.content.get("metrics") or []]
        self.own_metrics = sorted(option_files(folders, "metrics").keys() & self.metrics)

    def add_row(self, method: str, overrides: list[str]) -> None:
        row = {"method": method, "overrides": overrides}
        self.blocks = with_rows(self.blocks, [row], self.content.get("reference"))

    def rows(self) -> list[dict[str, Any]]:
        return [row for block in self.blocks for row in block["rows"]]

    def datasets(self) -> list[str]:
        columns = [column for block in self.blocks for column in block["columns"]]
        return list(dict.fromkeys(column["dataset"] for column in columns))

    def cells(self, datasets: Sequence[str], methods: Sequence[str] = ()) -> Iterator[TableCell]:
        """The cells of these datasets, which the table need not list, in these rows or in all."""
        listed = self.datasets()
        labels = [str(row["method"]) for row in self.rows()]
        for method in methods:
            hint = suggest(method, labels)
            require(method in labels, f"experiment={self.name} has no row {method!r}. {hint}")
        for block in self.blocks:
            columns = [column for column in block["columns"] if column["dataset"] in datasets]
            for dataset in datasets:
                if dataset not in listed:
                    columns += _columns_for_new_dataset(block["columns"], dataset)
            for row in block["rows"]:
                if methods and str(row["method"]) not in methods:
                    continue
                for column in columns:
                    if column["dataset"] in row.get("only", [column["dataset"]]):
                        yield self._cell(block, row, column)

    def _cell(self, block: Any, row: Any, column: Any) -> TableCell:
        parts = [self.content, block, column, row]
        overrides = [f"dataset={column['dataset']}"]
        overrides += [override for part in parts for override in part.get("overrides", [])]
        overrides += [f"metrics=[{','.join(self.own_metrics)}]"] if self.own_metrics else []
        variants = [str(part["variant"]) for part in (column, row) if "variant" in part]
        labels = {
            "method": str(row["method"]),
            "dataset": column["dataset"],
            "variant": " ".join(filter(None, variants)),
        }
        own = [_seeds(part["seeds"]) for part in (row, column) if "seeds" in part]
        shared = _seeds(block.get("seeds", self.content.get("seeds", 1)))
        notes = [
            str(entry["note"])
            for entry in self.content.get("skipped", [])
            if all(str(entry.get(key, label)) == label for key, label in labels.items())
        ]
        return TableCell(
            **labels,
            overrides=overrides,
            seeds=min(own, key=len, default=shared),
            skipped=notes[0] if notes else None,
            search=row.get("search") or {},
        )

    def _extend(self, folders: Sequence[Path], above: Sequence[Path]) -> None:
        own, name = self.content, self.content["extends"]
        require(isinstance(name, str), f"{self.path}: `extends` names one experiment.")
        for key, entries in (
            ("rows", _ROW_KEYS),
            ("columns", _COLUMN_KEYS),
            ("blocks", _BLOCK_KEYS),
        ):
            if key in own:
                self._check_entries(key, own[key], entries[: key != "blocks"], entries)
        self._check_values(own)
        if name == self.name:  # the file of that name which this one hides
            folders = folders[folders.index(self.path.parents[1]) + 1 :]
        self.base = base = Experiment(name, folders, [*above, self.path])
        self.names += base.names
        self.replaced = [*base.replaced, *own.get("overrides", [])]
        self.content = extended(base.content, base.blocks, own, self.path) | {"extends": base.names}

    def _blocks(self) -> list[Any]:
        """Each block, with the file's own rows or columns where it has none."""
        shared = {key: self.content[key] for key in ("rows", "columns") if key in self.content}
        return [shared | block for block in self.content.get("blocks", [{}])]

    def _check(self) -> None:
        # Other keys are free: the report reads some, and a file may hold YAML anchors.
        for key in self.content:
            close = get_close_matches(str(key), _FILE_KEYS, cutoff=0.85)
            if close and key != close[0]:
                raise UsageError(f"{self.path} has the key {key}. Did you mean {close[0]}?")
        self._check_values(self.content)
        self._check_entries("blocks", self.content.get("blocks", [{}]), [], _BLOCK_KEYS)
        for block in self._blocks():
            self._check_entries("rows", block.get("rows"), ["method"], _ROW_KEYS)
            self._check_entries("columns", block.get("columns"), ["dataset"], _COLUMN_KEYS)
        if skipped := self.content.get("skipped"):
            keys = ["method", "dataset", "variant", "note"]
            self._check_entries("skipped", skipped, ["note"], keys)

    def _check_entries(self, name: str, entries: Any, needed: list[str], known: list[str]) -> None:
        require(
            isinstance(entries, list) and entries and all(isinstance(e, dict) for e in entries),
            f"{self.path} needs `{name}`: a list of entries with the keys {', '.join(known)}.",
        )
        for entry in entries:
            for key in entry:
                hint = suggest(str(key), known)
                require(key in known, f"{self.path}: {name} has no key {key}. {hint}")
            for key in needed:
                require(key in entry, f"{self.path}: each of `{name}` needs a {key}.")
            self._check_values(entry)

    def _check_values(self, part: dict[str, Any]) -> None:
        for key in ("overrides", "only", "metrics", "noted"):
            texts = part.get(key, [])
            require(
                isinstance(texts, list) and all(isinstance(text, str) for text in texts),
                f"{self.path}: `{key}` must be a list of texts, not {texts!r}.",
            )
        seeds = part.get("seeds", 1)
        require(
            (isinstance(seeds, int) and seeds > 0) or (isinstance(seeds, list) and seeds),
            f"{self.path}: `seeds` must be a count from 1 up or a list, not {seeds!r}.",
        )


def _seeds(seeds: int | list[int]) -> list[int]:
    return list(range(seeds)) if isinstance(seeds, int) else seeds


def _columns_for_new_dataset(columns: list[Any], dataset: str) -> list[Any]:
    """One column per variant, without the overrides that only some listed datasets have."""
    by_variant: dict[Any, Any] = {}
    for column in columns:
        own = column.get("overrides", [])
        new = by_variant.setdefault(column.get("variant"), {"overrides": own, **column})
        new.update(dataset=dataset, overrides=[o for o in new["overrides"] if o in own])
    return list(by_variant.values())
