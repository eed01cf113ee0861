"""Exercises that ask for a function of true and predicted labels."""

from collections.abc import Callable, Sequence
from typing import Any

import metricslab as ml
from metricslab.checking import Function, Mistake

# Every case has a true positive, so no way of writing precision, recall or F1 meets 0/0.
_CASES = [
    ([1, 1, 0], [1, 0, 0]),
    ([1, 0, 0, 0], [1, 1, 1, 0]),
    ([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]),
    ([0, 1, 1, 0, 1, 0, 0, 1, 0, 0], [1, 1, 1, 1, 1, 0, 1, 0, 0, 1]),
    ([0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0], [0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]),
]


def label_function(
    id: str,
    question: str,
    *,
    metric: Callable[[ml.Counts], Any],
    mistakes: Sequence[Mistake],
    **options: Any,
) -> Function:
    """Ask for a metric as a function of `(y_true, y_pred)`, given it and its mistakes on counts."""
    return Function(
        id,
        question,
        answer=lambda y_true, y_pred: metric(ml.count_outcomes(y_true, y_pred)),
        cases=_CASES,
        mistakes=[mistake.after(ml.count_outcomes) for mistake in mistakes],
        **options,
    )
