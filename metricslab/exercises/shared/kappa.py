"""Cohen's kappa, and its mistakes. Each takes a `ConfusionMatrix`."""

from collections.abc import Callable
from typing import Any

import metricslab as ml
from metricslab.checking import Mistake
from metricslab.exercises import misconceptions


def chance_agreement(matrix: ml.ConfusionMatrix) -> Any:
    """The mean accuracy of the same predictions, shuffled."""
    shares = matrix.table / matrix.table.sum()
    return shares.sum(axis=1) @ shares.sum(axis=0)


def row_shares(matrix: ml.ConfusionMatrix) -> Any:
    return matrix.table.sum(axis=1) / matrix.table.sum()


WRONG_CHANCES: list[tuple[str, Callable[[ml.ConfusionMatrix], Any], str]] = [
    (
        misconceptions.chance_as_equal_shares,
        lambda m: 1 / len(m.labels),
        "That assumes that chance names every class equally often. Use how often the model names "
        "each class.",
    ),
    (
        misconceptions.chance_as_largest_class,
        lambda m: row_shares(m).max(),
        "That assumes that chance always names the largest class. Use how often the model names "
        "each class.",
    ),
    (
        misconceptions.chance_from_rows_alone,
        lambda m: (row_shares(m) ** 2).sum(),
        "That uses each class's real share twice. Multiply it by the share of the *predictions* "
        "that name the class.",
    ),
]


def _kappa_from(chance: Callable[[ml.ConfusionMatrix], Any]) -> Callable[..., Any]:
    return lambda m: (ml.accuracy(m) - chance(m)) / (1 - chance(m))


OF_KAPPA = [
    Mistake(
        misconceptions.chance_accuracy_for_kappa,
        chance_agreement,
        "That is the chance agreement, the accuracy of chance. Now put it in the formula for "
        "kappa.",
    ),
    Mistake(
        misconceptions.kappa_left_unscaled,
        lambda m: ml.accuracy(m) - chance_agreement(m),
        "That is how far the model gets beyond chance. Divide by how far a perfect model would.",
    ),
    Mistake(
        misconceptions.accuracy_for_kappa,
        ml.accuracy,
        "That is the accuracy. Kappa first takes away what chance would get right.",
    ),
    *(Mistake(name, _kappa_from(chance), feedback) for name, chance, feedback in WRONG_CHANCES),
]
