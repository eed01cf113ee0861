"""The core against scikit-learn, with input checking included; its growth; its import."""

import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from typing import Any

import numpy as np
from sklearn import metrics as sk

import metricslab as ml
from benchmarks import at_least, at_most, best_time, print_table

MILLION = 1_000_000
NAMES = ["ok", "fraud", "refund", "chargeback", "test", "duplicate", "void", "late", "gift", "held"]
# Ten times the rows is 11.7 times the work for a sort, and large arrays cost more to allocate.
TIME_GROWTH, MEMORY_GROWTH = 15, 10.5

Columns = tuple[Any, Any]
Row = tuple[object, ...]


def labels(rows: int, classes: int = 2, dtype: type | None = None) -> Columns:
    """Equally common classes, and predictions of which a fifth are guesses."""
    rng = np.random.default_rng(0)
    truth = rng.integers(classes, size=rows)
    predicted = np.where(rng.random(rows) < 0.8, truth, rng.integers(classes, size=rows))
    if dtype is None:
        return truth, predicted
    names = np.array(NAMES[:classes])
    # Going through numpy text makes each item an object of its own, which is the slower case.
    return names[truth].astype(dtype), names[predicted].astype(dtype)


def scored(rows: int, share: float, decimals: int) -> Columns:
    """A share of positives, and probabilities rounded to so many decimals."""
    rng = np.random.default_rng(0)
    truth = (rng.random(rows) < share).astype(int)
    return truth, np.round(1 / (1 + np.exp(-rng.normal(truth))), decimals)


def works(rows: int) -> Iterator[tuple[str, Callable, Callable, Columns, int]]:
    """Each piece of work: its name, our function, scikit-learn's, the data and the target."""
    matrices = ml.confusion_matrix, sk.confusion_matrix
    yield "`count_outcomes`, 2 classes", ml.count_outcomes, sk.confusion_matrix, labels(rows), 25
    yield "`confusion_matrix`, 2 classes", *matrices, labels(rows), 25
    yield "`confusion_matrix`, 10 classes", *matrices, labels(rows, 10), 15
    for kind, dtype in (("numpy text", str), ("text objects", object)):
        for classes in (2, 10):
            name = f"`confusion_matrix`, {classes} classes of {kind}"
            yield name, *matrices, labels(rows, classes, dtype), 6
    for share, decimals in ((0.5, 15), (0.05, 15), (0.5, 2)):
        data = scored(rows, share, decimals)
        mix = f"{share:.0%} positive" + (", scores to 2 decimals" if decimals == 2 else "")
        yield f"`roc_auc`, {mix}", ml.roc_auc, sk.roc_auc_score, data, 8
        yield f"`sweep`, {mix}", ml.sweep, sk.confusion_matrix_at_thresholds, data, 3
        name = f"`average_precision`, {mix}"
        yield name, ml.average_precision, sk.average_precision_score, data, 3


def race(name: str, ours: Callable, theirs: Callable, data: Columns, target: int) -> Row:
    our_time, their_time = best_time(partial(ours, *data)), best_time(partial(theirs, *data))
    times = f"{our_time * 1000:,.2f}", f"{their_time * 1000:,.0f}"
    return name, *times, *at_least(their_time / our_time, target)


def f1_interval(truth: Any, predicted: Any) -> Any:
    return ml.bootstrap_interval(ml.f1, ml.count_outcomes(truth, predicted), draws=2000)


def f1_interval_by_resampling(truth: Any, predicted: Any) -> Any:
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(truth), size=len(truth)) for _ in range(2000))
    return np.quantile([sk.f1_score(truth[i], predicted[i]) for i in draws], [0.025, 0.975])


def paired_interval(truth: Any, models: Any) -> Any:
    return ml.auc_difference_interval(truth, *models)


def two_aucs(truth: Any, models: Any) -> Any:
    return [sk.roc_auc_score(truth, scores) for scores in models]


def races_on_arrays() -> Iterator[Row]:
    for work in works(MILLION):
        yield race(*work)
    truth, scores = scored(MILLION, 0.5, 15)
    pair = truth, (scores, scores + np.random.default_rng(1).normal(0, 0.1, MILLION))
    yield race("`auc_difference_interval`, against two AUCs", paired_interval, two_aucs, pair, 1)
    name = "`bootstrap_interval` of F1, 2,000 draws on 10,000 rows"
    yield race(name, f1_interval, f1_interval_by_resampling, labels(10_000), 1000)


def races_on_lists() -> Iterator[Row]:
    for name, ours, theirs, (first, second), _ in works(MILLION):
        if "numpy text" not in name:
            yield race(name, ours, theirs, (first.tolist(), second.tolist()), 1)


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def grow(name: str, ours: Callable, data: Columns) -> Row:
    # Taking the tenths in turn keeps them out of the processor's cache, as the whole is.
    tenths = list(zip(*(np.split(column, 10) for column in data), strict=True))
    tenth_time = best_time(lambda: deque(starmap(ours, tenths), maxlen=0)) / 10
    time_growth = best_time(partial(ours, *data)) / tenth_time
    peak, tenth_peak = peak_bytes(partial(ours, *data)), peak_bytes(partial(ours, *tenths[0]))
    memory = f"{peak / 1e6:,.0f}", *at_most(peak / tenth_peak, MEMORY_GROWTH)
    return name, *at_most(time_growth, TIME_GROWTH), *memory


def growth() -> Iterator[Row]:
    for name, ours, _, data, _ in works(10 * MILLION):
        yield grow(name, ours, data)


def import_time() -> Row:
    """Each fresh process times numpy, then what metricslab adds to it."""
    code = (
        "from time import perf_counter as now; start = now(); import numpy; "
        "print(now() - start); import metricslab; print(now() - start)"
    )
    with tempfile.TemporaryDirectory() as cache:
        # After the first run, both import from compiled bytecode, as they do once installed.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        runs = [subprocess.check_output([sys.executable, "-c", code], env=env) for _ in range(16)]
    numpy, ours = np.array([run.decode().split() for run in runs[1:]], float).T * 1000
    times = f"{np.median(ours):.0f}", f"{np.median(numpy):.0f}"
    return "`import metricslab`", *times, *at_most(np.median(ours / numpy), 1.5)


def run() -> None:
    columns = ["metricslab (ms)", "scikit-learn (ms)", "Faster by", "Target", "Met"]
    print_table(["Arrays of a million rows", *columns], races_on_arrays())
    print_table(["Lists of a million rows", *columns], races_on_lists())
    columns = ["Time", "Target", "Met", "Peak (MB)", "Peak memory", "Target", "Met"]
    print_table(["Ten million rows against one million", *columns], growth())
    columns = ["metricslab (ms)", "numpy (ms)", "Ratio", "Target", "Met"]
    print_table(["A fresh process, median of 15", *columns], [import_time()])
