"""A question as any LMS needs it."""

import html
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from metricslab.checking import Choice, Number
from metricslab.checking.markup import to_html
from metricslab.cli.quiz.formats import Group
from metricslab.cli.quiz.marking import Marking, marking_of
from metricslab.learning.generator import Question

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

    question: str
    solution: str
    answers: Marking | list[Option]

    @classmethod
    def of(cls, question: Question) -> Self:
        solution = "\n\n".join(question.solution_steps())
        if isinstance(question, Choice):
            verdicts = {text: question._judge([text]) for text in question._menus[0]}
            options = [Option(t, v.status == "correct", v.feedback) for t, v in verdicts.items()]
            return cls(question.question, solution, options)
        asked = f"{question.question}\n\n*{_what_to_type(question)}*"
        return cls(asked, solution, marking_of(question))


def items_of(group: Group) -> dict[str, Item]:
    """By name, the variants from which the LMS draws one for each student."""
    if any(isinstance(q, Choice) and not isinstance(q.answer, str) for q in group.questions):
        raise ValueError(
            f"{group.kind.name} has blanks or several right options, and a bank takes one pick. "
            "Name the other kinds one by one, or use --format html."
        )
    width = len(str(len(group.questions)))  # so that the names sort in order
    return {
        f"{group.kind.name} {n:0{width}}": item for n, item in enumerate(group.each_as(Item.of), 1)
    }


def _what_to_type(question: Number) -> str:
    """An LMS reads no fractions or sums, and an English Moodle takes 0,393 for 393."""
    if question._is_count:
        return "Type a whole number, in digits alone: no commas, spaces or words."
    form = "Type one number, with no fraction or % sign. Use a decimal point (.), and no commas."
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
