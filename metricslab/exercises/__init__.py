"""The course: one folder a lesson, with practice, checkpoints and progress on them all."""

from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from metricslab.checking import Exercise
from metricslab.checking.verdict import Note
from metricslab.learning import remembered
from metricslab.learning.built_in import BuiltIn
from metricslab.learning.checkpoint_form import checkpoint_form
from metricslab.learning.course import AFTER, Course
from metricslab.learning.practice import Topics, next_question
from metricslab.learning.progress_view import ProgressView, current_progress, solved_copy

if TYPE_CHECKING:
    from metricslab.checking.assessment_form import AssessmentForm
    from metricslab.checking.form import Form

__all__ = ["catalog", "checkpoint", "drill", "practice", "progress", "solved_copy"]

BUILT_IN = BuiltIn(Path(__file__).parent, __name__)
COURSE = Course(BUILT_IN.folder / "course.toml", BUILT_IN)
in_order, misconceptions = BUILT_IN.in_order, BUILT_IN.misconceptions


def given_course(folder: Path | None = None) -> Course:
    """The one that `start` gave this folder, or the running notebook's."""
    return remembered.course_in(folder or remembered.lessons_folder(), BUILT_IN) or COURSE


def __getattr__(topic: str) -> ModuleType:
    """An instructor's lesson is imported from here, as ours are."""
    if topic not in BUILT_IN.lessons and (
        lesson := remembered.own_lesson_in(remembered.lessons_folder(), topic, BUILT_IN)
    ):
        return lesson.code
    raise AttributeError(f"module {__name__!r} has no attribute {topic!r}")


def catalog() -> dict[str, Exercise]:
    """Every exercise of the course by its id, in the order of the lessons."""
    return dict(given_course().exercises)


def practice(topic: Topics | None = None, *, seed: int | None = None) -> Exercise:
    """A fresh exercise, with the usual `check`, `hint` and `solution`.

    `topic` is a lesson's name or number, one kind of question, such as "recall", or a list of them.
    The same topic and seed always give the same question. With no seed, it favours the mistakes
    that you have made, and with no topic it comes from the lessons that you have worked on.
    """
    return next_question(given_course(), topic, seed)


def drill(topic: Topics | None = None) -> "Form":
    """Click through one `practice` question after another."""
    from metricslab.checking.form import Form

    return Form(practice(topic), following=lambda: practice(topic))


def checkpoint(part: int | str, when: str = AFTER) -> "AssessmentForm":
    """Questions on one part of the course, marked when all have been answered.

    `when` is "before" or "after" the part's lessons. Each form can be handed in once.
    """
    return checkpoint_form(given_course(), part, when)


def progress() -> ProgressView | Note:
    """Where you stand: each lesson's exercises, the mistakes that recur, and what to do next."""
    return current_progress(given_course())
