"""Practice on counts and the metrics made from them."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any

import metricslab as ml
from metricslab.checking import Mistake, Number, Step
from metricslab.core.confusion import OUTCOME_NAMES
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import Generator, generator
from metricslab.exercises.mistakes import counting, f_scores, rates
from metricslab.exercises.workings import from_counts

_READ_THE_HEADINGS = "Go by the words, not the positions: note TP, FP, FN and TN first."


def _of_counts(
    name: str,
    lesson: str,
    words: str,
    metric: Callable[[ml.Counts], Any],
    mistakes: Callable[[ml.Story], list[Mistake]],
    working: Callable[[ml.Counts, ml.Story], Step | list[Step]],
    formula: str,
    why: str,
) -> Generator:
    """Ask for one metric of a drawn matrix. `formula` is written over TP, FP, FN and TN."""

    def recipe(id: str, random: Random) -> Number:
        scene, c = scenes.draw_scene(random), scenes.draw_counts(random)
        filled = formula
        for outcome, count in vars(c).items():
            filled = filled.replace(outcome.upper(), str(count))
        return Number(
            id,
            f"{scenes.tell_counts(random, scene, c)}\n\n{scene.convention} What is its {words}?",
            data=c,
            answer=metric,
            mistakes=mistakes(scene.story),
            working=lambda c: working(c, scene.story),
            hints=[_READ_THE_HEADINGS, f"The formula is {formula}."],
            worked=f"TP is {c.tp}, FP is {c.fp}, FN is {c.fn} and TN is {c.tn}, "
            f"so {formula} is {filled} = {metric(c):.4f}.",
            why=why,
        )

    return Generator(name, lesson, recipe)


def _rate(name: str) -> Callable[[ml.Counts, ml.Story], Step]:
    return lambda c, story: from_counts.rate_of(name, story)(c)


precision = _of_counts(
    "precision",
    "precision_recall",
    "precision",
    ml.precision,
    rates.of_precision,
    _rate("precision"),
    "TP / (TP + FP)",
    "That is the share of its flags that are right.",
)
recall = _of_counts(
    "recall",
    "precision_recall",
    "recall",
    ml.recall,
    rates.of_recall,
    _rate("recall"),
    "TP / (TP + FN)",
    "That is the share of the real positives that it finds.",
)
specificity = _of_counts(
    "specificity",
    "precision_recall",
    "specificity",
    ml.specificity,
    rates.of_specificity,
    _rate("specificity"),
    "TN / (TN + FP)",
    "That is the share of the real negatives that it clears.",
)
false_positive_rate = _of_counts(
    "false_positive_rate",
    "precision_recall",
    "false positive rate",
    ml.false_positive_rate,
    rates.of_false_positive_rate,
    _rate("the false positive rate"),
    "FP / (FP + TN)",
    "That is the share of the real negatives that it flags.",
)
f1_score = _of_counts(
    "f1_score",
    "f1",
    "F1",
    ml.f1,
    lambda _: f_scores.OF_F1,
    from_counts.f_score,
    "2 × TP / (2 × TP + FP + FN)",
    "That is the harmonic mean of its precision and recall.",
)
f2_score = _of_counts(
    "f2_score",
    "f1",
    "F-beta with β = 2",
    partial(ml.fbeta, beta=2),
    lambda _: f_scores.of_fbeta(2),
    partial(from_counts.f_score, beta=2),
    "5 × TP / (5 × TP + 4 × FN + FP)",
    "With β = 2, the score leans towards recall.",
)
balanced_accuracy = _of_counts(
    "balanced_accuracy",
    "f1",
    "balanced accuracy",
    ml.balanced_accuracy,
    lambda _: f_scores.OF_BALANCED_ACCURACY,
    from_counts.balanced_accuracy,
    "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    "Each class has an equal say, whatever its size.",
)
npv = _of_counts(
    "npv",
    "base_rates",
    "negative predictive value (NPV)",
    ml.npv,
    rates.of_npv,
    _rate("NPV"),
    "TN / (TN + FN)",
    "That is how often its all-clear is right.",
)


@generator("accuracy")
def share_correct(id: str, random: Random) -> Number:
    scene, c = scenes.draw_scene(random), scenes.draw_counts(random)
    story = scene.story
    return Number(
        id,
        f"{scene.classifier} looks for {story.positives}. Out of {c.total} {scene.items}, it flags "
        f"{c.tp} that are {scene.positive} and {c.fp} that are not. It lets {c.fn} "
        f"{story.positives} go unflagged. What is its accuracy?",
        data=c,
        answer=ml.accuracy,
        mistakes=rates.of_accuracy(story),
        working=from_counts.accuracy,
        hints=["There are two ways to be wrong.", "Take both kinds of error away from the total."],
        worked=f"Leaving out the errors, ({c.total} − {c.fp} − {c.fn}) / {c.total} = "
        f"{ml.accuracy(c):.4f}.",
        why="Everything that is not one of the two errors is correct.",
    )


@generator("accuracy")
def baseline(id: str, random: Random) -> Number:
    scene, total = scenes.draw_scene(random, either_class=False), random.randrange(200, 2001, 50)
    rare = random.randint(total // 50, total // 5)
    return Number(
        id,
        f"{scene.classifier} will be tested on {total} {scene.items}, of which {rare} are "
        f"{scene.positive}. What accuracy would it get by flagging none of them?",
        data=ml.Counts(tp=0, fp=0, fn=rare, tn=total - rare),
        answer=ml.accuracy,
        mistakes=[*rates.of_accuracy(scene.story), rates.COIN_TOSS],
        working=from_counts.accuracy,
        hints=[f"Flagging nothing is right about all the {scene.story.negatives}."],
        worked=f"Leaving out its errors, ({total} − {rare}) / {total} = {1 - rare / total:.4f}.",
        why="That is the baseline, which any real model's accuracy must be set beside.",
    )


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
