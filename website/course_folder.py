"""The learner's folder that the site is made from, and what the site hands on of it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from metricslab.authoring.course_copy import written_files
from metricslab.cli.start import copy_lessons
from metricslab.core.lesson_links import COURSE_FOLDER
from metricslab.exercises import given_course
from metricslab.learning import remembered
from metricslab.learning.course import Course
from metricslab.learning.course_files import CourseError, Table, read_toml
from metricslab.learning.own_lesson import INDEX
from website.npm import BuildError

DOWNLOAD = "course.zip"


@contextmanager
def following(course: Course, folder: Path) -> Iterator[Course]:
    """Work in a new folder of this course's lessons, as a notebook does. Gives the copy there.

    A fault in that copy is told as one in the instructor's own files.
    """
    copy_lessons(folder, course)
    os.environ[remembered.VARIABLE] = str(folder)
    try:
        with chdir(folder):
            yield given_course()
    except (BuildError, CourseError) as error:
        message = str(error)
        for lesson in course.own_lessons:
            copy = re.escape(str(folder / COURSE_FOLDER / lesson.topic))
            message = str(lesson.folder).join(re.split(rf"{copy}\b", message))
        raise BuildError(message) from error


def as_written(course: Course) -> dict[str, bytes]:
    """Its file, with each own lesson beside it, wherever the instructor keeps them."""
    files = {remembered.FILE_NAME: _plan(course).encode()}
    for lesson in course.own_lessons:
        files |= {f"{lesson.topic}/{n}": data for n, data in written_files(lesson.folder).items()}
    return files


def for_the_browser(course: Course) -> dict[str, bytes]:
    """What a learner's folder needs to remember it."""
    indexes = {f"{n.topic}/{INDEX}": (n.folder / INDEX).read_bytes() for n in course.own_lessons}
    files = {} if course.is_full else as_written(course) | indexes
    return {f"{COURSE_FOLDER}/{name}": data for name, data in files.items()}


def _plan(course: Course) -> str:
    names = {one: one.topic for one in course.all_lessons}
    names |= {one: f"./{one.topic}" for one in course.own_lessons}
    plan = read_toml(course.file)
    plan["optional"] = [names[one] for one in course.optional]
    parts = [
        table | {"lessons": [names[one] for one in part.lessons]}
        for table, part in zip(plan.pop("part"), course.parts, strict=True)
    ]
    return "\n[[part]]\n".join(map(_settings, [plan, *parts]))


def _settings(table: Table) -> str:
    """TOML writes a text, or a list of them, as JSON does."""
    return "".join(f"{key} = {json.dumps(one, ensure_ascii=False)}\n" for key, one in table.items())
