"""A goal that reads its own part of a project, once the steps before it have passed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metricslab.checking import Goal, Verdict
from metricslab.checking.markup import brief, listed
from metricslab.checking.reading import Unreadable, is_blank
from metricslab.exercises.project.work import Work


@dataclass(eq=False, repr=False, kw_only=True)
class ProjectStep(Goal):
    """The answer is one dictionary for the whole project. This step reads the names in `takes`.

    Nothing is kept between checks, so a change to an early step reaches every later one.
    """

    takes: Sequence[str]
    after: "ProjectStep | None" = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.read = self._work
        self._so_far: list[ProjectStep] = [*(self.after._so_far if self.after else []), self]

    def _work(self, answer: Any) -> Work:
        if not isinstance(answer, Mapping):
            raise ValueError("Hand in the dictionary `work`, as in `.check(work)`.")
        work = Work()
        for number, step in enumerate(self._so_far, 1):
            # A baseline that was left out is a mistake with a name of its own.
            if absent := [f"`{n}`" for n in step.takes if n not in answer and n != "baseline"]:
                raise ValueError(f"`work` has no {listed(absent, 'or')}. Run step {number}'s cell.")
            try:
                for name in step.takes:
                    work.take(name, answer.get(name))
                if step is not self and (verdict := step._judge(work)).status != "correct":
                    raise Unreadable(verdict.feedback)
            except ValueError as reason:
                if step is self:
                    raise
                raise ValueError(f"Step {number} must pass first.\n\n{reason}") from reason
        return work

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
        return super()._verdict_on(given)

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
