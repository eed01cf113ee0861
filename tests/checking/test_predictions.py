"""A prediction, through the messages that a browser sends."""

import json

from metricslab.checking import Prediction, journal
from metricslab.exercises import progress, solved_copy


def prediction():
    """As a new kernel has it."""
    return Prediction(
        "toss", "Which side?", options=["Heads", "Tails: <b>surely</b>"], outcome="It was *heads*."
    )


def click(prediction, option):
    view = prediction.ask().open_view()
    view._handle_custom_msg({"id": "toss", "action": "check", "values": [option]}, [])
    return view


def test_until_there_is_a_prediction_the_outcome_is_folded_and_nothing_is_saved(progress_file):
    toss = prediction()
    assert click(toss, "").verdict == ""
    assert "heads" not in repr(toss.reveal())
    in_view, folded = toss.reveal()._repr_html_().split("<details>")
    assert ("heads" in in_view, "<em>heads</em>" in folded) == (False, True)
    assert not progress_file.exists()


def test_it_is_shown_beside_the_outcome_tomorrow_as_text_and_unmarked():
    before = repr(progress())
    view = click(prediction(), "Tails: <b>surely</b>")
    assert "not marked" in view.verdict
    tomorrow = prediction()
    assert tomorrow.ask().open_view().values == ["Tails: <b>surely</b>"]
    assert (
        repr(tomorrow.reveal())
        == "You predicted: Tails: <b>surely</b>\nWhat happened: It was heads."
    )
    assert "Tails: &lt;b&gt;surely" in tomorrow.reveal()._repr_html_()
    assert "<details>" not in tomorrow.reveal()._repr_html_()
    assert repr(progress()) == before


def test_the_last_click_stands_even_if_it_returns_to_an_earlier_one(progress_file):
    toss = prediction()
    for option in ["Heads", "Tails: <b>surely</b>", "Heads", "Heads"]:
        click(toss, option)
    assert repr(prediction().reveal()).startswith("You predicted: Heads\n")
    lines = map(json.loads, progress_file.read_bytes().splitlines())
    assert [(line["version"], line["event"]) for line in lines] == [(2, "prediction")] * 3


def test_a_solved_copy_shows_the_outcome_and_neither_saves_nor_recalls(progress_file, monkeypatch):
    click(prediction(), "Heads")
    saved = progress_file.read_bytes()
    monkeypatch.setattr(journal, "_set_aside", set())
    solved_copy()
    toss = prediction()
    assert repr(toss.reveal()) == "What happened: It was heads."
    click(toss, "Tails: <b>surely</b>")
    assert repr(toss.reveal()).startswith("You predicted: Tails")
    assert progress_file.read_bytes() == saved
