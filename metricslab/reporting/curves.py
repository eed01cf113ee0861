"""A report's curves, as small SVG pictures, since a browser's Python has no matplotlib."""

import base64
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metricslab.core.inputs import Array
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.core.palette import INK, MUTED, RULE, SERIES_COLOURS
from metricslab.core.reliability_diagram import ROOT_TICKS, diagram_top, needs_root_scale
from metricslab.core.tables import Markup
from metricslab.reporting.findings import Findings

_SIDE, _LEFT, _TOP, _WIDTH, _HEIGHT = 210, 56, 12, 284, 264
_DIAMOND = " The diamond marks the predictions."


class Curve(NamedTuple):
    """`caption` is for a reader who has not seen one before."""

    title: str
    caption: str
    axes: tuple[str, str]
    points: tuple[Array, Array]
    dotted: tuple[float, float]  # its height at each end
    mark: tuple[float, float] | None = None
    sizes: Array | None = None
    top: float = 1
    by_root: bool = False


def curves(found: Findings) -> Markup:
    """Side by side, where there is room."""
    return Markup("".join(map(_html, _curves_of(found))))


def _curves_of(found: Findings) -> Iterator[Curve]:
    assert found.curve is not None
    at_each, c, bins = found.curve.counts, found.counts, found.reliability
    yield Curve(
        "ROC curve",
        "Each point is one threshold. Nearer the top left is better, and chance is dotted.",
        ("False positive rate", "Recall"),
        (false_positive_rate(at_each), recall(at_each)),
        (0, 1),
        (false_positive_rate(c), recall(c)) if c else None,
    )
    heights = precision(at_each)
    yield Curve(
        "Precision-recall curve",
        "Nearer the top right is better, and chance is dotted.",
        ("Recall", "Precision"),
        (recall(at_each).repeat(2)[1:-1], heights[1:].repeat(2)),  # in steps
        (heights[-1], heights[-1]),
        (recall(c), precision(c)) if c and c.flagged else None,
    )
    if bins:
        # Rounded, so that its quarters make short ticks.
        top = float(f"{diagram_top(max(bins.forecast.max(), bins.observed.max())):.2g}")
        by_root = needs_root_scale(bins)
        yield Curve(
            "Reliability",
            "Each dot is a set of similar scores, and a larger dot is more of them. True "
            "probabilities lie near the dotted line. Below it, they are too high.",
            ("Score (both scales are uneven)" if by_root else "Score", "Share that were positive"),
            (bins.forecast, bins.observed),
            (0, top),
            sizes=bins.size / bins.size.sum(),
            top=top,
            by_root=by_root,
        )


def _html(curve: Curve) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(_svg(curve).encode()).decode()}"
    style = f"display:inline-block;vertical-align:top;width:{_WIDTH}px;margin:0.5em 1em 0 0"
    return (
        f'<div style="{style};max-width:100%"><strong>{curve.title}</strong>'
        f'<img alt="{curve.title}" src="{source}" style="display:block;width:100%">'
        f'<div style="font-size:0.85em">{curve.caption}{_DIAMOND if curve.mark else ""}</div></div>'
    )


def _svg(curve: Curve) -> str:
    def pixels(x: Array | float, y: Array | float) -> Array:
        shares = (np.column_stack([x, y]) / curve.top) ** (0.5 if curve.by_root else 1)
        return np.asarray((_LEFT, _TOP + _SIDE) + shares * (_SIDE, -_SIDE)).round()

    colour, right, bottom = SERIES_COLOURS[0], _LEFT + _SIDE, _TOP + _SIDE
    points = pixels(*curve.points)
    moved = points[np.append(True, (points[1:] != points[:-1]).any(axis=1))]
    (_, start), (_, end) = pixels(np.zeros(2), np.array(curve.dotted))
    marks = [
        f'<path d="M{_LEFT} {start}L{right} {end}" stroke="{MUTED}" stroke-dasharray="2 3"/>',
        f'<polyline points="{" ".join(f"{x:g},{y:g}" for x, y in moved.tolist())}" fill="none" '
        f'stroke="{colour}" stroke-width="2" stroke-linejoin="round"/>',
    ]
    for (x, y), size in zip(points, [] if curve.sizes is None else curve.sizes, strict=False):
        dot = f'cx="{x}" cy="{y}" r="{2.5 + 9 * size**0.5:.1f}"'
        marks.append(f'<circle {dot} fill="{colour}" fill-opacity="0.35" stroke="{colour}"/>')
    if curve.mark:
        x, y = pixels(*curve.mark)[0]
        marks.append(f'<path d="M{x} {y - 7}l7 7l-7 7l-7 -7z" stroke="white"/>')
    grid = []
    for value in ROOT_TICKS if curve.by_root else np.linspace(0, curve.top, 5):
        (x, y), tick = pixels(value, value)[0], f"{value:.2g}"
        grid += [
            f'<path d="M{x} {_TOP}V{bottom}M{_LEFT} {y}H{right}" stroke="{RULE}"/>',
            f'<text x="{x}" y="{bottom + 17}">{tick}</text>',
            f'<text x="{_LEFT - 5}" y="{y + 4}" text-anchor="end">{tick}</text>',
        ]
    across, up = curve.axes
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" fill="{INK}" '
        'font-family="sans-serif" font-size="11" text-anchor="middle">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(grid + marks)}'
        f'<text x="{_LEFT + _SIDE / 2}" y="{bottom + 35}">{across}</text>'
        f'<text transform="translate(11 {_TOP + _SIDE / 2}) rotate(-90)">{up}</text></svg>'
    )
