"""Read the answers to goals: a slider's setting, four counts, or a list of numbers."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from metricslab.checking import Condition
from metricslab.checking.markup import quoted
from metricslab.checking.reading import MAX_LENGTH, read_number, tidied
from metricslab.checking.slip_names import Slip
from metricslab.core.confusion import OUTCOMES, Counts
from metricslab.core.inputs import MAX_COUNT


def a_threshold(result: str) -> Condition:
    """For a threshold that is typed. `result` is what the learner was watching as they moved it."""
    return Condition(
        lambda threshold: not isinstance(threshold, float) or 0 <= threshold <= 1,
        lambda number: (
            f"A threshold is a score, from 0 to 1, so it cannot be {number:g}. If that is the "
            f"{result}, give the threshold at which you got it. If it is a percentage, write 30% "
            "as 0.3."
        ),
        fails_on=254,
        name=Slip.METRIC_FOR_SETTING,
    )


def setting(name: str, *, count: bool = False) -> Callable[[Any], float]:
    """A reader for one number, or for the explorer that has it as this attribute."""

    def read(answer: Any) -> float:
        is_data = hasattr(answer, "__array__")  # whose `size` is not the one that is meant
        return read_number(answer if is_data else getattr(answer, name, answer), count=count)

    return read


def _as_list(answer: Any) -> Any:
    """An array, a column, or text such as "(2/5, 2/3)", as a list."""
    if not isinstance(answer, str):
        return np.asarray(answer).tolist() if hasattr(answer, "__array__") else answer
    text = tidied(answer)
    inner = re.fullmatch(r"[(\[]((?:[^()]|\([^()]*\))*)[)\]]", text)
    text = inner[1] if inner else text
    # Where a plainer mark parts the numbers, a comma between digits belongs to a number.
    return re.split(r";|, | and " if re.search(r";|, | and ", text) else ",", text)


def settings(*names: str) -> Callable[[Any], tuple[float, ...]]:
    """A reader for a few numbers in order or by name, or for the explorer that has them."""

    def read(answer: Any) -> tuple[float, ...]:
        if all(hasattr(answer, name) for name in names):
            answer = [getattr(answer, name) for name in names]
        elif isinstance(answer, Mapping) and set(answer) == set(names):
            answer = [answer[name] for name in names]
        values = _as_list(answer)
        if not isinstance(values, list | tuple) or len(values) != len(names):
            raise ValueError(f"Give {len(names)} numbers: `({', '.join(names)})`.")
        return tuple(map(read_number, values))

    return read


def counts(answer: Any) -> Counts:
    """`Counts`, a dict of the four, or an explorer that has them."""
    answer = getattr(answer, "counts", answer)
    cells = vars(answer) if isinstance(answer, Counts) else answer
    if isinstance(cells, Mapping):
        cells = {str(name).strip().lower(): count for name, count in cells.items()}
    if not isinstance(cells, dict) or set(cells) != set(OUTCOMES):
        raise ValueError("Name all four counts, as in `ml.Counts(tp=1, fp=2, fn=3, tn=4)`.")
    values = {name: read_number(count, count=True) for name, count in cells.items()}
    for name, value in values.items():
        if not (value.is_integer() and 0 <= value <= MAX_COUNT):
            raise ValueError(
                f"`{name}` is {value:g}. A count is a whole number, from 0 to {MAX_COUNT:,}."
            )
    return Counts(**{name: int(value) for name, value in values.items()})


def numbers(answer: Any) -> list[float]:
    """A short list, tuple, array or column of numbers."""
    values = _as_list(answer)
    if not isinstance(values, list | tuple) or not values:
        raise ValueError(f"Give a list of numbers in square brackets, not {quoted(answer)}.")
    if len(values) > MAX_LENGTH:
        raise ValueError(f"Keep the list to {MAX_LENGTH:,} values or fewer.")
    return [float(v) if isinstance(v, bool | np.bool_) else read_number(v) for v in values]


def labels(answer: Any) -> list[int]:
    """A short list of 0s and 1s."""
    values = numbers(answer)
    if not set(values) <= {0, 1}:
        raise ValueError("Use only 0 and 1 in the list.")
    return [int(value) for value in values]
