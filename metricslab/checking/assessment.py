"""Questions that are all answered before any is marked. The journal holds all that is known."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from metricslab.checking import journal
from metricslab.checking.choice import Choice
from metricslab.checking.markup import listed
from metricslab.checking.number import Number
from metricslab.checking.reading import is_blank
from metricslab.checking.records import DRAFT, Record
from metricslab.checking.slip_names import Slip
from metricslab.checking.verdict import Unmarked, Verdict


class Mark(NamedTuple):
    """`answer` is empty for a question that was skipped."""

    answer: str
    verdict: Verdict


class Advice(NamedTuple):
    """What a set of marks says, in plain text and in HTML with links."""

    text: str
    html: str


@dataclass(frozen=True)
class Assessment:
    """`questions` are by name. Each has an id of the form `FORM/name`, which its mark is under.

    Its drafts are under `FORM`. So two assessments that share a question share the work on it.
    """

    questions: Mapping[str, Number | Choice]

    @property
    def id(self) -> str:
        return self._form_of(next(iter(self.questions)))

    def _form_of(self, name: str) -> str:
        return self.questions[name].id.rpartition("/")[0]

    def unmarked(self) -> list[str]:
        return [name for name, one in self.questions.items() if not journal.records_of(one.id)]

    def as_text(self, name: str, answer: object) -> str:
        """The answer as it is kept. `Unreadable` says nothing of whether it was right."""
        if is_blank(answer):
            return ""
        question = self.questions[name]
        if isinstance(question, Choice):
            return question._read(answer)[0]
        value = question._read(answer).value
        is_short = isinstance(answer, str) and len(answer) <= 100
        return str(answer).strip() if is_short else repr(value)

    def drafts(self) -> dict[str, str]:
        """The last answer to each question that has been reached."""
        forms = dict.fromkeys(map(self._form_of, self.questions))
        kept = (drafted(record.answer) for form in forms for record in journal.records_of(form))
        return {name: answer for name, answer in kept if name in self.questions}

    def save_draft(self, name: str, answer: str) -> str:
        """Returns the journal's notice, if it has one."""
        if self.drafts().get(name) == answer:
            return ""
        # The journal drops a repeat, so without its number a return to an old answer would be lost.
        number = len(journal.records_of(form := self._form_of(name))) + 1
        return journal.write(Record(form, DRAFT, f"{number} {name}: {answer}"))

    def hand_in(self) -> str:
        """Mark the drafts. Returns the journal's notice, if it has one."""
        drafts, notice = self.drafts(), ""
        for name in self.unmarked():
            answer = drafts.get(name, "")
            record = Record.of(self.questions[name].id, answer, self._mark(name, answer))
            notice += journal.write(record)
        return notice

    def marks(self) -> dict[str, Mark]:
        """Those of the first time that it was handed in, or none."""
        marks = {}
        for name in self.questions:
            if not (records := journal.records_of(self.questions[name].id)):
                return {}
            answer, status = records[0].answer, records[0].event
            verdict = self._mark(name, answer)
            if verdict.status != status:  # the checker has changed since, and the mark stands
                verdict = Verdict("correct" if status == "correct" else "wrong", "")
            marks[name] = Mark(answer, verdict)
        return marks

    def _mark(self, name: str, answer: str) -> Verdict:
        """There is no second try, so what an exercise would ask about is settled here."""
        if not answer:
            return Verdict("wrong", "")
        question = self.questions[name]
        verdict = question.mark(answer).beside_buttons()
        if isinstance(verdict, Unmarked) and verdict.mistakes == (Slip.PERCENTAGE,):
            return Verdict("correct", f"{question.why}\n\nYour answer was read as a percentage.")
        return verdict if verdict.is_attempt else Verdict("wrong", verdict.feedback)


def drafted(text: str) -> tuple[str, str]:
    """The question's name and the answer, from a draft's record."""
    name, _, answer = text.partition(" ")[2].partition(": ")
    return name, answer


def by_number(numbers: Collection[int]) -> str:
    """Such as "question 4" and "questions 4 and 7"."""
    return f"{'questions' if len(numbers) > 1 else 'question'} {listed([*map(str, numbers)])}"
