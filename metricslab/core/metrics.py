"""Metrics of predicted labels. Each is a formula over the four counts, `c`."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.calling import Average, Outcomes, of_all_classes, of_one_class
from metricslab.core.confusion import Classes, Counts
from metricslab.core.definitions import metric
from metricslab.core.encoding import Label
from metricslab.core.inputs import as_weight


@metric(
    "precision",
    of_one_class,
    whole="{items} flagged",
    part="are {positives}",
    undefined_when="nobody was flagged",
)
def precision(c: Counts) -> Any:
    """Of those flagged, the share that really are positive."""
    return c.tp / (c.tp + c.fp)


@metric(
    "recall",
    of_one_class,
    whole="{positives}",
    part="are flagged",
    undefined_when="there are no real positives",
)
def recall(c: Counts) -> Any:
    """Of the real positives, the share that were flagged: the true positive rate."""
    return c.tp / (c.tp + c.fn)


@metric(
    "specificity",
    of_one_class,
    whole="{negatives}",
    part="are cleared",
    undefined_when="there are no real negatives",
)
def specificity(c: Counts) -> Any:
    """Of the real negatives, the share that were cleared: the true negative rate."""
    return c.tn / (c.tn + c.fp)


@metric(
    "NPV",
    of_one_class,
    whole="{items} not flagged",
    part="are {negatives}",
    undefined_when="everybody was flagged",
)
def npv(c: Counts) -> Any:
    """Of those cleared, the share that really are negative: the negative predictive value."""
    return c.tn / (c.tn + c.fn)


@metric(
    "false positive rate",
    of_one_class,
    whole="{negatives}",
    part="are flagged",
    undefined_when="there are no real negatives",
    lower_is_better=True,
)
def false_positive_rate(c: Counts) -> Any:
    """Of the real negatives, the share that were flagged."""
    return c.fp / (c.fp + c.tn)


@metric(
    "false negative rate",
    of_one_class,
    whole="{positives}",
    part="are missed",
    undefined_when="there are no real positives",
    lower_is_better=True,
)
def false_negative_rate(c: Counts) -> Any:
    """Of the real positives, the share that were missed."""
    return c.fn / (c.fn + c.tp)


@metric("F1", of_one_class, undefined_when="there are no real positives and nobody was flagged")
def f1(c: Counts) -> Any:
    """The harmonic mean of precision and recall, which is high only if both are."""
    return 2 * c.tp / (2 * c.tp + c.fp + c.fn)


@metric("F-beta")
def fbeta(
    y_true: Outcomes,
    y_pred: ArrayLike | None = None,
    *,
    positive: Label | None = None,
    average: Average | None = None,
    undefined: float = math.nan,
    beta: float,
) -> Any:
    """Like F1, with recall counting `beta` times as much as precision."""
    beta = as_weight(beta, "beta")

    def formula(c: Counts) -> Any:
        return (1 + beta**2) * c.tp / ((1 + beta**2) * c.tp + beta**2 * c.fn + c.fp)

    call = of_one_class(formula, "nobody was flagged, and there are no real positives or beta is 0")
    return call(y_true, y_pred, positive=positive, average=average, undefined=undefined)


# The rest treat all classes alike. `classes` holds each one's counts, with that class as positive.


@metric(
    "accuracy",
    of_all_classes,
    whole="predictions",
    part="are right",
    undefined_when="there are no items",
)
def accuracy(classes: Classes) -> Any:
    """Of all predictions, the share that are correct."""
    correct = sum(c.tp for c in classes)  # the diagonal: with two classes, TP + TN
    everybody = sum(c.positives for c in classes)
    return correct / everybody


@metric("balanced accuracy", of_all_classes, undefined_when="some class has no real members")
def balanced_accuracy(classes: Classes) -> Any:
    """The mean of the classes' recalls, so that a rare class counts as much as a common one."""
    recalls = [c.tp / (c.tp + c.fn) for c in classes]
    return sum(recalls) / len(recalls)


@metric("MCC", of_all_classes, undefined_when="the truth or the predictions are all one class")
def mcc(classes: Classes) -> Any:
    """Matthews' correlation of truth and prediction: 1 is perfect, 0 is no better than chance."""
    covariance = sum(c.tp * c.tn - c.fp * c.fn for c in classes)
    variance_of_truth = sum((c.tp + c.fn) * (c.tn + c.fp) for c in classes)
    variance_of_predictions = sum((c.tp + c.fp) * (c.tn + c.fn) for c in classes)
    return covariance / np.sqrt(variance_of_truth * variance_of_predictions)


@metric(
    "Cohen’s kappa",
    of_all_classes,
    undefined_when="the truth and the predictions are all the same class",
)
def cohen_kappa(classes: Classes) -> Any:
    """The share of chance's errors that the model avoids, where chance shuffles its predictions."""
    errors = sum(c.fn for c in classes)
    errors_by_chance = sum(c.positives * (c.tn + c.fn) / c.total for c in classes)
    return 1 - errors / errors_by_chance
