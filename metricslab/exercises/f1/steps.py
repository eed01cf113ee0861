"""The lesson's sums, as steps that a learner can be led through."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.shared.from_counts import cells, count, share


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
