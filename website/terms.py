"""Mark the terms in a lesson whose glossary entries open on a tap."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from metricslab.authoring.glossary import TERMS, anchor
from metricslab.learning.course import Course
from metricslab.learning.lesson import Lesson
from website.blocks import Block, Prose, Question
from website.prose import as_html

# A name of one word is often an everyday word too, such as "share", "fit" or "gap". These are not.
_TECHNICAL_WORDS = re.compile(
    "accuracy|baseline|bootstrap|calibrat.*|classifier|cross-validation|kappa|leakage|logarithm"
    "|(over|under)sampling|overfitting|p-value|precision|prevalence|quantile|recalibrating|recall"
    "|sensitivity|specificity|threshold"
)
# These are terms only from the lesson that teaches them.
_TAUGHT_WORDS = re.compile("forecast|interval|rater|redraw|tuning")
# The lessons use these in a looser sense than their entries have.
_NEVER = {
    "class size",
    "equal precision",
    "error rate",
    "macro recall",
    "not a number",
    "time order",
}
_TAG = re.compile(r"(<[^>]+>)")
_SET_APART = re.compile(r"(?:<(?:strong|em|a)\b[^>]*>|\()([^<()]+)(?:</|\))")
_LEFT_ALONE = re.compile(r"</?(a|code|details|em|h\d|pre|strong|table|tex-\w+)\b")


class Entry(NamedTuple):
    id: str
    name: str
    meaning: Markup
    also: list[str]


class Terms:
    """Marks a term where a unit first uses it, unless that unit explains it."""

    def __init__(self, blocks: list[Block], course: Course, lesson: Lesson) -> None:
        so_far = (
            course.lessons[: course.lessons.index(lesson) + 1] if lesson in course.lessons else ()
        )
        numbers = {one.number for one in so_far if one not in course.own_lessons}
        self._term_of = {
            name.lower(): term
            for term, about in TERMS.items()
            for name in [term, *about.get("also", [])]
            if _is_a_term(name, is_taught=about["lesson"] in numbers)
        }
        names = "|".join(map(re.escape, sorted(self._term_of, key=len, reverse=True)))
        names = names.replace(r"\ ", r"\s+")
        self._names = re.compile(rf"(?<![\w-])({names})s?(?![\w-])", re.IGNORECASE)
        self._used: set[str] = set()
        self.html: dict[int, Markup] = {}  # by the block's place in the page
        for unit in _units(blocks):
            met = self._explained_in(unit)
            for place, block in unit.items():
                # A term's meaning may be the very thing that the options ask about.
                if not (isinstance(block, Question) and block.has_options):
                    self.html[place] = self._marked(as_html(block.text), met)

    @property
    def entries(self) -> Iterator[Entry]:
        for name in sorted(self._used):
            meaning = as_html(TERMS[name]["meaning"]).strip()[len("<p>") : -len("</p>")]
            yield Entry(anchor(name), name, meaning, TERMS[name].get("also", []))

    def _term(self, found: re.Match[str]) -> str:
        return self._term_of[" ".join(found[1].lower().split())]

    def _explained_in(self, unit: dict[int, Prose | Question]) -> set[str]:
        """A lesson stresses a term, links it or puts it in brackets where it explains it."""
        html = "".join(as_html(block.text) for block in unit.values())
        set_apart = map(self._names.fullmatch, _SET_APART.findall(html))
        return {self._term(found) for found in set_apart if found}

    def _marked(self, html: str, met: set[str]) -> Markup:
        def mark(found: re.Match[str]) -> str:
            term = self._term(found)
            if term in met:
                return found[0]
            met.add(term)
            self._used.add(term)
            return f'<a class="term" href="glossary.html#{escape(anchor(term))}">{found[0]}</a>'

        pieces, depth = _TAG.split(html), 0
        for place, piece in enumerate(pieces):
            if _LEFT_ALONE.match(piece):
                depth += -1 if piece.startswith("</") else 1
            elif not depth and not piece.startswith("<"):
                pieces[place] = self._names.sub(mark, str(piece))
        return Markup("".join(pieces))


def _is_a_term(name: str, *, is_taught: bool) -> bool:
    if name.lower() in _NEVER:
        return False
    if " " in name or name[:2].isupper() or _TECHNICAL_WORDS.fullmatch(name.lower()):
        return True
    return is_taught and bool(_TAUGHT_WORDS.fullmatch(name.lower()))


def _units(blocks: list[Block]) -> list[dict[int, Prose | Question]]:
    """The blocks that have words, by their places. The opening counts with the first unit."""
    units: list[dict[int, Prose | Question]] = [{}]
    has_begun = False
    for place, block in enumerate(blocks):
        if isinstance(block, Prose) and block.role == "unit":
            units += [{}] if has_begun else []
            has_begun = True
        if isinstance(block, Prose | Question):
            units[-1][place] = block
    return units
