"""The exercises: scores as probabilities, and how to repair them."""

from functools import cache, partial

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
from metricslab.checking.slip_names import Slip
from metricslab.core.inputs import Array
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.calibration import mistakes, steps
from metricslab.exercises.shared import answers
from metricslab.exercises.shared.scores import Scores

_PEOPLE = ml.Story(items="people", positives="high earners")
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


def _best_move(sliders: tuple[float, ...]) -> str:
    """The one step of one slider that brings the log loss lowest."""
    slope, shift = sliders
    moves = {
        "lower the slope": (slope - 0.05, shift),
        "raise the slope": (slope + 0.05, shift),
        "lower the shift": (slope, shift - 0.2),
        "raise the shift": (slope, shift + 0.2),
    }
    return min(moves, key=lambda move: _loss_after(moves[move]))


warm_up_halved_scores = Choice(
    "warm_up_halved_scores",
    "A model has an AUC of 0.9. You halve every score. What is its AUC now?",
    options=["0.45", "0.5", "0.7", "0.9"],
    answer="0.9",
    mistakes=[
        Distractor(
            "0.45",
            "AUC is a share of pairs, not a mean of the scores. Which pairs change their order?",
            misconceptions.auc_by_size_of_scores,
        ),
        Distractor(
            "0.5",
            "A threshold of 0.5 would now flag almost nothing, but AUC uses no threshold. "
            "Which pairs change their order?",
            misconceptions.auc_from_decisions,
        ),
        Distractor(
            "0.7",
            "The gaps between the scores are halved, but a narrow win counts as much as a wide "
            "one. Which pairs change their order?",
            misconceptions.auc_by_size_of_scores,
        ),
    ],
    hints=[
        "AUC is the share of pairs in which the positive has the higher score.",
        "A positive scores 0.8 and a negative 0.6. Halve both. Which is higher now?",
    ],
    worked="Halving keeps every pair in the same order, so the AUC is still 0.9.",
    why="AUC depends only on the order of the scores. This lesson is about their size.",
    core=True,
)

high_earners_above_ninety = Prediction(
    "high_earners_above_ninety",
    "Take everyone whose naive Bayes score is above 0.9. What share are high earners?",
    options=["More than 90%", "Between 75% and 90%", "Between 50% and 75%", "Less than 50%"],
    outcome="""742 of the 1,137 people are high earners. That is 742/1,137, or 65%, although their
    mean score is 0.98. The researcher is wrong.""",
)

reliability_dot_height = Number(
    "reliability_dot_height",
    """A model gives forecasts to 5,000 people. Here is one of its bins. How far up does the dot go?

    | Bin | People in the bin | Their mean forecast | High earners among them | Dot (across, up) |
    |:--|--:|--:|--:|:--|
    | 0.8 to 0.9 | 208 | 0.85 | 100 | (0.85, ?) |""",
    data=ml.Counts(tp=100, fp=108, fn=1104, tn=3688),
    answer=ml.precision,
    mistakes=mistakes.of_dot_height(0.85, _PEOPLE, who="who"),
    working=partial(steps.dot_height, story=_PEOPLE),
    examples={
        "the people whom the researcher picked": ml.Counts(tp=742, fp=395, fn=462, tn=3401),
        "the right dot of the ten days": ml.Counts(tp=3, fp=2, fn=1, tn=4),
        "the left dot of the ten days": ml.Counts(tp=1, fp=4, fn=3, tn=2),
    },
    hints=[
        "Across is what was forecast, and up is what happened.",
        "What share of the people in this bin really are high earners?",
    ],
    worked="100 of the 208 people in the bin are high earners: 100/208 = 0.481.",
    why="The model said 85%, and it happened less than half the time.",
    core=True,
)

read_reliability_diagram = Choice(
    "read_reliability_diagram",
    """Follow the line for naive Bayes. When it forecasts about 0.75, its forecast is ____. When it
    forecasts about 0.14 (the second dot from the left), its forecast is ____.""",
    options=["too high", "too low", "about right"],
    answer=["too high", "too low"],
    mistakes=[
        Distractor(
            ["too low", None],
            "A low dot means that *what happened* was low. Is 0.75 more than that dot's height, "
            "or less?",
            misconceptions.diagram_read_backwards,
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
    why="The high forecasts are too high, and the low forecasts are too low.",
    core=True,
)

brier_by_hand = Number(
    "brier_by_hand",
    """Here are four other people. Complete the table on paper. What is the Brier score?

    | Forecast | Truth | Gap | Gap squared |
    |--:|--:|--:|--:|
    | 0.9 | 1 | 0.1 | 0.01 |
    | 0.4 | 1 | ? | ? |
    | 0.7 | 0 | ? | ? |
    | 0.2 | 0 | ? | ? |""",
    data=Scores([1, 1, 0, 0], [0.9, 0.4, 0.7, 0.2]),
    answer=lambda data: ml.brier(*data),
    mistakes=[
        *mistakes.OF_BRIER,
        # The question fills in the first gap.
        Mistake(
            misconceptions.every_gap_measured_from_0,
            lambda data: ml.brier([1, 0, 0, 0], data.scores),
            "That squares the forecast 0.4 itself. Its truth is 1, so measure its gap from 1.",
        ),
    ],
    working=partial(steps.brier, done=1),
    examples={"the three forecasts in the example": Scores([1, 0, 0], [0.8, 0.3, 0.9])},
    hints=[
        "The truth is 1, 1, 0, 0. How far is each forecast from its own truth?",
        "The gaps are 0.1, 0.6, 0.7 and 0.2. Square each, and take the mean.",
    ],
    worked="Square the four gaps, and take the mean: (0.01 + 0.36 + 0.49 + 0.04) / 4 = 0.225.",
    why="Nearly all of it comes from the two forecasts with large gaps.",
    core=True,
)

write_brier = Function(
    "write_brier",
    """Write `brier(y_true, scores)`. `y_true` holds the truths, each 1 or 0, and `scores` holds the
    forecasts. Return their Brier score.""",
    answer=lambda y_true, scores: ml.brier(y_true, scores),
    cases=[
        ([1, 0], [0.8, 0.4]),
        ([0, 0, 1], [0.1, 0.7, 0.4]),
        ([1, 0, 1, 0, 0], [1.0, 0.0, 0.25, 0.5, 0.95]),
    ],
    mistakes=[mistake.after(Scores) for mistake in mistakes.OF_BRIER],
    hints=[
        "Go through both lists together with `for t, s in zip(y_true, scores)`.",
        "Add up `(s - t) ** 2`, and divide by how many there are.",
    ],
    worked="""Square each gap, then take the mean.

    ```python
    def brier(y_true, scores):
        squares = [(s - t) ** 2 for t, s in zip(y_true, scores)]
        return sum(squares) / len(squares)
    ```""",
    why="The mean squared gap between what was said and what happened.",
    core=True,
)

perfect_auc_poor_brier = Goal(
    "perfect_auc_poor_brier",
    """Four people have the truth `[0, 0, 1, 1]`. The baseline gives each of them 0.5, and its Brier
    score is 0.25. Give a list of four forecasts that meets both conditions:

    - the AUC is a perfect 1;
    - the Brier score is *worse* than the baseline's.""",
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
        "A pair is in the right order even if the positive is only a little higher.",
        "Put all four forecasts near 1, or all four near 0.",
    ],
    worked="""With 0.8, 0.8, 0.9 and 0.9, every pair is in the right order. The Brier score is
    (0.64 + 0.64 + 0.01 + 0.01) / 4 = 0.325, against 0.25 for always saying 0.5.""",
    why="The order is perfect, but the forecasts are far from the truth. AUC does not show that.",
    core=True,
)

log_loss_by_hand = Number(
    "log_loss_by_hand",
    """What is the log loss of these two forecasts? Use `math.log` in your answer.

    | Forecast | Truth | Chance given to what happened | Penalty |
    |--:|--:|--:|--:|
    | 0.6 | 1 | ? | ? |
    | 0.9 | 0 | ? | ? |""",
    data=Scores([1, 0], [0.6, 0.9]),
    answer=lambda data: ml.log_loss(*data),
    mistakes=mistakes.OF_LOG_LOSS,
    working=steps.log_loss,
    examples={"the two people in the example": Scores([1, 0], [0.8, 0.3])},
    hints=[
        "For each person, what chance did the model give to what really happened?",
        "A 0.9 chance of being a high earner is a 0.1 chance of not being one.",
    ],
    worked="""The chances given to what happened are 0.6 and 0.1. Their penalties are
    `-math.log(0.6)` and `-math.log(0.1)`, and the mean is (0.511 + 2.303) / 2 = 1.407.""",
    why="Most of it comes from the forecast of 0.9, which was confident and wrong.",
    core=True,
)

what_recalibrating_changes = Prediction(
    "what_recalibrating_changes",
    "You will move the dots of naive Bayes onto the diagonal. Which numbers will get better?",
    options=[
        "Only the Brier score and the log loss",
        "The Brier score, the log loss and the AUC",
        "Only the AUC",
    ],
    outcome="""The Brier score and the log loss both got better. The AUC stayed at 0.89, because
    the sliders never change the order of the people.""",
)

recalibrate_naive_bayes = Goal(
    "recalibrate_naive_bayes",
    """Move the sliders until the log loss is below 0.35, and leave them there. Then hand in the
    explorer: `answer = repair`. Or type the two values as `(slope, shift)`.""",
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
            "The forecasts are too extreme already, and that slope does not help. "
            "Which slopes move them away from 0 and 1?",
            fails_on=(1.5, 0),
        ),
        Condition(
            lambda sliders: _loss_after(sliders) < 0.35,
            lambda sliders: (
                f"Log loss is {_loss_after(sliders):.3f}. Now {_best_move(sliders)}, and watch "
                "the dots."
            ),
            fails_on=(0.3, 0),
        ),
    ],
    example=(0.3, -1.0),
    hints=[
        "You need both sliders. Lower the slope until the log loss stops falling.",
        "The dots are now below the diagonal, so the forecasts are too high. Shift them down.",
    ],
    worked="""A slope of 0.3 removes the overconfidence, but leaves the forecasts too high. A shift
    of −1 then brings the dots to the diagonal, and the log loss to 0.335.""",
    why="Two settings repaired 5,000 forecasts.",
    core=True,
)


report_after_recalibrating = Choice(
    "report_after_recalibrating",
    """A colleague *tunes* a repair: she chooses the slope and shift that suit half of her data. Its
    log loss is 0.41 on that half, and 0.47 on the other half. If she tunes again on the other half,
    the 0.47 falls to 0.43. Which result best tells her what to expect on new people?""",
    options={
        "as_shown": "The result on the half that she tuned on",
        "on_test": "The result on the other half, as it is",
        "tune_again": "The result on the other half, tuned again",
        "on_all": "The result on both halves, taken together",
    },
    answer="on_test",
    mistakes=[
        Distractor(
            "as_shown",
            "The sliders were moved until that very number was low. Part of it is luck with those "
            "people, and the luck will not repeat.",
            misconceptions.reported_on_tuning_data,
        ),
        Distractor(
            "tune_again",
            "Then that half would have chosen the settings too, and nobody would be left to check "
            "them on.",
            misconceptions.tuned_on_test_data,
        ),
        Distractor(
            "on_all",
            "That is more people, but half of them were used to choose the settings.",
            misconceptions.reported_on_tuning_data,
        ),
    ],
    hints=[
        "Choosing a slope and a shift is a small piece of training.",
        "For each result, ask: did these people help to choose the settings?",
    ],
    worked="""New people will not have helped to choose the settings. Only one result was measured
    on people like that: the other half, with the settings left unchanged.""",
    why="Every other result was measured on people who helped to choose the settings.",
    core=True,
)

certain_and_wrong = Choice(
    "certain_and_wrong",
    """A model has a log loss of 0.30 on 999 people. One more person gets a forecast of exactly 0,
    and she is a high earner. On all 1,000 people, `ml.log_loss` gives ____, and scikit-learn gives
    ____.""",
    options=["0.30", "about 0.34", "about 36", "infinity"],
    answer=["infinity", "about 0.34"],
    aliases={"inf": "infinity", "0.3": "0.30", "0.34": "about 0.34", "36": "about 36"},
    mistakes=[
        Distractor(
            ["0.30", None], "Nobody is left out of the mean. What is the penalty for a chance of 0?"
        ),
        *[
            Distractor(
                [clipped, None],
                "Ours does not clip. What is the mean of 999 small numbers and one that has no "
                "limit?",
                misconceptions.log_loss_as_clipped,
            )
            for clipped in ("about 0.34", "about 36")
        ],
        Distractor(
            [None, "infinity"],
            "scikit-learn first moves the forecast a little way from 0. What is her penalty then?",
            misconceptions.clipping_overlooked,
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
    why="With clipping, the log loss is only a little worse, so you might not notice the error.",
)

repair_by_hand = Number(
    "repair_by_hand",
    """A forecast is 0.2. The slope is 0.5, and the shift multiplies the odds by 6. What is the new
    forecast?

    | Forecast | Odds | After the slope | After the shift | New forecast |
    |--:|--:|--:|--:|--:|
    | 0.2 | 0.25 | ? | ? | ? |""",
    data=mistakes.Repair(forecast=0.2, slope=0.5, factor=6),
    answer=mistakes.repaired,
    mistakes=mistakes.OF_REPAIR,
    working=partial(steps.repair, has_odds=True),
    examples={"the forecast of 0.9": mistakes.Repair(forecast=0.9, slope=0.5, factor=0.5)},
    hints=[
        "After the slope, the odds are `0.25 ** 0.5`. Then multiply them for the shift.",
        "To go back to a forecast, divide the odds by 1 plus the odds.",
    ],
    worked="""The square root of 0.25 is 0.5. The shift makes that 0.5 × 6 = 3. Odds of 3 are a
    forecast of 3 / (1 + 3) = 0.75.""",
    why="The slope moved the odds towards 1, and then the shift raised them.",
)

EXERCISES = in_order(
    warm_up_halved_scores, high_earners_above_ninety, reliability_dot_height,
    read_reliability_diagram, brier_by_hand, write_brier, perfect_auc_poor_brier, log_loss_by_hand,
    what_recalibrating_changes, recalibrate_naive_bayes, report_after_recalibrating,
    certain_and_wrong, repair_by_hand,
)  # fmt: skip
