"""What counts as one piece of evidence: an item, or a whole cluster, such as a patient's rows.

The variance between clusters is what resampling them would show. It is found from the sums of
their items' influences, which takes one pass over the items, and not thousands.
"""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from metricslab.core.influence import Statistic
from metricslab.core.inputs import Array
from metricslab.core.normal import Interval, outer_ends
from metricslab.core.uncertainty import gap_interval, wilson_interval
from metricslab.reporting.influences import of_ratio

NO_INTERVAL = (math.nan, math.nan)


@dataclass(frozen=True, eq=False)
class Proportion:
    """`part` of `whole` items. With clusters, `between` has an entry for each of `clusters`."""

    part: int
    whole: int
    clusters: Array | None = None
    between: Statistic | None = None

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else math.nan

    @property
    def units(self) -> int:
        """How many independent pieces of evidence it rests on."""
        return self.whole if self.clusters is None else len(self.clusters)

    def interval(self, level: float = 0.95) -> Interval:
        """Wilson's, which clusters can only widen."""
        alone = wilson_interval(self.part, self.whole, level=level)
        return outer_ends(alone, self.between.interval(level)) if self.between else alone

    def gap_interval(self, other: "Proportion", level: float = 0.95) -> Interval:
        """Newcombe's, for this minus a proportion of other items."""
        if not (self.whole and other.whole):
            return NO_INTERVAL
        ours, theirs = self.interval(level), other.interval(level)
        return gap_interval(self.value, ours, other.value, theirs, self._correlation(other))

    def _correlation(self, other: "Proportion") -> float:
        """One cluster can have items in both. A chance likeness must not narrow the interval."""
        a, b = self.between, other.between
        if not (a and b and a.variance * b.variance):
            return 0.0
        assert self.clusters is not None
        assert other.clusters is not None
        _, ours, theirs = np.intersect1d(self.clusters, other.clusters, True, return_indices=True)
        products = a.influence[ours] * b.influence[theirs] / math.sqrt(a.variance * b.variance)
        found = float(products.sum())
        return max(found - math.sqrt(products @ products), 0) if found > 0 else found


@dataclass(frozen=True, eq=False)
class Sample:
    """Each item's cluster, by number, or None if the items are independent."""

    clusters: Array | None = field(default=None, repr=False)

    def take(self, items: Array) -> "Sample":
        return self if self.clusters is None else Sample(self.clusters[items])

    def proportion(self, part: Array, whole: Array) -> Proportion:
        """Both say which items count. Those of `part` are among those of `whole`."""
        counts = int(np.count_nonzero(part)), int(np.count_nonzero(whole))
        if self.clusters is None or not counts[1]:
            return Proportion(*counts)
        items = np.flatnonzero(whole)
        clusters, places = np.unique(self.clusters[items], return_inverse=True)
        between = _between_clusters(of_ratio(part[items], whole[items]), places)
        return Proportion(*counts, clusters, between)

    def interval(self, statistic: Statistic, alone: Interval | None = None) -> Interval:
        """`alone` is a better interval for independent items than the statistic's own."""
        if not math.isfinite(statistic.value):
            return NO_INTERVAL
        alone = alone or statistic.interval()
        if self.clusters is None:
            return alone
        return outer_ends(alone, _between_clusters(statistic, self.clusters).interval())


def _between_clusters(statistic: Statistic, clusters: Array) -> Statistic:
    influence, reach, activity = (
        np.bincount(clusters, weights)
        for weights in (statistic.influence, statistic.reach, np.abs(statistic.influence))
    )
    shares = reach / reach.sum()
    # A large cluster pulls the value towards itself, and so hides how unusual it is.
    influence = influence / np.maximum(1 - shares, 1e-9)
    # Where every cluster has its share of the errors, a wholly wrong one is not to be feared.
    used = shares > 0
    spread = float((activity[used] ** 2 / shares[used]).sum())
    evenness = float(activity.sum()) ** 2 / spread if spread > 1e-20 else 0.0
    severity = max(1 - evenness, float(shares @ shares))
    return replace(statistic, influence=influence, reach=reach, severity=severity)


def members_of(codes: Array, count: int) -> list[Array]:
    """The places of the items that have each code, from 0 up."""
    ends = np.cumsum(np.bincount(codes, minlength=count))
    return np.split(np.argsort(codes, kind="stable"), ends[:-1])
