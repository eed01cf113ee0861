"""Put the site together in a folder."""

import hashlib
import json
import multiprocessing
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.lesson_source import parts
from metricslab.checking import journal
from metricslab.learning.practice import unseeded
from website import (
    choosing,
    licences,
    npm,
    offline,
    other_pages,
    own_data,
    publishing,
    python_runtime,
    rendering,
    search,
)
from website.blocks import Code, Page
from website.figures import start_drawing
from website.outline import TAUGHT
from website.replies import stored_replies
from website.running import PageRunner

ROOT = NOTEBOOKS.parent
_EDITION_TO_COME = "EDITION_TO_COME"
# Work on these cells may be stored under the ids that they had before they had names.
_FIRST_IDS = {
    "gap-interval": "b2828f8cc3",
    "wilson-interval": "edb0b9b319",
    "brief": "9bac1469b3",
    "look-at-scores": "17a8b4093f",
    "draw-a-question": "e0e589af3e",
    "answer-in-code": "5cbc9fa846",
}


def build(folder: Path) -> None:
    """Nothing in the folder changes until the whole site has been made."""
    publishing.check(folder)
    with tempfile.TemporaryDirectory() as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        site.mkdir()
        npm.install(work)
        with ThreadPoolExecutor() as threads:
            fetching = threads.submit(_add_fetched, work, site)
            pages = _with_replies(run_pages(work))
        write_pages(work, site, pages, fetching.result())
        publishing.publish(site, folder)


def _add_fetched(work: Path, site: Path) -> dict[str, Any]:
    python = python_runtime.add_python(work, site)
    shutil.copytree(
        NOTEBOOKS, site / "notebooks", ignore=shutil.ignore_patterns("source", ".*", "*.jsonl")
    )
    pip = (sys.executable, "-m", "pip")
    npm.call(*pip, "wheel", "--no-deps", "--wheel-dir", site / "notebooks", ROOT, folder=work)
    return python


def run_pages(work: Path) -> Iterator[Page]:
    """As they look to a newcomer, whatever progress the builder has."""
    os.environ[journal.VARIABLE] = str(work / journal.FILE_NAME)
    unseeded.seed(0)  # each drill opens on the same question in every build
    start_drawing()
    for name, lesson in TAUGHT.items():
        yield PageRunner(name, lesson).page(parts(lesson, website=True))
    yield from [
        other_pages.glossary_page(),
        other_pages.progress_page(),
        other_pages.notebooks_page(),
        *choosing.pages(),
        own_data.page(),
        other_pages.front_page(),  # last, since it sets the progress file aside
    ]


def _with_replies(pages: Iterator[Page]) -> list[Page]:
    """It is most of the build's work, so each page is begun while the next is being run."""
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as processes:
        begun = [
            (page, processes.submit(stored_replies, page.cells, page.values)) for page in pages
        ]
    for page, tables in begun:
        for code, table in zip(page.cells, tables.result(), strict=True):
            code.replies = table
    return [page for page, _ in begun]


def write_pages(work: Path, site: Path, pages: list[Page], python: dict[str, Any]) -> None:
    npm.bundle(work, site / "assets")
    _write(site / publishing.MARK, json.dumps(search.index(pages)))
    templates = rendering.environment(site)
    html = {}
    for page in pages:
        values = {"values": python_runtime.add_values(work, site, page.values)}
        html[page.name] = rendering.html(templates, page, _data(page, python | values))
    edition = _edition(site, html)
    for name, text in npm.typeset(work, html).items():
        _write(site / f"{name}.html", text.replace(_EDITION_TO_COME, edition))
    for address, contents in (file for page in pages for file in page.files.items()):
        (site / address).parent.mkdir(parents=True, exist_ok=True)
        (site / address).write_bytes(contents)
    _write(site / "licences.txt", licences.text(work))
    _write(site / ".nojekyll", "")
    offline.add(work, site, edition)


def _edition(site: Path, html: dict[str, str]) -> str:
    """A digest of the pages, and of the files that they ask for by a name that never changes."""
    digest = hashlib.sha256(json.dumps(html).encode())
    for file in (site / publishing.MARK, *sorted((site / "assets").glob("*.*"))):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def _data(page: Page, python: dict[str, Any]) -> dict[str, Any]:
    """What the page's script is given."""
    return {
        "name": page.name,
        "edition": _EDITION_TO_COME,
        "python": python,
        "starts_python": page.name == "report" or any(map(_needs_python, page.cells)),
        "lessons": list(TAUGHT),
        "cells": list(map(_for_the_browser, page.cells)),
    }


def _needs_python(code: Code) -> bool:
    return code.cell.is_editable or code.cell.follows == "*" or (code.is_form and not code.replies)


def _for_the_browser(code: Code) -> dict[str, Any]:
    cell = code.cell
    unnamed = {"unnamed": _FIRST_IDS[cell.id]} if cell.id in _FIRST_IDS else {}
    replies = {"replies": code.replies} if code.replies else {}
    return {"cell": asdict(cell), "view": code.view, "inputs": code.inputs, **replies, **unnamed}


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
