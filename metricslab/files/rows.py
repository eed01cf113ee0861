"""Split text into rows, each with the line on which an editor shows it."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from metricslab.files.cells import BETWEEN

Row = list[str]
Block = tuple[Sequence[int], list[Row]]  # where each row starts, and the rows
_BLOCK_ROWS = 256  # few enough to stay in the processor's cache, and never wake the collector
_STRETCH = 2**17  # bytes


@dataclass(frozen=True)
class Grid:
    """Lines of one width, by column. With no list for each row, it is three times as quick."""

    lines: range
    columns: list[str]  # the cells of each, joined

    def block(self) -> Block:
        cells = (column.split(BETWEEN) for column in self.columns)
        return self.lines, list(map(list, zip(*cells, strict=True)))


def stretches_of(text: str, separator: str, notes: list[str]) -> Iterator[Block | Grid]:
    """Every row, a stretch at a time. The last rows are never in a grid."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    stream = io.BytesIO(data := text.encode())
    last_stretch = len(data.rstrip(f" \n{separator}".encode())) - _STRETCH
    line, has_noted = 1, False
    while (start := stream.tell()) < len(data):
        stretch = stream.read(_STRETCH) + stream.readline()
        end = stream.tell()
        if end < last_stretch and (grid := _grid(stretch.decode(), separator, line)):
            yield grid
            line = grid.lines.stop
            continue
        stream.seek(start)
        while stream.tell() < end:
            starts, rows = _block(stream, separator, line)
            line = starts[-1]
            if line - starts[0] > len(rows) and not has_noted:  # two stray marks look the same
                at = next(n for n in range(len(rows)) if starts[n + 1] > starts[n] + 1)
                notes.append(
                    f"Read lines {starts[at]} to {starts[at + 1] - 1} as one row, since a cell in "
                    "quotation marks runs over them. Later rows may do the same."
                )
                has_noted = True
            yield starts[:-1], rows


def _grid(text: str, separator: str, line: int) -> Grid | None:
    """These lines, unless it takes the csv module to split them."""
    rows, width = text.count("\n"), text.count(separator, 0, text.index("\n")) + 1
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)[:-1]
    if len(cells) != rows * (width + 1) or cells[width :: width + 1].count("\n") != rows:
        return None
    columns = [BETWEEN.join(cells[n :: width + 1]) for n in range(width)]
    for n, column in enumerate(columns):
        if '"' in column:  # R quotes every cell of a column of text
            columns[n] = column.replace('"', "")
            if column != '"' + columns[n].replace(BETWEEN, f'"{BETWEEN}"') + '"':
                return None
    return Grid(range(line, line + rows), columns)


def _block(stream: io.BytesIO, separator: str, line: int) -> Block:
    """The next rows, with the line of each and then of the one after."""
    # Unless it is strict, an unclosed quotation mark swallows the rest of the file.
    reader = csv.reader(
        map(bytes.decode, stream), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: list[Row] = []
    try:
        rows.extend(islice(reader, _BLOCK_ROWS))
    except csv.Error:
        raise ValueError(
            f"Line {_starts(line, rows)[-1]} has a quotation mark that is not closed at the end "
            'of its cell. Close it or delete it. Inside a quoted cell, write it twice: "".'
        ) from None
    if reader.line_num == len(rows):
        return range(line, line + len(rows) + 1), rows
    return _starts(line, rows), rows


def _starts(line: int, rows: list[Row]) -> list[int]:
    return list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=line))


def filled(row: Row) -> list[str]:
    """The cells that hold something."""
    return list(filter(None, map(str.strip, row)))
