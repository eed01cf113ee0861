"""How much a wrong number shows. Every figure is a rough share of all wrong answers.

A cause is offered when it gives that number more often than a guess does, and is stated as fact
when it gives 19 in 20 of the answers with that number. docs/checker.md measures the result.
"""

from metricslab.checking.rounding import agrees

SURE = 0.95
OF_AN_EXAMPLE = 0.012
# People guess round numbers. By significant digits, and whether the last of them is a 5.
_BY_CHANCE = {(1, True): 0.07, (1, False): 0.013, (2, True): 0.011, (2, False): 0.003}
_BY_CHANCE_WITH_MORE_DIGITS = 0.0001


def of_mistake(rank: int) -> float:
    """An exercise lists its likeliest mistake first, at rank 1."""
    return 0.2 / rank


def by_chance(value: float, right: float, *, is_sum: bool, is_possible: bool) -> float:
    """How often a guess, or an error that no formula describes, comes to just this number."""
    digits = f"{abs(value):.5e}".partition("e")[0].replace(".", "").rstrip("0")
    if digits in ("", "1"):  # 0, 1 and 100 are as round as a half
        digits = "5"
    elif agrees(value, 1 / 3) or agrees(value, 2 / 3):
        digits = "25"
    chance = _BY_CHANCE.get((len(digits), digits[-1] == "5"), _BY_CHANCE_WITH_MORE_DIGITS)
    if is_sum or not is_possible:  # few people guess a sum, or a share of 9
        return chance / 10
    is_a_likely_share = abs(right) <= 1 and not 0 < abs(value) < 0.1
    is_far_off = not (is_a_likely_share or abs(right) / 5 < abs(value) < abs(right) * 5)
    return chance / 3 if is_far_off else chance
