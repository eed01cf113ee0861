import os
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from metricslab.checking import Choice, Number
from metricslab.checking.records import Record
from metricslab.checking.slip_names import SLIPS
from metricslab.exercises import COURSE, catalog, drill, practice, progress
from metricslab.learning import practice as practising
from metricslab.learning.practice import unseeded

LESSON_OF = {kind: lesson.topic for kind, lesson in COURSE.lesson_of_kind.items()}


def kind(exercise):
    return exercise.id.split("/")[1]


def kinds_drawn(draws=300):
    unseeded.seed(0)
    return Counter(kind(practice()) for _ in range(draws))


def named_in_the_lessons():
    wrong_ways = (
        way
        for exercise in catalog().values()
        for way in (*getattr(exercise, "mistakes", ()), *getattr(exercise, "conditions", ()))
    )
    return {way.name for way in wrong_ways} - SLIPS - {""}


@pytest.mark.parametrize(
    "lesson", [one for one in COURSE.all_lessons if one.topic != "tour"], ids=lambda one: one.name
)
def test_every_lesson_has_several_kinds_with_a_number_and_a_judgement(lesson):
    drawn = [practice(lesson.topic, seed=seed) for seed in range(40)]
    assert len(set(map(kind, drawn))) >= 4
    assert set(map(type, drawn)) == {Number, Choice}


def test_each_kind_has_a_name_of_its_own():
    kinds = [kind for lesson in COURSE.all_lessons for kind in lesson.generators]
    assert [practising.on_topic(COURSE, kind.name) for kind in kinds] == [[kind] for kind in kinds]


def drilled():
    ids = (id for one in COURSE.all_lessons for shown in one.drilled.values() for id in shown)
    return {COURSE.misconceptions[id] for id in ids}


def test_most_misconceptions_can_come_up_in_practice():
    assert len(named_in_the_lessons() & drilled()) >= 0.85 * len(named_in_the_lessons())


def test_every_misconception_is_declared_once_and_is_used():
    declared = [one for lesson in COURSE.all_lessons for one in lesson.misconceptions]
    assert [name for name in named_in_the_lessons() if not hasattr(name, "id")] == []
    retired = {id for lesson in COURSE.all_lessons for id in lesson.retired}
    assert {one for one in declared if one.id not in retired} == named_in_the_lessons() | drilled()
    assert len(declared) == len(set(declared)) == len({one.id for one in declared})
    assert all(20 < len(one.remedy) <= 115 for one in declared)


def test_the_drill_returns_to_any_misconception_that_was_made(progress_file, monkeypatch):
    """As `progress()` promises, in the mix and in the drill that it names."""
    monkeypatch.setattr(practising, "_MOST_REVIEW", 2)
    unseeded.seed(0)
    for name in sorted(drilled()):
        made = (Record("poi_tp", "wrong", answer, (name,)).line() for answer in "12")
        progress_file.write_bytes(b"".join(made))
        (topic,) = re.findall(r'drill\("(\w+)"\)', str(progress()))
        for question in (practice(), practice(topic)):
            assert name in {mistake.name for mistake in question.mistakes}


def test_the_story_the_layout_and_the_positive_class_vary():
    questions = [str(practice("precision", seed=seed)) for seed in range(300)]
    headings = {line for text in questions for line in text.split("\n") if line.count("spam") == 1}
    corners = {
        line.split("|")[2].strip()
        for line in headings
        if line.startswith("|  ") and "genuine" in line
    }
    assert corners == {"called spam", "called genuine", "really spam", "really genuine"}
    for words in ("class is “spam”", "class is “genuine”", "mushrooms"):
        assert any(words in text for text in questions)


def test_a_seed_gives_the_same_question_in_every_process_whatever_the_progress():
    code = "from metricslab.exercises import practice\n"
    code += "print(ascii([str(practice(seed=s)) for s in range(40)]))"
    here = ascii([str(practice(seed=seed)) for seed in range(40)])
    catalog()["poi_precision"].check(0.75)
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip()
        == here
    )
    assert str(practice(seed=np.int64(3))) == str(practice(seed=3))


@pytest.mark.parametrize(
    "topic",
    [
        3,
        "3",
        "03",
        "precision_recall",
        "Precision and recall",
        "03_precision_recall.ipynb",
        "lesson 3",
    ],
)
def test_a_topic_as_people_type_it(topic):
    assert {LESSON_OF[kind(practice(topic, seed=seed))] for seed in range(20)} == {
        "precision_recall"
    }


def test_a_bad_topic_or_seed_says_what_to_give():
    for topic in ("percision", 99, ""):
        with pytest.raises(ValueError, match="precision_recall: precision, recall"):
            practice(topic)
    with pytest.raises(TypeError, match="whole number"):
        practice(seed="abc")


def test_a_newcomer_starts_on_accuracy():
    assert {LESSON_OF[name] for name in kinds_drawn(30)} == {"accuracy"}


def test_a_newcomer_is_not_held_to_the_first_kind_that_they_answer():
    practice("baseline", seed=0).hint()
    assert set(kinds_drawn(100)) == {name for name in LESSON_OF if LESSON_OF[name] == "accuracy"}


def test_practice_mixes_the_lessons_begun_and_returns_to_mistakes_until_they_fade():
    for id, answer in [("poi_accuracy", 0.75), ("poi_tp", 6), ("poi_precision", 2 / 3)]:
        catalog()[id].check(answer)
    before = kinds_drawn()
    assert {LESSON_OF[name] for name in before} == {
        "accuracy",
        "confusion_matrix",
        "precision_recall",
    }

    catalog()["rumsfeld_fp"].check(11)
    assert kinds_drawn()["one_class"] > 2.5 * before["one_class"]

    for seed in range(12):
        exercise = practice("one_class", seed=seed)
        exercise.check(exercise.answer(exercise.data))
    assert kinds_drawn()["one_class"] < 1.5 * before["one_class"]


def test_the_drill_stays_on_its_topic():
    form = drill("recall")
    view = form.open_view()
    first = view.page["id"]
    form.receive({"id": first, "action": "next", "values": [""]})
    assert view.page["id"] != first
    assert kind(form.exercise) == "recall"


def test_a_kind_that_was_only_practised_comes_up_in_the_mix():
    question = practice("one_class", seed=0)
    question.check(question.mistakes[0].formula(question.data))
    assert kinds_drawn()["one_class"] > 0


@pytest.mark.parametrize("topics", [[3, 4], ("precision_recall", "04"), range(3, 5)], ids=str)
def test_several_topics_can_be_mixed(topics):
    kinds = {practice(topics, seed=seed).id.split("/")[1] for seed in range(60)}
    assert {COURSE.lesson_of_kind[kind].number for kind in kinds} == {"03", "04"}
    assert COURSE.lesson_of_kind[drill(topics).exercise.id.split("/")[1]].number in ("03", "04")


@pytest.mark.parametrize("topic", ["1,2", "1-3", 1.2, "1 and 4"])
def test_two_numbers_are_not_joined_into_one(topic):
    with pytest.raises(ValueError, match="There is no practice on"):
        practice(topic)
