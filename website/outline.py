"""The course's parts and units, and a page's sections."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple

from metricslab.authoring.lesson_source import parts
from metricslab.authoring.lesson_units import stretches
from metricslab.checking import Exercise, Prediction
from metricslab.learning.course import Course
from metricslab.learning.lesson import Lesson, Unit
from website.blocks import Page, Prose
from website.prose import TEX, as_html

HEADING = re.compile(r'<h([123]) id="([^"]*)">(.*?)</h\1>')


def taught(course: Course) -> dict[str, Lesson]:
    """The pages that are notebooks too, by name."""
    return {lesson.name: lesson for lesson in course.notebooks}


def unit_address(lesson: Lesson, unit: Unit) -> str:
    return lesson.unit_link(unit).replace(".ipynb", ".html").replace("cell-id=", "")


def units(course: Course) -> Iterator[dict[str, Any]]:
    """Every unit in order, with what continuing.js needs to find the learner's."""
    for lesson in course.all_lessons:
        for unit, stretch in zip(
            lesson.units, stretches(parts(lesson, course=course)), strict=True
        ):
            asked = dict.fromkeys(part.about for part in stretch.parts if part.about)
            yield {
                "page": lesson.name,
                "lesson": lesson.number,
                "title": unit.title or lesson.title,
                "address": unit_address(lesson, unit),
                "is_in_course": lesson in course.lessons,
                "is_optional": unit.is_optional,
                "questions": [_question(lesson, one) for one in asked],
            }


def _question(lesson: Lesson, asked: Exercise | Prediction) -> dict[str, Any]:
    if isinstance(asked, Prediction):
        return {"id": asked.id}
    is_extra = not asked.core and any(one.core for one in lesson.exercises)
    return {"id": asked.id, "cell": f"exercise-{lesson.name_of(asked)}", "is_extra": is_extra}


class Section(NamedTuple):
    """A second-level heading. If it begins a unit, it has the ids of that unit's exercises."""

    id: str
    words: str
    exercises: list[str]


def sections(page: Page, lesson: Lesson) -> list[Section]:
    in_unit = {unit.cell_id: unit.exercises for unit in lesson.units} if lesson.exercises else {}
    return [
        Section(unescape(id), words_in(text), in_unit.get(block.id, []))
        for block in page.blocks
        if isinstance(block, Prose)
        for level, id, text in HEADING.findall(as_html(block.text))
        if level == "2"
    ]


def words_in(html: str) -> str:
    html = TEX.sub(lambda found: found[2] if found[2].isalpha() else "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())
