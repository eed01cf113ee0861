"""The exercises: what errors cost, ways to a threshold, and net benefit."""

from functools import cache
from typing import Any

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
from metricslab.checking.arithmetic import given
from metricslab.checking.mistake import reworded
from metricslab.checking.slip_names import Slip
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.costs import mistakes, steps
from metricslab.exercises.shared import answers, break_even
from metricslab.exercises.shared.label_functions import label_function
from metricslab.exercises.shared.scores import Scores

_OF_LOAN_COST = mistakes.of_total_cost(fp_cost=1, fn_cost=5)
_LOANS = ml.Story(items="loans", positives="bad loans", negatives="good loans")
_WINES = ml.Story(items="wines", positives="poor wines", negatives="good wines")
_GROUPS = {
    "the group of 6 loans": {"fp_cost": 1, "fn_cost": 5},
    "the group of 5 loans": {"fp_cost": 2, "fn_cost": 3},
}


def _cost(counts: ml.Counts) -> Any:
    return ml.total_cost(counts, fp_cost=1, fn_cost=5)


@cache
def _validation_curve() -> ml.Sweep:
    validation = datasets.credit().validation
    return ml.sweep(validation.y_true, validation.scores)


def _at(threshold: float) -> ml.Counts:
    return _validation_curve().at(threshold)


warm_up_calibrated_loans = Number(
    "warm_up_calibrated_loans",
    """A calibrated model gives each of 200 loans a score of 0.15. About how many of them will not
    be repaid?""",
    data=(200, 0.15),
    answer=lambda pile: round(pile[0] * pile[1]),
    mistakes=[
        Mistake(
            misconceptions.percentage_for_count,
            lambda pile: 100 * pile[1],
            lambda pile: f"That is how many in every hundred. There are {pile[0]} loans.",
        ),
        Mistake(
            misconceptions.complement,
            lambda pile: pile[0] * (1 - pile[1]),
            "That is how many will be repaid. The question asks for the others.",
        ),
        Mistake(
            misconceptions.probability_as_decision,
            lambda pile: 0,
            "That assumes that every loan is repaid, since each probably will be. What does the "
            "score say about a group?",
        ),
    ],
    working=lambda pile: steps.not_repaid(*pile),
    hints=["If a calibrated model gives loans a score of 0.4, about 40% of them are not repaid."],
    worked="15% of them are not repaid: 200 × 0.15 = 30.",
    why="A calibrated score tells you how many positives to expect in a group.",
    core=True,
)

loans_cost_at_half = Number(
    "loans_cost_at_half",
    "What is the total cost of the model's errors on these 500 loans?",
    data=0.5,
    answer=lambda threshold: float(_cost(_at(threshold))),
    mistakes=[
        *(mistake.after(_at) for mistake in _OF_LOAN_COST),
        # Some copies of the lesson have 10 false alarms in the example.
        *(
            Mistake(
                Slip.EXAMPLE,
                lambda _, fp=fp: fp * 1 + 4 * 5,
                "That is the cost of the example week. Read this model's errors from its matrix.",
            )
            for fp in (12, 10)
        ),
    ],
    working=lambda t: steps.total_cost(
        _at(t), _LOANS, fp_cost=1, fn_cost=5, verbs=("refused", "accepted")
    ),
    hints=[
        "Only the two cells off the diagonal cost anything.",
        "Each good loan refused costs 1, and each bad loan accepted costs 5.",
    ],
    worked="It refuses 41 good loans and accepts 74 bad ones: 41 × 1 + 74 × 5 = 411.",
    why="Nine tenths of that comes from the bad loans that it accepted.",
    core=True,
)

write_loan_cost = label_function(
    "write_loan_cost",
    """Write `loan_cost(y_true, y_pred)`, the total cost of a list of decisions for the bank.
    In `y_true`, 1 is a bad loan. In `y_pred`, 1 is a refusal. The result of
    `ml.count_outcomes(y_true, y_pred)` has `.fp` (false alarms) and `.fn` (misses).""",
    metric=_cost,
    inputs="lists",
    mistakes=_OF_LOAN_COST,
    hints=[
        "`c = ml.count_outcomes(y_true, y_pred)` gives you `c.fp` and `c.fn`.",
        "A bad loan is a positive, so a bad loan accepted is a false negative.",
    ],
    worked="""Multiply each kind of error by its cost, and add.

    ```python
    def loan_cost(y_true, y_pred):
        c = ml.count_outcomes(y_true, y_pred)
        return 1 * c.fp + 5 * c.fn
    ```""",
    why="It is a count of the errors, in which each miss counts five times.",
    core=True,
)

cost_of_refusing_pile = Number(
    "cost_of_refusing_pile",
    """At a small bank, a false alarm costs 2 and a miss costs 9. It has 50 loans with a calibrated
    score of 0.2. What should it expect to pay if it refuses them all?""",
    data=mistakes.Group(50, 0.2),
    answer=lambda group: group.negatives * 2,
    mistakes=reworded(
        mistakes.of_flagging_all(fp_cost=2, fn_cost=9),
        {
            misconceptions.every_flag_charged: "That counts every refusal as an error. Refusing a "
            "bad loan costs nothing.",
            misconceptions.right_flags_charged: "That charges for the bad loans, but refusing "
            "those is right. Which refusals are errors?",
            misconceptions.fp_fn_exchanged: "That is the cost of accepting them all. When all are "
            "refused, none is missed.",
            misconceptions.two_costs_exchanged: "That charges each good loan as a miss. Which kind "
            "of error is it to refuse a good loan?",
        },
    ),
    working=lambda group: steps.flagging_all(group, _LOANS, fp_cost=2),
    hints=[
        "Use the score to split the loans into bad and good.",
        "A refusal is an error only if the loan was good.",
    ],
    worked="50 × 0.2 = 10 loans are bad. The other 40 are false alarms: 40 × 2 = 80.",
    why="Accepting them would cost 10 × 9 = 90. So refusing is cheaper, though most are good.",
    core=True,
)

second_bank_break_even = Number(
    "second_bank_break_even",
    """At another bank, a false alarm costs 3 and a miss costs 8. Take a group with 3 bad loans, and
    fill the gaps on paper.

    1. Accepting them all gives 3 misses, which cost 3 × 8 = 24.
    2. Refusing them all costs the same if the group has ____ good loans.
    3. Then the group has ____ loans in all.

    What is the break-even score?""",
    data={"fp_cost": 3, "fn_cost": 8},
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=break_even.MISTAKES,
    working=steps.break_even_group,
    examples=_GROUPS,
    hints=[
        "Each good loan that is refused costs 3. How many of them cost 24?",
        "The score is the number of bad loans, divided by the number of loans in the group.",
    ],
    worked="""Refusing 8 good loans costs 8 × 3 = 24. The group has 3 + 8 = 11 loans, and 3 of them
    are bad: 3/11 = 0.273.""",
    why="This bank should refuse a loan when its score is above that.",
    core=True,
)

fraud_cost_threshold = Number(
    "fraud_cost_threshold",
    """A card company flags payments as fraud. Blocking an honest payment costs it 9, and letting
    a fraud through costs it 41. Its scores are calibrated. What threshold should it use?""",
    data={"fp_cost": 9, "fn_cost": 41},
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=break_even.MISTAKES,
    working=steps.fraud_threshold,
    examples={**_GROUPS, "the other bank": second_bank_break_even.data},
    hints=[
        "Fraud is the positive class. Which of the two errors is the false alarm?",
        "Divide the cost of a false alarm by the two costs added together.",
    ],
    worked="A blocked honest payment is the false alarm: 9 / (9 + 41) = 0.18.",
    why="At that score, 9 of 50 payments are frauds. Both choices then cost 9 × 41 = 369.",
    core=True,
)

cost_as_threshold_falls = Prediction(
    "cost_as_threshold_falls",
    "You will lower the threshold from 0.6 to 0, in small steps. What will the total cost do?",
    options=[
        "It will fall all the way",
        "It will fall steadily to one lowest point, and then rise steadily",
        "It will fall, go up and down several times, and then rise",
    ],
    outcome="""The cost fell, went up and down several times, and then rose to the baseline. Each
    bad loan that you start to refuse saves 5, and each good loan adds 1. They come in no regular
    order, so the line is not smooth.""",
)

cheap_loan_threshold = Goal(
    "cheap_loan_threshold",
    """Find a threshold at which the validation loans cost 280 or less. Type the number, or hand in
    the explorer: `answer = explorer`.""",
    aim="Bring the cost down to 280 or less",
    read=answers.setting("threshold"),
    conditions=[
        answers.a_threshold("cost"),
        Condition(
            lambda t: _cost(_at(t)) < _cost(_at(0)),
            lambda t: (
                f"At {t:g} the cost is {_cost(_at(t))}, which does not beat refusing everyone. "
                "Look for the lowest part of the cost line."
            ),
            fails_on=0.5,
        ),
        Condition(
            lambda t: _cost(_at(t)) <= 280,
            lambda t: (
                f"At {t:g} the cost is {_cost(_at(t))}. That beats refusing everyone, but it "
                "can go lower. Look for the lowest part of the cost line."
            ),
            fails_on=0.35,
        ),
    ],
    example=0.12,
    hints=[
        "Misses are the expensive error, so the threshold should be low.",
        "Drag the threshold to where the cost line is lowest.",
    ],
    worked="Every step of the slider from 0.09 to 0.30 reaches the goal. At 0.12 the cost is 260.",
    why="Every step from 0.09 to 0.30 costs between 258 and 279. Just a few loans decide which of "
    "them is the cheapest.",
    core=True,
)


def _cheapest(y_true: Any, scores: Any) -> float:
    return ml.sweep(y_true, scores).best(_cost, lowest=True)


def _cost_at(y_true: Any, scores: Any, threshold: float) -> Any:
    return _cost(ml.sweep(y_true, scores).at(threshold))


def _honest_cost(val_true: Any, val_scores: Any, test_true: Any, test_scores: Any) -> Any:
    return _cost_at(test_true, test_scores, _cheapest(val_true, val_scores))


write_honest_cost = Function(
    "write_honest_cost",
    """A colleague wrote `buggy_cost`, above. It should tune a threshold, and estimate its cost on
    new loans. Find the bug, and write a correct version, `honest_cost`.""",
    answer=_honest_cost,
    # Every threshold between two neighbouring validation scores is as cheap as the upper one.
    # No test score lies in that gap, so a search over a grid or over midpoints passes too.
    cases=[
        ([0, 1], [0.2, 0.6], [0, 1, 1], [0.1, 0.18, 0.7]),
        ([0, 1, 0, 1], [0.1, 0.3, 0.5, 0.8], [0, 0, 0, 1], [0.05, 0.35, 0.4, 0.9]),
        ([1, 0, 0, 0, 1], [0.2, 0.1, 0.3, 0.4, 0.7], [1, 0, 1, 0], [0.05, 0.25, 0.2, 0.6]),
    ],
    mistakes=[
        Mistake(
            misconceptions.tuned_on_test_data,
            lambda *halves: _honest_cost(*halves[2:], *halves[2:]),
            "The threshold is chosen with the test loans' own outcomes, which nobody would know "
            "in advance. Which half is for choosing?",
        ),
        Mistake(
            misconceptions.reported_on_tuning_data,
            lambda *halves: _honest_cost(*halves[:2], *halves[:2]),
            "The threshold is chosen on the right half, but then it is scored on that half too.",
        ),
        Mistake(
            misconceptions.validation_test_exchanged,
            lambda *halves: _honest_cost(*halves[2:], *halves[:2]),
            "That chooses on the test half and reports on the validation half. "
            "It should be the opposite.",
        ),
        Mistake(
            misconceptions.highest_cost_chosen,
            lambda *halves: _cost_at(halves[2], halves[3], ml.sweep(*halves[:2]).best(_cost)),
            "That picks the threshold with the *highest* cost. Add `lowest=True`.",
        ),
        Mistake(
            misconceptions.formula_for_tuning,
            lambda *halves: _cost_at(halves[2], halves[3], 1 / 6),
            "That uses the formula's threshold. It is honest, but this function is meant to tune "
            "one, for scores that may not be calibrated.",
        ),
        Mistake(
            misconceptions.threshold_for_cost,
            lambda *halves: _cheapest(*halves[:2]),
            "That is the threshold, and it is chosen on the right half. Now say what it costs.",
        ),
    ],
    hints=[
        "Two of its four arguments are never used.",
        "Choose the threshold with one half, and count the outcomes with the other.",
    ],
    worked="""It chose the threshold on the test loans. Only that line needs to change.

    ```python
    def honest_cost(val_true, val_scores, test_true, test_scores):
        curve = ml.sweep(val_true, val_scores)
        threshold = curve.best(lambda c: c.fp + 5 * c.fn, lowest=True)
        counts = ml.count_outcomes(test_true, ml.predict(test_scores, threshold))
        return ml.total_cost(counts, fp_cost=1, fn_cost=5)
    ```""",
    why="The test loans did not help to choose the threshold, so they are like new loans.",
    core=True,
)

tuning_against_formula = Prediction(
    "tuning_against_formula",
    """In each split, we tune a threshold on one half and measure its cost on the other half. On
    average, how will that cost compare with the formula's?""",
    options=[
        "Tuning will be cheaper, by about 20",
        "They will cost about the same",
        "The formula will be cheaper, by about 20",
    ],
    outcome="""They cost about the same on the test loans, and both beat the baseline. Tuning looked
    about 20 cheaper on the validation loans, but that lead disappeared on new loans.""",
)

second_look_at_test = Choice(
    "second_look_at_test",
    """You tune twenty similar models on the validation loans. Then you keep the model that is
    cheapest on the 500 test loans, and report that cost. As an estimate for the next 500 loans,
    your number is probably:""",
    options=["too low", "about right", "too high"],
    answer="too low",
    mistakes=[
        Distractor(
            "about right",
            "The thresholds were chosen correctly, but then you made one more choice. Which "
            "loans did you use for it?",
            misconceptions.tuned_on_test_data,
        ),
        Distractor(
            "too high",
            "You kept the cheapest of twenty. Is that one more likely to have been lucky on the "
            "test loans, or unlucky?",
        ),
    ],
    hints=["Picking a model is a choice, just as picking a threshold is."],
    worked="""The test half chose the model, so the winner's cost includes its luck on those loans.
    Compare the models on the validation half, and test only the winner.""",
    why="The test loans chose the model, so its cost includes its luck on those loans.",
    core=True,
)

accurate_but_costly = Goal(
    "accurate_but_costly",
    """Take 100 loans, of which 30 are bad. Find the four counts for a model that is at least 85%
    accurate, but costs the bank *more* than refusing every loan. Give
    `ml.Counts(tp=…, fp=…, fn=…, tn=…)`. `tp` is the bad loans refused, and `tn` is the good loans
    accepted.""",
    read=answers.counts,
    conditions=[
        Condition(
            lambda c: (c.positives, c.negatives) == (30, 70),
            lambda c: (
                f"That has {c.positives:,} bad loans (TP + FN) and {c.negatives:,} good ones "
                "(FP + TN). There should be 30 and 70."
            ),
            fails_on={"tp": 30, "fp": 5, "fn": 10, "tn": 55},
        ),
        Condition(
            lambda c: c.tp + c.tn >= 85,
            lambda c: f"Only {c.tp + c.tn} of the 100 decisions are right. You need 85.",
            fails_on={"tp": 10, "fp": 0, "fn": 20, "tn": 70},
        ),
        Condition(
            lambda c: _cost(c) > c.negatives,
            lambda c: (
                f"It is accurate enough, but it costs {_cost(c)}, and refusing everyone costs "
                f"{c.negatives}. Make every error the more expensive kind, and make as many "
                "as the accuracy allows."
            ),
            fails_on={"tp": 30, "fp": 15, "fn": 0, "tn": 55},
        ),
    ],
    example=ml.Counts(tp=15, fp=0, fn=15, tn=70),
    hints=[
        "Refusing every loan gives 70 false alarms, at 1 each. Your model must cost more.",
        "You may make 15 errors. Make them as expensive as you can.",
    ],
    worked="""Accept 15 bad loans and make no other error. That costs 15 × 5 = 75, against 70 for
    refusing everyone.""",
    why="It costs more than a rule that is right only 30 times in 100.",
    core=True,
)

recall_on_new_loans = Prediction(
    "recall_on_new_loans",
    """A threshold just reaches a recall of 0.8 on the validation loans. In how many of 100
    random splits will its recall on the test loans be under 0.8?""",
    options=["Almost none", "About 10", "About 50", "Almost all"],
    outcome="""It was under 0.8 in about half of the splits. Recall on new loans is sometimes a
    little higher and sometimes a little lower, and any fall breaks the requirement.""",
)

two_teams_margin = Choice(
    "two_teams_margin",
    """Two teams must each reach a recall of 0.8 on new loans.

    - Team A's validation data has 1,000 loans, and 400 of them are bad.
    - Team B's validation data has 5,000 loans, and 25 of them are bad.

    Which team needs the larger safety margin?""",
    options=["Team A", "Team B", "They need the same"],
    answer="Team B",
    mistakes=[
        Distractor(
            "Team A",
            "Team A has fewer loans in all. But which loans is recall calculated from?",
            misconceptions.whole_test_set,
        ),
        Distractor(
            "They need the same",
            "They have the same requirement. But for each team, how much does one lucky loan "
            "change the recall?",
        ),
    ],
    hints=["For each team, how much does recall change if it misses one more bad loan?"],
    worked="""Recall uses only the bad loans. One bad loan changes Team A's recall by 1/400, and
    Team B's by 1/25. So Team B's recall depends much more on luck.""",
    why="Recall uses only the positives. The fewer you have, the larger the margin that you need.",
    core=True,
)

_WENT_BAD = [0, 1, 0, 1, 0, 1, 1, 0, 1, 0]
_SCORES = [0.35, 0.90, 0.10, 0.25, 0.70, 0.80, 0.40, 0.05, 0.55, 0.20]

ten_loans_precision_at_k = Number(
    "ten_loans_precision_at_k",
    f"""She has time to check four of these ten loans. They are not sorted, and 1 means a bad
    loan. What is the precision at 4?

    - Scores: `{_SCORES}`
    - Labels: `{_WENT_BAD}`""",
    data=4,
    answer=lambda k: ml.precision_at_k(_WENT_BAD, _SCORES, k=k),
    mistakes=mistakes.of_precision_at_k(_WENT_BAD, _SCORES),
    working=lambda k: steps.precision_at_k(Scores(_WENT_BAD, _SCORES), k, "bad loans"),
    examples={"the six loans": given(2) / 3},
    hints=["Find the four highest scores.", "What share of those four loans are bad?"],
    worked="""The highest scores are 0.9, 0.8, 0.7 and 0.55. Three of those loans are bad:
    3/4 = 0.75.""",
    why="She finds three bad loans. If she picked four at random, she could expect two.",
    core=True,
)

_BATCH = {"the example at 0.2": mistakes.Flags(tp=24, fp=40, total=200, threshold=0.2)}

wine_net_benefit = Number(
    "wine_net_benefit",
    """At a threshold of 0.25, the model flags 22 poor wines and 30 good wines, of the 200.

    1. One poor wine caught is worth (1 − 0.25) / 0.25 = 3 false alarms.
    2. The false alarms cancel ____ of the poor wines caught.
    3. That leaves ____.

    What is the net benefit?""",
    data=mistakes.Flags(tp=22, fp=30, total=200, threshold=0.25),
    answer=lambda flags: flags.net_benefit,
    mistakes=mistakes.OF_NET_BENEFIT,
    working=lambda flags: steps.net_benefit(flags, _WINES),
    examples=_BATCH,
    hints=[
        "Every 3 false alarms cancel one poor wine caught. How many do 30 cancel?",
        "Subtract that from the poor wines caught, and divide by all the wines.",
    ],
    worked="""The false alarms cancel 30 / 3 = 10 poor wines. That leaves 22 − 10 = 12, and
    12 / 200 = 0.06.""",
    why="That is like catching 6 poor wines in every 100 wines, with no false alarms.",
)

net_benefit_of_flagging_all = Number(
    "net_benefit_of_flagging_all",
    """Another batch has 500 wines, and 50 are poor. What is the net benefit of flagging all of
    them, with the costs that a threshold of 0.2 stands for?""",
    data=mistakes.Flags(tp=50, fp=450, total=500, threshold=0.2),
    answer=lambda flags: flags.net_benefit,
    mistakes=[
        *(m for m in mistakes.OF_NET_BENEFIT if m is not mistakes.NET_BENEFIT_OF_FLAGS),
        Mistake(
            misconceptions.every_flag_charged,
            lambda flags: flags._replace(fp=flags.total).net_benefit,
            "That counts every flag as a false alarm. Only the good wines are false alarms.",
        ),
    ],
    working=lambda flags: steps.net_benefit(flags, _WINES, flags_all=True),
    examples=_BATCH,
    hints=[
        "Every poor wine is caught, and every good wine is a false alarm.",
        "The false alarms can cancel more than was caught. Then the net benefit is below 0.",
    ],
    worked="""The 450 false alarms cancel 450 / 4 = 112.5 poor wines, but only 50 are caught:
    (50 − 112.5) / 500 = −0.125.""",
    why="That is below 0, so at these costs flagging all is worse than flagging none.",
)

where_to_read_the_curves = Choice(
    "where_to_read_the_curves",
    """One manager says that a miss costs as much as 4 false alarms. Another says 9. At which
    thresholds should they compare the models?""",
    options={
        "peak": "From 0.01 to 0.05",
        "break_even": "From 0.10 to 0.20",
        "ratio": "From 0.11 to 0.25",
        "exchanged": "From 0.80 to 0.90",
    },
    answer="break_even",
    mistakes=[
        Distractor(
            "peak",
            "The curves are highest there, but only because a low threshold treats false alarms "
            "as almost free. Which thresholds do the managers' costs give?",
            misconceptions.peak_of_decision_curve,
        ),
        Distractor(
            "exchanged",
            "Those thresholds are for a false alarm that costs more than a miss. Which cost goes "
            "on top in the cost formula?",
            misconceptions.two_costs_exchanged,
        ),
        Distractor(
            "ratio",
            "That divides one cost by the other. The bottom of the fraction needs both costs.",
            misconceptions.ratio_of_costs_as_threshold,
        ),
    ],
    hints=["Let a false alarm cost 1. Use the cost formula once for each manager."],
    worked="The two thresholds are 1 / (1 + 9) = 0.1 and 1 / (1 + 4) = 0.2.",
    why="The costs choose the threshold. The curves then show which model is best there.",
)

EXERCISES = in_order(
    loans_cost_at_half, write_loan_cost, accurate_but_costly, warm_up_calibrated_loans,
    cost_of_refusing_pile, second_bank_break_even, fraud_cost_threshold, cost_as_threshold_falls,
    cheap_loan_threshold, write_honest_cost, second_look_at_test, tuning_against_formula,
    recall_on_new_loans, two_teams_margin, ten_loans_precision_at_k, wine_net_benefit,
    net_benefit_of_flagging_all, where_to_read_the_curves,
)  # fmt: skip
