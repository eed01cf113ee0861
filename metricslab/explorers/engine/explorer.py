"""What every explorer does: keep its controls' state, and show its scene live and as a PNG."""

import hashlib
import inspect
import json
import os
import re
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

import numpy as np

from metricslab.core.confusion import Counts
from metricslab.core.inputs import Array
from metricslab.core.tables import NO_MATHS
from metricslab.explorers.engine.controls import Control, Slider
from metricslab.explorers.engine.frames import Column, packed, pick
from metricslab.explorers.engine.goals import Aim, Exercise, as_aim
from metricslab.explorers.engine.page import save_explorer
from metricslab.explorers.engine.readings import each_counts, judge
from metricslab.explorers.engine.scene import Item, Panel, Rows, Scene, stacks
from metricslab.explorers.engine.widget import ExplorerView
from metricslab.frontend.provenance import note_setting
from metricslab.frontend.request import cell_metadata, is_batch
from metricslab.frontend.widget import release_on_rerun

Value = TypeVar("Value")


class Explorer(ABC):
    """Not a widget itself, because ipywidgets 7 would not let a widget add a PNG to its display."""

    _title: str
    _guide = ""  # what is shown and what to do, for a saved page, which has no lesson round it
    _class_on_page = "metricslab-explorer"

    def __init__(self, *controls: Control, goal: Aim | None) -> None:
        self._controls = {control.name: control for control in controls}
        self._goal = as_aim(goal)
        self._view: ExplorerView | None = None
        self._bookmark = ""
        # An exercise reads these two, to tell a learner's answer from a cell run again.
        self._is_shown = self._is_moved = False

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page that works offline, and opens where the controls stand now."""
        save_explorer(path, self._title, self._guide, _as_json(self._describe()), self._frame)

    def open_view(self) -> ExplorerView:
        """For a front end other than a notebook: the widget to draw."""
        return self._open(self._show())

    def has_goal(self, exercise: object) -> bool:
        """Whether this was given as its `goal=`."""
        return self._goal is exercise

    @abstractmethod
    def _scene(self) -> Scene:
        """The picture, for every stop of the live controls."""

    @abstractmethod
    def _goal_met(self, test: Callable[..., Any]) -> Column:
        """The goal's test, judged in every frame."""

    def _settings(self) -> dict[str, Column]:
        """The attributes that an exercise may read, in every frame."""
        controls = self._controls.items()
        return {name: self._stops(c) for name, c in controls if hasattr(type(self), name)}

    def _judge_settings(self, test: Callable[[Any], Any]) -> Column:
        """A test of the explorer itself, judged on a stand-in for it in every frame."""
        settings = self._settings()

        def stand_in(*values: Any) -> list[SimpleNamespace]:
            return [SimpleNamespace(**dict(zip(settings, values, strict=True)))]

        return judge(test, stand_in, *settings.values())

    def _describe_goal(self) -> dict[str, Any] | None:
        goal = self._goal
        if isinstance(goal, Exercise):
            return {"text": goal.aim or goal.question, "met": self._judge_settings(goal.is_met_by)}
        return goal and {"text": goal[0], "met": self._goal_met(goal[1])}

    def _resume(self) -> None:
        """Go to where this cell's explorer was left or, failing that, to where it met its goal."""
        opening = [self._title, self._frame, [c.describe() for c in self._controls.values()]]
        self._bookmark = hashlib.sha256(json.dumps(opening).encode()).hexdigest()[:12]
        notes = cell_metadata().get("metricslab", {})
        bookmarks = {key: frame for key, frame in notes.items() if isinstance(frame, list)}
        if bookmarks:  # with none for this opening, the learner has edited the cell to set another
            self._go_to(bookmarks.get(self._bookmark, self._frame))
        elif isinstance(self._goal, Exercise) and (answer := self._goal.solved_by()):
            self._go_to_answer(self._goal, answer)

    def _go_to_answer(self, exercise: Exercise, answer: str) -> None:
        """The controls that are not live are found by name, and the others by trying each frame."""
        named = dict(re.findall(r"(\w+)=(\d{1,9}(?:\.\d+)?)[,)]", answer))
        fixed = [name for name, control in self._controls.items() if not control.live]
        self._move(**{name: float(named[name]) for name in fixed if name in named})
        fits = self._judge_settings(lambda settings: exercise.reads_as(settings) == answer)
        frames = np.where(np.array(fits.shape) > 1, np.argwhere(fits), self._frame)
        if len(frames):
            self._go_to(frames[np.abs(frames - self._frame).sum(axis=1).argmin()].tolist())

    def _stops(self, control: Control) -> Array:
        """A control's values as a column: all of them if it is live, or else the current one."""
        if isinstance(control, Slider) and control.live:
            return self._along(control, control.stops)
        return self._along(control, [control.value])

    def _places(self, control: Slider) -> Array:
        """A live slider's positions as a column."""
        return self._along(control, range(len(control.stops)))

    def _along(self, control: Control, values: Any) -> Array:
        """One value for each of a control's stops, as a column."""
        return np.reshape(values, [-1 if c is control else 1 for c in self._controls.values()])

    @property
    def _frame(self) -> list[int]:
        return [control.position for control in self._controls.values()]

    def _note_reading(self) -> None:
        """Code has asked where the controls stand, so its output is stale once they move."""
        if self._is_shown:
            note_setting(self._bookmark, self._frame)

    def _move(self, **values: Any) -> None:
        moved = {name: self._controls[name].locate(value) for name, value in values.items()}
        self._go_to([moved.get(name, c.position) for name, c in self._controls.items()])

    def _go_to(self, frame: list[int]) -> None:
        self._is_moved |= self._is_shown and frame != self._frame
        stale = False
        for control, position in zip(self._controls.values(), frame, strict=True):
            stale |= not control.live and position != control.position
            control.position = position
        if self._view is not None:
            with self._view.hold_sync():
                self._view.frame = frame
                if stale:
                    self._view.scene = _as_json(self._describe())

    def _describe(self) -> dict[str, Any]:
        scene = self._scene()
        items = (item for row in stacks(scene.rows) for stack in row for item in stack)
        panels = [item for item in items if isinstance(item, Panel)]
        return {
            "title": self._title,
            "classes": f"{self._class_on_page} {NO_MATHS}",
            "controls": [control.describe() for control in self._controls.values()],
            # The picture holds only while each control that is not live stands here.
            "drawn_at": [None if c.live else c.position for c in self._controls.values()],
            "rows": _described(scene.rows, sent=[]),
            "narrow": _described(scene.narrow or scene.rows, sent=panels),
            "readout": list(scene.readout),
            "goal": self._describe_goal(),
        }

    def _open(self, scene: dict[str, Any]) -> ExplorerView:
        if self._view is None:
            self._view = ExplorerView(
                scene=_as_json(scene), frame=self._frame, bookmark=self._bookmark
            )
            self._view.observe(lambda change: self._go_to(change["new"]), "frame")
        else:
            self._view.scene = _as_json(scene)  # a reader's own metric may have changed
        return self._view

    def _release(self) -> None:
        if self._view is not None:
            self._view.close()
            self._view = None

    def _show(self) -> dict[str, Any]:
        """The scene to display. The first time, the controls go to where they were left."""
        if not self._is_shown:
            self._resume()
            self._is_shown = True
        return self._describe()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from metricslab.explorers.engine.image import scene_image

        release_on_rerun(self._release)
        scene = self._show()
        data, metadata = (not is_batch() and self._open(scene)._repr_mimebundle_()) or ({}, {})
        png, width = scene_image(scene, self._frame)
        spoken = "".join(str(pick(part, self._frame)) for part in scene["readout"])
        return (
            data | {"text/plain": repr(self), "image/png": b64encode(png).decode()},
            metadata | {"image/png": {"width": width, "alt": f"{self._title}. {spoken}"}},
        )

    def __setattr__(self, name: str, value: Any) -> None:
        if not (name.startswith("_") or hasattr(type(self), name)):
            members = inspect.getmembers(type(self), lambda member: not callable(member))
            known = ", ".join(known for known, _ in members if not known.startswith("_"))
            raise AttributeError(f"{type(self).__name__} has no {name!r}. It has: {known}.")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        state = (f"{n}={c.value!r}" for n, c in self._controls.items() if hasattr(type(self), n))
        return f"{type(self).__name__}({', '.join(state)})"


class CountsExplorer(Explorer):
    """An explorer with one set of counts in each frame, which is what its goal tests."""

    @abstractmethod
    def _counts(self) -> Counts:
        """The four counts, as columns."""

    @property
    def counts(self) -> Counts:
        """The four counts on screen now."""
        self._note_reading()
        columns = vars(self._counts()).items()
        return Counts(**{name: pick(column, self._frame) for name, column in columns})

    def _goal_met(self, test: Callable[..., Any]) -> Column:
        return judge(test, lambda counts: [counts], each_counts(self._counts()))

    def _settings(self) -> dict[str, Column]:
        return super()._settings() | {"counts": each_counts(self._counts())}


class State(Generic[Value]):
    """An attribute that reads the control of the same name, and moves it to the nearest stop."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, explorer: Explorer | None, owner: type) -> Value:
        if explorer is None:
            return self  # type: ignore[return-value]
        explorer._note_reading()
        return explorer._controls[self._name].value  # type: ignore[no-any-return]

    def __set__(self, explorer: Explorer, value: Value) -> None:
        explorer._move(**{self._name: value})


def _described(rows: Rows, sent: list[Panel]) -> list[list[list[dict[str, Any]]]]:
    """A panel that is sent already is named by its place among those."""

    def describe(item: Item) -> dict[str, Any]:
        if isinstance(item, Control):
            return {"control": item.name, "width": item.width}
        return {"same_as": sent.index(item), "width": item.width} if item in sent else vars(item)

    return [[list(map(describe, stack)) for stack in row] for row in stacks(rows)]


def _as_json(scene: dict[str, Any]) -> str:
    return json.dumps(packed(scene), separators=(",", ":"), ensure_ascii=False)
