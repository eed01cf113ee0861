"""Odds, and the correction of a forecast for a new base rate."""

from typing import NamedTuple


def odds(probability: float) -> float:
    """Positives for each negative."""
    return probability / (1 - probability)


def probability_of(odds: float) -> float:
    """The way back from odds."""
    return odds / (1 + odds)


class Shift(NamedTuple):
    """A forecast that is calibrated at one base rate, and the base rate where it is used."""

    forecast: float
    old_rate: float
    new_rate: float

    @property
    def factor(self) -> float:
        """What the change of base rate does to any odds."""
        return odds(self.new_rate) / odds(self.old_rate)

    def scaled(self, factor: float) -> float:
        """The forecast, once its odds are multiplied by this."""
        return probability_of(odds(self.forecast) * factor)


def corrected(shift: Shift) -> float:
    """The forecast at the new base rate."""
    return shift.scaled(shift.factor)
