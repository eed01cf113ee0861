"""Counting in sorted scores, which is what makes the functions of scores fast."""

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.encoding import Label
from metricslab.core.inputs import Array
from metricslab.core.labels import read_scored


def scores_by_class(
    y_true: ArrayLike, scores: ArrayLike, positive: Label | None
) -> tuple[Array, Array]:
    """The positives' scores and the negatives' scores, each sorted."""
    actual, values = read_scored(y_true, scores, positive)
    return np.sort(values.compress(actual)), np.sort(values.compress(~actual))


def highest_first(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """Infinity and then all the sorted scores, falling, and which of them are the positives'."""
    scores = np.concatenate([positives, negatives, np.array([np.inf], positives.dtype)])
    order = np.argsort(scores, kind="stable")[::-1]  # quick, as it only merges two sorted runs
    return scores[order], order < len(positives)


def last_of_each_score(ranked: Array) -> Array:
    """The place at which each run of equal scores ends."""
    return np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))


def count_reaching(scores: Array, thresholds: Array) -> Array:
    """How many of the sorted scores are at least each threshold."""
    return len(scores) - np.searchsorted(scores, thresholds)


def wins(scores: Array, rivals: Array) -> Array:
    """How many of the sorted rivals each sorted score beats, where a tie is half a win."""
    is_new = scores != np.append(np.nan, scores)[:-1]  # look up a run of equal scores only once
    distinct = scores[is_new]
    beaten = np.searchsorted(rivals, distinct, side="left")
    ties = np.zeros_like(beaten)
    has_tie = distinct == np.append(rivals, np.inf)[beaten]  # with the lowest rival not beaten
    ties[has_tie] = np.searchsorted(rivals, distinct[has_tie], side="right") - beaten[has_tie]
    won: Array = beaten + ties / 2
    return won if len(won) == len(scores) else won[np.cumsum(is_new) - 1]


def placements(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The share of its pairs that each positive, and each negative, ranks rightly.

    The items keep their order, so that two models' placements can be set side by side.
    """
    by_class = scores.compress(actual), scores.compress(~actual)
    orders = [np.argsort(members) for members in by_class]
    positives, negatives = (members[order] for members, order in zip(by_class, orders, strict=True))
    of_positives, of_negatives = np.empty(len(positives)), np.empty(len(negatives))
    of_positives[orders[0]] = wins(positives, negatives) / len(negatives)
    of_negatives[orders[1]] = 1 - wins(negatives, positives) / len(positives)
    return of_positives, of_negatives
