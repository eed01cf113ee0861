"""Look for a bin of forecasts that is wrong by more than luck, and by enough to matter."""

from collections.abc import Iterator
from typing import NamedTuple

from metricslab.core.calibration import Reliability, in_bins, picture_edges, reliability
from metricslab.core.inputs import Array
from metricslab.core.uncertainty import wilson_interval
from metricslab.reporting.standards import LEAST_EXPECTED, matters, shared_level


class Bin(NamedTuple):
    """Some items, their mean forecast, and how many were positive."""

    size: int
    forecast: float
    positives: int


def examine_calibration(actual: Array, scores: Array) -> tuple[Reliability, Bin | None]:
    """Bins that show the fault if there is one, and the bin that is wrong by the most items.

    A picture's bins see the few high forecasts, bins of equal size see the many low ones, and
    one bin of everything sees a small bias that they all share.
    """
    usual = in_bins(actual, scores, picture_edges(scores))
    other = reliability(actual, scores, strategy="quantile")
    # Bins of equal size are no picture if they average the scores that are flagged away.
    spans_decisions = other.forecast[0] < 0.5 < other.forecast[-1]
    overall = reliability(actual, scores, bins=1)
    level = shared_level(len(usual.size) + len(other.size) + 1)
    for tested in (usual, overall, other):
        if wrong := list(_wrong_bins(tested, level)):
            shown = other if tested is other and spans_decisions else usual
            return shown, max(wrong, key=lambda b: abs(b.size * b.forecast - b.positives))
    return usual, None


def _wrong_bins(bins: Reliability, level: float) -> Iterator[Bin]:
    columns = bins.size.tolist(), bins.forecast.tolist(), bins.observed.tolist()
    for size, forecast, observed in zip(*columns, strict=True):
        positives = round(observed * size)
        low, high = wilson_interval(positives, size, level=level)
        # Beside a forecast of 1 in 10,000, Wilson's interval takes one unlucky item for proof.
        rarer = min(max(forecast, observed), 1 - min(forecast, observed)) * size
        if rarer >= LEAST_EXPECTED and not low <= forecast <= high and matters(forecast, observed):
            yield Bin(size, forecast, positives)
