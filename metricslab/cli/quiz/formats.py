"""What is to be written, and what a file format must offer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from metricslab.learning.generator import Generator, Question
from metricslab.learning.lesson import Lesson

BANK_VARIANTS = 20
T = TypeVar("T")


class Group(NamedTuple):
    """The variants of one kind."""

    kind: Generator
    lesson: Lesson
    questions: Sequence[Question]

    def each_as(self, convert: Callable[[Question], T]) -> list[T]:
        """This runs the rest of an instructor's code, such as feedback, so errors are placed."""
        with self.kind.guard():
            return list(map(convert, self.questions))


class Quiz(NamedTuple):
    """A group for each kind that was asked for."""

    course_title: str
    groups: Sequence[Group]

    @property
    def lessons(self) -> list[Lesson]:
        return list(dict.fromkeys(group.lesson for group in self.groups))


@dataclass(frozen=True, kw_only=True)
class Format:
    """`holds` is what its file is called. `wrote` says whether a file is one of our own."""

    name: str
    suffixes: Sequence[str]
    encode: Callable[[Quiz], bytes]
    wrote: Callable[[Path], bool]
    next_step: str
    holds: str = "question bank"
    default_variants: int = BANK_VARIANTS
    most_decimals: float = math.inf
    check_installed: Callable[[], None] = lambda: None
