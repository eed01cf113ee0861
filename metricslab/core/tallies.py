"""Read the counts that a caller gives, or say what is wrong with them."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from metricslab.core.encoding import Label
from metricslab.core.inputs import MAX_COUNT, Array, read_only
from metricslab.core.labels import spelling


def read_counts(**counts: Any) -> dict[str, Any]:
    """Plain numbers, or arrays of one shape."""
    tallies = {name: _as_tallies(values, name) for name, values in counts.items()}
    if len({tally.shape for tally in tallies.values()}) > 1:
        shapes = ", ".join(f"{name} {tally.shape}" for name, tally in tallies.items())
        raise ValueError(f"The four counts must have equal lengths, but have shapes {shapes}.")
    return {name: tally if tally.ndim else tally.item() for name, tally in tallies.items()}


def read_table(table: Any, labels: Sequence[Label]) -> Array:
    """A square of counts in the order of `labels`. A data frame goes by its own names."""
    size = len(labels)
    rows, columns = (_places(getattr(table, axis, None), labels) for axis in ("index", "columns"))
    if rows is not None and columns is not None:
        counts = _as_tallies(table, "table")
        table = np.zeros((size, size), counts.dtype)  # a crosstab leaves out what never occurs
        table[np.ix_(rows, columns)] = counts
    elif (rows or columns) not in (None, list(range(size))):
        raise ValueError(f"Only one side of the table is named by class. {_NAME_BOTH}")
    shape = table.shape if isinstance(table, np.ndarray) else np.array(table, object).shape
    if shape != (size, size):
        raise ValueError(
            f"{size} labels need a table of {size} rows and {size} columns, not shape {shape}."
        )
    return _as_tallies(table, "table")


_NAME_BOTH = (
    "Name its rows and its columns as labels does, or pass table.to_numpy() with labels in the "
    "order of its rows."
)


def _places(axis: Any, labels: Sequence[Label]) -> list[int] | None:
    """Where a frame's rows or columns belong, if they are named by class."""
    is_numbered = type(axis).__name__ == "RangeIndex" and axis.name is None
    if axis is None or callable(axis) or is_numbered:  # a list's `index` is a method
        return None
    place_of: dict[object, int] = {spelling(label): place for place, label in enumerate(labels)}
    place_of |= {label: place for place, label in enumerate(labels)}
    found = [place_of.get(name, place_of.get(spelling(name))) for name in axis]
    places = [place for place in found if place is not None]
    if places and len(set(places)) < len(found):
        raise ValueError(
            f"The table has the classes {list(axis)!r:.200}, but labels has {list(labels)!r:.200}. "
            + _NAME_BOTH
        )
    return places or None


def _as_tallies(values: Any, name: str) -> Array:
    """Some counts, read-only, and wide enough that adding them cannot overflow."""
    tallies = np.array(values, object) if isinstance(values, list | tuple) else np.asarray(values)
    if tallies.dtype == object and all(isinstance(n, numbers.Real) for n in tallies.flat):
        whole = all(isinstance(n, numbers.Integral) for n in tallies.flat)
    elif tallies.dtype.kind in "iuf":
        whole = tallies.dtype.kind != "f"
    else:
        raise TypeError(f"{name} must hold counts, which are numbers, not {values!r:.60}.")
    if tallies.dtype == object or not whole:
        tallies = tallies.astype(float, copy=False)
    if tallies.size and not (tallies.min() >= 0 and tallies.max() <= MAX_COUNT):
        raise ValueError(f"{name} must hold counts, from 0 to {MAX_COUNT:,}, not {values!r:.60}.")
    # Copy whatever the caller could still change.
    shared = tallies.flags.writeable or not tallies.flags.owndata
    return read_only(tallies.astype(np.int64 if whole else float, copy=shared))
