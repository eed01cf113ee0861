"""Every public function that reads columns, in one form, so that a case can go through them all."""

from dataclasses import asdict, is_dataclass
from functools import partial

import numpy as np

import metricslab as ml

OF_ONE_CLASS = {
    "precision": ml.precision,
    "recall": ml.recall,
    "specificity": ml.specificity,
    "npv": ml.npv,
    "false_positive_rate": ml.false_positive_rate,
    "false_negative_rate": ml.false_negative_rate,
    "f1": ml.f1,
    "fbeta": partial(ml.fbeta, beta=2),
}
OF_ALL_CLASSES = {
    f.__name__: f for f in (ml.accuracy, ml.balanced_accuracy, ml.mcc, ml.cohen_kappa)
}
LABEL_METRICS = OF_ONE_CLASS | OF_ALL_CLASSES

# Functions of (truth, predictions) that take positive=, then those that need none.
WITH_POSITIVE = OF_ONE_CLASS | {
    "count_outcomes": ml.count_outcomes,
    "counts_by_group": lambda y, p, **kw: ml.counts_by_group(y, p, ["all"] * len(y), **kw),
}
WITHOUT_POSITIVE = OF_ALL_CLASSES | {
    "confusion_matrix": ml.confusion_matrix,
    "mcnemar": lambda y, p: ml.mcnemar(y, p, y),
    "mcnemar_b": lambda y, p: ml.mcnemar(y, y, p),
}
OF_LABELS = WITH_POSITIVE | WITHOUT_POSITIVE

# Functions of (truth, scores) that use only the scores' order, then those that use their values.
OF_RANKS = {f.__name__: f for f in (ml.roc_auc, ml.average_precision, ml.auc_interval)} | {
    "precision_at_k": partial(ml.precision_at_k, k=2),
    "auc_difference_interval": lambda y, s, **kw: ml.auc_difference_interval(
        y, s, np.zeros(len(y)), **kw
    ),
}
OF_PROBABILITIES = {f.__name__: f for f in (ml.brier, ml.log_loss, ml.reliability)}
OF_SCORES = OF_RANKS | OF_PROBABILITIES | {"sweep": ml.sweep}
EVERY = OF_LABELS | OF_SCORES


def numbers_in(result):
    """Any result as a flat list of its numbers."""
    if isinstance(result, ml.ConfusionMatrix):
        result = result.table
    if is_dataclass(result):
        result = asdict(result)
    if isinstance(result, dict):
        return [number for part in result.values() for number in numbers_in(part)]
    return np.ravel(result).tolist()


def assert_same(result, expected, name="", tolerance=1e-12):
    """Equal numbers, and undefined in the same places."""
    result, expected = numbers_in(result), numbers_in(expected)
    assert len(result) == len(expected), name
    for a, b in zip(result, expected, strict=True):
        both_undefined = a != a and b != b
        assert a == b or both_undefined or abs(a - b) <= tolerance, (name, result, expected)


def assert_refused(functions, *columns, match, error=ValueError, **options):
    """Each of these functions refuses these columns with a message that has all these parts."""
    for name, function in functions.items():
        try:
            function(*columns, **options)
        except error as refusal:
            message = str(refusal)
        else:
            message = "it was accepted"
        for part in [match] if isinstance(match, str) else match:
            assert part in message, (name, message)
