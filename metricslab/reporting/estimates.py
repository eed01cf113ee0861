"""Each metric with its counts, its interval, and what doing nothing would score."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from metricslab.core import metrics
from metricslab.core.calibration import brier, log_loss
from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.curves import average_precision, roc_auc
from metricslab.core.decisions import total_cost
from metricslab.core.definitions import Metric, definition_of, is_lower_better, name_of
from metricslab.core.encoding import Label
from metricslab.core.influence import Statistic
from metricslab.core.inputs import Array
from metricslab.core.uncertainty import auc_statistic
from metricslab.core.wording import counted, quoted
from metricslab.reporting import influences
from metricslab.reporting.influences import Decisions
from metricslab.reporting.reading import Model
from metricslab.reporting.sample import Proportion, Sample, members_of

OF_RANKING = {roc_auc: auc_statistic, average_precision: influences.of_average_precision}
OF_PROBABILITIES = {brier: influences.of_brier, log_loss: influences.of_log_loss}
OF_SCORES = {metric.__name__: metric for metric in (*OF_RANKING, *OF_PROBABILITIES)}
_GRADIENTS = {
    "balanced_accuracy": influences.macro_recall_gradient,
    "mcc": influences.mcc_gradient,
    "macro_precision": influences.macro_precision_gradient,
    "macro_f1": influences.macro_f1_gradient,
}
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
    _proportion: Proportion = field(default=Proportion(0, 0), repr=False, compare=False)

    @property
    def _excludes_zero(self) -> bool:
        """Whether a difference is more than luck."""
        return self.low > 0 or self.high < 0


def _function(name: str) -> Any:
    """The metric behind one of a report's keys, without any averaging."""
    if name == total_cost.__name__:
        return total_cost
    return OF_SCORES.get(name) or getattr(metrics, name.removeprefix("macro_"), None)


def title_of(name: str) -> str:
    """What a reader sees for one of a report's keys."""
    if name in _SHARES_OF_ITEMS:
        return name.replace("_", " ")
    return ("macro " if name.startswith("macro_") else "") + name_of(_function(name))


def is_cost(name: str) -> bool:
    """Whether lower is better."""
    return is_lower_better(_function(name))


def meaning_of(name: str) -> str:
    """A sentence that says what it measures."""
    if not (definition := definition_of(_function(name))):
        return _SHARES_OF_ITEMS[name]
    if name.startswith("macro_"):
        return f"The mean of each class's {definition.name}, whatever the classes' sizes."
    return definition.meaning


def parts_of(metric: Metric, c: Counts) -> tuple[Any, Any]:
    """The top and the bottom of a metric that is a fraction."""
    definition = definition_of(metric)
    assert definition is not None
    assert definition.fraction is not None
    return definition.fraction.sums(c)


def of_proportion(share: Proportion) -> Estimate:
    basis = f"{share.part:,} of {share.whole:,}"
    return Estimate(share.value, *share.interval(), basis, _proportion=share)


def of_proportions(outcomes: Counts, sample: Sample, *chosen: Any) -> dict[str, Estimate]:
    """From each item's own counts."""
    c = summed(outcomes)
    # The metric's own value says why it is undefined.
    return {
        metric.__name__: replace(
            of_proportion(sample.proportion(*parts_of(metric, outcomes))), value=metric(c)
        )
        for metric in chosen
    }


def summed(outcomes: Counts) -> Counts:
    return Counts(**{name: np.count_nonzero(items) for name, items in vars(outcomes).items()})


def _of_class(outcomes: Counts, sample: Sample) -> dict[str, Estimate]:
    # F1 = 2J / (1 + J) rises with the proportion J = TP / (TP + FP + FN), so J's interval serves.
    jaccard, c = sample.proportion(outcomes.tp, outcomes.flagged + outcomes.fn), summed(outcomes)
    low, high = (2 * j / (1 + j) for j in jaccard.interval())
    f1 = Estimate(metrics.f1(c), low, high, f"TP {c.tp:,}, FP {c.fp:,}, FN {c.fn:,}")
    return of_proportions(outcomes, sample, metrics.precision, metrics.recall) | {"f1": f1}


def of_each_class(made: Decisions, sample: Sample) -> dict[Label, dict[str, Estimate]]:
    """Precision, recall and F1, each from only the items that it concerns."""
    labels, found = made.matrix.labels, {}
    rows, columns = (members_of(codes, len(labels)) for codes in (made.truth, made.answers))
    for place, (label, row, column) in enumerate(zip(labels, rows, columns, strict=True)):
        items = np.append(row, column[made.truth[column] != place])
        found[label] = _of_class(made.outcomes(place, items), sample.take(items))
    return found


def of_model(model: Model, sample: Sample, costs: dict[str, float]) -> dict[str, Estimate]:
    """Every metric that its answers allow."""
    made, actual, scores = model.decisions, model.actual, model.scores
    if actual is None:
        return _of_many_classes(made, sample) if made else {}
    found = _of_two_classes(made, sample, costs) if made else {}
    if scores is not None:
        found |= _of_scores(actual, scores, sample, probabilities=model.has_probabilities)
    return found


def _of_two_classes(
    made: Decisions, sample: Sample, costs: dict[str, float]
) -> dict[str, Estimate]:
    """The metrics of a yes-or-no decision, against flagging nobody and flagging everybody."""
    outcomes = made.outcomes()
    c = summed(outcomes)
    baselines = {
        "flag nobody": Counts(tp=0, fp=0, fn=c.positives, tn=c.negatives),
        "flag everybody": Counts(tp=c.positives, fp=c.negatives, fn=0, tn=0),
    }
    found = {
        **of_proportions(outcomes, sample, metrics.accuracy),
        **_of_class(outcomes, sample),
        **of_proportions(outcomes, sample, metrics.specificity, metrics.npv),
        **_of_table(made, sample, "balanced_accuracy", "mcc"),
    }
    found = _with_baselines(found, baselines)
    if costs:
        cost = partial(total_cost, fp_cost=costs["fp_cost"], fn_cost=costs["fn_cost"])
        statistic = influences.of_cost(outcomes, **costs)
        ends = sample.interval(statistic, influences.cost_interval(statistic))
        of_rules = {rule: cost(counts) for rule, counts in baselines.items()}
        found["total_cost"] = Estimate(cost(c), *ends, f"FP {c.fp:,}, FN {c.fn:,}", of_rules)
    return found


def _of_many_classes(made: Decisions, sample: Sample) -> dict[str, Estimate]:
    """The metrics of a whole matrix, against always answering its commonest class."""
    matrix, right = made.matrix, made.right
    found = {"accuracy": of_proportion(sample.proportion(right, np.ones_like(right)))}
    found |= _of_table(made, sample, *_GRADIENTS)
    sizes, table = matrix.table.sum(1), np.zeros_like(matrix.table)
    table[:, sizes.argmax()] = sizes
    name = f"always {quoted(matrix.labels[sizes.argmax()])}"
    return _with_baselines(found, {name: ConfusionMatrix(table, matrix.labels)})


def table_statistic(made: Decisions, name: str) -> Statistic:
    least = -1 if name == "mcc" else 0
    return influences.of_table(_metric(name)(made.matrix), made, _GRADIENTS[name], least=least)


def _of_table(made: Decisions, sample: Sample, *names: str) -> dict[str, Estimate]:
    items, classes = counted(len(made.truth), "item"), len(made.matrix.labels)
    found = {}
    for name in names:
        statistic = table_statistic(made, name)
        basis = items if name == "mcc" else f"mean of {classes:,} classes"
        found[name] = Estimate(statistic.value, *sample.interval(statistic), basis)
    return found


def _metric(name: str) -> Callable[..., Any]:
    metric: Callable[..., Any] = _function(name)
    return partial(metric, average="macro") if name.startswith("macro_") else metric


def _with_baselines(found: dict[str, Estimate], baselines: dict[str, Any]) -> dict[str, Estimate]:
    return {
        name: replace(estimate, baselines={rule: _metric(name)(c) for rule, c in baselines.items()})
        for name, estimate in found.items()
    }


def _of_scores(
    actual: Array, scores: Array, sample: Sample, *, probabilities: bool
) -> dict[str, Estimate]:
    """The metrics of scores, against giving every item the share of positives as its score."""
    positives, constant = int(actual.sum()), np.full(len(actual), actual.mean())
    bases = {
        roc_auc: counted(positives * (len(actual) - positives), "pair"),
        average_precision: counted(positives, "positive"),
    }
    chosen = OF_RANKING | OF_PROBABILITIES if probabilities else OF_RANKING
    return {
        metric.__name__: Estimate(
            metric(actual, scores),
            *sample.interval(statistic(actual, scores)),
            bases.get(metric, counted(len(actual), "item")),
            {"one score for all": metric(actual, constant)},
        )
        for metric, statistic in chosen.items()
    }
