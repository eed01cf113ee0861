"""Workings for what an interval rests on, and for reading one from a table."""

import metricslab as ml
from metricslab.checking import Step
from metricslab.exercises.mistakes.printed_intervals import Cuts, Gap
from metricslab.exercises.mistakes.rates import CELLS, whole_of
from metricslab.exercises.workings.from_counts import cells, count, share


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
