"""The lesson's sums, as steps that a learner can be led through."""

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.shared.from_counts import count, share, total
from metricslab.exercises.shared.scores import Scores, ranked_pairs


def auc(s: Scores, story: ml.Story) -> Step:
    """No two scores may be tied."""
    others = [score for score, truth in ranked_pairs(s) if not truth]
    wins = [
        count(
            f"How many {story.negatives} score less than {score:g}?",
            sum(other < score for other in others),
        )
        for score, truth in ranked_pairs(s)
        if truth
    ]
    right = count("How many pairs are in the right order, in all?", total(wins))
    pairs = Step(
        f"Pair each of the {story.positives} with each of the others. How many pairs is that?",
        given(len(wins)) * len(others),
    )
    return share("What share of the pairs are in the right order?", right / pairs)


def auc_with_ties(s: Scores, story: ml.Story) -> Step:
    """Half a point for each tie."""
    positives, negatives = s.of_class(1), s.of_class(0)
    wins = [
        count(f"How many {story.negatives} score less than {p:g}?", sum(n < p for n in negatives))
        for p in positives
    ]
    ties = count("How many pairs are ties?", sum(n == p for p in positives for n in negatives))
    points = Step("How many points are there in all, with half for a tie?", total(wins) + ties / 2)
    pairs = Step("How many pairs are there?", given(len(positives)) * len(negatives))
    return share("What are the points, divided by the pairs?", points / pairs)


def one_score(c: ml.Counts, story: ml.Story) -> Step:
    """The average precision of one score for all, from the counts of flagging everything."""
    flagging = f"With one score for all, how many {story.items} must it flag to find any?"
    return share(
        "What share of the flags are right?",
        count(f"How many {story.positives} are there to find?", c.tp) / count(flagging, c.flagged),
    )


def average_precision(s: Scores, story: ml.Story) -> list[Step]:
    """No two scores may be tied."""
    places = [place for place, (_, truth) in enumerate(ranked_pairs(s), 1) if truth]
    until = f"Go down the ranking until you have found {{}} of the {story.positives}.".format

    def mean(flagged: list[Term]) -> Step:
        precisions = [
            share(f"{until(n)} What is the precision there?", n / size)
            for n, size in enumerate(flagged, 1)
        ]
        return share("What is the mean of the precisions?", total(precisions) / len(places))

    counted: list[Term] = [
        count(f"{until(n)} How many {story.items} have you looked at?", place)
        for n, place in enumerate(places, 1)
    ]
    return [mean(list(map(given, places))), mean(counted)]
