"""The sum that a learner left for Python to work out, read back from their notebook's cell."""

import ast
from contextlib import suppress
from dataclasses import dataclass

from metricslab.checking.arithmetic import Term, from_syntax
from metricslab.frontend.request import cell_source


@dataclass(frozen=True)
class Worked:
    """A number and the sum that gave it. It is recorded as the number alone."""

    number: float
    working: Term

    def __repr__(self) -> str:
        return repr(self.number)


def with_its_working(answer: object) -> object:
    """The answer as `Worked`, if the running cell checks one plain sum and that gives it."""
    if isinstance(answer, int | float) and not isinstance(answer, bool):
        with suppress(SyntaxError, ValueError, OverflowError, RecursionError):
            working = from_syntax(_checked(ast.parse(cell_source())))
            if working.value == answer:
                return Worked(answer, working)
    return answer


def _checked(cell: ast.Module) -> ast.expr:
    """What the cell's last line checks, or what was last assigned to it."""
    match cell.body[-1:]:
        case [ast.Expr(ast.Call(ast.Attribute(attr="check"), [argument]))]:
            assigned = {
                ast.unparse(line.targets[0]): line.value
                for line in cell.body
                if isinstance(line, ast.Assign)
            }
            return assigned.get(ast.unparse(argument), argument)
    raise ValueError("the cell does not end in a check")
