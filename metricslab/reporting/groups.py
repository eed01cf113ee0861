"""Each group's rates, and how far each is from the largest group's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.encoding import Label, LabelColumn
from metricslab.core.inputs import Array
from metricslab.core.metrics import false_positive_rate, precision, recall
from metricslab.reporting.estimates import Estimate, of_proportion, of_proportions, summed
from metricslab.reporting.influences import Decisions
from metricslab.reporting.sample import Sample, members_of

# These show how the model treats a group. The other shares differ wherever the groups do.
ERROR_RATES = (recall, false_positive_rate, precision)


@dataclass(frozen=True)
class Group:
    """`gaps` has each metric minus the largest group's, and is empty for that group itself."""

    size: int
    counts: Counts | None  # None with many classes
    metrics: dict[str, Estimate]
    gaps: dict[str, Estimate] = field(default_factory=dict)


def of_each_group(
    made: Decisions, membership: LabelColumn, sample: Sample, *, has_positive: bool
) -> dict[Label, Group]:
    """With many classes, an answer is just right or wrong."""
    measure = _of_decisions if has_positive else _of_answers
    members = members_of(membership.codes, len(membership.classes))
    by_group = {
        label: measure(made, items, sample.take(items))
        for label, items in zip(membership.classes, members, strict=True)
    }
    reference = by_group[largest(by_group)]
    return {
        label: group if group is reference else _with_gaps(group, reference)
        for label, group in by_group.items()
    }


def largest(by_group: Mapping[Label, Group]) -> Label:
    """The group that the others are compared with, since it is the one known best."""
    return max(by_group, key=lambda label: by_group[label].size)


def _of_decisions(made: Decisions, items: Array, sample: Sample) -> Group:
    c = made.outcomes(items=items)
    shares = {"base_rate": c.positives, "share_flagged": c.flagged}
    found = {name: of_proportion(sample.proportion(part, c.total)) for name, part in shares.items()}
    return Group(len(items), summed(c), found | of_proportions(c, sample, *ERROR_RATES))


def _of_answers(made: Decisions, items: Array, sample: Sample) -> Group:
    right = made.truth[items] == made.answers[items]
    accuracy = of_proportion(sample.proportion(right, np.ones_like(right)))
    return Group(len(items), None, {"accuracy": accuracy})


def _with_gaps(group: Group, reference: Group) -> Group:
    def gap(ours: Estimate, theirs: Estimate) -> Estimate:
        interval = ours._proportion.gap_interval(theirs._proportion)
        basis = f"{ours.basis} against {theirs.basis}"
        return Estimate(ours.value - theirs.value, *interval, basis)

    gaps = {name: gap(ours, reference.metrics[name]) for name, ours in group.metrics.items()}
    return replace(group, gaps=gaps)
