"""How much a result owes to the luck of the test set."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import OUTCOMES, Counts, counts_at, each_class
from metricslab.core.definitions import Metric, definition_of, is_ours, name_of
from metricslab.core.encoding import Label
from metricslab.core.inputs import Array, as_whole_number
from metricslab.core.labels import choose_positive, read_predictions
from metricslab.core.metrics import precision
from metricslab.core.normal import wilson_ends
from metricslab.core.uncertainty import bootstrap_interval, percentile_interval
from metricslab.core.usage import shows_usage
from metricslab.explorers.classes import MAX_CLASSES_DRAWN
from metricslab.explorers.engine.controls import FULL, GAP, NARROW, Button, slider
from metricslab.explorers.engine.explorer import Explorer, State
from metricslab.explorers.engine.frames import Column
from metricslab.explorers.engine.goals import Aim
from metricslab.explorers.engine.readings import Reading, judge, read
from metricslab.explorers.engine.scene import Rows, Scene
from metricslab.explorers.panels.draws import difference_scene, interval_scene
from metricslab.explorers.panels.formula import fraction_of

MAX_SIZE = 1_000_000
_SIZES = (20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)
_SETS, _PAIRED_SETS = 50, 100
_BOOTSTRAP_DRAWS = 400
_LONG_RUN = 20_000
_BUTTON = 120


class SamplingExplorer(Explorer):
    """Draw many test sets of one size from the data, with replacement, and score each.

    With more than two classes, give `positive=` or a metric of them all, such as accuracy.
    With `rival=`, a second model's predictions, it compares the two on the same test sets.
    A proportion gets Wilson's interval. Any other metric gets the plain bootstrap, which is slow
    for a function of your own. On small test sets you can see it miss too often, which the default
    of `bootstrap_interval` repairs. Its goal's test takes the size.
    """

    _title = "Sampling explorer"
    _guide = (
        "Each result comes from another test set, drawn at random from the same data. Change its "
        "size, and see how much one result owes to luck."
    )
    size = State[int]()

    @shows_usage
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
        goal: Aim | None = None,
    ) -> None:
        if not (callable(metric) or metric is ...):
            raise TypeError(f"metric must be a function of Counts, not {metric!r:.60}.")
        self._metric, self._paired = metric, rival is not None
        self._seed = as_whole_number(seed, "seed")
        self._kinds = _kinds(y_true, y_pred, y_pred if rival is None else rival, positive, metric)
        size = as_whole_number(size, "size", least=1, most=MAX_SIZE)
        self._size = slider(
            "size",
            sorted({*_SIZES, size}),
            size,
            ",d",
            label="test set",
            width=FULL - GAP - _BUTTON,
        )
        fraction = fraction_of(metric)
        self._proportion = fraction if fraction and fraction.is_proportion else None
        # Bootstrapping every test set is too slow to do for all the sizes at once.
        self._size.live = self._paired or self._proportion is not None
        self._again = Button(name="again", label="Draw again", width=_BUTTON)
        super().__init__(self._size, self._again, goal=goal)

    def _goal_met(self, test: Callable[..., Any]) -> Column:
        return judge(test, lambda size: [size], self._stops(self._size))

    def _scene(self) -> Scene:
        sizes, sets = self._stops(self._size), _PAIRED_SETS if self._paired else _SETS
        drawn = np.array([self._draw(int(size), sets, self._again.value) for size in sizes.flat])
        model, whole = self._read(drawn, "model"), self._read(self._kinds[None], "model")
        if self._paired:
            rival, rival_whole = self._read(drawn, "rival"), self._read(self._kinds[None], "rival")
            draw = partial(difference_scene, model, rival, whole, rival_whole, self._long_run)
        else:
            draw = partial(interval_scene, model, whole, *self._intervals(drawn, model))
        (panels, readout), (narrow_panels, _) = draw(FULL), draw(NARROW)
        rows: Rows = [[self._size, self._again], *([panel] for panel in panels)]
        return Scene(rows, readout, narrow=[[[self._size, self._again]], [narrow_panels]])

    def _draw(self, size: int, sets: int, turn: int) -> Array:
        """Drawing rows only ever changes how many there are of each kind, so draw that directly."""
        return _redrawn(self._kinds, size, sets, np.random.default_rng([self._seed, turn, size]))

    @cached_property
    def _long_run(self) -> Array | None:
        """By size, how often the model is higher. One draw of a hundred can be well off this."""
        if len(self._kinds) > 2 or not is_ours(self._metric):
            return None  # it would take too long
        drawn = np.array([self._draw(size, _LONG_RUN, 0) for size in self._size.stops])
        lead = self._metric(_counts(drawn, "model")) - self._metric(_counts(drawn, "rival"))
        return np.asarray(np.mean(lead.round(12) > 0, axis=1))

    def _read(self, kinds: Array, whose: str) -> Reading:
        name = name_of(self._metric)
        if len(self._kinds) == 2:
            return read(name, self._metric, _counts(kinds, whose))
        return Reading(name, self._metric, self._of_tables(_tables(kinds, whose)), "")

    def _of_tables(self, tables: Array) -> Array:
        classes: Any = each_class(np.moveaxis(tables, (-2, -1), (0, 1)))
        return np.asarray(self._metric(classes))

    def _intervals(self, drawn: Array, reading: Reading) -> tuple[Array, str]:
        """Wilson's interval for a proportion, and the plain bootstrap for anything else."""
        ends, defined = np.full((*reading.values.shape, 2), np.nan), ~np.isnan(reading.values)
        tables, many = _tables(drawn, "model"), len(self._kinds) > 2
        if self._proportion:
            # The one proportion of many classes is accuracy.
            right = tables.trace(axis1=-2, axis2=-1), tables.sum((-2, -1))
            parts = right if many else self._proportion.sums(_counts(drawn, "model"))
            ends[defined] = np.stack(wilson_ends(*parts), -1)[defined]
            return ends, "Wilson"
        counts, random = _counts(drawn, "model"), np.random.default_rng(self._seed)
        for place in map(tuple, np.argwhere(defined)):
            if many:
                redrawn = _redrawn(tables[place], tables[place].sum(), _BOOTSTRAP_DRAWS, random)
                ends[place] = percentile_interval(self._of_tables(redrawn))
            else:
                one = counts_at(counts, place)
                ends[place] = bootstrap_interval(
                    self._metric, one, draws=_BOOTSTRAP_DRAWS, method="percentile"
                )
        return ends, "bootstrap"


def _kinds(
    y_true: ArrayLike, y_pred: ArrayLike, rival: ArrayLike, positive: Label | None, metric: Metric
) -> Array:
    """How many items there are of each kind: by truth, by the model's answer and by the rival's."""
    truth, predicted, classes = read_predictions(y_true, y_pred, positive=positive)
    _, challenged, more = read_predictions(y_true, rival, name="rival", positive=positive)
    every = sorted({*classes, *more})
    if positive is None and _takes_all_classes(metric) and len(every) > 1:
        if len(every) > MAX_CLASSES_DRAWN:
            raise ValueError(
                f"This explorer takes at most {MAX_CLASSES_DRAWN} classes, not {len(every):,}. "
                "With positive=, it sets one class against the rest."
            )
        codes = [column.indices_in(every) for column in (truth, predicted, challenged)]
        shape = (len(every),) * 3
    else:
        positive = choose_positive(classes, positive)
        codes, shape = [c.has_label(positive) for c in (truth, predicted, challenged)], (2, 2, 2)
    kinds = np.ravel_multi_index(codes, shape)
    return np.bincount(kinds, minlength=np.prod(shape)).reshape(shape)


def _takes_all_classes(metric: Metric) -> bool:
    if isinstance(metric, partial):
        return (is_ours(metric) and "average" in metric.keywords) or _takes_all_classes(metric.func)
    definition = definition_of(metric)
    return bool(definition and definition.treats_classes_alike)


def _redrawn(kinds: Array, size: int, sets: int, random: np.random.Generator) -> Array:
    return random.multinomial(size, kinds.ravel() / kinds.sum(), sets).reshape(sets, *kinds.shape)


def _tables(kinds: Array, whose: str) -> Array:
    return np.asarray(kinds.sum(axis=-1 if whose == "model" else -2))


def _counts(kinds: Array, whose: str) -> Counts:
    table = _tables(kinds, whose)
    cells = table[..., 1, 1], table[..., 0, 1], table[..., 1, 0], table[..., 0, 0]
    return Counts(**dict(zip(OUTCOMES, cells, strict=True)))
