"""Run a cell's code, and turn what it prints and returns into HTML and a live view."""

import ast
import io
import linecache
import re
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from html import escape
from typing import Any

import anywidget

from metricslab.checking.form import BaseForm
from metricslab.checking.prediction import Comparison
from metricslab.checking.verdict import Reply
from metricslab.core.lesson_links import only_linked_to
from metricslab.exercises import given_course
from metricslab.explorers.engine.explorer import Explorer
from metricslab.frontend import request
from website.kernel.libraries import NotebookOnly

MOST_CHARACTERS = 20_000
_CELL = "<cell "
_NOTEBOOK_LINK = re.compile(r'(<a href="\w+)\.ipynb(#?)(?:cell-id=)?')


def linked_to_pages(html: str) -> str:
    """Links to notebooks become links to their pages, or plain words if the course has none."""
    return _NOTEBOOK_LINK.sub(r"\1.html\2", only_linked_to(_has_a_page, html))


def _has_a_page(notebook: str) -> bool:
    return notebook in ("glossary.ipynb", *(one.file for one in given_course().notebooks))


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_CHARACTERS + 1 - self.tell()])
        return len(text)


class Output:
    """`owner` is the form or explorer that the cell ended with, and `view` is its widget."""

    def __init__(self) -> None:
        self.html = ""
        self.owner: Any = None
        self.view: Any = None
        self.error: BaseException | None = None
        self._printed = _Printed()

    @contextmanager
    def of(self, id: str, code: str) -> Iterator[None]:
        """While a cell runs, take all that it prints or raises."""
        linecache.cache[f"{_CELL}{id}>"] = (len(code), None, code.splitlines(keepends=True), id)
        asked = request.current.set({"content": {"code": code}})
        printed = self._printed
        try:
            with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
                warnings.showwarning = self._warn
                yield
        except BaseException as error:  # `exit()` too, which would otherwise end Python
            self.error = error
            self.add_text(_explained(error), "error")
        finally:
            self.add("")
            request.current.reset(asked)

    def _warn(self, message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        print(f"{category.__name__}: {message}", file=self._printed)

    def add(self, html: str) -> None:
        """After whatever has been printed so far."""
        printed = self._printed.getvalue()
        self._printed.seek(0)
        self._printed.truncate()
        self.html += _as_html(printed, "printed") + html

    def add_text(self, text: str, kind: str = "printed") -> None:
        self.add(_as_html(text, kind))

    def show(self, value: Any) -> None:
        """As a notebook shows a cell's last line."""
        if isinstance(value, Reply):
            reply, *help = value.outputs()
            self.add(reply._repr_html_())
            self.show(help[0] if help else None)
        elif isinstance(value, BaseForm | Explorer):
            self.owner, self.view = value, value.open_view()
        elif isinstance(value, Comparison):  # the page has a fold of its own for the outcome
            self.add(replace(value, is_solved_copy=True)._repr_html_())
        elif type(value).__module__.startswith("metricslab.") and hasattr(value, "_repr_html_"):
            self.add(f'<div class="scrolls">{linked_to_pages(value._repr_html_())}</div>')
        elif value is not None:
            # numpy names this type only where, as in a browser, its default has 32 bits.
            self.add_text(repr(value).replace(", dtype=int64)", ")"))

    def add_png(self, base64: str, description: str) -> None:
        image = f'<img src="data:image/png;base64,{base64}" alt="{escape(description)}">'
        self.add(f'<figure class="scrolls">{image}</figure>')

    def view_state(self) -> dict[str, Any] | None:
        """What the view's JavaScript draws from."""
        if self.view is None:
            return None
        names = set(self.view.trait_names(sync=True)) - set(dir(anywidget.AnyWidget))
        state = {name: getattr(self.view, name) for name in sorted(names) if name[0] != "_"}
        if question := state.get("page", {}).get("question"):
            state["page"] = state["page"] | {"question": linked_to_pages(question)}
        return state


def evaluate(id: str, statements: Iterable[ast.stmt], namespace: dict[str, Any]) -> Any:
    """Run them in turn. Returns the value of the last, if that is an expression."""
    value, file = None, f"{_CELL}{id}>"
    for statement in statements:
        if isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), file, "eval"), namespace)
        else:
            exec(compile(ast.Module([statement], []), file, "exec"), namespace)
            value = None
    return value


def _as_html(text: str, kind: str) -> str:
    if len(text) > MOST_CHARACTERS:
        text = f"{text[:MOST_CHARACTERS]}\n… and more, past {MOST_CHARACTERS:,} characters."
    text = text.rstrip().encode(errors="replace").decode()
    layout = "scrolls" if "  " in text else "scrolls flows"  # wrapping would spoil columns
    return f'<pre class="{kind} {layout}">\n{escape(text)}</pre>' if text else ""


def in_a_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _explained(error: BaseException) -> str:
    """The error, with the last few of the learner's own lines that led to it."""
    if isinstance(error, NotebookOnly):
        return str(error)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(_CELL)]
    lines = dict.fromkeys(f"Line {frame.lineno}: {frame.line}\n" for frame in frames[-3:])
    told = traceback.TracebackException.from_exception(error).format_exception_only()
    return re.sub(r'  File "<.*?>", line', "Line", "".join([*lines, *told]))
