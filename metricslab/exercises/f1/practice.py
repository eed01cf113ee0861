"""Practice on lesson 05, F1 and other single numbers."""

import math
from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor, Number
from metricslab.checking.markup import listed
from metricslab.exercises import misconceptions
from metricslab.exercises.f1 import mistakes, steps
from metricslab.exercises.shared import balanced_accuracy as balanced
from metricslab.exercises.shared import jobs, scenarios
from metricslab.exercises.shared.one_metric import of_counts
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL, MODELS
from metricslab.learning.generator import ask_number, generator, pick_one

f1_score = of_counts(
    "f1_score",
    "F1 score",
    ml.f1,
    lambda _: mistakes.OF_F1,
    steps.f_score,
    "2 × TP / (2 × TP + FP + FN)",
    "That is the harmonic mean of its precision and recall.",
)


f2_score = of_counts(
    "f2_score",
    "F-beta score with β = 2",
    partial(ml.fbeta, beta=2),
    lambda _: mistakes.of_fbeta(2),
    partial(steps.f_score, beta=2),
    "5 × TP / (5 × TP + 4 × FN + FP)",
    "With β = 2, recall has more weight than precision.",
)


balanced_accuracy = of_counts(
    "balanced_accuracy",
    "balanced accuracy",
    ml.balanced_accuracy,
    lambda _: balanced.MISTAKES,
    balanced.steps,
    "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    "Each class has the same weight, whatever its size.",
)


@generator
def f1_from_a_report(random: Random) -> Number:
    scenario, c = scenarios.draw_scenario(random, either_class=False), scenarios.draw_counts(random)
    return ask_number(
        f"{scenario.classifier} looks for {scenario.story.positives}. It was tested on {c.total} "
        f"{scenario.items}, of which {c.positives} were {scenario.positive}. It flagged "
        f"{c.flagged}, and {c.tp} of those flags were right. What is its F1? {AS_A_DECIMAL}",
        data=c,
        answer=ml.f1,
        mistakes=mistakes.OF_F1_FROM_COUNTS,
        working=partial(steps.f_score, story=scenario.story),
        hints=[
            "First find TP, FP and FN. The flags are TP + FP, and the real positives are TP + FN.",
            "The formula is 2 × TP / (2 × TP + FP + FN).",
        ],
        worked=f"TP is {c.tp}. FP is {c.flagged} − {c.tp} = {c.fp}, and FN is {c.positives} − "
        f"{c.tp} = {c.fn}. So F1 is 2 × {c.tp} / (2 × {c.tp} + {c.fp} + {c.fn}) = {ml.f1(c):.4f}.",
        why="F1 needs only the right flags, the false alarms and the misses.",
    )


@generator
def mcc_score(random: Random) -> Number | None:
    scenario = scenarios.draw_scenario(random)
    tp, fp, fn, tn = random.sample(range(2, 26), 4)
    top, totals = tp * tn - fp * fn, [tp + fp, tn + fn, tp + fn, tn + fp]
    if top < 0 and random.random() < 0.8:
        return None
    c, product = ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn), math.prod(totals)
    return ask_number(
        f"{scenarios.tell_counts(random, scenario, c)}\n\n{scenario.convention} What is the "
        "Matthews correlation coefficient (MCC)? Give three decimals.",
        data=c,
        answer=ml.mcc,
        mistakes=mistakes.OF_MCC,
        working=partial(steps.mcc, story=scenario.story),
        hints=[
            "The top is TP × TN − FP × FN.",
            "For the bottom, multiply TP + FP, TN + FN, TP + FN and TN + FP. Then take the square "
            "root.",
        ],
        worked=f"TP is {tp}, FP is {fp}, FN is {fn} and TN is {tn}. "
        f"The top is {tp} × {tn} − {fp} × {fn}, which is {top}. "
        f"The product of the four totals is {' × '.join(map(str, totals))} = {product:,}. "
        f"Divide the top by the square root of that, to get {ml.mcc(c):.4f}.".replace("-", "−"),
        why="MCC uses all four counts. It is 0 for flags that are no better than chance.",
    )


@generator
def highest_f1(random: Random) -> Choice | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    # In percent, so that equal means are exactly equal.
    pairs = {model: random.sample(range(15, 100, 5), 2) for model in MODELS}
    f1 = {model: 2 * p * r / (p + r) / 100 for model, (p, r) in pairs.items()}
    _, second, best = sorted(MODELS, key=f1.__getitem__)
    by_mean = max(MODELS, key=lambda model: sum(pairs[model]))
    if f1[best] - f1[second] < 0.02 or len({sum(pair) for pair in pairs.values()}) < len(MODELS):
        return None
    if by_mean == best and random.random() < 0.95:  # the two means nearly always agree
        return None

    def distractor(model: str) -> Distractor:
        p, r = (share / 100 for share in pairs[model])
        fact = f"Its F1 is 2 × {p:g} × {r:g} / ({p:g} + {r:g}) = {f1[model]:.3f}"
        if model == by_mean:
            return Distractor(
                model,
                f"It has the highest plain mean, but F1 is nearer to the smaller number. {fact}.",
                misconceptions.f1_as_plain_mean,
            )
        return Distractor(model, f"{fact}, and another model's is higher.")

    rows = [[model, *(f"{share / 100:.2f}" for share in pair)] for model, pair in pairs.items()]
    return pick_one(
        f"Three models look for {scenario.story.positives}, and were tested on the same "
        f"{scenario.items}.\n\n{scenarios.table([['', 'precision', 'recall'], *rows])}\n\n"
        "Which has the highest F1?",
        right=best,
        wrong=[distractor(model) for model in MODELS if model != best],
        hints=["F1 is 2 × P × R / (P + R), where P is precision and R is recall."],
        worked=f"By 2 × P × R / (P + R), the three F1s are "
        f"{listed([f'{value:.3f}' for value in f1.values()])}.",
        why="In F1, one high number does not make up for one low number.",
    )


@generator
def beta_for_the_job(random: Random) -> Choice:
    job = jobs.draw_job(random)
    low, high = f"β = {random.choice([0.25, 0.5])}", f"β = {random.choice([2, 3])}"
    effects = {
        low: "gives more weight to precision, and so to avoiding false alarms",
        "β = 1": "gives the same weight to precision and to recall",
        high: "gives more weight to recall, and so to avoiding misses",
    }
    right = {"false alarm": low, "neither": "β = 1", "miss": high}[job.worse]

    def name(option: str) -> str:
        if job.worse == "neither":
            return ""
        return misconceptions.f1_for_f_beta if option == "β = 1" else misconceptions.beta_reversed

    return pick_one(
        f"{job.told}\n\nYou will sort {random.randrange(10, 65, 5)} versions of the model by "
        "their F-beta. Which of these values of β suits the job best?",
        right=right,
        wrong=[
            Distractor(option, f"That {effect}. {job.weigh_the_errors}", name(option))
            for option, effect in effects.items()
            if option != right
        ],
        hints=[job.weigh_the_errors, "A β above 1 favours recall, and a β below 1 precision."],
        worked=f"{job.verdict} F-beta with {right} {effects[right]}.",
        why=f"{job.verdict} That β {effects[right]}.",
    )


@generator
def above_its_baseline(random: Random) -> Choice | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    best = random.choice(MODELS)
    metrics = random.sample(["F1", "F1", random.choice(["balanced accuracy", "accuracy"])], 3)
    rows, values, baselines = [], {}, {}
    for model, metric in zip(MODELS, metrics, strict=True):
        share = random.randrange(10, 90, 5) / 100
        baseline, how = {
            "F1": (
                2 * share / (share + 1),
                f"flagging everything has precision {share:g} and recall 1, which gives an F1 of",
            ),
            "accuracy": (
                max(share, 1 - share),
                "giving everything the more common label has an accuracy of",
            ),
            "balanced accuracy": (0.5, "giving everything one label has a balanced accuracy of"),
        }[metric]
        gap = random.randint(8, 25) if model == best else -random.randint(2, 6)
        values[model] = round(baseline + gap / 100, 2)
        baselines[model] = f"On {model}'s set, {how} {baseline:.2f}."
        rows.append([model, f"{share:.0%}", metric, f"{values[model]:.2f}"])
    if values[best] > 0.97 or (values[best] == max(values.values()) and random.random() < 0.6):
        return None
    headings = ["", f"share really {scenario.positive}", "metric", "result"]
    return pick_one(
        f"Three models look for {scenario.story.positives}. Each was tested on a different set of "
        f"{scenario.items}.\n\n{scenarios.table([headings, *rows])}\n\nOnly one result is better "
        "than you could get on the same set by flagging everything or by flagging nothing. Which?",
        right=best,
        wrong=[
            Distractor(
                model,
                f"{baselines[model]} That is more than the model's {values[model]:.2f}.",
                misconceptions.baseline_overlooked if values[model] > values[best] else "",
            )
            for model in MODELS
            if model != best
        ],
        hints=[
            "Work out each metric for flagging everything, and for flagging nothing.",
            "Flagging everything has a recall of 1. Its precision is the share of real positives.",
        ],
        worked=f"{' '.join(baselines.values())} Only {best} is above its baseline.",
        why="Each metric has its own baseline, and most depend on how common the positives are.",
    )
