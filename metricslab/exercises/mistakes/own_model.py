"""Mistakes in reading a model's output, and in choosing and defending its threshold."""

from typing import Any

import numpy as np

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names

COLUMN_ONE = "column 1 taken for the positive class"
LABEL_AS_COLUMN = "the label used as a column number"
AUC_FOR_THRESHOLD = "AUC used to choose a threshold"
FORMULA_UNCALIBRATED = "the cost formula used on scores that are not calibrated"
TUNED_ON_FEW = "a threshold tuned on very few positives"
PERFECT_RECORD = "a perfect record taken for certainty"
OTHER_PRECISION = "precision of the other class for recall"


def _column(probabilities: Any, place: int) -> Any:
    return np.asarray(probabilities)[:, place]


def scores_for(probabilities: Any, classes: Any, positive: Any) -> Any:
    """The positive class's column. The mistakes in `OF_COLUMN` take the same arguments."""
    return _column(probabilities, list(classes).index(positive))


OF_COLUMN = [
    Mistake(
        COLUMN_ONE,
        lambda probabilities, classes, positive: _column(probabilities, 1),
        "That is always column 1, which is right only if the positive class comes second.",
    ),
    Mistake(
        LABEL_AS_COLUMN,
        lambda probabilities, classes, positive: _column(probabilities, positive),
        "That uses the label itself as a position. Look up where it stands in `classes`.",
    ),
    Mistake(
        names.ROW_COLUMN_EXCHANGED,
        lambda probabilities, classes, positive: probabilities[list(classes).index(positive)],
        "That is a row: one item's chances for every class. A column is `[:, place]`.",
    ),
    Mistake(
        "the highest probability taken as the score",
        lambda probabilities, classes, positive: np.max(probabilities, axis=1),
        "That is how sure the model is of its own answer, whichever class that may be.",
    ),
]

# The counts at a higher threshold, and then at a lower one.
Pair = tuple[ml.Counts, ml.Counts]


def _extra_alarms(pair: Pair) -> float:
    return float(pair[1].fp - pair[0].fp)


def break_even(pair: Pair) -> float:
    """The cost of a miss at which both thresholds cost the same, if a false alarm costs 1."""
    return _extra_alarms(pair) / float(pair[0].fn - pair[1].fn)


def of_break_even(higher: str, lower: str, missed: str) -> list[Mistake]:
    """`higher` and `lower` name the thresholds, and `missed` is what the lower one misses."""
    return [
        Mistake(
            "one side's misses left out of a comparison",
            lambda pair: _extra_alarms(pair) / pair[0].fn,
            f"That forgets that {lower} misses {missed} too. "
            f"How many misses does it *avoid*, compared with {higher}?",
        ),
        Mistake(
            names.COSTS_EXCHANGED,
            lambda pair: (pair[0].fn - pair[1].fn) / _extra_alarms(pair),
            "That divides the misses by the false alarms. Divide the other way.",
        ),
        Mistake(
            "a sum in place of a difference",
            lambda pair: _extra_alarms(pair) / (pair[0].fn + pair[1].fn),
            "That adds the two thresholds' misses. What matters is how many more one has.",
        ),
        Mistake(
            "the false alarms not shared among the misses saved",
            _extra_alarms,
            "That is what all the extra false alarms cost. How many misses do they avoid?",
        ),
    ]
