"""Read an answer as a person gave it. Nothing is ever evaluated."""

import math
import numbers
import re
import unicodedata
from decimal import Decimal
from operator import truediv

import numpy as np

from metricslab.checking.arithmetic import Term, given, terms_of
from metricslab.checking.markup import as_code, quoted
from metricslab.checking.typed_answers import value_in

MAX_LENGTH = 1000
# The fraction slash and the division slash, then Arabic's decimal, thousands and percent signs.
_MARKS = str.maketrans("\u2044\u2215\u066b\u066c\u066a", "//. %")


class Unreadable(ValueError):
    """The answer is not of the kind asked for. The message says so to the learner."""


def is_blank(answer: object, depth: int = 3) -> bool:
    """Whether `...` still stands in the answer."""
    if isinstance(answer, str):
        return answer.strip() in ("", "...", "…")
    if depth and isinstance(answer, list | tuple | set | dict) and len(answer) <= MAX_LENGTH:
        parts = answer.values() if isinstance(answer, dict) else answer
        return any(is_blank(part, depth - 1) for part in parts)
    return answer is Ellipsis


def tidied(text: str) -> str:
    """Lower case, plain characters and single spaces."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"That is too long: an answer has at most {MAX_LENGTH:,} characters.")
    plain = "".join(map(_plain, unicodedata.normalize("NFKC", text).casefold()))
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", plain).translate(_MARKS).split())


def _plain(character: str) -> str:
    """Any script's digit is a digit, and what cannot be seen is not there."""
    is_invisible = unicodedata.category(character) == "Cf" or character == "\ufe0f"
    return "" if is_invisible else str(unicodedata.decimal(character, character))


def read_number(answer: object, *, count: bool = False) -> float:
    """One finite number. For a count, "1,200" and "1.200" can only mean twelve hundred."""
    term = read_sum(answer, count=count)
    is_spelt_out = isinstance(answer, str) and not (term.parts or count)
    meant = float(f"{term.value:.6g}")  # 1 / 0.05**2 is 399.99999999999994
    is_float_error = math.isclose(term.value, meant, rel_tol=1e-13) and not is_spelt_out
    return meant if is_float_error else term.value


def read_sum(answer: object, *, count: bool = False, about: float | None = None) -> Term:
    """The same, with the working if it was typed. `about` is the size of what was asked for."""
    if isinstance(answer, list | tuple) and len(answer) == 1:
        answer = answer[0]
    if hasattr(answer, "__array__") and np.size(answer) == 1:
        answer = np.asarray(answer).flat[0]
    term = _typed(answer, count, about) if isinstance(answer, str) else given(_as_float(answer))
    if any(t.operator is truediv and t.parts[1].value == 0 for t in terms_of(term)):
        raise Unreadable(f"{quoted(answer)} divides by 0.")
    if math.isnan(term.value) and term.parts:
        raise Unreadable(f"{quoted(answer)} has no value, or one too large to hold.")
    if math.isnan(term.value):
        raise Unreadable("That is NaN, “not a number”. Did you divide 0 by 0 on the way?")
    if math.isinf(term.value):
        raise Unreadable("That is infinite, or too large to hold. Did you divide by 0 on the way?")
    return term


def last_cell(answer: object) -> object:
    """Of a table's row that was filled in, such as "(0.85, 0.48)", the last value."""
    if isinstance(answer, list | tuple) and any(isinstance(cell, float) for cell in answer[:9]):
        return answer[-1]
    if not isinstance(answer, str) or len(answer) > MAX_LENGTH:
        return answer
    cells = [cell for cell in re.split(r"[|;]|,(?= |\d*\.\d)", answer) if re.search(r"\d", cell)]
    last = cells[-1].strip() if cells else answer
    return last.removesuffix(")") if last.count(")") > last.count("(") else last


def _as_float(answer: object) -> float:
    if isinstance(answer, bool | np.bool_):
        raise Unreadable(f"`{answer}` is a yes or a no, and the question asks for a number.")
    if isinstance(answer, np.floating):
        return float(str(answer))  # the digits that a float32 shows are the ones that were meant
    if not isinstance(answer, numbers.Real | Decimal):
        raise Unreadable(_not_a_number(answer))
    try:
        return float(answer)
    except OverflowError:
        return math.inf


def _not_a_number(answer: object) -> str:
    if isinstance(answer, tuple) and len(answer) > 1 and all(type(n) is int for n in answer[:3]):
        return (
            f"Python reads a comma as a separator, so you gave the tuple {quoted(answer)}. "
            "Give one number, with a point for decimals and no comma between thousands."
        )
    if isinstance(answer, tuple) and len(answer) == 2:
        return "That is two numbers. Give only one: `[0]` takes the first, and `[1]` the second."
    if answer is None:
        return "That is `None`. A `print(...)`, or a function with no `return`, gives `None`."
    if callable(answer):
        return "That is a function. Call it, and give the number that it returns."
    return f"The question asks for one number, and {quoted(answer)} is a {type(answer).__name__}."


def _typed(text: str, count: bool, about: float | None) -> Term:
    plain = tidied(_spelt_out(text) if len(text) <= MAX_LENGTH else text)
    try:
        return value_in(plain, count=count, about=about)
    except ValueError as reason:
        raise Unreadable(str(reason)) from None
    except SyntaxError:
        raise Unreadable(
            f"{as_code(text, most=120)} does not read as a number or a sum. Write it like `0.4` or "
            "`2/(2+3)`, and close every bracket."
        ) from None


def _spelt_out(text: str) -> str:
    """Write ½ and ⁴ in full, before tidying runs their digits into the number before them."""

    def fraction(match: re.Match[str]) -> str:
        top_and_bottom = unicodedata.normalize("NFKC", match[2])
        return f"({match[1]}+{top_and_bottom})" if match[1] else f"({top_and_bottom})"

    text = re.sub(r"(?:(?<!\d)(\d+) ?)?([¼-¾⅐-⅞])", fraction, text)
    return re.sub("⁻?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
