"""Lesson 09: what errors cost, the threshold that follows, and choosing it honestly."""

import math
from functools import cache
from typing import Any

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number, Step
from metricslab.checking.slip_names import Slip
from metricslab.exercises import answers
from metricslab.exercises.label_functions import label_function
from metricslab.exercises.mistakes import costs, names
from metricslab.exercises.mistakes.ranking import Scores
from metricslab.exercises.workings import from_rates, from_scores
from metricslab.exercises.workings.from_counts import count, share

_OF_LOAN_COST = costs.of_total_cost(fp_cost=1, fn_cost=5)
_LOANS = ml.Story(items="loans", positives="bad loans", negatives="good loans")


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
    """From lesson 08: a calibrated model gives each of 200 loans a score of 0.15, its probability
    of going bad. About how many of them will go bad?""",
    data=(200, 0.15),
    answer=lambda pile: round(pile[0] * pile[1]),
    mistakes=[
        Mistake(
            "a probability read as a decision",
            lambda pile: 0,
            "Each loan is more likely good than bad, but unlikely things do happen. "
            "What does a calibrated score promise about a large group?",
        ),
        Mistake(
            names.COMPLEMENT,
            lambda pile: pile[0] * (1 - pile[1]),
            "That is how many will be repaid. The score is the probability of going bad.",
        ),
        Mistake(
            "a percentage for a count",
            lambda pile: 100 * pile[1],
            "That is how many in every hundred. There are more loans than that.",
        ),
    ],
    working=lambda pile: count(
        "How many loans is that share of them?",
        count("How many loans are there?", pile[0])
        * share("What share of loans with that score go bad?", pile[1]),
        most=pile[0],
    ),
    hints=["Calibrated means that, among the loans with a score, that share goes bad."],
    worked="15% of them go bad: 200 × 0.15 = 30.",
    why="A calibrated score turns into a count, and in this lesson a count turns into a cost.",
)

loans_cost_at_half = Number(
    "loans_cost_at_half",
    "What do the model's errors on these 500 loans cost in all?",
    data=0.5,
    answer=lambda threshold: float(_cost(_at(threshold))),
    mistakes=[
        *(mistake.after(_at) for mistake in _OF_LOAN_COST),
        Mistake(
            Slip.EXAMPLE,
            lambda _: 10 * 1 + 4 * 5,
            "That is the cost of the example's week. Read this model's errors from its matrix.",
        ),
    ],
    working=lambda t: from_rates.total_cost(_at(t), _LOANS, fp_cost=1, fn_cost=5),
    hints=[
        "Only the two cells off the diagonal cost anything.",
        "Each good loan refused costs 1, and each bad loan accepted costs 5.",
    ],
    worked="It refuses 41 good loans and accepts 74 bad ones: 41 × 1 + 74 × 5 = 411.",
    why="Nine tenths of that comes from the bad loans that it accepted.",
)

write_loan_cost = label_function(
    "write_loan_cost",
    """Write `loan_cost(y_true, y_pred)`, the total cost of a list of decisions at the bank's
    prices. You may use `ml.count_outcomes`.""",
    metric=_cost,
    inputs="lists",
    mistakes=_OF_LOAN_COST,
    hints=[
        "`c = ml.count_outcomes(y_true, y_pred)` gives you `c.fp` and `c.fn`.",
        "A bad loan is a positive, so a bad loan accepted is a false negative.",
    ],
    worked="""Multiply each kind of error by its price, and add.

    ```python
    def loan_cost(y_true, y_pred):
        c = ml.count_outcomes(y_true, y_pred)
        return 1 * c.fp + 5 * c.fn
    ```""",
    why="It is a count of the errors, in which each miss counts five times.",
)

accurate_but_costly = Goal(
    "accurate_but_costly",
    """How far can accuracy and cost disagree? Take 100 loans, 30 of them bad. Build a model that
    is at least 85% accurate and still costs *more* than refusing everyone. Give
    `ml.Counts(tp=…, fp=…, fn=…, tn=…)`.""",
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
                f"{c.negatives}. Spend all the errors that you are allowed, on the dearer kind."
            ),
            fails_on={"tp": 30, "fp": 15, "fn": 0, "tn": 55},
        ),
    ],
    example=ml.Counts(tp=15, fp=0, fn=15, tn=70),
    hints=[
        "Refusing everyone turns away 70 good loans, at 1 each. That is the cost to exceed.",
        "You may make 15 errors. Make them as expensive as you can.",
    ],
    worked="""Accept 15 bad loans and make no other error. That costs 15 × 5 = 75, against 70 for
    refusing everyone.""",
    why="It costs more than a rule that is right only 30 times in 100.",
)

cost_of_refusing_pile = Number(
    "cost_of_refusing_pile",
    """Now take 100 loans that each have a score of 0.2. Accepting them all costs 20 × 5 = 100.
    What does refusing them all cost?""",
    data=ml.Counts(tp=20, fp=80, fn=0, tn=0),
    answer=lambda c: float(_cost(c)),
    mistakes=[
        Mistake(
            names.EVERY_FLAG_CHARGED,
            lambda c: c.flagged,
            "That charges for every refusal. Was it an error to refuse the ones that would have "
            "gone bad?",
        ),
        Mistake(
            names.COSTS_EXCHANGED,
            lambda c: 5 * c.fp,
            "You have the right loans, at the wrong price. What does refusing a good loan cost?",
        ),
        Mistake(
            "the right flags charged in place of the wrong ones",
            lambda c: c.tp,
            "That counts the bad loans, and refusing those is free. Which refusals are errors?",
        ),
    ],
    working=lambda c: Step(
        "What does it cost to refuse that many good loans?",
        count("How many of the loans are good?", c.total - count("How many are bad?", c.tp))
        * Step("What does it cost to refuse one good loan?", 1),
        bounds=(0, math.inf),
    ),
    examples=[ml.Counts(tp=bad, fp=100 - bad, fn=0, tn=0) for bad in (10, 30)],
    hints=["A refusal is an error only if the loan was good. How many of these are good?"],
    worked="20 of the loans are bad and 80 are good. Only the good ones count: 80 × 1 = 80.",
    why="Refusing is still the cheaper choice, so one in five is not the break-even point.",
)

fraud_cost_threshold = Number(
    "fraud_cost_threshold",
    """A card company flags payments as fraud. Blocking an honest payment costs it 9, and letting
    a fraud through costs it 41. Its scores are calibrated. What threshold should it use?""",
    data={"fp_cost": 9, "fn_cost": 41},
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=costs.OF_COST_THRESHOLD,
    working=from_rates.cost_threshold,
    examples=[{"fp_cost": 1, "fn_cost": 5}],
    hints=[
        "Fraud is the positive class. Which of the two errors is the false alarm?",
        "The cost of a false alarm goes on top, and both costs go underneath.",
    ],
    worked="A blocked honest payment is the false alarm: 9 / (9 + 41) = 0.18.",
    why="Of 50 payments with that score, 9 are frauds at 41 each and 41 are honest at 9 each.",
)

cheap_loan_threshold = Goal(
    "cheap_loan_threshold",
    """Find a threshold at which the validation loans cost 260 or less. Type the number, or hand in
    the explorer: `answer = explorer`.""",
    aim="Bring the cost down to 260 or less",
    read=answers.setting("threshold"),
    conditions=[
        answers.a_threshold("cost"),
        Condition(
            lambda t: _cost(_at(t)) < _cost(_at(0)),
            lambda t: (
                f"At {t:g} the cost is {_cost(_at(t))}, which does not beat refusing everyone. "
                "Look for the valley between the two ends."
            ),
            fails_on=0.5,
        ),
        Condition(
            lambda t: _cost(_at(t)) <= 260,
            lambda t: (
                f"At {t:g} the cost is {_cost(_at(t))}. That beats refusing everyone, and there "
                "are deeper dips. Go along the valley a step at a time, with the arrow keys."
            ),
            fails_on=1 / 6,
        ),
    ],
    example=0.12,
    hints=[
        "Misses are the dear error, so the threshold should be low.",
        "Try each step from 0.10 to 0.20.",
    ],
    worked="""Of the slider's steps, 0.11 and 0.12 cost 260, and 0.19 costs 258. The steps between
    them all cost more.""",
    why="That beats the formula's threshold, at least on these 500 loans.",
)


def _cheapest(y_true: Any, scores: Any) -> float:
    return ml.sweep(y_true, scores).best(_cost, lowest=True)


def _cost_at(y_true: Any, scores: Any, threshold: float) -> Any:
    return _cost(ml.sweep(y_true, scores).at(threshold))


def _honest_cost(val_true: Any, val_scores: Any, test_true: Any, test_scores: Any) -> Any:
    return _cost_at(test_true, test_scores, _cheapest(val_true, val_scores))


write_honest_cost = Function(
    "write_honest_cost",
    """Find the bug. A colleague's `buggy_cost` is meant to tune a threshold and say what it will
    cost on new loans. Its answers are too good, on average. Write an `honest_cost` that is
    right.""",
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
            names.TUNED_ON_TEST,
            lambda *halves: _honest_cost(*halves[2:], *halves[2:]),
            "The threshold is chosen with the test loans' own outcomes, which nobody would know "
            "in advance. Which half is for choosing?",
        ),
        Mistake(
            names.REPORTED_ON_TUNING_DATA,
            lambda *halves: _honest_cost(*halves[:2], *halves[:2]),
            "The threshold is chosen on the right half, but then it is scored on that half too.",
        ),
        Mistake(
            "validation and test data exchanged",
            lambda *halves: _honest_cost(*halves[2:], *halves[:2]),
            "That chooses on the test half and reports on the validation half. "
            "They have each other's jobs.",
        ),
        Mistake(
            "the formula in place of tuning",
            lambda *halves: _cost_at(halves[2], halves[3], 1 / 6),
            "That uses the formula's threshold. It is honest, but this function is meant to tune "
            "one, for scores that may not be calibrated.",
        ),
        Mistake(
            "the threshold in place of its cost",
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
    why="The test loans have no say in the threshold, just as next year's loans will have none.",
)

second_look_at_test = Choice(
    "second_look_at_test",
    """Your test result disappoints the manager. So you try twenty more models, tune each one's
    threshold on the validation half, and keep the model with the lowest test cost. As a forecast
    for new loans, that cost is likely to be:""",
    options=["too low", "about right", "too high"],
    answer="too low",
    mistakes=[
        Distractor(
            "about right",
            "The thresholds were chosen honestly. But you made one more choice after that. "
            "Which half made it?",
            names.TUNED_ON_TEST,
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
    why="Once the test half has helped you to choose, it has become a second validation half.",
)

_WENT_BAD = [0, 1, 0, 1, 0, 1, 1, 0, 1, 0]
_SCORES = [0.35, 0.90, 0.10, 0.25, 0.70, 0.80, 0.40, 0.05, 0.55, 0.20]

ten_loans_precision_at_k = Number(
    "ten_loans_precision_at_k",
    f"""The officer has time for four of these ten loans. What is the precision at 4?

    - Scores: `{_SCORES}`
    - Went bad: `{_WENT_BAD}`""",
    data=4,
    answer=lambda k: ml.precision_at_k(_WENT_BAD, _SCORES, k=k),
    mistakes=costs.of_precision_at_k(_WENT_BAD, _SCORES),
    working=lambda k: from_scores.precision_at_k(Scores(_WENT_BAD, _SCORES), k, "bad loans"),
    hints=["Find the four highest scores.", "What share of those four loans went bad?"],
    worked="""The highest scores are 0.9, 0.8, 0.7 and 0.55. All but the 0.7 went bad:
    3/4 = 0.75.""",
    why="Three of her four reviews are well spent. Picking at random, she could expect two.",
)
