"""The lesson's sums, as steps that a learner can be led through."""

import math

import metricslab as ml
from metricslab.checking import Step
from metricslab.exercises.costs.mistakes import Group, Tuning, cheapest
from metricslab.exercises.shared.from_counts import cells, count, share
from metricslab.exercises.shared.scores import Scores, ranked_pairs


def total_cost(c: ml.Counts, story: ml.Story, *, fp_cost: int, fn_cost: int) -> Step:
    """Each kind of error at its own price."""
    counted = cells(c, story)
    alarms = Step("What do the false alarms cost, all together?", counted["fp"] * fp_cost)
    misses = Step("What do the misses cost, all together?", counted["fn"] * fn_cost)
    return Step("Add the two costs.", alarms + misses, bounds=(0, math.inf), whole=True)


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


def precision_at_k(s: Scores, k: int, positives: str) -> Step:
    """The share of positives at the top."""
    top = ranked_pairs(s)[:k]
    lowest = Step(f"Pick the {k} highest scores. What is the lowest of them?", top[-1][0])
    question = f"How many of the {k} with the highest scores are {positives}?"
    found = count(question, sum(truth for _, truth in top), after=[lowest])
    return share(f"What share of the top {k} are {positives}?", found / k)
