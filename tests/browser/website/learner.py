"""What a learner does on a page."""

import json
from pathlib import Path

from playwright.sync_api import expect

VERDICT = ".metricslab-verdict"
RIGHT = "def predict(scores, threshold):\n    return [int(s >= threshold) for s in scores]"
ENDLESS = "while True:\n    print('again')"


def exercise(page, label):
    # By role and name, each step would work out the name of everything on the page.
    return page.locator(f'[role="group"][aria-label="Exercise {label}"]')


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def answer(question, text):
    """Type in its box, and press Check."""
    question.get_by_label("Your answer", exact=True).fill(text)
    button(question, "Check").click()
    return question.locator(VERDICT)


def write(cell, code):
    """Paste over all that the editor has."""
    for fold in cell.locator(".by-typing:not([open]) > summary").all():
        fold.click()
    code_in(cell).click()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code=None):
    """Run a cell or check its answer, and wait for Python's reply."""
    if code is not None:
        write(cell, code)
    cell.locator(".run").click()
    expect(cell.page.locator('[aria-busy="true"]')).to_have_count(0, timeout=90_000)
    return cell.locator(".output")


def scratch(question):
    cell = question.locator(".scratch")
    if cell.get_attribute("open") is None:
        cell.get_by_text("Work it out in Python").click()
    return cell


def cell_with(page, code):
    """The lesson's first cell that runs this code, whether or not the page shows the code."""
    cells = (one["cell"] for one in json.loads(page.locator("#page").text_content())["cells"])
    return page.locator(f"[id='{next(cell['id'] for cell in cells if code in cell['code'])}']")


def download(page, to):
    with page.expect_download() as started:
        button(page, "Download my work").click()
    path = Path(to, started.value.suggested_filename)
    started.value.save_as(path)
    return path


def upload(page, data):
    with page.expect_file_chooser() as chooser:
        button(page, "Restore my work").click()
    chooser.value.set_files({"name": "mine.jsonl", "mimeType": "text/plain", "buffer": data})
    return page.locator(".keeping").get_by_role("status")


def progress_in(path):
    return json.loads(path.read_bytes())["progress"].encode()


def events(path):
    records = map(json.loads, progress_in(path).splitlines())
    return [(record["exercise"], record["event"]) for record in records]


def code_in(cell):
    return cell.locator(".cm-content").first
