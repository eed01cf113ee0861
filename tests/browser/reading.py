"""Reading an explorer in the page, and its state in the kernel."""

import time

ROOT = ".metricslab-explorer"
SETUP = "from explorers.examples import *\nfrom explorers.screen import Screen"

# Text that leaves the explorer's frame, or runs into other text.
COLLISIONS = """root => {
    const frame = root.getBoundingClientRect();
    const texts = [...root.querySelectorAll("svg text")]
        .map((text) => [text.textContent, text.getBoundingClientRect()])
        .filter(([words, box]) => words.trim() && box.width);
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    return texts.flatMap(([words, box], i) => [
        ...(box.left < frame.left || box.right > frame.right ? [`clipped: ${words}`] : []),
        ...texts.slice(0, i).filter(([, b]) => overlap(box, b)).map(([w]) => `${w} / ${words}`),
    ]);
}"""


def eventually(read, expected):
    """A move reaches Python by a message of its own, which a later request may overtake."""
    deadline = time.monotonic() + 20
    while read() != expected() and time.monotonic() < deadline:
        time.sleep(0.05)
    found, wanted = read(), expected()
    assert found == wanted, (found, wanted)


def assert_python_says(notebook, expression, expected):
    eventually(lambda: notebook.python(f"print({expression})"), lambda: str(expected))


def point_in(locator, across, down=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def swipe(page, start, end, steps=12):
    """As the screen reports a finger, so that the browser may take it for a scroll."""
    device = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(200)  # at rest, so that nothing is flung
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()
