"""The pickers for a visitor's file: what they offer, where they start, and which is at fault."""

import re
from collections.abc import Iterable
from typing import Any

from metricslab.core.encoding import MAX_CLASSES
from metricslab.files import Column, PredictionsFile
from metricslab.files.labels import label_of
from metricslab.files.messages import shown, visible
from metricslab.files.numbers import is_fraction

Choices = dict[str, str]  # by picker; blank where nothing is chosen

OF_COLUMNS = ("truth", "score", "predicted", "against", "groups", "clusters")
_SURELY_TRUTH, _LIKELY_TRUTH = "true|truth|actual|gold|observed", "target|label|class|outcome|^y$"
_SCORE, _PREDICTED = "score|prob|confidence|risk|logit", "pred|y_?hat"
_CHOOSE = "Choose…"


def first_choices(file: PredictionsFile) -> Choices:
    """Going by the columns' names. Where those say nothing, the visitor is asked."""
    numeric = [column.name for column in file.columns if column.is_numeric]
    fractional = [column.name for column in file.columns if any(map(is_fraction, column.examples))]
    labelled = [column.name for column in file.columns if column.name not in fractional]
    answers = [name for name in labelled if _named(_PREDICTED, [name])]
    others = [name for name in labelled if name not in answers]
    truth = _named(_SURELY_TRUTH, others) or _named(_LIKELY_TRUTH, others)
    score = _named(_SCORE, (name for name in numeric if name != truth))
    score = score or _named(_PREDICTED, fractional)
    # Beside a score, predicted labels would take the slider away.
    predicted = answers[0] if answers and not score else ""
    chosen = {"truth": truth, "score": score, "predicted": predicted}
    return dict.fromkeys((*OF_COLUMNS, "positive"), "") | chosen


def _named(pattern: str, names: Iterable[str]) -> str:
    return next((name for name in names if re.search(pattern, name, re.IGNORECASE)), "")


def describe(file: PredictionsFile, choices: Choices, positive: object) -> dict[str, Any]:
    """Each one's `value`, and its `options` as pairs of a value and its text.

    `positive` is the label in use, which for 0 and 1 is 1 though nobody chose it.
    """
    columns = [(column.name, column.name) for column in file.columns]
    options = {
        name: [("", _CHOOSE if name == "truth" else "None"), *columns] for name in OF_COLUMNS
    }
    labels = next((_labels(c) for c in file.columns if c.name == choices["truth"]), [])
    blank = "Each in turn" if len(labels) > 2 and not choices["score"] else _CHOOSE
    options["positive"] = [("", blank), *((label, label) for label in labels)]
    in_use = next((label for label in labels if label_of(label) == positive), "")
    values = choices | {"positive": choices["positive"] or in_use}
    return {name: {"options": options[name], "value": values[name]} for name in options}


def _labels(column: Column) -> list[str]:
    """A column lists its own only if they are few, but any class may be the positive one."""
    if column.labels is not None:
        return column.labels
    cells = set(column.cells())
    return sorted({visible(c.strip()) for c in cells} - {""}) if len(cells) <= MAX_CLASSES else []


def at_fault(error: ValueError, choices: Choices) -> str:
    """The picker of the column that an error is about, or else the one that it asks for."""
    option: str = getattr(error, "option", "choices")
    if option not in (*OF_COLUMNS, "choices"):
        return option
    places = {
        name: str(error).find(f"olumn {shown(choices[name])}")
        for name in (option, *OF_COLUMNS)  # first, since two pickers may have one column
        if choices.get(name)
    }
    return min(
        (name for name in places if places[name] >= 0), key=places.__getitem__, default=option
    )
