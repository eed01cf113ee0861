"""The same test at another prevalence."""

from metricslab.core.confusion import Counts
from metricslab.core.metrics import npv, precision
from metricslab.core.story import Story, story_of
from metricslab.core.wording import percent
from metricslab.explorers.engine.controls import FULL, HALF, NARROW, Slider, as_share, slider
from metricslab.explorers.engine.explorer import CountsExplorer, State
from metricslab.explorers.engine.frames import Column, formatted
from metricslab.explorers.engine.goals import Aim
from metricslab.explorers.engine.readings import counts_of, named_metrics, read_all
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
    _guide = (
        "One test is given to 1,000 people. Change how many of them have what it looks for, and "
        "watch how many of its flags are right."
    )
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
        goal: Aim | None = None,
    ) -> None:
        self._story = story_of(story, items="people")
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
        readings = read_all(named_metrics([precision, npv]), counts)
        crowd, tree = (
            crowd_panel(f"{CROWD:,} {story.items}", counts, story),
            tree_panel(counts, story),
        )
        formulas = formula_panels(readings, counts, story)
        return Scene(
            [
                self._sliders[:1],
                self._sliders[1:],
                [crowd, tree],
                formulas,
                [self._unrounded(FULL)],
            ],
            [*spoken_counts(counts, story), *spoken(readings)],
            narrow=[[[*self._sliders, *formulas, crowd]], [tree], [self._unrounded(NARROW)]],
        )

    def _unrounded(self, width: int) -> Panel:
        """With one real positive in the crowd, rounding matters, so say what it hides."""
        ill, sensitivity, specificity = map(self._stops, self._sliders)
        well = 1 - ill
        shares = counts_of(
            ill * sensitivity, well * (1 - specificity), ill * (1 - sensitivity), well * specificity
        )
        rounded = ["Counts are rounded to whole numbers. "]
        exact: list[Column] = ["Unrounded, precision is ", formatted(precision(shares))]
        exact += [" and NPV is ", formatted(npv(shares)), "."]
        lines: list[list[Column]] = [rounded, exact] if width == NARROW else [[*rounded, *exact]]
        panel = Panel("note", width, 16 * len(lines))
        for row, parts in enumerate(lines):
            panel.text(0, 8 + 16 * row, *parts, size=12, colour="muted")
        return panel


def _slider(name: str, round_stops: list[float], start: float, width: int) -> Slider:
    """Only the prevalence is live: a table over all three would have half a million frames."""
    start = as_share(start, name)
    stops = sorted({*round_stops, start})
    control = slider(name, stops, start, width=width, live=name == "prevalence")
    control.texts = [_in_few_digits(stop) for stop in stops]
    return control


def _in_few_digits(share: float) -> str:
    return percent(share, len(f"{100 * share:.3g}".partition(".")[2][:3]))
