"""A generator that asks for one metric of a drawn confusion matrix."""

from collections.abc import Callable
from random import Random
from typing import Any

import metricslab as ml
from metricslab.checking import Mistake, Number, Step
from metricslab.exercises.shared import from_counts, scenarios
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL
from metricslab.learning.generator import Generator, ask_number

_COUNTS_FIRST = "Read the words with care, and write down TP, FP, FN and TN first."


def of_counts(
    name: str,
    words: str,
    metric: Callable[[ml.Counts], Any],
    mistakes: Callable[[ml.Story], list[Mistake]],
    working: Callable[[ml.Counts, ml.Story], Step | list[Step]],
    formula: str,
    why: str,
) -> Generator:
    """Ask for one metric of a drawn matrix. `formula` is written over TP, FP, FN and TN."""

    def recipe(random: Random) -> Number:
        scenario, c = scenarios.draw_scenario(random), scenarios.draw_counts(random)
        filled = formula
        for outcome, count in vars(c).items():
            filled = filled.replace(outcome.upper(), str(count))
        return ask_number(
            f"{scenarios.tell_counts(random, scenario, c)}\n\n{scenario.convention} "
            f"What is the {words}? {AS_A_DECIMAL}",
            data=c,
            answer=metric,
            mistakes=mistakes(scenario.story),
            working=lambda c: working(c, scenario.story),
            hints=[_COUNTS_FIRST, f"The formula is {formula}."],
            worked=f"TP is {c.tp}, FP is {c.fp}, FN is {c.fn} and TN is {c.tn}, "
            f"so {formula} is {filled} = {metric(c):.4f}.",
            why=why,
        )

    return Generator(name, recipe)


def rate(name: str) -> Callable[[ml.Counts, ml.Story], Step]:
    return lambda c, story: from_counts.rate_of(name, story)(c)
