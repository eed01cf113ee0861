"""Turn a file's bytes into text, or say what else it is."""

from charset_normalizer import from_bytes

MAX_BYTES = 250_000_000
MAX_LINES = 10_000_000
TOO_LARGE = (
    f"The file is over the limit of {MAX_BYTES // 10**6} MB or {MAX_LINES:,} lines. "
    "Keep only the columns that you need, or a random sample of the rows."
)
_SAVE_IT = "Save it as CSV: in a spreadsheet, that is File, Save As, CSV UTF-8."
_SIGNATURES = {
    b"PK\x03\x04": f"This is a workbook (.xlsx or .ods), or a zip of other files. {_SAVE_IT}",
    b"\xd0\xcf\x11\xe0": f"This is a workbook (.xls). {_SAVE_IT}",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
}


def decode(data: bytes) -> str:
    """The text, with every line ending in one way."""
    if len(data) > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    for signature, message in _SIGNATURES.items():
        if data.startswith(signature):
            raise ValueError(message)
    # A table is not prose, and judged as prose a short one is given the wrong encoding. With next
    # to nothing to judge, the library takes the first of Excel's encodings that fits every byte.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise ValueError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {_SAVE_IT}")
    # Files that were joined end to end have a byte order mark at each join.
    text = text.replace("\ufeff", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise ValueError(TOO_LARGE)
    return text
