"""Practice on lesson 05, F1 and other single numbers."""

from functools import partial

import metricslab as ml
from metricslab.exercises.generators.one_metric import of_counts
from metricslab.exercises.mistakes import f_scores
from metricslab.exercises.workings import from_counts

f1_score = of_counts(
    "f1_score",
    "f1",
    "F1",
    ml.f1,
    lambda _: f_scores.OF_F1,
    from_counts.f_score,
    "2 × TP / (2 × TP + FP + FN)",
    "That is the harmonic mean of its precision and recall.",
)


f2_score = of_counts(
    "f2_score",
    "f1",
    "F-beta with β = 2",
    partial(ml.fbeta, beta=2),
    lambda _: f_scores.of_fbeta(2),
    partial(from_counts.f_score, beta=2),
    "5 × TP / (5 × TP + 4 × FN + FP)",
    "With β = 2, the score leans towards recall.",
)


balanced_accuracy = of_counts(
    "balanced_accuracy",
    "f1",
    "balanced accuracy",
    ml.balanced_accuracy,
    lambda _: f_scores.OF_BALANCED_ACCURACY,
    from_counts.balanced_accuracy,
    "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    "Each class has an equal say, whatever its size.",
)
