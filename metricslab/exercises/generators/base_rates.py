"""Practice on lesson 06, Base rates."""

from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.generators.one_metric import of_counts, rate
from metricslab.exercises.mistakes import prevalence, rates
from metricslab.exercises.workings import from_rates

npv = of_counts(
    "npv",
    "base_rates",
    "negative predictive value (NPV)",
    ml.npv,
    rates.of_npv,
    rate("NPV"),
    "TN / (TN + FN)",
    "That is how often its all-clear is right.",
)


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
