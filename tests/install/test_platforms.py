"""The course installs and runs outside the checkout. Run with `pytest -m on_request`."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from environments import ROOT, Environment, clone
from own_course import MANUAL, follow_the_manual

from metricslab.exercises import COURSE

pytestmark = pytest.mark.on_request

# As in repo2docker 2026.4's lock file for Python 3.12.
BINDER = {
    "jupyterlab": "4.4.9",
    "notebook": "7.4.7",
    "ipywidgets": "8.1.7",
    "ipykernel": "7.0.1",
    "ipython": "9.6.0",
}
COLAB = {
    "ipywidgets": "7.7.1",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "anywidget": "0.9.21",
    "numpy": "2.1.3",
    "matplotlib": "3.10.0",
}


def pinned(versions):
    return [f"{name}=={version}" for name, version in versions.items()]


def test_the_wheel(tmp_path):
    source = shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*_cache", ".git", ".venv", "__pycache__"),
    )
    for litter in ("metricslab-progress.jsonl", ".ipynb_checkpoints/00-checkpoint.ipynb"):
        (source / "notebooks" / litter).parent.mkdir(exist_ok=True)
        (source / "notebooks" / litter).touch()
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path]
    subprocess.run([*build, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    archive = zipfile.ZipFile(wheel)
    built = [name for name in archive.namelist() if "notebooks/" in name and "source/" not in name]
    assert len(built) == 2 * len(COURSE.all_lessons) + 3
    (notice,) = (name for name in archive.namelist() if name.endswith("licenses/NOTICE"))
    assert b"https://creativecommons.org/licenses/by/4.0/" in archive.read(notice)

    environment = Environment(tmp_path)
    environment.install(wheel)
    assert b"start" in subprocess.check_output([environment.scripts / "metricslab", "--help"])
    extension = environment.scripts.parent / "share/jupyter/labextensions/metricslab"
    assert (extension / "static" / "entry.js").is_file()
    environment.take_the_course([COURSE.lessons[4], COURSE.lessons[7]])
    environment.take_the_example()


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_a_git_url(tmp_path, python):
    environment = Environment(tmp_path, python)
    environment.install(f"git+{clone(tmp_path).as_uri()}")
    environment.take_the_course(COURSE.lessons)
    environment.take_the_example()


def test_the_declared_lower_bounds(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = Environment(tmp_path, "3.11")
    environment.install(ROOT, *(line.replace(">=", "==") for line in project["dependencies"]))
    environment.take_the_course(COURSE.lessons)
    environment.take_the_example()


def test_colabs_versions_are_not_upgraded(tmp_path):
    environment = Environment(tmp_path, "3.13")
    environment.install(*pinned(COLAB))
    before = environment.versions()
    environment.install(ROOT)
    assert before.items() <= environment.versions().items()
    environment.take_the_course(COURSE.lessons)
    environment.take_the_example()


def test_binders_recipe_and_versions(tmp_path):
    repository, builder = clone(tmp_path), Environment(tmp_path / "builder")
    builder.install("jupyter-repo2docker")
    recipe = builder.run(
        "repo2docker", "--no-build", "--user-id=1000", "--user-name=jovyan", repository
    )
    assert "conda environment for python=3.12" in recipe
    pip_line = 'pip install --no-cache-dir -r "binder/requirements.txt"'
    assert recipe.index("src/ ${REPO_DIR}") < recipe.index(pip_line)

    environment = Environment(tmp_path, "3.12")
    environment.install(*pinned(BINDER))
    environment.install("-r", "binder/requirements.txt", cwd=repository)
    assert BINDER.items() <= environment.versions().items()
    environment.take_the_course(COURSE.lessons)

    own = follow_the_manual(tmp_path / "own").parent
    (own / "binder").mkdir()
    for name, line in re.findall(r"^(\w+\.txt|postBuild) +(.*)", MANUAL, re.MULTILINE):
        line = re.sub("https://.*", repository.as_uri(), line)
        (own / "binder" / name).write_text(line + "\n", encoding="utf-8")
    recipe = builder.run("repo2docker", "--no-build", "--user-id=1000", "--user-name=jovyan", own)
    assert recipe.index(pip_line) < recipe.index("RUN ./binder/postBuild")
    environment.install("--force-reinstall", "--no-deps", "-r", "binder/requirements.txt", cwd=own)
    (own / "binder" / "postBuild").chmod(0o755)
    subprocess.run("./binder/postBuild", shell=True, cwd=own, env=environment.variables, check=True)
    environment.run(
        "nbconvert", "--execute", "--inplace", "triage.ipynb", cwd=own / "metricslab-course"
    )

    environment.install(f"{repository}[test]")
    environment.run("pytest", "-m", "journey", "tests/browser/test_journeys.py", cwd=repository)
