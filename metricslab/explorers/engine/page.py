"""An explorer as a web page that needs no network and no Python."""

import json
import os
from html import escape

from metricslab.core.palette import INK
from metricslab.core.web_page import save_page
from metricslab.explorers.engine.widget import SCRIPT, STYLES

_NO_PYTHON = "The greyed-out controls need Python, which a saved page does not have."
_LAYOUT = (
    "body{margin:0;background:#fff}main{max-width:920px;margin:auto;padding:4px}"
    f"header{{margin:4px 8px 8px;color:{INK};font:15px/1.3 Helvetica,Arial,sans-serif}}"
    "h1{margin:0;font-size:20px;overflow-wrap:anywhere}header p{margin:0}"
    # On a phone the heading runs into the guide, so that the picture still fits the screen.
    "@media(max-width:600px){header{margin:0 4px;font-size:13px;line-height:15px}"
    "h1,header p{display:inline}h1{margin-right:6px;font-size:15px}}"
)
# A wide screen is probably a projector.
_ZOOMS = "".join(
    f"@media(min-width:{940 * zoom:.0f}px) and (min-height:{670 * zoom:.0f}px)"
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


def save_explorer(
    path: str | os.PathLike[str], title: str, guide: str, scene: str, frame: list[int]
) -> None:
    state = json.dumps({"scene": scene, "frame": frame, "python_gone": _NO_PYTHON})
    state = state.replace("<", "\\u003c")  # or a label could end the script
    body = (
        f"<header><h1>{escape(title)}</h1><p>{escape(guide)}</p></header>"
        "<noscript>This picture needs JavaScript.</noscript>"
        f'<script type="application/json" id="state">{state}</script>'
        f'<script type="module">{SCRIPT}{_START}</script>'
    )
    save_page(path, title=title, style=_LAYOUT + _ZOOMS + STYLES, body=body)
