"""The exercises: F1, F-beta, and the single numbers that see true negatives."""

from functools import partial

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Goal, Mistake, Number, Prediction
from metricslab.checking.arithmetic import given
from metricslab.checking.rounding import is_rounding
from metricslab.checking.slip_names import Slip
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.f1 import mistakes, steps
from metricslab.exercises.shared import answers, balanced_accuracy, rates
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.shared.label_functions import label_function

_people = datasets.poi()
_curve = ml.sweep(_people.y_true, _people.scores)
_cautious = ml.Counts(tp=5, fp=1, fn=8, tn=16)
_spam = ml.Counts(tp=18, fp=2, fn=12, tn=68)
_suspects = ml.Counts(tp=90, fp=5, fn=4, tn=1)
_twenty_five = ml.Counts(tp=3, fp=6, fn=2, tn=14)

warm_up_flag_everyone = Number(
    "warm_up_flag_everyone",
    "Of 144 people, 18 are POIs. You flag everyone, so recall is perfect. What is the precision?",
    data=ml.Counts(tp=18, fp=144 - 18, fn=0, tn=0),
    answer=ml.precision,
    mistakes=[
        *(
            mistake
            for mistake in rates.of_precision(_people.story)
            # With everyone flagged, dividing by everyone is no mistake.
            if mistake.name
            not in (misconceptions.accuracy_for_precision, misconceptions.divided_by_everyone)
        ),
    ],
    working=lambda c: share(
        "What share of the people flagged are POIs?",
        c.tp / count("How many people are flagged?", c.flagged),
    ),
    hints=["How many people are flagged, and how many of them are POIs?"],
    worked="All 144 are flagged, and 18 of them are POIs: 18/144 = 0.125.",
    why="When everyone is flagged, precision is just the share of POIs.",
)

poi_f1 = Number(
    "poi_f1",
    """Of 20 people, an identifier flags 9, and 6 of them are POIs. There are 8 POIs in all. What is
    its F1? Replace each `...` with one step (`*` multiplies), or give three decimals.""",
    data=ml.count_outcomes(_people.y_true, _people.y_pred),
    answer=ml.f1,
    digits=3,
    mistakes=mistakes.OF_F1,
    working=partial(steps.f_score_from_shares, story=_people.story),
    examples={
        "the real identifier on the 50 people": ml.Counts(tp=5, fp=5, fn=5, tn=35),
        "flagging all 50 people": ml.Counts(tp=10, fp=40, fn=0, tn=0),
    },
    hints=[
        "The top is 2 × P × R, and the bottom is P + R.",
        "Python multiplies with `*`. The answer is `top / bottom`.",
    ],
    worked="2 × (6/9) × (6/8) / (6/9 + 6/8) = 12/17 = 0.706.",
    why="It lies between precision and recall, a little nearer to the smaller one.",
    core=True,
)

cautious_f1 = Number(
    "cautious_f1",
    "A cautious identifier catches 5 POIs, raises 1 false alarm and misses 8 POIs. What is its F1?",
    data=_cautious,
    answer=ml.f1,
    mistakes=mistakes.OF_F1_FROM_COUNTS,
    working=partial(steps.f1_from_counts, story=_people.story),
    examples={"the spam filter": _spam, "the 20 people": poi_f1.data},
    hints=[
        "The top is 2 × TP. For the bottom, add the false alarms and the misses to the top.",
        "Put the whole bottom in brackets before you divide.",
    ],
    worked="From the counts: 2 × 5 / (2 × 5 + 1 + 8) = 10/19 = 0.526.",
    why="The plain mean of its precision and recall is 0.61. F1 is lower, because its poor "
    "recall counts for more.",
)


def _gap(point: tuple[float, ...]) -> float:
    """The plain mean less the harmonic mean."""
    p, r = point
    return (p + r) / 2 - (2 * p * r / (p + r) if p + r else 0)


which_gain_helps_f1 = Prediction(
    "which_gain_helps_f1",
    "Precision is 0.9 and recall is 0.2. You may add 0.1 to one of them. Which raises F1 more?",
    options=["Adding 0.1 to precision", "Adding 0.1 to recall", "Both raise it equally"],
    outcome="""Adding to recall raised F1 much more, from 0.327 to 0.450. Adding to precision
    raised it only to 0.333.""",
)

mean_hides_weakness = Goal(
    "mean_hides_weakness",
    """Find a precision and a recall whose plain mean is at least 0.3 higher than their F1. Move the
    sliders there and hand in the explorer: `answer = contours`. Or type the pair as
    `(precision, recall)`.""",
    aim="Get the plain mean at least 0.3 above F1",
    read=answers.settings("precision", "recall"),
    conditions=[
        Condition(
            lambda point: all(0 <= share <= 1 for share in point),
            "Precision and recall are shares, so each lies between 0 and 1.",
            fails_on=(90, 10),
            name=Slip.WRONG_FORM,
        ),
        Condition(
            lambda point: round(_gap(point), 9) >= 0.3,
            lambda point: (
                f"There the plain mean is only {_gap(point):.3f} above F1. "
                "Where on the map do the two means agree? Move away from there."
            ),
            fails_on=(0.5, 0.6),
        ),
    ],
    example=(1.0, 0.1),
    hints=[
        "The two means are equal when precision equals recall.",
        "Make one of the two very high, and the other low but above 0.",
    ],
    worked="""With precision 1 and recall 0.1, the plain mean is (1 + 0.1) / 2 = 0.55, and F1 is
    2 × 1 × 0.1 / (1 + 0.1) = 0.182.""",
    why="For the same plain mean, F1 is lower when precision and recall are further apart.",
)

write_f1 = label_function(
    "write_f1",
    """Write `f1(y_true, y_pred)`. Start with `c = ml.count_outcomes(y_true, y_pred)`, which gives
    you `c.tp`, `c.fp` and `c.fn`. Assume that at least one POI is caught.""",
    metric=ml.f1,
    mistakes=[*mistakes.OF_F1_FROM_COUNTS, *mistakes.OF_F1_IN_CODE],
    hints=[
        "Use the formula for F1 from the counts. Put its whole bottom in brackets.",
        "The true positives are doubled, on the top and on the bottom.",
    ],
    worked="""From the counts, there is only one division.

    ```python
    def f1(y_true, y_pred):
        c = ml.count_outcomes(y_true, y_pred)
        return 2 * c.tp / (2 * c.tp + c.fp + c.fn)
    ```""",
    why="Both formulas give the same value, so either passes.",
)

f1_as_threshold_rises = Prediction(
    "f1_as_threshold_rises",
    "As you drag the threshold from 0 up to 1, what will F1 do on the 20 people?",
    options=[
        "It will go up and down several times",
        "It will rise to one peak, and then only fall",
        "It will only fall",
    ],
    outcome="""F1 went up and down several times, with five peaks. It rises when the threshold
    passes a non-POI, because a false alarm goes away. It falls when the threshold passes a POI,
    because that POI is now missed.""",
)

best_f1_threshold = Goal(
    "best_f1_threshold",
    """Find a threshold that gives the highest F1 on the 20 people. Type the threshold, or move the
    slider there and hand in the explorer: `answer = explorer`.""",
    aim="Reach the highest F1",
    read=answers.setting("threshold"),
    conditions=[
        answers.a_threshold("number flagged"),
        Condition(
            lambda t: not is_rounding(t, ml.f1(_curve.counts).max()),
            lambda t: (
                f"Is {t:g} the highest F1 that you found? Give the threshold at which you get it."
            ),
            fails_on=0.778,
            name=Slip.METRIC_FOR_SETTING,
        ),
        Condition(
            lambda t: ml.f1(_curve.at(t)) == ml.f1(_curve.counts).max(),
            lambda t: (
                f"At {t:g}, F1 is {ml.f1(_curve.at(t)):.3f}, and it goes higher. "
                "The curve has several peaks, so go from one end to the other."
            ),
            fails_on=0.5,
        ),
    ],
    example=0.44,
    hints=["Follow the F1 line in the explorer to its highest step.", "It is a little below 0.5."],
    worked="""Above 0.40 and up to 0.44, there are 7 caught, 3 false alarms and 1 miss:
    2 × 7 / (2 × 7 + 3 + 1) = 0.778.""",
    why="Compared with 0.5, that catches one more POI, and adds no false alarm.",
)

eager_f3 = Number(
    "eager_f3",
    """An eager identifier flags 16 people, and 8 of them are POIs. There are 10 POIs in all. What
    is its F-beta with β = 3?""",
    data=ml.Counts(tp=8, fp=8, fn=2, tn=82),
    answer=partial(ml.fbeta, beta=3),
    mistakes=[*mistakes.of_fbeta(3), mistakes.beta_kept(2, "the worked example")],
    working=partial(steps.f_score_from_shares, story=_people.story, beta=3),
    examples={
        "the spam filter's F0.5": given(ml.fbeta(_spam, beta=0.5)),
        "the spam filter's F2": given(ml.fbeta(_spam, beta=2)),
        "the spam filter": _spam,
    },
    hints=["β² is 3 × 3.", "The top is 10 × P × R. On the bottom, multiply only P by 9."],
    worked="""β² is 9. The top is 10 × 0.5 × 0.8 = 4, and the bottom is 9 × 0.5 + 0.8 = 5.3. So
    F-beta is 4 / 5.3 = 0.755.""",
    why="With β = 3, the result is much nearer to the recall, 0.8, than to the precision, 0.5.",
)

flag_all_suspects = Prediction(
    "flag_all_suspects",
    "Suppose that we use no identifier, and flag all 100 suspects. What will the F1 of that be?",
    options=["About 0.5", "A little lower than the identifier's", "Higher than the identifier's"],
    outcome="""Flagging everyone catches 94 POIs, with 6 false alarms and no miss. Its F1 is
    2 × 94 / (2 × 94 + 6) = 0.969, which is higher than the identifier's 0.952.
    When most people are POIs, a high F1 does not show that an identifier is any good.""",
)

lopsided_balanced_accuracy = Number(
    "lopsided_balanced_accuracy",
    """On the 100 suspects, the identifier has TP 90, FP 5, FN 4 and TN 1. What is its balanced
    accuracy? Fill in the steps, or give three decimals.""",
    data=_suspects,
    answer=ml.balanced_accuracy,
    digits=3,
    mistakes=[
        *balanced_accuracy.MISTAKES,
        Mistake(
            misconceptions.specificity_npv_exchanged,
            lambda c: (ml.recall(c) + ml.npv(c)) / 2,
            "That divides TN by the people left unflagged. Specificity divides it by all the "
            "non-POIs.",
        ),
        Mistake(
            misconceptions.complement,
            lambda c: (ml.recall(c) + ml.false_positive_rate(c)) / 2,
            "That uses the false positive rate. Specificity is the share of non-POIs *cleared*.",
        ),
        Mistake(
            Slip.BRACKETS_BELOW,
            lambda c: ml.recall(c) + ml.specificity(c) / 2,
            "That halves only the specificity. Put `recall + specificity` in brackets.",
        ),
    ],
    working=partial(balanced_accuracy.steps, story=_people.story),
    examples={"the 25 people": _twenty_five},
    hints=[
        "You need the share right among the 94 POIs, and the share right among the 6 non-POIs.",
        "Take the plain mean of 90/94 and 1/6.",
    ],
    worked="Recall is 90/94 and specificity is 1/6, and (90/94 + 1/6) / 2 = 0.562.",
    why="That is only a little above the baseline of 0.5. It clears just 1 of the 6 non-POIs.",
)


suspects_mcc = Number(
    "suspects_mcc",
    """The 100 suspects have TP 90, FP 5, FN 4 and TN 1. What is the MCC? The bottom is done for
    you.""",
    data=_suspects,
    answer=ml.mcc,
    mistakes=mistakes.OF_MCC,
    working=partial(steps.mcc_from_its_bottom, story=_people.story),
    examples={"the 25 people": _twenty_five},
    hints=[
        "The top is TP × TN − FP × FN.",
        "Multiply each pair first, and then subtract. The answer is `top / bottom`.",
    ],
    worked="""The top is 90 × 1 − 5 × 4 = 70. The product is 95 × 5 × 94 × 6 = 267,900, and its
    square root is about 517.6. So MCC is 70 / 517.6 = 0.135.""",
    why="That is not far above the baseline of 0, although F1 is 0.952.",
)

f1_counterexample = Goal(
    "f1_counterexample",
    """Change the suspects' counts so that F1 is still at least 0.9, but MCC is below 0: worse than
    guessing. Write them as `ml.Counts(tp=…, fp=…, fn=…, tn=…)`.""",
    read=answers.counts,
    conditions=[
        Condition(
            lambda c: ml.f1(c) >= 0.9,
            lambda c: f"F1 is {ml.f1(c):.3f}. It needs many more true positives than errors.",
            fails_on={"tp": 1, "fp": 5, "fn": 5, "tn": 1},
        ),
        Condition(
            lambda c: c.fp * c.fn > 0,
            "Your FP × FN is 0, so MCC cannot be below 0. "
            "Give the identifier at least one false alarm and one miss.",
            fails_on={"tp": 94, "fp": 6, "fn": 0, "tn": 0},
        ),
        Condition(
            lambda c: ml.mcc(c) < 0,
            lambda c: (
                f"F1 is high enough, but MCC is {ml.mcc(c):.3f}. "
                "Which count can you change without changing F1?"
            ),
            fails_on={"tp": 90, "fp": 5, "fn": 4, "tn": 1},
        ),
    ],
    example=ml.Counts(tp=90, fp=5, fn=4, tn=0),
    hints=["Start from TP 90, FP 5, FN 4, TN 1.", "F1 ignores one of the four counts. Lower it."],
    worked="""Take away the one true negative. F1 stays at 2 × 90 / (2 × 90 + 5 + 4) = 0.952, but
    now every non-POI is flagged, and everyone cleared is a POI.""",
    why="It flags a larger share of the non-POIs than of the POIs, and F1 does not show that.",
)

quiz_one_score = Choice(
    "quiz_best_of_both",
    """Only 1 person in 100 is a POI. You want two things: nearly every flag is right, and nearly
    every POI is found. If ____ is 0.98, you surely have both. The number of errors is then
    ____.""",
    options=[["accuracy", "precision", "recall", "F1"], ["high", "low"]],
    answer=["F1", "low"],
    aliases={"F": "F1", "few": "low", "many": "high"},
    mistakes=[
        Distractor(
            ["accuracy", None],
            "When POIs are rare, even flagging nobody has a high accuracy. "
            "Which metric is high *only* if both things are true?",
            misconceptions.baseline_overlooked,
        ),
        Distractor(["precision", None], "That shows that its flags are right, but ignores misses."),
        Distractor(["recall", None], "That shows that it misses few, but ignores false alarms."),
        Distractor(["F1", "high"], "F1 is right. But errors make F1 lower, and this F1 is near 1."),
    ],
    hints=[
        "For each metric, try to invent a bad identifier that still scores 0.98.",
        "Try flagging nobody, flagging everyone, and flagging only the surest suspects.",
    ],
    worked="""Flagging nobody has a high accuracy, and flagging everyone has a high recall. Flagging
    only the surest suspects can have a high precision. But a high F1 needs both few false alarms
    and few misses.""",
    why="F1 is high only when there are few errors of either kind, compared with the POIs caught.",
    core=True,
)

cost_of_highest_f1 = Prediction(
    "cost_of_highest_f1",
    """One bank chooses its threshold by cost, and another chooses by F1. How will the second bank's
    cost compare, on average?""",
    options=["Over 10% lower", "Within 10%", "Over 10% higher"],
    outcome="""Choosing by F1 cost 14% more: 315 against 277. MCC gave 347, almost as much as
    refusing every loan. F2 happens to suit these costs. Its 274 is as good as 277: so small a gap
    can be luck.""",
)

EXERCISES = in_order(
    warm_up_flag_everyone, poi_f1, cautious_f1, which_gain_helps_f1, mean_hides_weakness, write_f1,
    f1_as_threshold_rises, best_f1_threshold, eager_f3, flag_all_suspects,
    lopsided_balanced_accuracy, suspects_mcc, f1_counterexample, quiz_one_score, cost_of_highest_f1,
)  # fmt: skip
