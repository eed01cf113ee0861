"""Mistakes in reading intervals that are already worked out, and rounded, in a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.checking.mistake import reworded
from metricslab.exercises import misconceptions
from metricslab.exercises.uncertainty import mistakes

DECIMALS = 3


def _as_printed(mistakes: list[Mistake], feedback: Mapping[str, str]) -> list[Mistake]:
    def rounded(mistake: Mistake) -> Mistake:
        return replace(mistake, formula=lambda data: round(mistake.formula(data), DECIMALS))

    # What was measured is not in the table.
    return [m if m.formula is ml.recall else rounded(m) for m in reworded(mistakes, feedback)]


# Each takes `Counts`.
OF_RECALL_LOWER_END = _as_printed(
    mistakes.OF_RECALL_LOWER_END,
    {
        misconceptions.wrong_end_of_interval: "That is the upper end: the *largest* true recall "
        "that fits.",
        misconceptions.plus_or_minus_for_wilson: "That uses the textbooks' plus-or-minus "
        "formula, which fails on small counts. Use the table.",
    },
)

Ends = tuple[float, float]


class Gap(NamedTuple):
    """The intervals of two groups and of the first minus the second, and the measured gap."""

    first: Ends
    second: Ends
    difference: Ends
    measured: float


OF_SMALLEST_GAP = [
    Mistake(
        misconceptions.measured_for_end,
        lambda gap: gap.measured,
        "That is the difference that was measured. How much smaller could the true one be?",
    ),
    Mistake(
        misconceptions.overlap_as_test,
        lambda gap: gap.first[0] - gap.second[1],
        "That is one group's lower end minus the other's upper end. The difference has an "
        "interval of its own.",
    ),
    Mistake(
        misconceptions.ends_subtracted,
        lambda gap: gap.first[0] - gap.second[0],
        "That subtracts one group's lower end from the other's. The difference has an interval "
        "of its own.",
    ),
    Mistake(
        misconceptions.difference_reversed,
        lambda gap: -gap.difference[1],
        "That subtracts in the other order. Which group does the question put first?",
    ),
    Mistake(
        misconceptions.wrong_end_of_interval,
        lambda gap: gap.difference[1],
        "That is the upper end: the *largest* difference that fits.",
    ),
]


class Cuts(NamedTuple):
    """A bootstrap's values, by the percentage of redraws below each, and a level in percent."""

    values: Mapping[float, float]
    level: int

    @property
    def tail(self) -> float:
        return (100 - self.level) / 2

    def between(self, lower: float, upper: float) -> float:
        return round(self.values[upper] - self.values[lower], DECIMALS)

    @property
    def width(self) -> float:
        return self.between(self.tail, 100 - self.tail)


OF_BOOTSTRAP_WIDTH = [
    Mistake(
        misconceptions.both_tails_from_each_end,
        lambda cuts: cuts.between(100 - cuts.level, cuts.level),
        lambda cuts: (
            f"That cuts {100 - cuts.level}% off *each* end, which is twice too much. "
            "The two ends share it."
        ),
    ),
    Mistake(
        misconceptions.level_ignored,
        lambda cuts: cuts.between(2.5, 97.5),
        lambda cuts: f"That is the middle 95%. The question asks for the middle {cuts.level}%.",
    ),
    Mistake(
        misconceptions.extremes_for_interval,
        lambda cuts: cuts.between(0, 100),
        "That runs from the smallest value to the largest. Leave some out at each end.",
    ),
    Mistake(
        misconceptions.both_tails_from_one_end,
        lambda cuts: cuts.between(0, cuts.level),
        "That leaves values out at the top only. Cut the same share from each end.",
    ),
    Mistake(
        misconceptions.interval_width_for_margin,
        lambda cuts: cuts.width / 2,
        "That is the margin, which is half of the width.",
    ),
]
