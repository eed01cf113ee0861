import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from metricslab.exercises import catalog, drill, practice, practising
from metricslab.exercises.generators import GENERATORS
from metricslab.exercises.lessons import LESSONS

LESSON_OF = {generator.name: generator.lesson for generator in GENERATORS}


def kind(exercise):
    return exercise.id.split("/")[1]


def kinds_drawn(draws=300):
    practising._unseeded.seed(0)
    return Counter(kind(practice()) for _ in range(draws))


def test_the_generators_cover_the_course():
    assert len(LESSON_OF) == len(GENERATORS) >= 15
    assert set(LESSON_OF.values()) == {lesson.topic for lesson in LESSONS[1:]} - {"project"}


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
    for topic in ("percision", 18, ""):
        with pytest.raises(ValueError, match="precision_recall: precision, recall"):
            practice(topic)
    with pytest.raises(TypeError, match="whole number"):
        practice(seed="abc")


def test_a_newcomer_starts_on_accuracy():
    assert {LESSON_OF[name] for name in kinds_drawn(30)} == {"accuracy"}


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
    view = form._open()
    first = view.page["id"]
    form._on_message(view, {"id": first, "action": "next", "values": [""]}, [])
    assert view.page["id"] != first
    assert kind(form._exercise) == "recall"


def test_a_kind_that_was_only_practised_comes_up_in_the_mix():
    question = practice("one_class", seed=0)
    question.check(question.mistakes[0].formula(question.data))
    assert kinds_drawn()["one_class"] > 0
