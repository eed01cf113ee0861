"""Practice on lesson 10, Many classes."""

from functools import partial
from random import Random

import metricslab as ml
from metricslab.checking import Number
from metricslab.exercises.generators import scenes
from metricslab.exercises.generators.generator import generator
from metricslab.exercises.mistakes import many_classes
from metricslab.exercises.workings import from_counts


@generator("many_classes")
def macro_average(id: str, random: Random) -> Number:
    told, matrix = scenes.draw_matrix(random)
    metric, mistakes, axis = random.choice(
        [
            (ml.recall, many_classes.OF_MACRO_RECALL, 1),
            (ml.precision, many_classes.OF_MACRO_PRECISION, 0),
        ]
    )
    shares = zip(matrix.table.diagonal(), matrix.table.sum(axis), strict=True)
    return Number(
        id,
        f"{told}\n\nWhat is its macro {metric.__name__}?",
        data=matrix,
        answer=partial(metric, average="macro"),
        mistakes=mistakes,
        working=partial(from_counts.macro, metric.__name__),
        hints=[f"Work out each class's {metric.__name__}, then take their plain mean."],
        worked=f"({' + '.join(f'{part}/{whole}' for part, whole in shares)}) / 3 = "
        f"{metric(matrix, average='macro'):.4f}.",
        why="Each class has an equal say, however small it is.",
    )
