"""The set-up in docs/teaching.md, on a real JupyterHub with several accounts."""

import re
import shutil
import socket
import subprocess
import time

import pytest
from environments import ROOT, Environment
from jupyter_session import Notebook, chromium, find_chromium
from own_course import example_in

pytestmark = pytest.mark.on_request

ON_LOOPBACK = """
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allowed_users = {{"ada", "bea", "cyd", "dan"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.http_timeout = 120
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    pytest.fail("the hub did not start")


def log_in(browser, port, name):
    page = browser.new_context().new_page()
    page.set_default_timeout(120_000)
    page.goto(f"http://127.0.0.1:{port}/hub/login")
    page.fill("#username_input", name)
    page.fill("#password_input", "any")
    page.click("#login_submit")
    return page


def study(browser, port, name, lesson, answer):
    page = log_in(browser, port, name)
    page.get_by_role("heading", name="00 · Start here").wait_for()
    notebook = Notebook(page)
    notebook.command("docmanager:open", path=f"metricslab-course/{lesson}.ipynb")
    page.wait_for_function(
        "lesson => { const context = window.jupyterapp.shell.currentWidget.sessionContext;"
        "return context.path.includes(lesson) && context.session?.kernel?.status === 'idle' }",
        arg=lesson,
    )
    notebook.run_all()
    return notebook.python(f"print({answer}.status)")


@pytest.mark.parametrize("is_own_course", [False, True])
def test_two_accounts_keep_separate_progress_and_are_summed_up(tmp_path, is_own_course):
    if not (shutil.which("npm") and find_chromium()):
        pytest.skip("needs npm, for the hub's proxy, and Chromium")
    environment, homes = Environment(tmp_path), tmp_path / "homes"
    environment.install(ROOT, "jupyterhub")
    subprocess.run(
        ["npm", "install", "--prefix", tmp_path, "configurable-http-proxy@4"], check=True
    )
    manual = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    (documented,) = re.findall(r"```python\n(# jupyterhub_config.py.*?)```", manual, re.DOTALL)
    if is_own_course:
        course = example_in(tmp_path / "srv")
        documented = documented.replace("start --no-launch", f"start --course {course} --no-launch")
    ports = [free_port() for _ in range(3)]
    proxy = str(tmp_path / "node_modules" / ".bin" / "configurable-http-proxy")
    settings = documented + ON_LOOPBACK.format(*ports, homes=str(homes), proxy=proxy)
    (tmp_path / "jupyterhub_config.py").write_text(settings, encoding="utf-8")
    # One learner has a module that shadows Python's, and another's lessons cannot be copied.
    for blocker in (homes / "bea" / "random.py", homes / "cyd" / "metricslab-course"):
        blocker.parent.mkdir(parents=True)
        blocker.write_text("raise SystemExit('my homework')", encoding="utf-8")

    command = [environment.python, "-m", "jupyterhub"]
    # The hub's own database code cannot read an accented path in the C locale.
    variables = environment.variables | {"LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, cwd=tmp_path, env=variables) as hub:
        try:
            wait_for(ports[1])
            with chromium() as browser:
                ada = study(browser, ports[0], "ada", "01_accuracy", "ex.poi_accuracy.check(0.75)")
                bea = study(
                    browser, ports[0], "bea", "03_precision_recall", "ex.poi_recall.check('6/9')"
                )
                if is_own_course:
                    triage = study(browser, ports[0], "dan", "triage", "ex.over_triage.check(0.6)")
                    assert triage == "correct"
                log_in(browser, ports[0], "cyd").locator("#jp-main-dock-panel").wait_for()
        finally:
            hub.terminate()
    assert (ada, bea) == ("correct", "wrong")

    for name, own, other in [
        ("ada", "poi_accuracy", "poi_recall"),
        ("bea", "poi_recall", "poi_accuracy"),
    ]:
        progress = homes / name / "metricslab-course" / "metricslab-progress.jsonl"
        assert own.encode() in progress.read_bytes()
        assert other.encode() not in progress.read_bytes()
    (gather,) = re.findall(r"```sh\n(lessons=.*?)```", manual, re.DOTALL)
    subprocess.run(["sh", "-c", gather.replace("/home/", "homes/")], cwd=tmp_path, check=False)
    summary = environment.run("metricslab", "summary", tmp_path / "handed-in")
    assert f"Learners: {3 if is_own_course else 2}" in summary
    assert (homes / "ada" / "metricslab-course" / "05_f1.ipynb").exists() != is_own_course
    assert "1  precision and recall exchanged" in summary
