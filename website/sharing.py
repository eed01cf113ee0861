"""What a search engine or a shared link shows of a page: a description and a picture."""

import os
import re

import numpy as np

import metricslab as ml
from metricslab.core.inputs import Array
from metricslab.core.palette import METRIC_HUES
from metricslab.explorers.engine.controls import FULL
from metricslab.explorers.engine.image import scene_image
from metricslab.explorers.engine.scene import Panel
from metricslab.explorers.panels.people import look
from metricslab.learning.course import Course
from metricslab.learning.lesson import Lesson
from website.blocks import Page, Prose
from website.npm import BuildError
from website.outline import words_in
from website.prose import as_html

VARIABLE = "METRICSLAB_ADDRESS"
PICTURE = "preview.png"
HEADLINE = "How good is your classifier?"
_AIM = re.compile(r"By the end you will be able to (.+\.)")
_ENOUGH = 90  # characters, after which no further sentence is taken


def site_name(course: Course) -> str:
    return "metricslab" if course.is_full else course.title


def address() -> str:
    """Where the site will be published, if the builder has said. A preview's picture needs it."""
    given = os.environ.get(VARIABLE, "").strip()
    if given and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", given):
        raise BuildError(
            f"{VARIABLE} must be the address of the site's folder, such as "
            f"https://example.org/course, not {given!r}."
        )
    return given and given.rstrip("/") + "/"


def description(page: Page, lesson: Lesson) -> str:
    """The lesson's question, and then its aim or else its first sentences."""
    opening = next(block.text for block in page.blocks if isinstance(block, Prose))
    paragraphs = [words_in(p) for p in re.findall(r"<p>(.*?)</p>", as_html(opening), re.DOTALL)]
    aim = next(filter(None, map(_AIM.fullmatch, paragraphs)), None)
    words = lesson.question if lesson.question.endswith("?") else ""
    words = words or (lesson.question and f"{lesson.question}.")
    said = f"Learn to {aim[1]}" if aim else next(iter(paragraphs), "")
    for sentence in re.split(r"(?<=[.?]) ", said):
        if len(words) < _ENOUGH:
            words = f"{words} {sentence}".strip()
    return words or lesson.title


def picture(is_positive: Array, scores: Array) -> bytes:
    """Scores on either side of a threshold, in few and large marks, since previews are small."""
    panel, flags = Panel("preview", FULL, 406), ml.predict(scores, 0.5)
    middle, large = FULL / 2, {"bold": True, "anchor": "middle"}
    panel.text(middle, 46, HEADLINE, size=52, **large)
    panel.rect(middle, 112, middle - 10, 206, fill="wash", radius=8)
    for place, item in enumerate(np.argsort(scores, kind="stable")):
        outcome = (("tn", "fp"), ("fn", "tp"))[is_positive[item]][flags[item]]
        y = 140 + 104 * is_positive[item] + 24 * (place % 3)
        panel.dot(FULL * scores[item], y, 9.5, **look(outcome, 2))
    panel.line(middle, 104, middle, 326, stroke="ink", weight=3)
    panel.dot(middle, 104, 11, fill="ink")
    counts = ml.count_outcomes(is_positive, flags)
    for x, metric in ((middle - 170, ml.precision), (middle + 170, ml.recall)):
        name = metric.__name__
        panel.text(
            x, 366, f"{name} {metric(counts):.2f}", size=36, colour=METRIC_HUES[name], **large
        )
    return scene_image({"controls": [], "goal": None, "rows": [[[vars(panel)]]]}, [])[0]
