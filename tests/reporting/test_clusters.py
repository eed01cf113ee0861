"""Rows that come from the same patient, customer or election."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from benchmarks.intervals import CLUSTERED, cluster_coverage
from scipy import stats
from sklearn import metrics

import metricslab as ml

pytestmark = pytest.mark.filterwarnings("error")


def elections(seed=0, count=72, days=38):
    """Calibrated forecasts that hardly change from day to day."""
    random = np.random.default_rng(seed)
    chance, ids = random.beta(0.4, 0.4, count), np.repeat(np.arange(count), days)
    scores = np.clip(chance[ids] + random.normal(0, 0.01, len(ids)), 0.001, 0.999)
    return (random.random(count) < chance)[ids], scores, ids


def kinds(report):
    return {caution.kind for caution in report.cautions}


def every_estimate(report):
    tables = [report.metrics, report.rival.metrics, report.rival.gaps, *report.by_class.values()]
    tables += [table for group in report.by_group.values() for table in (group.metrics, group.gaps)]
    return [(name, estimate) for table in tables for name, estimate in table.items()]


@pytest.mark.parametrize("design", ["One truth for a cluster", "And very unequal sizes"])
def test_from_30_clusters_every_interval_holds_nine_times_in_ten(design):
    assert min(cluster_coverage(CLUSTERED[design], 30, trials=400).values()) >= 0.9


def test_the_intervals_are_about_those_of_resampling_whole_clusters():
    y_true, scores, ids = elections(count=300, days=5)
    report, random = ml.report(y_true, scores=scores, clusters=ids), np.random.default_rng(0)
    draws = np.arange(len(ids)).reshape(300, 5)[random.integers(300, size=(400, 300))]
    for name, metric in {
        "accuracy": lambda y, s: np.mean(y == (s >= 0.5)),
        "roc_auc": metrics.roc_auc_score,
        "brier": lambda y, s: np.mean((y - s) ** 2),
    }.items():
        error = np.std([metric(y_true[rows], scores[rows]) for rows in draws.reshape(400, -1)])
        found = report.metrics[name]
        assert found.high - found.low == pytest.approx(2 * 1.96 * error, rel=0.15), name


@pytest.mark.parametrize("classes", [2, 3])
def test_copies_of_the_rows_add_no_certainty_anywhere(classes):
    random = np.random.default_rng(0)
    y_true = random.integers(classes, size=600)
    ours, theirs = np.where(random.random((2, 600)) < 0.7, y_true, (y_true + 1) % classes)
    columns = {"y_true": y_true, "y_pred": ours, "against": theirs, "groups": np.arange(600) % 2}
    costs = {"fp_cost": 1, "fn_cost": 3} if classes == 2 else {}
    copies = {name: column.repeat(25) for name, column in columns.items()}
    once = ml.report(**columns, **costs)
    copied = ml.report(**copies, **costs, clusters=np.arange(600).repeat(25))
    for (name, a), (_, b) in zip(every_estimate(once), every_estimate(copied), strict=True):
        scale = 25 if name == "total_cost" else 1
        assert (b.high - b.low) / scale == pytest.approx(a.high - a.low, rel=0.12), name


def test_clusters_that_mean_nothing_cost_little():
    random = np.random.default_rng(0)
    y_true = random.random(4000) < 0.4
    scores = stats.norm.cdf(random.normal(2 * y_true - 1))
    alone = ml.report(y_true, scores=scores).metrics
    for name, found in ml.report(
        y_true, scores=scores, clusters=np.arange(4000) % 80
    ).metrics.items():
        assert 1 <= (found.high - found.low) / (alone[name].high - alone[name].low) < 1.35, name


def test_a_gap_allows_for_clusters_that_are_in_both_groups():
    """When one party wins, the other loses, which doubles the variance of the gap."""
    random, held = np.random.default_rng(0), []
    for _ in range(300):
        won = random.random(40) < 0.5
        y_true, party = np.r_[won, ~won], np.repeat(["a", "b"], 40)
        report = ml.report(y_true, y_true, groups=party, clusters=np.arange(80) % 40)
        held.append(
            report.by_group["b"].gaps["base_rate"].low
            <= 0
            <= report.by_group["b"].gaps["base_rate"].high
        )
    assert np.mean(held) >= 0.92


def test_the_cautions_count_clusters_and_not_rows():
    false_alarms = {"miscalibrated", "gap between groups"}
    untold, told = [], []
    for seed in range(30):
        y_true, scores, ids = elections(seed)
        untold += kinds(ml.report(y_true, scores=scores, groups=ids % 2)) & false_alarms
        told += kinds(ml.report(y_true, scores=scores, groups=ids % 2, clusters=ids)) & false_alarms
    assert min(map(untold.count, false_alarms)) > 15
    assert len(told) <= 3


def test_a_real_fault_is_still_caught():
    y_true, scores, ids = elections(count=400, days=5)
    assert "miscalibrated" in kinds(ml.report(y_true, scores=scores**4, clusters=ids))


def test_a_lead_in_one_cluster_may_be_luck():
    ids = np.arange(1600) // 40
    y_true, y_pred = ids < 12, ids < 1
    assert "lead may be luck" not in kinds(ml.report(y_true, y_pred))
    assert "lead may be luck" in kinds(ml.report(y_true, y_pred, clusters=ids))


@pytest.mark.parametrize(
    ("count", "with_positives", "words"),
    [
        (1, 1, "only 1 cluster,"),
        (29, 15, "only 29 clusters"),
        (60, 4, "only 4 clusters for the pos"),
    ],
)
def test_it_says_when_there_are_too_few(count, with_positives, words):
    ids = np.arange(count).repeat(10)
    y_true = (ids < with_positives) & (np.arange(len(ids)) % 2 == 0)
    assert words in ml.report(y_true, y_true, clusters=ids).cautions[0].text


def test_30_are_enough():
    y_true, scores, ids = elections(count=30)
    assert "few clusters" not in kinds(ml.report(y_true, scores=scores, clusters=ids))


def test_ids_given_as_groups_are_pointed_to_clusters():
    y_true, scores, ids = elections()
    assert "as clusters=" in ml.report(y_true, scores=scores, groups=ids).cautions[0].text
    assert "clusters" not in str(ml.report(y_true, scores=scores, groups=ids % 5))
    with pytest.raises(ValueError, match="clusters="):
        ml.report(y_true, scores=scores, groups=np.arange(len(ids)) // 2)


@pytest.mark.parametrize(
    "spell",
    [
        lambda id, row: id * 10**12,
        lambda id, row: float(id),
        lambda id, row: f"{'aA'[id % 2]}{id // 2}",
        lambda id, row: [id, f"{id}", f" {id} "][row % 3],
    ],
)
def test_ids_may_be_spelt_in_any_way_and_number_thousands(spell):
    y_true, scores, ids = elections(count=1500, days=3)
    spelt = [spell(id, row) for row, id in enumerate(ids.tolist())]
    assert str(ml.report(y_true, scores=scores, clusters=spelt)) == str(
        ml.report(y_true, scores=scores, clusters=ids)
    )


@pytest.mark.parametrize("ids", [["a", None], ["a", " "], [1.0, np.nan], np.array([1, np.nan])])
def test_a_missing_id_is_named(ids):
    with pytest.raises(ValueError, match=r"clusters has a missing value .* at position 1"):
        ml.report([0, 1], [0, 1], clusters=ids)


@pytest.mark.parametrize("contain", [np.asarray, pd.Series, pl.Series])
def test_days_can_be_the_clusters(contain):
    y_true, scores, ids = elections()
    days = contain((np.datetime64("2026-01-01") + ids).astype("datetime64[ns]"))
    assert "from 72 clusters" in ml.report(y_true, scores=scores, clusters=days).as_html()
