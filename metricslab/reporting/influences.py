"""Each metric as a `Statistic`: its value, and how far each item moves it (the delta method)."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from metricslab.core.confusion import ConfusionMatrix, Counts, unchecked_counts
from metricslab.core.influence import Statistic
from metricslab.core.inputs import Array
from metricslab.core.normal import Interval, critical_value

Gradient = Callable[[Array], Array]
_SUREST_LOSS = 36.0  # the log loss of the nearest that a float comes to 1


@dataclass(frozen=True, eq=False)
class Decisions:
    """A matrix, and each item's row and column in it. Of two classes, the second is positive."""

    matrix: ConfusionMatrix
    truth: Array
    answers: Array

    @property
    def right(self) -> Array:
        return np.equal(self.truth, self.answers)

    def outcomes(self, positive: int = 1, items: Array | slice = slice(None)) -> Counts:
        """Each item's own four counts, of which one is 1."""
        actual, flagged = self.truth[items] == positive, self.answers[items] == positive
        cells = actual & flagged, ~actual & flagged, actual & ~flagged, ~actual & ~flagged
        return unchecked_counts(*(cell.view(np.int8) for cell in cells))


def of_ratio(top: Array, bottom: Array) -> Statistic:
    """The sum of one column over the sum of another."""
    whole = float(bottom.sum()) or math.nan
    value = float(top.sum()) / whole
    return Statistic(value, (top - value * bottom) / whole, bottom / whole)


def of_mean(values: Array, most: float, times: int = 1) -> Statistic:
    """The mean, or a multiple of it, of values from 0 to `most`."""
    mean, size = float(values.mean()), len(values)
    influence = (values - mean) * (times / size)
    return Statistic(mean * times, influence, np.full(size, 1 / size), most=most * times)


def of_table(value: float, made: Decisions, gradient: Gradient, *, least: float = 0) -> Statistic:
    """A metric of a confusion matrix, given its gradient."""
    with np.errstate(invalid="ignore", divide="ignore"):
        slopes = gradient(made.matrix.table.astype(float))
    reach = np.ptp(slopes, axis=1) / (1 - least)
    # With none right in a class, nothing else about it may seem to matter.
    reach = np.maximum(reach, 1 / len(made.truth) / len(slopes))
    # An item pulls its own class's rates towards itself, and so hides how unusual it is.
    sizes = made.matrix.table.sum(1, keepdims=True)
    slopes = slopes * sizes / np.maximum(sizes - 1, 1)
    return Statistic(value, slopes[made.truth, made.answers], reach[made.truth], least)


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
    gradient: Array = (covariance_gradient - covariance * spread_gradient) / np.sqrt(
        real_spread * predicted_spread
    )
    return gradient


class _AveragePrecision(Statistic):
    def _fall(self, unseen: float) -> float:
        """Negatives at the top of the ranking lower the precision of every positive."""
        return unseen * math.log1p(1 / unseen)


def of_average_precision(actual: Array, scores: Array) -> Statistic:
    """An item changes the precision at its own score and at every lower one."""
    positives = np.count_nonzero(actual) or math.nan
    distinct, place = np.unique(scores, return_inverse=True)
    rank = len(distinct) - 1 - place
    new_tp, flagged = np.bincount(rank, actual), np.cumsum(np.bincount(rank))
    precisions, weights = np.cumsum(new_tp) / flagged, new_tp / flagged
    value = float(new_tp @ precisions / positives)
    by_positive = precisions - value + np.cumsum((weights * (1 - precisions))[::-1])[::-1]
    by_negative = -np.cumsum((weights * precisions)[::-1])[::-1]
    influence = np.where(actual, by_positive[rank], by_negative[rank]) / positives
    reach = 1 / np.where(actual, positives, np.count_nonzero(~actual))
    return _AveragePrecision(value, influence, reach)


def of_brier(actual: Array, scores: Array) -> Statistic:
    return of_mean((scores.astype(float) - actual) ** 2, most=1)


def of_log_loss(actual: Array, scores: Array) -> Statistic:
    """It has no ceiling, so an unseen error is taken to be as confident as a typical answer."""
    given_to_truth = np.where(actual, scores, 1 - scores.astype(float))
    with np.errstate(divide="ignore", invalid="ignore"):
        losses = np.abs(np.log(given_to_truth))
        if_wrong = min(float(-np.log1p(-np.median(given_to_truth))), _SUREST_LOSS)
        return of_mean(losses, most=1 + max(float(losses.max()), if_wrong))


def of_cost(outcomes: Counts, *, fp_cost: float, fn_cost: float) -> Statistic:
    costs = fp_cost * outcomes.fp + fn_cost * outcomes.fn
    return of_mean(costs, most=max(fp_cost, fn_cost), times=len(costs))


def cost_interval(cost: Statistic) -> Interval:
    """Many cheap errors can hide how rare the costly ones are, so allow for one more of those."""
    low, high = cost.interval()
    step = cost.most / len(cost.influence)
    with_another = cost.value + step + critical_value(0.95) * math.sqrt(cost.variance + step**2)
    return low, min(max(high, with_another), cost.most)
