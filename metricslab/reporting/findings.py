"""Compute everything that the input allows."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from metricslab.core.calibration import Reliability
from metricslab.core.confusion import ConfusionMatrix, Counts
from metricslab.core.curves import Sweep, sweep
from metricslab.core.encoding import Label, LabelColumn
from metricslab.core.inputs import Array, outside_unit_range
from metricslab.core.story import Story
from metricslab.reporting import estimates
from metricslab.reporting.comparison import Rival, compare, lead_over_doing_nothing
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.groups import Group, of_each_group
from metricslab.reporting.miscalibration import Bin, examine_calibration
from metricslab.reporting.reading import Model, Truth
from metricslab.reporting.sample import Sample, members_of


@dataclass(frozen=True)
class OutOfRange:
    """The scores that cannot be probabilities."""

    example: str
    count: int
    overshoot: float


@dataclass(frozen=True)
class Clusters:
    """How many there are, and how many have items of each class."""

    count: int
    with_class: dict[Label, int]


@dataclass(frozen=True, eq=False, kw_only=True)
class Findings:
    """What was measured. Whatever the input does not allow is None, or empty."""

    class_sizes: dict[Label, int]  # with a positive class: the negatives, then the positives
    metrics: dict[str, Estimate]
    by_class: dict[Label, dict[str, Estimate]] = field(default_factory=dict)
    by_group: dict[Label, Group] = field(default_factory=dict)
    matrix: ConfusionMatrix | None = None
    positive: Label | None = None
    counts: Counts | None = None
    threshold: float | None = None  # only where the report itself turned scores into predictions
    curve: Sweep | None = None
    reliability: Reliability | None = None
    rival: Rival | None = None
    # For the report's own words.
    _title: str
    _story: Story
    _names: tuple[str, str]  # the model's and the rival's
    _chose_threshold: bool
    _costs: dict[str, float]
    _true_labels: tuple[Label, ...]
    _predicted_labels: tuple[Label, ...]
    _clusters: Clusters | None = None
    _out_of_range: OutOfRange | None = None
    _miscalibrated: Bin | None = None
    _lead: Estimate | None = None  # over doing nothing: in cost if there are costs, or in accuracy

    def _doing_nothing(self, name: str) -> tuple[str, float]:
        """The rule with no skill that does best on a metric, as a noun, and its value."""
        baselines, items = self.metrics[name].baselines, self._story.items
        rule = (min if estimates.is_cost(name) else max)(baselines, key=baselines.__getitem__)
        doing = {"flag nobody": f"flagging no {items}", "flag everybody": f"flagging all {items}"}
        return doing.get(rule, rule.replace("always", "always answering", 1)), baselines[rule]


def examine(
    truth: Truth,
    model: Model,
    rival: Model | None,
    membership: LabelColumn | None,
    sample: Sample,
    costs: dict[str, float],
) -> dict[str, Any]:
    """The fields of `Findings` that are measured."""
    made, has_positive = model.decisions, truth.positive is not None
    comparison = rival and compare(model, rival, sample, costs)
    if sample.clusters is None:
        model = model.with_scores_sorted()
    codes = made.truth if made else np.asarray(model.actual, np.uint8)
    sizes = np.bincount(codes, minlength=len(truth.classes)).tolist()
    found: dict[str, Any] = {
        "class_sizes": dict(zip(truth.classes, sizes, strict=True)),
        "metrics": estimates.of_model(model, sample, costs),
        "counts": model.counts,
        "matrix": made and made.matrix,
        "positive": truth.positive,
        "threshold": model.threshold,
        "rival": comparison,
        "_costs": costs,
        "_true_labels": truth.column.classes,
        "_predicted_labels": model.labels,
    }
    if made and not has_positive:
        found["by_class"] = estimates.of_each_class(made, sample)
    if model.actual is not None and model.scores is not None:
        found |= _of_scores(model.actual, model.scores, sample)
    if made and membership is not None:
        found["by_group"] = of_each_group(made, membership, sample, has_positive=has_positive)
    if sample.clusters is not None:
        members = zip(truth.classes, members_of(codes, len(sizes)), strict=True)
        with_class = {label: len(np.unique(sample.clusters[items])) for label, items in members}
        found["_clusters"] = Clusters(int(sample.clusters.max()) + 1, with_class)
    if made and (costs or sample.clusters is not None):
        found["_lead"] = lead_over_doing_nothing(made, sample, costs)
    return found


def _of_scores(actual: Array, scores: Array, sample: Sample) -> dict[str, Any]:
    curve, outside = sweep(actual, scores), outside_unit_range(scores)
    if len(outside):
        overshoot = max(float(scores.max()) - 1, -float(scores.min()))
        found = OutOfRange(str(scores[outside[0]]), len(outside), overshoot)
        return {"curve": curve, "_out_of_range": found}
    bins, worst = examine_calibration(actual, scores, sample)
    return {"curve": curve, "reliability": bins, "_miscalibrated": worst}
