"""The lesson's wrong ways to an answer, each a formula over the data."""

from metricslab.checking import Mistake
from metricslab.exercises import misconceptions

# Each takes the number to square and the number to cube.
OF_SQUARE_PLUS_CUBE = [
    Mistake(
        misconceptions.product_for_power,
        lambda n: n[0] * 2 + n[1] * 3,
        lambda n: (
            f"That is {n[0]} × 2 + {n[1]} × 3. A square is a number times itself, written `** 2`."
        ),
    ),
    Mistake(
        misconceptions.caret_for_power,
        lambda n: n[0] ^ 2 + n[1] ^ 3,
        "That is what `^` gives. In Python it is not a power: write `**`.",
    ),
]


def of_share_of_a_share(whole: str, group: str, part: str, verb: str) -> list[Mistake]:
    """Each takes the group's share of the whole, and the part's share of the group."""
    return [
        Mistake(
            misconceptions.group_share_as_whole,
            lambda shares: shares[1],
            f"That is the share of the *{group}* who {verb}. "
            f"What share of the whole {whole} are they?",
        ),
        Mistake(
            misconceptions.shares_added_for_multiplied,
            sum,
            f"That adds the two shares. The {part} are only some of the {group}.",
        ),
    ]


def of_at_least_one(verb: str) -> list[Mistake]:
    """Each takes two probabilities of failing. `verb` is what they do when they do not fail."""
    return [
        Mistake(
            misconceptions.complement,
            lambda fails: fails[0] * fails[1],
            "That is the probability that both fail. One more step gives the opposite.",
        ),
        Mistake(
            misconceptions.both_for_at_least_one,
            lambda fails: (1 - fails[0]) * (1 - fails[1]),
            f"That is the probability that *both* {verb}. One is enough.",
        ),
        Mistake(
            misconceptions.chances_added,
            lambda fails: 1 - sum(fails),
            "That adds the two probabilities of failing. For both to fail, multiply them.",
        ),
    ]


def of_probability_from_odds(item: str, state: str, opposite: str) -> list[Mistake]:
    """Each takes the odds that an item, such as a train, is in a state, such as late."""
    return [
        Mistake(
            misconceptions.odds_for_share,
            lambda odds: odds,
            f"That is the odds again. A probability compares the {state} {item}s with *all* the "
            f"{item}s.",
        ),
        Mistake(
            misconceptions.odds_probability_exchanged,
            lambda odds: odds / (1 - odds),
            "That uses the formula that turns a probability into odds. Go the other way.",
        ),
        Mistake(
            misconceptions.complement,
            lambda odds: 1 / (1 + odds),
            f"That is the probability that the {item} is {opposite}, and not that it is {state}.",
        ),
    ]
