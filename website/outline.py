"""The course's parts, and a page's sections."""

import re
from html import unescape

from lesson_source import source_cells

from metricslab.exercises import COURSE
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE
from website.blocks import Page, Prose
from website.prose import TEX, as_html

TAUGHT = {lesson.name: lesson for lesson in (*COURSE.all_lessons, PRACTICE, CHECKPOINTS)}
HEADING = re.compile(r'<h([123]) id="([^"]*)">(.*?)</h\1>')


def part_summaries() -> dict[str, str]:
    """What the first lesson says of each part, by its name."""
    text = "\n\n".join(cell.source for cell in source_cells(COURSE.lessons[0], website=True))
    return dict(re.findall(r"\*\*(Part \w+)\*\* ([^.]+\.)", text))


def sections(page: Page) -> list[tuple[str, str]]:
    """The id and words of each second-level heading."""
    html = "".join(as_html(block.text) for block in page.blocks if isinstance(block, Prose))
    return [(unescape(id), words_in(text)) for n, id, text in HEADING.findall(html) if n == "2"]


def words_in(html: str) -> str:
    html = TEX.sub(lambda found: found[2] if found[2].isalpha() else "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())
