"""Name the slips of Python in a learner's function, from how it behaves. No source is needed."""

import dis
import inspect
import math
import numbers
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from types import CodeType
from typing import Any

from metricslab.checking.markup import listed
from metricslab.checking.slip_names import Slip
from metricslab.checking.trial import Case, Trial, plain, same
from metricslab.checking.verdict import Cause

# The kind of error, words that Python or numpy puts in it, and what to say.
_ERRORS: list[tuple[type[Exception], str, Slip, str]] = [
    (
        UnboundLocalError,
        "",
        Slip.UNKNOWN_NAME,
        "That variable is used before it has a value. A total needs a start, such as `total = 0`, "
        "before its loop. And a variable must not take the name of a function that you call.",
    ),
    (
        NameError,
        "",
        Slip.UNKNOWN_NAME,
        "Check that name's spelling and capitals against your `def` line and your own variables. "
        "If it comes from a module, it needs its import, and the module's name in front.",
    ),
    (
        AttributeError,
        "",
        Slip.UNKNOWN_NAME,
        "The value before the dot has nothing of that name. Check the spelling, and what kind of "
        "value it is: a list, an array or a number.",
    ),
    *[
        (TypeError, words, Slip.CARET, "In Python, `^` is not a power. Write a square as `x ** 2`.")
        for words in ("for ^:", "'bitwise_xor'")
    ],
    (
        TypeError,
        "'function'",
        Slip.WRONG_TYPE,
        "A function is used there without being called. Add brackets, with its inputs inside.",
    ),
    (
        TypeError,
        "not callable",
        Slip.NOT_CALLABLE,
        "Round brackets call a function. An item is picked with square ones, and a product needs "
        "its `*`, as in `2 * (a + b)`. Or has a variable taken a function's name, such as `sum`?",
    ),
    *[
        (TypeError, words, Slip.SIGNATURE, "Compare that call's arguments with the function's own.")
        for words in ("positional argument", "keyword")
    ],
    *[
        (
            kind,
            "unpack",
            Slip.UNPACKING,
            "The number of names does not match the number of values. To walk along two lists at "
            "once, write `for a, b in zip(first, second)`.",
        )
        for kind in (TypeError, ValueError)
    ],
    (
        ValueError,
        "truth value of an array",
        Slip.ARRAY_AS_CONDITION,
        "`if`, `and` and `or` take one True or False, and that is a whole array of them. Go "
        "through the items one at a time, or join arrays with `&` and `|`, as in `(a) & (b)`.",
    ),
    (IndexError, "", Slip.INDEX, "Positions are whole numbers, from 0 to one less than `len`."),
    (
        RecursionError,
        "",
        Slip.ENDLESS,
        "It calls itself, and never stops. Did you mean another function of that name, such as "
        "one with `ml.` in front?",
    ),
    (ZeroDivisionError, "", Slip.DIVIDED_BY_ZERO, "Why is the bottom 0 on this case?"),
    (
        TypeError,
        "",
        Slip.WRONG_TYPE,
        "One of the values there is not of the kind that you took it for. Is it one number, or a "
        "whole list of them?",
    ),
]

# What each does to a right result, given the length of the case's first list.
_ARITHMETIC: list[tuple[Callable[[float, int], float], Slip, str]] = [
    (
        lambda x, n: math.floor(x),
        Slip.INTEGER_DIVISION,
        "It drops the decimals. `//` rounds down; `/` does not.",
    ),
    (lambda x, n: 100 * x, Slip.PERCENTAGE, "That is a percentage. Leave out the 100."),
    *[
        (
            partial(lambda x, n, decimals: round(x, decimals), decimals=decimals),
            Slip.ROUNDED_EARLY,
            "The method is right. Return the value unrounded, and round only where you show it.",
        )
        for decimals in range(6)
    ],
    (lambda x, n: x + 1, Slip.MISCOUNT, "It is always 1 too many. Does a count start from 0?"),
    (lambda x, n: x - 1, Slip.MISCOUNT, "It is always 1 too few."),
    (lambda x, n: -x, Slip.SIGN, "It always has the wrong sign."),
    (
        lambda x, n: 1 - x,
        Slip.TAKEN_FROM_ONE,
        "It is always 1 minus the right value: is a test the wrong way round?",
    ),
    (lambda x, n: 1 / x if x else math.inf, Slip.REVERSED, "Its division is upside down."),
    (lambda x, n: x * n, Slip.OPERATION_LEFT_OUT, "It leaves out a division by the length."),
    (lambda x, n: x / (n or 1), Slip.WRONG_OPERATION, "It divides by the length once too often."),
]
_LONGEST_LIST_PROBED = 20


@dataclass(frozen=True)
class Attempt:
    """A function that fails. `rerun` and `reference` try it and the right one on another case."""

    function: Callable[..., Any]
    cases: Sequence[Case]
    trials: Sequence[Trial]
    expected: Sequence[Trial]
    rerun: Callable[[Case], Trial]
    reference: Callable[[Case], Trial]


def found_in(attempt: Attempt, failure: int) -> Iterator[Cause]:
    """What the failing case and the others show, surest first."""
    trial = attempt.trials[failure]
    if trial.error:
        yield from _of_fixed_length(attempt)
        yield from _of_error(trial.error)
        yield from _of_unused_arguments(attempt.function)
        return
    yield from _of_kind(trial.result, attempt.expected[failure].result)
    if any(trial.error for trial in attempt.trials):
        yield from _of_fixed_length(attempt)
        return
    yield from _of_arithmetic(attempt)
    if all(trial.returned_from_loop for trial in attempt.trials):
        yield Cause(
            Slip.RETURN_IN_LOOP,
            "It returns from inside its `for` loop, which ends the loop there and then. If the "
            "loop should see every item, move `return` to the left, in line with `for`.",
        )
    yield from _of_arguments(attempt)
    yield from _of_fixed_length(attempt)
    yield from _of_items_ignored(attempt)


def _of_error(error: BaseException) -> Iterator[Cause]:
    for kind, words, slip, advice in _ERRORS:
        if isinstance(error, kind) and words in str(error):
            yield Cause(slip, advice)


def _of_kind(result: Any, expected: Any) -> Iterator[Cause]:
    kinds = [_kind(result), _kind(expected)]
    if kinds[0] != kinds[1]:
        fields = getattr(result, "__dict__", {})
        holds = next((f" Its `.{n}` is right." for n in fields if same(fields[n], expected)), "")
        yield Cause(Slip.WRONG_TYPE, "That is {}, where {} is wanted.".format(*kinds) + holds)


def _kind(value: Any) -> str:
    if isinstance(value, list):
        return "a list of lists" if value and isinstance(value[0], list) else "a list"
    if isinstance(value, numbers.Real):
        return "one number"
    if callable(value):
        return "a function that was never called with `()`"
    return "text" if isinstance(value, str) else f"a `{type(value).__name__}`"


def _of_arithmetic(attempt: Attempt) -> Iterator[Cause]:
    results, expected = [t.result for t in attempt.trials], [t.result for t in attempt.expected]
    for slipped, slip, feedback in _ARITHMETIC:
        changed = map(partial(_changed, slipped), expected, map(_length, attempt.cases))
        if same(results, list(changed)):
            yield Cause(slip, feedback)
    if same(results, [value[::-1] if isinstance(value, list) else value for value in expected]):
        yield Cause(Slip.REVERSED, "Those are the right values in the wrong order.")


def _changed(slipped: Callable[[float, int], float], value: Any, length: int) -> Any:
    if isinstance(value, list):
        return [_changed(slipped, part, length) for part in value]
    return (
        slipped(value, length) if isinstance(value, int | float) and math.isfinite(value) else value
    )


def _length(case: Case) -> int:
    return next((len(argument) for argument in plain(case) if isinstance(argument, list)), 0)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Its own, and those of the comprehensions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        yield from _instructions(constant) if isinstance(constant, CodeType) else ()


def _loaded(function: Callable[..., Any]) -> list[Any]:
    """The names and constants that it reads. One instruction may load two."""
    steps = _instructions(function.__code__) if inspect.isfunction(function) else ()
    values = [step.argval for step in steps if "LOAD" in step.opname]
    return [part for value in values for part in (value if type(value) is tuple else [value])]


def _of_arguments(attempt: Attempt) -> Iterator[Cause]:
    if all(trial.agrees_with(attempt.trials[0]) for trial in attempt.trials):
        yield Cause(
            Slip.ARGUMENTS_IGNORED,
            "It returns that whatever it is given. Compute the result from the function's own "
            "arguments, not from fixed numbers or the notebook's variables.",
        )
    yield from _of_unused_arguments(attempt.function)


def _of_unused_arguments(function: Callable[..., Any]) -> Iterator[Cause]:
    if inspect.isfunction(function):
        loaded = [name for name in _loaded(function) if isinstance(name, str)]
        names = function.__code__.co_varnames[: function.__code__.co_argcount]
        unused = [f"`{name}`" for name in names if name not in loaded]
        if 0 < len(unused) < len(names):
            yield Cause(
                Slip.ARGUMENT_UNUSED,
                f"It never uses {listed(unused, 'or')}. Is another name, or a fixed number, "
                "standing in its place?",
            )


def _of_fixed_length(attempt: Attempt) -> Iterator[Cause]:
    """It is right on just the lists whose length is a number in its code."""
    passes = list(map(Trial.passes, attempt.trials, attempt.expected))
    for number in _loaded(attempt.function):
        # A 2 is likelier to be a square or a half.
        fits = type(number) is int and number > 2 and any(passes)
        if fits and passes == [_length(case) == number for case in attempt.cases]:
            yield Cause(
                Slip.FIXED_LENGTH,
                f"It is right only when its input has a length of {number}, and your code has a "
                f"fixed {number}. Should that be `len(...)`?",
            )


def _of_items_ignored(attempt: Attempt) -> Iterator[Cause]:
    """Change one item at a time, and see which changes the function overlooks."""
    cases = [
        (case, trial, expected)
        for case, trial, expected in zip(
            attempt.cases, attempt.trials, attempt.expected, strict=True
        )
        if 1 < _length(case) <= _LONGEST_LIST_PROBED
    ]

    def overlooks(where: slice) -> bool:
        mattered = 0
        for case, trial, expected in cases:
            for changed in _with_an_item_changed(case, where):
                if not attempt.rerun(changed).agrees_with(trial):
                    return False
                right = attempt.reference(changed)
                mattered += not right.error and not right.agrees_with(expected)
        return mattered > 1

    if overlooks(slice(None)):
        return
    if overlooks(slice(-1)):
        yield Cause(
            Slip.LAST_ITEM_ONLY,
            "Only the last item makes any difference to it. Is a total set to 0 inside the loop, "
            "or set with `=` or `=+` where it needs `+=`? Is a line outside the loop by mistake?",
        )
    for end, where in (("first", slice(1)), ("last", slice(-1, None))):
        if overlooks(where):
            yield Cause(
                Slip.ITEMS_SKIPPED,
                f"The {end} item makes no difference to it. `range(len(items))` gives every "
                "position: it starts at 0, and needs no `- 1`.",
            )


def _with_an_item_changed(case: Case, where: slice) -> Iterator[Case]:
    arguments = plain(case)
    for index, items in enumerate(arguments):
        if isinstance(items, list) and len(items) == _length(case):
            for place in range(len(items))[where]:
                others = [item for item in items if item != items[place]]
                for other in others[:1] + others[1:][-1:]:
                    changed = [*items[:place], other, *items[place + 1 :]]
                    yield (*case[:index], changed, *case[index + 1 :])
