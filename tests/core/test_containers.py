"""However a column is held, it gives the same result, or a message that says what is wrong."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from core.entry_points import (
    EVERY,
    OF_LABELS,
    OF_SCORES,
    WITH_POSITIVE,
    assert_refused,
    assert_same,
)

import metricslab as ml

TRUTH, PREDICTED = [1, 1, 1, 0, 0, 0, 0, 1], [1, 0, 1, 1, 0, 0, 1, 1]
SCORES = [0.875, 0.25, 0.75, 0.75, 0.125, 0.375, 0.625, 0.5]
INTEGER_TYPES = [np.dtype(f"{kind}{size}") for kind in "iu" for size in (1, 2, 4, 8)]
PREDICT = {"predict": lambda _, scores: ml.predict(scores, 0.5)}


def shuffled_index(values):
    return pd.Series(values, index=np.roll(np.arange(len(values)), 3))


def arrays_of(*dtypes):
    return {str(dtype): lambda values, dtype=dtype: np.array(values, dtype) for dtype in dtypes}


FOR_ANYTHING = arrays_of(None, object) | {
    "tuple": tuple,
    "numpy scalars": lambda values: list(np.array(values)),
    "numpy scalars as objects": lambda values: np.array(list(np.array(values)), object),
    "nested list": lambda values: [[value] for value in values],
    "column vector": lambda values: np.array(values)[:, None],
    "strided": lambda values: np.repeat(values, 2)[::2],
    "masked": np.ma.array,
    "shuffled index": shuffled_index,
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "categorical": lambda values: pd.Series(values, dtype="category"),
    "pandas frame": pd.DataFrame,
    "polars": lambda values: pl.Series(values),
    "polars frame": lambda values: pl.DataFrame({"column": values}),
}
FOR_NUMBERS = FOR_ANYTHING | arrays_of(np.float16, np.float32, ">f8")
FOR_NUMBERS["decimals"] = lambda values: [Decimal(value) for value in values]
FOR_ZERO_OR_ONE = FOR_NUMBERS | arrays_of(bool, ">i4", *INTEGER_TYPES)
FOR_ZERO_OR_ONE["nullable booleans"] = lambda values: pd.Series(values, dtype="boolean")
FOR_TEXT = FOR_ANYTHING | arrays_of(np.dtypes.StringDType())
FOR_TEXT["polars categorical"] = lambda values: pl.Series(values, dtype=pl.Categorical)


def test_containers_of_zero_or_one():
    for name, function in EVERY.items():
        expected = function(TRUTH, PREDICTED)
        for kind, hold in FOR_ZERO_OR_ONE.items():
            assert_same(function(hold(TRUTH), hold(PREDICTED)), expected, (name, kind))


def test_containers_of_scores():
    for name, function in (OF_SCORES | PREDICT).items():
        for kind, hold in (FOR_NUMBERS | {"fractions": lambda s: list(map(Fraction, s))}).items():
            assert_same(function(TRUTH, hold(SCORES)), function(TRUTH, SCORES), (name, kind))


def test_containers_of_text():
    truth, predicted = ([["no", "yes"][i] for i in column] for column in (TRUTH, PREDICTED))
    for name, function in EVERY.items():
        options = {"positive": "yes"} if name in WITH_POSITIVE | OF_SCORES else {}
        expected = function(TRUTH, SCORES if name in OF_SCORES else PREDICTED)
        for kind, hold in FOR_TEXT.items():
            second = SCORES if name in OF_SCORES else hold(predicted)
            assert_same(function(hold(truth), second, **options), expected, (name, kind))


def test_series_with_different_index_labels_are_matched_by_position():
    from_a_split = pd.Series(TRUTH, index=[5, 2, 8, 0, 7, 1, 4, 3])
    for name, function in EVERY.items():
        result = function(from_a_split, pd.Series(PREDICTED))
        assert_same(result, function(TRUTH, PREDICTED), name)


TOO_CLOSE = {
    "list": [0, 2**53, 2**53 + 1],
    "negative": [-(2**53) - 1, -(2**53), 0],
    "beside a float": [0.5, 2.0**53, 2**53 + 1],
    "numpy scalars": [np.int64(-1), np.int64(2**53), np.uint64(2**53 + 1)],
    "int64": np.array([0, 2**63 - 2, 2**63 - 1]),
    "uint64": np.array([0, 2**64 - 2, 2**64 - 1], np.uint64),
    "beyond uint64": (0, 2**70, 2**70 + 1),
    "beyond floats": [0, 1, 10**400],
    "decimals": [Decimal(0), Decimal("0.1"), Decimal("0.10000000000000000001")],
    "fractions": [0, Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**30)],
    "nullable": pd.Series([0, 2**53, 2**53 + 1], dtype="Int64"),
    "pandas frame": pd.DataFrame([0, 2**53, 2**53 + 1]),
    "polars": pl.Series([0, 2**53, 2**53 + 1]),
}


@pytest.mark.parametrize("kind", TOO_CLOSE)
def test_rising_scores_that_floats_cannot_hold_apart_are_refused_with_a_remedy(kind):
    scores, remedy = TOO_CLOSE[kind], "np.unique(np.array(scores, object), return_inverse=True)[1]"
    report = {"report": lambda y, s: ml.report(y, scores=s)}
    assert_refused(OF_SCORES | PREDICT | report, [0, 0, 1], scores, match=remedy)
    assert ml.roc_auc([0, 0, 1], eval(remedy)) == 1


def test_a_false_tie_is_refused_even_where_numpy_calls_the_two_equal():
    assert_refused(OF_SCORES, [0, 1], [np.float64(2**53), np.int64(2**53 + 1)], match="too close")


@pytest.mark.parametrize("hold", [list, np.array, lambda s: list(map(Decimal, s))])
def test_large_scores_that_stay_apart_as_floats_keep_their_order_and_their_ties(hold):
    nanoseconds = [1_700_000_000_000_000_001 + 1000 * step for step in (0, 1, 1, 2)]
    assert ml.roc_auc([0, 0, 1, 1], hold(nanoseconds)) == 3.5 / 4


def test_labels_at_the_ends_of_every_integer_type():
    for dtype in INTEGER_TYPES:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        for labels in ([low, low + 2, low + 3], [high - 3, high - 1, high], [low, 5, high]):
            truth = np.array(labels, dtype)
            matrix = ml.confusion_matrix(truth, np.roll(truth, -1))
            assert matrix.labels == tuple(labels)
            assert matrix.table.tolist() == [[0, 1, 0], [0, 0, 1], [1, 0, 0]]


def test_booleans_beside_numbers_are_numbers():
    assert repr(ml.confusion_matrix([True, True], [1, 0]).labels) == "(0, 1)"
    assert ml.confusion_matrix([True, True], [1, 2]).table.tolist() == [[1, 1], [0, 0]]


def test_labels_beyond_every_integer_type():
    assert ml.confusion_matrix([2**70, 1], [1, 1]).labels == (1, 2**70)


@pytest.mark.parametrize("labels", [[3, 7, 4, 5], [0, 10**9, 4, 5], ["b", "z", "a", "c"]])
@pytest.mark.parametrize("dtype", [None, object])
def test_rare_classes_in_a_long_column_are_found(labels, dtype):
    codes = np.arange(70_001) % 2
    codes[[1, -2]] = 2, 3
    truth = np.array(labels, dtype)[codes]
    matrix = ml.confusion_matrix(truth, truth[::-1])
    assert matrix.labels == tuple(sorted(labels))
    table = ml.confusion_matrix(truth, truth[::-1], labels=labels).table
    assert table.tolist() == [[35_001, 0, 0, 0], [0, 34_998, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]


def test_columns_of_lengths_round_the_size_of_a_sample_or_a_block():
    for length in (3999, 4000, 4001, 8000, 65_535, 65_536, 65_537):
        truth = np.arange(length) % 3
        for column in (truth, truth.astype("U1")):
            assert_same(ml.confusion_matrix(column, column), np.diag(np.bincount(truth)), length)


def test_numbers_of_classes_at_which_a_narrow_cell_number_would_overflow():
    for size in (15, 16, 17, 255, 256, 257):
        assert (ml.confusion_matrix(range(size), range(size)).table == np.eye(size)).all()


def test_inputs_are_left_as_they_were():
    for dtype in (np.uint16, int, float):
        truth, second = np.array([3, 1, 2, 1], dtype), np.array([1, 3, 2, 2], dtype)
        ml.confusion_matrix(truth, second)
        ml.sweep(truth, second, positive=1)
        assert (truth.tolist(), second.tolist()) == ([3, 1, 2, 1], [1, 3, 2, 2])
        assert truth.flags.writeable
        assert second.flags.writeable


def test_missing_values_are_named_by_position():
    gaps = [[1, 0, gap, 1] for gap in (np.nan, None, pd.NA, pd.NaT, Decimal("NaN"))]
    gaps += [
        np.array([1, 0, np.nan, np.nan], np.float32),
        np.ma.array([1, 0, 1, 1], mask=[0, 0, 1, 0]),
        *(pd.Series([1, 0, None, 1], dtype=kind) for kind in ("Int64", "boolean", "category")),
        pl.Series([1, 0, None, 1]),
    ]
    whole, message = [1, 0, 1, 1], ["missing", "position 2"]
    for column in gaps:
        assert_refused(EVERY, column, whole, match=["y_true", *message])
        assert_refused(EVERY | PREDICT, whole, column, match=message)
        assert_refused({"groups": ml.counts_by_group}, whole, whole, column, match=message)


@pytest.mark.parametrize("gap", [np.nan, None, pd.NA, "", " "], ids=repr)
def test_missing_text_is_named_by_position(gap):
    for hold in (list, pd.Series):
        assert_refused(EVERY, hold(["a", gap]), [0, 1], match=["missing", "position 1"])
    long = ["a"] * 70_000 + [gap]
    assert_refused({"matrix": ml.confusion_matrix}, long, long, match="position 70000")


@pytest.mark.parametrize("infinity", [np.inf, -np.inf])
def test_infinite_values_are_named_by_position(infinity):
    assert_refused(
        OF_SCORES | PREDICT, [0, 1], [0.5, infinity], match="infinite value at position 1"
    )
    assert_refused(OF_LABELS, [0, 1], [0, infinity], match=["must be text", "inf at position 1"])


def test_shapes():
    for name, function in EVERY.items():
        assert_same(function(np.c_[TRUTH], PREDICTED), function(TRUTH, PREDICTED), name)
    for table in (np.full((8, 2), 0.5), [[0.5, 0.5]] * 8):
        assert_refused(EVERY | PREDICT, TRUTH, table, match="[:, 1]")
    assert_refused(EVERY | PREDICT, TRUTH, np.ones((8, 3)), match=["(8, 3)", "argmax"])
    assert_refused(EVERY, TRUTH, PREDICTED[:5], match=["has 8", "has 5"])
    assert_refused(EVERY | PREDICT, [], [], match="is empty")
    assert_refused(OF_LABELS, [1, 0], [[1, 0], [0]], match="holds lists")
    assert_refused({"groups": ml.counts_by_group}, TRUTH, TRUTH, [1], match="groups has 1")


def test_what_is_not_a_column():
    for value in ("10", {1, 0}, {1: 1}, iter([1, 0]), 0.7, ..., ml.Counts(tp=1, fp=0, fn=0, tn=0)):
        assert_refused(EVERY | PREDICT, [1, 0], value, error=TypeError, match="a list, an array")
    dates = np.array(["2020", "2021"], "datetime64[ns]")
    assert_refused(EVERY | PREDICT, [1, 0], dates, error=TypeError, match="dates or times")
    assert_refused(OF_LABELS, [1, 0], [1, b"a"], error=TypeError, match="(bytes) at position 1")
