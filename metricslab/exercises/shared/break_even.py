"""The threshold at which a flag and no flag cost the same: its mistakes and its steps."""

from metricslab.checking import Mistake, Step
from metricslab.checking.arithmetic import Term, given, over
from metricslab.checking.slip_names import Slip
from metricslab.exercises import misconceptions
from metricslab.exercises.shared.from_counts import share

# Each takes a dict of "fp_cost" and "fn_cost".
MISTAKES = [
    Mistake(
        misconceptions.ratio_of_costs_as_threshold,
        lambda costs: over(costs["fp_cost"], costs["fn_cost"]),
        "That divides one cost by the other. The bottom of the fraction needs both costs.",
    ),
    Mistake(
        misconceptions.two_costs_exchanged,
        lambda costs: costs["fn_cost"] / (costs["fp_cost"] + costs["fn_cost"]),
        "That puts the cost of a miss on top. Should a costlier miss raise the threshold, or "
        "lower it?",
    ),
    Mistake(
        misconceptions.costs_ignored,
        lambda costs: 0.5,
        "That is the usual threshold, which is right only when the two errors cost the same.",
    ),
    Mistake(
        misconceptions.miss_cost_over_alarm_cost,
        lambda costs: costs["fn_cost"] / costs["fp_cost"],
        "That is how many false alarms one miss is worth. A threshold is a share, from 0 to 1.",
    ),
    Mistake(
        Slip.BRACKETS_BELOW,
        lambda costs: 1 + costs["fn_cost"],
        "That leaves out the brackets, so Python divides before it adds. Write the bottom as "
        "`(a + b)`.",
    ),
]


def cost_formula(alarm: Term, miss: Term) -> Step:
    """From the cost of one false alarm and the cost of one miss."""
    both = Step("What do one false alarm and one miss cost together?", alarm + miss)
    question = "What is the cost of a false alarm, divided by the two costs together?"
    return share(question, alarm / both)


def steps(costs: dict[str, int]) -> Step:
    """The score at which the two choices cost the same."""
    return cost_formula(given(costs["fp_cost"]), given(costs["fn_cost"]))
