"""With no network, from a home screen, and on coming back with the Back button."""

import shutil
from collections import Counter

import pytest
from browser.website.learner import ENDLESS, RIGHT, button, exercise, run, scratch, write
from playwright.sync_api import expect
from website_session import PATIENCE, saving_data, until, wait_until_stored

ALL_SHOWN = """async () => {
    for (const image of document.querySelectorAll("img[src]"))
        await Object.assign(image, { loading: "eager" }).decode();
    await document.fonts.ready;
}"""


def sent(host):
    return Counter(name for name, _ in host.sent)


def cut_off(host, page):
    """The host stops, and the browser forgets what it had only cached."""
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_after_one_visit_every_page_works_with_the_host_stopped(visit, host, site):
    host.held = "python/packages"
    page = visit(service_workers="allow").open("04_thresholds")
    page.wait_for_function("document.querySelector('#loading').value > 0.5")
    assert "service-worker.js" not in sent(host)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.release.set()
    wait_until_stored(page)
    expect(page.locator("#python")).to_contain_text("Ready offline")
    assert {n for name, n in sent(host).items() if "python/" in name or "/worker" in name} == {1}
    assert not any(name.startswith("notebooks/") for name in sent(host))

    cut_off(host, page)
    page.evaluate(ALL_SHOWN)
    for file in site.glob("*.html"):
        page.goto(host.url + file.name)
        page.evaluate(ALL_SHOWN)  # whatever fails to load is an error in the console
    page.goto(host.url)
    expect(page.get_by_role("heading", level=1)).to_contain_text("How good is your classifier")
    button(page, "Search").click()
    page.keyboard.type("calibration")
    expect(page.locator("#search a").first).to_contain_text("alibration")
    page.goto(f"{host.url}14_your_own_model.html?from=lms#wilson-interval")
    cell = scratch(page.locator(".question:has(.scratch)").last)
    expect(run(cell, "len(y), len(test_scores)")).to_have_text("(569, 171)")
    expect(page.locator("footer")).to_contain_text("works with no network")


def test_saving_data_it_waits_to_be_asked_and_an_emptied_store_is_filled_again(visit, host):
    visitor = saving_data(visit(service_workers="allow"))
    visitor.context.clock.install()
    page = visitor.open("04_thresholds")
    page.wait_for_selector(".cm-content")
    page.clock.run_for(60_000)
    assert not any("python/" in name or "worker" in name for name in sent(host))
    expect(run(exercise(page, "4.3"), RIGHT)).to_contain_text("Correct")
    wait_until_stored(page)

    # As another site on the same host name can.
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    page.goto(f"{host.url}00_start_here.html")
    expect(page.locator("footer")).not_to_contain_text("works with no network")
    expect(run(scratch(exercise(page, "0.1")), "6 * 7")).to_have_text("42")
    wait_until_stored(page)
    cut_off(host, page)
    page.goto(f"{host.url}07_curves.html")
    page.evaluate(ALL_SHOWN)


@pytest.fixture
def everyday_page(browser, tmp_path):
    """In all of Chromium, with a profile and a back-forward cache, which the other tests lack."""
    with browser.browser_type.launch_persistent_context(
        tmp_path,
        executable_path=shutil.which("chromium"),
        ignore_default_args=["--disable-back-forward-cache"],
        service_workers="block",
    ) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.pages[0]


def test_chromium_would_add_it_to_a_home_screen(everyday_page, host):
    tools = everyday_page.context.new_cdp_session(everyday_page)
    everyday_page.goto(f"{host.url}licences.txt")
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    everyday_page.goto(f"{host.url}glossary.html")
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert tools.send("Page.getAppManifest")["manifest"]["startUrl"] == host.url


def test_python_ends_when_its_page_is_left_and_comes_back_with_it(everyday_page, host):
    page = everyday_page
    page.goto(f"{host.url}00_start_here.html")
    cell = scratch(exercise(page, "0.1"))
    write(cell, ENDLESS)
    button(cell, "Run").click()
    button(cell, "Stop").wait_for()
    page.evaluate("window.isTheSamePage = true")
    page.goto(f"{host.url}glossary.html")
    tools = page.context.new_cdp_session(page)
    until(
        lambda: not tools.send("Target.getTargets", {"filter": [{"type": "worker"}]})["targetInfos"]
    )
    page.evaluate("history.back()")
    page.wait_for_function("window.isTheSamePage")
    button(cell, "Stop").click()  # which shows only while a new Python runs the cell again
    expect(cell).to_contain_text("Stopped.")
