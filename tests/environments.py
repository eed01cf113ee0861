"""Clean virtual environments outside the checkout, for the tests that install the course."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from notebook_checks import verdicts
from own_course import dangling_links, example_in

ROOT = Path(__file__).resolve().parents[1]

# Every kernel starts with this, so a lesson that reached for the network would fail.
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        if "127.0.0.1" not in str(arguments) and "localhost" not in str(arguments):
            raise RuntimeError("a lesson used the network")
sys.addaudithook(refuse)
"""


class Environment:
    """Its paths have spaces and accents, and its locale is plain C."""

    def __init__(self, parent, version=None):
        base = shutil.which(f"python{version}") if version else sys.executable
        if not base:
            pytest.skip(f"there is no python{version} on PATH")
        self.home = parent / "cours d'été"
        subprocess.run([base, "-m", "venv", self.home / "env"], check=True)
        self.scripts = self.home / "env" / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.scripts / "python"
        startup = self.home / "ipython" / "profile_default" / "startup"
        startup.mkdir(parents=True)
        (startup / "no_network.py").write_text(NO_NETWORK, encoding="utf-8")
        hidden = ("METRICSLAB", "MPLBACKEND", "PYTHON", "LANG", "LC_")
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(hidden)} | {
            "PATH": f"{self.scripts}{os.pathsep}{os.environ['PATH']}",
            "IPYTHONDIR": str(self.home / "ipython"),
            "JUPYTER_DATA_DIR": str(self.home / "jupyter"),
            "LC_ALL": "C",
        }

    def run(self, module, *arguments, cwd=None):
        result = subprocess.run(
            [self.python, "-m", module, *arguments],
            cwd=cwd or self.home,
            env=self.variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
        return result.stdout + result.stderr if module == "repo2docker" else result.stdout

    def install(self, *requirements, cwd=None):
        self.run("pip", "install", "--quiet", "--no-compile", *requirements, cwd=cwd)

    def versions(self):
        return {
            p["name"]: p["version"] for p in json.loads(self.run("pip", "list", "--format=json"))
        }

    def take_the_course(self, lessons):
        """`start`, then run these lessons solved, and see each exercise answered correctly."""
        self.run("metricslab", "start", "--no-launch")
        folder = self.home / "metricslab-course" / "solutions"
        notebooks = [
            "../practice.ipynb",
            "../checkpoints.ipynb",
            *(f"{lesson.name}.ipynb" for lesson in lessons),
        ]
        self.run("nbconvert", "--execute", "--inplace", *notebooks, cwd=folder)
        for lesson in lessons:
            solved = nbformat.read(folder / lesson.file, as_version=4)
            assert verdicts(solved) == ["Correct."] * len(lesson.exercises)
        assert not [n for n in notebooks if b'"name": "stderr"' in (folder / n).read_bytes()]

    def take_the_example(self):
        """An instructor's week with the example course, from `start` to the summary."""
        course = ["--course", example_in(self.home / "two weeks")]
        self.run("metricslab", "start", "class/ada", *course, "--no-launch")
        folder = self.home / "class" / "ada"
        assert dangling_links(folder) == []
        own = nbformat.read(folder / "triage.ipynb", as_version=4)
        for cell in own.cells:
            cell.source = cell.source.replace("answer = ...", "answer = 12 / 1000")
        nbformat.write(own, folder / "triage.ipynb")
        notebooks = ["triage", "practice", "checkpoints", "solutions/triage"]
        self.run(
            "nbconvert", "--execute", "--inplace", *(f"{n}.ipynb" for n in notebooks), cwd=folder
        )
        solved = nbformat.read(folder / "solutions" / "triage.ipynb", as_version=4)
        assert verdicts(solved) == ["Correct."] * 3
        assert "tried: under_triage" in self.run("metricslab", "progress", folder)
        self.run("metricslab", "quiz", "triage", *course, "--output", "sheet.html")
        assert b"rate of under-triage" in (self.home / "sheet.html").read_bytes()
        summary = self.run("metricslab", "summary", "class", *course, "--lessons", "triage")
        assert "1  under-triage as a share of all patients" in summary


def clone(parent):
    """The last commit, as a learner would get it."""
    subprocess.run(["git", "clone", "--quiet", ROOT, parent / "the clone"], check=True)
    return parent / "the clone"
