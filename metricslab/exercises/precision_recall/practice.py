"""Practice on lesson 03, Precision and recall."""

from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor
from metricslab.checking.markup import listed
from metricslab.core.wording import sentence_case
from metricslab.exercises import misconceptions
from metricslab.exercises.precision_recall.concerns import CONCERNS
from metricslab.exercises.shared import rates, scenarios
from metricslab.exercises.shared.one_metric import of_counts, rate
from metricslab.learning.generator import generator, pick_one

precision = of_counts(
    "precision",
    "precision",
    ml.precision,
    rates.of_precision,
    rate("precision"),
    "TP / (TP + FP)",
    "That is the share of its flags that are right.",
)


recall = of_counts(
    "recall",
    "recall",
    ml.recall,
    rates.of_recall,
    rate("recall"),
    "TP / (TP + FN)",
    "That is the share of the real positives that it finds.",
)


specificity = of_counts(
    "specificity",
    "specificity",
    ml.specificity,
    rates.of_specificity,
    rate("specificity"),
    "TN / (TN + FP)",
    "That is the share of the real negatives that it clears.",
)


false_positive_rate = of_counts(
    "false_positive_rate",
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
    ("precision", "recall"): misconceptions.precision_recall_exchanged,
    ("recall", "precision"): misconceptions.precision_recall_exchanged,
    ("precision", "specificity"): misconceptions.specificity_for_precision,
    ("precision", "accuracy"): misconceptions.accuracy_for_precision,
    ("recall", "accuracy"): misconceptions.accuracy_for_recall,
    (_FALSE_POSITIVE_RATE, "precision"): misconceptions.fp_over_all_flagged,
}
# The shares in which 1 is perfect.
_SUCCESS_RATES = ["precision", "recall", "specificity"]


@generator
def metric_for_the_question(random: Random) -> Choice:
    concerns = random.choice(CONCERNS)
    scenario, story = concerns.scenario, concerns.scenario.story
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
        "precision": f"the flagged {story.items}, and gives the share that are {scenario.positive}",
        "recall": f"the {story.positives}, and gives the share that are flagged",
        "specificity": f"the {story.negatives}, and gives the share that are not flagged",
        _FALSE_POSITIVE_RATE: f"the {story.negatives}, and gives the share that are flagged",
        "accuracy": f"all the {scenario.items}, and gives the share that are labelled rightly",
    }
    metrics = ["precision", "recall", of_negatives, "accuracy"]
    (wanted,) = random.choices(metrics, [3, 3, 3, 1])
    return pick_one(
        f"{scenario.classifier} flags {story.positives}, and has been tested on "
        f"{random.randrange(2000, 10000, 500):,} typical {scenario.items}. Someone asks: "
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
        hints=[
            f"Each metric is a share of one group. Which {scenario.items} is the question about?"
        ],
        worked=f"Like the question, {wanted} starts from {meanings[wanted]}.",
        why="To choose a metric, first find the group that the question is a share of.",
    )


@generator
def with_empty_cells(random: Random) -> Choice:
    scenario, metric = (
        scenarios.draw_scenario(random, either_class=False),
        random.choice(_SUCCESS_RATES),
    )
    part, rest = rates.CELLS[metric]
    counts = dict(vars(scenarios.draw_counts(random)))
    elsewhere = random.choice([cell for cell in counts if cell not in (part, rest)])
    between = "between 0 and 1"
    empty_cells = {"0": [part], "1": [rest], "undefined": [part, rest], between: [elsewhere]}
    (right,) = random.choices(list(empty_cells), [2, 2, 3, 2])
    counts |= dict.fromkeys(empty_cells[right], 0)
    top, bottom = counts[part], counts[part] + counts[rest]
    group = rates.whole_of(metric, scenario.story)
    formula = f"{part.upper()} / ({part.upper()} + {rest.upper()})"
    claims = {
        "0": f"That says that there are some {group}, and the model is wrong about them all.",
        "1": f"That says that there are some {group}, and the model is right about them all.",
        "undefined": f"{sentence_case(metric)} is undefined only when there are no {group} at all.",
        between: f"That says that the model is right about only some of the {group}.",
    }
    taken_for_undefined = {
        "0": misconceptions.zero_as_undefined,
        "1": misconceptions.perfect_score_as_undefined,
        between: misconceptions.any_empty_cell_as_undefined,
    }

    def name(option: str) -> str:
        if option == "undefined":
            return taken_for_undefined[right]
        return (
            misconceptions.zero_over_zero_as_number
            if right == "undefined" and option != between
            else ""
        )

    def worded(option: str) -> str:
        return f"It is {option}" if option in ("undefined", between) else f"It is exactly {option}"

    return pick_one(
        f"{scenario.classifier} looks for {scenario.story.positives}. In one small test, it had "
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


@generator
def review_the_function(random: Random) -> Choice:
    scenario, metric = (
        scenarios.draw_scenario(random, either_class=False),
        random.choice(_SUCCESS_RATES),
    )
    part, rest = rates.CELLS[metric]
    bottom = random.choice([f"{part} + {rest}", f"{rest} + {part}"])
    nothing = "Nothing: it is right for all counts"
    error = "It stops with an error for some counts"
    # For each verdict: the guard that earns it, a call that shows it, and the mistake behind it.
    versions = {
        nothing: ((bottom, "math.nan"), (0, 0), ""),
        error: (None, (0, 0), misconceptions.zero_over_zero_unguarded),
        f"It returns 0 when {metric} is undefined": (
            (bottom, "0"),
            (0, 0),
            misconceptions.zero_over_zero_as_number,
        ),
        f"It returns nan when {metric} is 0": (
            (part, "math.nan"),
            (0, 5),
            misconceptions.zero_as_undefined,
        ),
        f"It returns nan when {metric} is 1": (
            (rest, "math.nan"),
            (5, 0),
            misconceptions.perfect_score_as_undefined,
        ),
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
        f"{scenario.classifier} looks for {scenario.story.positives}. A colleague wrote this "
        f"function to report its {metric} from two counts. It should return `math.nan` when "
        f"{metric} is undefined, and the right number otherwise.\n\n```python\n{code}\n```\n\n"
        "What is wrong with it?",
        right=right,
        wrong=[distractor(option) for option in versions if option != right],
        hints=["Follow the code for the counts (0, 5), then (5, 0), and then (0, 0)."],
        worked=f"For the counts (0, 5), (5, 0) and (0, 0), it should give 0, 1 and `math.nan`. "
        f"Here {listed([trace(0, 5), trace(5, 0), trace(0, 0)])}."
        + (" In Python, dividing by 0 stops with an error." if right == error else ""),
        why="A function like this must test the whole bottom of the fraction, and return "
        "`math.nan` only when that is 0.",
    )
