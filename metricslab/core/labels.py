"""Decide which classes a problem has, and which of them is the positive one."""

import numbers
from collections.abc import Sequence
from itertools import count
from typing import Any
from unicodedata import is_normalized, normalize

import numpy as np

from metricslab.core.encoding import (
    Label,
    LabelColumn,
    encode,
    require_few_classes,
    require_one_type,
)
from metricslab.core.inputs import Array, as_column, as_scores, is_missing, require_same_length

_USE_PREDICT_LABELS = (
    " If the predictions come from predict, give it the truth's two classes: "
    "predict(scores, threshold, labels=(negative, positive))."
)
_NO_POSITIVES = (
    "For a batch with no positives, list both classes: "
    "count_outcomes(y_true, y_pred, positive=..., labels=[...])."
)
TWO_CLASS_CODINGS = ({0, 1}, {-1, 1}, {1, 2})
_OR_AVERAGE = ' Precision, recall and their like also take average="macro", to cover every class.'


def read_labels(labels: Any) -> tuple[Label, ...]:
    """A caller's list of classes, in the caller's order."""
    column = encode(labels, "labels")
    ordered = tuple(column.classes[code] for code in column.codes)
    if len(column.classes) < len(ordered):
        raise ValueError(f"labels names a class twice: {_listed(ordered)}.")
    return ordered


def read_predictions(
    y_true: Any,
    y_pred: Any,
    labels: Any = None,
    *,
    name: str = "y_pred",
    positive: Label | None = None,
) -> tuple[LabelColumn, LabelColumn, tuple[Label, ...]]:
    """The truth, the predictions, and the classes that they are drawn from."""
    truth, predicted = encode(y_true, "y_true"), encode(y_pred, name)
    require_same_length(**{"y_true": truth, name: predicted})
    zero_or_one = set(predicted.classes) <= {0, 1}
    seen = tuple(dict.fromkeys(truth.classes + predicted.classes))
    advice = _USE_PREDICT_LABELS if zero_or_one else ""
    require_one_type(seen, f"y_true and {name}", advice)
    if labels is not None:
        listed = read_labels(labels)
        if left_out := [label for label in seen if label not in listed]:
            raise ValueError(
                f"labels leaves out {_listed(left_out)}, found in the data. "
                "List every class, as the data spells it: labels orders the classes, and neither "
                "renames them nor drops items."
            )
        return truth, predicted, listed
    require_few_classes(len(seen), f"y_true and {name}")
    refuse_two_spellings(seen)
    if _are_coded_differently(set(truth.classes), set(predicted.classes), positive):
        raise ValueError(
            f"y_true has the labels {_listed(truth.classes)}, but {name} has "
            f"{_listed(predicted.classes)}.{advice or ' Use the same labels in both.'} If these "
            f"really are {len(seen)} classes, list them: "
            "confusion_matrix(y_true, y_pred, labels=[...])."
        )
    return truth, predicted, _complete(seen)


def _are_coded_differently(truth: set[Label], answers: set[Label], positive: Label | None) -> bool:
    """Whether the two columns seem to have different names for the same classes."""
    if truth.isdisjoint(answers) and min(len(truth), len(answers)) > 1:
        return True
    if answers <= {0, 1}:
        return len(truth) == 2 < len(truth | answers)
    if (truth, answers) == ({0, 1}, {-1, 1}) and np.isscalar(positive) and positive == 1:
        return False  # 1 means the same in both, and every other class is negative
    return truth != answers and truth in TWO_CLASS_CODINGS and answers in TWO_CLASS_CODINGS


def read_decisions(
    y_true: Any, y_pred: Any, positive: Label | None, labels: Any = None
) -> tuple[Array, Array]:
    """Which items are really positive, and which were flagged."""
    truth, predicted, classes = read_predictions(y_true, y_pred, labels, positive=positive)
    positive = choose_positive(classes, positive, _NO_POSITIVES)
    return truth.has_label(positive), predicted.has_label(positive)


def read_groups(groups: Any, actual: Array) -> LabelColumn:
    """Each item's group. Ranges from `pandas.cut` are named as they print, and keep their order."""
    column = as_column(groups, "groups")
    require_same_length(y_true=actual, groups=column)
    if type(next((g for g in column if not is_missing(g)), None)).__name__ == "Interval":
        name_of = {g: str(g) for g in sorted(g for g in set(column) if not is_missing(g))}
        named, order = encode(list(map(name_of.get, column)), "groups"), tuple(name_of.values())
        return LabelColumn(order, named.indices_in(order))
    membership = encode(column, "groups")
    refuse_two_spellings(membership.classes)
    return membership


def read_scored(
    y_true: Any, scores: Any, positive: Label | None, name: str = "scores"
) -> tuple[Array, Array]:
    """Which items are really positive, and every item's score."""
    truth, values = encode(y_true, "y_true"), as_scores(scores, name)
    require_same_length(y_true=truth, **{name: values})
    refuse_two_spellings(truth.classes)
    advice = "For a batch with no positives, pass the truth as True and False."
    return truth.has_label(choose_positive(_complete(truth.classes), positive, advice)), values


def _complete(seen: Sequence[Label]) -> tuple[Label, ...]:
    """The classes in order. A lone 0, 1 or -1 gets its partner, so the table is still 2x2."""
    if all(isinstance(label, bool) for label in seen):
        return (False, True)
    for pair in ((0, 1), (-1, 1)):
        if set(seen) <= set(pair):
            return pair
    return tuple(sorted(seen))


def negative_label(classes: Sequence[Label], positive: Label) -> Label:
    """The other class or, where there are several, a name for them all."""
    others = [label for label in classes if label != positive]
    return others[0] if len(others) == 1 else f"not {positive}"


def spelling(label: object) -> str:
    """A label without what is easy to type in two ways: outer spaces, capitals, joined accents."""
    return normalize("NFC", str(label).strip().lower())


def refuse_two_spellings(labels: Sequence[Label]) -> None:
    """Refuse 'fraud' beside 'fraud ' or 'Fraud', which is nearly always one class typed twice."""
    first_spelt: dict[str, Label] = {}
    for label in labels:
        twin = first_spelt.setdefault(spelling(label), label)
        if twin != label:
            accents = normalize("NFC", str(twin)) == normalize("NFC", str(label))
            how = (
                f"how an accent is stored ({twin!a}, {label!a})"
                if accents
                else "spaces or capitals"
            )
            raise ValueError(
                f"The labels {twin!r} and {label!r} differ only by {how}. If they are the same, "
                "spell them alike. If they really are different, rename them in each column that "
                f"has them: [{_new_names(labels)}.get(x, x) for x in column]."
            )


def _new_names(labels: Sequence[Label]) -> str:
    """As code, a dict that parts all the twins at once, so that no second refusal follows."""
    taken, seen, names = set(map(spelling, labels)), set(), {}
    for label in labels:
        if spelling(label) in seen:
            numbered = (f"{label} ({number})" for number in count(2))
            names[label] = next(name for name in numbered if spelling(name) not in taken)
            taken.add(spelling(names[label]))
        seen.add(spelling(label))
    # Copying and pasting can join a letter and its accent.
    return repr(names) if is_normalized("NFC", repr(names)) else ascii(names)


def choose_positive(labels: Sequence[Label], positive: Label | None, advice: str = "") -> Label:
    """The class the caller named; or 1, where the labels make that the convention."""
    if positive is None:
        if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
            raise ValueError(
                f"Which class is the positive one? The labels are {_listed(labels)}. "
                f"Name the one you are looking for, such as positive={labels[0]!r}."
                + (_OR_AVERAGE if len(labels) > 2 else "")
            )
        positive = 1
    if not isinstance(positive, str | numbers.Real | np.bool_):
        raise TypeError(f"positive must be one label, not {positive!r:.60}.")
    if positive not in labels:
        if str(positive) in map(str, labels):
            advice = "Text and numbers are different labels: mind the quotation marks."
        raise ValueError(
            f"The class {positive!r} is not among the labels, which are {_listed(labels)}. "
            f"{advice}".strip()
        )
    return labels[labels.index(positive)]


def _listed(labels: Sequence[Label], most: int = 20) -> str:
    more = f" and {len(labels) - most} more" if len(labels) > most else ""
    return ", ".join(map(repr, labels[:most])) + more
