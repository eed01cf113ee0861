"""Lesson 14: one evaluation from start to finish.

The lesson fits its model live, so the counts quoted here are checked among its claims.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

import metricslab as ml
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number, Step
from metricslab.checking.arithmetic import given, over
from metricslab.exercises import answers
from metricslab.exercises.mistakes import costs, names, rates
from metricslab.exercises.workings import from_rates
from metricslab.exercises.workings.from_counts import count, share

_COSTS = {"fp_cost": 1, "fn_cost": 10}
_STORY = ml.Story(items="masses", positives="cancers", negatives="benign masses")

warm_up_clinic_threshold = Number(
    "warm_up_clinic_threshold",
    """From lesson 09: a false alarm costs 1 and a miss costs 10. If the scores are calibrated, what
    threshold do those costs call for?""",
    data=_COSTS,
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=costs.OF_COST_THRESHOLD,
    working=from_rates.cost_threshold,
    examples=[{"fp_cost": 1, "fn_cost": 5}],
    hints=["The choices balance in a group with one positive for every ten negatives."],
    worked="A false alarm's cost, over both costs together: 1 / (1 + 10) = 0.091.",
    why="With misses that dear, a small chance of a positive is enough to flag.",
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
            "F1 treats the two errors alike, and the clinic has told you how unlike they are.",
            names.COSTS_IGNORED,
        ),
        Distractor(
            "AUC",
            "AUC judges the ranking, over all thresholds at once. Does it change when you move the "
            "threshold?",
            "AUC used to choose a threshold",
        ),
    ],
    hints=["Only one of them can make use of the figure “ten times”."],
    worked="The clinic has priced both errors, so add them up at those prices: FP + 10 × FN.",
    why="When you know what the errors cost, you need no stand-in for it.",
)

_BENIGN_IS_ONE = "Label 1 is not the class that she is looking for"
_SWAPPED = "The truth and the predictions are in each other's places"
_SEEN = "The model is scored on the rows that it learnt from"
_LUCK = "A perfect recall on so few masses is only luck"

benign_is_one_bug = Choice(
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
            "Luck could flatter a recall. But her model misses cancers among these very masses, "
            "and her table shows no false negative. What is it counting as positive?",
        ),
    ],
    hints=[
        "Fewer than half of the masses are malignant. What share of her items are positive?",
        "Run `data.target_names` in a new cell. The name at position 0 is that of label 0.",
    ],
    worked="""`data.target_names` is `['malignant', 'benign']`, so 1 means benign. Her scores are
    the chance of a mass being harmless, and her recall is the share of harmless masses found.""",
    why="In this data set, 1 means benign. Nothing warns you, and every number still looks good.",
)

cancer_recall_after_bug = Number(
    "cancer_recall_after_bug",
    """She has TP 108, FP 9, FN 0 and TN 54. Now that you have found the bug, what share of the
    *cancers* does her model call malignant?""",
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
            "precision of the other class for recall",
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
    why="One cancer in seven is sent home. Her cautious threshold was protecting the wrong class.",
)


def _column(probabilities: Any, place: int) -> Any:
    return np.asarray(probabilities)[:, place]


write_scores_for_class = Function(
    "write_scores_for_class",
    """Never guess the column again. Write `scores_for(probabilities, classes, positive)`, which
    returns the column that belongs to the class `positive`. `classes` names the columns in order,
    and `list(classes).index(x)` gives the position of `x` among them.""",
    answer=lambda probabilities, classes, positive: _column(
        probabilities, list(classes).index(positive)
    ),
    cases=[
        ([[0.9, 0.1], [0.3, 0.7]], ["fraud", "ok"], "fraud"),
        ([[0.8, 0.2], [0.4, 0.6], [0.25, 0.75]], [0, 1], 1),
        ([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7], [0.3, 0.6, 0.1]], [1, 2, 3], 3),
    ],
    mistakes=[
        Mistake(
            "column 1 taken for the positive class",
            lambda probabilities, classes, positive: _column(probabilities, 1),
            "That is always column 1, which is right only when the positive class sorts second.",
        ),
        Mistake(
            "the label used as a column number",
            lambda probabilities, classes, positive: _column(probabilities, positive),
            "That uses the label itself as a position. Look up where it stands in `classes`.",
        ),
        Mistake(
            names.ROW_COLUMN_EXCHANGED,
            lambda probabilities, classes, positive: probabilities[list(classes).index(positive)],
            "That is a row: one item's chances for every class. A column is `[:, place]`.",
        ),
        Mistake(
            "the highest probability taken as the score",
            lambda probabilities, classes, positive: np.max(probabilities, axis=1),
            "That is how sure the model is of its own answer, whichever class that may be.",
        ),
    ],
    hints=[
        "First find the position of `positive` in `classes`.",
        "`probabilities[:, place]` is every row of column `place`.",
    ],
    worked="""Look the class up by name, and take that column.

    ```python
    def scores_for(probabilities, classes, positive):
        place = list(classes).index(positive)
        return probabilities[:, place]
    ```""",
    why="With the labels “fraud” and “ok”, the usual `[:, 1]` would be the chance of *no* fraud.",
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
    """Bring the cost on the validation masses down to 2. Type the threshold, or leave the slider
    there and hand in the explorer: `answer = explorer`.""",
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
            lambda c: f"{_misses_in_words(c)} Even one miss is more than you can afford.",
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
    why="That is far above the formula's threshold, and a single mass decides where it falls.",
)

_WITH_INTERVAL = "On masses like these, a recall of 0.87 to 0.98 fits the evidence"
_NEVER_FALSE = "It never raises a false alarm"
_VALIDATION_COST = "It costs about 2 for every 171 masses"
_SCREENING = "Its flags would be just as reliable in screening the general public"

clinic_defensible_claim = Choice(
    "clinic_defensible_claim",
    "The clinic wants one sentence about the model. Which can you defend?",
    options=[_NEVER_FALSE, _WITH_INTERVAL, _VALIDATION_COST, _SCREENING],
    answer=_WITH_INTERVAL,
    mistakes=[
        Distractor(
            _NEVER_FALSE,
            "It raised none on these masses. What does the interval for specificity allow? "
            "And what happened on the validation masses?",
            "a perfect record taken for certainty",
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
    hints=["Look for the one that comes from the test set, allows for luck, and says on whom."],
    worked="""Recall is 61 of 64, with a 95% interval of 0.87 to 0.98. The others ignore luck, quote
    the validation data, or move to other people.""",
    why="It comes from the test set, it allows for luck, and it says whom it is about.",
)

clinic_break_even_price = Number(
    "clinic_break_even_price",
    """On the test masses, the tuned threshold gives 0 false alarms and 3 misses. The formula's
    gives 16 false alarms and 1 miss. If a false alarm costs 1, at what price for a miss do the
    two cost the same?""",
    data=(ml.Counts(tp=61, fp=0, fn=3, tn=107), ml.Counts(tp=63, fp=16, fn=1, tn=91)),
    answer=lambda pair: (pair[1].fp - pair[0].fp) / (pair[0].fn - pair[1].fn),
    mistakes=[
        Mistake(
            "one side's misses left out of a comparison",
            lambda pair: pair[1].fp / pair[0].fn,
            "That forgets that the formula's threshold misses a cancer too. "
            "How many misses do its false alarms *save*?",
        ),
        Mistake(
            names.COSTS_EXCHANGED,
            lambda pair: (pair[0].fn - pair[1].fn) / (pair[1].fp - pair[0].fp),
            "That is the price of a false alarm, counted in misses. Turn it over.",
        ),
        Mistake(
            "a sum in place of a difference",
            lambda pair: pair[1].fp / (pair[0].fn + pair[1].fn),
            "That adds the two thresholds' misses. What matters is how many more one has.",
        ),
        Mistake(
            "the false alarms not shared among the misses saved",
            lambda pair: pair[1].fp,
            "That is what all the extra false alarms cost. How many misses do they save?",
        ),
    ],
    working=lambda pair: Step(
        "How many extra false alarms is that for each miss saved?",
        count("How many more false alarms does the formula's threshold give?", pair[1].fp)
        / count("How many misses does it save?", given(pair[0].fn) - pair[1].fn),
        bounds=(0, math.inf),
    ),
    hints=[
        "Call the price `m`, and write down what each threshold costs.",
        "One costs `3 * m`, and the other `16 + m`.",
    ],
    worked="The 16 extra false alarms save 2 misses, so they break even at 16 / (3 − 1) = 8.",
    why="That is close to the clinic's rough “ten”, so the prices do not settle it either.",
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
    "Audit the vendor's evaluation. Which steps are faulty?",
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
        "Two of the five steps are sound.",
    ],
    worked="""Step 2 puts the same patients on both sides. Step 4 lets the test set choose among 40
    models. Step 5 quotes an accuracy below the 96% of flagging nobody, with no recall and no
    interval.""",
    why="A leak and a lucky winner both flatter it, and it still loses to flagging nobody.",
)
