"""How much a result owes to the luck of the test set."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.calling import Metric
from metricslab.core.confusion import OUTCOMES, Counts, counts_at
from metricslab.core.encoding import Label
from metricslab.core.inputs import Array, as_whole_number
from metricslab.core.labels import choose_positive, read_predictions
from metricslab.core.metrics import f1, precision
from metricslab.core.uncertainty import bootstrap_interval, wilson_ends
from metricslab.explorers.engine.controls import FULL, GAP, Button, slider
from metricslab.explorers.engine.explorer import Explorer, State
from metricslab.explorers.engine.frames import Column
from metricslab.explorers.engine.goals import Goal
from metricslab.explorers.engine.readings import Reading, judge, name_of, read
from metricslab.explorers.engine.scene import Scene
from metricslab.explorers.panels.draws import difference_scene, interval_scene
from metricslab.explorers.panels.formula import fraction_of

MAX_SIZE = 1_000_000
_SIZES = (20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)
_SETS, _PAIRED_SETS = 50, 100
_BOOTSTRAP_DRAWS = 400
_BUTTON = 120


class SamplingExplorer(Explorer):
    """Draw many test sets of one size from the data, with replacement, and score each.

    With `rival=`, a second model's predictions, it compares the two on the same test sets.
    Its goal's test takes the size.
    """

    _title = "Sampling explorer"
    size = State[int]()

    def __init__(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        rival: ArrayLike | None = None,
        positive: Label | None = None,
        metric: Metric = precision,
        size: int = 50,
        seed: int = 0,
        goal: Goal | None = None,
    ) -> None:
        if not (callable(metric) or metric is ...):
            raise TypeError(f"metric must be a function of Counts, not {metric!r:.60}.")
        self._metric, self._paired = metric, rival is not None
        self._seed = as_whole_number(seed, "seed")
        self._kinds = _kinds(y_true, y_pred, y_pred if rival is None else rival, positive)
        size = as_whole_number(size, "size", least=1, most=MAX_SIZE)
        self._size = slider(
            "size",
            sorted({*_SIZES, size}),
            size,
            ",d",
            label="test set",
            width=FULL - GAP - _BUTTON,
        )
        self._proportion = None if metric is f1 else fraction_of(metric)
        # Bootstrapping every test set is too slow to do for all the sizes at once.
        self._size.live = self._paired or self._proportion is not None
        self._again = Button(name="again", label="Draw again", width=_BUTTON)
        super().__init__(self._size, self._again, goal=goal)

    def _goal_met(self, test: Callable[..., Any]) -> Column:
        return judge(test, lambda size: [size], self._stops(self._size))

    def _scene(self) -> Scene:
        sizes, sets = self._stops(self._size), _PAIRED_SETS if self._paired else _SETS
        drawn = np.array([self._draw(int(size), sets) for size in sizes.flat])
        model, whole = self._read(drawn, "model"), self._read(self._kinds[None], "model")
        if self._paired:
            rival, rival_whole = self._read(drawn, "rival"), self._read(self._kinds[None], "rival")
            panels, readout = difference_scene(model, rival, whole, rival_whole)
        else:
            method, ends = self._intervals(_counts(drawn, "model"), model)
            panels, readout = interval_scene(model, whole, ends, method)
        return Scene([[self._size, self._again], *panels], readout)

    def _draw(self, size: int, sets: int) -> Array:
        """Drawing rows only ever changes how many there are of each kind, so draw that directly."""
        random = np.random.default_rng([self._seed, self._again.value, size])
        shares = self._kinds.ravel() / self._kinds.sum()
        return random.multinomial(size, shares, sets).reshape(sets, 2, 2, 2)

    def _read(self, kinds: Array, whose: str) -> Reading:
        return read(name_of(self._metric), self._metric, _counts(kinds, whose))

    def _intervals(self, counts: Counts, reading: Reading) -> tuple[str, Array]:
        """Wilson's interval for a proportion, and the bootstrap for anything else."""
        ends, defined = np.full((*reading.values.shape, 2), np.nan), ~np.isnan(reading.values)
        if self._proportion:
            ends[defined] = np.stack(wilson_ends(*self._proportion.sums(counts)), -1)[defined]
            return "Wilson", ends
        for place in map(tuple, np.argwhere(defined)):
            one = counts_at(counts, place)
            ends[place] = bootstrap_interval(self._metric, one, draws=_BOOTSTRAP_DRAWS)
        return "bootstrap", ends


def _kinds(y_true: ArrayLike, y_pred: ArrayLike, rival: ArrayLike, positive: Label | None) -> Array:
    """How many items there are of each kind, by truth, by the model's flag and by the rival's."""
    truth, predicted, classes = read_predictions(y_true, y_pred)
    _, challenged, _ = read_predictions(y_true, rival, name="rival")
    positive = choose_positive(classes, positive)
    actual, flagged, by_rival = (c.has_label(positive) for c in (truth, predicted, challenged))
    return np.bincount(4 * actual + 2 * flagged + by_rival, minlength=8).reshape(2, 2, 2)


def _counts(kinds: Array, whose: str) -> Counts:
    table = kinds.sum(axis=-1 if whose == "model" else -2)
    cells = table[..., 1, 1], table[..., 0, 1], table[..., 1, 0], table[..., 0, 0]
    return Counts(**dict(zip(OUTCOMES, cells, strict=True)))
