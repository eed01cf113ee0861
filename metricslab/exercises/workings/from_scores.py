"""Workings over a short list of scores: rankings and forecasts."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.mistakes.forecasts import Repair
from metricslab.exercises.mistakes.ranking import Scores
from metricslab.exercises.workings.from_counts import count, share, total


def _ranked(s: Scores) -> list[tuple[float, int]]:
    return sorted(zip(s.scores, s.y_true, strict=True), reverse=True)


def auc(s: Scores, story: ml.Story) -> Step:
    """No two scores may be tied."""
    others = [score for score, truth in _ranked(s) if not truth]
    wins = [
        count(
            f"How many {story.negatives} score less than {score:g}?",
            sum(other < score for other in others),
        )
        for score, truth in _ranked(s)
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
    places = [place for place, (_, truth) in enumerate(_ranked(s), 1) if truth]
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


def precision_at_k(s: Scores, k: int, positives: str) -> Step:
    """The share of positives at the top."""
    top = _ranked(s)[:k]
    lowest = Step(f"Pick the {k} highest scores. What is the lowest of them?", top[-1][0])
    question = f"How many of the {k} with the highest scores are {positives}?"
    found = count(question, sum(truth for _, truth in top), after=[lowest])
    return share(f"What share of the top {k} are {positives}?", found / k)


def brier(s: Scores) -> list[Step]:
    """From the forecasts, or from the gaps."""
    pairs = list(zip(s.scores, s.y_true, strict=True))

    def mean_square(gaps: list[Term]) -> Step:
        squares = [
            share(f"How far is the forecast {score:g} from its own truth, squared?", gap**2)
            for score, gap in zip(s.scores, gaps, strict=True)
        ]
        return share("What is the mean of the squared gaps?", total(squares) / len(squares))

    return [
        mean_square([1 - given(score) if truth else given(score) for score, truth in pairs]),
        mean_square([given(abs(truth - score)) for score, truth in pairs]),
    ]


def log_loss(s: Scores) -> Step:
    """The mean of the penalties."""
    penalties = []
    for score, truth in zip(s.scores, s.y_true, strict=True):
        question = f"What chance does the forecast {score:g} give to what really happened?"
        chance = share(question, score if truth else 1 - given(score))
        question = f"What is the penalty for the forecast {score:g}: `-math.log` of its chance?"
        penalties.append(Step(question, -Term(math.log, chance)))
    mean = total(penalties) / len(penalties)
    return Step("What is the mean of the penalties?", mean, bounds=(0, math.inf))


def dot_height(c: ml.Counts, story: ml.Story) -> Step:
    """The bin is the flags."""
    return share(
        f"What share of the {story.items} in the bin are {story.positives}?",
        count(f"How many {story.items} in the bin are {story.positives}?", c.tp)
        / count(f"How many {story.items} are in the bin?", c.flagged),
    )


def odds(forecast: float) -> Step:
    """Yes over no."""
    no = share("What is the chance of no?", 1 - given(forecast))
    return Step("What is the chance of yes, divided by the chance of no?", forecast / no)


def repair(r: Repair) -> Step:
    """To odds, through the slope and the shift, and back."""
    before = Step("What are the odds of the forecast?", r.forecast / (1 - given(r.forecast)))
    sloped = Step("What are the odds after the slope?", before**r.slope)
    shifted = Step("What are the odds after the shift?", sloped * r.factor)
    return share("Turn the new odds into a forecast.", shifted / (1 + shifted))
