"""Find the one change that puts a learner's own sum right. That much can be stated as fact."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations, product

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

# The searches grow as a power of a sum's length.
_MOST_NUMBERS = 12
_MOST_SPANS_FOR_TWO_PAIRS = 25


class Repairs:
    """The changes to a typed sum that would make it come to the `right` value."""

    def __init__(self, typed: Term, right: float, workings: Sequence[Step]) -> None:
        self._typed, self._right = typed, right
        self._is_short = len(numbers_in(typed)) <= _MOST_NUMBERS
        terms = [(term, working) for working in workings for term in terms_of(working)]
        self._values = {1, 100, *(term.value for term, _ in terms)}
        # What may belong in a part's place, by value: a step if there is one, or else a figure.
        steps = [(term, w) for term, w in terms if isinstance(term, Step) and term is not w]
        figures = [(term, w) for term, w in terms if not term.parts]
        self._wanted = {term.value: (term, w) for term, w in reversed([*steps, *figures])}

    def _is_ours(self, number: float) -> bool:
        return math.isfinite(number) and any(agrees(number, value) for value in self._values)

    def _comes_near(self, mended: Term) -> bool:
        """Rounded numbers can do no better. It counts only if the change is what brings it near."""
        return (
            rounds_to(mended.value, self._right, 2)
            and not rounds_to(self._typed.value, self._right, 2)
            and not all(map(is_whole, numbers_in(mended)))
        )

    def brackets(self) -> Cause | None:
        """Their own sum, if one or two more pairs of brackets are all that it lacks."""
        text = written(self._typed)
        spans = _spans(text) if self._is_short else []
        pairs = combinations(spans, 2) if len(spans) <= _MOST_SPANS_FOR_TWO_PAIRS else ()
        for chosen in (*([span] for span in spans), *pairs):
            mended = text
            marks = sorted(mark for span in chosen for mark in zip(span, "()", strict=True))
            for place, bracket in reversed(marks):
                mended = mended[:place] + bracket + mended[place:]
            # So many bracketings come near by chance that each pair must then hold a part of ours.
            inside = (parsed(text[start:end]).value for start, end in chosen)
            if is_same((term := parsed(mended)).value, self._right) or (
                self._comes_near(term) and all(map(self._is_ours, inside))
            ):
                return Cause(Slip.BRACKETS, f"Your sum needs brackets: `{mended}`.")
        return None

    def one_part(self, examples: Mapping[str, Term]) -> Cause | None:
        """The smallest part of their sum that is off, where every other number is in a working."""
        parts = terms_of(self._typed) if self._is_short else []
        near = None
        for part in sorted(parts, key=lambda t: (self._is_ours(t.value), len(terms_of(t)))):
            for mended, cause in self._other_operations(part):
                if is_same(mended.value, self._right) and self._has_our_numbers(mended):
                    return cause
            for mended, wanted, working in self._other_numbers(part, parts):
                is_exact = is_same(mended.value, self._right)
                if (is_exact or self._comes_near(mended)) and self._has_our_numbers(mended):
                    cause = _blamed(part, wanted, working, examples)
                    if is_exact:
                        return cause
                    near = near or cause
        return near

    def _has_our_numbers(self, mended: Term) -> bool:
        return all(map(self._is_ours, numbers_in(mended)))

    def _other_operations(self, part: Term) -> Iterator[tuple[Term, Cause]]:
        if part.operator not in SYMBOLS:
            return
        (left, right), theirs = part.parts, written(part)
        text = f"In your sum, `{theirs}` is the wrong way round."
        changes = [(Term(part.operator, right, left), Slip.REVERSED, text)]
        text = f"In `{theirs}`, the `{SYMBOLS[part.operator][0]}` is the wrong operation."
        changes += [(Term(other, left, right), Slip.WRONG_OPERATION, text) for other in SYMBOLS]
        for changed, slip, text in changes:
            yield swapped(self._typed, {part: changed}), Cause(slip, text)

    def _other_numbers(self, part: Term, parts: list[Term]) -> Iterator[tuple[Term, Term, Step]]:
        """With one of ours in the place of this part, or of each copy of it."""
        copies = tuple(t for t in parts if t.value == part.value and written(t) == written(part))
        places = dict.fromkeys([(part,), copies]) if part is not self._typed else {}
        for (wanted, working), changed in product(reversed(self._wanted.values()), places):
            if math.isfinite(part.value) and not agrees(part.value, wanted.value):
                yield swapped(self._typed, dict.fromkeys(changed, wanted.value)), wanted, working


def _spans(text: str) -> list[tuple[int, int]]:
    """Where brackets could go, shortest first."""
    starts = [match.end() for match in re.finditer(r"^|\(| [-+*/]+ ", text)]
    ends = [match.start() for match in re.finditer(r"$|\)| [-+*/]+ ", text)]
    spans = [(start, end) for start, end in product(starts, ends) if _is_a_sum(text[start:end])]
    return sorted(spans, key=lambda span: span[1] - span[0])


def _is_a_sum(text: str) -> bool:
    """Its brackets are balanced, and an operator stands outside them."""
    depths = [0, *accumulate((character == "(") - (character == ")") for character in text)]
    return min(depths) == depths[-1] == 0 and (" ", 0) in zip(text, depths, strict=False)


def _blamed(part: Term, wanted: Term, working: Step, examples: Mapping[str, Term]) -> Cause:
    theirs = written(part)
    ask = wanted.question if isinstance(wanted, Step) else "Check it against the question."
    if part.parts:  # another method may lie behind it, so this says where and not why
        return Cause("", f"In your sum, `{theirs}` is off. {ask}")
    for name, example in examples.items() if len(theirs.strip("0.")) > 1 else ():
        pairs = zip(steps_of(working), steps_of(example), strict=False)
        if any(ours is wanted and agrees(part.value, its.value) for ours, its in pairs):
            return Cause(Slip.EXAMPLE, f"Your `{theirs}` is from {name}. {ask}")
    is_miscount = getattr(wanted, "whole", False) and abs(part.value - wanted.value) == 1
    slip = Slip.MISCOUNT if is_miscount else Slip.WRONG_NUMBER
    return Cause(slip, f"In your sum, `{theirs}` is off. {ask}")
