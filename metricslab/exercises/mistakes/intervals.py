"""Mistakes in finding an interval, and in sizing a test set to make one narrow."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names

ANOTHER_SIZE = "a bootstrap of another size"
AS_FORECAST = "an interval read as a forecast of the next result"
AS_GUARANTEE = "an interval read as a guarantee"
BOTH_TAILS = "both tails cut from each end"
ENDS_SUBTRACTED = "the ends of two intervals subtracted"
EXTREMES = "the extremes for an interval"
LEVEL_IGNORED = "95% in place of the level"
MEASURED_FOR_END = "the measured value for the end of its interval"
MORE_REDRAWS = "more redraws taken for more data"
ONE_END_CHECKED = "only one end of an interval checked"
ONE_TAIL = "both tails cut from one end"
OTHER_ORDER = "a difference taken in the other order"
OVERLAP = "the overlap of two intervals taken for a test"
PERCENTILES = "percentiles given as shares"
PLUS_OR_MINUS = "the plus-or-minus formula for Wilson's interval"
TOP_FOR_BOTTOM = "the top of a share for its bottom"
WIDTH_FOR_MARGIN = "an interval's width for its margin"
WITHOUT_REPLACEMENT = "a bootstrap without replacement"
WRONG_END = "the wrong end of an interval"


def of_group_size(metric: str, items: str) -> list[Mistake]:
    """When asked how many items "recall" or "precision" is a share of. Each takes `Counts`."""
    is_recall = metric == "recall"
    everyone = "everyone" if items == "people" else f"all the {items}"
    unseen = "negatives" if is_recall else f"{items} that are not flagged"
    return [
        Mistake(
            names.WHOLE_TEST_SET,
            lambda c: c.total,
            f"That is {everyone}, which is accuracy's group. "
            f"{metric.capitalize()} never looks at the {unseen}.",
        ),
        Mistake(
            names.PRECISION_RECALL_EXCHANGED,
            lambda c: c.flagged if is_recall else c.positives,
            f"Those are the {items} flagged, which is precision's group."
            if is_recall
            else "Those are the real positives, which is recall's group.",
        ),
        Mistake(
            TOP_FOR_BOTTOM,
            lambda c: c.tp,
            f"That is the top of {metric}'s fraction. What is on the bottom?",
        ),
        Mistake(
            names.SHARE_FOR_COUNT,
            ml.recall if is_recall else ml.precision,
            f"That is the {metric} itself. How many {items} are on the bottom of its fraction?",
        ),
    ]


def _low(k: int, n: int) -> float:
    return ml.wilson_interval(k, n)[0]


# Each takes `Counts`.
OF_RECALL_LOWER_END = [
    Mistake(
        names.PRECISION_RECALL_EXCHANGED,
        lambda c: _low(c.tp, c.flagged),
        "That is the lower end for precision, whose group is everyone flagged. "
        "Which group is recall a share of?",
    ),
    Mistake(
        names.WHOLE_TEST_SET,
        lambda c: _low(c.tp, c.total),
        "That takes `n` to be the whole test set. It is the bottom of recall's own fraction.",
    ),
    Mistake(
        names.ACCURACY_FOR_RECALL,
        lambda c: _low(c.tp + c.tn, c.total),
        "That is the lower end for accuracy, which rests on the whole test set. "
        "Recall rests only on the real positives.",
    ),
    Mistake(
        WRONG_END,
        lambda c: ml.wilson_interval(c.tp, c.positives)[1],
        "That is the upper end. The interval comes as `(low, high)`.",
    ),
    Mistake(
        MEASURED_FOR_END,
        ml.recall,
        "That is the recall that was measured. How much lower could the true one be?",
    ),
    Mistake(
        PLUS_OR_MINUS,
        lambda c: ml.recall(c) - 1.96 * math.sqrt(c.tp * c.fn / c.positives**3),
        "That comes from a simpler formula that many textbooks give. It is "
        "unreliable on small counts. Use `ml.wilson_interval`.",
    ),
]


class TwoShares(NamedTuple):
    """k1 out of n1 in one group, and k2 out of n2 in another."""

    k1: int
    n1: int
    k2: int
    n2: int


OF_DIFFERENCE_LOWER_END = [
    Mistake(
        OVERLAP,
        lambda s: _low(s.k1, s.n1) - ml.wilson_interval(s.k2, s.n2)[1],
        "That is one group's lower end minus the other's upper end, which only checks for overlap. "
        "Use `ml.difference_interval`.",
    ),
    Mistake(
        ENDS_SUBTRACTED,
        lambda s: _low(s.k1, s.n1) - _low(s.k2, s.n2),
        "That subtracts one lower end from the other. The difference has an interval of its own: "
        "use `ml.difference_interval`.",
    ),
    Mistake(
        OTHER_ORDER,
        lambda s: ml.difference_interval(s.k2, s.n2, s.k1, s.n1)[0],
        "That subtracts in the other order. Give the groups in the order of the question.",
    ),
    Mistake(
        WRONG_END,
        lambda s: ml.difference_interval(*s)[1],
        "That is the upper end. The interval comes as `(low, high)`.",
    ),
    Mistake(
        MEASURED_FOR_END,
        lambda s: s.k1 / s.n1 - s.k2 / s.n2,
        "That is the difference that was measured. How much smaller could the true one be?",
    ),
]


class Plan(NamedTuple):
    """Recall is wanted to within `margin` either way. `prevalence` is the positives' share."""

    margin: float
    prevalence: float


def items_needed(plan: Plan) -> int:
    """The size of the test set, by the rule that a margin is at most 1 / √n."""
    return round(1 / plan.margin**2 / plan.prevalence)


OF_ITEMS_NEEDED = [
    Mistake(
        "prevalence left out of a test set's size",
        lambda plan: 1 / plan.margin**2,
        "That is how many *positives* you need. How many items must you collect to get them?",
    ),
    Mistake(
        "multiplied by the prevalence in place of dividing",
        lambda plan: plan.prevalence / plan.margin**2,
        "That multiplies by the prevalence. The rarer the positives, the *more* items you need.",
    ),
    Mistake(
        names.SQUARE_FORGOTTEN,
        lambda plan: 1 / plan.margin / plan.prevalence,
        "That takes the margin to be 1 / n. It is 1 / √n, so something needs squaring.",
    ),
    Mistake(
        WIDTH_FOR_MARGIN,
        lambda plan: 1 / (2 * plan.margin) ** 2 / plan.prevalence,
        "That uses the whole width of the interval. The margin is how far it reaches to one side.",
    ),
]


def _ends(name: str, shares: Callable[[float], list[float]], feedback: str) -> Mistake:
    return Mistake(name, lambda values, level: np.quantile(values, shares(level)), feedback)


# Each takes the redrawn values and a level.
OF_MIDDLE = [
    _ends(
        BOTH_TAILS,
        lambda level: [1 - level, level],
        "That cuts `1 - level` off *each* end, which is twice too much. The two ends share it.",
    ),
    _ends(
        ONE_TAIL,
        lambda level: [0, level],
        "That cuts everything off the top. Cut the same share from each end.",
    ),
    _ends(
        EXTREMES,
        lambda level: [0, 1],
        "Those are the smallest and largest values. Leave some out at each end.",
    ),
    _ends(
        LEVEL_IGNORED,
        lambda level: [0.025, 0.975],
        "That is always the middle 95%. Work out the cuts from `level`.",
    ),
    _ends(
        PERCENTILES,
        lambda level: [(1 - level) / 200, (1 + level) / 200],
        "`np.percentile` counts from 0 to 100. `np.quantile` is the one that takes shares.",
    ),
]
