"""An explorer as a web page that needs no network and no Python."""

import json
import os

from metricslab.core.web_page import save_page
from metricslab.explorers.engine.widget import SCRIPT, STYLES

_NO_PYTHON = "The greyed-out controls need Python, which a saved page does not have."
_LAYOUT = "body{margin:0;background:#fff}main{max-width:920px;margin:auto;padding:4px}"
# A wide screen is probably a projector.
_ZOOMS = "".join(
    f"@media(min-width:{940 * zoom:.0f}px) and (min-height:{600 * zoom:.0f}px)"
    f"{{main{{zoom:{zoom}}}}}"
    for zoom in (1.25, 1.5, 2)
)
_START = """
const model = new (class extends Map {
  listeners = {};
  on = (event, listener) => (this.listeners[event] = listener);
  save_changes = () => this.listeners["change:frame"]();
})(Object.entries(JSON.parse(document.getElementById("state").textContent)));
render({ model, el: document.querySelector("main") });
"""


def save_explorer(path: str | os.PathLike[str], title: str, scene: str, frame: list[int]) -> None:
    state = json.dumps({"scene": scene, "frame": frame, "python_gone": _NO_PYTHON})
    state = state.replace("<", "\\u003c")  # or a label could end the script
    body = (
        "<noscript>This picture needs JavaScript.</noscript>"
        f'<script type="application/json" id="state">{state}</script>'
        f'<script type="module">{SCRIPT}{_START}</script>'
    )
    save_page(path, title=title, style=_LAYOUT + _ZOOMS + STYLES, body=body)
