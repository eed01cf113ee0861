"""Split text into rows, each with the line on which an editor shows it."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

Row = list[str]
Block = tuple[Sequence[int], list[Row]]  # where each row starts, and the rows
_BLOCK_ROWS = 256  # few enough to stay in the processor's cache, and never wake the collector


def blocks_of(text: str, separator: str, notes: list[str]) -> Iterator[Block]:
    """Every row, a block at a time."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")
    # Unless it is strict, an unclosed quotation mark swallows the rest of the file.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    has_noted = False
    while True:
        first = reader.line_num + 1
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, _BLOCK_ROWS))
        except csv.Error:
            raise ValueError(
                f"Line {_starts(first, rows)[-1]} has a quotation mark that is not closed at the "
                'end of its cell. Close it or delete it. Inside a quoted cell, write it twice: "".'
            ) from None
        if not rows:
            return
        if reader.line_num + 1 - first == len(rows):
            yield range(first, first + len(rows)), rows
            continue
        starts = _starts(first, rows)
        if not has_noted:  # two stray marks would look just the same
            at = next(n for n in range(len(rows)) if starts[n + 1] > starts[n] + 1)
            notes.append(
                f"Read lines {starts[at]} to {starts[at + 1] - 1} as one row, since a cell in "
                "quotation marks runs over them. Later rows may do the same."
            )
            has_noted = True
        yield starts[:-1], rows


def _starts(first: int, rows: list[Row]) -> list[int]:
    """The line of each row, and then of the next."""
    return list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=first))


def filled(row: Row) -> list[str]:
    """The cells that hold something."""
    return list(filter(None, map(str.strip, row)))
