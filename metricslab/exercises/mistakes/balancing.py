"""Mistakes in balancing the classes, and in judging what that did."""

from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names

ONE_THRESHOLD = "rankings compared at one threshold"
RATES_MOVE = "recall or specificity taken to depend on the base rate"


class Classes(NamedTuple):
    """The words for several items, for one item, and for each class."""

    items: str
    item: str
    positive: str
    negative: str


def class_weight(sizes: tuple[int, int]) -> float:
    """From the numbers of items and of positives, which its mistakes take too."""
    return (sizes[0] - sizes[1]) / sizes[1]


def of_class_weight(classes: Classes) -> list[Mistake]:
    """What people compute when they mean the negatives for each positive."""
    items, item, positive, negative = classes
    return [
        Mistake(
            "everyone counted as the negatives",
            lambda sizes: sizes[0] / sizes[1],
            f"That makes the {positive} {items} weigh as much as all the {items}. They should "
            f"weigh as much as the {negative} {items}.",
        ),
        Mistake(
            names.UPSIDE_DOWN,
            lambda sizes: sizes[1] / (sizes[0] - sizes[1]),
            f"That makes a {positive} {item} count for less than a {negative} one. There are few "
            f"{positive} {items}, so each must count for more.",
        ),
        Mistake(
            "the base rate for a class weight",
            lambda sizes: sizes[1] / sizes[0],
            f"That is the base rate. How many {negative} {items} are there for each {positive} "
            f"{item}?",
        ),
    ]
