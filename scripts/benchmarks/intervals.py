"""How often each 95% interval holds the true value, by the size of the test set."""

from collections.abc import Callable

import numpy as np
from scipy import stats

import metricslab as ml
from benchmarks import print_table

SIZES = (25, 50, 100, 250, 2000)
TRIALS = 4000
POSITIVE_SHARE = 0.2
# A fifth of the items are positive; recall is 0.8 and specificity 0.9.
POPULATION = ml.Counts(tp=0.16, fp=0.08, fn=0.04, tn=0.72)


def holds(interval: tuple[float, float], truth: float) -> bool:
    """An undefined interval counts as a miss."""
    return interval[0] <= truth <= interval[1]


def wilson_coverage(n: int, proportion: float) -> float:
    """Exact: the probability of all the counts whose interval holds the proportion."""
    good = [k for k in range(n + 1) if holds(ml.wilson_interval(k, n), proportion)]
    return float(stats.binom.pmf(good, n, proportion).sum())


def bootstrap_coverage(items: int, metric: Callable, trials: int = TRIALS) -> float:
    shares = list(vars(POPULATION).values())
    samples = np.random.default_rng(0).multinomial(items, shares, trials)
    intervals = (
        ml.bootstrap_interval(metric, ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn), seed=trial)
        for trial, (tp, fp, fn, tn) in enumerate(samples, start=1)
    )
    truth = metric(POPULATION)
    return sum(holds(interval, truth) for interval in intervals) / trials


def auc_coverage(items: int, auc: float, trials: int = TRIALS) -> float:
    """Each class's scores are normal, as far apart as gives this AUC."""
    rng, gap = np.random.default_rng(0), np.sqrt(2) * stats.norm.ppf(auc)
    truth = np.arange(items) < items * POSITIVE_SHARE
    intervals = (ml.auc_interval(truth, rng.normal(gap * truth)) for _ in range(trials))
    return sum(holds(interval, auc) for interval in intervals) / trials


def difference_coverage(n1: int, p1: float, n2: int, p2: float, trials: int = TRIALS) -> float:
    rng = np.random.default_rng(0)
    pairs = zip(rng.binomial(n1, p1, trials), rng.binomial(n2, p2, trials), strict=True)
    return sum(holds(ml.difference_interval(k1, n1, k2, n2), p1 - p2) for k1, k2 in pairs) / trials


def auc_difference_coverage(items: int, aucs: tuple[float, float], trials: int = TRIALS) -> float:
    """As `auc_coverage`, for two models whose noise has a correlation of 0.5."""
    rng, gaps = np.random.default_rng(0), np.sqrt(2) * stats.norm.ppf(aucs)
    truth, held = np.arange(items) < items * POSITIVE_SHARE, 0
    for _ in range(trials):
        noise = (rng.normal(size=items) + rng.normal(size=(2, items))) / np.sqrt(2)
        interval = ml.auc_difference_interval(truth, *(gaps[:, None] * truth + noise))
        held += holds(interval, aucs[0] - aucs[1])
    return held / trials


def report_f1_coverage(items: int, trials: int = TRIALS) -> float:
    """On the same test sets as the bootstrap's."""
    samples = np.random.default_rng(0).multinomial(items, list(vars(POPULATION).values()), trials)
    reports = (ml.report(np.repeat([1, 0, 1, 0], n), np.repeat([1, 1, 0, 0], n)) for n in samples)
    found = (report.metrics["f1"] for report in reports)
    return sum(holds((f1.low, f1.high), ml.f1(POPULATION)) for f1 in found) / trials


def run() -> None:
    methods = {
        "Wilson, recall of 0.8": lambda n: wilson_coverage(round(n * POSITIVE_SHARE), 0.8),
        "Bootstrap, recall of 0.8": lambda n: bootstrap_coverage(n, ml.recall),
        "Bootstrap, F1 of 0.73": lambda n: bootstrap_coverage(n, ml.f1),
        "`report`, F1 of 0.73": report_f1_coverage,
        "DeLong, AUC of 0.8": lambda n: auc_coverage(n, 0.8),
        "DeLong, AUC of 0.95": lambda n: auc_coverage(n, 0.95),
        "DeLong, AUC of 0.85 − 0.8": lambda n: auc_difference_coverage(n, (0.85, 0.8)),
        "DeLong, AUC of 0.95 − 0.8": lambda n: auc_difference_coverage(n, (0.95, 0.8)),
        "Newcombe, 0.8 − 0.6": lambda n: difference_coverage(n // 5, 0.8, n - n // 5, 0.6),
        "Newcombe, 0.05 − 0.02": lambda n: difference_coverage(n // 5, 0.05, n - n // 5, 0.02),
    }
    rows = ([name, *(f"{cover(n):.0%}" for n in SIZES)] for name, cover in methods.items())
    print_table(["Items in the test set", *(f"{n:,}" for n in SIZES)], rows)
