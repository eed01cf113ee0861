"""Practice on lesson 13, Fairness."""

from random import Random

import metricslab as ml
from metricslab.checking import Mistake, Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import names, rates
from metricslab.exercises.workings import from_counts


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
