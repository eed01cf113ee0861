"""Serve a built website on loopback, and open its pages in Chromium.

with served(folder) as host, chromium() as browser:
    visit = Visitor(browser, host)
    page = visit.open("04_thresholds")
"""

import contextlib
import gzip
import mimetypes
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Page

PATIENCE = 90  # seconds
LAPTOP, PHONE = (1366, 768), (390, 740)
_SUBFOLDER = "/any/sub folder/"
_COMPRESSED_ALREADY = (".zip", ".whl", ".woff2")


@dataclass
class Host:
    """`sent` has each path and its bytes. Paths with `refused` in them get an error, and those
    with `held` in them wait for `release`. After `stop()`, nothing listens at its address."""

    url: str
    stop: Callable[[], None]
    sent: list[tuple[str, int]] = field(default_factory=list)
    refused: str | None = None
    has_refused: bool = False
    held: str | None = None
    release: threading.Event = field(default_factory=threading.Event)


@cache
def _gzipped(file: Path, _modified: float) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


@contextlib.contextmanager
def served(folder: Path) -> Iterator[Host]:
    """As an ordinary static host would: from a subfolder, with gzip, and cached for a while."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = unquote(urlsplit(self.path).path)
            name = path.removeprefix(_SUBFOLDER) or "index.html"
            file = folder / name
            if host.held and host.held in name:
                host.release.wait(PATIENCE)
            is_ours = path.startswith(_SUBFOLDER) and ".." not in path and file.is_file()
            is_refused = bool(host.refused and host.refused in name)
            host.has_refused |= is_refused
            if is_refused or not is_ours:
                return self.send_error(404)
            is_raw = file.suffix in _COMPRESSED_ALREADY
            body = file.read_bytes() if is_raw else _gzipped(file, file.stat().st_mtime)
            host.sent.append((name, len(body)))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
            self.send_header("Content-Encoding", "identity" if is_raw else "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(body)

        def handle(self) -> None:
            with contextlib.suppress(ConnectionError):  # the page was closed
                super().handle()

        def log_message(self, *_arguments: Any) -> None: ...

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:

        def stop() -> None:
            host.release.set()
            server.shutdown()
            server.server_close()

        host = Host(f"http://127.0.0.1:{server.server_port}{_SUBFOLDER.replace(' ', '%20')}", stop)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            stop()


class Visitor:
    """One learner's browser. `problems` gathers errors, and requests that leave the site.

    It stores the site for offline use only if it is given `service_workers="allow"`.
    """

    def __init__(
        self, browser: Browser, host: Host, size: tuple[int, int] = LAPTOP, **options: Any
    ) -> None:
        self.host, self.problems = host, list[str]()
        usual = {"viewport": {"width": size[0], "height": size[1]}, "service_workers": "block"}
        self.context = browser.new_context(**usual | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("request", lambda request: self._note_request(request.url))
        self.context.on("weberror", lambda error: self.problems.append(str(error.error.stack)))
        self.context.on("console", lambda m: m.type == "error" and self.problems.append(m.text))

    def _note_request(self, url: str) -> None:
        if not url.startswith((self.host.url, "data:", "blob:")):
            self.problems.append(f"a request left the site: {url}")

    def open(self, name: str) -> Page:
        """A page, in a new tab."""
        page = self.context.new_page()
        page.goto(f"{self.host.url}{name}.html")
        return page


def saving_data(visitor: Visitor) -> Visitor:
    """Their browser now asks each page to save data."""
    visitor.context.add_init_script(
        'Object.defineProperty(navigator.connection, "saveData", { value: true })'
    )
    return visitor


def until(is_so: Callable[[], object]) -> None:
    """Wait for something that Playwright cannot watch."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"It was still not so after {PATIENCE} seconds.")
        time.sleep(0.1)


def wait_for_python(page: Page) -> None:
    """Until it has loaded, and has answered all that it was asked."""
    page.wait_for_selector('#python[data-state="ready"]', state="attached")


def wait_until_stored(page: Page) -> None:
    """Until the page says that the site works with no network."""
    page.wait_for_selector("#stored")
