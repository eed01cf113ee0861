"""Run a lesson's statements here, with every library, and write the code that the browser runs.

A statement that needs a library which the browser lacks gives way to the values that it made.
"""

import ast
import hashlib
import io
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from metricslab.explorers.engine.explorer import Explorer
from metricslab.frontend.names import Names
from website.kernel.libraries import LIBRARIES
from website.kernel.output import evaluate


@dataclass
class Precomputed:
    """`libraries` are those that the cell needs and the browser lacks."""

    statements: list[str] = field(default_factory=list)
    libraries: set[str] = field(default_factory=set)


class Precomputer:
    """`files` holds the pickled values, by name."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.files: dict[str, bytes] = {}
        self._needs: dict[str, set[str]] = {}  # the libraries, for each name that has any
        self._calls: dict[str, set[str]] = {}

    def run(self, id: str, statement: ast.stmt, precomputed: Precomputed) -> Any:
        names = Names().visit([statement])
        reads = self._with_calls(names.reads)
        libraries = {library for name in reads for library in self._needs.get(name, ())}
        before = self.fingerprints(reads)
        value = evaluate(id, [statement], self.namespace)
        changed = {n for n, now in self.fingerprints(reads).items() if before.get(n) != now}
        bound = names.binds & self.namespace.keys()
        for name in bound:
            self._needs[name] = _libraries_of(self.namespace[name])
            self._calls[name] = names.calls.get(name, set())
        precomputed.libraries |= libraries
        if libraries and not names.calls:
            precomputed.statements += self._in_place_of(bound | changed, libraries)
        else:
            precomputed.statements.append(ast.unparse(statement))
        return value

    def _with_calls(self, names: set[str]) -> set[str]:
        more = names.union(*(self._calls.get(name, ()) for name in names))
        return names if more == names else self._with_calls(more)

    def fingerprints(self, names: Iterable[str]) -> dict[str, str]:
        """Those of the names that hold data."""
        found = {name: fingerprint(self.namespace[name]) for name in self.namespace.keys() & names}
        return {name: one for name, one in found.items() if one and not name.startswith("__")}

    def _in_place_of(self, names: set[str], libraries: set[str]) -> list[str]:
        plain = sorted(name for name in names if _pickled(self.namespace[name]))
        self._needs |= {name: set() if name in plain else libraries for name in names}
        lines = [f"{name} = _absent({min(libraries)!r})" for name in sorted(names - set(plain))]
        if plain:
            file = f"{len(self.files)}.pickle"
            self.files[file] = _pickled({name: self.namespace[name] for name in plain}) or b""
            lines.append(f"{', '.join(plain)}, = _built({file!r}).values()")
        return lines


def _libraries_of(value: object) -> set[str]:
    is_named = isinstance(value, type | FunctionType)
    module = (value if is_named else type(value)).__module__
    module = value.__name__ if isinstance(value, ModuleType) else module
    root = "matplotlib" if module.startswith("metricslab.plots") else module.partition(".")[0]
    return {LIBRARIES[root]} if root in LIBRARIES else set()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, dict) and _libraries_of(value):  # scikit-learn's data sets
            return SimpleNamespace, (), dict(value)
        if _libraries_of(value):
            raise pickle.PicklingError
        return NotImplemented


def _pickled(value: object) -> bytes | None:
    """None if the browser could not load it."""
    file = io.BytesIO()
    try:
        _Pickler(file, protocol=4).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    return file.getvalue()


class _Fingerprinter(_Pickler):
    """It takes what a lesson defines too, which the browser could not load."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType):
            is_lessons = value.__module__ == "__main__"
            return (str, (value.__name__,)) if is_lessons else super().reducer_override(value)
        if type(value).__module__ == "__main__":
            return tuple, ([type(value), value.__getstate__()],)
        return super().reducer_override(value)


def fingerprint(value: object) -> str:
    """The same for equal data. It is empty for code, and for what only the notebook can hold."""
    if isinstance(value, ModuleType | Explorer) or callable(value):
        return ""
    file = io.BytesIO()
    pickler = _Fingerprinter(file, protocol=4)
    pickler.fast = True  # or it would tell two equal parts from one part used twice
    try:
        pickler.dump(value)
    except (pickle.PicklingError, TypeError, AttributeError, ValueError):
        return ""
    return hashlib.sha256(file.getvalue()).hexdigest()
