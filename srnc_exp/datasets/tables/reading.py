"""From a file to a Table, by the file's format."""

import csv
import json
import zlib
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from srnc_exp.datasets.tables import limits
from srnc_exp.datasets.tables.delimited import read_delimited
from srnc_exp.datasets.tables.frames import columns_of_records, typed_table
from srnc_exp.datasets.tables.limits import opened, require_bytes, require_few_rows, require_size
from srnc_exp.datasets.tables.table import Table, fold
from srnc_exp.datasets.tables.workbooks import read_workbook
from srnc_exp.errors import UsageError, require

GRAPH_FORMATS = (".graphml", ".gml", ".gexf", ".mat")
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".json", ".zip", ".bz2", ".xz", ".npz", ".pkl", ".pt")
_CURES = {
    ".npy": "Name a table of the labels with dataset.nodes, and this array with dataset.vectors.",
    ".json": "If it maps each node to a list of features, name it with dataset.features.",
    **dict.fromkeys(GRAPH_FORMATS, "Name a graph's file with dataset.graph."),
}


def format_of(path: str | Path) -> str:
    return Path(str(path).lower().removesuffix(".gz")).suffix


def read_table(
    path: Path, expected: Collection[str], max_rows: int, encoding: str, sheet: str | None = None
) -> Table:
    """Read a file whose header is the row that has the most of the `expected` names."""
    names, kind = {fold(name) for name in expected}, format_of(path)
    require(
        kind not in (*_OTHER_FORMATS, *_CURES),
        f"{path} is not a CSV, TSV, Parquet, JSON Lines or .xlsx file. "
        + _CURES.get(kind, "Save it as one."),
    )
    try:
        if kind in (".xlsx", ".xlsm"):
            return read_workbook(path, names, max_rows, sheet)
        require(sheet is None, f"{path} is no workbook, so leave out dataset.sheet.")
        if kind in (".parquet", ".pq"):
            return _read_parquet(path, max_rows)
        if path.suffix.lower() == ".gz":
            with opened(path, "rb") as packed:
                require_bytes(path, packed.seek(limits.MAX_BYTES + 1))
        require_few_rows(path, max_rows, encoding)
        with opened(path, "rt", encoding=encoding, newline="") as file:
            if kind in (".jsonl", ".ndjson"):
                return _read_json_lines(path, file, max_rows)
            return read_delimited(path, file, names, max_rows)
    except UnicodeError:
        raise UsageError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its "
            "encoding, such as dataset.encoding=cp1252 or dataset.encoding=utf-16."
        ) from None
    except (OSError, EOFError, LookupError, csv.Error, zlib.error, pa.ArrowException) as error:
        raise UsageError(f"Cannot read {path}: {error}") from None


def _read_parquet(path: Path, max_rows: int) -> Table:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        require_size(path, file.metadata.num_rows, file.metadata.num_columns, max_rows)
        content = file.read()
    names = [name.strip() for name in content.column_names]
    return Table(path, names, content.columns, np.arange(1, len(content) + 1))


def _read_json_lines(path: Path, lines: Iterable[str], max_rows: int) -> Table:
    records, names = {}, set()
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                records[number] = json.loads(line)
                names.update(records[number].keys())
            except (ValueError, AttributeError, RecursionError):
                raise UsageError(f"{path}, line {number} is not one whole JSON object.") from None
            require_size(path, len(records), len(names), max_rows)
    require(records, f"{path} is empty.")
    return typed_table(path, columns_of_records([*records.values()], path), np.array([*records]))
