"""The same test at another prevalence."""

from metricslab.core.confusion import Counts
from metricslab.core.metrics import npv, precision
from metricslab.core.story import Story
from metricslab.explorers.engine.controls import FULL, HALF, Slider, as_share, slider
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.goals import Goal
from metricslab.explorers.engine.readings import as_story, counts_of, read_all
from metricslab.explorers.engine.scene import Panel, Scene
from metricslab.explorers.panels.formula import formula_panels, spoken
from metricslab.explorers.panels.matrix import spoken_counts
from metricslab.explorers.panels.people import CROWD, crowd_counts, crowd_panel
from metricslab.explorers.panels.tree import tree_panel

_PREVALENCES = [k / 1000 for k in (*range(1, 10), *range(10, 200, 10), *range(200, 901, 50))]
_RATES = [*(k / 100 for k in range(101)), 0.995, 0.999]


class BaseRateExplorer(CountsExplorer):
    """Give one test to 1,000 people, and change how many of them have what it looks for."""

    _title = "Base rate explorer"
    sensitivity = State[float]()
    specificity = State[float]()
    prevalence = State[float]()

    def __init__(
        self,
        *,
        sensitivity: float = 0.9,
        specificity: float = 0.9,
        prevalence: float = 0.1,
        story: Story | None = None,
        goal: Goal | None = None,
    ) -> None:
        self._story = as_story(story, "people")
        self._sliders = (
            _slider("prevalence", _PREVALENCES, prevalence, FULL),
            _slider("sensitivity", _RATES, sensitivity, HALF),
            _slider("specificity", _RATES, specificity, HALF),
        )
        super().__init__(*self._sliders, goal=goal)

    def _counts(self) -> Counts:
        return crowd_counts(*map(self._stops, self._sliders))

    def _scene(self) -> Scene:
        counts, story = self._counts(), self._story
        readings = read_all([("precision", precision), ("NPV", npv)], counts)
        crowd = crowd_panel(f"{CROWD:,} {story.items}", counts, story)
        return Scene(
            [
                self._sliders[:1],
                self._sliders[1:],
                [crowd, tree_panel(counts, story)],
                formula_panels(readings, counts, story),
                [self._unrounded()],
            ],
            [*spoken_counts(counts, story), *spoken(readings)],
        )

    def _unrounded(self) -> Panel:
        """With one real positive in the crowd, rounding matters, so say what it hides."""
        ill, sensitivity, specificity = map(self._stops, self._sliders)
        well = 1 - ill
        shares = counts_of(
            ill * sensitivity, well * (1 - specificity), ill * (1 - sensitivity), well * specificity
        )
        panel = Panel("note", FULL, 16)
        parts: list[Column] = ["Counts are rounded to whole numbers."]
        parts += [" Unrounded, precision is ", formatted(precision(shares))]
        panel.text(
            0, 8, *parts, " and NPV is ", formatted(npv(shares)), ".", size=12, colour="muted"
        )
        return panel


def _slider(name: str, round_stops: list[float], start: float, width: int) -> Slider:
    """Only the prevalence is live: a table over all three would have half a million frames."""
    start = as_share(start, name)
    stops = sorted({*round_stops, start})
    control = slider(name, stops, start, width=width, live=name == "prevalence")
    control.texts = [f"{100 * stop:.3g}%" for stop in stops]
    return control
