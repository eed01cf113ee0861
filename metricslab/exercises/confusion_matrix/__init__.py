"""The exercises: the four outcomes, and matrices of two or many classes."""

from functools import partial
from operator import attrgetter
from typing import Any

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Goal, Mistake, Number, Prediction
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.confusion_matrix import mistakes, steps
from metricslab.exercises.shared import answers, from_counts, rates
from metricslab.exercises.shared.from_counts import count
from metricslab.exercises.shared.label_functions import label_function

_people, _plane, _faces = datasets.poi(), datasets.plane(), datasets.faces()
_poi_counts = ml.count_outcomes(_people.y_true, _people.y_pred)


def _count(
    id: str,
    question: str,
    counts: ml.Counts,
    outcome: str,
    **teaching: Any,
) -> Number:
    teaching.setdefault("working", partial(from_counts.outcome, outcome, story=_people.story))
    return Number(
        id,
        question,
        data=counts,
        answer=attrgetter(outcome),
        mistakes=mistakes.of_count(outcome, _people.story),
        **teaching,
    )


def _face_count(id: str, question: str, name: str, outcome: str, **teaching: Any) -> Number:
    """Powell is the lesson's example, and Rumsfeld comes before Blair."""
    men = {_faces.one_vs_rest(man): man for man in ("Powell", "Rumsfeld", name)}
    *earlier, asked = men
    return Number(
        id,
        question,
        data=asked,
        answer=attrgetter(outcome),
        mistakes=[
            *mistakes.of_class_count(outcome, name),
            Mistake(
                misconceptions.whole_diagonal,
                lambda _: _faces.table.trace(),
                f"That adds up the diagonal for all seven men. The question is about {name} alone.",
            ),
        ],
        working=lambda counts: steps.class_outcome(outcome, _faces, men[counts]),
        examples={men[counts]: counts for counts in reversed(earlier)},
        **teaching,
    )


def _line_counts(line: tuple[float, ...]) -> ml.Counts:
    return ml.count_outcomes(_plane.y_true, _plane.flag(*line))


warm_up_baseline = Number(
    "warm_up_baseline",
    """Of 400 insurance claims, 12 are fraudulent. What is the baseline: the
    accuracy of flagging nothing?""",
    data=ml.Counts(tp=0, fp=0, fn=12, tn=400 - 12),
    answer=ml.accuracy,
    mistakes=rates.of_flagging_nothing(
        ml.Story(items="claims", positives="fraudulent claims", negatives="honest claims")
    ),
    working=from_counts.accuracy,
    examples={"the Enron data": ml.Counts(tp=0, fp=0, fn=18, tn=126)},
    hints=["Flagging nothing is right about every honest claim."],
    worked="There are 400 − 12 = 388 honest claims, and 388/400 = 0.97.",
    why="Flagging nothing is already right about 388 of the 400.",
)

name_the_outcome = Choice(
    "name_the_outcome",
    """A smoke alarm's job is to flag fires. When it rings for burnt toast, that is a ____.
    When it stays silent through a fire, that is a ____.""",
    options=["true positive", "false positive", "false negative", "true negative"],
    answer=["false positive", "false negative"],
    aliases=from_counts.OTHER_NAMES,
    mistakes=[
        Distractor(
            ["false negative", "false positive"],
            "Both are errors, so both are *false*. But the second word is what the alarm *said*, "
            "not what was really so.",
            misconceptions.fp_fn_exchanged,
        ),
        Distractor(["true positive", None], "It did go off. But was it right to?"),
        Distractor([None, "true negative"], "It did stay silent. But was it right to?"),
    ],
    hints=["Take the second word first: did the alarm say yes or no? Then: was it right?"],
    worked="""At the toast it said yes (positive) and was wrong (false). In the fire it said no
    (negative) and was wrong (false).""",
    why="The second word is what it said. The first is whether it was right.",
)

plane_false_negatives = _count(
    "plane_false_negatives",
    "In the picture above, how many false negatives are there?",
    _line_counts((0, 0.5)),
    "fn",
    hints=[
        "Negative: they are on the side that is not flagged. False: they should have been.",
        "Count the triangles to the left of the line.",
    ],
    worked="False negatives are POIs who are not flagged: the 5 triangles left of the line.",
    why="Five POIs lie on the unflagged side, so five are missed.",
)

a_line_without_errors = Prediction(
    "a_line_without_errors",
    """You are about to turn and slide the line. Is there a place for it where both kinds of error
    vanish?""",
    options=["Yes, if it is turned", "Yes, if it is only slid", "No"],
    outcome="""There is no such place. The triangles and the circles overlap, so every straight line
    leaves somebody on the wrong side.""",
)

boundary_no_misses = Goal(
    "boundary_no_misses",
    """Move the two sliders until the line misses no POI and raises at most 4 false alarms. Then
    leave them there and hand in the explorer: `answer = boundary`. Or type the two sliders' values,
    as `(angle, offset)`.""",
    aim="Miss no POI, with at most 4 false alarms",
    read=answers.settings("angle", "offset"),
    conditions=[
        Condition(
            lambda line: _line_counts(line).fn == 0,
            lambda line: (
                f"That line still misses {_line_counts(line).fn} of the POIs. "
                "Slide it until every triangle is on the flagged side."
            ),
            fails_on=(0, 0.5),
        ),
        Condition(
            lambda line: _line_counts(line).fp <= 4,
            lambda line: (
                f"No POI is missed, but there are {_line_counts(line).fp} false alarms. "
                "Turn the line so that it runs along the edge of the POIs."
            ),
            fails_on=(0, -0.5),
        ),
    ],
    example=(45, 0.0),
    hints=[
        "The POIs gather towards the top right, so an upright line is not the best you can do.",
        "Turn the line until it faces the top right corner, then slide it.",
    ],
    worked="""A diagonal line through the centre has all 8 POIs on its flagged side, along with 4
    non-POIs.""",
    why="You emptied one error cell by accepting some errors in the other.",
)

poi_tp = _count(
    "poi_tp",
    "How many true positives are there among the 20 people?",
    _poi_counts,
    "tp",
    hints=["A true positive is a POI who was flagged.", "Count the places where both rows have 1."],
    worked="Both rows have a 1 in 6 places.",
    why="Six POIs were flagged.",
    core=True,
)

poi_fp = _count(
    "poi_fp",
    "How many false positives?",
    _poi_counts,
    "fp",
    hints=["A false positive is a false alarm.", "Look for a prediction of 1 on a truth of 0."],
    worked="The truth is 0 and the prediction is 1 in 3 places.",
    why="Three people were flagged who are not POIs.",
    core=True,
)

poi_fn = _count(
    "poi_fn",
    "How many false negatives?",
    _poi_counts,
    "fn",
    hints=["A false negative is a missed POI.", "Look for a prediction of 0 on a truth of 1."],
    worked="The truth is 1 and the prediction is 0 in 2 places.",
    why="Two POIs slipped through.",
    core=True,
)

poi_tn = _count(
    "poi_tn",
    "How many true negatives? You can get this one without looking at the people again.",
    _poi_counts,
    "tn",
    working=lambda c: from_counts.outcome("tn", c, _people.story)[::-1],  # by subtraction first
    hints=[
        "Each of the 20 people has exactly one outcome.",
        "Take the other three counts from 20.",
    ],
    worked="Everyone who is left: 20 − 6 − 3 − 2 = 9. Both rows have a 0 in those places.",
    why="The four counts always add up to everyone.",
    core=True,
)

write_false_positives = label_function(
    "write_false_positives",
    "Write `false_positives(y_true, y_pred)`, which counts the false alarms.",
    metric=attrgetter("fp"),
    mistakes=mistakes.of_count("fp", _people.story),
    hints=[
        "Start from `true_positives`. What are the truth and the prediction in a false alarm?",
        "Only one of its two comparisons changes.",
    ],
    worked="""A false alarm has a truth of 0 and a prediction of 1.

    ```python
    def false_positives(y_true, y_pred):
        return sum(truth == 0 and prediction == 1 for truth, prediction in zip(y_true, y_pred))
    ```""",
    why="Each cell of the matrix is one pair of truth and prediction.",
)

transposed_misses = _count(
    "transposed_misses",
    "In the colleague's table, how many POIs did the identifier miss?",
    ml.Counts(tp=14, fp=9, fn=4, tn=73),
    "fn",
    working=lambda c: [steps.misses_by_column(c), *from_counts.outcome("fn", c, _people.story)],
    examples={"the 20 people": _poi_counts},
    hints=[
        "Read the headings, not the positions. A missed POI really is a POI, and was not flagged.",
        "Find the column for real POIs, then the row for people not flagged.",
    ],
    worked="The row “not flagged” meets the column “really a POI” at 4.",
    why="You went by the headings. In our layout, that corner holds the false alarms.",
)

flipped_false_positives = Number(
    "flipped_false_positives",
    """Back to the 20 people and the same predictions. A defence lawyer is looking for people to
    *clear*, so for her the positive class is “non-POI”. How many false positives does she
    count?""",
    data=_poi_counts,
    answer=attrgetter("fn"),
    mistakes=[
        Mistake(
            misconceptions.wrong_positive_class,
            attrgetter("fp"),
            "That is the count when “POI” is positive. For her, a positive prediction says "
            "“non-POI”.",
        ),
        Mistake(
            misconceptions.tp_as_fp,
            attrgetter("tn"),
            "That counts the people rightly called non-POIs. They are her *true* positives.",
        ),
        Mistake(
            misconceptions.tn_as_fp,
            attrgetter("tp"),
            "That counts the people rightly called POIs. They are her true *negatives*.",
        ),
    ],
    working=lambda c: count(
        "Of the people called non-POIs, how many really are POIs?",
        c.fn,
        most=c.total,
        after=[count("How many people were called non-POIs?", c.total - c.flagged)],
    ),
    hints=["Her false positives were predicted to be non-POIs, wrongly. What did we call them?"],
    worked="Her false positives are called non-POIs but are POIs. They are our 2 missed POIs.",
    why="Her false positives are our false negatives. Only the names have moved.",
)

schroeder_predictions = Number(
    "schroeder_predictions",
    "How many times did the model say “Schroeder”, rightly or wrongly?",
    data=_faces.one_vs_rest("Schroeder"),
    answer=attrgetter("flagged"),
    mistakes=[
        Mistake(
            misconceptions.row_column_exchanged,
            attrgetter("positives"),
            "That adds up his row, the photographs that really show him. Look for what the model "
            "*said*.",
        ),
        Mistake(
            misconceptions.diagonal_for_whole_column,
            attrgetter("tp"),
            "That counts only the times that it said “Schroeder” rightly. Was it ever wrong?",
        ),
        Mistake(
            misconceptions.row_column_counted_together,
            lambda c: c.flagged + c.fn,
            "That includes the rest of his row, where the model said another name.",
        ),
    ],
    working=lambda c: count(
        "What does the whole Schroeder column add up to?",
        count("How often did the model say “Schroeder” rightly?", c.tp)
        + count("How often did the model say “Schroeder” wrongly?", c.fp),
        most=c.total,
    ),
    hints=[
        "What the model said is on the axis marked “Predicted”.",
        "Add up the Schroeder column.",
    ],
    worked="His column holds his own 14 and one photograph of Chavez: 14 + 1 = 15.",
    why="A column holds every time the model gave that name.",
)

blair_tp = _face_count(
    "blair_tp",
    "With Blair as the positive class, how many true positives are there?",
    "Blair",
    "tp",
    hints=["Which cell is in both his row and his column?"],
    worked="His row meets his column, on the diagonal, at 26.",
    why="These photographs show Blair, and the model said Blair.",
)

blair_fp = _face_count(
    "blair_fp",
    "How many false positives for Blair?",
    "Blair",
    "fp",
    hides=[misconceptions.row_column_exchanged],
    hints=[
        "The model said Blair, and it was someone else.",
        "Use his column, without the diagonal.",
    ],
    worked="Down his column, leaving out the diagonal: 1 + 2 + 1 + 4 = 8.",
    why="Eight photographs of other men were named Blair.",
)

blair_fn = _face_count(
    "blair_fn",
    "How many false negatives for Blair?",
    "Blair",
    "fn",
    hides=[misconceptions.row_column_exchanged],
    hints=["It was Blair, and the model said someone else.", "Use his row, without the diagonal."],
    worked="Along his row, leaving out the diagonal: 1 + 7 = 8.",
    why="Eight photographs of Blair were given another name.",
)

rumsfeld_fp = _face_count(
    "rumsfeld_fp",
    "Rumsfeld has 25 true positives. How many false positives does he have?",
    "Rumsfeld",
    "fp",
    hints=["The model said Rumsfeld, wrongly. Is that his row or his column?"],
    worked="Down his column, leaving out the diagonal: one Sharon and one Blair, so 1 + 1 = 2.",
    why="The model seldom says Rumsfeld when it is someone else.",
    core=True,
)

rumsfeld_fn = _face_count(
    "rumsfeld_fn",
    "And how many false negatives?",
    "Rumsfeld",
    "fn",
    hints=["It was Rumsfeld, and the model said otherwise. Is that his row or his column?"],
    worked="Along his row, leaving out the diagonal: 1 + 8 + 2 = 11.",
    why="It misses him 11 times, mostly by calling him Bush.",
)

spread_of_wrong_names = Prediction(
    "spread_of_wrong_names",
    "When the model is wrong, which names does it give?",
    options=[
        "All seven, about equally",
        "One name, more than all the others together",
        "The rarest names",
    ],
    outcome="""One name took 33 of the 56 wrong answers, which is more than all the others together.
    It belongs to the man with the most photographs.""",
)

most_false_positives = Choice(
    "most_false_positives",
    "Which man has the most false positives, and what does that tell you?",
    options=[
        "Schroeder: the model often fails to recognise him",
        "Bush: the model often fails to recognise him",
        "Bush: the model often gives his name to other men",
    ],
    answer="Bush: the model often gives his name to other men",
    mistakes=[
        Distractor(
            "Bush: the model often fails to recognise him",
            "Failing to recognise a man gives him false *negatives*, along his row. "
            "What does a busy column mean?",
            misconceptions.fp_fn_exchanged,
        ),
        Distractor(
            "Schroeder: the model often fails to recognise him",
            "It does miss him often, but those are false *negatives*. Look down the columns.",
            misconceptions.row_column_exchanged,
        ),
    ],
    hints=["False positives lie in a class's column, off the diagonal."],
    worked="""Bush's column holds 1 + 8 + 8 + 7 + 2 + 7 = 33 photographs of other men, while his
    row holds only 4 misses.""",
    why="33 photographs of other men were named Bush, who is the commonest class by far.",
)

EXERCISES = in_order(
    warm_up_baseline, name_the_outcome, plane_false_negatives, a_line_without_errors,
    boundary_no_misses, poi_tp, poi_fp, poi_fn, poi_tn, write_false_positives, transposed_misses,
    flipped_false_positives, schroeder_predictions, blair_tp, rumsfeld_fp, rumsfeld_fn, blair_fp,
    blair_fn, spread_of_wrong_names, most_false_positives,
)  # fmt: skip
