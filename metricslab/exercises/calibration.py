"""Lesson 08: scores as probabilities, and how to repair them."""

from functools import cache

import numpy as np

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number
from metricslab.checking.slip_names import Slip
from metricslab.core.inputs import Array
from metricslab.exercises import answers
from metricslab.exercises.mistakes import forecasts, names
from metricslab.exercises.mistakes.ranking import Scores
from metricslab.exercises.workings import from_scores
from metricslab.exercises.workings.from_counts import count, share

_FOUR = [0, 0, 1, 1]


@cache
def _validation() -> tuple[Array, Array]:
    """The truth, and the logarithm of the odds that naive Bayes gave."""
    people = datasets.census().validation
    scores = people.models["naive Bayes"]
    return people.y_true, np.log(scores / (1 - scores))


def _loss_after(sliders: tuple[float, ...]) -> float:
    (slope, shift), (y_true, log_odds) = sliders, _validation()
    # As in the explorer, rounding must not turn "nearly certain" into "certain".
    stretched = np.clip(slope * log_odds + shift, -36, 36)
    return ml.log_loss(y_true, 1 / (1 + np.exp(-stretched)))


warm_up_halved_scores = Choice(
    "warm_up_halved_scores",
    "From lesson 07: a model has an AUC of 0.9. You halve every score. What is its AUC now?",
    options=["0.45", "0.5", "0.7", "0.9"],
    answer="0.9",
    mistakes=[
        Distractor(
            "0.45",
            "AUC is not an average of the scores. It is a share of pairs. Which pairs change "
            "their order?",
            "AUC taken to depend on the size of the scores",
        ),
        Distractor(
            "0.5",
            "A threshold of 0.5 would now flag next to nothing, but AUC uses no threshold. "
            "Which pairs change their order?",
            names.HARD_LABELS,
        ),
        Distractor(
            "0.7",
            "The gaps between the scores are halved, but a narrow win counts as much as a wide "
            "one. Which pairs change their order?",
            "AUC taken to depend on the size of the scores",
        ),
    ],
    hints=[
        "AUC is the share of pairs in which the positive has the higher score.",
        "A positive scores 0.8 and a negative 0.6. Halve both. Which is higher now?",
    ],
    worked="Halving keeps every pair in the same order, so the same pairs are ranked rightly.",
    why="AUC sees only the order of the scores. This lesson is about their size.",
)

reliability_dot_height = Number(
    "reliability_dot_height",
    """The next bin down, from 0.8 to 0.9, holds 208 of the 5,000 people. Their mean forecast is
    0.85, and 100 of them are high earners. How far up does its dot go?""",
    data=ml.Counts(tp=100, fp=108, fn=1104, tn=3688),
    answer=ml.precision,
    mistakes=[
        Mistake(
            "the forecast for what happened",
            lambda c: 0.85,
            "That is what the model said, which goes across. Up is what really happened.",
        ),
        Mistake(
            "the gap from the diagonal for a dot's height",
            lambda c: 0.85 - c.tp / c.flagged,
            "That is how far the dot is below the diagonal. How far is it above the bottom?",
        ),
        Mistake(
            names.DIVIDED_BY_EVERYONE,
            lambda c: c.tp / c.total,
            "That divides by all 5,000 people. A dot is about the people in its own bin.",
        ),
        Mistake(
            "a bin's size for its share of positives",
            lambda c: c.flagged / c.total,
            "That is the share of people who fall in this bin. How many of *those* are high "
            "earners?",
        ),
        Mistake(
            names.COMPLEMENT,
            lambda c: c.fp / c.flagged,
            "That is the share of the bin who are *not* high earners.",
        ),
        Mistake(
            names.COUNT_FOR_SHARE,
            lambda c: c.tp,
            "That is the top of the fraction. Out of how many?",
        ),
    ],
    working=lambda c: share(
        "What share of the people in the bin are high earners?",
        count("How many people in the bin are high earners?", c.tp)
        / count("How many people are in the bin?", c.flagged),
    ),
    examples=[ml.Counts(tp=742, fp=395, fn=462, tn=3401)],
    hints=[
        "Across is what was forecast, and up is what happened.",
        "What share of the people in this bin really are high earners?",
    ],
    worked="100 of the 208 people in the bin are high earners: 100/208 = 0.481.",
    why="The model said 85%, and it happened less than half the time.",
)

read_reliability_diagram = Choice(
    "read_reliability_diagram",
    """Read the diagram. When naive Bayes forecasts about 0.75, its forecast is ____. When it
    forecasts about 0.14, its forecast is ____.""",
    options=["too high", "too low", "about right"],
    answer=["too high", "too low"],
    mistakes=[
        Distractor(
            ["too low", None],
            "A low dot means that *what happened* was low. Go across to 0.75 and read off the "
            "share of high earners. Was the forecast more than that, or less?",
            "a reliability diagram read backwards",
        ),
        Distractor(
            ["about right", None],
            "A forecast is about right when its dot is on the diagonal. Are you following the "
            "naive Bayes line?",
        ),
        Distractor(
            [None, "too high"],
            "The line is not on the same side of the diagonal all the way. Find its second dot "
            "from the left, and read off its height.",
        ),
        Distractor(
            [None, "about right"],
            "Find the second naive Bayes dot from the left. Is its height 0.14?",
        ),
    ],
    hints=[
        "For each forecast, find the dot and read its height: the share that really were positive.",
        "Below the diagonal, less happened than was forecast.",
    ],
    worked="""Of the people given about 0.75, only 36% are high earners. Of those given about 0.14,
    25% are.""",
    why="At both ends, the truth is less extreme than the forecast.",
)

brier_by_hand = Number(
    "brier_by_hand",
    """Four people get the forecasts 0.9, 0.4, 0.7 and 0.2. The first two turn out to be high
    earners, and the last two do not. What is the Brier score?""",
    data=Scores([1, 1, 0, 0], [0.9, 0.4, 0.7, 0.2]),
    answer=lambda data: ml.brier(*data),
    mistakes=forecasts.OF_BRIER,
    working=from_scores.brier,
    examples=[Scores([1, 0, 0], [0.8, 0.3, 0.9])],
    hints=[
        "The truth is 1, 1, 0, 0. How far is each forecast from its own truth?",
        "The gaps are 0.1, 0.6, 0.7 and 0.2. Square each, and take the mean.",
    ],
    worked="Square the four gaps, and take the mean: (0.01 + 0.36 + 0.49 + 0.04) / 4 = 0.225.",
    why="Nearly all of it comes from the two forecasts that leaned the wrong way.",
)

write_brier = Function(
    "write_brier",
    "Write `brier(y_true, scores)`. In Python, `x ** 2` is the square of `x`.",
    answer=lambda y_true, scores: ml.brier(y_true, scores),
    cases=[
        ([1, 0], [0.8, 0.4]),
        ([0, 0, 1], [0.1, 0.7, 0.4]),
        ([1, 0, 1, 0, 0], [1.0, 0.0, 0.25, 0.5, 0.95]),
    ],
    mistakes=[mistake.after(Scores) for mistake in forecasts.OF_BRIER],
    hints=[
        "Walk along both lists with `for t, s in zip(y_true, scores)`.",
        "Add up `(s - t) ** 2`, and divide by how many there are.",
    ],
    worked="""Square each gap, then take the mean.

    ```python
    def brier(y_true, scores):
        squares = [(s - t) ** 2 for t, s in zip(y_true, scores)]
        return sum(squares) / len(squares)
    ```""",
    why="The mean squared gap between what was said and what happened.",
)

perfect_auc_poor_brier = Goal(
    "perfect_auc_poor_brier",
    """“A model with a perfect AUC must give good probabilities.” Prove that wrong. Four people have
    the truth `[0, 0, 1, 1]`. Give a list of four forecasts with an AUC of 1, and a *worse* Brier
    score than forecasting 0.5 for everyone.""",
    read=answers.numbers,
    conditions=[
        Condition(
            lambda scores: len(scores) == len(_FOUR) and all(0 <= s <= 1 for s in scores),
            "Give four forecasts, each from 0 to 1.",
            fails_on=[10, 20, 30, 40],
            name=Slip.WRONG_FORM,
        ),
        Condition(
            lambda scores: ml.roc_auc(_FOUR, scores) == 1,
            lambda scores: (
                f"The AUC is {ml.roc_auc(_FOUR, scores):g}. For an AUC of 1, each of the last two "
                "forecasts must be higher than each of the first two."
            ),
            fails_on=[0.9, 0.9, 0.1, 0.1],
        ),
        Condition(
            lambda scores: ml.brier(_FOUR, scores) > ml.brier(_FOUR, [0.5] * 4),
            lambda scores: (
                f"The order is perfect, but the Brier score is {ml.brier(_FOUR, scores):.3f}, and "
                "worse means higher than 0.25. How far can you move the forecasts without "
                "changing their order?"
            ),
            fails_on=[0.1, 0.2, 0.8, 0.9],
        ),
    ],
    example=[0.8, 0.8, 0.9, 0.9],
    hints=[
        "A pair is ranked rightly however narrowly the positive wins.",
        "Crowd all four forecasts at one end of the scale.",
    ],
    worked="""With 0.8, 0.8, 0.9 and 0.9, every pair is in the right order. The Brier score is
    (0.64 + 0.64 + 0.01 + 0.01) / 4 = 0.325, against 0.25 for always saying 0.5.""",
    why="The order is perfect and the numbers are far out. AUC cannot see the difference.",
)

log_loss_by_hand = Number(
    "log_loss_by_hand",
    """One person gets a forecast of 0.6 and is a high earner. Another gets 0.9 and is not. What is
    the log loss of the two forecasts? You can use `math.log`.""",
    data=Scores([1, 0], [0.6, 0.9]),
    answer=lambda data: ml.log_loss(*data),
    mistakes=forecasts.OF_LOG_LOSS,
    working=from_scores.log_loss,
    hints=[
        "For each person, what chance did the model give to what really happened?",
        "A 0.9 chance of being a high earner is a 0.1 chance of not being one.",
    ],
    worked="""The chances given to what happened are 0.6 and 0.1. Their penalties are
    `-math.log(0.6)` and `-math.log(0.1)`, and the mean is (0.511 + 2.303) / 2 = 1.407.""",
    why="The confident miss costs over four times as much as the hesitant hit.",
)

certain_and_wrong = Choice(
    "certain_and_wrong",
    """A model has a log loss of 0.30 on 999 people. It gives the thousandth a forecast of exactly
    0, and she is a high earner. On all 1,000, `ml.log_loss` gives ____, and scikit-learn gives
    ____.""",
    options=["0.30", "about 0.34", "about 36", "infinity"],
    answer=["infinity", "about 0.34"],
    aliases={"inf": "infinity", "0.3": "0.30", "0.34": "about 0.34", "36": "about 36"},
    mistakes=[
        Distractor(
            ["0.30", None],
            "Nobody is left out of the mean. What is the penalty for a chance of 0?",
        ),
        *[
            Distractor(
                [clipped, None],
                "Ours does not clip. What is the mean of 999 small numbers and one that has no "
                "limit?",
                "log loss taken to be clipped",
            )
            for clipped in ("about 0.34", "about 36")
        ],
        Distractor(
            [None, "infinity"],
            "scikit-learn moves the forecast a hair away from 0 first, so her penalty is finite.",
            "scikit-learn's clipping overlooked",
        ),
        Distractor(
            [None, "about 36"],
            "That is her own penalty. Log loss is the mean over all 1,000 people.",
        ),
        Distractor(
            [None, "0.30"],
            "It clips her forecast, but does not drop her. Add her penalty to the other 999, and "
            "take the mean.",
        ),
    ],
    hints=[
        "Find her penalty in each library. The other 999 add up to about 300.",
        "Add hers to the 300, and divide by 1,000.",
    ],
    worked="""Unclipped, her penalty is infinite, and so is the mean. Clipped, it is about 36, and
    (999 × 0.30 + 36) / 1,000 = 0.34.""",
    why="Clipping turns “it called something impossible, and it happened” into a slightly worse "
    "score that you might never look into.",
)

recalibrate_naive_bayes = Goal(
    "recalibrate_naive_bayes",
    """Bring the log loss on the validation half below 0.35. Hand in the explorer,
    `answer = repair`, or `(slope, shift)`.""",
    aim="Log loss below 0.35",
    read=answers.settings("slope", "shift"),
    conditions=[
        Condition(
            lambda sliders: sliders[0] > 0,
            "Keep the slope above 0. At 0 everyone gets the same forecast, and below it the order "
            "is reversed.",
            fails_on=(0, -1),
        ),
        Condition(
            lambda sliders: sliders[0] < 1,
            "The forecasts are too extreme already, and that slope does nothing to calm them. "
            "Which way pulls them in from 0 and 1?",
            fails_on=(1.5, 0),
        ),
        Condition(
            lambda sliders: _loss_after(sliders) < 0.35,
            lambda sliders: (
                f"Log loss is {_loss_after(sliders):.3f}. If the dots are mostly on one side of "
                "the diagonal, move the shift. If their line is flatter or steeper than the "
                "diagonal, move the slope."
            ),
            fails_on=(0.3, 0),
        ),
    ],
    example=(0.3, -1.0),
    hints=[
        "You need both sliders. Lower the slope until the log loss stops falling.",
        "The dots are now below the diagonal, so the forecasts are too high. Shift them down.",
    ],
    worked="""A slope of 0.3 cures the overconfidence, but leaves the forecasts too high. A shift of
    −1 then brings the dots to the diagonal, and the log loss to 0.335.""",
    why="Two numbers repaired 5,000 forecasts, and nobody changed places.",
)

_ON_TEST = "Keep the slope and shift, and measure on the test half"
_AS_SHOWN = "Report the log loss that the explorer showed"
_TUNE_AGAIN = "Find the best slope and shift for the test half, and report that"
_ON_ALL = "Keep the slope and shift, and measure on all 10,000 people"

report_after_recalibrating = Choice(
    "report_after_recalibrating",
    "You are asked how well the repaired model will do on people it has not seen. What do you do?",
    options=[_AS_SHOWN, _TUNE_AGAIN, _ON_TEST, _ON_ALL],
    answer=_ON_TEST,
    mistakes=[
        Distractor(
            _AS_SHOWN,
            "You moved the sliders until that very number looked good, so it includes whatever "
            "luck those 5,000 people had to offer.",
            names.REPORTED_ON_TUNING_DATA,
        ),
        Distractor(
            _TUNE_AGAIN,
            "Then the test half would have chosen the settings, and nothing would be left to "
            "check them on.",
            names.TUNED_ON_TEST,
        ),
        Distractor(
            _ON_ALL,
            "More people is tempting, but half of them are the ones you tuned the sliders to.",
            names.REPORTED_ON_TUNING_DATA,
        ),
    ],
    hints=[
        "Choosing a slope and a shift is a small piece of training.",
        "Which people have had no say in any choice that you made?",
    ],
    worked="Fix every choice on the validation half. Then measure on the test half, once.",
    why="Only people who had no say in the settings can stand in for people you have not met.",
)
