"""For each kind of brief, some rules for flagging, of which one serves the client."""

import math
from collections.abc import Callable
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from metricslab.checking import Distractor
from metricslab.exercises import misconceptions
from metricslab.exercises.shared import scenarios
from metricslab.exercises.shared.clients import Client
from metricslab.exercises.shared.odds import Shift, corrected, odds


class Rules(NamedTuple):
    """The brief and the evidence, with the options and their explanation."""

    told: str
    right: str
    wrong: list[Distractor]
    hint: str
    worked: str


def _use(threshold: float) -> str:
    return f"Use a threshold of {threshold:.2f}"


_UNUSED = Distractor(
    _use(0),
    "That flags every row. The client needs no model for that.",
    misconceptions.model_unused,
)


def _for_a_budget(random: Random, client: Client) -> Rules:
    percent, batch = random.choice([2, 4, 5, 8, 10]), random.randrange(400, 1201, 100)
    rows, threshold = batch + random.randrange(1500, 3001, 100), random.randint(40, 80) / 100
    k = batch * percent // 100
    other = random.choice([percent, (rows - batch) * percent // 100])
    return Rules(
        f"Its staff will check exactly {percent}% of each batch. You have {rows:,} rows, and the "
        f"{batch:,} test rows are one batch. On the validation rows, a threshold of "
        f"{threshold:.2f} flags {percent}%.",
        f"Flag the {k} highest scores",
        [
            Distractor(
                f"Flag the {rows * percent // 100} highest scores",
                f"That is {percent}% of all your rows. How many rows are in the batch?",
                misconceptions.k_off_budget,
            ),
            Distractor(
                f"Flag the {other} highest scores",
                f"That is not {percent}% of the {batch:,} rows in the batch.",
                misconceptions.k_off_budget,
            ),
            Distractor(
                _use(threshold),
                "That fitted the budget on the validation rows. On another batch, it can flag too "
                "many or too few.",
                misconceptions.threshold_for_budget,
            ),
            Distractor(
                _use(1 - percent / 100),
                f"That need not flag {percent}% of the rows. No fixed threshold is sure to.",
                misconceptions.threshold_for_budget,
            ),
        ],
        "Which rule is sure to give the staff just as many as they can check?",
        f"The budget is {batch:,} × {percent / 100:g} = {k} rows, so flag the {k} highest scores.",
    )


def _for_a_recall(random: Random, client: Client) -> Rules:
    need, positives = random.choice([70, 75, 80]), random.choice([100, 200, 300])
    negatives, alarms = random.randrange(1000, 2001, 100), random.randint(30, 70)
    enough = need + random.randint(11, 13)
    # Each row's recall in percent, and its false alarms.
    results = [
        (need - random.randint(5, 15), alarms // 2),
        (need, alarms),
        (enough, alarms + random.randint(20, 50)),
        (enough + random.randint(2, 4), negatives * random.randint(50, 70) // 100),
        (100, negatives),
    ]
    thresholds = [random.randint(low, low + 12) / 100 for low in (55, 38, 20)]
    thresholds += [random.randint(2, 5) / 100, 0]
    wrong = {
        0: Distractor(
            _use(thresholds[0]),
            f"That gives a recall of {results[0][0]}%, and the client requires {need}%.",
            misconceptions.required_recall_missed,
        ),
        1: Distractor(
            _use(thresholds[1]),
            f"That finds exactly {need}% here. On new rows, it can easily fall short.",
            misconceptions.no_margin_on_recall,
        ),
        3: Distractor(
            _use(thresholds[3]),
            f"That flags half or more of the {client.negatives}. Does the recall need so many "
            "false alarms?",
            misconceptions.needless_alarms,
        ),
        4: _UNUSED,
    }
    del wrong[random.choice(list(wrong))]  # or the middle row would always be right
    rows: list[list[object]] = [["threshold", f"{client.positives} found", "false alarms"]]
    rows += [
        [f"{thresholds[place]:.2f}", positives * recall // 100, f"{flagged:,}"]
        for place, (recall, flagged) in enumerate(results)
        if place in (2, *wrong)
    ]
    return Rules(
        f"On new {client.items}, the model must find at least {need}% of the {client.positive} "
        f"ones, with few false alarms. The validation rows hold {positives} {client.positives} "
        f"and {negatives:,} {client.negative} ones.\n\n{scenarios.table(rows)}",
        _use(thresholds[2]),
        list(wrong.values()),
        "Work out each recall. New rows may give a lower one, so look for a safety margin.",
        f"At {thresholds[2]:.2f}, recall is {enough}%, which leaves a margin above {need}%. A "
        "lower threshold in the table adds recall that is not needed, and very many false alarms.",
    )


def _errors(chance: float, positives: int, negatives: int) -> tuple[int, int]:
    """False alarms and misses when rows with at least this real chance are flagged.

    The evidence in each class follows a bell curve, and the two are 2 standard deviations apart.
    """
    if not chance:
        return negatives, 0
    cut = 1 + math.log(odds(chance) * negatives / positives) / 2
    return round(negatives * NormalDist().cdf(-cut)), round(positives * NormalDist(2).cdf(cut))


def _for_prices(random: Random, client: Client) -> Rules | None:
    miss, positives = random.randint(4, 12), random.randrange(100, 201, 10)
    negatives = random.randrange(1000, 2001, 100)
    formula, rate = round(1 / (1 + miss), 2), positives / (positives + negatives)
    # A model that learnt from balanced classes is calibrated for a base rate of a half.
    is_calibrated = random.random() < 0.4
    learnt = rate if is_calibrated else 0.5
    best = round(corrected(Shift(formula, rate, learnt)), 2)
    strict = random.randint(80, 90) / 100 if is_calibrated else random.randint(94, 98) / 100
    errors = {
        t: _errors(corrected(Shift(t, learnt, rate)), positives, negatives)
        for t in (strict, 0.5 if is_calibrated else formula, best, 0)
    }
    costs = {t: alarms + miss * misses for t, (alarms, misses) in errors.items()}
    if sorted(costs.values())[1] < 1.4 * costs[best]:
        return None
    by_formula = f"Use the formula's threshold, {formula:.2f}"
    rival = (
        Distractor(
            _use(0.5),
            f"That suits equal costs, but a miss costs {miss}. Its total cost is {costs[0.5]:,}.",
            misconceptions.costs_ignored,
        )
        if is_calibrated
        else Distractor(
            by_formula,
            "The formula needs calibrated scores, and balancing the classes spoils calibration. "
            f"On the validation rows, this threshold costs {costs[formula]:,}.",
            misconceptions.formula_uncalibrated,
        )
    )
    rows: list[list[object]] = [["threshold", "false alarms", "misses"]]
    rows += [[f"{t:.2f}", f"{errors[t][0]:,}", errors[t][1]] for t in sorted(errors, reverse=True)]
    return Rules(
        f"A false alarm costs 1 and a miss costs {miss}. "
        f"The model was fitted {'without' if is_calibrated else 'after'} balancing the classes. "
        f"Here are its errors on the validation rows.\n\n{scenarios.table(rows)}",
        by_formula if is_calibrated else _use(best),
        [
            rival,
            Distractor(
                _use(strict),
                f"That has few false alarms, but with its misses it costs {costs[strict]:,}.",
                misconceptions.threshold_too_costly,
            ),
            _UNUSED,
        ],
        "Work out the total cost of each row of the table.",
        f"At {best:.2f}, the cost is {errors[best][0]} + {miss} × {errors[best][1]} = "
        f"{costs[best]:,}. Each of the others costs far more.",
    )


DRAWS: list[Callable[[Random, Client], Rules | None]] = [_for_a_budget, _for_a_recall, _for_prices]
