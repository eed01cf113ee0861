"""Look for a bin of forecasts that is wrong by more than luck, and by enough to matter."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metricslab.core.calibration import Reliability, bin_edges, bin_numbers, in_bins
from metricslab.core.inputs import Array
from metricslab.core.reliability_diagram import picture_edges
from metricslab.core.uncertainty import wilson_interval
from metricslab.reporting.sample import Sample
from metricslab.reporting.standards import LEAST_EXPECTED, matters, shared_level


class Bin(NamedTuple):
    """Some items, their mean forecast, and how many were positive."""

    size: int
    forecast: float
    positives: int


def examine_calibration(
    actual: Array, scores: Array, sample: Sample
) -> tuple[Reliability, Bin | None]:
    """Bins that show the fault if there is one, and the bin that is wrong by the most items.

    A picture's bins see the few high forecasts, bins of equal size see the many low ones, and
    one bin of everything sees a small bias that they all share.
    """
    edges = [picture_edges(scores), np.empty(0), bin_edges(scores, "quantile")]
    usual, _, equal = tested = [in_bins(actual, scores, between) for between in edges]
    # Bins of equal size are no picture if they average the scores that are flagged away.
    spans_decisions = equal.forecast[0] < 0.5 < equal.forecast[-1]
    level = shared_level(sum(len(bins.size) for bins in tested))
    for between, bins in zip(edges, tested, strict=True):
        wrong = dict(_wrong_bins(bins, level))
        if wrong and sample.clusters is not None:
            _, bin_of = np.unique(bin_numbers(scores, between), return_inverse=True)
            for place, found in list(wrong.items()):
                within = bin_of == place
                low, high = sample.proportion(actual & within, within).interval(level)
                if low <= found.forecast <= high:
                    del wrong[place]
        if wrong:
            shown = equal if bins is equal and spans_decisions else usual
            return shown, max(wrong.values(), key=lambda b: abs(b.size * b.forecast - b.positives))
    return usual, None


def _wrong_bins(bins: Reliability, level: float) -> Iterator[tuple[int, Bin]]:
    """Those that are wrong if the items are independent, each after its place."""
    columns = bins.size.tolist(), bins.forecast.tolist(), bins.observed.tolist()
    for place, (size, forecast, observed) in enumerate(zip(*columns, strict=True)):
        positives = round(observed * size)
        low, high = wilson_interval(positives, size, level=level)
        # Beside a forecast of 1 in 10,000, Wilson's interval takes one unlucky item for proof.
        rarer = min(max(forecast, observed), 1 - min(forecast, observed)) * size
        if rarer >= LEAST_EXPECTED and not low <= forecast <= high and matters(forecast, observed):
            yield place, Bin(size, forecast, positives)
