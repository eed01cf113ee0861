"""Build both notebook sets from notebooks/source, with the glossary and each lesson's indexes.

python scripts/build_notebooks.py          every lesson
python scripts/build_notebooks.py 03 04    these, and any whose text is out of date

P is the primer, and T the tour.
"""

import argparse
import json
import tempfile
from pathlib import Path

import nbformat
from glossary import GLOSSARY, METRICS_PAGE, glossary, metrics_page
from lesson_source import NOTEBOOKS, notebook, notebook_path, units
from nbclient import NotebookClient
from nbformat import NotebookNode

from metricslab.exercises import COURSE
from metricslab.learning.generator import mistakes_in
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE, Lesson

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
    write(executed(built) if solved else built, path)


def write(built: NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(built) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.relative_to(NOTEBOOKS)}: {path.stat().st_size // 1000} kB")


def is_up_to_date(lesson: Lesson) -> bool:
    """A new lesson changes the one that lists it, and the one that links on to it."""
    path = notebook_path(lesson, solved=False)
    stamp = notebook(lesson, solved=False).metadata
    return path.exists() and nbformat.read(path, as_version=4).metadata == stamp


def index_practice(lesson: Lesson) -> None:
    """Note what each kind of practice can show, which is too slow to find while a learner waits."""
    shown = {
        kind.name: sorted({id for seed in range(300) for id in mistakes_in(kind.question(seed))})
        for kind in lesson.generators
    }
    lesson.drilled_file.write_text(json.dumps(shown) + "\n", newline="\n")


def index_units(lesson: Lesson) -> None:
    """Note the units, for progress to show."""
    listed = [unit._asdict() for unit in units(lesson)]
    lesson.units_file.write_text(json.dumps(listed) + "\n", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build both notebook sets from their source.")
    parser.add_argument("numbers", nargs="*", help="the lessons to build (default: all)")
    wanted = {number.upper().removeprefix("0") or "0" for number in parser.parse_args().numbers}
    if unknown := wanted - {lesson.number.removeprefix("0") for lesson in COURSE.all_lessons}:
        parser.error(f"there is no lesson {min(unknown)}")
    for lesson in COURSE.all_lessons:
        if not wanted or lesson.number.removeprefix("0") in wanted or not is_up_to_date(lesson):
            if lesson.generators:
                index_practice(lesson)
            index_units(lesson)
            build(lesson, solved=False)
            build(lesson, solved=True)
    build(PRACTICE, solved=False)
    build(CHECKPOINTS, solved=False)
    write(glossary(), GLOSSARY)
    METRICS_PAGE.write_text(metrics_page(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
