"""The ways to call a formula over counts: on labels, on `Counts`, or on a `ConfusionMatrix`."""

import math
from collections.abc import Callable
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike

from metricslab.core.confusion import (
    OUTCOMES,
    Classes,
    ConfusionMatrix,
    Counts,
    both_classes,
    confusion_matrix,
    count_outcomes,
    each_class,
    unchecked_counts,
)
from metricslab.core.encoding import Label
from metricslab.core.inputs import as_number
from metricslab.core.labels import choose_positive
from metricslab.core.undefined import Undefined

Average = Literal["macro", "micro", "weighted"]
Outcomes = Counts | ConfusionMatrix | Classes | ArrayLike


class ClassMetric(Protocol):
    """A metric of one class, or its average over the classes."""

    __name__: str

    def __call__(
        self,
        y_true: Outcomes,
        y_pred: ArrayLike | None = None,
        *,
        positive: Label | None = None,
        average: Average | None = None,
        undefined: float = math.nan,
    ) -> Any: ...


class MatrixMetric(Protocol):
    """A metric that treats all classes alike."""

    __name__: str

    def __call__(
        self, y_true: Outcomes, y_pred: ArrayLike | None = None, *, undefined: float = math.nan
    ) -> Any: ...


def of_one_class(formula: Callable[[Counts], Any], undefined_when: str) -> ClassMetric:
    """For a formula over the positive class's counts."""

    def call(y_true, y_pred=None, *, positive=None, average=None, undefined=math.nan):  # type: ignore[no-untyped-def]
        """Takes `Counts`, a `ConfusionMatrix`, or true and predicted labels.
        0/0 gives NaN, unless `undefined=` names another value.
        `positive=` names the class; `average=` ("macro", "micro", "weighted") combines them all.
        """
        with np.errstate(invalid="ignore", divide="ignore"):
            if average is None:
                value = formula(_in_floats(_one_class(y_true, y_pred, positive)))
                return _finish(value, undefined, undefined_when)
            if positive is not None:
                raise ValueError("Give positive= for one class or average= for all, not both.")
            value = _averaged(formula, _every_class(y_true, y_pred), average, undefined)
            return _finish(value, undefined, f"for some class, {undefined_when}")

    return call


def of_all_classes(formula: Callable[[Classes], Any], undefined_when: str) -> MatrixMetric:
    """For a formula over every class's counts."""

    def call(y_true, y_pred=None, *, undefined=math.nan):  # type: ignore[no-untyped-def]
        """Takes `Counts`, a `ConfusionMatrix`, or true and predicted labels.
        0/0 gives NaN, unless `undefined=` names another value.
        """
        with np.errstate(invalid="ignore", divide="ignore"):
            return _finish(formula(_every_class(y_true, y_pred)), undefined, undefined_when)

    return call


def _require_one_form(y_true: Outcomes, y_pred: ArrayLike | None) -> None:
    if isinstance(y_true, Counts | ConfusionMatrix | Classes) != (y_pred is None):
        raise TypeError(
            "Pass true and predicted labels together, or else one Counts or ConfusionMatrix, with "
            "any other argument by name. A bare table needs ConfusionMatrix(table, labels); "
            "from a sweep, take .counts or .at(threshold)."
        )


def _one_class(y_true: Any, y_pred: Any, positive: Label | None) -> Counts:
    _require_one_form(y_true, y_pred)
    if isinstance(y_true, ConfusionMatrix):
        return y_true.one_vs_rest(choose_positive(y_true.labels, positive))
    if not isinstance(y_true, Counts):
        return count_outcomes(y_true, y_pred, positive=positive)
    if positive is not None:
        raise ValueError("Counts already have a positive class. Give positive= to count_outcomes.")
    return y_true


def _every_class(y_true: Any, y_pred: Any) -> Classes:
    _require_one_form(y_true, y_pred)
    if isinstance(y_true, Counts):
        return both_classes(_in_floats(y_true))
    if not isinstance(y_true, Classes):
        matrix = y_true if y_pred is None else confusion_matrix(y_true, y_pred)
        y_true = each_class(matrix.table)
    return Classes(map(_in_floats, y_true))


def _in_floats(c: Counts) -> Counts:
    """In numpy's floats, 0/0 is NaN and products of large counts cannot overflow."""
    return unchecked_counts(*(np.asarray(getattr(c, name), float)[()] for name in OUTCOMES))


def _averaged(
    formula: Callable[[Counts], Any], classes: Classes, average: Average, undefined: float
) -> Any:
    if average == "micro":
        return formula(unchecked_counts(*(sum(getattr(c, o) for c in classes) for o in OUTCOMES)))
    if average not in ("macro", "weighted"):
        raise ValueError(f'average must be "macro", "micro" or "weighted", not {average!r}.')
    values = _filled(np.array([formula(c) for c in classes]), undefined)
    if average == "macro":
        return values.mean(0)
    weights = np.array([c.positives for c in classes])
    return np.where(weights > 0, weights * values, 0).sum(0) / weights.sum(0)


def _filled(values: Any, undefined: float) -> Any:
    if isinstance(undefined, float | np.floating) and math.isnan(undefined):
        return values
    return np.where(np.isnan(values), as_number(undefined, "undefined"), values)


def _finish(value: Any, undefined: float, reason: str) -> Any:
    value = _filled(value, undefined)
    if np.ndim(value):
        return value
    return Undefined(reason) if math.isnan(value) else float(value)
