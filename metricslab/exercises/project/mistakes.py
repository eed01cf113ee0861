"""The lesson's wrong ways to an answer, each a formula over the data."""

from typing import NamedTuple

from metricslab.checking import Mistake
from metricslab.exercises import misconceptions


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
            misconceptions.baseline_overlooked,
            lambda c: c.tested,
            "That is the model's cost. Compare it with the best rule that needs no model.",
        ),
        Mistake(
            misconceptions.weaker_of_two_baselines,
            lambda c: max(c.everybody, c.nobody) - c.tested,
            f"That compares the model with flagging {weaker}. The other rule with no model is "
            "cheaper, so beat that one.",
        ),
        Mistake(
            misconceptions.reported_on_tuning_data,
            lambda c: c.baseline - c.on_validation,
            "That is the saving on the validation rows, which chose the threshold. Use the test "
            "rows.",
        ),
        Mistake(
            misconceptions.other_threshold,
            lambda c: c.baseline - c.at_half,
            "That is the saving at 0.5. Use the threshold that she chose.",
        ),
        Mistake(
            misconceptions.wrong_baseline,
            lambda c: 2 * c.baseline - c.tested,
            "That takes the baseline's cost on both parts together. Use the same rows as for the "
            "model's cost.",
        ),
    ]
    trusted = Mistake(
        misconceptions.other_figures,
        lambda c: c.baseline - c.in_draft,
        f"That uses her cost of {costs.in_draft}. Does it follow from the counts?",
    )
    return mistakes if costs.in_draft == costs.tested else [trusted, *mistakes]
