"""Tell a lesson that a learner has edited from one that is only out of date."""

import hashlib
import json
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Any


def fingerprint(notebook: Mapping[str, Any]) -> str:
    """A digest of what the cells say. Running them changes nothing, nor does an empty cell."""
    texts = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    written = [(kind, text) for kind, text in texts if text.strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


class CopyState(Enum):
    CURRENT = auto()
    OLD = auto()
    OLD_AND_EDITED = auto()
    UNKNOWN = auto()


def state_of(copy: Path, shipped: bytes, name: str) -> CopyState:
    """How a learner's copy stands to the newest. `name` is its path within the course."""
    newest = fingerprint(json.loads(shipped))
    try:
        notebook = json.loads(copy.read_bytes())
        now, stamp = fingerprint(notebook), notebook["metadata"].get("metricslab", {})
        edition = stamp.get("edition")
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return CopyState.UNKNOWN
    if copy.is_symlink():
        return CopyState.UNKNOWN
    if now != edition:
        return CopyState.CURRENT if newest in (now, edition) else CopyState.OLD_AND_EDITED
    # A solution's outputs are part of what it says. One that was opened differs in any case.
    as_shipped = name.startswith("solutions/") and "place" not in stamp
    has_old_outputs = as_shipped and copy.read_bytes() != shipped
    return CopyState.OLD if now != newest or has_old_outputs else CopyState.CURRENT
