"""Write down what would be slow to find out when a learner is waiting.

That is the mistakes that each kind of practice question can show, and the ids that are taken.
"""

import json
from pathlib import Path

from metricslab.checking.ids import TAKEN
from metricslab.exercises.generators import GENERATORS
from metricslab.exercises.generators.generator import DRILLED, ID_PREFIX, Generator, mistakes_in
from metricslab.exercises.lessons import WITH_PRIMER
from metricslab.exercises.sittings import CHECKPOINT_PREFIX


def drilled_by(generator: Generator) -> list[str]:
    return sorted({name for seed in range(300) for name in mistakes_in(generator.question(seed))})


def taken_ids() -> dict[str, list[str]]:
    refused = json.loads(TAKEN.read_text(encoding="utf-8"))["refused"]
    ids = {made.id for lesson in WITH_PRIMER for made in (*lesson.exercises, *lesson.predictions)}
    prefixes = [ID_PREFIX, CHECKPOINT_PREFIX]
    return {"refused": refused, "renamed": sorted(ids - set(refused)), "prefixes": prefixes}


def write(path: Path, index: dict[str, list[str]]) -> None:
    path.write_text(json.dumps(index, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write(TAKEN, taken_ids())
    write(DRILLED, {generator.name: drilled_by(generator) for generator in GENERATORS})
