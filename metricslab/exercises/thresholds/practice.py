"""Practice on lesson 04, Thresholds."""

from random import Random

import metricslab as ml
from metricslab.checking import Choice, Distractor, Mistake, Number
from metricslab.checking.mistake import reworded
from metricslab.exercises import misconceptions
from metricslab.exercises.shared import from_counts, rates, scenarios
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL
from metricslab.exercises.thresholds import mistakes
from metricslab.learning.generator import ask_number, generator, pick_one


@generator
def at_a_threshold(random: Random) -> Number | None:
    scenario = scenarios.draw_scenario(random)
    told, y_true, scores = scenarios.draw_ranking(random, scenario, size=10)
    at = ml.sweep(y_true, scores).at
    threshold = random.choice([score for score, truth in zip(scores, y_true, strict=True) if truth])
    metric, mistakes, whole, words = random.choice(
        [
            (ml.precision, rates.of_precision, at(threshold).flagged, "flagged"),
            (ml.recall, rates.of_recall, sum(y_true), f"really {scenario.positive}"),
        ]
    )
    strict = Mistake(
        misconceptions.tie_not_flagged,
        lambda t: metric(at(t + 1e-9)),
        "That leaves out the score that is exactly on the threshold. It is flagged too.",
    )
    caught = at(threshold).tp
    if (caught, whole) == (2, 3):  # or a guess of 0.67 would be right too often
        return None
    return ask_number(
        f"{told}\n\nThe positive class is “{scenario.positive}”. With the threshold at "
        f"{threshold:.2f}, what is the {metric.__name__}? {AS_A_DECIMAL}",
        data=threshold,
        answer=lambda t: metric(at(t)),
        mistakes=[strict, *(mistake.after(at) for mistake in mistakes(scenario.story))],
        working=lambda t: from_counts.rate_of(metric.__name__, scenario.story)(at(t)),
        hints=["Draw a line under the last score that is at least the threshold, then count."],
        worked=f"Flag every score of {threshold:.2f} or more. Then divide the true positives by "
        f"the number that are {words}: {caught}/{whole} = {caught / whole:.4f}.",
        why="The threshold fixes the four counts, and the counts fix every metric.",
    )


def _draw_scores(random: Random, size: int) -> list[float]:
    return [score / 100 for score in random.sample(range(3, 98), size)]


def _written(scores: list[float]) -> str:
    return ", ".join(f"{score:.2f}" for score in scores)


@generator
def number_flagged(random: Random) -> Number:
    scenario = scenarios.draw_scenario(random, either_class=False)
    scores = _draw_scores(random, random.randint(10, 14))
    threshold = random.choice(sorted(scores)[1:-1])
    above = sum(score > threshold for score in scores)
    return ask_number(
        f"{scenario.classifier} looks for {scenario.story.positives}, and gives these scores to "
        f"{len(scores)} {scenario.items}.\n\n```\n{_written(scores)}\n```\n\n"
        f"How many are flagged at a threshold of {threshold:.2f}?",
        data=threshold,
        answer=lambda t: int(ml.predict(scores, t).sum()),
        mistakes=mistakes.of_number_flagged(scores),
        working=lambda t: from_counts.count(
            "How many scores are flagged, in all?",
            from_counts.count(f"How many scores are above {t:.2f}?", above)
            + from_counts.count(f"How many scores are exactly {t:.2f}?", 1),
            most=len(scores),
        ),
        hints=["A score is flagged when it is at least the threshold."],
        worked=f"Count the scores above {threshold:.2f}, and add the one that is exactly on it: "
        f"{above} + 1 = {above + 1}.",
        why="Every score that is at least the threshold is flagged.",
    )


@generator
def scores_to_decisions(random: Random) -> Choice | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    scores = _draw_scores(random, random.randint(5, 7))
    threshold = random.choice(sorted(scores)[1:-1])
    if random.random() < 0.4:  # or the longer of two lists that differ by one flag would be right
        threshold = round(threshold + 0.02, 2)
    right = str(ml.predict(scores, threshold).tolist())
    feedback = {
        misconceptions.tie_not_flagged: "That gives a 0 to the score that is exactly on the "
        "threshold.",
        misconceptions.unflagged_left_out: f"That list is too short. Each of the {len(scores)} "
        f"{scenario.items} needs a decision, even if it is not flagged.",
    }
    wrong = {}
    for mistake in reworded([*mistakes.OF_PREDICT, mistakes.UNFLAGGED_LEFT_OUT], feedback):
        option = str([int(flag) for flag in mistake.formula(scores, threshold)])
        if option in wrong:
            return None
        if option != right:
            wrong[option] = Distractor(option, str(mistake.feedback), mistake.name)
    if len(wrong) < 3:
        return None
    flagged = [score for score in scores if score >= threshold]
    return pick_one(
        f"{scenario.classifier} looks for {scenario.story.positives}, and gives these scores to "
        f"{len(scores)} {scenario.items}.\n\n```\nscores = [{_written(scores)}]\n```\n\n"
        f"The threshold is {threshold:.2f}. Which list is `y_pred`, its predictions?",
        right=right,
        wrong=random.sample(list(wrong.values()), 3),
        hints=["A score that is at least the threshold becomes 1. Any other score becomes 0."],
        worked=f"Write 1 for each score of {threshold:.2f} or more ({_written(flagged)}), and 0 "
        "for each of the others. Keep them in the same order.",
        why="Each score is compared with the threshold, and becomes one decision.",
    )


@generator
def threshold_for_the_rule(random: Random) -> Choice | None:
    scenario = scenarios.draw_scenario(random, either_class=False)
    story = scenario.story
    told, y_true, scores = scenarios.draw_ranking(random, scenario, size=9)
    first_negative = y_true.index(0)
    last_positive = max(place for place, truth in enumerate(y_true) if truth)
    if not 0 < first_negative < last_positive < len(scores) - 1:
        return None
    at = ml.sweep(y_true, scores).at
    no_false_alarm = random.random() < 0.5
    if no_false_alarm:
        place, other_job = first_negative - 1, last_positive
        rule = f"It must flag no {story.negatives}. Within that rule, it should flag as many "
        rule += f"{story.positives} as it can."
        worked = f"Among the {story.negatives}, the highest score is {scores[place + 1]:.2f}. The "
        worked += f"threshold must be above that, and {scores[place]:.2f} is the next score up."
    else:
        place, other_job = last_positive, first_negative - 1
        rule = f"It must flag all the {story.positives}. Within that rule, it should flag as "
        rule += f"few {story.negatives} as it can."
        worked = f"Among the {story.positives}, the lowest score is {scores[place]:.2f}. A "
        worked += "threshold exactly there still flags it, and a higher one would miss it."

    def distractor(other: int) -> Distractor:
        c, option = at(scores[other]), f"{scores[other]:.2f}"
        if other == place + 1:
            return Distractor(
                option,
                f"A score exactly on the threshold is flagged. So that flags the "
                f"{scenario.negative} one with the score {option}.",
                misconceptions.tie_not_flagged,
            )
        return Distractor(
            option,
            f"That flags {c.tp} of the {c.positives} {story.positives}, and {c.fp} of the "
            f"{c.negatives} {story.negatives}. "
            + (
                "It breaks the rule."
                if (c.fp if no_false_alarm else c.fn)
                else "It keeps the rule, but another threshold does better."
            ),
        )

    tempting = [place + 1, other_job]
    others = [p for p in range(len(scores)) if p not in (place, *tempting)]
    return pick_one(
        f"{told}\n\n{rule} Which threshold does that for these {scenario.items}?",
        right=f"{scores[place]:.2f}",
        wrong=[distractor(other) for other in [*tempting, random.choice(others)]],
        hints=["For each threshold, draw a line under the last score that is at least that high."],
        worked=worked,
        why="The rule says which error is not allowed. The threshold then keeps the other one low.",
    )


@generator
def moving_the_threshold(random: Random) -> Choice:
    scenario = scenarios.draw_scenario(random, either_class=False)
    story = scenario.story
    old, new = (step / 20 for step in random.sample(range(3, 18), 2))
    rises, falls = "It rises or stays the same", "It falls or stays the same"
    either = "It may rise, and it may fall"
    with_flags, against_flags = (falls, rises) if new > old else (rises, falls)
    change = f"A {'higher' if new > old else 'lower'} threshold can only " + (
        "take flags away." if new > old else "add flags."
    )
    precision = (
        "precision",
        either,
        "Precision is a share of the flags, and the flags that change may be right or wrong.",
    )
    quantity, right, reason = random.choice(
        [
            ("recall", with_flags, f"Recall is the share of the {story.positives} with a flag."),
            ("the number of false alarms", with_flags, "A false alarm needs a flag."),
            ("the number of misses", against_flags, "A miss is a real positive with no flag."),
            (
                "specificity",
                against_flags,
                f"Specificity is the share of the {story.negatives} with no flag.",
            ),
            precision,
            precision,
        ]
    )

    def distractor(option: str) -> Distractor:
        if {option, right} == {rises, falls}:
            return Distractor(
                option,
                f"{reason} Is a flag now easier to get, or harder?",
                misconceptions.direction_reversed,
            )
        return Distractor(option, f"{reason} What happens to the flags between the two thresholds?")

    return pick_one(
        f"{scenario.classifier} gives scores to {scenario.items}, and flags those with high scores "
        f"as {scenario.positive}. You move the threshold from {old:.2f} to {new:.2f}, and keep the "
        f"same {scenario.items} and scores. Without seeing the scores, what can you say about "
        f"{quantity}?",
        right=right,
        wrong=[distractor(option) for option in (rises, falls, either) if option != right],
        hints=[f"Think of one score between {min(old, new):.2f} and {max(old, new):.2f}."],
        worked=f"{change} {reason} So {right[0].lower()}{right[1:]}.",
        why=f"{change} {reason}",
    )
