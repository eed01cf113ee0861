"""A learner's walk through an exercise's working, one quantity at a time."""

from metricslab.checking.markable import Markable
from metricslab.checking.markup import boxed, quoted, to_html


class Walkthrough:
    """The steps answered so far, and the one being asked. The last is the exercise's own answer."""

    def __init__(self, exercise: Markable) -> None:
        self._exercise, self._prompts = exercise, exercise.step_prompts()
        self.answers: list[str] = []
        self._replies: list[str] = []
        self._query = ""

    @property
    def asked(self) -> int:
        """The number of the step that awaits an answer, or 0 when only the last is left."""
        number = len(self._replies) + 1
        return number if number < len(self._prompts) else 0

    def answer(self, text: str) -> None:
        if not self.asked:
            return
        verdict, self._query = self._exercise.mark_step(self.asked, text), ""
        if verdict.is_attempt:
            self.answers.append(text)
            mark = "✓" if verdict.status == "correct" else "✗"
            self._replies.append(f"{mark} `{quoted(text)[2:-2]}` {verdict.feedback}")
        else:
            is_blank = verdict.status == "blank"
            self._query = "Type a number, or a calculation." if is_blank else verdict.feedback

    def html(self) -> str:
        replies = [*self._replies, self._query]
        steps = (f"{prompt} {reply}" for prompt, reply in zip(self._prompts, replies, strict=False))
        return boxed(to_html("\n\n".join(steps)), "0,114,178", "steps")
