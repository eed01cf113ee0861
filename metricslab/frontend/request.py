"""What the front end said when it asked for the running cell."""

import os
import sys
from contextvars import ContextVar
from typing import Any

# A front end with no IPython, such as the website, puts its request here, in Jupyter's form.
current: ContextVar[dict[str, Any] | None] = ContextVar("request", default=None)


def _request() -> dict[str, Any]:
    ipython = sys.modules.get("IPython")
    return current.get() or getattr(ipython and ipython.get_ipython(), "parent_header", None) or {}


def run_id() -> str | None:
    """Differs each time that a cell is run. None outside a kernel."""
    return _request().get("header", {}).get("msg_id")  # type: ignore[no-any-return]


def cell_metadata() -> dict[str, Any]:
    """JupyterLab sends the cell's own metadata, and its `cellId`."""
    return _request().get("metadata") or {}


def cell_source() -> str:
    """The running cell's code."""
    return _request().get("content", {}).get("code", "")  # type: ignore[no-any-return]


def is_batch() -> bool:
    """Whether a program such as nbconvert is running the notebook, with nobody there to click."""
    # Voilà takes no typed input either, but has a reader. Colab is never taken for a batch.
    if "google.colab.output" in sys.modules or any(n.startswith("VOILA_") for n in os.environ):
        return False
    return _request().get("content", {}).get("allow_stdin") is False
