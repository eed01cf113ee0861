"""Practice on lesson 14, Your own model."""

from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import rates
from metricslab.exercises.workings import from_counts


@generator("your_own_model")
def bare_matrix(id: str, random: Random) -> Number:
    scene, c = scenes.draw_scene(random, either_class=False), scenes.draw_counts(random)
    code = random.randint(0, 1)
    table = [[c.tn, c.fp], [c.fn, c.tp]] if code else [[c.tp, c.fn], [c.fp, c.tn]]
    return Number(
        id,
        f"In a colleague's data, {code} means {scene.positive} and {1 - code} means "
        f"{scene.negative}. scikit-learn's `confusion_matrix(y_true, y_pred)` gives `{table}`. "
        f"What share of the {scene.story.positives} does the model find?",
        data=c,
        answer=ml.recall,
        mistakes=rates.of_recall(scene.story),
        working=from_counts.rate_of("recall", scene.story),
        hints=["The truth is on the rows, and class 0 comes first. Which row do you need?"],
        worked=f"They are the row of class {code}, and its diagonal cell was found: "
        f"{c.tp} / ({c.tp} + {c.fn}) = {ml.recall(c):.4f}.",
        why="You checked which class is which before you read the table.",
    )
