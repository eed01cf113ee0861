"""Put the likely requests to a page's Python ahead of time, and keep what it replies.

browser/replies.js looks them up. A reply has what it changes in the form's `view`, and any of:

- `html`, `inputs` and `others`: the cell's output, and that of the cells which follow it;
- `records`: each as its line, with a gap for the time and the key, and the text behind the key;
- `opens_steps`: it asks the first step, unless one is being asked;
- `last_step`: what takes the place of the last paragraph of the steps;
- `unless`: it does not hold if the progress file has this text.
"""

import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from metricslab.checking import Number, journal
from metricslab.checking.form import Form, Help, PredictionForm
from metricslab.checking.records import CAUSE, parse
from metricslab.exercises import given_course
from website.blocks import Code
from website.dry_run import built_cells
from website.faults import placed_in
from website.kernel.cells import Cells
from website.kernel.session import Json, Session
from website.outline import taught
from website.packing import packed
from website.spellings import likely_steps, likely_values

_MOST_CHANGES_OF_MIND = 12  # a prediction's record has its number
_VERDICT = ("values", "judged", "verdict", "cause_buttons", "on_the_cause")
_STEPS = ("steps", "step_asked", "step_answers")
_HELP = ("help", "has_next_hint")
_GAPS = re.compile(r'(?<="time": ")[^"]+|(?<="key": ")\w+(?="\}$)')

Entries = Iterator[tuple[list[Any], Json]]


def stored_replies(page: str, codes: list[Code], values: dict[str, bytes]) -> list[Json | None]:
    """For each of a page's cells. It moves the progress file, so give it a process of its own."""
    with tempfile.TemporaryDirectory() as folder, placed_in(taught(given_course()).get(page)):
        os.environ[journal.VARIABLE] = str(Path(folder, journal.FILE_NAME))
        cells = built_cells(codes, values)
        return [_Rehearsal(cells, code).table() if code.is_form else None for code in codes]


def _line_with(exercise: str, **fields: str) -> str:
    return json.dumps({"exercise": exercise, **fields})[1:-1]


class _Rehearsal:
    """One cell, as a learner with no records would meet it."""

    def __init__(self, cells: Cells, code: Code) -> None:
        self._cells, self._cell, self._session = cells, code.cell, Session(cells)
        self._opening: Json = code.view or {}
        self._view, self._progress = self._opening, ""
        journal.location().write_bytes(b"")
        cells.begin({}, {})
        self._form = cells.run(code.cell).output.owner

    def table(self) -> Json | None:
        form, cell = self._form, self._cell
        if isinstance(form, PredictionForm):
            return packed(self._predictions()) | {"counted": _line_with(cell.follows)}
        if not isinstance(form, Help) or (isinstance(form, Form) and form.is_drill):
            return None
        self._solved = _line_with(form.exercise.record_id, event="correct")
        entries = [*self._help([]), *self._steps()]
        entries += self._checks() if isinstance(form, Form) else []
        if not cell.explorer:
            return packed(entries)
        explorer = self._cells.source_of(cell, cell.explorer)
        # One that the learner's code goes into may not be the one that is here.
        entries += [] if explorer.inputs else self._hand_ins(explorer.cell.id, explorer.output.view)
        return packed(entries) | {"explorer": explorer.cell.id}

    def _start_again(self) -> None:
        self._view, self._progress = self._opening, ""
        journal.location().write_bytes(b"")
        self._form.begin(self._form.exercise, None)

    def _ask(self, request: Json, fields: tuple[str, ...]) -> Json:
        given = {"cell": self._cell.id, "edited": {}, "frames": {}, "progress": self._progress}
        reply = self._session.answer(given | request)
        self._progress += reply["lines"]
        state = reply["cells"][self._cell.id]
        self._view = state["view"]
        stored: Json = {"view": {name: self._view[name] for name in fields}}
        stored |= {"html": state["html"], "inputs": state["inputs"]} if "html" in state else {}
        for line in reply["lines"].splitlines():
            (record,) = parse(line.encode()).records
            assert record.key in line, "its answer was cut short"
            stored.setdefault("records", []).append([_GAPS.sub("", line), record.identity])
        return stored

    def _press(self, action: str, values: list[Any], fields: tuple[str, ...], **more: Any) -> Json:
        message = {"id": self._view["page"]["id"], "action": action, "values": values}
        request = {"action": "press", "message": message, "shown": self._view}
        return self._ask(request | more, fields)

    def _with_steps(self, reply: Json) -> Json:
        if self._solved in self._progress:
            reply["view"] |= {name: self._view[name] for name in _STEPS}
        return reply | ({"opens_steps": True} if self._view["steps"] else {})

    def _checks(self) -> Entries:
        for values in likely_values(self._form.exercise):
            self._start_again()
            reply = self._with_steps(self._press("check", values, _VERDICT))
            buttons = reply["view"]["cause_buttons"]
            yield ["check", *values], reply | self._unless_confirmed(reply, bool(buttons))
            for place in range(len(buttons)):
                if place:
                    self._start_again()
                    self._press("check", values, ())
                chosen = self._press(f"cause {place}", values, ("cause_buttons", "on_the_cause"))
                yield [f"cause {place}", *values], self._with_steps(chosen)

    def _unless_confirmed(self, reply: Json, asks_the_cause: bool) -> Json:
        """The checker does not ask twice about one answer."""
        if not (asks_the_cause and "records" in reply):
            return {}
        id, _, answer = json.loads(reply["records"][0][1])
        return {"unless": _line_with(id, event=CAUSE, answer=answer)}

    def _help(self, pressed: list[str]) -> Entries:
        """Each button, after each order of presses that shows something new."""
        for action in ("hint", "solution") if self._form.exercise.hints else ("solution",):
            self._start_again()
            for earlier in pressed:
                self._press(earlier, [""], ())
            shown = self._view["help"]
            reply = self._press(action, [""], _HELP)
            yield [action, zlib.crc32(shown.encode())], reply
            if reply["view"]["help"] != shown:
                yield from self._help([*pressed, action])

    def _steps(self) -> Entries:
        exercise = self._form.exercise
        if not (isinstance(exercise, Number) and exercise.step_prompts()):
            return
        self._start_again()
        yield ["steps"], self._press("steps", [""], _STEPS)
        while number := self._view["step_asked"]:
            before = after = self._view
            for text in likely_steps(exercise, number):
                self._view = before
                reply = self._press("step", [text], ("step_asked",))
                last = self._view["steps"][before["steps"].rindex("<p") :]
                has_moved_on = self._view["step_asked"] != number
                after = self._view if has_moved_on else after
                if has_moved_on or last.count("<p") == 1:  # or the next could not take its place
                    yield ["step", number, text], reply | {"last_step": last}
            self._view = after

    def _predictions(self) -> Entries:
        cell, options = self._cell, self._opening["page"]["inputs"][0]["options"]
        others = [c.id for c in self._cells.by_id.values() if c.follows == cell.follows]
        seen = {id: -1 for id in others if id != cell.id}
        for option in options:
            other = next(one for one in options if one != option)
            for first in ([], [other]):
                self._progress = ""
                for pick in [*first, *[option, other] * (_MOST_CHANGES_OF_MIND // 2)]:
                    count = self._progress.count("\n")
                    reply = self._press("check", [pick], ("values", "judged", "verdict"))
                    if pick == option:
                        request = {"action": "catch_up", "seen": seen, "progress": self._progress}
                        told = self._session.answer(request | {"edited": {}, "frames": {}})
                        html = {id: told["cells"][id]["html"] for id in seen}
                        yield ["check", count, pick], reply | {"others": html}

    def _hand_ins(self, id: str, view: Any) -> Entries:
        """At each place where the page can draw the explorer by itself."""
        scene, name = json.loads(view.scene), self._cell.explorer
        stops = (
            range(len(control["texts"])) if place is None else [place]
            for control, place in zip(scene["controls"], scene["drawn_at"], strict=True)
        )
        code = f"answer = {name}"
        for frame in map(list, product(*stops)):
            frames = {id: {"bookmark": view.bookmark, "frame": frame}}
            self._start_again()
            if isinstance(self._form, Form):
                reply = self._press("check", [name], _VERDICT, frames=frames)
                yield ["check", name, *frame], reply
                continue
            reply = self._ask({"action": "run", "code": code, "frames": frames}, ())
            # An explorer cannot undo a solved exercise.
            unless = {} if self._solved in self._progress else {"unless": self._solved}
            yield ["run", code, *frame], reply | unless
