"""Lesson 05: F1, F-beta, and the single numbers that see true negatives."""

from functools import partial

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Goal, Mistake, Number
from metricslab.checking.rounding import is_rounding
from metricslab.checking.slip_names import Slip
from metricslab.exercises import answers
from metricslab.exercises.label_functions import label_function
from metricslab.exercises.mistakes import f_scores, names, rates
from metricslab.exercises.workings import from_counts

_people = datasets.poi()
_curve = ml.sweep(_people.y_true, _people.scores)
_cautious = ml.Counts(tp=5, fp=1, fn=8, tn=16)
_OF_F1_FROM_COUNTS = [
    *f_scores.OF_F1,
    Mistake(
        "true positives doubled only on top in F1",
        lambda c: 2 * c.tp / (c.tp + c.fp + c.fn),
        "That doubles the true positives on top only. They are doubled on the bottom too.",
    ),
]

warm_up_flag_everyone = Number(
    "warm_up_flag_everyone",
    """From lesson 04: with the threshold at 0, everyone is flagged and recall is perfect. If 18 of
    144 people are POIs, what is the precision?""",
    data=ml.Counts(tp=18, fp=144 - 18, fn=0, tn=0),
    answer=ml.precision,
    mistakes=[
        mistake
        for mistake in rates.of_precision(_people.story)
        # With everyone flagged, dividing by everyone is no mistake.
        if mistake.name not in ("accuracy for precision", names.DIVIDED_BY_EVERYONE)
    ],
    working=from_counts.rate_of("precision", _people.story),
    examples=[_curve.at(0)],
    hints=["How many people are flagged, and how many of them are POIs?"],
    worked="All 144 are flagged, and 18 of them are POIs: 18/144 = 0.125.",
    why="When everyone is flagged, precision is just the share of POIs.",
)

poi_f1 = Number(
    "poi_f1",
    """On the 20 people, precision is 6/9 and recall is 6/8. What is F1? Give three decimals, or
    let Python do the sum.""",
    data=ml.count_outcomes(_people.y_true, _people.y_pred),
    answer=ml.f1,
    digits=3,
    mistakes=f_scores.OF_F1,
    working=partial(from_counts.f_score, story=_people.story),
    hints=[
        "Twice their product, over their sum.",
        "Set `p, r = 6 / 9, 6 / 8`, and put brackets round `p + r`.",
    ],
    worked="2 × (6/9) × (6/8) / (6/9 + 6/8) = 12/17 = 0.706.",
    why="It lies between precision and recall, a shade nearer the smaller.",
    core=True,
)

cautious_f1 = Number(
    "cautious_f1",
    "The cautious identifier has TP 5, FP 1, FN 8 and TN 16. What is its F1?",
    data=_cautious,
    answer=ml.f1,
    mistakes=_OF_F1_FROM_COUNTS,
    working=partial(from_counts.f_score, story=_people.story),
    examples=[poi_f1.data],
    hints=["Work out precision and recall first, or go straight from the counts."],
    worked="From the counts: 2 × 5 / (2 × 5 + 1 + 8) = 10/19 = 0.526.",
    why="Its plain mean would be 0.61. F1 holds its poor recall against it.",
)

write_f1 = label_function(
    "write_f1",
    """Write `f1(y_true, y_pred)`, by either formula. You may use `ml.count_outcomes`,
    `ml.precision` and `ml.recall`. Assume that at least one POI is caught.""",
    metric=ml.f1,
    mistakes=_OF_F1_FROM_COUNTS,
    hints=[
        "`c = ml.count_outcomes(y_true, y_pred)` gives you `c.tp`, `c.fp` and `c.fn`.",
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


def _gap(point: tuple[float, ...]) -> float:
    """The plain mean less the harmonic mean."""
    p, r = point
    return (p + r) / 2 - (2 * p * r / (p + r) if p + r else 0)


mean_hides_weakness = Goal(
    "mean_hides_weakness",
    """Find a precision and a recall whose plain mean is at least 0.3 higher than their F1. Hand in
    the explorer, `answer = contours`, or `(precision, recall)`.""",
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
    hints=["The two means are equal when precision equals recall.", "Head for a lopsided corner."],
    worked="""With precision 1 and recall 0.1, the plain mean is (1 + 0.1) / 2 = 0.55, and F1 is
    2 × 1 × 0.1 / (1 + 0.1) = 0.182.""",
    why="The more lopsided the pair, the further F1 sinks below the plain mean.",
)

cautious_f2 = Number(
    "cautious_f2",
    """The cautious identifier has precision 5/6 and recall 5/13. What is its F2, the investigator's
    score?""",
    data=_cautious,
    answer=partial(ml.fbeta, beta=2),
    mistakes=[
        *f_scores.of_fbeta(2),
        Mistake(
            Slip.EXAMPLE,
            partial(ml.fbeta, beta=0.5),
            "That is the court's score from the cell above, with β still at 0.5.",
        ),
    ],
    working=partial(from_counts.f_score, story=_people.story, beta=2),
    examples=[poi_f1.data],
    hints=["With β = 2, β² is 4.", "The top is 5 × P × R. On the bottom, the 4 goes with P."],
    worked="5 × (5/6) × (5/13) / (4 × (5/6) + 5/13) = 25/58 = 0.431.",
    why="F2 leans towards recall, which is this identifier's weak side.",
)

best_f1_threshold = Goal(
    "best_f1_threshold",
    """Find a threshold that gives the highest F1 on the 20 people. Type the number, or hand in
    the explorer.""",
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
    why="Coming down from 0.5 catches one more POI, and adds no false alarm.",
)

quiz_best_of_both = Choice(
    "quiz_best_of_both",
    """This identifier's flags are nearly always right, and it hardly misses a POI. The one score
    that is sure to show this is its ____, because its false alarms and its misses are both
    ____.""",
    options=[["accuracy", "precision", "recall", "F1"], ["high", "low"]],
    answer=["F1", "low"],
    aliases={"F": "F1", "few": "low", "many": "high"},
    mistakes=[
        Distractor(
            ["accuracy", None],
            "Its accuracy is high, but so is that of flagging nobody when POIs are rare. "
            "Which score is high *only* if both things are true?",
            names.BASELINE_OVERLOOKED,
        ),
        Distractor(["precision", None], "That shows that its flags are right, but ignores misses."),
        Distractor(["recall", None], "That shows that it misses few, but ignores false alarms."),
        Distractor([None, "high"], "The score is high. The blank is about the errors."),
    ],
    hints=["Which score is high only when precision and recall are both high?"],
    worked="Few false alarms make precision high, few misses make recall high, and F1 needs both.",
    why="F1 is high only when both kinds of error are few next to the POIs caught.",
    core=True,
)

lopsided_balanced_accuracy = Number(
    "lopsided_balanced_accuracy",
    "What is the balanced accuracy of the identifier with TP 90, FP 5, FN 4 and TN 1? "
    "Give three decimals.",
    data=ml.Counts(tp=90, fp=5, fn=4, tn=1),
    answer=ml.balanced_accuracy,
    digits=3,
    mistakes=[
        *f_scores.OF_BALANCED_ACCURACY,
        Mistake(
            names.SPECIFICITY_NPV_EXCHANGED,
            lambda c: (ml.recall(c) + ml.npv(c)) / 2,
            "Your recall is right, but specificity divides by all the non-POIs, not by the people "
            "left unflagged.",
        ),
        Mistake(
            names.COMPLEMENT,
            lambda c: (ml.recall(c) + ml.false_positive_rate(c)) / 2,
            "That uses the false positive rate. Specificity is the share of non-POIs *cleared*.",
        ),
        Mistake(
            names.NO_BRACKETS,
            lambda c: ml.recall(c) + ml.specificity(c) / 2,
            "Python divides before it adds, so that halves only the specificity. "
            "Put the sum in brackets.",
        ),
    ],
    working=partial(from_counts.balanced_accuracy, story=_people.story),
    hints=[
        "You need the share right among the 94 POIs, and the share right among the 6 non-POIs.",
        "Take the plain mean of 90/94 and 1/6.",
    ],
    worked="Recall is 90/94 and specificity is 1/6, and (90/94 + 1/6) / 2 = 0.562.",
    why="That is barely above the 0.5 that flagging everybody gets.",
)

f1_counterexample = Goal(
    "f1_counterexample",
    """Build an identifier that looks excellent and does worse than chance: an F1 of at least 0.9,
    and a *negative* MCC. Hand it in as `ml.Counts(tp=…, fp=…, fn=…, tn=…)`.""",
    read=answers.counts,
    conditions=[
        Condition(
            lambda c: ml.f1(c) >= 0.9,
            lambda c: f"F1 is {ml.f1(c):.3f}. It needs many true positives next to the errors.",
            fails_on={"tp": 1, "fp": 5, "fn": 5, "tn": 1},
        ),
        Condition(
            lambda c: ml.mcc(c) < 0,
            lambda c: (
                f"F1 is high enough, and MCC is {ml.mcc(c):.3f}. It is negative when TP × TN is "
                "less than FP × FN. Which count can you change without F1 noticing?"
            ),
            fails_on={"tp": 90, "fp": 5, "fn": 4, "tn": 1},
        ),
    ],
    example=ml.Counts(tp=90, fp=5, fn=4, tn=0),
    hints=["Start from TP 90, FP 5, FN 4, TN 1.", "F1 ignores one of the four counts. Lower it."],
    worked="""Take away the one true negative. F1 stays at 2 × 90 / (2 × 90 + 5 + 4) = 0.952, but
    now every non-POI is flagged, and everyone cleared is a POI.""",
    why="It flags a non-POI more readily than a POI, and F1 cannot tell.",
)
