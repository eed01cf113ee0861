"""One cell of a lesson, before it is made into a notebook's cell or a block of a page."""

from collections.abc import Sequence
from typing import NamedTuple

from metricslab.checking import Exercise, Prediction


class Part(NamedTuple):
    """A cell, the link that should lead to it, and the exercise or prediction that it is about.

    A "writing" cell is a box for the learner's words. A cell with a `name` is there to be changed.
    `result_of` is the id of the prediction that its output would give away.
    """

    kind: str
    text: str
    link: str = ""
    about: Exercise | Prediction | None = None
    solution: str = ""
    name: str = ""
    result_of: str = ""
    tags: Sequence[str] = ()  # of its cell in the source

    @property
    def role(self) -> str:
        """It is "unit" for prose that begins a unit, and "learned" for prose that ends one."""
        return next((tag for tag in self.tags if tag in ("unit", "learned")), "")

    @property
    def is_folded(self) -> bool:
        return "folded" in self.tags
