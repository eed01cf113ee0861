"""Moodle XML: a category for each kind, from which a quiz takes one random question."""

import html
import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from metricslab.cli.quiz.formats import Format, Quiz
from metricslab.cli.quiz.items import (
    ANY_OTHER_NUMBER,
    Item,
    Option,
    from_markdown,
    from_plain,
    items_of,
)
from metricslab.cli.quiz.marking import Marking, plain

_NO_UNITS = "3"
# What Moodle exports of the same bank has comments, and a context before "top".
_OUR_START = re.compile(
    rb'<\?xml[^>]*>\s*<quiz>\s*<question type="category">\s*<category>\s*<text>top/metricslab/'
)


def _encode(quiz: Quiz) -> bytes:
    root = Element("quiz")
    for group in quiz.groups:
        # With no context such as $course$, the path starts in the bank that is chosen on import.
        names = ["top", "metricslab", group.lesson.heading, group.kind.name]
        path = "/".join(map(_in_a_path, names))
        _add_text(SubElement(root, "question", type="category"), "category", path)
        root.extend(_question(name, item) for name, item in items_of(group).items())
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def _in_a_path(name: str) -> str:
    """Moodle strips tags from a name. It reads // as a slash, unless a third slash touches it."""
    return re.sub(r"/$", "/ ", re.sub(r"^/", " /", html.escape(name, False).replace("/", "//")))


def _question(name: str, item: Item) -> Element:
    kind = "numerical" if isinstance(item.answers, Marking) else "multichoice"
    question = Element("question", type=kind)
    _add_text(question, "name", name)
    _add_text(question, "questiontext", from_markdown(item.question), format="html")
    _add_text(question, "generalfeedback", from_markdown(item.solution), format="html")
    SubElement(question, "defaultgrade").text = "1"
    if isinstance(item.answers, Marking):
        _add_intervals(question, item.answers)
    else:
        _add_options(question, item.answers)
    return question


def _add_intervals(question: Element, marking: Marking) -> None:
    """Moodle takes the first answer that fits, shows the first right one, and fits * to all."""
    for is_right, intervals in ((True, marking.right), (False, marking.wrong)):
        for interval in intervals:
            answer = _add_answer(question, plain(interval.value), is_right, interval.feedback)
            SubElement(answer, "tolerance").text = plain(interval.tolerance)
    SubElement(_add_answer(question, "*", False, ANY_OTHER_NUMBER), "tolerance").text = "0"
    SubElement(question, "showunits").text = _NO_UNITS


def _add_options(question: Element, options: list[Option]) -> None:
    SubElement(question, "single").text = "true"
    SubElement(question, "shuffleanswers").text = "true"
    SubElement(question, "answernumbering").text = "none"  # an option may itself be "Model A"
    for text, is_right, feedback in options:
        _add_answer(question, from_plain(text), is_right, feedback).set("format", "html")


def _add_answer(question: Element, text: str, is_right: bool, feedback: str) -> Element:
    answer = _add_text(question, "answer", text, fraction="100" if is_right else "0")
    _add_text(answer, "feedback", from_markdown(feedback), format="html")
    return answer


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _wrote(path: Path) -> bool:
    return bool(_OUR_START.match(path.read_bytes()))


FORMAT = Format(
    name="Moodle XML",
    suffixes=[".xml"],
    encode=_encode,
    wrote=_wrote,
    next_step='In Moodle, import it into a question bank with "Get category from file" ticked. '
    "Then add to a quiz one random question from each kind's category.",
)
