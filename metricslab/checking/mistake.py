"""A mistake is a formula, so it can be recognised on any data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from metricslab.checking.slip_names import SLIPS, Slip, misconception
from metricslab.checking.verdict import Verdict

Text = str | Callable[..., str]


def worded(text: Text, *data: Any) -> str:
    """Fixed words, or words written for this data."""
    return text if isinstance(text, str) else text(*data)


class Misconception(str):
    """A wrong idea that a lesson has declared. It reads as its label, and is counted by its `id`.

    `remedy` states the right idea, and `topic` names the lesson that teaches it.
    """

    id: str
    remedy: str
    topic: str


def misconception_id(mistakes: Sequence[str]) -> str:
    """That of the likeliest that is not a slip, if a lesson has declared it."""
    name = misconception(mistakes)
    return name.id if isinstance(name, Misconception) else ""


def plain_name(name: str) -> str:
    """A slip's name prints as text, as the others do."""
    return name.value if isinstance(name, Slip) else name


class Cause(NamedTuple):
    """A mistake or a slip that fits an answer, and what to say about it."""

    name: str
    feedback: str


@dataclass(frozen=True)
class Mistake:
    """A wrong way to work out an answer.

    `name` is a short phrase under which progress counts it. `formula` takes what the right
    formula takes. `feedback` is text, or a function of the same arguments that returns text.
    """

    name: str
    formula: Callable[..., Any]
    feedback: Text

    def after(self, prepare: Callable[..., Any]) -> "Mistake":
        """The same mistake, made on what `prepare` makes of the data."""
        return Mistake(
            self.name,
            lambda *data: self.formula(prepare(*data)),
            lambda *data: worded(self.feedback, prepare(*data)),
        )

    def _cause(self, *data: Any) -> Cause:
        return Cause(self.name, worded(self.feedback, *data))


def reworded(mistakes: Sequence[Mistake], feedback: Mapping[Any, str]) -> list[Mistake]:
    """The same mistakes, with other feedback for those that are named."""
    return [replace(m, feedback=feedback.get(m.name, m.feedback)) for m in mistakes]


def diagnosis(causes: Sequence[Cause]) -> Verdict:
    """The feedback of the one cause that fits, or a question about which it was."""
    causes = sorted(causes, key=lambda cause: cause.name in SLIPS)
    names = tuple(dict.fromkeys(plain_name(cause.name) for cause in causes))
    if len(causes) == 1:
        return Verdict("wrong", causes[0].feedback, names)
    # Where the candidates end on the same advice, give it once.
    endings = [text.rpartition(". ")[2] for _, text in causes]
    shared = next((ending for ending in endings if endings.count(ending) > 1), "")
    # The names are the catalogue's, and some use words that the learner has not met yet.
    bullets = "\n".join(f"- {text.removesuffix(shared).strip() or text}" for _, text in causes)
    feedback = f"More than one slip gives that answer. Which was yours?\n\n{bullets}\n\n{shared}"
    return Verdict("wrong", feedback.strip(), names)
