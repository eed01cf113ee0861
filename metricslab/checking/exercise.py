"""What a learner calls on any exercise: `check`, `hint`, `solution` and `ask`."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from metricslab.checking.markable import Markable
from metricslab.checking.reading import Unreadable
from metricslab.checking.verdict import Note, Verdict

if TYPE_CHECKING:  # widgets are slow to load, so that waits until one is shown
    from metricslab.checking.form import Form, Help

_WAY_BACK = "To answer, pass your number, choice or function to `.check(...)`."


@dataclass(eq=False, repr=False)
class Exercise(Markable):
    """A question with stepped `hints`, a `worked` solution, and a line on `why` it is so.

    `core` marks it as part of the short route through a course.
    """

    _hints_shown: int = field(default=0, init=False)
    _form: "Form | None" = field(default=None, init=False)

    def check(self, answer: object) -> Verdict:
        """Say whether an answer is right and, if it is not, which mistake it looks like."""
        return self.submit(answer).beside(self)

    def hint(self) -> Note:
        """Show one more hint each time."""
        if not self.hints:
            return Note("This exercise has no hints. `.solution()` shows the answer.", _WAY_BACK)
        self._hints_shown = shown = min(self._hints_shown + 1, len(self.hints))
        last = shown == len(self.hints)
        onward = "After this, there is `.solution()`." if last else "Ask again for the next."
        parts = [*self.hint_steps(shown), onward, self.record_hint(shown)]
        return Note("\n\n".join(parts).strip(), _WAY_BACK)

    def solution(self) -> Note:
        """Show the worked solution."""
        parts = [*self.solution_steps(), self.record_solution()]
        return Note("\n\n".join(parts).strip(), _WAY_BACK)

    def ask(self) -> "Form | Note":
        """Show the options to click, or a box to type in."""
        from metricslab.checking.form import Form

        if not self.fields():
            note = Note("This exercise is answered in code: pass your answer to `.check(...)`.")
            return note.beside(self)
        if self._form is None:
            self._form = Form(self)
        else:
            self._form.catch_up()
        return self._form

    def flaws(self) -> list[str]:
        """For authors: a right answer that fails, or a mistake that passes.

        An error in the exercise's own code, such as in a formula or its feedback, is raised.
        """
        try:
            right = self._judge(self._read(self._right_answer()))
        except Unreadable as reason:
            return [f"The right answer gets: {reason}"]
        refused = [] if right.status == "correct" else [f"The right answer gets: {right}"]
        return refused + list(self._flaws())

    def help_buttons(self, verdict: Verdict | None = None) -> "Help":
        """The buttons that stand under a reply."""
        from metricslab.checking.form import Help

        return Help(self, verdict)

    def has_untried_hints(self) -> bool:
        return bool(self.hints) and not self._hints_shown

    def __repr__(self) -> str:
        return repr(Note(self.prompt()))

    def _repr_html_(self) -> str:
        return Note(self.prompt())._repr_html_()

    @abstractmethod
    def _flaws(self) -> Iterator[str]: ...
