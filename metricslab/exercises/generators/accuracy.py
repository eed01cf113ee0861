"""Practice on lesson 01, Accuracy, and where it fails."""

from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import rates
from metricslab.exercises.workings import from_counts


@generator("accuracy")
def share_correct(id: str, random: Random) -> Number:
    scene, c = scenes.draw_scene(random), scenes.draw_counts(random)
    story = scene.story
    return Number(
        id,
        f"{scene.classifier} looks for {story.positives}. Out of {c.total} {scene.items}, it flags "
        f"{c.tp} that are {scene.positive} and {c.fp} that are not. It lets {c.fn} "
        f"{story.positives} go unflagged. What is its accuracy?",
        data=c,
        answer=ml.accuracy,
        mistakes=rates.of_accuracy(story),
        working=from_counts.accuracy,
        hints=["There are two ways to be wrong.", "Take both kinds of error away from the total."],
        worked=f"Leaving out the errors, ({c.total} − {c.fp} − {c.fn}) / {c.total} = "
        f"{ml.accuracy(c):.4f}.",
        why="Everything that is not one of the two errors is correct.",
    )


@generator("accuracy")
def baseline(id: str, random: Random) -> Number:
    scene, total = scenes.draw_scene(random, either_class=False), random.randrange(200, 2001, 50)
    rare = random.randint(total // 50, total // 5)
    return Number(
        id,
        f"{scene.classifier} will be tested on {total} {scene.items}, of which {rare} are "
        f"{scene.positive}. What accuracy would it get by flagging none of them?",
        data=ml.Counts(tp=0, fp=0, fn=rare, tn=total - rare),
        answer=ml.accuracy,
        mistakes=[*rates.of_accuracy(scene.story), rates.COIN_TOSS],
        working=from_counts.accuracy,
        hints=[f"Flagging nothing is right about all the {scene.story.negatives}."],
        worked=f"Leaving out its errors, ({total} − {rare}) / {total} = {1 - rare / total:.4f}.",
        why="That is the baseline, which any real model's accuracy must be set beside.",
    )
