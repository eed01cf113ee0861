"""Slips of arithmetic, of code and of form. A verdict names them, but they are no misconceptions.

Progress files hold these names, so one that has been released stays as it is.
"""

from collections.abc import Iterable
from enum import StrEnum


class Slip(StrEnum):
    # In a sum
    BRACKETS = "brackets left out"
    BRACKETS_BELOW = "no brackets round the denominator"
    DECIMAL_POINT = "the decimal point misplaced"
    EXAMPLE = "numbers from an earlier example"
    INTEGER_DIVISION = "integer division"
    MISCOUNT = "a count that is one out"
    OPERATION_LEFT_OUT = "an operation left out"
    PART_OF_A_SUM = "part of a sum"
    PERCENTAGE = "a percentage for a share"
    REVERSED = "two numbers the wrong way round"
    ROUNDED_EARLY = "rounding too early"
    ROUNDED_ROUGHLY = "rounded too roughly"
    SIGN = "the wrong sign"
    STOPPED_EARLY = "stopped before the last step"
    TAKEN_FROM_ONE = "one minus the value"
    WRONG_NUMBER = "a wrong number in the right sum"
    WRONG_OPERATION = "the wrong operation"
    # In an answer to a goal
    METRIC_FOR_SETTING = "the result typed in place of the setting"
    WRONG_FORM = "an answer in the wrong form"
    # In a function
    ARGUMENT_UNUSED = "an argument left unused"
    ARGUMENTS_IGNORED = "a function that ignores its arguments"
    ARRAY_AS_CONDITION = "a whole array as a condition"
    ARRAYS_ONLY = "numpy's rules used on a list"
    CARET = "^ for a power"
    DIVIDED_BY_ZERO = "a division by 0"
    ENDLESS = "an endless loop"
    FIXED_LENGTH = "a fixed number for the length"
    INDEX = "an index that does not fit"
    INPUT_CHANGED = "a function that changes its input"
    ITEMS_SKIPPED = "a loop that skips an item"
    LAST_ITEM_ONLY = "a loop that keeps only its last item"
    LISTS_ONLY = "a list's rules used on an array"
    NO_RETURN = "a missing return"
    NOT_CALLABLE = "round brackets after what is no function"
    RETURN_IN_LOOP = "a return inside the loop"
    SIGNATURE = "the wrong arguments"
    UNKNOWN_NAME = "a name that does not exist"
    UNPACKING = "the wrong number of names to unpack into"
    WRONG_TYPE = "the wrong kind of value"


# No verdict gives these, but progress files hold them.
_ONLY_STORED = [
    "a number too many in a sum",
    "a value that it cannot take",
    "brackets in the wrong place",
    "two digits exchanged",
]
SLIPS = frozenset([*map(str, Slip), *_ONLY_STORED])


def misconception(mistakes: Iterable[str]) -> str | None:
    """The likeliest of an answer's mistakes that is not a slip."""
    return next((name for name in mistakes if name not in SLIPS), None)
