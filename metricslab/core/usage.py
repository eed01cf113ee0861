"""Faults in a call as a whole: arguments that do not fit the function, or each other."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from metricslab.core.row_order import has_index, require_same_order

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_ADVICE = {
    "pos_label": "scikit-learn's pos_label= is positive= here.",
    "zero_division": "scikit-learn's zero_division= is undefined= here.",
    "sample_weight": "Items cannot be weighted here: scikit-learn's metrics take sample_weight=.",
    "labels": "To list the classes, count first: confusion_matrix(y_true, y_pred, labels=[...]).",
    "tp": "Four counts go in as one value: Counts(tp=..., fp=..., fn=..., tn=...).",
}


def shows_usage(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function answer a misshapen call with the way to call it.

    This is also the one place that sees all of a call's columns, so it compares their order.
    """

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        __tracebackhide__ = True  # Jupyter leaves this frame out of tracebacks
        if sum(map(has_index, (*args, *kwargs.values()))) > 1:
            given = dict(zip(inspect.signature(function).parameters, args, strict=False)) | kwargs
            given.pop("labels", None)  # it lists classes, and not items
            require_same_order(given)
        try:
            return function(*args, **kwargs)
        except TypeError:
            signature = inspect.signature(function)
            try:
                signature.bind(*args, **kwargs)
            except TypeError as misfit:
                name = function.__qualname__.removesuffix(".__init__").split(".")[-1]
                raise TypeError(_explained(name, signature, misfit, list(kwargs))) from None
            raise

    return call


def _explained(name: str, signature: inspect.Signature, misfit: TypeError, given: list[str]) -> str:
    usage = ", ".join(
        f"{word}=..." if parameter.kind is parameter.KEYWORD_ONLY else word
        for word, parameter in signature.parameters.items()
        if word != "self"
    )
    advice = [_ADVICE[w] for w in given if w in _ADVICE and w not in signature.parameters]
    return " ".join([f"{name}: {misfit}. Call it as {name}({usage}).", *advice])
