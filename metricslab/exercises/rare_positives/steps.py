"""The lesson's sums, as steps that a learner can be led through."""

import math

from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.shared.clients import Client
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.shared.odds import Shift


def _odds(name: str, probability: float) -> Step:
    value = given(probability) / (1 - given(probability))
    return Step(f"What are the odds of {name}, {probability:g}?", value, bounds=(0, math.inf))


def correction(shift: Shift, name: str = "the forecast") -> Step:
    """To odds, times the factor, and back."""
    before = _odds(name, shift.forecast)
    factor = Step(
        "What is the factor: the new base rate's odds, divided by the old one's?",
        _odds("the new base rate", shift.new_rate) / _odds("the old base rate", shift.old_rate),
    )
    after = Step(f"What are the odds of {name}, times the factor?", before * factor)
    return share("Turn the new odds into a probability.", after / (1 + after))


def class_weight(sizes: tuple[int, int], client: Client) -> Step:
    """The odds against a positive, from the numbers of items and of positives."""
    (_, items, positive, negative), item = client, client.item
    positives = count(f"How many are {positive}?", sizes[1])
    return Step(
        f"How many {negative} {items} are there for each {positive} {item}?",
        count(f"How many {items} are {negative}?", sizes[0] - positives) / sizes[1],
        bounds=(0, math.inf),
    )
