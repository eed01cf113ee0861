"""The lesson's sums, as steps that a learner can be led through."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.calibration.mistakes import Repair
from metricslab.exercises.shared.from_counts import count, share, total
from metricslab.exercises.shared.scores import Scores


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
