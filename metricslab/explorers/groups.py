"""One model, two groups, and a threshold for each."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from metricslab.core.confusion import Counts
from metricslab.core.encoding import Label
from metricslab.core.labels import read_groups, read_scored
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.core.story import Story, story_of
from metricslab.core.usage import shows_usage
from metricslab.explorers.engine.controls import FULL, HALF, NARROW, Slider
from metricslab.explorers.engine.explorer import Explorer
from metricslab.explorers.engine.frames import Column, each
from metricslab.explorers.engine.goals import Aim
from metricslab.explorers.engine.readings import (
    Metrics,
    each_counts,
    judge,
    named_metrics,
    read_all,
)
from metricslab.explorers.engine.scene import Item, Scene
from metricslab.explorers.panels.formula import spoken
from metricslab.explorers.panels.gaps import gaps_panel, group_heading
from metricslab.explorers.panels.matrix import story_matrix
from metricslab.explorers.panels.strip import Spread, strip_panel
from metricslab.explorers.stops import default_threshold, threshold_stops


class GroupsExplorer(Explorer):
    """Set a threshold for each of two groups, and compare their metrics.

    `thresholds` is one number for both, or a dict by group. Its goal's test takes `.counts`.
    """

    _title = "Groups explorer"
    _guide = (
        "A model gives each item a score, and flags those that reach their group’s threshold. "
        "Move the two thresholds, and compare how the groups fare."
    )

    @shows_usage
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
        goal: Aim | None = None,
    ) -> None:
        actual, values = read_scored(y_true, scores, positive)
        membership = read_groups(groups, actual)
        if len(membership.classes) != 2:
            raise ValueError(
                f"This explorer compares two groups, but groups has {len(membership.classes)}: "
                f"{list(membership.classes[:10])}. Keep the rows of two of them."
            )
        self._groups = membership.classes
        self._metrics, self._story = named_metrics(metrics), story_of(story, y_true, positive)
        starts = dict.fromkeys(self._groups, default_threshold(values))
        starts.update({} if thresholds is None else self._by_group(thresholds))
        stops = threshold_stops(actual, values, *starts.values())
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
        axes: list[Item] = []
        matrices: list[Item] = []
        readings, readout = [], []
        for side, group in enumerate(self._groups):
            slider, counts, spread = self._sliders[group], self._counts(group), self._spreads[group]
            place, story = self._places(slider), self._story
            strips = (strip_panel(spread, slider, place, story, width) for width in (HALF, NARROW))
            strip, narrow_strip, matrix = (
                replace(panel, name=f"{group}: {panel.name}")
                for panel in (*strips, story_matrix(counts, story, compact=True))
            )
            heading = group_heading(self._groups, side, spread.counts(0), story)
            stacks.append([heading, slider, strip, matrix])
            axes += [heading, slider, narrow_strip]
            matrices += [heading, matrix]
            readings.append(read_all(self._metrics, counts))
            readout += [f" {group}:", *spoken(readings[-1])]
        gaps, narrow_gaps = (gaps_panel(self._groups, readings, width) for width in (FULL, NARROW))
        return Scene([stacks, [gaps]], readout, narrow=[[[*axes, narrow_gaps]], [matrices]])

    def __repr__(self) -> str:
        return f"GroupsExplorer(thresholds={self.thresholds!r})"


class _Snapshot(dict[Label, float]):
    """A dict that refuses an edit, which would otherwise be lost without a word."""

    def __setitem__(self, group: Label, threshold: float) -> None:
        raise TypeError(f"To move a threshold, assign: .thresholds = {{{group!r}: {threshold}}}.")

    def __reduce__(self) -> tuple[type, tuple[dict[Label, float]]]:
        return dict, (dict(self),)
