"""The course that a learner's folder follows. Finding it loads none of that folder's code."""

import os
from functools import lru_cache
from pathlib import Path

from metricslab.checking import journal
from metricslab.core.lesson_links import COURSE_FOLDER
from metricslab.learning.built_in import BuiltIn
from metricslab.learning.course import Course
from metricslab.learning.own_lesson import CopiedLesson

FILE_NAME = "course.toml"
VARIABLE = "METRICSLAB_LESSONS"  # for the website, which has no notebook's folder


def lessons_folder() -> Path:
    """That of the running notebook, or the one above for a solved copy."""
    folder = Path(os.environ.get(VARIABLE) or journal.notebook_folder()).absolute()
    return folder.parent if folder.name == "solutions" else folder


def course_in(folder: Path, built_in: BuiltIn) -> Course | None:
    file = folder.absolute() / COURSE_FOLDER / FILE_NAME
    return _course(file, file.stat().st_mtime_ns, built_in) if file.is_file() else None


@lru_cache(8)
def _course(file: Path, _written: int, built_in: BuiltIn) -> Course:
    return Course(file, built_in, is_copy=True)


def own_lesson_in(folder: Path, topic: str, built_in: BuiltIn) -> CopiedLesson | None:
    """It stays when the learner moves to another course, so that its notebook still runs."""
    own = folder / COURSE_FOLDER / topic
    if not (own / "lesson.toml").is_file():
        return None
    course = course_in(folder, built_in)
    lesson = course and course.by_topic.get(topic)
    return lesson if isinstance(lesson, CopiedLesson) else _former(own, built_in)


@lru_cache(8)
def _former(folder: Path, built_in: BuiltIn) -> CopiedLesson:
    return CopiedLesson.beside(built_in, folder)
