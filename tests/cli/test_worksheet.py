"""The worksheet's file. How it prints is tested in tests/browser/test_printed_worksheet.py."""

import html
import re
from pathlib import Path

import pytest

import metricslab as ml
from metricslab.checking import Choice, Distractor, Mistake
from metricslab.checking.slip_names import Slip
from metricslab.cli import main
from metricslab.exercises import COURSE
from metricslab.learning.generator import ask_number, pick_one


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def seen(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def sheet(*arguments):
    """The words of each question, and of each entry in the key."""
    assert main(["quiz", "--seed", "0", *map(str, arguments), "--output", "sheet.html"]) == 0
    halves = Path("sheet.html").read_text(encoding="utf-8").split('id="key"')
    return [list(map(seen, re.findall(r"(?s)<article>.*?</article>", half))) for half in halves]


@pytest.fixture
def sheet_of(add_kind):
    def write(recipe):
        add_kind(recipe)
        (question,), (entry,) = sheet("made_up")
        return question, entry

    return write


def number(answer, wrong, **more):
    mistakes = [Mistake(name, lambda _, v=v: v, f"Cause {name}.") for name, v in wrong.items()]
    return lambda _: ask_number(
        "What?", data=None, answer=lambda _: answer, mistakes=mistakes, worked="So.", **more
    )


def test_it_has_one_of_each_kind_and_more_variants_take_turns():
    questions, key = sheet("precision", "recall")
    assert len(questions) == len(key) == 2
    questions, _ = sheet("precision", "recall", "--variants", 3)
    assert [re.search(r"What is the (\w+)", one)[1] for one in questions] == [
        *["precision", "recall"] * 3
    ]
    assert len({one[2:] for one in questions}) == 6


def test_the_file_names_no_seed_or_kind_and_nothing_is_recorded(progress_file):
    sheet(*COURSE.generators, "--seed", 918273645)
    page = Path("sheet.html").read_text(encoding="utf-8")
    assert not re.search(r"918273645|practice/|\d{12}", page)
    questions = page.partition('id="key"')[0]
    kinds = [kind for kind in COURSE.generators if "_" in kind and kind in questions]
    assert set(kinds) <= {"log_loss"}  # a question names scikit-learn's function
    assert not re.search(r"\b(Type|Click|Moodle|Canvas)\b|\.check|Python divides", seen(page))
    assert not progress_file.exists()


def test_the_same_seed_gives_the_same_file_and_another_gives_another_code(capsys):
    def written(*arguments):
        assert main(["quiz", "3", "--format", "html", *arguments]) == 0
        return Path("metricslab-quiz.html").read_text(encoding="utf-8")

    first = written()
    assert written("--seed", re.search(r"from seed (\d+)", capsys.readouterr().out)[1]) == first
    assert len({re.search("<h1>.*</h1>", written("--seed", seed))[0] for seed in "12"}) == 2


def test_the_key_has_the_likeliest_ideas_as_a_learner_would_write_them(sheet_of):
    wrong = {Slip.SIGN: -0.8125, "a": 2 / 7, "b": 2 / 7, "c": -1 / 16, "d": 1 / 700, "e": 42.0}
    _, entry = sheet_of(number(0.8125, wrong | {"f": 0.123}))
    assert entry == (
        "1. Answer: 0.813 So. Wrong answer Cause ✗ 0.286 Cause a. Or: Cause b. "
        "✗ −0.063 Cause c. ✗ 0.0014 Cause d. ✗ 42 Cause e."
    )


def test_the_key_leaves_out_what_only_a_keyboard_gives_and_what_may_be_right(sheet_of):
    _, entry = sheet_of(number(0.84, {Slip.BRACKETS_BELOW: 14.0, "a": 84.0}))
    assert entry == "1. Answer: 0.84 So."


def test_a_very_small_answer_asks_for_more_decimals(sheet_of):
    question, entry = sheet_of(number(0.000423, {}))
    assert question == "1. What? Answer (here, keep 5 decimals)"
    assert entry.startswith("1. Answer: 0.00042 ")


def test_an_answer_just_under_a_tie_is_also_given_more_exactly(sheet_of):
    _, entry = sheet_of(number(25 / 31, {}))
    assert entry == "1. Answer: 0.806 So. More exactly, it is 0.806452."


def test_several_ticks_and_blanks(sheet_of):
    wrong = [Distractor("ant", "It is one.")]
    options = ["ant", "bee", "cow"]
    question, entry = sheet_of(
        lambda _: Choice("", "Insects?", options=options, answer={"bee", "ant"}, mistakes=wrong)
    )
    assert "Tick all that apply." in question
    assert re.fullmatch(r"1. Answer: (ant; bee|bee; ant) .* ✗ bee It is one.", entry)
    question, entry = sheet_of(
        lambda _: Choice("", "A ____ moos. A ____ hums.", options=options, answer=["cow", "bee"])
    )
    assert re.search("“A … moos” Tick one. .* “A … hums” Tick one.", question)
    assert entry == "1. Answer: cow; bee"


def test_text_stays_text(sheet_of):
    text = "a < b & <script>c</script> {{ 1 }} $5 ![x](x.png) é"
    wrong = [Distractor(f"*{text}*", text)]
    question, entry = sheet_of(lambda _: pick_one(text, right=text, wrong=wrong, worked=text))
    assert question.count(text) == 3
    assert entry == f"1. Answer: {text} {text} Wrong answer Cause ✗ *{text}* {text}"
    assert not re.search("<script|<img", Path("sheet.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["week 1.HTML", "week1.htm"])
def test_the_name_chooses_a_worksheet_and_an_old_one_is_replaced(name):
    for topic in ("recall", "specificity"):
        assert main(["quiz", topic, "--output", name]) == 0
    page = Path(name).read_text(encoding="utf-8")
    assert "What is the specificity?" in page
    assert "What is the recall?" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "mine.html"], "is not a worksheet that metricslab wrote"),
        (["--output", "report.html"], "is not a worksheet that metricslab wrote"),
        (["--output", "sheet.pdf"], "For a PDF, open a worksheet and print it."),
        (["--output", "sheet.xml", "--format", "html"], "ends in .html"),
        (["--output", "sheet.html", "--format", "moodle"], "ends in .xml"),
    ],
)
def test_no_other_file_is_replaced(arguments, message, capsys):
    Path("mine.html").write_text("<!DOCTYPE html><title>Worksheet</title>")
    ml.report([0, 1, 1, 0], [0, 1, 0, 0]).save("report.html")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["quiz", "recall", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
