"""Tell the lab extension what went into each cell's output, so that it can mark a stale one.

An output's inputs are the checksum of each cell that led to it, by the cell's id, and each setting
that was read on the way, such as where an explorer stood.
"""

import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from metricslab.frontend.names import names_in
from metricslab.frontend.request import cell_metadata

Inputs = dict[str, Any]
_NO_CODE = -1  # matches no cell: it failed half way, or two versions of it went in
_CONTAINERS = (list, dict, set, np.ndarray)

_behind: dict[str, Inputs] = {}  # for each global name
_settings: Inputs | None = None  # those that the running cell has read


def note_setting(key: str, value: object) -> None:
    """The running cell's output holds only while this has this value."""
    if _settings is not None:
        _settings[key] = value


def has_read_a_setting() -> bool:
    """Whether the running cell has called `note_setting`."""
    return bool(_settings)


def follow_cells(shell: Any) -> None:
    """Add each cell's inputs to the kernel's reply."""

    def before(_cell: Any) -> None:
        global _settings
        _settings = {}

    def after(result: Any) -> None:
        global _settings
        settings, _settings = _settings or {}, None
        if result is None or result.error_before_exec or not (id := cell_metadata().get("cellId")):
            return
        code = result.info.raw_cell
        # A verdict names the setting that it is about, and stays true when the explorer moves on.
        own = {} if ".check(" in code else settings
        own[id] = zlib.crc32(code.encode(errors="replace"))
        inputs = _record(code, own, shell.user_ns, failed=None if result.success else id)
        shell.payload_manager.write_payload({"source": "metricslab", "cell": id, "inputs": inputs})

    shell.events.register("pre_run_cell", before)
    shell.events.register("post_run_cell", after)


def _record(code: str, own: Inputs, namespace: dict[str, Any], failed: str | None) -> Inputs:
    names = names_in(code)
    changed = {
        name
        for name in names.may_change - names.binds
        if isinstance(namespace.get(name), _CONTAINERS)
    }
    inputs = _joined(names.reads - changed) | own
    left = inputs | {failed: _NO_CODE} if failed else inputs
    # What a container had from other cells does not pass to the names that this one binds.
    _behind.update({name: _behind.get(name, {}) | left for name in changed})
    _behind.update({name: {} if name in names.imports else left for name in names.binds})
    return _joined(changed) | inputs


def _joined(names: Iterable[str]) -> Inputs:
    inputs: Inputs = {}
    for name in names:
        for key, value in _behind.get(name, {}).items():
            inputs[key] = value if inputs.get(key, value) == value else _NO_CODE
    return inputs
