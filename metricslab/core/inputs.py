"""Turn what callers pass into clean arrays and numbers, or say what is wrong with it."""

import math
import numbers
from collections.abc import Iterator, Mapping, Set, Sized
from decimal import Decimal
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
MAX_COUNT = 10**15  # exact as a float, and far from overflowing an int64
_EXACT_UP_TO = 2**53  # beyond this, floats skip some whole numbers
_RANK = "Ranks keep the order: np.unique(np.array(scores, object), return_inverse=True)[1]."


def as_column(values: Any, name: str) -> Array:
    """One value per item, by position, whatever container they came in."""
    if isinstance(values, str | bytes | Mapping | Set | Iterator):
        raise TypeError(
            f"{name} must be a list, an array or a data-frame column, "
            f"not a {type(values).__name__}."
        )
    column = _as_array(values, name)
    if column.ndim == 0:
        raise TypeError(
            f"{name} must hold one value per item, in a list, an array or a data-frame column, "
            f"not {values!r:.60}."
        )
    if column.dtype.kind in "mM":
        raise TypeError(f"{name} holds dates or times. Convert them to text or numbers first.")
    if column.size == 0:
        raise ValueError(f"{name} is empty: there is nothing to evaluate.")
    if column.shape[1:] == (1,):
        return column[:, 0]
    if column.shape[1:] == (2,):
        raise ValueError(
            f"{name} has two columns, shape {column.shape}. If it comes from predict_proba, "
            f"pass the positive class's column: {name}[:, 1]."
        )
    if column.ndim > 1:
        raise ValueError(
            f"{name} must hold one value per item, but has shape {column.shape}. If it has a "
            "column for each class, take one class's scores with [:, k], or the likeliest class "
            "with .argmax(axis=1). For several labels an item, or all classes' probabilities at "
            'once, use scikit-learn: f1_score(..., average="samples") or log_loss(...).'
        )
    return column


def _as_array(values: Any, name: str) -> Array:
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        refuse_missing(name, int(np.argmax(values.mask)), "masked")
    if not isinstance(values, list | tuple):
        return np.asarray(values)
    # numpy would turn ['1', 1] or ['a', nan] into text and hide the fault.
    kinds = set(map(type, values))
    if kinds == {int} or kinds == {float}:
        try:
            return np.fromiter(values, type(values[0]))
        except OverflowError:  # as floats, huge integers would lose their last digits
            return np.array(values, dtype=object)
    all_numbers = all(issubclass(kind, numbers.Number) for kind in kinds)
    return np.array(values, dtype=None if all_numbers else object)


def require_same_length(**columns: Sized) -> None:
    """Refuse columns that cannot be matched item by item."""
    if len({len(column) for column in columns.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(column)}" for name, column in columns.items())
        raise ValueError(f"The lengths differ: {lengths}. Each item needs one value in each.")


def is_missing(value: object) -> bool:
    """Whether this is None, NaN or one of pandas' markers."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, float | np.floating | Decimal) and math.isnan(value)


def refuse_missing(name: str, position: int, shown: object) -> NoReturn:
    """Name the first gap in a column."""
    raise ValueError(
        f"{name} has a missing value ({shown}) at position {position}, counting from 0. "
        "Fill it in, or drop that item from every column."
    )


def as_scores(values: Any, name: str = "scores") -> Array:
    """Finite floats. Narrow floats stay narrow, so that a float32 0.57 still reaches 0.57."""
    scores = given = as_column(values, name)
    if scores.dtype.kind not in "biuf":
        for position, value in enumerate(scores.tolist()):
            if is_missing(value):
                refuse_missing(name, position, value)
            if not isinstance(value, numbers.Real | Decimal | np.bool_):
                raise ValueError(
                    f"{name} must be numbers, but position {position} holds {value!r:.60} "
                    f"({type(value).__name__}). Convert text to numbers, and check that the "
                    "true labels come before the scores."
                )
    if scores.dtype.kind != "f":
        try:
            scores = scores.astype(float)
        except OverflowError:
            raise ValueError(f"{name} holds a number too large for a float. {_RANK}") from None
    finite = np.isfinite(scores)
    if not finite.all():
        position = int(np.argmin(finite))
        if np.isnan(scores[position]):
            refuse_missing(name, position, "nan")
        raise ValueError(f"{name} has an infinite value at position {position}, counting from 0.")
    if isinstance(values, list | tuple) or given.dtype.kind != "f":
        is_large = max(float(scores.max()), -float(scores.min())) >= _EXACT_UP_TO
        if is_large or given.dtype == object:
            _refuse_false_ties(np.asarray(values, object).ravel(), scores, name)
    return scores


def _refuse_false_ties(given: Array, floats: Array, name: str) -> None:
    """Scores that differ must still differ as floats, or their order is lost."""
    first_as: dict[float, Any] = {}
    for value, rounded in zip(given, floats.tolist(), strict=True):
        exact = value.item() if isinstance(value, np.generic) else value  # numpy compares as floats
        if (twin := first_as.setdefault(rounded, exact)) != exact:
            raise ValueError(
                f"{name} holds {twin} and {exact}, which are too close for floats to tell apart. "
                f"To let them tie, convert them to floats first. {_RANK}"
            )


def outside_unit_range(scores: Array) -> Array:
    """The positions of the scores that cannot be probabilities."""
    return np.flatnonzero((scores < 0) | (scores > 1))


def as_number(value: object, name: str) -> float:
    """One number that is not NaN."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal):
        raise TypeError(f"{name} must be one number, not {value!r:.60}.")
    if math.isnan(value):
        raise ValueError(f"{name} must be a number, not NaN.")
    return float(value)


def as_whole_number(value: object, name: str, *, least: int = 0, most: float = math.inf) -> int:
    """A whole number within bounds."""
    number = as_number(value, name)
    if not (number.is_integer() and least <= number <= most):
        bounds = f"{least} or more" if most == math.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number, {bounds}, not {value}.")
    return int(number)


def as_weight(value: object, name: str) -> float:
    """A cost or a weight: 0 or more, and small enough to square."""
    weight = as_number(value, name)
    if not 0 <= weight <= 1e100:
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value}.")
    return weight


def as_threshold(value: object, scores: Array) -> Any:
    """A threshold in the scores' own precision."""
    threshold = as_number(value, "threshold")
    with np.errstate(over="ignore"):
        narrowed = scores.dtype.type(threshold)
    # Rounded down to 0, a tiny threshold would flag the scores of exactly 0.
    return max(narrowed, np.finfo(scores.dtype).smallest_subnormal) if threshold > 0 else narrowed


def read_only(array: Array) -> Array:
    """Freeze an array, which lets Counts keep it without making a copy."""
    array.flags.writeable = False
    return array
