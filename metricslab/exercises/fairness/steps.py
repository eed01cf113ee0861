"""The lesson's sums, as steps that a learner can be led through."""

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.fairness.mistakes import Flagged
from metricslab.exercises.shared import prevalence
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.shared.prevalence import Screening


def precision_from_rates(c: ml.Counts, story: ml.Story) -> list[Step]:
    """From the group's size, its base rate and the error rates."""
    group = Screening(ml.recall(c), ml.specificity(c), c.positives / c.total, c.total)
    return prevalence.precision_in_a_crowd(group, story)


def calibrated_precision(flagged: Flagged) -> Step:
    """The positives at each score, over all the flags."""
    low, high = (
        count(f"How many positives score {score:g}?", given(score) * people)
        for score, people in zip(flagged.scores, flagged.people, strict=True)
    )
    return share(
        "What share of the flagged people are positive?",
        count("How many of the flagged people are positive, in all?", low + high)
        / sum(flagged.people),
    )
