"""pandas columns that hold the same rows in different orders are refused, with a remedy."""

import inspect
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from core.entry_points import EVERY, assert_refused

import metricslab as ml
from metricslab import explorers, plots
from metricslab.exercises.project.briefs import Brief
from metricslab.explorers import charts

# Every positive in the north is found, and none in the south.
FRAME = pd.DataFrame({"y": [1, 0, 1, 0, 1, 1], "pred": [1, 0, 1, 0, 0, 0], "g": list("nnnsss")})
ORDER = [4, 0, 5, 1, 3, 2]
REFUSAL = "same index labels in different orders"
INDEXES = {
    "numbered": pd.RangeIndex(6),
    "from a split": pd.Index([70, 3, 41, 8, 15, 2]),
    "text": pd.Index(list("uvwxyz")),
    "dates": pd.date_range("2020", periods=6, tz="UTC"),
    "categories": pd.CategoricalIndex(list("uvwxyz")),
    "two levels": pd.MultiIndex.from_product([["b", "a"], [3, 1, 2]]),
    "unsortable": pd.Index([1, "a", 2.5, "b", 3, "c"]),
    "with a gap": pd.Index([1, 2, np.nan, 4, 5, 6]),
    "repeated": pd.Index([0, 1, 2, 0, 1, 2]),
    "two levels, repeated": pd.MultiIndex.from_product([["b", "a"], [1, 1, 2]]),
}


def columns_of(function):
    parameters = inspect.signature(function).parameters.values()
    pattern = "^y_true|^y_pred|ArrayLike|_SupportsArray"
    names = [p.name for p in parameters if re.search(pattern, f"{p.name} {p.annotation}")]
    return [name for name in names if name not in ("labels", "images")]


PUBLIC = [getattr(package, name) for package in (ml, plots, explorers) for name in package.__all__]
PAIRS = [
    pytest.param(function, *pair, id=f"{function.__name__}({', '.join(pair)})")
    for function in [*PUBLIC, explorers.ClassExplorer.from_predictions]
    for pair in combinations(columns_of(function), 2)
]


@pytest.mark.parametrize(("function", "first", "second"), PAIRS)
def test_any_two_columns_of_any_public_function(function, first, second):
    columns = dict.fromkeys(columns_of(function), FRAME.y.to_numpy())
    with pytest.raises(ValueError, match=f"^{first} and {second} have the {REFUSAL}"):
        function(**columns | {first: FRAME.y.iloc[ORDER], second: FRAME.y})


def test_the_search_for_functions_finds_each_kind():
    some = {"recall(y_true, y_pred)", "report(scores, groups)", "mcnemar(pred_a, pred_b)"}
    some |= {"scores(y_true, scores)", "SamplingExplorer(y_pred, rival)"}
    assert some <= {pair.id for pair in PAIRS}


def test_a_chart_and_a_project_brief():
    with pytest.raises(ValueError, match=f"xs and ys have the {REFUSAL}"):
        charts.plot("x", "y", dots={"a": (FRAME.y.iloc[ORDER], FRAME.pred)})
    with pytest.raises(ValueError, match=f"X and y have the {REFUSAL}"):
        Brief(FRAME.iloc[ORDER], FRAME.y, recall=0.8)


@pytest.mark.parametrize("kind", INDEXES)
@pytest.mark.parametrize("column", ["pred", ["pred"]], ids=["series", "frame"])
def test_any_index_is_refused_in_another_order_and_taken_in_the_same(kind, column):
    frame = FRAME.set_axis(INDEXES[kind])
    assert_refused(EVERY, frame.iloc[ORDER].y, frame[column], match=REFUSAL)
    assert ml.recall(frame.iloc[ORDER].y, frame.iloc[ORDER][column]) == 0.5


def test_labels_that_simply_differ_go_by_position():
    for a, b in combinations(INDEXES.values(), 2):
        assert ml.recall(FRAME.y.set_axis(a), FRAME.pred.set_axis(b)) == 0.5
    a, b = [0, 0, 0, 0, 1, 1], [1, 1, 1, 1, 0, 0]
    assert ml.recall(FRAME.y.set_axis(a), FRAME.pred.set_axis(b)) == 0.5


@pytest.mark.parametrize("kind", [kind for kind in INDEXES if "repeated" not in kind])
def test_the_remedy_for_a_shuffled_frame_gives_the_right_recalls(kind):
    frame = FRAME.set_axis(INDEXES[kind])
    shuffled = frame.iloc[ORDER]
    with pytest.raises(ValueError, match=REFUSAL) as refusal:
        ml.report(shuffled.y, shuffled.pred, groups=frame.g)
    remedy = re.search(r"one order: (\S+)\. ", str(refusal.value))[1]
    groups = eval(remedy, {"y_true": shuffled.y, "groups": frame.g})
    counts = ml.counts_by_group(shuffled.y, shuffled.pred, groups)
    assert (ml.recall(counts["n"]), ml.recall(counts["s"])) == (1, 0)


def test_the_remedy_for_predictions_made_from_a_shuffled_frame():
    shuffled = FRAME.iloc[ORDER]
    y_pred = pd.Series(shuffled.pred.to_numpy())
    with pytest.raises(ValueError, match=r"drop the index: y_pred\.to_numpy\(\)"):
        ml.precision(shuffled.y, y_pred)
    assert ml.precision(shuffled.y, y_pred.to_numpy()) == 1


def test_repeated_labels_are_not_sent_to_reindex_which_refuses_them():
    frame = FRAME.set_axis(INDEXES["repeated"])
    with pytest.raises(ValueError, match="take both from one data frame"):
        ml.recall(frame.iloc[ORDER].y, frame.pred)


def test_a_list_of_classes_is_not_a_column():
    truth = pd.Series(["b", "a"])
    assert ml.confusion_matrix(truth, truth, labels=truth.sort_values()).labels == ("a", "b")
