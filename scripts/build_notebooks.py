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
from metrics_page import METRICS_PAGE, metrics_page
from nbformat import NotebookNode

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.glossary import GLOSSARY, glossary
from metricslab.authoring.lesson_source import notebook, notebook_path, units
from metricslab.authoring.outputs import as_bytes, execute
from metricslab.exercises import COURSE
from metricslab.learning.generator import mistakes_shown_by
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE, Lesson


def build(lesson: Lesson, *, solved: bool) -> None:
    built = notebook(lesson, solved=solved)
    if solved:
        with tempfile.TemporaryDirectory() as empty:
            execute(built, Path(empty))
    write(built, notebook_path(lesson, solved=solved))


def write(built: NotebookNode, path: Path) -> None:
    path.write_bytes(as_bytes(built))
    print(f"{path.relative_to(NOTEBOOKS)}: {path.stat().st_size // 1000} kB")


def is_up_to_date(lesson: Lesson) -> bool:
    """A new lesson changes the one that lists it, and the one that links on to it."""
    path = notebook_path(lesson, solved=False)
    stamp = notebook(lesson, solved=False).metadata
    return path.exists() and nbformat.read(path, as_version=4).metadata == stamp


def index_practice(lesson: Lesson) -> None:
    """Note what each kind of practice can show."""
    shown = {kind.name: mistakes_shown_by(kind) for kind in lesson.generators}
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
