"""The pages on which metric to use: a few questions that lead to one, and a sheet to print."""

import re
from collections.abc import Iterator
from dataclasses import replace

import advice
from markupsafe import Markup

from metricslab.authoring.glossary import TERMS, anchor, in_table
from metricslab.core.palette import HUES, OUTCOME_COLOURS, metric_hue
from metricslab.exercises import COURSE
from metricslab.learning.course import Course
from website.blocks import Page
from website.outline import unit_address

GUIDE, GUIDE_TITLE = "which-metric", "Which metric should I use?"
# The answers that lead to a step, each with the name of its question.
Route = list[tuple[str, str]]


def pages(course: Course) -> list[Page]:
    shared = {
        "advice": advice,
        "cautions": {name: _sourced(one, course) for name, one in advice.CAUTIONS.items()},
        "terms": TERMS,
        "in_table": in_table,
        "colour": _colour,
        "address": unit_address,
        "formula": _formula,
    }
    first_question = next(iter(advice.QUESTIONS))
    guide = Page(
        GUIDE,
        [],
        title=GUIDE_TITLE,
        description="Answer up to three questions to choose a metric for your classifier. "
        "See what it tells you, when it misleads, and where to learn it.",
        shows=shared | {"steps": list(_steps(first_question, [])), "anchor": anchor},
    )
    sheet = Page(
        "sheet",
        [],
        title="Metrics cheat sheet",
        description="One page to print: the confusion matrix, how to choose a metric, "
        "and each metric's formula, question and traps.",
        shows=shared | {"outcome_colours": OUTCOME_COLOURS},
    )
    return [guide, sheet]


def _sourced(caution: advice.Caution, course: Course) -> str:
    lesson = COURSE.lesson_named(caution.source)
    if lesson and lesson not in course.all_lessons:
        caution = replace(caution, source=f"{caution.source} of the full course")
    return caution.text


def _steps(name: str, route: Route) -> Iterator[tuple[str, Route]]:
    """This question or situation, and all that it leads to."""
    yield name, route
    if name not in advice.SITUATIONS:
        for answer, following in advice.QUESTIONS[name].answers.items():
            yield from _steps(following, [*route, (name, answer)])


def _formula(text: str) -> Markup:
    """In pieces, so that a line breaks after a division or before "or", and not inside a sum."""
    pieces = re.split(r"(?<= /) (?=\S*\()|(?<=,) (?=or )", text.replace(" + ", "\xa0+\xa0"))
    return Markup(" ").join(Markup('<span class="piece">{}</span>').format(one) for one in pieces)


def _colour(term: str) -> str:
    """In CSS, the colour that a metric has in the pictures."""
    return "light-dark({}, {})".format(*HUES[metric_hue(term) or "ink"])
