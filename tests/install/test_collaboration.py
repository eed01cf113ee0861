"""With jupyter-collaboration, which saves a notebook itself. Run with `pytest -m on_request`."""

import time

import pytest
from environments import ROOT, Environment
from jupyter_session import chromium, jupyter_server, open_notebook
from playwright.sync_api import expect

pytestmark = pytest.mark.on_request


def test_work_is_saved_and_no_dialog_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # it keeps a database where the server starts
    environment, folder = Environment(tmp_path), tmp_path / "course"
    environment.install(ROOT, "jupyter-collaboration")
    with (
        jupyter_server(folder, python=environment.python, start=True) as server,
        chromium() as browser,
    ):
        notebook = open_notebook(browser, server, folder / "00_start_here.ipynb")
        assert notebook.get("context.model.collaborative")
        notebook.run_all()
        for answer in ("9", "10", "20 - 9"):
            output = notebook.run("ex.first_check", f"ex.first_check.check({answer})")
            time.sleep(3)
            expect(notebook.page.get_by_role("dialog")).to_have_count(0)
        expect(output).to_contain_text("Correct.")
        assert "check(20 - 9)" in (folder / "00_start_here.ipynb").read_text("utf-8")
