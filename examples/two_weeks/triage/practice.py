"""Fresh questions, for the drill, homework and worksheets."""

from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.learning.generator import ask_number, generator

from . import UNDER_TRIAGE_MISTAKES


@generator
def under_triage(random: Random) -> Number:
    called, missed = random.randint(40, 120), random.randint(3, 25)
    severe, patients = called + missed, random.randrange(600, 1500, 50)
    return ask_number(
        f"Of {patients} injured patients, {severe} were severely injured. The trauma team was "
        f"called for {called} of those. What is the rate of under-triage, to three decimals?",
        data=ml.Counts(tp=called, fp=0, fn=missed, tn=patients - severe),
        answer=lambda c: c.fn / severe,
        mistakes=UNDER_TRIAGE_MISTAKES,
        hints=["Under-triage is the share of the severe cases that did not get the team."],
        worked=f"{severe} − {called} = {missed} were missed, and {missed}/{severe} = "
        f"{missed / severe:.3f}.",
        why="That is 1 minus the recall.",
    )
