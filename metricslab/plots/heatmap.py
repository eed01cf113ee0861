"""The confusion matrix as a heatmap."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, PowerNorm, to_rgb
from matplotlib.patches import Rectangle

from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.encoding import Label
from metricslab.core.inputs import Array
from metricslab.core.labels import choose_positive
from metricslab.core.palette import INK, MUTED, OUTCOME_COLOURS, SERIES_COLOURS
from metricslab.core.story import Story
from metricslab.core.undefined import ratio
from metricslab.core.wording import amount, figure
from metricslab.plots.canvas import as_typed, name_ticks, named_axes, wrapped

MAX_CLASSES_NUMBERED = 20
MAX_TICKS = 30
# The deepest tint on which dark lettering stays legible in every colour.
_PALEST, _DEEPEST = 0.06, 0.58
_LETTER = 0.078  # inches across, at the size of a name
_SUM_AXIS = {"row": 1, "column": 0}


def confusion(
    matrix_or_counts: ConfusionMatrix | Counts,
    *,
    mark: Label | None = None,
    normalize: Literal["row", "column"] | None = None,
    story: Story | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The truth down the side, the predictions along the top, and deeper colour for more.

    `mark` is a class whose row and column are outlined, and whose outcomes colour the cells.
    `normalize` shows each cell as a share of its row or of its column.
    """
    names, table, positive = _read(matrix_or_counts, mark, story)
    if normalize not in (None, *_SUM_AXIS):
        raise ValueError(f'normalize must be None, "row" or "column", not {normalize!r}.')
    if normalize:
        table = ratio(table, table.sum(axis=_SUM_AXIS[normalize], keepdims=True))
    size = len(names)
    numbered = size <= MAX_CLASSES_NUMBERED
    texts = [_cell_text(value, bool(normalize)) for value in table.flat] if numbered else []
    places = range(0, size, math.ceil(size / MAX_TICKS))
    rows = columns = [names[place] for place in places]
    if story and size == 2 and positive is not None:  # a story's words are for the truth
        columns = ["flagged" if place == positive else "not flagged" for place in places]
    layout = _lay_out(rows, size, max(map(len, texts), default=0))
    ax = named_axes(
        ax,
        layout.figure,
        x="Predicted" + (" (each column adds up to 1)" if normalize == "column" else ""),
        y="Truth" + (" (each row adds up to 1)" if normalize == "row" else ""),
    )
    outcomes = None if positive is None else _outcomes(size, positive)
    _colour(ax, table, outcomes, most=1 if normalize else table.max() or 1, numbered=numbered)
    ax.set_aspect(layout.aspect)
    if numbered:
        _number(ax, table, texts, outcomes if size == 2 else None, story, layout.cell)
    if mark is not None and positive is not None:
        for corner, width, height in (((0, positive), size, 1), ((positive, 0), 1, size)):
            outline = Rectangle((corner[0] - 0.5, corner[1] - 0.5), width, height, fill=False)
            ax.add_patch(outline).set(edgecolor=INK, linewidth=1.6, clip_on=False, zorder=4)
    _name_classes(ax, places, rows, columns, layout.slanted)
    return ax


def _read(
    source: ConfusionMatrix | Counts, mark: Label | None, story: Story | None
) -> tuple[list[str], Array, int | None]:
    """The classes' names, the table, and the place of the positive class if there is one."""
    if isinstance(source, Counts) and not np.ndim(source.tp):
        if mark is not None:
            raise ValueError("Counts already have a positive class: mark= is for a matrix.")
        words = story or Story(positives="positive", negatives="negative")
        table = np.array([[source.tn, source.fp], [source.fn, source.tp]])
        return [words.negatives, words.positives], table, 1
    if not isinstance(source, ConfusionMatrix):
        raise TypeError(
            "confusion draws a ConfusionMatrix or one set of Counts: use "
            "confusion_matrix(y_true, y_pred), count_outcomes(y_true, y_pred) or curve.at(0.5)."
        )
    names, positive = list(map(str, source.labels)), None
    conventional = set(source.labels) in ({0, 1}, {-1, 1})
    if mark is not None or (story and conventional):
        positive = source.labels.index(choose_positive(source.labels, mark))
    if story and conventional:
        names = [story.positives if label == 1 else story.negatives for label in source.labels]
    return names, source.table, positive


def _outcomes(size: int, positive: int) -> Array:
    outcomes = np.full((size, size), "tn")
    outcomes[positive, :], outcomes[:, positive], outcomes[positive, positive] = "fn", "fp", "tp"
    return outcomes


def _colour(ax: Axes, table: Array, outcomes: Array | None, *, most: float, numbered: bool) -> None:
    # A square root keeps a few errors visible beside a large diagonal.
    scale = PowerNorm(0.5, vmin=0, vmax=most)
    hues = np.tile(to_rgb(SERIES_COLOURS[0]), (*table.shape, 1))
    if outcomes is not None:
        for outcome, colour in OUTCOME_COLOURS.items():
            hues[outcomes == outcome] = to_rgb(colour)
    depth = np.asarray(scale(np.nan_to_num(table)))
    if numbered:
        depth = _PALEST + (_DEEPEST - _PALEST) * depth
    ax.imshow(1 - depth[..., None] * (1 - hues))
    if numbered:
        lines, ends = np.arange(len(table) - 1) + 0.5, (-0.5, len(table) - 0.5)
        ax.hlines(lines, *ends, color="white", linewidth=2)
        ax.vlines(lines, *ends, color="white", linewidth=2)
    else:
        hue = SERIES_COLOURS[0] if outcomes is None else OUTCOME_COLOURS["tn"]
        shades = LinearSegmentedColormap.from_list("depth", ["white", hue])
        ax.figure.colorbar(ScalarMappable(scale, shades), ax=ax, shrink=0.7)


def _number(
    ax: Axes,
    table: Array,
    texts: list[str],
    outcomes: Array | None,
    story: Story | None,
    cell: float,
) -> None:
    style = {"ha": "center", "va": "center", **as_typed()}
    # A caller's Axes may be smaller than the figure that we would have made.
    across = (ax.get_position(original=True).width + 0.1) * ax.figure.bbox.width / ax.figure.dpi
    room = 72 * min(cell, across / len(table))
    points = min(18 if len(table) == 2 else 10, 1.45 * room / max(map(len, texts)))
    for (row, column), text in zip(np.ndindex(table.shape), texts, strict=True):
        colour = INK if table[row, column] > 0 or outcomes is not None else MUTED
        ax.text(column, row, text, color=colour, fontsize=points, **style)
        if outcomes is not None:
            outcome = str(outcomes[row, column])
            ax.text(column, row - 0.3, outcome.upper(), color=INK, size=9, weight="bold", **style)
            if story:
                (words,) = wrapped([getattr(story, outcome)])
                ax.text(column, row + 0.3, words, linespacing=0.95, color=INK, size=9, **style)


def _cell_text(value: float, share: bool) -> str:
    if math.isnan(value):
        return "0/0"
    return figure(value, 2) if share and value else amount(value)


class _Layout(NamedTuple):
    """The heatmap keeps its size, and the figure grows to take in long names and numbers."""

    figure: tuple[float, float]  # in inches
    cell: float  # a cell's width
    aspect: float
    slanted: bool  # whether the columns' names are


def _lay_out(names: list[str], size: int, longest_number: int) -> _Layout:
    lines = [name.splitlines() or [""] for name in wrapped(names)]
    wide = _LETTER * max(len(line) for name in lines for line in name)
    tall = 0.13 * max(map(len, lines))
    cell, aspect = (1.6, 0.75) if size == 2 else (0.3 + 1.9 / size, 0.85)
    if size > MAX_CLASSES_NUMBERED:
        cell = 4.6 / size
    else:
        cell = max(cell, _LETTER * (longest_number + 1.5))
    step = cell * size / len(names)
    slanted = wide > 1.05 * step
    if slanted and step < 1.6 * tall + 0.03:  # slanted names need more room than level ones
        cell *= (1.6 * tall + 0.03) / step
    above = 0.65 * wide + tall if slanted else tall
    right = max(0.75 * wide * slanted - step / 2, 0.9 * (size > MAX_CLASSES_NUMBERED), 0.1)
    return _Layout(
        (0.75 + wide + size * cell + right, 0.55 + above + size * cell * aspect),
        cell,
        aspect,
        slanted,
    )


def _name_classes(
    ax: Axes, places: range, rows: list[str], columns: list[str], slanted: bool
) -> None:
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    slant: dict[str, Any] = {"rotation": 40, "ha": "left", "rotation_mode": "anchor"}
    name_ticks(ax.xaxis, places, columns, **(slant if slanted else {}))
    name_ticks(ax.yaxis, places, rows)
    ax.spines[:].set_visible(False)
