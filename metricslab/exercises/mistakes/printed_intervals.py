"""Mistakes in reading intervals that are already worked out, and rounded, in a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.exercises.mistakes import intervals
from metricslab.exercises.mistakes.rewording import reworded

DECIMALS = 3


def _as_printed(mistakes: list[Mistake], feedback: Mapping[str, str]) -> list[Mistake]:
    def rounded(mistake: Mistake) -> Mistake:
        return replace(mistake, formula=lambda data: round(mistake.formula(data), DECIMALS))

    return [rounded(mistake) for mistake in reworded(mistakes, feedback)]


# Each takes `Counts`.
OF_RECALL_LOWER_END = _as_printed(
    intervals.OF_RECALL_LOWER_END,
    {
        intervals.WRONG_END: "That is the upper end: the *largest* true recall that fits.",
        intervals.PLUS_OR_MINUS: "That comes from a simpler formula that many textbooks give. "
        "It is unreliable on small counts. Use the Wilson intervals in the table.",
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
        intervals.OVERLAP,
        lambda gap: gap.first[0] - gap.second[1],
        "That is one group's lower end minus the other's upper end, which only checks for overlap. "
        "It needs one test set to be very lucky *and* the other very unlucky.",
    ),
    Mistake(
        intervals.ENDS_SUBTRACTED,
        lambda gap: gap.first[0] - gap.second[0],
        "That subtracts one lower end from the other. The difference has an interval of its own.",
    ),
    Mistake(
        intervals.OTHER_ORDER,
        lambda gap: -gap.difference[1],
        "That subtracts in the other order. Which group does the question put first?",
    ),
    Mistake(
        intervals.WRONG_END,
        lambda gap: gap.difference[1],
        "That is the upper end: the *largest* difference that fits.",
    ),
    Mistake(
        intervals.MEASURED_FOR_END,
        lambda gap: gap.measured,
        "That is the difference that was measured. How much smaller could the true one be?",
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
        intervals.BOTH_TAILS,
        lambda cuts: cuts.between(100 - cuts.level, cuts.level),
        lambda cuts: (
            f"That cuts {100 - cuts.level}% off *each* end, which is twice too much. "
            "The two ends share it."
        ),
    ),
    Mistake(
        intervals.ONE_TAIL,
        lambda cuts: cuts.between(0, cuts.level),
        "That leaves values out at the top only. Cut the same share from each end.",
    ),
    Mistake(
        intervals.EXTREMES,
        lambda cuts: cuts.between(0, 100),
        "That runs from the smallest value to the largest. Leave some out at each end.",
    ),
    Mistake(
        intervals.LEVEL_IGNORED,
        lambda cuts: cuts.between(2.5, 97.5),
        lambda cuts: f"That is the middle 95%. The question asks for the middle {cuts.level}%.",
    ),
    Mistake(
        intervals.WIDTH_FOR_MARGIN,
        lambda cuts: cuts.width / 2,
        "That is the margin, which is half of the width.",
    ),
]
