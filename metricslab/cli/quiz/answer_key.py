"""What a worksheet's key says of one question. Each verdict comes from the checker."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

from metricslab.checking import Choice, Number
from metricslab.checking.rounding import places, rounded
from metricslab.checking.slip_names import SLIPS, Slip
from metricslab.checking.verdict import Unsure
from metricslab.learning.generator import Question

_MOST_WRONG_NUMBERS = 4
_ONLY_AT_A_KEYBOARD = (Slip.BRACKETS, Slip.BRACKETS_BELOW)


class Wrong(NamedTuple):
    """A wrong answer in plain text, and in Markdown each cause that gives it."""

    answer: str
    causes: list[str]


class Key(NamedTuple):
    """`answer` is plain text, and `worked` is Markdown."""

    answer: str
    worked: str
    wrong: list[Wrong]

    @classmethod
    def of(cls, question: Question) -> Self:
        worked = question.worked or question.why
        if isinstance(question, Choice):
            return cls(_picked(question, question.answer), worked, _wrong_picks(question))
        wrong = list(islice(_wrong_numbers(question), _MOST_WRONG_NUMBERS))
        return cls(_written(question, question._expected), worked + _more_exactly(question), wrong)


def _more_exactly(question: Number) -> str:
    """A working that ends on 0.8065 would seem to say that the answer, 0.806, is wrong."""
    value, decimals = abs(question._expected), question._decimals_to_tell()
    if rounded(rounded(value, decimals + 1), decimals) == rounded(value, decimals):
        return ""
    return f"\n\nMore exactly, it is {question._expected:.{decimals + 3}f}."


def _picked(question: Choice, answer: object) -> str:
    return "; ".join(question._read(answer)) or "Nothing ticked"


def _wrong_picks(question: Choice) -> list[Wrong]:
    answers = map(question._example_of, question.mistakes)
    return [Wrong(_picked(question, one), [question._verdict_on(one).feedback]) for one in answers]


def _wrong_numbers(question: Number) -> Iterator[Wrong]:
    """Ideas before slips, and the likeliest first. A number that shows no cause is left out."""
    made = sorted(question._wrong_values, key=lambda pair: pair[0].name in SLIPS)
    by_hand = (value for mistake, value in made if mistake.name not in _ONLY_AT_A_KEYBOARD)
    for answer in dict.fromkeys(_written(question, value) for value in by_hand):
        verdict = question._verdict_on(answer)
        if isinstance(verdict, Unsure):
            causes = [said for name, said in verdict.causes if name not in _ONLY_AT_A_KEYBOARD]
        else:
            causes = [verdict.feedback] if verdict.mistakes and verdict.is_attempt else []
        if causes:
            yield Wrong(answer, causes)


def _written(question: Number, value: float) -> str:
    """As a learner would: to the decimals that were asked for, or more if it is very small."""
    decimals = max(question._decimals_to_tell(), places(value, question.digits))
    digits = f"{rounded(abs(value), decimals):.{decimals}f}".rstrip("0").rstrip(".")
    return f"−{digits}" if value < 0 and digits != "0" else digits
