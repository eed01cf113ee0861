"""The lesson's sums, as steps that a learner can be led through."""

import math

from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.shared.from_counts import count
from metricslab.exercises.your_own_model.mistakes import Pair


def break_even(pair: Pair, lower: str) -> Step:
    """The extra false alarms, over the misses avoided. `lower` names the lower threshold."""
    high, low = pair
    return Step(
        "How many extra false alarms are there for each miss avoided?",
        count(f"How many more false alarms does {lower} give?", given(low.fp) - high.fp)
        / count(f"How many misses does {lower} avoid?", given(high.fn) - low.fn),
        bounds=(0, math.inf),
    )
