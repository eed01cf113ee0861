"""Practice on base rates, costs and groups."""

from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Mistake, Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import costs, names, prevalence, rates
from metricslab.exercises.mistakes.ranking import Scores
from metricslab.exercises.workings import from_counts, from_rates, from_scores


@generator("base_rates")
def precision_in_a_crowd(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    percents = random.randrange(60, 96, 5), random.randrange(70, 96, 5), random.randint(5, 30)
    test = prevalence.Screening(percents[0] / 100, percents[1] / 100, percents[2] / 100, 10_000)
    tp, fp = round(test.counts.tp), round(test.counts.fp)
    return Number(
        id,
        f"{scene.classifier} looks for {scene.story.positives}, with a sensitivity of "
        f"{test.sensitivity:.0%} and a specificity of {test.specificity:.0%}. Where it is used, "
        f"{test.prevalence:.0%} of {scene.items} are {scene.positive}. What share of the "
        f"{scene.items} that it flags really are {scene.positive}?",
        data=test,
        answer=lambda test: ml.precision(test.counts),
        mistakes=prevalence.OF_PRECISION,
        working=partial(from_rates.precision_in_a_crowd, story=scene.story),
        hints=[
            f"Picture 10,000 {scene.items}, and split them into the two classes.",
            "Count the flags in each class.",
        ],
        worked=f"Among 10,000 there are {tp} right flags and {fp} false alarms: "
        f"{tp} / ({tp} + {fp}) = {tp / (tp + fp):.4f}.",
        why="Precision depends on the crowd as well as on the test.",
    )


@generator("base_rates")
def false_alarms_in_a_crowd(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    percents = random.randrange(60, 96, 5), random.randrange(70, 96, 5), random.randint(1, 20)
    size = random.randrange(2_000, 10_001, 2_000)  # which keeps every count whole
    test = prevalence.Screening(percents[0] / 100, percents[1] / 100, percents[2] / 100, size)
    negatives, fp = round(test.counts.negatives), round(test.counts.fp)
    return Number(
        id,
        f"{scene.classifier} looks for {scene.story.positives}, with a sensitivity of "
        f"{test.sensitivity:.0%} and a specificity of {test.specificity:.0%}. It is used on "
        f"{size:,} {scene.items}, of which {test.prevalence:.0%} are {scene.positive}. How many "
        "false alarms should you expect?",
        data=test,
        answer=lambda test: round(test.counts.fp),
        mistakes=prevalence.OF_FALSE_ALARMS,
        working=partial(from_rates.false_alarms, story=scene.story),
        hints=[
            f"Split the crowd first. How many of the {scene.items} are {scene.negative}?",
            "Specificity is the share of those that it clears. It flags the rest.",
        ],
        worked=f"It flags {1 - test.specificity:.0%} of the {scene.story.negatives}: "
        f"{negatives} × {1 - test.specificity:.2f} = {fp}.",
        why="False alarms come only from the real negatives, so the sensitivity plays no part.",
    )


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


@generator("fairness")
def rate_in_a_group(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    groups = {name: scenes.draw_counts(random) for name in ("north", "south")}
    asked, other = random.sample(list(groups), 2)
    c, rest = groups[asked], groups[other]
    rows = [["region", "TP", "FP", "FN", "TN"]]
    rows += [[name, *vars(counts).values()] for name, counts in groups.items()]
    return Number(
        id,
        f"{scene.classifier} flags {scene.story.positives} in two regions.\n\n{scenes.table(rows)}"
        f"\n\nWhat share of the {asked}'s {scene.story.negatives} does it flag?",
        data=c,
        answer=ml.false_positive_rate,
        mistakes=[
            *rates.of_false_positive_rate(scene.story),
            Mistake(
                names.GROUPS_POOLED,
                lambda c: (c.fp + rest.fp) / (c.negatives + rest.negatives),
                "That is both regions together, which hides any gap between them.",
            ),
        ],
        working=from_counts.rate_of("the false positive rate", scene.story),
        hints=[f"Use only the {asked}'s row. Which two cells hold its real negatives?"],
        worked=f"That is the {asked}'s false positive rate: {c.fp} / ({c.fp} + {c.tn}) = "
        f"{ml.false_positive_rate(c):.4f}.",
        why=f"In the {other}, the same rate is {ml.false_positive_rate(rest):.2f}.",
    )
