"""The lesson's wrong ways to an answer, each a formula over the data."""

import math
from typing import NamedTuple

import numpy as np

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.core.inputs import Array
from metricslab.exercises import misconceptions
from metricslab.exercises.shared.odds import odds, probability_of
from metricslab.exercises.shared.scores import Scores


def _gaps(s: Scores) -> Array:
    gaps: Array = np.subtract(s.scores, s.y_true)
    return gaps


# These and the next take `Scores` that are probabilities.
OF_BRIER = [
    Mistake(
        misconceptions.gaps_not_squared,
        lambda s: np.mean(abs(_gaps(s))),
        "That is the mean size of the gaps. Square each one first, so that large gaps count for "
        "more.",
    ),
    Mistake(
        misconceptions.every_gap_measured_from_1,
        lambda s: np.mean(np.subtract(1, s.scores) ** 2),
        "That measures every gap from 1. Where the truth is 0, measure the gap from 0.",
    ),
    Mistake(
        misconceptions.every_gap_measured_from_0,
        lambda s: np.mean(np.square(s.scores)),
        "That squares the forecasts themselves. Where the truth is 1, measure the gap from 1.",
    ),
    Mistake(
        misconceptions.gaps_left_to_cancel,
        lambda s: np.mean(_gaps(s)),
        "That lets a forecast that is too high cancel one that is too low. Square each gap.",
    ),
    Mistake(
        misconceptions.squared_after_mean,
        lambda s: np.mean(_gaps(s)) ** 2,
        "That squares the mean gap, in which gaps of opposite sign have cancelled. Square each "
        "gap, and then take the mean.",
    ),
    Mistake(
        misconceptions.sum_for_mean,
        lambda s: np.sum(_gaps(s) ** 2),
        "That is the total, which grows with the number of forecasts. Take the mean.",
    ),
    Mistake(
        misconceptions.square_root_of_brier_score,
        lambda s: math.sqrt(ml.brier(*s)),
        "That takes a square root at the end. The Brier score leaves the squares as they are.",
    ),
    Mistake(
        misconceptions.forecasts_rounded,
        lambda s: ml.brier(s.y_true, ml.predict(s.scores, 0.5)),
        "That rounds each forecast to 0 or 1, which gives the share of errors. Use the forecasts "
        "as they are.",
    ),
    Mistake(
        misconceptions.wrong_positive_class,
        lambda s: ml.brier(*s, positive=0),
        "That measures each gap from the outcome that did not happen. A forecast is the chance "
        "of a 1, so compare it with the truth as it stands.",
    ),
]

OF_LOG_LOSS = [
    Mistake(
        misconceptions.forecast_for_chance_of_truth,
        lambda s: -np.mean(np.log(s.scores)),
        "That takes the logarithm of every forecast as it stands. When the truth is 0, what "
        "chance did the model give to *that*?",
    ),
    Mistake(
        misconceptions.log_loss_without_negatives,
        lambda s: -np.mean(np.multiply(s.y_true, np.log(s.scores))),
        "That gives a penalty only to positives, so forecasting 1 for all would be perfect. "
        "A negative has a penalty too, for the chance that was given to a 0.",
    ),
    Mistake(
        misconceptions.log_loss_without_minus,
        lambda s: -ml.log_loss(*s),
        "The logarithm of a chance is negative. Change the sign, so that a penalty is positive.",
    ),
    Mistake(
        misconceptions.sum_for_mean,
        lambda s: ml.log_loss(*s) * len(s.scores),
        "That is the total of the penalties. Take their mean.",
    ),
    *[
        Mistake(
            misconceptions.logarithm_to_another_base,
            lambda s, base=base: ml.log_loss(*s) / math.log(base),
            f"That uses logarithms to base {base}. Log loss uses the natural logarithm: "
            "`math.log` in Python, and *ln* on a calculator.",
        )
        for base in (10, 2)
    ],
    Mistake(
        misconceptions.wrong_positive_class,
        lambda s: ml.log_loss(*s, positive=0),
        "That uses the chance given to what did *not* happen. A forecast is the chance of a 1.",
    ),
]


def of_dot_height(forecast: float, story: ml.Story, *, who: str = "that") -> list[Mistake]:
    """For the bin with this mean forecast. Each takes `Counts` in which the bin is the flags."""
    return [
        Mistake(
            misconceptions.forecast_for_what_happened,
            lambda c: forecast,
            "That is what the model said, which goes across. Up is what really happened.",
        ),
        Mistake(
            misconceptions.gap_for_dot_height,
            lambda c: abs(forecast - c.tp / c.flagged),
            lambda c: (
                f"That is how far the dot is {'below' if c.tp / c.flagged < forecast else 'above'} "
                "the diagonal. How far is it above the bottom?"
            ),
        ),
        Mistake(
            misconceptions.divided_by_everyone,
            lambda c: c.tp / c.total,
            lambda c: (
                f"That divides by all {c.total:,} {story.items}. A dot is about the {story.items} "
                "in its own bin."
            ),
        ),
        Mistake(
            misconceptions.bin_size_for_dot_height,
            lambda c: c.flagged / c.total,
            f"That is the share of {story.items} {who} "
            f"fall in this bin. How many of *those* are {story.positives}?",
        ),
        Mistake(
            misconceptions.complement,
            lambda c: c.fp / c.flagged,
            f"That is the share of the bin {who} are *not* {story.positives}.",
        ),
        Mistake(
            misconceptions.count_for_share,
            lambda c: c.tp,
            "That is the top of the fraction. Out of how many?",
        ),
    ]


# Each takes a forecast.
OF_ODDS = [
    Mistake(
        misconceptions.odds_turned_upside_down,
        lambda forecast: (1 - forecast) / forecast,
        "That divides the chance of no by the chance of yes. Put yes on top.",
    ),
    Mistake(
        misconceptions.share_for_odds,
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
        misconceptions.odds_for_share,
        lambda r: r.odds**r.slope * r.factor,
        "Those are the new odds. Turn them back into a forecast, from 0 to 1.",
    ),
    Mistake(
        misconceptions.odds_multiplied_by_slope,
        lambda r: probability_of(r.odds * r.slope * r.factor),
        "That multiplies the odds by the slope. The slope is a power: `odds ** slope`.",
    ),
    Mistake(
        misconceptions.shift_applied_before_slope,
        lambda r: probability_of((r.odds * r.factor) ** r.slope),
        "That applies the shift before the slope. Apply the slope first.",
    ),
    Mistake(
        misconceptions.shift_left_out,
        lambda r: probability_of(r.odds**r.slope),
        "That applies only the slope. Apply the shift too, before you go back to a forecast.",
    ),
]
