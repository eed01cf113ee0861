"""Mistakes in carrying a test's rates to a new crowd. Each takes a `Screening`."""

from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.core.confusion import Counts
from metricslab.exercises.mistakes import names


class Screening(NamedTuple):
    """A test's two rates, and the crowd that takes it."""

    sensitivity: float
    specificity: float
    prevalence: float
    size: int = 1

    @property
    def counts(self) -> Counts:
        """The four outcomes to expect, not rounded."""
        positives, negatives = self.size * self.prevalence, self.size * (1 - self.prevalence)
        return Counts(
            tp=positives * self.sensitivity,
            fn=positives * (1 - self.sensitivity),
            fp=negatives * (1 - self.specificity),
            tn=negatives * self.specificity,
        )


def _share(part: float, rest: float) -> float:
    return part / (part + rest)


_SPECIFICITY_MISUSED = (
    "Specificity is the share of the negatives that are *cleared*. "
    "The false alarms are the rest of them."
)
_ONLY_NEGATIVES = "Only a real negative can be a false alarm, so take the positives out first."
_FROM_THE_POSITIVES = (
    "That takes the false alarms as a share of the positives. They come from the negatives."
)

OF_FALSE_ALARMS = [
    Mistake(
        names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
        lambda s: s.counts.tn,
        f"Those are the true negatives. {_SPECIFICITY_MISUSED}",
    ),
    Mistake(
        names.RATE_OF_EVERYONE,
        lambda s: s.size * (1 - s.specificity),
        f"That applies the false positive rate to the whole crowd. {_ONLY_NEGATIVES}",
    ),
    Mistake(
        names.RATE_OF_POSITIVES,
        lambda s: s.counts.positives * (1 - s.specificity),
        _FROM_THE_POSITIVES,
    ),
    Mistake(
        "all flagged counted as false positives",
        lambda s: s.counts.flagged,
        "That is every flag, and some of the flags are right. Follow only the real negatives.",
    ),
    Mistake(
        names.FP_FN_EXCHANGED,
        lambda s: s.counts.fn,
        "Those are the positives that are missed. A false alarm is a negative that is flagged.",
    ),
    Mistake(
        "sensitivity applied to the negatives",
        lambda s: s.counts.negatives * (1 - s.sensitivity),
        "Sensitivity says what happens to the real positives. Which rate is about the negatives?",
    ),
]


def of_the_wrong_branch(positive: str, *, those: str, crowd: str) -> list[Mistake]:
    """More ways to miscount the false alarms: by following the positives."""
    return [
        Mistake(
            "the right flags for the false alarms",
            lambda s: s.counts.tp,
            f"Those are the {those} are flagged, and those flags are right. "
            "Follow the other branch of the tree.",
        ),
        Mistake(
            "the real positives for the false alarms",
            lambda s: s.counts.positives,
            f"That is how many are {positive}, which is the first split. False alarms come from "
            f"the rest of the {crowd}.",
        ),
    ]


OF_PRECISION = [
    Mistake(
        names.PRECISION_RECALL_EXCHANGED,
        lambda s: s.sensitivity,
        "That is the sensitivity, which starts from the real positives and asks how many are "
        "flagged. Start from the flags, false alarms and all, and ask how many are right.",
    ),
    Mistake(
        names.SPECIFICITY_FOR_PRECISION,
        lambda s: s.specificity,
        "That is the specificity, a share of the real negatives. Precision is a share of the "
        "flags, so count the right flags and the false alarms.",
    ),
    Mistake(
        names.BASE_RATE_IGNORED,
        lambda s: _share(s.sensitivity, 1 - s.specificity),
        "That would be the precision if half the crowd were positive. The two rates apply to "
        "groups of different sizes, so turn each into a count before you compare them.",
    ),
    Mistake(
        names.RATE_OF_POSITIVES,
        lambda s: _share(s.counts.tp, s.counts.positives * (1 - s.specificity)),
        _FROM_THE_POSITIVES,
    ),
    Mistake(
        names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
        lambda s: _share(s.counts.tp, s.counts.tn),
        f"That has the true negatives where the false alarms should be. {_SPECIFICITY_MISUSED}",
    ),
    Mistake(
        names.RATE_OF_EVERYONE,
        lambda s: _share(s.counts.tp, s.size * (1 - s.specificity)),
        f"That has a few too many false alarms. {_ONLY_NEGATIVES}",
    ),
    Mistake(
        "every positive taken to be caught",
        lambda s: _share(s.counts.positives, s.counts.fp),
        "That counts every real positive as flagged. The sensitivity says how many of them are.",
    ),
    Mistake(
        "the base rate for precision",
        lambda s: s.prevalence,
        "That is the base rate: the share of positives before any test. What is their share "
        "among the flags?",
    ),
    Mistake(
        names.DIVIDED_BY_EVERYONE,
        lambda s: s.counts.tp / s.size,
        "That is the right flags as a share of the whole crowd. Divide by the flags alone.",
    ),
    Mistake(
        names.ODDS_FOR_SHARE,
        lambda s: s.counts.tp / s.counts.fp,
        "That divides the right flags by the false alarms. Divide by all the flags, of both kinds.",
    ),
    Mistake(
        names.COMPLEMENT,
        lambda s: _share(s.counts.fp, s.counts.tp),
        "That is the share of the flags that are wrong. Precision is the share that are right.",
    ),
]
