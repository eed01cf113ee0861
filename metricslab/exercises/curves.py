"""Lesson 07: the ROC and precision-recall curves, and the areas under them."""

from collections.abc import Callable
from functools import cache, partial
from statistics import fmean
from typing import Any

import metricslab as ml
from metricslab import datasets
from metricslab.checking import Choice, Condition, Distractor, Function, Goal, Mistake, Number
from metricslab.checking.slip_names import Slip
from metricslab.exercises import answers
from metricslab.exercises.mistakes import names, prevalence, ranking
from metricslab.exercises.mistakes.ranking import Scores
from metricslab.exercises.workings import from_rates, from_scores
from metricslab.exercises.workings.from_counts import count, share

_BOTTLES = ml.Story(items="bottles", positives="poor bottles", negatives="sound bottles")
_EIGHT = Scores([1, 0, 1, 0, 1, 0, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1])
_bottles = ml.sweep(*_EIGHT)
_ONE_IN_FIVE = [1, 0, 0, 0, 0]


@cache
def _forest() -> Callable[[float], ml.Counts]:
    wines = datasets.wine()
    return ml.sweep(wines.y_true, wines.scores).at


warm_up_rare_precision = Number(
    "warm_up_rare_precision",
    """From lesson 06: one part in 10 is faulty. A scanner has a sensitivity of 70% and a
    specificity of 80%. What share of the parts that it flags are faulty?""",
    data=prevalence.Screening(sensitivity=0.7, specificity=0.8, prevalence=0.1),
    answer=lambda screening: ml.precision(screening.counts),
    mistakes=prevalence.OF_PRECISION,
    working=partial(
        from_rates.precision_in_a_crowd,
        story=ml.Story(items="parts", positives="faulty parts", negatives="good parts"),
    ),
    hints=[
        "Picture 1,000 parts. Split them by the truth, and then by the result.",
        "It flags 70% of the 100 faulty parts, and 20% of the 900 good ones.",
    ],
    worked="Of 1,000 parts, it flags 70 faulty ones and 180 good ones: 70 / (70 + 180) = 0.28.",
    why="The good parts are so many that their false alarms outnumber the right flags.",
)

_at_point = _bottles.at(0.6)
_across, _up = ml.false_positive_rate(_at_point), ml.recall(_at_point)


def _near(given: float, wanted: float) -> bool:
    return abs(given - wanted) < 0.01


def _is_not(across: float, up: float) -> Callable[[tuple[float, ...]], bool]:
    """A mistake is named only where it gives both of the numbers."""
    return lambda point: not (_near(point[0], across) and _near(point[1], up))


roc_point_by_hand = Goal(
    "roc_point_by_hand",
    """Lower the threshold to 0.6. Where is the point now? Give `(across, up)`, as fractions or to
    two decimals.""",
    read=answers.settings("across", "up"),
    conditions=[
        Condition(
            lambda point: max(point) <= 1,
            "Both are shares, from 0 to 1. Divide each count by the size of its own class.",
            fails_on=(2, 2),
            name=names.COUNT_FOR_SHARE,
        ),
        Condition(
            _is_not(_up, _across),
            "Those are the right numbers in the wrong order. False alarms go across.",
            fails_on=(2 / 3, 2 / 5),
            name="the ROC curve's axes exchanged",
        ),
        Condition(
            _is_not(ml.specificity(_at_point), _up),
            "Did you count the sound wines that are *passed*? That share is the specificity, and "
            "across is the share that are flagged. If not, count the flagged ones again.",
            fails_on=(3 / 5, 2 / 3),
            name=names.SPECIFICITY_FOR_FALSE_POSITIVE_RATE,
        ),
        Condition(
            _is_not(_bottles.at(0.61).fp / _at_point.negatives, _up),
            "That is one sound bottle short. Did you leave out the one whose score is exactly 0.6? "
            "The rule is *at least*.",
            fails_on=(1 / 5, 2 / 3),
            name=names.STRICT_COMPARISON,
        ),
        Condition(
            lambda point: _near(point[0], _across),
            "Check how far across. Of the sound wines alone, what share score 0.6 or more?",
            fails_on=(2 / 4, 2 / 3),
        ),
        Condition(
            lambda point: _near(point[1], _up),
            "Across is right. Now up: of the poor wines alone, what share score 0.6 or more?",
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
        "Four bottles are flagged. How many are sound, and how many are poor?",
        "Across is out of the 5 sound wines. Up is out of the 3 poor ones.",
    ],
    worked="It flags 2 of the 5 sound wines and 2 of the 3 poor ones, so the point is (2/5, 2/3).",
    why="The bottle at 0.6 is sound, so the point moves across and not up.",
)

auc_by_pairs = Number(
    "auc_by_pairs",
    """In another case of wine, the three poor bottles score 0.8, 0.6 and 0.3. The four sound ones
    score 0.7, 0.4, 0.2 and 0.1. What is the AUC?""",
    data=Scores([1, 1, 1, 0, 0, 0, 0], [0.8, 0.6, 0.3, 0.7, 0.4, 0.2, 0.1]),
    answer=lambda data: ml.roc_auc(*data),
    mistakes=ranking.OF_AUC,
    working=partial(from_scores.auc, story=_BOTTLES),
    examples=[_EIGHT],
    hints=[
        "Take each poor bottle in turn. How many sound bottles does it outscore?",
        "Add those up, and divide by the number of pairs of one poor and one sound bottle.",
    ],
    worked="The poor bottles outscore 4, 3 and 2 sound ones, in 3 × 4 = 12 pairs: 9/12 = 0.75.",
    why="9 of the 12 pairs are in the right order.",
)

auc_below_half = Goal(
    "auc_below_half",
    """You will read, even in well-known courses, that AUC runs from 0.5 to 1. Prove that wrong.
    Five bottles have the truth `[1, 0, 0, 0, 0]`. Give a list of five scores with an AUC *below*
    0.5 and, to rub it in, an accuracy of at least 0.8 at a threshold of 0.5.""",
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
                "of the scores, and flag fewer sound bottles?"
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


def _zipped(y_true: Any, scores: Any) -> list[float]:
    """The points for each pair that `zip` makes."""
    pairs = zip(scores[y_true == 1], scores[y_true == 0], strict=False)
    return [(p > n) + (p == n) / 2 for p, n in pairs]


write_auc = Function(
    "write_auc",
    """Finish `auc(y_true, scores)` by comparing every positive with every negative. Mind the ties.
    Assume that both classes are present.""",
    answer=lambda y_true, scores: ml.roc_auc(y_true, scores),
    cases=[
        ([1, 0, 0], [0.4, 0.3, 0.1]),
        ([1, 0, 0], [0.7, 0.7, 0.2]),
        ([1, 1, 0, 0], [0.8, 0.4, 0.4, 0.1]),
        ([0, 1, 0, 1, 0], [0.9, 0.2, 0.6, 0.7, 0.3]),
        ([0, 1, 0, 0, 1, 1, 0], [2, 4, 4, 3, 5, 4, 5]),
    ],
    mistakes=[
        *(mistake.after(Scores) for mistake in (*ranking.OF_TIES, *ranking.OF_AUC)),
        *[
            Mistake(
                "each positive paired with one negative",
                formula,
                "`zip` gives each positive just one negative. It must meet every one of them.",
            )
            for formula in (
                lambda y_true, scores: (
                    sum(_zipped(y_true, scores)) / (sum(y_true) * sum(1 - y_true))
                ),
                lambda y_true, scores: fmean(_zipped(y_true, scores)),
            )
        ],
    ],
    hints=[
        "Use one loop inside another: `for p in positives:` and then `for n in negatives:`.",
        "Add 1 when `p > n`, and 0.5 when `p == n`.",
        "There are `len(positives) * len(negatives)` pairs.",
    ],
    worked="""Count the wins and the ties over all the pairs.

    ```python
    def auc(y_true, scores):
        positives = [s for t, s in zip(y_true, scores) if t == 1]
        negatives = [s for t, s in zip(y_true, scores) if t == 0]
        wins = sum(p > n for p in positives for n in negatives)
        ties = sum(p == n for p in positives for n in negatives)
        return (wins + ties / 2) / (len(positives) * len(negatives))
    ```""",
    why="You found the area under a curve without drawing it.",
)

_DECISIONS = "It measures the forest's decisions, and not its scores"

auc_of_decisions = Choice(
    "auc_of_decisions",
    "Find the bug. Why is your colleague's AUC so much lower than ours?",
    options=[
        "Poor wines are rare, which drags AUC down",
        "It treats sound wine as the positive class",
        _DECISIONS,
        "The threshold should have been lower",
    ],
    answer=_DECISIONS,
    mistakes=[
        Distractor(
            "Poor wines are rare, which drags AUC down",
            "They were just as rare when we measured it. What differs in the two calls?",
        ),
        Distractor(
            "It treats sound wine as the positive class",
            "That would turn every pair round, and give 1 minus our AUC: far below 0.5.",
            names.WRONG_POSITIVE_CLASS,
        ),
        Distractor(
            "The threshold should have been lower",
            "Another threshold would give another number, and still not ours. How many "
            "thresholds is AUC meant to cover?",
            names.HARD_LABELS,
        ),
    ],
    hints=[
        "Look at the second argument. How many different values does it hold?",
        "Two wines score 0.4 and 0.01. Can your colleague's call tell them apart?",
    ],
    worked="""`y_pred` holds only 0s and 1s, so most pairs are ties. The call should be
    `ml.roc_auc(wines.y_true, forest)`.""",
    why="A threshold throws most of the order away, and the order is what AUC measures.",
)

wine_roc_corner = Goal(
    "wine_roc_corner",
    """Find a threshold at which the forest catches at least 70% of the poor wines, with a false
    positive rate of at most 0.2. Type the number, or hand in the explorer: `answer = explorer`.""",
    aim="Recall at least 0.7, false positive rate at most 0.2",
    read=answers.setting("threshold"),
    conditions=[
        answers.a_threshold("recall"),
        Condition(
            lambda t: ml.recall(_forest()(t)) >= 0.7,
            lambda t: (
                f"At {t:g}, it catches {_forest()(t).tp} of the {_forest()(t).positives} poor "
                "wines, which is too few. Which way does the threshold move to climb the curve?"
            ),
            fails_on=0.5,
        ),
        Condition(
            lambda t: ml.false_positive_rate(_forest()(t)) <= 0.2,
            lambda t: (
                f"Recall is high enough, but at {t:g} the false positive rate is "
                f"{ml.false_positive_rate(_forest()(t)):.3f}. Come back along the curve a little."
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
    3,788 sound ones, 641/3,788 = 0.17.""",
    why="That is a respectable point on the ROC curve. Now look at the precision there.",
)

average_precision_by_hand = Number(
    "average_precision_by_hand",
    """Another model ranks the eight bottles like this, from its highest score down: **poor**,
    sound, sound, **poor**, **poor**, sound, sound, sound. What is its average precision?""",
    data=Scores([1, 0, 0, 1, 1, 0, 0, 0], [8, 7, 6, 5, 4, 3, 2, 1]),
    answer=lambda data: ml.average_precision(*data),
    mistakes=ranking.OF_AVERAGE_PRECISION,
    working=partial(from_scores.average_precision, story=_BOTTLES),
    examples=[_EIGHT],
    hints=[
        "Stop at each poor bottle. Of the bottles so far, what share are poor?",
        "The second poor bottle is the fourth bottle, so the precision there is 2/4.",
    ],
    worked="The poor bottles come first, fourth and fifth: (1/1 + 2/4 + 3/5) / 3 = 0.7.",
    why="It is the mean of three precisions, one for each poor bottle.",
)

chance_average_precision = Number(
    "chance_average_precision",
    """Of 2,000 payments, 160 are frauds. A broken model gives every payment the same score. What is
    its average precision?""",
    data=ml.Counts(tp=160, fp=2000 - 160, fn=0, tn=0),
    answer=ml.precision,
    mistakes=[
        Mistake(
            names.HALF_AS_CHANCE,
            lambda c: 0.5,
            "That is its AUC. Average precision has no fixed chance level. When this model flags "
            "a fraud, what else does it flag?",
        ),
        Mistake(
            "0 as the chance level of average precision",
            lambda c: 0,
            "Even a useless model raises some right flags. When this one flags a fraud, what else "
            "does it flag?",
        ),
        Mistake(
            names.PRECISION_RECALL_EXCHANGED,
            ml.recall,
            "That is its recall when it flags everything. What share of those flags are right?",
        ),
        Mistake(
            names.COMPLEMENT,
            lambda c: c.negatives / c.total,
            "That is the share of payments that are honest. Precision counts the frauds.",
        ),
        Mistake(
            names.ODDS_FOR_SHARE,
            lambda c: c.positives / c.negatives,
            "That divides the frauds by the honest payments. Divide by everything flagged.",
        ),
    ],
    working=lambda c: share(
        "What share of those flags are right?",
        count("How many frauds are there to find?", c.tp)
        / count("With one score for all, how many payments must it flag to find any?", c.flagged),
    ),
    hints=[
        "With one score for all, a threshold flags everything or nothing.",
        "So every fraud is found at the same precision: that of flagging everything.",
    ],
    worked="To flag any fraud it must flag all 2,000 payments, and 160/2,000 = 0.08.",
    why="The do-nothing baseline for average precision is the base rate.",
)

more_negatives_curves = Choice(
    "more_negatives_curves",
    """Suppose there were ten times as many sound wines, with scores just like the present ones, and
    the same poor wines. The forest's AUC would ____, and its average precision would ____.""",
    options=["rise", "fall", "stay the same"],
    answer=["stay the same", "fall"],
    mistakes=[
        Distractor(
            ["fall", None],
            "There would be ten times the false alarms, but out of ten times the sound wines. "
            "What does that do to the false positive rate?",
            "AUC taken to depend on the base rate",
        ),
        Distractor(
            ["rise", None],
            "There would be ten times as many pairs ranked rightly. Out of how many?",
            "AUC taken to depend on the base rate",
        ),
        Distractor(
            [None, "stay the same"],
            "At each threshold there would be the same right flags, and ten times the false "
            "alarms. What does that do to precision?",
            names.BASE_RATE_IGNORED,
        ),
        Distractor(
            [None, "rise"],
            "Precision gets no credit for sound wines that are passed. What of those flagged?",
        ),
    ],
    hints=[
        "Pick one threshold, and multiply its FP and TN by 10.",
        "Which of recall, the false positive rate and precision mixes the two rows?",
    ],
    worked="""Recall and the false positive rate each stay inside one row, so the ROC curve does not
    move. Precision has ten times the false alarms under the same right flags.""",
    why="The ROC curve cannot see the base rate. The precision-recall curve can.",
)
