"""Practice on the primer."""

import math
from random import Random

from metricslab.checking import Choice, Distractor, Mistake, Number, Step
from metricslab.checking.arithmetic import given
from metricslab.exercises import misconceptions
from metricslab.exercises.primer import mistakes
from metricslab.exercises.shared.from_counts import count, share, total
from metricslab.exercises.shared.scenarios import AS_A_DECIMAL
from metricslab.learning.generator import ask_number, generator, pick_one

# For each comparison of `new` with `old`: which numbers pass it, and its mirror image.
_COMPARISONS = {
    ">": ("went up", "<"),
    "<": ("went down", ">"),
    ">=": ("did not go down", "<="),
    "<=": ("did not go up", ">="),
}


@generator
def square_plus_cube(random: Random) -> Number:
    a, b = random.randint(3, 60), random.randint(2, 20)
    return ask_number(
        f"What is {a} squared, plus {b} cubed ({b} to the power 3)?",
        data=(a, b),
        answer=lambda n: n[0] ** 2 + n[1] ** 3,
        mistakes=mistakes.OF_SQUARE_PLUS_CUBE,
        working=lambda _: count(
            "What is the square plus the cube?",
            Step(f"What is {a} squared?", given(a) ** 2)
            + Step(f"What is {b} cubed?", given(b) ** 3),
        ),
        hints=[f"{a} squared is {a} × {a}. In Python, that is `{a} ** 2`."],
        worked=f"`{a} ** 2 + {b} ** 3` is {a**2:,} + {b**3:,} = {a**2 + b**3:,}.",
        why="Work out the powers first, and add afterwards.",
    )


@generator
def line_that_counts(random: Random) -> Choice:
    things = random.choice(["marks", "prices", "weights", "rents", "temperatures"])
    before = random.sample(range(10, 40), 5)
    changes = random.sample([0, 2, -3, random.choice([0, 4]), random.choice([-1, 5])], 5)
    after = [old + change for old, change in zip(before, changes, strict=True)]
    sign = random.choice(list(_COMPARISONS))
    wanted, mirror = _COMPARISONS[sign]

    def line(sign: str) -> str:
        return f"sum(new {sign} old for old, new in zip(before, after))"

    mistakes = {mirror: misconceptions.comparison_reversed, f"{sign}=": misconceptions.ties_counted}
    return pick_one(
        f"Two lists hold five {things}, last year and this year.\n\n"
        f"```python\nbefore = {before}\nafter = {after}\n```\n\n"
        f"Which line counts the {things} that {wanted}, for these lists and for any others?",
        right=line(sign),
        wrong=[
            Distractor(
                line(other),
                f"That counts the {things} that {counted}"
                + (", which includes any that stayed the same." if "=" in other else "."),
                mistakes.get(other, ""),
            )
            for other, (counted, _) in _COMPARISONS.items()
            if other != sign
        ],
        hints=["Should a number that stayed the same be counted? And must `new` be the larger?"],
        worked=f"`new {sign} old` is `True` for the {things} that {wanted}, and `sum` counts each "
        "`True` as 1.",
        why="To count, add up tests. With `>=` and `<=`, equal values pass the test too.",
    )


@generator
def team_wins(random: Random) -> Number | None:
    ours, theirs = (sorted(random.sample(range(1, 13), random.randint(3, 5))) for _ in range(2))
    random.shuffle(theirs)
    wins = [sum(a > b for b in theirs) for a in ours]
    if sum(map(bool, wins)) < 2:
        return None
    return ask_number(
        "Every player of our team meets every player of their team, and the higher number wins. "
        f"A draw is not a win.\n\n```python\nours = {ours}\ntheirs = {theirs}\n```\n\n"
        "How many of the meetings do we win?",
        data=(ours, theirs),
        answer=lambda _: sum(wins),
        mistakes=[
            Mistake(
                misconceptions.zip_for_every_pair,
                lambda _: sum(a > b for a, b in zip(ours, theirs, strict=False)),
                "That gives each player only one opponent, as `zip` does. "
                f"Each of ours meets all {len(theirs)} of theirs.",
            ),
            Mistake(
                misconceptions.ties_counted,
                lambda _: sum(a >= b for a in ours for b in theirs),
                "That counts a draw as a win, as `>=` does.",
            ),
            Mistake(
                misconceptions.comparison_reversed,
                lambda _: sum(a < b for a in ours for b in theirs),
                "That counts the meetings that we lose.",
            ),
        ],
        working=lambda _: count(
            "How many wins do our players have in all?",
            total(
                count(f"How many of their players does our {a} beat?", won)
                for a, won in zip(ours, wins, strict=True)
            ),
            most=len(ours) * len(theirs),
        ),
        hints=["Take our players one at a time. How many of their numbers are lower?"],
        worked=f"Count the wins of each of our players in turn: {' + '.join(map(str, wins))} = "
        f"{sum(wins)}.",
        why="In Python, one loop inside another makes every pair in the same way.",
    )


@generator
def pick_from_an_array(random: Random) -> Choice:
    values, group, did, did_not = random.choice(
        [
            ("ages", "passed", "passed", "did not pass"),
            ("hours", "finished", "finished", "did not finish"),
            ("incomes", "moved", "moved", "did not move"),
            ("marks", "won", "won", "did not win"),
        ]
    )
    numbers, flags = random.sample(range(18, 70), 5), random.sample([0, 0, 1, 1, 1], 5)
    flag, (method, other_method) = random.randint(0, 1), random.sample(["mean", "sum"], 2)
    who, words = {1: did, 0: did_not}, {"mean": "mean", "sum": "total"}
    mask = f"{group} == {flag}"
    return pick_one(
        f"Two arrays are about the same five people. In `{group}`, 1 means yes and 0 means no.\n\n"
        f"```python\n{values} = np.array({numbers})\n{group} = np.array({flags})\n```\n\n"
        f"Which line gives the {words[method]} of `{values}` for the people who {who[flag]}, "
        "whatever numbers the arrays hold?",
        right=f"{values}[{mask}].{method}()",
        wrong=[
            Distractor(
                f"{values}[{group if flag else f'1 - {group}'}].{method}()",
                "That reads the 0s and 1s as positions, so it picks only the first two people. "
                "A mask holds `True` and `False`.",
                misconceptions.positions_for_mask,
            ),
            Distractor(
                f"{values}[{group} == {1 - flag}].{method}()",
                f"That mask picks the people who {who[1 - flag]}.",
            ),
            Distractor(
                f"{values}[{mask}].{other_method}()",
                f"That picks the right people, but gives their {words[other_method]}.",
                misconceptions.sum_for_mean if method == "mean" else "",
            ),
            Distractor(
                f"{values}[{mask}].sum() / len({values})",
                "That adds up the right people, but then divides by all five.",
                misconceptions.divided_by_everyone if method == "mean" else "",
            ),
        ],
        hints=["First make a mask of `True` and `False`. Then put it in the square brackets."],
        worked=f"`{mask}` is `True` for the people who {who[flag]}. In square brackets it picks "
        f"their numbers, and `.{method}()` gives the {words[method]} of those.",
        why="A mask made from one array can pick from any other array about the same people.",
    )


@generator
def part_of_a_group(random: Random) -> Number:
    whole, group, verb = random.choice(
        [
            ("town", "students", "own a bicycle"),
            ("hospital", "nurses", "work at night"),
            ("company", "engineers", "cycle to work"),
            ("club", "beginners", "run every week"),
            ("university", "science students", "sing in a choir"),
        ]
    )
    first, second = random.sample(range(10, 90, 5), 2)
    shares = first / 100, second / 100
    return ask_number(
        f"In one {whole}, {first}% of the people are {group}, and {second}% of the {group} {verb}. "
        f"What share of the whole {whole} are {group} who {verb}? {AS_A_DECIMAL}",
        data=shares,
        answer=math.prod,
        mistakes=mistakes.of_share_of_a_share(whole, group, f"{group} who {verb}", verb),
        working=lambda _: share(
            f"What share of the 400 people are {group} who {verb}?",
            Step(
                f"Of 400 people, how many are {group} who {verb}?",
                Step(f"Of 400 people, how many are {group}?", given(400) * shares[0]) * shares[1],
            )
            / 400,
        ),
        hints=[f"Picture 400 people. How many are {group}, and how many of those {verb}?"],
        worked=f"Multiply the two shares: {shares[0]:g} × {shares[1]:g} = {math.prod(shares):g}.",
        why="A share of a share is the two multiplied.",
    )


@generator
def one_of_two_works(random: Random) -> Number:
    opening, verb = random.choice(
        [
            ("A house has two old smoke alarms.", "ring"),
            ("A boat has two old engines.", "start"),
            ("A cellar has two old pumps.", "work"),
            ("A farm has two old generators.", "start"),
        ]
    )
    a, b = (percent / 100 for percent in random.sample(range(8, 46), 2))
    return ask_number(
        f"{opening} When they are needed, one fails with probability {a:g} and the other with "
        f"probability {b:g}. They fail independently. What is the probability that at least one "
        f"of them {verb}s? {AS_A_DECIMAL}",
        data=(a, b),
        answer=lambda fails: 1 - math.prod(fails),
        mistakes=mistakes.of_at_least_one(verb),
        working=lambda _: share(
            f"What is the probability that at least one {verb}s?",
            1 - share("What is the probability that both fail?", given(a) * b),
        ),
        hints=[f"The opposite of “at least one {verb}s” is “both fail”."],
        worked=f"Both fail with probability {a:g} × {b:g} = {a * b:g}. So the answer is "
        f"1 − {a * b:g} = {1 - a * b:g}.",
        why="For “at least one”, find the probability of none, and take it from 1.",
    )


@generator
def odds_to_probability(random: Random) -> Number:
    item, state, opposite = random.choice(
        [
            ("train", "late", "on time"),
            ("flight", "delayed", "on time"),
            ("shop", "closed", "still open"),
            ("room", "booked", "still free"),
            ("ticket", "sold", "still on sale"),
            ("parcel", "late", "on time"),
        ]
    )
    odds = random.choice([random.randint(15, 90) / 100, random.randint(11, 90) / 10])
    return ask_number(
        f"The odds that a {item} is {state} are {odds:g}. What is the probability that it is "
        f"{state}? {AS_A_DECIMAL}",
        data=odds,
        answer=lambda odds: odds / (1 + odds),
        mistakes=mistakes.of_probability_from_odds(item, state, opposite),
        working=lambda odds: share(
            f"What share of the {item}s are {state}?",
            given(odds)
            / Step(
                f"For each {item} {opposite}, how many {item}s are there in all?", 1 + given(odds)
            ),
        ),
        hints=[f"For each {item} {opposite}, {odds:g} are {state}. How many is that in all?"],
        worked=f"Divide the odds by 1 plus the odds: {odds:g} / {1 + odds:g} = "
        f"{odds / (1 + odds):.4f}.",
        why="Odds compare with the others, and a probability compares with all.",
    )
