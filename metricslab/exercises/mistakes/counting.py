"""Mistakes in reading one of the four counts. Each takes `Counts`, unless it says otherwise."""

from functools import partial
from operator import attrgetter

from metricslab.checking import Mistake
from metricslab.core.confusion import OUTCOME_NAMES, Counts
from metricslab.core.story import Story
from metricslab.exercises.mistakes import names

OTHER_NAMES = {short.upper(): name for short, name in OUTCOME_NAMES.items()} | {
    "hit": OUTCOME_NAMES["tp"],
    "false alarm": OUTCOME_NAMES["fp"],
    "type I error": OUTCOME_NAMES["fp"],
    "type 1 error": OUTCOME_NAMES["fp"],
    "miss": OUTCOME_NAMES["fn"],
    "missed": OUTCOME_NAMES["fn"],
    "missed POI": OUTCOME_NAMES["fn"],
    "type II error": OUTCOME_NAMES["fn"],
    "type 2 error": OUTCOME_NAMES["fn"],
}
_MEANINGS = {
    "tp": "is flagged, and rightly",
    "fp": "is flagged, but wrongly",
    "fn": "is not flagged, but should have been",
    "tn": "is not flagged, and rightly",
}
# Each takes a list of predictions.
OF_FLAGS = [
    Mistake("everyone counted as flagged", len, "That counts everyone, flagged or not."),
    Mistake(
        "the unflagged counted as the flagged",
        lambda y_pred: len(y_pred) - sum(y_pred),
        "That counts the 0s, and a flag is a 1.",
    ),
]


def of_unflagged(total: int) -> list[Mistake]:
    """Each takes the number flagged, out of `total` people."""
    return [
        Mistake(
            "the flagged counted as the unflagged",
            lambda flagged: flagged,
            "That is how many it *did* flag. The question asks about everybody else.",
        ),
        Mistake(
            "a part added to its whole",
            lambda flagged: total + flagged,
            f"That is more people than there are. The flagged people are among the {total:,}.",
        ),
    ]


def counted_as(real: str, taken_for: str) -> str:
    """The name of the mistake of taking one of "tp", "fp", "fn" and "tn" for another."""
    exchanges = {("fn", "fp"): names.FP_FN_EXCHANGED, ("tn", "tp"): names.WRONG_POSITIVE_CLASS}
    pair = (min(real, taken_for), max(real, taken_for))
    return exchanges.get(pair, f"{OUTCOME_NAMES[real]}s counted as {OUTCOME_NAMES[taken_for]}s")


def of_count(outcome: str, story: Story) -> list[Mistake]:
    """Counting another cell, or a whole row or column, in place of "tp", "fp", "fn" or "tn"."""
    reminder = f"A {OUTCOME_NAMES[outcome]} {_MEANINGS[outcome]}."
    cells = {
        "tp": f"the {story.positives} that were flagged",
        "fp": f"the {story.negatives} that were flagged",
        "fn": f"the {story.positives} that were not flagged",
        "tn": f"the {story.negatives} that were not flagged",
    }
    groups = {
        "all flagged": ("tp", "fp", f"all the {story.items} flagged, rightly or not"),
        "all not flagged": ("tn", "fn", f"all the {story.items} not flagged, rightly or not"),
        "all real positives": ("tp", "fn", f"all the {story.positives}, flagged or not"),
        "all real negatives": ("tn", "fp", f"all the {story.negatives}, flagged or not"),
        "all correct": ("tp", "tn", "the correct predictions of both kinds"),
        "all errors": ("fp", "fn", "the errors of both kinds"),
    }

    def another_cell(other: str) -> Mistake:
        name = counted_as(other, outcome)
        return Mistake(name, attrgetter(other), f"That counts {cells[other]}. {reminder}")

    def two_cells(group: str, first: str, second: str, words: str) -> Mistake:
        return Mistake(
            f"{group} counted as {OUTCOME_NAMES[outcome]}s",
            lambda c: getattr(c, first) + getattr(c, second),
            f"That counts {words}. {reminder}",
        )

    opposite = {"tp": "tn", "tn": "tp", "fp": "fn", "fn": "fp"}[outcome]
    others = [opposite, *(cell for cell in cells if cell not in (outcome, opposite))]
    return [
        another_cell(opposite),
        *(two_cells(name, *group) for name, group in groups.items() if outcome in group[:2]),
        *map(another_cell, others[1:]),
    ]


def _added_up(counts: list[str], c: Counts) -> int:
    return sum(getattr(c, count) for count in counts)


def of_class_count(outcome: str, label: str) -> list[Mistake]:
    """Misreading one class's "tp", "fp" or "fn" from a many-class matrix with truth on the rows."""
    reminder = {
        "tp": f"A true positive really is {label} *and* was called {label}.",
        "fp": f"A false positive was called {label}, but is not.",
        "fn": f"A false negative really is {label}, but was called something else.",
    }[outcome]
    readings = {
        "flagged": ("a whole column for part of it", "the whole column, diagonal and all"),
        "positives": ("a whole row for part of it", "the whole row, diagonal and all"),
    }
    if outcome != "tp":
        other, line = ("fn", "row") if outcome == "fp" else ("fp", "column")
        readings = {
            other: (names.ROW_COLUMN_EXCHANGED, f"the errors in the {label} {line}"),
            **readings,
            "tp": ("the diagonal counted as errors", "the diagonal cell, where the model is right"),
            "tn": (
                "true negatives counted as errors",
                "everything outside the row and the column",
            ),
            "fp fn": (names.ROW_AND_COLUMN, "the errors in the row *and* the column"),
        }
    return [
        Mistake(name, partial(_added_up, count.split()), f"That counts {words}. {reminder}")
        for count, (name, words) in readings.items()
    ]
