"""Draw distinct variants of each kind of question."""

from collections.abc import Sequence, Set
from random import Random

from metricslab.checking import Choice
from metricslab.checking.rounding import places
from metricslab.cli.quiz.formats import Format
from metricslab.learning.generator import Generator, Question

MOST_VARIANTS = 200
_PATIENCE = 500  # after so many draws in a row with nothing new, a kind is taken to have no more


def draw(
    kinds: Sequence[Generator], variants: int | None, seed: int, format: Format
) -> dict[Generator, list[Question]]:
    """Exactly `variants` of each kind. With None, a small kind gives as many as it has."""
    if variants is not None and not 1 <= variants <= MOST_VARIANTS:
        raise ValueError(f"--variants must be from 1 to {MOST_VARIANTS}, not {variants}.")
    wanted = variants or format.default_variants
    drawn = {}
    for kind in kinds:
        with kind.guard():
            drawn[kind] = _distinct(kind, wanted, seed, format)
    if unfit := [kind.name for kind, found in drawn.items() if not found]:
        raise ValueError(
            f"{format.name} keeps {format.most_decimals} decimals, which is too few for the "
            f"answers of {', '.join(unfit)}. Name the other kinds one by one."
        )
    short = {kind.name: len(found) for kind, found in drawn.items() if len(found) < (variants or 0)}
    if short:
        counts = ", ".join(f"{count} of {name}" for name, count in short.items())
        raise ValueError(
            f"There are not {variants} distinct variants of every kind: only {counts} were found. "
            f"Use --variants {min(short.values())} or fewer, or leave --variants out."
        )
    return drawn


def _distinct(kind: Generator, wanted: int, seed: int, format: Format) -> list[Question]:
    # A question's own seed is too long to guess, so `practice` cannot be asked for its solution.
    random = Random(f"quiz/{kind.name}/{seed}")
    found: dict[tuple[str, str], Question] = {}
    fruitless = 0
    while len(found) < wanted and fruitless < _PATIENCE:
        question = kind.question(random.getrandbits(64))
        # Other wrong options, or another order of them, do not make another question.
        answer = question._right_answer()
        key = (question.question, repr(sorted(answer) if isinstance(answer, Set) else answer))
        if key not in found and _decimals_needed(question) <= format.most_decimals:
            found[key], fruitless = question, 0
        else:
            fruitless += 1
    return list(found.values())


def _decimals_needed(question: Question) -> int:
    if isinstance(question, Choice) or question._is_count:
        return 0
    return places(question._expected, question.digits)
