"""Lesson 10: scores for each class, the ways to average them, and looking at the errors."""

from functools import cache, partial
from statistics import fmean, harmonic_mean
from typing import Any

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number
from metricslab.checking.slip_names import Slip
from metricslab.exercises import answers
from metricslab.exercises.mistakes import f_scores, many_classes, names, rates
from metricslab.exercises.workings import from_counts
from metricslab.exercises.workings.from_counts import count, share, total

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
    """From lesson 05: a classifier gets 6 of the 10 positives right, and 81 of the 90 negatives.
    What is its balanced accuracy?""",
    data=ml.Counts(tp=6, fn=4, fp=9, tn=81),
    answer=ml.balanced_accuracy,
    mistakes=f_scores.OF_BALANCED_ACCURACY,
    working=partial(from_counts.balanced_accuracy, story=ml.Story()),
    hints=["Score each class on its own, then give the two an equal say."],
    worked="The plain mean of the two classes' scores is (6/10 + 81/90) / 2 = 0.75.",
    why="The 10 count for as much as the 90. This lesson takes that idea to any number of classes.",
)

graphic_recall = Number(
    "graphic_recall",
    "What is the model's recall for graphics?",
    data="graphic",
    answer=lambda label: ml.recall(_blocks(), positive=label),
    mistakes=[
        mistake.after(lambda label: _blocks().one_vs_rest(label))
        for mistake in rates.of_recall(_graphics)
    ],
    working=lambda label: from_counts.rate(
        "recall", from_counts.class_cells(_blocks(), label, _graphics), _graphics
    ),
    hints=["Add up the graphic row to find how many blocks really are graphics."],
    worked="The row holds 53 + 1 + 61 = 115 graphics, and 53/115 = 0.461.",
    why="It finds fewer than half of them. More graphics are called text than are called graphics.",
)

text_among_called_lines = Number(
    "text_among_called_lines",
    """The software erases every block that the model calls a horizontal line. What share of the
    erased blocks are really text? Work from the counts in the first matrix.""",
    data=None,
    answer=lambda _: _blocks().table[3, 1] / _blocks().one_vs_rest("horizontal line").flagged,
    mistakes=[
        *(m.after(lambda _: _blocks()) for m in many_classes.of_column_share(row=3, column=1)),
        Mistake(
            names.WRONG_AXIS,
            lambda _: round(_blocks().table[3, 1] / _blocks().one_vs_rest("text").positives, 2),
            "That is read from the picture above, whose *rows* add up to 1. It is the share of "
            "the text that gets erased, and the question asks for a share of the erased blocks.",
        ),
        Mistake(
            names.WRONG_AXIS,
            lambda _: _blocks().table[1, 3] / _blocks().one_vs_rest("horizontal line").flagged,
            "The bottom is right, but the top is the lines that were called text. "
            "You want the text that was called a line.",
        ),
        Mistake(
            "the diagonal cell in place of an error",
            lambda _: ml.precision(_blocks(), positive="horizontal line"),
            "That is the share of the erased blocks that really are horizontal lines. "
            "You have the right column: now find its text.",
        ),
    ],
    working=lambda _: share(
        "What share of the erased blocks are text?",
        count("How many blocks of text were called horizontal lines?", _blocks().table[3, 1])
        / count(
            "How many blocks were called horizontal lines, in all?", total(_blocks().table[:, 1])
        ),
    ),
    hints=[
        "The erased blocks are those *predicted* to be horizontal lines. A row, or a column?",
        "Add up that column, and find its cell in the text row.",
    ],
    worked="The column holds 250 + 35 + 3 = 288 blocks, and 35/288 = 0.122.",
    why="Those 35 blocks are under 1% of the text, and about one in eight of the blocks erased.",
)

sorter_macro_precision = Number(
    "sorter_macro_precision",
    "What is the sorter's macro *precision*?",
    data=_sorter,
    answer=lambda matrix: ml.precision(matrix, average="macro"),
    mistakes=many_classes.OF_MACRO_PRECISION,
    working=partial(from_counts.macro, "precision"),
    hints=[
        "Find three precisions: each diagonal cell over the sum of its column.",
        "The columns add up to 77, 15 and 8. Take the plain mean of the three fractions.",
    ],
    worked="Each class has an equal say: (70/77 + 9/15 + 3/8) / 3 = 0.628.",
    why="Only 8 items were called parcels, and their precision is a full third of the result.",
)


def _as_matrix(table: Any) -> ml.ConfusionMatrix:
    return ml.ConfusionMatrix(table, list(range(len(table))))


write_macro_recall = Function(
    "write_macro_recall",
    """Write `macro_recall(table)` for any number of classes. The truth is on the rows, and no row
    is empty. `table[i]` is row `i`, and `table[i][i]` is its diagonal cell.""",
    answer=lambda table: ml.recall(_as_matrix(table), average="macro"),
    cases=[
        ([[8, 2], [1, 1]],),
        ([[6, 1, 1], [2, 2, 0], [1, 2, 1]],),
        ([[9, 0, 1, 0], [2, 3, 0, 0], [1, 1, 1, 1], [0, 0, 1, 1]],),
    ],
    mistakes=[mistake.after(_as_matrix) for mistake in many_classes.OF_MACRO_RECALL],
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
)

average_for_rare_classes = Choice(
    "average_for_rare_classes",
    """A new version of the page model stops finding pictures altogether, and is otherwise the same.
    Pictures are 28 of the 5,472 blocks. Which average of recall will fall the most?""",
    options=["macro", "micro", "weighted"],
    answer="macro",
    mistakes=[
        Distractor(
            "micro",
            "The micro average gives each *block* an equal say. How many of the blocks changed?",
            names.MACRO_MICRO_EXCHANGED,
        ),
        Distractor(
            "weighted",
            "“Weighted” sounds as if it corrects for skew, but the weights are the class sizes. "
            "How much weight do 28 blocks get?",
            names.WEIGHTED_FOR_MACRO,
        ),
    ],
    hints=["In which average do the pictures have as much say as the text?"],
    worked="""The model loses the 16 pictures that it used to find. Micro and weighted recall fall
    by 16/5,472 = 0.003. Macro recall falls by (16/28) / 5 = 0.114.""",
    why="Pictures are one class in five, and only about one block in 200.",
)


def _f1s(precisions: Any, recalls: Any) -> list[float]:
    return [harmonic_mean(pair) for pair in zip(precisions, recalls, strict=True)]


write_macro_f1 = Function(
    "write_macro_f1",
    """Find the bug. `buggy_macro_f1` takes each class's precision and recall, and disagrees with
    the library. Write a `macro_f1` that agrees. Assume that none of the numbers is 0.""",
    answer=lambda precisions, recalls: fmean(_f1s(precisions, recalls)),
    cases=[
        ([1.0, 0.25], [0.25, 1.0]),
        ([0.9, 0.6, 0.3], [0.8, 0.2, 0.7]),
        ([0.5, 0.5, 1.0, 0.2], [0.5, 0.9, 0.4, 0.6]),
    ],
    mistakes=[
        Mistake(
            many_classes.MACRO_F1_FROM_MEANS,
            lambda ps, rs: harmonic_mean([fmean(ps), fmean(rs)]),
            "That averages first, so one class's good precision covers for another's bad one. "
            "Find each class's F1 before you average.",
        ),
        Mistake(
            names.PLAIN_MEAN,
            lambda ps, rs: (fmean(ps) + fmean(rs)) / 2,
            "Within a class, F1 is the harmonic mean. The plain mean is for across the classes.",
        ),
        Mistake(
            names.SUM_FOR_MEAN,
            lambda ps, rs: sum(_f1s(ps, rs)),
            "That adds up the right numbers. Their mean needs one more step.",
        ),
        Mistake(
            names.NO_BRACKETS,
            lambda ps, rs: fmean(2 * p * r / p + r for p, r in zip(ps, rs, strict=True)),
            "Python divides before it adds. Put `p + r` in brackets.",
        ),
        Mistake(
            names.F1_WITHOUT_THE_2,
            lambda ps, rs: fmean(_f1s(ps, rs)) / 2,
            "That is half of what it should be. Check the top of F1's fraction.",
        ),
    ],
    hints=[
        "It does the right two steps in the wrong order.",
        "`zip(precisions, recalls)` gives each class's pair.",
    ],
    worked="""First an F1 for each class, and only then the mean.

    ```python
    def macro_f1(precisions, recalls):
        f1s = [2 * p * r / (p + r) for p, r in zip(precisions, recalls)]
        return sum(f1s) / len(f1s)
    ```""",
    why="A class now scores well only if its own precision and its own recall are both good.",
)

always_text_precision = Choice(
    "always_text_precision",
    """A lazy model calls every block text. For pictures, its recall is ____, and its precision is
    ____.""",
    options=["0", "1", "undefined"],
    answer=["0", "undefined"],
    aliases={"nan": "undefined", "0/0": "undefined", "0.0": "0", "zero": "0"},
    mistakes=[
        Distractor(
            [None, "0"],
            "That would say that the blocks it calls pictures are all something else. "
            "Which blocks?",
            names.ZERO_OVER_ZERO,
        ),
        Distractor(
            [None, "1"],
            "It never says “picture” wrongly, but it never says it rightly either. "
            "Write out the fraction.",
            names.ZERO_OVER_ZERO,
        ),
        Distractor(["undefined", None], "Recall divides by the real pictures, and there are 28."),
    ],
    hints=["What does the picture row add up to? And the picture column?"],
    worked="It finds 0 of the 28 pictures. The picture column is empty, so precision is 0/0.",
    why="The same goes for every class but text. So what is the mean of the five precisions?",
)

sorter_kappa = Number(
    "sorter_kappa",
    """The sorter got 82 of its 100 items right. Its rows add up to 80, 15 and 5, and its columns to
    77, 15 and 8. What is its kappa?""",
    data=_sorter,
    answer=ml.cohen_kappa,
    mistakes=many_classes.OF_KAPPA,
    working=from_counts.kappa,
    hints=[
        "Find chance first: for each class, its row's share times its column's share.",
        "Chance is 0.80 × 0.77 + 0.15 × 0.15 + 0.05 × 0.08. Keep all its digits.",
    ],
    worked="""Chance is 0.80 × 0.77 + 0.15 × 0.15 + 0.05 × 0.08 = 0.6425, so kappa is
    (0.82 − 0.6425) / (1 − 0.6425) = 0.497.""",
    why="An accuracy of 82% takes it only half of the way from chance to perfect.",
)


def _lowest(metric: Any) -> Any:
    return min(_digits().labels, key=lambda digit: metric(_digits(), positive=digit))


least_trusted_digit = Goal(
    "least_trusted_digit",
    """Which of the model's answers should you trust least? Give the digit that is most likely to be
    wrong when the model says it. Or move the explorer's *class* slider to it, and hand in
    `answer = explorer`.""",
    aim="Find the answer that you can trust least",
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
            "Trusting an answer is a question about a column.",
            fails_on=8,
            name=names.PRECISION_RECALL_EXCHANGED,
        ),
        Condition(
            lambda digit: digit == _lowest(ml.precision),
            lambda digit: (
                f"When it says {digit:.0f}, it is right "
                f"{ml.precision(_digits(), positive=int(digit)):.1%} of the time. "
                "Another answer is less reliable."
            ),
            fails_on=9,
        ),
    ],
    example=1,
    hints=["Which metric says whether an answer can be believed?", "Find the lowest precision."],
    worked="It says 1 for 192 images, and 177 of them are 1s: 177/192 = 0.922.",
    why="It says 1 wrongly 15 times. The digit that it misses most often is another one, 8.",
)
