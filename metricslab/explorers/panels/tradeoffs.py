"""What moving a threshold trades: metrics and cost along its axis, and the two curves."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from metricslab.core.confusion import Counts, counts_at
from metricslab.core.curves import Sweep
from metricslab.core.decisions import total_cost
from metricslab.core.definitions import name_of
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.core.wording import amount, figure
from metricslab.explorers.engine.controls import HALF, NARROW, NARROW_GUTTER, Slider, gutter_of
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.readings import Reading, hues
from metricslab.explorers.engine.scene import Panel, distinct, grab, shorten, span
from metricslab.explorers.panels.chart import Chart, Ticks, round_step, round_ticks, ticks_covering
from metricslab.explorers.panels.formula import HEIGHT
from metricslab.explorers.panels.strip import axis_box

CURVE_WIDTH, NARROW_CURVE_WIDTH = 228, 166
_CURVE_POINTS = 400


def _along_threshold(
    panel: Panel, control: Slider, place: Column, ys: Ticks, *, top: float
) -> Chart:
    box = axis_box(panel.width, top, panel.height - 8)
    chart = Chart(panel, box, xs={}, x_range=(0, len(control.stops) - 1), ys=ys)
    panel.spot(chart.area, drags=grab(chart.x(place), 0, control), cursor="ew-resize")
    return chart


def metrics_panel(readings: Sequence[Reading], control: Slider, place: Column, width: int) -> Panel:
    """Each metric against the threshold. One that would flatten another is scaled down."""
    least, colours = min(reading.size for reading in readings), hues(readings)
    scales = [1 if r.size <= 3 * least else round_step(r.size / least) for r in readings]
    lines = [reading.values / scale for reading, scale in zip(readings, scales, strict=True)]
    notes = [
        (f"{shorten(reading.name, 110, 11)} is drawn divided by {amount(scale)}", colour)
        for reading, scale, colour in zip(readings, scales, colours, strict=True)
        if scale != 1
    ]
    # On a phone there is no room for the key beside the chart, so it goes below, three to a line.
    key_lines = math.ceil(len(readings) / 3) if width == NARROW else 0
    top, height = 10 + 14 * len(notes), 75 if width == NARROW else 100
    panel = Panel("metrics by threshold", width, top + height, gutter=gutter_of(width))
    chart = _along_threshold(panel, control, place, ticks_covering(0, 1, *lines, most=3), top=top)
    panel.height += 15 * key_lines
    for row, (note, colour) in enumerate(notes):
        panel.text(chart.right, 6 + 14 * row, note, size=11, colour=colour, anchor="end")
    for row, (values, colour) in enumerate(zip(lines, colours, strict=True)):
        chart.curve(place, values, colour, dash=row % 2 == 1)
    chart.cursor(place)
    room = 92 if width == NARROW else 102
    names = distinct((reading.name for reading in readings), room)
    for row, (name, values, colour) in enumerate(zip(names, lines, colours, strict=True)):
        chart.marker(place, values, colour)
        x, y = 0, top + 46 + 16 * (row - (len(readings) - 1) / 2)
        if width == NARROW:
            x, y = (
                116 * (row % 3) + (NARROW_GUTTER if len(readings) < 3 else 0),
                top + height + 5 + 15 * (row // 3),
            )
        panel.line(x, y, x + 12, y, stroke=colour, weight=2.5, dash=row % 2 == 1)
        panel.phrase(x + 17, y, name, room, colour=colour, bold=True)
    return panel


def cost_chart(
    counts: Counts, costs: dict[str, float], control: Slider, place: Column, width: int
) -> Panel:
    """The total cost against the threshold, split into what each kind of error adds."""
    now = total_cost(counts, **costs)
    total = np.ravel(now)
    alarms = np.ravel(total_cost(counts, fp_cost=costs["fp_cost"], fn_cost=0))
    # Far above what doing nothing costs, the exact cost matters less than seeing the dip.
    baseline = min(total[0], total[-1])
    ys = round_ticks(0, min(1.25 * baseline or np.inf, total.max()), 5)
    panel, top = Panel("cost by threshold", width, 138, gutter=gutter_of(width)), max(ys)
    chart = _along_threshold(panel, control, place, ys, top=28 if width == NARROW else 12)
    there_and_back = np.concatenate([np.ravel(place), np.ravel(place)[::-1]])
    for outcome, upper, lower in (("fp", alarms, 0 * alarms), ("fn", total, alarms)):
        outline = chart.points(there_and_back, np.concatenate([upper, lower[::-1]]).clip(0, top))
        chart.panel.path(outline, fill=outcome, tint=0.45, outcome=outcome)
    chart.curve([0, len(control.stops) - 1], [baseline] * 2, "ink", weight=1, dash=True)
    chart.curve(place, np.where(total <= top, total, np.nan), "ink")
    chart.cursor(place)
    chart.marker(place, np.where(now <= top, now, np.nan), "ink")
    chart.panel.dot(chart.x(place), chart.top - 2, 5, shape="triangle", fill="ink", show=now > top)
    key = (
        [(0, 7), (84, 7), (170, 7), (256, 7)]
        if width == NARROW
        else [(0, 34), (0, 53), (0, 70), (0, 87)]
    )
    panel.text(*key[0], "total cost", bold=True, size=12)
    for (x, y), outcome in zip(key[1:3], ("fn", "fp"), strict=True):
        panel.rect(x, y - 5, 10, 10, fill=outcome, tint=0.6, radius=2)
        panel.text(x + 15, y, f"from {outcome.upper()}s", size=12, colour="muted")
    x, y = key[3]
    panel.line(x, y, x + 11, y, stroke="ink", weight=1, dash=True)
    panel.text(x + 15, y, "baseline", size=12, colour="muted")
    return panel


def cost_formula(counts: Counts, costs: dict[str, float], width: int = HALF) -> Panel:
    """The total cost as a sum, beside the cost of doing nothing clever."""
    panel = Panel("total cost", width, HEIGHT, gutter=12)
    total = total_cost(counts, **costs)
    style = amount if np.all(total == np.round(total)) else partial(figure, decimals=2)
    panel.rect(0, 4, 3.5, HEIGHT - 10, radius=1.5, fill="ink")
    panel.text(12, 13, "total cost", bold=True)
    terms = [
        (
            f"{costs[f'{o}_cost']:,.9g} × ",
            span(formatted(getattr(counts, o), amount), f"{o}-text", bold=True),
            f" {o.upper()}",
        )
        for o in ("fp", "fn")
    ]
    panel.text(12, 35, *terms[0], "  +  ", *terms[1])
    number = formatted(total, style)
    panel.text(88, 12, number, size=21, bold=True, value="total cost")
    everybody, nobody = np.ravel(total)[[0, -1]]
    baselines = f"flag everybody: {style(everybody)}; flag nobody: {style(nobody)}"
    panel.phrase(12, 55, baselines, width - 12, colour="muted")
    label = ["total cost: ", number]
    panel.spot((-4, 0, width + 4, HEIGHT), label=label, lights={"fp": "top", "fn": "top"})
    return panel


def outline_of(curve: Sweep) -> Counts:
    """Enough of a sweep's points to draw its curves, closer together where few are flagged."""
    counts, size = curve.counts, len(curve.thresholds)
    if size <= _CURVE_POINTS:
        return counts
    evenly = np.linspace(0, 1, _CURVE_POINTS // 2)
    by_class = [np.searchsorted(found, evenly * found[-1]) for found in (counts.tp, counts.fp)]
    return counts_at(counts, np.unique([*by_class[0], *by_class[1], 1, size - 1]))


def roc_panel(outline: Counts, counts: Counts, control: Slider, width: int) -> Panel:
    """The ROC curve, with the threshold's point on it."""
    chart = _square("ROC curve", name_of(false_positive_rate), name_of(recall), width)
    xs, ys = false_positive_rate(outline), recall(outline)
    if not np.isnan(xs + ys).any():
        chart.panel.path(chart.points([*xs, 1], [*ys, 0]), fill="teal", tint=0.07)
    chart.curve([0, 1], [0, 1], "muted", weight=1, dash=True)
    chart.panel.text(chart.x(0.56), chart.y(0.44), "chance", size=11, colour="muted")
    chart.curve(xs, ys, "teal")
    return _with_point(chart, false_positive_rate(counts), recall(counts), control)


def precision_recall_panel(outline: Counts, counts: Counts, control: Slider, width: int) -> Panel:
    """The precision-recall curve, in the steps that average precision adds up."""
    chart = _square("Precision-recall curve", name_of(recall), name_of(precision), width)
    chance = outline.positives[0] / outline.total[0]
    chart.curve([0, 1], [chance, chance], "muted", weight=1, dash=True)
    beside = chart.y(chance) + (9 if chance > 0.2 else -8)
    chart.panel.text(chart.x(0.03), beside, "chance", size=11, colour="muted")
    chart.curve(np.repeat(recall(outline), 2)[1:-1], np.repeat(precision(outline), 2)[2:], "teal")
    return _with_point(chart, recall(counts), precision(counts), control)


def _square(title: str, x_label: str, y_label: str, width: int) -> Chart:
    panel, side = Panel(title, width, width, rigid=True), width - 56
    panel.text(min(46, width - 150), 7, title, size=12, bold=True)
    return Chart(panel, (46, 22, 46 + side, 22 + side), x_label=x_label, y_label=y_label)


def _with_point(chart: Chart, x: Column, y: Column, control: Slider) -> Panel:
    chart.marker(x, y, "ink", 7)
    chart.panel.spot(chart.area, drags=grab(chart.x(x), chart.y(y), control), cursor="crosshair")
    return chart.panel
