"""A page to print: questions with room for working, and then their key."""

import hashlib
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, Self

import jinja2

from metricslab.checking import Choice
from metricslab.checking.markable import Field
from metricslab.checking.markup import to_html
from metricslab.cli.quiz.answer_key import Key
from metricslab.cli.quiz.formats import Format, Quiz
from metricslab.core.web_page import SUFFIXES
from metricslab.learning.generator import Question

# Not the start of our other pages, so that no command replaces what another wrote.
_OUR_START = '<!DOCTYPE html><html lang="en" class="metricslab-worksheet">'
_LINES_FOR_A_CHOICE = 2
_FEWEST_LINES, _MOST_LINES = 5, 8  # between these, a sum gets a line for each of its steps


class Task(NamedTuple):
    """A question on paper. It has `menus` to tick, or else a number to give to some `decimals`."""

    question: str
    lines: int
    key: Key
    menus: list[Field]
    decimals: int = 0

    @classmethod
    def of(cls, question: Question) -> Self:
        key = Key.of(question)
        if isinstance(question, Choice):
            return cls(question.question, _LINES_FOR_A_CHOICE, key, question.fields())
        lines = min(max(len(question._steps()), _FEWEST_LINES), _MOST_LINES)
        decimals = 0 if question._is_count else question._decimals_to_tell()
        return cls(question.question, lines, key, [], decimals)


def _encode(quiz: Quiz) -> bytes:
    # One of each kind in turn, so that no question is answered by copying the method above it.
    rounds = zip_longest(*(group.each_as(Task.of) for group in quiz.groups))
    tasks = [task for round_ in rounds for task in round_ if task]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["markdown"] = _on_paper
    page = environment.get_template("worksheet.html").render(
        start=_OUR_START, quiz=quiz, tasks=tasks, code=_code_of(tasks)
    )
    return page.encode()


def _on_paper(markdown: str) -> str:
    """No line ends in the middle of a fraction."""
    return to_html(markdown).replace(" / ", "&nbsp;/&nbsp;")


def _code_of(tasks: list[Task]) -> str:
    """It pairs a sheet with its key, and is made only of what the learner sees."""
    asked = repr([(task.question, task.menus) for task in tasks])
    return hashlib.sha256(asked.encode()).hexdigest()[:4].upper()


def _wrote(path: Path) -> bool:
    return path.read_bytes().startswith(_OUR_START.encode())


FORMAT = Format(
    name="a worksheet",
    suffixes=SUFFIXES,
    encode=_encode,
    wrote=_wrote,
    next_step="Open it in a browser, and print it. The key is on the last pages, so give the "
    "class only the pages before it, and not the file.",
    holds="worksheet",
    default_variants=1,
)
