"""Read what a saved notebook says, and where its links lead."""

import json
import re
from functools import cache


def verdicts(notebook):
    """The opening words of each verdict in its outputs."""
    pages = [
        o.get("data", {}).get("text/html", "") for c in notebook.cells for o in c.get("outputs", [])
    ]
    return re.findall(r'class="metricslab-verdict.*?<strong>(.*?)</strong>', "\n".join(pages))


@cache
def _cell_ids(path):
    return {cell["id"] for cell in json.loads(path.read_bytes())["cells"]}


def resolves(folder, link):
    name, _, cell = link.partition("#cell-id=")
    return (folder / name).is_file() and (not cell or cell in _cell_ids(folder / name))
