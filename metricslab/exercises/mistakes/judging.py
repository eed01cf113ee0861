"""Mistakes with labels that come from two raters, or from a judge."""

from dataclasses import replace
from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.exercises.mistakes import many_classes, names


class Judged(NamedTuple):
    """The share that a judge flags, and the judge's two rates."""

    reported: float
    recall: float
    specificity: float

    @property
    def false_positive_rate(self) -> float:
        return 1 - self.specificity

    @property
    def corrected(self) -> float:
        """The true rate that would give this report. It may lie outside 0 to 1."""
        return (self.reported - self.false_positive_rate) / (self.recall - self.false_positive_rate)


AGREEMENT_AS_CEILING = "the raters' agreement taken for the ceiling"
CHANCE_AS_HALF = "chance taken as one over the number of classes"
CHANCE_AS_LARGEST = "chance taken as the largest class"
CHANCE_FROM_ROWS = "chance from the rows alone"
FALSE_ALARMS_LEFT_IN = "a rate corrected for misses alone"
FLAGS_ALONE = "a judge checked on its flags alone"
JUDGE_TAKEN_AS_KNOWN = "the doubt about the judge left out"
LEFT_OUTSIDE = "a corrected rate left outside 0 to 1"
MAX_MIN_EXCHANGED = "max and min exchanged"
UNCORRECTED = "the judge's rate taken for the true rate"
WRONG_DIVISOR = "a correction divided by the wrong rate"
WRONG_WAY = "the judge's errors added in place of removed"

_FOR_RATERS = {
    CHANCE_AS_HALF: "That takes chance agreement to be half of the items. Work it out from how "
    "often each rater says yes.",
    CHANCE_AS_LARGEST: "That takes chance agreement to be the larger row. A guessing rater says "
    "yes sometimes, so count the chance agreements in both rows.",
    CHANCE_FROM_ROWS: "That uses one rater's share of yes for both raters. Multiply each row's "
    "total by the *other* rater's share.",
    "kappa left unscaled": "That is how far the raters are above chance. Divide by how far "
    "perfect agreement is above chance.",
    "chance accuracy for kappa": "That is the chance agreement. Now find how far above it the "
    "raters are.",
    "accuracy for kappa": "That is the raw agreement. Kappa first takes away the agreements that "
    "chance would give.",
}
OF_KAPPA = [
    replace(mistake, feedback=_FOR_RATERS[mistake.name])
    for mistake in many_classes.OF_KAPPA
    if mistake.name in _FOR_RATERS
]

OF_CORRECTED_RATE = [
    Mistake(
        UNCORRECTED,
        lambda j: j.reported,
        "That is the reported rate. It includes false alarms, and it leaves out the misses.",
    ),
    Mistake(
        "a rate corrected for false alarms alone",
        lambda j: j.reported - j.false_positive_rate,
        "Taking away the false positive rate is the first step. Now divide by the distance from "
        "the false positive rate to the recall.",
    ),
    Mistake(
        FALSE_ALARMS_LEFT_IN,
        lambda j: j.reported / j.recall,
        "That allows for the misses, but it counts every flag as right. What would the judge "
        "report if the true rate were 0?",
    ),
    Mistake(
        WRONG_DIVISOR,
        lambda j: (j.reported - j.false_positive_rate) / j.recall,
        "The top of your fraction is right. The bottom is not the recall alone: take the false "
        "positive rate away there too.",
    ),
    Mistake(
        WRONG_WAY,
        lambda j: j.reported * j.recall + (1 - j.reported) * j.false_positive_rate,
        "That goes from a true rate to a reported rate. You have the reported rate, and need to "
        "go back.",
    ),
    Mistake(
        names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
        lambda j: (j.reported - j.specificity) / (j.recall - j.specificity),
        "That has the specificity where the false positive rate belongs. The false positive rate "
        "is 1 minus the specificity.",
    ),
]


def of_chance_agreements(row: str, column: str, items: str) -> list[Mistake]:
    """Each takes the raters' matrix. `row` is a woman and `column` a man, and both favour no."""
    return [
        Mistake(
            CHANCE_AS_HALF,
            lambda m: m.table.sum() / 2,
            f"That is half of the {items}, as if {column} tossed a coin. He says no far "
            f"more often than yes, and so does {row}.",
        ),
        Mistake(
            "chance agreement on yes alone",
            lambda m: m.table[0].sum() * m.table[:, 0].sum() / m.table.sum(),
            f"Those are the {items} where both say yes. They also agree when both say no.",
        ),
        Mistake(
            "chance agreement on no alone",
            lambda m: m.table[1].sum() * m.table[:, 1].sum() / m.table.sum(),
            f"Those are the {items} where both say no. They also agree when both say yes.",
        ),
        Mistake(
            CHANCE_FROM_ROWS,
            lambda m: (m.table.sum(axis=1) ** 2).sum() / m.table.sum(),
            f"That multiplies {row}'s counts by her own shares. Multiply them by {column}'s "
            "shares.",
        ),
        Mistake(
            "the most agreement possible for chance agreement",
            lambda m: m.table.sum() - abs(m.table[0].sum() - m.table[:, 0].sum()),
            f"That is the most that they could agree. Suppose that {column} guesses, without "
            "reading.",
        ),
        Mistake(
            names.SHARE_FOR_COUNT,
            many_classes.chance_agreement,
            lambda m: (
                f"That is the share of the {items} on which they would agree. How many of the "
                f"{m.table.sum():,} {items} is that?"
            ),
        ),
    ]


class Group(NamedTuple):
    """Some items, and the share of raters who say yes to each of them."""

    size: int
    yes: float


def _mean(groups: list[Group], shares: list[float]) -> float:
    return sum(g.size * s for g, s in zip(groups, shares, strict=True)) / sum(n for n, _ in groups)


def ceiling(groups: list[Group]) -> float:
    """The accuracy of always giving the more common answer."""
    return _mean(groups, [max(yes, 1 - yes) for _, yes in groups])


def of_ceiling(items: str) -> list[Mistake]:
    """Each takes groups: one with no dispute, one where few say yes, and then any others."""
    return [
        Mistake(
            "every disputed item taken as an error",
            lambda groups: _mean(groups, [yes == 1 for _, yes in groups]),
            f"That counts only the {items} on which all raters agree. The model also matches "
            f"some of the labels on the other {items}.",
        ),
        Mistake(
            AGREEMENT_AS_CEILING,
            lambda groups: _mean(groups, [yes**2 + (1 - yes) ** 2 for _, yes in groups]),
            "That is how often two raters agree. A model can do better, because it can always "
            "give the more common answer.",
        ),
        Mistake(
            "the less common answer taken for the best",
            lambda groups: _mean(groups, [yes for _, yes in groups]),
            lambda groups: (
                f"That model says yes where only 1 rater in {1 / groups[1].yes:g} does. Which "
                "answer would match more of those labels?"
            ),
        ),
        Mistake(
            "the labels taken to be perfect",
            lambda groups: 1,
            "The model cannot know which rater was picked. Where raters disagree, it will "
            "sometimes differ from the label.",
        ),
    ]


def true_fall(pair: tuple[Judged, Judged]) -> float:
    """From an old version's report and a new one's, which the mistakes in `OF_FALL` take too."""
    return pair[0].corrected - pair[1].corrected


def _fall(pair: tuple[Judged, Judged]) -> float:
    return pair[0].reported - pair[1].reported


OF_FALL = [
    Mistake(
        UNCORRECTED,
        _fall,
        "That is the fall in the reported rate. The judge shows only a part of each change.",
    ),
    Mistake(
        WRONG_DIVISOR,
        lambda pair: _fall(pair) / pair[0].recall,
        "That divides by the recall alone. Take the false positive rate away from it first.",
    ),
    Mistake(
        WRONG_WAY,
        lambda pair: _fall(pair) * (pair[0].recall - pair[0].false_positive_rate),
        "That goes from a true change to a reported change. You need to go back, so divide.",
    ),
    Mistake(
        "a fall given as a negative number",
        lambda pair: pair[1].corrected - pair[0].corrected,
        "The size is right. The question asks how far the rate fell, so give a positive "
        "number: the old rate minus the new one.",
    ),
    Mistake(
        "a rate in place of a change",
        lambda pair: pair[0].corrected,
        "That is the old version's corrected rate. Take away the new version's.",
    ),
]
