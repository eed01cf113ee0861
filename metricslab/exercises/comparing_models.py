"""Lesson 12: whether one model is really better than another."""

import math
from functools import cache

import numpy as np

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number, Step
from metricslab.checking.arithmetic import given
from metricslab.checking.slip_names import Slip
from metricslab.exercises import answers
from metricslab.exercises.mistakes import comparing, names
from metricslab.exercises.workings import from_rates
from metricslab.exercises.workings.from_counts import count, share

_MOST_ITEMS = 10_000

warm_up_shrink_margin = Number(
    "warm_up_shrink_margin",
    """From lesson 11: on 2,500 items, a model's accuracy has a margin of 0.02. How many
    items would bring the margin down to 0.005?""",
    data=(2500, 4),
    answer=lambda asked: asked[0] * asked[1] ** 2,
    mistakes=[
        Mistake(
            names.SQUARE_FORGOTTEN,
            lambda asked: asked[0] * asked[1],
            "Four times the data only halves the margin, and you need to halve it twice.",
        ),
        Mistake(
            "a square root in place of a square",
            lambda asked: asked[0] * asked[1] ** 0.5,
            "The margin follows the square root of the data, so the data follows the *square* of "
            "the improvement that you want.",
        ),
        Mistake(
            "less data for a smaller margin",
            lambda asked: asked[0] / asked[1],
            "Fewer items leave more room for luck. A smaller margin takes more of them.",
        ),
    ],
    working=lambda asked: Step(
        "How many items is that?",
        asked[0]
        * Step(
            "The data grows with the square of that. How many times more do you need?",
            Step("How many times smaller must the margin become?", given(0.02) / 0.005) ** 2,
        ),
        bounds=(1, math.inf),
    ),
    hints=["What does it take to halve a margin? How many halvings is this?"],
    worked="Each halving takes four times the data, and there are two: 2,500 × 4 × 4 = 40,000.",
    why="Small differences are expensive to see, and those between models are often small.",
)

write_disagreements = Function(
    "write_disagreements",
    """Write `disagreements(y_true, pred_a, pred_b)`. It returns two counts: the items that only
    model A gets right, and the items that only model B gets right.""",
    answer=comparing.disagreements,
    cases=[
        ([1, 0, 0], [1, 0, 0], [0, 1, 0]),
        ([0, 0, 1, 1], [1, 1, 1, 0], [0, 0, 1, 0]),
        ([1, 0, 0, 1, 0, 1, 0], [1, 0, 0, 0, 1, 1, 0], [0, 1, 1, 1, 1, 1, 0]),
    ],
    mistakes=comparing.OF_DISAGREEMENTS,
    hints=[
        "`zip` can walk along three lists: `for t, a, b in zip(y_true, pred_a, pred_b)`.",
        "Only A is right when `a == t and b != t`.",
    ],
    worked="""Mark both models on each item, and count where the marks differ.

    ```python
    def disagreements(y_true, pred_a, pred_b):
        only_a = sum(a == t and b != t for t, a, b in zip(y_true, pred_a, pred_b))
        only_b = sum(b == t and a != t for t, a, b in zip(y_true, pred_a, pred_b))
        return only_a, only_b
    ```""",
    why="Those two counts are all the evidence there is on which model is more accurate.",
)

clean_sweep_p_value = Number(
    "clean_sweep_p_value",
    """Two models disagree on just 5 items, and the same model is right on all 5. What is the
    p-value?""",
    data=5,
    answer=lambda n: 2 / 2**n,
    mistakes=comparing.OF_CLEAN_SWEEP,
    working=lambda n: share(
        "What share of the sequences are clean sweeps?",
        Step("How many sequences of tosses are a clean sweep, for either model?", 2)
        / Step(
            "In how many ways can the tosses fall?", 2 ** count("How many tosses are there?", n)
        ),
    ),
    examples=[3],
    hints=[
        "How many different sequences can five tosses of a coin give?",
        "Of those `2**5` sequences, how many are a clean sweep, for either model?",
    ],
    worked="Five tosses give 32 sequences, and 2 are clean sweeps: 2/32 = 0.0625.",
    why="Even five out of five happens to equal models one time in 16.",
)

_IF_EQUAL = "Equally accurate models would give a split at least this lopsided 3% of the time"
_CHANCE_EQUAL = "There is a 3% chance that the two models are equally accurate"
_BY_THREE = "One model is more accurate by about 3%"
_REPEATS = "The winner would win again on 97% of new test sets"

what_a_p_value_means = Choice(
    "what_a_p_value_means",
    "Two other models are compared, and McNemar's test gives p = 0.03. What does that say?",
    options=[_CHANCE_EQUAL, _IF_EQUAL, _BY_THREE, _REPEATS],
    answer=_IF_EQUAL,
    mistakes=[
        Distractor(
            _CHANCE_EQUAL,
            "The calculation *began* by supposing that they are equal, so it cannot tell you how "
            "likely that is. This is the slip of reading recall as precision.",
            "a p-value read as the chance of no difference",
        ),
        Distractor(
            _BY_THREE,
            "A p-value is not a size. On a huge test set, a tiny lead gets a tiny p-value.",
            "a p-value read as the size of a difference",
        ),
        Distractor(
            _REPEATS,
            "That would depend on how large the true difference is, which the test does not know. "
            "What did the coin tosses suppose?",
            "a p-value read as the chance of a repeat",
        ),
    ],
    hints=["Think of the simulation. What did it suppose, and what did it count?"],
    worked="""We supposed equal models, and counted how often luck alone gave a split at least as
    lopsided as the real one. A p-value is that share, and nothing more.""",
    why="It is the chance of such data if the models are equal, and never the other way round.",
)


def _p_value(split: tuple[float, ...]) -> float:
    a_is_right = np.repeat([1, 0], [int(count) for count in split])
    return ml.mcnemar(np.ones_like(a_is_right), a_is_right, 1 - a_is_right)


same_lead_weak_evidence = Goal(
    "same_lead_weak_evidence",
    """“A lead of 19 loans is convincing, however it comes about.” Prove that wrong. Give two
    counts, `(only_a, only_b)`, that differ by 19 or more and have a p-value above 0.2. The checker
    will tell you the p-value of each try.""",
    read=answers.settings("only_a", "only_b"),
    conditions=[
        Condition(
            lambda split: all(0 <= n <= _MOST_ITEMS and n == round(n) for n in split),
            f"Each count is a whole number, from 0 to {_MOST_ITEMS:,}.",
            fails_on=(-1, 18),
            name=Slip.WRONG_FORM,
        ),
        Condition(
            lambda split: abs(split[0] - split[1]) >= 19,
            lambda split: (
                f"That lead is only {abs(split[0] - split[1]):.0f}. Keep it at 19 or more."
            ),
            fails_on=(24, 30),
        ),
        Condition(
            lambda split: _p_value(split) > 0.2,
            lambda split: (
                f"There the p-value is {_p_value(split):.2g}. Is a lead of 19 heads more "
                "surprising after a few tosses, or after many?"
            ),
            fails_on=(24, 43),
        ),
    ],
    example=(150, 169),
    hints=["Keep the lead, and change how often the models disagree.", "Add a lot to both counts."],
    worked="""With 150 against 169, the lead is still 19, but it took 319 tosses. Luck does that
    about three times in ten.""",
    why="The more often two models disagree, the larger the lead that luck alone can give.",
)


@cache
def _chance_forest_leads(size: int) -> float:
    """Exactly how often the forest is the more accurate, on this many loans drawn from them all."""
    loans = datasets.credit()
    forest = ml.predict(loans.models["forest"], loans.threshold)
    behind, ahead = np.divide(
        comparing.disagreements(loans.y_true, loans.y_pred, forest), len(loans)
    )
    # Each loan moves the lead by -1, 0 or 1, so this ends as the chances of -size to size.
    chances = np.polynomial.polynomial.polypow([behind, 1 - behind - ahead, ahead], size)
    return float(chances[size + 1 :].sum())


def is_just_large_enough(size: float) -> bool:
    """The explorer's goal in learners' copies of the first release."""
    return loans_to_show_forest_lead._is_met_by(size)


loans_to_show_forest_lead = Goal(
    "loans_to_show_forest_lead",
    """Find the smallest size on the slider at which the forest comes out ahead in at least 9 test
    sets out of 10, draw after draw. Type it, or hand in the explorer: `answer = sampler`.""",
    aim="In the long run the forest wins 9 times in 10, with the fewest loans",
    read=answers.setting("size", count=True),
    conditions=[
        Condition(
            lambda size: size >= 1 and size == round(size),
            "The size is a whole number of loans, 1 or more.",
            fails_on=0.9,
            name=Slip.METRIC_FOR_SETTING,
        ),
        Condition(
            lambda size: size < 2000,
            "With that many the forest nearly always wins. You can do with fewer.",
            fails_on=2000,
        ),
        Condition(
            lambda size: _chance_forest_leads(int(size)) >= 0.9,
            lambda size: (
                f"At {size:,.0f}, the forest is ahead in {_chance_forest_leads(int(size)):.1%} of "
                "test sets in the long run. One draw can be luckier, so press **Draw again**."
            ),
            fails_on=500,
        ),
    ],
    example=1000,
    hints=["Watch the count of the forest's wins.", "One draw can be lucky: read the long run."],
    worked="In the long run the forest wins 87% of test sets of 500, and 95% of those of 1,000.",
    why="It takes many hundreds of loans just to put these two models reliably in the right order.",
)

ten_fold_training_size = Number(
    "ten_fold_training_size",
    "You run 10-fold cross-validation on 600 items. How many items does each model learn from?",
    data=(600, 10),
    answer=lambda asked: asked[0] - asked[0] // asked[1],
    mistakes=[
        Mistake(
            "the held-out fold taken for the training data",
            lambda asked: asked[0] / asked[1],
            "That is one fold: the part that a model is *scored* on.",
        ),
        Mistake(
            names.SCORED_ON_TRAINING_DATA,
            lambda asked: asked[0],
            "If a model learnt from all of them, which would be left to score it on?",
        ),
        Mistake(
            "five folds in place of the number given",
            lambda asked: asked[0] * 4 / 5,
            "That holds out a fifth, as we did above. Here there are ten folds.",
        ),
        Mistake(
            "all the folds' training data added up",
            lambda asked: asked[0] * (asked[1] - 1),
            "That adds up all ten models. The question is about one.",
        ),
    ],
    working=lambda asked: count(
        "How many items are left when one fold is held out?",
        asked[0] - count("How many items are in one fold?", given(asked[0]) / asked[1]),
        most=asked[0],
    ),
    examples=[(1000, 10), (1000, 5)],
    hints=["How large is one fold? A model learns from all the others."],
    worked="Each fold holds 60 items, and each model learns from the other nine: 9 × 60 = 540.",
    why="Any two of those models share most of their data, so their scores are not independent.",
)

_SELECTION = "The 20 columns were chosen using every row's label"
_SCALER = "The scaler was fitted on the held-out rows"
_REAL_SIGNAL = "Nothing: among 5,000 random columns, a few really do predict bad loans"
_LUCKY_FOLDS = "The folds happened to be lucky ones"

noise_selection_bug = Choice(
    "noise_selection_bug",
    "Find the bug. How did pure noise get such an AUC?",
    options=[_LUCKY_FOLDS, _SCALER, _SELECTION, _REAL_SIGNAL],
    answer=_SELECTION,
    mistakes=[
        Distractor(
            _LUCKY_FOLDS,
            "Luck in the folds is worth a few hundredths, and every row gets its turn. Other folds "
            "would give much the same. What happened *before* the folds were cut?",
            names.LEAKAGE,
        ),
        Distractor(
            _SCALER,
            "That would be a small leak, but the scaler is inside the pipeline, so it is fitted "
            "afresh on each training part. Which step is outside?",
        ),
        Distractor(
            _REAL_SIGNAL,
            "A few match these 200 labels by chance. They were made without looking at any loan, "
            "so what could they say about the next one?",
            names.LEAKAGE,
        ),
    ],
    hints=["Find every place where `few_y` is used. Which of them sees the held-out rows?"],
    worked="""`SelectKBest` saw all 200 labels, and kept the columns that happened to match them.
    Each held-out fold had already helped to choose the columns that it was then scored with.""",
    why="Choosing columns is learning too, and it was done with the answers in view.",
)

_LETTERS = "A feature counts the reminders sent after the loan was granted"
_SAME_CUSTOMER = "One customer's monthly records fall on both sides of the split"
_COPIES = "Bad loans are copied to even up the classes, and the data is split afterwards"
_SCALED = "The test data is scaled with the averages of the training data"
_STRATIFIED = "The split is made to have the same share of bad loans on each side"

spot_loan_leaks = Choice(
    "spot_loan_leaks",
    "A model is to judge new customers' loan applications. Which of these are leaks?",
    options=[_LETTERS, _SCALED, _SAME_CUSTOMER, _STRATIFIED, _COPIES],
    answer={_LETTERS, _SAME_CUSTOMER, _COPIES},
    mistakes=[
        Distractor(
            _LETTERS,
            "Think about the reminders. Will you know that number on the day of the application?",
            names.LEAKAGE,
        ),
        Distractor(
            _SAME_CUSTOMER,
            "Think about the monthly records. Could the model pass by recognising the customer?",
            names.LEAKAGE,
        ),
        Distractor(
            _COPIES,
            "Think about a loan and its copy. Where can the split put the two of them?",
            names.LEAKAGE,
        ),
        Distractor(
            _SCALED,
            "Scaling with the training data's averages is just what you will do to a new customer. "
            "Nothing flows from the test data to the model.",
        ),
        Distractor(
            _STRATIFIED,
            "Equal shares are what `stratify=` gives. They tell the model nothing about any one "
            "test loan.",
        ),
    ],
    hints=["For each, ask: does the test give the model help that a new application will not?"],
    worked="""The reminders come from the future. The monthly records and the copies put the same
    case on both sides. The other two are good practice.""",
    why="Each of the three gives the model help in the test that it will not get at work.",
)

twenty_tries_fluke = Number(
    "twenty_tries_fluke",
    """You try 20 changes, none of which makes any real difference. Each has a 5% chance of looking
    significant, independently of the others. What is the chance that at least one does?""",
    data=20,
    answer=lambda tries: 1 - 0.95**tries,
    mistakes=comparing.OF_ANY_FLUKE,
    working=from_rates.any_fluke,
    examples=[2],
    hints=[
        "First find the chance that none of them does.",
        "That is 0.95 multiplied by itself 20 times: `0.95**20`.",
    ],
    worked="The chance of no fluke is `0.95**20`, or 0.358. So at least one has 1 − 0.358 = 0.642.",
    why="More often than not, twenty useless ideas will hand you a “discovery”.",
)
