"""The exercises: how the exercises work, and what to measure on."""

from metricslab import datasets
from metricslab.checking import Choice, Distractor, Function, Number
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.shared.from_counts import count
from metricslab.exercises.start_here import mistakes

first_check = Number(
    "first_check",
    """An identifier looks at 20 people and flags 9 of them. How many does it leave unflagged?
    Be wrong on purpose first: answer 9, and read what comes back.""",
    data=datasets.poi().y_pred,
    answer=lambda flags: len(flags) - flags.sum(),
    mistakes=[mistake.after(sum) for mistake in mistakes.of_unflagged(20)],
    working=lambda flags: count(
        "Take the flagged people away from everyone. How many are left?",
        len(flags) - count("How many people are flagged?", flags.sum()),
        most=len(flags),
    ),
    hints=["Each person is either flagged or not.", "Take the flagged people away from everyone."],
    worked="Everyone, less the people flagged: 20 − 9 = 11.",
    why="Everyone is either flagged or not, so the two groups add up to 20.",
    core=True,
)

count_flagged = Function(
    "count_flagged",
    """Finish `count_flagged(y_pred)`. It takes a list of predictions, where 1 means flagged and
    0 means not, and returns how many people are flagged.""",
    answer=lambda y_pred: sum(y_pred),
    cases=[([1],), ([1, 0, 0],), ([0, 0],), ([1, 0, 1, 1, 0, 1, 1],)],
    mistakes=mistakes.OF_FLAGS,
    inputs="lists",
    hints=["What do you get if you add up a list of 0s and 1s?", "Python's `sum` adds up a list."],
    worked="""Each 1 adds one to the sum and each 0 adds nothing, so the sum counts the 1s.

    ```python
    def count_flagged(y_pred):
        return sum(y_pred)
    ```""",
    why="Adding up 0s and 1s counts the 1s. You will use that trick all through the course.",
)

which_data = Choice(
    "which_data",
    """You have records of 1,000 people and train an identifier on 800 of them. On which people
    should you measure how good it is?""",
    options=["the 800", "the other 200", "all 1,000"],
    answer="the other 200",
    aliases={"200": "the other 200", "test data": "the other 200", "1000": "all 1,000"},
    mistakes=[
        Distractor(
            "the 800",
            "It has seen the answers for those. An identifier that only memorised them would "
            "look perfect, and be useless on anyone new.",
            misconceptions.scored_on_training_data,
        ),
        Distractor(
            "all 1,000",
            "It has already seen the answers for 800 of those people. It could do well just by "
            "remembering them.",
            misconceptions.scored_on_training_data,
        ),
    ],
    hints=["In real use, will it meet people it has seen before, or new ones?"],
    worked="Only the 200 that were held back are as new to the identifier as its future cases.",
    why="They are new to it, just as the people it meets in real use will be.",
    core=True,
)

EXERCISES = in_order(first_check, count_flagged, which_data)
