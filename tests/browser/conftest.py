"""Each worker has one Chromium, and shares its Jupyter servers. Each test is marked `browser`.

def test_something(open_notebook, axe):
    notebook = open_notebook(Path("notebooks/04_thresholds.ipynb"))  # or a list of cells' code
    notebook.run_all()
    notebook.page.get_by_role("slider").first.press("End")
    assert axe(notebook, ".metricslab-explorer") == []
"""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import jupyter_session
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from metricslab.authoring import NOTEBOOKS
from metricslab.cli.start import copy_lessons

HERE = Path(__file__).parent
AS_A_LEARNER = {"METRICSLAB_PROGRESS": "", "MPLBACKEND": ""}
expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if "server" in item.fixturenames:  # a module may share a notebook
                item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session")
def browser():
    if jupyter_session.find_chromium() is None:
        required = os.environ.get("METRICSLAB_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("there is no `chromium` on PATH")
    with jupyter_session.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """Its kernels can import from tests/, and keep their progress beside the notebook."""
    env = {"PYTHONPATH": str(HERE.parent), "METRICSLAB_PROGRESS": "metricslab-progress.jsonl"}
    with jupyter_session.jupyter_server(tmp_path_factory.mktemp("jupyter"), env=env) as server:
        yield server


@pytest.fixture(scope="session")
def launch(browser, server):
    """Open a copy of a notebook, or a list of cells' code, in a folder of its own."""

    def launch(content, **options):
        folder = Path(tempfile.mkdtemp(dir=server.folder))
        if isinstance(content, Path):
            path = Path(shutil.copy(content, folder))
        else:
            path = jupyter_session.write_notebook(folder / "test.ipynb", content)
        return jupyter_session.open_notebook(browser, server, path, **options)

    return launch


@pytest.fixture
def open_notebook(launch):
    """`launch` for one test, which fails on a console error or a request that leaves loopback."""
    opened = []

    def open_notebook(content, **options):
        opened.append(launch(content, **options))
        return opened[-1]

    yield open_notebook
    problems = [problem for notebook in opened for problem in notebook.problems]
    for notebook in opened:
        notebook.close()
    assert problems == []


@contextmanager
def opened(browser, server, lesson, app):
    notebook = jupyter_session.open_notebook(browser, server, lesson, app=app)
    try:
        yield notebook
        notebook.wait_for_widgets()
    finally:
        notebook.page.context.close()
    # ipywidgets logs this of a widget that is only late, and none is missing now.
    problems = [text for text in notebook.problems if "widget model not found" not in text]
    assert not problems, "\n".join(problems)


@pytest.fixture
def sitting(browser, tmp_path):
    """A server from its start to its end, and a lesson open in it. Each home is one learner's."""

    @contextmanager
    def sitting(lesson=None, *, app="lab", home="home", binder=False):
        folder, env = tmp_path / home / "course", dict(AS_A_LEARNER)
        if binder:
            shutil.copytree(NOTEBOOKS, folder / "notebooks")
            env["BINDER_LAUNCH_HOST"] = "binder"
        with (
            jupyter_session.jupyter_server(
                folder, env=env, home=folder.parent, start=not binder
            ) as server,
            opened(browser, server, lesson and folder / lesson, app) as notebook,
        ):
            yield notebook

    return sitting


@pytest.fixture(scope="session")
def learners_server(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("learners")
    with jupyter_session.jupyter_server(root, env=AS_A_LEARNER) as server:
        yield server


@pytest.fixture
def course(learners_server):
    """A learner's fresh copy of the lessons."""
    return copy_lessons(Path(tempfile.mkdtemp(dir=learners_server.folder))).folder


@pytest.fixture
def working_in(browser, learners_server, course):
    """A lesson of that copy, for a journey in which the server never stops."""
    yield lambda lesson, app="lab": opened(browser, learners_server, course / lesson, app)
    learners_server.stop_kernels()


@pytest.fixture(scope="session")
def axe():
    """axe-core's serious and critical findings within the elements that a selector picks."""

    def findings(notebook, selector, only=None):
        if not notebook.page.evaluate("'axe' in window"):
            notebook.page.evaluate(Axe().axe_script)
        # Describing every element that passes would take most of the time.
        options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
        script = "async (given) => (await axe.run(...given)).violations"
        return [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in notebook.page.evaluate(script, [selector, options])
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return findings
