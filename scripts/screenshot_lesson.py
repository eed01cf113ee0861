"""Run a scratch copy of a notebook in JupyterLab, and save all of it as a series of PNGs."""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from jupyter_session import Notebook, chromium, jupyter_server, open_notebook

from metricslab.learning import remembered

HEIGHT = 1500


def photograph(notebook: Notebook) -> Iterator[bytes]:
    """The notebook from top to bottom, breaking between cells where it can."""
    scroller = notebook.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    scroller.dispatch_event("wheel")  # or the lesson would keep its place after Run All
    scroller.evaluate("element => element.scrollTo(0, 0)")
    window = scroller.bounding_box()
    cells = notebook.page.locator(".jp-Notebook .jp-Cell")
    top, breaks = 0, [1]
    while top < breaks[-1]:
        scroller.evaluate("(element, top) => element.scrollTo(0, top)", top)
        notebook.page.wait_for_timeout(300)  # a cell has its true height once it is in view
        scrolled = scroller.evaluate("element => element.scrollTop")
        bottoms = cells.evaluate_all("all => all.map(cell => cell.getBoundingClientRect().bottom)")
        breaks = [int(bottom - window["y"] + scrolled) for bottom in bottoms]
        limit = top + int(window["height"])
        bottom = max((y for y in breaks if top < y <= limit), default=limit)
        clip = window | {"y": window["y"] + top - scrolled, "height": bottom - top}
        yield notebook.page.screenshot(clip=clip)
        top = bottom


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--width", type=int, default=1100, help="of the window, in pixels")
    options = parser.parse_args()
    if options.notebook.suffix != ".ipynb" or not options.notebook.is_file():
        parser.error(f"{options.notebook} is not an .ipynb file")
    options.out_dir.mkdir(parents=True, exist_ok=True)
    stem = options.notebook.stem + ("-dark" if options.dark else "")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(shutil.copy(options.notebook, scratch))
        env = {
            "METRICSLAB_PROGRESS": str(copy.with_name("progress.jsonl")),
            remembered.VARIABLE: str(options.notebook.resolve().parent),
        }
        with jupyter_server(copy.parent, env=env) as server, chromium() as browser:
            notebook = open_notebook(browser, server, copy, size=(options.width, HEIGHT))
            notebook.hide_sidebar()
            if options.dark:
                notebook.set_theme(dark=True)
            notebook.run_all()
            notebook.page.wait_for_timeout(2000)  # widgets and formulas are drawn afterwards
            for number, png in enumerate(photograph(notebook), start=1):
                file = options.out_dir / f"{stem}-{number:02}.png"
                file.write_bytes(png)
                print(file)
            for problem in notebook.problems:
                print("Browser:", problem)


if __name__ == "__main__":
    main()
