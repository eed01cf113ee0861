"""Run a page's cells as the site is built, and decide how each is shown."""

import ast
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import ipywidgets
from lesson_source import WRITE_HERE, Part, cell_id, with_blanks_kept
from matplotlib.axes import Axes

from metricslab.checking import Choice, Exercise, Goal, Prediction
from metricslab.checking.form import Help
from metricslab.checking.paper_form import PaperForm
from metricslab.exercises.lessons import Lesson
from metricslab.exercises.progress_view import Progress
from website.blocks import Block, Code, Outcome, Page, Prose, Question, Writing
from website.figures import take_figures
from website.kernel.cells import Cell
from website.kernel.output import Output
from website.porting import Ported, Porter

_CALLS_A_FUNCTION = re.compile(r"\w\(")
# The caption says this instead, since the cell cannot be run again.
_BORROWED = re.compile(r"This uses the course&#x27;s .*? again to use it\.\n?")
_NOTHING_PRINTED = re.compile(r"<pre [^>]*>\n</pre>")


class PageRunner:
    """Runs the learner's copy, so that no output shows more than the notebook would."""

    def __init__(self, name: str, lesson: Lesson | None = None) -> None:
        self._name, self._lesson = name, lesson
        self._porter = Porter(f"built/{name}")
        self.namespace = self._porter.namespace
        self._seen = Counter[str]()
        self._fits_a_model = False

    def page(self, parts: Iterable[Part]) -> Page:
        blocks = list(self._blocks(parts))
        _hold_back_results(blocks)
        return Page(self._name, blocks, self._porter.files)

    def _blocks(self, parts: Iterable[Part]) -> Iterator[Block]:
        said = ""
        for part in parts:
            if part.kind == "markdown":
                said = part.text
                if not part.about:
                    yield Writing() if part.text.startswith(WRITE_HERE) else Prose(part.text)
            elif isinstance(part.about, Exercise):
                yield self._exercise(part.about, part)
            elif isinstance(part.about, Prediction):
                code = self._run(self._cell(part, follows=part.about.id))
                asks = Question(part.about.id, "Predict first", part.about.question, code)
                yield asks if code.view else Outcome(code)
            else:
                yield self._lesson_cell(part, said)
                said = ""

    def _cell(self, part: Part, follows: str = "") -> Cell:
        return Cell(cell_id(part, self._seen), part.text, follows=follows)

    def _lesson_cell(self, part: Part, said: str) -> Code:
        """Code that only draws is folded, unless the paragraph before it quotes it."""
        code = self._run(self._cell(part))
        view = code.view or {}
        if code.cell.follows or view.get("page", {}).get("has_next"):
            return code  # progress, drills and checkpoints are not there to be edited
        is_setup = ".exercises import" in part.text and not code.html
        quoted = re.findall(r"`([^`]+)`", said.rpartition("\n\n")[2])
        is_taught = any(words.removesuffix("()") in part.text for words in quoted)
        draws = "<img" in code.html and code.libraries == ["matplotlib"] and not is_taught
        return replace(code, source=part.text, is_folded=is_setup or draws or "scene" in view)

    def _exercise(self, exercise: Exercise, part: Part) -> Question:
        assert self._lesson
        name = self._lesson.name_of(exercise)
        cell = Cell(f"exercise-{name}", "", explorer=self._explorer_for(exercise))
        source, _, check = part.text.rpartition("\n")
        scratch = None
        if isinstance(exercise, Choice):
            code = self._run(replace(cell, code=part.text, follows=exercise.id))
        elif exercise._inputs() and source == "answer = ...":
            code = self._run(replace(cell, code=f"ex.{name}.ask()", follows=exercise.id))
            is_needed = bool(_CALLS_A_FUNCTION.search(part.solution.rpartition("\n")[0]))
            scratch = Code(Cell(f"scratch-{name}", "", is_scratch=True), is_folded=not is_needed)
        else:
            code = self._run(replace(cell, code=source.strip(), check=check))
            code.source = code.cell.code
        self._move_explorer_to_its_goal(cell, part)
        self._fits_a_model |= "sklearn" in part.solution
        return Question(
            exercise.id,
            f"Exercise {self._lesson.label(exercise)}",
            with_blanks_kept(exercise.question),
            code,
            is_core=exercise.core,
            fits_a_model=self._fits_a_model and isinstance(exercise, Goal),
            scratch=scratch,
        )

    def _explorer_for(self, exercise: Exercise) -> str:
        names = self.namespace.items()
        return next((n for n, value in names if getattr(value, "_goal", None) is exercise), "")

    def _move_explorer_to_its_goal(self, cell: Cell, part: Part) -> None:
        """Where the solution does so, since a picture further down may be drawn from it."""
        if cell.explorer and part.solution.startswith(f"{cell.explorer}."):
            exec(part.solution.partition("\n")[0], self.namespace)

    def _run(self, cell: Cell) -> Code:
        output, ported, value = Output(), Ported(), None
        with output.of(cell.id, cell.code):
            for statement in ast.parse(cell.code).body:
                value = self._porter.run(cell.id, statement, ported)
            for figure in take_figures(f"built/{self._name}", self._porter.files):
                output.add(figure)
            _show(Help(eval(cell.exercise, self.namespace)) if cell.check else value, output)
        if output.error:
            raise RuntimeError(f"{self._name} stops at this cell:\n{cell.code}") from output.error
        cell = replace(cell, changes=sorted(ported.changes))
        cell = replace(cell, follows="*") if isinstance(value, Progress) else cell
        cell = replace(cell, follows=value._paper.id) if isinstance(value, PaperForm) else cell
        code = Code(cell, html=output.html, view=output.view_state())
        if ported.libraries:
            code.cell = replace(cell, code="\n".join(ported.statements))
            code.libraries, code.borrows = sorted(ported.libraries), ".use(" in cell.code
            code.html = _NOTHING_PRINTED.sub("", _BORROWED.sub("", code.html))
        return code


def _hold_back_results(blocks: list[Block]) -> None:
    """The outputs that lead up to a prediction's outcome would give it away."""
    asked, outputs = {}, list[Code]()
    for block in blocks:
        if isinstance(block, Question):
            asked[block.id], outputs = block.code.cell.id, []
        elif isinstance(block, Code) and block.html and not block.view:
            outputs.append(block)
        elif isinstance(block, Outcome):
            while outputs:
                outputs.pop().prediction = asked[block.code.cell.follows]


def _show(value: Any, output: Output) -> None:
    if isinstance(value, ipywidgets.Box):
        for child in value.children:
            if isinstance(child, ipywidgets.Image):
                output.add_png(b64encode(child.value).decode(), "The widget's picture, as it opens")
    elif not isinstance(value, Axes):
        output.show(value)
