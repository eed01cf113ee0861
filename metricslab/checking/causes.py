"""Find what could have led to a wrong number, and say no more than the number shows."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add, mul
from typing import NamedTuple

from metricslab.checking.arithmetic import (
    Step,
    Term,
    bare,
    fraction_of,
    given,
    swapped_anywhere,
    terms_of,
    written,
)
from metricslab.checking.markup import listed
from metricslab.checking.mistake import Cause
from metricslab.checking.rounding import (
    agrees,
    has_three_digits,
    is_rough,
    is_rounding,
    is_same,
    is_whole,
    rounds_to,
)
from metricslab.checking.slip_names import Slip
from metricslab.checking.slips import Slipped, common_slips, rare_slips

# What a slip would have been. The number only fits it, so none is stated as a fact.
_IF = {
    Slip.BRACKETS: "brackets are left out",
    Slip.BRACKETS_MISPLACED: "too much is inside a pair of brackets",
    Slip.CARET: "`^` is used for a power. In Python, a power is `**`",
    Slip.DECIMAL_POINT: "a decimal point slips, or a zero is lost or gained",
    Slip.DIGITS_EXCHANGED: "two digits change places",
    Slip.EXAMPLE: "the numbers of an earlier example are used in place of this question's own",
    Slip.EXTRA_NUMBER: "you add a number that does not belong, or add one twice",
    Slip.INTEGER_DIVISION: "the decimals are dropped, as `//` drops them and `/` does not",
    Slip.MISCOUNT: "one count is too high or too low by 1",
    Slip.OPERATION_LEFT_OUT: "one operation is left out",
    Slip.PART_OF_A_SUM: "some of the numbers to be added are left out",
    Slip.REVERSED: "two numbers are the wrong way round",
    Slip.ROUNDED_EARLY: "a step is cut short or rounded to one decimal. Round only at the end",
    Slip.SIGN: "a minus sign is lost or gained",
    Slip.STOPPED_EARLY: "you stop before the last step",
    Slip.TAKEN_FROM_ONE: "you forget a `1 - ...`, or add one that is not needed",
    Slip.WRONG_NUMBER: "one number in the calculation is wrong",
    Slip.WRONG_OPERATION: "one operation is the wrong one, such as `*` in place of `/`",
}
# These are causes of their own even where a known mistake, or another slip, gives the same value.
_OF_THE_DATA = (Slip.MISCOUNT, Slip.EXAMPLE)
_MOST_PLACES_NAMED = 3

Fraction = tuple[float, float] | None


class Known(NamedTuple):
    """One of the exercise's own mistakes, and what it gives."""

    cause: Cause
    value: float


@dataclass(frozen=True)
class Candidates:
    """All that could go wrong in one question. `numbers` are those that lie about in it."""

    known: Sequence[Known]
    workings: Sequence[Step]
    examples: Sequence[Step] = ()
    numbers: Sequence[float] = ()
    digits: int = 2

    @cached_property
    def _common(self) -> list[Slipped]:
        return self._wrong(s for w in self.workings for s in common_slips(w, self.examples))

    @cached_property
    def _rare(self) -> list[Slipped]:
        return self._wrong(s for w in self.workings for s in rare_slips(w, self.numbers))

    def _wrong(self, slips: Iterable[Slipped]) -> list[Slipped]:
        finite = (s for s in slips if math.isfinite(s.working.value))
        return [s for s in finite if not is_same(s.working.value, self.workings[0].value)]

    def counted_by(self, typed: Term) -> list[Cause]:
        """The known mistakes that have just the top and the bottom that were typed."""
        fraction = fraction_of(typed)
        if not fraction or any(_same_parts(fraction, fraction_of(w)) for w in self.workings):
            return []
        exact = [k for k in self.known if _same_parts(fraction, fraction_of(k.value))]
        if exact and may_be_reduced(typed):
            exact += [k for k in self.known if k not in exact and is_same(k.value, typed.value)]
        return [k.cause for k in exact]

    def miscounted(self, typed: Term) -> list[Cause]:
        """The common slips that have just that top and that bottom."""
        exact = [s for s in self._common if _same_parts(fraction_of(typed), fraction_of(s.working))]
        return _fitting(typed, exact, is_same)

    def likely(self, typed: Term) -> list[Cause]:
        """The known mistakes that give this number, then the common slips that do."""
        if exact := self.counted_by(typed):
            return exact
        value = typed.value
        known = [k for k in self.known if _may_be(typed, k.value)]
        fitting = [k for k in known if agrees(value, k.value, self.digits)]
        fitting = fitting or [k for k in known if is_rounding(value, k.value)]
        slips = _fitting(typed, self._common, agrees, [k.value for k in fitting])
        return [*(k.cause for k in fitting), *slips]

    def unlikely(self, typed: Term) -> list[Cause]:
        """What is left to suspect when nothing likely fits."""
        value = typed.value
        fits = agrees if has_three_digits(value) else is_same
        return _fitting(typed, self._rare, fits) or self.in_the_working(typed) or self._near(typed)

    def in_the_working(self, typed: Term) -> list[Cause]:
        """One part of a typed sum that, put into ours, accounts for the whole difference."""
        for working in self.workings:
            for part, wanted, step in _differences(typed, working, working):
                changed = swapped_anywhere(working, wanted, part.value)
                if any(rounds_to(typed.value, term.value, 2) for term in changed):
                    if part.operator is add and bare(wanted).operator is add:
                        # Several terms are wrong, so the step that adds them is not at fault.
                        text = f"That has the right shape. Check each part of `{written(part)}`."
                        return [Cause(Slip.WRONG_NUMBER, text)]
                    text = f"That has the right shape, but `{written(part)}` does not belong."
                    return [Cause(Slip.WRONG_NUMBER, f"{text} {_to_check([step.question])}")]
        return []

    def _near(self, typed: Term) -> list[Cause]:
        """What fits if it was rounded on the way, or roughly at the end."""
        if typed.parts and all(is_whole(t.value) for t in terms_of(typed) if not t.parts):
            lead = "That has the same value as this mistake, so you may have made it."
            same = [k.cause for k in self.known if is_same(typed.value, k.value)]
            return [Cause(name, f"{lead} {feedback}") for name, feedback in same]
        lead = "Your number is close to what this mistake gives."
        near = [
            Cause(k.cause.name, f"{lead} {k.cause.feedback}")
            for k in self.known
            if rounds_to(typed.value, k.value, self.digits) or is_rough(typed.value, k.value)
        ]
        return near or _fitting(typed, self._common, is_rounding)


def may_be_reduced(typed: Term) -> bool:
    """Whether a fraction could be another one, cancelled down or written as a percentage."""
    fraction = fraction_of(typed)
    if not fraction or any(part.parts for part in typed.parts):
        return False
    top, bottom = fraction
    is_lowest = is_whole(top) and is_whole(bottom) and math.gcd(round(top), round(bottom)) == 1
    return is_lowest or bottom in (100, 1000)


def _same_parts(ours: Fraction, theirs: Fraction) -> bool:
    return bool(ours and theirs and all(map(is_same, ours, theirs)))


def _may_be(typed: Term, suspect: Term | float) -> bool:
    """A typed fraction says whom the learner counted, which rules out other people."""
    ours, theirs = fraction_of(typed), fraction_of(suspect)
    if not (ours and theirs and all(map(is_whole, (*ours, *theirs)))):
        return True
    return _same_parts(ours, theirs) or may_be_reduced(typed)


def _has_its_numbers(slipped: Slipped, typed: Term) -> bool:
    """A sum that was typed came from a slip only if the slip's own sum has all of its numbers."""
    if not typed.parts or may_be_reduced(typed) or not slipped.working.parts:
        return True
    ours = [term.value for term in terms_of(slipped.working) if math.isfinite(term.value)]
    theirs = [
        term.value for term in terms_of(typed) if not term.parts and term.value not in (1, 100)
    ]
    return all(any(agrees(abs(number), abs(value)) for value in ours) for number in theirs)


def _fitting(
    typed: Term,
    slips: Iterable[Slipped],
    fits: Callable[[float, float], bool],
    explained: Sequence[float] = (),
) -> list[Cause]:
    """One cause for each kind of slip that fits, but for other names for one and the same sum."""
    matches = [s for s in slips if fits(typed.value, s.working.value)]
    matches = [s for s in matches if _may_be(typed, s.working) and _has_its_numbers(s, typed)]
    exact = [s for s in matches if _same_parts(fraction_of(typed), fraction_of(s.working))]
    values, places = list(explained), defaultdict[Slip, list[str]](list)
    for slip, working, where in exact or matches:
        is_new = not any(is_same(working.value, value) for value in values)
        is_a_stretch = slip is Slip.EXAMPLE and where and explained
        if is_new or slip in places or (slip in _OF_THE_DATA and not is_a_stretch):
            places[slip].append(where)
            values += [] if slip in _OF_THE_DATA else [working.value]
    return [Cause(slip, _worded(slip, wheres)) for slip, wheres in places.items()]


def _worded(slip: Slip, wheres: list[str]) -> str:
    text = f"That is what you get if {_IF[slip]}."
    # A slip in the working as a whole has no place, and then none is worth naming.
    places = list(dict.fromkeys(wheres))[:_MOST_PLACES_NAMED] if all(wheres) else []
    if slip is Slip.BRACKETS:
        order = "Python takes powers first, then `*` and `/` from left to right, then `+` and `-`."
        return f"{text[:-1]}, as in `{places[0]}`. {order}"
    if slip is Slip.STOPPED_EARLY:
        return f"{text} It answers an earlier question: “{places[0]}”"
    return f"{text} {_to_check(places)}" if places else text


def _to_check(questions: list[str]) -> str:
    return "Check this part of the working: " + listed(
        [f"“{question}”" for question in questions], "or"
    )


def _differences(typed: Term, ours: Term, step: Step) -> Iterator[tuple[Term, Term, Step]]:
    """Where two sums of one shape differ, smallest part first: theirs, ours, and its step."""
    ours = bare(ours)
    if typed.operator is not ours.operator:
        return
    for parts in [ours.parts, ours.parts[::-1]][: 2 if ours.operator in (add, mul) else 1]:
        for part, wanted in zip(typed.parts, parts, strict=True):
            if not agrees(part.value, wanted.value):
                within = wanted if isinstance(wanted, Step) else step
                yield from _differences(part, wanted, within)
                yield part, wanted, within


def as_share(typed: Term) -> Term:
    """A percentage that was typed without its sign, or worked out with `* 100`."""
    is_scaled = typed.operator is mul and typed.parts[1].value == 100
    return typed.parts[0] if is_scaled else given(typed.value / 100)
