"""Small examples drawn one item at a time, so that a reader can count them."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from numpy.typing import ArrayLike

from metricslab.core.encoding import Label
from metricslab.core.inputs import Array, as_number
from metricslab.core.labels import choose_positive, read_predictions
from metricslab.core.palette import INK
from metricslab.core.story import Story, story_of
from metricslab.core.usage import shows_usage
from metricslab.core.wording import sentence_case
from metricslab.plots.canvas import add_legend, as_typed, name_ticks, named_axes, wrapped
from metricslab.plots.marks import draw_marks, kinds, shade_flagged

MAX_PEOPLE = 50
MAX_IMAGES = 30
_IMAGES_A_ROW = 6  # with more, a phone could not show their captions


@shows_usage
def people(
    y_true: ArrayLike,
    y_pred: ArrayLike | None = None,
    *,
    positive: Label | None = None,
    story: Story | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Up to 50 items, numbered from 1. Triangles are real positives; the flagged stand higher."""
    answers = y_true if y_pred is None else y_pred
    truth, predicted, classes = read_predictions(y_true, answers, positive=positive)
    if len(truth) > MAX_PEOPLE:
        raise ValueError(
            f"people draws at most {MAX_PEOPLE} items, not {len(truth):,}. For more, use confusion."
        )
    positive = choose_positive(classes, positive)
    story = story_of(story, y_true, positive)
    flagged = None if y_pred is None else predicted.has_label(positive)
    numbers = np.arange(1, len(truth) + 1)
    ax = named_axes(
        ax,
        (max(7.2, 0.26 * len(truth)), 1.35 if flagged is None else 2.0),
        x=f"{sentence_case(story.items)}, in order",
        y="Truth" if flagged is None else "Predicted",
        grid="x",
    )
    heights = np.zeros(len(truth)) if flagged is None else flagged.astype(float)
    marks = draw_marks(ax, numbers, heights, kinds(truth.has_label(positive), flagged, story), 130)
    left, right = 0.4, len(truth) + 0.6
    if flagged is None:
        ax.set_yticks([])
    else:
        shade_flagged(ax, [left, right, right, left], [0.5, 0.5, 1.5, 1.5])
        name_ticks(ax.yaxis, [0, 1], ["not flagged", "flagged"])
    name_ticks(ax.xaxis, numbers, numbers)
    ax.set(xlim=(left, right), ylim=(-0.5, 0.5 if flagged is None else 1.5))
    ax.spines[:].set_visible(False)
    add_legend(ax, marks)
    return ax


class PointsOnPlane(Protocol):
    """What `plane` needs to know, as `datasets.plane()` supplies it."""

    @property
    def points(self) -> Array: ...
    @property
    def y_true(self) -> Array: ...
    @property
    def features(self) -> tuple[str, str]: ...
    @property
    def story(self) -> Story: ...
    def flag(self, angle: float, offset: float) -> Array: ...


def plane(
    plane: PointsOnPlane, *, angle: float | None = None, offset: float = 0, ax: Axes | None = None
) -> Axes:
    """Points with two features and, given an angle, the line of `plane.flag(angle, offset)`."""
    flagged = None if angle is None else plane.flag(angle, offset) == 1
    across, up = map(sentence_case, plane.features)
    ax = named_axes(ax, (5.6, 4.0), x=across, y=up)
    x, y = plane.points.T
    handles = draw_marks(ax, x, y, kinds(plane.y_true == 1, flagged, plane.story), 90)
    reach = max(1.0, 1.1 * float(np.abs(plane.points).max()))
    if angle is not None:
        # Past twice the reach the line is out of sight, wherever exactly it is.
        distance = np.clip(as_number(offset, "offset"), -2 * reach, 2 * reach)
        forward = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
        sideways = 2 * reach * np.array([-forward[1], forward[0]])
        line = np.array([distance * forward - sideways, distance * forward + sideways])
        ax.plot(*line.T, color=INK, linewidth=1.5)
        corners = np.concatenate([line, line[::-1] + 4 * reach * forward])
        handles.append(shade_flagged(ax, *corners.T.tolist()))
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    add_legend(ax, handles, beside=True)
    return ax


def images(
    images: ArrayLike, captions: Sequence[object] | None = None, *, ax: Axes | None = None
) -> Axes:
    """Up to 30 grey images, shape (count, height, width), where higher is darker."""
    pixels = np.asarray(images, dtype=float)
    if pixels.ndim != 3 or not 1 <= len(pixels) <= MAX_IMAGES:
        raise ValueError(
            f"images needs 1 to {MAX_IMAGES} images, in an array of shape (count, height, width), "
            f"not {pixels.shape}. A slice such as images[:10] takes the first few."
        )
    count, height, width = pixels.shape
    names = wrapped(range(1, count + 1) if captions is None else captions)
    if len(names) != count:
        raise ValueError(f"There are {count} images but {len(names)} captions.")
    # One unit is the distance from an image to the next, and each line of a caption takes a fifth.
    wide, tall = 0.88 * np.array([width, height]) / max(width, height)
    step = tall + 0.15 + 0.2 * max(len(name.splitlines()) for name in names)
    across, down = min(count, _IMAGES_A_ROW), step * math.ceil(count / _IMAGES_A_ROW)
    size = (0.4 + 0.72 * across, 0.35 + 0.72 * down)
    ax = named_axes(ax, size, x="Images", y=f"{height} × {width}")
    low, high = np.nanmin(pixels), np.nanmax(pixels)
    shades = Normalize(low - 0.06 * (high - low), high)
    for place, (image, name) in enumerate(zip(pixels, names, strict=True)):
        x, top = place % across, step * (place // across)
        extent = (x - wide / 2, x + wide / 2, top + tall, top)
        ax.imshow(image, cmap="gray_r", norm=shades, interpolation="nearest", extent=extent)
        ax.text(x, top + tall + 0.05, name, ha="center", va="top", size=9, color=INK, **as_typed())
    ax.set(xlim=(-0.5, across - 0.5), ylim=(down, 0), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    return ax
