"""One build of the website for all these journeys. METRICSLAB_SITE names one to use instead."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from website_session import LAPTOP, Visitor, served

HERE = Path(__file__).parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents and not item.get_closest_marker("on_request"):
            item.add_marker(pytest.mark.journey)


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder  # the workers' own
    script = HERE.parents[2] / "scripts" / "build_website.py"

    def built_once(name, *options):
        with FileLock(folder / f"{name}.lock"):
            if not (folder / name).exists():
                subprocess.run([sys.executable, script, name, *options], cwd=folder, check=True)
        return folder / name

    return built_once


@pytest.fixture(scope="session")
def site(built_once):
    return Path(os.environ.get("METRICSLAB_SITE") or built_once("my site"))


@pytest.fixture
def host(site):
    with served(site) as host:
        yield host


@pytest.fixture
def visit(browser, host):
    """A new visitor. The test fails on an error in the page, or a request that leaves the site."""
    visitors = []

    def visit(size=LAPTOP, **options):
        visitors.append(Visitor(browser, host, size, **options))
        return visitors[-1]

    yield visit
    problems = [problem for visitor in visitors for problem in visitor.problems]
    for visitor in visitors:
        visitor.context.close()
    assert [p for p in problems if not (host.has_refused and "404" in p)] == []
