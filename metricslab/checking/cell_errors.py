"""Help with an exercise's cell that Python itself cannot run, such as `answer = 67%`."""

import ast
import builtins
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from metricslab.checking.exercise import Exercise
from metricslab.checking.markup import as_code
from metricslab.checking.verdict import Unmarked
from metricslab.frontend.names import names_in
from metricslab.frontend.provenance import follow_cells

_CHECK = re.compile(r"^(\w+(?:\.\w+)?)\.check\((.*)\)\s*\Z", re.MULTILINE)


def with_answer_quoted(code: str, namespace: Mapping[str, Any]) -> str:
    """An answer that is not Python becomes text, for the checker to read as it reads a box."""
    if not (check := _CHECK.search(code)) or not _exercise_in(code, namespace):
        return code
    assigned = re.finditer(rf"^{re.escape(check[2])} *=(?!=) *([^#\n]*)", code, re.MULTILINE)
    start, end = [check.span(2), *(line.span(1) for line in assigned)][-1]
    quoted = f"{code[:start]}{code[start:end].strip()!r}{code[end:]}"
    if not _is_python(quoted):
        return code
    known = {*namespace, *vars(builtins), *names_in(code).binds}
    return code if _is_python(code) and not _is_in_letters(code[start:end], known) else quoted


def advice_on(error: BaseException, code: str, namespace: Mapping[str, Any]) -> Unmarked | None:
    """What to do about an error in an exercise's cell."""
    if not isinstance(error, Exception) or not (exercise := _exercise_in(code, namespace)):
        return None
    if isinstance(error, SyntaxError):
        advice = (
            f"Python cannot read line {error.lineno}. Look for an open bracket, a missing colon or "
            "a wrong indent. Write sums with `*` and `/`, and put words in quotation marks."
        )
    elif isinstance(error, NameError) and error.name:
        advice = (
            f"Python does not know the name {as_code(error.name)}. Check its spelling. If it "
            "stands for a number, write the number. A word needs quotation marks."
        )
    else:
        advice = "Your code stopped with the error above. Its last line says why."
    return Unmarked("error", advice).beside(exercise)


def watch_notebook() -> None:
    """Where this is a Jupyter kernel, do both for every cell, and note what went into each."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if not shell or not hasattr(shell, "kernel"):
        return
    from IPython.display import display

    def quote(lines: list[str]) -> list[str]:
        return with_answer_quoted("".join(lines), shell.user_ns).splitlines(keepends=True)

    def advise(result: Any) -> None:
        error = result and (result.error_before_exec or result.error_in_exec)
        if error and (advice := advice_on(error, result.info.raw_cell, shell.user_ns)):
            display(advice)  # type: ignore[no-untyped-call]

    shell.input_transformers_post.append(quote)
    shell.events.register("post_run_cell", advise)
    follow_cells(shell)


def _exercise_in(code: str, namespace: Mapping[str, Any]) -> Exercise | None:
    if not (check := _CHECK.search(code)):
        return None
    name, _, attribute = check[1].partition(".")
    found = getattr(namespace.get(name), attribute, None) if attribute else namespace.get(name)
    return found if isinstance(found, Exercise) else None


def _is_python(code: str) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return bool(ast.parse(code))
    return False


def _is_in_letters(answer: str, known: set[str]) -> bool:
    """As in TP/(TP+FN). A lone name may come from a cell that has not been run yet."""
    names = names_in(answer).reads
    return len(names) > 1 and names.isdisjoint(known)
