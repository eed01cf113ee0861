"""The lesson's sums, as steps that a learner can be led through."""

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.fairness.mistakes import Flagged
from metricslab.exercises.shared import from_counts, prevalence
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.shared.prevalence import Screening


def flagged_in_row(flagged: int, others: int, people: str) -> Step:
    """A row's total, and then the part of it that is flagged."""
    whole = count(f"What is the total number of {people}?", given(others) + flagged)
    part = count(f"How many of the {people} were flagged?", flagged)
    return share(f"What share of the {people} were flagged?", part / whole, after=[whole])


def precision_from_rates(c: ml.Counts, story: ml.Story) -> list[Step]:
    """Down a column of the lesson's table, or else as lesson 06 would."""
    negatives = count(f"How many {story.negatives} are in the group?", given(c.total) - c.positives)
    right = count("How many right flags are there?", given(ml.recall(c)) * c.positives)
    alarms = count("How many false alarms are there?", ml.false_positive_rate(c) * negatives)
    flags = count("How many flags are there in all?", right + alarms)
    group = Screening(ml.recall(c), ml.specificity(c), c.positives / c.total, c.total)
    return [
        share("What share of all the flags are right?", right / flags, after=[negatives]),
        *prevalence.precision_in_a_crowd(group, story),
    ]


def rate_against_labels(c: ml.Counts, story: ml.Story) -> list[Step]:
    """Down a column of the towns' table, or else from the four counts."""
    negatives = count(f"How many {story.items} have the label 0?", given(c.total) - c.positives)
    alarms = count(f"How many {story.items} with the label 0 are flagged?", given(c.flagged) - c.tp)
    question = f"What share of the {story.items} with the label 0 are flagged?"
    return [
        share(question, alarms / negatives, after=[negatives]),
        from_counts.rate_of("the false positive rate", story)(c),
    ]


def calibrated_precision(flagged: Flagged) -> Step:
    """The positives at each score, over all the flags."""
    low, high = (
        count(
            f"How many of the {people} people who score {score:g} are positive?",
            given(score) * people,
        )
        for score, people in zip(flagged.scores, flagged.people, strict=True)
    )
    return share(
        "What share of the flagged people are positive?",
        count("How many of the flagged people are positive, in all?", low + high)
        / sum(flagged.people),
    )
