"""What the docs and lessons show is listed in public_names.txt, and keeps working."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from metricslab.cli import main
from metricslab.exercises import COURSE, catalog

LISTED = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()
PACKAGES = [
    "",
    ".checking",
    ".datasets",
    ".exercises",
    ".explorers",
    ".explorers.charts",
    ".learning",
    ".learning.generator",
    ".plots",
    ".reporting",
]


def arguments(function):
    """The signature without its types, and with `=...` for any default."""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and not p.name.startswith("_")
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def names_in(package):
    for name in package.__all__:
        value = getattr(package, name)
        yield f"{package.__name__}.{name}{arguments(value)}"
        for member in dir(value) if inspect.isclass(value) else []:
            found = getattr(value, member)
            # A field's default is no name of its own: the class's arguments list it.
            is_field = member in getattr(value, "__dataclass_fields__", ())
            if not member.startswith("_") and not is_field:
                call = arguments(found) if callable(found) else ""
                yield f"{package.__name__}.{name}.{member}{call}"


def test_functions_classes_and_their_arguments():
    packages = [import_module(f"metricslab{name}") for name in PACKAGES]
    found = {name for package in packages for name in names_in(package)}
    assert [line for line in LISTED if line.startswith("metricslab.") and line not in found] == []


def test_exercise_ids():
    listed = {line.removeprefix("exercise ") for line in LISTED if line.startswith("exercise ")}
    assert listed - set(catalog()) == set()


@pytest.mark.parametrize("lesson", COURSE.all_lessons, ids=lambda lesson: lesson.name)
def test_the_names_that_learners_copies_call(lesson):
    lines = (line.split()[2:] for line in LISTED if line.startswith(f"lesson {lesson.topic} "))
    module = import_module(f"metricslab.exercises.{lesson.topic}")
    assert [name for names in lines for name in names if not hasattr(module, name)] == []


@pytest.mark.parametrize("command", ["start", "progress", "report", "summary", "quiz"])
def test_command_line_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    (usage,) = re.findall(r"usage: (.*?)\n\n", capsys.readouterr().out, re.DOTALL)
    assert " ".join(usage.split()) in LISTED
