"""Imports run one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import metricslab

PACKAGE = Path(metricslab.__file__).parent
WIDGETS = {"anywidget", "ipywidgets", "traitlets", "IPython"}
MAY_IMPORT = {
    "core": set(),
    "datasets": {"core"},
    "plots": {"core", "matplotlib"},
    "reporting": {"core", "plots", "matplotlib", "IPython"},
    "frontend": {"anywidget"},
    "explorers": {"core", "datasets", "plots", "frontend", "matplotlib", "PIL", "traitlets"},
    "checking": {"frontend", "markdown_it", "traitlets", "IPython"},
    "exercises": {"checking", "core", "datasets", "frontend", "metricslab"},
    "course": {"checking", "core", "exercises", "frontend", "jupyterlab", "text2qti"},
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.module, "imports are absolute"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (name.removeprefix("metricslab.").split(".")[0] for name in names)


def test_every_layer_has_a_rule():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_what_lies_below_it(layer):
    imported = {name for path in (PACKAGE / layer).rglob("*.py") for name in imported_by(path)}
    assert imported - sys.stdlib_module_names - {layer, "numpy"} - MAY_IMPORT[layer] == set()


@pytest.mark.parametrize(
    "code", ["import metricslab", "import metricslab.exercises as e; e.catalog()"]
)
def test_nothing_heavier_than_numpy_is_loaded(code):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    )
    heavy = {"scipy", "matplotlib", "sklearn", "pandas", *WIDGETS}
    assert heavy.isdisjoint(loaded.decode().split())
