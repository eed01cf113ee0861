"""The lesson's wrong ways to an answer, each a formula over the data."""

from metricslab.checking import Mistake
from metricslab.exercises import misconceptions


def of_the_wrong_branch(positive: str, *, those: str, crowd: str) -> list[Mistake]:
    """More ways to miscount the false alarms: by following the positives."""
    return [
        Mistake(
            misconceptions.positives_for_alarms,
            lambda s: s.counts.positives,
            f"That is how many are {positive}, the first split. False alarms come from the rest "
            f"of the {crowd}.",
        ),
        Mistake(
            misconceptions.right_flags_for_alarms,
            lambda s: s.counts.tp,
            f"That counts the right flags: the {those} are flagged. Follow the other branch of "
            "the tree.",
        ),
    ]
