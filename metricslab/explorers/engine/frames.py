"""The table of frames.

A frame is one setting of all the controls. A column holds a value for every frame: it is an
array with one axis per control, of length 1 along the controls that do not affect it. So numpy's
broadcasting combines columns, and anything that is not an array is the same in every frame.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from metricslab.core.inputs import Array
from metricslab.core.wording import figure

Column = Any
_PLAIN = {str, int, bool, type(None)}
_FLOATS, _SEQUENCES = (float, np.floating), (list, tuple)  # a union is slow to build for each value


def each(function: Callable[..., Any], *columns: Column) -> Array:
    """The column of a function's results, which may be text or tuples as well as numbers."""
    arrays = np.broadcast_arrays(*columns)
    results = np.empty(arrays[0].size, dtype=object)
    for place, arguments in enumerate(zip(*(a.ravel().tolist() for a in arrays), strict=True)):
        results[place] = function(*arguments)
    return results.reshape(arrays[0].shape)


def written(value: float, style: Callable[[float], str] = figure) -> str:
    """A number in one of `core.wording`'s styles, with a dash if it is undefined."""
    text = "–" if math.isnan(value) else "-∞"[value > 0 :] if math.isinf(value) else style(value)
    return text.replace("-", "−")


def formatted(column: Column, style: Callable[[float], str] = figure) -> Array:
    """A column of numbers, each written."""
    return each(cache(partial(written, style=style)), column)


def pick(column: Column, frame: Sequence[int]) -> Any:
    """A column's value in one frame."""
    if not isinstance(column, np.ndarray):
        return column
    return column[tuple(frame[axis] if n > 1 else 0 for axis, n in enumerate(column.shape))]


def packed(value: Any) -> Any:
    """Lists, dicts and columns as JSON values, as small as they can be made."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, _FLOATS):
        return _rounded(float(value))
    if isinstance(value, np.ndarray):
        return _packed_column(value)
    if isinstance(value, dict):
        return {key: packed(item) for key, item in value.items()}
    if isinstance(value, _SEQUENCES):
        return [packed(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _rounded(number: float) -> float | None:
    """Numbers are pixels and opacities by now: whatever is read has become text."""
    steps = 100 if -2 < number < 2 else 10
    return round(number * steps) / steps if math.isfinite(number * steps) else None


def _packed_column(column: Array) -> Any:
    for axis, length in enumerate(column.shape):
        if 1 < length < column.size and (column == (first := column.take([0], axis))).all():
            column = first
    values = column.ravel().tolist()
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    if len(places) == 1:
        return packed(values[0])
    if 2 * len(places) > len(values):
        return {"axes": column.shape, "values": packed(values)}
    index = [places[value] for value in values]
    return {"axes": column.shape, "values": packed(list(places)), "index": index}
