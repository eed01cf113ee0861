"""95% intervals for the metrics that are not proportions.

Each is a normal approximation by the delta method: the metric's gradient says how far one more item
of each kind would move it, and the squares of that are added up over the items. Unlike a
bootstrap, this takes no longer for a million items in a thousand classes than counting them did.
"""

import math
from collections.abc import Callable

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.inputs import Array
from metricslab.core.metrics import precision
from metricslab.core.normal import Interval, critical_value

NO_INTERVAL = (math.nan, math.nan)

Gradient = Callable[[Array], Array]


def table_interval(value: float, table: Array, gradient: Gradient, *, least: float = 0) -> Interval:
    """For a metric of a confusion matrix, given its gradient."""
    if math.isnan(value):
        return NO_INTERVAL
    # Each class's shares are smoothed by one right and one wrong answer, or else a class with
    # no errors would seem to be known exactly.
    diagonal, sizes = np.eye(len(table)), table.sum(1, keepdims=True)
    smoothed = (table + diagonal + (1 - diagonal) / (len(table) - 1)) * sizes / (sizes + 2)
    margin = critical_value(0.95) * math.sqrt((smoothed * gradient(smoothed) ** 2).sum())
    return max(value - margin, least), min(value + margin, 1.0)


def macro_recall_gradient(table: Array) -> Array:
    sizes = table.sum(1, keepdims=True)
    gradient: Array = (np.eye(len(table)) - table.diagonal()[:, None] / sizes) / (
        len(table) * sizes
    )
    return gradient


def macro_precision_gradient(table: Array) -> Array:
    return macro_recall_gradient(table.T).T


def macro_f1_gradient(table: Array) -> Array:
    sizes = table.sum(0) + table.sum(1)
    loss = 2 * table.diagonal() / sizes**2
    gradient: Array = (np.diag(2 / sizes) - loss[:, None] - loss) / len(table)
    return gradient


def mcc_gradient(table: Array) -> Array:
    real, predicted, total = table.sum(1), table.sum(0), table.sum()
    real_spread, predicted_spread = total**2 - real @ real, total**2 - predicted @ predicted
    covariance = table.trace() * total - real @ predicted
    covariance_gradient = total * np.eye(len(table)) + table.trace() - predicted[:, None] - real
    spread_gradient = (total - real[:, None]) / real_spread + (total - predicted) / predicted_spread
    gradient: Array = (covariance_gradient - covariance * spread_gradient) / math.sqrt(
        real_spread * predicted_spread
    )
    return gradient


def average_precision_interval(value: float, counts: Counts) -> Interval:
    """From a sweep's counts. Worked in log odds, which keeps it between 0 and 1."""
    new_tp, new_fp = np.diff(counts.tp), np.diff(counts.fp)
    if not 0 < value < 1 or new_tp.sum() < 2:
        return NO_INTERVAL
    precisions, weights = precision(counts)[1:], new_tp / counts.flagged[1:]
    # An item changes the precision at its own score and at every lower one.
    by_positive = precisions - value + np.cumsum((weights * (1 - precisions))[::-1])[::-1]
    by_negative = np.cumsum((weights * precisions)[::-1])[::-1]
    error = math.sqrt(new_tp @ by_positive**2 + new_fp @ by_negative**2) / new_tp.sum()
    shrink = math.exp(-critical_value(0.95) * error / (value * (1 - value)))
    return (
        value * shrink / (value * shrink + 1 - value),
        value / (value + (1 - value) * shrink),
    )


def mean_interval(losses: Array, *, most: float = math.inf) -> Interval:
    """For the mean of the items' losses, which cannot be negative."""
    if not np.isfinite(losses).all() or losses.min() == losses.max():
        return NO_INTERVAL
    mean, margin = (
        float(losses.mean()),
        critical_value(0.95) * float(losses.std(ddof=1)) / math.sqrt(len(losses)),
    )
    return max(mean - margin, 0.0), min(mean + margin, most)
