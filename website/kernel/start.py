"""Set Python up in the browser's worker."""

import io
import json
import os
import pickle
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from website.kernel import anywidget
from website.kernel.libraries import Absent, stand_in_for_libraries

if TYPE_CHECKING:
    from website.kernel.cells import Cells

_VALUES = "/values"


def start(cells: str) -> Callable[[str, Callable[[], Any]], str]:
    """Takes the page's cells, and returns what answers its requests. All three are JSON.

    With a request comes a function that gives its file, as an ArrayBuffer.
    """
    sys.modules["anywidget"], sys.stdin = anywidget, io.StringIO()
    stand_in_for_libraries()
    import_module("metricslab.exercises")
    from metricslab.learning import remembered
    from website.kernel.session import Session

    os.environ[remembered.VARIABLE] = str(Path(__file__).parent)  # an instructor's course is here
    session = Session(page_cells(cells))

    def answer(text: str, read: Callable[[], Any]) -> str:
        request = json.loads(text)
        if "own_file" in request:
            return json.dumps(_own_data().answer(request, lambda: read().to_bytes()))
        # Sorted as the page's built state is, since the two are compared as text.
        return json.dumps(session.answer(request), sort_keys=True)

    return answer


def page_cells(cells: str) -> "Cells":
    from website.kernel.cells import Cell, Cells

    def built(file: str) -> dict[str, Any]:
        values = pickle.loads(Path(_VALUES, file).read_bytes())
        return {name: _native(value) for name, value in values.items()}

    given = {"_built": built, "_absent": Absent}
    return Cells([Cell(**cell) for cell in json.loads(cells)], given)


@cache
def _own_data() -> Any:
    """Only that page has the reader's libraries, among its values."""
    sys.path.append(_VALUES)
    from website.kernel.own_data import OwnData

    return OwnData()


def _native(value: Any) -> Any:
    """numpy's whole numbers have 32 bits here, and `np.bincount` and others refuse wider ones."""
    is_wide = isinstance(value, np.ndarray) and value.dtype == np.int64
    return value.astype(int) if is_wide else value
