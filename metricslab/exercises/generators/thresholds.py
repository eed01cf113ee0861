"""Practice on lesson 04, Thresholds."""

from random import Random

import metricslab as ml
from metricslab.checking import Mistake, Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import names, rates
from metricslab.exercises.workings import from_counts


@generator("thresholds")
def at_a_threshold(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=10)
    at = ml.sweep(y_true, scores).at
    threshold = random.choice([score for score, truth in zip(scores, y_true, strict=True) if truth])
    metric, mistakes, whole, words = random.choice(
        [
            (ml.precision, rates.of_precision, at(threshold).flagged, "flagged"),
            (ml.recall, rates.of_recall, sum(y_true), f"really {scene.positive}"),
        ]
    )
    strict = Mistake(
        names.STRICT_COMPARISON,
        lambda t: metric(at(t + 1e-9)),
        "That leaves out the score that is exactly on the threshold. It is flagged too.",
    )
    caught = at(threshold).tp
    return Number(
        id,
        f"{told}\n\nWith the threshold at {threshold:.2f}, what is its {metric.__name__} for "
        f"“{scene.positive}”?",
        data=threshold,
        answer=lambda t: metric(at(t)),
        mistakes=[strict, *(mistake.after(at) for mistake in mistakes(scene.story))],
        working=lambda t: from_counts.rate_of(metric.__name__, scene.story)(at(t)),
        hints=["Draw a line under the last score that is at least the threshold, then count."],
        worked=f"Of the {whole} that are {words}, the true positives make up "
        f"{caught}/{whole} = {caught / whole:.4f}.",
        why="The threshold fixes the four counts, and the counts fix every metric.",
    )
