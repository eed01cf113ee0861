"""What the printed summary and its page both say."""

import re
from collections.abc import Sequence

from metricslab.checking.markup import listed, sentences_in, to_text
from metricslab.cli.summary.checkpoints import CheckpointResult
from metricslab.cli.summary.tally import Tally
from metricslab.core.wording import counted, percent
from metricslab.learning.course import AFTER, BEFORE

LISTED = 10
_IN_NAMES = "\xa0\u3000\u200c\u200d"  # spaces and joiners, as in Japanese and Persian names
_TABLE_OR_LIST = re.compile(r"(?:^(?:\||- ).*\n?)+", re.MULTILINE)


def printable(text: str, keep: str = _IN_NAMES) -> str:
    """Keep a file's name or contents from steering the terminal, or turning a line round."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def coverage(tally: Tally) -> dict[str, str]:
    """What the summary covers, if that is not everything, and how many did none of it."""
    terms = {name.capitalize(): words for name, words in tally.scope.terms.items()}
    if terms and (idle := sum(work.is_empty for work in tally.work)):
        terms["No work in this summary"] = counted(idle, "learner")
    return terms


def undated(tally: Tally) -> list[str]:
    return [
        f"Counted as earlier work: {counted(work.undated, 'record')} from {work.learner.name}, "
        "with no time that can be read."
        for work in tally.work
        if work.undated
    ]


def no_misconception(tally: Tally) -> str:
    if any(checkpoint.took[BEFORE] for checkpoint in tally.checkpoints):
        return "None so far. Mistakes in a “before” checkpoint do not count here."
    return "No answer showed a named misconception."


def result_of(checkpoint: CheckpointResult) -> str:
    """Before is set beside after only for the learners who took both."""
    took, compared = checkpoint.took, checkpoint.compared
    turnout = f"{counted(took[BEFORE], 'learner')} took it before, and {took[AFTER]:,} after."
    right = {when: sum(sum(forms[when].values()) for forms in compared) for when in compared[0]}
    sizes = [len(marks) for forms in compared for marks in forms.values()]
    if len(set(sizes)) == 1:
        figures, unit = [f"{n / len(compared):.1f}" for n in right.values()], f"right of {sizes[0]}"
    else:
        figures, unit = [percent(n * len(right) / sum(sizes)) for n in right.values()], "right"
    if not (changes := checkpoint.changes):
        both = "had a kind of question in both" if checkpoint.has_unmatched else "took both"
        return (
            f"{turnout} Nobody {both}, so they are not compared. "
            f"The mean {next(iter(right))} was {figures[0]} {unit}."
        )
    up, down = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
    alike = " Only the kinds of question that a learner had both times are compared."
    return (
        f"{turnout} For the {len(changes):,} who took both, the mean went from "
        f"{figures[0]} to {figures[1]} {unit}: {up} rose, {down} fell and "
        f"{len(changes) - up - down} stayed the same.{alike if checkpoint.has_unmatched else ''}"
    )


def on_comparing(tally: Tally) -> str:
    """Empty if nothing is compared."""
    if not any(checkpoint.changes for checkpoint in tally.checkpoints):
        return ""
    earlier = " An earlier “before” counts only for a learner whose “after” is in this summary."
    return (
        "Before and after have different questions of the same kinds. With no group to compare, "
        f"a change does not show what caused it.{earlier if tally.scope.since else ''}"
    )


def not_reached(tally: Tally) -> str:
    """An instructor's course may skip numbers, change their order, or have a lesson with none."""
    numbers = [lesson.number for lesson in tally.not_reached]
    if _is_run(numbers):
        names = f"lessons {numbers[0]} to {numbers[-1]}" if numbers[1:] else f"lesson {numbers[0]}"
    else:
        names = listed([f"“{lesson.heading}”" for lesson in tally.not_reached], "or")
    if tally.scope.since:
        return f"Nobody has worked on {names} in this time."
    return f"Nobody has started {names}."


def _is_run(numbers: Sequence[str]) -> bool:
    digits = [int(number) for number in numbers if number.isdigit()]
    return bool(digits) and digits == list(range(digits[0], digits[0] + len(numbers)))


def in_short(question: str) -> tuple[str, str]:
    """Its setting, with a sign in place of each table or list, and the sentence that asks."""
    prose = " ".join(to_text(_TABLE_OR_LIST.sub("[…]\n", question)).split())
    asking, mark, _ = prose.rpartition("?")  # what follows only says how to write the answer
    last = re.split(r"(?<=[\]”]) (?=[A-Z])", sentences_in(asking + mark or prose)[-1])[-1]
    return (asking + mark or prose).removesuffix(last).strip(), last
