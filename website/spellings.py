"""The answers that a form is likely to be given, as people give them."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import Any

from metricslab.checking import Choice, Goal, Number
from metricslab.checking.arithmetic import Term, fraction_of, steps_of, terms_of, written
from metricslab.checking.markable import Markable
from metricslab.checking.rounding import is_whole, places, rounded, shown

_SMALL_COUNTS = [str(n) for n in range(101)]
_HUNDREDTHS = [text for n in range(101) for text in (f"{n / 100}", f"{n / 100:.2f}", f"{n}%")]
_THOUSANDTHS = [f"{n / 1000:.3f}" for n in range(1001)]
_SMALL_FRACTIONS = [f"{top}/{bottom}" for bottom in range(2, 13) for top in range(1, bottom)]


def likely_values(exercise: Markable) -> list[list[Any]]:
    """Each is what a form's fields hold."""
    if isinstance(exercise, Choice):
        return [list(picks) for picks in product(*map(_picks, exercise.fields()))]
    texts = ["", *_SMALL_COUNTS]
    if isinstance(exercise, Number):
        texts += _for_a_number(exercise)
    elif isinstance(exercise, Goal):
        named = [exercise.example, *(condition.fails_on for condition in exercise.conditions)]
        texts += _near(exercise.example, _HUNDREDTHS)
        texts += (t for one in named if isinstance(one, int | float) for t in _spellings(one))
    return [[text] for text in dict.fromkeys(texts)]


def likely_steps(exercise: Number, number: int) -> list[str]:
    """A step mostly asks for a count, and a wrong one is mostly another number of the working."""
    working = exercise.candidates.workings[0]
    step, others = steps_of(working)[number - 1], (shown(term.value) for term in terms_of(working))
    return list(dict.fromkeys([*_spellings(step), *_sums(step), *others, *_SMALL_COUNTS[:21]]))


def _picks(field: dict[str, Any]) -> list[Any]:
    options = field["options"]
    if field["kind"] == "radio":
        return ["", *options]
    return [list(some) for n in range(len(options) + 1) for some in combinations(options, n)]


def _for_a_number(exercise: Number) -> Iterator[str]:
    right, candidates = exercise.answer(exercise.data), exercise.candidates
    yield from _near(right, [*_HUNDREDTHS, *_THOUSANDTHS, *_SMALL_FRACTIONS])
    for result in [right, *candidates.workings, *(one.result for one in candidates.known)]:
        yield from [*_spellings(result), *_sums(result)]
    for slip in candidates.slips:
        yield from [shown(slip.value, 2), shown(slip.value, 3), *_fractions(slip.result)]
    if isinstance(right, float):
        terms = [term for working in candidates.workings for term in terms_of(working)]
        counts = sorted({round(term.value) for term in terms if is_whole(term.value)})
        yield from (f"{top}/{bottom}" for top, bottom in combinations(counts, 2))


def _near(right: float, shares: list[str]) -> list[str]:
    """What a guess, or a mistake that nobody foresaw, would come to."""
    if isinstance(right, float) and abs(right) <= 1:
        return shares
    unit = 10.0 ** (math.floor(math.log10(abs(right) or 1)) - 2)  # of its third digit
    values = (n * unit for n in range(1, round(2 * abs(right) / unit) + 1))
    return [f"{value:.10g}" for value in values if isinstance(right, float) or is_whole(value)]


def _spellings(result: Term | float) -> Iterator[str]:
    """Rounded or cut short, as a decimal or a percentage, with a point or a comma."""
    value = result.value if isinstance(result, Term) else float(result)
    if is_whole(value):
        yield from [f"{value:,.0f}", *(f"{value:.{decimals}f}" for decimals in range(4))]
    for decimals in range(1, 0 if is_whole(value) else places(value, 4) + 1):
        cut = math.trunc(value * 10**decimals) / 10**decimals
        for near in {rounded(value, decimals), cut}:
            texts = [f"{near:.{decimals}f}"]
            if abs(value) < 1:
                percent = f"{100 * near:.{max(decimals - 2, 0)}f}"
                texts += [texts[0].removeprefix("0"), percent, f"{percent}%", f"{percent} %"]
            yield from [*texts, *(text.replace(".", ",") for text in texts if text[0] != ".")]
    yield repr(value)


def _fractions(result: Term | float) -> Iterable[str]:
    parts = fraction_of(result)
    if not (parts and all(map(is_whole, parts))):
        return []
    top, bottom = map(round, parts)
    common = math.gcd(top, bottom) or 1
    return [f"{top}/{bottom}", f"{top // common}/{bottom // common}"]


def _sums(result: Term | float) -> Iterator[str]:
    whole = [written(result)] if isinstance(result, Term) else []
    for text in [*whole, *(one.replace("/", " / ") for one in _fractions(result))]:
        yield from [text, text.replace(" ", "")]
