"""Items as marks: shape shows the truth and colour the outcome. Those not flagged are pale."""

from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from metricslab.core.inputs import Array
from metricslab.core.palette import (
    INK,
    NEGATIVE_MARKER,
    OUTCOME_COLOURS,
    PALE,
    POSITIVE_MARKER,
    SERIES_COLOURS,
)
from metricslab.core.story import Story


class Kind(NamedTuple):
    """The items that share an outcome or, before any prediction, a true class."""

    name: str
    members: Array
    colour: str
    positive: bool
    tint: float = 1


def kinds(actual: Array, flagged: Array | None, story: Story) -> list[Kind]:
    """Sort the items into the four outcomes, or into the two classes."""
    if flagged is None:
        return [
            Kind(story.positives, actual, SERIES_COLOURS[0], True),
            Kind(story.negatives, ~actual, OUTCOME_COLOURS["tn"], False),
        ]
    return [
        Kind(story.tp, actual & flagged, OUTCOME_COLOURS["tp"], True),
        Kind(story.fp, ~actual & flagged, OUTCOME_COLOURS["fp"], False),
        Kind(story.fn, actual & ~flagged, OUTCOME_COLOURS["fn"], True, PALE),
        Kind(story.tn, ~actual & ~flagged, OUTCOME_COLOURS["tn"], False, PALE),
    ]


def draw_marks(ax: Axes, x: Array, y: Array, groups: list[Kind], area: float) -> list[Artist]:
    """One mark an item, and one legend handle a kind."""
    return [
        ax.scatter(
            x[kind.members],
            y[kind.members],
            s=area * (1.15 if kind.positive else 1),
            marker=POSITIVE_MARKER if kind.positive else NEGATIVE_MARKER,
            facecolors=[to_rgba(kind.colour, kind.tint)],
            edgecolors=kind.colour,
            linewidths=1.5,
            label=kind.name,
            zorder=3,
        )
        for kind in groups
    ]


def shade_flagged(ax: Axes, x: list[float], y: list[float]) -> Artist:
    """Tint the polygon in which items are flagged."""
    return ax.fill(x, y, color=INK, alpha=0.07, linewidth=0, label="flagged")[0]
