"""A column's cells are kept as one text, which takes far less memory than a list."""

from collections.abc import Iterator
from itertools import chain

BETWEEN = "\0"  # no cell can hold it
_PIECE = 2**16  # characters whose cells fit the processor's cache


def each_cell(joined: str) -> Iterator[str]:
    """The cells in order, without ever holding them all."""
    return chain.from_iterable(piece.split(BETWEEN) for piece in _pieces(joined))


def _pieces(joined: str) -> Iterator[str]:
    start = 0
    while (end := joined.find(BETWEEN, start + _PIECE)) >= 0:
        yield joined[start:end]
        start = end + 1
    yield joined[start:]
