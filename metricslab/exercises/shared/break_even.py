"""The threshold at which a flag and no flag cost the same: its mistakes and its steps."""

from metricslab.checking import Mistake, Step
from metricslab.checking.arithmetic import over
from metricslab.checking.slip_names import Slip
from metricslab.exercises import misconceptions
from metricslab.exercises.shared.from_counts import share

# Each takes a dict of "fp_cost" and "fn_cost".
MISTAKES = [
    Mistake(
        misconceptions.ratio_of_costs_as_threshold,
        lambda costs: over(costs["fp_cost"], costs["fn_cost"]),
        "That is one cost over the other. In a group at the break-even score, it is the positives "
        "over the negatives. A threshold is a share of the *whole group*, so the bottom of the "
        "fraction needs both costs.",
    ),
    Mistake(
        misconceptions.two_costs_exchanged,
        lambda costs: costs["fn_cost"] / (costs["fp_cost"] + costs["fn_cost"]),
        "That has the cost of a miss on top. In a group at the break-even score, it is the share "
        "of negatives. The more a miss costs, the more you should flag. Does that call for a "
        "higher threshold or a lower one?",
    ),
    Mistake(
        misconceptions.miss_cost_over_alarm_cost,
        lambda costs: costs["fn_cost"] / costs["fp_cost"],
        "That is how many false alarms one miss is worth. Imagine one positive among that many "
        "negatives: what share of the group is it?",
    ),
    Mistake(
        Slip.BRACKETS_BELOW,
        lambda costs: 1 + costs["fn_cost"],
        "Python divides before it adds, so `a / a + b` is `1 + b`. Put `a + b` in brackets.",
    ),
    Mistake(
        misconceptions.costs_ignored,
        lambda costs: 0.5,
        "That is the break-even score only when the two errors cost the same.",
    ),
]


def steps(costs: dict[str, int]) -> Step:
    """The score at which the two choices cost the same."""
    alarm = Step("What does one false alarm cost?", costs["fp_cost"])
    miss = Step("What does one miss cost?", costs["fn_cost"])
    both = Step("What do one false alarm and one miss cost together?", alarm + miss)
    return share("What share of the two costs together is the false alarm's?", alarm / both)
