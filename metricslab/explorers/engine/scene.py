"""A picture as marks, any of whose properties may be a column. The browser and the PNG draw it.

Positions are pixels at the panel's own width, with y running down. In a wider or narrower
window the marks move apart or together, but text and dots keep their size.
"""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from metricslab.core.wording import abridged, cut_short
from metricslab.explorers.engine.controls import Control
from metricslab.explorers.engine.frames import Column, each

Mark = dict[str, Any]
SMALLEST_TEXT = 10


def span(text: Column, colour: Column = None, *, bold: bool = False) -> Mark:
    """A part of a line of text, in a style of its own."""
    return {"text": text, "colour": colour, "bold": bold}


def text_width(text: str, size: float) -> float:
    """A generous guess, since Python cannot know the reader's fonts."""
    ems = (
        1.0
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWm%@"
        else 0.3
        if letter in " iljtf.,:;'()"
        else 0.7
        if letter.isupper()
        else 0.57
        for letter in text
    )
    return size * sum(ems)


def shorten(text: str, width: float, size: float = 13) -> str:
    """The text on one line, cut short if it would not fit."""
    return cut_short(text, lambda part: text_width(part, size) <= width)


def distinct(
    names: Iterable[object], room: float, size: float = SMALLEST_TEXT, lines: int = 1
) -> list[str]:
    """Names that can be told apart when each is set in this room."""

    def fits(name: str) -> bool:
        return all(text_width(part, size) <= room for part in _halved(name, room, size, lines))

    return abridged(names, fits)


def _halved(text: str, room: float, size: float, lines: int) -> list[str]:
    words = text.split()
    if lines == 1 or len(words) < 2 or text_width(text, size) <= room:
        return [text]
    splits = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(splits, key=lambda halves: max(map(len, halves)))


def _lay_out(text: str, room: float, size: float, lines: int) -> tuple[float, tuple[str, ...]]:
    parts = _halved(text, room, size, lines)
    widest = max(text_width(part, 1) for part in parts)
    size = min(size, max(SMALLEST_TEXT, room / (widest + 0.01)))
    return size, tuple(shorten(part, room, size) for part in parts)


def grab(x: Column, y: Column, *controls: Control) -> Mark:
    """Dragging moves these live controls to the frame whose (x, y) is nearest the pointer."""
    return {"x": x, "y": y, "controls": [control.name for control in controls]}


def points(xs: Any, ys: Any) -> tuple[tuple[float, float], ...]:
    """Two lists of coordinates as one value, the same in every frame."""
    return tuple(zip(np.ravel(xs).tolist(), np.ravel(ys).tolist(), strict=True))


@dataclass(eq=False)
class Panel:
    """A rectangle of marks.

    Every mark takes `show`, `opacity`, and `outcome`, which dims it while others are lit.
    Shapes take `fill`, `tint` (the fill's opacity), `stroke`, `weight` and `dash`.
    """

    name: str
    width: float
    height: float
    gutter: float = 0  # this much on the left is never stretched
    rigid: bool = False  # nothing is stretched, so squares stay square
    marks: list[Mark] = field(default_factory=list)

    def rect(self, x: Column, y: Column, w: Column, h: Column, **style: Column) -> None:
        """A rectangle, whose corners `radius` rounds."""
        self.marks.append({"kind": "rect", "x": x, "y": y, "w": w, "h": h, **style})

    def text(self, x: Column, y: Column, *parts: Column, **style: Column) -> None:
        """A line centred on y. It takes `size`, `colour`, `bold`, `anchor`, `upright`, `halo`."""
        spans = [part if isinstance(part, dict) else {"text": part} for part in parts]
        self.marks.append({"kind": "text", "x": x, "y": y, "spans": spans, **style})

    def phrase(
        self, x: Column, y: Column, words: Column, room: float, *, lines: int = 1, **style: Column
    ) -> None:
        """Someone else's words, wrapped, set smaller and at last cut short to fit the room."""
        size = style.pop("size", 12)
        laid_out = each(lambda text: _lay_out(text, room, size, lines), words)
        sizes, counts = (
            each(lambda laid: laid[0], laid_out),
            each(lambda laid: len(laid[1]), laid_out),
        )
        for line in range(np.max(counts)):
            text = each(lambda laid, line=line: "".join(laid[1][line : line + 1]), laid_out)
            self.text(x, y + (sizes + 1) * (line - (counts - 1) / 2), text, size=sizes, **style)

    def title(self, *parts: Column) -> None:
        """The panel's heading."""
        self.text(0, 10, *parts, bold=True)

    def path(self, through: Column, **style: Column) -> None:
        """A line through some points, broken where one is NaN; with `fill`, a polygon."""
        self.marks.append({"kind": "path", "points": through, **style})

    def line(self, x: Column, y: Column, x2: Column, y2: Column, **style: Column) -> None:
        """A straight line."""
        self.marks.append({"kind": "line", "x": x, "y": y, "x2": x2, "y2": y2, **style})

    def dot(self, x: Column, y: Column, r: Column, **style: Column) -> None:
        """One circle, or one triangle if that is its `shape`."""
        self.marks.append({"kind": "dot", "x": x, "y": y, "r": r, **style})

    def dots(self, at: Column, r: float, **style: Column) -> None:
        """Many dots, of which those from `start` up to `stop` are drawn."""
        self.marks.append({"kind": "dots", "points": at, "r": r, **style})

    def grid(
        self, x: float, y: float, step: float, rows: int, columns: int, **style: Column
    ) -> None:
        """As `dots`, of radius `r`, at the places of a grid that fills column by column."""
        layout = {"x": x, "y": y, "step": step, "rows": rows, "columns": columns}
        self.marks.append({"kind": "grid", **layout, **style})

    def bars(self, boxes: Column, **style: Column) -> None:
        """Many rectangles (x, y, w, h), of which those from `start` up to `stop` are drawn."""
        self.marks.append({"kind": "bars", "points": boxes, **style})

    def image(self, x: float, y: float, w: float, shades: Column, across: int) -> None:
        """A small picture in ink: a digit from 0 to 9 for each pixel, row by row."""
        self.marks.append(
            {"kind": "image", "x": x, "y": y, "w": w, "shades": shades, "across": across}
        )

    def spot(
        self,
        box: Sequence[Column],
        *,
        label: Sequence[Column] = (),
        lights: Mapping[str, str] | None = None,
        drags: Mark | None = None,
        cursor: str = "default",
    ) -> None:
        """An unseen area that answers the pointer, and the keyboard too if it has a label.

        `lights` maps outcomes to "top" (in the numerator) or "bottom" (only in the denominator).
        """
        self.marks.append(
            {"kind": "spot", "label": list(label), "lights": lights, "drags": drags}
            | dict(zip("xywh", box, strict=True), cursor=cursor)
        )


Item = Panel | Control


Rows = Sequence[Sequence[Item | Sequence[Item]]]


@dataclass
class Scene:
    """Rows of stacks, what a screen reader hears, and the rows to show on a phone.

    `narrow` has every control, each near what it changes. Without it, `rows` just wrap.
    """

    rows: Rows
    readout: Sequence[Column]
    narrow: Rows = ()


def stacks(rows: Rows) -> list[list[list[Item]]]:
    """The rows, with each lone item as a stack of one."""
    return [
        [[entry] if isinstance(entry, Item) else list(entry) for entry in row if entry]
        for row in rows
        if row
    ]


def fitted(texts: Column, width: float, size: float = 13) -> Column:
    """A column of text, each cut short if it would not fit."""
    short = {text: shorten(text, width, size) for text in set(np.ravel(texts).tolist())}
    return each(short.get, texts)
