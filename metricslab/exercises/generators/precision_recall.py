"""Practice on lesson 03, Precision and recall."""

import metricslab as ml
from metricslab.exercises.generators.one_metric import of_counts, rate
from metricslab.exercises.mistakes import rates

precision = of_counts(
    "precision",
    "precision_recall",
    "precision",
    ml.precision,
    rates.of_precision,
    rate("precision"),
    "TP / (TP + FP)",
    "That is the share of its flags that are right.",
)


recall = of_counts(
    "recall",
    "precision_recall",
    "recall",
    ml.recall,
    rates.of_recall,
    rate("recall"),
    "TP / (TP + FN)",
    "That is the share of the real positives that it finds.",
)


specificity = of_counts(
    "specificity",
    "precision_recall",
    "specificity",
    ml.specificity,
    rates.of_specificity,
    rate("specificity"),
    "TN / (TN + FP)",
    "That is the share of the real negatives that it clears.",
)


false_positive_rate = of_counts(
    "false_positive_rate",
    "precision_recall",
    "false positive rate",
    ml.false_positive_rate,
    rates.of_false_positive_rate,
    rate("the false positive rate"),
    "FP / (FP + TN)",
    "That is the share of the real negatives that it flags.",
)
