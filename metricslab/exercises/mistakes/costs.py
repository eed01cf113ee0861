"""Mistakes in adding up costs, in choosing a threshold by them, and in precision at k."""

from collections.abc import Sequence
from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.checking.arithmetic import over
from metricslab.exercises.mistakes import names

FORMULA_FOR_TUNING = "the formula in place of tuning"
HALVES_EXCHANGED = "validation and test data exchanged"
HIGHEST_COST = "the highest cost chosen"
PERCENTAGE_FOR_COUNT = "a percentage for a count"
PROBABILITY_AS_DECISION = "a probability read as a decision"
RIGHT_FLAGS_CHARGED = "the right flags charged in place of the wrong ones"
THRESHOLD_FOR_COST = "the threshold in place of its cost"


def of_total_cost(*, fp_cost: float, fn_cost: float) -> list[Mistake]:
    """What people compute when they mean the cost of all the errors. Each takes `Counts`."""
    return [
        Mistake(
            names.COSTS_EXCHANGED,
            lambda c: fn_cost * c.fp + fp_cost * c.fn,
            "That exchanges the two costs. Which cell holds the real positives that "
            "were not flagged, and what does one of those cost?",
        ),
        Mistake(
            names.COSTS_IGNORED,
            lambda c: c.fp + c.fn,
            "That is the number of errors. Multiply each kind by its own cost before you add.",
        ),
        Mistake(
            "false alarms left out of the cost",
            lambda c: fn_cost * c.fn,
            "That is what the misses cost. The false alarms are not free.",
        ),
        Mistake(
            "misses left out of the cost",
            lambda c: fp_cost * c.fp,
            "That is what the false alarms cost. The misses are not free.",
        ),
        Mistake(
            names.EVERY_FLAG_CHARGED,
            lambda c: fp_cost * c.flagged + fn_cost * c.fn,
            "That counts every flag as an error. A flag that was right costs nothing.",
        ),
        Mistake(
            "the mean cost for the total",
            lambda c: (fp_cost * c.fp + fn_cost * c.fn) / c.total,
            "That is the cost for each item, on average. The question asks for the total.",
        ),
    ]


# Each takes a dict of "fp_cost" and "fn_cost".
OF_COST_THRESHOLD = [
    Mistake(
        "the ratio of the costs as the threshold",
        lambda costs: over(costs["fp_cost"], costs["fn_cost"]),
        "That is one cost over the other. In a group at the break-even score, it is the positives "
        "over the negatives. A threshold is a share of the *whole group*, so the bottom of the "
        "fraction needs both costs.",
    ),
    Mistake(
        names.COSTS_EXCHANGED,
        lambda costs: costs["fn_cost"] / (costs["fp_cost"] + costs["fn_cost"]),
        "That has the cost of a miss on top. In a group at the break-even score, it is the share "
        "of negatives. The more a miss costs, the more you should flag. Does that call for a "
        "higher threshold or a lower one?",
    ),
    Mistake(
        "the cost of a miss over the cost of a false alarm",
        lambda costs: costs["fn_cost"] / costs["fp_cost"],
        "That is how many false alarms one miss is worth. Imagine one positive among that many "
        "negatives: what share of the group is it?",
    ),
    Mistake(
        names.NO_BRACKETS,
        lambda costs: 1 + costs["fn_cost"],
        "Python divides before it adds, so `a / a + b` is `1 + b`. Put `a + b` in brackets.",
    ),
    Mistake(
        names.COSTS_IGNORED,
        lambda costs: 0.5,
        "That is the break-even score only when the two errors cost the same.",
    ),
]


def of_precision_at_k(y_true: Sequence[int], scores: Sequence[float]) -> list[Mistake]:
    """What people compute when they mean the share of positives at the top. Each takes k."""
    ranked = [truth for _, truth in sorted(zip(scores, y_true, strict=True), reverse=True)]
    return [
        Mistake(
            names.PRECISION_RECALL_EXCHANGED,
            lambda k: over(sum(ranked[:k]), sum(ranked)),
            "That divides by all the real positives, which gives the recall at k. "
            "Precision asks about the ones that were picked.",
        ),
        Mistake(
            "the top k taken without sorting",
            lambda k: over(sum(y_true[:k]), k),
            "That takes the first few in the list. Pick the ones with the highest scores.",
        ),
        Mistake(
            names.DIRECTION_REVERSED,
            lambda k: over(sum(ranked[-k:]), k),
            "That takes the lowest scores. A high score means more likely to be positive.",
        ),
        Mistake(
            names.DIVIDED_BY_EVERYONE,
            lambda k: over(sum(ranked[:k]), len(ranked)),
            "That divides by the whole list. Precision asks only about the ones that were picked.",
        ),
        Mistake(
            names.COUNT_FOR_SHARE,
            lambda k: sum(ranked[:k]),
            "That is the top of the fraction. Out of how many?",
        ),
    ]


class Group(NamedTuple):
    """Items that all have the same calibrated score."""

    size: int
    score: float

    @property
    def positives(self) -> int:
        return round(self.size * self.score)

    @property
    def negatives(self) -> int:
        return self.size - self.positives


# Each takes a `Group`.
OF_EXPECTED_POSITIVES = [
    Mistake(
        PROBABILITY_AS_DECISION,
        lambda g: g.size * (g.score >= 0.5),
        "That gives every item its more likely class. A large group will hold some of each class. "
        "What does a calibrated score tell you about the group?",
    ),
    Mistake(
        names.COMPLEMENT,
        lambda g: g.negatives,
        "That is how many belong to the other class. Which class is the score a probability of?",
    ),
    Mistake(
        PERCENTAGE_FOR_COUNT,
        lambda g: 100 * g.score,
        lambda g: f"That is how many in every hundred. This group has {g.size:,}.",
    ),
    Mistake(
        names.SHARE_FOR_COUNT,
        lambda g: g.score,
        "That is their share of the group. The question asks how many they are.",
    ),
]


def of_flagging_all(*, fp_cost: int, fn_cost: int) -> list[Mistake]:
    """What people compute when they mean the cost of flagging a whole `Group`."""
    return [
        Mistake(
            names.EVERY_FLAG_CHARGED,
            lambda g: g.size * fp_cost,
            "That counts every flag as an error. A flag that is right costs nothing.",
        ),
        Mistake(
            names.COSTS_EXCHANGED,
            lambda g: g.negatives * fn_cost,
            "You have the right items, but the wrong cost. Is a wrong flag a miss, or a false "
            "alarm?",
        ),
        Mistake(
            RIGHT_FLAGS_CHARGED,
            lambda g: g.positives * fp_cost,
            "That charges for the real positives, and flagging those is right. Which flags are "
            "errors?",
        ),
        Mistake(
            names.FP_FN_EXCHANGED,
            lambda g: g.positives * fn_cost,
            "That is the cost of flagging none of them. When all are flagged, none is missed.",
        ),
    ]


class Tuning(NamedTuple):
    """The total cost at each threshold, on each half of the data."""

    validation: dict[float, int]
    test: dict[float, int]


def cheapest(costs: dict[float, int]) -> float:
    """The threshold with the lowest cost."""
    return min(costs, key=costs.__getitem__)


def of_tuned_cost(formula_threshold: float) -> list[Mistake]:
    """What people report when they mean the test cost of a tuned threshold. Each takes `Tuning`."""
    return [
        Mistake(
            names.TUNED_ON_TEST,
            lambda t: t.test[cheapest(t.test)],
            "That is the lowest test cost, so the test data chose the threshold. Then its cost "
            "includes its luck on that data. Which half is for choosing?",
        ),
        Mistake(
            names.REPORTED_ON_TUNING_DATA,
            lambda t: t.validation[cheapest(t.validation)],
            "You have the right threshold. But that cost is from the data that chose it, so it is "
            "probably too low.",
        ),
        Mistake(
            HALVES_EXCHANGED,
            lambda t: t.validation[cheapest(t.test)],
            "That chooses on the test half and reports on the validation half. Each half has the "
            "other job.",
        ),
        Mistake(
            HIGHEST_COST,
            lambda t: t.test[max(t.validation, key=t.validation.get)],
            "That takes the threshold with the *highest* validation cost. With a cost, lower is "
            "better.",
        ),
        Mistake(
            FORMULA_FOR_TUNING,
            lambda t: t.test[formula_threshold],
            f"That uses the threshold from the cost formula, {formula_threshold:g}. The formula "
            "needs calibrated scores. To tune is to compare the thresholds on data.",
        ),
        Mistake(
            THRESHOLD_FOR_COST,
            lambda t: cheapest(t.validation),
            "That is the right threshold. Now say what it costs.",
        ),
    ]
