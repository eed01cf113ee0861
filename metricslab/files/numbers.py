"""Read numbers as spreadsheets write them: 0.5, 0,5, 50% and 1.234,5."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from metricslab.core.inputs import Array
from metricslab.files.cells import BETWEEN, each_cell

_OTHER_MARK = {".": ",", ",": "."}
_WRITTEN_WITH = {
    mark: re.compile(
        rf"(?P<digits>[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other}\s'’]\d{{3}})+)"
        rf"([{mark}]\d*)?)([eE](?P<power>[+-]?\d{{1,3}}))?\s*(?P<percent>%)?"
    )
    for mark, other in _OTHER_MARK.items()
}
# What cannot be a mark between thousands.
_DECIMAL = {
    mark: re.compile(rf"[{mark}](?:(?<!\d.)|(?<=0.)(?<!\d..)|(?<=\d{{4}}.)|(?!\d{{3}}(?!\d)))")
    for mark in _OTHER_MARK
}


class UnreadableNumberError(ValueError):
    """A cell that is no number, or could be either of two."""

    def __init__(self, cell: str, fault: str) -> None:
        super().__init__(fault)
        self.cell = cell


def readings(cell: str, marks: Iterable[str] = ".,") -> dict[str, float]:
    """The cell's value with each decimal mark that would make it a number."""
    values = {}
    for mark in marks:
        if found := _WRITTEN_WITH[mark].fullmatch(cell.strip().replace("−", "-")):
            digits = re.sub(rf"[^\d{mark}-]", "", found["digits"]).replace(",", ".")
            # Dividing by 100 would leave 57% just short of a threshold of 0.57.
            value = float(f"{digits}e{int(found['power'] or 0) - (2 if found['percent'] else 0)}")
            if math.isfinite(value):
                values[mark] = value
    return values


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_fraction(cell: str) -> bool:
    return any(value % 1 for value in readings(cell).values())


def read_numbers(joined: str, *, usual_mark: str | None) -> Array:
    """A column's values. Its other cells settle whether 1,234 is about one or about a thousand."""
    marks = [mark for mark in _DECIMAL if mark in joined and _DECIMAL[mark].search(joined)]
    mark = marks[0] if len(marks) == 1 else None if marks else usual_mark
    with suppress(ValueError):
        return _all_alike(joined, mark)
    cells = joined.split(BETWEEN)
    has_percents = "%" in joined
    values = {cell: _one(cell, mark, has_percents) for cell in dict.fromkeys(cells)}
    return np.fromiter(map(values.__getitem__, cells), float, len(cells))


def _all_alike(joined: str, mark: str | None) -> Array:
    """The quick way, for a column with nothing between its thousands."""
    rows = joined.count(BETWEEN) + 1
    if "%" in joined and joined.count("%") == rows:
        joined = joined.replace(" %", "%").replace("%", "e-2")
    if any(sign in joined for sign in "_.," if sign != mark):  # float reads 1_0 as ten
        raise ValueError
    values = np.fromiter(map(float, each_cell(joined.replace(",", "."))), float, rows)
    if not np.isfinite(values).all():
        raise ValueError
    return values


def _one(cell: str, mark: str | None, has_percents: bool) -> float:
    values = readings(cell)
    if not values:
        raise UnreadableNumberError(cell, "is not a number. Correct it, or delete the row.")
    low, *others = sorted(set(values.values()), key=abs)
    if others and mark is None:
        raise UnreadableNumberError(
            cell,
            f"could be {low:g} or {others[0]:g}. Save the column with nothing between the "
            "thousands, or with more decimals.",
        )
    value = values.get(mark or "", low)
    if has_percents and "%" not in cell and abs(value) > 1:
        raise UnreadableNumberError(
            cell, "has no percent sign, though other cells do. Write them all in one way."
        )
    return value
