"""Scores into decisions."""

from numpy.typing import ArrayLike

from metricslab.core.confusion import Counts
from metricslab.core.curves import sweep
from metricslab.core.decisions import as_costs
from metricslab.core.encoding import Label
from metricslab.core.labels import read_scored
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.core.story import Story, story_of
from metricslab.core.usage import shows_usage
from metricslab.explorers.engine.controls import FULL, GAP, HALF, NARROW, THIRD
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.goals import Aim
from metricslab.explorers.engine.readings import Metrics, Reading, named_metrics, read_all
from metricslab.explorers.engine.scene import Item, Scene
from metricslab.explorers.panels import tradeoffs
from metricslab.explorers.panels.formula import formula_panels, hint_panel, spoken
from metricslab.explorers.panels.matrix import shares_switch, spoken_counts, story_matrix
from metricslab.explorers.panels.strip import Spread, strip_panel
from metricslab.explorers.stops import default_threshold, threshold_stops

_BESIDE_CURVES = FULL - 2 * (tradeoffs.CURVE_WIDTH + GAP)


class ThresholdExplorer(CountsExplorer):
    """Move a threshold through scores, and watch the confusion matrix and the metrics follow.

    `curves=True` shows its point on the ROC and precision-recall curves.
    `fp_cost` and `fn_cost`, given together, show what the errors cost.

    The slider stops at every 0.01 for probabilities, and at round steps for other scores. Where
    those would hide the trade-offs, it stops where decisions change, on an "uneven scale".
    `threshold` is always a stop.
    """

    _title = "Threshold explorer"
    _guide = (
        "A model gives each item a score, and flags those that reach the threshold. Drag it to "
        "trade misses against false alarms."
    )
    threshold = State[float]()

    @shows_usage
    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        *,
        positive: Label | None = None,
        threshold: float | None = None,
        metrics: Metrics | None = None,
        story: Story | None = None,
        goal: Aim | None = None,
        curves: bool = False,
        fp_cost: float | None = None,
        fn_cost: float | None = None,
    ) -> None:
        actual, values = read_scored(y_true, scores, positive)
        threshold = default_threshold(values) if threshold is None else threshold
        stops = threshold_stops(actual, values, threshold)
        usual = [precision, recall, false_positive_rate] if curves else [precision, recall]
        self._metrics = named_metrics(usual if metrics is None else metrics)
        self._story = story_of(story, y_true, positive)
        self._spread = Spread.of(actual, values, stops)
        self._outline = tradeoffs.outline_of(sweep(actual, values)) if curves else None
        self._costs = as_costs(fp_cost, fn_cost)
        self._slider = stops.slider("threshold", threshold)
        self._shares = shares_switch(_BESIDE_CURVES if curves else HALF)
        super().__init__(self._slider, self._shares, goal=goal)

    def _counts(self) -> Counts:
        return self._spread.counts(self._places(self._slider))

    def _scene(self) -> Scene:
        slider, story, counts = self._slider, self._story, self._counts()
        readings = read_all(self._metrics, counts)
        shares, width = self._stops(self._shares), HALF if self._outline is None else THIRD
        matrix = story_matrix(counts, story, shares=shares, width=self._shares.width)
        formulas = formula_panels(readings, counts, story, width)
        if self._costs:
            formulas.insert(0, tradeoffs.cost_formula(counts, self._costs, width))
        axis, narrow_axis = (self._axis(counts, readings, w) for w in (FULL, NARROW))
        cells: list[Item] = [story_matrix(counts, story, shares=shares, compact=True), self._shares]
        readout = [*spoken_counts(counts, story), *spoken(readings)]
        if self._outline is None:
            hint = [hint_panel()] if 0 < len(formulas) <= 2 else []
            first = 1 if self._costs else 2  # so that the matrix is on the first screen too
            narrow = [[narrow_axis], [[*formulas[:first], *cells, *formulas[first:]]]]
            return Scene([[axis], [[matrix, self._shares], hint + formulas]], readout, narrow)
        curves, narrow_curves = (
            [
                tradeoffs.roc_panel(self._outline, counts, slider, side),
                tradeoffs.precision_recall_panel(self._outline, counts, slider, side),
            ]
            for side in (tradeoffs.CURVE_WIDTH, tradeoffs.NARROW_CURVE_WIDTH)
        )
        return Scene(
            [[axis], [*curves, [matrix, self._shares]], formulas],
            readout,
            narrow=[[narrow_axis], narrow_curves, [[*formulas, *cells]]],
        )

    def _axis(self, counts: Counts, readings: list[Reading], width: int) -> list[Item]:
        """The slider, and the panels that line up with it."""
        slider, place = self._slider, self._places(self._slider)
        axis: list[Item] = [slider, strip_panel(self._spread, slider, place, self._story, width)]
        if self._costs:
            axis.append(tradeoffs.cost_chart(counts, self._costs, slider, place, width))
        elif readings and self._outline is None:
            axis.append(tradeoffs.metrics_panel(readings, slider, place, width))
        return axis
