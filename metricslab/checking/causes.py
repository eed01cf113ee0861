"""Find what led to a wrong number, and say no more than the number shows."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import add
from typing import NamedTuple

from metricslab.checking import evidence
from metricslab.checking.arithmetic import Step, Term, fraction_of, numbers_in, terms_of
from metricslab.checking.mistake import diagnosis
from metricslab.checking.repairs import Repairs
from metricslab.checking.rounding import (
    agrees,
    decimals_of,
    is_rough,
    is_rounding,
    is_same,
    is_whole,
    rounds_to,
)
from metricslab.checking.slip_names import SLIPS, Slip
from metricslab.checking.slips import KINDS
from metricslab.checking.verdict import Cause, Verdict


class Candidate(NamedTuple):
    """A cause, what it gives, and its rough share of all wrong answers."""

    cause: Cause
    result: Term | float
    weight: float

    @property
    def value(self) -> float:
        return self.result.value if isinstance(self.result, Term) else self.result


@dataclass(frozen=True)
class Candidates:
    """All that could go wrong in one question. `mistakes` come likeliest first."""

    right: float
    mistakes: Sequence[tuple[Cause, float]]
    workings: Sequence[Step]
    examples: Mapping[str, Term]
    digits: int

    @cached_property
    def known(self) -> list[Candidate]:
        """The exercise's own mistakes, then the results of its examples."""
        known = [
            Candidate(cause, value, evidence.of_mistake(rank))
            for rank, (cause, value) in enumerate(self.mistakes, 1)
        ]
        for name, example in self.examples.items():
            text = f"That is the result for {name}. Use this question's own numbers."
            copied = Candidate(Cause(Slip.EXAMPLE, text), example, evidence.OF_AN_EXAMPLE)
            known += self._wrong([copied])
        return known

    @cached_property
    def slips(self) -> list[Candidate]:
        """Those that follow from the workings."""
        slips: list[Candidate] = []
        for slip, (weight, ways) in KINDS.items():
            made = (pair for working in self.workings for pair in ways(working))
            found = self._wrong([Candidate(Cause(slip, text), term, 0) for term, text in made])
            ways_to = Counter(round(candidate.value, 9) for candidate in found)
            slips += [
                c._replace(weight=weight * ways_to[round(c.value, 9)] / len(found)) for c in found
            ]
        return slips

    def _wrong(self, found: list[Candidate]) -> list[Candidate]:
        return [c for c in found if math.isfinite(c.value) and not is_same(c.value, self.right)]

    def counted_by(self, typed: Term, *, or_slips: bool = False) -> list[Cause]:
        """The causes that have just the top and the bottom that were typed."""
        fraction = fraction_of(typed)
        if not fraction or any(_same_parts(typed, working) for working in self.workings):
            return []
        exact = [c for c in self.known if _same_parts(typed, c.result)]
        if exact and may_be_reduced(typed):
            exact = [c for c in self.known if is_same(c.value, typed.value)]
        if or_slips and not exact:
            exact = [c for c in self.slips if _same_parts(typed, c.result)][:1]
        return _ideas_first(exact)

    def is_a_mistake(self, value: float) -> bool:
        """Whether a known mistake gives exactly this."""
        return any(is_same(value, wrong) for _, wrong in self.mistakes)

    def diagnose(self, typed: Term) -> Verdict | None:
        """An idea before a slip. None where a guess explains the answer as well as they do."""
        is_sum = bool(typed.parts) and not _is_a_round_fraction(typed)
        if is_sum and (shown := self.counted_by(typed)):
            return diagnosis(shown)
        repairs = Repairs(typed, self.right, self.workings) if is_sum else None
        if repairs and (repair := repairs.brackets()):
            return diagnosis([repair])
        lowest, highest = self.workings[0].bounds if self.workings else (-math.inf, math.inf)
        is_possible = lowest <= typed.value <= highest
        chance = evidence.by_chance(typed.value, self.right, is_sum=is_sum, is_possible=is_possible)
        slips = _one_of_each_kind(_fitting(typed, self.slips, agrees))
        by_value = self._known_mistake(typed, slips, chance)
        # All kinds of wrong sum come to 0 or 1, so there the sum says more than its value.
        if by_value and not (is_sum and round(typed.value, 5) in (0, 1)):
            return by_value
        # A right sum that only lacks something may be mended in some other way by chance.
        lacking = [slip for slip in slips if _only_lacks(slip, typed)] if is_sum else []
        if lacking:
            return by_value or diagnosis([lacking[0].cause], is_sure=False)
        if repairs and (repair := repairs.one_part(self.examples)):
            return diagnosis([repair]) if repair.name else Verdict("wrong", repair.feedback)
        return by_value or self._near_mistake(typed) or _likeliest_slip(slips, chance)

    def _known_mistake(self, typed: Term, slips: list[Candidate], chance: float) -> Verdict | None:
        known = _fitting(typed, self.known, partial(agrees, digits=self.digits))
        known = known or _fitting(typed, self.known, _is_rounded)
        if sum(c.weight for c in known[:2]) <= chance:
            return None
        ideas = [c for c in known if c.cause.name not in SLIPS]
        rivals = [slip for slip in slips if not _is_another_name(slip, ideas)]
        total = chance + sum(c.weight for c in [*known, *rivals])
        return diagnosis(_ideas_first(known), is_sure=known[0].weight > evidence.SURE * total)

    def _near_mistake(self, typed: Term) -> Verdict | None:
        """A sum of rounded numbers only comes near what its method gives."""
        if not typed.parts or all(map(is_whole, numbers_in(typed))):
            return None
        known = _fitting(typed, self.known, partial(rounds_to, digits=self.digits))
        return diagnosis(_ideas_first(known), is_sure=False) if known else None


def _only_lacks(slip: Candidate, typed: Term) -> bool:
    is_short_sum = slip.cause.name is Slip.PART_OF_A_SUM and typed.operator is add
    return is_short_sum or slip.cause.name is Slip.STOPPED_EARLY


def _likeliest_slip(slips: list[Candidate], chance: float) -> Verdict | None:
    distinct = [slip for n, slip in enumerate(slips) if not _is_another_name(slip, slips[:n])]
    if sum(slip.weight for slip in distinct) <= chance:
        return None
    return diagnosis([max(distinct, key=lambda slip: slip.weight).cause], is_sure=False)


def _is_rounded(value: float, target: float) -> bool:
    """More coarsely than was asked, as 0.007 is for 0.00712."""
    return is_rounding(value, target) or (decimals_of(value) > 2 and is_rough(value, target))


def _fitting(
    typed: Term, candidates: list[Candidate], fits: Callable[[float, float], bool]
) -> list[Candidate]:
    matches = (c for c in candidates if fits(typed.value, c.value))
    return [c for c in matches if _may_be(typed, c.result) and _has_its_numbers(c.result, typed)]


def _one_of_each_kind(slips: list[Candidate]) -> list[Candidate]:
    kinds: dict[str, Candidate] = {}
    for slip in slips:
        kinds.setdefault(slip.cause.name, slip)
    return list(kinds.values())


def may_be_reduced(typed: Term) -> bool:
    """Whether a fraction could be another one, cancelled down or written as a percentage."""
    fraction = fraction_of(typed)
    if not fraction or any(part.parts for part in typed.parts):
        return False
    top, bottom = fraction
    is_lowest = is_whole(top) and is_whole(bottom) and math.gcd(round(top), round(bottom)) == 1
    return is_lowest or bottom in (100, 1000)


def _is_a_round_fraction(typed: Term) -> bool:
    """A half or two thirds is guessed as a bare number is."""
    return may_be_reduced(typed) and typed.parts[1].value in (2, 3, 4)


def _ideas_first(candidates: list[Candidate]) -> list[Cause]:
    return sorted((c.cause for c in candidates), key=lambda cause: cause.name in SLIPS)


def _is_another_name(slip: Candidate, others: list[Candidate]) -> bool:
    """Two causes with exactly one value make the same sum, unless the data made them meet."""
    is_same_sum = any(is_same(slip.value, other.value) for other in others)
    return is_same_sum and slip.cause.name is not Slip.MISCOUNT


def _same_parts(typed: Term, result: Term | float) -> bool:
    ours, theirs = fraction_of(typed), fraction_of(result)
    return bool(ours and theirs and all(map(is_same, ours, theirs)))


def _may_be(typed: Term, result: Term | float) -> bool:
    """A typed fraction says whom the learner counted, which rules out other people."""
    ours, theirs = fraction_of(typed), fraction_of(result)
    if not (ours and theirs and all(map(is_whole, (*ours, *theirs)))):
        return True
    return _same_parts(typed, result) or may_be_reduced(typed)


def _has_its_numbers(result: Term | float, typed: Term) -> bool:
    """A sum that was typed came from a slip only if the slip's own sum has all of its numbers."""
    if not (typed.parts and isinstance(result, Term) and result.parts) or may_be_reduced(typed):
        return True
    ours = [1, 100, *(term.value for term in terms_of(result) if math.isfinite(term.value))]
    return all(any(agrees(abs(n), abs(value)) for value in ours) for n in numbers_in(typed))
