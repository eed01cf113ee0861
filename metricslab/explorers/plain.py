"""Precision and recall for a reader who has met no symbols: items to count, in a story's words."""

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import Counts
from metricslab.core.definitions import Metric
from metricslab.core.labels import read_scored
from metricslab.core.metrics import precision, recall
from metricslab.core.palette import METRIC_HUES
from metricslab.core.story import Story
from metricslab.core.wording import percent, sentence_case
from metricslab.explorers.charts import Picture
from metricslab.explorers.engine.controls import FULL, HALF, NARROW
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.frames import Column, each, formatted
from metricslab.explorers.engine.goals import Aim
from metricslab.explorers.engine.scene import Item, Panel, Scene, span
from metricslab.explorers.panels.people import look, words_of
from metricslab.explorers.panels.strip import Spread, strip_panel
from metricslab.explorers.stops import threshold_stops

MOST_ITEMS = 20  # what one row of a phone can hold
_GROUPS = {"precision": ("tp", "fp"), "recall": ("tp", "fn")}
_PLACES = {"tn": (0, 0), "fp": (1, 0), "fn": (0, 1), "tp": (1, 1)}  # as in the explorer's strip
_NAMES_WIDTH, _HEADINGS_HEIGHT, _BOX_HEIGHT = 58, 24, 66


def outcomes(counts: Counts, story: Story, ring: Metric | None = None) -> Picture:
    """Every item, in the box for its outcome. The story's words for them follow a number.

    With precision or recall as `ring`, a line goes round the items that it is a share of.
    """
    _require_few(counts.total)
    name = ring.__name__ if ring else ""
    shown = _GROUPS.get(name, tuple(_PLACES))
    words = [f"{getattr(counts, one)} {words_of(story)[one]}. " for one in shown]
    return Picture(
        f"The {story.items} that {name} is a share of" if ring else f"All the {story.items}",
        lambda width: [_boxes(counts, story, name, width)],
        words,
        guide=f"The {story.items} on the right are flagged. The lower row should be.",
    )


def _require_few(total: int) -> None:
    if total > MOST_ITEMS:
        raise ValueError(f"There is room for {MOST_ITEMS} items, and not for {total:,}.")


def _boxes(counts: Counts, story: Story, ringed: str, width: int) -> Panel:
    panel = Panel("outcomes", width, _HEADINGS_HEIGHT + 2 * _BOX_HEIGHT + 4, gutter=_NAMES_WIDTH)
    across = (width - _NAMES_WIDTH - 2) / 2
    xs = [_NAMES_WIDTH + across * column for column in (0, 1)]
    ys = [_HEADINGS_HEIGHT + _BOX_HEIGHT * row for row in (0, 1)]
    panel.rect(xs[1], ys[0], across, 2 * _BOX_HEIGHT, radius=8, fill="wash")
    panel.line(xs[0], ys[1], xs[1] + across, ys[1], stroke="rule")
    for x, heading in zip(xs, ("not flagged", "flagged"), strict=True):
        panel.text(x + across / 2, 10, heading, anchor="middle", size=14, bold=True)
    for y, heading in zip(ys, (story.negatives, story.positives), strict=True):
        side: dict[str, Column] = {"anchor": "end", "size": 14, "bold": True}
        panel.phrase(xs[0] - 9, y + _BOX_HEIGHT / 2, heading, _NAMES_WIDTH - 9, lines=2, **side)
    step = min(24, (across - 14) / max(vars(counts).values()))
    for outcome, (column, row) in _PLACES.items():
        count, x, y = getattr(counts, outcome), xs[column] + across / 2, ys[row]
        opacity = 1 if outcome in _GROUPS.get(ringed, _PLACES) else 0.3
        at = tuple((x + step * (n - (count - 1) / 2), y + 22) for n in range(count))
        panel.dots(at, step / 2.9, opacity=opacity, **look(outcome))
        if opacity == 1:
            words = span(f"{count} {words_of(story)[outcome]}", f"{outcome}-text")
            panel.text(x, y + 48, words, anchor="middle", size=14)
    if ringed:
        column, row = _PLACES[_GROUPS[ringed][1]]
        box = xs[column], ys[row], across * (2 - column), _BOX_HEIGHT * (2 - row)
        panel.rect(*box, radius=8, stroke=METRIC_HUES[ringed], weight=2.5)
    return panel


class PlainThresholdExplorer(CountsExplorer):
    """A threshold to drag through a few scores, with precision and recall as rows of items."""

    _title = "Threshold explorer"
    _guide = "Items whose score reaches the threshold are flagged. Drag it, and count them."
    threshold = State[float]()

    def __init__(
        self, y_true: ArrayLike, scores: ArrayLike, *, story: Story, goal: Aim | None = None
    ) -> None:
        actual, values = read_scored(y_true, scores, None)
        _require_few(len(values))
        stops = threshold_stops(actual, values)
        self._story, self._spread = story, Spread.of(actual, values, stops)
        self._slider = stops.slider("threshold", 0.5)
        super().__init__(self._slider, goal=goal)

    def _counts(self) -> Counts:
        return self._spread.counts(self._places(self._slider))

    def _scene(self) -> Scene:
        story, counts = self._story, self._counts()
        shares = [_share_panel(metric, counts, story) for metric in (precision, recall)]
        readout: list[Column] = []
        for metric in (precision, recall):
            readout += [f" {metric.__name__} ", _value(metric, counts), ": "]
            readout += [_in_words(metric, counts, story), "."]
        return Scene([[self._axis(FULL)], shares], readout, [[self._axis(NARROW)], [shares]])

    def _axis(self, width: int) -> list[Item]:
        place = self._places(self._slider)
        return [self._slider, strip_panel(self._spread, self._slider, place, self._story, width)]


def _value(metric: Metric, counts: Counts) -> Column:
    with np.errstate(invalid="ignore"):
        return formatted(metric(counts), percent)


def _in_words(metric: Metric, counts: Counts, story: Story) -> Column:
    group = story.positives if metric is recall else "flagged"

    def sentence(part: int, rest: int) -> str:
        whole = part + rest
        return (
            f"{part} {story.tp}, out of {whole} {group}" if whole else "nothing to take a share of"
        )

    return each(sentence, *(getattr(counts, one) for one in _GROUPS[metric.__name__]))


def _share_panel(metric: Metric, counts: Counts, story: Story) -> Panel:
    name, panel = metric.__name__, Panel(metric.__name__, HALF, 84, gutter=12)
    colour, rest = METRIC_HUES[name], _GROUPS[name][1]
    panel.rect(0, 6, 3.5, 72, radius=1.5, fill=colour)
    heading = span(sentence_case(name), colour, bold=True), "  "
    panel.text(12, 17, *heading, span(_value(metric, counts), bold=True), size=17)
    panel.text(12, 41, _in_words(metric, counts, story), size=14)
    step = (HALF - 12) / MOST_ITEMS
    row = tuple((12 + step * (n + 0.5), 66) for n in range(MOST_ITEMS))
    panel.dots(row, 6, stop=counts.tp, **look("tp"))
    panel.dots(row, 6, start=counts.tp, stop=counts.tp + getattr(counts, rest), **look(rest))
    return panel
