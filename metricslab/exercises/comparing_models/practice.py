"""Practice on lesson 12, Comparing models."""

import math
from itertools import product
from random import Random

import numpy as np

from metricslab.checking import Choice, Distractor, Number
from metricslab.checking.mistake import reworded
from metricslab.exercises import misconceptions
from metricslab.exercises.comparing_models import mistakes, steps
from metricslab.exercises.comparing_models.experiments import draw_experiment
from metricslab.exercises.shared import scenarios
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL
from metricslab.learning.generator import ask_number, generator, pick_one

_OF_P_VALUE_FROM_ROWS = reworded(
    mistakes.OF_P_VALUE,
    {
        misconceptions.splits_equally_likely: "That counts the rows of the table. They are not "
        "equally likely, so add up their ways."
    },
)


def _two_models(scenario: scenarios.Scenario, size: int) -> str:
    return (
        f"You compare model A with model B on the same {size:,} {scenario.items}. "
        f"Both flag {scenario.story.positives}."
    )


@generator
def luckiest_model(random: Random) -> Number:
    scenario, tries = scenarios.draw_scenario(random), random.randint(4, 90)
    return ask_number(
        f"{scenario.classifier} looks for {scenario.story.positives}. You try {tries} changes to "
        "it, none of which makes any real difference. Each has a 5% chance of looking significant "
        "by luck, independently of the others. What is the chance that at least one looks "
        f"significant? {AS_A_DECIMAL}",
        data=tries,
        answer=lambda tries: 1 - 0.95**tries,
        mistakes=mistakes.OF_ANY_FLUKE,
        working=steps.any_fluke,
        hints=["Start from the chance that none of them does."],
        worked=f"The chance that none looks significant is `0.95**{tries}`. So the chance of at "
        f"least one is 1 − {0.95**tries:.4f} = {1 - 0.95**tries:.4f}.",
        why="Try enough ideas on one test set, and one of them will probably look good.",
    )


@generator
def smaller_margin(random: Random) -> Number:
    scenario, times = (
        scenarios.draw_scenario(random, either_class=False),
        random.choice([2, 3, 4, 5, 10]),
    )
    size = random.randrange(100, 3001, 50)
    # A margin that suits the size, and that divides neatly.
    wanted = math.floor(1000 * random.uniform(0.8, 0.98) / math.sqrt(size) / times) / 1000
    margin = round(wanted * times, 3)
    return ask_number(
        f"{scenario.classifier} flags {scenario.story.positives}. On {size:,} {scenario.items}, "
        f"its accuracy has a margin of {margin:g}. To see a small improvement, you need a margin "
        f"of {wanted:g}. Scale up from this test: how many {scenario.items} will that take in all?",
        data=(size, times),
        answer=lambda asked: asked[0] * asked[1] ** 2,
        mistakes=mistakes.OF_SMALLER_MARGIN,
        working=lambda _: steps.smaller_margin(size, margin, wanted, scenario.items),
        hints=["How many times smaller must the margin become? A margin shrinks as 1 / √n does."],
        worked=f"The margin must be {times} times smaller, which takes {times} × {times} times the "
        f"data: {size:,} × {times**2} = {size * times**2:,}.",
        why="It takes a lot of data to see a small difference between two models.",
    )


@generator
def disagreements_won(random: Random) -> Number:
    scenario, (model, rival) = (
        scenarios.draw_scenario(random, either_class=False),
        random.sample("AB", 2),
    )
    kinds = list(product([1, 0], repeat=3))
    sizes = [random.randint(*((30, 90) if t == a == b else (2, 19))) for t, a, b in kinds]
    truth, pred_a, pred_b = np.repeat(kinds, sizes, axis=0).T
    ours, theirs = (pred_a, pred_b) if model == "A" else (pred_b, pred_a)
    found, cleared = (
        mistakes.disagreements(*(column[truth == label] for column in (truth, ours, theirs)))[0]
        for label in (1, 0)
    )
    words = [scenario.negative, scenario.positive]
    rows = [[*(words[label] for label in kind), n] for kind, n in zip(kinds, sizes, strict=True)]
    return ask_number(
        f"{_two_models(scenario, len(truth))}\n\n"
        f"{scenarios.table([['really', 'A says', 'B says', scenario.items], *rows])}\n\n"
        f"McNemar's test needs each model's wins. How many disagreements does {model} win?",
        data=(truth, ours, theirs),
        answer=lambda told: mistakes.disagreements(*told)[0],
        mistakes=mistakes.of_wins(model, rival),
        working=lambda _: steps.wins(model, found, cleared, scenario.story),
        hints=[f"Find the rows where {model} is right and {rival} is wrong. There are two."],
        worked=f"Only {model} is right on {found} {scenario.story.positives} and on {cleared} "
        f"{scenario.story.negatives}: {found} + {cleared} = {found + cleared}.",
        why=f"The {scenario.items} on which the models agree cannot tell you which is better.",
    )


@generator
def p_value_by_hand(random: Random) -> Number | None:
    scenario, size = (
        scenarios.draw_scenario(random, either_class=False),
        random.randrange(40, 201, 10),
    )
    is_sweep = random.random() < 0.25
    n = random.randint(3, 6) if is_sweep else random.randint(4, 10)
    lost = 0 if is_sweep else random.randint(1, (n - 2) // 2)
    split, ways = (n - lost, lost), [math.comb(n, wins) for wins in range(n + 1)]
    rows = [[f"{n - wins} to {wins}", count] for wins, count in enumerate(ways)]
    table = scenarios.table([["A's wins to B's", "ways"], *rows])
    aid = " " if is_sweep else f" The table counts the ways that they could go.\n\n{table}\n\n"
    as_large = [*ways[: lost + 1], *ways[n - lost :]]
    p = sum(as_large) / 2**n
    return ask_number(
        f"{_two_models(scenario, size)} They have {n} disagreements, and A wins them by {n - lost} "
        f"to {lost}.{aid}What is the p-value of McNemar's test? {AS_A_DECIMAL}",
        data=split,
        answer=lambda _: p,
        mistakes=mistakes.OF_CLEAN_SWEEP if is_sweep else _OF_P_VALUE_FROM_ROWS,
        working=steps.p_value,
        hints=[
            "For equal models, each disagreement is like the toss of a fair coin.",
            f"What share of all the ways give either model a lead of {n - 2 * lost} or more?",
        ],
        worked=f"There are `2**{n}`, or {2**n:,}, ways in all. Count those that give either model "
        f"a lead of {n - 2 * lost} or more: ({' + '.join(map(str, as_large))}) / {2**n:,} = "
        f"{p:.4f}.",
        why=f"Equal models give such a lead in about {p:.0%} of tests.",
    )


def _misread_p_values(p: float, leader: str) -> list[Distractor]:
    return [
        Distractor(
            f"There is a chance of about {p:.0%} that the models are equally accurate",
            "The test *began* by supposing that the models are equal, so it cannot tell you how "
            "likely that is.",
            misconceptions.p_as_chance_of_equal,
        ),
        Distractor(
            f"{leader} gets about {p * 100:.0f} more right in every 100",
            "A p-value is not the size of the lead. Compare the lead with the test set's size.",
            misconceptions.p_as_size_of_difference,
        ),
        Distractor(
            f"{leader} would be ahead again on about {1 - p:.0%} of new test sets of this size",
            "That depends on how large the true difference is, which the test does not know.",
            misconceptions.p_as_chance_of_repeat,
        ),
    ]


@generator
def reading_a_p_value(random: Random) -> Choice | None:
    scenario, size = (
        scenarios.draw_scenario(random, either_class=False),
        random.randrange(400, 2001, 100),
    )
    lost, leader = random.randint(15, 60), random.choice("AB")
    lead = round(random.choice([1.2, 1.7, 2.5, 2.7, 2.9]) * math.sqrt(2 * lost))
    p = round(mistakes.p_value((lost + lead, lost)), 2)
    # Stay clear of the limit, and of a p-value that happens to be the size of the lead.
    if p in (0, 0.05) or abs(p - lead / size) < 0.012:
        return None
    evidence = f"There is good evidence that the more accurate model is really {leader}"
    unknown = "This test cannot tell which model is really the more accurate"
    if p < 0.05:
        verdict, meaning = evidence, "below 0.05, so we take it as evidence of a real difference"
        feedback = "That would be so if equal models often gave such a lead. Do they?"
        others = [Distractor(unknown, feedback)]
    else:
        verdict, meaning = unknown, "above 0.05, so luck could explain the lead"
        others = [
            Distractor(
                evidence,
                f"{leader} is ahead here. How often would luck alone give so large a lead?",
            ),
            Distractor(
                "There is good evidence that the models are equally accurate",
                "A large p-value does not show that. The test set may be too small to show a "
                "real difference.",
                misconceptions.no_proof_as_no_gap,
            ),
        ]
    definition = f"Equal models would show so large a lead in about {p:.0%} of tests"
    return pick_one(
        f"{_two_models(scenario, size)} {leader} gets {lead} more right, and McNemar's test "
        f"gives p = {p:.2f}. With the usual limit of 0.05, which statement follows?",
        right=definition if random.random() < 0.35 else verdict,
        wrong=[*others, *random.sample(_misread_p_values(p, leader), 4 - len(others))],
        hints=["What does the test suppose about the two models, and what does it then count?"],
        worked=f"If the models were equally accurate, about {p:.0%} of tests would give one of "
        f"them a lead at least this large. The p-value is {meaning}.",
        why="A p-value says how often luck alone would give equal models such a lead.",
    )


@generator
def worth_switching(random: Random) -> Choice | None:
    scenario, needed = (
        scenarios.draw_scenario(random, either_class=False),
        random.choice([10, 15, 20, 30]),
    )
    # All in thousandths. Each case has its range for the lower end, and for the upper end.
    cases = {
        "The new model is better, but by too little": ((1, needed - 7), (6, needed - 2)),
        "The new model is better, and by enough": ((needed + 2, 45), (needed + 8, 70)),
        "The new model is better, and perhaps by enough": ((1, needed - 2), (needed + 2, 60)),
        "We cannot tell which of the two is better": ((-25, -2), (4, 50)),
    }
    too_little, enough, perhaps, unknown = cases
    right = random.choice(list(cases))
    low, high = (random.randint(*span) / 1000 for span in cases[right])
    gain = f"{needed / 1000:.3f}"
    if high - low < 0.004:
        return None
    if right == unknown:
        feedback = "That needs the whole interval to be above 0. Look at its lower end."
        name = misconceptions.wrong_end_of_interval
        wrong = [Distractor(option, feedback, name) for option in (too_little, enough, perhaps)]
        worked = "The interval holds 0, so either model could be the better one."
    else:
        important = misconceptions.significant_as_important
        distractors = [
            Distractor(too_little, f"That would be so if the whole interval were below {gain}."),
            Distractor(
                enough,
                f"A real gain is not always a large one. Is the whole interval above {gain}?",
                important,
            ),
            Distractor(
                perhaps,
                f"That would be so if {gain} were inside the interval. Compare it with both ends.",
                important if right == too_little else "",
            ),
            Distractor(
                unknown,
                "That would be so if 0 were inside the interval. The ends are small numbers, but "
                "are they on different sides of 0?",
                misconceptions.small_as_no_evidence,
            ),
        ]
        wrong = [distractor for distractor in distractors if distractor.pick != right]
        size = {
            too_little: f"All of it is below {gain}, so the gain is too small.",
            enough: f"All of it is above {gain} too, so the gain is large enough.",
            perhaps: f"It holds {gain}, so the gain may or may not be large enough.",
        }
        worked = f"The whole interval is above 0, so the new model is better. {size[right]}"
    return pick_one(
        f"{scenario.classifier} flags {scenario.story.positives}. A new model could replace it, "
        f"but that is worth the cost only if AUC rises by at least {gain}. On a large test set, "
        f"the 95% interval for the new AUC minus the old AUC is {low:.3f} to {high:.3f}. Which "
        "statement best says what the test shows?",
        right=right,
        wrong=wrong,
        hints=[f"Draw a line, and mark 0, the two ends of the interval, and {gain} on it."],
        worked=worked,
        why="Compare the interval with 0, and then with the smallest gain that matters.",
    )


@generator
def cross_validation_size(random: Random) -> Number:
    scenario = scenarios.draw_scenario(random, either_class=False)
    folds, fold = random.choice([3, 4, 6, 8, 10, 12, 20]), random.randrange(20, 301, 5)
    size = folds * fold
    return ask_number(
        f"You are choosing a model to flag {scenario.story.positives}. You run {folds}-fold "
        f"cross-validation on {size:,} {scenario.items}, which fits several models. How many "
        f"{scenario.items} does each of them learn from?",
        data=(size, folds),
        answer=lambda asked: asked[0] - asked[0] // asked[1],
        mistakes=mistakes.OF_TRAINING_SIZE,
        working=lambda _: steps.training_size(size, folds, scenario.items),
        hints=["How large is one fold? A model learns from all the others."],
        worked=f"Each fold holds {size:,} / {folds} = {fold} {scenario.items}, and each model "
        f"learns from the other {folds - 1} folds: {folds - 1} × {fold} = {size - fold:,}.",
        why="Each fold is held out once, so every item is judged by a model that has not seen it.",
    )


@generator
def find_the_leak(random: Random) -> Choice:
    opening, stages = draw_experiment(random)
    leak = next((stage for stage in stages if stage.leaks), None)
    nothing, overlooked = (
        "None of these steps leaks",
        misconceptions.leakage_overlooked if leak else "",
    )
    wrong = [Distractor(s.option, f"Not that step. {s.reason}", overlooked) for s in stages]
    if leak:
        feedback = "One step makes the test easier than real use will be. Check each in turn."
        wrong[stages.index(leak)] = Distractor(nothing, feedback, overlooked)
    steps = "\n".join(f"{number}. {stage.told}" for number, stage in enumerate(stages, 1))
    return pick_one(
        f"{opening}\n\n{steps}\n\nThe chosen model's accuracy on the test data is then reported. "
        "Which step, if any, is a leak that makes this test result look too good?",
        right=leak.option if leak else nothing,
        wrong=wrong,
        hints=["For each step, ask: does the model get help that it will not get in real use?"],
        worked=leak.reason if leak else " ".join(stage.reason for stage in stages),
        why="A leak makes a result look better than it is, and no interval will warn you of it.",
    )
