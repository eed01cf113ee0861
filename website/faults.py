"""Say where a page went wrong: by file and line, if it is an instructor's lesson."""

from collections.abc import Iterator
from contextlib import contextmanager

from metricslab.authoring.own_prose import place_of
from metricslab.learning.course_files import CourseError
from metricslab.learning.lesson import Lesson
from metricslab.learning.own_lesson import OwnLesson
from website.npm import BuildError


class CellError(BuildError):
    """`what` goes on from "this cell"."""

    def __init__(self, page: str, code: str, what: str) -> None:
        super().__init__(f"On the website, this cell of {page} {what}:\n\n{code}")
        self.code, self.what = code, what


@contextmanager
def placed_in(lesson: Lesson | None) -> Iterator[None]:
    """It raises a plain BuildError, since that can pass from one process to another."""
    if not isinstance(lesson, OwnLesson):
        yield
        return
    try:
        with lesson.faults_placed():
            try:
                yield
            except CellError as error:
                place = place_of(lesson, error.code)
                raise CourseError(place, f"on the website, this cell {error.what}") from error
    except CourseError as error:
        raise BuildError(str(error)) from error
