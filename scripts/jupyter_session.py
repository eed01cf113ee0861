"""Start a real Jupyter server on loopback, and drive its notebooks in Chromium.

with jupyter_server(folder) as server, chromium() as browser:
    notebook = open_notebook(browser, server, write_notebook(folder / "a.ipynb", ["1 + 1"]))
    notebook.run_all()
"""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

import nbformat
from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, sync_playwright

from metricslab.frontend import LAB_EXTENSIONS

PATIENCE = 120  # seconds

# The one change from a learner's settings: nothing may leave this machine.
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
# Jupyter logs these for any notebook.
_JUPYTERS_OWN = (
    "reading 'updateRenderOption'",  # Notebook 7, on opening another
    "reading 'insertWidget'",  # Notebook 7.4, likewise
    "Could not restore the debugger state",  # on restarting a kernel
    "'removeChild' on 'Node'",  # JupyterLab 4.4, on reloading a long notebook from disk
    # The server caches static files by name alone, so after Lab it refuses Notebook the same fonts.
    ".woff2)",
)
_PANEL = "window.jupyterapp.shell.currentWidget"


@dataclass(frozen=True)
class Server:
    """A running server, and the folder that it serves."""

    url: str
    token: str
    folder: Path

    def stop_kernels(self) -> None:
        """So that one that is still busy takes no time from what follows."""
        with urlopen(f"{self.url}/api/sessions?token={self.token}") as sessions:
            for session in json.load(sessions):
                address = f"{self.url}/api/sessions/{session['id']}?token={self.token}"
                urlopen(Request(address, method="DELETE")).close()


@contextlib.contextmanager
def jupyter_server(
    folder: Path,
    *,
    python: str | Path = sys.executable,
    env: Mapping[str, str] | None = None,
    home: Path | None = None,
    start: bool = False,
) -> Iterator[Server]:
    """Serve JupyterLab and Notebook 7 from `python`'s environment, with settings of their own.

    Servers with one `home` are the same learner's. With `start`, `metricslab start` launches it.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = home or Path(scratch), secrets.token_hex(16)
        for plugin, values in _SETTINGS.items():
            file = home / "settings" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        variables = {
            **os.environ,
            "PATH": os.pathsep.join([str(Path(python).parent), os.environ["PATH"]]),
            "JUPYTER_TOKEN": token,
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
            "IPYTHONDIR": str(home / "ipython"),
            **(env or {}),
        }
        if start:
            launcher = ["metricslab", "start", str(folder), "--"]
        else:
            launcher = ["jupyterlab", f"--ServerApp.root_dir={folder}"]
            # The lab extension as it is now, and not as it was when this checkout was installed.
            variables["JUPYTER_PATH"] = str(LAB_EXTENSIONS.parent)
        command = [
            *(str(python), "-m", *launcher),
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--JupyterNotebookApp.expose_app_in_browser=True",
        ]
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(command, env=variables, stdout=log, stderr=log)
            try:
                yield Server(_address(process, home), token, Path(folder))
            finally:
                process.terminate()
                process.wait(PATIENCE)


def _address(process: subprocess.Popen[bytes], home: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        for file in home.glob("runtime/jpserver-*.json"):
            # The file may be half written, and Jupyter writes it before it listens.
            with contextlib.suppress(json.JSONDecodeError, ConnectionRefusedError):
                port = json.loads(file.read_bytes())["port"]
                socket.create_connection(("127.0.0.1", port)).close()
                return f"http://127.0.0.1:{port}"
        time.sleep(0.1)
    log = (home / "log").read_text(encoding="utf-8", errors="replace")
    raise RuntimeError(f"Jupyter did not start:\n{log}")


def find_chromium() -> str | None:
    """The Chromium on PATH, if there is one. The build with no window is the quickest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    """A headless browser."""
    if find_chromium() is None:
        raise RuntimeError("This needs Chromium, and there is no `chromium` on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def write_notebook(path: Path, cells: Sequence[str]) -> Path:
    """A notebook of these code cells."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), path)
    return path


@dataclass
class Notebook:
    """An open notebook. `problems` gathers console errors and requests that leave loopback."""

    page: Page
    problems: list[str] = field(default_factory=list)

    def cell(self, which: int | str) -> Locator:
        """A cell, by its number from 0 or by a piece of its text, scrolled into view."""
        index = self.index(which)
        cell = self.page.locator(f'.jp-Notebook:visible [data-windowed-list-index="{index}"]')
        self.get("content.node.dispatchEvent(new WheelEvent('wheel'))")
        # A windowed notebook guesses the heights of the cells between, so it can take a few tries.
        scroll = f"""async (index) => {{
            const notebook = {_PANEL}.content;
            notebook.scrollToItem(index, "auto").catch(() => "overtaken");
            await new Promise((resolve) => setTimeout(resolve, 50));
            return notebook.widgets[index].node.checkVisibility({{ opacityProperty: true }});
        }}"""
        if not any(self.page.evaluate(scroll, index) for _ in range(200)):
            raise RuntimeError(f"Cell {index} does not come into view.")
        return cell

    def index(self, which: int | str) -> int:
        """A cell's number."""
        if isinstance(which, int):
            return which
        return next(index for index, text in enumerate(self.sources()) if which in text)

    def sources(self) -> list[str]:
        """What every cell says."""
        return self.page.evaluate(
            f"{_PANEL}.content.widgets.map((cell) => cell.model.sharedModel.getSource())"
        )

    def get(self, path: str) -> Any:
        """A property of the notebook's panel, such as `context.path`."""
        return self.page.evaluate(f"{_PANEL}.{path}")

    def wait_for_kernel(self) -> None:
        """Wait until the page has a kernel, which has run all that it was sent, and its widgets."""
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.python("pass")
        self.wait_for_widgets()

    def wait_for_widgets(self) -> None:
        """Wait until no cell of any open notebook, in view or out of it, lacks its widget."""
        self.page.wait_for_selector("text=Loading widget...", state="detached")
        self.page.wait_for_function(
            """[...window.jupyterapp.shell.widgets("main")]
                .flatMap((panel) => panel.content?.widgets ?? [])
                .every((cell) => !cell.outputArea?.node.textContent.includes("model not found"))"""
        )

    def reload(self) -> None:
        """Reload the page. What Jupyter logs while it starts is its own affair."""
        earlier = len(self.problems)
        self.page.reload()
        self.wait_for_kernel()
        del self.problems[earlier:]

    def restart_kernel(self) -> None:
        """As from the Kernel menu."""
        self.get("sessionContext.restartKernel()")
        self.wait_for_kernel()

    def command(self, name: str, **arguments: object) -> None:
        """Run one of Jupyter's commands, and wait for it."""
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self) -> None:
        """Run every cell, and wait for the last."""
        self.command("notebook:run-all-cells")

    def run(self, which: int | str, source: str | None = None) -> Locator:
        """Run one cell, with new code if that is given, and return its output area."""
        index = self.index(which)
        self.start(index, source)
        self.page.evaluate("async () => { await window.running }")
        return self.cell(index).locator(".jp-Cell-outputArea")

    def start(self, index: int, source: str | None = None) -> None:
        """Set a cell running, and do not wait for it."""
        self.page.evaluate(
            f"""([index, source]) => {{
                const notebook = {_PANEL}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
                window.running = window.jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            [index, source],
        )

    def python(self, code: str) -> str:
        """Run code in the kernel but in no cell, and return what it prints. An error is raised."""
        return self.page.evaluate(
            f"""async (code) => {{
                const kernel = {_PANEL}.sessionContext.session.kernel;
                const future = kernel.requestExecute({{ code, store_history: false }});
                let printed = "";
                future.onIOPub = ({{ content }}) => (printed += content.text ?? "");
                setTimeout(() => future.dispose(), {PATIENCE * 1000});  // which fails the wait
                const {{ content }} = await future.done;
                if (content.status !== "ok") throw Error(`${{content.ename}}: ${{content.evalue}}`);
                return printed.trim();
            }}""",
            code,
        )

    def set_theme(self, *, dark: bool) -> None:
        """Change the theme, for this notebook and those opened later."""
        self.command("apputils:change-theme", theme=f"JupyterLab {'Dark' if dark else 'Light'}")
        themed = f'body[data-jp-theme-light="{str(not dark).lower()}"]'
        self.page.wait_for_selector(themed, state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def hide_sidebar(self) -> None:
        """Give the notebook JupyterLab's whole width."""
        self.page.evaluate("window.jupyterapp.shell.collapseLeft()")

    def close(self) -> None:
        """Stop the kernel and close the page."""
        self.page.evaluate(f"{_PANEL}.sessionContext.shutdown()")
        self.page.context.close()


def open_notebook(
    browser: Browser,
    server: Server,
    path: Path | None = None,
    *,
    app: str = "lab",
    size: tuple[int, int] = (1280, 720),
    scale: float = 1,
    touch: bool = False,
) -> Notebook:
    """Open a notebook in the server's folder, in "lab" or "notebook", and wait for its kernel.

    With no path, go wherever the server's own address leads.
    """
    viewport = {"width": size[0], "height": size[1]}
    context = browser.new_context(viewport=viewport, device_scale_factor=scale, has_touch=touch)
    page = context.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    notebook = Notebook(page)

    def note_request(url: str) -> None:
        if urlsplit(url).hostname not in (None, "127.0.0.1"):
            notebook.problems.append(f"a request left loopback: {url}")

    def note_error(text: str) -> None:
        if not any(noise in text for noise in _JUPYTERS_OWN):
            notebook.problems.append(text)

    def note_console(message: ConsoleMessage) -> None:
        if message.type == "error":  # "Failed to load resource" does not say which
            note_error(f"{message.text} ({message.location['url']})")

    page.on("request", lambda request: note_request(request.url))
    page.on("websocket", lambda socket: note_request(socket.url))
    # A workspace of its own, so that the notebooks opened earlier do not come back.
    route = {"lab": f"lab/workspaces/{secrets.token_hex(4)}/tree", "notebook": "notebooks"}[app]
    address = f"{route}/{quote(path.relative_to(server.folder).as_posix())}" if path else ""
    page.goto(f"{server.url}/{address}?token={server.token}")
    notebook.wait_for_kernel()
    # What Jupyter logs while it starts is its own affair.
    page.on("pageerror", lambda error: note_error(f"page error: {error.stack}"))
    page.on("console", note_console)
    return notebook
