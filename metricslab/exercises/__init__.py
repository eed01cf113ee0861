"""The course: one folder a lesson, with practice, checkpoints and progress on them all."""

from pathlib import Path
from typing import TYPE_CHECKING

from metricslab.checking import Exercise
from metricslab.checking.verdict import Note
from metricslab.learning.checkpoint_form import checkpoint_form
from metricslab.learning.course import AFTER, Course
from metricslab.learning.practice import next_question
from metricslab.learning.progress_view import ProgressView, current_progress, solved_copy

if TYPE_CHECKING:
    from metricslab.checking.assessment_form import AssessmentForm
    from metricslab.checking.form import Form

__all__ = ["catalog", "checkpoint", "drill", "practice", "progress", "solved_copy"]

COURSE = Course(Path(__file__).parent, __name__)
in_order, misconceptions = COURSE.in_order, COURSE.misconceptions


def catalog() -> dict[str, Exercise]:
    """Every exercise of the course by its id, in the order of the lessons."""
    return dict(COURSE.exercises)


def practice(topic: str | int | None = None, *, seed: int | None = None) -> Exercise:
    """A fresh exercise, with the usual `check`, `hint` and `solution`.

    `topic` is a lesson's name or number, or one kind of question, such as "recall". The same topic
    and seed always give the same question. With no seed, it favours the mistakes that you have
    made, and with no topic it comes from the lessons that you have worked on.
    """
    return next_question(COURSE, topic, seed)


def drill(topic: str | int | None = None) -> "Form":
    """Click through one `practice` question after another."""
    from metricslab.checking.form import Form

    return Form(practice(topic), following=lambda: practice(topic))


def checkpoint(part: int | str, when: str = AFTER) -> "AssessmentForm":
    """A dozen questions on one part of the course, marked when all have been answered.

    `when` is "before" or "after" the part's lessons. Each form can be handed in once.
    """
    return checkpoint_form(COURSE, part, when)


def progress() -> ProgressView | Note:
    """Where you stand: each lesson's exercises, the mistakes that recur, and what to do next."""
    return current_progress(COURSE)
