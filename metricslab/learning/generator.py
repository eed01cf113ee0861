"""A recipe for endless questions of one kind."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from random import Random
from typing import Any

from metricslab.checking import Choice, Distractor, Number
from metricslab.checking.mistake import Misconception

__all__ = ["ask_number", "generator", "pick_one"]

PRACTICE_PREFIX = "practice/"

# Further than this from the answer, a mistake fails even when it is rounded to two decimals.
_SAFE_MARGIN = 0.011
_MAX_DRAWS = 1000

Question = Number | Choice
Recipe = Callable[[Random], Question | None]


@dataclass(frozen=True)
class Generator:
    """`recipe(random)` draws one question, or gives None to have it drawn again.

    `guard` is entered for each question, to reword an error in an instructor's recipe.
    """

    name: str
    recipe: Recipe
    guard: Callable[[], AbstractContextManager[None]] = nullcontext

    def question(self, seed: int) -> Question:
        with self.guard():
            return self._draw(seed)

    def _draw(self, seed: int) -> Question:
        """Draw until no known mistake could pass for the answer."""
        id = f"{PRACTICE_PREFIX}{self.name}/{seed}"
        random = Random(id)  # seeding with text is the same in every process
        for _ in range(_MAX_DRAWS):
            exercise = self.recipe(random)
            if isinstance(exercise, Choice):
                exercise.options = options = list(map(str, exercise.options))
                random.shuffle(options)
            elif exercise is None or exercise._margin() <= _SAFE_MARGIN:
                continue
            exercise.id = exercise.record_id = id
            return exercise
        raise RuntimeError(
            f"{self.name} returns no question, or cannot tell its mistakes from its answer."
        )


def mistakes_in(question: Question) -> set[str]:
    """The ids of the misconceptions that a wrong answer to it can show."""
    if isinstance(question, Choice):
        names = {distractor.name for distractor in question.mistakes}
    else:
        names = {mistake.name for mistake, _ in question._wrong_values}
    return {name.id for name in names if isinstance(name, Misconception)}


def mistakes_shown_by(kind: Generator) -> list[str]:
    """Those of any of its questions. It takes too many draws to find while a learner waits."""
    return sorted({id for seed in range(300) for id in mistakes_in(kind.question(seed))})


def generator(recipe: Recipe) -> Generator:
    """Make a kind of practice, named after its recipe."""
    return Generator(recipe.__name__, recipe)


def ask_number(question: str, **arguments: Any) -> Number:
    """A `Number`, with all its arguments but the id, which it gets when it is drawn."""
    return Number("", question, **arguments)


def pick_one(question: str, *, right: str, wrong: Sequence[Distractor], **help: Any) -> Choice:
    """A question of judgement. It takes `hints`, `worked` and `why`, as any exercise does."""
    options = [right, *(str(distractor.pick) for distractor in wrong)]
    return Choice("", question, options=options, answer=right, mistakes=wrong, **help)
