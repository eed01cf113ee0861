"""Read a column of classes, groups or ids. A label is text, but 1.0 is 1 and TRUE is true."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np

from metricslab.core.encoding import Label
from metricslab.core.inputs import Array
from metricslab.files.cells import each_cell
from metricslab.files.column import Column
from metricslab.files.messages import visible

# As Excel writes them in English, German, French, Spanish, Portuguese, Italian and Dutch.
_TRUE = {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
_FALSE = {"false", "falsch", "faux", "falso", "onwaar"}
_MISSING = re.compile(r"|n/?a|nan|null|<na>|\\n|\?|#(n/a|nv|[a-z/0]+[!?])", re.IGNORECASE)
_SHORT = 16  # characters, which is enough for any label that is a number
_WHOLE = re.compile(r"\+?(0|-?[1-9][0-9]{0,14})([.,](0|00|0{4,})|\.000)?(e\+00)?")


def is_missing(cell: str) -> bool:
    """Whether this is empty, or what some program writes for no value."""
    return bool(_MISSING.fullmatch(cell.strip()))


def label_of(cell: str) -> Label:
    """What a cell stands for. 007 stays text, since as a number it would be shown otherwise."""
    text = cell.strip()
    if text.lower() in _TRUE or text.lower() in _FALSE:
        return text.lower() in _TRUE
    whole = _WHOLE.fullmatch(text.replace("−", "-"))
    return int(whole[1]) if whole else visible(text)


@dataclass(frozen=True)
class Labels:
    """A column's different cells, the label of each, and which of them each row holds."""

    column: Column
    of_cell: dict[str, Label]
    codes: Array

    @property
    def typed(self) -> dict[Label, str]:
        """Each label as the file first writes it."""
        return {label: visible(cell.strip()) for cell, label in reversed(self.of_cell.items())}

    def fault(self, is_wrong: Callable[[Label], bool], what: str) -> str:
        """A sentence on the first row with a wrong label."""
        return self.column.fault(lambda cell: is_wrong(self.of_cell[cell]), what)

    def values(self, passed_as: Mapping[Label, Label]) -> Array:
        """A value for each row."""
        values = [passed_as[label] for label in self.of_cell.values()]
        # Text of a fixed width is quicker, but gives every row the room of the longest label.
        is_long = max(len(str(value)) for value in values) > _SHORT
        return np.array(values, object if is_long else None)[self.codes]


def number_cells(column: Column) -> tuple[list[str], Array]:
    """The different cells, and each row's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, each_cell(column.joined)), np.int32)
    return list(places), codes


def refuse_missing(column: Column, cells: Collection[str]) -> None:
    if any(map(_MISSING.fullmatch, map(str.strip, cells))):
        raise ValueError(
            column.fault(
                is_missing,
                "marks a missing value. Fill it in or delete the row; if it is a real label, "
                "rename it.",
            )
        )


def passed_as(typed: Mapping[Label, str]) -> dict[Label, Label]:
    """The labels in one type, as the library needs them: all text, unless none is."""
    if any(isinstance(label, str) for label in typed):
        return dict(typed)
    if all(isinstance(label, bool) for label in typed):
        return {label: label for label in typed}
    return {label: int(label) for label in typed}
