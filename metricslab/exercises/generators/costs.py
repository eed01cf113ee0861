"""Practice on lesson 09, Costs and budgets."""

from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import costs
from metricslab.exercises.mistakes.ranking import Scores
from metricslab.exercises.workings import from_rates, from_scores


def _draw_costs(random: Random) -> tuple[str, int, int]:
    fp_cost, fn_cost = random.sample(range(1, 21), 2)
    return f"A false alarm costs {fp_cost} and a miss costs {fn_cost}.", fp_cost, fn_cost


@generator("costs")
def total_cost(id: str, random: Random) -> Number:
    scene, c = scenes.draw_scene(random), scenes.draw_counts(random)
    prices, fp_cost, fn_cost = _draw_costs(random)
    cost = partial(ml.total_cost, fp_cost=fp_cost, fn_cost=fn_cost)
    return Number(
        id,
        f"{scenes.tell_counts(random, scene, c)}\n\n{scene.convention} {prices} "
        "What do its errors cost in all?",
        data=c,
        answer=cost,
        mistakes=costs.of_total_cost(fp_cost=fp_cost, fn_cost=fn_cost),
        working=partial(from_rates.total_cost, story=scene.story, fp_cost=fp_cost, fn_cost=fn_cost),
        hints=["Find FP and FN by the headings, then give each its own price."],
        worked=f"False alarms, then misses: {c.fp} × {fp_cost} + {c.fn} × {fn_cost} = {cost(c)}.",
        why="Each error is charged at its own price, and right answers are free.",
    )


@generator("costs")
def cost_threshold(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random)
    prices, fp_cost, fn_cost = _draw_costs(random)
    return Number(
        id,
        f"{scene.classifier} flags {scene.story.positives}, and its scores are calibrated "
        f"probabilities. {prices} Which threshold costs least in the long run?",
        data={"fp_cost": fp_cost, "fn_cost": fn_cost},
        answer=lambda prices: ml.cost_threshold(**prices),
        mistakes=costs.OF_COST_THRESHOLD,
        working=from_rates.cost_threshold,
        hints=[
            "At a score of p, flagging risks a false alarm and not flagging risks a miss.",
            f"Find the p at which (1 − p) × {fp_cost} equals p × {fn_cost}.",
        ],
        worked=f"The two choices cost the same at {fp_cost} / ({fp_cost} + {fn_cost}) = "
        f"{fp_cost / (fp_cost + fn_cost):.4f}.",
        why="Above that score, flagging is the cheaper bet.",
    )


@generator("costs")
def precision_at_k(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    told, y_true, scores = scenes.draw_ranking(random, scene, size=10, shuffled=True)
    k = random.randint(3, 6)
    share = ml.precision_at_k(y_true, scores, k=k)
    return Number(
        id,
        f"{told}\n\nThere is time to check {k} of them. What is the precision at {k}?",
        data=k,
        answer=lambda k: ml.precision_at_k(y_true, scores, k=k),
        mistakes=costs.of_precision_at_k(y_true, scores),
        working=lambda k: from_scores.precision_at_k(
            Scores(y_true, scores), k, scene.story.positives
        ),
        hints=[f"Find the {k} highest scores. What share of those are {scene.positive}?"],
        worked=f"Take the scores of {sorted(scores)[-k]:.2f} or more, and count the "
        f"{scene.story.positives}: {round(share * k)}/{k} = {share:.4f}.",
        why="The budget sets the threshold, and only the order of the scores matters.",
    )
