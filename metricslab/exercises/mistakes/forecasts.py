"""Mistakes in judging forecasts, and in repairing them."""

import math
from typing import NamedTuple

import numpy as np

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.core.inputs import Array
from metricslab.exercises.mistakes import names
from metricslab.exercises.mistakes.odds import odds, probability_of
from metricslab.exercises.mistakes.ranking import Scores

CLIPPING_OVERLOOKED = "scikit-learn's clipping overlooked"
READ_BACKWARDS = "a reliability diagram read backwards"
TAKEN_TO_BE_CLIPPED = "log loss taken to be clipped"


def _gaps(s: Scores) -> Array:
    gaps: Array = np.subtract(s.scores, s.y_true)
    return gaps


# These and the next take `Scores` that are probabilities.
OF_BRIER = [
    Mistake(
        "gaps not squared",
        lambda s: np.mean(abs(_gaps(s))),
        "That is the mean size of the gaps. Square each one first, so that large gaps count for "
        "more.",
    ),
    Mistake(
        "every gap measured from 1",
        lambda s: np.mean(np.subtract(1, s.scores) ** 2),
        "That measures every gap from 1. Where the truth is 0, measure the gap from 0.",
    ),
    Mistake(
        "every gap measured from 0",
        lambda s: np.mean(np.square(s.scores)),
        "That squares the forecasts themselves. Where the truth is 1, measure the gap from 1.",
    ),
    Mistake(
        "gaps left to cancel",
        lambda s: np.mean(_gaps(s)),
        "That lets a forecast that is too high cancel one that is too low. Square each gap.",
    ),
    Mistake(
        "squared after the mean",
        lambda s: np.mean(_gaps(s)) ** 2,
        "That squares the mean gap, in which gaps of opposite sign have cancelled. Square each "
        "gap, and then take the mean.",
    ),
    Mistake(
        names.SUM_FOR_MEAN,
        lambda s: np.sum(_gaps(s) ** 2),
        "That is the total, which grows with the number of forecasts. Take the mean.",
    ),
    Mistake(
        "a square root of the Brier score",
        lambda s: math.sqrt(ml.brier(*s)),
        "That takes a square root at the end. The Brier score leaves the squares as they are.",
    ),
    Mistake(
        "forecasts rounded to decisions",
        lambda s: ml.brier(s.y_true, ml.predict(s.scores, 0.5)),
        "That rounds each forecast to 0 or 1, which gives the share of errors. Use the forecasts "
        "as they are.",
    ),
    Mistake(
        names.WRONG_POSITIVE_CLASS,
        lambda s: ml.brier(*s, positive=0),
        "That measures each gap from the outcome that did not happen. A forecast is the chance "
        "of a 1, so compare it with the truth as it stands.",
    ),
]

OF_LOG_LOSS = [
    Mistake(
        "the forecast for the chance of what happened",
        lambda s: -np.mean(np.log(s.scores)),
        "That takes the logarithm of every forecast as it stands. When the truth is 0, what "
        "chance did the model give to *that*?",
    ),
    Mistake(
        "negatives left out of log loss",
        lambda s: -np.mean(np.multiply(s.y_true, np.log(s.scores))),
        "That gives a penalty only to positives, so forecasting 1 for all would be perfect. "
        "A negative has a penalty too, for the chance that was given to a 0.",
    ),
    Mistake(
        "the minus sign left out of log loss",
        lambda s: -ml.log_loss(*s),
        "The logarithm of a chance is negative. Change the sign, so that a penalty is positive.",
    ),
    Mistake(
        names.SUM_FOR_MEAN,
        lambda s: ml.log_loss(*s) * len(s.scores),
        "That is the total of the penalties. Take their mean.",
    ),
    *[
        Mistake(
            "a logarithm to another base",
            lambda s, base=base: ml.log_loss(*s) / math.log(base),
            f"That uses logarithms to base {base}. Log loss uses the natural logarithm: "
            "`math.log` in Python, and *ln* on a calculator.",
        )
        for base in (10, 2)
    ],
    Mistake(
        names.WRONG_POSITIVE_CLASS,
        lambda s: ml.log_loss(*s, positive=0),
        "That uses the chance given to what did *not* happen. A forecast is the chance of a 1.",
    ),
]


def of_dot_height(forecast: float, story: ml.Story, *, who: str = "that") -> list[Mistake]:
    """For the bin with this mean forecast. Each takes `Counts` in which the bin is the flags."""
    return [
        Mistake(
            "the forecast for what happened",
            lambda c: forecast,
            "That is what the model said, which goes across. Up is what really happened.",
        ),
        Mistake(
            "the gap from the diagonal for a dot's height",
            lambda c: abs(forecast - c.tp / c.flagged),
            lambda c: (
                f"That is how far the dot is {'below' if c.tp / c.flagged < forecast else 'above'} "
                "the diagonal. How far is it above the bottom?"
            ),
        ),
        Mistake(
            names.DIVIDED_BY_EVERYONE,
            lambda c: c.tp / c.total,
            lambda c: (
                f"That divides by all {c.total:,} {story.items}. A dot is about the {story.items} "
                "in its own bin."
            ),
        ),
        Mistake(
            "a bin's size for its share of positives",
            lambda c: c.flagged / c.total,
            f"That is the share of {story.items} {who} "
            f"fall in this bin. How many of *those* are {story.positives}?",
        ),
        Mistake(
            names.COMPLEMENT,
            lambda c: c.fp / c.flagged,
            f"That is the share of the bin {who} are *not* {story.positives}.",
        ),
        Mistake(
            names.COUNT_FOR_SHARE,
            lambda c: c.tp,
            "That is the top of the fraction. Out of how many?",
        ),
    ]


# Each takes a forecast.
OF_ODDS = [
    Mistake(
        "odds turned upside down",
        lambda forecast: (1 - forecast) / forecast,
        "That divides the chance of no by the chance of yes. Put yes on top.",
    ),
    Mistake(
        "a share in place of odds",
        lambda forecast: forecast,
        "That is the forecast, which compares yes with everyone. Odds compare yes with no.",
    ),
]


class Repair(NamedTuple):
    """A forecast, a slope, and the number by which the shift multiplies the odds."""

    forecast: float
    slope: float
    factor: float

    @property
    def odds(self) -> float:
        return odds(self.forecast)


def repaired(r: Repair) -> float:
    """The forecast after the slope and the shift."""
    return probability_of(r.odds**r.slope * r.factor)


OF_REPAIR = [
    Mistake(
        names.ODDS_FOR_SHARE,
        lambda r: r.odds**r.slope * r.factor,
        "Those are the new odds. Turn them back into a forecast, from 0 to 1.",
    ),
    Mistake(
        "odds multiplied by the slope",
        lambda r: probability_of(r.odds * r.slope * r.factor),
        "That multiplies the odds by the slope. The slope is a power: `odds ** slope`.",
    ),
    Mistake(
        "the shift applied before the slope",
        lambda r: probability_of((r.odds * r.factor) ** r.slope),
        "That applies the shift before the slope. Apply the slope first.",
    ),
    Mistake(
        "the shift left out",
        lambda r: probability_of(r.odds**r.slope),
        "That applies only the slope. Apply the shift too, before you go back to a forecast.",
    ),
]
