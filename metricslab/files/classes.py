"""Check the columns that hold classes, and settle which class is the positive one."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from metricslab.core.encoding import MAX_CLASSES, Label
from metricslab.core.story import Story
from metricslab.files.column import FEW_LABELS, Column
from metricslab.files.labels import Labels, label_of, number_cells, refuse_missing
from metricslab.files.messages import OptionError, excerpt, shown
from metricslab.files.numbers import is_fraction

_CONVENTIONS = ({0, 1}, {-1, 1})  # false and true are equal to 0 and 1
_COUNT = re.compile(r"[<>≥]?=?\d+\+?$")  # a class such as 2+
_MOST_NAMED = 3


def read_classes(column: Column, option: str, truth: Labels | None = None) -> Labels:
    """The true classes or, given those, a model's answers."""
    cells, codes = number_cells(column)
    known = truth.typed if truth else {}
    if column.is_numeric and any(map(is_fraction, cells)):
        fault = column.fault(is_fraction, "looks like a score, and not a class.")
        if truth is None:
            raise OptionError(
                f"{fault} Delete that row, or choose the column with the true classes.", option
            )
        raise OptionError(f"{fault} Choose this column as the scores.", "score")
    if column.is_numeric and 0 < len(known) <= 2 and len(cells) > FEW_LABELS:
        raise OptionError(
            f"Column {shown(column.name)} has {len(cells):,} different numbers, which look like "
            "scores, and not classes. Choose this column as the scores.",
            "score",
        )
    if len(cells) > MAX_CLASSES:
        raise OptionError(
            f"Column {shown(column.name)} has {len(cells):,} different values, and the limit is "
            f"{MAX_CLASSES:,} classes. Choose a column of classes, and not of ids or measurements.",
            option,
        )
    refuse_missing(column, cells)
    labels = Labels(column, {cell: label_of(cell) for cell in cells}, codes)
    refuse_two_spellings(labels, known)
    _refuse_strays(labels)
    if truth:
        _refuse_other_names(labels, truth)
    return labels


def refuse_two_spellings(labels: Labels, known: Mapping[Label, str]) -> None:
    first_spelt: dict[str, Label] = {}
    for label in [*known, *labels.of_cell.values()]:
        plain = " ".join(normalize("NFKC", str(label)).lower().split()).removesuffix(".")
        twin = first_spelt.setdefault(plain, label)
        if twin != label:
            raise ValueError(
                labels.fault(
                    {label}.__contains__,
                    f"differs from {shown(str(twin))} only in how it is typed. Spell them alike, "
                    "or rename one if they really are different.",
                )
            )


def _refuse_strays(labels: Labels) -> None:
    """Among 0s and 1s, a word or a total would count as a negative, and nobody would know."""
    typed = labels.typed
    strays: set[Label] = {
        label for label in typed if isinstance(label, str) and not _COUNT.match(label)
    }
    *_, last = labels.of_cell.values()
    if labels.codes.argmax() == len(labels.codes) - 1 and isinstance(last, int) and last > 2:
        strays.add(last)  # it is in the last row, and in no other
    if strays and (usual := set(typed) - strays) in _CONVENTIONS:
        neither = " nor ".join(shown(typed[label]) for label in sorted(usual))
        what = f"is neither {neither}. Correct it, or delete the row."
        raise ValueError(labels.fault(strays.__contains__, what))


def _refuse_other_names(answers: Labels, truth: Labels) -> None:
    true, given = truth.typed, answers.typed
    if (len(true) <= 2 < len(true | given)) or (len(true) > 2 and true.keys().isdisjoint(given)):
        raise ValueError(
            answers.fault(
                lambda label: label not in true,
                f"is not a label of column {shown(truth.column.name)}, which has "
                f"{shown(*sorted(true.values()))}. Use the same labels in both.",
            )
        )


def choose_positive(
    typed: Mapping[Label, str], asked: str | None, truth: str, *, needed: bool
) -> Label | None:
    """The class that was asked for, or 1 by convention. Many classes may do without one."""
    is_conventional = any(set(typed) <= pair for pair in _CONVENTIONS)
    there_are = f"The labels of column {shown(truth)} are {shown(*sorted(typed.values()))}."
    if asked is None:
        if is_conventional:
            return 1
        if len(typed) > 2 and not needed:
            return None
        raise OptionError(
            f"{there_are} Choose the positive one, which the model is looking for.", "positive"
        )
    label = label_of(asked)
    if label not in typed and not (is_conventional and label == 1):
        raise OptionError(f"No row has the label {shown(asked)}. {there_are}", "positive")
    return label


def story_for(truth: str, positive: str | None, negatives: Sequence[str]) -> Story:
    """Words such as "rows with churn = 1", which are right whatever the labels mean."""
    if positive is None:
        return Story(items="rows")
    rows = f"rows with {excerpt(truth)}"
    others = f"= {' or '.join(map(excerpt, sorted(negatives)))}"
    if not 0 < len(negatives) <= _MOST_NAMED:
        others = f"other than {excerpt(positive)}"
    return Story(
        items="rows", positives=f"{rows} = {excerpt(positive)}", negatives=f"{rows} {others}"
    )
