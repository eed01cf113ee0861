"""The settings of practice questions: a story, a positive class, and a table in any layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import metricslab as ml
from metricslab.core.wording import amount

AS_A_DECIMAL = "Give a number from 0 to 1, to three decimals."
MODELS = ("Model A", "Model B", "Model C")

# The classifier, the items, and a word for each class.
_SETTINGS = [
    ("A mail filter", "emails", "spam", "genuine"),
    ("A bank's model", "payments", "fraudulent", "honest"),
    ("A factory's camera", "parts", "faulty", "good"),
    ("A laboratory's model", "samples", "infected", "clean"),
    ("A phone app", "mushrooms", "poisonous", "edible"),
    ("A shop's model", "reviews", "fake", "honest"),
    ("A seed scanner", "seeds", "dead", "living"),
    ("A farm's camera", "cows", "sick", "healthy"),
    ("A fruit sorter", "apples", "rotten", "fresh"),
]


@dataclass(frozen=True)
class Scenario:
    """Who sorts what, and the words for the class that is positive and the one that is not."""

    classifier: str
    items: str
    positive: str
    negative: str

    @property
    def story(self) -> ml.Story:
        return ml.Story(
            items=self.items,
            positives=f"{self.positive} {self.items}",
            negatives=f"{self.negative} {self.items}",
        )

    @property
    def convention(self) -> str:
        return (
            f"The positive class is “{self.positive}”, so “flagged” means “called {self.positive}”."
        )


def draw_scenario(random: Random, *, either_class: bool = True) -> Scenario:
    """A story. One time in three, the ordinary class is the one being looked for."""
    classifier, items, *classes = random.choice(_SETTINGS)
    if either_class and random.random() < 1 / 3:
        classes.reverse()
    return Scenario(classifier, items, *classes)


def draw_counts(random: Random) -> ml.Counts:
    """Four different counts, none of them 0, from a model that is better than chance."""
    while True:
        tp, fp, fn, tn = random.sample(range(2, random.choice([20, 40, 90])), 4)
        if tp * tn > fp * fn:
            return ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def table(rows: Sequence[Sequence[object]]) -> str:
    """A Markdown table, aligned so that it reads as plain text too."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = [
        [str(cell).rjust(width) for cell, width in zip(row, widths, strict=True)] for row in rows
    ]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def matrix_table(matrix: ml.ConfusionMatrix, *, transposed: bool = False) -> str:
    """A confusion matrix with both axes spelt out."""
    side, top = ("called", "really") if transposed else ("really", "called")
    cells = (matrix.table.T if transposed else matrix.table).tolist()
    rows = [
        [f"{side} {label}", *map(amount, row)]
        for label, row in zip(matrix.labels, cells, strict=True)
    ]
    return table([["", *(f"{top} {label}" for label in matrix.labels)], *rows])


def tell_counts(random: Random, scenario: Scenario, c: ml.Counts) -> str:
    """The four counts as a table in one of its four layouts, or now and then as a sentence."""
    opening = f"{scenario.classifier} was tested on {c.total:,} {scenario.items}."
    if random.random() < 0.2:
        return (
            f"{opening} Of the {c.positives:,} that were really {scenario.positive}, it got "
            f"{c.tp:,} right. Of the {c.negatives:,} that were really {scenario.negative}, it got "
            f"{c.fp:,} wrong."
        )
    matrix = random.choice(
        [
            ml.ConfusionMatrix(
                [[c.tn, c.fp], [c.fn, c.tp]], [scenario.negative, scenario.positive]
            ),
            ml.ConfusionMatrix(
                [[c.tp, c.fn], [c.fp, c.tn]], [scenario.positive, scenario.negative]
            ),
        ]
    )
    return f"{opening}\n\n{matrix_table(matrix, transposed=random.random() < 0.5)}"


def draw_matrix(random: Random) -> tuple[str, ml.ConfusionMatrix]:
    """A model of three classes of unequal size, and its matrix told with truth on the rows."""
    opening, labels = random.choice(
        [
            ("A camera names the animals in a garden.", ["fox", "cat", "badger"]),
            ("A model sorts messages from customers by topic.", ["billing", "delivery", "returns"]),
            ("An app names the language of a post.", ["Danish", "Swedish", "Norwegian"]),
            ("A machine sorts waste for recycling.", ["glass", "metal", "plastic"]),
        ]
    )
    diagonal = random.sample(
        [random.randint(3, 9), random.randint(12, 30), random.randint(40, 90)], 3
    )
    cells = [[diagonal[i] if i == j else random.randint(1, 9) for j in range(3)] for i in range(3)]
    matrix = ml.ConfusionMatrix(cells, random.sample(labels, 3))
    return f"{opening}\n\n{matrix_table(matrix)}", matrix


def draw_ranking(
    random: Random, scenario: Scenario, size: int, *, shuffled: bool = False
) -> tuple[str, list[int], list[float]]:
    """A few items with different scores and two or more of each class, by default highest first."""
    scores = sorted((score / 100 for score in random.sample(range(5, 100, 5), size)), reverse=True)
    if shuffled:
        random.shuffle(scores)
    while not 2 <= sum(y_true := [int(random.random() < score) for score in scores]) <= size - 2:
        pass
    words = [scenario.positive if truth else scenario.negative for truth in y_true]
    opening = (
        f"{scenario.classifier} gives a score to each of {size} {scenario.items}. "
        f"A higher score means more likely to be {scenario.positive}."
    )
    rows = [
        ["score", "really"],
        *([f"{s:.2f}", word] for s, word in zip(scores, words, strict=True)),
    ]
    return f"{opening}\n\n{table(rows)}", y_true, scores
