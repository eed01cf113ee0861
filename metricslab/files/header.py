"""Find the line that names the columns, under whatever title stands above it."""

from collections import Counter
from collections.abc import Sequence

from metricslab.files.labels import is_missing
from metricslab.files.messages import shown, visible
from metricslab.files.numbers import is_number
from metricslab.files.rows import Row, filled

MAX_COLUMNS = 20_000  # more than a spreadsheet has


def find_header(rows: Sequence[Row]) -> int:
    """Its place among a file's first rows, none of which is empty."""
    counts = [len(filled(row)) for row in rows]
    usual = sorted(counts)[len(counts) // 2]
    wide = [n for n, count in enumerate(counts) if count >= max(2, usual / 2)] or [0]
    place = wide[0]
    for later in wide[1:]:  # a title with a comma in it is wide too
        below = rows[later + 1 :]
        has_numbers = any(is_number(cell) for row in below[-3:] for cell in row)
        is_short = counts[place] < usual and rows[place][0]  # an index has no name
        if counts[later] < counts[place] or not (
            (has_numbers or is_short) and _could_be_names(rows[later], below)
        ):
            break
        place = later
    return place


def _could_be_names(row: Row, below: Sequence[Row]) -> bool:
    return not any(
        _is_like_data(row, n, below) or is_missing(cell)
        for n, cell in enumerate(row)
        if cell.strip()
    )


def _is_like_data(row: Row, n: int, below: Sequence[Row]) -> bool:
    return is_number(row[n]) or any(other[n : n + 1] == [row[n]] for other in below if other != row)


def column_names(header: Row, line: int, below: Sequence[Row], separator: str) -> list[str]:
    """A name for each cell of a row. It is empty where the header gives none."""
    if len(header) > MAX_COLUMNS:
        raise ValueError(f"Line {line} has more than {MAX_COLUMNS:,} columns, which is the limit.")
    if not below:
        raise ValueError(f"There are no rows under the column names on line {line}.")
    names = [visible(" ".join(cell.split())) for cell in header]
    is_numbered = filled(header) == [str(n) for n in range(len(filled(header)))]  # as pandas does
    if not is_numbered and all(_is_like_data(header, n, below) for n in range(len(header))):
        raise ValueError(
            f"Line {line} holds values ({shown(*header)}), where the columns' names should be. "
            "Add a line above it that names each column."
        )
    ((width, _),) = Counter(map(len, below)).most_common(1)
    if width == len(names) + 1 and _start_with_row_names(below, separator):
        return ["", *names]
    while len(names) > width and not names[-1]:
        names.pop()
    return names


def _start_with_row_names(rows: Sequence[Row], separator: str) -> bool:
    """R gives its row names no cell in the header."""
    # Decimal commas between commas also make one cell too many.
    may_be_split = separator == "," and not any("." in cell for row in rows for cell in row)
    are_different = len({row[0] for row in rows}) == len(rows)
    return are_different and any(row[-1].strip() for row in rows) and not may_be_split
