"""Each group's rates, and how far each is from the largest group's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from metricslab.core.confusion import Counts
from metricslab.core.decisions import tally_by_group
from metricslab.core.encoding import Label, LabelColumn
from metricslab.core.inputs import Array
from metricslab.core.metrics import accuracy, false_positive_rate, precision, recall
from metricslab.core.uncertainty import difference_interval, wilson_interval
from metricslab.core.undefined import ratio
from metricslab.reporting.estimates import Estimate, parts_of

Shares = dict[str, tuple[int, int]]  # each as (part, whole)
# These show how the model treats a group. The other shares differ wherever the groups do.
ERROR_RATES = (recall, false_positive_rate, precision)


@dataclass(frozen=True)
class Group:
    """`gaps` has each metric minus the largest group's, and is empty for that group itself."""

    size: int
    counts: Counts | None  # None with many classes
    metrics: dict[str, Estimate]
    gaps: dict[str, Estimate] = field(default_factory=dict)
    _shares: Shares = field(default_factory=dict, repr=False)


def of_decisions(actual: Array, flagged: Array, membership: LabelColumn) -> dict[Label, Group]:
    """For a yes-or-no decision."""
    found = {}
    for label, c in tally_by_group(actual, flagged, membership).items():
        shares = {"base_rate": (c.positives, c.total), "share_flagged": (c.flagged, c.total)}
        shares |= {metric.__name__: parts_of(metric, c) for metric in ERROR_RATES}
        found[label] = _group(c.total, c, shares)
    return _with_gaps(found)


def of_answers(right: Array, membership: LabelColumn) -> dict[Label, Group]:
    """For many classes, where an answer is just right or wrong."""
    tallies = tally_by_group(right, right, membership).items()
    return _with_gaps(
        {g: _group(c.total, None, {accuracy.__name__: (c.tp, c.total)}) for g, c in tallies}
    )


def largest(by_group: Mapping[Label, Group]) -> Label:
    """The group that the others are compared with, since it is the one known best."""
    return max(by_group, key=lambda label: by_group[label].size)


def _group(size: int, counts: Counts | None, shares: Shares) -> Group:
    metrics = {
        name: Estimate(float(ratio(k, n)), *wilson_interval(k, n), f"{k:,} of {n:,}")
        for name, (k, n) in shares.items()
    }
    return Group(size, counts, metrics, _shares=shares)


def _with_gaps(by_group: dict[Label, Group]) -> dict[Label, Group]:
    reference = by_group[largest(by_group)]

    def gap(group: Group, name: str) -> Estimate:
        ours, theirs = group.metrics[name], reference.metrics[name]
        interval = difference_interval(*group._shares[name], *reference._shares[name])
        return Estimate(
            ours.value - theirs.value, *interval, f"{ours.basis} against {theirs.basis}"
        )

    return {
        label: replace(
            group, gaps={} if group is reference else {n: gap(group, n) for n in group.metrics}
        )
        for label, group in by_group.items()
    }
