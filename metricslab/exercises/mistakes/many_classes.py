"""Mistakes in summing up a matrix of many classes. Most take a `ConfusionMatrix`."""

from collections.abc import Callable, Sequence
from statistics import fmean, harmonic_mean
from typing import Any, NamedTuple

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names

DIAGONAL_FOR_ERROR = "the diagonal cell in place of an error"
MACRO_FOR_WEIGHTED = "the macro average for the weighted"
MACRO_F1_FROM_MEANS = "macro F1 from macro precision and macro recall"


def _of_macro(metric: Callable[..., Any], other: Callable[..., Any], line: str) -> list[Mistake]:
    name = metric.__name__
    return [
        Mistake(
            names.MACRO_MICRO_EXCHANGED,
            ml.accuracy,
            "That is the whole diagonal over all the items: the micro average, in which a large "
            f"class counts for more. Work out each class's own {name} first.",
        ),
        Mistake(
            names.PRECISION_RECALL_EXCHANGED,
            lambda matrix: other(matrix, average="macro"),
            f"That is macro {other.__name__}. With the truth on the rows, a class's {name} "
            f"divides by its {line}.",
        ),
        Mistake(
            names.SUM_FOR_MEAN,
            lambda matrix: metric(matrix, average="macro") * len(matrix.labels),
            "That adds up the right numbers. Their mean needs one more step.",
        ),
    ]


# Weighted recall is accuracy, so for recall the first of these covers it.
OF_MACRO_RECALL = _of_macro(ml.recall, ml.precision, "row")
OF_MACRO_PRECISION = [
    *_of_macro(ml.precision, ml.recall, "column"),
    Mistake(
        names.WEIGHTED_FOR_MACRO,
        lambda matrix: ml.precision(matrix, average="weighted"),
        "That weights each class by its size. In a macro average, every class counts equally.",
    ),
]
OF_WEIGHTED_PRECISION = [
    Mistake(
        MACRO_FOR_WEIGHTED,
        lambda matrix: ml.precision(matrix, average="macro"),
        "That counts every class equally. Multiply each precision by its class's support first.",
    ),
    Mistake(
        "weighted by the columns in place of the supports",
        ml.accuracy,
        "That is the accuracy. Weighted *recall* equals accuracy, but weighted precision need not. "
        "Multiply each precision by its support: the total of its row, and not of its column.",
    ),
    Mistake(
        names.SUM_FOR_MEAN,
        lambda matrix: ml.precision(matrix, average="weighted") * matrix.table.sum(),
        "That adds up the right numbers. Now divide by the number of items.",
    ),
    Mistake(
        "a weighted total divided by the number of classes",
        lambda m: ml.precision(m, average="weighted") * m.table.sum() / len(m.labels),
        "That divides by the number of classes. The supports add up to the number of items, so "
        "divide by that.",
    ),
]


def of_column_share(row: int, column: int) -> list[Mistake]:
    """What people compute when they mean this cell's share of its column."""
    return [
        Mistake(
            names.WRONG_AXIS,
            lambda m: m.table[row, column] / m.table[row].sum(),
            "That is the right cell, divided by its row. A row is what the items really are. "
            "The question starts from what the model said.",
        ),
        Mistake(
            names.ROW_COLUMN_EXCHANGED,
            lambda m: m.table[column, row] / m.table[column].sum(),
            "That takes the cell with the two classes the other way round, and divides by its row. "
            "The truth picks the row, and what the model said picks the column.",
        ),
        Mistake(
            names.DIVIDED_BY_EVERYONE,
            lambda m: m.table[row, column] / m.table.sum(),
            "That divides by the whole table. Only one column is in question.",
        ),
        Mistake(
            names.ODDS_FOR_SHARE,
            lambda m: m.table[row, column] / m.table[column, column],
            "That divides one cell by another. The bottom of a share is the whole column.",
        ),
        Mistake(
            names.COUNT_FOR_SHARE,
            lambda m: m.table[row, column],
            "That is the top of the fraction. Out of how many?",
        ),
    ]


def of_the_wrong_cell(row: int, column: int) -> list[Mistake]:
    """The same, with the right column on the bottom and another cell on top."""
    return [
        Mistake(
            DIAGONAL_FOR_ERROR,
            lambda m: m.table[column, column] / m.table[:, column].sum(),
            lambda m: (
                "That is the share of those predictions that are right. You have the right "
                f"column: now find its cell in the “{m.labels[row]}” row."
            ),
        ),
        Mistake(
            names.ROW_COLUMN_EXCHANGED,
            lambda m: m.table[column, row] / m.table[:, column].sum(),
            "The bottom is right, but the top has the two classes the other way round. The truth "
            "picks the row, and what the model said picks the column.",
        ),
    ]


class ClassRates(NamedTuple):
    """A precision and a recall for each class."""

    precisions: Sequence[float]
    recalls: Sequence[float]

    @property
    def f1s(self) -> list[float]:
        return [harmonic_mean(pair) for pair in zip(*self, strict=True)]


# Each takes `ClassRates`.
OF_MACRO_F1 = [
    Mistake(
        MACRO_F1_FROM_MEANS,
        lambda c: harmonic_mean([fmean(c.precisions), fmean(c.recalls)]),
        "That averages first, so a high precision in one class hides a low one in another. "
        "Find each class's F1 before you average.",
    ),
    Mistake(
        names.PLAIN_MEAN,
        lambda c: (fmean(c.precisions) + fmean(c.recalls)) / 2,
        "Within a class, F1 is the harmonic mean. The plain mean is for across the classes.",
    ),
    Mistake(
        names.SUM_FOR_MEAN,
        lambda c: sum(c.f1s),
        "That adds up the right numbers. Their mean needs one more step.",
    ),
    Mistake(
        names.NO_BRACKETS,
        lambda c: fmean(2 * p * r / p + r for p, r in zip(*c, strict=True)),
        "Python divides before it adds. Put `p + r` in brackets.",
    ),
    Mistake(
        names.F1_WITHOUT_THE_2,
        lambda c: fmean(c.f1s) / 2,
        "That is half of what it should be. Check the top of F1's fraction.",
    ),
]


def chance_agreement(matrix: ml.ConfusionMatrix) -> Any:
    """The mean accuracy of the same predictions, shuffled."""
    shares = matrix.table / matrix.table.sum()
    return shares.sum(axis=1) @ shares.sum(axis=0)


def _row_shares(matrix: ml.ConfusionMatrix) -> Any:
    return matrix.table.sum(axis=1) / matrix.table.sum()


_WRONG_CHANCES: list[tuple[str, Callable[[ml.ConfusionMatrix], Any], str]] = [
    (
        "chance taken as one over the number of classes",
        lambda m: 1 / len(m.labels),
        "That assumes that chance names every class equally often. Shuffled predictions name each "
        "class as often as the model does.",
    ),
    (
        "chance taken as the largest class",
        lambda m: _row_shares(m).max(),
        "That assumes that chance always names the largest class. Shuffled predictions name each "
        "class as often as the model does.",
    ),
    (
        "chance from the rows alone",
        lambda m: (_row_shares(m) ** 2).sum(),
        "That uses each class's real share twice. Multiply it by the share of the *predictions* "
        "that name the class.",
    ),
]

OF_CHANCE_AGREEMENT = [
    *(Mistake(*wrong) for wrong in _WRONG_CHANCES),
    Mistake(
        names.COUNT_FOR_SHARE,
        lambda m: chance_agreement(m) * m.table.sum(),
        "That is how many are right by chance. Out of how many?",
    ),
    Mistake(
        "chance from one class alone",
        lambda m: _row_shares(m)[0] * m.table[:, 0].sum() / m.table.sum(),
        "That counts only the first class. Items of every class can be right by chance.",
    ),
]


def _kappa_from(chance: Callable[[ml.ConfusionMatrix], Any]) -> Callable[..., Any]:
    return lambda m: (ml.accuracy(m) - chance(m)) / (1 - chance(m))


OF_KAPPA = [
    *(Mistake(name, _kappa_from(chance), feedback) for name, chance, feedback in _WRONG_CHANCES),
    Mistake(
        "kappa left unscaled",
        lambda m: ml.accuracy(m) - chance_agreement(m),
        "That is how far the model gets beyond chance. Divide by how far a perfect model would.",
    ),
    Mistake(
        "chance accuracy for kappa",
        chance_agreement,
        "That is the chance agreement: the accuracy of chance. Now put it in the formula.",
    ),
    Mistake(
        "accuracy for kappa",
        ml.accuracy,
        "That is the accuracy. Kappa first takes away what chance would get right.",
    ),
]
