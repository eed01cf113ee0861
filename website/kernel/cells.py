"""A page's cells. Each runs on copies of what the cells above it leave, so it cannot spoil them."""

import ast
import zlib
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from metricslab.checking import Exercise
from metricslab.checking.cell_errors import advice_on, with_answer_quoted
from metricslab.frontend.names import names_in
from website.kernel.output import Output, evaluate

_BROKEN_ABOVE = "This needs your code above, which stopped with an error."


@dataclass(frozen=True)
class Cell:
    """`check` is an exercise's last line, which the learner does not see.

    `changes` names the objects that it alters in place, such as a random generator. `follows` is
    the id whose records it shows, or "*" for all. `explorer` names the one that it may be given.
    """

    id: str
    code: str
    check: str = ""
    changes: Sequence[str] = ()
    follows: str = ""
    explorer: str = ""
    is_editable: bool = False
    is_scratch: bool = False

    @property
    def exercise(self) -> str:
        """The expression for the exercise that it checks."""
        return self.check.partition(".check(")[0]


@dataclass(eq=False)
class Run:
    """One run of a cell, and the run that each name which it needs came from.

    `inputs` has all that the learner could change and that went into it, by the cell's id: the
    checksum of some code, or where an explorer stood.
    """

    cell: Cell
    code: str
    sources: dict[str, "Run"]
    inputs: dict[str, Any] = field(default_factory=dict)
    output: Output = field(default_factory=Output)
    namespace: dict[str, Any] = field(default_factory=dict)


class Cells:
    """`edited` has the learner's code for a cell, and `frames` has where each explorer stands."""

    def __init__(self, cells: Sequence[Cell], given: dict[str, Any]) -> None:
        self.by_id = {cell.id: cell for cell in cells}
        self.runs: dict[str, Run] = {}
        self._given = {"__name__": "__main__", **given}
        self.begin({}, {})

    def begin(self, edited: dict[str, str], frames: dict[str, Any]) -> None:
        """Take up the page as it is now."""
        self._edited, self._frames = edited, frames
        self._up_to_date: set[str] = set()
        for id in self.runs:
            self._place_explorer(id)

    def run(self, cell: Cell, code: str | None = None) -> Run:
        """Run it afresh, with its check if it has one."""
        code = self._code(cell) if code is None else code
        return self._run(Run(cell, code, self._sources(cell, code)), is_checked=True)

    def recall(self, cell: Cell) -> Run:
        """The cell's last run. It is run again, with no check, if that is out of date."""
        if cell.id not in self._up_to_date:
            code, last = self._code(cell), self.runs.get(cell.id)
            run = Run(cell, code, self._sources(cell, code))
            now = code, run.sources, _inputs_of(run)
            if last is None or (last.code, last.sources, last.inputs) != now:
                self._run(run, is_checked=False)
            self._up_to_date.add(cell.id)
        return self.runs[cell.id]

    def value_at(self, cell: Cell, expression: str) -> Any:
        """What an expression would give in a cell."""
        return eval(expression, self._inherited(cell, self._sources(cell, expression)))

    def source_of(self, cell: Cell, name: str) -> Run:
        """The run from which a cell would take this name."""
        return self._sources(cell, name)[name]

    def inputs_of(self, cell: Cell, code: str) -> dict[str, Any]:
        """Those that this code would have there."""
        return _inputs_of(Run(cell, code, self._sources(cell, code)))

    def _code(self, cell: Cell) -> str:
        return self._edited.get(cell.id, cell.code)

    def _sources(self, cell: Cell, code: str) -> dict[str, Run]:
        writers: dict[str, Cell] = {}
        imported: set[str] = set()
        for other in self.by_id.values():
            if other is cell:
                break
            names = names_in(other.code)
            imported |= names.imports
            written = {*names.binds, *other.changes}
            # The course's own cells never see a name that a learner has added.
            if cell.is_editable and other.is_editable:
                theirs = names_in(self._code(other))
                written |= theirs.binds | (theirs.may_change - imported)
            writers |= dict.fromkeys(() if other.is_scratch else written, other)
        own = names_in(code)
        wanted = [*own.reads, *cell.changes, *(names_in(cell.check).reads - own.binds)]
        for name in wanted:  # it grows, since a function reads its globals when it is called
            if name in writers and _shares_globals(writers[name], cell):
                wanted += names_in(self._code(writers[name])).calls.get(name, set()) - {*wanted}
        return {name: self.recall(writers[name]) for name in sorted(wanted) if name in writers}

    def _inherited(self, cell: Cell, sources: dict[str, Run]) -> dict[str, Any]:
        namespace, copies = dict(self._given), dict[int, Any]()
        for name, source in sources.items():
            if name not in source.namespace:
                continue
            value = namespace[name] = source.namespace[name]
            is_its_own = isinstance(value, FunctionType) and value.__globals__ is source.namespace
            if is_its_own and _shares_globals(source.cell, cell):
                namespace[name] = _with_globals(value, namespace)
            elif not isinstance(value, Exercise) and not _is_explorer(name, source):
                with suppress(TypeError):  # a module, say
                    namespace[name] = deepcopy(value, copies)
        return namespace

    def _run(self, run: Run, *, is_checked: bool) -> Run:
        cell, output = run.cell, run.output
        namespace = run.namespace = self._inherited(cell, run.sources)
        before, whole = dict(namespace), f"{run.code}\n{cell.check}"
        code = with_answer_quoted(whole, before).removesuffix(cell.check)
        with output.of(cell.id, code + cell.check):
            value = evaluate(cell.id, ast.parse(code).body, namespace)
            if cell.check:
                value = eval(cell.check, namespace) if is_checked else None
            output.show(value)
        if output.error and (advice := advice_on(output.error, whole, before)):
            output.show(advice)
        elif output.error and not cell.is_editable and _follows_an_error(run):
            output.html = ""
            output.add_text(_BROKEN_ABOVE, "error")
        if cell.check and output.view is None:
            output.show(eval(cell.exercise, before).help_buttons())
        run.inputs = _inputs_of(run)
        self.runs[cell.id] = run
        self._place_explorer(cell.id)
        return run

    def _place_explorer(self, id: str) -> None:
        view, place = self.runs[id].output.view, self._frames.get(id)
        if place and getattr(view, "bookmark", None) == place["bookmark"]:
            view.frame = place["frame"]


def _inputs_of(run: Run) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    for name, source in run.sources.items():
        inputs |= source.inputs
        # A verdict names the setting that it is about, and stays true when the explorer moves on.
        if _is_explorer(name, source) and not run.cell.check:
            inputs[source.cell.id] = source.output.view.frame
    if run.cell.is_editable:
        inputs[run.cell.id] = zlib.crc32(run.code.encode(errors="replace"))
    return inputs


def _follows_an_error(run: Run) -> bool:
    return any(source.output.error for source in run.sources.values())


def _is_explorer(name: str, source: Run) -> bool:
    output = source.output
    return hasattr(output.view, "frame") and source.namespace.get(name) is output.owner


def _shares_globals(writer: Cell, reader: Cell) -> bool:
    """As in a notebook, except that a learner's function takes its own into the course's cells."""
    return reader.is_editable or not writer.is_editable


def _with_globals(old: FunctionType, namespace: dict[str, Any]) -> FunctionType:
    new = FunctionType(old.__code__, namespace, old.__name__, old.__defaults__, old.__closure__)
    new.__kwdefaults__ = old.__kwdefaults__
    return new
