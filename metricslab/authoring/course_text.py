"""What a notebook says of the course that it is in: lists of lessons, and links onward."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from metricslab.core.lesson_links import only_linked_to
from metricslab.learning.course import AFTER, BEFORE, Checkpoint, Course
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE, Lesson

NEXT, GLOSSARY_FILE = "[[next]]", "glossary.ipynb"
_MARKER = re.compile(r"\[\[(next|parts|lessons [\w ]+)\]\]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|$&#~{}]")


def as_words(title: str) -> str:
    """Markdown in which nothing is markup. In a span, Jupyter takes no dollar for mathematics."""
    return _MARKUP.sub(lambda m: f"&#{ord(m[0])};", title).replace("&#36;", "<span>&#36;</span>")


def numbered(lesson: Lesson) -> str:
    title = as_words(lesson.title)
    return f"{lesson.number} · {title}" if lesson.number.isdigit() else title


def linked_within(course: Course, text: str) -> str:
    given = {GLOSSARY_FILE, *(one.file for one in course.notebooks)}
    return only_linked_to(given.__contains__, text)


def filled_in(course: Course, lesson: Lesson, text: str) -> str:
    """Prose with each of its markers replaced."""
    paragraphs = text.split("\n\n")
    if NEXT in text:
        place = next(place for place, one in enumerate(paragraphs) if NEXT in one)
        if not _onward(course, lesson):
            paragraphs[place] = "That is the end of the course."
        paragraphs[place:place] = _end_of_part(course, lesson)
    text = _MARKER.sub(lambda m: _listed(course, lesson, m[1]), "\n\n".join(paragraphs))
    return linked_within(course, text).strip()


def on_a_given_topic(course: Course, code: str) -> str:
    """An example of `practice`, with another topic if the course lacks its own."""

    def given(topic: re.Match[str]) -> str:
        return topic[0] if topic[0] in course.by_topic else course.first_practice.topic

    return re.sub(r'(?<=practice\(")\w+', given, code)


def _onward(course: Course, lesson: Lesson) -> Lesson | None:
    if lesson in course.optional:
        return course.lessons[0]
    later = course.lessons[course.lessons.index(lesson) + 1 :]
    return next(iter(later), PRACTICE if course.with_practice else None)


def _end_of_part(course: Course, lesson: Lesson) -> Iterator[str]:
    for part in course.parts:
        if lesson is part.lessons[-1] and course.kinds_in(part):
            link = f"[checkpoint]({Checkpoint(part, AFTER).link})"
            yield f"That completes {as_words(part.title)}. Its {link} shows what to revisit."


def _listed(course: Course, lesson: Lesson, what: str) -> str:
    """A link to the next lesson, each part with its lessons, or a table of some that are named."""
    kind, *topics = what.split()
    if kind == "next" and (onward := _onward(course, lesson)):
        return f"[{numbered(onward)}]({onward.file})"
    if kind == "lessons":
        return _table([course.by_topic[one] for one in topics if one in course.by_topic])
    return "\n\n".join(
        f"**{as_words(part.title)}** {as_words(part.about)}".strip()
        + f"\n\n{_table([one for one in part.lessons if one is not lesson])}"
        for part in course.parts
    )


def _table(lessons: list[Lesson]) -> str:
    rows = [f"| [{numbered(one)}]({one.file}) | {as_words(one.question)} |" for one in lessons]
    return "\n".join(["| Lesson | The question it answers |", "|:--|:--|", *rows] if rows else [])


def closing_cells(course: Course, lesson: Lesson) -> Iterator[NotebookNode]:
    """A drill for each lesson, or both forms of each part's checkpoint."""
    for one in course.with_practice if lesson is PRACTICE else ():
        yield new_markdown_cell(f"### {numbered(one)}")
        yield new_code_cell(f'from metricslab.exercises import drill\n\ndrill("{one.topic}")')
    for part, when in course.checkpoints.values() if lesson is CHECKPOINTS else ():
        title = as_words(part.title)
        opening = f"## {title}\n\n" if when == BEFORE else ""
        yield new_markdown_cell(f"{opening}### {when.capitalize()} {title}")
        call = f'checkpoint({part.number}, "{when}")'
        yield new_code_cell(f"from metricslab.exercises import checkpoint\n\n{call}")
