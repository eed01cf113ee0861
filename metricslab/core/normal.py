"""The normal approximation, on which the intervals are built."""

from typing import Any

import numpy as np

from metricslab.core.inputs import Array, as_number

Interval = tuple[float, float]


def tail_of(level: float) -> float:
    """The probability left outside each end of an interval."""
    level = as_number(level, "level")
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95 for 95%, not {level:g}.")
    return (1 - level) / 2


def critical_value(level: float) -> float:
    """How many standard errors an interval reaches to each side: 1.96 for 95%."""
    from statistics import NormalDist

    return -NormalDist().inv_cdf(tail_of(level))


def wilson_ends(k: Any, n: Any, level: float = 0.95) -> tuple[Array, Array]:
    """Wilson's formula, for numbers or for arrays of them."""
    z = critical_value(level)
    centre = (k + z**2 / 2) / (n + z**2)
    with np.errstate(invalid="ignore"):
        margin = z * np.sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    return np.where(k == 0, 0.0, centre - margin), np.where(k == n, 1.0, centre + margin)


def outer_ends(*intervals: Interval) -> Interval:
    """The narrowest interval that holds them all."""
    lows, highs = zip(*intervals, strict=True)
    return min(lows), max(highs)
