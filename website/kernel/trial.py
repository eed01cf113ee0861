"""Try an instructor's lesson in the browser's own Python, as the site is built."""

import json

from metricslab.exercises import given_course
from metricslab.learning.course_files import CourseError
from metricslab.learning.own_lesson import OwnLesson
from website.kernel.output import in_a_line
from website.kernel.start import page_cells

_QUESTIONS_TRIED = 5


def fault_in(topic: str, cells: str, live: list[str]) -> str:
    """As JSON, any `error` in its code, or in a `cell` that is `live` or that one needs."""
    lesson = given_course().by_topic[topic]
    assert isinstance(lesson, OwnLesson)
    try:
        with lesson.faults_placed():
            drawn = [one.question(n) for one in lesson.generators for n in range(_QUESTIONS_TRIED)]
            if flaws := [flaw for one in (*lesson.exercises, *drawn) for flaw in one.flaws()]:
                raise CourseError(lesson.folder, flaws[0])
    except CourseError as error:
        return json.dumps({"error": str(error), "folder": str(lesson.folder)})
    page = page_cells(cells)
    for id in live:
        page.recall(page.by_id[id])
    for id, run in page.runs.items():
        if run.output.error:
            return json.dumps({"error": in_a_line(run.output.error), "cell": id})
    return json.dumps({})
