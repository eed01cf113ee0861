"""Each metric with its counts, its interval, and what doing nothing would score."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from metricslab.core import metrics
from metricslab.core.calibration import brier, log_loss
from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.curves import Sweep, average_precision, roc_auc
from metricslab.core.definitions import Metric, definition_of, name_of
from metricslab.core.inputs import Array
from metricslab.core.uncertainty import auc_interval, wilson_interval
from metricslab.core.wording import counted, quoted
from metricslab.reporting import approximations as approximate

OF_SCORES = {m.__name__: m for m in (roc_auc, average_precision, brier, log_loss)}
_SHARES_OF_ITEMS = {
    "base_rate": "Of all the items, the share that really are positive.",
    "share_flagged": "Of all the items, the share that were flagged.",
}


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval (NaN if there is none), and the counts that it rests on."""

    value: float
    low: float
    high: float
    basis: str = ""
    baselines: dict[str, float] = field(default_factory=dict)


def _function(name: str) -> Any:
    """The metric behind one of a report's keys, without any averaging."""
    return OF_SCORES.get(name) or getattr(metrics, name.removeprefix("macro_"), None)


def title_of(name: str) -> str:
    """What a reader sees for one of a report's keys."""
    if name in _SHARES_OF_ITEMS:
        return name.replace("_", " ")
    return ("macro " if name.startswith("macro_") else "") + name_of(_function(name))


def meaning_of(name: str) -> str:
    """A sentence that says what it measures."""
    if not (definition := definition_of(_function(name))):
        return _SHARES_OF_ITEMS[name]
    if name.startswith("macro_"):
        return f"The mean of each class's {definition.name}, whatever the classes' sizes."
    return definition.meaning


def parts_of(metric: Metric, c: Counts) -> tuple[int, int]:
    """The top and the bottom of a metric that is a fraction."""
    definition = definition_of(metric)
    assert definition is not None
    assert definition.fraction is not None
    return definition.fraction.sums(c)


def _proportion(value: float, part: int, whole: int) -> Estimate:
    return Estimate(value, *wilson_interval(part, whole), f"{part:,} of {whole:,}")


def _proportions(c: Counts, *chosen: Any) -> dict[str, Estimate]:
    return {metric.__name__: _proportion(metric(c), *parts_of(metric, c)) for metric in chosen}


def of_class(c: Counts) -> dict[str, Estimate]:
    """Precision, recall and F1."""
    # F1 = 2J / (1 + J) rises with the proportion J = TP / (TP + FP + FN), so J's interval serves.
    low, high = (2 * j / (1 + j) for j in wilson_interval(c.tp, c.tp + c.fp + c.fn))
    f1 = Estimate(metrics.f1(c), low, high, f"TP {c.tp:,}, FP {c.fp:,}, FN {c.fn:,}")
    return _proportions(c, metrics.precision, metrics.recall) | {"f1": f1}


def of_two_classes(c: Counts) -> dict[str, Estimate]:
    """The metrics of a yes-or-no decision, against flagging nobody and flagging everybody."""
    matrix = ConfusionMatrix([[c.tn, c.fp], [c.fn, c.tp]], [0, 1])
    whole = _of_whole(matrix)
    found = {
        "accuracy": whole.pop("accuracy"),
        **of_class(c),
        **_proportions(c, metrics.specificity, metrics.npv),
        **whole,
    }
    baselines = {
        "flag nobody": Counts(tp=0, fp=0, fn=c.positives, tn=c.negatives),
        "flag everybody": Counts(tp=c.positives, fp=c.negatives, fn=0, tn=0),
    }
    return _with_baselines(found, baselines)


def of_many_classes(matrix: ConfusionMatrix) -> dict[str, Estimate]:
    """The metrics of a whole matrix, against always answering its commonest class."""
    found = _of_whole(matrix)
    averages = {
        "macro_precision": approximate.macro_precision_gradient,
        "macro_f1": approximate.macro_f1_gradient,
    }
    for name, gradient in averages.items():
        found[name] = _average(_metric(name)(matrix), matrix, gradient)
    sizes, table = matrix.table.sum(1), np.zeros_like(matrix.table)
    table[:, sizes.argmax()] = sizes
    name = f"always {quoted(matrix.labels[sizes.argmax()])}"
    return _with_baselines(found, {name: ConfusionMatrix(table, matrix.labels)})


def _of_whole(matrix: ConfusionMatrix) -> dict[str, Estimate]:
    table, mcc = matrix.table, metrics.mcc(matrix)
    mcc_interval = approximate.table_interval(mcc, table, approximate.mcc_gradient, least=-1)
    balanced = metrics.balanced_accuracy(matrix)
    return {
        "accuracy": _proportion(metrics.accuracy(matrix), int(table.trace()), int(table.sum())),
        "balanced_accuracy": _average(balanced, matrix, approximate.macro_recall_gradient),
        "mcc": Estimate(mcc, *mcc_interval, counted(table.sum(), "item")),
    }


def _average(value: float, matrix: ConfusionMatrix, gradient: approximate.Gradient) -> Estimate:
    interval = approximate.table_interval(value, matrix.table, gradient)
    return Estimate(value, *interval, f"mean of {len(matrix.labels):,} classes")


def _metric(name: str) -> Callable[..., Any]:
    metric: Callable[..., Any] = _function(name)
    return partial(metric, average="macro") if name.startswith("macro_") else metric


def _with_baselines(found: dict[str, Estimate], baselines: dict[str, Any]) -> dict[str, Estimate]:
    return {
        name: replace(estimate, baselines={rule: _metric(name)(c) for rule, c in baselines.items()})
        for name, estimate in found.items()
    }


def of_scores(
    actual: Array, scores: Array, curve: Sweep, *, probabilities: bool
) -> dict[str, Estimate]:
    """The metrics of scores, against giving every item the share of positives as its score."""
    positives, negatives = int(actual.sum()), int((~actual).sum())
    low, high = auc_interval(actual, scores)
    ap = average_precision(actual, scores)
    rows = {
        roc_auc: (
            roc_auc(actual, scores),
            # DeLong's interval has no width when the classes do not overlap or all scores tie.
            (low, high) if low < high else approximate.NO_INTERVAL,
            counted(positives * negatives, "pair"),
        ),
        average_precision: (
            ap,
            approximate.average_precision_interval(ap, curve.counts),
            counted(positives, "positive"),
        ),
    }
    if probabilities:
        given_to_truth = np.where(actual, scores, 1 - scores.astype(float))
        with np.errstate(divide="ignore"):
            surprises = -np.log(given_to_truth)
        items = counted(len(actual), "item")
        squares = (1 - given_to_truth) ** 2
        rows[brier] = brier(actual, scores), approximate.mean_interval(squares, most=1), items
        rows[log_loss] = log_loss(actual, scores), approximate.mean_interval(surprises), items
    constant = np.full(len(actual), actual.mean())
    return {
        metric.__name__: Estimate(
            value, *interval, basis, {"one score for all": metric(actual, constant)}
        )
        for metric, (value, interval, basis) in rows.items()
    }
