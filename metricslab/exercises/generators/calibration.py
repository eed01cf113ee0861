"""Practice on lesson 08, Calibration."""

from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import forecasts, ranking
from metricslab.exercises.workings import from_scores


@generator("calibration")
def brier_score(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=4)
    gaps = [f"{abs(score - truth):.2f}" for score, truth in zip(scores, y_true, strict=True)]
    return Number(
        id,
        f"{told}\n\nEach score is a probability of “{scene.positive}”. What is the Brier score?",
        data=ranking.Scores(y_true, scores),
        answer=lambda data: ml.brier(*data),
        mistakes=forecasts.OF_BRIER,
        working=from_scores.brier,
        hints=[f"Write 1 for {scene.positive} and 0 for {scene.negative}, and find each gap."],
        worked=f"The mean squared gap is ({' + '.join(f'{gap} × {gap}' for gap in gaps)}) / 4 = "
        f"{ml.brier(y_true, scores):.4f}.",
        why="That is the mean squared gap. Saying 0.5 every time would score 0.25.",
    )


@generator("calibration")
def log_loss(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=4)
    chances = [f"{s if truth else 1 - s:.2f}" for s, truth in zip(scores, y_true, strict=True)]
    return Number(
        id,
        f"{told}\n\nEach score is a probability of “{scene.positive}”. What is the log loss? "
        "You will need `math.log`, or *ln* on a calculator.",
        data=ranking.Scores(y_true, scores),
        answer=lambda data: ml.log_loss(*data),
        mistakes=forecasts.OF_LOG_LOSS,
        working=from_scores.log_loss,
        hints=[
            "Write down the chance that each score gave to what really happened. For the "
            f"{scene.story.negatives}, that is 1 minus the score.",
            "Each penalty is `-math.log(chance)`. Take their mean.",
        ],
        worked=f"The chances given to what happened are {', '.join(chances[:-1])} and "
        f"{chances[-1]}. The mean of `-math.log(chance)` is {ml.log_loss(y_true, scores):.4f}.",
        why="That is the mean penalty. Saying 0.5 every time would score 0.69.",
    )
