"""A question as any LMS needs it, and what a file format must offer."""

import html
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from metricslab.checking import Choice, Number
from metricslab.checking.markup import to_html
from metricslab.cli.quiz.marking import Marking, marking_of
from metricslab.exercises import COURSE
from metricslab.learning.generator import Generator, Question
from metricslab.learning.lesson import Lesson

ANY_OTHER_NUMBER = (
    "That is not the answer. Check that you typed one number, and that you rounded only at the "
    "end. Then compare your working with the solution."
)
# An LMS has none of our CSS. Canvas keeps these properties when it cleans the HTML.
_RULED = 'style="border:1px solid #888;'
_RESTYLED = {
    '<table style="': '<table style="border-collapse:collapse;',
    '<th style="': f"<th {_RULED}",
    '<td style="': f"<td {_RULED}",
}
# What text2qti or Moodle would take for a formula, code, an emoticon such as (n), or an answer box.
_SPECIAL = re.compile(r"[$\\`]|\((?=\w\))|_(?=____)")


class Option(NamedTuple):
    """One option of a multiple choice. Its text is plain, and its feedback is Markdown."""

    text: str
    is_right: bool
    feedback: str


@dataclass(frozen=True)
class Item:
    """One variant. `question` and `solution` are Markdown."""

    name: str
    question: str
    solution: str
    answers: Marking | list[Option]

    @classmethod
    def of(cls, name: str, question: Question) -> Self:
        solution = "\n\n".join(question.solution_steps())
        if isinstance(question, Choice):
            verdicts = {text: question._judge([text]) for text in question._menus[0]}
            options = [Option(t, v.status == "correct", v.feedback) for t, v in verdicts.items()]
            return cls(name, question.question, solution, options)
        asked = f"{question.question}\n\n*{_what_to_type(question)}*"
        return cls(name, asked, solution, marking_of(question))


@dataclass(frozen=True)
class Group:
    """The variants of one kind, from which the LMS draws one for each student."""

    name: str
    lesson: Lesson
    items: list[Item]

    @classmethod
    def of(cls, kind: Generator, questions: Sequence[Question]) -> Self:
        width = len(str(len(questions)))  # so that the names sort in order
        items = [Item.of(f"{kind.name} {n:0{width}}", q) for n, q in enumerate(questions, 1)]
        return cls(kind.name, COURSE.lesson_of_kind[kind.name], items)


@dataclass(frozen=True, kw_only=True)
class Format:
    """A kind of file that an LMS imports. `wrote` says whether a file is one of our own."""

    name: str
    suffix: str
    encode: Callable[[Sequence[Group]], bytes]
    wrote: Callable[[Path], bool]
    next_step: str
    most_decimals: float = math.inf
    check_installed: Callable[[], None] = lambda: None


def _what_to_type(question: Number) -> str:
    """An LMS reads no fractions or sums, and Moodle may take 1,200 for 1.2."""
    if question._is_count:
        return "Type a whole number, in digits alone: no commas, spaces or words."
    form = "Type one number, with no fraction, % sign or thousands separator."
    decimals = question._decimals_to_tell()
    is_said = decimals == 3 and "three decimals" in question.question
    keep = "" if is_said else f", and keep at least {decimals} decimals"
    return f"{form} Round only at the end{keep}."


def from_markdown(text: str) -> str:
    """HTML that needs no style sheet."""
    page = re.sub(r'<p style="[^"]*">', "<p>", to_html(text))
    for ours, theirs in _RESTYLED.items():
        page = page.replace(ours, theirs)
    return _inert(page)


def from_plain(text: str) -> str:
    """HTML that shows just this text."""
    return _inert(html.escape(text, quote=False))


def _inert(page: str) -> str:
    return _SPECIAL.sub(lambda match: f"&#{ord(match[0])};", page)
