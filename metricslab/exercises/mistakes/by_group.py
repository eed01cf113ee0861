"""Mistakes in measuring a model group by group, and in reading a gap between groups."""

from collections.abc import Callable
from typing import NamedTuple

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.checking.arithmetic import over
from metricslab.exercises.mistakes import names, rates

CALIBRATION_FOR_PRECISION = "calibration taken for equal precision"
EVERYONES_TOTAL = "a group's count over everyone's total"
GAP_FOR_CAUSE = "a gap taken for its cause"
IMPOSSIBILITY_AS_EXCUSE = "impossibility taken for an excuse"
LABEL_FOR_TRUTH = "the label taken for the thing itself"
MEASURED_FOR_TRUE_GAP = "a measured gap taken for the true gap"
NO_PROOF_FOR_NO_GAP = "no proof of a gap taken for proof of no gap"
WRONG_GROUP = "the wrong group"


def of_mixing_groups(whole: Callable[[ml.Counts], int], other: ml.Counts) -> list[Mistake]:
    """For TP as a share of one group's `whole`. Each takes that group's `Counts`."""
    return [
        Mistake(
            WRONG_GROUP,
            lambda _: over(other.tp, whole(other)),
            "That is the other group's value. Which rows does the question ask about?",
        ),
        Mistake(
            EVERYONES_TOTAL,
            lambda c: over(c.tp, whole(c) + whole(other)),
            "The top of that fraction is from one group, but the bottom is from both groups.",
        ),
        Mistake(
            names.GROUPS_POOLED,
            lambda c: over(c.tp + other.tp, whole(c) + whole(other)),
            "That is both groups together, which hides any gap between them.",
        ),
    ]


# Each takes the `Counts` that a group's base rate and the error rates lead to.
OF_PRECISION_FROM_RATES = [
    Mistake(
        names.BASE_RATE_IGNORED,
        lambda c: ml.recall(c) / (ml.recall(c) + ml.false_positive_rate(c)),
        "That is the precision when half of the people are positive. Count this group's flags.",
    ),
    Mistake(
        names.RATE_OF_POSITIVES,
        lambda c: c.tp / (c.tp + ml.false_positive_rate(c) * c.positives),
        lambda c: (
            f"That takes the false alarms as a share of the {c.positives:,}. "
            "They come from everyone else."
        ),
    ),
    Mistake(
        names.RATE_OF_EVERYONE,
        lambda c: c.tp / (c.tp + ml.false_positive_rate(c) * c.total),
        "That takes the false alarms as a share of the whole group. "
        "Only the negatives can be false alarms.",
    ),
]


def of_rate_against_labels(story: ml.Story, *, truth: str, odds: str) -> list[Mistake]:
    """For the false positive rate of a perfect model, when some positives are not recorded.

    `truth` and `odds` are the feedback on the two mistakes that need the story's own words.
    """
    return [
        Mistake(LABEL_FOR_TRUTH, lambda c: 0, truth),
        Mistake(names.ODDS_FOR_SHARE, lambda c: c.fp / c.tn, odds),
        *(m for m in rates.of_false_positive_rate(story) if m.name != names.ODDS_FOR_SHARE),
    ]


class Flagged(NamedTuple):
    """The people flagged in one group: how many have each of two calibrated scores."""

    scores: tuple[float, float]
    people: tuple[int, int]

    @property
    def positives(self) -> float:
        return self.scores[0] * self.people[0] + self.scores[1] * self.people[1]

    @property
    def precision(self) -> float:
        return self.positives / sum(self.people)


def of_calibrated_precision(other: Flagged, feedback: str) -> list[Mistake]:
    """Each takes `Flagged`. `feedback` is for giving the `other` group's precision."""
    return [
        Mistake(CALIBRATION_FOR_PRECISION, lambda _: other.precision, feedback),
        Mistake(
            names.COUNT_FOR_SHARE,
            lambda flagged: flagged.positives,
            "That is the number of right flags. Out of how many flags?",
        ),
        Mistake(
            names.COMPLEMENT,
            lambda flagged: 1 - flagged.precision,
            "That is the share of the flags that are wrong.",
        ),
    ]
