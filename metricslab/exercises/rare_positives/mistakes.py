"""The lesson's wrong ways to an answer, each a formula over the data."""

from metricslab.checking import Mistake
from metricslab.exercises import misconceptions
from metricslab.exercises.shared.clients import Client
from metricslab.exercises.shared.odds import odds, probability_of


def class_weight(sizes: tuple[int, int]) -> float:
    """From the numbers of items and of positives, which its mistakes take too."""
    return (sizes[0] - sizes[1]) / sizes[1]


def of_class_weight(client: Client) -> list[Mistake]:
    """What people compute when they mean the negatives for each positive."""
    (_, items, positive, negative), item = client, client.item
    return [
        Mistake(
            misconceptions.everyone_as_negatives,
            lambda sizes: sizes[0] / sizes[1],
            f"That makes the {positive} {items} weigh as much as all the {items}. They should "
            f"weigh as much as the {negative} {items}.",
        ),
        Mistake(
            misconceptions.ratio_upside_down,
            lambda sizes: sizes[1] / (sizes[0] - sizes[1]),
            f"That makes a {positive} {item} count for less than a {negative} one. There are few "
            f"{positive} {items}, so each must count for more.",
        ),
        Mistake(
            misconceptions.base_rate_for_class_weight,
            lambda sizes: sizes[1] / sizes[0],
            f"That is the base rate. How many {negative} {items} are there for each {positive} "
            f"{item}?",
        ),
    ]


OF_CORRECTION = [
    Mistake(
        misconceptions.base_rate_ignored,
        lambda s: s.forecast,
        "That is the number that you started from. It holds only at the old base rate.",
    ),
    Mistake(
        misconceptions.odds_for_share,
        lambda s: odds(s.forecast) * s.factor,
        "Those are the new odds. One step is left: turn them back into a probability.",
    ),
    Mistake(
        misconceptions.base_rates_exchanged,
        lambda s: s.scaled(1 / s.factor),
        "That moves the wrong way. The factor is the odds of the new base rate, divided by the "
        "odds of the old one.",
    ),
    Mistake(
        misconceptions.probability_multiplied,
        lambda s: s.forecast * s.factor,
        "That multiplies the probability by the factor. Turn it into odds first, multiply those, "
        "and then turn them back.",
    ),
    Mistake(
        misconceptions.probability_as_odds,
        lambda s: probability_of(s.forecast * s.factor),
        "The first step is missing. Turn the probability into odds before you multiply.",
    ),
    Mistake(
        misconceptions.factor_from_base_rates,
        lambda s: s.scaled(s.new_rate / s.old_rate),
        "Your factor divides one base rate by the other. The share of negatives changes too, so "
        "turn each base rate into odds before you divide.",
    ),
    Mistake(
        misconceptions.forecast_scaled_in_step,
        lambda s: s.forecast * s.new_rate / s.old_rate,
        "That multiplies the probability by one base rate over the other, which can give more "
        "than 1. Turn all three numbers into odds first.",
    ),
    Mistake(
        misconceptions.base_rate_change_added,
        lambda s: s.forecast + s.new_rate - s.old_rate,
        "That adds the change in the base rate, which can give more than 1, or less than 0. A new "
        "base rate multiplies the odds, so turn all three numbers into odds first.",
    ),
    Mistake(
        misconceptions.old_base_rate_left_out,
        lambda s: s.scaled(odds(s.new_rate)),
        "Your factor is the odds of the new base rate alone. That is right only if the old base "
        "rate is a half. Divide by the odds of the old base rate too.",
    ),
]

# Balanced data has odds of 1, so to leave its base rate out does no harm.
OF_CORRECTION_FROM_BALANCED = [
    *(
        mistake
        for mistake in OF_CORRECTION
        if mistake.name != misconceptions.old_base_rate_left_out
    ),
    Mistake(
        misconceptions.new_base_rate_as_factor,
        lambda s: s.scaled(s.new_rate),
        lambda s: (
            f"That uses the base rate, {s.new_rate:g}, as the factor. The factor needs its odds: "
            f"{s.new_rate:g} / {1 - s.new_rate:g}."
        ),
    ),
]
