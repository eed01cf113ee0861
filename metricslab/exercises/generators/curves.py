"""Practice on lesson 07, ROC and precision-recall curves."""

from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import ranking
from metricslab.exercises.workings import from_scores


@generator("curves")
def auc(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=random.randint(6, 8))
    wins = [y_true[place:].count(0) for place, truth in enumerate(y_true) if truth]
    return Number(
        id,
        f"{told}\n\nWhat is its AUC, with “{scene.positive}” as the positive class?",
        data=ranking.Scores(y_true, scores),
        answer=lambda data: ml.roc_auc(*data),
        mistakes=ranking.OF_AUC,
        working=lambda data: from_scores.auc(data, scene.story),
        hints=[
            "AUC is the share of (positive, negative) pairs in which the positive scores higher.",
            "For each positive, count the negatives below it.",
        ],
        worked="Count the negatives below each positive, and divide by the number of pairs: "
        f"({' + '.join(map(str, wins))}) / ({y_true.count(1)} × {y_true.count(0)}) = "
        f"{ml.roc_auc(y_true, scores):.4f}.",
        why="That is the share of pairs that it puts in the right order.",
    )


@generator("curves")
def average_precision(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=random.randint(6, 8))
    places = [place for place, truth in enumerate(y_true, 1) if truth]
    steps = " + ".join(f"{found}/{place}" for found, place in enumerate(places, 1))
    return Number(
        id,
        f"{told}\n\nWhat is its average precision for “{scene.positive}”?",
        data=ranking.Scores(y_true, scores),
        answer=lambda data: ml.average_precision(*data),
        mistakes=ranking.OF_AVERAGE_PRECISION,
        working=lambda data: from_scores.average_precision(data, scene.story),
        hints=["Go down the list. At each positive, note the precision so far."],
        worked="The mean of the precisions at the positives is "
        f"({steps}) / {len(places)} = {ml.average_precision(y_true, scores):.4f}.",
        why="Each positive counts at the precision with which it is found.",
    )
