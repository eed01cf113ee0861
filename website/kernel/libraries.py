"""The libraries that only the notebook has. In the browser they import, and refuse to be used."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

LIBRARIES = {
    "matplotlib": "matplotlib",
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "ipywidgets": "ipywidgets",
    "pandas": "pandas",
}


class NotebookOnly(Exception):
    def __init__(self, library: str) -> None:
        super().__init__(f"This needs {library}, which is in the notebook but not on the website.")


class Absent(ModuleType):
    """Stands for a library, or for anything in it or made by it."""

    def __init__(self, library: str) -> None:
        super().__init__(library)
        self._library, self.__path__ = library, []

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _refuse(self, *_arguments: object, **_named: object) -> NoReturn:
        raise NotebookOnly(self._library)

    __call__ = __getitem__ = __iter__ = __len__ = __float__ = __array__ = _refuse

    def __repr__(self) -> str:
        return str(NotebookOnly(self._library))


class _Importer:
    def find_spec(self, name: str, *_where: Any) -> ModuleSpec | None:
        is_absent = name.partition(".")[0] in LIBRARIES
        return ModuleSpec(name, self, is_package=True) if is_absent else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Absent:
        return Absent(LIBRARIES[spec.name.partition(".")[0]])

    def exec_module(self, _module: Absent) -> None: ...


def stand_in_for_libraries() -> None:
    sys.meta_path.append(_Importer())
