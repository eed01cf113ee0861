"""The site is changed and built again, over a learner's stored work and open tabs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser.website.learner import (
    ENDLESS,
    RIGHT,
    VERDICT,
    answer,
    button,
    code_in,
    download,
    events,
    exercise,
    run,
    scratch,
    write,
)
from playwright.sync_api import expect
from website_session import saving_data, until, wait_for_python, wait_until_stored

ROOT = Path(__file__).parents[3]
CHANGES = {
    "notebooks/source/01_accuracy.py": ("\n# ## ", "\n# Zebras are new.\n#\n# ## "),
    "notebooks/source/13_fairness.py": ("# Replace these", "# New.\n# Replace these"),
    "notebooks/source/14_your_own_model.py": ('name="wilson-interval"', ""),
    "notebooks/source/04_thresholds.py": ("def predict(scores", "# New.\ndef predict(scores"),
    "metricslab/exercises/thresholds/__init__.py": (
        "\nfrom metricslab",
        "\n# New.\nfrom metricslab",
    ),
}


@pytest.fixture
def site(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


def build_again(site, scratch):
    for name in ("metricslab", "notebooks", "scripts", "website"):
        shutil.copytree(ROOT / name, scratch / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, scratch)
    for name, (old, new) in CHANGES.items():
        text = (scratch / name).read_text("utf-8")
        assert old in text
        (scratch / name).write_text(text.replace(old, new, 1), "utf-8")
    command = [sys.executable, "scripts/build_website.py", site]
    subprocess.run(command, cwd=scratch, env=os.environ | {"PYTHONPATH": str(scratch)}, check=True)


def without_digests(page):
    return re.sub(
        r'(?<=\?)\w{10}"|"edition": "\w+"|packages-\w+\.zip", "bytes": \d+',
        "",
        page.read_text("utf-8"),
    )


def search_for_zebras(page):
    button(page, "Search").click()
    page.keyboard.type("zebras")
    return page.locator("#search")


def stored_files(page):
    return page.evaluate("""async () => {
        const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        return (await Promise.all(stores.map((one) => one.keys()))).flat().map(({ url }) => url);
    }""")


def is_updating(page):
    return page.evaluate("async () => Boolean((await navigator.serviceWorker.ready).installing)")


def with_the_site_stored(visitor):
    tab = visitor.open("04_thresholds")
    expect(run(exercise(tab, "4.3"), RIGHT)).to_contain_text("Correct")
    wait_until_stored(tab)
    return tab


def waits_until_python_is_needed(tab, host):
    """For a learner who saves data."""
    host.sent.clear()
    tab.goto(f"{host.url}01_accuracy.html")
    until(lambda: is_updating(tab))
    expect(search_for_zebras(tab)).to_contain_text("Nothing in the course matches")
    tab.keyboard.press("Escape")
    assert {name for name, _ in host.sent} == {"service-worker.js"}
    expect(run(scratch(tab.locator(".question:has(.scratch)").first), "6 * 7")).to_have_text("42")
    expect(tab.get_by_text("The course has been updated")).to_be_visible()


def arrives_whole(old_tab, host, site, old_site):
    """For a learner who never closes one tab. At first, the host is part-way through the deploy."""
    late = site / "primer.html"
    new = late.read_bytes()
    shutil.copy(old_site / late.name, late)
    host.sent.clear()
    tab = old_tab.context.new_page()
    tab.goto(f"{host.url}01_accuracy.html")
    until(lambda: late.name in dict(host.sent) and not is_updating(tab))
    tab.reload()
    wait_until_stored(tab)
    expect(tab.locator("main")).not_to_contain_text("Zebras")

    late.write_bytes(new)
    old_tab.context.set_offline(True)
    old_tab.context.set_offline(False)
    expect(old_tab.get_by_text("The course has been updated")).to_be_visible()
    fetched = [name for name, _ in host.sent]
    assert fetched.count("01_accuracy.html") == 1
    assert not [name for name in fetched if re.search("wasm|stdlib|/worker|editor|fonts", name)]

    host.stop()
    tab.reload()
    expect(search_for_zebras(tab)).to_contain_text("Zebras are new")
    expect(search_for_zebras(old_tab)).to_contain_text("Nothing in the course matches")
    old_tab.keyboard.press("Escape")
    (old_python,) = old_site.glob("python/packages-*")
    assert old_tab.evaluate(f"fetch('python/{old_python.name}').then(({{ ok }}) => ok)")

    tab.close()
    button(old_tab, "Reload").click()
    expect(exercise(old_tab, "4.3").locator(VERDICT)).to_contain_text("Correct")
    expect(code_in(exercise(old_tab, "4.3"))).to_contain_text("int(s >= threshold)")
    wait_until_stored(old_tab)
    until(lambda: not any(old_python.name in url for url in stored_files(old_tab)))


def test_nothing_is_lost_or_mismatched(visit, site, host, tmp_path):
    old_tab = with_the_site_stored(visit(service_workers="allow"))
    frugal = saving_data(visit(service_workers="allow"))
    frugal_tab = with_the_site_stored(frugal)
    frugal_tab.goto(f"{host.url}glossary.html")
    old_site = shutil.copytree(site, tmp_path / "old site")

    learner = visit()
    gap = learner.open("13_fairness").locator("#gap-interval")
    own_result = run(gap, "ml.difference_interval(1, 2, 3, 4)").inner_text()
    run(learner.open("14_your_own_model").locator("#wilson-interval"), "ml.wilson_interval(3, 4)")
    page = learner.open("04_thresholds")
    expect(run(exercise(page, "4.3"), RIGHT)).to_contain_text("Correct")
    wait_for_python(page)
    stored = learner.context.storage_state()
    waiting = saving_data(visit()).open("04_thresholds")

    (site / "notebooks" / "mine.ipynb").write_text("An instructor's own.")
    old_python = set((site / "python").iterdir())
    build_again(site, tmp_path / "source")
    assert (site / "notebooks" / "mine.ipynb").exists()
    for name in ("which-metric.html", "16_labels.html", "practice.html"):
        assert without_digests(site / name) == without_digests(old_site / name)
    assert not old_python <= set((site / "python").iterdir())

    # A tab that had no Python yet finds its files gone, and moves to the new site by itself.
    answer(exercise(waiting, "4.1"), "0.3 + 0.05")
    expect(exercise(waiting, "4.1").locator(VERDICT)).to_contain_text("Correct", timeout=90_000)
    expect(code_in(exercise(waiting, "4.3"))).to_contain_text("# New.")

    # One that had Python can start it again, even with an empty cache.
    learner.context.new_cdp_session(page).send("Network.clearBrowserCache")
    cell = scratch(exercise(page, "4.2"))
    write(cell, ENDLESS)
    button(cell, "Run").click()
    button(cell, "Stop").click()
    expect(run(cell, "6 * 7")).to_have_text("42")

    # Beside a tab of the new site, it settles.
    newer = learner.open("04_thresholds")
    expect(newer.get_by_text("This uses your predict().")).to_be_visible()
    expect(answer(exercise(page, "4.2"), "6")).to_contain_text("Correct")
    expect(exercise(newer, "4.2").locator(VERDICT)).to_contain_text("Correct")

    tomorrow = visit(storage_state=stored)
    page = tomorrow.open("04_thresholds")
    expect(code_in(exercise(page, "4.3"))).to_contain_text("int(s >= threshold)")
    expect(exercise(page, "4.3").locator(VERDICT)).to_contain_text("Correct")
    expect(page.get_by_text("This uses your predict().")).to_be_visible()
    expect(page.locator(".is-stale")).to_have_count(0)
    assert events(download(page, tmp_path)) == [("write_predict", "correct")]
    gap = tomorrow.open("13_fairness").locator("#gap-interval")
    expect(code_in(gap)).to_have_text("ml.difference_interval(1, 2, 3, 4)")
    expect(gap.locator(".output")).to_have_text(own_result)
    page = tomorrow.open("14_your_own_model")
    expect(page.locator(".leftovers")).to_contain_text("ml.wilson_interval(3, 4)")

    for tab in tomorrow.context.pages:  # or its last request might be taken for the next tab's
        wait_for_python(tab)
    for other in (learner, waiting, tomorrow):
        other.context.close()
    waits_until_python_is_needed(frugal_tab, host)
    frugal.context.close()
    arrives_whole(old_tab, host, site, old_site)
