"""A class's checkpoints. A learner who changed course may have marks for only part of a form."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from metricslab.cli.summary.scope import Scope
from metricslab.learning.checkpoints import assessment_of
from metricslab.learning.course import AFTER, BEFORE, Checkpoint, Part
from metricslab.learning.lesson import Lesson

Marks = dict[str, bool]  # by kind of question
Forms = dict[str, Marks]  # by when, and only those that were taken


class Question(NamedTuple):
    """`wording` and `right` are by form. They have both only if some learners answered both."""

    lesson: Lesson
    wording: dict[str, str]
    right: dict[str, int]
    learners: int

    @property
    def latest(self) -> str:
        return AFTER if AFTER in self.right else BEFORE

    @property
    def missed(self) -> int:
        return self.learners - self.right[self.latest]


class CheckpointResult(NamedTuple):
    """`compared` has the marks of those who took both forms, or else of those who took one."""

    part: Part
    took: dict[str, int]
    compared: list[Forms]
    questions: list[Question]  # the most missed first
    has_unmatched: bool  # someone's two forms asked different kinds of question

    @property
    def changes(self) -> list[int]:
        both = (forms for forms in self.compared if len(forms) == 2)
        return [sum(forms[AFTER].values()) - sum(forms[BEFORE].values()) for forms in both]

    @property
    def forms(self) -> list[str]:
        return [when for when in (BEFORE, AFTER) if any(when in q.right for q in self.questions)]

    def score(self, taken: Mapping[Checkpoint, Marks], when: str) -> str:
        """One learner's, like for like. It says out of how many, if that is not all."""
        forms = _forms(self.part, taken)
        if not (marks := (_matched(forms) or forms).get(when)):
            return ""
        right = sum(marks.values())
        return str(right) if len(marks) == len(self.questions) else f"{right} of {len(marks)}"


def result_in(
    scope: Scope, part: Part, taken: Sequence[Mapping[Checkpoint, Marks]]
) -> CheckpointResult | None:
    """None if nobody took it."""
    if not (everyone := [forms for one in taken if (forms := _forms(part, one))]):
        return None
    took = {when: sum(when in forms for forms in everyone) for when in (BEFORE, AFTER)}
    # The best evidence first: both forms, then "after" alone, then "before" alone.
    groups = [[matched for forms in everyone if (matched := _matched(forms))]]
    groups += [[{w: forms[w]} for forms in everyone if w in forms] for w in (AFTER, BEFORE)]
    asked = {when: assessment_of(scope.course, Checkpoint(part, when)).questions for when in took}
    questions = []
    for kind, lesson in scope.kinds_in(part).items():
        answering = ([one for one in group if kind in next(iter(one.values()))] for group in groups)
        if who := next(filter(None, answering), None):
            right = {when: sum(forms[when][kind] for forms in who) for when in who[0]}
            wording = {when: asked[when][kind].question for when in right}
            questions.append(Question(lesson, wording, right, len(who)))
    questions.sort(key=lambda question: -question.missed)
    unmatched = any(len(one) == 2 and one[BEFORE].keys() != one[AFTER].keys() for one in everyone)
    return CheckpointResult(part, took, next(filter(None, groups)), questions, unmatched)


def _forms(part: Part, taken: Mapping[Checkpoint, Marks]) -> Forms:
    return {when: marks for when in (BEFORE, AFTER) if (marks := taken.get(Checkpoint(part, when)))}


def _matched(forms: Forms) -> Forms:
    """Both forms, with only the kinds of question that are in both. Empty if there are none."""
    kinds = forms.get(BEFORE, {}).keys() & forms.get(AFTER, {}).keys()
    return {when: {kind: forms[when][kind] for kind in kinds} for when in forms if kinds}
