"""The exercises: one evaluation from start to finish.

The lesson fits its model live, so the counts quoted here are checked among its claims.
"""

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
)
from metricslab.checking.arithmetic import over
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.shared import answers, break_even, rates
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.your_own_model import mistakes, steps

_COSTS = {"fp_cost": 1, "fn_cost": 10}
_STORY = ml.Story(items="masses", positives="cancers", negatives="benign masses")

warm_up_clinic_threshold = Number(
    "warm_up_clinic_threshold",
    "A false alarm costs 1 and a miss costs 10. What threshold does the formula give?",
    data=_COSTS,
    answer=lambda prices: ml.cost_threshold(**prices),
    mistakes=break_even.MISTAKES,
    working=break_even.steps,
    examples={"the loans of lesson 09": {"fp_cost": 1, "fn_cost": 5}},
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
    options=["accuracy", "total cost", "recall", "F1", "AUC"],
    answer="total cost",
    aliases={"cost": "total cost", "sensitivity": "recall"},
    mistakes=[
        Distractor(
            "accuracy",
            "Accuracy counts a missed cancer and a false alarm as one error each. Does the clinic?",
            misconceptions.costs_ignored,
        ),
        Distractor(
            "recall",
            "Misses do matter most. But which threshold has the best recall, and would you need a "
            "model for it?",
            misconceptions.baseline_overlooked,
        ),
        Distractor(
            "F1",
            "F1 has no place for the clinic's “ten times”. Which number can use it?",
            misconceptions.costs_ignored,
        ),
        Distractor(
            "AUC",
            "AUC judges the ranking, over all thresholds at once. Does it change when you move the "
            "threshold?",
            misconceptions.auc_for_threshold,
        ),
    ],
    hints=["Only one of them can make use of the figure “ten times”."],
    worked="The clinic has given a cost for each error, so add up the costs: FP + 10 × FN.",
    why="When you know what the errors cost, you can measure the cost itself.",
    core=True,
)


write_scores_for_class = Function(
    "write_scores_for_class",
    """Write `scores_for`, which returns the column of `probabilities` for the class `positive`. So
    `scores_for(table, animals, "cat")` should give 0.9, 0.2 and 0.6. `classes` may be an array,
    which has no `.index`, so use `list(classes)`.""",
    answer=mistakes.scores_for,
    cases=[
        ([[0.9, 0.1], [0.3, 0.7]], ["fraud", "ok"], "fraud"),
        ([[0.8, 0.2], [0.4, 0.6], [0.25, 0.75]], [0, 1], 1),
        ([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7], [0.3, 0.6, 0.1]], [1, 2, 3], 3),
    ],
    mistakes=mistakes.OF_COLUMN,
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
    why="Your function finds the class by its name, so the order of the columns does not matter.",
    core=True,
)


colleague_bug = Choice(
    "benign_is_one_bug",
    "Find the bug. Her model misses some of these cancers, although her recall is perfect. Why?",
    options={
        "swapped": "The truth and the predictions are in each other's places",
        "seen": "The model is scored on the rows that it learnt from",
        "benign_is_one": "Label 1 is not the class that she is looking for",
        "luck": "A perfect recall on so few masses is only luck",
    },
    answer="benign_is_one",
    mistakes=[
        Distractor(
            "swapped",
            "The truth comes first, as it should. Look at her total of real positives: is that how "
            "many cancers you would expect?",
        ),
        Distractor(
            "seen",
            "It is fitted on `train` and scored on `validation`, which share no row. Look at what "
            "the labels stand for.",
        ),
        Distractor(
            "luck",
            "Luck cannot hide a miss: she misses cancers among these very masses, yet has no "
            "false negative. What is she counting as positive?",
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

cancer_recall_after_bug = Number(
    "cancer_recall_after_bug",
    """Answer this after you have found the bug. Her matrix has TP 108, FP 9, FN 0 and TN 54. What
    share of the *cancers* does her model call malignant?""",
    data=ml.Counts(tp=54, fp=0, fn=9, tn=108),
    answer=ml.recall,
    mistakes=[
        Mistake(
            misconceptions.wrong_positive_class,
            lambda c: over(c.tn, c.negatives),
            "That is her own figure again, the share of *benign* masses found. The cancers are "
            "in her row of negatives.",
        ),
        Mistake(
            misconceptions.other_precision_for_recall,
            ml.npv,
            "That is her precision: how often “benign” is right. "
            "Start from the masses that really are malignant.",
        ),
        Mistake(
            misconceptions.precision_recall_exchanged,
            lambda c: over(c.tp, c.flagged),
            "That is a share of the masses that she calls malignant. Start from those that "
            "really are cancers: her row of negatives.",
        ),
        *(
            mistake
            for mistake in rates.of_recall(_STORY)
            # The rest would speak of flags, which mean "benign" in her table.
            if mistake.name
            in (
                misconceptions.accuracy_for_recall,
                misconceptions.divided_by_everyone,
                misconceptions.complement,
            )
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
    options=["Much higher", "About the same", "Much lower"],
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
    so you cannot miss any cancer. Leave the slider there and hand in the explorer:
    `answer = explorer`. Or type the threshold.""",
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
    outcome="""On our split it cost 30, which is 15 times its validation cost. Three test cancers
    scored lower than every validation cancer, and it missed them. The formula's cost went from 25
    to 26. Over 50 splits, too, the formula is a little cheaper.""",
)


two_teams_thresholds = Choice(
    "two_teams_thresholds",
    """Two teams know their costs, and cannot recalibrate their scores. Team A's scores run from
    −5 to 5, and its validation data has 2,000 positives. Team A should ____. Team B predicts
    floods, and years of records show that its scores are calibrated. Its validation data has 12
    floods. Team B should ____.""",
    options={
        "formula": "use the formula",
        "tune": "tune on validation data",
        "tune_on_test": "tune on test data",
    },
    answer=["tune", "formula"],
    mistakes=[
        *(
            Distractor(
                picks,
                "If the test data chooses the threshold, what is left to measure the result on?",
                misconceptions.tuned_on_test_data,
            )
            for picks in (["tune_on_test", None], [None, "tune_on_test"])
        ),
        Distractor(
            ["formula", None],
            "The formula treats each score as a probability. Can a probability be −5?",
            misconceptions.formula_uncalibrated,
        ),
        Distractor(
            [None, "tune"],
            "A few of those 12 floods would decide the threshold. What do the years of records "
            "tell you about team B's scores?",
            misconceptions.tuned_on_few_positives,
        ),
    ],
    hints=["For each team, ask: are the scores calibrated? How many positives could it tune on?"],
    worked="""Team A's scores are not probabilities, so the formula does not apply, and it has many
    positives to tune on. Team B's scores are calibrated, and 12 floods are too few for tuning.""",
    why="""The formula needs calibrated scores, and tuning needs many positives. If team A could
    recalibrate its scores, the formula would work too.""",
    core=True,
)


clinic_defensible_claim = Choice(
    "clinic_defensible_claim",
    """On the validation masses, your colleague's tuned threshold found 63 of 63 cancers, at a cost
    of 2. On the test masses it found 61 of 64, with no false alarm among 107 benign masses. Which
    sentence can she defend? Put her counts in the code above.""",
    options={
        "never_false": "On such masses, it does not raise any false alarms",
        "validation_recall": "On such masses, its recall is probably 0.94 to 1.00",
        "with_interval": "On such masses, its recall is probably 0.87 to 0.98",
        "validation_cost": "On such masses, it costs about 2 for every 171 masses",
        "screening": "On the general public, its flags are just as reliable",
    },
    answer="with_interval",
    mistakes=[
        Distractor(
            "never_false",
            "It raised none on these 107 benign masses. What does `ml.wilson_interval(0, 107)` "
            "allow?",
            misconceptions.perfect_record_as_certainty,
        ),
        Distractor(
            "validation_recall",
            "That is the interval for 63 of 63. Which masses chose her threshold?",
            misconceptions.reported_on_tuning_data,
        ),
        Distractor(
            "validation_cost",
            "That was its cost on the masses that chose the threshold.",
            misconceptions.reported_on_tuning_data,
        ),
        Distractor(
            "screening",
            "Over a third of these masses are malignant. What happens to precision when positives "
            "are rare?",
            misconceptions.stretched_beyond_data,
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
    answer=mistakes.break_even,
    mistakes=mistakes.of_break_even("the tuned threshold", "the formula's threshold", "a cancer"),
    working=lambda pair: steps.break_even(pair, "the formula's threshold"),
    examples={
        "thresholds A and B": (
            ml.Counts(tp=0, fp=2, fn=5, tn=12),
            ml.Counts(tp=3, fp=14, fn=2, tn=0),
        )
    },
    hints=[
        "How many more false alarms does the formula's threshold give? How many fewer misses?",
        "Divide the extra false alarms by the misses avoided.",
    ],
    worked="The 16 extra false alarms avoid 2 misses, so the break-even cost is 16 / (3 − 1) = 8.",
    why="""That is close to the clinic's “about ten”. On these masses, a small change in the costs
    would change which threshold is cheaper.""",
    core=True,
)

misses_in_one_account = Number(
    "misses_in_one_account",
    "What share of all the missed bad loans is in A14? Give three decimals.",
    data=({"A11": (127, 8), "A12": (94, 11), "A13": (8, 6), "A14": (23, 23)}, "A14"),
    answer=mistakes.share_of_misses,
    mistakes=mistakes.of_share_of_misses("bad loans"),
    working=steps.share_of_misses,
    hints=[
        "Start from all the misses, and not from A14's bad loans.",
        "Divide A14's misses by the misses of all four slices.",
    ],
    worked="A14 has 23 of the 48 misses: 23 / 48 = 0.479.",
    why="A14 holds only 46 of the 300 bad loans, but nearly half of the misses.",
    core=True,
)

worst_of_many_slices = Choice(
    "worst_of_many_slices",
    """Another bank slices its test loans by town. In one of its 40 towns, recall is lower than in
    the rest. By its own 95% interval, the gap looks real, but only just. Nobody expected it. What
    should the bank do first?""",
    options={
        "confirm": "Measure that town again, on new loans",
        "report": "Report that the model fails in that town",
        "retune": "Tune that town's threshold on these loans",
        "ignore": "Trust the total, and stop slicing",
    },
    answer="confirm",
    mistakes=[
        Distractor(
            "report",
            "If the model were equally good in all 40 towns, how many gaps would still look real?",
            misconceptions.worst_slice_as_finding,
        ),
        Distractor(
            "retune",
            "The gap may be luck. And if the test loans choose a threshold, what is left to "
            "measure it on?",
            misconceptions.tuned_on_test_data,
        ),
        Distractor(
            "ignore",
            "The gap may be luck, but it may be real, and the total would hide it. How could the "
            "bank find out?",
            misconceptions.groups_pooled,
        ),
    ],
    hints=["About 1 gap in 20 looks real by luck alone. How many is that, among 40 towns?"],
    worked="""By luck alone, about 40 / 20 = 2 towns would show a gap, in one direction or the
    other. So one such town proves little. New loans will show whether its gap is real.""",
    why="A lucky gap seldom comes back on new rows, and a real one does.",
    core=True,
)

accuracy_on_strangers = Prediction(
    "accuracy_on_strangers",
    "How often will the model be right about a speaker whom it has never heard?",
    options=["About 95%", "About 85%", "About 65%", "About 15%"],
    outcome="""Accuracy fell from 98% to 64%. With shuffled rows, the most similar recording was
    nearly always by the same speaker. The model had help that it will not get in real use.""",
)

margin_from_patients = Number(
    "margin_from_patients",
    """A test has 3,200 images, 50 from each patient. In the worst case, a patient's images are all
    right or all wrong together. By the rule 1 / √n, what is the margin of the accuracy then?""",
    data=(3200, 50),
    answer=mistakes.margin_of_clusters,
    mistakes=mistakes.of_margin_of_clusters("images", "patient"),
    working=lambda sizes: steps.margin_of_clusters(sizes, "patient"),
    hints=["Each patient counts once. How many patients are there?", "Use that number as n."],
    worked="There are 3,200 / 50 = 64 patients, and √64 is 8. So the margin is 1 / 8 = 0.125.",
    why="More images of the same patients would not make it smaller. More patients would.",
    core=True,
)

splits_for_two_jobs = Choice(
    "splits_for_two_jobs",
    """A hospital has many visits from each patient. One model will predict which of next year's
    visits, by the same patients, will be cancelled. Split the visits ____. Another will find a rash
    in photographs of people who have never visited. Split the photographs ____.""",
    options={"random": "at random", "patient": "by patient", "date": "by date"},
    answer=["date", "patient"],
    mistakes=[
        Distractor(
            ["random", None],
            "After a shuffle, the first model learns from visits that came after its test visits. "
            "Can it do that in real use?",
            misconceptions.future_in_training,
        ),
        Distractor(
            ["patient", None],
            "The first model will meet the same patients again. What will be new to it?",
            misconceptions.future_in_training,
        ),
        Distractor(
            [None, "random"],
            "After a shuffle, where do one patient's photographs end up?",
            misconceptions.cluster_on_both_sides,
        ),
        Distractor(
            [None, "date"],
            "A patient can have both early and late photographs. Will the second model know the "
            "people that it meets?",
            misconceptions.cluster_on_both_sides,
        ),
    ],
    hints=["For each model, what will be new in real use: the people, or the date?"],
    worked="""The first model meets known patients at a later time, so test it on the latest visits.
    The second meets strangers, so keep all of each patient's photographs in one part.""",
    why="The same hospital needs two different splits, because the models have different jobs.",
    core=True,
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
            misconceptions.leakage_overlooked,
        ),
        Distractor(
            _STEPS[3],
            "Which images picked the winner, and which images is its result reported on?",
            misconceptions.tuned_on_test_data,
        ),
        Distractor(
            _STEPS[4],
            "What accuracy would you get on those images by calling every one benign?",
            misconceptions.baseline_overlooked,
        ),
        Distractor(_STEPS[0], "Malignant is what they are looking for, and they say so plainly."),
        Distractor(
            _STEPS[2], "The scaler learns from the training images alone, which is as it should be."
        ),
    ],
    hints=[
        "Ask three things. Is the test data really new? Did it choose anything? "
        "What would a rule with no model score?",
        "Two of the five steps have no fault.",
    ],
    worked="""Step 2 puts the same patients on both sides. Step 4 lets the test set choose among 40
    models. Step 5 quotes an accuracy below the 96% of flagging nobody, with no recall and no
    interval.""",
    why="Steps 2 and 4 both make the result look too good, and it still loses to flagging nobody.",
    core=True,
)

EXERCISES = in_order(
    clinic_deciding_metric, write_scores_for_class, colleague_bug, cancer_recall_after_bug,
    warm_up_clinic_threshold, where_tuning_lands, clinic_cheapest_threshold,
    tuned_cost_on_new_masses, two_teams_thresholds,
    clinic_defensible_claim, clinic_break_even_price, misses_in_one_account, worst_of_many_slices,
    accuracy_on_strangers, margin_from_patients, splits_for_two_jobs,
    audit_vendor_evaluation,
)  # fmt: skip
