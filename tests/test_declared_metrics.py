"""A metric is declared once. Everything else about it follows, and `??` shows its formula."""

import inspect

import pytest
from explorers.screen import Screen
from IPython.core.oinspect import getsource
from matplotlib.figure import Figure

import metricslab as ml
from metricslab import plots
from metricslab.core import definitions
from metricslab.core.calling import of_one_class
from metricslab.explorers import MatrixExplorer, SamplingExplorer

TRUTH, PREDICTED = [1, 1, 1, 0, 0], [1, 1, 0, 1, 0]


@pytest.fixture
def false_discovery_rate(monkeypatch):
    monkeypatch.setattr(definitions, "_DECLARED", dict(definitions._DECLARED))

    @definitions.metric(
        "FDR",
        of_one_class,
        whole="{items} flagged",
        part="are {negatives}",
        undefined_when="nobody was flagged",
        lower_is_better=True,
    )
    def false_discovery_rate(c):
        """Of those flagged, the share that really are negative."""
        return c.fp / (c.fp + c.tp)

    return false_discovery_rate


def test_a_new_metric_is_called_as_the_others_are(false_discovery_rate):
    assert false_discovery_rate(TRUTH, PREDICTED) == 1 / 3
    assert false_discovery_rate(TRUTH, PREDICTED, average="macro") == (1 / 3 + 1 / 2) / 2
    assert repr(false_discovery_rate([0, 1], [0, 0])) == "undefined: nobody was flagged"
    with pytest.raises(TypeError, match="pos_label= is positive= here"):
        false_discovery_rate(TRUTH, PREDICTED, pos_label=0)


def test_a_sweep_knows_which_way_is_better(false_discovery_rate):
    assert ml.sweep(TRUTH, [5, 4, 3, 2, 1]).best(false_discovery_rate) == 5
    assert ml.sweep(TRUTH, [1, 2, 3, 4, 5]).best(false_discovery_rate) == 1


def test_pictures_know_its_name_its_fraction_and_its_words(false_discovery_rate):
    explorer = MatrixExplorer(ml.Counts(tp=5, fp=1, fn=8, tn=16), metrics=[false_discovery_rate])
    written = "1 of the 6 flagged are negatives FP FP + TP = 1 1 + 5 = 0.167"
    assert Screen(explorer).text("FDR").endswith(written)
    sampling = SamplingExplorer(TRUTH, PREDICTED, metric=false_discovery_rate)
    assert "Wilson" in Screen(sampling).text()
    curve, ax = ml.sweep(TRUTH, range(5)), Figure().subplots()
    plots.metrics_by_threshold(curve, [false_discovery_rate], ax=ax)
    assert ax.get_legend().get_texts()[0].get_text() == "FDR"


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (ml.accuracy, "return correct / everybody"),
        (ml.precision, "return c.tp / (c.tp + c.fp)"),
        (ml.sweep, "fn = len(positives) - tp"),
    ],
)
def test_two_question_marks_show_the_definition(function, formula):
    assert formula in getsource(function)


def test_one_question_mark_shows_how_to_call_it():
    assert list(inspect.signature(ml.recall).parameters)[:3] == ["y_true", "y_pred", "positive"]
    assert "positive=" in ml.recall.__doc__
