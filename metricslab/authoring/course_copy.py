"""An instructor's course as a learner's folder holds it: tried out, indexed, and with notebooks."""

import json
import tempfile
from pathlib import Path

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.course_text import GLOSSARY_FILE, linked_within
from metricslab.authoring.editions import CopyState, state_of
from metricslab.authoring.glossary import glossary
from metricslab.authoring.lesson_source import notebook, units
from metricslab.authoring.outputs import as_bytes, take_outputs
from metricslab.authoring.own_checks import check_blanks, check_exercises, run_solved
from metricslab.core.lesson_links import COURSE_FOLDER
from metricslab.core.writing import write_whole
from metricslab.learning.course import Course
from metricslab.learning.generator import mistakes_shown_by
from metricslab.learning.own_lesson import INDEX, OwnLesson
from metricslab.learning.remembered import FILE_NAME

Files = dict[str, bytes]
_LEARNERS, _SOLVED = "metricslab-lesson.json", "metricslab-solved.json"


def remember(course: Course, folder: Path) -> list[str]:
    """Copy it into a learner's folder. Nothing there changes until all of it has been run.

    An edited notebook is kept, and its questions must be marked by their own answers. So its
    lesson's code is kept with it. Returns the names of those notebooks.
    """
    copy = folder / COURSE_FOLDER
    lessons = {lesson: written_files(lesson.folder) for lesson in course.own_lessons}
    unchanged = {one for one, files in lessons.items() if files == written_files(copy / one.topic)}
    for lesson, files in lessons.items():
        with lesson.faults_placed(lesson.prose_file):
            check_exercises(lesson)
            check_blanks(course, lesson)
            files[INDEX] = _index(course, lesson)
            files[_LEARNERS] = as_bytes(notebook(lesson, solved=False, course=course))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as trial:
        _write(course, lessons, Path(trial, COURSE_FOLDER))
        for lesson, files in lessons.items():
            solved = notebook(lesson, solved=True, course=course)
            earlier = copy / lesson.topic / _SOLVED
            # A hub starts the course at each login, and running a lesson takes seconds.
            if not (lesson in unchanged and earlier.is_file() and take_outputs(solved, earlier)):
                run_solved(lesson, solved, Path(trial))
            files[_SOLVED] = as_bytes(solved)
    kept = [
        one
        for one, files in lessons.items()
        if one not in unchanged
        and (copy / one.topic / _SOLVED).is_file()
        and state_of(folder / one.file, files[_LEARNERS], one.file) is CopyState.OLD_AND_EDITED
    ]
    _write(course, {one: files for one, files in lessons.items() if one not in kept}, copy)
    return [one.file for one in kept]


def notebooks_of(course: Course) -> Files:
    """Those of a course that a folder remembers, by their paths there. No own code is loaded."""
    files = {GLOSSARY_FILE: as_bytes(glossary(course))}
    for lesson in course.notebooks:
        name = f"solutions/{lesson.file}"
        if isinstance(lesson, OwnLesson):
            files[lesson.file] = (lesson.folder / _LEARNERS).read_bytes()
            files[name] = (lesson.folder / _SOLVED).read_bytes()
            continue
        files[lesson.file] = as_bytes(notebook(lesson, solved=False, course=course))
        if lesson in course.all_lessons:
            take_outputs(solved := notebook(lesson, solved=True, course=course), NOTEBOOKS / name)
            for output in (one for cell in solved.cells for one in cell.get("outputs", [])):
                if html := output.get("data", {}).get("text/html"):
                    output.data["text/html"] = linked_within(course, html)
            files[name] = as_bytes(solved)
    return files


def written_files(folder: Path) -> Files:
    """Those of an own lesson that the instructor wrote, by their paths in its folder."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if path.name not in (INDEX, _LEARNERS, _SOLVED)
        and not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def _index(course: Course, lesson: OwnLesson) -> bytes:
    index = {
        "names": {one.id: one.name for one in lesson.listed.values()},
        "units": [unit._asdict() for unit in units(lesson, course)],
        "drilled": {kind.name: mistakes_shown_by(kind) for kind in lesson.generators},
    }
    return json.dumps(index).encode()


def _write(course: Course, lessons: dict[OwnLesson, Files], copy: Path) -> None:
    plan = course.file.read_bytes()
    for lesson, files in lessons.items():
        folder = copy / lesson.topic
        for name in written_files(folder).keys() - files.keys():
            (folder / name).unlink()
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, data)
    copy.mkdir(parents=True, exist_ok=True)
    write_whole(copy / FILE_NAME, plan)
