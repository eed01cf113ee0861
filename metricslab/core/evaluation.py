"""Anyone's function of `Counts`, at each entry of counts that are arrays."""

import math

import numpy as np

from metricslab.core.confusion import Counts, counts_at
from metricslab.core.definitions import Metric, is_ours
from metricslab.core.inputs import Array, as_number

_MOST_ONE_BY_ONE = 5000
_SPOT_CHECKS = 200


def require_metric(metric: object, name: str = "A metric") -> None:
    """Refuse a metric's name or value, where the function itself is needed."""
    if not callable(metric):
        raise TypeError(
            f"{name} must be a function of Counts, such as f1 (with no brackets or quotation "
            f"marks) or lambda c: c.fn == 0, not {metric!r:.60}."
        )


def evaluate(metric: Metric, counts: Counts) -> Array:
    """Dividing by zero gives NaN. A reader's function may be written for single numbers."""
    require_metric(metric)
    if is_ours(metric):
        return np.asarray(metric(counts), dtype=float)
    with np.errstate(invalid="ignore", divide="ignore"):
        many = len(counts.tp) > _MOST_ONE_BY_ONE
        values = _all_at_once(metric, counts) if many else None
        return _one_by_one(metric, counts, range(len(counts.tp))) if values is None else values


def _all_at_once(metric: Metric, counts: Counts) -> Array | None:
    """Thousands of times faster, where the function means the same on arrays as on numbers."""
    size = len(counts.tp)
    try:
        values = np.asarray(metric(counts), dtype=float)
    except Exception:  # as from `if` or `max`; a real fault is raised again on single counts
        return None
    # A sweep's zeros are at its ends.
    places = np.r_[1, np.linspace(0, size - 1, _SPOT_CHECKS, dtype=int), size - 2]
    agrees = values.shape == (size,) and np.allclose(
        values[places], _one_by_one(metric, counts, places), rtol=1e-12, atol=0, equal_nan=True
    )
    return values if agrees else None


def _one_by_one(metric: Metric, counts: Counts, places: range | Array) -> Array:
    return np.array([_evaluate_one(metric, counts_at(counts, place)) for place in places])


def _evaluate_one(metric: Metric, counts: Counts) -> float:
    try:
        value = metric(counts)
    except ZeroDivisionError:
        return math.nan
    if isinstance(value, float | np.floating | bool | np.bool_):
        return float(value)
    return as_number(value, "What a metric returns")
