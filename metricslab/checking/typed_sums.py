"""Turn a sum as people type it into Python's own arithmetic, which is parsed and never run."""

import re
from decimal import Decimal
from itertools import accumulate
from math import prod

from metricslab.checking.arithmetic import FUNCTIONS, Term, parsed
from metricslab.checking.number_words import SCALES

MAX_SYMBOLS = 200
MAX_NESTING = 20

_SYMBOLS = {"×": "*", "·": "*", "⋅": "*", "\u2217": "*", "÷": "/", "^": "**", "[": "(", "]": ")"}
_SYMBOLS |= {"ln": "log", "√": "sqrt", "%": "/ 100"}
_OPERATORS = {"times": "*", "multiplied by": "*", "x": "*", "plus": "+", "minus": "-"}
_SCALES = SCALES | {"k": 1000}

_GROUPED = r"[1-9]\d{0,2}(?:(?:,\d\d)+,\d{3}|(?:[, _']\d{3})+)(?:\.\d+)?(?!\d)"
_NUMERAL = rf"{_GROUPED}|(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{{1,3}})?"
_SUFFIX = rf"(?: ?(?:{'|'.join(_SCALES)})\b)*(?: ?%)?"
_FUNCTION = rf"(?:{'|'.join(sorted([*FUNCTIONS, 'ln'], key=len, reverse=True))})(?= ?[\d(.\[])"
_BEFORE_AN_OPERAND = rf"(?= ?(?:[\d(\[√]|[.-]\d|{_FUNCTION}))"
_OUT_OF = (
    rf"(?<![a-z])(?:out of|of|in|over|divided by|per)(?: the| all| every)*{_BEFORE_AN_OPERAND}"
)
# A word that takes no part in the sum, as in a label or a unit.
WORD = rf"(?!{_FUNCTION})[^\W\d][\w'-]*"


def with_signs(text: str) -> str:
    """Write each operator that is a word as its sign. In "4 times as many" it is none."""
    text = re.sub(r"\b(?:math|np|numpy)\.", "", text)
    text = re.sub(r"(?:per ?cent|pro[cz]ent|pct)\b", "%", text)
    text = re.sub(r"(?<!false )(?<!true )\bnegative (?=[\d.])", "-", text)
    operator = rf"(?<![a-z])({'|'.join(_OPERATORS)}){_BEFORE_AN_OPERAND}"
    return re.sub(operator, lambda match: _OPERATORS[match[1]], text)


def sum_in(text: str, *, is_amount: bool) -> Term:
    """What is no sum raises SyntaxError. A ValueError has a message for the learner.

    Where an amount is asked for, "124 of 200" is 124. Elsewhere it is a share.
    """
    text = re.sub(r"(\d)\1 ?\.{3}", r"\1" * 9, text)  # 0.666...
    text = re.sub(r"\.\((\d{1,6})\)", lambda match: "." + match[1] * 9, text)  # 0.(6)
    text = re.sub(r"(?<![\d.,])(\d+) (\d\d?/\d+)", r"(\1+\2)", text)  # 1 1/2
    text = re.sub(r"^([1-9][\d.]*) ?(?:to|:) ?1$", r"\1", text)  # odds
    if re.fullmatch(rf"\d+\.\d+\(\d\)|\d+/\d+ ?(?:%|{'|'.join(_SCALES)})", text):
        raise SyntaxError  # 0.1(6) and 1/2 million can each be read in two ways
    text = re.sub(rf"(%|(?<!\d)0?[.,]\d+|/\d+\)?) ?of(?: the)?{_BEFORE_AN_OPERAND}", r"\1*", text)
    top, *bottom = re.split(_OUT_OF, text, maxsplit=1)
    if not bottom:
        return parsed(_as_python(top))
    if re.search(r"\d ?-", top):
        raise SyntaxError  # 1 - 6 out of 9
    part, whole = parsed(_as_python(top)), parsed(_as_python(bottom[0]))
    return part if is_amount and re.search(r"\bof\b", text) else part / whole


def _as_python(text: str) -> str:
    tokens = re.findall(rf"({_NUMERAL})({_SUFFIX})|(\*\*|{_FUNCTION}|{WORD}|\S)", text)
    _refuse_if_huge([_SYMBOLS.get(symbol, symbol) for _, _, symbol in tokens])
    is_comma_decimal = any("," in n and not re.fullmatch(_GROUPED, n) for n, _, _ in tokens)
    words: list[str] = []
    is_in_unit = False
    for digits, suffix, symbol in tokens:
        follows_number = bool(words) and (words[-1][-1].isdigit() or words[-1] == ")")
        # A lone letter may be a factor, as in 2p, and so may a word of another script.
        is_unit = is_in_unit or (follows_number and (len(symbol) > 1 or symbol in "xi"))
        is_in_unit = is_unit and symbol.isascii() and bool(re.fullmatch(WORD, symbol))
        if digits:
            words.append(_literal(digits, suffix, is_comma_decimal))
        elif symbol == "%" and words[-1:] != [")"]:
            raise SyntaxError
        elif not is_in_unit:
            words.append(_SYMBOLS.get(symbol, symbol))
    if not all(re.fullmatch(r"\d.*|[-+*/()]|\*\*|/ 100", w) or w in FUNCTIONS for w in words):
        raise SyntaxError
    python = re.sub(r"(log|sqrt) (\d\S*)", r"\1 ( \2 )", " ".join(words))  # ln 2
    return re.sub(r"((?<!\S)\d\S*|\)) (?=[(a-z])", r"\1 * ", python)  # 2(3)


def _refuse_if_huge(symbols: list[str]) -> None:
    depths = accumulate((symbol == "(") - (symbol == ")") for symbol in symbols)
    if len(symbols) > MAX_SYMBOLS or max(depths, default=0) > MAX_NESTING:
        raise ValueError(
            f"That is too long a sum: the most is {MAX_SYMBOLS} numbers and signs, with brackets "
            f"{MAX_NESTING} deep. Work out part of it first."
        )


def _literal(digits: str, suffix: str, is_comma_decimal: bool) -> str:
    if re.fullmatch(_GROUPED, digits):
        is_decimal = is_comma_decimal and digits.count(",") == 1 and "." not in digits
        digits = re.sub("[ _']" if is_decimal else "[, _']", "", digits)
    scale = prod(_SCALES[word] for word in re.findall("[a-z]+", suffix))
    value = Decimal(digits.replace(",", ".")) * scale / (100 if "%" in suffix else 1)
    return str(float(value)).replace("inf", "1e999")
