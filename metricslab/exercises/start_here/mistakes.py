"""The lesson's wrong ways to an answer, each a formula over the data."""

from metricslab.checking import Mistake
from metricslab.exercises import misconceptions

# Each takes a list of predictions.
OF_FLAGS = [
    Mistake(misconceptions.everyone_as_flagged, len, "That counts everyone, flagged or not."),
    Mistake(
        misconceptions.unflagged_as_flagged,
        lambda y_pred: len(y_pred) - sum(y_pred),
        "That counts the 0s, and a flag is a 1.",
    ),
]


def of_unflagged(total: int) -> list[Mistake]:
    """Each takes the number flagged, out of `total` people."""
    return [
        Mistake(
            misconceptions.flagged_as_unflagged,
            lambda flagged: flagged,
            "That is how many it *did* flag. The question asks about everybody else.",
        ),
        Mistake(
            misconceptions.part_added_to_whole,
            lambda flagged: total + flagged,
            f"That adds the flagged people to everyone. They are already among the {total:,}.",
        ),
    ]
