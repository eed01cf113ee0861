"""Show what a file holds, in words that suit both a terminal and a web page."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from metricslab.core.wording import listed

_LONGEST = 40
# A terminal obeys these, and the last two ranges reverse the text that follows them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class OptionError(ValueError):
    """A fault that another choice would mend. `option` is that choice, such as "positive"."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


def visible(text: str) -> str:
    """The text with its control characters spelt out, and its accents stored in one way."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], normalize("NFC", text))


def excerpt(text: str) -> str:
    """The start of a cell, on one line."""
    text = text.strip()
    return visible(text[:_LONGEST]) + ("…" if len(text) > _LONGEST else "")


def shown(*texts: str) -> str:
    """Cells or names in quotation marks: the first few, and how many more there are."""
    return listed([excerpt(text) for text in texts])


def line_numbers(lines: Sequence[int]) -> str:
    """Such as "line 3" and "lines 3, 8 and 9"."""
    return f"{'line' if len(lines) == 1 else 'lines'} {listed(lines)}"
