"""How often each 95% interval holds the true value, and how wide it is on large test sets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
from scipy import special, stats
from sklearn import metrics as sk

import metricslab as ml
from benchmarks import at_most, print_table

TRIALS = 1000
TARGET, WIDEST = 0.92, 1.1
# Positives and negatives.
SIZES = ((10, 10), (10, 200), (50, 950), (400, 1600))
LARGE = (2000, 20_000, 200_000)  # items, of which a fifth are positive
COSTS = {"fp_cost": 1, "fn_cost": 10}


@dataclass(frozen=True)
class Population:
    """Each class's scores are normal, as far apart as gives this AUC."""

    auc: float
    spread: float = 1  # the positives' standard deviation, over the negatives'
    rival: float = 0.75  # the AUC of a second model, whose noise has a correlation of 0.5

    def draw(self, rng: np.random.Generator, truth: np.ndarray) -> np.ndarray:
        """Both models' scores, as probabilities that put the threshold of 0.5 midway."""
        gaps = stats.norm.ppf([[self.auc], [self.rival]]) * np.hypot(1, self.spread)
        noise = (rng.normal(size=len(truth)) + rng.normal(size=(2, len(truth)))) / np.sqrt(2)
        return special.expit(gaps * (truth - 0.5) + noise * np.where(truth, self.spread, 1))


POPULATIONS = [
    Population(auc, spread, rival)
    for (auc, rival), spread in product(((0.8, 0.75), (0.95, 0.8), (0.99, 0.97)), (1, 0.4, 2.5))
]

Intervals = dict[str, tuple[float, float]]


def holds(interval: tuple[float, float], truth: float) -> bool:
    """An undefined interval counts as a miss."""
    return interval[0] <= truth <= interval[1]


def wilson_coverage(n: int, proportion: float) -> float:
    """Exact: the probability of all the counts whose interval holds the proportion."""
    good = [k for k in range(n + 1) if holds(ml.wilson_interval(k, n), proportion)]
    return float(stats.binom.pmf(good, n, proportion).sum())


def true_values(truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """By scikit-learn, on a test set so large that it stands for the population."""
    flagged = scores >= 0.5
    fp, fn = np.mean(flagged & ~truth), np.mean(~flagged & truth)
    of_labels = {
        "accuracy": sk.accuracy_score,
        "precision": sk.precision_score,
        "recall": sk.recall_score,
        "f1": sk.f1_score,
        "specificity": partial(sk.recall_score, pos_label=0),
        "npv": partial(sk.precision_score, pos_label=0),
        "balanced_accuracy": sk.balanced_accuracy_score,
        "mcc": sk.matthews_corrcoef,
    }
    of_scores = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
        "brier": sk.brier_score_loss,
        "log_loss": sk.log_loss,
    }
    return (
        {name: metric(truth, flagged) for name, metric in of_labels.items()}
        | {name: metric(truth, scores) for name, metric in of_scores.items()}
        | {"total_cost": COSTS["fp_cost"] * fp + COSTS["fn_cost"] * fn}  # for one item
    )


def both_true_values(truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    ours, theirs = (true_values(truth, model) for model in scores)
    return ours | {f"{name} gap": ours[name] - theirs[name] for name in ours}


def of_report(truth: np.ndarray, scores: np.ndarray, **options: object) -> Intervals:
    report = ml.report(truth, scores=scores[0], against=scores[1], **COSTS, **options)
    found = report.metrics | {f"{name} gap": gap for name, gap in report.rival.gaps.items()}
    return {
        name: np.divide((e.low, e.high), len(truth) if "cost" in name else 1)
        for name, e in found.items()
    }


def of_functions(truth: np.ndarray, scores: np.ndarray, *, textbook: bool = False) -> Intervals:
    auc, bootstrap = ({"method": m} if textbook else {} for m in ("delong", "percentile"))
    counts = ml.count_outcomes(truth, scores[0] >= 0.5)
    return {
        "roc_auc": ml.auc_interval(truth, scores[0], **auc),
        "roc_auc gap": ml.auc_difference_interval(truth, *scores, **auc),
        **{
            metric.__name__: ml.bootstrap_interval(metric, counts, **bootstrap)
            for metric in (ml.recall, ml.precision, ml.f1, ml.mcc)
        },
    }


def shares_held(found: list[Intervals], true: dict[str, float]) -> dict[str, float]:
    """A test set on which the metric itself is undefined is left out."""
    ends = {name: np.array([one.get(name, (np.nan,) * 2) for one in found]) for name in found[0]}
    defined = {name: both[~np.isnan(both[:, 0])] for name, both in ends.items()}
    return {n: np.mean([holds(one, true[n]) for one in both]) for n, both in defined.items()}


def coverage(
    methods: list[Callable[..., Intervals]],
    population: Population,
    sizes: tuple[int, int],
    trials: int = TRIALS,
) -> list[dict[str, float]]:
    """For each method, on the same seeded test sets."""
    rng, truth = np.random.default_rng(0), np.repeat([True, False], sizes)
    everybody = np.tile(truth, 600_000 // len(truth))
    true = both_true_values(everybody, population.draw(rng, everybody))
    sets = [population.draw(rng, truth) for _ in range(trials)]
    return [shares_held([method(truth, scores) for scores in sets], true) for method in methods]


def width_ratios(population: Population, items: int, trials: int = 10) -> dict[str, float]:
    """The default's mean width over the textbook's, on large test sets."""
    rng, truth = np.random.default_rng(0), np.arange(items) < items / 5
    sets = [population.draw(rng, truth) for _ in range(trials)]
    ours, theirs = ([of_functions(truth, s, textbook=t) for s in sets] for t in (False, True))

    def width(found: list[Intervals], name: str) -> float:
        return float(np.mean([one[name][1] - one[name][0] for one in found]))

    return {name: width(ours, name) / width(theirs, name) for name in ours[0]}


@dataclass(frozen=True)
class Clustered:
    """Clusters of about 20 rows, whose scores share part of their noise."""

    shared: float  # that part of the variance
    truth_per_cluster: bool
    unequal: float = 0  # the standard deviation of the sizes' logarithms
    auc: float = 0.9

    def draw(self, rng: np.random.Generator, count: int) -> tuple[np.ndarray, ...]:
        """The truth, two models' scores and the clusters. About 4 rows in 10 are positive."""
        sizes = np.ceil(20 * rng.lognormal(-(self.unequal**2) / 2, self.unequal, count))
        ids = np.repeat(np.arange(count), sizes.astype(int))
        chance = rng.random(count) < 0.4 if self.truth_per_cluster else rng.beta(2, 3, count)
        truth = rng.random(len(ids)) < chance[ids]
        noise = np.sqrt(self.shared) * rng.normal(size=(3, count))[:, ids]
        noise += np.sqrt(1 - self.shared) * rng.normal(size=(3, len(ids)))
        gaps = stats.norm.ppf([[self.auc], [self.auc - 0.05]]) * np.sqrt(2)
        return truth, special.expit(gaps * (truth - 0.5) + (noise[0] + noise[1:]) / np.sqrt(2)), ids


_PATIENTS = Clustered(0.6, truth_per_cluster=True)
CLUSTERED = {
    "Each row has its own truth": Clustered(0.3, truth_per_cluster=False),
    "One truth for a cluster": _PATIENTS,
    "And very unequal sizes": replace(_PATIENTS, unequal=1),
    "Rows nearly repeated, AUC 0.99": replace(_PATIENTS, shared=0.95, auc=0.99),
}


def cluster_coverage(
    design: Clustered, count: int, trials: int = TRIALS, *, told: bool = True
) -> dict[str, float]:
    """`told` is whether the report is given the clusters."""
    rng = np.random.default_rng(0)
    true = both_true_values(*design.draw(rng, 60_000)[:2])
    sets = (design.draw(rng, count) for _ in range(trials))
    return shares_held(
        [of_report(y, s, clusters=ids if told else None) for y, s, ids in sets], true
    )


_WILSONS = {"accuracy", "precision", "recall", "specificity", "npv", "f1"}
_ROWS: dict[str, tuple[int, Callable[[str], bool]]] = {
    "`auc_interval`": (0, "roc_auc".__eq__),
    'With `method="delong"`': (1, "roc_auc".__eq__),
    "`auc_difference_interval`": (0, "roc_auc gap".__eq__),
    'That with `method="delong"`': (1, "roc_auc gap".__eq__),
    "`bootstrap_interval`": (0, lambda name: "auc" not in name),
    'With `method="percentile"`': (1, lambda name: "auc" not in name),
    "`report`, Wilson's": (2, _WILSONS.__contains__),
    "`report`, the others": (2, lambda name: name not in _WILSONS and "gap" not in name),
    "`report`, against a rival": (2, lambda name: "gap" in name),
}


def _lowest_rows() -> Iterator[list[str]]:
    methods = [of_functions, partial(of_functions, textbook=True), of_report]
    by_size = [[coverage(methods, p, sizes) for p in POPULATIONS] for sizes in SIZES]
    for title, (method, is_meant) in _ROWS.items():
        lowest = [
            min(share for one in found for name, share in one[method].items() if is_meant(name))
            for found in by_size
        ]
        is_met = "" if method == 1 else "yes" if min(lowest) >= TARGET else "NO"
        yield [title, *(f"{share:.1%}" for share in lowest), is_met]


def _widths() -> Iterator[list[str]]:
    """The median and the greatest over the populations. The target is for the largest size."""
    by_size = [[width_ratios(p, items) for p in POPULATIONS] for items in LARGE]
    for name in by_size[0][0]:
        ratios = [[one[name] for one in found] for found in by_size]
        cells = (f"{np.median(of_size):.2f}, {max(of_size):.2f}" for of_size in ratios)
        yield [name, *cells, *at_most(max(ratios[-1]), WIDEST)[1:]]


def _cluster_rows() -> Iterator[list[str]]:
    for title, design in CLUSTERED.items():
        untold = cluster_coverage(design, 30, told=False)
        lowest = [min(cluster_coverage(design, count).values()) for count in (30, 100)]
        cells = (f"{share:.1%}" for share in (min(untold.values()), *lowest))
        yield [title, *cells, "yes" if min(lowest) >= 0.9 else "NO"]


def run() -> None:
    print(f"The lowest coverage, over {len(POPULATIONS)} populations and each row's metrics")
    sizes = [f"{positives} and {negatives:,}" for positives, negatives in SIZES]
    print_table(["Positives and negatives", *sizes, f"At least {TARGET:.0%}"], _lowest_rows())
    print_table(
        ["Width over the textbook's", *map("{:,}".format, LARGE), "Target", "Met"], _widths()
    )
    columns = ["30, without `clusters=`", "30 clusters", "100 clusters", "At least 90%"]
    print_table(["The lowest coverage in a report", *columns], _cluster_rows())
