"""What a front end may ask of any exercise: its words, its fields, and a mark for an answer."""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from inspect import cleandoc
from typing import Any

from metricslab.checking import journal
from metricslab.checking.markup import brief, quoted_error
from metricslab.checking.mistake import misconception_id
from metricslab.checking.reading import Unreadable, is_blank
from metricslab.checking.records import CAUSE, OWN_PREFIX, Record
from metricslab.checking.verdict import Cause, Fault, Unmarked, Unsure, Verdict

Field = dict[str, Any]


@dataclass(eq=False, repr=False)
class Markable(ABC):
    """Its records are under `record_id`, which is `id` only once a course has taken it in."""

    id: str
    question: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    worked: str = ""
    why: str = ""
    core: bool = False

    def __post_init__(self) -> None:
        self.record_id = f"{OWN_PREFIX}{self.id}"
        self.question, self.worked = cleandoc(self.question), cleandoc(self.worked)
        self.hints = [self.hints] if isinstance(self.hints, str) else self.hints

    def hint_steps(self, shown: int) -> list[str]:
        return [
            f"**Hint {number} of {len(self.hints)}.** {hint}"
            for number, hint in enumerate(self.hints[:shown], 1)
        ]

    def solution_steps(self) -> list[str]:
        return list(filter(None, [f"**Solution.** {self.worked}", self._answer_in_words()]))

    def record_hint(self, step: int) -> str:
        """Returns the journal's notice, if it has one, as `record_solution` does."""
        return journal.write(Record(self.record_id, "hint", str(step)))

    def record_solution(self) -> str:
        return journal.write(Record(self.record_id, "solution"))

    def record_cause(self, verdict: Unsure, cause: Cause) -> str:
        """The learner says that this one was theirs, so now it counts."""
        names = (cause.name,)
        record = Record(self.record_id, CAUSE, verdict.answer, names, misconception_id(names))
        return journal.write(record)

    def cause_on_record(self, verdict: Unsure) -> str:
        """The name under which this very answer counts already, if it does."""
        records = journal.records_of(self.record_id)
        return next(
            (r.mistakes[0] for r in records if r.answer == verdict.answer and r.mistakes), ""
        )

    def _earlier(self) -> Record | None:
        """The last right answer in the journal, or failing that the last wrong one.

        A return to an old answer leaves no record, so the very last may not be the one that stands.
        """
        records = journal.records_of(self.record_id)
        checks = [record for record in records if record.event not in ("hint", "solution", CAUSE)]
        return next(reversed([r for r in checks if r.event == "correct"] or checks), None)

    def earlier_values(self) -> list[Any]:
        """That answer as a form's values, or none if a form could not have given it."""
        earlier = self._earlier()
        return self._to_fields(earlier) if earlier else []

    def earlier_verdict(self) -> Verdict | None:
        """What the checker says now to those values."""
        earlier = self._earlier()
        if not (earlier and (values := self._to_fields(earlier))):
            return None
        return self.mark(self.from_fields(values)).recorded_as(earlier.answer)

    def submit(self, answer: object) -> Verdict:
        """Mark it, and record it if it is an attempt."""
        verdict = self.mark(answer)
        if not verdict.is_attempt:
            return verdict
        described = self._describe(answer, verdict)
        verdict = verdict.recorded_as(described)
        notice = journal.write(Record.of(self.record_id, described, verdict))
        return replace(verdict, feedback=f"{verdict.feedback}\n\n{notice}".strip())

    def mark(self, answer: object) -> Verdict:
        """The verdict alone. Nothing is recorded."""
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

    def prompt(self) -> str:
        """The question with any options, for where there is no form."""
        return self.question

    def fields(self) -> list[Field]:
        """A form's boxes and menus. There are none if it is answered in code."""
        return []

    def from_fields(self, values: list[Any]) -> object:
        return values[0]

    def _to_fields(self, record: Record) -> list[Any]:
        try:
            return [str(ast.literal_eval(re.sub(r"^np\.\w+", "", record.answer)))]
        except (ValueError, SyntaxError):
            return []

    def _describe(self, answer: object, verdict: Verdict) -> str:
        return brief(answer)

    def _answer_in_words(self) -> str:
        return ""

    def step_prompts(self) -> list[str]:
        """The questions of the working's steps, if there is one to walk through."""
        return []

    def mark_step(self, number: int, answer: object) -> Verdict:
        raise NotImplementedError

    @abstractmethod
    def _read(self, answer: Any) -> Any:
        """Only this touches the learner's object, so a later error is the exercise's own."""

    @abstractmethod
    def _judge(self, reading: Any, /) -> Verdict: ...

    @abstractmethod
    def _right_answer(self) -> object: ...
