"""The one widget behind every explorer."""

from pathlib import Path

import traitlets

from metricslab.explorers.engine.theme import colour_rules
from metricslab.frontend.widget import View, script, styles

_STATIC = Path(__file__).parents[1] / "static"
SCRIPT = script(_STATIC, "frames.js", "marks.js", "panel.js", "controls.js", "view.js")
STYLES = (colour_rules() + styles(_STATIC, "explorer.css", "controls.css")).replace(
    ".metricslab-explorer", ":is(.metricslab-explorer, .metricslab-picture)"
)


class ExplorerView(View):
    """Python sends `scene`, as JSON. Both sides write `frame`, the controls' positions.

    The lab extension keeps the frame in the cell's metadata, under `bookmark`.
    """

    _esm, _css = SCRIPT, STYLES

    scene = traitlets.Unicode().tag(sync=True)
    frame = traitlets.List(traitlets.Int()).tag(sync=True)
    bookmark = traitlets.Unicode().tag(sync=True)
