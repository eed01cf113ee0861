"""An instructor's site: two of our lessons and one of their own, beside the full site."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from browser.jupyter_steps import restore, wait_until_saved
from browser.website.learner import VERDICT, answer, button, download, exercise, upload
from browser.website.links import dead_links
from playwright.sync_api import expect
from website_session import PHONE, served, wait_for_python, wait_until_stored

ROOT = Path(__file__).parents[3]
TITLE = """</title><img src=x onerror="alert(1)"> $5 *or* $6 & {{ a_very_long_word_indeed }} 😀"""
PART, LESSON = "Week <b>1</b>", "Triage <i>$1</i> [or] $2"
ANY_COURSE_HAS = {"index", "glossary", "progress", "notebooks", "report", "which-metric", "sheet"}
WITH_LIBRARIES = """
# %%
from matplotlib import pyplot
from sklearn.metrics import recall_score

print("Caught:", recall_score([1, 1, 1, 1], [1, 1, 1, 0]))
pyplot.bar(["missed"], [int(ex.MISSED)]);
"""


def with_triage(folder, plan, code="", prose=""):
    """A course file, and the example's lesson in a folder that is not beside it."""
    triage = shutil.copytree(ROOT / "examples/two_weeks/triage", folder / "own lessons/triage")
    for name, more in {"__init__.py": code, "lesson.py": prose}.items():
        (triage / name).write_text((triage / name).read_text("utf-8") + more, "utf-8")
    (folder / "plans").mkdir()
    (folder / "plans/mine.toml").write_text(plan, "utf-8")
    return folder / "plans/mine.toml", triage


def plan_of(*ours):
    lessons = [*ours, "../own lessons/triage"]
    return f"title = '{TITLE}'\n[[part]]\ntitle = '{PART}'\nlessons = {lessons}\n"


@pytest.fixture(scope="session")
def short(built_once, tmp_path_factory):
    reads = "\nfrom pathlib import Path\nMISSED = Path(__file__).with_name('n.csv').read_text()\n"
    plan = plan_of("base_rates", "accuracy")
    file, triage = with_triage(tmp_path_factory.mktemp("course"), plan, reads, WITH_LIBRARIES)
    (triage / "n.csv").write_text("12")
    declared = triage / "lesson.toml"
    declared.write_text(declared.read_text().replace('"Triage"', f'"{LESSON}"'))
    return built_once("short site", "--course", file)


@pytest.fixture
def host(short, site, tmp_path):
    (tmp_path / "host").mkdir()
    (tmp_path / "host/short").symlink_to(short)
    (tmp_path / "host/full").symlink_to(site)
    with served(tmp_path / "host") as host:
        yield host


def links_in(element):
    return element.locator("a").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")


def test_it_has_only_the_courses_pages_and_no_dead_link(short):
    given = {"06_base_rates", "01_accuracy", "triage", "practice", "checkpoints"}
    assert {path.stem for path in short.glob("*.html")} == given | ANY_COURSE_HAS
    assert {path.stem for path in short.glob("notebooks/*.ipynb")} == given | {"glossary"}
    assert dead_links(short) == []
    assert "(lesson 05 of the full course)" in (short / "sheet.html").read_text("utf-8")


def test_titles_stay_text_and_fit_a_phone(visit, host, short, axe):
    host.held = "python/"
    assert json.loads((short / "manifest.json").read_bytes())["name"] == TITLE
    visitor = visit(PHONE)
    for name, heading in {"triage": LESSON, "index": TITLE}.items():
        page = visitor.open(f"short/{name}")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert page.title().endswith(TITLE)
        expect(page.locator('[property="og:site_name"]')).to_have_attribute("content", TITLE)
        expect(page.locator('[property="og:title"]')).to_have_attribute("content", heading)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert axe(SimpleNamespace(page=page), "html") == []
    expect(page.locator("main h3").first).to_have_text(PART)
    expect(page.locator("ol.cards b")).to_contain_text(["Base rates", "Accuracy", LESSON])
    expect(page.get_by_role("link", name="See the 3 lessons")).to_be_visible()
    button(page, "Search").click()
    for query, found in {"trauma team": LESSON, "onerror": TITLE}.items():
        page.get_by_label("Search the course").fill(query)
        expect(page.locator("#search a").first).to_contain_text(found)


def test_an_own_lesson_is_marked_ticked_drilled_and_in_progress(visit, host, short):
    host.held = "python/"
    visitor = visit()
    page = visitor.open("short/triage")
    expect(page.locator("main")).to_contain_text("Caught: 0.75")
    expect(page.locator("main figure img")).to_have_count(1)
    expect(answer(exercise(page, "T.1"), "0.012")).to_contain_text("12 out of all 1000 patients")
    expect(answer(exercise(page, "T.1"), "0.15")).to_contain_text("Correct")
    expect(page.locator('#contents [aria-current="page"] .tally')).to_have_text("1/3")
    expect(page.locator("#contents .continue b")).to_have_text("Continue")
    expect(page.locator("#contents .continue")).to_have_attribute("href", "triage.html")
    host.release.set()
    expect(answer(exercise(page, "T.2"), "1 - 68 / 170")).to_contain_text("Correct")

    page = visitor.open("short/practice")
    drill = page.locator("#drill-triage")
    wait_for_python(page)
    button(drill, "Next question").click()
    wait_for_python(page)
    page.reload()
    _, severe, called = map(int, re.findall(r"\d+", drill.inner_text())[:3])
    expect(answer(drill, f"1 - {called}/{severe}")).to_contain_text("Correct")
    progress = page.locator(".metricslab-progress")
    for words in (TITLE, LESSON, "2 of 3 solved", "1 solved, of 1 tried"):
        expect(progress).to_contain_text(words)
    expect(progress).not_to_contain_text("Thresholds")
    assert dead_links(short, links_in(progress)) == []


def test_a_report_links_only_to_lessons_that_are_given(visit, short):
    page = visit().open("short/report")
    rows = "truth,predicted\n" + "1,1\n" * 2 + "1,0\n" * 3 + "0,0\n" * 95
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    page.locator(".drop input").set_input_files(file)
    report = page.locator(".metricslab-report")
    expect(report).to_contain_text("lesson 11 of the full course", timeout=90_000)
    assert "06_base_rates.html" in links_in(report)
    assert dead_links(short, links_in(report)) == []


def test_a_checkpoint_has_the_courses_questions_wherever_they_were_answered(visit, short):
    visitor = visit()
    page = visitor.open("full/checkpoints")
    form = page.locator("#checkpoint-2-after")
    button(form, "Start").click()
    form.get_by_label("Your answer", exact=True).fill("0.987")
    button(form, "Next").click()
    expect(form).to_contain_text("Question 2 of 12")
    page.close()

    page = visitor.open("short/checkpoints")
    expect(page.locator("main h3")).to_have_text([f"Before {PART}", f"After {PART}"])
    form = page.locator("#checkpoint-1-after")
    for number in (1, 2, 3, 4):
        expect(form).to_contain_text(f"Question {number} of 4", timeout=90_000)
        if number == 3:
            expect(form.get_by_label("Your answer", exact=True)).to_have_value("0.987")
        button(form, "Next").click()
    button(form, "Finish and see the marks").click()
    expect(form).to_contain_text("0 of 4 right")
    assert dead_links(short, links_in(form)) == []


def test_two_sites_on_a_host_and_a_move_between_them_lose_nothing(visit, host, tmp_path):
    visitor = visit(service_workers="allow")
    page = visitor.open("short/triage")
    expect(answer(exercise(page, "T.1"), "12 / 80")).to_contain_text("Correct")
    wait_until_stored(page)
    page.goto(f"{host.url}full/04_thresholds.html")
    page.get_by_label("in your own words").fill("Lower it.")
    expect(answer(exercise(page, "4.1"), "35%")).to_contain_text("Correct")
    wait_until_stored(page)
    page.goto(f"{host.url}full/progress.html")
    expect(page.locator(".leftovers")).to_contain_text("12 / 80")
    file = download(page, tmp_path)

    elsewhere = visit().open("short/progress")
    expect(upload(elsewhere, file.read_bytes())).to_contain_text("Records added: 2")
    expect(elsewhere.locator(".leftovers")).to_contain_text("Lower it.")
    again = download(elsewhere, tmp_path / "again").read_text("utf-8")
    assert again.replace(',"earlier":[]', "") == file.read_text("utf-8")
    elsewhere.close()

    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{host.url}short/triage.html")
    expect(exercise(page, "T.1").locator(VERDICT)).to_contain_text("Correct")
    expect(answer(exercise(page, "T.2"), "1 - 68 / 170")).to_contain_text("Correct")


def test_the_notebooks_page_gives_the_course_and_work_goes_both_ways(visit, sitting, tmp_path):
    visitor, home = visit(), tmp_path / "home"
    page = visitor.open("short/notebooks")
    with page.expect_download() as started:
        page.get_by_role("link", name="this course").click()
    started.value.save_as(home / started.value.suggested_filename)
    _install, unpack, start = page.locator("ol pre").inner_text().splitlines()
    for command in (unpack, f"{start} --no-launch"):
        subprocess.run([sys.executable, *shlex.split(command)[1:]], cwd=home, check=True)
    shutil.rmtree(home / "course")
    (home / "metricslab-course").rename(home / "course")
    page = visitor.open("short/triage")
    expect(answer(exercise(page, "T.1"), "0.15")).to_contain_text("Correct")

    with sitting("triage.ipynb") as notebook:
        restore(notebook, download(page, tmp_path))
        expect(notebook.page.get_by_text("Your work is back")).to_be_visible()
        notebook.page.wait_for_function(
            "jupyterapp.shell.currentWidget.model.toString().includes('answer = 0.15')"
        )
        notebook.run_all()
        expect(notebook.cell("ex.under_triage")).to_contain_text("Correct.")
        notebook.run("ex.over_triage", "answer = 102 / 170\nex.over_triage.check(answer)")
        wait_until_saved(notebook)
        with notebook.page.expect_download() as started:
            button(notebook.page, "Download my work").click()
        file = started.value.path().read_bytes()

    page = visit().open("short/triage")
    expect(upload(page, file)).to_contain_text("Your code and writing are in their lessons")
    expect(exercise(page, "T.2").get_by_label("Your answer")).to_have_value("102 / 170")
    expect(page.locator(".solved:visible")).to_have_count(2)
    expect(page.locator(".leftovers")).to_be_hidden()


def build(folder, file):
    command = [sys.executable, ROOT / "scripts/build_website.py", folder, "--course", file]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_one_lesson_with_no_prose_or_practice_is_a_course(visit, tmp_path):
    file, triage = with_triage(tmp_path, plan_of(), "over_triage.id = 'two words'\n")
    for name in ("lesson.py", "practice.py"):
        (triage / name).unlink()
    declared = triage / "lesson.toml"
    declared.write_text(re.sub("question = .*", "", declared.read_text()))
    assert build(site := tmp_path / "host/one", file).stderr == ""
    assert {path.stem for path in site.glob("*.html")} == {"triage", *ANY_COURSE_HAS}
    assert dead_links(site) == []

    page = visit().open("one/index")
    page.locator("ol.cards a").click()
    answer(exercise(page, "T.1"), "0.15")
    answer(exercise(page, "T.2"), "0.6")
    page.get_by_label("rise").check()
    button(exercise(page, "T.3"), "Check").click()
    expect(page.locator("#contents .tally")).to_have_text("✓")
    page.get_by_role("link", name="You have finished the course").click()
    expect(page.locator("main")).to_contain_text("You have solved every exercise.", timeout=90_000)


@pytest.mark.parametrize(
    ("code", "prose", "place", "fault"),
    [
        ("1 / 0\n", "", "__init__.py", "ZeroDivisionError"),
        ("", "\n# %%\ndisplay(1)\n", "lesson.py", "on the website, this cell stops with NameError"),
        ("from scipy import stats; stats.norm()\n", "", "__init__.py", "This needs SciPy"),
    ],
    ids=["anywhere", "outside a notebook", "in a browser"],
)
def test_a_fault_names_its_place_and_changes_nothing(tmp_path, code, prose, place, fault):
    file, triage = with_triage(tmp_path, plan_of(), code, prose)
    earlier = tmp_path / "site/assets/search.json"
    earlier.parent.mkdir(parents=True)
    earlier.write_text("[]")
    done = build(tmp_path / "site", file)
    (message,) = done.stderr.splitlines()
    last_line = len((triage / place).read_text("utf-8").splitlines())
    assert f"{Path('own lessons/triage', place)}, line {last_line}: " in message
    assert fault in message
    assert done.returncode == 1
    assert [path.read_text() for path in (tmp_path / "site").rglob("*.*")] == ["[]"]
