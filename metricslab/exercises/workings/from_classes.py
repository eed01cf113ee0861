"""Workings that go through many classes, one at a time."""

from collections.abc import Sequence

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.mistakes.many_classes import ClassRates
from metricslab.exercises.workings.from_counts import count, share, total


def _classes(matrix: ml.ConfusionMatrix) -> list[tuple[object, ml.Counts]]:
    return [(label, matrix.one_vs_rest(label)) for label in matrix.labels]


def column_share(matrix: ml.ConfusionMatrix, row: int, column: int) -> Step:
    """One cell over its column."""
    truth, said = matrix.labels[row], matrix.labels[column]
    cell = count(f"How many were called “{said}” but are “{truth}”?", matrix.table[row, column])
    whole = count(f"How many were called “{said}”, in all?", total(matrix.table[:, column]))
    return share(f"What share of those called “{said}” are really “{truth}”?", cell / whole)


def weighted_precision(matrix: ml.ConfusionMatrix) -> Step:
    """Each precision counts by its support."""
    parts = [
        Step(f"What is support × precision for “{label}”?", given(c.positives) * c.tp / c.flagged)
        for label, c in _classes(matrix)
    ]
    question = "Add up each support × precision, and divide by the number of items."
    return share(question, total(parts) / matrix.table.sum())


def macro_f1(rates: ClassRates, labels: Sequence[str]) -> Step:
    """An F1 for each class, and then the mean."""
    f1s = [
        share(f"What is the F1 of “{label}”?", 2 * given(p) * r / (given(p) + r))
        for label, p, r in zip(labels, *rates, strict=True)
    ]
    return share("What is the plain mean of the F1s?", total(f1s) / len(f1s))


def chance_agreement(matrix: ml.ConfusionMatrix, *, of_class: str, of_all: str) -> Step:
    """`of_class` asks how many of the class `{0}` are right by chance, and `of_all` what share."""
    right = [
        Step(of_class.format(label), given(c.positives) * c.flagged / c.total)
        for label, c in _classes(matrix)
    ]
    return share(of_all, total(right) / matrix.table.sum())
