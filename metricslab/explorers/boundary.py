"""A line through points on a plane."""

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.inputs import Array, as_number
from metricslab.core.metrics import accuracy
from metricslab.datasets.enron import Plane
from metricslab.explorers.engine.controls import HALF, slider
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.frames import Column, each
from metricslab.explorers.engine.goals import Aim
from metricslab.explorers.engine.readings import named_metrics, read_all
from metricslab.explorers.engine.scene import Panel, Scene, grab, shorten
from metricslab.explorers.panels.chart import Chart
from metricslab.explorers.panels.formula import formula_panels, spoken
from metricslab.explorers.panels.matrix import spoken_counts, story_matrix
from metricslab.explorers.panels.people import look

_ANGLES = range(0, 360, 15)
_OFFSETS = [k / 10 for k in range(-11, 12)]
_EDGE = 1.15
_CORNERS = _EDGE * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class BoundaryExplorer(CountsExplorer):
    """Turn and slide a line through the points of `datasets.plane()`, and count its mistakes."""

    _title = "Boundary explorer"
    _guide = (
        "The model flags every point on one side of a line. Turn and slide the line, and count "
        "its mistakes."
    )
    offset = State[float]()

    def __init__(
        self, plane: Plane, *, angle: float = 0, offset: float = 0.0, goal: Aim | None = None
    ) -> None:
        if not isinstance(plane, Plane):
            raise TypeError(f"plane must be what datasets.plane() returns, not {plane!r:.60}.")
        self._plane = plane
        self._flags = np.array([[plane.flag(a, o) == 1 for o in _OFFSETS] for a in _ANGLES])
        self._angle = slider("angle", _ANGLES, 0, unit="°", width=HALF)
        self._offset = slider("offset", _OFFSETS, offset, ".1f", width=HALF)
        super().__init__(self._angle, self._offset, goal=goal)
        self.angle = angle

    @property
    def angle(self) -> float:
        """The direction of the flagged side, in degrees: 0 is the right and 90 the top."""
        return int(self._angle.value)

    @angle.setter
    def angle(self, degrees: float) -> None:
        self._move(angle=(as_number(degrees, "angle") + 7.5) % 360 - 7.5)

    def _counts(self) -> Counts:
        actual = self._plane.y_true == 1
        tp, fp = (self._flags & actual).sum(-1), (self._flags & ~actual).sum(-1)
        return Counts(tp=tp, fp=fp, fn=actual.sum() - tp, tn=(~actual).sum() - fp)

    def _scene(self) -> Scene:
        counts, story = self._counts(), self._plane.story
        readings = read_all(named_metrics(accuracy), counts)
        plane, formulas = self._plane_panel(counts), formula_panels(readings, counts, story)
        matrix, compact = (story_matrix(counts, story, compact=small) for small in (False, True))
        return Scene(
            [[self._angle, self._offset], [plane, [matrix, *formulas]]],
            [*spoken_counts(counts, story), *spoken(readings)],
            narrow=[[[self._angle, self._offset, plane, compact, *formulas]]],
        )

    def _plane_panel(self, counts: Counts) -> Panel:
        panel = Panel("plane", 372, 346, rigid=True)
        ends = {-_EDGE: "", _EDGE: ""}
        chart = Chart(panel, (44, 4, 364, 324), xs={}, x_range=(-_EDGE, _EDGE), ys=ends)
        across, up = (f"{feature} →" for feature in self._plane.features)
        across, up = shorten(across, 170, 12), shorten(up, 300, 12)
        named = {"size": 12, "colour": "muted", "anchor": "middle"}
        panel.text(chart.x(0), chart.bottom + 13, across, **named)
        panel.text(chart.left - 13, chart.y(0), up, upright=True, **named)
        panel.rect(chart.left, chart.top, 320, 320, stroke="rule")
        panel.rect(chart.left + 250, chart.bottom + 7, 18, 12, fill="ink", tint=0.07, stroke="rule")
        panel.text(chart.left + 274, chart.bottom + 13, "flagged", size=12, bold=True)
        turn, offset = np.radians(self._stops(self._angle)), self._stops(self._offset)
        cos, sin = np.cos(turn), np.sin(turn)
        sides = each(_flagged_side, cos, sin, offset)
        panel.path(each(lambda side: chart.points(*side.T), sides), fill="ink", tint=0.07)
        panel.path(each(lambda side: chart.points(*side[:2].T), sides), stroke="ink", weight=2)
        self._people(chart, counts)

        def at(along: float, edge: float) -> tuple[Column, Column]:
            x, y = offset * cos - along * sin, offset * sin + along * cos
            return chart.x(np.clip(x, -edge, edge)), chart.y(np.clip(y, -edge, edge))

        panel.spot(chart.area, drags=grab(*at(0, 2), self._offset), cursor="move")
        x, y = at(0.95, _EDGE)
        panel.dot(x, y, 10, fill="ink", stroke="paper", weight=2)
        panel.text(x, y, "↻", anchor="middle", colour="paper")
        panel.spot((x - 20, y - 20, 40, 40), drags=grab(x, y, self._angle), cursor="grab")
        return panel

    def _people(self, chart: Chart, counts: Counts) -> None:
        for label, cleared, flagged in ((0, "tn", "fp"), (1, "fn", "tp")):
            members = self._plane.y_true == label
            # At any one angle, the points are flagged in a fixed order as the line slides.
            orders = self._flags[:, :, members].sum(axis=1).argsort(axis=1)
            lined_up = [chart.points(*self._plane.points[members][order].T) for order in orders]
            at = each(lined_up.__getitem__, self._places(self._angle))
            chart.panel.dots(at, 6, stop=getattr(counts, cleared), **look(cleared))
            chart.panel.dots(at, 6, start=getattr(counts, cleared), **look(flagged))


def _flagged_side(cos: float, sin: float, offset: float) -> Array:
    """The corners of the plot's flagged part, beginning with the two ends of the line."""
    beyond = _CORNERS @ (cos, sin) - offset
    leaves = next(i for i in range(4) if beyond[i] >= 0 > beyond[(i + 1) % 4])
    corners, beyond = np.roll(_CORNERS, -leaves, axis=0), np.roll(beyond, -leaves)
    outline = []
    for i, j in ((0, 1), (1, 2), (2, 3), (3, 0)):
        if (beyond[i] >= 0) != (beyond[j] >= 0):
            share = beyond[i] / (beyond[i] - beyond[j])
            outline.append(corners[i] + share * (corners[j] - corners[i]))
        if beyond[j] >= 0:
            outline.append(corners[j])
    return np.array(outline)
