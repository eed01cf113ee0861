"""Run a function on one case, and keep what happened."""

import copy
import io
import math
import numbers
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence, ValuesView
from contextlib import nullcontext, redirect_stdout, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import wraps
from itertools import islice
from typing import Any

import numpy as np

from metricslab.checking.tracer import Endless, Tracer

Case = tuple[Any, ...]

_MOST_CHARACTERS_KEPT = 2000
_MOST_ITEMS_DRAWN = 100_000  # from an iterator, which may have no end


@dataclass(frozen=True)
class Trial:
    """What one call returned or raised, what it printed, and whether it changed its input."""

    result: Any
    error: BaseException | None
    printed: str
    changed_input: bool
    variables: dict[str, Any]
    returned_from_loop: bool

    @property
    def is_endless(self) -> bool:
        return isinstance(self.error, Endless)

    def passes(self, expected: "Trial") -> bool:
        return not (self.error or self.changed_input) and same(self.result, expected.result)

    def is_shaped_like(self, expected: "Trial") -> bool:
        """Whether it ran, and its result could be drawn in place of the right one."""
        return not self.error and _outline(self.result) == _outline(expected.result)

    def agrees_with(self, other: "Trial") -> bool:
        """Whether both returned the same, or both raised the same kind of error."""
        if self.error or other.error:
            return type(self.error) is type(other.error)
        return same(self.result, other.result)

    def resembles(self, other: "Trial") -> bool:
        """The same, allowing that dividing by 0 raises in Python and does not in numpy."""
        return self.agrees_with(other) or (self.divided_by_zero() and other.divided_by_zero())

    def divided_by_zero(self) -> bool:
        is_infinite = isinstance(self.result, float) and not math.isfinite(self.result)
        return is_infinite or isinstance(self.error, ZeroDivisionError)

    def failing_line(self) -> str:
        """The last line of the learner's own code that ran."""
        frames = traceback.extract_tb(self.error.__traceback__ if self.error else None)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        return (own[-1].line or "") if own else ""


class _FirstLines(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: _MOST_CHARACTERS_KEPT - self.tell()])
        return len(text)


def run(
    function: Callable[..., Any], case: Case, *, as_arrays: bool, traced: bool = False
) -> Trial:
    """Call the function on copies, with the case's lists as numpy arrays or as lists."""
    given = [_copied(argument, as_arrays) for argument in case]
    result, error, changed, output, tracer = None, None, False, _FirstLines(), Tracer()
    with redirect_stdout(output), warnings.catch_warnings(action="ignore"):
        try:
            with tracer if traced else nullcontext():
                result = plain(function(*given))
            changed = any(
                isinstance(before, list | np.ndarray) and not same(after, before)
                for before, after in zip(case, given, strict=True)
            )
        except (Exception, SystemExit, Endless) as raised:
            error = raised
    return Trial(
        result, error, output.getvalue(), changed, tracer.variables, tracer.returned_from_loop
    )


def taking(function: Callable[..., Any], *, as_arrays: bool, like: object) -> Callable[..., Any]:
    """The function, named `like` another, and given copies of the kind that it was checked on."""

    @wraps(like, assigned=("__name__", "__doc__"), updated=())  # type: ignore[arg-type]
    def call(*arguments: Any, **named: Any) -> Any:
        given = {name: _copied(value, as_arrays) for name, value in named.items()}
        return function(*(_copied(argument, as_arrays) for argument in arguments), **given)

    return call


def _outline(result: Any) -> Any:
    """A plain result without its values."""
    if isinstance(result, list):
        return [_outline(part) for part in result]
    if isinstance(result, dict):
        return {key: _outline(plain(part)) for key, part in result.items()}
    return float if isinstance(result, numbers.Real) else type(result)


def _copied(argument: Any, as_arrays: bool) -> Any:
    if isinstance(argument, list | np.ndarray):
        return np.array(argument) if as_arrays else np.array(argument).tolist()
    return copy.deepcopy(argument)


def plain(value: Any) -> Any:
    """Any ordinary container as a list, and numpy's numbers as Python's."""
    if isinstance(value, str | bytes | type):
        return value
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, Iterator | range):
        value = list(islice(value, _MOST_ITEMS_DRAWN))
    if isinstance(value, Sequence | ValuesView):
        return [plain(part) for part in value]
    return float(value) if isinstance(value, Decimal) and value.is_finite() else value


def same(result: Any, expected: Any) -> bool:
    """Equal but for floating point and the kind of container. NaN equals NaN."""
    with suppress(Exception):  # a result can be any object, and its methods can do anything
        return _same(plain(result), plain(expected))
    return False


def _same(result: Any, expected: Any) -> bool:
    if isinstance(expected, list):
        fits = isinstance(result, list) and len(result) == len(expected)
        return fits and all(map(_same, result, expected))
    if isinstance(expected, dict):
        fits = isinstance(result, dict) and result.keys() == expected.keys()
        return fits and all(same(result[key], expected[key]) for key in expected)
    if not isinstance(expected, numbers.Real):
        return (result == expected) is True
    if isinstance(result, list) and len(result) == 1:
        return _same(result[0], expected)
    if not isinstance(result, numbers.Real):
        return False
    got, wanted = float(result), float(expected)
    is_near = math.isclose(got, wanted, rel_tol=1e-6, abs_tol=1e-9)
    return is_near or (math.isnan(got) and math.isnan(wanted))
