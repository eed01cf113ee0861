"""Scores: turning them into decisions, at one threshold or at every threshold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import Counts, counts_at, unchecked_counts
from metricslab.core.definitions import Metric, is_lower_better, metric
from metricslab.core.encoding import Label
from metricslab.core.evaluation import evaluate, require_metric
from metricslab.core.inputs import Array, as_scores, as_threshold, read_only
from metricslab.core.labels import read_labels
from metricslab.core.ranking import (
    count_reaching,
    highest_first,
    last_of_each_score,
    scores_by_class,
    wins,
)
from metricslab.core.undefined import Undefined
from metricslab.core.usage import shows_usage


@shows_usage
def predict(scores: ArrayLike, threshold: float, *, labels: ArrayLike = (0, 1)) -> Array:
    """Flag each score that is at least the threshold. `labels` is (not flagged, flagged).

    They are compared in the scores' own precision, so a `float32` 0.57 reaches 0.57.
    """
    values, classes = as_scores(scores), read_labels(labels)
    if len(classes) != 2:
        raise ValueError(f"labels must be a pair, (negative, positive), not {len(classes)} labels.")
    return np.where(values >= as_threshold(threshold, values), classes[1], classes[0])


@dataclass(frozen=True, eq=False)
class Sweep:
    """The counts at every threshold, from flagging nobody down to flagging everybody."""

    thresholds: Array
    counts: Counts

    def at(self, threshold: float) -> Counts:
        """The counts at any one threshold, whether or not it equals a score."""
        reached = self.thresholds >= as_threshold(threshold, self.thresholds)
        return counts_at(self.counts, np.count_nonzero(reached) - 1)

    @shows_usage
    def best(
        self,
        metric: Metric,
        *,
        lowest: bool | None = None,
        where: Callable[[Counts], Any] | None = None,
    ) -> float:
        """The threshold at which a function of `Counts` is best.

        The library's metrics know whether that is highest or lowest. For a function of your own it
        is highest, so give a cost `lowest=True`.

        Only thresholds at which it is defined, and `where(counts)` holds, take part. A tie goes to
        the highest threshold. Infinity means that it is best to flag nobody.

        On many thresholds, a function that also works on arrays is much faster. So join conditions
        with `&`, and not with `and`.
        """
        lowest = is_lower_better(metric) if lowest is None else lowest
        values = evaluate(metric, self.counts) * (-1 if lowest else 1)
        allowed = ~np.isnan(values)
        if not allowed.any():
            raise ValueError("The metric is undefined at every threshold.")
        if where is not None:
            require_metric(where, "where")
            allowed &= abs(evaluate(where, self.counts)) > 0
        if not allowed.any():
            raise ValueError(
                "There is no threshold at which the metric is defined and where= holds. "
                "These scores cannot meet that condition, so ask for less."
            )
        # The thresholds fall, so the first is the highest. Rounding error must not break a tie.
        is_best = allowed & np.isclose(values, values[allowed].max(), rtol=1e-13, atol=0)
        return float(self.thresholds[is_best][0])


@shows_usage
def sweep(y_true: ArrayLike, scores: ArrayLike, *, positive: Label | None = None) -> Sweep:
    """Start above every score, then lower the threshold to each distinct score in turn."""
    positives, negatives = scores_by_class(y_true, scores, positive)
    thresholds, is_positive = highest_first(positives, negatives)
    flagged = last_of_each_score(thresholds)  # place 7 flags 7 items, and ties go together
    thresholds = thresholds[flagged]
    tp = np.cumsum(is_positive)[flagged]
    fp = flagged - tp
    fn = len(positives) - tp
    tn = len(negatives) - fp
    return Sweep(read_only(thresholds), unchecked_counts(*map(read_only, (tp, fp, fn, tn))))


@metric("AUC")
def roc_auc(y_true: ArrayLike, scores: ArrayLike, *, positive: Label | None = None) -> float:
    """The share of (positive, negative) pairs ranked rightly: the area under the ROC curve."""
    positives, negatives = scores_by_class(y_true, scores, positive)
    pairs = len(positives) * len(negatives)
    if not pairs:
        return Undefined("the truth is all one class")
    return float(wins(positives, negatives).sum() / pairs)


@metric("average precision")
def average_precision(
    y_true: ArrayLike, scores: ArrayLike, *, positive: Label | None = None
) -> float:
    """The mean, over the real positives, of the precision with the threshold at their score."""
    positives, negatives = scores_by_class(y_true, scores, positive)
    if not len(positives):
        return Undefined("there are no real positives")
    tp = count_reaching(positives, thresholds=positives)
    fp = count_reaching(negatives, thresholds=positives)
    return float(np.mean(tp / (tp + fp)))
