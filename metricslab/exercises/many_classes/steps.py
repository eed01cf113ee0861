"""The lesson's sums, as steps that a learner can be led through."""

from collections.abc import Iterable, Sequence

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.many_classes.mistakes import ClassRates
from metricslab.exercises.shared.from_counts import count, share, total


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


def macro(name: str, matrix: ml.ConfusionMatrix) -> list[Step]:
    """Macro "precision" or "recall"."""
    line, table = ("column", matrix.table.T) if name == "precision" else ("row", matrix.table)

    def mean(wholes: Iterable[Term]) -> Step:
        shares = [
            share(
                f"What is the {name} of “{label}”: its diagonal cell over its {line}?", tp / whole
            )
            for label, tp, whole in zip(matrix.labels, table.diagonal(), wholes, strict=True)
        ]
        return share(f"What is the plain mean of the {name}s?", total(shares) / len(shares))

    added_up = [
        count(f"What does the {label} {line} add up to?", total(numbers))
        for label, numbers in zip(matrix.labels, table, strict=True)
    ]
    return [mean(map(given, table.sum(axis=1))), mean(added_up)]


def kappa(matrix: ml.ConfusionMatrix) -> Step:
    """How far from chance towards perfect."""
    table, size = matrix.table, matrix.table.sum()
    right = share("What is the accuracy?", given(table.trace()) / size)
    chance = share(
        "What is chance: each row's share times its column's share, all added up?",
        total(
            given(r / size) * (c / size) for r, c in zip(table.sum(1), table.sum(0), strict=True)
        ),
    )
    lead = Step("How far is the accuracy above chance?", right - chance)
    room = Step("How far is 1 above chance?", 1 - chance)
    return Step("What is (accuracy − chance) / (1 − chance)?", lead / room, bounds=(-1, 1))
