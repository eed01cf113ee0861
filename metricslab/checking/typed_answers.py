"""Find the one value in an answer that has a label, a unit, or the same value said again."""

import math
import re
from contextlib import suppress

from metricslab.checking.arithmetic import Term, fraction_of
from metricslab.checking.number_words import in_figures
from metricslab.checking.rounding import decimals_of, is_within
from metricslab.checking.typed_sums import WORD, sum_in, with_signs

# Any other word is a label or a unit. These would change the number, so they cannot be dropped.
_CHANGES_THE_NUMBER = re.compile(
    r"n't\b|\b(?:not|than|between|(?:under|below|above)(?= [\d.])|double|twice|triple|squared?|"
    r"cubed|root|power|inverse|reciprocal|factorial|pi|dozens?|hundreds|thousand(?:th)?s|cents?|"
    r"(?:mil|bil|tril)(?:l\w*)?|mn|bn|mio|lakhs?|crores?|grand|tausend)\b(?<!million)(?<!billion)"
)
_DECORATION = re.compile(
    r"""["“”`$€£¥₹?✓]|^['‘]|['’]$|^\*+(?=.*\*$)|\*+$|\\(?=%)| # .*|"""  # noqa: RUF001
    r"(?:(?:rounded )?to )?(?<![\d.,])\d ?(?:d\.?p\b\.?|s\.?f\b\.?|decimal(?:s| places?))|"
    r"\b(?:np\.)?(?:(?:float|int)\d*|array)(?=\()"
)
_SAID_AGAIN = (
    r"=>|[=≈~|;]|:(?!\d)|(?<!\d):|,(?= |$)|(?<=[a-z]) - (?=\d)|"
    r"\bi\.e\.|\bapprox\.|\b(?:or|is)\b"
)
_OUTSIDE_BRACKETS = r"(?![^(]*\))"
# A row of a report has the value, then its interval, then its counts.
_INTERVAL = r"(\.\d+) (?:-?[\d.]+ to -?[\d.]+|\[-?[\d.]+, -?[\d.]+\])"
_BEFORE_COUNTS = r"(\.\d+) (?=[\d,]+ of \d)"
_MOST_SIDES = 10
_GLOSS = re.compile(r"(.*[\w%]|.*\)(?= \([\d.]+ ?%\)))( ?)\(((?:[^()]|\([^()]*\))*)\)")
_DOTTED = r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d)"
_LARGE = 100  # from here, a comma or a point before three digits may mark thousands


def value_in(text: str, *, count: bool, about: float | None) -> Term:
    """The text is in lower case. `about` is the size of what was asked for, if that is known.

    What has no one value raises SyntaxError, or a ValueError with a message for the learner.
    """
    size = abs(about) if about is not None else 10**6 if count else 0
    text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = re.sub(r"(?<![\d.,])0·(?=\d)", "0.", _DECORATION.sub("", text))
    text = with_signs(in_figures(re.split(r"\b(?:because|since)\b", text)[0])).strip()
    if _CHANGES_THE_NUMBER.search(text):
        raise SyntaxError
    lone = re.fullmatch(r"(?:[a-z]\d|\D)*?([1-9]\d{0,2}),(\d{3})\D*", text)
    if lone and not count and size < _LARGE:
        raise ValueError(
            f"`{lone[1]},{lone[2]}` could mean {lone[1]}{lone[2]} or {lone[1]}.{lone[2]}. "
            "Type the one that you mean, just as it stands here."
        )
    values, refusals = [], []
    for reading in dict.fromkeys([text, *(_other_readings(text, size, count) if size else ())]):
        try:
            values.append(_said_in(reading, is_amount=count or size > 1))
        except (SyntaxError, ValueError) as refusal:
            refusals.append(refusal)
    if not values:
        raise refusals[0]
    return min(values, key=lambda term: _how_far(term.value, size or 1))


def _other_readings(text: str, size: float, count: bool) -> list[str]:
    """Some marks mean one thing to one writer, and a far larger or smaller one to another."""
    undotted = re.sub(_DOTTED, lambda match: match[0].replace(".", ""), text)
    comma_as_point = re.sub(r"(?<=\d),(?=\d{3}(?![\d,.]))", ".", text)
    return [
        re.sub(r"(?<=\d)·(?=\d)", ".", text),
        re.sub(r"(?<=\d) ?(?:(?:percentage|%) )?(?:points?|pts?|pp)\b", "%", text),
        undotted if size >= _LARGE else text if count else comma_as_point,
    ]


def _how_far(value: float, size: float) -> float:
    return abs(math.log(abs(value) / size)) if 0 < abs(value) / size < math.inf else math.inf


def _said_in(text: str, *, is_amount: bool) -> Term:
    """Of "precision = 6/9 (67%)", the part that shows most, once all the parts agree."""
    text = re.split(r"(?:\bso\b|therefore|->|→)(?=.*\d)|^[^:]*[a-z]{2}[^:]*:(?= .*\d)", text)[-1]
    text = re.sub(_BEFORE_COUNTS, r"\1 = ", re.sub(_INTERVAL, r"\1", text))
    sides = re.split(f"(?:{_SAID_AGAIN}){_OUTSIDE_BRACKETS}", text, maxsplit=_MOST_SIDES)
    sides = [side for side in sides if re.search(r"(?<![\w@])\d|(?:ln|sqrt)\d", side)]
    if len(sides) > 1 and re.fullmatch(rf"(?:{WORD} )+(?:at|for|class|top) [\d.]+%? ?", sides[0]):
        del sides[0]  # recall at 0.5 = 0.8
    if not sides:
        raise SyntaxError
    said = _with_its_gloss(sides[-1], is_amount)
    for side in reversed(sides[:-1]):
        try:
            said = _with_its_gloss(side, is_amount) + said
        except SyntaxError:
            # In 2PR / (P + R) = 0.7, the formula is a label.
            if not (re.search("[a-z]", side) and re.search(f"{re.escape(side)}[=≈]", text)):
                raise
    if len(said) == 1 or not all(math.isfinite(term.value) for term in said):
        return min(said, key=lambda term: math.isfinite(term.value))
    # In 6/9 * 100 = 66.7%, one side is the other in percent.
    shares = [t for t in said if not any(_agree(t, 100 * o.value) for o in said if o.value)]
    fullest = max(shares, key=lambda term: (bool(term.parts), decimals_of(term.value)))
    if other := next((term for term in shares if not _agree(term, fullest.value)), None):
        raise ValueError(
            f"One part of that comes to {fullest.value:.4g}, and another to {other.value:.4g}. "
            "Which do you mean? To multiply, write `*`."
        )
    return fullest


def _with_its_gloss(side: str, is_amount: bool) -> list[Term]:
    """The brackets say it again in "0.67 (6/9)", remark in "3 (at 0.5)", and multiply in "2(3)"."""

    def read(text: str) -> Term:
        unlabelled = re.sub(rf"^(?!over )(?:{WORD} )+(?!- )", "", text.strip())
        return sum_in(unlabelled, is_amount=is_amount)

    side = re.sub(r"(?: \((?:[a-z ]{2,})?\))?(?:(?<!\.\.)\.)?$", "", side.strip())
    if match := _GLOSS.fullmatch(side):
        with suppress(SyntaxError):
            head, space, gloss = read(match[1]), match[2], match[3].lstrip("=≈~ ")
            is_remark = re.search(rf"(?<!\w)(?=[a-z]{{2}}){WORD}|, ", gloss) or (
                "%" in gloss and is_amount
            )
            with suppress(SyntaxError):
                again = read(gloss)
                agrees = _agree(head, again.value) or _agree(again, head.value)
                if (agrees and (space or fraction_of(again))) or (space and not is_remark):
                    return [head, again]
            if space and is_remark:
                return [head]
    return [read(side)]


def _agree(term: Term, value: float) -> bool:
    if math.isclose(term.value, value, rel_tol=0.02, abs_tol=1e-9):
        return True
    decimals = 0 if term.parts else decimals_of(term.value)
    return decimals > 0 and is_within(term.value, value, decimals)
