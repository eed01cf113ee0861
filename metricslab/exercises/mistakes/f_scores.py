"""Mistakes in F1, F-beta, balanced accuracy and MCC. Each takes `Counts`."""

import math
from collections.abc import Callable

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names


def _of_both(formula: Callable[[float, float], float]) -> Callable[[ml.Counts], float]:
    """A formula written over precision and recall."""
    return lambda c: formula(ml.precision(c), ml.recall(c))


OF_F1 = [
    Mistake(
        names.PLAIN_MEAN,
        _of_both(lambda p, r: (p + r) / 2),
        "That is the plain mean, (P + R) / 2. F1 is the harmonic mean, which is nearer to the "
        "smaller of the two.",
    ),
    Mistake(
        "F1 as the geometric mean",
        _of_both(lambda p, r: math.sqrt(p * r)),
        "That is the square root of P × R. F1 is 2 × P × R, divided by P + R.",
    ),
    Mistake(
        names.F1_WITHOUT_THE_2,
        _of_both(lambda p, r: p * r / (p + r)),
        "That is P × R / (P + R). Try it on a perfect model, with P and R both 1: what is missing?",
    ),
    Mistake(
        "F1 as a product",
        _of_both(lambda p, r: p * r),
        "That is P × R, which is smaller than both of them. A mean lies between the two.",
    ),
    Mistake(
        names.NO_BRACKETS,
        _of_both(lambda p, r: 2 * p * r / p + r),
        "Python divides before it adds, so that divides by P alone and then adds R. "
        "Put `p + r` in brackets.",
    ),
    Mistake(
        names.WRONG_POSITIVE_CLASS,
        lambda c: 2 * c.tn / (2 * c.tn + c.fp + c.fn),
        "That is the F1 of the other class: it has true negatives where true positives belong.",
    ),
    Mistake(
        "true positives not doubled in F1",
        lambda c: c.tp / (c.tp + c.fp + c.fn),
        "That is TP / (TP + FP + FN). In F1 the true positives count twice, once for precision "
        "and once for recall.",
    ),
]
OF_F1_FROM_COUNTS = [
    *OF_F1,
    Mistake(
        "true positives doubled only on top in F1",
        lambda c: 2 * c.tp / (c.tp + c.fp + c.fn),
        "That doubles the true positives on top only. They are doubled on the bottom too.",
    ),
]


def of_fbeta(beta: float) -> list[Mistake]:
    """What people compute when they mean F-beta."""
    return [
        Mistake(
            names.BETA_REVERSED,
            lambda c: ml.fbeta(c, beta=1 / beta),
            "That has precision and recall in each other's places. On the bottom, β² "
            "multiplies precision, and not recall.",
        ),
        Mistake(
            "beta not squared",
            lambda c: ml.fbeta(c, beta=math.sqrt(beta)),
            "That uses β where the formula has β².",
        ),
        Mistake(
            names.WRONG_POSITIVE_CLASS,
            lambda c: ml.fbeta(ml.Counts(tp=c.tn, fp=c.fn, fn=c.fp, tn=c.tp), beta=beta),
            "That is the score of the other class: it has true negatives where true positives "
            "belong.",
        ),
        Mistake(names.F1_FOR_F_BETA, ml.f1, "That is F1, which has β = 1."),
        Mistake(
            "F-beta with F1's factor of 2",
            lambda c: ml.fbeta(c, beta=beta) * 2 / (1 + beta**2),
            "That keeps F1's 2 on top. In F-beta the factor is 1 + β².",
        ),
    ]


OF_BALANCED_ACCURACY = [
    Mistake(
        "accuracy for balanced accuracy",
        ml.accuracy,
        "That is plain accuracy, where the larger class has more weight. "
        "First find the share of right answers in each class.",
    ),
    Mistake(
        "precision and recall averaged for balanced accuracy",
        _of_both(lambda p, r: (p + r) / 2),
        "That averages precision and recall, which both leave out the true negatives. "
        "Balanced accuracy is the mean of recall and specificity.",
    ),
    Mistake(
        names.PRECISION_RECALL_EXCHANGED,
        lambda c: (ml.precision(c) + ml.specificity(c)) / 2,
        "That has precision where recall belongs. Each share starts from a *true* class.",
    ),
    Mistake(
        "columns in place of rows",
        lambda c: (ml.precision(c) + ml.npv(c)) / 2,
        "That averages the share right in each *predicted* class. "
        "Balanced accuracy uses each *true* class.",
    ),
    Mistake(
        names.SUM_FOR_MEAN,
        lambda c: ml.recall(c) + ml.specificity(c),
        "That adds the right two numbers. Their mean needs one more step.",
    ),
]


def _mcc_top(c: ml.Counts) -> float:
    return float(c.tp * c.tn - c.fp * c.fn)


def _totals(c: ml.Counts) -> float:
    """The product of the two column totals and the two row totals."""
    return float(c.flagged * (c.tn + c.fn) * c.positives * c.negatives)


OF_MCC = [
    Mistake(
        "MCC without the square root",
        lambda c: _mcc_top(c) / _totals(c),
        "That divides by the product of the four totals. Take its square root first.",
    ),
    Mistake(
        "the errors added in MCC",
        lambda c: (c.tp * c.tn + c.fp * c.fn) / math.sqrt(_totals(c)),
        "That adds FP × FN on top. Errors must lower the result, so subtract it.",
    ),
    Mistake(
        "counts added in place of multiplied in MCC",
        lambda c: (c.tp + c.tn - c.fp - c.fn) / math.sqrt(_totals(c)),
        "That has the right answers minus the errors on top. Multiply each pair of counts: "
        "TP × TN, and FP × FN.",
    ),
    Mistake(
        "cells in place of totals in MCC",
        lambda c: _mcc_top(c) / math.sqrt(c.tp * c.tn * c.fp * c.fn),
        "That multiplies the four cells on the bottom. Multiply the two column totals and the "
        "two row totals.",
    ),
]
