import numpy as np
import pytest

from metricslab.checking import Choice, Distractor

METRICS = ["precision", "recall", "F1"]


def one(**changes):
    fields = {
        "options": METRICS,
        "answer": "F1",
        "aliases": {"harmonic mean": "F1"},
        "mistakes": [Distractor("precision", "Not P.", "p for f"), Distractor("recall", "Not R.")],
    }
    return Choice("one", "Which?", **fields | changes)


def blanks(*mistakes, question="It is a poor model. Use ____, and it is ____."):
    options = [METRICS, ["high", "low"]]
    return Choice("two", question, options=options, answer=["F1", "low"], mistakes=mistakes)


def several():
    mistakes = [Distractor(option, f"About {option}.") for option in METRICS]
    return Choice("any", "Which?", options=METRICS, answer={"recall", "F1"}, mistakes=mistakes)


@pytest.mark.parametrize(
    "answer",
    ["F1", "f1", "F1 score", " F1-Score ", "the F1.", "F_1", "F₁", ["F1"], "Harmonic mean"],
)
def test_spellings_of_one_option(answer):
    assert one().check(answer).status == "correct"


def test_an_unknown_word_gets_the_options():
    assert str(one().check("F2")).endswith("which are:\n\n- precision\n- recall\n- F1")


def test_each_distractor_has_its_feedback_and_only_a_named_one_is_a_mistake():
    assert (one().check("Precision").feedback, one().check("precision").mistakes) == (
        "Not P.",
        ("p for f",),
    )
    assert (one().check("recall").feedback, one().check("recall").mistakes) == ("Not R.", ())
    assert "Read the question again" in str(one(mistakes=[]).check("recall"))


def test_hedging_does_not_pass():
    assert "exactly one" in str(one().check(["F1", "recall"]))
    assert one().check("F1, recall").status == "wrong"
    assert "many more picks" in str(one().check(["F1"] * 1001))


@pytest.mark.parametrize(
    ("options", "right", "wrong"),
    [
        (["POI", "non-POI"], ["pois", "a POI"], ["non POI", "Non–POIs"]),
        (["0.5", "5", "-0.5"], [0.5, np.float64(0.5)], [5, -0.5]),
        (["yes", "no"], [True, np.True_, "Yes!"], [False]),
        (["true", "false"], [True], [False]),
        (["A", "B"], ["a"], ["b"]),
        (["Polish", "polish"], ["Polish"], ["polish"]),
    ],
)
def test_options_that_look_alike_stay_apart(options, right, wrong):
    mistakes = [Distractor(option, "No.") for option in options[1:]]
    choice = Choice("c", "?", options=options, answer=options[0], mistakes=mistakes)
    assert {choice.check(answer).status for answer in right} == {"correct"}
    assert {choice.check(answer).feedback for answer in wrong} == {"No."}


def test_an_ambiguous_spelling_is_not_guessed():
    choice = Choice("c", "?", options=["Polish", "polish"], answer="Polish")
    assert "not one of the options" in str(choice.check("POLISH"))


@pytest.mark.parametrize(
    "answer",
    [
        ["F1", "low"],
        ("f1 score", "LOW"),
        "F1, low",
        "F1 and low",
        "['F1', 'low']",
        np.array(["F1", "low"]),
    ],
)
def test_blanks_in_order(answer):
    assert blanks().check(answer).status == "correct"


def test_blanks_need_one_word_each_in_order():
    for answer in (["F1"], "F1", {"F1", "low"}, ["F1", "low", "low"]):
        assert "list of 2 words" in str(blanks().check(answer))
    assert blanks().check(["recall", "high"]).feedback == "Look again at “Use …” and “It is …”."
    assert blanks().check(["F1", "high"]).feedback == "Look again at “It is …”."
    assert blanks().check(["F1", ...]).status == "blank"


def test_none_in_a_distractor_stands_for_any_word():
    choice = blanks(Distractor(["recall", None], "Not R."))
    assert {choice.check(["recall", word]).feedback for word in ("high", "low")} == {"Not R."}
    assert choice.flaws() == []


def test_several_in_any_order():
    for answer in (["F1", "recall"], {"recall", "f1"}, "recall, F1", ["F1", "F1", "recall"]):
        assert several().check(answer).status == "correct"
    assert several().check("F1").feedback == "About recall."
    assert several().check(METRICS).feedback == "About precision."


def test_flaws():
    assert one().flaws() == several().flaws() == []
    assert "No Distractor explains" in one(mistakes=[]).flaws()[0]
    shadowed = blanks(
        Distractor(["recall", None], "First."), Distractor(["recall", "high"], "Second.")
    )
    assert "does not get its own feedback" in shadowed.flaws()[0]


def test_the_question_lists_the_options():
    assert str(one()) == "Which?\n\n- precision\n- recall\n- F1"
    assert str(several()).startswith("Which? Pick all that apply.\n\n- precision")
    assert str(blanks()).endswith("- “Use …”: precision, recall or F1\n- “It is …”: high or low")
    shared = Choice("c", "____ ____", options=["up", "down"], answer=["up", "down"])
    assert str(shared).endswith("Fill each blank with up or down.")


def test_the_solution_gives_the_picks():
    assert "The answer is: F1; low." in str(blanks().solution())


def test_two_spellings_of_a_pick_are_one_answer(progress_file):
    one().check("recall")
    one().check(" Recall ")
    assert len(progress_file.read_bytes().splitlines()) == 1


def test_an_option_with_a_comma_is_one_pick():
    choice = Choice("c", "?", options=["yes, and more", "no"], answer={"yes, and more"})
    assert choice.check("yes, and more").status == "correct"
    assert "not one of the options" in str(several().check(3))


def test_one_option_may_come_in_a_set():
    assert one().check({"F1"}).status == "correct"


def test_a_distractor_must_fit_every_blank():
    choice = blanks(Distractor(["recall", "high"], "Both."))
    assert choice.check(["recall", "low"]).feedback == "Look again at “Use …”."


def test_the_form_names_its_groups():
    assert [field["label"] for field in one().fields()] == ["Pick one"]
    assert [field["label"] for field in blanks().fields()] == ["Use …", "It is …"]


@pytest.mark.parametrize(
    ("question", "labels"),
    [
        ("Its ____ is weak and its ____ is strong.", ["Its … is weak", "Its … is strong"]),
        (
            "A and B give 0.5, or ____.\n  `ml.f1` gives ____.",
            ["A and B give 0.5, or …", "ml.f1 gives …"],
        ),
        ("Ann says: “No.” She wants ____. He wants ____.", ["She wants …", "He wants …"]),
        ("Split it ____. Split it ____.", ["Gap 1 of 2", "Gap 2 of 2"]),
        ("____, ____", ["Gap 1 of 2", "Gap 2 of 2"]),
    ],
)
def test_a_menu_is_labelled_by_the_words_around_its_blank(question, labels):
    assert [field["label"] for field in blanks(question=question).fields()] == labels
