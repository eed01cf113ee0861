"""The banks are read back by small markers that follow each LMS's importer and grader."""

import html
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest

from metricslab.checking import Choice, Distractor, Mistake, Number
from metricslab.checking.records import Record
from metricslab.cli import main
from metricslab.exercises import COURSE, practice
from metricslab.learning.generator import Generator, ask_number, pick_one

SUFFIX = {"moodle": ".xml", "qti": ".zip"}
both_formats = pytest.mark.parametrize("format", SUFFIX)


def seen(page):
    """What a browser shows of some HTML."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page or "")).split())


def letters(text):
    """What Markdown and its HTML have in common."""
    return re.sub(r"```\w+|(?m:^\d+\. )|[\W_]", "", text)


@dataclass
class Imported:
    """`numbers` are (lowest, highest, is right, feedback), and `options` map to the last two."""

    name: str
    page: str
    solution: str
    numbers: list = field(default_factory=list)
    options: dict = field(default_factory=dict)
    otherwise: str = ""
    decimals_kept: int = 20

    def mark(self, typed):
        value = round(Decimal(typed), self.decimals_kept)
        fits = (rest for low, high, *rest in self.numbers if low <= value <= high)
        return tuple(next(fits, (False, self.otherwise)))


def read_moodle(path):
    assert path.read_bytes().startswith(b"<?xml")
    groups = {}
    for node in ElementTree.parse(path).getroot().findall("question"):
        if node.get("type") == "category":
            top, *_, kind = re.split(r"(?<!/)/(?!/)", node.findtext("category/text"))
            assert top == "top"
            assert kind not in groups
            group = groups[kind] = []
            continue
        assert node.find("questiontext").get("format") == "html"
        page, solution = (node.findtext(f"{x}/text") for x in ("questiontext", "generalfeedback"))
        question = Imported(node.findtext("name/text"), page, seen(solution))
        group.append(question)
        for answer in node.findall("answer"):
            text = answer.findtext("text")
            is_right = {"100": True, "0": False}[answer.get("fraction")]
            feedback = seen(answer.findtext("feedback/text"))
            if node.get("type") == "multichoice":
                assert node.findtext("single") == "true"
                question.options[seen(text)] = (is_right, feedback)
                continue
            assert node.get("type") == "numerical"
            assert re.fullmatch(r"\*|-?\d+(\.\d+)?", text)
            value = Decimal(0 if text == "*" else text)
            tolerance = Decimal("inf" if text == "*" else answer.findtext("tolerance"))
            question.numbers.append((value - tolerance, value + tolerance, is_right, feedback))
    return groups


def read_qti(path):
    with zipfile.ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz, meta = (
            ElementTree.fromstring(package.read(file.get("href")))
            for file in manifest.findall(".//{*}file")
        )
    assert quiz.tag == "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}questestinterop"
    idents = [item.get("ident") for item in quiz.findall(".//{*}item")]
    assert len(set(idents)) == len(idents)
    groups = {}
    for section in quiz.findall("{*}assessment/{*}section/{*}section"):
        assert section.findtext(".//{*}selection_number") == "1"
        assert section.get("title") not in groups
        groups[section.get("title")] = list(map(read_qti_item, section.findall("{*}item")))
    assert float(meta.findtext("{*}points_possible")) == len(groups)
    return groups


def read_qti_item(item):
    said = {
        node.get("ident"): seen(node.findtext(".//{*}mattext"))
        for node in item.findall("{*}itemfeedback")
    }
    page = item.findtext("{*}presentation/{*}material/{*}mattext")
    question = Imported(item.get("title"), page, said["general_fb"], decimals_kept=4)
    question.otherwise = said.get("general_incorrect_fb", "")
    rules = item.findall("{*}resprocessing/{*}respcondition")
    scoring = [r.findtext(".//{*}varequal") for r in rules if r.findtext("{*}setvar") == "100"]
    for label in item.findall(".//{*}render_choice/{*}response_label"):
        ident, text = label.get("ident"), seen(label.findtext(".//{*}mattext"))
        question.options[text] = (ident in scoring, said[f"{ident}_fb"])
    # Canvas gives full marks for each such condition, whatever its score. It reads no lower bound.
    for either in item.findall(".//{*}conditionvar/{*}or"):
        exact, upper = (Decimal(either.findtext(f".//{{*}}{x}")) for x in ("varequal", "varlte"))
        assert Decimal(either.findtext(".//{*}vargte")) == 2 * exact - upper
        question.numbers.append((2 * exact - upper, upper, True, said["correct_fb"]))
    return question


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def drawn(monkeypatch):
    """Every exercise that a generator gives from here on."""
    exercises, question = [], Generator.question

    def noted(self, seed):
        exercises.append(question(self, seed))
        return exercises[-1]

    monkeypatch.setattr(Generator, "question", noted)
    return exercises


def bank(format, *arguments):
    path = Path("bank" + SUFFIX[format])
    options = ["--seed", "0", *map(str, arguments), "--format", format, "--output", str(path)]
    assert main(["quiz", *options]) == 0
    return read_moodle(path) if format == "moodle" else read_qti(path)


def refusal(capsys, *arguments):
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert main(["quiz", *map(str, arguments)]) == 1
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before
    return capsys.readouterr().err


def number(answer, *wrong):
    mistakes = [Mistake(f"slip {w}", lambda _, w=w: w, f"You found {w}.") for w in wrong]
    return lambda _: ask_number(
        "What is it?", data=None, answer=lambda _: answer, mistakes=mistakes, why="So it is."
    )


def source_of(question, exercises):
    shown = letters(seen(question.page))
    return next(
        exercise
        for exercise in exercises
        if shown.startswith(letters(exercise.question))
        and letters(exercise.worked) in letters(question.solution)
        and set(question.options) == set(getattr(exercise, "options", ()))
    )


def compare_number(questions, exercise, reach, decimals, wrong_decimals):
    answer = float(exercise.answer(exercise.data))
    steps = range(-reach, reach + 1)
    for typed in {f"{answer + n / 10**d:.{d}f}" for d in decimals for n in steps}:
        is_right = exercise.check(typed).status == "correct"
        assert {q.mark(typed)[0] for q in questions} == {is_right}, (exercise.id, typed)
    *_, asked = re.findall(r"Type a (whole) number|(three|\d) decimals", seen(questions[0].page))
    places = {"whole": 0, "three": 3}.get("".join(asked), asked[1])
    assert all(question.mark(f"{answer:.{places}f}")[0] for question in questions)

    for mistake, value in exercise._wrong_values:
        diagnosis = letters(mistake._cause(exercise.data).feedback.partition(". ")[0])
        for typed in {f"{value:.{d}f}" for d in wrong_decimals}:
            said = exercise.check(typed).feedback
            is_named = diagnosis in letters(said)
            for is_right, feedback in (question.mark(typed) for question in questions):
                assert not is_right, (exercise.id, typed)
                assert not is_named or diagnosis in letters(feedback), (exercise.id, typed)


def compare_with_the_checker(drawn, kinds, variants, **how_closely):
    banks = [bank(format, *kinds, "--variants", variants) for format in SUFFIX]
    for kind in kinds:
        exercises = [exercise for exercise in drawn if exercise.id.split("/")[1] == kind]
        versions = defaultdict(list)  # each exercise's questions, in either format
        for groups in banks:
            assert len(groups[kind]) == variants
            for question in groups[kind]:
                assert not re.search(r"\.(hint|check|solution)\b|button|Step \d", str(question))
                versions[source_of(question, exercises)].append(question)
        for exercise, questions in versions.items():
            if isinstance(exercise, Number):
                compare_number(questions, exercise, **how_closely)
            for option in getattr(exercise, "options", ()):
                verdict = exercise.check(option)
                for is_right, feedback in (question.options[option] for question in questions):
                    assert is_right == (verdict.status == "correct")
                    assert letters(feedback) == letters(verdict.feedback)


def test_every_kind_is_marked_as_the_checker_marks_it(drawn):
    compare_with_the_checker(
        drawn,
        [kind.name for kind in COURSE.generators.values()],
        1,
        reach=1,
        decimals=[2],
        wrong_decimals=[3],
    )


@pytest.mark.journey
@pytest.mark.parametrize("kind", [kind.name for kind in COURSE.generators.values()])
def test_more_variants_and_more_numbers(kind, drawn):
    compare_with_the_checker(
        drawn, [kind], 4, reach=6, decimals=[0, 1, 2, 3], wrong_decimals=[2, 3, 4, 9]
    )


@both_formats
@pytest.mark.parametrize(
    ("answer", "wrong", "accepted", "refused"),
    [
        (12, 13, ["12", "12.0"], ["12.004", "11", "13"]),
        (0, 1, ["0"], ["0.001", "1"]),
        (0.0, 1.0, ["0", "0.004"], ["0.01"]),
        (0.125, 0.5, ["0.12", "0.13", "0.125"], ["0.1", "0.119", "0.131", "12.5"]),
        (-1 / 3, 1 / 3, ["-0.33", "-0.333333333"], ["0.33", "-0.34"]),
        (0.0652, 0.5, ["0.065", "0.07"], ["0.06", "0.069", "0.066"]),
        (1.46, 2.0, ["1.46", "1.5"], ["1.4", "1.49"]),
        (1.46, 1.52, ["1.46"], ["1.5", "1.52"]),
    ],
)
def test_tolerances(format, answer, wrong, accepted, refused, add_kind):
    add_kind(number(answer, wrong))
    ((question,),) = bank(format, "made_up").values()
    assert [typed for typed in accepted + refused if question.mark(typed)[0]] == accepted


def test_moodle_tells_near_mistakes_apart_and_joins_equal_ones(add_kind):
    add_kind(number(0.8, 0.331, 0.334, 0.5, 0.5 + 1e-13))
    ((question,),) = bank("moodle", "made_up").values()
    assert question.mark("0.331") == (False, "You found 0.331.")
    assert question.mark("0.334") == (False, "You found 0.334.")
    assert question.mark("0.33")[1].endswith("Which did you do? You found 0.331. You found 0.334.")
    (entry,) = (feedback for *_, feedback in question.numbers if "found 0.5" in feedback)
    assert entry.count("You found") == 2
    assert "percentage" in question.mark("80")[1]
    assert question.mark("7")[1].startswith("That is not the answer.")


@both_formats
def test_a_question_names_the_decimal_mark(format):
    ((question,),) = bank(format, "recall", "--variants", 1).values()
    assert "Use a decimal point (.), and no commas." in seen(question.page)


def test_canvas_lists_the_diagnoses_for_any_wrong_number(add_kind):
    add_kind(number(0.8, 0.5, 0.26))
    ((question,),) = bank("qti", "made_up").values()
    assert question.mark("0.8") == (True, "So it is.")
    listed = "If you got 0.26: You found 0.26. If you got 0.5: Is this what you did? You found 0.5."
    assert question.mark("0.1")[1].endswith(listed)


def test_an_answer_too_small_for_canvas_is_refused_there(add_kind, capsys):
    add_kind(number(0.00042, 0.5))
    assert "4 decimals" in refusal(capsys, "made_up", "--format", "qti")
    ((question,),) = bank("moodle", "made_up").values()
    assert "at least 5 decimals" in question.page
    assert [question.mark(typed)[0] for typed in ("0.00042", "0.0004")] == [True, False]


@both_formats
@pytest.mark.parametrize("answer", [{"a", "b"}, ["a", "b"]], ids=["ticks", "blanks"])
def test_a_choice_that_a_bank_would_mark_wrongly_is_refused(format, answer, add_kind, capsys):
    add_kind(lambda _: Choice("", "____ and ____?", options=["a", "b", "c"], answer=answer))
    assert "made_up has blanks or several right" in refusal(capsys, "made_up", "--format", format)


AWKWARD = r"a < b & <i>c</i> ]]> $5 or 6$ \(x\) f(n) ![x](x.png) -- ... {x} é"


@both_formats
def test_text_stays_text(format, add_kind):
    code = "```{.python .run}\nif a < 1:\n\n    open('ran', 'w')\n```"
    options = [f"*{AWKWARD}* `x`", "1. GROUP"]

    def recipe(random):
        question = f"{AWKWARD}\n\n{code}\n\nEND_GROUP\n\n| | x |\n|-|-|\n| y | `1` |"
        wrong = [Distractor(options[1], AWKWARD)]
        return pick_one(
            question, right=options[0], wrong=wrong, hints=[], worked=AWKWARD, why="Yes"
        )

    add_kind(recipe)
    ((question,),) = bank(format, "made_up").values()
    assert question.options == {options[0]: (True, "Yes"), options[1]: (False, AWKWARD)}
    assert seen(question.page) == f"{AWKWARD} if a < 1: open('ran', 'w') END_GROUP x y 1"
    assert "1:\n\n    open" in question.page
    assert AWKWARD in question.solution
    assert not re.search(r"\$|\\|\(n\)|<img", question.page)
    assert re.search(r'<td style="border:1px solid[^>]*><code>1', question.page)
    assert [path.stem for path in Path().iterdir()] == ["bank"]


@both_formats
def test_a_small_kind_gives_each_of_its_variants_once(format, add_kind, capsys):
    def recipe(random):
        right = random.choice("abc")
        wrong = [Distractor(random.choice("xyz"), "No.")]
        return pick_one("Which?", right=right, wrong=wrong, hints=[], worked="", why="Y")

    add_kind(recipe)
    message = refusal(capsys, "recall", "made_up", "--variants", 4, "--format", format)
    assert "only 3 of made_up" in message
    groups = bank(format, "recall", "made_up")
    assert len({question.page for question in groups["recall"]}) == 20
    rights = [text for q in groups["made_up"] for text, (right, _) in q.options.items() if right]
    assert sorted(rights) == ["a", "b", "c"]


@both_formats
def test_topics_that_overlap_give_a_kind_once(format):
    groups = bank(format, "recall", 3, "precision_recall", "--variants", 2)
    assert next(iter(groups)) == "recall"
    assert set(groups) == {kind.name for kind in COURSE.by_topic["precision_recall"].generators}
    assert {len(questions) for questions in groups.values()} == {2}


def test_the_seed_chooses_the_variants_and_no_name_gives_one_away(drawn):
    first, second = (bank("moodle", "recall", "--seed", seed)["recall"] for seed in (7, 8))
    assert {q.page for q in first}.isdisjoint(q.page for q in second)
    assert [question.name for question in first] == [f"recall {n:02}" for n in range(1, 21)]
    text = Path("bank.xml").read_text(encoding="utf-8")
    assert not any(exercise.id.split("/")[2] in text for exercise in drawn)
    guesses = [letters(practice("recall", seed=seed).question) for seed in range(30)]
    assert not any(letters(seen(q.page)).startswith(tuple(guesses)) for q in first)


@both_formats
def test_only_the_printed_seed_writes_the_same_bytes_again(format, tmp_path, progress_file):
    home = tmp_path / "home"
    home.mkdir()
    arguments = ["quiz", "3", "--variants", "1", "--format", format]
    environment = os.environ | {"HOME": str(home), "TZ": "UTC-14", "PYTHONHASHSEED": "1"}
    command = [sys.executable, "-m", "metricslab", *arguments]
    said = subprocess.check_output(command, env=environment, text=True)
    default, again = (tmp_path / (stem + SUFFIX[format]) for stem in ("metricslab-quiz", "again"))
    assert re.fullmatch(rf"Wrote \d+ questions .* to {default.name}, .*\nIn .*\n", said)
    assert main([*arguments, "--output", str(again)]) == 0
    assert default.read_bytes() != again.read_bytes()
    seed = re.search(r"from seed (\d+)\.", said)[1]
    assert main([*arguments, "--seed", seed, "--output", str(again)]) == 0
    assert default.read_bytes() == again.read_bytes()
    assert set(tmp_path.rglob("*")) == {home, default, again}
    assert not progress_file.exists()


def test_the_name_chooses_the_format_and_an_old_bank_is_replaced():
    for topic in ("recall", "precision"):
        assert main(["quiz", topic, "--variants", "1", "--output", "week 1.ZIP"]) == 0
    assert list(read_qti(Path("week 1.ZIP"))) == ["precision"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["recal"], "There is no practice on 'recal'"),
        (["--variants", 0], "from 1 to 200, not 0"),
        (["--variants", 201], "from 1 to 200, not 201"),
        (["--output", "missing/bank.xml"], "there is no folder missing"),
        (["--output", "."], "is a folder"),
        (["--output", "bank.xml", "--format", "qti"], "ends in .zip"),
        (["--output", "lesson.ipynb"], "ends in .xml"),
        (["--output", "progress.jsonl"], "ends in .xml"),
        (["--output", "ada.xml"], "is not a question bank"),
        (["--output", "my moodle export.xml"], "is not a question bank"),
        (["--output", "my text2qti.zip"], "is not a question bank"),
        (["--output", "handed in.zip"], "is not a question bank"),
        (["--output", "x" * 300 + ".xml"], "too long"),
    ],
)
def test_a_bad_request_changes_nothing(arguments, message, capsys):
    for name in ("progress.jsonl", "ada.xml"):
        Path(name).write_bytes(Record("poi_tp", "correct").line())
    Path("my moodle export.xml").write_text('<?xml version="1.0"?>\n<quiz></quiz>')
    with zipfile.ZipFile("my text2qti.zip", "w") as archive:
        archive.writestr("text2qti_assessment_1/assessment_meta.xml", "<title>Week 1</title>")
    Path("lesson.ipynb").write_text('{"cells": []}')
    with zipfile.ZipFile("handed in.zip", "w") as archive:
        archive.write("progress.jsonl")
    assert message in refusal(capsys, "recall", *arguments)


def test_a_full_disk_leaves_the_old_bank_whole(disk_fills, capsys):
    bank("moodle", "recall", "--variants", 1)
    disk_fills()
    message = refusal(capsys, "precision", "--output", "bank.xml")
    assert "Cannot write bank.xml: No space left" in message


def test_only_qti_needs_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "text2qti", None)
    assert 'pip install ".[qti]"' in refusal(capsys, "recall", "--format", "qti")
    assert bank("moodle", "recall", "--variants", 1)


EXAMPLE = Path(__file__).parents[2] / "examples" / "two_weeks"


@pytest.fixture
def own_course(tmp_path):
    """A copy of the example, which a test may edit."""
    return Path(shutil.copytree(EXAMPLE, tmp_path / "mine")) / "course.toml"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def worksheet(*arguments):
    assert main(["quiz", *map(str, arguments), "--seed", "0", "--output", "sheet.html"]) == 0
    return Path("sheet.html").read_text(encoding="utf-8")


def triage_counts(text):
    everyone, severe, called = map(int, re.search(r"Of (\d+) \D+(\d+) \D+(\d+)", text).groups())
    return everyone, severe, severe - called


@both_formats
def test_an_own_lesson_is_marked_in_a_bank(format, own_course):
    groups = bank(format, "triage", "recall", "--course", own_course, "--variants", 3)
    assert list(groups) == ["triage.under_triage", "recall"]
    for question in groups["triage.under_triage"]:
        everyone, severe, missed = triage_counts(seen(question.page))
        assert question.mark(f"{missed / severe:.3f}")[0]
        is_right, feedback = question.mark(f"{missed / everyone:.4f}")
        assert not is_right
        assert f"That is {missed} out of all {everyone} patients." in feedback


def test_an_own_lesson_is_on_a_worksheet(own_course):
    text = seen(worksheet("triage", "--course", own_course))
    everyone, severe, missed = triage_counts(text)
    assert "Evaluation in two weeks: Triage" in text
    answer = re.search(r"Answer: (\S+)", text)[1]
    wrong = re.search(rf"✗ (\S+) That is {missed} out of all {everyone} patients", text)[1]
    assert float(answer) == pytest.approx(missed / severe, abs=0.0005)
    assert float(wrong) == pytest.approx(missed / everyone, abs=0.0005)


@pytest.mark.parametrize("topic", ["f1", "5", "f1_score"])
def test_a_lesson_that_is_left_out_cannot_be_asked_for(topic, own_course, capsys):
    message = refusal(capsys, topic, "--course", own_course)
    assert f"There is no practice on '{topic}'" in message
    assert "triage: triage.under_triage" in message
    assert "calibration" not in message


def test_it_follows_the_course_of_the_current_folder(own_course, monkeypatch, capsys):
    assert main(["start", "lessons", "--course", str(own_course), "--no-launch"]) == 0
    monkeypatch.chdir("lessons")
    assert list(bank("moodle", "triage")) == ["triage.under_triage"]
    assert "There is no practice on 'f1_score'" in refusal(capsys, "f1_score")
    assert list(bank("moodle", "f1_score", "--course", "full")) == ["f1_score"]


def test_an_own_title_stays_text(own_course):
    title = '/A&E <b>in/out</b> "$1" *é*/'
    edit(own_course, '"Evaluation in two weeks"', "'</title><i>Ours'")
    edit(own_course.parent / "triage" / "lesson.toml", '"Triage"', f"'{title}'")
    page = worksheet("triage", "--course", own_course)
    assert seen(page).count(f"</title><i>Ours: {title}") == 2
    assert not re.search("<[bi]>", page)

    bank("moodle", "triage", "--course", own_course)
    path = ElementTree.parse("bank.xml").findtext("question/category/text")
    names = [name.replace("//", "/").strip() for name in re.split(r"(?<!/)/(?!/)", path)]
    assert list(map(seen, names)) == ["top", "metricslab", title, "triage.under_triage"]

    for _ in range(2):  # the second replaces the first
        bank("qti", "triage", "--course", own_course)
    with zipfile.ZipFile("bank.zip") as package:
        (meta,) = (name for name in package.namelist() if name.endswith("assessment_meta.xml"))
        quiz = ElementTree.fromstring(package.read(meta))
    assert quiz.findtext("{*}title") == f"metricslab {title}"


@pytest.mark.parametrize("format", [*SUFFIX, "html"])
@pytest.mark.parametrize(
    ("file", "old"),
    [("practice.py", "random.randint(3, 25)"), ("__init__.py", "c.fn} out")],
    ids=["recipe", "feedback"],
)
def test_an_error_in_own_code_names_its_place(format, file, old, own_course, capsys, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    path = own_course.parent / "triage" / file
    line = path.read_text(encoding="utf-8").partition(old)[0].count("\n") + 1
    edit(path, old, f"oops.{old}")
    message = refusal(capsys, "triage", "--course", own_course, "--format", format)
    assert f"{path}, line {line}" in message
    assert "NameError" in message


def test_a_folders_own_code_is_run_only_for_its_own_lesson(own_course, monkeypatch):
    assert main(["start", "lessons", "--course", str(own_course), "--no-launch"]) == 0
    monkeypatch.chdir("lessons")
    (code,) = Path().rglob("triage/__init__.py")
    edit(code, "audit = ", "open('ran', 'w').close()\naudit = ")
    for topic, is_run in (("3", False), ("recall", False), ("triage", True)):
        subprocess.run([sys.executable, "-m", "metricslab", "quiz", topic], check=True)
        assert Path("ran").exists() == is_run


@both_formats
def test_a_choice_with_no_feedback_of_its_own_is_still_marked(format, add_kind):
    add_kind(lambda _: Choice("", "Which?", options=["up", "down"], answer="up"))
    ((question,),) = bank(format, "made_up").values()
    assert {text for text, (is_right, _) in question.options.items() if is_right} == {"up"}
