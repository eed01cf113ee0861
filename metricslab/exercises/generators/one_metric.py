"""A generator that asks for one metric of a drawn confusion matrix."""

from collections.abc import Callable
from random import Random
from typing import Any

import metricslab as ml
from metricslab.checking import Mistake, Number, Step
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import Generator
from metricslab.exercises.workings import from_counts

_COUNTS_FIRST = "Read the words with care, and write down TP, FP, FN and TN first."


def of_counts(
    name: str,
    lesson: str,
    words: str,
    metric: Callable[[ml.Counts], Any],
    mistakes: Callable[[ml.Story], list[Mistake]],
    working: Callable[[ml.Counts, ml.Story], Step | list[Step]],
    formula: str,
    why: str,
) -> Generator:
    """Ask for one metric of a drawn matrix. `formula` is written over TP, FP, FN and TN."""

    def recipe(id: str, random: Random) -> Number:
        scene, c = scenes.draw_scene(random), scenes.draw_counts(random)
        filled = formula
        for outcome, count in vars(c).items():
            filled = filled.replace(outcome.upper(), str(count))
        return Number(
            id,
            f"{scenes.tell_counts(random, scene, c)}\n\n{scene.convention} "
            f"What is the {words}? {scenes.AS_A_DECIMAL}",
            data=c,
            answer=metric,
            mistakes=mistakes(scene.story),
            working=lambda c: working(c, scene.story),
            hints=[_COUNTS_FIRST, f"The formula is {formula}."],
            worked=f"TP is {c.tp}, FP is {c.fp}, FN is {c.fn} and TN is {c.tn}, "
            f"so {formula} is {filled} = {metric(c):.4f}.",
            why=why,
        )

    return Generator(name, lesson, recipe)


def rate(name: str) -> Callable[[ml.Counts, ml.Story], Step]:
    return lambda c, story: from_counts.rate_of(name, story)(c)
