"""The faults that a project can have, in its own checks and in practice."""

from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.exercises.mistakes import names

# The metric
METRIC_OF_SCORES = "a metric of scores for a question about decisions"
RECALL_ALONE = "recall with nothing to count the false alarms"
OTHER_METRIC = "a metric that does not fit the brief"

# The split
ROW_REPEATED = "a row repeated within a part"
ROWS_LEFT_OUT = "rows left out of the split"
TOO_FEW_OF_A_CLASS = "too few of a class in a part"

# The scores
DECISIONS_FOR_SCORES = "decisions in place of scores"
TOO_GOOD = "scores too good to be free of a leak"
WRONG_ROWS = "scores that do not match their rows"
OTHER_SCALE = "test scores on another scale"

# The rule for flagging
THRESHOLD_FOR_BUDGET = "a threshold in place of a budget"
OFF_BUDGET = "k that does not match the budget"
MODEL_UNUSED = "a threshold that leaves the model unused"
UNCALIBRATED = "the formula used on scores that are not calibrated"
TOO_COSTLY = "a threshold that costs far too much"
RECALL_MISSED = "a threshold below the required recall"
NO_MARGIN = "no margin on a required recall"
NEEDLESS_ALARMS = "far more false alarms than the recall needs"

# The result
OTHER_THRESHOLD = "figures from another threshold"
OTHER_FIGURES = "figures that do not follow from the predictions"
WEAKER_BASELINE = "the weaker of two baselines"
WRONG_BASELINE = "the wrong baseline"

# The interval and the claim
ONE_SIDE = "an interval for one side in place of the difference"
FIXED_BASELINE = "a fixed baseline in the interval for a difference"
OTHER_INTERVAL = "an interval that does not follow from the predictions"
TOO_BOLD = "a claim that the interval does not support"
TOO_TIMID = "a claim more timid than the interval"
OPPOSITE_CLAIM = "a claim opposite to the interval"


class Costs(NamedTuple):
    """Total costs, where the validation part and the test part have the same class sizes.

    `tested` is the model's cost on the test rows, at the threshold that was chosen.
    """

    tested: int
    at_half: int
    on_validation: int
    in_draft: int
    everybody: int
    nobody: int

    @property
    def baseline(self) -> int:
        return min(self.everybody, self.nobody)

    @property
    def saving(self) -> int:
        return self.baseline - self.tested


def of_saving(costs: Costs) -> list[Mistake]:
    """What people report when they mean the saving. A draft that is right misleads nobody."""
    weaker = "everybody" if costs.everybody > costs.nobody else "nobody"
    mistakes = [
        Mistake(
            OTHER_THRESHOLD,
            lambda c: c.baseline - c.at_half,
            "That is the saving at 0.5. Use the threshold that she chose.",
        ),
        Mistake(
            names.REPORTED_ON_TUNING_DATA,
            lambda c: c.baseline - c.on_validation,
            "That is the saving on the validation rows, which chose the threshold.",
        ),
        Mistake(
            WEAKER_BASELINE,
            lambda c: max(c.everybody, c.nobody) - c.tested,
            f"That compares the model with flagging {weaker}. The other rule with no model is "
            "cheaper, so that is the one to beat.",
        ),
        Mistake(
            WRONG_BASELINE,
            lambda c: 2 * c.baseline - c.tested,
            "That baseline is for both parts together. Use the same rows as for the model's cost.",
        ),
        Mistake(
            names.BASELINE_OVERLOOKED,
            lambda c: c.tested,
            "That is the model's cost. Compare it with the best rule that needs no model.",
        ),
    ]
    trusted = Mistake(
        OTHER_FIGURES,
        lambda c: c.baseline - c.in_draft,
        f"That uses her cost of {costs.in_draft}. Does it follow from the counts?",
    )
    return mistakes if costs.in_draft == costs.tested else [*mistakes, trusted]
