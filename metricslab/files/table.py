"""Gather the rows under the header into columns. What is left out is noted, or else refused."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from metricslab.core.wording import counted
from metricslab.files.cells import BETWEEN
from metricslab.files.column import Column
from metricslab.files.dialect import DECLARATION, separator_of
from metricslab.files.header import column_names, find_header
from metricslab.files.messages import line_numbers, shown
from metricslab.files.numbers import is_number
from metricslab.files.rows import Block, Grid, Row, filled, stretches_of

_FIRST_ROWS, _LAST_ROWS = 60, 10
_TOTAL = re.compile(
    r"((grand )?totals?|totale|totaal|sum|summe|gesamt(ergebnis)?|all|overall|mean|average):?",
    re.IGNORECASE,
)
_EMPTY_CELL = re.compile(rf"{BETWEEN}\s*{BETWEEN}")
_REMARK = re.compile(r"\s|^\W+$")  # several words, or a rule


def read_table(text: str) -> tuple[list[Column], list[str]]:
    """The columns, and notes on what was skipped."""
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    separator = separator_of(text)
    if '"' in text and '" ' in text:  # the csv module refuses spaces after a quoted cell
        text = re.sub(f'" +(?=[{re.escape(separator)}\n]|$)', '"', text)
    notes: list[str] = []
    stretches = stretches_of(text, separator, notes)
    start, stretches = _first_rows(stretches, after=1 if DECLARATION.match(text) else 0)
    lines, rows = list(start), list(start.values())
    place = find_header(rows)
    if place:
        title = shown(*(" ".join(filled(row)) for row in rows[:place]))
        notes.append(f"Skipped {line_numbers(lines[:place])}, above the column names: {title}.")
    body = _Body(rows[place], lines[place], rows[place + 1 :], separator)
    for stretch in stretches:
        if isinstance(stretch, Grid):
            body.add_grid(stretch)
        else:
            body.add(*stretch)
    return body.finish(notes), notes


def _first_rows(
    stretches: Iterator[Block | Grid], after: int
) -> tuple[dict[int, Row], Iterator[Block | Grid]]:
    """The first rows that hold something, by line; and all the stretches again."""
    start: dict[int, Row] = {}
    taken = []
    while len(start) < _FIRST_ROWS and (stretch := next(stretches, None)):
        block = stretch.block() if isinstance(stretch, Grid) else stretch
        taken.append(block)
        full = ((line, row) for line, row in zip(*block, strict=True) if filled(row))
        start.update(islice((pair for pair in full if pair[0] > after), _FIRST_ROWS))
    if not start:
        raise ValueError("The file is empty.")
    return start, chain(taken, stretches)


class _Body:
    """The rows so far. The last few are held back, since they may be a footer."""

    def __init__(self, header: Row, line: int, below: Sequence[Row], separator: str) -> None:
        self.header, self.header_line, self.separator = header, line, separator
        self.names = column_names(header, line, below, separator)
        self.pieces: list[list[str]] = [[] for _ in self.names]
        self.lines: list[Sequence[int]] = []
        self.held: Block = [], []
        self.empty: list[int] = []
        self.repeats: list[int] = []

    def add_grid(self, grid: Grid) -> None:
        # From the right, since R's header is one cell short.
        beside = zip(reversed(self.header), reversed(grid.columns), strict=False)
        if (
            len(grid.columns) != len(self.names)
            or _EMPTY_CELL.search(f"{BETWEEN}{grid.columns[0]}{BETWEEN}")
            or all(name in column for name, column in beside)
        ):
            self.add(*grid.block())
            return
        self._keep(*self.held)
        self.held = [], []
        for pieces, column in zip(self.pieces, grid.columns, strict=True):
            pieces.append(column)
        self.lines.append(grid.lines)

    def add(self, lines: Sequence[int], rows: list[Row]) -> None:
        is_plain = (
            lines[0] > self.header_line
            and all(rows)
            and all(map(str.strip, next(zip(*rows, strict=False))))
            and self.header not in rows
        )
        if not is_plain:
            lines, rows = self._without_fillers(lines, rows)
        if len(rows) < _LAST_ROWS:
            self.held = [*self.held[0], *lines], self.held[1] + rows
        else:
            self._keep(*self.held)
            self.held = lines, rows

    def _without_fillers(self, lines: Sequence[int], rows: list[Row]) -> Block:
        kept = {}
        for line, row in zip(lines, rows, strict=True):
            if line <= self.header_line:
                continue
            if not "".join(row).strip():
                self.empty.append(line)
            elif row == self.header and not "".join(row).isdigit():  # 0,1 may be names or values
                self.repeats.append(line)
            else:
                kept[line] = row
        return list(kept), list(kept.values())

    def _keep(self, lines: Sequence[int], rows: list[Row]) -> None:
        if not rows:
            return
        if set(map(len, rows)) != {len(self.names)}:
            rows = list(map(self._fitted, lines, rows))
        for pieces, cells in zip(self.pieces, zip(*rows, strict=True), strict=True):
            pieces.append(BETWEEN.join(cells))
        self.lines.append(lines)

    def _fitted(self, line: int, row: Row) -> Row:
        width = len(self.names)
        if len(row) >= width and not "".join(row[width:]).strip():
            return row[:width]
        fix = "Complete the row, or delete it."
        if len(row) > width:
            fix = f"Put quotation marks round any cell that holds {shown(self.separator)}."
            fix = fix if self.separator != "\t" else "Take the tab out of any cell that holds one."
        raise ValueError(
            f"Line {line} has {counted(len(row), 'cell')} ({shown(*row)}), but line "
            f"{self.header_line} names {counted(width, 'column')}. {fix}"
        )

    def _is_footer(self, line: int, row: Row, above: Sequence[Row]) -> bool:
        """A row of totals or a remark, whose first words are no value of their column."""
        words, *others = filled(row)
        stands_apart = len(row) == 1 or line - 1 in self.empty[-_LAST_ROWS:]
        if not (_TOTAL.fullmatch(words) or (stands_apart and not others and _REMARK.search(words))):
            return False
        n = list(map(str.strip, row)).index(words)
        earlier = chain.from_iterable(p.split(BETWEEN) for p in chain(*self.pieces[n : n + 1]))
        held = (other[n] for other in above if len(other) > n)
        if words in map(str.strip, chain(held, earlier)) or not all(map(is_number, others)):
            return False
        if {"0", "1"} & set(others):
            raise ValueError(
                f"Line {line} ({shown(*row)}) could be an item or a row of totals. Delete it, or "
                "move it up among the other items."
            )
        return True

    def finish(self, notes: list[str]) -> list[Column]:
        lines, rows = list(self.held[0]), self.held[1]
        end = len(rows)
        while end > max(len(rows) - _LAST_ROWS, 1) and self._is_footer(
            lines[end - 1], rows[end - 1], rows[: end - 1]
        ):
            end -= 1
        self._keep(lines[:end], rows[:end])
        if not self.lines:
            raise ValueError(
                f"There are no rows under the column names on line {self.header_line}."
            )
        if empty := [line for line in self.empty if line < self.lines[-1][-1]]:
            notes.append(f"Skipped {line_numbers(empty)}, with nothing in any cell.")
        if self.repeats:
            notes.append(f"Skipped {line_numbers(self.repeats)}, with the column names again.")
        if rows[end:]:
            footer = shown(*(" ".join(filled(row)) for row in rows[end:]))
            notes.append(f"Skipped {line_numbers(lines[end:])}, as a total or a remark: {footer}.")
        return list(self._columns())

    def _columns(self) -> Iterator[Column]:
        lines = np.concatenate(
            [np.arange(s.start, s.stop) if isinstance(s, range) else s for s in self.lines]
        )
        # Spreadsheets write semicolons where the comma is the decimal mark, and so 1.234 is open.
        usual_mark = None if self.separator == ";" else "."
        for number, (name, pieces) in enumerate(zip(self.names, self.pieces, strict=True), 1):
            joined = BETWEEN.join(pieces)
            pieces.clear()
            if name or joined.strip(f" {BETWEEN}"):
                yield Column(name or f"column {number}", joined, lines, usual_mark)
