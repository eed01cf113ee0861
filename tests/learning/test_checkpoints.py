"""Checkpoints, through the messages that a browser sends and through `.check`."""

import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from notebook_checks import resolves

from metricslab.authoring import NOTEBOOKS
from metricslab.checking import Choice, journal
from metricslab.checking.records import Record
from metricslab.exercises import COURSE, checkpoint, progress, solved_copy
from metricslab.learning.checkpoints import assessment_of
from metricslab.learning.course import Checkpoint
from metricslab.learning.generator import mistakes_in
from metricslab.learning.practice import lingering_mistakes

every_checkpoint = pytest.mark.parametrize(
    "which", COURSE.checkpoints.values(), ids=COURSE.checkpoints
)
VERSION_3 = Path(__file__).with_name("progress-v3.jsonl")


def questions(part=1, when="after"):
    return list(assessment_of(COURSE, Checkpoint(COURSE.parts[part - 1], when)).questions.values())


def right(question):
    return question.answer if isinstance(question, Choice) else f"{question._expected:.5g}"


def wrong(question):
    if isinstance(question, Choice):
        return next(distractor.pick for distractor in question.mistakes if distractor.name)
    return f"{float(question._wrong_values[0][1]):.5g}"


def press(form, label, *values):
    view = form.open_view()
    action = dict(view.page["buttons"])[label]
    view._handle_custom_msg({"id": view.page["id"], "action": action, "values": list(values)}, [])
    return view


def shown(view):
    return view.page["question"] + view.verdict + view.help


@pytest.mark.parametrize("part", COURSE.parts, ids=lambda part: part.title)
def test_the_two_forms_are_parallel(part):
    before, after = (
        assessment_of(COURSE, Checkpoint(part, when)).questions for when in ("before", "after")
    )
    assert list(before) == list(after)
    assert set(COURSE.kinds_in(part).values()) <= set(part.lessons)
    assert 3 <= sum(isinstance(question, Choice) for question in before.values()) <= 7
    for kind in before:
        assert before[kind].question != after[kind].question
        assert mistakes_in(before[kind]) & mistakes_in(after[kind]), kind
        assert right(before[kind]) != right(after[kind]), kind


@every_checkpoint
def test_nothing_is_given_away_until_the_end(which):
    form, asked = checkpoint(which.part.number, which.when), questions(*_arguments(which))
    newcomer, view = str(progress()), press(form, "Start")
    for number, question in enumerate(asked, 1):
        assert f"Question {number} of 12" in shown(view)
        press(form, "Next", wrong(question) if number == 2 else right(question))
        assert (view.verdict, view.help) == ("", "")
    assert "answered them all" in shown(view)
    waiting = f"{which.part.title} {which.when}, not handed in yet, in `checkpoints.ipynb`"
    assert str(progress()) == newcomer.replace("not taken yet", waiting)
    assert {record.event for record in journal.read(journal.location()).records} == {"draft"}

    press(form, "Finish and see the marks")
    assert "11 of 12 right" in shown(view)
    assert "✗ Question 2: wrong" in shown(view)
    assert f"{which.part.title} {which.when}, 11 of 12" in str(progress())
    assert view.page["buttons"] == []


def _arguments(which):
    return which.part.number, which.when


@every_checkpoint
def test_every_lesson_missed_is_linked(which):
    asked = questions(*_arguments(which))
    view = checkpoint(*_arguments(which)).check([wrong(q) for q in asked]).open_view()
    addresses = re.findall(r'href="([^"]+)"', shown(view))
    assert "0 of 12 right" in shown(view)
    assert [a for a in addresses if "#" not in a] == [
        one.file for one in which.part.lessons if one in COURSE.kinds_in(which.part).values()
    ]
    assert all(resolves(NOTEBOOKS, address) for address in [*addresses, which.link])


def test_answers_can_be_changed_and_changed_back_and_are_there_tomorrow():
    form = checkpoint(1)
    press(form, "Start")
    for typed in ("1/3", "0.5", "1/3"):
        press(form, "Next", typed)
        assert press(form, "Back", "").values == [typed]
    tomorrow = checkpoint(1)
    assert "Question 3 of 12" in shown(tomorrow.open_view())
    press(tomorrow, "Back", "")
    assert press(tomorrow, "Back", "").values == ["1/3"]


def test_an_answer_that_cannot_be_read_stays_in_its_box():
    form = checkpoint(1)
    press(form, "Start")
    view = press(form, "Next", "<b>(2/")
    assert "Question 1 of 12" in shown(view)
    assert "&lt;b&gt;" in view.verdict
    assert view.values == view.judged == ["<b>(2/"]


def test_a_double_click_turns_one_page():
    form = checkpoint(1)
    view = press(form, "Start")
    click = {"id": view.page["id"], "action": "2", "values": ["3"]}
    for _ in range(2):
        view._handle_custom_msg(click, [])
    assert "Question 2 of 12" in shown(view)


def test_empty_questions_are_pointed_out_and_then_count_as_missed():
    form = checkpoint(1)
    view = press(form, "Start")
    for number, question in enumerate(questions(), 1):
        press(form, "Next", "" if number in (4, 7) else right(question))
    assert "You left questions 4 and 7 empty" in shown(view)
    assert dict(view.page["buttons"])["Go to question 4"] == "4"
    press(form, "Finish and see the marks")
    assert "10 of 12 right" in shown(view)
    assert "○ Question 7: left empty" in shown(view)


def test_after_is_set_beside_before_and_a_first_attempt_stands():
    before = [right(q) if n < 3 else ... for n, q in enumerate(questions(when="before"))]
    assert "3 of 12 right" in str(checkpoint("Part I", "Before").check(before))
    after = [right(question) for question in questions()]
    text = str(checkpoint("1").check([..., *after[1:]]))
    assert "11 of 12 right. Before the lessons you had 3. What to revisit:" in text
    assert "11 of 12 right" in str(checkpoint(1).check(after))
    assert "Checkpoints: Part I before, 3 of 12; Part I after, 11 of 12" in str(progress())


def test_a_percentage_without_its_sign_is_not_marked_down():
    answers = [right(q) for q in questions()]
    place = next(n for n, text in enumerate(answers) if re.fullmatch(r"0\.[1-9]\d\d+", text))
    answers[place] = round(float(answers[place]) * 100, 1)
    assert "12 of 12 right" in str(checkpoint(1).check(answers))


def test_the_drill_returns_to_mistakes_made_after_the_lessons_but_not_to_guesses():
    def weights():
        return +Counter(lingering_mistakes(COURSE, journal.read(journal.location()).records))

    checkpoint(1, "before").check([wrong(q) for q in questions(when="before")])
    assert not weights()
    checkpoint(1).check([wrong(q) for q in questions()])
    assert weights().total() == 10  # 0.6 and 8 could be guesses


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([1, 2], "list of 12"),
        ("abc", "list of 12"),
        ([...] * 12, "in place of"),
        (["?"] * 12, "1:"),
    ],
)
def test_a_list_that_cannot_be_marked_hands_nothing_in(answers, words, progress_file):
    assert words in str(checkpoint(1).check(answers))
    assert not progress_file.exists()


def test_without_widgets_it_shows_the_questions_and_how_to_answer():
    text = str(checkpoint(2, "before"))
    assert "Question 12 of 12" in text
    assert ".check([...])" in text


def test_a_bad_part_or_time_or_place_says_what_to_give():
    with pytest.raises(ValueError, match="parts 1, 2 and 3"):
        checkpoint(4)
    with pytest.raises(ValueError, match='"before" or "after"'):
        checkpoint(1, "during")
    solved_copy()
    with pytest.raises(ValueError, match=r"checkpoints\.ipynb"):
        checkpoint(1)


def test_a_file_of_version_3_opens_whole_and_its_questions_have_not_changed(progress_file):
    """It holds the right answer to every question of every form."""
    shutil.copy(VERSION_3, progress_file)
    contents = journal.read(progress_file)
    assert (len(contents.records), contents.damaged, contents.newer) == (144, 0, 0)
    for which in COURSE.checkpoints.values():
        assert "12 of 12 right" in str(checkpoint(*_arguments(which)))


@every_checkpoint
def test_each_stored_question_is_sound(which):
    assert [flaw for question in questions(*_arguments(which)) for flaw in question.flaws()] == []


def test_a_finished_one_shows_the_marks_that_it_got_whatever_the_checker_says_now(progress_file):
    checkpoint(1).check([wrong(q) if n else right(q) for n, q in enumerate(questions())])
    turned = progress_file.read_text("ascii").replace('"correct"', '"was"')
    progress_file.write_text(turned.replace('"wrong"', '"correct"').replace('"was"', '"wrong"'))
    text = str(checkpoint(1))
    assert "11 of 12 right" in text
    assert "✗ Question 1: wrong" in text
    assert "Part I after, 11 of 12" in str(progress())


def test_progress_links_to_a_half_done_checkpoint():
    form = checkpoint(2, "before")
    press(form, "Start")
    press(form, "Next", "0.5")
    link = re.search(
        r'href="([^"]*)"[^>]*>Part II before, 11 questions to go', progress()._repr_html_()
    )
    assert link[1] == "checkpoints.ipynb#cell-id=checkpoint-2-before"


def test_a_solved_part_leads_to_its_after_form_until_that_is_taken_or_passed_by(progress_file):
    ids = [exercise.id for lesson in COURSE.parts[0].lessons for exercise in lesson.exercises]
    progress_file.write_bytes(b"".join(Record(id, "correct").line() for id in ids))
    assert "Next: the checkpoint after Part I, in `checkpoints.ipynb`." in str(progress())
    assert "#cell-id=checkpoint-1-after" in progress()._repr_html_()
    COURSE.by_topic["base_rates"].exercises[0].hint()
    assert "Next: exercise 6.1" in str(progress())
    assert "Checkpoints: Part I after, ready to take" in str(progress())
    checkpoint(1).check([0.1] + [...] * 11)
    assert "Checkpoints: Part I after, 0 of 12\n" in str(progress())
