"""The exercises: a first look at precision, recall and the threshold, with no code."""

import metricslab as ml
from metricslab.checking import Choice, Condition, Distractor, Goal, Number, Prediction
from metricslab.checking.arithmetic import given
from metricslab.core.wording import counted
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.shared import answers
from metricslab.exercises.shared.from_counts import count, share
from metricslab.exercises.tour import inbox, mistakes

_MOST_CAUGHT_SAFELY = inbox.at(inbox.scores[inbox.is_spam == 0].max() + 1e-9).tp

tour_share_caught = Number(
    "tour_share_caught",
    "What is this filter's recall? Type a fraction, such as 2/9.",
    data=inbox.counts,
    answer=ml.recall,
    mistakes=mistakes.OF_RECALL,
    working=lambda c: share(
        "What share of the spam is caught?",
        c.tp / count("How many emails are spam, caught or missed?", given(c.tp) + c.fn),
    ),
    hints=["Count all the triangles in the green ring. How many of them are flagged?"],
    worked="There are 6 + 2 = 8 spam emails, and the filter catches 6: 6/8 = 0.75, or 75%.",
    why="It catches 6 of the 8 spam emails, or 75%. "
    "Precision counts the same 6, but out of the 10 that are flagged.",
)

tour_flag_everything = Prediction(
    "tour_flag_everything",
    "At a threshold of 0, every email is flagged. Which will be 100%?",
    options=["Precision", "Recall", "Both", "Neither"],
    outcome="""Only recall. All 8 spam emails are caught, but all 12 good emails are hidden too, so
    precision falls to 8 of 20, or 40%. A useless filter can have perfect recall, so always ask for
    both numbers.""",
)

tour_no_false_alarms = Goal(
    "tour_no_false_alarms",
    "You must not lose a good email. Find a threshold that catches the most spam with no false "
    "alarms.",
    aim="No false alarms, and as much spam caught as possible",
    read=answers.setting("threshold"),
    conditions=[
        answers.a_threshold("number caught"),
        Condition(
            lambda t: inbox.at(t).fp <= inbox.counts.fp,
            lambda t: (
                f"At {t:g}, the filter flags {inbox.at(t).fp} good emails. "
                "A lower threshold flags more, so go the other way."
            ),
            fails_on=0.25,
            name=misconceptions.direction_reversed,
        ),
        Condition(
            lambda t: inbox.at(t).fp == 0,
            lambda t: (
                f"At {t:g}, the filter still flags {counted(inbox.at(t).fp, 'good email')}. "
                "Move the line until no circle is on it, or to the right of it."
            ),
            fails_on=0.6,
        ),
        Condition(
            lambda t: inbox.at(t).tp > 0,
            "There are no false alarms, but only because nothing is flagged. Catch some spam too.",
            fails_on=1,
        ),
        Condition(
            lambda t: inbox.at(t).tp == _MOST_CAUGHT_SAFELY,
            lambda t: (
                f"There are no false alarms, but you catch only {inbox.at(t).tp} of the spam "
                "emails. A lower threshold can catch more, and still flag no good email."
            ),
            fails_on=0.9,
        ),
    ],
    example=0.75,
    hints=["The circles are the good emails. Stop just to the right of the last one."],
    worked="""The highest score of a good email is 0.68, and the next spam email has 0.78. Any
    threshold above 0.68 and up to 0.78 catches 4 spam emails with no false alarm.""",
    why="Precision rose from 60% to 100%. But recall fell from 75% to 50%: "
    "half of the spam now gets through.",
)

tour_airport = Choice(
    "tour_airport",
    """An airport scanner flags bags for a guard to open. It must not miss a weapon. It needs high
    ____. Its threshold should be ____.""",
    options=[["precision", "recall"], ["low", "high"]],
    answer=["recall", "low"],
    mistakes=[
        Distractor(
            ["precision", None],
            "High precision means few false alarms: few harmless bags are opened. "
            "Which number falls when a weapon is missed?",
            misconceptions.precision_recall_exchanged,
        ),
        Distractor(
            ["recall", "high"],
            "Recall is right. But a high threshold flags fewer bags, so more weapons get through.",
            misconceptions.direction_reversed,
        ),
    ],
    hints=["A weapon is like spam. Which way did you drag the threshold to catch all the spam?"],
    worked="""A weapon that gets through is a miss, and misses lower recall. A low threshold flags
    more bags, so it misses fewer weapons.""",
    why="The guard will open many harmless bags, so precision will be low. "
    "That costs minutes, and a miss could cost lives.",
)

EXERCISES = in_order(tour_share_caught, tour_flag_everything, tour_no_false_alarms, tour_airport)
