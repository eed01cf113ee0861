"""Everybody on the score axis, with the threshold as a line that can be dragged.

Negatives lie above positives and the flagged lie to the right, so the strip's four corners are
the confusion matrix's four cells.
"""

import math
from dataclasses import dataclass

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.inputs import Array
from metricslab.core.story import Story
from metricslab.explorers.engine.controls import NARROW, Slider, gutter_of
from metricslab.explorers.engine.frames import Column
from metricslab.explorers.engine.scene import Panel, distinct, grab, points, text_width
from metricslab.explorers.panels.people import look
from metricslab.explorers.stops import Stops, in_precision_of

_TOP, _LANE = 18, 44
_MOST_DOTS = 200
_RIGHT_MARGIN = 10  # half the slider's thumb


@dataclass(frozen=True)
class Spread:
    """All that an explorer keeps of its data: a size that does not depend on the data's."""

    stops: Stops
    per_stop: Array  # by class, negatives first: how many scores reach each stop and no higher
    places: tuple[Array, Array] | None  # for small data, each score's place among the stops

    @classmethod
    def of(cls, actual: Array, scores: Array, stops: Stops) -> "Spread":
        """Sort the scores in among the stops."""
        edges = in_precision_of(scores, stops.values)
        lanes = np.sort(scores[~actual]), np.sort(scores[actual])
        per_stop = [np.diff(np.searchsorted(lane, edges), append=len(lane)) for lane in lanes]
        negatives, positives = (np.interp(s[:_MOST_DOTS], edges, range(len(edges))) for s in lanes)
        few = len(scores) <= _MOST_DOTS
        return cls(stops, np.array(per_stop), (negatives, positives) if few else None)

    def counts(self, place: Column) -> Counts:
        """The counts at the stops with these places."""
        fp, tp = self.per_stop[:, ::-1].cumsum(axis=1)[:, ::-1]
        return Counts(tp=tp[place], fp=fp[place], fn=tp[0] - tp[place], tn=fp[0] - fp[place])


def axis_box(width: float, top: float, bottom: float) -> tuple[float, float, float, float]:
    """The box of a chart that lines up with the slider and the strip."""
    return gutter_of(width), top, width - _RIGHT_MARGIN, bottom


def strip_panel(spread: Spread, control: Slider, place: Column, story: Story, width: int) -> Panel:
    """A dot for each person, or a histogram of each class if the dots would not fit."""
    left, top, right, bottom = axis_box(width, _TOP, _TOP + 2 * _LANE)
    panel = Panel("scores", width, bottom + 22, gutter=left)
    step = (right - left) / (len(spread.stops.values) - 1)
    cut, counts = left + step * place, spread.counts(place)
    panel.rect(cut, top, right - cut, bottom - top, fill="wash")
    swarm = _swarm([left + step * places for places in spread.places]) if spread.places else None
    gap = 9 if width == NARROW else 16
    names = distinct([story.negatives, story.positives], left - gap - 4, lines=2)
    lanes = zip(names, ("tn", "fn"), ("fp", "tp"), strict=True)
    for lane, (name, cleared, flagged) in enumerate(lanes):
        floor, size = top + _LANE * (lane + 1), int(spread.per_stop[lane].sum())
        panel.line(left, floor, right, floor, stroke="rule")
        heading: dict[str, Column] = {"size": 12, "anchor": "end"}
        panel.phrase(left - gap, floor - 29, name, left - gap - 4, lines=2, bold=True, **heading)
        panel.text(left - gap, floor - 9, f"{size:,}", colour="muted", **heading)
        if swarm:
            radius, (xs, dys) = swarm[0], swarm[1][lane]
            at, below = points(xs, floor - _LANE / 2 + dys), getattr(counts, cleared)
            panel.dots(at, radius, stop=below, **look(cleared, radius / 4))
            panel.dots(at, radius, start=below, **look(flagged, radius / 4))
        else:
            boxes = _histogram(spread, lane, left, step, floor)
            panel.bars(boxes, stop=place, fill=cleared, tint=0.6, outcome=cleared)
            panel.bars(boxes, start=place, fill=flagged, outcome=flagged)
    if not swarm:
        note = "each row to its own scale"
        panel.text(0, 7, note, size=11, colour="muted", show=cut > 225)
    _axis(panel, spread.stops, left, step, bottom)
    panel.line(cut, -6, cut, bottom, stroke="ink", weight=1.5)
    panel.text(cut - 8, 7, "← not flagged", anchor="end", size=11.5, colour="muted", show=cut > 90)
    panel.text(cut + 8, 7, "flagged →", size=11.5, bold=True, show=cut < right - 62)
    area = (left - 8, 0, right - left + 16, bottom)
    panel.spot(area, drags=grab(cut, 0, control), cursor="ew-resize")
    return panel


def _axis(panel: Panel, stops: Stops, left: float, step: float, y: float) -> None:
    quiet: dict[str, Column] = {"size": 11, "colour": "muted"}
    panel.text(left - 12, y + (12 if stops.are_even else 4), "score", anchor="end", **quiet)
    if not stops.are_even:
        panel.text(left - 12, y + 17, "uneven scale", anchor="end", **quiet)
    taken, ticks = left - 16, list(stops.ticks.items())
    if stops.are_even and ticks[1:]:
        needed = max(text_width(text, 11) for _, text in ticks) + 14
        ticks = ticks[:: math.ceil(needed / (step * (ticks[1][0] - ticks[0][0])))]
    for place, text in ticks:
        x, half = left + step * place, text_width(text, 11) / 2
        if x - half >= taken + 6 and x + half <= panel.width + 4:
            panel.line(x, y, x, y + 4, stroke="rule")
            panel.text(x, y + 12, text, anchor="middle", **quiet)
            taken = x + half + 6


def _swarm(lanes: list[Array]) -> tuple[float, list[tuple[Array, Array]]] | None:
    """The largest dots that fit, and each one's height above or below the middle of its lane."""
    for radius in (6, 4.8, 3.8, 3.1, 2.4):
        heights = [_stack(xs, 2.3 * radius) for xs in lanes]
        if all(np.all(np.abs(h) + radius <= _LANE / 2) for h in heights):
            return radius, list(zip(lanes, heights, strict=True))
    return None


def _stack(xs: Array, apart: float) -> Array:
    """Lift each dot, in rising order of score, to the first level at which it touches no other."""
    last_on: dict[int, float] = {}
    levels = []
    for x in xs:
        level = next(n for n in range(len(xs)) if x - last_on.get(n, -np.inf) >= apart * 1.2)
        last_on[level] = x
        levels.append((level + 1) // 2 * (-1) ** level)
    return np.multiply(apart, levels)


def _histogram(
    spread: Spread, lane: int, left: float, step: float, floor: float
) -> tuple[tuple[float, ...], ...]:
    """A box from each stop to the next. Each class has its own scale, so a rare one shows."""
    sizes = spread.per_stop[lane, :-1]
    # Boxes join up into wider bars where thin ones would be noise, but never to smear out ties.
    noisy = np.count_nonzero(spread.per_stop.sum(0)) > 40 and spread.per_stop.sum(1).min() < 10_000
    joined = (2 if step > 4 else 4) if noisy else 1
    # An added stop cuts a bar in two, which should not look like a dip in the data.
    round_stop = np.cumsum(~np.isin(np.arange(len(sizes)), spread.stops.extra)) - 1
    bar = round_stop // joined
    totals = np.bincount(bar, sizes)[bar] * (True if noisy else sizes > 0)
    heights = np.where(totals, np.maximum((_LANE - 4) * totals / max(totals.max(), 1), 1.5), 0)
    gaps = np.where(np.diff(bar, append=-1), min(step / 5, 10), -0.3)
    return tuple(
        (left + step * i, floor - height, step - gap, height)
        for i, (height, gap) in enumerate(zip(heights, gaps, strict=True))
    )
