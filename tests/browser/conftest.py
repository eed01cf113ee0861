"""One Chromium, and one Jupyter server for all but the journeys. Each test is marked `browser`.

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
from lesson_source import NOTEBOOKS
from playwright.sync_api import expect

HERE = Path(__file__).parent
expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if "server" in item.fixturenames:
                item.add_marker(pytest.mark.xdist_group("browser"))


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


@pytest.fixture
def sitting(browser, tmp_path):
    """A server from its start to its end, and a lesson open in it. Each home is one learner's."""

    @contextmanager
    def sitting(lesson=None, *, app="lab", home="home", binder=False):
        folder, env = tmp_path / home / "course", {"METRICSLAB_PROGRESS": "", "MPLBACKEND": ""}
        if binder:
            shutil.copytree(NOTEBOOKS, folder / "notebooks")
            env["BINDER_LAUNCH_HOST"] = "binder"
        with jupyter_session.jupyter_server(
            folder, env=env, home=folder.parent, start=not binder
        ) as server:
            notebook = jupyter_session.open_notebook(
                browser, server, lesson and folder / lesson, app=app
            )
            try:
                yield notebook
                notebook.wait_for_widgets()
            finally:
                notebook.page.context.close()
            # ipywidgets logs this of a widget that is only late, and none is missing now.
            problems = [text for text in notebook.problems if "widget model not found" not in text]
            assert not problems, "\n".join(problems)

    return sitting


@pytest.fixture(scope="session")
def axe():
    """axe-core's serious and critical findings within the elements that a selector picks."""

    def findings(notebook, selector):
        if not notebook.page.evaluate("'axe' in window"):
            notebook.page.evaluate(Axe().axe_script)
        results = notebook.page.evaluate("selector => axe.run(selector)", selector)
        return [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in results["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return findings
