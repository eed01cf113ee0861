"""A goal that reads its own part of a project, once the steps before it have passed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metricslab.checking import Goal, Verdict
from metricslab.checking.markup import brief, listed
from metricslab.checking.reading import Unreadable, is_blank
from metricslab.exercises import misconceptions
from metricslab.exercises.project.leaks import examine
from metricslab.exercises.project.work import Work


class Unchecked(Verdict):
    """The step passes, but it rests on scores that may have a leak."""

    _look = ("○ **No fault found.**", "0,114,178")


@dataclass(eq=False, repr=False, kw_only=True)
class ProjectStep(Goal):
    """The answer is one dictionary for the whole project. This step reads the names in `takes`.

    Each check judges the earlier steps again, so a change to one reaches every later one.
    `rests_on` names the scores that must be shown free of a leak before it says "Correct".
    """

    takes: Sequence[str]
    after: "ProjectStep | None" = None
    rests_on: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.read = self._work
        self._so_far: list[ProjectStep] = [*(self.after._so_far if self.after else []), self]

    def _work(self, answer: Any) -> Work:
        if not isinstance(answer, Mapping):
            raise ValueError("Hand in the dictionary `work`, as in `.check(work)`.")
        work = Work()
        work.model = answer.get("model")
        for number, step in enumerate(self._so_far, 1):
            # A baseline that was left out is a mistake with a name of its own.
            if absent := [f"`{n}`" for n in step.takes if n not in answer and n != "baseline"]:
                raise ValueError(f"`work` has no {listed(absent, 'or')}. Run step {number}'s cell.")
            try:
                for name in step.takes:
                    work.take(name, answer.get(name))
                if step is not self and (verdict := step._own_verdict(work)).status != "correct":
                    raise Unreadable(verdict.feedback)
            except ValueError as reason:
                if step is self:
                    raise
                raise ValueError(f"Step {number} must pass first.\n\n{reason}") from reason
        return work

    def _own_verdict(self, work: Work) -> Verdict:
        """Refitting is slow, so it waits until the scores have no other fault."""
        verdict = super()._judge(work)
        if verdict.status != "correct" and misconceptions.scores_too_good not in verdict.mistakes:
            return verdict
        for name in set(self.takes) & set(self.rests_on):
            outcome, feedback = examine(work, name)
            if outcome == "leak":
                return Verdict("wrong", feedback, (misconceptions.leakage_overlooked,))
            if outcome == "unknown" and verdict.status == "correct":
                return Unchecked("correct", feedback)
        return verdict

    def _judge(self, work: Work) -> Verdict:
        verdict = self._own_verdict(work)
        earlier = [name for name in self.rests_on if name not in self.takes]
        if verdict.status == "correct":
            for number, step in reversed(list(enumerate(self._so_far, 1))):
                for name in set(step.takes) & set(earlier):
                    if examine(work, name).outcome != "sound":
                        doubt = (
                            f"This step rests on `{name}`, where the check cannot rule out a leak."
                        )
                        return Unchecked("correct", f"{doubt} Step {number} says what it needs.")
        return verdict

    def _verdict_on(self, answer: object) -> Verdict:
        if not isinstance(answer, Mapping):
            return super()._verdict_on(answer)
        # After Run All, `work` holds the blanks of later steps too.
        given = {n: answer[n] for step in self._so_far for n in step.takes if n in answer}
        for number, step in reversed(list(enumerate(self._so_far, 1))):
            if gaps := [f"`{name}`" for name in step.takes if _has_blank(given.get(name))]:
                cell = "this cell" if step is self else f"step {number}'s cell, and then this one"
                return Verdict(
                    "blank", f"Fill in {listed(gaps)} in place of `...`, and run {cell}."
                )
        model = answer.get("model")  # a step can pass without one
        return super()._verdict_on(given | {"model": None if is_blank(model) else model})

    def reads_as(self, answer: Any) -> str:
        """For the progress file, which gets the lengths of a learner's columns and not the data."""
        work = self._work(answer)
        values = {name: getattr(work, name) for name in self.takes}
        return brief({n: len(v) if isinstance(v, np.ndarray) else v for n, v in values.items()})

    def _answer_in_words(self) -> str:
        return "That is one way. Other choices pass too."


def _has_blank(value: Any) -> bool:
    """`is_blank` does not look inside arrays or long lists."""
    if getattr(value, "dtype", None) == np.dtype(object) and hasattr(value, "__array__"):
        value = np.ravel(value).tolist()
    return any(map(is_blank, value)) if isinstance(value, list | tuple) else is_blank(value)
