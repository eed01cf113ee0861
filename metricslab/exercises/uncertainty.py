"""Lesson 11: how much of a result is the luck of the test set."""

from functools import cache, partial
from typing import Any

import numpy as np

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number
from metricslab.checking.arithmetic import Term
from metricslab.checking.slip_names import Slip
from metricslab.exercises import answers
from metricslab.exercises.mistakes import intervals, names
from metricslab.exercises.workings import from_rates
from metricslab.exercises.workings.from_counts import count, share, total

_people = datasets.poi()

warm_up_recall_group = Number(
    "warm_up_recall_group",
    """From lesson 03: a test set of 1,000 people gives TP 12, FP 28, FN 3 and TN 957. Recall is a
    share of how many people?""",
    data=ml.Counts(tp=12, fp=28, fn=3, tn=957),
    answer=lambda c: c.positives,
    mistakes=[
        Mistake(
            names.WHOLE_TEST_SET,
            lambda c: c.total,
            "That is everyone, which is accuracy's group. Recall never looks at the negatives.",
        ),
        Mistake(
            names.PRECISION_RECALL_EXCHANGED,
            lambda c: c.flagged,
            "Those are the people flagged, which is precision's group.",
        ),
        Mistake(
            "the top of a share for its bottom",
            lambda c: c.tp,
            "That is the top of recall's fraction. What is on the bottom?",
        ),
        Mistake(
            "a share in place of a count",
            ml.recall,
            "That is the recall itself. How many people are on the bottom of its fraction?",
        ),
    ],
    working=lambda c: count(
        "How many real positives is that, in all?",
        count("How many real positives were found?", c.tp)
        + count("How many real positives were missed?", c.fn),
        most=c.total,
    ),
    hints=["Recall is a share of the real positives, found or missed."],
    worked="The real positives are the true positives and the false negatives: 12 + 3 = 15.",
    why="A thousand people were tested, and recall rests on just 15 of them. Keep that in mind.",
)


def _wilson_low(k: float, n: float) -> float:
    return ml.wilson_interval(round(k), round(n))[0]


poi_recall_lower_end = Number(
    "poi_recall_lower_end",
    """The 20 people have TP 6, FP 3, FN 2 and TN 9. What is the lower end of the 95% Wilson
    interval for their *recall*?""",
    data=ml.count_outcomes(_people.y_true, _people.y_pred),
    answer=lambda c: ml.wilson_interval(c.tp, c.positives)[0],
    mistakes=intervals.OF_RECALL_LOWER_END,
    working=lambda c: share(
        "Give those two to `ml.wilson_interval`, and take the lower end.",
        Term(
            _wilson_low,
            count("How many POIs were found?", c.tp),
            count("How many POIs are there, in all?", total([c.tp, c.fn])),
        ),
    ),
    hints=[
        "Say recall as a count first: so many, out of so many.",
        "Give those two counts to `ml.wilson_interval`, and take `[0]` of the result.",
    ],
    worked="Recall is 6 of the 8 POIs, and `ml.wilson_interval(6, 8)` runs from 0.409 to 0.929.",
    why="We measured three POIs caught in four. The truth could be fewer than half.",
)


@cache
def _census() -> ml.Counts:
    census = datasets.census()
    return ml.count_outcomes(census.y_true, census.y_pred)


def _flags(size: float) -> int:
    return max(1, round(size * _census().flagged / _census().total))


def _width(size: float) -> float:
    """The width of precision's interval on a typical test set of this size."""
    low, high = ml.wilson_interval(round(_flags(size) * ml.precision(_census())), _flags(size))
    return high - low


def is_just_large_enough(size: float) -> bool:
    """The explorer's goal in learners' copies of the first release."""
    return census_size_for_precision._is_met_by(size)


census_size_for_precision = Goal(
    "census_size_for_precision",
    """Find the smallest test set on the slider whose intervals have a mean width of 0.1 or less.
    Type its size, or hand in the explorer: `answer = sampler`.""",
    aim="A mean width of 0.1 or less, with the fewest people",
    read=answers.setting("size", count=True),
    conditions=[
        Condition(
            lambda size: 1 <= size <= 1_000_000 and size == round(size),
            "The size is a whole number of people, from 1 to a million.",
            fails_on=0.1,
            name=Slip.METRIC_FOR_SETTING,
        ),
        Condition(
            lambda size: _width(size) <= 0.1,
            lambda size: (
                f"Of {size:,.0f} people, the model flags about {_flags(size):,}, and precision "
                f"rests on those alone. Its interval is about {_width(size):.3f} wide."
            ),
            fails_on=500,
        ),
        Condition(
            lambda size: _width(size * 2 / 3) > 0.1,
            lambda size: (
                f"The intervals are about {_width(size):.3f} wide, which is narrower than you "
                "need. Every label has to be paid for: try fewer."
            ),
            fails_on=3000,
        ),
    ],
    example=2000,
    hints=["Watch the mean width as you raise the size.", "It takes more than a thousand people."],
    worked="With 1,000 people the width is about 0.12. With 2,000 it is about 0.09.",
    why="It takes that many because precision rests only on the one person in five who is flagged.",
)

_METHOD = "Intervals made in this way hold the true recall for about 95% of test sets"
_NEXT = "95% of new test sets will give a recall between 0.71 and 0.87"
_ITEMS = "The model finds between 71% and 87% of the positives in any population"
_IMPOSSIBLE = "The true recall cannot be 0.70"

what_an_interval_means = Choice(
    "what_an_interval_means",
    """A model finds 80 of the 100 positives in a test set. The 95% interval for its recall is 0.71
    to 0.87. Which statement is right?""",
    options=[_NEXT, _IMPOSSIBLE, _METHOD, _ITEMS],
    answer=_METHOD,
    mistakes=[
        Distractor(
            _NEXT,
            "New results scatter round the *true* recall, and this interval sits round the one "
            "that you measured. If yours was a lucky test set, where will the next ones fall?",
            "an interval read as a forecast of the next result",
        ),
        Distractor(
            _IMPOSSIBLE,
            "Did every interval in the explorer hold the true value? And 0.70 is barely less "
            "plausible than 0.71: the ends are not walls.",
            "an interval read as a guarantee",
        ),
        Distractor(
            _ITEMS,
            "The interval knows only the population that the test set was drawn from. "
            "On other people, the model may do anything.",
            names.STRETCHED_BEYOND_DATA,
        ),
    ],
    hints=["In the explorer, what was it that happened about 95 times in 100?"],
    worked="""The 95% is the success rate of the method. Any one interval holds the true recall or
    misses it, and you are not told which.""",
    why="The 95% belongs to the method, over all the test sets that you might have drawn.",
)

fraud_test_set_size = Number(
    "fraud_test_set_size",
    """You must measure a fraud detector's recall with a margin of 0.05 either way, and 2% of
    payments are fraud. By the rule of thumb, how many payments does the test set need?""",
    data=intervals.Plan(margin=0.05, prevalence=0.02),
    answer=intervals.items_needed,
    mistakes=intervals.OF_ITEMS_NEEDED,
    working=partial(from_rates.items_needed, positives="frauds", items="payments"),
    examples=[intervals.Plan(margin=0.1, prevalence=0.2)],
    hints=[
        "Recall is a share of the frauds. First find how many frauds you need.",
        "You need `1 / 0.05**2` frauds, and they are only 2% of the payments.",
    ],
    worked="You need 1 / (0.05 × 0.05) = 400 frauds, and so 400 / 0.02 = 20,000 payments.",
    why="That many payments hold about 400 frauds. The rest tell you nothing about recall.",
)


def _middle(values: Any, level: float) -> Any:
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2])


write_bootstrap_middle = Function(
    "write_bootstrap_middle",
    """Not everyone wants 95%. Write `middle(values, level)`, which returns the two ends of an
    interval. With a `level` of 0.8, it holds the middle 80% of the values. Use `np.quantile`.""",
    answer=_middle,
    cases=[
        ([0, 1, 2, 3, 4], 0.5),
        ([0.9, 0.1, 0.5, 0.3, 0.7, 0.6, 0.2, 0.55, 0.4, 0.65, 1.0], 0.8),
        ([(7 * step % 41) ** 2 / 1600 for step in range(41)], 0.95),
    ],
    mistakes=intervals.OF_MIDDLE,
    hints=[
        "To keep the middle 80%, what share do you cut from each end?",
        "Each end loses `tail = (1 - level) / 2`. Where does that put the upper cut?",
    ],
    worked="""What is left out is shared between the two ends.

    ```python
    def middle(values, level):
        tail = (1 - level) / 2
        return np.quantile(values, [tail, 1 - tail])
    ```""",
    why="A higher level cuts off less, so being right more often costs you a wider interval.",
)

_SEPARATELY = "The truths and the predictions are drawn separately"
_REPEATS = "The same person can be drawn twice"
_FEW_DRAWS = "There are too few redraws"
_SAME_SIZE = "Each redraw is as large as the test set"

bootstrap_pairing_bug = Choice(
    "bootstrap_pairing_bug",
    "Find the bug. Why is your colleague's interval nowhere near the F1 that it is meant for?",
    options=[_REPEATS, _FEW_DRAWS, _SEPARATELY, _SAME_SIZE],
    answer=_SEPARATELY,
    mistakes=[
        Distractor(
            _REPEATS,
            "That is as it should be. Without repeats, every redraw would be the same people in "
            "another order, with the same F1.",
            "a bootstrap without replacement",
        ),
        Distractor(
            _FEW_DRAWS,
            "More redraws would steady the two ends a little. They would not move the interval.",
            "more redraws taken for more data",
        ),
        Distractor(
            _SAME_SIZE,
            "That is as it should be: the question is how much a test set *of this size* varies.",
            "a bootstrap of another size",
        ),
    ],
    hints=["Compare it with our loop. Whose prediction is the first truth marked against?"],
    worked="""Each call of `rng.choice` picks its own people, so one person's truth meets another's
    prediction. Draw the rows once, and use them for both arrays.""",
    why="Each truth met a stranger's prediction, so that is an interval for flagging at random.",
)


def _wilson_width(c: ml.Counts) -> float:
    low, high = ml.wilson_interval(c.tp, c.flagged)
    return high - low


def _bootstrap(c: ml.Counts) -> tuple[float, float]:
    return ml.bootstrap_interval(ml.precision, c)


bootstrap_false_certainty = Goal(
    "bootstrap_false_certainty",
    """Break the bootstrap. Build counts for which its interval for precision has *no width at all*,
    although Wilson's is more than 0.2 wide. Give `ml.Counts(tp=…, fp=…, fn=…, tn=…)`.""",
    read=answers.counts,
    conditions=[
        Condition(
            lambda c: c.flagged > 0,
            "Nobody is flagged, so precision is undefined and has no interval.",
            fails_on={"tp": 0, "fp": 0, "fn": 5, "tn": 5},
            name=names.ZERO_OVER_ZERO,
        ),
        Condition(
            lambda c: _bootstrap(c)[0] == _bootstrap(c)[1],
            lambda c: (
                "The bootstrap gives {:.3g} to {:.3g}. ".format(*_bootstrap(c))
                + "What must the flags be like for every redraw to have the same precision?"
            ),
            fails_on={"tp": 6, "fp": 3, "fn": 2, "tn": 9},
        ),
        Condition(
            lambda c: _wilson_width(c) > 0.2,
            lambda c: (
                f"The bootstrap is certain, but with {c.flagged:,} flags that is not far wrong: "
                f"Wilson's interval is only {_wilson_width(c):.2g} wide. Give it less evidence."
            ),
            fails_on={"tp": 100, "fp": 0, "fn": 5, "tn": 5},
        ),
    ],
    example=ml.Counts(tp=5, fp=0, fn=3, tn=12),
    hints=[
        "A redraw can contain only the kinds of outcome that the test set contains.",
        "Leave one kind of flag out altogether, and keep the other kind few.",
    ],
    worked="""With TP 5 and FP 0, no redraw can hold a false alarm, so the bootstrap says 1 to 1.
    Wilson's interval for 5 of 5 runs from 0.57 to 1.""",
    why="The bootstrap cannot imagine an outcome that it has not seen.",
)


def _lower_end(run: float) -> float:
    """Where the interval starts after this many successes in a row."""
    return ml.wilson_interval(int(run), int(run))[0]


perfect_run_needed = Goal(
    "perfect_run_needed",
    """Suppose that the model goes on being right every time it says “Chavez”, so that its record is
    `n` out of `n`. What is the smallest `n` at which the lower end of the Wilson interval reaches
    0.9? Try some values, or write a loop.""",
    conditions=[
        Condition(
            lambda n: 1 <= n <= 1_000_000 and n == round(n),
            "Give a whole number of tries, from 1 to a million.",
            fails_on=0.9,
            name=Slip.METRIC_FOR_SETTING,
        ),
        Condition(
            lambda n: _lower_end(n) >= 0.9,
            lambda n: (
                f"With {n:.0f} out of {n:.0f}, the lower end is {_lower_end(n):.3f}, which is "
                "still short of 0.9."
            ),
            fails_on=34,
        ),
        Condition(
            lambda n: _lower_end(n - 1) < 0.9,
            lambda n: f"That is enough, with a lower end of {_lower_end(n):.3f}. Fewer will do.",
            fails_on=100,
        ),
    ],
    example=35,
    hints=[
        "`ml.wilson_interval(n, n)[0]` is the lower end after `n` right out of `n`.",
        "Start at `n = 10`, and add 1 while the lower end is below 0.9.",
    ],
    worked="The lower end is 0.898 for 34 of 34, and 0.901 for 35 of 35.",
    why="Even a spotless record needs 35 cases before it supports “at least nine in ten”.",
)
