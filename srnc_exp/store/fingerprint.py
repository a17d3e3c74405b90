"""Hashes of the code that a module runs, found by reading imports instead of running them."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from srnc_exp.store.moved import MOVED

_PACKAGE = "srnc_exp"


def module_hashes(names: Iterable[str]) -> dict[str, str]:
    """Hash the named modules, and all that they import from their own package or from ours.

    A name may go on past its module, as a `_target_` does. Comments, docstrings and layout do not
    count. Each file is read once per process.
    """
    hashes: dict[str, str] = {}
    pending = list(names)
    while pending:
        found = _locate(pending.pop())
        if found is not None and found[0] not in hashes:
            hashes[found[0]], imports = _read(*found)
            pending.extend(imports)
    return dict(sorted(hashes.items()))


@cache
def _locate(name: str) -> tuple[str, Path] | None:
    moved = next((old for old in MOVED if f"{name}.".startswith(f"{old}.")), None)
    parts = (MOVED[moved] if moved else name).split(".")
    roots = [Path(__file__).parents[2]] if parts[0] == _PACKAGE else map(Path, sys.path)
    for root in roots:
        for length in range(len(parts), 0, -1):
            base = root.joinpath(*parts[:length])
            for path in (base / "__init__.py", base.with_suffix(".py")):
                if path.is_file():
                    return ".".join(parts[:length]), path
    return None


@cache
def _read(module: str, path: Path) -> tuple[str, tuple[str, ...]]:
    tree = ast.parse(path.read_bytes())
    package = module.split(".") if path.name == "__init__.py" else module.split(".")[:-1]
    followed = {_PACKAGE, module.partition(".")[0]}
    imports: list[str] = []
    for node in ast.walk(tree):
        imports += [name for name in _imported(node, package) if name.partition(".")[0] in followed]
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:]
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest()[:16], tuple(imports)


def _imported(node: ast.AST, package: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parents = package[: len(package) - node.level + 1] if node.level else []
        base = ".".join([*parents, *filter(None, [node.module])])
        yield from (f"{base}.{alias.name}" for alias in node.names)
