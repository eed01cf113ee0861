"""The lesson's sums, as steps that a learner can be led through."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.shared.from_counts import cells, count, share
from metricslab.exercises.shared.rates import CELLS, whole_of
from metricslab.exercises.uncertainty.mistakes import Plan
from metricslab.exercises.uncertainty.printed_intervals import Cuts, Gap


def group_size(metric: str, c: ml.Counts, story: ml.Story) -> Step:
    """The bottom of the metric's fraction."""
    part, rest = (cells(c, story)[cell] for cell in CELLS[metric])
    question = f"Count the {whole_of(metric, story)}. How many are there in all?"
    return count(question, part + rest, most=c.total)


def recall_lower_end(c: ml.Counts, story: ml.Story, low: float) -> Step:
    """Recall as two counts, and then their row of the table."""
    question = "Find the row for recall's two counts. What is its lower end?"
    return share(question, low, after=[group_size("recall", c, story)])


def smallest_gap(gap: Gap, difference: str) -> Step:
    """The measured difference, and then the interval around it."""
    measured = Step(
        f"What is the measured gap in recall, {difference}?", gap.measured, bounds=(-1, 1)
    )
    question = "Find the interval for that difference. What is its lower end?"
    return Step(question, gap.difference[0], bounds=(-1, 1), after=[measured])


def bootstrap_width(cuts: Cuts) -> Step:
    """The two cuts, and the distance between them."""
    tail = share("What share of the redraws does each end lose, as a decimal?", cuts.tail / 100)
    low = share("What is the lower end?", cuts.values[cuts.tail], after=[tail])
    high = share("What is the upper end?", cuts.values[100 - cuts.tail], after=[low])
    return share("What is the upper end minus the lower end?", high - low)


def items_needed(plan: Plan, positives: str, items: str) -> Step:
    """First the positives, and then everyone."""
    squared = Step("What is the margin, squared?", given(plan.margin) ** 2)
    needed = Step(f"How many {positives} do you need: 1 over the margin squared?", 1 / squared)
    question = f"How many {items} does it take to hold enough {positives}?"
    return Step(question, needed / plan.prevalence, bounds=(1, math.inf))
