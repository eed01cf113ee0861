"""Intervals from influence: how far each independent item moves a result.

The squares of the influences add up to the variance. A normal interval with that variance is too
narrow when errors are few, as a small test set often lacks the rare, bad items altogether.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from metricslab.core.inputs import Array
from metricslab.core.normal import Interval, critical_value, outer_ends, wilson_ends


@dataclass(frozen=True, eq=False)
class Statistic:
    """A value and, for each item, its influence and the share of the scale that it could move."""

    value: float
    influence: Array
    reach: Array
    least: float = 0.0
    most: float = 1.0
    severity: float = 1.0  # how much of its reach an unseen item is taken to use

    @cached_property
    def variance(self) -> float:
        return float(self.influence @ self.influence)

    def interval(self, level: float = 0.95) -> Interval:
        """Wilson's, with a continuity correction, for a proportion that has the same variance."""
        scale = self.most - self.least
        share, unseen = (self.value - self.least) / scale, self._unseen_share(level)
        low, high = share - self._fall(unseen) * share, share + unseen * (1 - share)
        if self.variance > 1e-30 * scale**2 and 0 < share < 1:
            n = share * (1 - share) * scale**2 / self.variance
            lows, highs = wilson_ends(np.clip(share * n + np.array([-0.5, 0.5]), 0, n), n, level)
            low, high = outer_ends((low, high), (float(lows[0]), float(highs[1])))
        return self.least + scale * low, self.least + scale * high

    def minus(self, other: "Statistic") -> "Difference":
        """For two models on the same items, whose shared luck cancels."""
        scale = max(self.most, other.most) - self.least
        reach = np.maximum(self.reach, other.reach)
        influence = self.influence - other.influence
        return Difference(self.value - other.value, influence, reach, -scale, scale)

    def _fall(self, unseen: float) -> float:
        """The share of the value that is lost if that share of the items is of the worst kind."""
        return unseen

    def _unseen_share(self, level: float) -> float:
        """The rule of three: up to about 3 in n items can be of a kind that n items do not show."""
        squares = self.reach * self.reach
        n = float(squares.sum() / (squares @ self.reach))  # near the size of the smaller class
        return self.severity * (1 - math.pow(1 - level, 1 / n))


class Difference(Statistic):
    """A statistic whose errors can fall either way."""

    def interval(self, level: float = 0.95) -> Interval:
        """A normal one, with the variance of one more typical disagreement and half of its step."""
        sizes = np.abs(self.influence)
        step = float((sizes * sizes) @ sizes) / self.variance if self.variance else 0.0
        margin = critical_value(level) * math.sqrt(self.variance + step**2) + step / 2
        margin = max(margin, self._unseen_share(level) * self.most)
        return max(self.value - margin, self.least), min(self.value + margin, self.most)
