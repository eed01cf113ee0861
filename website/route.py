"""Which parts of a lesson a reader of the ★ route alone can do without."""

from collections.abc import Iterator, Sequence

from metricslab.authoring.lesson_parts import Part
from metricslab.authoring.lesson_units import GOING_FURTHER, OWN_WORDS
from metricslab.checking import Exercise
from metricslab.learning.lesson import Lesson


def are_extra(lesson: Lesson | None, parts: Sequence[Part]) -> Iterator[bool]:
    """For each part, whether it is off the route. A lesson with no stars has no route.

    Those are an exercise with no star and its discussion, "Going further", and a cell that is
    tagged "extra". On a unit's heading, the tag stands for the whole unit.
    """
    if not lesson or not any(exercise.core for exercise in lesson.exercises):
        yield from (False for _ in parts)
        return
    in_extra_unit = after_extra_question = False
    for part in parts:
        tags = part.tags
        if part.role == "unit":
            in_extra_unit = "extra" in tags or part.text.startswith(f"## {GOING_FURTHER}")
        elif part.text.startswith(f"## {OWN_WORDS}"):
            in_extra_unit = False
        if part.about:
            after_extra_question = isinstance(part.about, Exercise) and not part.about.core
        is_of_question = bool(part.about) or "discussion" in tags
        yield in_extra_unit or "extra" in tags or (is_of_question and after_extra_question)
