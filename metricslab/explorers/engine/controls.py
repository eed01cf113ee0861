"""What a reader can move. Every control's position is a whole number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from metricslab.core.inputs import as_number, as_whole_number

FULL, HALF, THIRD, GAP = 800, 390, 253, 20
# A slider's name and value take this much, so a panel can line its axis up with the track.
SLIDER_GUTTER = 150
# The same two on a phone. controls.css has both gutters too.
NARROW, NARROW_GUTTER = 350, 84
MAX_TYPED = 10**9  # the longest number that fits a stepper's box


@dataclass(eq=False, kw_only=True)
class Control:
    """A live control picks among frames in the browser. Any other asks Python for new ones."""

    kind: ClassVar[str]
    name: str
    label: str
    spoken: str = ""  # for a screen reader, where the label alone would be ambiguous
    width: int = FULL
    live: bool = False
    position: int = 0

    @property
    def value(self) -> Any:
        """What the current position stands for."""
        return self.position

    def locate(self, value: Any) -> int:
        """The position for a value given in Python."""
        return as_whole_number(value, self.name, most=MAX_TYPED)

    def describe(self) -> dict[str, Any]:
        """What the browser needs to draw this control."""
        spoken = self.spoken or self.label
        return {"kind": self.kind, "name": self.name, "label": self.label, "spoken": spoken}


@dataclass(eq=False, kw_only=True)
class Stepper(Control):
    """A count, typed or stepped."""

    kind = "stepper"
    outcome: str

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"outcome": self.outcome, "most": MAX_TYPED}


class Button(Control):
    """Its value is the number of presses so far."""

    kind = "button"


@dataclass(eq=False, kw_only=True)
class Slider(Control):
    """One of some stops, each with the text that is shown and spoken for it."""

    kind = "slider"
    stops: Sequence[Any]
    texts: Sequence[str]
    live: bool = True

    @property
    def value(self) -> Any:
        return self.stops[self.position]

    def locate(self, value: Any) -> int:
        number = min(max(as_number(value, self.name), self.stops[0]), self.stops[-1])
        return int(np.argmin(np.abs(np.subtract(self.stops, number))))

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"texts": list(self.texts)}


def gutter_of(width: float) -> int:
    """Where a slider's track starts, above a panel of this width."""
    return NARROW_GUTTER if width == NARROW else SLIDER_GUTTER


class Switch(Slider):
    """A few stops, side by side."""

    kind = "switch"


def slider(
    name: str,
    stops: Sequence[float],
    start: float,
    spec: str = "g",
    *,
    label: str | None = None,
    unit: str = "",
    width: int = FULL,
    live: bool = True,
) -> Slider:
    """A slider over rising numbers, at the stop nearest to `start`."""
    texts = [format(stop, spec).replace("-", "−") + unit for stop in stops]
    control = Slider(
        name=name, label=label or name, stops=stops, texts=texts, width=width, live=live
    )
    control.position = control.locate(start)
    return control


def as_share(value: object, name: str) -> float:
    """A number from 0 to 1."""
    share = as_number(value, name)
    if not 0 <= share <= 1:
        hint = " Divide a percentage by 100." if 1 < share < math.inf else ""
        raise ValueError(f"{name} must be from 0 to 1, not {share:g}.{hint}")
    return share
