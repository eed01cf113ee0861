"""A pair of axes, for the panels that plot one number against another."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from metricslab.explorers.engine.frames import Column
from metricslab.explorers.engine.scene import Panel, points

Ticks = Mapping[float, str]
UNIT: Ticks = {0: "0", 0.25: "", 0.5: "0.5", 0.75: "", 1: "1"}


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at least this."""
    power = math.floor(math.log10(least))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def round_ticks(low: float, high: float, most: int = 4) -> Ticks:
    """Round numbers that reach from `low` to `high`, or a little past."""
    step = round_step((high - low or 1) / most)
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return {k * step: f"{k * step:,.10g}".replace("-", "−") for k in range(first, last + 1)}


def ticks_covering(*columns: Column, most: int) -> Ticks:
    """Round numbers that take in all the finite values of some columns."""
    values = np.concatenate([np.ravel(column) for column in columns])
    finite = values[np.isfinite(values)]
    return round_ticks(finite.min(), finite.max(), most)


class Chart:
    """Draws the grid and the labels on a panel, and turns values into its pixels."""

    def __init__(
        self,
        panel: Panel,
        box: tuple[float, float, float, float],
        *,
        xs: Ticks = UNIT,
        ys: Ticks = UNIT,
        x_label: str = "",
        y_label: str = "",
        x_range: tuple[float, float] | None = None,
    ) -> None:
        self.panel = panel
        self.left, self.top, self.right, self.bottom = box
        self._x_range = x_range or (min(xs), max(xs))
        self._y_range = min(ys), max(ys)
        quiet = {"size": 11, "colour": "muted"}
        for value, text in ys.items():
            panel.line(self.left, self.y(value), self.right, self.y(value), stroke="rule")
            panel.text(self.left - 8, self.y(value), text, anchor="end", **quiet)
        for value, text in xs.items():
            panel.line(self.x(value), self.bottom, self.x(value), self.bottom + 4, stroke="rule")
            panel.text(self.x(value), self.bottom + 12, text, anchor="middle", **quiet)
        named = {"size": 12, "colour": "muted", "anchor": "middle"}
        if x_label:
            panel.text((self.left + self.right) / 2, self.bottom + 28, x_label, **named)
        if y_label:
            x = self.left - 20 - 6 * max(map(len, ys.values()))
            panel.text(max(x, 5), (self.top + self.bottom) / 2, y_label, upright=True, **named)

    def x(self, value: Column) -> Column:
        """A value's distance across the panel."""
        low, high = self._x_range
        return self.left + (self.right - self.left) * np.subtract(value, low) / (high - low)

    def y(self, value: Column) -> Column:
        """A value's distance down the panel."""
        low, high = self._y_range
        return self.bottom - (self.bottom - self.top) * np.subtract(value, low) / (high - low)

    def points(self, xs: Any, ys: Any) -> tuple[tuple[float, float], ...]:
        """Values as the points of a path."""
        return points(self.x(xs), self.y(ys))

    def curve(self, xs: Any, ys: Any, colour: str, **style: Column) -> None:
        """A line that is the same in every frame."""
        self.panel.path(self.points(xs, ys), **{"stroke": colour, "weight": 2} | style)

    def marker(self, x: Column, y: Column, colour: str, r: float = 5.5) -> None:
        """A dot that shows where the controls are now."""
        self.panel.dot(self.x(x), self.y(y), r, fill=colour, stroke="paper", weight=1.5)

    def cursor(self, x: Column) -> None:
        """An upright line that shows where the controls are now."""
        self.panel.line(self.x(x), self.top - 4, self.x(x), self.bottom, stroke="ink", weight=1.5)

    @property
    def area(self) -> Sequence[float]:
        """The plot and a little round it, as the box of a spot."""
        return self.left - 8, self.top - 6, self.right - self.left + 16, self.bottom - self.top + 12
