"""An assessment as a form: a cover, one question at a time, a last look, and then the marks."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from metricslab.checking.assessment import Advice, Assessment, Mark, by_number
from metricslab.checking.choice import Choice
from metricslab.checking.form import BaseForm, FormView
from metricslab.checking.markup import as_code, boxed, to_html, to_text
from metricslab.checking.reading import Unreadable
from metricslab.checking.verdict import Note, Unmarked

_HOW_TO_TYPE = "Give three decimals, or type the calculation."
_WITHOUT_BUTTONS = (
    "Nothing to click? Give `.check([...])` a list of your answers, with `...` to skip."
)


class AssessmentForm(BaseForm):
    """Page 0 is the cover, and page n is question n. Each message says which page it came from."""

    def __init__(
        self, assessment: Assessment, advise: Callable[[Mapping[str, Mark]], Advice]
    ) -> None:
        self.assessment, self._advise = assessment, advise
        self._names = assessment.unmarked() or list(assessment.questions)
        self._last_look = len(self._names) + 1
        drafts = assessment.drafts()
        unseen = [page for page, name in enumerate(self._names, 1) if name not in drafts]
        self._page = min(unseen, default=self._last_look) if len(unseen) < len(self._names) else 0
        self._remark = ""

    def check(self, answers: Sequence[object]) -> "AssessmentForm | Unmarked":
        """Hand in all the answers at once, in order, with `...` for any that you skip."""
        if self.assessment.marks():
            self._remark = Note("This was handed in before. These are its marks.")._repr_html_()
            return self
        if not isinstance(answers, list | tuple) or len(answers) != len(self._names):
            return Unmarked("wrong", f"Give a list of {len(self._names)} answers, in order.")
        texts = {}
        for number, (name, answer) in enumerate(zip(self._names, answers, strict=True), 1):
            try:
                texts[name] = self.assessment.as_text(name, answer)
            except Unreadable as reason:
                return Unmarked("wrong", f"Question {number}: {reason}")
        if not any(texts.values()):
            return Unmarked("wrong", "Put your answers in place of `...` and run the cell again.")
        notices = [self.assessment.save_draft(name, text) for name, text in texts.items()]
        self._tell("".join(notices) + self.assessment.hand_in())
        self.redraw()
        return self

    def _tell(self, notice: str) -> None:
        self._remark = Note(notice)._repr_html_() if notice else ""

    def _on_message(self, view: FormView, message: dict[str, Any]) -> None:
        self._page, self._remark = int(message["id"].rpartition("/")[2]), ""
        refused = not self.assessment.marks() and self._turn(message["action"], message["values"])
        with view.hold_sync():
            self._draw(view)
            if refused:
                view.values = view.judged = message["values"]
            view.replies += 1

    def _turn(self, action: str, values: list[str]) -> bool:
        """Keep the answer and go to the page named. Returns whether it had to be refused."""
        if 0 < self._page < self._last_look:
            name = self._names[self._page - 1]
            try:
                self._tell(
                    self.assessment.save_draft(name, self.assessment.as_text(name, values[0]))
                )
            except Unreadable as reason:
                self._remark = Unmarked("wrong", str(reason))._repr_html_()
                return True
        if action == "finish":
            self._tell(self.assessment.hand_in())
        else:
            self._page = int(action)
        return False

    def _draw(self, view: FormView) -> None:
        marks, drafts = self.assessment.marks(), self.assessment.drafts()
        page, inputs, values = self._page, [], []
        if marks:
            page, html, buttons = self._last_look + 1, self._results(marks), []
        elif page == 0:
            html, buttons = to_html(self._cover()), [["Start", "1"]]
        elif page == self._last_look:
            html, buttons = self._before_handing_in(drafts)
        else:
            name = self._names[page - 1]
            inputs, values = self.assessment.questions[name].fields(), [drafts.get(name, "")]
            html = to_html(self._asked(page, self.assessment.questions[name].question))
            buttons = [["Next", str(page + 1)], ["Back", str(page - 1)]]
        id = f"{self.assessment.id}/{page}"
        view.page = {"id": id, "question": html, "inputs": inputs, "buttons": buttons}
        view.values = view.judged = values
        view.verdict = self._remark

    def _cover(self) -> str:
        earlier = len(self.assessment.questions) - len(self._names)
        count = f"{len(self._names)} question{'s' if self._names[1:] else ''}"
        others = f" Your marks on the other {earlier} stand." if earlier else ""
        return (
            f"**{count}.**{others} You see the marks at the end, and until then you "
            "can go back and change any answer. If you do not know one, leave it empty. "
            f"{_HOW_TO_TYPE}"
        )

    def _asked(self, number: int, question: str) -> str:
        return f"**Question {number} of {len(self._names)}**\n\n{question}"

    def _before_handing_in(self, drafts: Mapping[str, str]) -> tuple[str, list[list[str]]]:
        empty = [page for page, name in enumerate(self._names, 1) if not drafts.get(name)]
        left = f"You left {by_number(empty)} empty."
        text = (
            f"**That was the last question.** {left if empty else 'You have answered them all.'}"
            "\n\nOnce you finish, your answers cannot be changed."
        )
        buttons = [["Finish and see the marks", "finish"], ["Back", str(len(self._names))]]
        return to_html(text), buttons + [
            [f"Go to question {page}", str(page)] for page in empty[:1]
        ]

    def _results(self, marks: Mapping[str, Mark]) -> str:
        folds = (
            '<details><summary style="cursor:pointer">'
            f"{escape(_headline(number, mark))}</summary>"
            f"{boxed(to_html(self._review(name, mark)), mark.verdict._look[1], 'review')}</details>"
            for number, (name, mark) in enumerate(marks.items(), 1)
        )
        return self._advise(marks).html + to_html("**Question by question**") + "".join(folds)

    def _review(self, name: str, mark: Mark) -> str:
        question = self.assessment.questions[name]
        shown = mark.answer if isinstance(question, Choice) else as_code(mark.answer)
        answer = f"**Your answer:** {shown}" if mark.answer else ""
        solution = [] if mark.verdict.status == "correct" else question.solution_steps()
        parts = [question.question, answer, mark.verdict.feedback, *solution]
        return "\n\n".join(filter(None, parts))

    def _all_questions(self) -> str:
        questions = enumerate(map(self.assessment.questions.__getitem__, self._names), 1)
        asked = (self._asked(number, question.prompt()) for number, question in questions)
        return "\n\n".join([_HOW_TO_TYPE, *asked, _WITHOUT_BUTTONS])

    def _static_html(self) -> str:
        marks = self.assessment.marks()
        return self._remark + (self._results(marks) if marks else to_html(self._all_questions()))

    def __repr__(self) -> str:
        if not (marks := self.assessment.marks()):
            return to_text(self._all_questions())
        reviews = (
            f"{_headline(number, mark)}\n\n{to_text(self._review(name, mark))}"
            for number, (name, mark) in enumerate(marks.items(), 1)
            if mark.verdict.status != "correct"
        )
        return "\n\n".join([*reviews, self._advise(marks).text])


def _headline(number: int, mark: Mark) -> str:
    if mark.verdict.status == "correct":
        return f"✓ Question {number}: right"
    return f"✗ Question {number}: wrong" if mark.answer else f"○ Question {number}: left empty"
