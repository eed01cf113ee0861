"""A worksheet of every kind is printed, and then read from the PDF's text alone."""

import io
import re
import unicodedata
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from metricslab.checking import Choice
from metricslab.cli import main
from metricslab.exercises import COURSE
from metricslab.learning.generator import Generator

pytestmark = pytest.mark.xdist_group("printed_worksheet")
FOOTER = re.compile(r"Page \d+\s*(Key to w|W)orksheet \w{4}\n")


class Printed(NamedTuple):
    """The text of each page before the key, and of each page from it on."""

    exercises: list
    questions: list[str]
    key: list[str]


def letters(text):
    """What Markdown and its printed page have in common."""
    return re.sub(r"```\w+|(?m:^\d+\. )|[\W_]", "", unicodedata.normalize("NFKC", text))


@pytest.fixture(scope="module", params=[("A4", 1), ("Letter", 2)], ids=lambda param: param[0])
def printed(request, browser, tmp_path_factory):
    paper, seed = request.param
    path = tmp_path_factory.mktemp("worksheet") / "sheet.html"
    exercises, question = [], Generator.question

    def noted(self, seed):
        exercises.append(question(self, seed))
        return exercises[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Generator, "question", noted)
        assert main(["quiz", *COURSE.generators, "--seed", str(seed), "--output", str(path)]) == 0
    assert len(exercises) == len(COURSE.generators)

    with browser.new_page() as page:
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(path.as_uri())
        pdf = page.pdf(format=paper)
    assert fetched == [path.as_uri()]
    pages = [FOOTER.sub("", one.extract_text()) for one in PdfReader(io.BytesIO(pdf)).pages]
    start = next(n for n, text in enumerate(pages) if "Key to worksheet" in text)
    return Printed(exercises, pages[:start], pages[start:])


def test_the_key_begins_on_a_fresh_page(printed):
    assert re.match(r"Worksheet \w{4}\s+Name\n", printed.questions[0])
    assert printed.key[0].startswith(f"Key to worksheet {printed.questions[0].split()[1]}\n")
    assert not re.search("Answer:|✗", "".join(printed.questions))


def test_each_question_is_whole_on_one_page_and_has_nothing_added(printed):
    pages = [letters(re.sub(r"(?m)^\d+\.\s", "", text)) for text in printed.questions]
    _heading, pages[0] = pages[0].split("givethreedecimals", 1)
    for exercise in printed.exercises:
        end = f"Tick one {''.join(exercise.options)}" if isinstance(exercise, Choice) else "Answer"
        whole = letters(exercise.question) + letters(end)
        assert pages[0].startswith(whole), exercise.id
        pages[0] = pages[0].removeprefix(whole)
        if not pages[0]:
            del pages[0]
    assert pages == []


def test_the_checker_gives_each_answer_in_the_key_that_verdict(printed):
    _heading, *entries = re.split(r"(?m)^\d+\.\s+Answer: ", "\n".join(printed.key))
    for exercise, entry in zip(printed.exercises, entries, strict=True):
        right, *wrong = entry.split("✗")
        answer, worked = answer_and_rest(exercise, right)
        assert exercise.check(answer).status == "correct", exercise.id
        assert re.fullmatch(
            rf"{letters(exercise.worked)}(Moreexactlyitis\d+)?WronganswerCause", worked
        )
        assert 1 <= len(wrong) <= 4
        for row in wrong:
            answer, said = answer_and_rest(exercise, row)
            verdict = exercise.check(answer)
            assert (verdict.status, verdict.is_attempt) == ("wrong", True), (exercise.id, answer)
            offered = getattr(verdict, "causes", ())
            causes = [cause.feedback for cause in offered if "brackets" not in cause.name]
            assert said == letters("Or".join(causes) or verdict.feedback), (exercise.id, answer)


def answer_and_rest(exercise, text):
    if not isinstance(exercise, Choice):
        number, rest = text.split(maxsplit=1)
        assert re.fullmatch(r"−?(\d+(\.\d{1,3})?|0\.00+\d\d?)", number)
        return number, letters(rest)
    squeezed = "".join(unicodedata.normalize("NFKC", text).split())
    options = {"".join(option.split()): option for option in exercise.options}
    start = max((one for one in options if squeezed.startswith(one)), key=len)
    return options[start], letters(squeezed.removeprefix(start))
