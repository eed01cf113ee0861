"""A solved notebook's outputs: made by running it, or taken from a copy that was run."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(solved: NotebookNode, folder: Path) -> None:
    """Keep nothing that differs from one run to the next."""
    metadata = solved.metadata.copy()
    client = NotebookClient(solved, record_timing=False, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    client.store_widget_state = False
    client.execute(cwd=str(folder))
    solved.metadata = metadata
    for cell in solved.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows only an error, so leave the picture of it.
            output.get("data", {}).pop(WIDGET_VIEW, None)


def take_outputs(solved: NotebookNode, earlier: Path) -> bool:
    """Returns whether it could, which needs the same code in both."""
    cells = nbformat.reads(earlier.read_text(encoding="utf-8"), as_version=4).cells
    ours, theirs = ([c for c in one if c.cell_type == "code"] for one in (solved.cells, cells))
    if [cell.source for cell in ours] != [cell.source for cell in theirs]:
        return False
    for cell, run in zip(ours, theirs, strict=True):
        cell.outputs, cell.execution_count = run.outputs, run.execution_count
    return True


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
