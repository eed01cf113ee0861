"""Where a threshold slider stops: at even steps if they serve, or else where decisions change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from metricslab.core.inputs import Array, as_number, as_threshold, outside_unit_range
from metricslab.explorers.engine.controls import FULL, Slider
from metricslab.explorers.panels.chart import Ticks, round_step

MAX_SCORE = 1e30
_STEPS = 120
_SAMPLE_SIZE = 50_000
_FEWEST_LIVE_STEPS = 15  # a live step is one that changes some decision
_MOST_PAIRS_TIED = 0.03
_MOST_OF_A_CLASS = 0.9
_FINEST_SHARE = 0.02


@dataclass(frozen=True)
class Stops:
    """Rising thresholds, from flagging everybody to flagging nobody. They are drawn evenly."""

    values: list[float]
    texts: list[str]
    ticks: Ticks  # by place in `values`
    extra: list[int]  # the places of stops that a caller added between two round ones
    are_even: bool

    def slider(self, name: str, start: float, *, width: int = FULL) -> Slider:
        """A slider over these stops."""
        control = Slider(
            name=name, label="threshold", stops=self.values, texts=self.texts, width=width
        )
        control.position = control.locate(start)
        return control


def in_precision_of(scores: Array, stops: Sequence[float]) -> Array:
    """The stops as `predict` compares them with these scores."""
    return np.array([as_threshold(stop, scores) for stop in stops])


def default_threshold(scores: Array) -> float:
    """0.5 for probabilities, 0 for a decision function's scores, and otherwise near the middle."""
    if not len(outside_unit_range(scores)):
        return 0.5
    if 0 < scores.max() < -100 * float(scores.min()):
        return 0.0
    low, high = np.quantile(scores.astype(float), [0.45, 0.55], method="nearest")
    return _roundest(low, high, scores)


def threshold_stops(actual: Array, scores: Array, *wanted: float) -> Stops:
    """Stops for these scores, which include the thresholds wanted."""
    # Each class is weighed alike, or else rare positives would have no say.
    classes = [_sample(members) for members in (scores[~actual], scores[actual]) if len(members)]
    grid, labelled = _even_grid(classes)
    while as_threshold(grid[-1], scores) <= scores.max():
        # The second is for scores so large that a step is lost in their precision.
        beyond = float(f"{2 * grid[-1] - grid[-2]:.12g}")
        grid.append(max(beyond, float(np.nextafter(scores.max(), math.inf))))
    are_even = _serves(grid, classes)
    if not are_even:
        grid = _refined(grid, classes)
        labelled = _spaced_out(grid)
    thresholds = (as_number(threshold, "threshold") for threshold in wanted)
    added = {value for value in thresholds if math.isfinite(value)} - set(grid)
    values = sorted({*grid, *added})
    text_of = dict(zip(grid, _texts(grid), strict=True))
    return Stops(
        values,
        [text_of.get(value) or _text_apart(value, grid) for value in values],
        ticks={values.index(value): _text(value) for value in labelled},
        extra=[values.index(value) for value in added if grid[0] < value < grid[-1]],
        are_even=are_even,
    )


def _sample(scores: Array) -> Array:
    """Sorted, with the lowest and the highest kept."""
    places = np.linspace(0, len(scores) - 1, min(len(scores), _SAMPLE_SIZE)).round().astype(int)
    return np.sort(scores).take(places)


def _bulk(classes: list[Array]) -> tuple[float, float]:
    """The range of the scores, without the few at each end of each class."""
    trimmed = [members[(len(members) + 45) // 50 :] for members in classes]
    ends = [
        (kept[0], members[len(kept) - 1]) for kept, members in zip(trimmed, classes, strict=True)
    ]
    return float(np.min(ends)), float(np.max(ends))


def _even_grid(classes: list[Array]) -> tuple[list[float], list[float]]:
    """Round stops from the lowest score to the highest, and those of them to label."""
    scores = np.concatenate(classes).astype(float)
    low, high = float(scores.min()), float(scores.max())
    if max(-low, high) > MAX_SCORE:
        raise ValueError(f"An explorer draws scores up to {MAX_SCORE:g} in size. Rescale these.")
    if low >= 0 and high <= 1:
        return [k / 100 for k in range(101)], [k / 10 for k in range(11)]
    # A few wild scores must not squeeze the rest together, so they get one long step each way.
    near, far = _bulk(classes)
    tame = scores[abs(scores - (near + far) / 2) <= far - near] if near < far else scores
    grid, labelled = _even(float(tame.min()), float(tame.max()), whole=not np.any(tame % 1))
    step = round_step((high - low or 1) / _STEPS)
    below = [float(f"{math.floor(low / step - 1e-9) * step:.12g}")] if low < grid[0] else []
    above = [float(f"{math.floor(high / step + 1) * step:.12g}")] if high > grid[-1] else []
    return below + grid + above, labelled


def _even(low: float, high: float, *, whole: bool) -> tuple[list[float], list[float]]:
    step = round_step(max((high - low or 1) / _STEPS, int(whole), 1e-10 * max(-low, high), 1e-300))
    every = round(round_step(max((high - low) / 8, step)) / step)
    places = range(math.floor(low / step) - 1, math.floor(high / step) + 3)
    stop_at = {k: float(f"{k * step:.12g}") for k in places}
    first = max(k for k in places if stop_at[k] <= low)
    last = min(k for k in places if stop_at[k] > high)
    used = range(first, last + 1)
    return [stop_at[k] for k in used], [stop_at[k] for k in used if k % every == 0]


def _shares(grid: list[float], classes: list[Array]) -> Array:
    """By class, the share of its members between each stop and the next."""
    edges = in_precision_of(classes[0], grid)
    return np.array(
        [np.diff(np.searchsorted(members, edges)) / len(members) for members in classes]
    )


def _serves(grid: list[float], classes: list[Array]) -> bool:
    """Whether the scores use most of the slider, and few trade-offs hide within one step."""
    distinct = np.unique(np.concatenate(classes))
    shares, values_in_step = _shares(grid, classes), _shares(grid, [distinct])[0] * len(distinct)
    hidden = shares[:, values_in_step > 1.5]
    if len(classes) == 2 and hidden.prod(axis=0).sum() > _MOST_PAIRS_TIED:
        return False
    if len(distinct) >= 2 * _FEWEST_LIVE_STEPS and np.any(hidden > _MOST_OF_A_CLASS):
        return False
    first, last = np.searchsorted(grid, _bulk(classes))
    is_spread = last - first >= len(grid) / 2 or len(distinct) < 2 * _FEWEST_LIVE_STEPS
    return bool(
        is_spread and np.count_nonzero(values_in_step) >= min(_FEWEST_LIVE_STEPS, len(distinct) / 2)
    )


def _refined(grid: list[float], classes: list[Array]) -> list[float]:
    """Drop the stops that change nothing, then keep splitting the step that changes the most."""
    live = np.flatnonzero(_shares(grid, classes).any(axis=0))
    stops = sorted({grid[place] for place in (*live, *(live + 1))})

    @cache
    def split(low: float, high: float) -> tuple[float, float]:
        edges = in_precision_of(classes[0], [low, high])
        within = [members[slice(*np.searchsorted(members, edges))] for members in classes]
        distinct = np.unique(np.concatenate(within))
        if len(distinct) < 2:
            return 0, low
        shares = [len(part) / len(members) for part, members in zip(within, classes, strict=True)]
        ends = np.quantile(within[np.argmax(shares)], [0.35, 0.65], method="nearest")
        first, last = np.searchsorted(distinct, ends)
        last = max(last, 1)
        return max(shares), _roundest(distinct[min(first, last - 1)], distinct[last], distinct)

    while len(stops) <= _STEPS:
        share, stop = max(split(*step) for step in pairwise(stops))
        if share <= _FINEST_SHARE:
            break
        stops = sorted([*stops, stop])
    return stops


def _spaced_out(grid: list[float]) -> list[float]:
    """The ends, and a short number near each tenth of the way, so that no stretch is unlabelled."""
    reach, last = len(grid) // 50, len(grid) - 1
    places = np.linspace(0, last, 11).round().astype(int)[1:-1]
    near = (grid[place - reach : place + reach + 1] for place in places)
    shortest = (min(stops, key=lambda stop: len(_text(stop))) for stops in near)
    return sorted({grid[0], *shortest, grid[last]})


def _roundest(low: float, high: float, scores: Array) -> float:
    """The number with the fewest digits that is above `low` and at most `high`."""
    low, high = float(low), float(high)
    rounded = (float(f"{x:.{n}g}") for n in range(1, 17) for x in ((low + high) / 2, high))
    return next((x for x in (0.0, *rounded) if low < float(as_threshold(x, scores)) <= high), high)


def _text(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0").replace("-", "−")


def _texts(grid: list[float]) -> list[str]:
    """Evenly spaced stops share a number of decimals, so that the text does not jump about."""
    plain = list(map(_text, grid))
    decimals = max(len(text.partition(".")[2]) for text in plain)
    if decimals <= 3 and not any("e" in text for text in plain):
        return [f"{value:.{decimals}f}".replace("-", "−") for value in grid]
    return plain


def _text_apart(value: float, grid: list[float]) -> str:
    """As few digits as tell this stop from the round ones."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(3, 18))
    return _text(next(number for number in rounded if number not in grid))
