"""Find the classes in a column of labels, without sorting the column."""

import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NoReturn

import numpy as np

from metricslab.core.inputs import MAX_COUNT, Array, as_column, is_missing, refuse_missing

Label = str | int
MAX_CLASSES = 1000
_SAMPLE_SIZE = 4 * MAX_CLASSES
_BLOCK_SIZE = 2**16  # items that fit the processor's cache
_CODE = np.uint16


class ScoresAsLabelsError(ValueError):
    """Scores were given where predicted labels belong."""


@dataclass(frozen=True)
class LabelColumn:
    """A column as its sorted classes and, for each item, the index of its class."""

    classes: tuple[Label, ...]
    codes: Array

    def __len__(self) -> int:
        return len(self.codes)

    def has_label(self, label: Label) -> Array:
        """Which items have this label."""
        if label not in self.classes:
            return np.zeros(len(self), dtype=bool)
        return np.equal(self.codes, self.classes.index(label))

    def indices_in(self, labels: Sequence[Label]) -> Array:
        """Each item's place in another list of labels."""
        if tuple(labels[: len(self.classes)]) == self.classes:
            return self.codes
        return np.array([labels.index(label) for label in self.classes], _CODE)[self.codes]


def count_pairs(first: LabelColumn, second: LabelColumn, labels: Sequence[Label]) -> Array:
    """How often each label in one column (row) stands beside each label in another (column)."""
    rows, columns, size = first.indices_in(labels), second.indices_in(labels), len(labels)
    if size == 2:  # three quick counts give all four
        both, in_row, in_column = map(np.count_nonzero, (rows & columns, rows, columns))
        neither = len(rows) - in_row - in_column + both
        return np.array([[neither, in_column - both], [in_row - both, both]])
    table = np.zeros(size * size, dtype=np.int64)
    width = np.min_scalar_type(len(table)).type(size)  # narrow integers multiply faster
    for block in _blocks(len(rows)):
        cells = rows[block] * width + columns[block]
        table += np.bincount(cells, minlength=len(table))
    return table.reshape(size, size)


def _blocks(length: int) -> list[slice]:
    return [slice(start, start + _BLOCK_SIZE) for start in range(0, length, _BLOCK_SIZE)]


def encode(values: Any, name: str) -> LabelColumn:
    """Read a column of labels: all text, or all whole numbers or booleans."""
    column = as_column(values, name)
    if column.dtype.kind == "f":
        column = _whole_numbers(column, name)
    if column.dtype.kind in "biu":
        return _encode_integers(column, name)
    encoded = (_encode_by_search if column.dtype.kind == "U" else _encode_objects)(column, name)
    for label in encoded.classes:
        if not str(label).strip():  # an empty cell, as the csv module reads it
            refuse_missing(name, int(np.argmax(encoded.has_label(label))), repr(label))
    return encoded


def require_few_classes(count: int, name: str) -> None:
    """Refuse an id column before a table is made for it."""
    if count > MAX_CLASSES:
        raise ValueError(
            f"There are more than {MAX_CLASSES:,} different labels in {name}, which is the limit. "
            + (
                "If they are the ids of patients, customers or the like, give them to report as "
                "clusters=."
                if name == "groups"
                else "Is it a column of ids or measurements, and not of classes?"
            )
        )


def _whole_numbers(column: Array, name: str) -> Array:
    with np.errstate(invalid="ignore"):
        whole = column.astype(np.int64)
    differs = whole != column
    if differs.any():
        position = int(np.argmax(differs))
        _refuse_label(column[position], name, position)
    return whole


def _encode_integers(column: Array, name: str) -> LabelColumn:
    """Labels that are close together need no search: each is its distance from the lowest."""
    offsets, ends = np.empty(len(column), _CODE), []
    for block in _blocks(len(column)):
        offsets[block] = items = column[block]
        ends += [items.min(), items.max()]
    low, high = min(ends).item(), max(ends).item()
    if high - low >= _SAMPLE_SIZE:
        return _encode_by_search(column, name)
    # Narrowing wraps round, but a small distance survives it.
    offsets -= np.array(low).astype(_CODE)
    if high - low <= 1:
        return LabelColumn(tuple(sorted({low, high})), offsets)
    present = np.bincount(_sample(offsets), minlength=high - low + 1) > 0
    if not present.all():
        present[offsets] = True
    require_few_classes(int(present.sum()), name)
    classes = tuple(low + offset for offset in np.flatnonzero(present).tolist())
    codes = offsets if present.all() else (np.cumsum(present) - 1).astype(_CODE)[offsets]
    return LabelColumn(classes, codes)


def _sample(column: Array) -> Array:
    return column[:: len(column) // _SAMPLE_SIZE + 1]


def _encode_by_search(column: Array, name: str) -> LabelColumn:
    """Guess the classes from a sample. If some items fit none of them, add theirs and go again."""
    classes, misfits = column[:0], _sample(column)
    codes, fits = np.empty(len(column), _CODE), np.empty(len(column), bool)
    while len(misfits):
        classes = np.union1d(classes, misfits)
        require_few_classes(len(classes), name)
        for block in _blocks(len(column)):
            codes[block] = np.searchsorted(classes[:-1], column[block])
            fits[block] = classes.take(codes[block]) == column[block]
        misfits = column[~fits]
    return LabelColumn(tuple(classes.tolist()), codes)


def _encode_objects(column: Array, name: str) -> LabelColumn:
    """Number the labels as they first appear, a block at a time, then renumber them in order."""
    numbers_of: dict[Label, int] = {}
    codes = np.empty(len(column), _CODE)
    for block in _blocks(len(column)):
        items = column[block].tolist()
        try:
            distinct = dict.fromkeys(items)
        except TypeError:
            raise ValueError(f"{name} must hold one label per item, but holds lists.") from None
        for value in distinct:
            label = _as_label(value)
            if label is None:
                place = next(i for i, item in enumerate(items) if item is value)
                _refuse_label(value, name, block.start + place)
            distinct[value] = numbers_of.setdefault(label, len(numbers_of))
            require_few_classes(len(numbers_of), name)
        codes[block] = np.fromiter(map(distinct.get, items), _CODE)
    seen = LabelColumn(tuple(numbers_of), codes)
    require_one_type(seen.classes, name)
    classes = tuple(sorted(seen.classes))
    return LabelColumn(classes, seen.indices_in(classes))


def _as_label(value: object) -> Label | None:
    if isinstance(value, np.generic) and value.dtype.kind not in "mM":
        value = value.item()
    if isinstance(value, str | int):
        return value
    return int(value) if isinstance(value, float | Decimal) and float(value) % 1 == 0 else None


def _refuse_label(value: object, name: str, position: int) -> NoReturn:
    if is_missing(value):
        refuse_missing(name, position, value)
    rule = "Labels must be text, whole numbers or booleans"
    if not isinstance(value, numbers.Real | Decimal):
        raise TypeError(
            f"{rule}, but {name} holds {value!r:.60} ({type(value).__name__}) at position "
            f"{position}. Convert the column to text first."
        )
    found = f"{name} holds {value} at position {position}"
    if name in ("labels", "groups") or abs(float(value)) > MAX_COUNT:
        raise ValueError(f"{rule}, but {found}. Convert the column to text first.")
    if name == "y_true":
        raise ValueError(
            f"{found}, which is not a class. Give that item a class, or drop it from every column. "
            "If this column holds the scores, note that the true labels are the first argument."
        )
    raise ScoresAsLabelsError(
        f"{found}, which looks like a score, not a label. "
        "Apply a threshold first to turn scores into labels: predict(scores, 0.5)."
    )


def require_one_type(labels: Sequence[Label], name: str, advice: str = "") -> None:
    """Refuse text beside numbers, which would make '1' and 1 two classes."""
    examples = {isinstance(label, str): label for label in labels}
    if len(examples) == 2:
        text, number = examples[True], examples[False]
        raise ValueError(
            f"Text, such as {text!r} (str), is mixed with numbers, such as {number!r} "
            f"({type(number).__name__}), in {name}. Convert them to one type.{advice}"
        )
