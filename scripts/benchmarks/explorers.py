"""The explorers in JupyterLab and Chromium, against `interact` with scikit-learn's display."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from jupyter_session import Notebook, chromium, jupyter_server, open_notebook, write_notebook
from playwright.sync_api import Locator

from benchmarks import at_least, print_table, under
from benchmarks._slow_link import Link, slow_link

PRESSES = 15
ONE_FRAME, OTHER_CONTROL = 16, 100  # milliseconds

SETUP = """
import time
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact
from sklearn.metrics import ConfusionMatrixDisplay
import metricslab as ml
import metricslab.exercises  # so that the lab extension does all that it does in a lesson
from metricslab import datasets
from metricslab.explorers import *

people = datasets.poi()
random = np.random.default_rng(0)
truth = random.random(1_000_000) < 0.1
scores = 1 / (1 + np.exp(2 - random.normal(2 * truth)))
"""
INTERACT = """
@interact(threshold=(0.0, 1.0, 0.1))
def show(threshold=0.5):
    ConfusionMatrixDisplay.from_predictions(people.y_true, people.scores >= threshold)
    plt.show()
"""
# Somebody scores 0.53, so each press changes the counts, as it does among a million.
TWENTY = "ThresholdExplorer(people.y_true, people.scores, threshold=0.53)"
MILLION = "ThresholdExplorer(truth, scores)"
SAMPLING = "SamplingExplorer(truth, scores > 0.5)"
OTHER_CONTROLS = {
    "A count in the matrix explorer": ("MatrixExplorer(ml.Counts(tp=6, fp=3, fn=2, tn=9))", "tp"),
    "Specificity in the base rate explorer": ("BaseRateExplorer()", "specificity"),
    "Draw again in the sampling explorer": (SAMPLING, "again"),
}

# From the key's own timestamp until the picture has changed and been laid out, and until the
# next frame has been drawn. The control's own caption is not the picture.
WATCH = """output => {
    const picture = () => [...output.querySelectorAll("svg, img")]
        .map((element) => element.src ?? element.innerHTML).join();
    const before = picture();
    let pressed;
    addEventListener("keydown", (key) => (pressed = key.timeStamp), { capture: true, once: true });
    window.timing = new Promise((resolve, reject) => {
        setTimeout(() => reject(Error("the key changed nothing")), 30000);
        const observer = new MutationObserver(() => {
            output.getBoundingClientRect();
            const changed = performance.now() - pressed;
            if ([before, ""].includes(picture())) return;
            observer.disconnect();
            const drawn = () => resolve([changed, performance.now() - pressed]);
            requestAnimationFrame(() => setTimeout(drawn));
        });
        observer.observe(output, { subtree: true, childList: true, attributes: true });
    });
}"""


def time_presses(output: Locator, control: Locator, keys: tuple[str, ...]) -> list[float]:
    """The median milliseconds until the picture is changed, and until it is drawn."""
    control.focus()
    control.scroll_into_view_if_needed()
    timings = []
    for press in range(PRESSES + 1):
        output.page.wait_for_timeout(250)
        output.evaluate(WATCH)
        output.page.keyboard.press(keys[press % len(keys)])
        timings.append(output.page.evaluate("window.timing"))
    return [statistics.median(column) for column in zip(*timings[1:], strict=True)]


def time_slider(output: Locator) -> list[float]:
    return time_presses(output, output.get_by_role("slider").first, ("ArrowRight", "ArrowLeft"))


def row(name: str, timing: list[float], limit: float | None = None) -> tuple[str, ...]:
    judged = under(timing[0], limit, "ms")[1:] if limit else ("", "")
    return name, *(f"{ms:,.1f} ms" for ms in timing), *judged


def against_interact(notebook: Notebook, link: Link) -> Iterator[tuple[str, ...]]:
    for place, link.round_trip in (("local", 0), ("100 ms round trip", 0.1)):
        usual, ours = (time_slider(notebook.run(1, code)) for code in (INTERACT, TWENTY))
        yield row(f"`interact`, {place}", usual)
        yield row(f"Threshold slider, {place}", ours, ONE_FRAME)
        ratio, *verdict = at_least(usual[0] / ours[0], 20)
        yield f"Times faster, {place}", ratio, f"{usual[1] / ours[1]:,.1f}x", *verdict
    link.round_trip = 0


def measurements(notebook: Notebook, link: Link) -> Iterator[tuple[str, ...]]:
    yield from against_interact(notebook, link)
    output = notebook.run(1, TWENTY)
    notebook.start(2)
    yield row("Threshold slider, kernel busy", time_slider(output), ONE_FRAME)
    notebook.command("notebook:interrupt-kernel")

    notebook.run(1, "pass")
    before, start = link.received, time.perf_counter()
    output = notebook.run(1, MILLION)
    output.locator('[data-cell="tp"]').wait_for()
    ready, sent = time.perf_counter() - start, (link.received - before) / 1000
    yield row("Threshold slider, a million scores", time_slider(output), ONE_FRAME)
    for what, amount, limit, unit in (
        ("ready", 1000 * ready, 1000, "ms"),
        ("sent", sent, 300, "kB"),
    ):
        shown, *verdict = under(amount, limit, unit)
        yield f"A million scores, {what}", shown, "", *verdict

    output = notebook.run(1, "SkewExplorer(prevalence=0.25)")
    yield row("Skew slider, 2,000 dots", time_slider(output), ONE_FRAME)
    for name, (code, control) in OTHER_CONTROLS.items():
        output = notebook.run(1, code)
        target = output.locator(f'[data-control="{control}"] :is(input, button:only-child)')
        keys = ("Enter",) if control == "again" else ("ArrowUp", "ArrowDown")
        yield row(name, time_presses(output, target, keys), OTHER_CONTROL)


def run() -> None:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        jupyter_server(Path(folder)) as server,
        slow_link(urlsplit(server.url).port) as link,
        chromium() as browser,
    ):
        path = write_notebook(server.folder / "speed.ipynb", [SETUP, "", "time.sleep(600)"])
        notebook = open_notebook(
            browser, replace(server, url=f"http://127.0.0.1:{link.port}"), path
        )
        notebook.run(0)
        print(f"From a key press, the median of {PRESSES}. Targets apply to the first figure.\n")
        print_table(
            ["Case", "Picture changed", "Drawn", "Target", "Met"], measurements(notebook, link)
        )
        notebook.close()
