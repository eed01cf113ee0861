"""An explorer's goal: a text with its test, or an exercise that takes the explorer as an answer."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class Exercise(Protocol):
    """What an explorer needs of a `checking.Goal`, which this layer does not import.

    It may read the explorer's state, except for the calibration explorer's `scores`.
    """

    aim: str
    question: str

    def is_met_by(self, answer: object) -> bool: ...

    def solved_by(self) -> str | None: ...

    def reads_as(self, answer: object) -> str: ...


Aim = tuple[str, Callable[..., Any]] | Exercise


def as_aim(goal: Any) -> Aim | None:
    """What was given as `goal=`, if it is one of the two kinds."""
    match goal:
        case None | Exercise():
            return goal
        case (str(text), test) if callable(test):
            return text, test
    raise TypeError(
        'goal must be a pair of text and function, such as ("Miss nobody", lambda c: c.fn == 0), '
        "or a Goal exercise."
    )
