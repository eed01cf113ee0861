"""Lesson 03 over a slow link, against its own Python, and lesson 04 against Jupyter."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from jupyter_session import chromium, jupyter_server, open_notebook
from playwright.sync_api import Browser, Page, expect
from website_session import Host, Visitor, served, wait_for_python, wait_until_stored

from benchmarks import at_least, print_table, under
from benchmarks._slow_link import slow_link
from benchmarks.explorers import ONE_FRAME, time_slider

ROUNDS = 5
LESSON = "04_thresholds"
EXPLORER, QUESTION = ".metricslab-explorer", "#exercise-warm_up_recall"
RIGHT = "def predict(scores, threshold):\n    return [int(s >= threshold) for s in scores]"

NEEDS_PYTHON = "1 - 1 + 0.2"  # no stored reply has this sum

# When the key was pressed, and when the new verdict was laid out, since the page opened.
WATCH_VERDICT = """question => {
    const words = () => question.querySelector(".metricslab-verdict")?.textContent;
    const before = words();
    let pressed;
    question.addEventListener("keydown", (key) => (pressed = key.timeStamp), { capture: true });
    window.timing = new Promise((resolve) => {
        new MutationObserver(() => {
            question.getBoundingClientRect();
            if (words() && words() !== before) resolve([pressed, performance.now()]);
        }).observe(question, { subtree: true, childList: true });
    });
}"""


def drag(page: Page) -> None:
    """From the middle of the slider, until the counts have changed."""
    slider = page.locator(EXPLORER).get_by_role("slider")
    slider.hover()
    box = slider.bounding_box()
    assert box
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 10, box["y"] + box["height"] / 2)
    page.mouse.up()
    expect(page.locator('.metricslab-explorer [data-cell="tp"]')).to_have_text("8")


def answer(page: Page, text: str, question: str = QUESTION) -> tuple[float, float]:
    """The milliseconds from opening the page to the key, and to the verdict."""
    box = page.locator(question).locator("input[type=text], .cm-content").first
    box.fill(text)
    page.locator(question).evaluate(WATCH_VERDICT)
    box.press("Shift+Enter" if "def " in text else "Enter")
    return tuple(page.evaluate("window.timing"))


def arrive(page: Page, host: Host, name: str) -> Page:
    """It returns as the page begins to arrive."""
    page.goto(f"{host.url}{name}.html", wait_until="commit")
    return page


def first_visit(browser: Browser, host: Host, name: str) -> Page:
    """With nothing cached or stored."""
    return arrive(Visitor(browser, host, service_workers="allow").context.new_page(), host, name)


def first_drag(browser: Browser, host: Host) -> float:
    page = first_visit(browser, host, LESSON)
    drag(page)
    elapsed: float = page.evaluate("performance.now()")
    page.context.close()
    return elapsed


def two_lessons(browser: Browser, host: Host) -> Iterator[float]:
    """The bytes before the first verdict. Then, for each lesson, the times to it and to Python's.

    Python is asked for as soon as the first verdict is there.
    """
    port = urlsplit(host.url).port or 0
    with slow_link(port) as link:
        link.round_trip, link.bits_a_second = 0.1, 9e6
        far = replace(host, url=host.url.replace(str(port), str(link.port)))
        page = first_visit(browser, far, "03_precision_recall")
        first = answer(page, "0.75", "#exercise-poi_precision")[1]
        yield from (link.received, first, answer(page, NEEDS_PYTHON, "#exercise-poi_recall")[1])
        wait_until_stored(page)
        arrive(page, far, LESSON)
        yield from (answer(page, "7/9")[1], answer(page, NEEDS_PYTHON)[1])
        page.context.close()


def over_a_slow_link(browser: Browser, host: Host) -> Iterator[tuple[str, ...]]:
    rounds = (tuple(two_lessons(browser, host)) for _ in range(ROUNDS))
    sent, *times = map(statistics.median, zip(*rounds, strict=True))
    yield "Sent before the first verdict", *under(sent / 1e3, 600, "kB")
    for name, (stored, python), target in [("03", times[:2], 10), ("04 next", times[2:], 5)]:
        case = (
            f"Lesson {name}: the first verdict ({stored:,.0f} ms) and Python's ({python:,.0f} ms)"
        )
        yield case, *at_least(python / stored, target)


def jupyters_first_drag(browser: Browser, folder: Path) -> float:
    start = time.perf_counter()
    with jupyter_server(folder, start=True) as server:
        notebook = open_notebook(browser, server, folder / f"{LESSON}.ipynb")
        notebook.run_all()
        notebook.cell("explorer = ThresholdExplorer")
        drag(notebook.page)
        elapsed = time.perf_counter() - start
        notebook.close()
    return 1000 * elapsed


def one_visit(browser: Browser, host: Host) -> Iterator[tuple[str, ...]]:
    def sent() -> int:
        return sum(size for _, size in host.sent)

    host.held = "worker.js"  # so that Python's download, which a drag does not need, is apart
    page = arrive(Visitor(browser, host).context.new_page(), host, LESSON)
    drag(page)
    page.wait_for_load_state()
    page.wait_for_timeout(1000)
    yield "Sent before the first drag, the editor included", *under(sent() / 1e3, 600, "kB")
    host.release.set()
    wait_for_python(page)
    answer(page, "0.1")
    numbers = (answer(page, text) for text in ("7/9", "0.65", "7/20", "0.5", "7", "0.35", "13/20"))
    codes = (RIGHT.replace(">=", sign) for sign in (">", ">=", "<", "==", "<="))
    functions = (answer(page, code, "#exercise-write_predict") for code in codes)
    for kind, timings in {"number": numbers, "function": functions}.items():
        median = statistics.median(shown - pressed for pressed, shown in timings)
        yield f"A later verdict, on a {kind}", *under(median, 100, "ms")
    changed, drawn = time_slider(page.locator(EXPLORER))
    yield "A move of the slider, until the picture has changed", *under(changed, ONE_FRAME, "ms")
    yield "And until it is drawn", f"{drawn:.0f} ms", "", ""
    for image in page.locator("main img").all():
        image.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    yield "Sent in all, Python included", *under(sent() / 1e6, 14, "MB")
    page.context.close()


def measurements(browser: Browser, host: Host, scratch: Path) -> Iterator[tuple[str, ...]]:
    yield from one_visit(browser, host)
    rounds = (
        (first_drag(browser, host), jupyters_first_drag(browser, scratch / f"course{n}"))
        for n in range(ROUNDS + 1)
    )
    _warming_up, *timed = rounds
    dragged, jupyter = map(statistics.median, zip(*timed, strict=True))
    yield "Opening the page to the first drag", *under(dragged, 1000, "ms")
    yield f"Against `start` and Run All ({jupyter:,.0f} ms)", *at_least(jupyter / dragged, 10)


def run() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch, site = Path(folder), Path(folder, "site")
        builder = Path(__file__).parents[1] / "build_website.py"
        subprocess.run([sys.executable, builder, site], check=True, stdout=subprocess.DEVNULL)
        with served(site) as host, chromium() as browser:
            header = ["Case", "Result", "Target", "Met"]
            print(f"With gzip. Times from opening are the median of {ROUNDS}. On loopback:\n")
            print_table(header, measurements(browser, host, scratch))
            print("At 9 Mbit/s, with a round trip of 100 ms:\n")
            print_table(header, over_a_slow_link(browser, host))
