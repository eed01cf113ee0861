"""The exercises: scores for each class, the ways to average them, and looking at the errors."""

from functools import cache, partial
from typing import Any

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
from metricslab.checking.arithmetic import given
from metricslab.checking.mistake import reworded
from metricslab.checking.slip_names import Slip
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.many_classes import mistakes, steps
from metricslab.exercises.shared import answers, balanced_accuracy, rates

_sorter = ml.ConfusionMatrix([[70, 6, 4], [5, 9, 1], [2, 0, 3]], ["bill", "letter", "parcel"])
_graphics = ml.Story(items="blocks", positives="graphics", negatives="other blocks")


@cache
def _blocks() -> ml.ConfusionMatrix:
    blocks = datasets.page_blocks()
    return ml.confusion_matrix(blocks.y_true, blocks.y_pred)


@cache
def _digits() -> ml.ConfusionMatrix:
    digits = datasets.digits()
    return ml.confusion_matrix(digits.y_true, digits.y_pred)


warm_up_balanced_accuracy = Number(
    "warm_up_balanced_accuracy",
    """A model finds 6 of the 10 items of one class, and 81 of the 90 items of the other.
    What is its balanced accuracy?""",
    data=ml.Counts(tp=6, fn=4, fp=9, tn=81),
    answer=ml.balanced_accuracy,
    mistakes=balanced_accuracy.MISTAKES,
    working=partial(balanced_accuracy.steps, story=ml.Story()),
    hints=["Find the share that is right in each class. Then take the mean of the two shares."],
    worked="The mean of the two shares is (6/10 + 81/90) / 2 = 0.75.",
    why="The 10 count for as much as the 90. This lesson takes that idea to any number of classes.",
    core=True,
)

graphic_recall = Number(
    "graphic_recall",
    "What is the page model's recall for graphics?",
    data="graphic",
    answer=lambda label: ml.recall(_blocks(), positive=label),
    mistakes=[
        *(
            mistake.after(lambda label: _blocks().one_vs_rest(label))
            for mistake in rates.of_recall(_graphics)
        ),
    ],
    working=lambda label: steps.class_recall(_blocks(), label, _graphics),
    examples={"the sorter's parcels": given(3) / 5},
    hints=["Add up the graphic row to find how many blocks really are graphics."],
    worked="The row holds 53 + 1 + 61 = 115 graphics, and 53/115 = 0.461.",
    why="It finds fewer than half of them. More graphics are called text than are called graphics.",
    core=True,
)

_by_row, *_rarer = (m.after(lambda _: _blocks()) for m in mistakes.of_column_share(row=3, column=1))
text_among_called_lines = Number(
    "text_among_called_lines",
    """The software erases every block that the model calls a horizontal line. What share of the
    erased blocks are really text?""",
    data=None,
    answer=lambda _: _blocks().table[3, 1] / _blocks().one_vs_rest("horizontal line").flagged,
    mistakes=[
        _by_row,
        Mistake(
            misconceptions.diagonal_cell_for_error,
            lambda _: ml.precision(_blocks(), positive="horizontal line"),
            "That is the share of the erased blocks that really are lines. Stay in that column, "
            "and find its text.",
        ),
        Mistake(
            misconceptions.normalised_by_wrong_axis,
            lambda _: _blocks().table[1, 3] / _blocks().one_vs_rest("horizontal line").flagged,
            "That puts the lines that were called text on top. You want the text that was called "
            "a line.",
        ),
        *_rarer,
    ],
    working=lambda _: steps.erased_text(_blocks(), row=3, column=1),
    examples={"the sorter's parcel column": given(4) / 8},
    hints=[
        "The erased blocks are those *predicted* to be horizontal lines. A row, or a column?",
        "Add up that column, and find its cell in the text row.",
    ],
    worked="The column holds 250 + 35 + 3 = 288 blocks, and 35/288 = 0.122.",
    why="Those 35 blocks are under 1% of the text, and about one in eight of the blocks erased.",
    core=True,
)

_AS_IN_THE_EXAMPLE = (
    "That is the sorter's macro recall, as in the example. A class's precision divides "
    "by its column."
)
sorter_macro_precision = Number(
    "sorter_macro_precision",
    """What is the sorter's macro *precision*? Fill the gaps on paper first.

    | Class | Right | Times predicted | Precision |
    |:--|--:|--:|--:|
    | bill | 70 | ? | ? |
    | letter | 9 | ? | ? |
    | parcel | 3 | 4 + 1 + 3 = 8 | 3/8 |""",
    data=_sorter,
    answer=lambda matrix: ml.precision(matrix, average="macro"),
    mistakes=reworded(
        mistakes.OF_MACRO_PRECISION, {misconceptions.precision_recall_exchanged: _AS_IN_THE_EXAMPLE}
    ),
    working=partial(steps.macro, "precision", done=["parcel"]),
    hints=[
        "Find three precisions: each diagonal cell over the sum of its column.",
        "The columns add up to 77, 15 and 8. Take the plain mean of the three fractions.",
    ],
    worked="Every class counts equally: (70/77 + 9/15 + 3/8) / 3 = 0.628.",
    why="Only 8 items were called parcels, but their precision counts as much as the bills'.",
    core=True,
)


def _as_matrix(table: Any) -> ml.ConfusionMatrix:
    return ml.ConfusionMatrix(table, list(range(len(table))))


write_macro_recall = Function(
    "write_macro_recall",
    """Write `macro_recall(table)` for any number of classes. `table` is a list of rows. The truth
    is on the rows, and no row is empty.""",
    answer=lambda table: ml.recall(_as_matrix(table), average="macro"),
    cases=[
        ([[8, 2], [1, 1]],),
        ([[6, 1, 1], [2, 2, 0], [1, 2, 1]],),
        ([[9, 0, 1, 0], [2, 3, 0, 0], [1, 1, 1, 1], [0, 0, 1, 1]],),
    ],
    mistakes=[mistake.after(_as_matrix) for mistake in mistakes.OF_MACRO_RECALL],
    hints=[
        "The recall of class `i` is `table[i][i] / sum(table[i])`.",
        "Make a list of those, `for i in range(len(table))`, and take its mean.",
    ],
    worked="""One recall for each row, then their plain mean.

    ```python
    def macro_recall(table):
        recalls = [table[i][i] / sum(table[i]) for i in range(len(table))]
        return sum(recalls) / len(recalls)
    ```""",
    why="Macro recall is balanced accuracy under another name, for any number of classes.",
    core=True,
)

sorter_weighted_precision = Number(
    "sorter_weighted_precision",
    """What is the sorter's weighted *precision*? Use the three precisions that you found for
    the macro average.""",
    data=_sorter,
    answer=lambda matrix: ml.precision(matrix, average="weighted"),
    mistakes=mistakes.OF_WEIGHTED_PRECISION,
    working=steps.weighted_precision,
    hints=[
        "Multiply each precision by its class's support. A support is always the total of a row.",
        "The precisions are 70/77, 9/15 and 3/8. Start with 80 × 70/77. Add the same for letters "
        "and parcels, and then divide by 100.",
    ],
    worked="The supports are 80, 15 and 5: (80 × 70/77 + 15 × 9/15 + 5 × 3/8) / 100 = 0.836.",
    why="It is far above the macro precision, because the bills are 80 of the 100 items.",
    core=True,
)

average_for_rare_classes = Choice(
    "average_for_rare_classes",
    """A new version of the page model calls all 28 pictures text. Its predictions for the other
    5,444 blocks do not change. Which average of recall will fall the most?""",
    options=["macro", "micro", "weighted"],
    answer="macro",
    mistakes=[
        Distractor(
            "micro",
            "The micro average counts each *block* equally. How many of the blocks changed?",
            misconceptions.macro_micro_exchanged,
        ),
        Distractor(
            "weighted",
            "The weighted average counts each class by its support. "
            "How much do 28 blocks count, among 5,472?",
            misconceptions.weighted_average_for_macro,
        ),
    ],
    hints=["In which average do the pictures count as much as the text?"],
    worked="""The model loses the 16 pictures that it used to find. Micro and weighted recall fall
    by 16/5,472 = 0.003. Macro recall falls by (16/28) / 5 = 0.114.""",
    why="Pictures are one class in five, and only about one block in 200.",
    core=True,
)


weakest_row_and_column = Prediction(
    "weakest_row_and_column",
    "One digit has the lowest recall. Will that digit also have the lowest precision?",
    options=["Yes, it will be the same digit", "No, it will be a different digit"],
    outcome="""They are different digits. Recall depends on the errors in a digit's row, and
    precision depends on the errors in its column. So check both for every class.""",
)


def _lowest(metric: Any) -> Any:
    return min(_digits().labels, key=lambda digit: metric(_digits(), positive=digit))


least_trusted_digit = Goal(
    "least_trusted_digit",
    """The model reads a new image, and you see only its prediction. Which digit should you trust
    least, because the largest share of its predictions are wrong? Find it with the *class* slider.
    Then type the digit, or hand in the explorer: `answer = explorer`.""",
    aim="Find the class that you can trust least",
    read=answers.setting("label"),
    conditions=[
        Condition(
            lambda digit: digit in range(10),
            "Give one digit, from 0 to 9.",
            fails_on=0.92,
            name=Slip.METRIC_FOR_SETTING,
        ),
        Condition(
            lambda digit: digit != _lowest(ml.recall),
            "That is the digit that it most often fails to recognise: the lowest recall. "
            "The question starts from the prediction, so it is about a column.",
            fails_on=8,
            name=misconceptions.precision_recall_exchanged,
        ),
        Condition(
            lambda digit: digit == _lowest(ml.precision),
            lambda digit: (
                f"When it says {digit:.0f}, it is right "
                f"{ml.precision(_digits(), positive=int(digit)):.1%} of the time. "
                "Another digit has a lower share."
            ),
            fails_on=9,
        ),
    ],
    example=1,
    hints=["Which metric says whether a prediction can be believed?", "Find the lowest precision."],
    worked="It says 1 for 192 images, and 177 of them are 1s: 177/192 = 0.922.",
    why="That digit has the lowest precision.",
    core=True,
)


always_text_precision = Choice(
    "always_text_precision",
    """The baseline calls every block text. For pictures, its recall is ____, and its precision is
    ____.""",
    options=["0", "1", "undefined"],
    answer=["0", "undefined"],
    aliases={"nan": "undefined", "0/0": "undefined", "0.0": "0", "zero": "0"},
    mistakes=[
        Distractor(
            [None, "0"],
            "A precision of 0 means that it says “picture” and is always wrong. "
            "How many times does it say “picture”?",
            misconceptions.zero_over_zero_as_number,
        ),
        Distractor(
            [None, "1"],
            "It never says “picture” wrongly, but it never says it rightly either. "
            "Write out the fraction.",
            misconceptions.zero_over_zero_as_number,
        ),
        Distractor(["undefined", None], "Recall divides by the real pictures, and there are 28."),
    ],
    hints=["What does the picture row add up to? And the picture column?"],
    worked="It finds 0 of the 28 pictures. The picture column is empty, so precision is 0/0.",
    why="It never says “picture”, so there are no predictions to take a share of.",
)

EXERCISES = in_order(
    warm_up_balanced_accuracy, graphic_recall, text_among_called_lines, sorter_macro_precision,
    write_macro_recall, sorter_weighted_precision, average_for_rare_classes, weakest_row_and_column,
    least_trusted_digit, always_text_precision,
)  # fmt: skip
