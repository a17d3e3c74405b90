"""Hashes of the code that a module runs, found by reading imports instead of running them."""

import ast
import hashlib
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import PathDistribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_PACKAGE = "srnc_exp"
_USERS_SOURCES: dict[str, tuple[Path, bytes]] = {}  # as they were hashed
_READ: dict[tuple[str, Path], tuple[str, Sequence[str]]] = {}  # a hash, and the imports
_SCOPES = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def module_hashes(names: Iterable[str], cache_dir: Path | None = None) -> dict[str, str]:
    """Hash the named modules, and all that they import from the user's code or from ours.

    An installed library that is named, or that the user's code imports, gives its version instead.
    A name may go on past its module, as a `_target_` does. Comments, docstrings, layout and the
    version of Python do not count. Each file is read once per process, and parsed once per
    `cache_dir`.
    """
    hashes: dict[str, str] = {}
    pending = list(names)
    while pending:
        for module, source in _locate(pending.pop()).items():
            if module not in hashes:
                is_file = isinstance(source, Path)
                found = _read(module, Path(source), cache_dir) if is_file else (str(source), ())
                hashes[module] = found[0]
                pending.extend(found[1])
    return dict(sorted(hashes.items()))


def users_files(names: Iterable[str]) -> dict[str, Path]:
    """The files behind `module_hashes(names)` that are neither ours nor a library's."""
    sources = {name: _locate(name)[name] for name in module_hashes(names) if not _is_ours(name)}
    return {name: source for name, source in sources.items() if isinstance(source, Path)}


def forget_edited() -> None:
    """Once a file of the user's has changed in a session, all are hashed and imported anew."""
    if any(not path.exists() or path.read_bytes() != old for path, old in _USERS_SOURCES.values()):
        for module in _USERS_SOURCES:
            sys.modules.pop(module, None)
        _USERS_SOURCES.clear()
        _READ.clear()
    _locate.cache_clear()
    invalidate_caches()


def is_library(module: str) -> bool:
    """Whether it is Python's, ours or an installed library's, and so no code of the user's."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names or top == _PACKAGE:
        return top != "__main__"
    return isinstance(_locate(top).get(top), str)


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] == _PACKAGE


@cache
def _locate(name: str) -> dict[str, Path | str]:
    """By module, the files that importing `name` runs, or else its library's version."""
    top, *parts = name.split(".")
    if not top or top == "__main__" or top in sys.stdlib_module_names:
        return {}
    try:
        spec = find_spec(top)
    except ValueError:  # a module that was made in memory
        return {}
    if spec and top != _PACKAGE and (version := _installed_version(top, _root(spec))):
        return {top: version}
    files: dict[str, Path | str] = {}
    while spec:
        if spec.origin and Path(spec.origin).is_file():
            files[top] = Path(spec.origin)
        if not parts or not spec.submodule_search_locations:
            break
        top = f"{top}.{parts[0]}"
        spec = PathFinder.find_spec(parts.pop(0), list(spec.submodule_search_locations))
    # Our own packages' __init__ files only name things, and would bring in every command.
    return dict([files.popitem()]) if _is_ours(name) else files


def _root(spec: ModuleSpec) -> Path:
    return Path(next(iter(spec.submodule_search_locations or []), spec.origin or "")).parent


@cache
def _installed_version(top: str, root: Path) -> str | None:
    """None for what pip took from a folder or from git: that changes under one version."""
    for record in sorted(root.glob("*.dist-info/RECORD")):
        listed = b"\n" + record.read_bytes()
        if any(f"\n{top}{end}".encode() in listed for end in "/."):
            library = PathDistribution(record.parent)
            origin = library.read_text("direct_url.json") or ""
            by_conda = "conda" in (library.read_text("INSTALLER") or "")
            if by_conda or not ("dir_info" in origin or "vcs_info" in origin):
                return library.version.partition("+")[0]  # +cpu and +cu128 are one release
    return None


def _read(module: str, path: Path, cache_dir: Path | None) -> tuple[str, Sequence[str]]:
    if (module, path) not in _READ:
        content = path.read_bytes()
        if not _is_ours(module):
            _USERS_SOURCES[module] = path, content
        key = hashlib.sha256(content + path.name.encode() + Path(__file__).read_bytes())
        kept = cache_dir and cache_dir / "derived/sources" / f"{module}-{key.hexdigest()[:32]}"
        _READ[module, path] = _remembered(kept, lambda: _parsed(module, path, content))
    return _READ[module, path]


def _remembered(path: Path | None, compute: Callable[[], Any]) -> Any:
    if path is None:
        return compute()
    with suppress(OSError, ValueError):  # a half-written file is no JSON, and is written again
        return json.loads(path.read_bytes())
    found = compute()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(found), encoding="utf-8")
    return found


def _parsed(module: str, path: Path, content: bytes) -> tuple[str, Sequence[str]]:
    try:
        tree = ast.parse(content)
    except (SyntaxError, ValueError):  # compiled, or broken: the run that imports it will say so
        return hashlib.sha256(content).hexdigest()[:16], ()
    package = module.split(".") if path.name == "__init__.py" else module.split(".")[:-1]
    imports: list[str] = []
    for node in ast.walk(tree):
        imports += [n for n in _imported(node, package) if _is_ours(n) or not _is_ours(module)]
        if isinstance(node, _SCOPES) and ast.get_docstring(node):
            node.body = node.body[1:]
        elif isinstance(node, ast.JoinedStr):  # some parsers leave empty pieces in an f-string
            node.values = [part for part in node.values if getattr(part, "value", None) != ""]
    return hashlib.sha256(_spelled(tree).encode()).hexdigest()[:16], tuple(imports)


def _spelled(node: object) -> str:
    """Unlike `ast.dump` and `ast.unparse`, the same on every Python: empty fields are left out."""
    if isinstance(node, list):
        return f"[{','.join(map(_spelled, node))}]"
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return ascii(node)
    fields = sorted((k, v) for k, v in ast.iter_fields(node) if k != "ctx" and v not in (None, []))
    return f"{type(node).__name__}({','.join(f'{k}={_spelled(v)}' for k, v in fields)})"


def _imported(node: ast.AST, package: list[str]) -> Iterator[str]:
    match node:
        case ast.Import():
            yield from (alias.name for alias in node.names)
        case ast.ImportFrom():
            parents = package[: len(package) - node.level + 1] if node.level else []
            base = ".".join([*parents, *filter(None, [node.module])])
            yield from (f"{base}.{alias.name}" for alias in node.names)
        case ast.Call(
            func=ast.Name(id="import_module") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name))],
        ):
            yield name
