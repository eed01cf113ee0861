"""The widget behind every form and explorer, and when to let go of it."""

from collections.abc import Callable
from pathlib import Path

import anywidget

from metricslab.frontend import LAB_EXTENSIONS
from metricslab.frontend.request import cell_metadata, run_id

SHARED = LAB_EXTENSIONS / "metricslab" / "static"


def _joined(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def script(folder: Path, *names: str) -> str:
    """anywidget loads one module, so the files are joined and share a scope."""
    return _joined(SHARED / "keys.js", SHARED / "notice.js", *(folder / n for n in names))


def styles(folder: Path, *names: str) -> str:
    """These style sheets, after the one that every view has."""
    return _joined(SHARED / "notice.css", *(folder / name for name in names))


class View(anywidget.AnyWidget):
    """Its synced traits must be all that it needs, since a saved lesson reopens from them alone."""

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()


Release = Callable[[], None]
_shown: dict[str, tuple[str | None, list[Release]]] = {}


def release_on_rerun(release: Release) -> None:
    """Note that the running cell shows a view, and release those of its earlier runs.

    ipywidgets keeps every widget until it is closed, in the kernel and in the browser.
    """
    cell, run = cell_metadata().get("cellId"), run_id()
    if cell is None:
        return
    last_run, earlier = _shown.get(cell, (run, []))
    _shown[cell] = (run, [*earlier, release] if run == last_run else [release])
    for stale in earlier:
        if not any(stale in releases for _, releases in _shown.values()):
            stale()
