"""What the printed summary and its page both say."""

from collections.abc import Sequence

from metricslab.cli.summary.tally import CheckpointResult, Question
from metricslab.core.wording import counted
from metricslab.learning.course import AFTER, BEFORE
from metricslab.learning.lesson import Lesson

LISTED = 10
_IN_NAMES = "\xa0\u3000\u200c\u200d"  # spaces and joiners, as in Japanese and Persian names
NOT_A_CAUSE = (
    "Before and after have different questions of the same kinds. With no group to compare, "
    "a change does not show what caused it."
)


def printable(text: str, keep: str = _IN_NAMES) -> str:
    """Keep a file's name or contents from steering the terminal, or turning a line round."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def result_of(checkpoint: CheckpointResult) -> str:
    """Before is set beside after only for the learners who took both."""
    took, means, size = checkpoint.took, checkpoint.means, len(checkpoint.questions)
    turnout = f"{counted(took[BEFORE], 'learner')} took it before, and {took[AFTER]:,} after."
    if not (changes := checkpoint.changes):
        ((when, mean),) = means.items()
        return (
            f"{turnout} Nobody took both, so they are not compared. "
            f"The mean {when} was {mean:.1f} right of {size}."
        )
    up, down = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
    return (
        f"{turnout} For the {len(changes):,} who took both, the mean went from "
        f"{means[BEFORE]:.1f} to {means[AFTER]:.1f} right of {size}: {up} rose, {down} fell and "
        f"{len(changes) - up - down} stayed the same."
    )


def not_reached(lessons: Sequence[Lesson]) -> str:
    span = f"s {lessons[0].number} to" if len(lessons) > 1 else ""
    return f"Nobody has started lesson{span} {lessons[-1].number}."


def kind_of(question: Question) -> str:
    return question.kind.replace("_", " ")
