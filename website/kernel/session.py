"""Answer a page's requests. The page keeps all that lasts, and sends it with each one."""

import re
from contextlib import suppress
from typing import Any

from metricslab.checking import Choice, Goal, journal
from metricslab.checking.form import Form, Help
from metricslab.exercises import given_course
from website.kernel.cells import Cell, Cells, Run
from website.kernel.notebooks import work_in

Json = dict[str, Any]


class Session:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells

    def answer(self, request: Json) -> Json:
        """The reply has the `cells` that look different now, and the `lines` added to progress."""
        progress = request["progress"].encode()
        journal.location().write_bytes(progress)
        self._cells.begin(request["edited"], request["frames"])
        reply: Json = getattr(self, f"_{request['action']}")(request)
        reply["cells"] = self._explorers_moved(request["frames"]) | reply.get("cells", {})
        if request["action"] == "refresh":  # the learner has not answered again
            return reply
        return reply | {"lines": journal.location().read_bytes()[len(progress) :].decode()}

    def _run(self, request: Json) -> Json:
        """Run a cell's code, and check it if it is an answer."""
        cell = self._cells.by_id[request["cell"]]
        run = self._cells.run(cell, request.get("code"))
        return {"cells": {cell.id: self._state(cell, run) | {"html": run.output.html}}}

    _refresh = _run

    def _draw(self, request: Json) -> Json:
        """Give an explorer the frames for where its controls stand."""
        cell = self._cells.by_id[request["cell"]]
        return {"cells": {cell.id: self._state(cell, self._cells.recall(cell))}}

    def _press(self, request: Json) -> Json:
        """Pass on a form's message."""
        cell, message = self._cells.by_id[request["cell"]], request["message"]
        run = self._cells.recall(cell)
        form, view = run.output.owner, run.output.view
        if isinstance(form, Form) and form.is_drill and message["id"] != view.page["id"]:
            _, kind, seed = message["id"].split("/")  # the question that the page was left on
            if kind in (kinds := given_course().generators):  # it may be another course's
                form.pose(kinds[kind].question(int(seed)))
        if isinstance(form, Help) and request["shown"]["page"]["id"] == view.page["id"]:
            form.resume(request["shown"])
        if message["action"] != "step":
            view.values = message["values"] = self._as_read(cell, form, message["values"])
        form.receive(message)
        return {"cells": {cell.id: self._state(cell, run)}}

    def _as_read(self, cell: Cell, form: Form, values: list[Any]) -> list[Any]:
        """A box takes an explorer's name or a library call, since the questions invite them."""
        if not isinstance(form, Form) or isinstance(form.exercise, Choice):
            return values
        text = re.sub(r"^answer *= *", "", values[0].strip(), flags=re.IGNORECASE)
        if isinstance(form.exercise, Goal) and cell.explorer and text.lower() == cell.explorer:
            return [form.exercise.reads_as(self._cells.value_at(cell, cell.explorer))]
        if re.search(r"\b(ml|np)\.\w", text):
            with suppress(Exception):  # the checker then says what a box can read
                return [f"{float(self._cells.value_at(cell, text)):.6g}"]
        return values

    def _catch_up(self, request: Json) -> Json:
        """Redraw the cells that have not `seen` all the records that they show."""
        cells = {}
        for id, seen in request["seen"].items():
            cell = self._cells.by_id[id]
            if _seen(cell) != seen:
                run = self._cells.run(cell)
                if isinstance(form := run.output.owner, Form):
                    form.pose(form.exercise)
                cells[id] = self._state(cell, run) | {"html": run.output.html}
        return {"cells": cells}

    def _read_notebooks(self, request: Json) -> Json:
        """Find the learner's work in the notebooks that they have brought from Jupyter."""
        notebooks = request["notebooks"].items()
        return {"work": {name.removesuffix(".ipynb"): work_in(one) for name, one in notebooks}}

    def _state(self, cell: Cell, run: Run) -> Json:
        return {"view": run.output.view_state(), "inputs": run.inputs, "seen": _seen(cell)}

    def _explorers_moved(self, frames: Json) -> Json:
        """Those that the learner's code has moved."""
        runs = self._cells.runs
        return {
            id: self._state(run.cell, run)
            for id, place in frames.items()
            if (run := runs.get(id))
            and getattr(run.output.view, "bookmark", None) == place["bookmark"]
            and run.output.view.frame != place["frame"]
        }


def _seen(cell: Cell) -> int:
    """How many records it shows. A checkpoint's are under its questions, and under their forms."""
    asked = [id for id, one in given_course().checkpoint_of.items() if one.id == cell.follows]
    forms = {id.rpartition("/")[0] for id in asked}
    return sum(len(journal.records_of(id)) for id in [*asked, *forms] or [cell.follows] if id)
