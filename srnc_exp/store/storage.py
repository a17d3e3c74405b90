"""Files that are whole or absent, and nested arrays stored without pickle."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from safetensors import safe_open
from safetensors.numpy import save


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` in one step if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_tree(path: Path, tree: Any) -> None:
    """Store dicts, lists and tuples of arrays, CSR arrays and JSON values as safetensors."""
    arrays: dict[str, np.ndarray] = {}
    outline = json.dumps(_outline(tree, arrays))
    # In a tensor, not the header, whose size safetensors caps: an outline can hold many texts.
    arrays["outline"] = np.frombuffer(outline.encode(), dtype=np.uint8)
    with replacing(path) as scratch:
        scratch.write_bytes(save(arrays))


def read_tree(path: Path) -> Any:
    # Not mapped: a mapped file that another machine deletes would kill its reader.
    with safe_open(path, framework="numpy", backend="pread") as file:
        return _rebuild(json.loads(file.get_tensor("outline").tobytes()), file)


def digest(tree: Any) -> str:
    """A hash of the content of anything that `write_tree` can store."""
    arrays: dict[str, np.ndarray] = {}
    hashed = hashlib.sha256(json.dumps(_outline(tree, arrays)).encode())
    for array in arrays.values():
        hashed.update(f"{array.dtype}{array.shape}".encode())
        hashed.update(array.data)
    return hashed.hexdigest()


def short_hash(value: Any, length: int = 12) -> str:
    """A hash of JSON values, in which the order of keys does not count."""
    text = json.dumps(value, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def _outline(value: Any, arrays: dict[str, np.ndarray]) -> list[Any]:
    if isinstance(value, dict):
        return ["dict", {key: _outline(item, arrays) for key, item in value.items()}]
    if isinstance(value, list | tuple):
        kind = "list" if isinstance(value, list) else "tuple"
        return [kind, [_outline(item, arrays) for item in value]]
    if sp.issparse(value):
        csr = value.tocsr()
        return ["csr", _outline([(csr.data, csr.indices, csr.indptr), csr.shape], arrays)]
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "OU":
            return ["strings", value.tolist()]
        if value.dtype.kind == "M":
            return ["dates", [str(value.dtype), _outline(value.astype(np.int64), arrays)]]
        name = str(len(arrays))
        arrays[name] = np.asarray(value, order="C")
        return ["array", name]
    return ["value", value.item() if isinstance(value, np.generic) else value]


def _rebuild(outline: list[Any], file: Any) -> Any:
    kind, content = outline
    match kind:
        case "dict":
            return {key: _rebuild(item, file) for key, item in content.items()}
        case "list":
            return [_rebuild(item, file) for item in content]
        case "tuple":
            return tuple(_rebuild(item, file) for item in content)
        case "csr":
            return sp.csr_array(*_rebuild(content, file))
        case "strings":
            return np.array(content, dtype=object)
        case "dates":
            return _rebuild(content[1], file).astype(content[0])
        case "array":
            return file.get_tensor(content)
    return content
