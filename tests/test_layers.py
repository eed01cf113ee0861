"""Imports run one way."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import metricslab
from metricslab.exercises import COURSE

PACKAGE = Path(metricslab.__file__).parent
WIDGETS = {"anywidget", "ipywidgets", "traitlets", "IPython"}
CLI_LIBRARIES = {"jinja2", "jupyterlab", "text2qti"}
REFITS_MODELS = PACKAGE / "exercises" / "project" / "leaks"
MAY_IMPORT = {
    "core": set(),
    "datasets": {"core"},
    "files": {"core", "charset_normalizer"},
    "plots": {"core", "matplotlib"},
    "reporting": {"core"},
    "frontend": {"anywidget"},
    "explorers": {"core", "datasets", "plots", "frontend", "matplotlib", "PIL", "traitlets"},
    "checking": {"frontend", "markdown_it", "traitlets", "IPython"},
    "learning": {"checking", "core", "frontend"},
    "exercises": {"checking", "core", "datasets", "learning", "metricslab"},
    "authoring": {"checking", "core", "exercises", "frontend", "learning"}
    | {"jupytext", "nbclient", "nbformat"},
    "cli": {
        "authoring",
        "checking",
        "core",
        "exercises",
        "files",
        "frontend",
        "learning",
        "reporting",
    }
    | CLI_LIBRARIES,
}


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.module, "imports are absolute"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (name.removeprefix("metricslab.").split(".") for name in names)


def imported_by(path):
    return [name[0] for name in imports_in(path)]


def test_every_layer_has_a_rule():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_what_lies_below_it(layer):
    imported = {
        name
        for path in (PACKAGE / layer).rglob("*.py")
        for name in imported_by(path)
        if (path.parent, name) != (REFITS_MODELS, "sklearn")
    }
    assert imported - sys.stdlib_module_names - {layer, "numpy"} - MAY_IMPORT[layer] == set()


def test_no_lesson_imports_another():
    for path in (PACKAGE / "exercises").rglob("*.py"):
        imported = {name[1] for name in imports_in(path) if name[0] == "exercises"}
        assert imported & COURSE.by_topic.keys() <= set(path.relative_to(PACKAGE).parts), path


def test_the_machinery_knows_no_lesson_or_exercise_by_name():
    names = {*COURSE.by_topic, *COURSE.exercises, *(one.name for one in COURSE.all_lessons)}
    for path in [*(PACKAGE / "learning").rglob("*.py"), *(PACKAGE / "cli").rglob("*.py")]:
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        assert names.isdisjoint(node.value for node in nodes if isinstance(node, ast.Constant))


@pytest.mark.parametrize("layer", ["checking", "learning"])
def test_no_imports_run_in_a_circle(layer):
    files = (PACKAGE / layer).glob("[a-z]*.py")
    needs = {path.stem: {n[1] for n in imports_in(path) if n[0] == layer} for path in files}
    assert set(TopologicalSorter(needs).static_order()) >= set(needs)  # a circle raises


@pytest.mark.parametrize(
    "code", ["import metricslab", "import metricslab.exercises as e; e.catalog()"]
)
def test_nothing_heavier_than_numpy_is_loaded(code):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    )
    heavy = {"scipy", "matplotlib", "sklearn", "pandas", "charset_normalizer", *WIDGETS}
    assert heavy.isdisjoint(loaded.decode().split())
