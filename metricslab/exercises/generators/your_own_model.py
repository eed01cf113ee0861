"""Practice on lesson 14, Your own model."""

import math
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import metricslab as ml
from metricslab.checking import Choice, Distractor, Mistake, Number, Step
from metricslab.checking.arithmetic import given, over
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.clients import draw_client
from metricslab.exercises.generators.generator import generator, pick_one
from metricslab.exercises.mistakes import names, own_model, rates
from metricslab.exercises.workings import from_counts
from metricslab.exercises.workings.from_counts import count, share

# What a model sorts, one of those, and four classes in alphabetical order.
_SORTED = [
    ("photographs of animals", "photograph", ["cat", "dog", "fox", "rabbit"]),
    ("photographs of fruit", "photograph", ["apple", "lemon", "pear", "plum"]),
    ("messages by topic", "message", ["billing", "delivery", "repairs", "returns"]),
    ("pieces of waste", "piece", ["glass", "metal", "paper", "plastic"]),
    ("letters by language", "letter", ["Dutch", "French", "Polish", "Spanish"]),
]
# In place of feedback that is about a function.
_OF_ONE_SCORE = {
    own_model.COLUMN_ONE: "That is from column 1, the second column. It belongs to the second "
    "class in `model.classes_`, which is not the positive class here.",
    own_model.LABEL_AS_COLUMN: "That uses the label itself as a column number. Look up where the "
    "label stands in `model.classes_`.",
    names.ROW_COLUMN_EXCHANGED: "That takes a row for the class and a column for the item. It is "
    "the other way round: each row is one item, and adds up to 1.",
}


@generator("your_own_model")
def bare_matrix(id: str, random: Random) -> Number:
    scene, c = scenes.draw_scene(random, either_class=False), scenes.draw_counts(random)
    code = random.randint(0, 1)
    table = [[c.tn, c.fp], [c.fn, c.tp]] if code else [[c.tp, c.fn], [c.fp, c.tn]]
    return Number(
        id,
        f"In a colleague's data, {code} means {scene.positive} and {1 - code} means "
        f"{scene.negative}. scikit-learn's `confusion_matrix(y_true, y_pred)` gives `{table}`. "
        f"What share of the {scene.story.positives} does the model find? {scenes.AS_A_DECIMAL}",
        data=c,
        answer=ml.recall,
        mistakes=rates.of_recall(scene.story),
        working=from_counts.rate_of("recall", scene.story),
        hints=["The truth is on the rows, and class 0 comes first. Which row do you need?"],
        worked=f"Take the row of class {code}. Those on the diagonal were found: "
        f"{c.tp} / ({c.tp} + {c.fn}) = {ml.recall(c):.4f}.",
        why="You checked which class is which before you read the table.",
    )


def _in_row(mistake: Mistake, row: int, data: tuple[Any, ...]) -> float:
    """One item's score, out of those that the mistake gives."""
    return float(mistake.formula(*data)[row])


def _draw_chances(random: Random) -> list[float]:
    """Four probabilities that add up to 1."""
    cuts = [0, *sorted(random.sample(range(2, 99), 3)), 100]
    return [(high - low) / 100 for low, high in pairwise(cuts)]


@generator("your_own_model")
def score_from_a_table(id: str, random: Random) -> Number | None:
    items, item, words = random.choice(_SORTED)
    row, place = random.sample(range(4), 2)
    chances = [_draw_chances(random) for _ in range(4)]
    classes: list[str] | list[int] = words
    wanted = f"“{words[place]}”"
    if has_codes := random.random() < 0.6:
        classes = [1, 2, 3, 4]
        wanted += f", which has the label {classes[place]}"
    answer = chances[row][place]
    mistakes = [
        Mistake(m.name, partial(_in_row, m, row), _OF_ONE_SCORE.get(m.name, m.feedback))
        for m in own_model.OF_COLUMN
        if (m.name != own_model.COLUMN_ONE or place != 1)
        and (m.name != own_model.LABEL_AS_COLUMN or (has_codes and place < 3))
    ]
    data = chances, classes, classes[place]
    # For the label 1, column 1 and the label's own column are the same mistake twice.
    if len({m.formula(data) for m in mistakes}) < len(mistakes) - (classes[place] == 1):
        return None
    printed = ",\n ".join(f"[{', '.join(f'{p:.2f}' for p in line)}]" for line in chances)
    column = count("Counting from 0, which column is the positive class's?", place, most=3)
    return Number(
        id,
        f"A scikit-learn model sorts {items}, and `model.classes_` is `{classes}`. For four new "
        f"{item}s, `model.predict_proba` gives this table.\n\n```\n[{printed}]\n```\n\n"
        f"The positive class is {wanted}. What is the score of the "
        f"{('first', 'second', 'third', 'fourth')[row]} {item}?",
        data=data,
        answer=lambda data: float(own_model.scores_for(*data)[row]),
        mistakes=mistakes,
        working=lambda _: share(
            f"What is in that column of the {item}'s row?", answer, after=[column]
        ),
        hints=[
            f"There is a row for each {item}, and a column for each class.",
            "The columns are in the order of `model.classes_`. Where is the positive class in it?",
        ],
        worked=f"Counting from 0, the positive class is at position {place} of `model.classes_`, "
        f"and the {item} is row {row}. In row {row}, column {place} holds {answer:.2f}.",
        why="You found the column by looking the class up, and not by habit.",
    )


@generator("your_own_model")
def mixed_up_classes(id: str, random: Random) -> Number | None:
    client = draw_client(random)
    c = ml.Counts(
        tp=random.randint(15, 70),
        fp=random.randint(2, 12),
        fn=random.randint(5, 25),
        tn=random.randint(80, 190),
    )
    rivals = sorted([ml.specificity(c), ml.precision(c), ml.npv(c), ml.accuracy(c)])
    if min(high - low for low, high in pairwise(rivals)) < 0.011:
        return None
    found = count(f"How many {client.positives} does it call {client.positive}?", c.tp)
    missed = count(f"How many {client.positives} does it call {client.negative}?", c.fn)
    start = f"Start from all the {client.items} that really are {client.positive}."
    return Number(
        id,
        f"{client.wish} By mistake, a colleague tests her model with “{client.negative}” as the "
        f"positive class. She gets TP {c.tn}, FP {c.fn}, FN {c.fp} and TN {c.tp}. What share of "
        f"the {client.positives} does her model call {client.positive}? {scenes.AS_A_DECIMAL}",
        data=c,
        answer=ml.recall,
        mistakes=[
            Mistake(
                names.WRONG_POSITIVE_CLASS,
                lambda c: over(c.tn, c.negatives),
                f"That is her own recall: the share of the {client.negatives} that it gets right. "
                f"Which two of her counts hold the {client.positives}?",
            ),
            Mistake(
                names.PRECISION_RECALL_EXCHANGED,
                lambda c: over(c.tp, c.flagged),
                f"That is a share of the {client.items} that it calls {client.positive}. {start}",
            ),
            Mistake(
                own_model.OTHER_PRECISION,
                lambda c: over(c.tn, c.tn + c.fn),
                f"That is her precision: how often “{client.negative}” is right. {start}",
            ),
            Mistake(
                names.ACCURACY_FOR_RECALL,
                lambda c: over(c.tp + c.tn, c.total),
                f"That is the accuracy, which mixes both classes. {start}",
            ),
            Mistake(
                names.COMPLEMENT,
                lambda c: over(c.fn, c.positives),
                f"That is the share of the {client.positives} that it calls {client.negative}.",
            ),
        ],
        working=lambda _: share(
            f"What share of the {client.positives} does it call {client.positive}?",
            found / count(f"How many {client.positives} are there, in all?", found + missed),
        ),
        hints=[
            f"In her counts, the {client.positives} are the real negatives.",
            "A real negative is either a TN or an FP. Which of those did the model get right?",
        ],
        worked=f"The {client.positives} are her TN and her FP, and the TN were called "
        f"{client.positive}: {c.tp} / ({c.tp} + {c.fn}) = {ml.recall(c):.4f}.",
        why=f"Her own recall of {ml.specificity(c):.2f} is about the {client.negatives}.",
    )


@generator("your_own_model")
def cost_of_a_miss(id: str, random: Random) -> Number:
    client = draw_client(random)
    alarms, misses = random.randint(2, 15), random.randint(2, 7)
    avoided, price = random.randint(2, 8), random.randint(2, 15)
    extra = avoided * price
    higher = ml.Counts(tp=0, fp=alarms, fn=misses + avoided, tn=0)
    lower = ml.Counts(tp=avoided, fp=alarms + extra, fn=misses, tn=0)
    low, high = sorted(random.sample(range(10, 75, 5), 2))
    rows: list[list[object]] = [["threshold", "false alarms", "misses"]]
    rows += [[f"{t / 100:.2f}", c.fp, c.fn] for t, c in [(low, lower), (high, higher)]]
    return Number(
        id,
        f"{client.model} Here are its errors at two thresholds, on the same {client.items}."
        f"\n\n{scenes.table(rows)}\n\nA false alarm costs 1. What would a miss have to cost, for "
        "the two thresholds to have the same total cost?",
        data=(higher, lower),
        answer=own_model.break_even,
        mistakes=own_model.of_break_even(
            "the higher threshold", "the lower threshold", f"some {client.positives}"
        ),
        working=lambda _: Step(
            "How many extra false alarms are there for each miss avoided?",
            count(
                "How many more false alarms does the lower threshold give?",
                given(lower.fp) - higher.fp,
            )
            / count("How many misses does it avoid?", given(higher.fn) - lower.fn),
            bounds=(0, math.inf),
        ),
        hints=[
            "How many more false alarms does the lower threshold give? How many fewer misses?",
            "Divide the extra false alarms by the misses avoided.",
        ],
        worked="Divide the extra false alarms by the misses avoided: "
        f"({lower.fp} − {higher.fp}) / ({higher.fn} − {lower.fn}) = {price}.",
        why="If a miss costs more than that, the lower threshold is cheaper.",
    )


@generator("your_own_model")
def way_to_a_threshold(id: str, random: Random) -> Choice:
    client, miss = draw_client(random), random.randint(4, 20)
    formula = f"Use the cost formula, 1 / (1 + {miss})"
    tune = "Take the cheapest on the validation data"
    score = random.choice([20, 30, 40])
    if random.random() < 0.5:
        positives = random.randint(6, 14)
        scores = (
            f"In years of records, about {score}% of the {client.items} with a score of "
            f"{score / 100:g} were {client.positive}. Its other scores match just as well."
        )
        right = formula
        rival = Distractor(
            tune,
            f"One or two of those {positives} {client.positives} would decide the threshold. What "
            "do the years of records tell you about the scores?",
            own_model.TUNED_ON_FEW,
        )
        worked = f"The scores are calibrated, and {positives} positives are too few for tuning."
    else:
        positives, real = random.randrange(600, 3000, 50), random.randint(2, 6)
        scores = random.choice(
            [
                f"Its scores run from −{real} to {real}.",
                f"In years of records, about {real}% of the {client.items} with a score of "
                f"{score / 100:g} were {client.positive}. Its other scores show a similar pattern.",
            ]
        )
        right = tune
        rival = Distractor(
            formula,
            "The formula takes each score to be the real chance of a positive. Is that true here?",
            own_model.FORMULA_UNCALIBRATED,
        )
        worked = (
            f"The scores are not calibrated, and {positives:,} positives are enough to tune on."
        )
    return pick_one(
        id,
        random,
        f"{client.model} {scores} A false alarm costs 1 and a miss costs {miss}. The validation "
        f"data and the test data each hold {positives:,} {client.positives}. What is the best way "
        "to choose the threshold?",
        right=right,
        wrong=[
            rival,
            Distractor(
                "Take the cheapest on the test data",
                "If the test data chooses the threshold, what is left to measure the result on?",
                names.TUNED_ON_TEST,
            ),
            Distractor(
                "Take the one with the best AUC on the validation data",
                "AUC judges the ranking. It is the same wherever you put the threshold.",
                own_model.AUC_FOR_THRESHOLD,
            ),
            Distractor(
                "Keep the usual 0.5",
                f"That makes no use of the costs, and here a miss costs {miss} times as much.",
                names.COSTS_IGNORED,
            ),
        ],
        hints=["Are the scores calibrated? And how many positives are there to tune on?"],
        worked=worked,
        why="The formula needs calibrated scores. Tuning needs many positives.",
    )


def _interval(part: int, whole: int) -> str:
    return "{:.2f} to {:.2f}".format(*ml.wilson_interval(part, whole))


@generator("your_own_model")
def claim_to_defend(id: str, random: Random) -> Choice | None:
    client = draw_client(random)
    positives, negatives = random.randint(40, 70), random.randint(80, 130)
    # The test shows errors of one kind only, and so the other kind has a perfect record.
    if random.random() < 0.5:
        metric, whole, among = "recall", positives, client.positives
        unseen, others = "raises a false alarm", f"{negatives} {client.negatives}"
        record = f"raised no false alarm among {others}"
    else:
        metric, whole, among = "specificity", negatives, client.negatives
        unseen, others = (
            f"misses a {client.positive} {client.item}",
            f"{positives} {client.positives}",
        )
        record = f"missed none of the {others}"
    tuned, tested = (whole - errors for errors in random.sample(range(2, whole // 3), 2))
    if not 0.07 < abs(tuned - tested) / whole < 0.2 or (tuned < tested and random.random() < 0.5):
        return None
    verb, rare = "flagged" if metric == "recall" else "cleared", random.randint(1, 3)
    like = f"On {client.items} like these"
    return pick_one(
        id,
        random,
        f"{client.model} Its threshold was tuned on validation data, where it {verb} {tuned} of "
        f"the {whole} {among} (95% interval {_interval(tuned, whole)}). On the test data, it "
        f"{verb} {tested} of {whole} ({_interval(tested, whole)}), and it {record}. Which "
        "sentence should go in the report?",
        right=f"{like}, its {metric} is probably {_interval(tested, whole)}",
        wrong=[
            Distractor(
                f"{like}, its {metric} is probably {_interval(tuned, whole)}",
                f"That is the interval for {tuned} of {whole}. Which data chose the threshold?",
                names.REPORTED_ON_TUNING_DATA,
            ),
            Distractor(
                f"{like}, it never {unseen}",
                f"It made no such error on {others}. A test of that size can easily fail to show "
                "an error that happens 1 time in 100.",
                own_model.PERFECT_RECORD,
            ),
            Distractor(
                f"Where only {rare}% of {client.items} are {client.positive}, its precision is "
                "probably about as high as in the test",
                f"In the test, {positives / (positives + negatives):.0%} were {client.positive}. "
                "Where positives are rare, even a few false alarms pull precision down.",
                names.STRETCHED_BEYOND_DATA,
            ),
        ],
        hints=[
            "Which data played no part in choosing the threshold?",
            f"Does the sentence allow for luck? Is it about {client.items} like those in the test?",
        ],
        worked=f"Only the test data is new. There, {metric} is {tested} of {whole}. The other "
        "sentences use the validation data, ignore luck, or are about another base rate.",
        why="It comes from the test data, it allows for luck, and it says what it is about.",
    )
