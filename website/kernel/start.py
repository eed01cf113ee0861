"""Set Python up in the browser's worker."""

import io
import json
import pickle
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from website.kernel import anywidget
from website.kernel.libraries import Absent, stand_in_for_libraries


def start(cells: str) -> Callable[[str], str]:
    """Takes the page's cells, and returns what answers its requests. All three are JSON."""
    sys.modules["anywidget"], sys.stdin = anywidget, io.StringIO()
    stand_in_for_libraries()
    import_module("metricslab.exercises")
    from website.kernel.cells import Cell, Cells
    from website.kernel.session import Session

    def built(file: str) -> dict[str, Any]:
        values = pickle.loads(Path("/values", file).read_bytes())
        return {name: _native(value) for name, value in values.items()}

    given = {"_built": built, "_absent": Absent}
    session = Session(Cells([Cell(**cell) for cell in json.loads(cells)], given))
    # Sorted as the page's built state is, since the two are compared as text.
    return lambda request: json.dumps(session.answer(json.loads(request)), sort_keys=True)


def _native(value: Any) -> Any:
    """numpy's whole numbers have 32 bits here, and `np.bincount` and others refuse wider ones."""
    is_wide = isinstance(value, np.ndarray) and value.dtype == np.int64
    return value.astype(int) if is_wide else value
