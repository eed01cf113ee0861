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
from metricslab.learning.course import Course
from metricslab.learning.own_lesson import OwnLesson
from metricslab.learning.practice import unseeded
from website import (
    choosing,
    course_folder,
    licences,
    npm,
    offline,
    other_pages,
    own_data,
    publishing,
    python_runtime,
    rendering,
    search,
    sharing,
)
from website.blocks import Code, Page
from website.dry_run import try_in_pyodide
from website.faults import placed_in
from website.figures import start_drawing
from website.outline import taught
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


def build(folder: Path, course: Course) -> None:
    """Nothing in the folder changes until the whole site has been made."""
    publishing.check(folder)
    with tempfile.TemporaryDirectory() as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        site.mkdir()
        with course_folder.following(course, work / "lessons") as copy:
            _add_notebooks(work / "lessons", site, copy)
            npm.install(work)
            with ThreadPoolExecutor() as threads:
                given = course_folder.for_the_browser(copy)
                fetching = threads.submit(_add_fetched, work, site, given)
                pages = _with_replies(run_pages(work, copy))
            write_pages(work, site, copy, pages, fetching.result())
        publishing.publish(site, folder)


def _add_notebooks(lessons: Path, site: Path, course: Course) -> None:
    shutil.copytree(lessons, site / "notebooks", ignore=shutil.ignore_patterns(".*"))
    if not course.is_full:
        download = site / "notebooks" / course_folder.DOWNLOAD
        python_runtime.write_zip(download, course_folder.as_written(course))


def _add_fetched(work: Path, site: Path, lessons: dict[str, bytes]) -> dict[str, Any]:
    python = python_runtime.add_python(work, site, lessons)
    pip = (sys.executable, "-m", "pip")
    npm.call(*pip, "wheel", "--no-deps", "--wheel-dir", site / "notebooks", ROOT, folder=work)
    return python


def run_pages(work: Path, course: Course) -> Iterator[Page]:
    """As they look to a newcomer, whatever progress the builder has."""
    os.environ[journal.VARIABLE] = str(work / journal.FILE_NAME)
    unseeded.seed(0)  # each drill opens on the same question in every build
    start_drawing()
    for name, lesson in taught(course).items():
        with placed_in(lesson):
            page = PageRunner(name, lesson).page(parts(lesson, website=True, course=course))
        yield page
    yield from [
        other_pages.glossary_page(course),
        other_pages.progress_page(),
        other_pages.notebooks_page(),
        *choosing.pages(course),
        own_data.page(),
        other_pages.front_page(course),  # last, since it sets the progress file aside
    ]


def _with_replies(pages: Iterator[Page]) -> list[Page]:
    """It is most of the build's work, so each page is begun while the next is being run."""
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as processes:
        begun = [
            (page, processes.submit(stored_replies, page.name, page.cells, page.values))
            for page in pages
        ]
    for page, tables in begun:
        for code, table in zip(page.cells, tables.result(), strict=True):
            code.replies = table
    return [page for page, _ in begun]


def write_pages(
    work: Path, site: Path, course: Course, pages: list[Page], python: dict[str, Any]
) -> None:
    npm.bundle(work, site / "assets")
    _write(site / publishing.MARK, json.dumps(search.index(course, pages)))
    templates = rendering.environment(site, course)
    html = {}
    for page in pages:
        files: dict[str, Any] = python | {
            "values": python_runtime.add_values(work, site, page.values)
        }
        if isinstance(lesson := taught(course).get(page.name), OwnLesson):
            archives = [site / files[name]["address"] for name in ("packages", "values")]
            with placed_in(lesson):
                try_in_pyodide(work, lesson, page, archives)
        html[page.name] = rendering.html(templates, course, page, _data(course, page, files))
    edition = _edition(site, html)
    for name, text in npm.typeset(work, html).items():
        _write(site / f"{name}.html", text.replace(_EDITION_TO_COME, edition))
    for address, contents in (file for page in pages for file in page.files.items()):
        (site / address).parent.mkdir(parents=True, exist_ok=True)
        (site / address).write_bytes(contents)
    _write(site / "licences.txt", licences.text(work))
    _write(site / ".nojekyll", "")
    offline.add(work, site, edition, sharing.site_name(course))


def _edition(site: Path, html: dict[str, str]) -> str:
    """A digest of the pages, and of the files that they ask for by a name that never changes."""
    digest = hashlib.sha256(json.dumps(html).encode())
    for file in (site / publishing.MARK, *sorted((site / "assets").glob("*.*"))):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def _data(course: Course, page: Page, python: dict[str, Any]) -> dict[str, Any]:
    """What the page's script is given."""
    return {
        "name": page.name,
        "edition": _EDITION_TO_COME,
        "python": python,
        "starts_python": page.name == "report" or any(map(_needs_python, page.cells)),
        "lessons": list(taught(course)),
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
