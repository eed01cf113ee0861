"""Derive the slips of arithmetic that a working allows, by making each one in it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from operator import add, mul, neg, sub, truediv
from typing import NamedTuple

from metricslab.checking.arithmetic import (
    SYMBOLS,
    Operator,
    Step,
    Term,
    bare,
    given,
    parsed,
    rebuilt,
    steps_of,
    swapped,
    swapped_anywhere,
    terms_of,
    written,
)
from metricslab.checking.rounding import cut_off, is_whole, places, rounded
from metricslab.checking.slip_names import Slip

_MISTAKEN_FOR: dict[Operator, list[Operator]] = {
    add: [sub, mul],
    sub: [add],
    mul: [add, truediv],
    truediv: [mul],
    math.pow: [mul],
}
_MOST_TERMS_COMBINED = 6


class Slipped(NamedTuple):
    """The working with one slip in it, and where: a step's question, or the sum as it was done."""

    slip: Slip
    working: Term
    where: str = ""


def common_slips(working: Step, examples: Sequence[Step]) -> Iterator[Slipped]:
    """Those that two matching digits are evidence for, likeliest first."""
    yield from _brackets_left_out(working)
    for step in steps_of(working)[:-1]:
        yield Slipped(Slip.STOPPED_EARLY, step, step.question)
    yield from _parts_of_sums(working)
    for example in examples:
        yield from _from_an_example(working, example)
    yield from _miscounts(working)
    for rounding in (partial(rounded, decimals=1), partial(cut_off, decimals=2)):
        for rough in _with_rounded_steps(working, rounding):
            yield Slipped(Slip.ROUNDED_EARLY, rough)
    for factor in (10, 0.1, 0.01, 0.001):
        yield Slipped(Slip.DECIMAL_POINT, given(working.value * factor))
    yield Slipped(Slip.SIGN, given(-working.value))
    if working.bounds == (0, 1):
        yield Slipped(Slip.TAKEN_FROM_ONE, 1 - working)


def rare_slips(working: Step, numbers: Sequence[float]) -> Iterator[Slipped]:
    """Those that are so many that only a closer match is evidence. `numbers` are lying about."""
    for term, step in _with_their_steps(working):
        for slip, changed in _misworked(term):
            yield Slipped(slip, swapped(working, {term: changed}), step.question)
    for term, step in _with_their_steps(working):
        if term.operator is sub and term.parts[0].value == 1:
            rest = swapped(working, {term: term.parts[1]})
            yield Slipped(Slip.TAKEN_FROM_ONE, rest, step.question)
    for step in steps_of(working)[:-1]:
        if step.bounds == (0, 1):
            yield Slipped(Slip.TAKEN_FROM_ONE, swapped(working, {step: 1 - step}), step.question)
    for term, step in _with_their_steps(working):
        for factor in (10, 0.1, 100) if not term.parts and not is_whole(term.value) else ():
            moved = swapped(working, {term: term.value * factor})
            yield Slipped(Slip.DECIMAL_POINT, moved, step.question)
    if bare(working).operator is truediv:
        yield Slipped(Slip.INTEGER_DIVISION, given(math.floor(working.value)))
    yield from _digits_exchanged(working)
    steps = steps_of(working)
    lying_about = [*numbers, *(n for step in steps for n in (*step.among, step.value))][:-1]
    yield from _wrong_numbers(working, list(dict.fromkeys(lying_about)))


def fair_roundings(working: Step) -> Iterator[Term]:
    """The right method, from steps that are rounded as a lesson itself would round them."""
    for digits in (2, 3):
        yield from _with_rounded_steps(working, partial(_to_digits, digits=digits))
    counts = [step for step in steps_of(working)[:-1] if step.whole]
    for ties_go in (1e-9, -1e-9):
        to_whole = partial(lambda value, nudge: round(value + nudge), nudge=ties_go)
        for chosen in (counts, *([count] for count in counts)):
            yield _with_rounded(working, chosen, to_whole)


def _to_digits(value: float, digits: int) -> float:
    return rounded(value, places(value, digits))


def _with_rounded_steps(working: Step, rounding: Callable[[float], float]) -> Iterator[Term]:
    steps = steps_of(working)[:-1]
    results = [term for term in terms_of(working) if term.parts and bare(term) is not bare(working)]
    selections: list[Sequence[Term]] = [steps, results, *([step] for step in steps)]
    for chosen in selections:
        yield _with_rounded(working, chosen, rounding)


def _with_rounded(
    working: Term, chosen: Sequence[Term], rounding: Callable[[float], float]
) -> Term:
    def change(old: Term, new: Term) -> Term:
        if old not in chosen or not math.isfinite(new.value):
            return new
        return given(rounding(new.value) or new.value)  # nobody rounds a step away to 0

    return rebuilt(working, change)


def _with_their_steps(term: Term) -> list[tuple[Term, Step]]:
    """Each term that is no step, with the step whose own sum it is in."""

    def own_terms(term: Term) -> Iterator[Term]:
        if not isinstance(term, Step):
            yield term
            for part in term.parts:
                yield from own_terms(part)

    return [(own, step) for step in steps_of(term) for own in own_terms(step.parts[0])]


def _brackets_left_out(working: Step) -> Iterator[Slipped]:
    sums = [term for term in terms_of(working) if term.operator in SYMBOLS]
    right = written(working)
    bracketed = [term for term in sums if written(working, [term]) != right]
    for chosen in (*([term] for term in bracketed), *combinations(bracketed, 2), bracketed):
        if chosen:
            text = written(working, chosen)
            yield Slipped(Slip.BRACKETS, parsed(text), text)


def _addends(term: Term) -> list[Term]:
    """The terms of `a + b - c`, as `a`, `b` and `-c`."""
    if term.operator not in (add, sub):
        return [term]
    left, right = term.parts
    return [*_addends(left), right if term.operator is add else -right]


def _parts_of_sums(working: Step) -> Iterator[Slipped]:
    for term, step in _with_their_steps(working):
        addends = _addends(term)
        sizes = range(1, len(addends)) if len(addends) <= _MOST_TERMS_COMBINED else (1, -1)
        for size in sizes:
            for first, *rest in combinations(addends, size % len(addends)):
                if first is addends[0] or first.operator is not neg:
                    part = swapped(working, {term: sum(rest, first)})
                    yield Slipped(Slip.PART_OF_A_SUM, part, step.question)


def _from_an_example(working: Step, example: Step) -> Iterator[Slipped]:
    yield Slipped(Slip.EXAMPLE, example)
    # The ends of two workings pair up even where a longer list has more steps before them.
    for ours, theirs in zip(bare(working).parts, bare(example).parts, strict=False):
        if isinstance(ours, Step):
            yield Slipped(Slip.EXAMPLE, swapped(working, {ours: theirs}), ours.question)
    if len(steps_of(working)) == len(steps_of(example)):
        for ours, theirs in zip(steps_of(working)[:-1], steps_of(example), strict=False):
            yield Slipped(Slip.EXAMPLE, swapped(working, {ours: theirs}), ours.question)


def _miscounts(working: Step) -> Iterator[Slipped]:
    counts = [step for step in steps_of(working) if step.whole and is_whole(step.value)]
    for count in counts:
        for value in (count.value + 1, count.value - 1):
            if value >= 0:
                for changed in swapped_anywhere(working, count, value):
                    yield Slipped(Slip.MISCOUNT, changed, count.question)
    # One item that is put in the wrong group makes two counts wrong.
    groups = [count for count in counts if count.among and not bare(count).parts]
    for gains, loses in permutations(groups, 2):
        if loses.value:
            moved = swapped(working, {gains: gains.value + 1, loses: loses.value - 1})
            yield Slipped(Slip.MISCOUNT, moved, gains.question)


def _misworked(term: Term) -> Iterator[tuple[Slip, Term]]:
    if term.operator is None:
        return
    if term.operator not in (add, sub):
        for part in term.parts[: 2 if term.operator is mul else 1]:
            yield Slip.OPERATION_LEFT_OUT, part
    if term.operator in (sub, truediv, math.pow):
        yield Slip.REVERSED, Term(term.operator, *reversed(term.parts))
    for operator in _MISTAKEN_FOR.get(term.operator, ()):
        yield Slip.WRONG_OPERATION, Term(operator, *term.parts)
    left, right = term.parts[0], term.parts[-1]
    if term.operator in (add, sub) and left.operator is mul:
        yield Slip.BRACKETS_MISPLACED, left.parts[0] * Term(term.operator, left.parts[1], right)
    if term.operator in (add, sub) and right.operator in (mul, truediv):
        inner = Term(term.operator, left, right.parts[0])
        yield Slip.BRACKETS_MISPLACED, Term(right.operator, inner, right.parts[1])
    if term.operator is math.pow and is_whole(left.value) and is_whole(right.value):
        yield Slip.CARET, given(round(left.value) ^ round(right.value))


def _digits_exchanged(working: Step) -> Iterator[Slipped]:
    def exchanges(text: str) -> Iterator[float]:
        for place in range(len(text) - 1):
            if (pair := text[place : place + 2]).isdigit():
                yield float(text[:place] + pair[::-1] + text[place + 2 :])

    for digits in (2, 3):
        for value in exchanges(f"{_to_digits(working.value, digits):.10g}"):
            yield Slipped(Slip.DIGITS_EXCHANGED, given(value))
    for term, step in _with_their_steps(working):
        for value in exchanges(f"{term.value:.0f}") if term.value >= 10 and not term.parts else ():
            yield Slipped(Slip.DIGITS_EXCHANGED, swapped(working, {term: value}), step.question)


def _wrong_numbers(working: Step, numbers: Sequence[float]) -> Iterator[Slipped]:
    """A count in the place of another count, or a share in the place of another share."""
    parts = _with_their_steps(working)
    figures = [(term, step) for term, step in parts if not term.parts and term is not bare(step)]
    for term, step in [*((step, step) for step in steps_of(working)), *figures]:
        for number in numbers:
            if is_whole(number) == is_whole(term.value):
                for changed in swapped_anywhere(working, term, number):
                    yield Slipped(Slip.WRONG_NUMBER, changed, step.question)
    for step in steps_of(working):
        for number in numbers if step.parts[0].operator is add else ():
            if is_whole(number) and is_whole(step.value):
                extra = swapped(working, {step: step + number})
                yield Slipped(Slip.EXTRA_NUMBER, extra, step.question)
