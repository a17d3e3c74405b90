"""The one rule for a file that a user can name or edit: replace only what we wrote ourselves.

Beside such files, the folder `.srnc-exp` keeps a hash of what was written under each name.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError, safe_open

from srnc_exp.errors import require
from srnc_exp.migrations.outputs import is_unnoted_output
from srnc_exp.store.storage import replacing, write_text

NOTES = ".srnc-exp"


def is_ours(path: Path) -> bool:
    """Whether the file is as we wrote it."""
    if not path.is_file():
        return False
    if path.suffix == ".safetensors":  # nobody edits one, so its folder needs no notes
        return _is_tree(path)
    if _note(path).is_file():
        return _hash(path) in _note(path).read_text().split()
    return is_unnoted_output(path)


def require_replaceable(*paths: Path) -> None:
    for path in paths:
        require(
            not path.exists() or is_ours(path),
            f"{path} was not written by srnc-exp, or was changed since, so it is not replaced. "
            "Move it away, or name another place.",
        )


@contextmanager
def replacing_own(path: Path) -> Iterator[Path]:
    """As `replacing`, for a path that is free or holds a file of ours."""
    require_replaceable(path)
    with replacing(path) as scratch:
        yield scratch
        require_replaceable(path)
        claim(path, scratch)


def write_own_text(path: Path, text: str) -> None:
    # A file name that is not UTF-8 reaches us, through a command, as lone surrogates.
    with replacing_own(path) as scratch:
        scratch.write_bytes(text.encode(errors="replace"))


def claim(path: Path, *successors: Path) -> None:
    """Note the file as ours, with those about to replace it: a kill may come before they do."""
    hashes = [_hash(file) for file in (path, *successors) if file.exists()]
    write_text(_note(path), "".join(f"{own}\n" for own in dict.fromkeys(hashes)))


def own_files(folder: Path) -> list[Path]:
    """The noted files in and under the folder that are still as we wrote them."""
    paths = (note.parents[1] / note.stem for note in folder.rglob(f"{NOTES}/*.sha256"))
    return sorted(filter(is_ours, paths))


def _note(path: Path) -> Path:
    return path.parent / NOTES / f"{path.name}.sha256"


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_tree(path: Path) -> bool:
    try:
        with safe_open(path, framework="numpy") as file:
            return "outline" in file.keys()  # noqa: SIM118  (it is no dict)
    except SafetensorError:
        return False
