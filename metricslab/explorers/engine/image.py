"""One frame as a PNG, for GitHub, nbconvert and any other page without a kernel."""

import io
import math
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from metricslab.core.inputs import Array
from metricslab.explorers.engine.controls import FULL, GAP, SLIDER_GUTTER
from metricslab.explorers.engine.frames import pick
from metricslab.explorers.engine.scene import Mark, Panel, shorten, span
from metricslab.explorers.engine.theme import LIGHT

_MARGIN, _ROW_GAP, _ZOOM = 14, 8, 1.5
_FONT_SCALE = 0.88  # matplotlib's own font is wider than a browser's
_TRIANGLE = np.array([(0, -1.25), (1.2, 0.9), (-1.2, 0.9), (0, 0)])


def scene_image(scene: dict[str, Any], frame: Sequence[int]) -> tuple[bytes, int]:
    """The PNG, and the width at which to show it."""
    placed, height = _lay_out(scene, frame)
    width = FULL + 2 * _MARGIN
    canvas = _Canvas(width, height)
    with warnings.catch_warnings():
        # The live view has the browser's fonts; a box for a missing letter is enough here.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        for left, top, marks in placed:
            canvas.origin = left, top
            for mark in marks:
                canvas.draw(_in_frame(mark, frame))
    return _as_png(np.asarray(canvas.renderer.buffer_rgba())), width


def _as_png(pixels: Array) -> bytes:
    """A third of the size, in the 256 commonest colours. Pillow's own choice muddles pale tints."""
    colours, sizes = np.unique(pixels.view(np.uint32), return_counts=True)
    channels = colours.view(np.uint8).reshape(-1, 4)[:, :3].astype(int)
    palette = channels[np.argsort(-sizes, kind="stable")[:256]]
    nearest = ((palette**2).sum(axis=1) - 2 * channels @ palette.T).argmin(axis=1).astype(np.uint8)
    image = Image.fromarray(nearest[np.searchsorted(colours, pixels.view(np.uint32)[..., 0])])
    image.putpalette(palette.ravel().tolist())
    file = io.BytesIO()
    image.save(file, "png")
    return file.getvalue()


def _in_frame(mark: Mark, frame: Sequence[int]) -> Mark:
    chosen = {key: pick(value, frame) for key, value in mark.items()}
    if "spans" in mark:
        chosen["spans"] = [_in_frame(part, frame) for part in mark["spans"]]
    return chosen


def _lay_out(
    scene: dict[str, Any], frame: Sequence[int]
) -> tuple[list[tuple[float, float, list[Mark]]], float]:
    controls = {c["name"]: (c, at) for c, at in zip(scene["controls"], frame, strict=True)}
    goal = [[[vars(_goal(scene["goal"]["text"]))]]] if scene["goal"] else []
    placed: list[tuple[float, float, list[Mark]]] = []
    bottom: float = _MARGIN - _ROW_GAP
    for row in goal + scene["rows"]:
        left, top = _MARGIN, bottom + _ROW_GAP
        for stack in row:
            if left + stack[0]["width"] > _MARGIN + FULL + 1:
                left, top = _MARGIN, bottom + _ROW_GAP
            y = top
            for item in stack:
                if "control" in item:
                    item = vars(_control(*controls[item["control"]], item["width"]))
                placed.append((left, y, item["marks"]))
                y += item["height"]
            left, bottom = left + stack[0]["width"] + GAP, max(bottom, y)
    return placed, bottom + _MARGIN


def _goal(text: str) -> Panel:
    lines = textwrap.wrap(text, 110)
    panel = Panel("goal", FULL, 12 + 18 * len(lines))
    panel.rect(0, 0, FULL, panel.height, fill="wash", radius=6)
    panel.text(12, 15, "Goal", bold=True)
    for number, line in enumerate(lines):
        panel.text(52, 15 + 18 * number, line)
    return panel


def _control(control: dict[str, Any], position: int, width: float) -> Panel:
    panel = Panel(control["name"], width, 30)
    if control["kind"] == "slider":
        value = control.get("shown", control["texts"])[position]
        panel.text(0, 15, f"{control['label']}  ", span(value, bold=True))
        left, right = control.get("caption", SLIDER_GUTTER - 10) + 10, width - 10
        panel.line(left, 15, right, 15, stroke="rule", weight=5)
        along = position / max(len(control["texts"]) - 1, 1)
        panel.dot(left + along * (right - left), 15, 8, fill="ink")
    elif control["kind"] == "switch":
        panel.text(0, 15, f"{control['label']}  ", span(control["texts"][position], bold=True))
    elif control["kind"] == "stepper":
        label = shorten(control["label"], width - 50)
        panel.text(0, 15, f"{label}  ", span(f"{position:,}", bold=True))
    return panel


class _Canvas:
    """Draws marks as marks.js does. No Figure is made, so none can leak or take on a style."""

    def __init__(self, width: float, height: float) -> None:
        self.renderer: Any = RendererAgg(int(width * _ZOOM), int(height * _ZOOM), 72 * _ZOOM)  # type: ignore[no-untyped-call]
        self._widths: dict[tuple[str, FontProperties], float] = {}
        self.origin: tuple[float, float] = (0, 0)
        self.draw({"kind": "rect", "x": -1, "y": -1, "w": 9e3, "h": 9e3, "fill": "paper"})

    def draw(self, mark: Mark) -> None:
        hidden = mark["kind"] == "spot" or mark.get("ring") or not mark.get("show", True)
        if hidden or not math.isfinite(mark.get("x", 0) + mark.get("y", 0)):
            return
        if mark["kind"] == "text":
            self._write(mark)
        elif mark["kind"] == "image":
            side = mark["w"] / mark["across"]
            for place, shade in enumerate(mark["shades"]):
                row, column = divmod(place, mark["across"])
                box = _box(mark["x"] + column * side, mark["y"] + row * side, side, side)
                self._paint(box, {"fill": "ink", "tint": int(shade) / 9})
        else:
            self._paint(_outline(mark), mark)

    def _paint(self, path: Path, style: Mark) -> None:
        opacity = style.get("opacity", 1)
        pen = self.renderer.new_gc()
        pen.set_snap(False)
        pen.set_linewidth(style.get("weight", 1) if style.get("stroke") else 0)
        pen.set_foreground(to_rgba(LIGHT[style.get("stroke") or "ink"], opacity))
        pen.set_joinstyle("round")
        if style.get("dash"):
            pen.set_dashes(0, [4, 4])
        fill = style.get("fill")
        face = to_rgba(LIGHT[fill], opacity * style.get("tint", 1)) if fill else None
        place = Affine2D().translate(*self.origin).scale(_ZOOM, -_ZOOM)
        self.renderer.draw_path(pen, path, place.translate(0, self.renderer.height), face)

    def _write(self, mark: Mark) -> None:
        size, pieces = mark.get("size", 13), []
        for part in mark["spans"]:
            weight = "bold" if part.get("bold") or mark.get("bold") else "normal"
            font = FontProperties(family=["DejaVu Sans"], weight=weight, size=size * _FONT_SCALE)
            text = str(part["text"])
            # Spaces at either end have no ink, so they are measured between two bars.
            fenced, fence = (self._measure(s, font) for s in (f"|{text}|", "||"))
            colour = part.get("colour") or mark.get("colour", "ink")
            pieces.append((text, font, colour, (fenced - fence) / _ZOOM))
        length = sum(piece[-1] for piece in pieces)
        along = -length * {"start": 0, "middle": 0.5, "end": 1}[mark.get("anchor", "start")]
        if mark.get("halo") and length:
            backing = _box(mark["x"] + along - 1, mark["y"] - size / 2, length + 2, size)
            self._paint(backing, {"fill": "paper", "tint": 0.8})
        upright = mark.get("upright", False)
        for text, font, colour, advance in pieces:
            indent = (len(text) - len(text.lstrip())) * 0.32 * size * _FONT_SCALE
            dx, dy = (0.35 * size, -along - indent) if upright else (along + indent, 0.35 * size)
            x, y = self.origin[0] + mark["x"] + dx, self.origin[1] + mark["y"] + dy
            pen = self.renderer.new_gc()
            pen.set_foreground(to_rgba(LIGHT[colour], mark.get("opacity", 1)))
            if text.strip():
                self.renderer.draw_text(pen, x * _ZOOM, y * _ZOOM, text.strip(), font, 90 * upright)
            along += advance

    def _measure(self, text: str, font: FontProperties) -> float:
        if (text, font) not in self._widths:
            self._widths[text, font] = self.renderer.get_text_width_height_descent(
                text, font, False
            )[0]
        return self._widths[text, font]


def _outline(mark: Mark) -> Path:
    match mark["kind"]:
        case "rect":
            return _box(mark["x"], mark["y"], mark["w"], mark["h"], mark.get("radius", 0))
        case "line":
            return Path([(mark["x"], mark["y"]), (mark["x2"], mark["y2"])])
        case "path":
            return Path(np.reshape(mark["points"], (-1, 2)))
        case "bars":
            return Path.make_compound_path(*(_box(*box) for box in _drawn(mark)))
    centres = [(mark["x"], mark["y"])] if mark["kind"] == "dot" else _drawn(mark)
    shape = Path(_TRIANGLE, closed=True) if mark.get("shape") == "triangle" else Path.unit_circle()
    corners = np.reshape(centres, (-1, 1, 2)) + np.multiply(shape.vertices, mark["r"])
    return Path(corners.reshape(-1, 2), np.tile(np.asarray(shape.codes), len(centres)))


def _drawn(mark: Mark) -> Any:
    if mark["kind"] != "grid":
        return mark["points"][mark.get("start") : mark.get("stop")]
    places = np.column_stack(np.divmod(np.arange(mark["start"], mark["stop"]), mark["rows"]))
    return np.add((mark["x"], mark["y"]), mark["step"] * places)


def _box(x: float, y: float, w: float, h: float, radius: float = 0) -> Path:
    r = min(radius, w / 2, h / 2)
    turn = np.linspace(0, np.pi / 2, 5 if r else 1)
    centres = [(x + w - r, y + h - r), (x + r, y + h - r), (x + r, y + r), (x + w - r, y + r)]
    corners = [
        (cx + r * math.cos(angle), cy + r * math.sin(angle))
        for quarter, (cx, cy) in enumerate(centres)
        for angle in turn + quarter * np.pi / 2
    ]
    return Path([*corners, corners[0]], closed=True)
