"""Practice on lesson 02, The confusion matrix."""

from functools import partial
from operator import attrgetter
from random import Random

from metricslab.checking import Number
from metricslab.core.confusion import OUTCOME_NAMES
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import counting
from metricslab.exercises.workings import from_counts


@generator("confusion_matrix")
def outcomes(id: str, random: Random) -> Number:
    scene, c = scenes.draw_scene(random), scenes.draw_counts(random)
    outcome = random.choice(list(OUTCOME_NAMES))
    said = scene.positive if outcome in ("tp", "fp") else scene.negative
    truth = scene.positive if outcome in ("tp", "fn") else scene.negative
    return Number(
        id,
        f"{scenes.tell_counts(random, scene, c)}\n\n{scene.convention} "
        f"How many {OUTCOME_NAMES[outcome]}s are there?",
        data=c,
        answer=attrgetter(outcome),
        mistakes=counting.of_count(outcome, scene.story),
        working=partial(from_counts.outcome, outcome, story=scene.story),
        hints=["The second word is what was said. The first is whether that was right."],
        worked=f"They were called {said} and are really {truth}: {getattr(c, outcome)} of them.",
        why=f"They were called {said}, and are really {truth}.",
    )


@generator("confusion_matrix")
def one_class(id: str, random: Random) -> Number:
    told, matrix = scenes.draw_matrix(random)
    label = str(random.choice(matrix.labels))
    outcome, line = random.choice([("fp", "column"), ("fn", "row")])
    c = matrix.one_vs_rest(label)
    return Number(
        id,
        f"{told}\n\nHow many {OUTCOME_NAMES[outcome]}s does the class “{label}” have?",
        data=c,
        answer=attrgetter(outcome),
        mistakes=counting.of_class_count(outcome, label),
        working=lambda _: from_counts.class_outcome(outcome, matrix, label),
        hints=[f"Were they called {label}, or are they really {label}?", "Leave out the diagonal."],
        worked=f"The {label} {line}, without the diagonal, adds up to {getattr(c, outcome)}.",
        why=f"They are the rest of the {label} {line}.",
    )
