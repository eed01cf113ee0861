"""The recipes behind `practice`, one module a lesson."""

from importlib import import_module

from metricslab.exercises.generators.generator import Generator
from metricslab.exercises.lessons import WITH_PRIMER

GENERATORS = [
    value
    for lesson in WITH_PRIMER
    for value in vars(import_module(f"{__name__}.{lesson.topic}")).values()
    if isinstance(value, Generator)
]
BY_NAME = {generator.name: generator for generator in GENERATORS}
