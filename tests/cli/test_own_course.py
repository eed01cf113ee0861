"""An instructor's course file and lesson, from `start` to the learner's progress."""

import json
import os
import re
import shutil

import nbformat
import pytest
from markdown_it import MarkdownIt
from notebook_checks import verdicts
from own_course import (
    EXAMPLE,
    dangling_links,
    example_in,
    follow_the_manual,
    printed,
    prose,
    start,
)

from metricslab.authoring import NOTEBOOKS
from metricslab.cli import main
from metricslab.exercises import COURSE

pytestmark = pytest.mark.xdist_group("own_course")
GIVEN = [
    "00_start_here",
    "01_accuracy",
    "02_confusion_matrix",
    "03_precision_recall",
    "04_thresholds",
    "06_base_rates",
    "triage",
]


@pytest.fixture(autouse=True)
def progress_beside_the_lessons(progress_file, monkeypatch, tmp_path):
    monkeypatch.delenv("METRICSLAB_PROGRESS")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """The instructor's files are gone, as a download may be."""
    home = tmp_path_factory.mktemp("started")
    assert start(home / "lessons", example_in(home / "mine")) == 0
    shutil.rmtree(home / "mine")
    return home / "lessons"


@pytest.fixture
def lessons(started, tmp_path):
    return shutil.copytree(started, tmp_path / "lessons")


def course_of(tmp_path, *parts, title="Short"):
    tables = (f'[[part]]\ntitle = "Week {n}"\nlessons = {one}' for n, one in enumerate(parts, 1))
    file = tmp_path / "course.toml"
    file.write_text("\n".join([f"title = '{title}'", *tables]), encoding="utf-8")
    return file


def names(folder):
    return sorted(path.stem for path in folder.glob("*.ipynb"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def replace_in(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_only_its_lessons_are_given_and_the_folder_remembers(lessons):
    (lessons / "triage.ipynb").unlink()
    assert start(lessons) == 0
    assert names(lessons) == sorted([*GIVEN, "checkpoints", "glossary", "practice", "primer"])
    assert names(lessons / "solutions") == sorted([*GIVEN, "primer"])


def test_next_follows_the_file_and_no_link_dangles(started):
    onward = [
        re.search(r"Next:\*\* \[.*\]\((\w+)", prose(started / f"{n}.ipynb"))[1] for n in GIVEN
    ]
    assert onward == [*GIVEN[1:], "practice"]
    assert "That completes Week 1." in prose(started / "03_precision_recall.ipynb")
    assert "Lesson 09 of the full course shows" in prose(started / "04_thresholds.ipynb")
    assert "| [Triage](triage.ipynb) | Does the rule" in prose(started / "00_start_here.ipynb")
    assert not [one for one in started.glob("*.ipynb") if re.search(r"Part I+\b", prose(one))]
    assert dangling_links(started) == []


def test_solved_copies_keep_their_outputs(started):
    for name, exercises in [("04_thresholds", 8), ("triage", 3)]:
        solved = nbformat.read(started / "solutions" / f"{name}.ipynb", as_version=4)
        assert verdicts(solved) == ["Correct."] * exercises
    assert "0.15" not in (started / "triage.ipynb").read_text(encoding="utf-8")


@pytest.mark.journey
@pytest.mark.parametrize("topic", COURSE.by_topic)
def test_any_lesson_can_stand_alone(tmp_path, topic):
    assert start(tmp_path / "one", course_of(tmp_path, [topic])) == 0
    assert dangling_links(tmp_path / "one") == []
    assert not re.search(r"\[\[[a-z]", "".join(map(prose, (tmp_path / "one").rglob("*.ipynb"))))
    assert main(["progress", str(tmp_path / "one")]) == 0
    if (page := tmp_path / "one" / "practice.ipynb").exists():
        assert f'practice(\\"{topic}\\", seed=1)' in page.read_text(encoding="utf-8")


@pytest.mark.journey
def test_a_copy_of_our_own_file_gives_our_notebooks(tmp_path):
    assert start(tmp_path / "all", shutil.copy(COURSE.file, tmp_path)) == 0
    for path in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]:
        assert (tmp_path / "all" / path.relative_to(NOTEBOOKS)).read_bytes() == path.read_bytes()


def test_a_report_links_only_to_lessons_that_are_there(lessons):
    code = """
import metricslab as ml
print(ml.report([1] * 3 + [0] * 200, [1, 1, 0] + [0] * 200)._repr_html_())"""
    page = printed(lessons, code)
    assert "lesson 11 of the full course" in page
    assert all((lessons / name).exists() for name in re.findall(r'href="(.*?)"', page))


def test_the_manuals_walk(tmp_path):
    assert start(tmp_path / "lessons", follow_the_manual(tmp_path / "mine")) == 0
    cells = nbformat.read(tmp_path / "lessons" / "triage.ipynb", as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert code.endswith("answer = ...\nex.under_triage.check(answer)")
    said = printed(tmp_path / "lessons", f"{code}\nprint(ex.under_triage.check(0.012))")
    assert "That is out of everyone." in said


def test_an_own_lesson_is_in_progress_with_its_mistakes_and_their_drill(lessons, capsys):
    code = """
from metricslab.exercises import triage as ex
ex.under_triage.check("12/1000"), ex.under_triage.check(0.012), ex.over_triage.check("60%")
print(progress())"""
    said = printed(lessons, code)
    assert "Triage: 1 of 3 solved\n    solved: over_triage\n    tried: under_triage" in said
    assert 'share of all patients (2 times): practise it, with `drill("triage")`' in said
    assert "Next: exercise T.3, in `triage.ipynb`." in said
    assert "F1" not in said
    assert main(["progress", str(lessons)]) == 0
    assert said.strip() in capsys.readouterr().out
    asked = printed(lessons, "for _ in range(20): print(practice().question)")
    assert asked.count("rate of under-triage") == 20


def test_nobody_is_asked_about_a_lesson_that_they_were_not_given(lessons):
    code = """
print(*{practice(seed=n).id.split("/")[1] for n in range(600)})
try: drill("f1")
except ValueError as refusal: print(refusal)"""
    drawn, refusal = printed(lessons, code).split("\n", 1)
    topics = [name.lstrip("0123456789_") for name in [*GIVEN[:-1], "primer"]]
    ours = {kind for topic in topics for kind in COURSE.by_topic[topic].kinds}
    assert set(drawn.split()) == {*ours, "triage.under_triage"}
    assert refusal.startswith("There is no practice on 'f1'")


def test_a_parts_checkpoint_has_its_lessons_questions_and_the_marks_carry_over(lessons):
    code = 'print(checkpoint("Week 2", "before").check([0, ..., 0, ...])); print(progress())'
    said = printed(lessons, code)
    assert re.findall(r"^- (\d\d)", said, re.MULTILINE) == ["04", "06"]
    assert "Checkpoints: Week 2 before, 0 of 4\n" in said

    assert start(lessons, "full") == 0
    assert "Part I before, 0 of 2 so far, 10 questions to go" in printed(
        lessons, "print(progress())"
    )
    code = 'print(checkpoint(1, "before").check([89 / 168] + [...] * 9)); print(progress())'
    assert "Part I before, 1 of 12;" in printed(lessons, code)


def test_moving_to_the_full_course_keeps_everything(lessons):
    printed(lessons, 'catalog()["poi_tp"].check(6), catalog()["own/triage/over_triage"].check(0.6)')
    work = (lessons / "metricslab-progress.jsonl").read_bytes()
    assert start(lessons, "full") == start(lessons) == 0
    assert "(05_f1.ipynb)" in prose(lessons / "04_thresholds.ipynb").rpartition("Next:")[2]
    assert (lessons / "metricslab-progress.jsonl").read_bytes() == work
    code = "from metricslab.exercises import triage as ex\n"
    said = printed(lessons, code + "print(progress(), ex.over_triage.earlier_values())")
    assert "02 The confusion matrix: 1 of 18 solved" in said
    assert said.endswith("['0.6']\n")
    assert dangling_links(lessons) == []


def test_moving_to_a_shorter_course_deletes_nothing(tmp_path, capsys):
    assert start(tmp_path / "c") == start(tmp_path / "c", course_of(tmp_path, [3, "04"])) == 0
    assert "not in this course, and are kept: 00_start_here.ipynb" in capsys.readouterr().out
    assert names(tmp_path / "c") == names(NOTEBOOKS)


def test_our_ids_labels_and_very_exercises_in_an_own_lesson_count_for_nothing(tmp_path):
    (own := tmp_path / "mine").mkdir()
    (own / "lesson.toml").write_text(
        'title = "Mine"\n[misconceptions.precision_recall_exchanged]\n'
        'label = "precision and recall exchanged"\nremedy = "Mine."'
    )
    (own / "__init__.py").write_text(
        "from metricslab.exercises.precision_recall import poi_precision\n"
        "EXERCISES = [poi_precision]"
    )
    (own / "practice.py").write_text(
        "from metricslab.exercises.precision_recall.practice import recall"
    )
    assert start(tmp_path / "c", course_of(tmp_path, ["precision_recall", "./mine"])) == 0
    code = """
from metricslab.exercises import mine, precision_recall
mine.poi_precision.check("6/8"), mine.poi_precision.check("6/(6+2)")
print(practice("mine").id.rpartition("/")[0], precision_recall.poi_precision.id)
print(progress())"""
    said = printed(tmp_path / "c", code)
    assert said.startswith("practice/mine.recall poi_precision\n")
    assert "03 Precision and recall: 0 of 16 solved\nMine: 0 of 1 solved\n    tried" in said
    assert "precision and recall exchanged (mine) (2 times)" in said
    assert start(tmp_path / "c", "full") == 0
    assert "tried:" not in printed(tmp_path / "c", "print(progress())")


def test_reading_a_hand_in_loads_none_of_its_code(lessons, tmp_path):
    printed(lessons, 'catalog()["own/triage/over_triage"].check(0.6); practice("triage").check(9)')
    for file in (lessons / ".course" / "triage").glob("*.py"):
        file.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    commands = [["progress"], ["summary", "."], ["quiz", "3"], ["start", ".", "--no-launch"]]
    said = printed(lessons, f"from metricslab.cli import main\nprint(list(map(main, {commands})))")
    assert "Triage: 1 of 3 solved" in said
    assert said.endswith("[0, 0, 0, 0]\n")
    assert not (tmp_path / "ran").exists()


def test_a_change_reaches_the_learner_and_pictures_go_with_it(lessons, tmp_path):
    course = example_in(tmp_path / "mine")
    shutil.copy(NOTEBOOKS.parent / "docs" / "summary.png", tmp_path / "mine/triage/a ward.png")
    replace_in(
        tmp_path / "mine/triage/lesson.py",
        "These counts",
        r"""![A ward](a%20ward.png) <img src="a ward.png"> $\frac{{a}}{b}$""",
    )
    replace_in(tmp_path / "mine/triage/__init__.py", "fn=12", "fn=17")
    (tmp_path / "mine/triage/practice.py").unlink()
    assert start(lessons, course) == 0
    assert "![A ward](data:image/png;base64,iVBOR" in prose(lessons / "triage.ipynb")
    assert '<img src="data:image/png;base64,iVBOR' in prose(lessons / "triage.ipynb")
    assert "{{a}}{b}" in prose(lessons / "triage.ipynb")
    assert "triage" not in (lessons / "practice.ipynb").read_text(encoding="utf-8")
    code = "from metricslab.exercises import triage\nprint(triage.under_triage.check(0.2).status)"
    assert printed(lessons, code) == "correct\n"


def test_a_copy_of_one_of_our_lessons_works_as_an_own_one(tmp_path, capsys):
    """Lesson 01 has units, functions, predictions and explorers."""
    own = shutil.copytree(COURSE.by_topic["accuracy"].folder, tmp_path / "mine")
    shutil.copy(NOTEBOOKS / "source" / "01_accuracy.py", own / "lesson.py")
    replace_in(own / "lesson.py", "import accuracy as ex", "import mine as ex")
    replace_in(own / "lesson.toml", "number = 1", "number = 21")
    assert start(tmp_path / "c", course_of(tmp_path, ["./mine"])) == 0
    solved = nbformat.read(tmp_path / "c" / "solutions" / "21_mine.ipynb", as_version=4)
    assert verdicts(solved) == ["Correct."] * 7
    assert "**Exercise 21.7**" in prose(tmp_path / "c" / "21_mine.ipynb")
    printed(tmp_path / "c", 'practice("mine.baseline", seed=1).check(0.123)')
    assert main(["summary", str(tmp_path / "c"), "--course", "course.toml", "--lessons", "21"]) == 0
    assert "21 Accuracy" in capsys.readouterr().out.partition("Practice")[2]
    assert dangling_links(tmp_path / "c") == []


def test_titles_stay_text(tmp_path):
    title = "<b>A|B</b> *x* [[next]] {{1}} $5 & $6 `c`"
    follow_the_manual(tmp_path)
    replace_in(tmp_path / "triage" / "lesson.toml", "Triage", title)
    course = course_of(tmp_path, ["start_here", "./triage"], title=title)
    replace_in(course, "Week 1", title)
    assert start(tmp_path / "c", course) == 0
    as_text = "&lt;b&gt;A|B&lt;/b&gt; *x* [[next]] {{1}} $5 &amp; $6 `c`"
    for name, times in {"00_start_here": 3, "triage": 2, "checkpoints": 3}.items():
        page = MarkdownIt().enable("table").render(prose(tmp_path / "c" / f"{name}.ipynb"))
        assert page.replace("<span>$</span>", "$").count(as_text) == times, name
    page = printed(tmp_path / "c", "print(progress()._repr_html_())")
    assert (page.count(as_text), "<b>" in page) == (2, False)


def test_a_file_as_windows_saves_it(tmp_path):
    course = follow_the_manual(tmp_path)
    replace_in(course, '"./triage"', r"'.\triage\'")
    replace_in(course, '"confusion_matrix"', '"02_confusion_matrix.ipynb"')
    for file in (course, *(tmp_path / "triage").iterdir()):
        file.write_text(file.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert start(tmp_path / "c", course) == 0
    assert {"02_confusion_matrix", "triage"} <= set(names(tmp_path / "c"))


def test_an_edited_notebook_is_marked_by_its_own_answers_until_it_is_renamed(
    lessons, tmp_path, capsys
):
    course = example_in(tmp_path / "mine")
    replace_in(lessons / "triage.ipynb", "answer = ...", "answer = 12 / 80")
    replace_in(tmp_path / "mine/triage/__init__.py", "fn=12", "fn=17")
    replace_in(tmp_path / "mine/triage/lesson.py", "| 12 |", "| 17 |")
    code = "from metricslab.exercises import triage\nprint(triage.under_triage.check(0.15).status)"
    assert start(lessons, course) == 0
    assert "yours are kept:\n  triage.ipynb\nTo get" in capsys.readouterr().out
    assert printed(lessons, code) == "correct\n"
    (lessons / "triage.ipynb").rename(lessons / "old.ipynb")
    assert start(lessons, course) == 0
    assert "| 17 |" in prose(lessons / "triage.ipynb")
    assert printed(lessons, code) == "wrong\n"


FAULTS = [
    ("triage/__init__.py", "over_triage = ", "größe = over_triage = ", "name 'over_triage', as in"),
    (
        "triage/__init__.py",
        "lambda c: c.fp / (c.tp + c.fp)",
        "0.6",
        "__init__.py, over_triage: Type",
    ),
    ("triage/practice.py", "@generator", "", "practice.py: it has no function under @generator"),
    ("triage/practice.py", "return ask", "ask", "triage.under_triage returns no question"),
    ("triage/practice.py", "random.randint(40", "Random().randint(40", "draw only from the Random"),
    ("triage/lesson.py", "These counts", "[These](practice.py)", "line 6: a link to practice.py"),
    ("triage/lesson.py", "ex.over_triage.ask()", "open('ward.csv')", "data in __init__.py"),
    (
        "triage/lesson.py",
        "ex.over_triage.ask()",
        "a = 5  # blank\nex.over_triage.check(a)",
        "line 26: this cell must end",
    ),
    (
        "course.toml",
        '"accuracy"',
        '"acuracy"',
        "part 1: there is no lesson 'acuracy'. Did you mean 'accuracy'?",
    ),
    (
        "course.toml",
        '"./triage"',
        '"triage"',
        'part 2: for a folder of your own, write "./triage".',
    ),
    ("course.toml", '"./triage"', '"./traige"', "part 2: there is no lesson.toml in"),
    ("course.toml", '"thresholds"', '"accuracy"', "part 2: accuracy is in the course already."),
    ("course.toml", "lessons =", "lesson =", "part 1: there is no setting 'lesson'."),
    ("course.toml", '"Week 2"', "2", "part 2: title must be text in quotes."),
    ("course.toml", '"Week 2"', "Week 2", "(at line 9, column 9)"),
    ("triage/lesson.toml", 'title = "Triage"', "", "lesson.toml: title is missing"),
    ("triage/lesson.toml", "title =", "number = 3\ntitle =", "lesson.toml: give a number from 18"),
    ("triage/lesson.toml", "remedy =", "cure =", "out_of_all_patients: there is no setting 'cure'"),
    ("triage/__init__.py", "ml.Counts(", "ml.Count(", "__init__.py, line 8: AttributeError"),
    ("triage/__init__.py", "audit = ", "audit = = ", "__init__.py, line 8: SyntaxError"),
    ("triage/__init__.py", ".out_of_all_patients", ".nope", "line 13: AttributeError: No lesson"),
    ("triage/__init__.py", "{c.total}", "{c.all}", "__init__.py, line 15: AttributeError"),
    ("triage/__init__.py", "c.fn / c.total", "c.fn / 80", "__init__.py, under_triage: "),
    ("triage/__init__.py", "EXERCISES =", "ALL =", "__init__.py: it needs a list of one or more"),
    ("triage/__init__.py", '"over_triage",', '"under_triage",', "has the id 'under_triage' twice"),
    ("triage/practice.py", "randint(3, 25)", "randint(3, 2)", "practice.py, line 14: ValueError"),
    ("triage/lesson.py", "ex.over_triage", "ex.overtriage", "line 26: overtriage is not in"),
    (
        "triage/lesson.py",
        "ex.over_triage.ask()",
        "print(1 / 0)",
        "line 26: this cell stops with Zero",
    ),
    (
        "triage/lesson.py",
        "over_triage.ask()",
        "over_triage.check(0.6)",
        "line 26: learners would see",
    ),
]


@pytest.mark.parametrize(("file", "old", "new", "message"), FAULTS)
def test_a_fault_is_named_by_its_place_and_nothing_is_copied(
    lessons, tmp_path, capsys, file, old, new, message
):
    course, before = example_in(tmp_path / "mine"), contents(lessons)
    replace_in(tmp_path / "mine" / file, old, new)
    assert start(lessons, course) == 1
    said = capsys.readouterr().err
    assert said.startswith(f"metricslab: {tmp_path / 'mine' / file}")
    assert message in said
    assert contents(lessons) == before


@pytest.mark.parametrize("name", ["thresholds", "Practice", "shared", "drill", "my lesson", "2nd"])
def test_a_folder_needs_a_name_that_is_free_and_can_be_imported(tmp_path, capsys, name):
    shutil.copytree(EXAMPLE / "triage", tmp_path / name)
    assert start(tmp_path / "new", course_of(tmp_path, [f"./{name}"])) == 1
    assert capsys.readouterr().err.startswith(f"metricslab: {tmp_path / name}: ")
    assert not os.path.lexists(tmp_path / "new")


def test_a_damaged_index_says_how_to_mend_it(lessons, capsys):
    (index,) = (lessons / ".course").rglob("*index.json")
    index.write_text(json.dumps({"names": {"a": "a"}, "units": [{"number": 1}], "drilled": {}}))
    assert main(["progress", str(lessons)]) == 1
    assert "Run start with --course again" in capsys.readouterr().err
