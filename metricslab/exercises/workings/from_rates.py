"""Workings from rates and prices: crowds, costs and chances."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.checking.arithmetic import Term, given
from metricslab.exercises.mistakes.costs import Group, Tuning, cheapest
from metricslab.exercises.mistakes.intervals import Plan
from metricslab.exercises.mistakes.prevalence import Screening
from metricslab.exercises.workings.from_counts import cells, count, share

_CROWDS = (10_000, 1000, 1)  # a crowd of 1 is a working in shares


def _flags(s: Screening, story: ml.Story) -> tuple[Step, Step]:
    def step(question: str, value: Term) -> Step:
        return Step(question, value, bounds=(0, s.size), whole=s.size > 1)

    crowd = f"Of {s.size:,} {story.items}, how many" if s.size > 1 else "What share"
    flagged = "How many of the {} are flagged?" if s.size > 1 else "What share are flagged {}?"
    positives = step(f"{crowd} are {story.positives}?", given(s.size) * s.prevalence)
    negatives = step(f"{crowd} are {story.negatives}?", s.size - positives)
    alarms = share(f"What share of the {story.negatives} are flagged?", 1 - given(s.specificity))
    return (
        step(flagged.format(story.positives), positives * s.sensitivity),
        step(flagged.format(story.negatives), negatives * alarms),
    )


def false_alarms(s: Screening, story: ml.Story) -> Step:
    """Down the negatives' branch of the tree."""
    return _flags(s, story)[1]


def precision_in_a_crowd(s: Screening, story: ml.Story) -> list[Step]:
    """In the crowd that is given, or else in those that a learner might picture."""
    ways = []
    for size in dict.fromkeys([s.size] * (s.size > 1) + list(_CROWDS)):
        tp, fp = _flags(s._replace(size=size), story)
        flags = Step("What do the two kinds of flag add up to?", tp + fp)
        ways.append(share("What share of the flags are right?", tp / flags))
    return ways


def total_cost(c: ml.Counts, story: ml.Story, *, fp_cost: int, fn_cost: int) -> Step:
    """Each kind of error at its own price."""
    counted = cells(c, story)
    alarms = Step("What do the false alarms cost, all together?", counted["fp"] * fp_cost)
    misses = Step("What do the misses cost, all together?", counted["fn"] * fn_cost)
    return Step("Add the two costs.", alarms + misses, bounds=(0, math.inf), whole=True)


def cost_threshold(costs: dict[str, int]) -> Step:
    """The score at which the two choices cost the same."""
    alarm = Step("What does one false alarm cost?", costs["fp_cost"])
    miss = Step("What does one miss cost?", costs["fn_cost"])
    both = Step("What do one false alarm and one miss cost together?", alarm + miss)
    return share("What share of the two costs together is the false alarm's?", alarm / both)


def expected_positives(group: Group, story: ml.Story) -> Step:
    """The score is a share of the group."""
    rate = share(f"What share of {story.items} with that score are {story.positives}?", group.score)
    question = f"How many {story.positives} should you expect in the group?"
    return count(question, group.size * rate, most=group.size)


def flagging_all(group: Group, story: ml.Story, *, fp_cost: int) -> Step:
    """Every negative is a false alarm."""
    negatives = group.size - expected_positives(group, story)
    alarms = count("How many of the flags are false alarms?", negatives, most=group.size)
    return count("What do the false alarms cost, all together?", alarms * fp_cost)


def tuned_cost(t: Tuning) -> Step:
    """Choose on one half, and read the cost from the other."""
    threshold = cheapest(t.validation)
    chosen = share("Which threshold is the cheapest on the half that is for choosing?", threshold)
    question = "What does that threshold cost on the other half?"
    return count(question, t.test[threshold], after=[chosen])


def items_needed(plan: Plan, positives: str, items: str) -> Step:
    """First the positives, and then everyone."""
    squared = Step("What is the margin, squared?", given(plan.margin) ** 2)
    needed = Step(f"How many {positives} do you need: 1 over the margin squared?", 1 / squared)
    question = f"How many {items} does it take to hold enough {positives}?"
    return Step(question, needed / plan.prevalence, bounds=(1, math.inf))


def any_fluke(tries: int) -> Step:
    """By way of the chance of none."""
    once = share("What is the chance that one try gives no false finding?", 1 - given(0.05))
    never = share(
        "What is the chance that not one of the tries gives a false finding?",
        once ** count("How many tries are there?", tries),
    )
    return share("What is the chance of at least one false finding?", 1 - never)
