import re
import shutil
from pathlib import Path

import pytest
from notebook_checks import resolves

from metricslab.authoring import NOTEBOOKS
from metricslab.checking import journal
from metricslab.checking.records import Record
from metricslab.exercises import COURSE, catalog, practice, progress, solved_copy, thresholds
from metricslab.learning.progress import Progress, State

VERSION_1 = Path(__file__).with_name("progress-v1.jsonl")


def test_a_file_of_version_1_opens_whole(progress_file):
    shutil.copy(VERSION_1, progress_file)
    contents = journal.read(progress_file)
    assert (len(contents.records), contents.damaged, contents.newer) == (11, 0, 0)
    text = str(progress())
    assert "    solved: poi_precision, quiz_cautious\n" in text
    assert "    solved after seeing the solution: poi_recall\n" in text
    assert "    tried: cautious_precision, write_precision\n" in text
    assert "- precision and recall exchanged (3 times)" in text
    assert "Next: exercise 3.4, in `03_precision_recall.ipynb`." in text


def test_answers_in_a_file_of_version_1_are_known_when_run_again(progress_file):
    shutil.copy(VERSION_1, progress_file)
    catalog()["poi_precision"].check(0.75)
    assert progress_file.read_bytes() == VERSION_1.read_bytes()


def test_a_file_of_version_2_opens_whole(progress_file):
    shutil.copy(VERSION_1.with_name("progress-v2.jsonl"), progress_file)
    contents = journal.read(progress_file)
    assert (len(contents.records), contents.damaged, contents.newer) == (4, 0, 0)
    assert "    solved: warm_up_recall\n    tried: flagged_at_threshold\n" in str(progress())
    assert str(thresholds.precision_at_zero.reveal()).startswith("You predicted: Undefined\n")


def test_a_file_of_version_4_counts_only_sure_and_confirmed_causes(progress_file):
    shutil.copy(VERSION_1.with_name("progress-v4.jsonl"), progress_file)
    contents = journal.read(progress_file)
    assert (len(contents.records), contents.damaged, contents.newer) == (4, 0, 0)
    assert Progress(COURSE, contents.records).mistakes == {"precision and recall exchanged": 2}


def test_a_stored_slip_that_is_no_longer_given_is_still_no_misconception():
    names = ["two digits exchanged", "brackets in the wrong place", "a value that it cannot take"]
    records = [Record("poi_tp", "wrong", name, (name,), None) for name in names]
    assert Progress(COURSE, records).mistakes == {}


def test_the_primer_is_counted_but_is_never_next():
    catalog()["primer_powers"].check(33)
    assert "Primer: 1 of " in str(progress())
    assert "Next: 00 Start here (" in str(progress())


def test_a_newcomer_is_sent_to_the_first_lesson(progress_file):
    assert "Next: 00 Start here (" in str(progress())
    assert not progress_file.exists()


def test_reading_the_solution_afterwards_or_slipping_later_takes_nothing_away():
    records = [Record("a", event) for event in ("correct", "solution", "wrong")]
    assert Progress(COURSE, [*records, Record("a", "correct", "again")]).states == {
        "a": State.SOLVED
    }


def test_next_goes_on_from_the_last_exercise_and_then_back_to_those_skipped(progress_file):
    ids = list(catalog())
    assert Progress(COURSE, [Record(ids[5], "correct")]).next_up()[1].id == ids[6]
    assert Progress(COURSE, [Record(ids[-1], "correct")]).next_up()[1].id == ids[0]
    progress_file.write_bytes(b"".join(Record(id, "correct").line() for id in ids))
    assert "solved every exercise" in str(progress())


def solve(*ids):
    for id in ids:
        journal.write(Record(id, "correct"))


def test_it_shows_a_lessons_units_and_leads_to_the_start_of_the_next():
    solve("poi_accuracy", "write_accuracy", "nobody_accuracy")
    text = str(progress())
    assert "    unit 1, Right, out of all: 3 of 3\n" in text
    assert "    unit 2, Three shortcomings of accuracy: 0 of 4\n" in text
    assert "Next: lesson 01, unit 2: Three shortcomings of accuracy (" in text
    assert next(iter(links().values())) == "01_accuracy.ipynb#cell-id=unit-2"
    solve("skew_crossover")
    assert "Next: exercise 1.5" in str(progress())


def test_going_further_is_next_only_for_a_learner_who_has_begun_it():
    lesson = next(one for one in COURSE.lessons[6:] if not all(e.core for e in one.exercises))
    further = next(one for one in lesson.exercises if not one.core)
    solve(*(one.id for one in lesson.exercises if one.core))
    assert f"Next: lesson {int(lesson.number) + 1:02}, unit 1" in str(progress())
    further.hint()
    assert f"Next: exercise {lesson.label(further)}," in str(progress())


def test_the_mistake_that_lesson_00_asks_for_is_not_held_against_anyone():
    assert not Progress(COURSE, [Record("first_check", "wrong", "9", ("anything",))]).mistakes


def test_what_could_not_be_read_is_mentioned(progress_file):
    progress_file.write_bytes(b'oops\n{"version": 9}\n{"version": 9}\n')
    assert "left as they are: 1." in str(progress())
    assert "kept but not counted: 2." in str(progress())


def test_text_from_the_file_stays_text(progress_file):
    progress_file.write_bytes(
        b"".join(Record(id, "wrong", "", ("<b>x</b>",)).line() for id in "ab")
    )
    assert "&lt;b&gt;x&lt;/b&gt;" in progress()._repr_html_()


def test_on_binder_it_says_how_to_keep_ones_work(monkeypatch):
    assert "Download" not in str(progress())
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example")
    assert "Download" in str(progress())
    assert "Download" in progress()._repr_html_()


def links():
    found = re.findall(r'<a href="([^"]+)"[^>]*>(.*?)</a>', progress()._repr_html_())
    return {text: address for address, text in found}


def exchange_precision_and_recall():
    catalog()["poi_precision"].check("6/8")
    catalog()["poi_recall"].check("6/9")


def test_it_links_to_the_next_exercise_each_lesson_and_a_drill_for_each_mistake():
    exchange_precision_and_recall()
    assert links()["exercise 3.3"] == "03_precision_recall.ipynb#cell-id=exercise-poi_recall"
    assert links()["04 Thresholds"] == "04_thresholds.ipynb"
    assert links()["practise it"] == "practice.ipynb#cell-id=drill-precision_recall"


def test_every_link_that_it_can_give_resolves():
    solve(*(lesson.exercises[0].id for lesson in COURSE.all_lessons))
    addresses = re.findall(r'href="([^"]+)"', progress()._repr_html_())
    addresses += [lesson.drill_link for lesson in COURSE.with_practice]
    assert len(addresses) > len(catalog())
    assert [address for address in addresses if not resolves(NOTEBOOKS, address)] == []
    assert not resolves(NOTEBOOKS, "practice.ipynb#cell-id=drill-nothing")


def test_practice_is_shown_and_mends_a_mistake():
    exchange_precision_and_recall()
    practice("recall", seed=0).hint()
    assert "precision and recall exchanged (2 times)" in str(progress())
    for seed in range(1, 6):
        question = practice("recall", seed=seed)
        question.check(question.data.tp / (question.data.tp + question.data.fn))
    assert "Practice: 5 solved, of 6 tried" in str(progress())
    assert "exchanged" not in str(progress())


@pytest.mark.parametrize(
    ("id", "ending"), [("which_data", ": exercise 0.3, in `00_start_here.ipynb`"), ("my_own", "")]
)
def test_a_mistake_that_no_drill_has_is_not_promised_one_and_goes_when_solved(id, ending):
    for answer in "12":
        journal.write(Record(id, "wrong", answer, ("a rare idea",)))
    assert f"- a rare idea (2 times){ending}\n" in str(progress())
    journal.write(Record(id, "correct"))
    assert "2 times" not in str(progress())


def test_a_file_saved_again_as_utf_16_is_kept_and_is_told_what_it_must_be(progress_file):
    progress_file.write_text(VERSION_1.read_text(encoding="ascii"), encoding="utf-16")
    before = progress_file.read_bytes()
    catalog()["poi_tp"].check(6)
    assert "plain text, in UTF-8. Keep a copy" in str(progress())
    assert progress_file.read_bytes().startswith(before)


def test_a_solved_copy_neither_records_nor_shows_the_learners_work(progress_file):
    catalog()["poi_tp"].check(8)
    before = progress_file.read_bytes()
    solved_copy()
    assert catalog()["poi_tp"].check(6).status == "correct"
    catalog()["poi_tp"].solution()
    assert progress_file.read_bytes() == before
    assert "solved copy" in str(progress())


def test_slips_of_arithmetic_are_not_listed_as_mistakes():
    for id, answer in [("cautious_f1", 2 * 5 / 2 * 5 + 1 + 8), ("poi_f1", 2 * 6 / 2 * 6 + 3 + 2)]:
        assert catalog()[id].check(answer).mistakes == ("brackets left out",)
    for id, answer in [("cautious_recall", 5 / 6), ("cautious_precision", 5 / 13)]:
        catalog()[id].check(answer)
    text = str(progress())
    assert "precision and recall exchanged (2 times)" in text
    assert "brackets" not in text
