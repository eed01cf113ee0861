"""The lesson's wrong ways to an answer, each a formula over the data."""

from collections.abc import Iterable

from metricslab.checking import Mistake
from metricslab.checking.mistake import reworded
from metricslab.exercises import misconceptions

OF_PREDICT = [
    Mistake(
        misconceptions.tie_not_flagged,
        lambda scores, threshold: [score > threshold for score in scores],
        "That leaves out a score that is exactly on the threshold. It is flagged too, so use `>=`.",
    ),
    Mistake(
        misconceptions.direction_reversed,
        lambda scores, threshold: [score < threshold for score in scores],
        "That flags the low scores. A high score means more likely to be positive.",
    ),
    Mistake(
        misconceptions.half_for_threshold,
        lambda scores, threshold: [score >= 0.5 for score in scores],
        "That uses 0.5, not the threshold that was given.",
    ),
]
UNFLAGGED_LEFT_OUT = Mistake(
    misconceptions.unflagged_left_out,
    lambda scores, threshold: [1 for score in scores if score >= threshold],
    "That leaves out the people who are not flagged. Each of them needs a 0.",
)


def of_number_flagged(scores: Iterable[float]) -> list[Mistake]:
    """The same mistakes, in counting how many of these scores a threshold flags."""

    def counted(mistake: Mistake) -> Mistake:
        return Mistake(mistake.name, lambda t: sum(mistake.formula(scores, t)), mistake.feedback)

    tie = "That leaves out the score that is exactly on the threshold. It is flagged too."
    return list(map(counted, reworded(OF_PREDICT, {misconceptions.tie_not_flagged: tie})))
