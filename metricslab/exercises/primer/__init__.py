"""The optional primer: the Python, numpy and probability that the lessons use."""

import math

import numpy as np

from metricslab.checking import Choice, Distractor, Function, Mistake, Number, Step
from metricslab.checking.arithmetic import given
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.primer import mistakes
from metricslab.exercises.shared.from_counts import count, share

primer_powers = Number(
    "primer_powers",
    "What is 5 squared, plus 2 cubed (2 to the power 3)?",
    data=(5, 2),
    answer=lambda n: n[0] ** 2 + n[1] ** 3,
    mistakes=mistakes.OF_SQUARE_PLUS_CUBE,
    working=lambda n: count(
        "What is the square plus the cube?",
        Step("What is 5 squared?", given(n[0]) ** 2) + Step("What is 2 cubed?", given(n[1]) ** 3),
    ),
    hints=["5 squared is `5 ** 2`."],
    worked="`5 ** 2 + 2 ** 3` is 25 + 8 = 33.",
    why="Python works out powers first, and adds afterwards.",
)


primer_count_rises = Function(
    "primer_count_rises",
    """Two lists hold the same pupils' marks, `before` and `after` a course. Write
    `count_rises(before, after)`, which counts the pupils whose mark went up.""",
    answer=lambda before, after: sum(new > old for old, new in zip(before, after, strict=True)),
    cases=[([1], [2]), ([3, 5], [3, 9]), ([4, 8, 6, 1], [5, 2, 7, 3]), ([9, 2, 5], [1, 2, 6])],
    mistakes=[
        Mistake(
            misconceptions.ties_counted,
            lambda before, after: np.sum(after >= before),
            "That also counts a mark that stayed the same. Use `>`.",
        ),
        Mistake(
            misconceptions.comparison_reversed,
            lambda before, after: np.sum(after < before),
            "That counts the marks that went down.",
        ),
    ],
    inputs="lists",
    hints=[
        "`for old, new in zip(before, after)` gives each pupil's two marks.",
        "`sum` counts each `True` as 1. What must be true of `old` and `new`?",
    ],
    worked="""Pair the marks, compare each pair, and count the `True`s.

    ```python
    def count_rises(before, after):
        return sum(new > old for old, new in zip(before, after))
    ```""",
    why="Pair, compare and count: most metrics in this course are made in that way.",
)

primer_count_wins = Function(
    "primer_count_wins",
    """Every player of one team meets every player of the other, and the higher number wins. Write
    `count_wins(ours, theirs)`, which counts the meetings that we win. A draw is not a win.""",
    answer=lambda ours, theirs: sum(a > b for a in ours for b in theirs),
    cases=[([2], [1, 0]), ([3, 1], [2, 1]), ([5, 2, 8], [4, 8, 1]), ([1, 7], [3, 5, 6, 9])],
    mistakes=[
        Mistake(
            misconceptions.zip_for_every_pair,
            lambda ours, theirs: sum(a > b for a, b in zip(ours, theirs, strict=False)),
            "`zip` gives each player only one opponent. Put one loop inside another.",
        ),
        Mistake(
            misconceptions.ties_counted,
            lambda ours, theirs: sum(a >= b for a in ours for b in theirs),
            "That counts a draw as a win. Use `>`.",
        ),
    ],
    inputs="lists",
    hints=[
        "Start a counter at 0. Loop over our players and, inside that loop, over theirs.",
        "Add 1 when ours is higher. Put `return` after both loops, lined up with the first `for`.",
    ],
    worked="""The inner loop runs from start to finish once for each of our players.

    ```python
    def count_wins(ours, theirs):
        wins = 0
        for a in ours:
            for b in theirs:
                if a > b:
                    wins += 1
        return wins
    ```""",
    why="Lesson 07 compares every positive with every negative in just this way.",
)

primer_mean_of_group = Function(
    "primer_mean_of_group",
    """`ages` and `passed` are arrays about the same people, and `passed` holds 1 or 0. Write
    `mean_age_of_passers(ages, passed)`, the mean age of the people with a 1.""",
    answer=lambda ages, passed: ages[passed == 1].mean(),
    cases=[([20, 40], [1, 0]), ([30, 50, 20], [0, 1, 1]), ([18, 61, 25, 47], [1, 0, 1, 1])],
    mistakes=[
        Mistake(
            misconceptions.positions_for_mask,
            lambda ages, passed: ages[passed].mean(),
            "`ages[passed]` reads the 0s and 1s as positions. A mask holds True and False: "
            "compare first.",
        ),
        Mistake(
            misconceptions.divided_by_everyone,
            lambda ages, passed: (ages * passed).mean(),
            "That divides by everyone, and not only by those who passed.",
        ),
        Mistake(
            misconceptions.sum_for_mean,
            lambda ages, passed: ages[passed == 1].sum(),
            "That is the total of their ages. Use `.mean()`.",
        ),
    ],
    inputs="arrays",
    hints=["`passed == 1` is a mask.", "Put the mask in square brackets after `ages`."],
    worked="""Pick out the people with a mask, and take their mean.

    ```python
    def mean_age_of_passers(ages, passed):
        return ages[passed == 1].mean()
    ```""",
    why="A mask made from one array can pick from any other array about the same people.",
)

primer_last_column = Choice(
    "primer_last_column",
    "An array `marks` has 100 rows and 2 columns. Which of these gives its second column?",
    options=["marks[1]", "marks[:, 1]", "marks[:, 2]", "marks[1, :]"],
    answer="marks[:, 1]",
    mistakes=[
        Distractor("marks[1]", "One number in the brackets picks a row."),
        Distractor("marks[:, 2]", "Python counts from 0, so that would be a third column."),
        Distractor("marks[1, :]", "Rows come before the comma, so that is the second row."),
    ],
    hints=["Rows come before the comma and columns after it. Counting starts at 0."],
    worked="The colon takes every row, and the second column has position 1.",
    why="That is how you will take one class's scores from a scikit-learn model.",
)

primer_share_of_a_share = Number(
    "primer_share_of_a_share",
    """In a town, 40% of people own a bicycle, and 30% of the owners ride it every day. What share
    of the town rides a bicycle of their own every day?""",
    data=(0.4, 0.3),
    answer=math.prod,
    mistakes=mistakes.of_share_of_a_share("town", "owners", "riders", "ride"),
    working=lambda shares: share(
        "What share of the 100 people ride every day?",
        Step(
            "Of 100 people, how many own a bicycle and ride it every day?",
            Step("Of 100 people, how many own a bicycle?", given(100) * shares[0]) * shares[1],
        )
        / 100,
    ),
    examples={"the tennis players": (0.5, 0.1)},
    hints=["Picture 100 people. How many own a bicycle, and how many of those ride it?"],
    worked="Of 100 people, 40 own one, and 30% of 40 is 12. So the share is 0.4 × 0.3 = 0.12.",
    why="A share of a share is the two multiplied.",
)

primer_two_alarms = Number(
    "primer_two_alarms",
    """A house has two smoke alarms. Each fails in a fire with probability 0.3, independently of
    the other. What is the probability that at least one of them rings?""",
    data=0.3,
    answer=lambda fails: 1 - fails**2,
    mistakes=[m.after(lambda fails: (fails, fails)) for m in mistakes.of_at_least_one("ring")],
    working=lambda fails: share(
        "What is the probability that at least one rings?",
        1 - share("What is the probability that both fail?", given(fails) * fails),
    ),
    examples={"the two coins": 0.5},
    hints=["The opposite of “at least one rings” is “both fail”."],
    worked="Both fail with probability 0.3 × 0.3 = 0.09. So one or both ring with 1 − 0.09 = 0.91.",
    why="For “at least one”, find the probability of none, and take it from 1.",
)

primer_from_odds = Number(
    "primer_from_odds",
    "The odds that a train is late are 0.25. What is the probability that it is late?",
    data=0.25,
    answer=lambda odds: odds / (1 + odds),
    mistakes=mistakes.of_probability_from_odds("train", "late", "on time"),
    working=lambda odds: share(
        "What share of the trains are late?",
        given(odds)
        / Step("For each train on time, how many trains are there in all?", 1 + given(odds)),
    ),
    examples={"the bag of balls": 1.5},
    hints=["Those odds mean 0.25 late trains for each one on time. How many is that in all?"],
    worked="For each train on time, 0.25 are late, out of 1.25 in all: 0.25 / 1.25 = 0.2.",
    why="Odds compare with the others, and a probability compares with all.",
)

primer_logarithm = Choice(
    "primer_logarithm",
    "`np.log(50)` is about 3.9. Without running it, what is `np.log(1 / 50)`?",
    options=["about −3.9", "about 0.26", "about 0.02", "undefined"],
    answer="about −3.9",
    mistakes=[
        Distractor("about 0.26", "That is 1 / 3.9. Compare the rows for 10 and 0.1 above."),
        Distractor("about 0.02", "That is 1 / 50 itself, before the logarithm is taken."),
        Distractor("undefined", "Every number above 0 has a logarithm, however small it is."),
    ],
    hints=["In the table above, compare the logarithms of 10 and of 1 / 10."],
    worked="Dividing by 50 takes away as much from the logarithm as multiplying by 50 adds.",
    why="A probability is at most 1, so its logarithm is never above 0.",
)

EXERCISES = in_order(
    primer_powers, primer_count_rises, primer_count_wins, primer_mean_of_group, primer_last_column,
    primer_share_of_a_share, primer_two_alarms, primer_from_odds, primer_logarithm,
)  # fmt: skip
