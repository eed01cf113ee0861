"""Say where the names in a piece of code come from, when the code that made them is not shown."""

import ast
from collections.abc import Iterator, Set
from typing import NamedTuple

from metricslab.frontend.names import Names, names_in
from website.blocks import Origin


class _Statement(NamedTuple):
    text: str
    names: Names
    is_shown: bool


class Origins:
    """Takes a lesson's own cells in order, and answers for the place after the last."""

    def __init__(self) -> None:
        self._statements: list[_Statement] = []
        self._told: set[int] = set()

    def add(self, code: str, *, is_shown: bool) -> None:
        self._statements += (_Statement(text, names_in(text), is_shown) for text in _pieces(code))

    def at_hand(self) -> set[str]:
        """The libraries and data sets that a learner is likely to want."""
        loads = (one for one in self._statements if "= datasets." in one.text)
        return {"ml", "np", "math"}.union(*(one.names.binds for one in loads))

    def of(self, names: Set[str], *, once: bool = False) -> Origin | None:
        """With `once`, names that an earlier call has explained are left out."""
        end = len(self._statements)
        places = {name: set(self._places(name, end)) for name in names}
        new = {name: at for name, at in places.items() if at - (self._told if once else set())}
        if not new:
            return None
        needed = sorted(set[int]().union(*new.values()))
        if once:
            self._told.update(needed)
        in_order = sorted(new, key=lambda name: (max(new[name]), name))
        code = "\n".join(self._statements[place].text for place in needed)
        return Origin(in_order, code.replace("\n\n\n", "\n\n").strip())

    def _places(self, name: str, end: int) -> Iterator[int]:
        """The hidden statements that made this name's value, and those that they needed."""
        for place in reversed(range(end)):
            _, names, is_shown = self._statements[place]
            if name in names.binds or name in names.may_change:
                if not is_shown and name in names.binds | self._variables(place):
                    yield place
                    for read in names.reads - {name}:
                        yield from self._places(read, place)
                if name in names.binds:
                    return

    def _variables(self, end: int) -> set[str]:
        """Calling a library's function does not change the library."""
        before = [one.names for one in self._statements[:end]]
        return set[str]().union(*(names.binds - names.imports for names in before))


def _pieces(code: str) -> Iterator[str]:
    """Each statement, with one import for each name."""
    for node in ast.parse(code).body:
        if isinstance(node, ast.ImportFrom):
            yield from (f"from {node.module} import {ast.unparse(name)}" for name in node.names)
        else:
            gap = "\n" if isinstance(node, ast.FunctionDef) else ""
            yield f"{gap}{ast.get_source_segment(code, node)}{gap}"
