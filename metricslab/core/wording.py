"""How numbers and names are written, in every picture, table and sentence."""

import math
from collections.abc import Callable, Iterable, Sequence

_MOST_DECIMALS = 6
_ROUNDING_ERROR = 1e-13
_MOST_LISTED = 5


def figure(value: float, decimals: int = 3) -> str:
    """Rounded, but never so far that nearly none reads as 0 or nearly all as 1."""
    return _rounded(value, decimals, 1)


def percent(share: float, decimals: int = 0) -> str:
    """As `figure`, so that 155 of 49,500 is 0.3%."""
    return _rounded(100 * share, decimals, 100) + ("%" if math.isfinite(share) else "")


def _rounded(value: float, decimals: int, whole: int) -> str:
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "infinite"
    most = max(decimals, _MOST_DECIMALS - round(math.log10(whole)))
    end = round(value, decimals)
    if end in (0, whole) and abs(value - end) > _ROUNDING_ERROR * whole:
        while round(value, decimals) == end and decimals < most:
            decimals += 1
        if round(value, decimals) == end:
            step = math.copysign(10**-decimals, value - end)
            return f"{'<' if step > 0 else '>'}{end + step:.{decimals}f}"
    return f"{value:z,.{decimals}f}"


def amount(value: float) -> str:
    """A count or a cost: thousands are set apart, and a whole number has no decimals."""
    if math.isfinite(value) and (value % 1 == 0 or abs(value) >= 100):
        return f"{value:z,.0f}"
    return f"{value:.3g}" if math.isfinite(value) else figure(value)


def counted(count: int, noun: str) -> str:
    """Such as "1 item" and "2,000 classes"."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{amount(count)} {noun if count == 1 else plural}"


def sentence_case(words: str) -> str:
    """A capital at the start, leaving the rest (such as 'POIs') alone."""
    return words[:1].upper() + words[1:]


def quoted(label: object) -> str:
    """A label, in quotation marks if it is text."""
    return f"'{label}'" if isinstance(label, str) else str(label)


def listed(labels: Sequence[object]) -> str:
    """The first few labels, and how many more there are."""
    names = [quoted(label) for label in labels[:_MOST_LISTED]]
    if len(labels) > _MOST_LISTED:
        names.append(f"{len(labels) - _MOST_LISTED:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def cut_short(text: str, fits: Callable[[str], bool]) -> str:
    """The text on one line, with its end cut off if it does not fit."""
    text = " ".join(text.split())[:300]
    if fits(text):
        return text
    while text and not fits(text + "…"):
        text = text[:-1]
    return text.rstrip() + "…"


def abridged(labels: Iterable[object], fits: Callable[[str], bool]) -> list[str]:
    """Names that fit and can be told apart: each keeps the part in which it is unlike the rest."""
    names = [" ".join(str(label).split()) for label in labels]
    short = [_abridged(name, names, fits) for name in names]
    if len(set(short)) < len(set(names)):
        return [cut_short(f"{n}:{name}", fits) for n, name in enumerate(short, 1)]
    return short


def _shared_start(first: str, second: str) -> int:
    differences = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _abridged(name: str, names: list[str], fits: Callable[[str], bool]) -> str:
    if fits(name):
        return name
    shared = max((_shared_start(name, other) for other in names if other != name), default=0)
    words = [0, *(place + 1 for place in range(shared) if name[place] in " _-/.")]
    # Best is to show all that follows, then the word that differs, then its first odd letter.
    word = (name + " ").find(" ", shared + 1) % (len(name) + 1)
    anywhere = [*words, *range(1, shared + 1)]
    for needed, starts in ((len(name), words), (word, words), (shared + 1, anywhere)):
        for start in starts:
            lead = "…" if start > 0 else ""
            text = cut_short(lead + name[start:], fits)
            if text.startswith(lead + name[start:needed].rstrip()):
                return text
    return cut_short(name, fits)
