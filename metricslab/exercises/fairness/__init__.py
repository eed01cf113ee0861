"""The exercises: metrics by group, why they cannot all be equal, and what labels leave out."""

from functools import cache
from typing import Any

import numpy as np

import metricslab as ml
from metricslab import datasets
from metricslab.checking import (
    Choice,
    Condition,
    Distractor,
    Function,
    Goal,
    Mistake,
    Number,
    Prediction,
)
from metricslab.checking.mistake import reworded
from metricslab.checking.slip_names import Slip
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.fairness import mistakes, steps
from metricslab.exercises.shared import answers, rates

_earners = ml.Story(items="women", positives="high earners", negatives="lower earners")
_charged = ml.Story(items="people", positives="people charged", negatives="people not charged")
_defendants = ml.Story(
    items="Black defendants",
    positives="Black defendants charged again",
    negatives="Black defendants not charged again",
)


@cache
def _curve(group: str) -> ml.Sweep:
    people = datasets.census().validation
    members = people.take(people.groups == group)
    return ml.sweep(members.y_true, members.scores)


warm_up_rarer_crowd = Choice(
    "warm_up_rarer_crowd",
    """A test flags 90% of sick people and 10% of healthy ones. It moves from a town with 100
    sick and 100 healthy people, to one with 10 sick and 190 healthy. Its false positive rate ____,
    and its precision ____.""",
    options=["rises", "stays the same", "falls"],
    answer=["stays the same", "falls"],
    mistakes=[
        Distractor(
            [None, "stays the same"],
            "There are fewer sick people to catch, and more healthy ones to flag by mistake. "
            "What does that do to the mix among the flagged?",
            misconceptions.base_rate_ignored,
        ),
        Distractor(
            ["rises", None],
            "More of the *flags* are false, but this rate is a share of the healthy people. Is a "
            "healthy person now more likely to be flagged?",
            misconceptions.fp_over_all_flagged,
        ),
    ],
    hints=[
        "One is a share of the healthy people. The other is a share of the flagged people.",
        "In the first town, it flags 90 sick people and 10 healthy ones. Count the second town's.",
    ],
    worked="""The false positive rate is 10/100 and then 19/190, so it stays at 0.1. Precision falls
    from 90/(90 + 10) to 9/(9 + 19).""",
    why="Two groups of people can have different base rates too, just as two towns can.",
    core=True,
)

_likeliest, *_others = (
    m.after(lambda group: _curve(group).at(0.5)) for m in rates.of_recall(_earners)
)

census_women_recall = Number(
    "census_women_recall",
    "What is the model's recall for women?",
    data="women",
    answer=lambda group: ml.recall(_curve(group).at(0.5)),
    mistakes=[
        _likeliest,
        Mistake(
            misconceptions.wrong_group,
            lambda _: ml.recall(_curve("men").at(0.5)),
            "That is the men's recall. The women's table is the second one.",
        ),
        *_others,
        Mistake(
            misconceptions.group_over_everyone,
            lambda group: (
                _curve(group).at(0.5).tp / sum(_curve(g).at(0).positives for g in ("men", "women"))
            ),
            "That divides by the high earners of both groups. Stay inside the women's table.",
        ),
    ],
    working=lambda group: steps.flagged_in_row(
        _curve(group).at(0.5).tp, _curve(group).at(0.5).fn, "women who are high earners"
    ),
    hints=["How many of the women really are high earners? How many of those were flagged?"],
    worked="It finds 92 of the 170 women who are high earners: 92 / (92 + 78) = 0.541.",
    why="Nearly half of the women who are high earners get no invitation.",
    core=True,
)


fairness_complaints = Choice(
    "fairness_complaints",
    """Two people complain about a fraud detector. Ann says: “Honest customers from my town get
    blocked more often than honest customers from yours.” She wants equal ____. Ben says: “When it
    blocks someone from my town, it is more often wrong than when it blocks someone from yours.” He
    wants equal ____.""",
    options=["flag rates", "false positive rates", "recall", "precision"],
    answer=["false positive rates", "precision"],
    mistakes=[
        Distractor(
            ["precision", None],
            "Ann starts from people who really are honest. Is that a row or a column?",
            misconceptions.fp_over_all_flagged,
        ),
        Distractor(
            [None, "false positive rates"],
            "Ben starts from the people who were blocked. Is that a row or a column?",
            misconceptions.fp_over_all_flagged,
        ),
        Distractor(
            ["flag rates", None],
            "A flag rate counts everyone who is blocked, honest or not. Does Ann?",
        ),
        Distractor(
            ["recall", None],
            "Recall is a share of the real positives, who here are the fraudsters.",
            misconceptions.wrong_positive_class,
        ),
    ],
    hints=["For each complaint, ask which people are on the bottom of the fraction."],
    worked="""Ann's share is of the honest customers, FP / (FP + TN). Ben's is of the blocked ones,
    FP / (FP + TP), which is 1 minus precision.""",
    why="Both are complaining about the same false alarms, but they divide by different totals.",
    core=True,
)


two_hospitals_gap = Choice(
    "two_hospitals_gap",
    """A model finds 80 of the 100 sick patients in hospital A, and 66 of the 100 in hospital B.
    Compute the 95% interval for the gap. What does it say about the model's true recall?""",
    options={
        "same": "It is the same in both hospitals, apart from luck",
        "a_lot": "It is higher in hospital A, and by at least 0.1",
        "a_little": "It is higher in hospital A, but perhaps only a little",
        "unknown": "It may be higher in hospital A, or in hospital B",
    },
    answer="a_little",
    mistakes=[
        Distractor(
            "same",
            "An interval can never show that a gap is exactly 0. Does this one even include 0?",
            misconceptions.no_proof_as_no_gap,
        ),
        Distractor(
            "a_lot",
            "The gap among these 200 patients is 0.14, but the true gap could be smaller. "
            "Where does the interval start?",
            misconceptions.measured_gap_as_true_gap,
        ),
        Distractor(
            "unknown",
            "That would be right if the interval for the gap ran from below 0 to above 0. Does it?",
        ),
    ],
    hints=[
        "Run `ml.difference_interval(80, 100, 66, 100)`. The gap is hospital A minus hospital B.",
        "Look at the low end. Is it above 0? Is it above 0.1?",
    ],
    worked="""The interval runs from 0.02 to 0.26. All of it is above 0, so recall is higher in
    hospital A. But the gap could be as small as 0.02.""",
    why="The interval is 0.02 to 0.26, so the gap is unlikely to be luck, but it may be small.",
    core=True,
)

after_matching_recalls = Prediction(
    "after_matching_recalls",
    """You will move the two thresholds until men and women have the same recall. What will then be
    true of their false positive rates?""",
    options=[
        "They will be about equal too",
        "The men's will be much higher",
        "The women's will be much higher",
    ],
    outcome="""With every pair of thresholds that reaches the goal, the men's false positive rate is
    more than twice the women's. Making one measure equal did not make the others equal.""",
)


def _thresholds(answer: Any) -> tuple[float, ...]:
    return answers.settings("men", "women")(getattr(answer, "thresholds", answer))


def _recalls(thresholds: tuple[float, ...]) -> tuple[float, float]:
    men, women = thresholds
    return ml.recall(_curve("men").at(men)), ml.recall(_curve("women").at(women))


def _recalls_in_words(thresholds: tuple[float, ...]) -> str:
    return "Recall is {:.3f} for men and {:.3f} for women.".format(*_recalls(thresholds))


def _how_to_close(thresholds: tuple[float, ...]) -> str:
    men, women = _recalls(thresholds)
    return (
        f"{_recalls_in_words(thresholds)} Both are in range, but more than 0.01 apart. Lower the "
        f"{'men' if men < women else 'women'}'s threshold, a step at a time."
    )


equal_recall_thresholds = Goal(
    "equal_recall_thresholds",
    """Find a threshold for each group so that both recalls are between 0.7 and 0.8, and within 0.01
    of each other. Then leave the sliders there and hand in the explorer: `answer = explorer`. Or
    type the two thresholds with a comma between them, the men's first.""",
    aim="Both recalls from 0.7 to 0.8, and within 0.01",
    read=_thresholds,
    conditions=[
        Condition(
            lambda pair: all(0 <= threshold <= 1 for threshold in pair),
            "The scores run from 0 to 1, so give each threshold as a decimal, such as 0.5.",
            fails_on=(50, 50),
            name=Slip.WRONG_FORM,
        ),
        Condition(
            lambda pair: min(_recalls(pair)) >= 0.7,
            lambda pair: (
                f"{_recalls_in_words(pair)} Which way must a threshold move, to bring a recall up "
                "to 0.7?"
            ),
            fails_on=(0.5, 0.5),
        ),
        Condition(
            lambda pair: max(_recalls(pair)) <= 0.8,
            lambda pair: (
                f"{_recalls_in_words(pair)} Neither may pass 0.8: "
                "inviting everyone would be equal, but would need no model."
            ),
            fails_on=(0, 0),
        ),
        Condition(
            lambda pair: np.ptp(_recalls(pair)) <= 0.01,
            _how_to_close,
            fails_on=(0.31, 0.3),
        ),
    ],
    example=(0.35, 0.25),
    hints=[
        "Set the men's threshold first, for a recall near 0.75. Then leave it alone.",
        "The women's threshold will have to be lower than the men's.",
    ],
    worked="With 0.35 for men and 0.25 for women, both recalls are 0.747.",
    why="A high earner now has about the same chance of an invitation in either group.",
    core=True,
)

lower_base_rate_precision = Number(
    "lower_base_rate_precision",
    """Of group B's 1,000 people, 200 are positive. With a recall of 0.8 and a false positive rate
    of 0.1, what is the precision?""",
    data=ml.Counts(tp=160, fn=40, fp=80, tn=720),
    answer=ml.precision,
    mistakes=reworded(
        [*mistakes.OF_PRECISION_FROM_RATES, *rates.of_precision(ml.Story(items="people"))],
        {
            misconceptions.base_rate_ignored: "That is the precision in group A, where half of the "
            "people are positive. Count group B's own flags."
        },
    ),
    working=lambda c: steps.precision_from_rates(c, ml.Story(items="people")),
    examples={"group A": ml.Counts(tp=400, fn=100, fp=50, tn=450)},
    hints=[
        "How many of the 200 positives are flagged? How many of the 800 negatives?",
        "Precision is the right flags over all the flags.",
    ],
    worked="It flags 160 positives and 80 negatives: 160 / (160 + 80) = 0.667.",
    why="The error rates are the same in both groups, but a flag is right less often in group B.",
    core=True,
)

compas_false_positive_rate = Number(
    "compas_false_positive_rate",
    "What is the false positive rate for Black defendants?",
    data=datasets.compas()["Black"],
    answer=ml.false_positive_rate,
    mistakes=rates.of_false_positive_rate(_defendants),
    working=lambda c: steps.flagged_in_row(c.fp, c.tn, _defendants.negatives),
    examples={"the white defendants": datasets.compas()["white"]},
    hints=["Start with the Black defendants who were not charged again. How many were flagged?"],
    worked="805 of the 1,795 who were not charged again were flagged: 805 / (805 + 990) = 0.448.",
    why="That is nearly twice the rate for white defendants. It was ProPublica's central figure.",
    core=True,
)

unrecorded_false_positive_rate = Number(
    "unrecorded_false_positive_rate",
    """South town has 1,000 people. The model flags all 400 who commit a crime, and nobody else. The
    police charge only 200 of those 400. A person with no charge has the label 0. Measured against
    these labels, what is the model's false positive rate?""",
    data=ml.Counts(tp=200, fp=200, fn=0, tn=600),
    answer=ml.false_positive_rate,
    mistakes=mistakes.of_rate_against_labels(
        _charged,
        truth="That measures the model against what people did. The labels show only who was "
        "charged.",
        odds="That divides by the 600 who committed no crime. Everyone with no charge has the "
        "label 0.",
    ),
    working=lambda c: steps.rate_against_labels(c, _charged),
    examples={"East town": ml.Counts(tp=300, fp=100, fn=0, tn=600)},
    hints=[
        "Everyone without a charge counts as a negative. How many are they?",
        "How many of those did the model flag?",
    ],
    worked="800 people have no charge, and 200 of them are flagged: 200/800 = 0.25.",
    why="The people and the model are the same in every town. Only the labels differ.",
    core=True,
)


compas_supported_claims = Choice(
    "compas_supported_claims",
    "Go back to the two COMPAS matrices in unit 2. Which of these do they show by themselves?",
    options={
        "offended": "People in the two groups commit new crimes at different rates",
        "flagged_more": "Of those not charged again, Black defendants were flagged more often",
        "race_as_input": "The tool was given each defendant's race as one of its inputs",
        "similar": "In both groups, about 6 in 10 flags were followed by a charge",
        "must_be_fair": "Some gap cannot be avoided when base rates differ, so the tool is fair",
    },
    answer={"flagged_more", "similar"},
    mistakes=[
        Distractor(
            "offended",
            "The tables count charges. What else, besides crime, decides who is charged?",
            misconceptions.label_as_thing_itself,
        ),
        Distractor(
            "race_as_input",
            "The tables show what came out of the tool. Could a gap arise without race going in?",
            misconceptions.gap_as_cause,
        ),
        Distractor(
            "must_be_fair",
            "The arithmetic says that some gap must remain. Does it say which one, or that the "
            "tool should be used at all?",
            misconceptions.impossibility_as_excuse,
        ),
        Distractor("flagged_more", "You have left one out. Compare the false positive rates."),
        Distractor("similar", "You have left one out. Compare the precisions."),
    ],
    hints=["Which statements could you check with the eight counts and nothing else?"],
    worked="""One statement compares the false positive rates, and one the precisions. The others
    need facts that the tables do not hold, or a judgement that no table can make.""",
    why="The counts show each side's main figure. They do not show causes, or what is just.",
    core=True,
)


def _within(y_true: Any, y_pred: Any, groups: Any, group: str) -> ml.Counts:
    return ml.counts_by_group(y_true, y_pred, groups)[group]


write_group_recall = Function(
    "write_group_recall",
    """Write `group_recall(y_true, y_pred, groups, group)`: the recall among the people whose entry
    in `groups` equals `group`. The first three are numpy arrays, and you may use `ml.recall`.""",
    answer=lambda y_true, y_pred, groups, group: ml.recall(_within(y_true, y_pred, groups, group)),
    cases=[
        ([1, 1, 0, 1], [1, 0, 0, 1], list("aaab"), "a"),
        ([1, 1, 1, 1, 0, 0, 1], [0, 1, 1, 1, 1, 1, 0], list("abbabbb"), "b"),
        ([1, 1, 1, 0, 1, 1, 0, 1], [1, 0, 0, 1, 1, 1, 0, 0], list("ccccabba"), "c"),
    ],
    mistakes=[
        Mistake(
            misconceptions.groups_pooled,
            lambda y_true, y_pred, groups, group: ml.recall(y_true, y_pred),
            "That is the recall of everyone together. Keep only the group's rows first.",
        ),
        Mistake(
            misconceptions.group_over_everyone,
            lambda y_true, *rest: _within(y_true, *rest).tp / np.sum(y_true),
            "The top of the fraction is the group's, but the bottom is everyone's positives.",
        ),
        Mistake(
            misconceptions.precision_recall_exchanged,
            lambda *case: ml.precision(_within(*case)),
            "That is the group's precision. Did the truth go first?",
        ),
        Mistake(
            misconceptions.divided_by_everyone,
            lambda *case: _within(*case).tp / _within(*case).total,
            "That divides by the whole group. Recall asks only about its real positives.",
        ),
    ],
    inputs="arrays",
    hints=[
        "`members = groups == group` is True for the rows that you want.",
        "`y_true[members]` keeps those rows. Do the same to `y_pred`.",
    ],
    worked="""Keep the same rows of both arrays, and measure as usual.

    ```python
    def group_recall(y_true, y_pred, groups, group):
        members = groups == group
        return ml.recall(y_true[members], y_pred[members])
    ```""",
    why="The same two lines work for any metric, and for any way of dividing people up.",
)


group_d_precision = Number(
    "group_d_precision",
    """The same calibrated model flags 200 people in group D. Of them, 160 have a score of 0.6, and
    40 have a score of 0.9. What is its precision in group D?""",
    data=mistakes.Flagged((0.6, 0.9), (160, 40)),
    answer=lambda flagged: flagged.precision,
    mistakes=mistakes.of_calibrated_precision(
        mistakes.Flagged((0.6, 0.9), (100, 100)),
        "That is the precision in group C, where both scores are equally common. Count the "
        "positives at each score in group D.",
    ),
    working=steps.calibrated_precision,
    hints=[
        "The scores are calibrated, so 60% of the people who score 0.6 are positive.",
        "Add the positives at the two scores, and divide by all the flags.",
    ],
    worked="There are 0.6 × 160 = 96 and 0.9 × 40 = 36 positives: (96 + 36) / 200 = 0.66.",
    why="That is lower than in group C, although the scores are calibrated in both groups.",
)

EXERCISES = in_order(
    warm_up_rarer_crowd, census_women_recall, fairness_complaints, two_hospitals_gap,
    after_matching_recalls, equal_recall_thresholds, lower_base_rate_precision,
    compas_false_positive_rate, unrecorded_false_positive_rate, compas_supported_claims,
    write_group_recall, group_d_precision,
)  # fmt: skip
