"""Mistakes in correcting a forecast for a new base rate. Each takes a `Shift`."""

from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names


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


OLD_RATE_IGNORED = "the old base rate left out of the correction"
REVERSED = "the old and new base rates exchanged"

OF_CORRECTION = [
    Mistake(
        names.BASE_RATE_IGNORED,
        lambda s: s.forecast,
        "That is the number that you started from. It holds only at the old base rate.",
    ),
    Mistake(
        names.ODDS_FOR_SHARE,
        lambda s: odds(s.forecast) * s.factor,
        "Those are the new odds. One step is left: turn them back into a probability.",
    ),
    Mistake(
        REVERSED,
        lambda s: s.scaled(1 / s.factor),
        "That moves the wrong way. The factor is the odds of the new base rate, divided by the "
        "odds of the old one.",
    ),
    Mistake(
        "a probability multiplied in place of its odds",
        lambda s: s.forecast * s.factor,
        "That multiplies the probability by the factor. Turn it into odds first, multiply those, "
        "and then turn them back.",
    ),
    Mistake(
        "a probability taken for odds",
        lambda s: probability_of(s.forecast * s.factor),
        "The first step is missing. Turn the probability into odds before you multiply.",
    ),
    Mistake(
        "the factor made from base rates in place of their odds",
        lambda s: s.scaled(s.new_rate / s.old_rate),
        "Your factor divides one base rate by the other. The share of negatives changes too, so "
        "turn each base rate into odds before you divide.",
    ),
    Mistake(
        "a forecast scaled in step with the base rate",
        lambda s: s.forecast * s.new_rate / s.old_rate,
        "That multiplies the probability by one base rate over the other, which can give more "
        "than 1. Turn all three numbers into odds first.",
    ),
    Mistake(
        "the change in the base rate added to a forecast",
        lambda s: s.forecast + s.new_rate - s.old_rate,
        "That adds the change in the base rate, which can give more than 1, or less than 0. A new "
        "base rate multiplies the odds, so turn all three numbers into odds first.",
    ),
    Mistake(
        OLD_RATE_IGNORED,
        lambda s: s.scaled(odds(s.new_rate)),
        "Your factor is the odds of the new base rate alone. That is right only if the old base "
        "rate is a half. Divide by the odds of the old base rate too.",
    ),
]

# Balanced data has odds of 1, so to leave its base rate out does no harm.
OF_CORRECTION_FROM_BALANCED = [
    *(mistake for mistake in OF_CORRECTION if mistake.name != OLD_RATE_IGNORED),
    Mistake(
        "the new base rate used as the factor",
        lambda s: s.scaled(s.new_rate),
        lambda s: (
            f"That uses the base rate, {s.new_rate:g}, as the factor. The factor needs its odds: "
            f"{s.new_rate:g} / {1 - s.new_rate:g}."
        ),
    ),
]
