"""The checker's verdicts on a number, as intervals that an LMS can apply."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from metricslab.checking import Number
from metricslab.checking.arithmetic import given
from metricslab.checking.rounding import (
    agrees,
    decimals_of,
    is_rounding,
    is_same,
    is_whole,
    places,
    roundings,
)
from metricslab.checking.slips import fair_roundings
from metricslab.checking.verdict import Unsure, Verdict

_SPARE_DECIMALS = 6  # an interval's centre is this much finer than its width
_AS_A_PERCENTAGE = "Is that a percentage? Type it as a decimal number: divide it by 100."


@dataclass(frozen=True)
class Interval:
    """What to say to any number within `tolerance` of `value`, both ends included."""

    value: Decimal
    tolerance: Decimal
    feedback: str

    def holds(self, number: float) -> bool:
        return abs(_decimal(number, 12) - self.value) <= self.tolerance


@dataclass(frozen=True)
class Marking:
    """The first interval that holds a number decides, in the order of these fields.

    `mistakes` has one interval for each known wrong value. `exceptions` has the roundings that
    those would explain wrongly or not at all, such as one that two methods share.
    """

    right: list[Interval]
    exceptions: list[Interval]
    mistakes: list[Interval]
    percentages: list[Interval]

    @property
    def wrong(self) -> list[Interval]:
        return [*self.exceptions, *self.mistakes, *self.percentages]


def marking_of(question: Number) -> Marking:
    """Each verdict comes from the checker, by a way that leaves no record in anyone's progress."""
    wrong_values = _different([float(value) for _, value in question._wrong_values])
    right = [_around(question, question._expected, question.why)]
    exceptions: list[Interval] = []
    for value in _fair_values(question):
        if _any_holds([*right, *exceptions], value):
            continue
        verdict = question._judge(given(value))
        if verdict.status == "correct" and not any(is_same(value, w) for w in wrong_values):
            right.append(_just(value, verdict.feedback))
        else:
            exceptions.append(_just(value, _in_full(verdict)))

    mistakes = [
        _around(question, w, said) for w in wrong_values if (said := _diagnosed(question, w))
    ]
    for value in (v for wrong in wrong_values for v in _as_written(wrong, question.digits)):
        feedback = _diagnosed(question, value)
        holder = next((interval for interval in mistakes if interval.holds(value)), None)
        is_explained = holder is not None and holder.feedback == feedback
        if feedback and not is_explained and not _any_holds([*right, *exceptions], value):
            exceptions.append(_just(value, feedback))
    return Marking(right, exceptions, mistakes, _percentages(question, right[0]))


def _any_holds(intervals: list[Interval], value: float) -> bool:
    return any(interval.holds(value) for interval in intervals)


def _diagnosed(question: Number, value: float) -> str:
    """Nothing, where the number is no evidence of a cause."""
    found = question.candidates.diagnose(given(value))
    return _in_full(found) if found else ""


def _in_full(verdict: Verdict) -> str:
    """An LMS has no buttons to show the rest of a cause."""
    causes = verdict.causes if isinstance(verdict, Unsure) else ()
    if len(causes) < 2:
        return verdict.feedback
    return "Which did you do?\n\n" + "\n".join(f"- {feedback}" for _, feedback in causes)


def _percentages(question: Number, right: Interval) -> list[Interval]:
    if not question._may_be_a_percentage(100 * question._expected):
        return []
    return [Interval(100 * right.value, 100 * right.tolerance, _AS_A_PERCENTAGE)]


def _fair_values(question: Number) -> Iterator[float]:
    """What the right method may give, when it is rounded at the end or in its steps."""
    if question._is_count:
        return
    exact = float(question._expected)
    yield from (v for v in _as_written(exact, question.digits) if is_rounding(v, exact))
    early = [term.value for working in question._workings for term in fair_roundings(working)]
    for value in _different(list(filter(math.isfinite, early))):
        yield from (v for v in _as_written(value, question.digits) if agrees(v, value))


def _as_written(value: float, digits: int) -> list[float]:
    """The value at each number of decimals, from two significant digits to all of them."""
    whole_digits = len(str(int(abs(value))))
    coarse = range(min(2 - whole_digits, 2), places(value, digits))
    rough = [round(value + nudge, decimals) for decimals in coarse for nudge in (-1e-12, 1e-12)]
    return _different([*rough, *roundings(value, digits)[1:], value])


def _different(values: list[float]) -> list[float]:
    return [v for n, v in enumerate(values) if not any(is_same(v, other) for other in values[:n])]


def _around(question: Number, value: float, feedback: str) -> Interval:
    """Whatever is this value, as finely as the question asks for it."""
    if question._is_count and is_whole(value):
        return Interval(Decimal(round(value)), Decimal(0), feedback)
    return _to_decimals(value, places(value, question.digits), feedback)


def _just(value: float, feedback: str) -> Interval:
    """This number alone or, if it has many digits, as many of them as the checker compares."""
    decimals = decimals_of(value)
    if is_same(value, round(value, decimals)):
        return Interval(_decimal(value, decimals), Decimal(0), feedback)
    return _to_decimals(value, decimals, feedback)


def _to_decimals(value: float, decimals: int, feedback: str) -> Interval:
    half_a_unit = Decimal(5).scaleb(-decimals - 1)
    return Interval(_decimal(value, decimals + _SPARE_DECIMALS), half_a_unit, feedback)


def _decimal(value: float, decimals: int) -> Decimal:
    return Decimal(f"{value:z.{decimals}f}")


def plain(number: Decimal) -> str:
    """With no exponent and no spare zeros."""
    return f"{number.normalize():f}"
