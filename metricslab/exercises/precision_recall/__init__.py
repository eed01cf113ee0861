"""The exercises: precision, recall and the rates of the negatives."""

import math
from functools import partial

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
    Step,
)
from metricslab.checking.arithmetic import given
from metricslab.checking.slip_names import Slip
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.shared import answers, from_counts, rates
from metricslab.exercises.shared.label_functions import label_function

_people = datasets.poi()
_story = _people.story
_poi_counts = ml.count_outcomes(_people.y_true, _people.y_pred)
_cautious = ml.Counts(tp=5, fp=1, fn=8, tn=16)
_spam_filter = ml.Counts(tp=18, fp=2, fn=12, tn=68)
_faces = datasets.faces()
_chavez, _bush = _faces.one_vs_rest("Chavez"), _faces.one_vs_rest("Bush")
_chavez_story = ml.Story(
    items="photographs", positives="photographs of Chavez", negatives="photographs of other men"
)
_EARLIER = {"the spam filter": _spam_filter, "the 20 people": _poi_counts}


def _steps(name: str, c: ml.Counts) -> Step:
    return from_counts.group_first(name, from_counts.cells(c, _story), _story)


def _steps_for_chavez(line: str, c: ml.Counts) -> Step:
    """His diagonal cell, over his row or his column."""
    errors = from_counts.off_diagonal(_faces, "Chavez")["fn" if line == "row" else "fp"]
    whole = from_counts.count(
        f"What does the whole Chavez {line} add up to?",
        from_counts.total([errors if errors.value else 0, c.tp]),
    )
    hit = from_counts.count("Which number is in both the Chavez row and the Chavez column?", c.tp)
    question = f"What share of the Chavez {line} is in its diagonal cell?"
    return from_counts.share(question, hit / whole, after=[whole])


warm_up_outcomes = Choice(
    "warm_up_outcomes",
    """Everyone who was flagged is either a true positive or a ____. Every real
    positive is either a true positive or a ____.""",
    options=["false positive", "false negative", "true negative"],
    answer=["false positive", "false negative"],
    aliases=from_counts.OTHER_NAMES,
    mistakes=[
        Distractor(
            ["false negative", "false positive"],
            "The second word is what the identifier said. Can a flagged person be a negative?",
            misconceptions.fp_fn_exchanged,
        ),
        Distractor(["true negative", None], "A true negative was not flagged."),
        Distractor([None, "true negative"], "A true negative is not a real positive."),
    ],
    hints=["One of them is a false alarm, and the other is a miss."],
    worked="A flag is right or a false alarm. A real positive is caught or missed.",
    why="Those two groups, the flagged and the real positives, are what this lesson is about.",
)

poi_precision = Number(
    "poi_precision",
    "What is the identifier's precision on the 20 people?",
    data=_poi_counts,
    answer=ml.precision,
    mistakes=rates.of_precision(_story),
    working=partial(_steps, "precision"),
    examples={"the spam filter": _spam_filter},
    hints=[
        "Start with the people who were flagged. How many are there?",
        "Of the 9 people flagged, how many really are POIs?",
    ],
    worked="6 of the 9 people flagged are POIs: 6 / (6 + 3) = 0.667.",
    why="6 of the 9 people flagged are POIs, so two flags in three are right.",
    core=True,
)

poi_recall = Number(
    "poi_recall",
    "What is its recall?",
    data=_poi_counts,
    answer=ml.recall,
    mistakes=rates.of_recall(_story),
    hides=[misconceptions.accuracy_for_recall, misconceptions.wrong_positive_class],
    working=partial(_steps, "recall"),
    examples={"the spam filter": _spam_filter},
    hints=[
        "Start with the real POIs, flagged or not. How many are there?",
        "Of the 8 real POIs, how many were flagged?",
    ],
    worked="6 of the 8 real POIs were flagged: 6 / (6 + 2) = 0.75.",
    why="6 of the 8 real POIs were flagged, so one in four gets away.",
    core=True,
)

cautious_precision = Number(
    "cautious_precision",
    "What is the cautious identifier's precision?",
    data=_cautious,
    answer=ml.precision,
    mistakes=rates.of_precision(_story),
    working=partial(_steps, "precision"),
    examples=_EARLIER | {"flagging all 20 people": given(8) / 20},
    hints=["P looks at the Predictions: use the column of people flagged."],
    worked="5 of the 6 people flagged are POIs: 5 / (5 + 1) = 0.833.",
    why="It raises only 6 flags, and 5 of them are right.",
)

cautious_recall = Number(
    "cautious_recall",
    "And its recall?",
    data=_cautious,
    answer=ml.recall,
    mistakes=rates.of_recall(_story),
    working=partial(_steps, "recall"),
    examples=_EARLIER,
    hints=["R looks at the Row: use the row of real POIs."],
    worked="5 of the 13 real POIs were flagged: 5 / (5 + 8) = 0.385.",
    why="It finds only 5 of the 13 POIs. That is the price of its caution.",
)

write_precision = label_function(
    "write_precision",
    "Fill the gaps in `precision(y_true, y_pred)`. Assume that somebody is flagged.",
    metric=ml.precision,
    mistakes=rates.of_precision(_story),
    hints=[
        "`fp` is counted like `tp`, for people whose truth is 0 and whose prediction is 1.",
        "Divide `tp` by everyone flagged, and mind the brackets.",
    ],
    worked="""Count the right flags and the wrong flags, then take the right ones' share.

    ```python
    def precision(y_true, y_pred):
        tp = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))
        fp = sum(t == 0 and p == 1 for t, p in zip(y_true, y_pred))
        return tp / (tp + fp)
    ```""",
    why="Right flags over all flags.",
    core=True,
)

write_recall = label_function(
    "write_recall",
    "Now write `recall(y_true, y_pred)` from scratch. Assume that there is at least one POI.",
    metric=ml.recall,
    mistakes=rates.of_recall(_story),
    hints=[
        "The top of the fraction is the same as in precision.",
        "The bottom is every real POI: the caught ones, and those with truth 1 and prediction 0.",
    ],
    worked="""Only the kind of error changes.

    ```python
    def recall(y_true, y_pred):
        tp = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))
        fn = sum(t == 1 and p == 0 for t, p in zip(y_true, y_pred))
        return tp / (tp + fn)
    ```""",
    why="Caught POIs over all POIs.",
)

chavez_recall = Number(
    "chavez_recall",
    "What is the model's recall for Chavez?",
    data=_chavez,
    answer=ml.recall,
    mistakes=rates.of_recall(_chavez_story),
    hides=[misconceptions.flagged_over_positives],
    working=partial(_steps_for_chavez, "row"),
    examples={"Bush": given(_bush.tp) / _bush.positives},
    hints=["Add up his row to find how many photographs really show him."],
    worked="His row holds 3 + 2 + 1 + 10 = 16 photographs, and 10/16 = 0.625.",
    why="The model recognises 10 of the 16 photographs of Chavez.",
)

chavez_precision = Number(
    "chavez_precision",
    "What is its precision for Chavez?",
    data=_chavez,
    answer=ml.precision,
    mistakes=rates.of_precision(_chavez_story),
    hides=[
        misconceptions.specificity_for_precision,
        Slip.BRACKETS_BELOW,
        misconceptions.ratio_upside_down,
    ],
    working=partial(_steps_for_chavez, "column"),
    examples={"Bush": given(_bush.tp) / _bush.flagged},
    hints=["Add up his column to find how often the model said Chavez."],
    worked="His column holds nothing but his own 10 photographs: 10/10 = 1.",
    why="It said Chavez 10 times and was right every time, although it missed him 6 times.",
)

cautious_false_positive_rate = Number(
    "cautious_false_positive_rate",
    """The cautious identifier has TP 5, FP 1, FN 8 and TN 16. What is its false positive rate?
    Give a fraction, or three decimals.""",
    data=_cautious,
    answer=ml.false_positive_rate,
    mistakes=rates.of_false_positive_rate(_story),
    working=partial(_steps, "the false positive rate"),
    examples=_EARLIER,
    hints=[
        "It is a rate among the people who really are not POIs. How many of those are there?",
        "Of the 17 non-POIs, how many were flagged?",
    ],
    worked="1 of the 17 non-POIs was flagged: 1 / (1 + 16) = 0.059.",
    why="1 of the 17 non-POIs is flagged. The other 16 make its specificity.",
)

more_true_negatives = Prediction(
    "more_true_negatives",
    "You add true negatives, and nothing else. Which of accuracy, precision and recall go up?",
    options=["Accuracy only", "Accuracy and precision", "Accuracy and recall", "All three"],
    outcome="""Of the three, only accuracy went up. Neither precision nor recall has TN in its
    fraction. So more true negatives cannot help them.""",
)

precise_but_forgetful = Goal(
    "precise_but_forgetful",
    """Find four counts with precision of at least 0.9 and recall of at most 0.3. Hand in the
    explorer: `answer = mixer`. Or type the counts as `ml.Counts(tp=…, fp=…, fn=…, tn=…)`.""",
    aim="Precision at least 0.9, recall at most 0.3",
    read=answers.counts,
    conditions=[
        Condition(
            lambda c: c.flagged > 0,
            "Nobody is flagged, so there is no precision to speak of. Flag someone.",
            fails_on={"tp": 0, "fp": 0, "fn": 5, "tn": 5},
            name=misconceptions.zero_over_zero_as_number,
        ),
        Condition(
            lambda c: not (ml.recall(c) >= 0.9 and ml.precision(c) <= 0.3),
            "That is the mirror image: high recall and low precision. Swap the two kinds of error.",
            fails_on={"tp": 9, "fp": 30, "fn": 0, "tn": 5},
            name=misconceptions.precision_recall_exchanged,
        ),
        Condition(
            lambda c: ml.precision(c) >= 0.9,
            lambda c: f"Precision is {ml.precision(c):.3f}. Which kind of error pulls it down?",
            fails_on={"tp": 6, "fp": 3, "fn": 2, "tn": 9},
        ),
        Condition(
            lambda c: ml.recall(c) <= 0.3,
            lambda c: (
                f"Precision is high enough, but recall is {ml.recall(c):.3f}. "
                "Which count lowers recall and leaves precision alone?"
            ),
            fails_on={"tp": 6, "fp": 0, "fn": 2, "tn": 9},
        ),
    ],
    example=ml.Counts(tp=3, fp=0, fn=9, tn=9),
    hints=[
        "Each kind of error is in only one of the two fractions.",
        "Remove false alarms, and add misses.",
    ],
    worked="""With 3 caught, no false alarm and 9 missed, precision is 3/3 = 1 and recall is
    3/12 = 0.25.""",
    why="False alarms are only in the fraction for precision, and misses only in that for recall.",
)

nobody_precision = Choice(
    "nobody_precision",
    """There are POIs to find, and an identifier flags nobody. Its recall is ____, and its
    precision is ____.""",
    options=["0", "1", "undefined"],
    answer=["0", "undefined"],
    aliases={
        "nan": "undefined",
        "0/0": "undefined",
        "0.0": "0",
        "zero": "0",
        "1.0": "1",
        "one": "1",
    },
    mistakes=[
        Distractor(
            [None, "1"],
            "It raised no wrong flags, but no right ones either. Write out the fraction.",
            misconceptions.zero_over_zero_as_number,
        ),
        Distractor(
            [None, "0"],
            "A precision of 0 says that its flags are all wrong. How many flags are there?",
            misconceptions.zero_over_zero_as_number,
        ),
        Distractor(
            ["undefined", None], "Recall divides by the number of real POIs, and there are some."
        ),
        Distractor(["1", None], "A recall of 1 finds every POI. How many does this one find?"),
    ],
    hints=["Write both fractions out for 8 POIs and no flags. What is on the bottom of each?"],
    worked="With 8 POIs, recall is 0/8 = 0. Precision is 0/0: a share of no flags at all.",
    why="It finds none of the POIs, and there are no flags to take a share of.",
)

safe_precision = Function(
    "safe_precision",
    """Fix the bug. `fragile_precision` stops with an error for some counts. Write
    `safe_precision(tp, fp)`, which returns `math.nan` for those counts, and the precision for all
    others.""",
    answer=lambda tp, fp: ml.precision(ml.Counts(tp=tp, fp=fp, fn=0, tn=0)),
    cases=[(6, 3), (0, 0), (0, 4), (5, 0), (1, 7)],
    mistakes=[
        Mistake(
            misconceptions.zero_over_zero_unguarded,
            lambda tp, fp: tp / (tp + fp),
            "Test whether anybody was flagged *before* you divide.",
        ),
        Mistake(
            misconceptions.zero_over_zero_as_number,
            lambda tp, fp: tp / (tp + fp) if tp + fp else 0,
            "A precision of 0 says that every flag was wrong. Here there were no flags.",
        ),
        Mistake(
            misconceptions.zero_as_undefined,
            lambda tp, fp: tp / (tp + fp) if tp else math.nan,
            "With only false alarms, precision is as bad as can be. "
            "It is undefined only when nobody is flagged.",
        ),
        Mistake(
            misconceptions.perfect_score_as_undefined,
            lambda tp, fp: tp / (tp + fp) if fp else math.nan,
            "Having no false alarms is fine, so long as somebody was flagged.",
        ),
        Mistake(
            misconceptions.any_empty_cell_as_undefined,
            lambda tp, fp: tp / (tp + fp) if tp and fp else math.nan,
            "One count of 0 still leaves flags to divide by. It takes both.",
        ),
    ],
    hints=["When is the bottom of the fraction 0?", "Begin with `if tp + fp == 0:`."],
    worked="""Guard the whole denominator, not one of its parts.

    ```python
    def safe_precision(tp, fp):
        if tp + fp == 0:
            return math.nan
        return tp / (tp + fp)
    ```""",
    why="It keeps “every flag was wrong” apart from “there were no flags”.",
)

quiz_true_positive_rate = Choice(
    "quiz_true_positive_rate",
    """All that you know of an identifier is that its true positive rate is high. Which kind of
    person can you be sure that it usually labels correctly?""",
    options=["POI", "non-POI"],
    answer="POI",
    aliases={"person of interest": "POI", "not a POI": "non-POI"},
    mistakes=[
        Distractor(
            "non-POI",
            "Getting non-POIs right is the true *negative* rate, or specificity. "
            "Whom is the true *positive* rate a share of?",
            misconceptions.wrong_positive_class,
        )
    ],
    hints=["The true positive rate has another name, which you met first."],
    worked="The true positive rate is recall: the share of real POIs who get flagged.",
    why="It is recall under another name, and it says nothing at all about the non-POIs.",
)

quiz_catch_all = Choice(
    "quiz_catch_all",
    """This identifier misses almost no POI, but it flags many other people too.
    Its ____ is weak and its ____ is strong.""",
    options=["precision", "recall"],
    answer=["precision", "recall"],
    mistakes=[
        Distractor(
            ["recall", "precision"],
            "Its errors are false alarms. Which of the two fractions has false alarms in it?",
            misconceptions.precision_recall_exchanged,
        )
    ],
    hints=["Which cell is large, FP or FN? Which formula holds that cell?"],
    worked="Many false alarms make precision weak. Few misses make recall strong.",
    why="Many of its flags are wrong, but few POIs are missed.",
    core=True,
)

quiz_cautious = Choice(
    "quiz_cautious",
    """When this identifier flags someone it is nearly always right, but many POIs are not
    flagged. Its ____ is weak and its ____ is strong.""",
    options=["precision", "recall"],
    answer=["recall", "precision"],
    mistakes=[
        Distractor(
            ["precision", "recall"],
            "This identifier's errors are misses. Which fraction has the misses in it?",
            misconceptions.precision_recall_exchanged,
        )
    ],
    hints=["“A flag is nearly always right” is a statement about the people flagged."],
    worked="Missed POIs make recall weak. Few false alarms make precision strong.",
    why="It misses POIs, but its flags can be trusted.",
    core=True,
)

EXERCISES = in_order(
    warm_up_outcomes, poi_precision, poi_recall, cautious_precision, cautious_recall,
    write_precision, write_recall, chavez_recall, chavez_precision, quiz_catch_all,
    cautious_false_positive_rate, more_true_negatives, precise_but_forgetful, nobody_precision,
    safe_precision, quiz_true_positive_rate, quiz_cautious,
)  # fmt: skip
