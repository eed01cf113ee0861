"""The lesson's sums, as steps that a learner can be led through."""

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.labels.mistakes import Group, Judged
from metricslab.exercises.shared.from_counts import count, share


def chance_agreements(matrix: ml.ConfusionMatrix, row: str, column: str) -> Step:
    """Row by row, if the rater of the columns guessed. The first label is yes."""
    size, parts = matrix.table.sum(), []
    totals = zip(matrix.labels, matrix.table.sum(axis=1), matrix.table.sum(axis=0), strict=True)
    for label, in_row, in_column in totals:
        question = f"By chance, how many times would {row} and {column} both say {label}?"
        parts.append(Step(question, in_row * (given(in_column) / size)))
    question = f"By chance, how many times would {row} and {column} agree in all?"
    return Step(question, parts[0] + parts[1], bounds=(0, size))


def kappa(matrix: ml.ConfusionMatrix, row: str, column: str) -> Step:
    """In counts: the agreements above chance, over the most that there could be."""
    table = matrix.table
    agreed = count(f"How many times do {row} and {column} agree?", given(table[0, 0]) + table[1, 1])
    chance = chance_agreements(matrix, row, column)
    above = Step("How many of the agreements are above chance?", agreed - chance)
    most = Step("How many agreements are possible above chance?", table.sum() - chance)
    question = "What share of the agreements possible above chance do the raters get?"
    return Step(question, above / most, bounds=(-1, 1))


def corrected_rate(reported: Term | float, recall: Term | float, alarms: Term) -> Step:
    """How far the report lies along the way from the false positive rate to the recall."""
    start = share("What is the judge's false positive rate?", alarms)
    above = Step("How far is the reported rate above the false positive rate?", reported - start)
    whole = Step("How far is the recall above the false positive rate?", recall - start)
    return share(
        "What is (reported rate − false positive rate) / (recall − false positive rate)?",
        above / whole,
        after=[recall] if isinstance(recall, Step) else [],
    )


def ceiling(groups: list[Group]) -> Step:
    """Group by group, the labels that the more common answer matches."""
    clear, *others = (
        count(
            f"In the group of {size}, how many labels does the best answer match?",
            given(size) * max(yes, 1 - yes),
        )
        for size, yes in groups
    )
    matched = count("How many labels does the best model match in all?", sum(others, clear))
    question = "What share of all the labels does the best model match?"
    return share(question, matched / sum(n for n, _ in groups))


def true_fall(pair: tuple[Judged, Judged]) -> Step:
    """The reported fall, over the part of each change that the judge shows."""
    old, new = pair
    fall = Step("By how much did the reported rate fall?", given(old.reported) - new.reported)
    alarms = share("What is the judge's false positive rate?", 1 - given(old.specificity))
    whole = Step("How far is the recall above the false positive rate?", old.recall - alarms)
    return share("Divide the reported fall by recall minus the false positive rate.", fall / whole)
