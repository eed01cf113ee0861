"""Exercises and predictions as forms: options to click, and buttons for the check and help."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

import traitlets

from metricslab.checking import journal
from metricslab.checking.markable import Markable
from metricslab.checking.markup import as_code, to_html
from metricslab.checking.verdict import Note, Undiagnosed, Unsure, Verdict
from metricslab.checking.walkthrough import Walkthrough
from metricslab.frontend.request import is_batch
from metricslab.frontend.widget import View, release_on_rerun, script, styles

_STATIC = Path(__file__).with_name("static")
SCRIPT, STYLES = script(_STATIC, "form.js"), styles(_STATIC, "form.css")
_CAUSE_BUTTONS = {1: ["Yes", "No"], 2: ["The first", "The second", "Neither"]}


class FormView(View):
    """The browser writes `values`, and shows `verdict` only while they are the `judged` ones."""

    _esm, _css = SCRIPT, STYLES

    page = traitlets.Dict().tag(sync=True)
    values = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    judged = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    verdict = traitlets.Unicode().tag(sync=True)
    cause_buttons = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    on_the_cause = traitlets.Unicode().tag(sync=True)
    help = traitlets.Unicode().tag(sync=True)
    has_next_hint = traitlets.Bool().tag(sync=True)
    steps = traitlets.Unicode().tag(sync=True)
    step_asked = traitlets.Int().tag(sync=True)
    step_answers = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    replies = traitlets.Int().tag(sync=True)


class BaseForm(ABC):
    """A front end draws the view from `open_view`, and passes each click to `receive`."""

    _view: FormView | None = None

    @abstractmethod
    def _draw(self, view: FormView) -> None: ...

    @abstractmethod
    def _on_message(self, view: FormView, message: dict[str, Any]) -> None: ...

    @abstractmethod
    def _static_html(self) -> str: ...

    def open_view(self) -> FormView:
        if self._view is None:
            self._view = FormView()
            self._view.on_msg(lambda _view, message, _buffers: self.receive(message))
            with self._view.hold_sync():
                self._draw(self._view)
        return self._view

    def receive(self, message: dict[str, Any]) -> None:
        """Act on a click: the page's `id`, the `action`, and the `values` of the fields."""
        self._on_message(self.open_view(), message)

    def redraw(self) -> None:
        if self._view is not None:
            with self._view.hold_sync():
                self._draw(self._view)
                self._view.replies += 1

    def _release(self) -> None:
        if self._view is not None:
            self._view.close()
            self._view = None

    def _repr_mimebundle_(self, **_options: object) -> tuple[dict[str, Any], dict[str, Any]]:
        # ipywidgets 7 ignores a widget's own bundle, so this plain object supplies it.
        release_on_rerun(self._release)
        data, metadata = (not is_batch() and self.open_view()._repr_mimebundle_()) or ({}, {})
        return data | {"text/plain": repr(self), "text/html": self._static_html()}, metadata


def _note(*parts: str) -> str:
    return Note("\n\n".join(parts))._repr_html_() if any(parts) else ""


class Help(BaseForm):
    """Buttons for causes, hints, steps and the solution. Hints stay open until it is solved."""

    def __init__(self, exercise: Markable, verdict: Verdict | None = None) -> None:
        self.begin(exercise, verdict)

    def begin(self, exercise: Markable, verdict: Verdict | None) -> None:
        """With the help that the journal says has been given."""
        self.exercise = exercise
        self._walk: Walkthrough | None = None
        self._follow(verdict)
        solved = verdict is not None and verdict.status == "correct"
        records = [] if solved else journal.records_of(exercise.record_id)
        hints = {record.answer for record in records if record.event == "hint"}
        self._hints_shown = min(len(hints), len(exercise.hints))
        self._shows_solution = any(record.event == "solution" for record in records)

    def _follow(self, verdict: Verdict | None) -> None:
        """Ask what this verdict leaves open: a cause, or the first step."""
        self._unsure = verdict if isinstance(verdict, Unsure) else None
        self._on_the_cause = ""
        if self._unsure and (name := self.exercise.cause_on_record(self._unsure)):
            self._settle(self._unsure, name)
        if verdict and verdict.status == "correct":
            self._walk = None
        elif isinstance(verdict, Undiagnosed):
            self._open_steps()

    def _settle(self, unsure: Unsure, name: str) -> None:
        """Of two causes, the verdict gave only the first sentences."""
        rest = dict(unsure.causes).get(name, "") if len(unsure.causes) > 1 else ""
        self._unsure, self._on_the_cause = None, f"**Noted.** {rest or 'Now try again.'}"

    def _open_steps(self) -> None:
        if self.exercise.step_prompts() and not (self._walk and self._walk.asked):
            self._walk = Walkthrough(self.exercise)

    def _pick_cause(self, place: int) -> str:
        """The last button is for none of them. Returns the journal's notice, if it has one."""
        unsure, self._unsure = self._unsure, None
        if unsure and place < len(unsure.causes):
            self._settle(unsure, unsure.causes[place].name)
            return self.exercise.record_cause(unsure, unsure.causes[place])
        if unsure:
            self._open_steps()
            self._on_the_cause = "" if self._walk else "Then try a hint, or work it through again."
        return ""

    def _page(self) -> dict[str, Any]:
        exercise = self.exercise
        has = {"has_hints": bool(exercise.hints), "has_steps": bool(exercise.step_prompts())}
        return {"id": exercise.id, "inputs": [], **has}

    def _help(self, notice: str = "") -> str:
        parts = self.exercise.hint_steps(self._hints_shown)
        parts += self.exercise.solution_steps() if self._shows_solution else []
        return _note(*parts, notice)

    def _draw(self, view: FormView) -> None:
        view.page = self._page()
        self._draw_help(view)

    def _draw_help(self, view: FormView, notice: str = "") -> None:
        view.cause_buttons = _CAUSE_BUTTONS[len(self._unsure.causes)] if self._unsure else []
        view.on_the_cause, view.help = _note(self._on_the_cause), self._help(notice)
        view.has_next_hint = 0 < self._hints_shown < len(self.exercise.hints)
        view.steps = self._walk.html() if self._walk else ""
        view.step_asked = self._walk.asked if self._walk else 0
        view.step_answers = list(self._walk.answers) if self._walk else []

    def resume(self, shown: dict[str, Any]) -> None:
        """Take up the state of a view that got there without this Python."""
        answers = shown["step_answers"] if shown["steps"] else None
        if answers != (self._walk and self._walk.answers):
            self._walk = None
            if answers is not None:
                self._walk = Walkthrough(self.exercise)
                for text in answers:
                    self._walk.answer(text)

    def _on_message(self, view: FormView, message: dict[str, Any]) -> None:
        with view.hold_sync():
            # Not so for a second click, sent before the next question arrived.
            if message["id"] == self.exercise.id:
                self._act(view, message["action"], message["values"])
            view.replies += 1

    def _act(self, view: FormView, action: str, values: list[Any]) -> None:
        notice = ""
        if action == "step" and self._walk:
            self._walk.answer(values[0])
        elif action in ("steps", "step"):
            self._walk = Walkthrough(self.exercise)
        elif action.startswith("cause "):
            notice = self._pick_cause(int(action.removeprefix("cause ")))
        elif action == "hint":
            self._hints_shown = min(self._hints_shown + 1, len(self.exercise.hints))
            notice = self.exercise.record_hint(self._hints_shown)
        else:
            self._shows_solution = True
            notice = self.exercise.record_solution()
        self._draw_help(view, notice)

    def _static_html(self) -> str:
        return f"<div>{_note(self._on_the_cause)}{self._help()}</div>"

    def __repr__(self) -> str:
        return "For help, there are .hint() and .solution()."


class Form(Help):
    """One exercise's form, which opens with the answer given earlier, if there was one.

    Given `following`, it shows the question too, and a Next button.
    """

    def __init__(self, exercise: Markable, following: Callable[[], Markable] | None = None) -> None:
        self._following = following
        self._take(exercise)

    @property
    def is_drill(self) -> bool:
        return self._following is not None

    def pose(self, exercise: Markable) -> None:
        """Show this exercise, as the journal has it now."""
        self._take(exercise)
        self.redraw()

    def _take(self, exercise: Markable) -> None:
        self._judged = exercise.earlier_values()
        self._verdict = exercise.earlier_verdict() if self._judged else None
        self.begin(exercise, self._verdict)

    def catch_up(self) -> None:
        """Take up an answer that has reached the journal since, as by restoring one's work."""
        if not self._judged:
            self._take(self.exercise)
            if self._judged:
                self.redraw()

    def resume(self, shown: dict[str, Any]) -> None:
        if shown["judged"] and shown["judged"] != self._judged:
            self._act(self.open_view(), "check", shown["judged"])
        super().resume(shown)

    def _page(self) -> dict[str, Any]:
        return super()._page() | {
            "question": to_html(self.exercise.question) if self._following else "",
            "inputs": self.exercise.fields(),
            "has_next": self.is_drill,
        }

    def _draw(self, view: FormView) -> None:
        super()._draw(view)
        view.values = self._judged
        self._draw_verdict(view)

    def _draw_verdict(self, view: FormView) -> None:
        view.judged = self._judged
        view.verdict = self._verdict.beside_buttons()._repr_html_() if self._verdict else ""

    def _act(self, view: FormView, action: str, values: list[Any]) -> None:
        if action == "next" and self._following:
            self._take(self._following())
            self._draw(view)
        elif action == "check":
            self._judged = values
            self._verdict = self.exercise.submit(self.exercise.from_fields(values))
            if self._verdict.status == "blank":
                self._verdict = Verdict("blank", "Give your answer above, then press Check.")
            self._follow(self._verdict)
            self._draw_verdict(view)
            self._draw_help(view)
        else:
            super()._act(view, action, values)

    def _static_html(self) -> str:
        exercise = self.exercise
        prompt = exercise.prompt().removeprefix("" if self._following else exercise.question)
        if self._verdict is None or self._verdict.status == "blank":
            return to_html(prompt) + super()._static_html()
        picks = [p for v in self._judged for p in (v if isinstance(v, list) else [v])]
        answer = to_html(f"{prompt}\n\nYour answer: {as_code('; '.join(picks))}")
        return answer + self._verdict._repr_html_() + super()._static_html()

    def __repr__(self) -> str:
        return f"{self.exercise}\n\nNothing to click? Put .check(your_answer) in place of .ask()."


class _Guess(Protocol):
    id: str
    options: Sequence[str]

    def pick(self) -> str: ...

    def save(self, option: str) -> str: ...


class PredictionForm(BaseForm):
    """A prediction's options. It has no buttons: a click is the answer."""

    def __init__(self, prediction: _Guess) -> None:
        self._prediction = prediction

    def _draw(self, view: FormView) -> None:
        options = list(self._prediction.options)
        inputs = [{"kind": "radio", "label": "Your prediction", "options": options}]
        view.page = {"id": self._prediction.id, "inputs": inputs, "is_prediction": True}
        view.values = [self._prediction.pick()]
        self._draw_receipt(view)

    def _draw_receipt(self, view: FormView, notice: str = "") -> None:
        pick = self._prediction.pick()
        view.judged = [pick]
        receipt = notice or "Noted. It is not marked, and you will see it again further down."
        view.verdict = to_html(receipt) if pick else ""

    def _on_message(self, view: FormView, message: dict[str, Any]) -> None:
        (pick,) = message["values"]
        with view.hold_sync():
            self._draw_receipt(view, self._prediction.save(pick) if pick else "")
            view.replies += 1

    def _static_html(self) -> str:
        pick = self._prediction.pick()
        lines = (
            f"- {o} **(your prediction)**" if o == pick else f"- {o}"
            for o in self._prediction.options
        )
        return to_html("\n".join(lines))

    def __repr__(self) -> str:
        return repr(self._prediction)
