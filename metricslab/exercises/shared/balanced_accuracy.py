"""Balanced accuracy: its steps, and mistakes that take `Counts`."""

from collections.abc import Callable

import metricslab as ml
from metricslab.checking import Mistake, Step
from metricslab.checking.arithmetic import given
from metricslab.exercises import misconceptions
from metricslab.exercises.shared.from_counts import cells, rate, share, total


def of_precision_and_recall(
    formula: Callable[[float, float], float],
) -> Callable[[ml.Counts], float]:
    """A formula written over precision and recall."""
    return lambda c: formula(ml.precision(c), ml.recall(c))


MISTAKES = [
    Mistake(
        misconceptions.accuracy_for_balanced,
        ml.accuracy,
        "That is plain accuracy. First find the share of right answers in each class.",
    ),
    Mistake(
        misconceptions.plain_mean_for_balanced,
        of_precision_and_recall(lambda p, r: (p + r) / 2),
        "That is the mean of precision and recall. Balanced accuracy uses recall and specificity.",
    ),
    Mistake(
        misconceptions.sum_for_mean,
        lambda c: ml.recall(c) + ml.specificity(c),
        "That adds recall and specificity. Their mean needs one more step.",
    ),
    Mistake(
        misconceptions.precision_recall_exchanged,
        lambda c: (ml.precision(c) + ml.specificity(c)) / 2,
        "That has precision where recall belongs. Each share starts from a *true* class.",
    ),
    Mistake(
        misconceptions.columns_for_rows,
        lambda c: (ml.precision(c) + ml.npv(c)) / 2,
        "That takes the share right in each *predicted* class. "
        "Balanced accuracy uses each *true* class.",
    ),
]


def steps(c: ml.Counts, story: ml.Story) -> list[Step]:
    """The mean of the share right in each class."""
    recall = share(
        f"What is recall, the share of the {story.positives} that are flagged?",
        given(c.tp) / c.positives,
    )
    specificity = share(
        f"What is specificity, the share of the {story.negatives} that are not flagged?",
        given(c.tn) / c.negatives,
    )
    counted = cells(c, story)
    pairs = [(recall, specificity), [rate(n, counted, story) for n in ("recall", "specificity")]]
    question = "What is the plain mean of recall and specificity?"
    return [share(question, total(pair) / 2) for pair in pairs]
