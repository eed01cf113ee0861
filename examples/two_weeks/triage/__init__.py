"""The exercises, in the order in which the lesson asks them."""

import metricslab as ml
from metricslab.checking import Choice, Distractor, Mistake, Number
from metricslab.learning import misconceptions_of

misconceptions = misconceptions_of(__file__)
audit = ml.Counts(tp=68, fp=102, fn=12, tn=818)

# A mistake is a formula, so practice.py can use the same ones on other numbers.
UNDER_TRIAGE_MISTAKES = [
    Mistake(
        misconceptions.out_of_all_patients,
        lambda c: c.fn / c.total,
        lambda c: f"That is {c.fn} out of all {c.total} patients. Ask only about the severe cases.",
    ),
    Mistake(
        "the calls counted in place of the misses",
        ml.recall,
        "That is the share of the severe cases that did get the team. Count the others.",
    ),
]

under_triage = Number(
    "under_triage",
    "In this audit, what is the rate of under-triage?",
    data=audit,
    answer=lambda c: c.fn / (c.tp + c.fn),
    mistakes=UNDER_TRIAGE_MISTAKES,
    hints=["How many patients were severely injured? How many of them did not get the team?"],
    worked="68 + 12 = 80 were severely injured, and 12 did not get the team: 12/80 = 0.15.",
    why="That is 1 minus the recall.",
)

over_triage = Number(
    "over_triage",
    "And what is the rate of over-triage?",
    data=audit,
    answer=lambda c: c.fp / (c.tp + c.fp),
    mistakes=[
        Mistake(
            misconceptions.wrong_group_for_over_triage,
            ml.false_positive_rate,
            "That is a share of the less injured. This audit asks about the team's calls.",
        ),
    ],
    hints=["How many times was the team called?"],
    worked="The team was called 68 + 102 = 170 times, 102 of them needlessly: 102/170 = 0.6.",
    why="That is 1 minus the precision.",
)

stricter_rule = Choice(
    "stricter_rule",
    "The rule is changed to need two warning signs in place of one. What can under-triage do?",
    options=["rise", "fall"],
    answer="rise",
    mistakes=[
        Distractor(
            "fall",
            "Everyone who was missed is still missed, and so is each severe case with one sign.",
            misconceptions.rule_moved_the_wrong_way,
        )
    ],
    hints=["Think of a severely injured patient who shows just one sign."],
    worked="Severe cases with one sign used to get the team, and now they do not.",
    why="A higher threshold gives fewer false alarms, but more misses.",
)

EXERCISES = [under_triage, over_triage, stricter_rule]
