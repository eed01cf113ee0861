"""The lesson's sums, as steps that a learner can be led through."""

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.shared.from_counts import count, off_diagonal


def class_outcome(name: str, matrix: ml.ConfusionMatrix, label: str) -> list[Step]:
    """One class's "tp", "fp" or "fn", with the truth on the rows."""
    c, most = matrix.one_vs_rest(label), matrix.table.sum()
    line, size = ("column", c.flagged) if name == "fp" else ("row", c.positives)
    whole = count(f"What does the whole {label} {line} add up to?", size)
    diagonal = f"Which number is in both the {label} row and the {label} column?"
    if name == "tp":
        return [count(diagonal, c.tp, most=most, after=[whole])]
    tp = count(diagonal, c.tp)
    question = f"Without its diagonal cell, what does the {label} {line} add up to?"
    return [
        count(question, off_diagonal(matrix, label)[name], most=most, after=[tp]),
        count(question, whole - tp, most=most),
    ]


def misses_by_column(c: ml.Counts) -> Step:
    """In a table with the truth on the columns."""
    return count(
        "Of the real POIs, how many were not flagged?",
        c.fn,
        most=c.total,
        after=[count("How many people really are POIs?", given(c.fn) + c.tp)],
    )
