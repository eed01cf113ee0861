"""The course's parts, a page's sections, and the index that search uses."""

import re
from collections.abc import Iterator
from html import unescape

from lesson_source import source_cells

from metricslab.exercises import COURSE
from website.blocks import Page, Prose, Question
from website.prose import TEX, as_html

_HEADING = re.compile(r'<h([123]) id="([^"]*)">(.*?)</h\1>')


def part_summaries() -> dict[str, str]:
    """What the first lesson says of each part, by its name."""
    text = "\n\n".join(cell.source for cell in source_cells(COURSE.lessons[0], website=True))
    return dict(re.findall(r"\*\*(Part \w+)\*\* ([^.]+\.)", text))


def sections(page: Page) -> list[tuple[str, str]]:
    """The id and words of each second-level heading."""
    html = "".join(as_html(block.text) for block in page.blocks if isinstance(block, Prose))
    return [(unescape(id), _words(text)) for n, id, text in _HEADING.findall(html) if n == "2"]


def searchable(page: Page, title: str) -> Iterator[dict[str, str]]:
    """Each section's words. What is folded away is left out, since it holds answers."""
    texts = [block.text for block in page.blocks if isinstance(block, Prose | Question)]
    html = "".join(as_html(text) for text in texts if not text.startswith("<details"))
    pieces = _HEADING.split(html)
    for id, heading, text in zip(pieces[2::4], pieces[3::4], pieces[4::4], strict=True):
        address = f"{page.name}.html#{unescape(id)}"
        yield {"address": address, "page": title, "heading": _words(heading), "text": _words(text)}


def _words(html: str) -> str:
    html = TEX.sub(lambda found: found[2] if found[2].isalpha() else "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())
