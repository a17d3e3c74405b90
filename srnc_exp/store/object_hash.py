"""A hash of a live object: its values, its class's code, and all that this code refers to."""

import dis
import hashlib
import io
import pickle
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from srnc_exp.store.fingerprint import is_library, module_hashes

_BOOKKEEPING = ("__dict__", "__weakref__", "__doc__", "_abc_impl", "__firstlineno__")
_OF_MODULES = ("__builtins__", "__loader__", "__spec__", "__warningregistry__")


def object_hash(value: Any) -> str:
    """What cannot be described gets a new hash each time, so that no result is ever stale."""
    describer = _Describer(described := io.BytesIO())
    try:
        describer.dump(value)
    except Exception:  # any object may refuse in its own way
        return uuid.uuid4().hex[:16]
    described.write(repr(module_hashes(describer.libraries)).encode())
    return hashlib.sha256(described.getvalue()).hexdigest()[:16]


class _Describer(pickle.Pickler):
    """Pickle only names code, and this spells the user's out. Nothing loads what it writes."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.libraries: set[str] = set()

    def persistent_id(self, value: Any) -> Any:
        """Whether equal texts are one object, and a set's order, differ between sessions."""
        if type(value) in (set, frozenset) and all(type(item) is str for item in value):
            return repr(sorted(value))
        return ascii(value) if type(value) is str else None

    def reducer_override(self, value: Any) -> Any:
        parts = self._parts(value)
        # As the state, which is written last, the parts may refer back to the value.
        return NotImplemented if parts is None else (object, (), parts)

    def _parts(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            own = {key: item for key, item in vars(value).items() if key not in _OF_MODULES}
            return [value.__name__] if self._is_named(value.__name__) else own
        if isinstance(value, CodeType):
            return value.co_code, value.co_consts, value.co_names, value.co_varnames
        if isinstance(value, property):
            return value.fget, value.fset
        if isinstance(value, cached_property):
            return [value.func]
        if isinstance(value, MappingProxyType):
            return [dict(value)]
        if isinstance(value, type | FunctionType):
            is_global = "<" not in value.__qualname__
            if is_global and self._is_named(value.__module__):
                return None if value is object else [value.__module__, value.__qualname__]
            return _of_class(value) if isinstance(value, type) else _of_function(value)
        if hasattr(type(value), "__get__") and hasattr(value, "__wrapped__"):
            return [type(value), value.__wrapped__]  # a static method, or a cached function
        if hasattr(type(value), "detach") and hasattr(value, "numpy"):  # else by its address
            return [type(value), value.detach().cpu().numpy()]
        return None

    def _is_named(self, module: str) -> bool:
        if named := module in sys.modules and is_library(module):
            self.libraries.add(module)
        return named


def _of_class(kind: type) -> Any:
    members = {key: item for key, item in vars(kind).items() if key not in _BOOKKEEPING}
    members.pop("__slotnames__", None)  # copying an object adds it
    return kind.__name__, kind.__bases__, members


def _of_function(function: FunctionType) -> Any:
    names, scope = sorted(set(_names(function.__code__))), function.__globals__
    used = {name: scope[name] for name in names if name in scope}
    used |= {f"import {name}": sys.modules[name] for name in _imports(function.__code__)}
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return function.__code__, function.__defaults__, function.__kwdefaults__, cells, used


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _imports(code: CodeType) -> Iterator[str]:
    """The modules that a function imports in its body, once they are imported here too."""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            with suppress(ImportError, ValueError):
                yield import_module(step.argval).__name__
        elif isinstance(step.argval, CodeType):
            yield from _imports(step.argval)
