"""Links into the course, which read well as plain text too."""

from html import escape
from typing import NamedTuple

from metricslab.core.tables import Markup
from metricslab.learning.course import Checkpoint
from metricslab.learning.lesson import CHECKPOINTS, Lesson, Listed, Unit


class Link(NamedTuple):
    """`where` says the same as the address, for plain text."""

    text: str
    address: str
    where: str

    def __str__(self) -> str:
        return f"{self.text}, {self.where}"

    def html(self) -> Markup:
        style = "text-decoration:underline"
        return Markup(f'<a href="{escape(self.address)}" style="{style}">{escape(self.text)}</a>')


def to_lesson(lesson: Lesson) -> Link:
    return Link(lesson.heading, lesson.file, f"in `{lesson.file}`")


def to_unit(lesson: Lesson, unit: Unit) -> Link:
    whose = f"lesson {lesson.number}" if lesson.number.isdigit() else lesson.title
    name = f"{whose}, unit {unit.number}: {unit.title}" if unit.title else lesson.heading
    return Link(f"{name} ({unit.minutes} minutes)", lesson.unit_link(unit), f"in `{lesson.file}`")


def to_exercise(lesson: Lesson, exercise: Listed) -> Link:
    return Link(f"exercise {exercise.label}", exercise.link, f"in `{lesson.file}`")


def to_checkpoint(checkpoint: Checkpoint, text: str) -> Link:
    return Link(text, checkpoint.link, f"in `{CHECKPOINTS.file}`")


def to_drill(lesson: Lesson) -> Link:
    return Link("practise it", lesson.drill_link, f'with `drill("{lesson.topic}")`')
