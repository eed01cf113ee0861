"""Accuracy as the positives get rare."""

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.metrics import accuracy
from metricslab.core.story import Story
from metricslab.explorers.engine.controls import FULL, SLIDER_GUTTER, as_share, slider
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.goals import Goal
from metricslab.explorers.engine.readings import as_story
from metricslab.explorers.engine.scene import Panel, Scene, grab, shorten
from metricslab.explorers.panels.bars import Bar, bar_panel
from metricslab.explorers.panels.chart import Chart, round_ticks
from metricslab.explorers.panels.formula import lights_of
from metricslab.explorers.panels.people import CROWD, crowd_counts, crowd_panel
from metricslab.explorers.panels.strip import axis_box

_COLOURS = {"the model": "purple", "flag nobody": "green"}


class SkewExplorer(CountsExplorer):
    """Make the positives rare among 1,000 people, and race a model against flagging nobody."""

    _title = "Skew explorer"
    prevalence = State[float]()

    def __init__(
        self,
        *,
        recall: float = 0.8,
        specificity: float = 0.9,
        prevalence: float = 0.5,
        story: Story | None = None,
        goal: Goal | None = None,
    ) -> None:
        self._skill = as_share(recall, "recall"), as_share(specificity, "specificity")
        self._story = as_story(story, "people")
        stops, start = [k / 100 for k in range(1, 51)], as_share(prevalence, "prevalence")
        self._slider = slider("prevalence", stops, start, ".0%", label=self._story.positives)
        super().__init__(self._slider, goal=goal)

    def _counts(self) -> Counts:
        return crowd_counts(self._stops(self._slider), *self._skill)

    def _scene(self) -> Scene:
        model, nobody = self._counts(), crowd_counts(self._stops(self._slider), 0, 1)
        lead = np.sign(accuracy(model) - accuracy(nobody)).astype(int) + 1
        verdict = np.choose(
            lead, ["Flagging nobody is ahead.", "They are level.", "The model is ahead."]
        )
        crowds = [self._crowd("the model", model), self._crowd("flag nobody", nobody)]
        readout = [verdict, " Accuracy of the model ", formatted(accuracy(model))]
        readout += [", and of flagging nobody ", formatted(accuracy(nobody)), "."]
        return Scene([[[self._slider, self._race(model, nobody, verdict)]], crowds], readout)

    def _crowd(self, name: str, counts: Counts) -> list[Panel]:
        right = [formatted(counts.tp + counts.tn, "d"), f" right out of {CROWD:,}"]
        bar = Bar("accuracy", accuracy(counts), _COLOURS[name], right, lights=lights_of(accuracy))
        title = f"{name.capitalize()}, on {CROWD:,} {self._story.items}"
        crowd = crowd_panel(title, counts, self._story, named_cells=name == "the model")
        return [crowd, bar_panel(bar)]

    def _race(self, model: Counts, nobody: Counts, verdict: Column) -> Panel:
        prevalence = self._stops(self._slider)
        panel = Panel("accuracy", FULL, 166, gutter=SLIDER_GUTTER)
        chart = Chart(
            panel,
            axis_box(FULL, 22, 130),
            xs={share: f"{share:.0%}" for share in (0.01, 0.1, 0.2, 0.3, 0.4, 0.5)},
            ys=round_ticks(min(0.5, accuracy(model).min()), 1, 5),
            x_label=shorten(
                f"share of the {self._story.items} who are {self._story.positives}", 400
            ),
            y_label="accuracy",
        )
        racers = list(zip(_COLOURS.items(), (model, nobody), strict=True))
        for row, ((name, colour), counts) in enumerate(racers):
            chart.curve(prevalence, accuracy(counts), colour, dash=bool(row))
            panel.line(
                0, 66 + 20 * row, 16, 66 + 20 * row, stroke=colour, weight=2.5, dash=bool(row)
            )
            panel.text(21, 66 + 20 * row, name, colour=colour, size=12, bold=True)
        chart.cursor(prevalence)
        for (_, colour), counts in racers:
            chart.marker(prevalence, accuracy(counts), colour)
        panel.text((chart.left + chart.right) / 2, 7, verdict, anchor="middle", bold=True)
        panel.spot(chart.area, drags=grab(chart.x(prevalence), 0, self._slider), cursor="ew-resize")
        return panel
