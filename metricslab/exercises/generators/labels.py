"""Practice on lesson 16, Labels from people or a model."""

from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.checking.arithmetic import given
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import judging
from metricslab.exercises.workings import from_labels

_RATERS = ["Ana", "Ben", "Carla", "Dev", "Eva", "Farid"]


_JUDGED = [
    ("a chatbot's answers", "rude"),
    ("summaries", "misleading"),
    ("translations", "wrong"),
    ("product reviews", "fake"),
    ("support tickets", "urgent"),
]


@generator("labels")
def kappa_of_two_raters(id: str, random: Random) -> Number:
    scene = scenes.draw_scene(random, either_class=False)
    row, column = random.sample(_RATERS, 2)
    in_row, in_column = random.sample(range(10, 46, 5), 2)
    most = min(in_row, in_column)
    both = random.randrange(most // 2 + 1, most)
    table = [[both, in_row - both], [in_column - both, 100 - in_row - in_column + both]]
    matrix = ml.ConfusionMatrix(table, ["yes", "no"])
    agreed, chance = both + table[1][1], from_labels.chance_agreements(matrix, row, column).value
    rows: list[list[object]] = [["", f"{column}: yes", f"{column}: no"]]
    rows += [[f"{row}: yes", *table[0]], [f"{row}: no", *table[1]]]
    return Number(
        id,
        f"{row} and {column} each say whether 100 {scene.items} are {scene.positive}.\n\n"
        f"{scenes.table(rows)}\n\nWhat is their kappa?",
        data=matrix,
        answer=ml.cohen_kappa,
        mistakes=judging.OF_KAPPA,
        working=partial(from_labels.kappa, row=row, column=column),
        hints=[
            "Add up each row and each column.",
            f"For chance agreement, multiply each row's total by {column}'s share of that answer.",
        ],
        worked=f"They agree on {agreed}, and chance would give {chance:g}: "
        f"({agreed} − {chance:g}) / (100 − {chance:g}) = {ml.cohen_kappa(matrix):.4f}.",
        why="Kappa counts only the agreement that is above chance.",
    )


@generator("labels")
def rate_behind_a_judge(id: str, random: Random) -> Number:
    items, fault = random.choice(_JUDGED)
    recall, alarms = random.randrange(60, 96, 5), random.randint(3, 20)
    reported = random.randint(alarms + 3, recall - 10)
    judged = judging.Judged(reported / 100, recall / 100, (100 - alarms) / 100)
    return Number(
        id,
        f"A language model reads {items}, and flags {reported}% of them as {fault}. Against "
        f"people's labels, its recall is {recall}% and its specificity is {100 - alarms}%. "
        "What is the corrected rate?",
        data=judged,
        answer=lambda j: j.corrected,
        mistakes=judging.OF_CORRECTED_RATE,
        working=lambda j: from_labels.corrected_rate(
            j.reported, j.recall, 1 - given(j.specificity)
        ),
        hints=[
            f"What would it report if none were {fault}? And if all were {fault}?",
            f"Find how far {reported}% lies along the way between those two.",
        ],
        worked=f"Its false positive rate is {alarms}%. In percentage points: "
        f"({reported} − {alarms}) / ({recall} − {alarms}) = {judged.corrected:.4f}.",
        why="At that true rate, its right flags and its false alarms add up to what it reported.",
    )
