"""Items with a true label and a score."""

from collections.abc import Sequence
from typing import NamedTuple


class Scores(NamedTuple):
    """True labels of 0 or 1, and a score for each."""

    y_true: Sequence[int]
    scores: Sequence[float]

    def of_class(self, label: int) -> list[float]:
        """The scores of the positives (1) or of the negatives (0), in their order."""
        return [score for truth, score in zip(*self, strict=True) if truth == label]


def ranked_pairs(s: Scores) -> list[tuple[float, int]]:
    return sorted(zip(s.scores, s.y_true, strict=True), reverse=True)
