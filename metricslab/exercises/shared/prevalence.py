"""A test's rates carried to a new crowd: the steps, and mistakes that take a `Screening`."""

from typing import NamedTuple

import metricslab as ml
from metricslab.checking import Mistake, Step
from metricslab.checking.arithmetic import Term, given
from metricslab.core.confusion import Counts
from metricslab.exercises import misconceptions
from metricslab.exercises.shared.from_counts import share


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
        misconceptions.specificity_fpr_exchanged,
        lambda s: s.counts.tn,
        f"Those are the true negatives. {_SPECIFICITY_MISUSED}",
    ),
    Mistake(
        misconceptions.fpr_applied_to_everyone,
        lambda s: s.size * (1 - s.specificity),
        f"That applies the false positive rate to the whole crowd. {_ONLY_NEGATIVES}",
    ),
    Mistake(
        misconceptions.fpr_applied_to_positives,
        lambda s: s.counts.positives * (1 - s.specificity),
        _FROM_THE_POSITIVES,
    ),
    Mistake(
        misconceptions.all_flagged_as_fp,
        lambda s: s.counts.flagged,
        "That is every flag, and some of the flags are right. Follow only the real negatives.",
    ),
    Mistake(
        misconceptions.fp_fn_exchanged,
        lambda s: s.counts.fn,
        "Those are the positives that are missed. A false alarm is a negative that is flagged.",
    ),
    Mistake(
        misconceptions.sensitivity_of_negatives,
        lambda s: s.counts.negatives * (1 - s.sensitivity),
        "Sensitivity says what happens to the real positives. Which rate is about the negatives?",
    ),
]

OF_PRECISION = [
    Mistake(
        misconceptions.precision_recall_exchanged,
        lambda s: s.sensitivity,
        "That is the sensitivity, which starts from the real positives and asks how many are "
        "flagged. Start from the flags, false alarms and all, and ask how many are right.",
    ),
    Mistake(
        misconceptions.specificity_for_precision,
        lambda s: s.specificity,
        "That is the specificity, a share of the real negatives. Precision is a share of the "
        "flags, so count the right flags and the false alarms.",
    ),
    Mistake(
        misconceptions.base_rate_ignored,
        lambda s: _share(s.sensitivity, 1 - s.specificity),
        "That would be the precision if half the crowd were positive. The two rates apply to "
        "groups of different sizes, so turn each into a count before you compare them.",
    ),
    Mistake(
        misconceptions.fpr_applied_to_positives,
        lambda s: _share(s.counts.tp, s.counts.positives * (1 - s.specificity)),
        _FROM_THE_POSITIVES,
    ),
    Mistake(
        misconceptions.specificity_fpr_exchanged,
        lambda s: _share(s.counts.tp, s.counts.tn),
        f"That has the true negatives where the false alarms should be. {_SPECIFICITY_MISUSED}",
    ),
    Mistake(
        misconceptions.fpr_applied_to_everyone,
        lambda s: _share(s.counts.tp, s.size * (1 - s.specificity)),
        f"That has a few too many false alarms. {_ONLY_NEGATIVES}",
    ),
    Mistake(
        misconceptions.every_positive_as_caught,
        lambda s: _share(s.counts.positives, s.counts.fp),
        "That counts every real positive as flagged. The sensitivity says how many of them are.",
    ),
    Mistake(
        misconceptions.base_rate_for_precision,
        lambda s: s.prevalence,
        "That is the base rate: the share of positives before any test. What is their share "
        "among the flags?",
    ),
    Mistake(
        misconceptions.divided_by_everyone,
        lambda s: s.counts.tp / s.size,
        "That is the right flags as a share of the whole crowd. Divide by the flags alone.",
    ),
    Mistake(
        misconceptions.odds_for_share,
        lambda s: s.counts.tp / s.counts.fp,
        "That divides the right flags by the false alarms. Divide by all the flags, of both kinds.",
    ),
    Mistake(
        misconceptions.complement,
        lambda s: _share(s.counts.fp, s.counts.tp),
        "That is the share of the flags that are wrong. Precision is the share that are right.",
    ),
]

_CROWDS = (10_000, 1000, 1)  # a crowd of 1 is a working in shares


def _flags(s: Screening, story: ml.Story) -> tuple[Step, Step]:
    def step(question: str, value: Term) -> Step:
        return Step(question, value, bounds=(0, s.size), whole=s.size > 1)

    crowd = f"Of {s.size:,} {story.items}, how many" if s.size > 1 else "What share"
    flagged = "How many of the {} are flagged?" if s.size > 1 else "What share are flagged {}?"
    positives = step(f"{crowd} are {story.positives}?", given(s.size) * s.prevalence)
    negatives = step(f"{crowd} are {story.negatives}?", s.size - positives)
    alarms = share(f"What share of the {story.negatives} are flagged?", 1 - given(s.specificity))
    return (
        step(flagged.format(story.positives), positives * s.sensitivity),
        step(flagged.format(story.negatives), negatives * alarms),
    )


def false_alarms(s: Screening, story: ml.Story) -> Step:
    """Down the negatives' branch of the tree."""
    return _flags(s, story)[1]


def precision_in_a_crowd(s: Screening, story: ml.Story) -> list[Step]:
    """In the crowd that is given, or else in those that a learner might picture."""
    ways = []
    for size in dict.fromkeys([s.size, *_CROWDS] if s.size > 1 else _CROWDS):
        tp, fp = _flags(s._replace(size=size), story)
        flags = Step("What do the two kinds of flag add up to?", tp + fp)
        ways.append(share("What share of the flags are right?", tp / flags))
    return ways
