"""Practice on lesson 03, Precision and recall."""

from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor
from metricslab.checking.markup import listed
from metricslab.core.wording import sentence_case
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.concerns import CONCERNS
from metricslab.exercises.generators.generator import generator, pick_one
from metricslab.exercises.generators.one_metric import of_counts, rate
from metricslab.exercises.mistakes import names, rates

precision = of_counts(
    "precision",
    "precision_recall",
    "precision",
    ml.precision,
    rates.of_precision,
    rate("precision"),
    "TP / (TP + FP)",
    "That is the share of its flags that are right.",
)


recall = of_counts(
    "recall",
    "precision_recall",
    "recall",
    ml.recall,
    rates.of_recall,
    rate("recall"),
    "TP / (TP + FN)",
    "That is the share of the real positives that it finds.",
)


specificity = of_counts(
    "specificity",
    "precision_recall",
    "specificity",
    ml.specificity,
    rates.of_specificity,
    rate("specificity"),
    "TN / (TN + FP)",
    "That is the share of the real negatives that it clears.",
)


false_positive_rate = of_counts(
    "false_positive_rate",
    "precision_recall",
    "false positive rate",
    ml.false_positive_rate,
    rates.of_false_positive_rate,
    rate("the false positive rate"),
    "FP / (FP + TN)",
    "That is the share of the real negatives that it flags.",
)


_FALSE_POSITIVE_RATE = "the false positive rate"
# By the metric that is wanted and the metric that is picked.
_MIX_UPS = {
    ("precision", "recall"): names.PRECISION_RECALL_EXCHANGED,
    ("recall", "precision"): names.PRECISION_RECALL_EXCHANGED,
    ("precision", "specificity"): names.SPECIFICITY_FOR_PRECISION,
    ("precision", "accuracy"): names.ACCURACY_FOR_PRECISION,
    ("recall", "accuracy"): names.ACCURACY_FOR_RECALL,
    (_FALSE_POSITIVE_RATE, "precision"): names.FALSE_POSITIVES_OVER_FLAGGED,
}
# The shares in which 1 is perfect.
_SUCCESS_RATES = ["precision", "recall", "specificity"]


@generator("precision_recall")
def metric_for_the_question(id: str, random: Random) -> Choice:
    concerns = random.choice(CONCERNS)
    scene, story = concerns.scene, concerns.scene.story
    # Each of these gives the other, so only one is on offer.
    of_negatives = random.choice(["specificity", _FALSE_POSITIVE_RATE])
    questions = {
        "precision": concerns.precision,
        "recall": concerns.recall,
        "specificity": concerns.specificity,
        _FALSE_POSITIVE_RATE: concerns.false_positive_rate,
        "accuracy": concerns.accuracy,
    }
    meanings = {
        "precision": f"the flagged {scene.items}, and gives the share that are {scene.positive}",
        "recall": f"the {story.positives}, and gives the share that are flagged",
        "specificity": f"the {story.negatives}, and gives the share that are not flagged",
        _FALSE_POSITIVE_RATE: f"the {story.negatives}, and gives the share that are flagged",
        "accuracy": f"all the {scene.items}, and gives the share that are labelled rightly",
    }
    metrics = ["precision", "recall", of_negatives, "accuracy"]
    (wanted,) = random.choices(metrics, [3, 3, 3, 1])
    return pick_one(
        id,
        random,
        f"{scene.classifier} flags {story.positives}, and has been tested on "
        f"{random.randrange(2000, 10000, 500):,} typical {scene.items}. Someone asks: "
        f"“{questions[wanted]}”\n\nWhich metric answers that question?",
        right=sentence_case(wanted),
        wrong=[
            Distractor(
                sentence_case(metric),
                f"{sentence_case(metric)} starts from {meanings[metric]}. Which group does this "
                "question start from?",
                _MIX_UPS.get((wanted, metric), ""),
            )
            for metric in metrics
            if metric != wanted
        ],
        hints=[f"Each metric is a share of one group. Which {scene.items} is the question about?"],
        worked=f"Like the question, {wanted} starts from {meanings[wanted]}.",
        why="To choose a metric, first find the group that the question is a share of.",
    )


@generator("precision_recall")
def with_empty_cells(id: str, random: Random) -> Choice:
    scene, metric = scenes.draw_scene(random, either_class=False), random.choice(_SUCCESS_RATES)
    part, rest = rates.CELLS[metric]
    counts = dict(vars(scenes.draw_counts(random)))
    elsewhere = random.choice([cell for cell in counts if cell not in (part, rest)])
    between = "between 0 and 1"
    empty_cells = {"0": [part], "1": [rest], "undefined": [part, rest], between: [elsewhere]}
    (right,) = random.choices(list(empty_cells), [2, 2, 3, 2])
    counts |= dict.fromkeys(empty_cells[right], 0)
    top, bottom = counts[part], counts[part] + counts[rest]
    group = rates.whole_of(metric, scene.story)
    formula = f"{part.upper()} / ({part.upper()} + {rest.upper()})"
    claims = {
        "0": f"That says that there are some {group}, and the model is wrong about them all.",
        "1": f"That says that there are some {group}, and the model is right about them all.",
        "undefined": f"{sentence_case(metric)} is undefined only when there are no {group} at all.",
        between: f"That says that the model is right about only some of the {group}.",
    }
    taken_for_undefined = {
        "0": names.ZERO_UNDEFINED,
        "1": names.PERFECT_UNDEFINED,
        between: names.EMPTY_CELL_UNDEFINED,
    }

    def name(option: str) -> str:
        if option == "undefined":
            return taken_for_undefined[right]
        return names.ZERO_OVER_ZERO if right == "undefined" and option != between else ""

    def worded(option: str) -> str:
        return f"It is {option}" if option in ("undefined", between) else f"It is exactly {option}"

    return pick_one(
        id,
        random,
        f"{scene.classifier} looks for {scene.story.positives}. In one small test, it had "
        f"{listed([f'{cell.upper()} {count}' for cell, count in counts.items()])}. "
        f"What can you say about its {metric}?",
        right=worded(right),
        wrong=[
            Distractor(worded(option), f"{claim} Write out the fraction.", name(option))
            for option, claim in claims.items()
            if option != right
        ],
        hints=[f"The formula is {formula}. What is on top, and what is on the bottom?"],
        worked=f"{sentence_case(metric)} is {formula}. Here that is {top}/{bottom}, which is "
        f"{right}.",
        why="A share is undefined when the bottom of its fraction is 0, and only then.",
    )


@generator("precision_recall")
def review_the_function(id: str, random: Random) -> Choice:
    scene, metric = scenes.draw_scene(random, either_class=False), random.choice(_SUCCESS_RATES)
    part, rest = rates.CELLS[metric]
    bottom = random.choice([f"{part} + {rest}", f"{rest} + {part}"])
    nothing = "Nothing: it is right for all counts"
    error = "It stops with an error for some counts"
    # For each verdict: the guard that earns it, a call that shows it, and the mistake behind it.
    versions = {
        nothing: ((bottom, "math.nan"), (0, 0), ""),
        error: (None, (0, 0), names.UNGUARDED),
        f"It returns 0 when {metric} is undefined": ((bottom, "0"), (0, 0), names.ZERO_OVER_ZERO),
        f"It returns nan when {metric} is 0": ((part, "math.nan"), (0, 5), names.ZERO_UNDEFINED),
        f"It returns nan when {metric} is 1": ((rest, "math.nan"), (5, 0), names.PERFECT_UNDEFINED),
    }
    right = random.choice(list(versions))
    guard, _, fault = versions[right]
    lines = ["import math", "", f"def {metric}({part}, {rest}):"]
    if guard:
        lines += [f"    if {guard[0]} == 0:", f"        return {guard[1]}"]
    code = "\n".join([*lines, f"    return {part} / ({bottom})"])

    def trace(top: int, other: int) -> str:
        """What the function does with these two counts."""
        call, values = f"`{metric}({top}, {other})`", {part: top, rest: other, bottom: top + other}
        if guard and values[guard[0]] == 0:
            return f"{call} returns `{guard[1]}`"
        return f"{call} returns {top / (top + other):g}" if top + other else f"{call} divides by 0"

    def distractor(option: str) -> Distractor:
        if option == nothing:
            advice = f"Try it with `{part}` at 0, then with `{rest}` at 0, and then with both at 0."
            return Distractor(option, f"It works for most counts, but not for all. {advice}", fault)
        call = f"`{metric}{versions[option][1]}`"
        return Distractor(option, f"That would show in {call}. Follow that call, line by line.")

    return pick_one(
        id,
        random,
        f"{scene.classifier} looks for {scene.story.positives}. A colleague wrote this function to "
        f"report its {metric} from two counts. It should return `math.nan` when {metric} is "
        f"undefined, and the right number otherwise.\n\n```python\n{code}\n```\n\n"
        "What is wrong with it?",
        right=right,
        wrong=[distractor(option) for option in versions if option != right],
        hints=["Follow the code for the counts (0, 5), then (5, 0), and then (0, 0)."],
        worked=f"For the counts (0, 5), (5, 0) and (0, 0), it should give 0, 1 and `math.nan`. "
        f"Here {listed([trace(0, 5), trace(5, 0), trace(0, 0)])}."
        + " In Python, dividing by 0 stops with an error."
        * (right == error),
        why="A function like this must test the whole bottom of the fraction, and return "
        "`math.nan` only when that is 0.",
    )
