"""Join a progress file from elsewhere to the one that the browser has."""

from metricslab.checking.records import lines_in, parse


def merged(ours: bytes, theirs: str) -> tuple[bytes, str]:
    """The lines to add, and what to tell the learner. Their own file is not touched."""
    known = set(lines_in(ours))
    lines = {line: parse(line.encode()) for line in lines_in(theirs.encode(errors="replace"))}
    damaged = sum(contents.damaged for contents in lines.values())
    if damaged == len(lines):
        return b"", (
            "That file has no progress in it, so nothing has changed. Choose a "
            "metricslab-progress.jsonl, saved as UTF-8."
        )
    new = [line for line, contents in lines.items() if line not in known and not contents.damaged]
    newer = sum(lines[line].newer for line in new)
    remarks = [
        f"Records added: {len(new):,}." if new else "Everything in that file was here already.",
        f"Of those, from a newer metricslab, kept but not counted: {newer:,}." if newer else "",
        f"Damaged lines, left out: {damaged:,}." if damaged else "",
    ]
    return "".join(f"{line}\n" for line in new).encode(), " ".join(filter(None, remarks))
