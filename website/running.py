"""Run a page's cells as the site is built, and decide how each is shown."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from matplotlib.axes import Axes

from metricslab.authoring.lesson_parts import Part
from metricslab.authoring.lesson_source import cell_id, with_blanks_kept
from metricslab.checking import Choice, Exercise, Goal, Prediction
from metricslab.checking.assessment_form import AssessmentForm
from metricslab.exercises import given_course
from metricslab.explorers.engine.explorer import Explorer
from metricslab.frontend.names import names_in
from metricslab.learning.lesson import Lesson
from metricslab.learning.progress_view import ProgressView
from website.blocks import Block, Code, Outcome, Page, Prose, Question, Writing
from website.dry_run import dry_run
from website.faults import CellError
from website.figures import take_figures
from website.kernel.cells import Cell
from website.kernel.output import Output, in_a_line
from website.origins import Origins
from website.precompute import Precomputed, Precomputer
from website.route import are_extra

_CALLS_A_FUNCTION = re.compile(r"\w\(")
# How a question says to hand in its explorer from a notebook, and how else it may be answered.
_HANDING_IN = re.compile(r":\s+`answer = \w+`")
_OR_TYPE = re.compile(r"\s+Or\s+type\s+")


class PageRunner:
    """Runs the learner's copy, so that no output shows more than the notebook would."""

    def __init__(self, name: str, lesson: Lesson | None = None) -> None:
        self._name, self._lesson = name, lesson
        self._precomputer = Precomputer()
        self._pictures: dict[str, bytes] = {}
        self._held: dict[str, str] = {}  # the fingerprint of each name's value
        self._made: dict[str, dict[str, str]] = {}  # those that each cell changed
        self.namespace = self._precomputer.namespace
        self._seen = Counter[str]()
        self._fits_a_model = False
        self._origins = Origins()
        self._shows_code = True
        self._said = ""  # the prose since the lesson's last cell

    def page(self, parts: Sequence[Part]) -> Page:
        own = [part for part in parts if part.kind == "code" and not part.about]
        self._shows_code = not all(part.is_folded for part in own)
        blocks, extras = list[Block](), set[int]()
        for part, is_extra in zip(parts, are_extra(self._lesson, parts), strict=True):
            if block := self._block(part):
                extras |= {len(blocks)} if is_extra else set()
                blocks.append(block)
        files = self._pictures, self._precomputer.files
        page = Page(self._name, blocks, *files, extras=frozenset(extras))
        dry_run(self._name, page.cells, page.values, self._made)
        return page

    def _block(self, part: Part) -> Block | None:
        if part.kind == "writing":
            return Writing(part.name)
        if part.kind == "markdown":
            self._said = part.text
            id = part.link.partition("#cell-id=")[2]
            return None if part.about else Prose(part.text, id, part.role)
        if isinstance(part.about, Exercise):
            return self._exercise(part.about, part)
        if isinstance(part.about, Prediction):
            code = self._run(self._cell(part, follows=part.about.id))
            asks = Question(part.about.id, "Predict first", part.about.question, code)
            return asks if code.view else Outcome(code)
        said, self._said = self._said, ""
        return self._lesson_cell(part, said)

    def _cell(self, part: Part, follows: str = "") -> Cell:
        return Cell(
            cell_id(part, self._seen), part.text, follows=follows, is_editable=bool(part.name)
        )

    def _lesson_cell(self, part: Part, said: str) -> Code:
        code = self._run(self._cell(part))
        if code.cell.follows or (code.view or {}).get("page", {}).get("has_next"):
            self._origins.add(part.text, is_shown=False)
            return code  # progress, drills and checkpoints are not there to be edited
        code.result_of = part.result_of
        if self._shows_code and (code.cell.is_editable or _is_taught(part, code, said)):
            code.source = part.text
            reads = names_in(part.text).reads
            code.origin = self._origins.of(reads, once=not code.cell.is_editable)
        self._origins.add(part.text, is_shown=bool(code.source))
        return code

    def _exercise(self, exercise: Exercise, part: Part) -> Question:
        assert self._lesson
        name = self._lesson.name_of(exercise)
        cell = Cell(f"exercise-{name}", "", explorer=self._explorer_for(exercise))
        (source, check), (solution, _) = map(_split_at_check, (part.text, part.solution))
        text = _HANDING_IN.sub("", with_blanks_kept(exercise.question))
        needs = names_in(solution).reads | set(re.findall(r"`(\w+)[.\[]", text))
        scratch, typing = None, list[str]()
        if isinstance(exercise, Choice):
            code = self._run(replace(cell, code=part.text, follows=exercise.id))
        elif exercise.fields() and source == "answer = ...":
            code = self._run(replace(cell, code=f"ex.{name}.ask()", follows=exercise.id))
            if self._shows_code:
                scratch = Code(
                    Cell(f"scratch-{name}", "", is_editable=True, is_scratch=True),
                    is_folded=not _CALLS_A_FUNCTION.search(solution),
                    origin=self._origins.of(needs - {cell.explorer} | self._origins.at_hand()),
                )
        else:
            code = self._run(replace(cell, code=source.strip(), check=check, is_editable=True))
            if cell.explorer:
                text, *typing = _OR_TYPE.split(text, maxsplit=1)
            if self._shows_code or not cell.explorer:
                code.source, code.is_folded = code.cell.code, bool(cell.explorer)
                code.origin = self._origins.of(needs - {cell.explorer})
        self._fits_a_model |= "sklearn" in part.solution
        return Question(
            exercise.id,
            f"Exercise {self._lesson.label(exercise)}",
            text,
            code,
            is_core=exercise.core,
            fits_a_model=self._fits_a_model and isinstance(exercise, Goal),
            scratch=scratch,
            how_to_type="".join(f"Type {words}" for words in typing),
        )

    def _explorer_for(self, exercise: Exercise) -> str:
        explorers = ((n, one) for n, one in self.namespace.items() if isinstance(one, Explorer))
        return next((name for name, one in explorers if one.has_goal(exercise)), "")

    def _run(self, cell: Cell) -> Code:
        output, precomputed, value = Output(), Precomputed(), None
        with output.of(cell.id, cell.code):
            for statement in ast.parse(cell.code).body:
                value = self._precomputer.run(cell.id, statement, precomputed)
            for figure in take_figures(f"built/{self._name}", self._pictures):
                output.add(figure)
            if cell.check:
                output.show(eval(cell.exercise, self.namespace).help_buttons())
            elif not isinstance(value, Axes):
                output.show(value)
        if output.error:
            raise CellError(
                self._name, cell.code, f"stops with {in_a_line(output.error)}"
            ) from output.error
        before, self._held = self._held, self._precomputer.fingerprints(self.namespace)
        made = self._made[cell.id] = dict(self._held.items() - before.items())
        cell = replace(cell, changes=sorted(made.keys() - names_in(cell.code).binds))
        if isinstance(value, ProgressView):
            cell = replace(cell, follows="*")
        elif isinstance(value, AssessmentForm):
            first = next(iter(value.assessment.questions.values()))
            cell = replace(cell, follows=given_course().checkpoint_of[first.id].id)
        code = Code(cell, html=output.html, view=output.view_state())
        if precomputed.libraries:
            code.cell = replace(cell, code="\n".join(precomputed.statements))
            code.libraries = sorted(precomputed.libraries)
        return code


def _split_at_check(code: str) -> tuple[str, str]:
    """What the learner writes, and the last statement."""
    lines, start = code.split("\n"), ast.parse(code).body[-1].lineno - 1
    return "\n".join(lines[:start]), "\n".join(lines[start:])


def _is_taught(part: Part, code: Code, said: str) -> bool:
    """Code that sets up is not. Nor is code that draws, unless the paragraph above quotes it."""
    names = names_in(part.text)
    if part.is_folded or "ex" in names.reads | names.binds or part.text.isidentifier():
        return False
    if "scene" in (code.view or {}) and "charts." not in part.text:
        return False
    draws = "charts." in part.text or ("<img" in code.html and code.libraries == ["matplotlib"])
    quoted = re.findall(r"`([^`]+)`", said.rpartition("\n\n")[2])
    return not draws or any(words.removesuffix("()") in part.text for words in quoted)
