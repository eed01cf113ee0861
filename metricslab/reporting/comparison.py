"""Two models on the same items. Each difference is paired, so that their shared luck cancels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.encoding import Label
from metricslab.core.influence import Statistic
from metricslab.core.metrics import f1, precision, recall, specificity
from metricslab.reporting import estimates, influences
from metricslab.reporting.estimates import Estimate
from metricslab.reporting.influences import Decisions
from metricslab.reporting.reading import Model
from metricslab.reporting.sample import Sample


@dataclass(frozen=True)
class Rival:
    """`gaps` has the model's metrics minus the rival's, where both have them."""

    metrics: dict[str, Estimate]
    gaps: dict[str, Estimate]
    counts: Counts | None
    threshold: float | None
    labels: tuple[Label, ...]  # with many classes, those that it answered


def compare(model: Model, rival: Model, sample: Sample, costs: dict[str, float]) -> Rival:
    gaps = {}
    for name, ours, theirs in _pairs(model, rival, costs):
        difference = ours.minus(theirs)
        gaps[name] = Estimate(difference.value, *sample.interval(difference))
    return Rival(
        estimates.of_model(rival, sample, costs), gaps, rival.counts, rival.threshold, rival.labels
    )


def lead_over_doing_nothing(made: Decisions, sample: Sample, costs: dict[str, float]) -> Estimate:
    """What is saved or, with no costs, gained in accuracy. It is paired, as with a rival."""
    sizes = made.matrix.table.sum(1)
    weights = (costs["fp_cost"], costs["fn_cost"]) if costs else 1
    idle = replace(made, answers=np.full_like(made.answers, np.argmax(sizes * weights)))
    if not costs:
        lead = influences.of_mean(made.right, 1).minus(influences.of_mean(idle.right, 1))
        return Estimate(lead.value, *sample.interval(lead))
    theirs, ours = (influences.of_cost(rule.outcomes(), **costs) for rule in (idle, made))
    low, high = sample.interval(saving := theirs.minus(ours))
    # No more can be saved than doing nothing could cost.
    errors = sample.proportion(~idle.right, np.ones_like(idle.right)).interval()[1] * sizes.sum()
    most = errors * costs["fp_cost" if idle.answers[0] else "fn_cost"]
    return Estimate(saving.value, low, min(high, most))


def _pairs(
    model: Model, rival: Model, costs: dict[str, float]
) -> Iterator[tuple[str, Statistic, Statistic]]:
    if model.decisions and rival.decisions:
        both = (
            _of_decisions(made, costs, has_positive=model.actual is not None)
            for made in (model.decisions, rival.decisions)
        )
        for (name, ours), (_, theirs) in zip(*both, strict=True):
            yield name, ours, theirs
    if not (model.actual is None or model.scores is None or rival.scores is None):
        are_probabilities = model.has_probabilities and rival.has_probabilities
        chosen = estimates.OF_RANKING | (estimates.OF_PROBABILITIES if are_probabilities else {})
        for metric, statistic in chosen.items():
            ours, theirs = (statistic(model.actual, s) for s in (model.scores, rival.scores))
            if np.isfinite([ours.value, theirs.value]).all():
                yield metric.__name__, ours, theirs


def _of_decisions(
    made: Decisions, costs: dict[str, float], *, has_positive: bool
) -> Iterator[tuple[str, Statistic]]:
    yield "accuracy", influences.of_mean(made.right, most=1)
    yield "balanced_accuracy", estimates.table_statistic(made, "balanced_accuracy")
    if not has_positive:
        yield "macro_f1", estimates.table_statistic(made, "macro_f1")
        return
    outcomes = made.outcomes()
    for metric in (precision, recall, f1, specificity):
        yield metric.__name__, influences.of_ratio(*estimates.parts_of(metric, outcomes))
    if costs:
        yield "total_cost", influences.of_cost(outcomes, **costs)
