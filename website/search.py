"""The index that search uses: pages, their sections, and the glossary's terms."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from typing import NotRequired, TypedDict

import advice

from metricslab.authoring.glossary import TERMS, anchor
from metricslab.exercises import COURSE
from metricslab.learning.course import Course
from metricslab.learning.lesson import Lesson
from website import choosing, own_data
from website.blocks import Page, Prose, Question
from website.outline import HEADING, taught, words_in
from website.prose import as_html

Section = tuple[str, str, str]  # its id, and the HTML of its heading and its body
_UNIT_TIME = re.compile(r"<em>[^<]* · \d+ minutes</em>")


class Entry(TypedDict):
    """A page or a term has `names`. A section has those of the terms that it `teaches`."""

    address: str
    page: str
    heading: str
    text: str
    names: NotRequired[list[str]]
    teaches: NotRequired[list[str]]


def index(course: Course, pages: list[Page]) -> list[Entry]:
    entries: list[Entry] = []
    for page in pages:
        if lesson := taught(course).get(page.name):
            entries += _lesson(page, lesson)
        elif page.title:
            entries.append(_other_page(page))
        elif not course.is_full:  # the front page, which has the course's title
            entries.append(_other_page(replace(page, title=course.title)))
    return [*entries, *_situations(), *_terms()]


def _lesson(page: Page, lesson: Lesson) -> list[Entry]:
    sections = list(_sections(page))
    entries = [
        Entry(
            address=f"{page.name}.html#{unescape(id)}",
            page=lesson.heading,
            heading=words_in(heading),
            text=words_in(html),
        )
        for id, heading, html in sections
    ]
    opening = entries[0]
    opening["address"], opening["heading"] = f"{page.name}.html", lesson.question or lesson.title
    opening["names"] = [lesson.title, lesson.topic.replace("_", " "), lesson.question]
    if lesson.number.isdigit():
        opening["names"].append(f"lesson {lesson.number}")
    for term in TERMS:
        if lesson in COURSE.all_lessons and TERMS[term]["lesson"] == lesson.number:
            entries[_defining(term, sections)].setdefault("teaches", []).extend(_names(term))
            if lesson.title in (term, f"{term}s"):  # so it goes by the term's other names too
                opening["names"] += _names(term)
    return entries


def _sections(page: Page) -> Iterator[Section]:
    """What is folded away is left out, since it holds answers."""
    texts = [block.text for block in page.blocks if isinstance(block, Prose | Question)]
    html = "".join(as_html(text) for text in texts if not text.startswith("<details"))
    pieces = HEADING.split(_UNIT_TIME.sub("", html))
    return zip(pieces[2::4], pieces[3::4], pieces[4::4], strict=True)


def _defining(term: str, sections: list[Section]) -> int:
    """The place of the first section with the term in bold, or else with the term at all."""
    named = rf"(?:{'|'.join(map(re.escape, _names(term)))})s?\b"
    places = (
        place
        for pattern in (rf"<strong>{named}</strong>", rf"\b{named}")
        for place, (_, _, html) in enumerate(sections)
        if re.search(pattern, " ".join(html.split()), re.IGNORECASE)
    )
    return next(places, 0)


def _other_page(page: Page) -> Entry:
    address = f"{page.name}.html"
    shown = own_data.SEARCHABLE if address == own_data.SEARCHABLE["address"] else {}
    return Entry(
        address=address,
        page=shown.get("page", ""),
        heading=shown.get("heading", page.title),
        text=shown.get("text", page.description),
        names=[page.title, page.name.replace("-", " ")],
    )


def _situations() -> Iterator[Entry]:
    for name, one in advice.SITUATIONS.items():
        address = f"{choosing.GUIDE}.html#{name}"
        yield Entry(address=address, page=choosing.GUIDE_TITLE, heading=one.when, text=one.use)


def _terms() -> Iterator[Entry]:
    for name, term in TERMS.items():
        also = f" Also called: {', '.join(term['also'])}." if "also" in term else ""
        formula = f" Formula: {term['formula']}." if "formula" in term else ""
        misleads = f" When it misleads: {term['misleads']}." if "misleads" in term else ""
        yield Entry(
            address=f"glossary.html#{anchor(name)}",
            page="Glossary",
            heading=name,
            text=(term["meaning"] + also + formula + misleads).replace("`", ""),
            names=_names(name),
        )


def _names(term: str) -> list[str]:
    return [term, *TERMS[term].get("also", [])]
