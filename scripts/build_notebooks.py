"""Build both notebook sets from notebooks/source.

python scripts/build_notebooks.py          every lesson
python scripts/build_notebooks.py 03 04    only these
"""

import argparse
import tempfile

import nbformat
from lesson_source import NOTEBOOKS, notebook, notebook_path
from nbclient import NotebookClient
from nbformat import NotebookNode

from metricslab.exercises.lessons import LESSONS, PRACTICE, Lesson

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def executed(solved: NotebookNode) -> NotebookNode:
    """Run in an empty folder, and keep nothing that differs from one run to the next."""
    metadata = solved.metadata.copy()
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(solved, record_timing=False, coalesce_streams=True)
        client.store_widget_state = False
        client.execute(cwd=folder)
    solved.metadata = metadata
    for cell in solved.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows only an error, so leave the picture of it.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return solved


def build(lesson: Lesson, *, solved: bool) -> None:
    built, path = notebook(lesson, solved=solved), notebook_path(lesson, solved=solved)
    text = nbformat.writes(executed(built) if solved else built) + "\n"
    path.write_text(text, encoding="utf-8", newline="\n")
    print(f"{path.relative_to(NOTEBOOKS)}: {path.stat().st_size // 1000} kB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build both notebook sets from their source.")
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons to build (default: all)")
    wanted = set(parser.parse_args().numbers)
    if unknown := wanted - {int(lesson.number) for lesson in LESSONS}:
        parser.error(f"there is no lesson {min(unknown)}")
    for lesson in LESSONS:
        if not wanted or int(lesson.number) in wanted:
            build(lesson, solved=False)
            build(lesson, solved=True)
    build(PRACTICE, solved=False)


if __name__ == "__main__":
    main()
