"""A formula as a fraction of the four counts, found by running it on their names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from metricslab.core.confusion import OUTCOMES, Counts, unchecked_counts


@dataclass(frozen=True)
class Fraction:
    """The outcomes that are added up on each side. One that counts twice is there twice."""

    top: tuple[str, ...]
    bottom: tuple[str, ...]  # those of the top come first

    @property
    def is_proportion(self) -> bool:
        """Whether it counts some items out of a group that holds them, each once."""
        return set(self.top) <= set(self.bottom) and len(set(self.bottom)) == len(self.bottom)

    def sums(self, counts: Counts) -> tuple[Any, Any]:
        """The numerator and the denominator."""
        top, bottom = (sum(getattr(counts, o) for o in side) for side in (self.top, self.bottom))
        return top, bottom


@dataclass(frozen=True)
class _Sum:
    outcomes: tuple[str, ...]

    def __add__(self, other: object) -> "_Sum":
        return _Sum(self.outcomes + other.outcomes) if isinstance(other, _Sum) else NotImplemented

    def __radd__(self, other: object) -> "_Sum":
        return self if other == 0 else NotImplemented

    def __rmul__(self, times: object) -> "_Sum":
        return _Sum(self.outcomes * times) if isinstance(times, int) else NotImplemented

    def __truediv__(self, other: object) -> Fraction:
        if not isinstance(other, _Sum):
            return NotImplemented
        order = [*self.outcomes, *OUTCOMES]
        return Fraction(self.outcomes, tuple(sorted(other.outcomes, key=order.index)))


def fraction_of(formula: Callable[[Counts], Any]) -> Fraction | None:
    """None, unless the formula is one sum of counts divided by another."""
    try:
        found = formula(unchecked_counts(*(_Sum((outcome,)) for outcome in OUTCOMES)))
    except TypeError:  # it does more than add and divide
        return None
    return found if isinstance(found, Fraction) else None
