"""Practice on lesson 11, Uncertainty."""

from random import Random

from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import intervals
from metricslab.exercises.workings import from_rates


@generator("uncertainty")
def sample_size(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    parts, one_in = random.choice([5, 10, 20, 25, 40, 50, 100]), random.randint(3, 25)
    return Number(
        id,
        f"{scene.classifier} flags {scene.story.positives}, and 1 in {one_in} {scene.items} is "
        f"{scene.positive}. You want to know its recall to within {1 / parts:g} either way. "
        f"By the rule that a share of n is known to within 1 / √n, how many {scene.items} must "
        "the test set have?",
        data=intervals.Plan(margin=1 / parts, prevalence=1 / one_in),
        answer=intervals.items_needed,
        mistakes=intervals.OF_ITEMS_NEEDED,
        working=lambda plan: from_rates.items_needed(plan, scene.story.positives, scene.items),
        hints=["Recall is a share of the positives, so first find how many of those you need."],
        worked=f"The margin is 1/{parts}, so you need {parts**2} positives, and "
        f"{parts**2} × {one_in} = {parts**2 * one_in}.",
        why="Only the positives count towards recall's n.",
    )
