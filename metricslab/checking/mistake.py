"""A mistake is a formula, so it can be recognised on any data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from metricslab.checking.markup import sentences_in
from metricslab.checking.slip_names import Slip, misconception
from metricslab.checking.verdict import Cause, Unsure, Verdict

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


@dataclass(frozen=True)
class Mistake:
    """A wrong way to work out an answer.

    `name` is a short phrase under which progress counts it. `formula` takes what the right
    formula takes. `feedback` is text, or a function of the same arguments that returns text.
    Its first sentence says what was done, since that is all that a choice of two causes shows.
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


def diagnosis(causes: Sequence[Cause], *, is_sure: bool = True) -> Verdict:
    """One sure cause as a fact, or else a question about the likeliest one or two."""
    by_name = {cause.name: cause for cause in reversed(causes)}
    names = list(dict.fromkeys(cause.name for cause in causes))[:2]
    offered = tuple(Cause(plain_name(name), by_name[name].feedback) for name in names)
    if len(offered) == 2:
        first, second = (sentences_in(text)[0] for _, text in offered)
        feedback = f"Which did you do?\n\n1. {first}\n2. {second}"
    elif is_sure:
        return Verdict("wrong", offered[0].feedback, (offered[0].name,))
    else:
        feedback = f"Is this what you did? {offered[0].feedback}"
    return Unsure("wrong", feedback, tuple(name for name, _ in offered), offered)
