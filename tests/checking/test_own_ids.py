"""An instructor's own exercise is never taken for one of the course's."""

import json

import pytest
from build_indexes import taken_ids
from metricslab.checking.ids import TAKEN

from metricslab.checking import Choice, Number, Prediction
from metricslab.exercises import progress, thresholds


def own(id):
    return Number(id, "How many?", data=3, answer=lambda n: 2 * n)


def test_an_id_of_the_first_release_is_refused():
    with pytest.raises(ValueError, match="such as 'my_poi_precision'"):
        own("poi_precision")
    with pytest.raises(ValueError, match="Choose another id"):
        Choice("poi_recall", "?", options=["up", "down"], answer="up")


@pytest.mark.parametrize("id", ["auc_with_ties", "practice/recall/1", "checkpoint/1/after/recall"])
def test_an_id_that_the_course_took_later_still_works_and_counts_for_nothing(id):
    newcomer = str(progress())
    assert own(id).check(6).status == "correct"
    assert str(progress()) == newcomer


def test_an_own_prediction_does_not_answer_the_courses():
    Prediction("precision_at_zero", "?", options=["up"], outcome="Up.")._save("up")
    assert "You predicted" not in str(thresholds.precision_at_zero.reveal())


def test_any_other_id_is_kept_however_often_its_cell_is_run():
    assert [own("alarm").id for _ in range(2)] == ["alarm", "alarm"]


def test_the_list_of_taken_ids_is_up_to_date():
    assert json.loads(TAKEN.read_text(encoding="utf-8")) == taken_ids(), "run build_indexes.py"
