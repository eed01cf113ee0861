"""Find the one change that puts a learner's own sum right. That much can be stated as fact."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, combinations
from operator import add, sub

from metricslab.checking.arithmetic import (
    SYMBOLS,
    Step,
    Term,
    numbers_in,
    parsed,
    steps_of,
    swapped,
    terms_of,
    written,
)
from metricslab.checking.rounding import agrees, is_same, is_whole, rounds_to
from metricslab.checking.slip_names import Slip
from metricslab.checking.verdict import Cause

# The searches grow as a power of the numbers in a sum.
_MOST_NUMBERS = 12
_MOST_NUMBERS_FOR_TWO_PAIRS = 7

Repairs = Iterator[tuple[Term, Cause]]


def _mends(typed: Term, mended: Term, right: float) -> bool:
    """Exactly, unless the learner's numbers were rounded and the change is what brings it near."""
    is_rounded = not all(map(is_whole, numbers_in(mended))) and not rounds_to(typed.value, right, 2)
    return rounds_to(mended.value, right, 2) if is_rounded else is_same(mended.value, right)


def _is_in(workings: Sequence[Step], number: float) -> bool:
    values = (term.value for working in workings for term in terms_of(working))
    return math.isfinite(number) and any(agrees(number, value) for value in (1, 100, *values))


def brackets(typed: Term, right: float, workings: Sequence[Step]) -> list[Cause]:
    """Their own sum, if one or two more pairs of brackets are all that it lacks."""
    text = written(typed)
    numbers = [match.span() for match in re.finditer(r"(?<!\w)\d[\d.]*(?:e[+-]\d+)?", text)]
    if len(numbers) > _MOST_NUMBERS:
        return []
    spans = [(start, end) for (start, _), (_, end) in combinations(numbers, 2)]
    spans = sorted((s for s in spans if _is_balanced(text[s[0] : s[1]])), key=lambda s: s[1] - s[0])
    pairs = combinations(spans, 2) if len(numbers) <= _MOST_NUMBERS_FOR_TWO_PAIRS else ()
    for chosen in (*([span] for span in spans), *pairs):
        marks = sorted(mark for span in chosen for mark in zip(span, "()", strict=True))
        mended = text
        for place, bracket in reversed(marks):
            mended = mended[:place] + bracket + mended[place:]
        # So many bracketings come near by chance that each pair must then hold a part of ours.
        inside = (parsed(text[start:end]).value for start, end in chosen)
        if _mends(typed, term := parsed(mended), right) and (
            is_same(term.value, right) or all(_is_in(workings, one) for one in inside)
        ):
            return [Cause(Slip.BRACKETS, f"Your sum needs brackets: `{mended}`.")]
    return []


def _is_balanced(text: str) -> bool:
    depths = list(accumulate((character == "(") - (character == ")") for character in text))
    return min(depths) == depths[-1] == 0


def one_part(typed: Term, workings: Sequence[Step], examples: Mapping[str, Term]) -> list[Cause]:
    """The smallest part of their sum that is off, where every other number is in a working."""
    if not workings or len(numbers_in(typed)) > _MOST_NUMBERS:
        return []
    is_ours = partial(_is_in, workings)
    for part in sorted(terms_of(typed), key=lambda t: (is_ours(t.value), len(terms_of(t)))):
        numbers = (r for w in workings for r in _other_numbers(typed, part, w, examples))
        for mended, cause in (*_other_operations(typed, part), *numbers):
            if _mends(typed, mended, workings[0].value) and all(map(is_ours, numbers_in(mended))):
                return [cause]
    return []


def _other_operations(typed: Term, part: Term) -> Repairs:
    if part.operator not in SYMBOLS:
        return
    left, right = part.parts
    if part.operator in (add, sub):
        for kept, extra in [(left, right), (right, left)][: 2 if part.operator is add else 1]:
            text = f"In your sum, `{written(extra)}` does not belong."
            yield swapped(typed, {part: kept}), Cause(Slip.EXTRA_NUMBER, text)
    text = f"In your sum, `{written(part)}` is the wrong way round."
    yield swapped(typed, {part: Term(part.operator, right, left)}), Cause(Slip.REVERSED, text)
    text = f"In `{written(part)}`, the `{SYMBOLS[part.operator][0]}` is the wrong operation."
    for operator in SYMBOLS:
        yield swapped(typed, {part: Term(operator, left, right)}), Cause(Slip.WRONG_OPERATION, text)


def _other_numbers(typed: Term, part: Term, working: Step, examples: Mapping[str, Term]) -> Repairs:
    """With one of the working's numbers in the place of this part, or of each copy of it."""
    if part is typed:
        return
    copies = [term for term in terms_of(typed) if written(term) == written(part)]
    figures = [term for term in terms_of(working) if not term.parts]
    for wanted in [*steps_of(working)[:-1], *figures]:
        for changed in dict.fromkeys([(part,), tuple(copies)]):
            mended = swapped(typed, dict.fromkeys(changed, wanted.value))
            if rounds_to(mended.value, working.value, 2) and not agrees(part.value, wanted.value):
                yield mended, _blamed(part, wanted, working, examples)


def _blamed(part: Term, wanted: Term, working: Step, examples: Mapping[str, Term]) -> Cause:
    theirs = written(part)
    ask = wanted.question if isinstance(wanted, Step) else "Check it against the question."
    for name, example in examples.items() if len(theirs.strip("0.")) > 1 else ():
        pairs = zip(steps_of(working), steps_of(example), strict=False)
        if any(ours is wanted and agrees(part.value, its.value) for ours, its in pairs):
            return Cause(Slip.EXAMPLE, f"Your `{theirs}` is from {name}. {ask}")
    is_miscount = getattr(wanted, "whole", False) and abs(part.value - wanted.value) == 1
    slip = Slip.MISCOUNT if is_miscount else Slip.WRONG_NUMBER
    return Cause(slip, f"In your sum, `{theirs}` is off. {ask}")
