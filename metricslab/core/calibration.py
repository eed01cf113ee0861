"""Scores as probabilities: do things forecast at 70% happen 70% of the time?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.definitions import metric
from metricslab.core.encoding import Label
from metricslab.core.inputs import Array, as_whole_number, outside_unit_range
from metricslab.core.labels import read_scored
from metricslab.core.usage import shows_usage

MAX_BINS = 1000
Strategy = Literal["uniform", "quantile"]


def _read_forecasts(
    y_true: ArrayLike, scores: ArrayLike, positive: Label | None
) -> tuple[Array, Array]:
    happened, forecasts = read_scored(y_true, scores, positive)
    for position in outside_unit_range(forecasts)[:1]:
        raise ValueError(
            f"This needs probabilities from 0 to 1, but scores holds {forecasts[position]} at "
            f"position {position}. Divide percentages by 100; calibrate other scores first."
        )
    return happened, forecasts


@metric("Brier score", lower_is_better=True)
def brier(y_true: ArrayLike, scores: ArrayLike, *, positive: Label | None = None) -> float:
    """The mean squared gap between the forecast and what happened (1 or 0). Lower is better."""
    happened, forecasts = _read_forecasts(y_true, scores, positive)
    return float(np.mean((forecasts.astype(float) - happened) ** 2))


@metric("log loss", lower_is_better=True)
def log_loss(y_true: ArrayLike, scores: ArrayLike, *, positive: Label | None = None) -> float:
    """The mean of -ln(the probability given to what happened). Lower is better.

    A forecast that is certain and wrong makes it infinite.
    """
    happened, forecasts = _read_forecasts(y_true, scores, positive)
    given_to_truth = np.where(happened, forecasts, 1 - forecasts.astype(float))
    with np.errstate(divide="ignore"):
        return abs(float(np.mean(np.log(given_to_truth))))


@dataclass(frozen=True, eq=False)
class Reliability:
    """For each bin that is not empty: its mean forecast, its share of positives, and its size."""

    forecast: Array
    observed: Array
    size: Array


@shows_usage
def reliability(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Label | None = None,
    bins: int = 10,
    strategy: Strategy = "uniform",
) -> Reliability:
    """Group forecasts into bins. One on an edge joins the lower bin.

    "uniform" bins are of equal width. "quantile" bins are of equal size, ties permitting.
    """
    happened, forecasts = _read_forecasts(y_true, scores, positive)
    bins = as_whole_number(bins, "bins", least=1, most=MAX_BINS)
    if strategy not in ("uniform", "quantile"):
        raise ValueError(f'strategy must be "uniform" or "quantile", not {strategy!r:.60}.')
    return in_bins(happened, forecasts, bin_edges(forecasts, strategy, bins))


def bin_edges(forecasts: Array, strategy: Strategy, bins: int = 10) -> Array:
    """The edges between the bins, without 0 and 1."""
    steps = np.arange(1, bins) / bins
    if strategy == "uniform":
        return steps.astype(forecasts.dtype)  # so that a float32 0.3 is on its edge
    return np.asarray(np.quantile(forecasts.astype(float), steps))


def bin_numbers(forecasts: Array, edges: Array) -> Array:
    """Each item's bin, counting from 0. A forecast on an edge joins the lower bin."""
    return np.searchsorted(edges, forecasts)


def in_bins(happened: Array, forecasts: Array, edges: Array) -> Reliability:
    """`reliability` for any edges, from columns that have been read."""
    bin_of = bin_numbers(forecasts, edges)
    size = np.bincount(bin_of)
    used = size > 0
    return Reliability(
        forecast=np.bincount(bin_of, weights=forecasts)[used] / size[used],
        observed=np.bincount(bin_of, weights=happened)[used] / size[used],
        size=size[used],
    )
