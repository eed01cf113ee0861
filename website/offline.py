"""What lets the site work with no network, and from a home screen."""

import hashlib
import json
from base64 import b64encode
from pathlib import Path

from PIL import Image

from metricslab.core.palette import OUTCOME_COLOURS

SERVICE_WORKER = "service-worker.js"
_ICONS = {size: f"icons/{size}.png" for size in (192, 512)}
_MANIFEST = {
    "description": "An interactive course on evaluating classifiers.",
    "start_url": "./",
    "display": "standalone",
    "background_color": "white",
    "icons": [
        {"src": address, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, address in _ICONS.items()
        for purpose in ("any", "maskable")
    ],
}


def add(work: Path, site: Path, edition: str, name: str) -> None:
    """To a site that is otherwise complete."""
    (site / "manifest.json").write_bytes(json.dumps({"name": name} | _MANIFEST).encode())
    (site / "icons").mkdir(exist_ok=True)
    for size, address in _ICONS.items():
        _icon(size).save(site / address)
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    # Some hosts leave out a file whose name starts with a dot.
    files = [_entry(site, name) for name in names if not name.startswith(("notebooks/", "."))]
    build = f"self.BUILD = {json.dumps({'edition': edition, 'files': files})};\n"
    (site / SERVICE_WORKER).write_bytes(build.encode() + (work / SERVICE_WORKER).read_bytes())


def _entry(site: Path, name: str) -> dict[str, str]:
    """For Workbox. It fetches a file when its revision is new, and refuses any other contents."""
    digest = hashlib.sha256((site / name).read_bytes()).digest()
    integrity = f"sha256-{b64encode(digest).decode()}"
    return {"url": name, "revision": digest.hex()[:10], "integrity": integrity}


def _icon(size: int) -> Image.Image:
    """The logo, inside the circle that a home screen may cut it to."""
    icon = Image.new("RGB", (size, size), "white")
    side, gap = size // 4, size // 40
    starts = (size // 2 - gap - side, size // 2 + gap)
    corners = [(left, top) for top in starts for left in starts]
    for outcome, (left, top) in zip(("tn", "fp", "fn", "tp"), corners, strict=True):
        icon.paste(OUTCOME_COLOURS[outcome], (left, top, left + side, top + side))
    return icon
