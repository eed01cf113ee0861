"""What an exercise says back, in a notebook or as text."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol, Self

from metricslab.checking.markup import boxed, to_html, to_text
from metricslab.frontend.request import is_batch, run_id

Status = Literal["blank", "correct", "wrong", "error"]

_LOOKS = {
    "blank": ("○ **Not answered yet.**", "128,128,128"),
    "correct": ("✓ **Correct.**", "0,158,115"),
    "wrong": ("✗ **Not yet.**", "230,159,0"),
    "error": ("⚠ **Your code raised an error.**", "213,94,0"),
}


class Cause(NamedTuple):
    """A mistake or a slip that fits an answer, and what to say about it."""

    name: str
    feedback: str


class _Helper(Protocol):
    def help_buttons(self, verdict: "Verdict | None") -> object: ...

    def has_untried_hints(self) -> bool: ...


class Reply:
    """In a live notebook, an exercise's reply has buttons for its hints and solution under it."""

    _exercise: _Helper | None = None

    def beside(self, exercise: _Helper) -> Self:
        # Not a field, so a reply still compares, copies and pickles as plain data.
        object.__setattr__(self, "_exercise", exercise)
        return self

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_exercise"}

    def _ipython_display_(self) -> None:
        """Two outputs, so that the reply itself never depends on a widget."""
        if self._exercise is None or run_id() is None or is_batch():
            raise NotImplementedError  # IPython then shows it in the ordinary way
        from IPython.display import display

        display(*self.outputs())  # type: ignore[no-untyped-call]

    def outputs(self) -> tuple[Any, ...]:
        """The reply, and then any buttons."""
        if self._exercise is None:
            return (self,)
        verdict = self if isinstance(self, Verdict) else None
        return self.beside_buttons(), self._exercise.help_buttons(verdict)

    def beside_buttons(self) -> Self:
        return copy(self)


@dataclass(frozen=True, repr=False)
class Note(Reply):
    """A hint, a solution or a question, ready to display. Only a notebook shows `footnote`."""

    text: str
    footnote: str = ""

    def __repr__(self) -> str:
        return to_text(self.text)

    def _repr_html_(self) -> str:
        return boxed(to_html(f"{self.text}\n\n{self.footnote}"), "0,114,178", "note")


@dataclass(frozen=True, repr=False)
class Verdict(Reply):
    """The result of a check. `mistakes` names the causes that it offers, likeliest first."""

    status: Status
    feedback: str
    mistakes: tuple[str, ...] = ()

    @property
    def is_attempt(self) -> bool:
        """Whether it goes on the learner's record."""
        return self.status != "blank"

    @property
    def sure_mistakes(self) -> tuple[str, ...]:
        """Those that it states as fact. Only these go on the record unconfirmed."""
        return self.mistakes

    def recorded_as(self, answer: str) -> Self:
        """The same verdict, for an answer that the journal has in these words."""
        return self

    @property
    def _look(self) -> tuple[str, str]:
        return _LOOKS[self.status]

    def __repr__(self) -> str:
        text = to_text(f"{self._look[0][2:]} {self.feedback}")
        exercise = self._exercise if self.is_attempt and self.status != "correct" else None
        if exercise and exercise.has_untried_hints():
            return f"{text}\n\nStuck? There is `.hint()`."  # plain text has no buttons
        return text

    def _repr_html_(self) -> str:
        headline, rgb = self._look
        return boxed(to_html(f"{headline} {self.feedback}"), rgb, "verdict")


class Unmarked(Verdict):
    """The answer could not be read, or is only in the wrong form."""

    is_attempt = False
    _look = ("? **Not marked yet.**", "0,114,178")


class Fault(Verdict):
    """The exercise's own code failed."""

    is_attempt = False
    _look = ("⚠ **This exercise has a fault.**", "213,94,0")


@dataclass(frozen=True, repr=False)
class Unsure(Verdict):
    """It asks which of the `causes` was the learner's. `answer` is as the journal has it."""

    causes: tuple[Cause, ...] = ()
    answer: str = ""

    sure_mistakes = ()

    def recorded_as(self, answer: str) -> Self:
        return replace(self, answer=answer)


@dataclass(frozen=True, repr=False)
class Undiagnosed(Verdict):
    """The number is no evidence of any cause, so the feedback ends on the first `step`."""

    step: str = ""

    def beside_buttons(self) -> Self:
        return replace(self, feedback=self.feedback.replace(f"\n\n{self.step}", ""))

    def __repr__(self) -> str:
        how = f"{self.step} Check it with `.check(your_number, step=1)`."
        return to_text(f"{self._look[0][2:]} {self.feedback.replace(self.step, how)}")
