"""How often each of the report's cautions fires, on models that are sound and on faulty ones."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from scipy.special import expit, logit

import metricslab as ml
from benchmarks import print_table
from metricslab.reporting import Report

SIZES = (200, 2000, 20_000)
BASE_RATES = (0.01, 0.1, 0.4)
TRIALS = 400

Model = Callable[[np.random.Generator, int, float], Report]


def forecasts(rng, size, base_rate, separation=3.0):
    """The truth, and the true log odds when each class's evidence is normal."""
    truth = rng.random(size) < base_rate
    evidence = rng.normal(separation * (truth - 0.5))
    return truth, logit(base_rate) + separation * evidence


def scored(rng, size, base_rate, *, separation=3.0, slope=1.0, odds=1.0):
    truth, log_odds = forecasts(rng, size, base_rate, separation)
    return ml.report(truth, scores=expit(slope * log_odds + np.log(odds)))


def unskilled(rng, size, base_rate):
    return ml.report(rng.random(size) < base_rate, scores=rng.normal(size=size), threshold=0)


def level_with_baseline(rng, size, base_rate):
    """Half of its flags are right, so it is exactly as accurate as flagging nobody."""
    truth = rng.random(size) < base_rate
    chance = np.where(truth, 0.5, 0.5 * base_rate / (1 - base_rate))
    return ml.report(truth, rng.random(size) < chance)


def five_classes(rng, size, base_rate, *, last_recall=0.8):
    """The base rate is the last class's share. The others have a recall of 0.8."""
    truth = rng.choice(5, size, p=[(1 - base_rate) / 4] * 4 + [base_rate])
    right = rng.random(size) < np.where(truth == 4, last_recall, 0.8)
    return ml.report(truth, np.where(right, truth, (truth + rng.integers(1, 5, size)) % 5))


def three_groups(rng, size, base_rate, *, last_recall=0.8):
    """Groups of 50%, 30% and 20%, with a false positive rate of 0.05 and a recall of 0.8."""
    truth, groups = rng.random(size) < base_rate, rng.choice(3, size, p=[0.5, 0.3, 0.2])
    chance = np.where(truth, np.where(groups == 2, last_recall, 0.8), 0.05)
    return ml.report(truth, rng.random(size) < chance, groups=groups)


SOUND: dict[str, Model] = {
    "Calibrated, AUC 0.98": scored,
    "Calibrated, AUC 0.86": partial(scored, separation=1.5),
    "Five classes, each with recall 0.8": five_classes,
    "Three groups, treated alike": three_groups,
}
# Each with the cautions that would warn of its fault.
FAULTY: dict[str, tuple[Model, set[str]]] = {
    "Odds 3 times too high": (partial(scored, separation=1.5, odds=3), {"miscalibrated"}),
    "Odds 3 times too low": (partial(scored, separation=1.5, odds=1 / 3), {"miscalibrated"}),
    "Overconfident: log odds doubled": (
        partial(scored, separation=1.5, slope=2),
        {"miscalibrated"},
    ),
    "Scores with no skill": (unskilled, {"ranking may be luck", "ranks backwards", "one class"}),
    "The other class's scores": (partial(scored, slope=-1), {"ranks backwards"}),
    "As accurate as flagging nobody": (
        level_with_baseline,
        {"no lead", "lead may be luck", "one class"},
    ),
    "One class of five has recall 0.02": (
        partial(five_classes, last_recall=0.02),
        {"class not found", "class never predicted"},
    ),
    "One group of three has recall 0.5": (
        partial(three_groups, last_recall=0.5),
        {"gap between groups"},
    ),
}
# On a sound model these would be untrue. The others say how little the test set can show.
ACCUSATIONS = {
    *("miscalibrated", "ranks backwards", "worse than chance", "gap between groups"),
    *("weak small classes", "too good", "certain and wrong", "scores as predictions"),
}


def kinds_fired(model: Model, size: int, base_rate: float, trials: int = TRIALS) -> list[set[str]]:
    """The kinds of caution in each of some seeded reports."""
    rng = np.random.default_rng(0)
    return [{c.kind for c in model(rng, size, base_rate).cautions} for _ in range(trials)]


def share_with(kinds: Iterable[str], reports: list[set[str]]) -> float:
    """The share of reports that have any of these cautions."""
    return float(np.mean([not fired.isdisjoint(kinds) for fired in reports]))


def simulate(model: Model) -> list[list[list[set[str]]]]:
    return [[kinds_fired(model, size, rate) for rate in BASE_RATES] for size in SIZES]


def cells(kinds: Iterable[str], results: list[list[list[set[str]]]]) -> list[str]:
    return [" / ".join(f"{100 * share_with(kinds, r):.0f}" for r in row) for row in results]


def run() -> None:
    print("Per cent of reports, at base rates of " + " / ".join(f"{r:.0%}" for r in BASE_RATES))
    sizes = [f"{size:,} items" for size in SIZES]
    print_table(
        ["Faulty model: warned of", *sizes],
        ([name, *cells(kinds, simulate(model))] for name, (model, kinds) in FAULTY.items()),
    )
    sound = {name: simulate(model) for name, model in SOUND.items()}
    rows = ([name, *cells(ACCUSATIONS, results)] for name, results in sound.items())
    print_table(["Sound model: accused", *sizes], rows)
    rows = (
        [name, kind, *cells({kind}, results)]
        for name, results in sound.items()
        for kind in sorted({k for row in results for r in row for ks in r for k in ks})
    )
    print_table(["Sound model", "Every caution that fired", *sizes], rows)
