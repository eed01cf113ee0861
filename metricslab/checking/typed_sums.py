"""Turn a sum as people type it into Python's own arithmetic, which is parsed and never run."""

import math
import re
import unicodedata
from decimal import Decimal
from itertools import accumulate

from metricslab.checking.arithmetic import FUNCTIONS, Term, parsed

MAX_SYMBOLS = 200
MAX_NESTING = 20

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "third quarter fifth sixth seventh eighth ninth tenth"
_NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_PART_WORDS = {word: n for n, word in enumerate(_PARTS.split(), 3)} | {"half": 2}
_SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6}
_SYMBOLS = {"x": "*", "×": "*", "·": "*", "⋅": "*", "times": "*", "÷": "/", "^": "**"}
_SYMBOLS |= {"plus": "+", "minus": "-", "[": "(", "]": ")", "ln": "log", "√": "sqrt"}

_GROUPED = r"[1-9]\d{0,2}(?:[, _']\d{3})+(?:\.\d+)?(?!\d)"
_DOTTED = r"[1-9]\d{0,2}(?:\.\d{3})+(?!\d)"
_DECIMAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,3})?"
_HEDGE = r"^(?:about|approx(?:imately|\.)?|around|roughly) ?"


def sum_in(text: str, *, count: bool) -> Term:
    """Of `precision = 6/9 = 0.67`, the first side that is not a name. The text is in lower case.

    What is no sum raises SyntaxError. A ValueError has a message for the learner.
    """
    sides = [side.strip() for side in re.split("[=≈~]", text.strip("\"' ")) if side.strip()]
    if len(sides) > 1 and re.fullmatch(r"[^\W\d][\w -]*", sides[0]):
        del sides[0]
    first, *others = (parsed(_as_python(side, count)) for side in sides or [""])
    for other in others:
        if not math.isclose(first.value, other.value, rel_tol=0.02, abs_tol=0.005):
            raise ValueError(
                f"One side of your `=` comes to {first.value:.4g}, and another to "
                f"{other.value:.4g}. Which do you mean?"
            )
    return first


def spelt_out(text: str) -> str:
    """Write ½ and ⁴ in full, before tidying runs their digits into the number before them."""

    def fraction(match: re.Match[str]) -> str:
        top_and_bottom = unicodedata.normalize("NFKC", match[2])
        return f"({match[1]}+{top_and_bottom})" if match[1] else f"({top_and_bottom})"

    text = re.sub(r"(?:(?<!\d)(\d+) ?)?([¼-¾⅐-⅞])", fraction, text)
    return re.sub("⁻?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)


def _in_figures(text: str) -> str:
    """Write "two thirds" as `(2/3)`, and "20 thousand" as `(20*1000)`."""
    text = re.sub(_HEDGE, "", text)
    text = re.sub(r"\ba\b", "1", text)
    text = re.sub(
        r"[a-z]+", lambda m: str(_NUMBER_WORDS.get(m[0], m[0])), re.sub("ty-", "ty ", text)
    )
    text = re.sub(r"(?<![\d.,])([2-9])0 ([1-9])\b(?![./,])", r"\1\2", text)
    parts = rf"(?:(?<!\d)(\d+)[ -])?({'|'.join(_PART_WORDS)})s?\b"
    text = re.sub(parts, lambda m: f"({m[1] or 1}/{_PART_WORDS[m[2]]})", text)
    scaled = rf"(?<![\d.])([\d.]+) ?({'|'.join(_SCALES)})\b"
    return re.sub(scaled, lambda m: f"({m[1]}*{_SCALES[m[2]]})", text)


def _as_python(text: str, count: bool) -> str:
    text = re.sub(r"(\d)\1 ?\.{3}$", r"\1" * 9, _in_figures(text)).rstrip(". ")  # 0.666...
    text = re.sub(r"(?<![\d.,])(\d+) (\d\d?/\d+)", r"(\1+\2)", text)  # 1 1/2
    text = re.sub(r"\b(?:math|np|numpy)\.", "", re.sub(r"per ?cent", "%", text))
    text = re.sub(r"(%|[.,]\d{1,2}|/\d+\)?) ?of\b", r"\1*", text)  # 5% of 80, but 5 of 80
    top, *bottom = re.split(
        r"(?<![a-z])(?:out of|of|in|over|divided by)(?![a-z])", text, maxsplit=1
    )
    text = f"({top})/({bottom[0]})" if bottom else top
    number = "|".join([_DOTTED, _GROUPED, _DECIMAL] if count else [_GROUPED, _DECIMAL])
    tokens = re.findall(rf"({number})( ?%)?|(\*\*|log10|log2|[a-z]+|\S)", text, re.ASCII)
    _refuse_if_huge([_SYMBOLS.get(symbol, symbol) for _, _, symbol in tokens])
    thousands = _are_thousands([digits for digits, _, _ in tokens if digits], count)
    words = [
        _literal(digits, percent, thousands) if digits else _SYMBOLS.get(symbol, symbol)
        for digits, percent, symbol in tokens
    ]
    if not all(re.fullmatch(r"\d.*|[-+*/()]|\*\*", w, re.ASCII) or w in FUNCTIONS for w in words):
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


def _are_thousands(numerals: list[str], count: bool) -> str:
    """The marks that stand between thousands here, going by the other numbers in the sum."""
    if any("," in n and not re.fullmatch(_GROUPED, n) for n in numerals):
        return "."
    if len(numerals) == 1 and not count and re.fullmatch(r"\d+,\d{3}", only := numerals[0]):
        raise ValueError(
            f"`{only}` could mean {only.replace(',', '')} or {only.replace(',', '.')}. "
            "Type the one that you mean, just as it stands here."
        )
    return ",." if count else ","


def _literal(digits: str, percent: str, thousands: str) -> str:
    if re.fullmatch(_DOTTED, digits) and "." in thousands:
        digits = digits.replace(".", "")
    elif re.fullmatch(_GROUPED, digits):
        digits = re.sub("[, _']" if "," in thousands or "." in digits else "[ _']", "", digits)
    value = Decimal(digits.replace(",", "."))
    return str(float(value / 100 if percent else value)).replace("inf", "1e999")
