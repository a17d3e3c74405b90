"""A JSON object from each node to a list of codes, as in MUSAE's datasets, or to a vector."""

import json
import zlib
from pathlib import Path

import pyarrow as pa

from srnc_exp import runtime
from srnc_exp.datasets.tables.frames import as_column
from srnc_exp.datasets.tables.limits import opened, require_bytes
from srnc_exp.errors import UsageError, require

MAX_BYTES = 500 * 10**6


def read_feature_lists(path: Path, ids: list[str], encoding: str) -> pa.ChunkedArray:
    """A column with a cell for each of the `ids`."""
    try:
        with opened(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        require_bytes(path, len(content), MAX_BYTES)
        by_node = json.loads(content.decode(encoding))
    except UsageError:
        raise
    except (OSError, EOFError, ValueError, LookupError, RecursionError, zlib.error) as error:
        raise UsageError(f"Cannot read {path} as JSON: {error}") from None
    require(
        isinstance(by_node, dict) and all(isinstance(item, list) for item in by_node.values()),
        f'{path} must map each node to a list, as in {{"0": [412, 877], "1": [130]}}.',
    )
    lists = [by_node.get(node) for node in ids]
    if all(type(n) is float and n.is_integer() for own in lists for n in own or ()):
        lists = [own and list(map(int, own)) for own in lists]
    found = [own for own in lists if own is not None]
    require(2 * len(found) > len(ids), f"{path} lacks most of the nodes' ids. Check dataset.id.")
    if len(found) < len(ids):
        absent = len(ids) - len(found)
        runtime.warn("no_features", f"{path.name} has no entry for {absent:,} of the nodes.")
    items = {type(item) for own in found for item in own}
    require(items <= {int, float} or items <= {int, str}, f"{path} must list numbers or codes.")
    repeating = sum(len(set(own)) < len(own) for own in found)
    is_counts = str not in items and len(set(map(len, found))) == 1 and 2 * repeating > len(found)
    if float in items or is_counts:
        return as_column(lists)
    return as_column(["".join(f"{code};" for code in own or ()) for own in lists])
