"""Refuse pandas columns that hold the same rows in different orders. pandas is never imported."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np


def has_index(value: object) -> bool:
    """Whether this is a pandas column or table."""
    return hasattr(value, "iloc")


def require_same_order(columns: Mapping[str, Any]) -> None:
    """Items are matched by position, which would pair each of these rows with a stranger."""
    indexes = {name: column.index for name, column in columns.items() if has_index(column)}
    for first, second in combinations(indexes, 2):
        if _is_reordering(indexes[first], indexes[second]):
            reorder = (
                f"put them in one order: {second}.reindex({first}.index)"
                if indexes[first].is_unique
                else "take both from one data frame"  # a repeated label names no one row
            )
            raise ValueError(
                f"{first} and {second} have the same index labels in different orders, and columns "
                f"are matched by position. If one was sorted or shuffled, {reorder}. "
                f"If the positions do match, drop the index: {second}.to_numpy()."
            )


def _is_reordering(a: Any, b: Any) -> bool:
    if len(a) != len(b) or a.equals(b) or _strays_from(a, b) or _strays_from(b, a):
        return False
    # A number for each label, since labels may be tuples, missing, or impossible to sort.
    of_a, of_b = np.split(a.append(b).factorize()[0], 2)
    return not np.array_equal(of_a, of_b) and np.array_equal(np.sort(of_a), np.sort(of_b))


def _strays_from(index: Any, other: Any) -> bool:
    """A quick answer for the usual pair: a split's labels, beside rows numbered from 0."""
    sample = index[:: len(index) // 50 + 1]
    return type(other).__name__ == "RangeIndex" and any(label not in other for label in sample)
