"""What every kind of exercise shares: checking, hints, the solution and the journal."""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from inspect import cleandoc
from typing import TYPE_CHECKING, Any

from metricslab.checking import journal
from metricslab.checking.ids import own_id
from metricslab.checking.markup import brief, quoted_error
from metricslab.checking.reading import Unreadable, is_blank
from metricslab.checking.records import Record
from metricslab.checking.verdict import Fault, Note, Unmarked, Verdict

if TYPE_CHECKING:
    from metricslab.checking.form import Form

Input = dict[str, Any]
_WAY_BACK = "To answer, pass your number, choice or function to `.check(...)`."


@dataclass(eq=False, repr=False)
class Exercise(ABC):
    """A question with stepped `hints`, a `worked` solution, and a line on `why` it is so.

    `core` marks it as part of the short route through a course.
    """

    id: str
    question: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    worked: str = ""
    why: str = ""
    core: bool = False
    _hints_shown: int = field(default=0, init=False)
    _form: "Form | None" = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.id = own_id(self, self.id)
        self.question, self.worked = cleandoc(self.question), cleandoc(self.worked)
        self.hints = [self.hints] if isinstance(self.hints, str) else self.hints

    def check(self, answer: object) -> Verdict:
        """Say whether an answer is right and, if it is not, which mistake it looks like."""
        return self._submit(answer)._from(self)

    def hint(self) -> Note:
        """Show one more hint each time."""
        if not self.hints:
            return Note("This exercise has no hints. `.solution()` shows the answer.", _WAY_BACK)
        self._hints_shown = shown = min(self._hints_shown + 1, len(self.hints))
        last = shown == len(self.hints)
        onward = "After this, there is `.solution()`." if last else "Ask again for the next."
        parts = [*self._hint_steps(shown), onward, self._record_hint(shown)]
        return Note("\n\n".join(parts).strip(), _WAY_BACK)

    def solution(self) -> Note:
        """Show the worked solution."""
        parts = [*self._solution_steps(), self._record_solution()]
        return Note("\n\n".join(parts).strip(), _WAY_BACK)

    def ask(self) -> "Form | Note":
        """Show the options to click, or a box to type in."""
        from metricslab.checking.form import Form

        if not self._inputs():
            note = Note("This exercise is answered in code: pass your answer to `.check(...)`.")
            return note._from(self)
        if self._form is None:
            self._form = Form(self)
        else:
            self._form._catch_up()
        return self._form

    def flaws(self) -> list[str]:
        """For authors: a right answer that fails, or a mistake that passes or goes unnamed.

        An error in the exercise's own code, such as in a formula or its feedback, is raised.
        """
        try:
            right = self._judge(self._read(self._right_answer()))
        except Unreadable as reason:
            return [f"The right answer gets: {reason}"]
        refused = [] if right.status == "correct" else [f"The right answer gets: {right}"]
        return refused + list(self._flaws())

    def __repr__(self) -> str:
        return repr(Note(self._prompt()))

    def _repr_html_(self) -> str:
        return Note(self._prompt())._repr_html_()

    def _hint_steps(self, shown: int) -> list[str]:
        return [
            f"**Hint {number} of {len(self.hints)}.** {hint}"
            for number, hint in enumerate(self.hints[:shown], 1)
        ]

    def _solution_steps(self) -> list[str]:
        return list(filter(None, [f"**Solution.** {self.worked}", self._answer_in_words()]))

    def _record_hint(self, step: int) -> str:
        return journal.write(Record(self.id, "hint", str(step)))

    def _record_solution(self) -> str:
        return journal.write(Record(self.id, "solution"))

    def _earlier(self) -> Record | None:
        """The last right answer in the journal, or failing that the last wrong one.

        A return to an old answer leaves no record, so the very last may not be the one that stands.
        """
        checks = [r for r in journal.records_of(self.id) if r.event not in ("hint", "solution")]
        return next(reversed([r for r in checks if r.event == "correct"] or checks), None)

    def _earlier_inputs(self) -> list[Any]:
        """That answer as a form's values, or none if a form could not have given it."""
        earlier = self._earlier()
        return self._to_inputs(earlier) if earlier else []

    def _submit(self, answer: object) -> Verdict:
        verdict = self._mark(answer)
        if not verdict._is_attempt:
            return verdict
        record = Record(self.id, verdict.status, self._describe(answer, verdict), verdict.mistakes)
        notice = journal.write(record)
        if not notice:
            return verdict
        return Verdict(verdict.status, f"{verdict.feedback}\n\n{notice}".strip(), verdict.mistakes)

    def _mark(self, answer: object) -> Verdict:
        try:
            return self._verdict_on(answer)
        except Exception as error:
            text = (
                "That is not your mistake, and nothing was recorded. Please tell its author that "
                f"it stopped with {quoted_error(error)}."
            )
            return Fault("error", text)

    def _verdict_on(self, answer: object) -> Verdict:
        try:
            if is_blank(answer):
                return self._blank()
            reading = self._read(answer)
        except Exception as error:  # an answer can be any object, and its methods can do anything
            self._read(self._right_answer())  # if this fails too, the answer is not to blame
            if isinstance(error, Unreadable):
                return Unmarked("wrong", str(error))
            return Unmarked("wrong", f"That answer could not be read ({type(error).__name__}).")
        return self._judge(reading)

    def _blank(self) -> Verdict:
        return Verdict("blank", "Put your answer in place of `...` and run the cell again.")

    def _prompt(self) -> str:
        return self.question

    def _inputs(self) -> list[Input]:
        return []

    def _from_inputs(self, values: list[Any]) -> object:
        return values[0]

    def _to_inputs(self, record: Record) -> list[Any]:
        try:
            return [str(ast.literal_eval(re.sub(r"^np\.\w+", "", record.answer)))]
        except (ValueError, SyntaxError):
            return []

    def _describe(self, answer: object, verdict: Verdict) -> str:
        return brief(answer)

    def _answer_in_words(self) -> str:
        return ""

    def _has_steps(self) -> bool:
        return False

    def _step_prompts(self) -> list[str]:
        """The questions of the working's steps, if there is one to walk through."""
        return []

    def _mark_step(self, number: int, answer: object) -> Verdict:
        raise NotImplementedError

    @abstractmethod
    def _read(self, answer: Any) -> Any:
        """Only this touches the learner's object, so a later error is the exercise's own."""

    @abstractmethod
    def _judge(self, reading: Any, /) -> Verdict: ...

    @abstractmethod
    def _right_answer(self) -> object: ...

    @abstractmethod
    def _flaws(self) -> Iterator[str]: ...
