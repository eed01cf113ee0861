"""The source of an instructor's lesson: what they wrote, with whatever they left out."""

import base64
import mimetypes
import re
from urllib.parse import unquote

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from metricslab.authoring.course_text import NEXT, as_words, numbered
from metricslab.authoring.lesson_units import TIME
from metricslab.checking import Choice, Exercise, Number
from metricslab.learning.course_files import CourseError, read_text, suggestion
from metricslab.learning.own_lesson import OwnLesson

_CALL = re.compile(r"^[^#\n]*?\bex\.(\w+)\.(check|ask|reveal)\(", re.MULTILINE)
_ADDRESS = re.compile(r"""(\]\(|<img [^>]*?src=["'])([^)"':#]+?)(?= *[)"'])""")


def own_cells(lesson: OwnLesson) -> list[NotebookNode]:
    """A title, the import and a cell for each exercise are added where the prose has none."""
    text = read_text(lesson.prose_file) if lesson.prose_file.exists() else ""
    cells: list[NotebookNode] = jupytext.reads(text, fmt="py:percent").cells
    exercises = {lesson.name_of(one): one for one in lesson.exercises}
    asked = _asked(lesson, cells)
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _ADDRESS.sub(lambda found: _embedded(lesson, found), cell.source)
        elif (call := _CALL.search(cell.source)) and call[1] in exercises and call[2] == "ask":
            cell.source = cell.source.replace(f"ex.{call[1]}.ask()", _solved(lesson, call[1]))
    end = next((place for place, cell in enumerate(cells) if NEXT in cell.source), len(cells))
    cells[end:end] = [new_code_cell(_solved(lesson, n)) for n in exercises if n not in asked]
    if not (cells[0].cell_type == "markdown" and cells[0].source.startswith("# ")):
        opening = filter(None, [f"# {numbered(lesson)}", as_words(lesson.question), TIME])
        cells.insert(0, new_markdown_cell("\n\n".join(opening)))
    if not re.search(r"\bas ex\b", text):
        cells.insert(1, new_code_cell(f"from metricslab.exercises import {lesson.topic} as ex"))
    return cells


def place_of(lesson: OwnLesson, code: str) -> str:
    """The prose's file, and the line where this code begins, if it is there."""
    if not lesson.prose_file.exists():
        return str(lesson.folder)
    lines = read_text(lesson.prose_file).splitlines()
    for wanted in filter(str.strip, code.splitlines()):
        found = [number for number, line in enumerate(lines, 1) if wanted in line]
        if len(found) == 1:
            return f"{lesson.prose_file}, line {found[0]}"
    return str(lesson.prose_file)


def _asked(lesson: OwnLesson, cells: list[NotebookNode]) -> dict[str, list[str]]:
    """By name, what the prose calls on each exercise and prediction."""
    predictions = list(map(lesson.name_of, lesson.predictions))
    known, asked = [*map(lesson.name_of, lesson.exercises), *predictions], dict[str, list[str]]()
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        for number, call in enumerate(_CALL.finditer(cell.source)):
            name, place = call[1], place_of(lesson, call[0])
            if name not in known:
                raise CourseError(place, f"{name} is not in EXERCISES. {suggestion(name, known)}")
            if number or (name in asked and name not in predictions):
                raise CourseError(place, "ask each exercise once, in a cell of its own.")
            asked.setdefault(name, []).append(call[2])
    for name in predictions:
        if asked.get(name) != ["ask", "reveal"]:
            calls = f"ex.{name}.ask() and, in a later cell, ex.{name}.reveal()"
            raise CourseError(lesson.prose_file, f"a prediction needs {calls}.")
    return asked


def _solved(lesson: OwnLesson, name: str) -> str:
    exercise: Exercise = getattr(lesson.code, name)
    if isinstance(exercise, Choice):
        return f"ex.{name}.check({exercise.answer!r})"
    if isinstance(exercise, Number):
        return f"answer = {float(exercise._expected):.12g}  # blank\nex.{name}.check(answer)"
    fault = f"{name} is answered in code, so it needs a cell that ends in ex.{name}.check(...)."
    raise CourseError(lesson.prose_file, fault)


def _embedded(lesson: OwnLesson, address: re.Match[str]) -> str:
    """A picture goes wherever the notebook or its page does. No other file is beside them."""
    file = lesson.folder / unquote(address[2].strip("<>"))
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not (kind.startswith("image/") or file.is_file()):
        return address[0]
    if not file.is_file() or kind not in ("image/png", "image/jpeg", "image/gif"):
        fault = f"a link to {address[2]} would lead nowhere. Only a PNG, JPEG or GIF in this folder"
        raise CourseError(place_of(lesson, address[0]), f"{fault} can be shown.")
    return f"{address[1]}data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
