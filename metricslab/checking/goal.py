"""Exercises that any answer with the right property passes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from inspect import getattr_static
from typing import Any

from metricslab.checking.exercise import Exercise
from metricslab.checking.markable import Field
from metricslab.checking.markup import as_code, brief, quoted
from metricslab.checking.mistake import Text, plain_name, worded
from metricslab.checking.reading import Unreadable, read_number
from metricslab.checking.slip_names import SLIPS
from metricslab.checking.verdict import Unmarked, Verdict
from metricslab.frontend.provenance import has_read_a_setting


@dataclass(frozen=True)
class Condition:
    """Something that must hold of the answer, and what to say when it does not.

    `fails_on` is an answer that meets the conditions before this one and fails here.
    With a `name`, progress counts the failure as a mistake.
    """

    holds: Callable[[Any], Any]
    feedback: Text
    fails_on: Any
    name: str = ""


@dataclass(eq=False, repr=False, kw_only=True)
class Goal(Exercise):
    """An answer passes if it meets every condition. `example` is one that does.

    `read` turns what the learner gave into what the conditions take (by default, a number), and
    raises ValueError with a message for the learner if it cannot. `aim` is the goal in a few
    words, for an explorer that is given this exercise as its `goal=`.
    """

    conditions: Sequence[Condition]
    example: Any
    read: Callable[[Any], Any] = read_number
    aim: str = ""

    def submit(self, answer: object) -> Verdict:
        """An explorer cannot undo a solved exercise, since it may have moved on to the next.

        One that nobody has moved since its cell ran is not a new attempt.
        """
        if getattr_static(answer, "_is_shown", False) is not True and not has_read_a_setting():
            return super().submit(answer)
        verdict, solved_by = self.mark(answer), self.solved_by()
        setting = as_code(self.reads_as(answer))
        if solved_by and verdict.status != "correct":
            earlier = f"You answered {as_code(solved_by)} earlier."
            now = f"The explorer is now at {setting}, which would not meet this goal."
            return Verdict("correct", f"{self.why}\n\n{earlier} {now}")
        is_first_right = verdict.status == "correct" and not solved_by
        if is_first_right or getattr_static(answer, "_is_moved", True):
            verdict = super().submit(answer)
        where = f"Checked with the explorer at {setting}."
        return replace(verdict, feedback=f"{verdict.feedback}\n\n{where}")

    def is_met_by(self, answer: object) -> bool:
        value = self.read(answer)
        return all(condition.holds(value) for condition in self.conditions)

    def solved_by(self) -> str | None:
        """The right answer on record, as it was read."""
        earlier = self._earlier()
        return earlier.answer if earlier and earlier.event == "correct" else None

    def _read(self, answer: Any) -> Any:
        try:
            return self.read(answer)
        except (ValueError, TypeError) as reason:
            raise Unreadable(str(reason)) from reason

    def _judge(self, value: Any) -> Verdict:
        for condition in self.conditions:
            if not condition.holds(value):
                names = (plain_name(condition.name),) if condition.name else ()
                kind = Unmarked if condition.name in SLIPS else Verdict
                return kind("wrong", worded(condition.feedback, value), names)
        return Verdict("correct", self.why)

    def _describe(self, answer: object, verdict: Verdict) -> str:
        return self.reads_as(answer)

    def reads_as(self, answer: object) -> str:
        """What was read, since an explorer is the same object wherever its slider stands."""
        try:
            return brief(self.read(answer))
        except Exception:
            return brief(answer)

    def fields(self) -> list[Field]:
        is_number = isinstance(self.example, int | float)
        return [{"kind": "text", "label": "Your answer"}] if is_number else []

    def _right_answer(self) -> object:
        return self.example

    def _answer_in_words(self) -> str:
        return f"One answer that works is {quoted(self.example)}."

    def _flaws(self) -> Iterator[str]:
        for number, condition in enumerate(self.conditions, 1):
            own = worded(condition.feedback, self.read(condition.fails_on))
            if self._verdict_on(condition.fails_on).feedback != own:
                yield f"{condition.fails_on!r} does not get the feedback of condition {number}."
