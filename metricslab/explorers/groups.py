"""One model, two groups, and a threshold for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import Counts
from metricslab.core.encoding import Label, encode
from metricslab.core.inputs import require_same_length
from metricslab.core.labels import read_scored, refuse_stray_spaces
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.core.story import Story
from metricslab.explorers.engine.controls import FULL, HALF, SLIDER_GUTTER, Slider
from metricslab.explorers.engine.explorer import Explorer
from metricslab.explorers.engine.frames import Column, each, formatted
from metricslab.explorers.engine.goals import Goal
from metricslab.explorers.engine.readings import (
    Metrics,
    Reading,
    as_story,
    each_counts,
    judge,
    named_metrics,
    read_all,
)
from metricslab.explorers.engine.scene import Item, Panel, Scene, fitted, shorten, span
from metricslab.explorers.panels.chart import ticks_round
from metricslab.explorers.panels.formula import lights_of, spoken
from metricslab.explorers.panels.matrix import story_matrix
from metricslab.explorers.panels.strip import Spread, strip_panel
from metricslab.explorers.stops import default_threshold, threshold_stops

_COLOURS = ("purple", "green")
# A dot and a ring, so that both show when the groups are level.
_DOTS: tuple[dict[str, Any], ...] = (
    {"r": 5, "fill": "purple"},
    {"r": 8, "stroke": "green", "weight": 2.5},
)


class GroupsExplorer(Explorer):
    """Set a threshold for each of two groups, and compare their metrics.

    `thresholds` is one number for both, or a dict by group. Its goal's test takes `.counts`.
    """

    _title = "Groups explorer"

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        groups: ArrayLike,
        *,
        positive: Label | None = None,
        thresholds: Mapping[Label, float] | float | None = None,
        metrics: Metrics = (precision, recall, false_positive_rate),
        story: Story | None = None,
        goal: Goal | None = None,
    ) -> None:
        actual, values = read_scored(y_true, scores, positive)
        membership = encode(groups, "groups")
        require_same_length(y_true=actual, groups=membership)
        refuse_stray_spaces(membership.classes)
        if len(membership.classes) != 2:
            raise ValueError(
                f"This explorer compares two groups, but groups has {len(membership.classes)}: "
                f"{list(membership.classes[:10])}. Keep the rows of two of them."
            )
        self._groups = membership.classes
        self._metrics, self._story = named_metrics(metrics), as_story(story)
        starts = dict.fromkeys(self._groups, default_threshold(values))
        starts.update({} if thresholds is None else self._by_group(thresholds))
        stops = threshold_stops(values, *starts.values())
        self._spreads: dict[Label, Spread] = {}
        self._sliders: dict[Label, Slider] = {}
        for group in self._groups:
            members = membership.has_label(group)
            self._spreads[group] = Spread.of(actual[members], values[members], stops)
            slider = stops.slider(f"threshold{len(self._sliders)}", starts[group], width=HALF)
            slider.spoken = f"threshold for {group}"
            self._sliders[group] = slider
        super().__init__(*self._sliders.values(), goal=goal)

    @property
    def thresholds(self) -> dict[Label, float]:
        """Each group's threshold. To change one, assign a dict: `.thresholds = {"a": 0.4}`."""
        return _Snapshot({group: slider.value for group, slider in self._sliders.items()})

    @thresholds.setter
    def thresholds(self, thresholds: Mapping[Label, float] | float) -> None:
        self._move(**{self._sliders[g].name: t for g, t in self._by_group(thresholds).items()})

    @property
    def counts(self) -> dict[Label, Counts]:
        """Each group's four counts on screen now."""
        return {g: self._spreads[g].counts(self._sliders[g].position) for g in self._groups}

    def _by_group(self, thresholds: Mapping[Label, float] | float) -> Mapping[Label, float]:
        if not isinstance(thresholds, Mapping):
            return dict.fromkeys(self._groups, thresholds)
        if unknown := [group for group in thresholds if group not in self._groups]:
            raise ValueError(f"There is no group {unknown[0]!r}: they are {list(self._groups)}.")
        return thresholds

    def _counts(self, group: Label) -> Counts:
        return self._spreads[group].counts(self._places(self._sliders[group]))

    def _goal_met(self, test: Callable[..., Any]) -> Column:
        return judge(test, lambda counts: [counts], self._settings()["counts"])

    def _settings(self) -> dict[str, Column]:
        def by_group(*columns: Column) -> Column:
            return each(lambda *pair: dict(zip(self._groups, pair, strict=True)), *columns)

        return {
            "thresholds": by_group(*map(self._stops, self._sliders.values())),
            "counts": by_group(*(each_counts(self._counts(group)) for group in self._groups)),
        }

    def _scene(self) -> Scene:
        stacks: list[list[Item]] = []
        readings, readout = [], []
        for group, colour in zip(self._groups, _COLOURS, strict=True):
            slider, counts = self._sliders[group], self._counts(group)
            strip = strip_panel(self._spreads[group], slider, self._places(slider), self._story)
            matrix = story_matrix(counts, self._story, compact=True)
            named = [replace(panel, name=f"{group}: {panel.name}") for panel in (strip, matrix)]
            stacks.append([self._heading(group, colour), slider, *named])
            readings.append(read_all(self._metrics, counts))
            readout += [f" {group}:", *spoken(readings[-1])]
        return Scene([stacks, [self._comparison(*readings)]], readout)

    def _heading(self, group: Label, colour: str) -> Panel:
        counts, panel = self._spreads[group].counts(0), Panel(str(group), HALF, 26)
        share = f"   {counts.positives / counts.total:.0%} of {counts.total:,} are "
        remark = span(share + shorten(self._story.positives, 110), "muted")
        panel.dot(9, 9, **_DOTS[self._groups.index(group)])
        panel.text(25, 10, span(shorten(str(group), 120), colour, bold=True), remark)
        panel.line(0, 22, HALF, 22, stroke=colour, weight=2)
        return panel

    def _comparison(self, first: Sequence[Reading], second: Sequence[Reading]) -> Panel:
        """A line for each metric, on which the gap between the two groups' dots is the news."""
        panel = Panel("comparison", FULL, 18 + 30 * len(first), gutter=SLIDER_GUTTER)
        left, right, columns = SLIDER_GUTTER, FULL - 230, (FULL - 100, FULL - 4)
        for x, group, colour in zip(columns, self._groups, _COLOURS, strict=True):
            panel.text(
                x, 8, shorten(str(group), 64, 12), anchor="end", size=12, bold=True, colour=colour
            )
        for row, pair in enumerate(zip(first, second, strict=True)):
            y, name = 33 + 30 * row, pair[0].name
            ticks = ticks_round([0, 1], *(reading.values for reading in pair), most=2)
            xs = [np.interp(r.values, [min(ticks), max(ticks)], [left, right]) for r in pair]
            panel.text(0, y, shorten(name, left - 24), bold=True)
            panel.line(left, y, right, y, stroke="rule", weight=2)
            panel.line(xs[0], y, xs[1], y, stroke="ink", weight=5, opacity=0.35)
            for at, style in zip(xs, _DOTS, strict=True):
                panel.dot(at, y, **style)
            for x, end, anchor in (
                (left - 11, min(ticks), "end"),
                (right + 11, max(ticks), "start"),
            ):
                panel.text(x, y, ticks[end], size=11, colour="muted", anchor=anchor)
            label: list[Column] = [name]
            for x, reading, group, colour in zip(
                columns, pair, self._groups, _COLOURS, strict=True
            ):
                text = formatted(reading.values)
                panel.text(
                    x,
                    y,
                    text,
                    anchor="end",
                    size=16,
                    bold=True,
                    colour=colour,
                    value=f"{group}: {name}",
                )
                label += [f", {group} ", text]
            note = fitted(pair[0].notes, 300, 11), fitted(pair[1].notes, 300, 11)
            panel.text(left, y - 12, note[0], size=11, colour="muted")
            panel.text(left, y + 12, note[1], size=11, colour="muted", show=note[0] != note[1])
            panel.spot((-4, y - 15, FULL + 4, 30), label=label, lights=lights_of(pair[0].metric))
        return panel

    def __repr__(self) -> str:
        return f"GroupsExplorer(thresholds={self.thresholds!r})"


class _Snapshot(dict[Label, float]):
    """A dict that refuses an edit, which would otherwise be lost without a word."""

    def __setitem__(self, group: Label, threshold: float) -> None:
        raise TypeError(f"To move a threshold, assign: .thresholds = {{{group!r}: {threshold}}}.")

    def __reduce__(self) -> tuple[type, tuple[dict[Label, float]]]:
        return dict, (dict(self),)
