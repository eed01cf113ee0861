"""How near a number must be."""

import math

_SLACK = 1 + 1e-9  # so that ties pass whichever way floating point leans
_MOST_DIGITS_COMPARED = 5  # calculators differ beyond that


def places(target: float, digits: int) -> int:
    """The decimals asked for: `digits` of them, or more if that many digits start later."""
    return max(digits, _places_for_digits(target, digits))


def _places_for_digits(target: float, digits: int) -> int:
    size = round(abs(target), 14)
    return digits if size == 0 else digits - 1 - math.floor(math.log10(size))


def is_same(value: float, other: float) -> bool:
    """Equal but for floating point."""
    return math.isclose(value, other, rel_tol=1e-12, abs_tol=1e-9)


def is_whole(value: float) -> bool:
    """A whole number but for floating point."""
    return math.isfinite(value) and is_same(value, round(value))


def rounded(value: float, decimals: int) -> float:
    """Rounded as by hand, with ties going up."""
    return round(value + 1e-12, decimals)


def decimals_of(value: float) -> int:
    """How many decimals the value was written with."""
    most = places(value, _MOST_DIGITS_COMPARED)
    return next((n for n in range(most) if is_same(value, round(value, n))), most)


def is_within(value: float, target: float, decimals: int) -> bool:
    """Whether the value is within half a unit of this decimal place."""
    return abs(value - target) <= 0.5 * 10.0**-decimals * _SLACK


def rounds_to(value: float, target: float, digits: int) -> bool:
    """Whether the value is the target, rounded as finely as was asked."""
    return is_within(value, target, digits) and is_within(value, target, places(target, digits))


def agrees(value: float, target: float, digits: int = 2) -> bool:
    """The same, and in every further digit that the value has."""
    return rounds_to(value, target, digits) and is_within(value, target, decimals_of(value))


def is_rounding(value: float, target: float) -> bool:
    """Whether it is the target to two decimals, two significant digits or finer, and is not 0."""
    if not (value and math.isfinite(target)):
        return False
    # A whole number needs no rounding, so anything else near it is a slip.
    coarsest = 2 if is_whole(target) else min(2, _places_for_digits(target, 2))
    return any(
        is_same(value, round(value, decimals)) and is_within(value, target, decimals)
        for decimals in range(coarsest, 3)
    ) or agrees(value, target)


def is_rough(value: float, target: float) -> bool:
    """Whether the value is the target, truly rounded, but to as little as a single digit."""
    if not (value and math.isfinite(target)) or is_whole(target):
        return False
    return is_same(value, rounded(target, max(decimals_of(value), _places_for_digits(target, 1))))


def is_cut_short(value: float, target: float) -> bool:
    """Whether the value is two or more of the target's digits, with the rest dropped."""
    decimals = decimals_of(value)
    has_two = decimals >= _places_for_digits(target, 2) and not is_whole(target)
    return has_two and value * target > 0 and 0 < abs(target) - abs(value) < 10.0**-decimals


def roundings(value: float, digits: int) -> list[float]:
    """Every way a careful person might write this value, ties going up or down."""
    first = places(value, digits)
    return [value] + [
        round(value + nudge, decimals)
        for decimals in range(first, first + 4)
        for nudge in (-1e-12, 1e-12)
    ]


def shown(value: float, digits: int = 3) -> str:
    """The value as a learner would write it."""
    if not math.isfinite(value):
        return str(value)
    text = f"{value:.{places(value, digits)}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
