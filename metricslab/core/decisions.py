"""What decisions cost, what a review budget buys, and whom the errors fall on."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import Counts, tally
from metricslab.core.curves import sweep
from metricslab.core.definitions import metric
from metricslab.core.encoding import Label, LabelColumn
from metricslab.core.inputs import Array, as_weight, as_whole_number
from metricslab.core.labels import read_decisions, read_groups
from metricslab.core.usage import shows_usage


@metric("total cost", lower_is_better=True)
def total_cost(counts: Counts, *, fp_cost: float, fn_cost: float) -> Any:
    """What the errors cost in all, when correct decisions are free."""
    if not isinstance(counts, Counts):
        raise TypeError("counts must be Counts: use count_outcomes(y_true, y_pred).")
    false_alarm, miss = as_weight(fp_cost, "fp_cost"), as_weight(fn_cost, "fn_cost")
    cost = false_alarm * counts.fp + miss * counts.fn
    # Whole costs give a whole total, unless it is large enough to overflow an array of integers.
    if false_alarm.is_integer() and miss.is_integer() and np.all(cost + false_alarm + miss < 1e18):
        return int(false_alarm) * counts.fp + int(miss) * counts.fn
    return cost


def as_costs(fp_cost: float | None, fn_cost: float | None) -> dict[str, float]:
    """The arguments for `total_cost`, or none if neither is given."""
    if fp_cost is None and fn_cost is None:
        return {}
    if fp_cost is None or fn_cost is None:
        raise ValueError("Give both fp_cost and fn_cost, or neither.")
    return {"fp_cost": as_weight(fp_cost, "fp_cost"), "fn_cost": as_weight(fn_cost, "fn_cost")}


@shows_usage
def cost_threshold(*, fp_cost: float, fn_cost: float) -> float:
    """The probability at which flagging and clearing cost the same, for calibrated scores."""
    false_alarm, miss = as_weight(fp_cost, "fp_cost"), as_weight(fn_cost, "fn_cost")
    if false_alarm + miss == 0:
        raise ValueError("fp_cost and fn_cost are both 0, so every threshold costs the same.")
    return false_alarm / (false_alarm + miss)


@shows_usage
def precision_at_k(
    y_true: ArrayLike, scores: ArrayLike, *, k: int, positive: Label | None = None
) -> float:
    """The share of positives among the k highest scores. Ties at the cut share the places left."""
    counts = sweep(y_true, scores, positive=positive).counts
    k = as_whole_number(k, "k", least=1, most=int(counts.flagged[-1]))
    return float(np.interp(k, counts.flagged, counts.tp) / k)


@shows_usage
def counts_by_group(
    y_true: ArrayLike, y_pred: ArrayLike, groups: ArrayLike, *, positive: Label | None = None
) -> dict[Label, Counts]:
    """The four outcomes within each group, with the groups in sorted order."""
    actual, flagged = read_decisions(y_true, y_pred, positive)
    return tally_by_group(actual, flagged, read_groups(groups, actual))


def tally_by_group(actual: Array, flagged: Array, membership: LabelColumn) -> dict[Label, Counts]:
    """The same, from columns that have been read."""
    counts = {}
    for group in membership.classes:
        members = membership.has_label(group)
        counts[group] = tally(actual[members], flagged[members])
    return counts
