"""Small pictures that the browser draws, so that a learner's function can drive them anywhere."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.row_order import require_same_order
from metricslab.core.wording import amount, figure
from metricslab.explorers.engine.controls import HALF, NARROW, Control, slider
from metricslab.explorers.engine.explorer import Explorer
from metricslab.explorers.engine.frames import Column, formatted, written
from metricslab.explorers.engine.scene import Item, Panel, Scene, span
from metricslab.explorers.engine.theme import SERIES
from metricslab.explorers.panels.bars import Bar, bar_panel
from metricslab.explorers.panels.chart import Chart, Ticks, ticks_covering

__all__ = ["bars", "heatmap", "histograms", "plot"]

Series = Mapping[str, tuple[ArrayLike, ArrayLike]]
_WIDE = 560
_BINS = 40


class Picture(Explorer):
    """`draw` gives a stack of panels of some width, and `words` says what they show."""

    _class_on_page = "metricslab-picture"

    def __init__(
        self,
        title: str,
        draw: Callable[[int], Sequence[Item]],
        words: Sequence[Column],
        *controls: Control,
        guide: str,
    ) -> None:
        self._title, self._draw, self._words, self._guide = title, draw, words, guide
        super().__init__(*controls, goal=None)

    def _scene(self) -> Scene:
        return Scene([[self._draw(_WIDE)]], self._words, narrow=[[self._draw(NARROW)]])

    def _goal_met(self, test: Callable[..., Any]) -> Column:
        return False

    def __repr__(self) -> str:
        return f"A picture: {self._title}"


def bars(
    results: Mapping[str, float | Mapping[str, float]], title: str, baseline: float | None = None
) -> Picture:
    """A bar for each name. Where a name has several results, each kind has a colour."""
    rows = [
        (name, kind, float(value))
        for name, result in results.items()
        for kind, value in (result.items() if isinstance(result, Mapping) else [("", result)])
    ]
    colours = dict(zip(dict.fromkeys(kind for _, kind, _ in rows), cycle(SERIES)))
    values = [value for *_, value in rows]
    most = max(_ticks(0, baseline or 0, values)) or 1
    most = 1 if 0.25 < most < 1 else most  # or a share of a half would look perfect
    style = figure if most <= 1 else amount
    drawn = [
        Bar(f"{name} {kind}".strip(), value, colours[kind], most=most, style=style)
        for name, kind, value in rows
    ]
    if baseline is not None:
        drawn.append(Bar("baseline", baseline, "muted", most=most, style=style))

    def draw(width: int) -> list[Panel]:
        return [_heading(title, width), *(bar_panel(bar, width) for bar in drawn)]

    words = [f"{bar.name} {written(bar.value, style)}. " for bar in drawn]
    return Picture(title, draw, words, guide="Each bar is one result. Compare their lengths.")


def plot(
    across: str,
    up: str,
    *,
    lines: Series | None = None,
    dots: Series | None = None,
    dashed: Series | None = None,
) -> Picture:
    """Named series, each a pair of its x values and its y values."""
    colours = cycle(SERIES)
    series = [
        (name, kind, "muted" if kind == "dashed" else next(colours), *_points(*pair))
        for kind, given in {"dashed": dashed, "line": lines, "dots": dots}.items()
        for name, pair in (given or {}).items()
    ]
    xs, ys = (_ticks(0, *(one[axis] for one in series)) for axis in (3, 4))

    def draw(width: int) -> list[Panel]:
        top = 18 * len(series) + 14
        panel = Panel(f"{up} against {across}", width, top + 250, gutter=56)
        chart = Chart(
            panel, (56, top, width - 16, top + 210), xs=xs, ys=ys, x_label=across, y_label=up
        )
        shapes = cycle(["circle", "triangle"])
        for row, (name, kind, colour, x, y) in enumerate(series):
            level = 8 + 18 * row
            panel.text(56, level, name, size=12)
            if kind == "dots":
                look = {"fill": colour, "shape": next(shapes)}
                known = np.isfinite(x) & np.isfinite(y)
                panel.dots(chart.points(x[known], y[known]), 4.5, **look)
                panel.dot(41, level, 4.5, **look)
            else:
                chart.curve(x, y, colour, dash=kind == "dashed")
                panel.line(32, level, 50, level, stroke=colour, weight=2, dash=kind == "dashed")
        return [panel]

    words = [f"{name}: {across} {_extent(x)}, {up} {_extent(y)}. " for name, _, _, x, y in series]
    guide = "The key names each series. Read its values off the two axes."
    return Picture(f"{up} against {across}", draw, words, guide=guide)


def histograms(
    samples: Mapping[str, ArrayLike], across: str, intervals: Mapping[str, ArrayLike] | None = None
) -> Picture:
    """A histogram for each sample and a line for each interval, over one axis."""
    rows = {name: _numbers(values) for name, values in samples.items()}
    spans = {name: _numbers(ends) for name, ends in (intervals or {}).items()}
    xs = _ticks(*rows.values(), *spans.values())
    edges = np.linspace(min(xs), max(xs), _BINS + 1)

    def draw(width: int) -> list[Panel]:
        bottom = 34 * len(spans) + 78 * len(rows)
        panel = Panel(across, width, bottom + 40)
        box = (16, bottom, width - 16, bottom)  # only its axis: each row has a scale of its own
        chart = Chart(panel, box, xs=xs, ys={0: "", 1: ""}, x_label=across)
        for row, (name, ends) in enumerate(spans.items()):
            low, high, y = chart.x(ends[0]), chart.x(ends[-1]), 34 * row + 24
            panel.text(16, y - 14, span(name, bold=True), f"   {_extent(ends)}", size=12)
            panel.line(low, y, high, y, stroke="ink", weight=2)
            for end in (low, high):
                panel.line(end, y - 5, end, y + 5, stroke="ink", weight=2)
        step = chart.x(edges[1]) - chart.x(edges[0])
        for row, ((name, values), colour) in enumerate(zip(rows.items(), cycle(SERIES))):
            floor = 34 * len(spans) + 78 * (row + 1)
            counts = np.histogram(values[np.isfinite(values)], edges)[0]
            heights = np.where(counts, np.maximum(52 * counts / max(counts.max(), 1), 2), 0)
            boxes = zip(chart.x(edges).tolist(), heights.tolist(), strict=False)
            panel.text(16, floor - 64, name, colour=colour, bold=True, size=12)
            panel.bars(tuple((x, floor - h, step - 1, h) for x, h in boxes if h), fill=colour)
            panel.line(16, floor, width - 16, floor, stroke="rule")
        return [panel]

    words = [f"{name}: {_extent(values)}. " for name, values in (spans | rows).items()]
    guide = "The rows share one axis. Compare where their values lie, and how widely they spread."
    return Picture(across, draw, words, guide=guide)


def heatmap(tables: Mapping[float, ArrayLike]) -> Picture:
    """A two-by-two table for each threshold, and a slider that goes through them."""
    control = slider("threshold", list(tables), 0.5, ".2f", width=HALF)
    cells = np.array(list(tables.values()), dtype=float).reshape(len(tables), 2, 2)
    shades = np.clip(np.nan_to_num(cells / max(_ticks(0, 1, cells))), 0, 1)
    texts = formatted(cells, amount)

    def draw(_width: int) -> list[Item]:
        panel = Panel("heatmap", NARROW, 206, rigid=True)
        text = partial(panel.text, anchor="middle", size=12, colour="muted")
        text(200, 198, "Predicted")
        text(74, 84, "Truth", upright=True)
        for row, column in np.ndindex(2, 2):
            x, y, name = 116 + 85 * column, 85 * row, ("tn", "fp", "fn", "tp")[2 * row + column]
            panel.rect(x, y, 83, 83, fill="tp", tint=0.05 + 0.55 * shades[:, row, column])
            text(x + 42, y + 42, texts[:, row, column], size=20, colour="ink", value=name)
        for label in (0, 1):
            text(100, 85 * label + 42, str(label))
            text(158 + 85 * label, 180, str(label))
        return [control, panel]

    words = [part for place in np.ndindex(2, 2) for part in (texts[:, *place], ". ")]
    guide = "The table counts items by truth and prediction. Move the threshold to see it change."
    return Picture("Heatmap of the table", draw, words, control, guide=guide)


def _points(xs: ArrayLike, ys: ArrayLike) -> tuple[Any, Any]:
    require_same_order({"xs": xs, "ys": ys})
    return _numbers(xs), _numbers(ys)


def _numbers(values: ArrayLike) -> Any:
    """A wrong function may give a number that no axis can hold."""
    numbers = np.ravel(np.asarray(values, dtype=float))
    return np.where(np.abs(numbers) < 1e12, numbers, np.nan)


def _ticks(*values: ArrayLike) -> Ticks:
    every = np.concatenate(list(map(_numbers, values)))
    return ticks_covering(every if np.isfinite(every).any() else np.zeros(1), most=5)


def _extent(values: Any) -> str:
    ends = (written(end(values), partial(figure, decimals=2)) for end in (np.min, np.max))
    return " to ".join(dict.fromkeys(ends))


def _heading(title: str, width: int) -> Panel:
    panel = Panel(title, width, 20)
    panel.title(title)
    return panel
