"""Turn a lesson's source into cells, for notebooks and the website. See docs/exercises.md."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, groupby
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.course_text import (
    GLOSSARY_FILE,
    NEXT,
    closing_cells,
    filled_in,
    on_a_given_topic,
)
from metricslab.authoring.editions import fingerprint
from metricslab.authoring.lesson_parts import Part
from metricslab.authoring.lesson_units import OWN_WORDS, signposted, units_in
from metricslab.authoring.own_prose import own_cells
from metricslab.checking import Choice, Exercise, Prediction
from metricslab.checking.choice import BLANK
from metricslab.exercises import COURSE
from metricslab.frontend.names import digest
from metricslab.learning.course import Course
from metricslab.learning.lesson import PRACTICE, Lesson, Unit
from metricslab.learning.own_lesson import OwnLesson

# {{0.667 = ml.precision(counts)}} prints 0.667 and is tested; {{0.57}} is a given, not a result.
QUOTED_NUMBER = re.compile(r"\{\{(-?\d[^{}=]*?)(?: = (.+?))?\}\}", re.DOTALL)
CHECK_CALL = re.compile(r"\bex\.(\w+)\.check\(")
PREDICTION_CALL = re.compile(r"\bex\.(\w+)\.(ask|reveal)\(\)")
# <<Run the next cell. || Look below.>> has words for the notebook, and then for the website.
_EITHER = re.compile(r"<<(.*?)\s*\|\|\s*(.*?)>>", re.DOTALL)
_MARKER = re.compile(r"\s+# (?:(blank)|(solution)|learner: (.+))$")
_COMING_BACK = (
    "*Coming back, or has Python restarted? Choose **Run ▸ Run All Cells**. It brings back every "
    "picture and answer, and changes nothing in your progress.*"
)
_NO_CODE = (
    "*To begin, or to come back, choose **Run ▸ Run All Cells**. You do not need to read or write "
    "any code.*"
)
_GLOSSARY = f"The [glossary]({GLOSSARY_FILE}) explains every term."
_PRIMER = " The [primer](primer.ipynb) has the Python, numpy and probability."
# Jupyter shows a folded cell's first line.
_RUN_UNREAD = "# Run this cell. You do not need to read its code."
_WRITE_BELOW = "*Click in the box below, and write. The checker does not mark it.*"
# A raw cell is always open for typing, and needs no kernel.
_MAKERS: dict[str, Callable[..., NotebookNode]] = {
    "code": nbformat.v4.new_code_cell,
    "markdown": nbformat.v4.new_markdown_cell,
    "writing": nbformat.v4.new_raw_cell,
}
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def source_cells(
    lesson: Lesson, *, website: bool = False, course: Course = COURSE
) -> list[NotebookNode]:
    if isinstance(lesson, OwnLesson):
        cells = own_cells(lesson)
    else:
        cells = jupytext.read(NOTEBOOKS / "source" / f"{lesson.name}.py", fmt="py:percent").cells
    if lesson in course.lessons and not any(NEXT in cell.source for cell in cells):
        cells.append(_MAKERS["markdown"](f"**Next:** {NEXT}"))
    for cell in cells:
        if cell.cell_type == "markdown":
            text = _EITHER.sub(r"\2" if website else r"\1", cell.source)
            cell.source = filled_in(course, lesson, text)
        elif lesson is PRACTICE:
            cell.source = on_a_given_topic(course, cell.source)
    cells += closing_cells(course, lesson)
    elsewhere = "notebook" if website else "website"
    return [cell for cell in cells if elsewhere not in cell.metadata.get("tags", [])]


def notebook_path(lesson: Lesson, *, solved: bool) -> Path:
    return NOTEBOOKS / ("solutions" if solved else "") / lesson.file


def cell_id(part: Part, seen: Counter[str]) -> str:
    """It stays the same when other cells are added or edited. `seen` counts the texts so far."""
    seen[part.text] += 1
    return part.name or part.link.partition("#cell-id=")[2] or digest(part.text, seen[part.text])


def notebook(lesson: Lesson, *, solved: bool, course: Course = COURSE) -> NotebookNode:
    """The learner's notebook or the solved one, not yet executed."""
    cells, seen = [], Counter[str]()
    every_part = parts(lesson, solved=solved, course=course)
    for part in every_part:
        cells.append(_MAKERS[part.kind](part.text, id=cell_id(part, seen)))
        if part.is_folded:
            cells[-1].source = f"{_RUN_UNREAD}\n{part.text}"
            cells[-1].metadata["jupyter"] = {"source_hidden": True}
        # Where a cell's id is not the digest of its source, this shows whether it has been edited.
        has_other_id = (part.name and part.text) or part.is_folded or part.role == "unit"
        notes = {"result_of": part.result_of, "original": has_other_id and digest(cells[-1].source)}
        if any(notes.values()) and not solved:
            cells[-1].metadata["metricslab"] = {key: note for key, note in notes.items() if note}
    if solved:
        _mark_as_solved(next(cell for cell in cells if cell.cell_type == "code"))
    else:
        title, _, opening = cells[0].source.partition("\n\n")
        shows_code = any(part.kind == "code" and not part.is_folded for part in every_part)
        cells[0].source = f"{title}\n\n{_COMING_BACK if shows_code else _NO_CODE}\n\n{opening}"
    if lesson in course.lessons and not any(GLOSSARY_FILE in part.text for part in every_part):
        has_primer = any(f"({one.file})" in _PRIMER for one in course.all_lessons)
        cells[0].source += _linked(f"\n\n*{_GLOSSARY}{_PRIMER if has_primer else ''}*", solved)
    return stamped(cells)


def stamped(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook that names its edition, so that `start` can tell an old copy from an edit."""
    stamp = {"metricslab": {"edition": fingerprint({"cells": cells})}}
    built: NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata=_METADATA | stamp)
    return built


def _mark_as_solved(setup: NotebookNode) -> None:
    """In the cell that loads the exercises, so that none can be run without it."""
    setup.source += "\nfrom metricslab.exercises import solved_copy\n\nsolved_copy()"


def parts(
    lesson: Lesson, *, solved: bool = False, website: bool = False, course: Course = COURSE
) -> list[Part]:
    """The lesson as a reader meets it, with each question before its cell."""
    found = list(_parts(course, lesson, solved, website))
    for prediction in {part.about for part in found if isinstance(part.about, Prediction)}:
        for place in _results_of(prediction, found):
            found[place] = found[place]._replace(result_of=prediction.id)
    return list(signposted(found, units(lesson, course), lesson.file))


def learners_parts(lesson: Lesson, course: Course = COURSE) -> list[Part]:
    """What the times are measured on: the learner's notebook, before it states them."""
    return list(_parts(course, lesson, solved=False, website=False))


@cache
def units(lesson: Lesson, course: Course = COURSE) -> list[Unit]:
    """One of our lessons states the same times in every course."""
    return units_in(learners_parts(lesson, course if isinstance(lesson, OwnLesson) else COURSE))


def _results_of(prediction: Prediction, parts: list[Part]) -> list[int]:
    """The last run of the lesson's own cells between a prediction and its outcome."""
    code = [place for place, part in enumerate(parts) if part.kind == "code"]
    asked, told = (place for place in code if parts[place].about is prediction)
    between = (place for place in code if asked < place < told)
    runs = groupby(between, lambda place: parts[place].about is None)
    return [[], *(list(run) for is_own, run in runs if is_own)][-1]


def _parts(course: Course, lesson: Lesson, solved: bool, website: bool) -> Iterator[Part]:
    links = {f'drill("{other.topic}")': other.drill_link for other in course.with_practice}
    links |= {
        f'checkpoint({s.part.number}, "{s.when}")': s.link for s in course.checkpoints.values()
    }
    last_asked, boxes = "", count()
    for cell in source_cells(lesson, website=website, course=course):
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            text = _prose(QUOTED_NUMBER.sub(r"\1", cell.source), tags, last_asked, solved)
            has_box = not solved and ("own-words" in tags or "writing" in tags)
            text += f"\n\n{_WRITE_BELOW}" if has_box and not website else ""
            yield Part("markdown", text, tags=tags)
            if has_box:
                yield Part("writing", "", name=f"writing-{next(boxes)}")
        elif "claims" not in tags:
            about: Exercise | Prediction | None = exercise_in(lesson, cell.source)
            if isinstance(about, Exercise):
                last_asked = f"you have tried exercise {lesson.label(about)}"
                yield Part("markdown", _prompt(lesson, about, solved), lesson.link(about), about)
            elif call := PREDICTION_CALL.search(cell.source):
                last_asked = "you have made your prediction and tested it"
                about = {lesson.name_of(p): p for p in lesson.predictions}[call[1]]
                if call[2] == "ask":
                    yield Part("markdown", _quoted("**Predict first**", about.question), "", about)
            solution = "\n".join(_MARKER.sub("", line) for line in cell.source.split("\n"))
            if solved:
                code = solution
            # Nobody can type in a folded cell. The website makes its own form of the blank.
            elif isinstance(about, Choice) or (
                isinstance(about, Exercise) and "folded" in tags and not website
            ):
                code = f"ex.{lesson.name_of(about)}.ask()"
            else:
                code = _blanked(cell.source)
            link = links.get(code.rpartition("\n")[2], "")
            name = cell.metadata.get("name", "")
            yield Part("code", code, link, about, solution, name, tags=tags)


def exercise_in(lesson: Lesson, code: str) -> Exercise | None:
    """The exercise that a cell of the source checks."""
    call = CHECK_CALL.search(code)
    listed = {lesson.name_of(exercise): exercise for exercise in lesson.exercises}
    if call and call[1] not in listed:
        raise LookupError(f"{call[1]} is not in EXERCISES, in {lesson.topic}/__init__.py.")
    return listed[call[1]] if call else None


def _prose(text: str, tags: list[str], last_asked: str, solved: bool) -> str:
    text = _linked(text, solved)
    if "discussion" in tags:
        return _folded(f"Discussion: open it when {last_asked}", text, solved)
    if "model-answer" in tags:
        return _folded("A model answer: open it when you have written yours", text, solved)
    return f"## {OWN_WORDS}\n\n{text}" if "own-words" in tags else text


def _linked(text: str, solved: bool) -> str:
    """These have no solved copy, so from one their links go up a folder."""
    return (
        re.sub(r"\]\((?=(?:practice|checkpoints|glossary)\.ipynb)", "](../", text)
        if solved
        else text
    )


def _folded(label: str, text: str, is_open: bool) -> str:
    """Plain HTML, so that it needs no kernel and no extension."""
    summary = f'<summary style="cursor:pointer"><b>{label}</b></summary>'
    return f"<details{' open' if is_open else ''}>\n{summary}\n\n{text}\n\n</details>"


def _prompt(lesson: Lesson, exercise: Exercise, solved: bool) -> str:
    """The question. Only the solved copy lists options, since the learner gets them to click."""
    text = exercise.prompt() if solved else exercise.question
    heading = f"**Exercise {lesson.label(exercise)}**" + (" ★" if exercise.core else "")
    return _quoted(heading, text)


def with_blanks_kept(question: str) -> str:
    """Markdown would take a blank's underscores for bold."""
    return BLANK.sub(lambda blank: r"\_" * len(blank[0]), question)


def _quoted(heading: str, text: str) -> str:
    body = with_blanks_kept(text)
    return "\n".join(f"> {line}".rstrip() for line in [heading, "", *body.split("\n")])


def _blanked(code: str) -> str:
    """Apply each marker to the whole of the innermost statement that it stands in."""
    lines = code.split("\n")
    if not any(map(_MARKER.search, lines)):  # it may hold a magic, which is not Python
        return code
    statements = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.stmt)]
    edits = {}
    for number, line in enumerate(lines, 1):
        if marker := _MARKER.search(line):
            around = [s for s in statements if s.lineno <= number <= (s.end_lineno or 0)]
            edits[max(around, key=lambda statement: statement.lineno)] = marker
    for statement in sorted(edits, key=lambda statement: -statement.lineno):
        _, is_dropped, replacement = edits[statement].groups()
        kept = [] if is_dropped else [" " * statement.col_offset + (replacement or _gap(statement))]
        lines[statement.lineno - 1 : statement.end_lineno] = kept
    return "\n".join(lines)


def _gap(statement: ast.stmt) -> str:
    if isinstance(statement, ast.Assign):
        return f"{ast.unparse(statement.targets[0])} = ..."
    return "return ..." if isinstance(statement, ast.Return) else "..."
