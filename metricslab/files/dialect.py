"""Find what stands between the cells."""

import csv
import re
from statistics import mode

SEPARATORS = "\t;,|"  # a tie goes to the earlier, since commas may be decimal marks
DECLARATION = re.compile(r'"?sep=(.)"?[\t;,| ]*\n', re.IGNORECASE)  # Excel's
_QUOTED = re.compile(f'(?<![^{SEPARATORS}\n ])(?:"[^"]*")+')
_SAMPLE_SIZE, _SAMPLE_LINES = 100_000, 30


def separator_of(text: str) -> str:
    """The separator that the file declares, or else the one that its first lines agree on."""
    if declared := DECLARATION.match(text):
        return declared[1]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(_sample(text), SEPARATORS).delimiter
    except csv.Error:
        raise ValueError(
            "No columns were found. The file needs a line of column names and then a line for "
            "each item, with commas, semicolons or tabs between the cells."
        ) from None


def _sample(text: str) -> str:
    """Only the separators, since the sniffer takes an apostrophe for a quotation mark."""
    unquoted = _QUOTED.sub("", text[:_SAMPLE_SIZE])
    lines = re.sub(f"[^{SEPARATORS}\n]+", "", unquoted).split("\n")
    lines = list(filter(None, lines))[:_SAMPLE_LINES]
    if not lines:
        return ""
    # It wants 19 lines in 20 to agree, which a title or a ragged row prevents in a short file.
    usual = mode(lines[len(lines) // 2 :] + lines[: len(lines) // 2])
    lines = lines[max(lines.index(usual) - 2, 0) :]  # the header, and little of a title
    return "\n".join(lines + [usual] * 25 * len(lines))
