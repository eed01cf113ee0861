"""A page's cells. Each sees what the cells above it leave, and those are run only when needed."""

import ast
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from metricslab.checking.form import Help
from website.kernel.names import names_in
from website.kernel.output import Output, evaluate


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
    is_scratch: bool = False

    @property
    def exercise(self) -> str:
        """The expression for the exercise that it checks."""
        return self.check.partition(".check(")[0]


@dataclass(eq=False)
class Run:
    """One run of a cell. `edits` is a digest of the learner's edits that went into it, if any."""

    code: str
    after: list["Run"]
    edits: str
    output: Output = field(default_factory=Output)
    bound: dict[str, Any] = field(default_factory=dict)


class Cells:
    """`edited` has the learner's code for a cell, and `frames` has where each explorer stands."""

    def __init__(self, cells: Sequence[Cell], given: dict[str, Any]) -> None:
        self.by_id = {cell.id: cell for cell in cells}
        self.runs: dict[str, Run] = {}
        self._given = {"__name__": "__main__", **given}
        self._namespace: dict[str, Any] = {}
        self.begin({}, {})

    def begin(self, edited: dict[str, str], frames: dict[str, Any]) -> None:
        """Take up the page as it is now."""
        self._edited, self._frames = edited, frames
        self._up_to_date: set[str] = set()
        for id in self.runs:
            self._place_explorer(id)

    def run(self, cell: Cell, code: str) -> Run:
        """As the learner asks: an answer is checked and recorded."""
        return self._run(cell, code, self._prerequisites(cell, code), is_checked=True)

    def recall(self, cell: Cell) -> Run:
        """The cell's last run. It is run again, with no check, if that is out of date."""
        if cell.id not in self._up_to_date:
            code = self._code(cell)
            after, last = self._prerequisites(cell, code), self.runs.get(cell.id)
            if last is None or (last.code, last.after) != (code, after):
                self._run(cell, code, after, is_checked=False)
            self._up_to_date.add(cell.id)
        return self.runs[cell.id]

    def is_up_to_date(self, id: str) -> bool:
        """Whether the present request has needed this cell."""
        return id in self._up_to_date

    def value_at(self, cell: Cell, expression: str) -> Any:
        """What an expression would give in a cell."""
        runs = self._prerequisites(cell, expression)
        return eval(expression, {name: v for run in runs for name, v in run.bound.items()})

    def _code(self, cell: Cell) -> str:
        return self._edited.get(cell.id, cell.code)

    def _above(self, cell: Cell) -> list[Cell]:
        cells = list(self.by_id.values())
        return [other for other in cells[: cells.index(cell)] if not other.is_scratch]

    def _prerequisites(self, cell: Cell, code: str) -> list[Run]:
        above = self._above(cell)
        writers = {
            name: other
            for other in above
            for name in (*names_in(self._code(other)).binds, *other.changes)
        }
        own = names_in(code)
        wanted = [*own.reads, *(names_in(cell.check).reads - own.binds)]
        for name in wanted:  # it grows, since a function reads its globals when it is called
            if name in writers:
                wanted += names_in(self._code(writers[name])).calls.get(name, set()) - {*wanted}
        needed = {writers[name].id for name in wanted if name in writers}
        return [self.recall(other) for other in above if other.id in needed]

    def _run(self, cell: Cell, code: str, after: list[Run], *, is_checked: bool) -> Run:
        # One dictionary for all cells, since each function keeps the one that it was made in.
        namespace = self._namespace
        namespace.clear()
        namespace.update(self._given)
        for other in self._above(cell):
            namespace.update(self.runs[other.id].bound if other.id in self.runs else {})
        before = dict(namespace)
        edits = "".join([code * (code != cell.code), *(earlier.edits for earlier in after)])
        run = Run(code, after, edits and hashlib.sha256(ascii(edits).encode()).hexdigest())
        with run.output.of(cell.id, f"{code}\n{cell.check}"):
            value = evaluate(cell.id, ast.parse(code).body, namespace)
            if cell.check:
                value = eval(cell.check, namespace) if is_checked else None
            run.output.show(value)
        if cell.check and run.output.view is None:
            run.output.show(Help(eval(cell.exercise, self._given | before)))
        written = names_in(code).binds
        run.bound = {n: v for n, v in namespace.items() if n in written or before.get(n) is not v}
        self.runs[cell.id] = run
        self._place_explorer(cell.id)
        return run

    def _place_explorer(self, id: str) -> None:
        view, place = self.runs[id].output.view, self._frames.get(id)
        if place and getattr(view, "bookmark", None) == place["bookmark"]:
            view.frame = place["frame"]
