"""Practice on lesson 12, Comparing models."""

from random import Random

from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import comparing
from metricslab.exercises.workings import from_rates


@generator("comparing_models")
def luckiest_model(id: str, random: Random) -> Number:
    scene, tries = scenes.draw_scene(random), random.randint(4, 90)
    return Number(
        id,
        f"{scene.classifier} flags {scene.story.positives}. You try {tries} changes to it, none "
        "of which makes any real difference. Each comparison, independently, has a 5% chance of "
        "showing a difference by luck. What is the chance that at least one does?",
        data=tries,
        answer=lambda tries: 1 - 0.95**tries,
        mistakes=comparing.OF_ANY_FLUKE,
        working=from_rates.any_fluke,
        hints=["Start from the chance that none of them does."],
        worked=f"No such difference at all has a chance of `0.95 ** {tries}`, and the rest is "
        f"{1 - 0.95**tries:.4f}.",
        why="Try enough ideas on one test set, and one of them will look good.",
    )
