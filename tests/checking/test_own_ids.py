"""An instructor's own exercise is never taken for one of the course's, nor the other way round."""

import pytest

from metricslab.checking import Number, Prediction
from metricslab.exercises import catalog, progress, thresholds


def own(id):
    return Number(id, "How many?", data=3, answer=lambda n: 2 * n)


@pytest.mark.parametrize("id", ["poi_tp", "practice/recall/1", "checkpoint/1/after/recall"])
def test_with_an_id_of_the_courses_it_works_and_counts_for_nothing(id):
    newcomer = str(progress())
    assert own(id).check(6).status == "correct"
    assert (own(id).id, str(progress())) == (id, newcomer)


def test_it_opens_with_its_own_answer_and_not_the_courses():
    catalog()["poi_tp"].check(6)
    assert own("poi_tp").ask().open_view().values == []
    own("poi_tp").check(5)
    assert own("poi_tp").ask().open_view().values == ["5"]


def test_an_own_prediction_does_not_answer_the_courses():
    Prediction("precision_at_zero", "?", options=["up"], outcome="Up.").save("up")
    assert "You predicted" not in str(thresholds.precision_at_zero.reveal())
