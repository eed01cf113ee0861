"""One class at a time, in a confusion matrix of many."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import (
    ConfusionMatrix,
    Counts,
    class_counts,
    confusion_matrix,
    counts_at,
)
from metricslab.core.encoding import Label
from metricslab.core.inputs import Array, require_same_length
from metricslab.core.labels import choose_positive, read_predictions
from metricslab.explorers.engine.controls import FULL, GAP, Slider
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.frames import Column, each, formatted
from metricslab.explorers.engine.goals import Goal
from metricslab.explorers.engine.readings import Metrics, named_metrics, read_all
from metricslab.explorers.engine.scene import Item, Panel, Scene, fitted, span
from metricslab.explorers.panels.formula import formula_panels, spoken
from metricslab.explorers.panels.matrix import FORMAL_NAMES, matrix_panel, shares_switch
from metricslab.explorers.panels.table import Table

MAX_CLASSES = 20
MAX_IMAGE_SIDE = 32
_IMAGES_SHOWN = 10
_TABLE_WIDTH = 470
_WORDS = {
    "tp": "on the diagonal",
    "fp": "rest of its column",
    "fn": "rest of its row",
    "tn": "everything else",
}


class _ClassSlider(Slider):
    def locate(self, value: Any) -> int:
        return self.stops.index(choose_positive(self.stops, value))


@dataclass(frozen=True)
class _Gallery:
    """The first few images in each cell, as a digit from 0 to 9 for each pixel."""

    side: int
    cells: dict[tuple[int, int], list[str]]


class ClassExplorer(CountsExplorer):
    """Pick a class, and see its row, its column and its four counts against the rest."""

    _title = "Class explorer"
    _gallery: _Gallery | None = None
    label = State[Label]()

    def __init__(
        self,
        matrix: ConfusionMatrix,
        *,
        label: Label | None = None,
        metrics: Metrics = (),
        goal: Goal | None = None,
    ) -> None:
        if not isinstance(matrix, ConfusionMatrix) or matrix.table.dtype.kind != "i":
            raise TypeError(
                "matrix must be a ConfusionMatrix of whole counts. "
                "From labels, use ClassExplorer.from_predictions(y_true, y_pred)."
            )
        if len(matrix.labels) > MAX_CLASSES:
            raise ValueError(
                f"This explorer shows at most {MAX_CLASSES} classes, not {len(matrix.labels)}."
            )
        self._matrix, self._metrics = matrix, named_metrics(metrics)
        self._row = self._class_slider("label", "class")
        self._column = self._class_slider("predicted", "predicted")
        self._shares = shares_switch(_TABLE_WIDTH if len(matrix.labels) <= 10 else FULL)
        super().__init__(self._row, self._column, self._shares, goal=goal)
        if label is not None:
            self.label = label

    @classmethod
    def from_predictions(
        cls,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        images: ArrayLike | None = None,
        label: Label | None = None,
        metrics: Metrics = (),
        goal: Goal | None = None,
    ) -> Self:
        """With `images`, one small square an item, it shows some of those behind a chosen cell."""
        explorer = cls(confusion_matrix(y_true, y_pred), label=label, metrics=metrics, goal=goal)
        if images is not None:
            explorer._gallery = _gallery(y_true, y_pred, images)
            explorer._row.width = explorer._column.width = (FULL - GAP) // 2
            # Open on the commonest mistake, which is the one most worth a look.
            table = explorer._matrix.table
            mistakes = table - np.diag(table.diagonal())
            row = int(mistakes.max(axis=1).argmax()) if label is None else explorer._row.position
            explorer._go_to([row, int(mistakes[row].argmax()), 0])
        return explorer

    def _class_slider(self, name: str, label: str) -> Slider:
        labels = self._matrix.labels
        return _ClassSlider(name=name, label=label, stops=labels, texts=list(map(str, labels)))

    def _counts(self) -> Counts:
        return counts_at(class_counts(self._matrix), self._places(self._row))

    def _scene(self) -> Scene:
        counts, row, width = self._counts(), self._places(self._row), FULL - GAP - _TABLE_WIDTH
        name, readings = self._along(self._row, self._row.texts), read_all(self._metrics, counts)
        table = Table(self._matrix, self._shares.width, row, self._stops(self._shares))
        table.pick_class(self._row, row)
        sides = ("the rest", name)
        four = matrix_panel(counts, _WORDS, rows=sides, columns=sides, width=width)
        numbers = [four, *formula_panels(readings, counts, None, width)]
        body: list[list[Item]] = [[table.panel, self._shares], [*numbers]]
        readout: list[Column] = []
        for outcome, formal in FORMAL_NAMES.items():
            readout += [f" {formal}s: ", formatted(getattr(counts, outcome), "d"), "."]
        readout += spoken(readings)
        if self._gallery is None:
            return Scene([[self._row], body], readout)
        column = self._places(self._column)
        table.pick_cell((self._row, self._column), row, column)
        gallery = self._gallery_panel(self._gallery, row, column)
        readout += [" The chosen cell holds ", formatted(self._matrix.table[row, column], "d"), "."]
        return Scene([[self._row, self._column], body, [gallery]], readout)

    def _gallery_panel(self, gallery: _Gallery, row: Column, column: Column) -> Panel:
        panel, count = Panel("images", FULL, 76), self._matrix.table[row, column]
        truth, predicted = (
            span(fitted(self._along(c, c.texts), 130), "purple") for c in (self._row, self._column)
        )
        panel.title(
            "Really ", truth, ", predicted as ", predicted, span(each(_how_many, count), "muted")
        )
        for i in range(_IMAGES_SHOWN):
            x = i * 64
            shades = each(lambda r, c, i=i: "".join(gallery.cells[r, c][i : i + 1]), row, column)
            panel.image(x + 1, 26, 48, shades, gallery.side)
        return panel


def _how_many(count: int) -> str:
    if count > _IMAGES_SHOWN:
        return f"   the first {_IMAGES_SHOWN} of {count:,} images"
    return f"   {count or 'no'} image{'' if count == 1 else 's'}"


def _gallery(y_true: ArrayLike, y_pred: ArrayLike, images: ArrayLike) -> _Gallery:
    truth, predicted, classes = read_predictions(y_true, y_pred)
    pixels = _as_images(images)
    require_same_length(y_true=truth, images=pixels)
    rows, columns = truth.indices_in(classes), predicted.indices_in(classes)
    low, high = float(pixels.min()), float(pixels.max())
    cells = {}
    for row, column in np.ndindex(len(classes), len(classes)):
        chosen = pixels[np.flatnonzero((rows == row) & (columns == column))[:_IMAGES_SHOWN]]
        shades = np.rint(9 * (chosen.astype(float) - low) / (high - low or 1)).astype(int)
        cells[row, column] = ["".join(map(str, image.flat)) for image in shades]
    return _Gallery(pixels.shape[1], cells)


def _as_images(images: ArrayLike) -> Array:
    pixels = np.asarray(images)
    if pixels.ndim == 2 and (side := math.isqrt(pixels.shape[1])) ** 2 == pixels.shape[1]:
        pixels = pixels.reshape(-1, side, side)
    if pixels.ndim != 3 or not 0 < pixels.shape[1] == pixels.shape[2] <= MAX_IMAGE_SIDE:
        raise ValueError(
            f"images must hold one grey square an item, at most {MAX_IMAGE_SIDE} pixels a side, "
            f"such as shape (n, 8, 8), not {pixels.shape}."
        )
    if pixels.dtype.kind not in "biuf" or not np.isfinite(pixels).all():
        raise ValueError("images must hold numbers, with none missing or infinite.")
    return pixels
