"""The bins and the scale of a reliability diagram, wherever it is drawn."""

import numpy as np

from metricslab.core.calibration import Reliability, bin_edges, bin_numbers
from metricslab.core.inputs import Array

CROWD = 0.8  # more than this share of the forecasts, in one tenth of the scale
ROOT_TICKS = {tick: f"{tick:g}" for tick in (0, 0.01, 0.1, 0.25, 0.5, 1)}


def picture_edges(forecasts: Array) -> Array:
    """Ten bins of equal width, unless one would take nearly all, as when positives are rare.

    That crowd is then cut in up to four. The few others, on which decisions are made, keep bins of
    their own, which are wider so that luck does not scatter them.
    """
    tenths = bin_edges(forecasts, "uniform")
    tenth_of = bin_numbers(forecasts, tenths)
    fullest = np.bincount(tenth_of).argmax()
    crowd = forecasts[tenth_of == fullest]
    if len(crowd) <= CROWD * len(forecasts):
        return tenths
    around = tenths[max(fullest - 1, 0) : fullest + 1]
    # A crowd thins out towards the middle, and so do its bins.
    shares = [0.5, 0.8, 0.95] if fullest < 5 else [0.05, 0.2, 0.5]
    return np.unique([*around, *np.quantile(crowd.astype(float), shares), 0.25, 0.5, 0.75])


def diagram_top(highest: float) -> float:
    """Where a reliability diagram ends: at 1, unless every dot would be huddled near 0."""
    return 1.15 * float(highest) if 0 < highest < 0.4 else 1.0


def needs_root_scale(bins: Reliability) -> bool:
    """Whether a diagram must reach 1, and yet part a crowd of dots near 0."""
    low = bins.size[bins.forecast <= 0.1]
    is_whole = diagram_top(max(bins.forecast.max(), bins.observed.max())) == 1
    return bool(is_whole and len(low) > 1 and low.sum() > CROWD * bins.size.sum())
