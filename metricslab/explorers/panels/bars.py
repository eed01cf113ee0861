"""A few numbers as bars, one under another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from metricslab.core.wording import figure
from metricslab.explorers.engine.controls import HALF
from metricslab.explorers.engine.frames import Column, formatted, written
from metricslab.explorers.engine.scene import Panel, span


@dataclass(frozen=True)
class Bar:
    """A value from 0 to `most`, and some fixed values to compare it with."""

    name: str
    value: Column
    colour: str
    remark: Sequence[Column] = ()
    most: float = 1
    style: Callable[[float], str] = figure
    landmarks: Mapping[str, float] = field(default_factory=dict)
    lights: Mapping[str, str] | None = None


def bar_panel(bar: Bar, width: int = HALF) -> Panel:
    """The name and the number above the bar, and the landmarks below it."""
    panel = Panel(bar.name, width, 48 + 15 * len(bar.landmarks))
    remark = [span(part, "muted") for part in bar.remark]
    text = formatted(bar.value, bar.style)
    panel.text(0, 17, span(bar.name, bar.colour, bold=True), "   ", *remark)
    panel.text(width, 15, text, anchor="end", size=19, bold=True, value=bar.name)

    def length(value: Column) -> Column:
        return width * np.clip(np.nan_to_num(value), 0, bar.most) / bar.most

    panel.rect(0, 30, width, 10, radius=5, fill="rule", tint=0.6)
    panel.rect(0, 30, length(bar.value), 10, radius=5, fill=bar.colour)
    # Highest first, so that no label crosses the line of another.
    for place, (name, value) in enumerate(sorted(bar.landmarks.items(), key=lambda item: -item[1])):
        x, y = float(length(value)), 50 + 15 * place
        side = -1 if x > 0.6 * width else 1
        panel.line(x, 27, x, y + 5, stroke="ink")
        words = f"{name} {written(value, bar.style)}"
        anchor = "start" if side > 0 else "end"
        panel.text(x + 5 * side, y, words, size=11, colour="muted", anchor=anchor)
    if bar.lights:
        label = [f"{bar.name}: ", text]
        panel.spot((-4, 0, width + 8, panel.height), label=label, lights=bar.lights)
    return panel
