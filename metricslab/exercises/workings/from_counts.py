"""Workings that count outcomes, and the metrics made from those counts."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.core.confusion import OUTCOME_NAMES
from metricslab.exercises.mistakes.rates import CELLS, whole_of

Cells = dict[str, Step]


def count(question: str, value: Term | float, *, most: float = math.inf, **more: Any) -> Step:
    """A step that counts things."""
    return Step(question, value, bounds=(0, most), whole=True, **more)


def share(question: str, value: Term | float, *, after: Sequence[Step] = ()) -> Step:
    """A step that lies between 0 and 1."""
    return Step(question, value, bounds=(0, 1), after=after)


def total(terms: Iterable[Term | float]) -> Term:
    """The sum of those that are not a plain 0."""
    first, *rest = [t if isinstance(t, Term) else given(t) for t in terms if t] or [given(0)]
    return sum(rest, first)


def cells_and_totals(c: ml.Counts) -> list[float]:
    """The numbers that a learner might take for one of the four counts."""
    return [*vars(c).values(), c.flagged, c.total - c.flagged, c.positives, c.negatives, c.total]


def cells(c: ml.Counts, story: ml.Story, **sums: Term) -> Cells:
    """A step for each outcome. `sums` are for those that have to be added up."""
    questions = {
        "tp": f"How many {story.positives} were flagged?",
        "fp": f"How many {story.negatives} were flagged?",
        "fn": f"How many {story.positives} were not flagged?",
        "tn": f"How many {story.negatives} were not flagged?",
    }
    return {
        outcome: count(
            question,
            sums.get(outcome, getattr(c, outcome)),
            most=c.total,
            among=cells_and_totals(c),
        )
        for outcome, question in questions.items()
    }


def _off_diagonal(matrix: ml.ConfusionMatrix, label: str) -> dict[str, Term]:
    place = list(matrix.labels).index(label)
    lines = {"fp": matrix.table[:, place], "fn": matrix.table[place]}
    return {name: total([*line[:place], *line[place + 1 :]]) for name, line in lines.items()}


def class_cells(matrix: ml.ConfusionMatrix, label: str, story: ml.Story) -> Cells:
    """The same, for one class of many."""
    return cells(matrix.one_vs_rest(label), story, **_off_diagonal(matrix, label))


def outcome(name: str, c: ml.Counts, story: ml.Story) -> list[Step]:
    """One of "tp", "fp", "fn" and "tn": by what was said, and then by the truth."""
    was_flagged = name in ("tp", "fp")
    said = "flagged" if was_flagged else "not flagged"
    truth = story.positives if name in ("tp", "fn") else story.negatives
    size = c.flagged if was_flagged else c.total - c.flagged
    group = count(f"How many {story.items} were {said}?", size)
    question = f"Of the {story.items} {said}, how many really are {truth}?"
    rest: Term = given(c.total)
    for other in (step for key, step in cells(c, story).items() if key != name):
        rest = rest - other
    return [
        count(question, getattr(c, name), most=c.total, after=[group], among=cells_and_totals(c)),
        count("Take the other three counts from everyone.", rest, most=c.total),
    ]


def class_outcome(name: str, matrix: ml.ConfusionMatrix, label: str) -> list[Step]:
    """One class's "tp", "fp" or "fn", with the truth on the rows."""
    c, most = matrix.one_vs_rest(label), matrix.table.sum()
    line, size = ("column", c.flagged) if name == "fp" else ("row", c.positives)
    whole = count(f"What does the whole {label} {line} add up to?", size)
    diagonal = f"Which number is in both the {label} row and the {label} column?"
    if name == "tp":
        return [
            count(diagonal, c.tp, most=most, after=[whole], among=matrix.table.flatten().tolist())
        ]
    tp, question = count(diagonal, c.tp), f"What does the rest of the {label} {line} add up to?"
    return [
        count(
            question,
            _off_diagonal(matrix, label)[name],
            most=most,
            after=[tp, whole],
            among=cells_and_totals(c),
        ),
        count(question, whole - tp, most=most),
    ]


def rate(name: str, cells: Cells, story: ml.Story) -> Step:
    """Precision, recall, or another share of two cells."""
    part, rest = CELLS[name]
    counting = f"Count the {whole_of(name, story)}. How many are there in all?"
    whole = count(counting, cells[part] + cells[rest])
    question = f"For {name}, what share of the {whole_of(name, story)} are {OUTCOME_NAMES[part]}s?"
    return share(question, cells[part] / whole)


def rate_of(name: str, story: ml.Story) -> Callable[[ml.Counts], Step]:
    """The same, as a function of `Counts`."""
    return lambda c: rate(name, cells(c, story), story)


def accuracy(c: ml.Counts) -> list[Step]:
    """The words suit a first lesson."""
    made = count("How many predictions are there?", c.total)
    wrong = count("How many of the predictions are wrong?", total([c.fp, c.fn]))
    right, question = (
        "How many of the predictions are right?",
        "What share of the predictions are right?",
    )
    return [
        share(question, count(right, made - wrong) / made),
        share(question, count(right, total([c.tp, c.tn])) / made),
        share(question, 1 - wrong / made),
    ]


def f_score(c: ml.Counts, story: ml.Story, beta: int = 1) -> list[Step]:
    """From precision and recall, or from the counts."""
    p = share("What is precision?", given(c.tp) / c.flagged)
    r = share("What is recall?", given(c.tp) / c.positives)
    tp, fp, fn, _ = cells(c, story).values()
    if beta == 1:
        top, bottom = Step("What is 2 × P × R?", 2 * p * r), Step("What is P + R?", p + r)
        from_counts = 2 * tp / Step("What is 2 × TP + FP + FN?", 2 * tp + fp + fn)
    else:
        squared = Step("What is β²?", given(beta) ** 2)
        top = Step("What is (1 + β²) × P × R?", (1 + squared) * p * r)
        bottom = Step("What is β² × P + R?", squared * p + r)
        weight = 1 + beta**2
        from_counts = weight * tp / (weight * tp + beta**2 * fn + fp)
    question = "Divide the top of the formula by its bottom."
    return [share(question, top / bottom), share(question, from_counts)]


def balanced_accuracy(c: ml.Counts, story: ml.Story) -> list[Step]:
    """The mean of the share right in each class."""
    recall = share(f"What share of the {story.positives} does it flag?", given(c.tp) / c.positives)
    specificity = share(
        f"What share of the {story.negatives} does it leave unflagged?", given(c.tn) / c.negatives
    )
    counted = cells(c, story)
    pairs = [(recall, specificity), [rate(n, counted, story) for n in ("recall", "specificity")]]
    return [share("What is the mean of the two shares?", total(pair) / 2) for pair in pairs]


def mcc(c: ml.Counts, story: ml.Story) -> Step:
    """The top, the four totals, and the root of their product."""
    top = Step("What is the top, TP × TN − FP × FN?", given(c.tp) * c.tn - given(c.fp) * c.fn)
    flagged = count(f"How many {story.items} are flagged?", given(c.tp) + c.fp)
    cleared = count(f"How many {story.items} are not flagged?", given(c.tn) + c.fn)
    positives = count(f"How many {story.positives} are there?", given(c.tp) + c.fn)
    negatives = count(f"How many {story.negatives} are there?", given(c.tn) + c.fp)
    product = Step(
        "What is the product of the four totals?", flagged * cleared * positives * negatives
    )
    bottom = Step("What is its square root?", Term(math.sqrt, product))
    return Step("Divide the top of the formula by its bottom.", top / bottom, bounds=(-1, 1))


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
