"""Write "two thousand five hundred" and "two thirds" in figures."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "third quarter fifth sixth seventh eighth ninth tenth"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_BOTTOMS = {word: n for n, word in enumerate(_PARTS.split(), 3)} | {"half": 2, "hundredth": 100}
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}

_WORD = rf"(?:{'|'.join([*_NUMBERS, *SCALES])})\b"
_BOTTOM = rf"({'|'.join(_BOTTOMS)})s?\b"
_DIGIT = rf"(?:{'|'.join(_SMALL.split()[:10])})\b"


def in_figures(text: str) -> str:
    """A scale after figures, as in "20 thousand", is left to be read with them."""
    text = re.sub(rf"\ban? (?={_WORD}|{_BOTTOM})", "", text)
    text = re.sub(rf"(?<=[a-z])-(?={_WORD}|{_BOTTOM})", " ", text)
    text = re.sub(rf"(?<=\bpoint )({_DIGIT} ?)+", _digit_by_digit, text)
    run = rf"(\d ?)?\b{_WORD}(?:(?:(?<=[dn]) and)? {_WORD})*(?!-[a-z])"
    text = re.sub(run, _run_in_figures, text)
    text = re.sub(r"(?:^|(?<=\d) )point (?=\d)", ".", text)
    text = re.sub(
        rf"\b(?:(?<![.,])(\d+) )?{_BOTTOM}", lambda m: f"({m[1] or 1}/{_BOTTOMS[m[2]]})", text
    )
    return re.sub(r"(?<![\d.,])(\d+) and \((\d+/\d+)\)", r"(\1+\2)", text)


def _run_in_figures(run: re.Match[str]) -> str:
    if not run[1]:
        return str(_whole(run[0]))
    if set(re.findall("[a-z]+", run[0])) - SCALES.keys():
        raise SyntaxError  # 2 thousand five hundred
    return run[0]


def _digit_by_digit(match: re.Match[str]) -> str:
    return "".join(str(_NUMBERS[word]) for word in match[0].split()) + " "


def _whole(words: str) -> int:
    """Words that make no one number, such as "two three", raise SyntaxError."""
    total, group, room = 0, 0, 100
    for word in words.replace(" and", "").split():
        if word in _NUMBERS and _NUMBERS[word] < room:
            group += _NUMBERS[word]
            room = 10 if _NUMBERS[word] >= 20 else 0
        elif word == "hundred" and group < 100:
            group, room = (group or 1) * 100, 100
        elif word in SCALES and not 0 < total < 1000 * SCALES[word] and word != "hundred":
            total, group, room = total + (group or 1) * SCALES[word], 0, 100
        else:
            raise SyntaxError
    return total + group
