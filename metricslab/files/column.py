"""One column of a file, which can name the line of any cell."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from metricslab.core.inputs import Array
from metricslab.files.cells import BETWEEN, each_cell
from metricslab.files.messages import excerpt, shown, visible
from metricslab.files.numbers import UnreadableNumberError, is_number, read_numbers

FEW_LABELS = 20
_EXAMPLES, _FIRST_ROWS = 3, 200


@dataclass(frozen=True, eq=False)
class Column:
    """A name, the cells joined, and the line of each."""

    name: str
    joined: str = field(repr=False)
    lines: Array = field(repr=False)
    usual_mark: str | None = field(repr=False)  # the decimal mark, where the cells leave it open

    def cells(self) -> list[str]:
        return self.joined.split(BETWEEN)

    @cached_property
    def _first_texts(self) -> list[str]:
        cells = self.joined.split(BETWEEN, _FIRST_ROWS)[:_FIRST_ROWS]
        return list(filter(None, dict.fromkeys(map(str.strip, cells))))

    @property
    def examples(self) -> list[str]:
        """The first few different cells, cut short."""
        return [excerpt(text) for text in self._first_texts[:_EXAMPLES]]

    @cached_property
    def labels(self) -> list[str] | None:
        """The different texts in order, if there are few."""
        if len(self._first_texts) > FEW_LABELS:
            return None
        texts = set(map(str.strip, set(each_cell(self.joined)))) - {""}
        return sorted(set(map(visible, texts))) if len(texts) <= FEW_LABELS else None

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it mostly starts with numbers, so that a stray cell is named once it is used."""
        return 2 * sum(map(is_number, self._first_texts)) > len(self._first_texts)

    def numbers(self) -> Array:
        """Every cell as a number."""
        try:
            return read_numbers(self.joined, usual_mark=self.usual_mark)
        except UnreadableNumberError as error:
            fault = self.fault(error.cell.__eq__, str(error))
        raise ValueError(fault)

    def fault(self, is_wrong: Callable[[str], bool], what: str) -> str:
        """A sentence on the first wrong cell, of which there must be one."""
        cells = self.cells()
        cell = next(filter(is_wrong, dict.fromkeys(cells)))
        place = f"Line {self.lines[cells.index(cell)]}, column {shown(self.name)}"
        if cell.strip():
            return f"{place}: {shown(cell)} {what}"
        more = sum(not cell.strip() for cell in cells) - 1
        others = f", like {more:,} more in that column" if more else ""
        return f"{place}: the cell is empty{others}. Fill it in, or delete the row."


@dataclass(frozen=True, eq=False)
class Named:
    """A model's answers with their column's name, which is what a report calls the model."""

    name: str
    values: Array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype, copy=copy)

    def __len__(self) -> int:
        return len(self.values)
