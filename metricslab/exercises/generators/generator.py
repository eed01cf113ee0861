"""A recipe for endless questions of one kind."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from random import Random

from metricslab.checking import Choice, Distractor, Number
from metricslab.checking.slip_names import SLIPS

ID_PREFIX = "practice/"
DRILLED = Path(__file__).with_name("drilled.json")  # written by scripts/build_indexes.py

# Further than this from the answer, a mistake fails even when it is rounded to two decimals.
_SAFE_MARGIN = 0.011
_MAX_DRAWS = 1000

Question = Number | Choice
Recipe = Callable[[str, Random], Question | None]


@dataclass(frozen=True)
class Generator:
    """`recipe(id, random)` draws one question, or gives None to have it drawn again.

    `lesson` is the topic that teaches it.
    """

    name: str
    lesson: str
    recipe: Recipe

    def question(self, seed: int) -> Question:
        """Draw until no known mistake could pass for the answer."""
        id = f"{ID_PREFIX}{self.name}/{seed}"
        random = Random(id)  # seeding with text is the same in every process
        for _ in range(_MAX_DRAWS):
            exercise = self.recipe(id, random)
            if exercise and (isinstance(exercise, Choice) or exercise._margin() > _SAFE_MARGIN):
                return exercise
        raise RuntimeError(f"{self.name} cannot tell its mistakes from its answer.")

    @cached_property
    def mistake_names(self) -> set[str]:
        """The misconceptions that some of its questions can show."""
        return set(_drilled().get(self.name, ()))


@cache
def _drilled() -> dict[str, list[str]]:
    drilled: dict[str, list[str]] = json.loads(DRILLED.read_text(encoding="utf-8"))
    return drilled


def mistakes_in(question: Question) -> set[str]:
    """The misconceptions that a wrong answer to it can show."""
    if isinstance(question, Choice):
        names = {distractor.name for distractor in question.mistakes}
    else:
        names = {mistake.name for mistake, _ in question._wrong_values}
    return names - SLIPS - {""}


def generator(lesson: str) -> Callable[[Recipe], Generator]:
    """Make a generator, named after its recipe."""
    return lambda recipe: Generator(recipe.__name__, lesson, recipe)


def pick_one(
    id: str,
    random: Random,
    question: str,
    *,
    right: str,
    wrong: Sequence[Distractor],
    hints: Sequence[str],
    worked: str,
    why: str,
) -> Choice:
    """A question of judgement, with its options in a drawn order."""
    options = [right, *(str(distractor.pick) for distractor in wrong)]
    random.shuffle(options)
    return Choice(
        id,
        question,
        options=options,
        answer=right,
        mistakes=wrong,
        hints=hints,
        worked=worked,
        why=why,
    )
