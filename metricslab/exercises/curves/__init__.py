"""The exercises: the ROC and precision-recall curves, and the areas under them."""

from collections.abc import Callable
from functools import cache, partial

import metricslab as ml
from metricslab import datasets
from metricslab.checking import (
    Choice,
    Condition,
    Distractor,
    Function,
    Goal,
    Number,
    Prediction,
)
from metricslab.checking.arithmetic import given
from metricslab.checking.slip_names import Slip
from metricslab.exercises import in_order, misconceptions
from metricslab.exercises.curves import mistakes, steps
from metricslab.exercises.shared import answers, prevalence
from metricslab.exercises.shared.scores import Scores

_BOTTLES = ml.Story(items="bottles", positives="poor bottles", negatives="good bottles")
_PAYMENTS = ml.Story(items="payments", positives="frauds", negatives="honest payments")
_SIX = Scores([1, 0, 1, 0, 0, 0], [0.9, 0.8, 0.5, 0.4, 0.2, 0.1])
_EIGHT = Scores([1, 0, 1, 0, 1, 0, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1])
_bottles = ml.sweep(*_EIGHT)
_ONE_IN_FIVE = [1, 0, 0, 0, 0]


@cache
def _forest() -> Callable[[float], ml.Counts]:
    wines = datasets.wine()
    return ml.sweep(wines.y_true, wines.scores).at


warm_up_rare_precision = Number(
    "warm_up_rare_precision",
    """Of 10,000 parts, 1,000 are faulty. A scanner flags 70% of the faulty parts and 20% of the
    good ones. Count its right flags and its false alarms. What is its precision?""",
    data=prevalence.Screening(sensitivity=0.7, specificity=0.8, prevalence=0.1, size=10_000),
    answer=lambda screening: ml.precision(screening.counts),
    mistakes=mistakes.OF_THE_SCANNER,
    working=steps.scanner_precision,
    hints=[
        "Split the parts into faulty and good. How many of each are flagged?",
        "It flags 70% of the 1,000 faulty parts, and 20% of the 9,000 good ones.",
    ],
    worked="""Of 10,000 parts, it flags 700 faulty ones and 1,800 good ones:
    700 / (700 + 1,800) = 0.28.""",
    why="The good parts are so many that their false alarms outnumber the right flags.",
    core=True,
)

_at_point = _bottles.at(0.6)
_across, _up = ml.false_positive_rate(_at_point), ml.recall(_at_point)


def _near(typed: float, wanted: float) -> bool:
    return abs(typed - wanted) < 0.01


def _is_not(across: float, up: float) -> Callable[[tuple[float, ...]], bool]:
    """A mistake is named only where it gives both of the numbers."""
    return lambda point: not (_near(point[0], across) and _near(point[1], up))


roc_point_by_hand = Goal(
    "roc_point_by_hand",
    """Here is another box, with eight bottles. Three poor bottles score 0.9, 0.7 and 0.4. Five good
    bottles score 0.8, 0.6, 0.3, 0.2 and 0.1.

    | Threshold | Good bottles flagged | Poor bottles flagged | Point (across, up) |
    |:--|--:|--:|:--|
    | 0.8 | 1 of 5 | 1 of 3 | (1/5, 1/3) |
    | 0.6 | ? of 5 | ? of 3 | (?, ?) |

    What is the point at a threshold of 0.6? Write it in this form: `(1/5, 1/3)`.""",
    read=answers.settings("across", "up"),
    conditions=[
        Condition(
            lambda point: max(point) <= 1,
            "Both are shares, from 0 to 1. Divide each count by the size of its own class.",
            fails_on=(2, 2),
            name=misconceptions.count_for_share,
        ),
        Condition(
            _is_not(_up, _across),
            "Those are the right numbers in the wrong order. False alarms go across.",
            fails_on=(2 / 3, 2 / 5),
            name=misconceptions.roc_curve_axes_exchanged,
        ),
        Condition(
            _is_not(ml.specificity(_at_point), _up),
            "Did you count the good bottles that are *not* flagged? Across is the share that are "
            "flagged.",
            fails_on=(3 / 5, 2 / 3),
            name=misconceptions.specificity_fpr_exchanged,
        ),
        Condition(
            _is_not(_bottles.at(0.61).fp / _at_point.negatives, _up),
            "Did you leave out the good bottle that scores exactly 0.6? A score equal to the "
            "threshold is flagged too.",
            fails_on=(1 / 5, 2 / 3),
            name=misconceptions.tie_not_flagged,
        ),
        Condition(
            lambda point: _near(point[0], _across),
            "Check how far across. Of the good bottles alone, what share score 0.6 or more?",
            fails_on=(2 / 4, 2 / 3),
        ),
        Condition(
            lambda point: _near(point[1], _up),
            "Across is right. Now up: of the poor bottles alone, what share score 0.6 or more?",
            fails_on=(2 / 5, 2 / 4),
        ),
        Condition(
            lambda point: max(abs(point[0] - _across), abs(point[1] - _up)) <= 0.005,
            "That is close. Round to the nearest second decimal, or give fractions.",
            fails_on=(0.4, 0.66),
            name=Slip.ROUNDED_ROUGHLY,
        ),
    ],
    example=(0.4, 0.67),
    hints=[
        "Four bottles are flagged. How many are good, and how many are poor?",
        "Across is out of the 5 good bottles. Up is out of the 3 poor ones.",
    ],
    worked="It flags 2 of the 5 good bottles and 2 of the 3 poor ones, so the point is (2/5, 2/3).",
    why="Each count is divided by the size of its own class.",
    core=True,
)

auc_by_pairs = Number(
    "auc_by_pairs",
    """In a third box, three poor bottles score 0.8, 0.6 and 0.3. Four good bottles score 0.7, 0.4,
    0.2 and 0.1. Fill in the gaps on paper. What is the AUC?

    | Poor bottle | Good bottles with a lower score |
    |:--|--:|
    | 0.8 | 4 |
    | 0.6 | ? |
    | 0.3 | ? |
    | **Pairs in the right order** | ? |
    | **All pairs** | ? |""",
    data=Scores([1, 1, 1, 0, 0, 0, 0], [0.8, 0.6, 0.3, 0.7, 0.4, 0.2, 0.1]),
    answer=lambda data: ml.roc_auc(*data),
    mistakes=mistakes.OF_AUC,
    working=partial(steps.auc, story=_BOTTLES, done=1),
    examples={"the box of six bottles": _SIX, "the box of eight bottles": _EIGHT},
    hints=[
        "Take each poor bottle in turn. How many good bottles have a lower score?",
        "Add those up, and divide by the number of pairs of one poor and one good bottle.",
    ],
    worked="The poor bottles beat 4, 3 and 2 good ones, in 3 × 4 = 12 pairs: 9/12 = 0.75.",
    why="9 of the 12 pairs are in the right order.",
    core=True,
)


auc_with_ties = Number(
    "auc_with_ties",
    """Two poor bottles score 0.9 and 0.4. Five good bottles score 0.7, 0.4, 0.3, 0.2 and 0.1. What
    is the AUC?""",
    data=Scores([1, 1, 0, 0, 0, 0, 0], [0.9, 0.4, 0.7, 0.4, 0.3, 0.2, 0.1]),
    answer=lambda data: ml.roc_auc(*data),
    mistakes=[*mistakes.OF_TIES, *mistakes.OF_AUC],
    working=partial(steps.auc_with_ties, story=_BOTTLES),
    examples={
        "the four bottles with one tie": Scores([1, 1, 0, 0], [0.8, 0.4, 0.6, 0.4]),
        "the third box": auc_by_pairs.data,
        "the box of six bottles": _SIX,
    },
    hints=[
        "Make a table with a row for each poor bottle and a column for each good bottle.",
        "Write 1, ½ or 0 in each cell. Add them up, and divide by the number of cells.",
    ],
    worked="""The poor bottle at 0.9 beats all 5 good bottles. The poor bottle at 0.4 beats 3, and
    ties with 1. There are 2 × 5 = 10 pairs, so the AUC is (5 + 3 + 0.5) / 10 = 0.85.""",
    why="Of the 10 pairs, 8 are in the right order, and 1 is a tie that counts as half.",
    core=True,
)


colleagues_auc = Choice(
    "auc_of_decisions",
    "Read your colleague's code. Why is her AUC so much lower than ours?",
    options={
        "rare": "Poor wines are too rare for AUC",
        "reversed": "Her pairs are in reverse order",
        "not_the_best": "AUC needs the best threshold",
        "tied": "Most of her pairs are ties",
    },
    answer="tied",
    mistakes=[
        Distractor(
            "rare",
            "They were just as rare when we measured it. What differs between her code and ours?",
        ),
        Distractor(
            "reversed",
            "Then the right pairs and the wrong pairs would change places. Her AUC would be 1 "
            "minus ours, which is far below 0.5.",
            misconceptions.wrong_positive_class,
        ),
        Distractor(
            "not_the_best",
            "Another threshold would give another number, and still not ours. Did you need a "
            "threshold when you counted pairs by hand?",
            misconceptions.auc_from_decisions,
        ),
    ],
    hints=[
        "Look at what she passes to `ml.roc_auc`. How many different values does it hold?",
        "A poor wine scores 0.4 and a good wine scores 0.01. What does `ml.predict` make of each?",
    ],
    worked="""`ml.predict` turns every score into 0 or 1, and nearly all of them become 0. So in
    most pairs the two wines are equal. She should write `ml.roc_auc(wines.y_true, forest)`.""",
    why="She passed decisions in place of scores. That throws away most of the order.",
    core=True,
)

precision_of_a_good_roc_point = Prediction(
    "precision_of_a_good_roc_point",
    """You will set the forest to flag at least 70% of the poor wines, and at most 20% of the good
    wines. Of the wines that it then flags, how many will be poor?""",
    options=["About 5 in 6", "About 4 in 6", "About 3 in 6", "About 1 in 6"],
    outcome="""About 1 in 6. At every threshold that meets the goal, precision is between 0.15 and
    0.19. So most of the flagged wines are good.""",
)

wine_roc_corner = Goal(
    "wine_roc_corner",
    """Find a threshold at which the forest catches at least 70% of the poor wines, with a false
    positive rate of at most 0.2. Type the number, or drag there and hand in the explorer:
    `answer = explorer`.""",
    aim="Recall at least 0.7, false positive rate at most 0.2",
    read=answers.setting("threshold"),
    conditions=[
        answers.a_threshold("recall"),
        Condition(
            lambda t: ml.recall(_forest()(t)) >= 0.7,
            lambda t: (
                f"At {t:g}, it catches {_forest()(t).tp} of the {_forest()(t).positives} poor "
                "wines, which is too few. Which way must the threshold move to flag more?"
            ),
            fails_on=0.5,
        ),
        Condition(
            lambda t: ml.false_positive_rate(_forest()(t)) <= 0.2,
            lambda t: (
                f"Recall is high enough, but at {t:g} the false positive rate is "
                f"{ml.false_positive_rate(_forest()(t)):.3f}. Raise the threshold a little."
            ),
            fails_on=0.02,
        ),
    ],
    example=0.06,
    hints=[
        "Poor wines are rare, so the forest gives few high scores. Go well below 0.5.",
        "Look below 0.1, and use the arrow keys to take one step at a time.",
    ],
    worked="""At 0.06 it catches 129 of the 173 poor wines, 129/173 = 0.75, and flags 641 of the
    3,788 good ones, 641/3,788 = 0.17.""",
    why="That point is far above the diagonal. Now look at the precision there.",
    core=True,
)

average_precision_by_hand = Number(
    "average_precision_by_hand",
    """A model puts eight bottles in this order, from its highest score down: **poor**, good, good,
    **poor**, **poor**, good, good, good. Fill in the gaps on paper. What is the average precision?

    | Stop at | Bottles flagged so far | Poor bottles among them | Precision |
    |:--|--:|--:|--:|
    | the first poor bottle | 1 | 1 | 1/1 |
    | the second poor bottle | ? | 2 | ? |
    | the third poor bottle | ? | ? | ? |""",
    data=Scores([1, 0, 0, 1, 1, 0, 0, 0], [8, 7, 6, 5, 4, 3, 2, 1]),
    answer=lambda data: ml.average_precision(*data),
    mistakes=mistakes.OF_AVERAGE_PRECISION,
    working=partial(steps.average_precision, story=_BOTTLES, done=1),
    examples={"the box of six bottles": _SIX, "the earlier box of eight bottles": _EIGHT},
    hints=[
        "Stop at each poor bottle. Of the bottles so far, what share are poor?",
        "The second poor bottle is the fourth bottle, so the precision there is 2/4.",
    ],
    worked="The poor bottles come first, fourth and fifth: (1/1 + 2/4 + 3/5) / 3 = 0.7.",
    why="It is the mean of three precisions, one for each poor bottle.",
    core=True,
)

chance_average_precision = Number(
    "chance_average_precision",
    """Of 2,000 payments, 160 are frauds. A broken model gives every payment the same score. What is
    its average precision?""",
    data=ml.Counts(tp=160, fp=2000 - 160, fn=0, tn=0),
    answer=ml.precision,
    mistakes=mistakes.of_one_score(_PAYMENTS, a_positive="a fraud", negative="honest"),
    working=partial(steps.one_score, story=_PAYMENTS),
    examples={"the bottles with tied scores": given(2) / 3},
    hints=[
        "With one score for all, a threshold flags everything or nothing.",
        "So every fraud is found at the same precision: that of flagging everything.",
    ],
    worked="To flag any fraud it must flag all 2,000 payments, and 160/2,000 = 0.08.",
    why="So the baseline for average precision is the share of positives, and not 0.5.",
    core=True,
)

more_negatives_curves = Choice(
    "more_negatives_curves",
    """Next year the winery has the same number of poor wines, and ten times as many good wines. The
    forest scores each kind of wine just as it does now. Its AUC will ____, and its average
    precision will ____.""",
    options=["rise", "fall", "stay the same"],
    answer=["stay the same", "fall"],
    mistakes=[
        Distractor(
            ["fall", None],
            "There would be ten times the false alarms, but out of ten times the good wines. "
            "What does that do to the false positive rate?",
            misconceptions.auc_by_base_rate,
        ),
        Distractor(
            ["rise", None],
            "There would be ten times as many pairs in the right order. Out of how many?",
            misconceptions.auc_by_base_rate,
        ),
        Distractor(
            [None, "stay the same"],
            "At each threshold there would be the same right flags, and ten times the false "
            "alarms. What does that do to precision?",
            misconceptions.base_rate_ignored,
        ),
        Distractor(
            [None, "rise"],
            "Precision looks only at flagged wines. What happens to the number of false alarms?",
        ),
    ],
    hints=[
        "Say that a threshold flags 8 of 10 poor wines, and 20 of 100 good wines. Work out its "
        "recall, false positive rate and precision.",
        "Next year it flags 8 of 10 poor wines, and 200 of 1,000 good wines. Work them out again.",
    ],
    worked="""At each threshold, the same share of each class is flagged, so the ROC curve does not
    move. But there are ten times as many false alarms, so precision falls.""",
    why="The base rate has no effect on the ROC curve. It has a large effect on precision.",
    core=True,
)


_OF_ZIP = mistakes.of_pairing(
    "`zip` gives each positive just one negative. It must meet every one of them."
)

write_auc = Function(
    "write_auc",
    """Finish `auc(y_true, scores)`. Give each pair of a positive and a negative its points, and
    divide by the number of pairs. Remember the ties. Assume that both classes are present.""",
    answer=lambda y_true, scores: ml.roc_auc(y_true, scores),
    cases=[
        ([1, 0, 0], [0.4, 0.3, 0.1]),
        ([1, 0, 0], [0.7, 0.7, 0.2]),
        ([1, 1, 0, 0], [0.8, 0.4, 0.4, 0.1]),
        ([0, 1, 0, 1, 0], [0.9, 0.2, 0.6, 0.7, 0.3]),
        ([0, 1, 0, 0, 1, 1, 0], [2, 4, 4, 3, 5, 4, 5]),
    ],
    mistakes=[mistake.after(Scores) for mistake in (*mistakes.OF_TIES, *mistakes.OF_AUC, *_OF_ZIP)],
    hints=[
        "Use one loop inside another: `for p in positives:` and then `for n in negatives:`.",
        "Add 1 to `points` when `p > n`, and 0.5 when `p == n`.",
        "There are `len(positives) * len(negatives)` pairs.",
    ],
    worked="""Add up the points of all the pairs.

    ```python
    def auc(y_true, scores):
        positives = [s for t, s in zip(y_true, scores) if t == 1]
        negatives = [s for t, s in zip(y_true, scores) if t == 0]
        points = 0
        for p in positives:
            for n in negatives:
                if p > n:
                    points += 1
                elif p == n:
                    points += 0.5
        return points / (len(positives) * len(negatives))
    ```""",
    why="You found the area under a curve without drawing it.",
)

auc_below_half = Goal(
    "auc_below_half",
    """Five bottles have the truth `[1, 0, 0, 0, 0]`, so only the first bottle is poor. Give a list
    of five scores that meets both conditions:

    - the AUC is *below* 0.5;
    - with a threshold of 0.5, the accuracy is at least 0.8.""",
    read=answers.numbers,
    conditions=[
        Condition(
            lambda scores: len(scores) == len(_ONE_IN_FIVE),
            "Give five scores, one for each bottle. The first is the poor one's.",
            fails_on=[0.1, 0.2],
            name=Slip.WRONG_FORM,
        ),
        Condition(
            lambda scores: ml.roc_auc(_ONE_IN_FIVE, scores) < 0.5,
            lambda scores: (
                f"The AUC is {ml.roc_auc(_ONE_IN_FIVE, scores):g}. There are four pairs, and the "
                "poor bottle is in all of them. It must lose more than it wins."
            ),
            fails_on=[0.9, 0.1, 0.2, 0.3, 0.4],
        ),
        Condition(
            lambda scores: ml.accuracy(_ONE_IN_FIVE, ml.predict(scores, 0.5)) >= 0.8,
            lambda scores: (
                "The AUC is below 0.5, but accuracy is only "
                f"{ml.accuracy(_ONE_IN_FIVE, ml.predict(scores, 0.5)):g}. Can you keep the order "
                "of the scores, and flag fewer good bottles?"
            ),
            fails_on=[0.1, 0.9, 0.8, 0.7, 0.6],
        ),
    ],
    example=[0.1, 0.2, 0.3, 0.3, 0.4],
    hints=[
        "AUC looks only at the order. Where in the order should the poor bottle go?",
        "What accuracy does flagging nothing get here?",
    ],
    worked="""Give the poor bottle the lowest score, and keep every score under 0.5. It loses all 4
    pairs, so AUC is 0. Nothing is flagged, so accuracy is 4/5.""",
    why="AUC is a share of pairs, and nothing stops most of the pairs from being wrong.",
)

EXERCISES = in_order(
    warm_up_rare_precision, roc_point_by_hand, precision_of_a_good_roc_point, wine_roc_corner,
    auc_by_pairs, auc_with_ties, colleagues_auc, average_precision_by_hand,
    chance_average_precision, more_negatives_curves, write_auc, auc_below_half,
)  # fmt: skip
