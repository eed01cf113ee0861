"""Lesson 14: one evaluation from start to finish.

The lesson fits its model live, so the counts quoted here are checked among its claims.
"""

import math
from collections.abc import Mapping
from typing import Any

import metricslab as ml
from metricslab.checking import (
    Choice,
    Condition,
    Distractor,
    Function,
    Goal,
    Mistake,
    Number,
    Prediction,
    Step,
)
from metricslab.checking.arithmetic import given, over
from metricslab.exercises import answers
from metricslab.exercises.mistakes import costs, names, own_model, rates
from metricslab.exercises.workings import from_rates
from metricslab.exercises.workings.from_counts import count, share

_COSTS = {"fp_cost": 1, "fn_cost": 10}
_STORY = ml.Story(items="masses", positives="cancers", negatives="benign masses")

warm_up_clinic_threshold = Number(
    "warm_up_clinic_threshold",
    """From lesson 09: a false alarm costs 1 and a miss costs 10. If the scores are calibrated, what
    threshold does the cost formula give?""",
    data=_COSTS,
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=costs.OF_COST_THRESHOLD,
    working=from_rates.cost_threshold,
    examples=[{"fp_cost": 1, "fn_cost": 5}],
    hints=[
        "Flagging and not flagging cost the same in a group with 1 positive and 10 negatives. "
        "What share of that group is positive?"
    ],
    worked="A false alarm's cost, over both costs together: 1 / (1 + 10) = 0.091.",
    why="A miss costs so much that a small chance of a positive is enough for a flag.",
    core=True,
)

clinic_deciding_metric = Choice(
    "clinic_deciding_metric",
    "Given what the clinic has told you, which one number should choose the threshold?",
    options=["accuracy", "recall", "F1", "AUC", "total cost"],
    answer="total cost",
    aliases={"cost": "total cost", "sensitivity": "recall"},
    mistakes=[
        Distractor(
            "accuracy",
            "Accuracy counts a missed cancer and a false alarm as one error each. Does the clinic?",
            names.COSTS_IGNORED,
        ),
        Distractor(
            "recall",
            "Misses do matter most. But which threshold has the best recall, and would you need a "
            "model for it?",
            names.BASELINE_OVERLOOKED,
        ),
        Distractor(
            "F1",
            "F1 has no place for the clinic's “ten times”. How it weighs "
            "misses against false alarms depends on the model, and not on what the clinic wants.",
            names.COSTS_IGNORED,
        ),
        Distractor(
            "AUC",
            "AUC judges the ranking, over all thresholds at once. Does it change when you move the "
            "threshold?",
            own_model.AUC_FOR_THRESHOLD,
        ),
    ],
    hints=["Only one of them can make use of the figure “ten times”."],
    worked="The clinic has given a cost for each error, so add up the costs: FP + 10 × FN.",
    why="When you know what the errors cost, you can measure the cost itself.",
    core=True,
)


write_scores_for_class = Function(
    "write_scores_for_class",
    """Write `scores_for(probabilities, classes, positive)`. `probabilities` is a numpy table, and
    `classes` names its columns in order. Return the column for the class `positive`. With the
    photographs, `scores_for(table, animals, "cat")` should give 0.9, 0.2 and 0.6. The checker gives
    `classes` as an array, which has no `.index`, so use `list(classes)`.""",
    answer=own_model.scores_for,
    cases=[
        ([[0.9, 0.1], [0.3, 0.7]], ["fraud", "ok"], "fraud"),
        ([[0.8, 0.2], [0.4, 0.6], [0.25, 0.75]], [0, 1], 1),
        ([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7], [0.3, 0.6, 0.1]], [1, 2, 3], 3),
    ],
    mistakes=own_model.OF_COLUMN,
    hints=[
        "First find where `positive` is. `classes` is an array, so use `list(classes).index`.",
        "`probabilities[:, place]` is every row of column `place`.",
    ],
    worked="""Look the class up by name, and take that column.

    ```python
    def scores_for(probabilities, classes, positive):
        place = list(classes).index(positive)
        return probabilities[:, place]
    ```""",
    why="With the labels “fraud” and “ok”, column 1 would be the chance of *no* fraud.",
    core=True,
)


_BENIGN_IS_ONE = "Label 1 is not the class that she is looking for"
_SWAPPED = "The truth and the predictions are in each other's places"
_SEEN = "The model is scored on the rows that it learnt from"
_LUCK = "A perfect recall on so few masses is only luck"

colleague_bug = Choice(
    "benign_is_one_bug",
    "Find the bug. Her model misses some of these cancers, although her recall is perfect. Why?",
    options=[_SWAPPED, _SEEN, _BENIGN_IS_ONE, _LUCK],
    answer=_BENIGN_IS_ONE,
    mistakes=[
        Distractor(
            _SWAPPED,
            "The truth comes first, as it should. Add up the row of real positives: is that how "
            "many cancers you would expect?",
        ),
        Distractor(
            _SEEN,
            "It is fitted on `train` and scored on `validation`, which share no row. Look at what "
            "the labels stand for.",
        ),
        Distractor(
            _LUCK,
            "Luck can make a recall look too good. But her model misses cancers among these same "
            "masses, and her matrix shows no false negative. What is it counting as positive?",
        ),
    ],
    hints=[
        "Fewer than half of the masses are malignant. What share of her items are positive?",
        "The first name in `data.target_names` is that of label 0, and it is `'malignant'`.",
    ],
    worked="""`data.target_names` is `['malignant', 'benign']`, so 1 means benign. Her scores are
    the chance of a mass being harmless, and her recall is the share of harmless masses found.""",
    why="In this data set, 1 means benign. Her code runs, and every number still looks good.",
    core=True,
)
benign_is_one_bug = colleague_bug

cancer_recall_after_bug = Number(
    "cancer_recall_after_bug",
    """Answer this after you have found the bug. Her matrix has TP 108, FP 9, FN 0 and TN 54. What
    share of the *cancers* does her model call malignant?""",
    data=ml.Counts(tp=54, fp=0, fn=9, tn=108),
    answer=ml.recall,
    mistakes=[
        Mistake(
            names.WRONG_POSITIVE_CLASS,
            lambda c: over(c.tn, c.negatives),
            "That is her own figure again, the share of *benign* masses found. "
            "With benign as positive, which two cells hold the cancers?",
        ),
        Mistake(
            names.PRECISION_RECALL_EXCHANGED,
            lambda c: over(c.tp, c.flagged),
            "That is a share of the masses that she calls malignant. "
            "Start from all the masses that really are cancers.",
        ),
        Mistake(
            own_model.OTHER_PRECISION,
            ml.npv,
            "That is her precision: how often “benign” is right. "
            "Start from the masses that really are malignant.",
        ),
        *(
            mistake
            for mistake in rates.of_recall(_STORY)
            # The rest would speak of flags, which mean "benign" in her table.
            if mistake.name
            in (names.ACCURACY_FOR_RECALL, names.DIVIDED_BY_EVERYONE, names.COMPLEMENT)
        ),
    ],
    working=lambda c: share(
        "What share of the cancers does she call malignant?",
        (found := count("How many cancers does she call malignant?", c.tp))
        / count(
            "How many cancers are there, in all?",
            found + count("How many cancers does she call benign?", c.fn),
        ),
    ),
    hints=[
        "In her table, the cancers are the real negatives.",
        "A cancer that she calls malignant is a TN. One that she calls benign is an FP.",
    ],
    worked="Her real negatives are the 63 cancers, and 54 are called malignant: 54/63 = 0.857.",
    why="She misses one cancer in seven. Her low threshold made it easy to call a mass benign.",
    core=True,
)


where_tuning_lands = Prediction(
    "where_tuning_lands",
    "Where will the cheapest threshold on the validation masses be, compared with the formula's?",
    options=["Much lower", "About the same", "Much higher"],
    outcome="""It was more than five times as high as the formula's. No cancer among these masses
    has a low score, so raising the threshold removed false alarms and added no misses.""",
)

# All that a typed threshold needs of the validation scores. The lesson's claims check them.
_THIRD_BENIGN_SCORE, _LOWEST_CANCER_SCORE = 0.5093, 0.5384


def _threshold_or_counts(answer: Any) -> float | ml.Counts:
    has_counts = isinstance(getattr(answer, "counts", answer), ml.Counts | Mapping)
    return answers.counts(answer) if has_counts else answers.setting("threshold")(answer)


def _misses_in_words(c: float | ml.Counts) -> str:
    if isinstance(c, float):
        return f"At {c:g}, at least one cancer is missed."
    return f"That misses {c.fn} of the cancers, and the cost is {ml.total_cost(c, **_COSTS)}."


clinic_cheapest_threshold = Goal(
    "clinic_cheapest_threshold",
    """Find a threshold at which the total cost on the validation masses is only 2. A miss costs 10,
    so you cannot miss any cancer. Leave the slider there and write `answer = explorer`, or type the
    threshold.""",
    aim="Bring the cost down to 2",
    read=_threshold_or_counts,
    conditions=[
        answers.a_threshold("cost"),
        Condition(
            lambda c: isinstance(c, float) or (c.positives, c.negatives) == (63, 108),
            "Those are not the validation masses, of which 63 are malignant and 108 benign.",
            fails_on={"tp": 64, "fp": 0, "fn": 0, "tn": 107},
        ),
        Condition(
            lambda c: c <= _LOWEST_CANCER_SCORE if isinstance(c, float) else c.fn == 0,
            lambda c: f"{_misses_in_words(c)} One miss already costs more than 2.",
            fails_on={"tp": 62, "fp": 1, "fn": 1, "tn": 107},
        ),
        Condition(
            lambda c: c > _THIRD_BENIGN_SCORE if isinstance(c, float) else c.fp <= 2,
            lambda c: (
                f"No cancer is missed, but there are {getattr(c, 'fp', 'more than 2')} false "
                "alarms, at 1 each. How far can you raise the threshold before the first miss?"
            ),
            fails_on={"tp": 63, "fp": 25, "fn": 0, "tn": 83},
        ),
    ],
    example=ml.Counts(tp=63, fp=2, fn=0, tn=106),
    hints=["Find the cancer with the lowest score.", "Stop just below it, a little past 0.5."],
    worked="""The lowest score of a cancer is just under 0.54. From 0.51 to 0.53, every cancer is
    caught, with 2 false alarms.""",
    why="A single mass, the cancer with the lowest score, decides how high you can go.",
    core=True,
)

tuned_cost_on_new_masses = Prediction(
    "tuned_cost_on_new_masses",
    """On the 171 validation masses, the tuned threshold cost 2 and the formula's cost 25. What will
    the tuned threshold cost on the 171 test masses?""",
    options=["Less than 5", "From 5 to 20", "More than 20"],
    outcome="""It cost 30, which is 15 times its validation cost. Three of the test cancers scored
    lower than every validation cancer, and it missed them. The formula's cost hardly changed, from
    25 to 26.""",
)

formula_against_tuning = Prediction(
    "formula_against_tuning",
    "In how many of the 50 splits will the formula have a lower test cost than tuning?",
    options=["About 10", "About 25", "About 45"],
    outcome="""The formula was cheaper in 26 splits, tuning was cheaper in 19, and 5 were ties. So
    one split can easily favour the method that is worse on average.""",
)

_FORMULA, _TUNE, _TUNE_ON_TEST = "use the formula", "tune on validation data", "tune on test data"

two_teams_thresholds = Choice(
    "two_teams_thresholds",
    """Two teams know what their errors cost. Team A's model gives scores from −5 to 5, and its
    validation data has 2,000 positives. Team A should ____. Team B predicts floods. Years of
    records show that a flood follows about 10% of its scores of 0.1, and the same holds for its
    other scores. Its validation data has 12 floods. Team B should ____.""",
    options=[_FORMULA, _TUNE, _TUNE_ON_TEST],
    answer=[_TUNE, _FORMULA],
    mistakes=[
        *(
            Distractor(
                picks,
                "If the test data chooses the threshold, what is left to measure the result on?",
                names.TUNED_ON_TEST,
            )
            for picks in ([_TUNE_ON_TEST, None], [None, _TUNE_ON_TEST])
        ),
        Distractor(
            [_FORMULA, None],
            "The formula treats each score as a probability. Can a probability be −5?",
            own_model.FORMULA_UNCALIBRATED,
        ),
        Distractor(
            [None, _TUNE],
            "A few of those 12 floods would decide the threshold. What do the years of records "
            "tell you about team B's scores?",
            own_model.TUNED_ON_FEW,
        ),
    ],
    hints=["For each team, ask: are the scores calibrated? How many positives could it tune on?"],
    worked="""Team A's scores are not probabilities, so the formula does not apply, and it has many
    positives to tune on. Team B's scores are calibrated, and 12 floods are too few for tuning.""",
    why="The formula needs calibrated scores. Tuning needs many positives.",
    core=True,
)

_WITH_INTERVAL = "On such masses, its recall is probably 0.87 to 0.98"
_VALIDATION_RECALL = "On such masses, its recall is probably 0.94 to 1.00"
_NEVER_FALSE = "On such masses, it does not raise any false alarms"
_VALIDATION_COST = "On such masses, it costs about 2 for every 171 masses"
_SCREENING = "Its flags would be just as reliable in screening the general public"

clinic_defensible_claim = Choice(
    "clinic_defensible_claim",
    """On the validation masses, your colleague's tuned threshold found 63 of 63 cancers, at a cost
    of 2. On the test masses it found 61 of 64, with no false alarm among 107 benign masses. Which
    sentence about her model can she defend?""",
    options=[_NEVER_FALSE, _VALIDATION_RECALL, _WITH_INTERVAL, _VALIDATION_COST, _SCREENING],
    answer=_WITH_INTERVAL,
    aliases={
        "On masses like these, a recall of 0.87 to 0.98 fits the evidence": _WITH_INTERVAL,
        "It never raises a false alarm": _NEVER_FALSE,
        "It costs about 2 for every 171 masses": _VALIDATION_COST,
    },
    mistakes=[
        Distractor(
            _NEVER_FALSE,
            "It raised none on these 107 benign masses. What does `ml.wilson_interval(0, 107)` "
            "allow? And what happened on the validation masses?",
            own_model.PERFECT_RECORD,
        ),
        Distractor(
            _VALIDATION_RECALL,
            "That is the interval for 63 of 63. Which masses chose her threshold?",
            names.REPORTED_ON_TUNING_DATA,
        ),
        Distractor(
            _VALIDATION_COST,
            "That was its cost on the masses that chose the threshold.",
            names.REPORTED_ON_TUNING_DATA,
        ),
        Distractor(
            _SCREENING,
            "Over a third of these masses are malignant. What happens to precision when positives "
            "are rare, as in lesson 06?",
            names.STRETCHED_BEYOND_DATA,
        ),
    ],
    hints=[
        "Which masses played no part in choosing her threshold?",
        "Compute the Wilson interval for her recall on those masses.",
    ],
    worked="""On the test masses, recall is 61 of 64, and `ml.wilson_interval(61, 64)` gives 0.87 to
    0.98. The other sentences ignore luck, use the validation masses, or are about other people.""",
    why="It comes from the test masses, it allows for luck, and it says which masses it is about.",
    core=True,
)

clinic_break_even_price = Number(
    "clinic_break_even_price",
    """On the test masses, the tuned threshold gives 0 false alarms and 3 misses. The formula's
    gives 16 false alarms and 1 miss. A false alarm costs 1. What would a miss have to cost, for the
    two thresholds to have the same total cost?""",
    data=(ml.Counts(tp=61, fp=0, fn=3, tn=107), ml.Counts(tp=63, fp=16, fn=1, tn=91)),
    answer=own_model.break_even,
    mistakes=own_model.of_break_even("the tuned threshold", "the formula's threshold", "a cancer"),
    working=lambda pair: Step(
        "How many extra false alarms are there for each miss avoided?",
        count("How many more false alarms does the formula's threshold give?", pair[1].fp)
        / count("How many misses does it avoid?", given(pair[0].fn) - pair[1].fn),
        bounds=(0, math.inf),
    ),
    hints=[
        "How many more false alarms does the formula's threshold give? How many fewer misses?",
        "Divide the extra false alarms by the misses avoided.",
    ],
    worked="The 16 extra false alarms avoid 2 misses, so the break-even cost is 16 / (3 − 1) = 8.",
    why="""That is close to the clinic's “about ten”. On these masses, a small change in the costs
    would change which threshold is cheaper.""",
)

_STEPS = [
    "Step 1: the choice of positive class",
    "Step 2: the split",
    "Step 3: the scaling",
    "Step 4: the choice of model",
    "Step 5: the result",
]

audit_vendor_evaluation = Choice(
    "audit_vendor_evaluation",
    "Which steps of the company's evaluation have a fault?",
    options=_STEPS,
    answer={_STEPS[1], _STEPS[3], _STEPS[4]},
    mistakes=[
        Distractor(
            _STEPS[1],
            "There are ten images to a patient. After a shuffle of images, where do one patient's "
            "ten end up?",
            names.LEAKAGE,
        ),
        Distractor(
            _STEPS[3],
            "Which images picked the winner, and which images is its result reported on?",
            names.TUNED_ON_TEST,
        ),
        Distractor(
            _STEPS[4],
            "What accuracy would you get on those images by calling every one benign?",
            names.BASELINE_OVERLOOKED,
        ),
        Distractor(_STEPS[0], "Malignant is what they are looking for, and they say so plainly."),
        Distractor(
            _STEPS[2],
            "The scaler learns from the training images alone, which is as it should be.",
        ),
    ],
    hints=[
        "Ask three things. Is the test data really new? Did it choose anything? "
        "What does doing nothing score?",
        "Two of the five steps have no fault.",
    ],
    worked="""Step 2 puts the same patients on both sides. Step 4 lets the test set choose among 40
    models. Step 5 quotes an accuracy below the 96% of flagging nobody, with no recall and no
    interval.""",
    why="Steps 2 and 4 both make the result look too good, and it still loses to flagging nobody.",
)
