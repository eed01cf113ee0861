"""The lesson's sums, as steps that a learner can be led through."""

import math

from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.shared.clients import Client
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.shared.odds import Shift


def _odds(probability: float) -> Term:
    return given(probability) / (1 - given(probability))


def correction(shift: Shift, name: str = "the forecast") -> Step:
    """The lesson's four steps: to odds, the factor, the new odds, and back."""
    forecast, old, new = shift
    before = Step(
        f"What are the odds of {name}, {forecast:g}?", _odds(forecast), bounds=(0, math.inf)
    )
    factor = Step(
        f"What is the factor: the odds of the new base rate, {new:g}, divided by the odds of the "
        f"old one, {old:g}?",
        _odds(new) / _odds(old),
    )
    after = Step(f"What are the new odds: the odds of {name}, times the factor?", before * factor)
    return share("Turn the new odds back into a probability.", after / (1 + after))


def class_weight(sizes: tuple[int, int], client: Client) -> Step:
    """The odds against a positive, from the numbers of items and of positives."""
    (_, items, positive, negative), item = client, client.item
    return Step(
        f"How many {negative} {items} are there for each {positive} {item}?",
        count(f"How many {items} are {negative}?", given(sizes[0]) - sizes[1]) / sizes[1],
        bounds=(0, math.inf),
    )
