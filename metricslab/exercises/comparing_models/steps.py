"""The lesson's sums, as steps that a learner can be led through."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import given
from metricslab.exercises.shared.from_counts import count, share, total


def smaller_margin(size: int, margin: float, wanted: float, items: str) -> Step:
    """By way of the square of the improvement."""
    shrink = Step("How many times smaller must the margin become?", given(margin) / wanted)
    growth = Step(
        "Half the margin takes 4 times the data. How many times the data do you need?", shrink**2
    )
    return Step(f"How many {items} do you need?", size * growth, bounds=(1, math.inf))


def wins(model: str, found: int, cleared: int, story: ml.Story) -> Step:
    """A model's wins among the positives, and among the negatives."""
    return count(
        f"How many disagreements does {model} win in all?",
        count(f"On how many {story.positives} is only {model} right?", found)
        + count(f"On how many {story.negatives} is only {model} right?", cleared),
    )


def p_value(split: tuple[int, int]) -> Step:
    """From a table of the ways that the disagreements could go."""
    ways = [math.comb(sum(split), wins) for wins in range(min(split) + 1)]
    return share(
        "What share of all the ways give such a lead?",
        count("How many ways give either model a lead at least this large?", total(ways + ways))
        / count("How many ways are there in all?", given(2) ** sum(split)),
    )


def clean_sweep(disagreements: int) -> Step:
    """The p-value when one model wins every disagreement."""
    return share(
        "What share of all the ways give such a lead?",
        Step("In how many ways can one model, either A or B, win every disagreement?", 2)
        / Step(
            "How many ways are there in all?",
            2 ** count("How many disagreements are there?", disagreements),
        ),
    )


def training_size(size: int, folds: int, items: str) -> Step:
    """Everything but one fold."""
    return count(
        f"How many {items} are left when one fold is held out?",
        size - count(f"How many {items} are in one fold?", given(size) / folds),
        most=size,
    )


def any_fluke(tries: int) -> Step:
    """By way of the chance of none."""
    once = share("What is the chance that one try gives no false finding?", 1 - given(0.05))
    never = share(
        "What is the chance that not one of the tries gives a false finding?",
        once ** count("How many tries are there?", tries),
    )
    return share("What is the chance of at least one false finding?", 1 - never)
