"""Sound projects pass lesson 17's checks, and each faulty one gets its own diagnosis.

The projects are worked with scikit-learn and SciPy, so they share no arithmetic with the checks.
"""

import ast
import re
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from lesson_checks import ids_in, numbers, on_practice, wrong_answers
from scipy.stats import binomtest
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import metricslab as ml
from metricslab import plots
from metricslab.authoring.lesson_source import notebook
from metricslab.checking import Verdict
from metricslab.exercises import COURSE
from metricslab.exercises import project as ex
from metricslab.exercises.project.briefs import find

(LESSON,) = [lesson for lesson in COURSE.lessons if lesson.topic == "project"]
STEPS = LESSON.exercises[1:]
BRIEFS = ["loans", "digits", "wines"]
METRICS = {"costs": "total cost", "recall": ["recall", "precision"], "budget": "precision at k"}
MODELS = {
    "logistic": lambda: make_pipeline(StandardScaler(), LogisticRegression()),
    "weighted": lambda: make_pipeline(StandardScaler(), LogisticRegression(class_weight={1: 5})),
    "forest": lambda: RandomForestClassifier(20, random_state=0),
    "neighbours": lambda: make_pipeline(StandardScaler(), KNeighborsClassifier(30)),
}


@cache
def fitted(brief, model="logistic", seed=0, cross_validate=False):
    X, y = find(brief).X, find(brief).y
    train, test = train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=seed)
    learner, validation = MODELS[model](), []
    if cross_validate:
        scores = cross_val_predict(learner, X[train], y[train], cv=3, method="predict_proba")
        learner.fit(X[train], y[train])
    else:
        train, validation = train_test_split(
            train, test_size=0.4, stratify=y[train], random_state=seed
        )
        scores = learner.fit(X[train], y[train]).predict_proba(X[validation])
    return {
        "brief": brief,
        "metric": METRICS[find(brief).need],
        "train": train,
        "validation": validation,
        "test": test,
        "scores": scores[:, 1],
        "test_scores": learner.predict_proba(X[test])[:, 1],
    }


def labels(work, part):
    return find(work["brief"]).y[work[part]]


def cheapest(y, scores):
    return min(np.unique(scores), key=lambda t: np.where(y, 5 * (scores < t), scores >= t).sum())


def reaching(recall, y, scores):
    return np.sort(scores[y == 1])[::-1][int(np.ceil(recall * y.sum())) - 1]


def finished(work, rule=None):
    """Steps 4 to 7. With no rule, the threshold is tuned, or leaves a margin, or is the budget."""
    brief, y, scores = find(work["brief"]), labels(work, "test"), work["test_scores"]
    chooses = labels(work, "validation" if len(work["validation"]) else "train"), work["scores"]
    if brief.need == "budget":
        rule = rule or int(brief.budget * len(y))
        found = y[np.argsort(-scores)[:rule]].sum()
        result, baseline, target = found / rule, y.mean(), brief.precision
        interval = binomtest(found, rule).proportion_ci(method="wilson")
    elif brief.need == "recall":
        rule = rule or reaching(0.92, *chooses)
        _, fp, fn, tp = confusion_matrix(y, scores >= rule).ravel()
        result, baseline, target = [tp / (tp + fn), tp / (tp + fp)], [1, y.mean()], brief.recall
        interval = binomtest(tp, tp + fn).proportion_ci(method="exact")
    else:
        rule = rule or cheapest(*chooses)
        costs = np.where(y, 5 * (scores < rule), scores >= rule)
        result, baseline, target = costs.sum(), (y == 0).sum(), 0
        draws = np.random.default_rng(1).choice((y == 0) - costs, (1000, len(y)))
        interval = np.quantile(draws.sum(axis=1), [0.025, 0.975])
    low, high = interval
    claim = "yes" if low > target else "no" if high < target else "cannot tell"
    rest = {"result": result, "baseline": baseline, "interval": interval, "claim": claim}
    return work | rest | {"threshold_or_k": rule}


@cache
def sound(brief):
    return finished(fitted(brief))


def first_refusal(work):
    for number, step in enumerate(STEPS, 1):
        if (verdict := step.check(work)).status != "correct":
            return number, verdict
    return None


@pytest.mark.parametrize("brief", BRIEFS)
@pytest.mark.parametrize(
    ("model", "seed", "cross_validate"),
    [
        ("logistic", 1, False),
        ("logistic", 2, True),
        ("weighted", 3, True),
        ("forest", 4, False),
        ("neighbours", 5, False),
    ],
)
def test_a_sound_project_passes(brief, model, seed, cross_validate):
    assert first_refusal(finished(fitted(brief, model, seed, cross_validate))) is None


@pytest.mark.parametrize(
    ("model", "threshold"), [("logistic", 1 / 6), ("forest", 0.17), ("weighted", 0.5)]
)
def test_a_threshold_that_follows_from_the_costs_passes(model, threshold):
    assert first_refusal(finished(fitted("loans", model), threshold)) is None


@pytest.mark.parametrize("brief", BRIEFS)
def test_the_code_in_the_solutions_passes(brief):
    X, y = ex.load(brief)
    work = {"np": np, "ml": ml, "plots": plots, "brief": brief, "X": X, "y": y}
    for step in STEPS:
        (code,) = re.findall(r"```python\n(.*?)```", step.worked, re.DOTALL)
        shared, *parts = re.split(r"(?m)^# ", code)
        exec(shared + "".join(f"# {p}" for p in parts if p.startswith((brief, "every"))), work)
    plt.close("all")
    assert first_refusal(work) is None


@pytest.mark.parametrize(
    "need", [{"fp_cost": 1, "fn_cost": 5}, {"recall": 0.85}, {"budget": 0.4, "precision": 0.9}]
)
def test_a_project_on_your_own_data_passes(need):
    X, benign = load_breast_cancer(return_X_y=True)
    brief = ex.Brief(X, pd.Series(benign) == 0, **need)
    assert first_refusal(finished(fitted(brief))) is None


def mask(rows):
    return np.isin(np.arange(1000), rows)


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        np.array,
        pd.Series,
        pd.Index,
        mask,
        lambda rows: rows,
        lambda rows: slice(rows.start, rows.stop),
        lambda rows: np.array(rows, dtype=float),
        lambda rows: mask(rows).tolist(),
        lambda rows: mask(rows).astype(int),
        lambda rows: pd.Series(mask(rows)),
        lambda rows: np.where(mask(rows)),
    ],
)
def test_rows_are_read_in_any_usual_form(form):
    parts = {"train": range(500), "validation": range(500, 750), "test": range(750, 1000)}
    work = sound("loans") | {name: form(rows) for name, rows in parts.items()}
    assert ex.project_split.check(work).status == "correct"
    assert ex.project_split.read(work).test.tolist() == list(parts["test"])


def per_loan(w):
    return {name: np.round(np.divide(w[name], 300), 2) for name in ("result", "interval")}


@pytest.mark.parametrize(
    ("brief", "change"),
    [
        (
            "loans",
            lambda w: {"brief": " Loan", "metric": ml.total_cost, "claim": w["claim"].upper()},
        ),
        ("loans", lambda w: {"scores": list(w["scores"]), "result": str(w["result"])}),
        ("loans", lambda w: {"test_scores": pd.Series(w["test_scores"], index=w["test"])}),
        ("loans", lambda w: {"test_scores": w["test_scores"].astype(np.float32)[:, None]}),
        ("loans", lambda w: {"interval": -w["interval"][::-1]}),
        ("loans", lambda w: {"interval": per_loan(w)["interval"]}),
        ("loans", lambda w: {"interval": -w["interval"][::-1] / 300}),
        ("loans", lambda w: {"metric": "mean cost", "baseline": 0.7, "result": w["result"] / 300}),
        ("loans", lambda w: {"metric": "cost per loan", "baseline": 0.7, **per_loan(w)}),
        ("digits", lambda w: {"metric": "Sensitivity and PPV", "result": np.round(w["result"], 2)}),
        ("digits", lambda w: {"baseline": (0.8, 0.1)}),
        ("digits", lambda w: {"baseline": {"precision": "9.7%", "recall": 1}}),
        (
            "wines",
            lambda w: {"metric": "precision@5%", "interval": "{} to {}".format(*w["interval"])},
        ),
    ],
)
def test_other_ways_of_writing_the_same_work_pass(brief, change):
    assert first_refusal(sound(brief) | change(sound(brief))) is None


def leaked(w):
    X, y = ex.load(w["brief"])
    return MODELS["forest"]().fit(X, y).predict_proba(X)[:, 1]


def at(threshold):
    return lambda w: {"threshold_or_k": threshold}


def counts_of(w, part="test", scores="test_scores"):
    return ml.count_outcomes(labels(w, part), w[scores] >= w["threshold_or_k"])


def cost(counts):
    return counts.fp + 5 * counts.fn


def tiny_test(w):
    return {"train": np.r_[w["train"], w["test"][200:]], "test": w["test"][:200]}


def tuned_on_test(w):
    return finished(w, cheapest(labels(w, "test"), w["test_scores"]))


FAULTS = [
    ("loans", lambda w: {"metric": "F1"}, 1, "costs_ignored"),
    ("wines", lambda w: {"metric": "roc_auc"}, 1, "metric_of_scores"),
    ("wines", lambda w: {"metric": "accuracy"}, 1, "metric_off_brief"),
    ("digits", lambda w: {"metric": "recall"}, 1, "recall_alone"),
    ("digits", lambda w: {"metric": "precision"}, 1, "metric_off_brief"),
    ("loans", lambda w: {"train": range(1000)}, 2, "leakage_overlooked"),
    ("loans", lambda w: {"validation": w["test"]}, 2, "leakage_overlooked"),
    ("loans", lambda w: {"train": np.tile(w["train"], 2)}, 2, "row_repeated_within_part"),
    ("loans", lambda w: {"validation": None}, 2, "rows_left_out_of_split"),
    ("wines", tiny_test, 2, "too_few_of_class_in_part"),
    ("loans", lambda w: {"scores": w["scores"] > 0.5}, 3, "decisions_for_scores"),
    ("wines", lambda w: {"scores": 1 - w["scores"]}, 3, "wrong_positive_class"),
    (
        "digits",
        lambda w: {"scores": w["scores"][np.argsort(w["validation"])]},
        3,
        "scores_of_other_rows",
    ),
    ("loans", lambda w: {"scores": leaked(w)}, 3, "scores_too_good"),
    ("wines", lambda w: {"scores": leaked(w)}, 3, "scores_too_good"),
    ("loans", at(0.5), 4, "costs_ignored"),
    ("loans", at(0.83), 4, "two_costs_exchanged"),
    ("loans", at(0.7), 4, "threshold_too_costly"),
    ("loans", at(17), 4, "model_unused"),
    (
        "loans",
        lambda w: {"scores": w["scores"] / 4, "threshold_or_k": 1 / 6},
        4,
        "formula_uncalibrated",
    ),
    ("digits", at(0), 4, "model_unused"),
    ("digits", at(0.95), 4, "required_recall_missed"),
    ("digits", at(1e-7), 4, "needless_alarms"),
    (
        "digits",
        lambda w: at(reaching(0.8, labels(w, "validation"), w["scores"]))(w),
        4,
        "no_margin_on_recall",
    ),
    ("wines", at(0.05), 4, "threshold_for_budget"),
    ("wines", at(198), 4, "k_off_budget"),
    ("loans", lambda w: {"test_scores": 1 - w["test_scores"]}, 5, "wrong_positive_class"),
    ("digits", lambda w: {"test_scores": w["test_scores"][::-1]}, 5, "scores_of_other_rows"),
    ("loans", lambda w: {"test_scores": leaked(w)}, 5, "scores_too_good"),
    ("loans", lambda w: {"test_scores": w["test_scores"] + 1}, 5, "scores_on_other_scale"),
    ("loans", tuned_on_test, 5, "tuned_on_test_data"),
    (
        "loans",
        lambda w: {"result": cost(counts_of(w, "validation", "scores"))},
        6,
        "reported_on_tuning_data",
    ),
    ("loans", lambda w: {"result": finished(w, 0.5)["result"]}, 6, "other_threshold"),
    ("loans", lambda w: {"result": tuned_on_test(w)["result"]}, 6, "other_threshold"),
    ("loans", lambda w: {"result": w["result"] - 1}, 6, "other_figures"),
    ("digits", lambda w: {"result": w["result"][::-1]}, 6, "other_figures"),
    ("wines", lambda w: {"result": w["result"] + 1 / 59}, 6, "other_figures"),
    ("wines", lambda w: {"baseline": None}, 6, "baseline_overlooked"),
    ("loans", lambda w: {"baseline": 5 * 90}, 6, "weaker_of_two_baselines"),
    ("loans", lambda w: {"baseline": 700}, 6, "wrong_baseline"),
    ("wines", lambda w: {"baseline": 0.5}, 6, "wrong_baseline"),
    ("digits", lambda w: {"baseline": [0, 0]}, 6, "wrong_baseline"),
    (
        "loans",
        lambda w: {"interval": ml.bootstrap_interval(cost, counts_of(w))},
        7,
        "interval_for_one_side",
    ),
    (
        "wines",
        lambda w: {"interval": ml.wilson_interval(round(w["result"] * 1189), 1189)},
        7,
        "whole_test_set",
    ),
    (
        "loans",
        lambda w: {"interval": ml.bootstrap_interval(cost, counts_of(w), method="percentile")},
        7,
        "interval_for_one_side",
    ),
    ("digits", lambda w: {"interval": (0.5, 1)}, 7, "other_interval"),
    (
        "loans",  # the lesson's example, copied with its costs and its baseline
        lambda w: {"interval": ml.bootstrap_interval(lambda c: 2 * c.tp - c.fp, counts_of(w))},
        7,
        "other_interval",
    ),
]


@pytest.mark.parametrize(("brief", "change", "step", "mistake"), FAULTS)
def test_a_faulty_project_gets_its_own_diagnosis(brief, change, step, mistake):
    number, verdict = first_refusal(sound(brief) | change(sound(brief)))
    assert (number, type(verdict)) == (step, Verdict)
    assert ids_in(verdict) == {mistake}


@pytest.mark.parametrize(
    ("target", "right", "wrong"),
    [
        (0.1, "yes", {"cannot tell": "claim_too_timid", "no": "claim_opposite_to_interval"}),
        (0.3, "can't tell", {"yes": "claim_too_bold", "no": "claim_too_bold"}),
        (0.6, "no", {"cannot tell": "claim_too_timid", "yes": "claim_opposite_to_interval"}),
    ],
)
def test_the_claim_must_be_as_strong_as_the_interval(target, right, wrong):
    work = sound("wines") | {"brief": ex.Brief(*ex.load("wines"), budget=0.05, precision=target)}
    assert first_refusal(work | {"claim": right}) is None
    for claim, mistake in wrong.items():
        assert ids_in(ex.project_claim.check(work | {"claim": claim})) == {mistake}


def made_of(tp, fp, fn, tn, **need):
    """A project whose three parts each give these counts at a threshold of 0.5."""
    sizes, rows = [tp, fp, fn, tn], np.arange(3 * (tp + fp + fn + tn)).reshape(3, -1)
    y, scores = np.repeat([1, 0, 1, 0], sizes), np.repeat([0.9, 0.9, 0.001, 0.001], sizes)
    brief = ex.Brief(rows.ravel(), np.tile(y, 3), **need)
    work = dict(zip(("train", "validation", "test"), rows, strict=True))
    work |= {"brief": brief, "metric": METRICS[brief.need], "scores": scores}
    return work | {"test_scores": scores[::-1], "test": rows[2][::-1]}


def said_at(step, work):
    number, verdict = first_refusal(work)
    assert number == step
    return verdict.feedback


@pytest.mark.parametrize("claim", ["yes", "cannot tell"])
def test_a_narrow_interval_that_changes_the_answer_is_sent_to_wilson(claim):
    work = finished(made_of(47, 39, 5, 449, recall=0.8), 0.5) | {"claim": claim}
    narrow = ml.bootstrap_interval(ml.recall, counts_of(work), method="percentile")
    for interval in (narrow, binomtest(47, 52).proportion_ci(0.9, "wilson")):
        assert "ml.wilson_interval" in said_at(7, work | {"interval": interval})


def test_rounding_does_not_earn_a_yes_and_a_cautious_method_is_not_refused():
    work = finished(made_of(47, 39, 5, 449, recall=0.8), 0.5) | {"interval": (0.8, 0.96)}
    assert first_refusal(work) is None
    assert "does not rule out 0.8" in said_at(7, work | {"claim": "yes"})
    work = finished(made_of(47, 39, 5, 449, recall=0.792), 0.5)
    assert work["interval"][0] < 0.792 < ml.wilson_interval(47, 52)[0]
    assert first_refusal(work) is None


def claimed(work, **options):
    ends = ml.bootstrap_interval(lambda c: c.negatives - cost(c), counts_of(work), **options)
    return work | {"interval": ends, "claim": "yes" if ends[0] > 0 else "cannot tell"}


@pytest.mark.parametrize(("method", "found"), [("percentile", 96), ("adjusted", 97)])
def test_on_a_close_call_another_seed_passes_and_a_narrower_interval_does_not(method, found):
    work = finished(made_of(found, 114, 120 - found, 166, fp_cost=1, fn_cost=5), 0.5)
    assert all(first_refusal(claimed(work, seed=seed, method=method)) is None for seed in range(10))
    narrower = claimed(work, level=0.9 if method == "percentile" else 0.85, method=method)
    assert (claimed(work, method=method)["claim"], narrower["claim"]) == ("cannot tell", "yes")
    assert "does not rule out 0" in said_at(7, narrower)


def test_where_the_two_bootstraps_disagree_each_is_judged_by_its_own_ends():
    work = finished(made_of(120, 270, 0, 10, fp_cost=1, fn_cost=5), 0.5)
    plain, default = claimed(work, method="percentile"), claimed(work)
    assert (plain["claim"], default["claim"]) == ("yes", "cannot tell")
    assert first_refusal(plain) is first_refusal(default) is None
    assert "do not justify" in said_at(7, default | {"claim": "yes"})
    assert "you know enough" in said_at(7, plain | {"claim": "cannot tell"})


@pytest.mark.parametrize("found", [47, 50, 52])
def test_the_default_bootstrap_passes_for_a_share(found):
    work = finished(made_of(found, 39, 52 - found, 449, recall=0.8), 0.5)
    low, high = ml.bootstrap_interval(ml.recall, counts_of(work))
    work |= {"interval": (low, high), "claim": "yes" if low > 0.8 else "cannot tell"}
    assert first_refusal(work) is None


@pytest.mark.parametrize("method", ["adjusted", "percentile"])
def test_a_baseline_that_stays_fixed_in_the_redraws_is_named(method):
    """Flagging all 280 negatives is the baseline, so every redraw saves exactly 0."""
    work = finished(made_of(60, 130, 60, 150, fp_cost=1, fn_cost=5), 1e-9)
    fixed = ml.bootstrap_interval(lambda c: 280 - cost(c), counts_of(work), method=method)
    assert "a fixed number" in said_at(7, work | {"interval": fixed})


@pytest.mark.parametrize("errors", ["positives", "negatives"])
def test_a_saving_against_the_wrong_baseline_is_sent_to_the_baseline(errors):
    work = sound("loans")
    ends = ml.bootstrap_interval(lambda c: 5 * getattr(c, errors) - cost(c), counts_of(work))
    assert "Check the baseline" in said_at(7, work | {"interval": ends})


@pytest.mark.parametrize("brief", ["loans", "digits", "wines"])
def test_the_split_in_the_hint_leaves_enough_of_each_class(brief):
    _, y = ex.load(brief)
    rest, test = train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=0)
    parts = train_test_split(rest, test_size=0.3, stratify=y[rest], random_state=0)
    assert min(np.bincount(y[rows]).min() for rows in (*parts, test)) >= 25


@pytest.mark.parametrize("seed", [20, 42, 369])
def test_the_cost_formula_passes_on_validation_rows_that_are_unlucky_for_it(seed):
    X, y = ex.load("loans")
    rest, test = train_test_split(np.arange(1000), test_size=250, stratify=y, random_state=seed)
    train, validation = train_test_split(rest, test_size=250, stratify=y[rest], random_state=seed)
    scores = MODELS["logistic"]().fit(X[train], y[train]).predict_proba(X)[:, 1]
    work = fitted("loans") | {"train": train, "validation": validation, "test": test}
    work |= {"scores": scores[validation], "test_scores": scores[test]}
    assert first_refusal(finished(work, 1 / 6)) is None


def test_the_share_to_review_is_not_taken_for_a_threshold():
    assert "that share of your test rows" in said_at(4, sound("wines") | {"threshold_or_k": 0.05})


def test_a_saving_of_exactly_nothing_is_not_a_yes():
    work = finished(made_of(60, 130, 60, 150, fp_cost=1, fn_cost=5), 1e-9)
    assert first_refusal(work | {"claim": "no"}) is None
    assert "does not rule out 0" in said_at(7, work | {"claim": "yes"})


def test_tiny_mean_costs_are_checked_as_closely_as_large_ones():
    work = made_of(3, 10, 37, 19_950, fp_cost=1, fn_cost=5) | {"metric": "mean cost"}
    work |= {"threshold_or_k": 0.6, "result": 0.00975, "baseline": 0.01}
    work |= {"interval": (-0.0006, 0.0012), "claim": "cannot tell"}
    assert first_refusal(work) is None
    assert "does not follow" in said_at(6, work | {"result": 0.01, "baseline": 0.00975})
    assert "not a 95%" in said_at(7, work | {"interval": (-0.003, -0.001), "claim": "no"})


def test_a_wider_interval_passes_on_your_own_data_only():
    work = finished(made_of(442, 100, 78, 580, recall=0.8), 0.5) | {"claim": "cannot tell"}
    assert first_refusal(work | {"interval": (0.75, 0.93)}) is None
    for interval in [(0, 1), (0.6, 0.84)]:
        assert "two counts" in said_at(7, work | {"interval": interval})
    low, high = sound("wines")["interval"]
    assert "two counts" in said_at(7, sound("wines") | {"interval": (low - 0.1, high + 0.1)})


def test_the_bootstrap_is_blamed_only_for_an_interval_like_its_own():
    work = finished(made_of(50, 39, 2, 449, recall=0.8), 0.5)
    redrawn = ml.bootstrap_interval(ml.recall, counts_of(work), method="percentile")
    assert "bootstrap" in said_at(7, work | {"interval": redrawn})
    assert "bootstrap" not in said_at(7, work | {"interval": ml.wilson_interval(50, 89)})


def test_a_rounded_precision_does_not_change_the_count_behind_the_interval():
    work = sound("wines")
    brief = ex.Brief(*ex.load("wines"), budget=0.05, precision=work["interval"][0] - 1e-4)
    change = {"brief": brief, "result": work["result"] - 0.004, "claim": "yes"}
    assert first_refusal(work | change) is None


def test_a_budget_that_is_not_whole_is_told_to_round():
    assert "round it" in said_at(4, sound("wines") | {"threshold_or_k": 59.45})


@pytest.mark.parametrize(("found", "said"), [(41, "try another model"), (49, "A higher threshold")])
def test_flagging_everybody_does_not_meet_a_required_recall(found, said):
    assert said in said_at(
        4, made_of(found, 9, 50 - found, 400, recall=0.8) | {"threshold_or_k": 0}
    )


def test_one_stray_positive_does_not_excuse_flagging_almost_everybody():
    work = fitted("digits", "logistic", 0, True)
    scores, stray = work["scores"].copy(), np.quantile(work["scores"], 0.05)
    scores[np.argmax(labels(work, "train"))] = stray
    assert "few false alarms" in said_at(4, work | {"scores": scores, "threshold_or_k": stray})


@pytest.mark.parametrize("threshold", [0.15, 1 / 6, 7 / 43, 0.16667, np.float32(0.17)])
def test_a_threshold_that_is_a_test_score_by_coincidence_is_not_accused(threshold):
    scores = sound("loans")["test_scores"].copy()
    scores[0] = threshold
    assert first_refusal(finished(sound("loans") | {"test_scores": scores}, threshold)) is None


def test_a_test_row_with_a_twin_in_validation_is_not_accused():
    scores = sound("loans")["test_scores"].copy()
    scores[0] = sound("loans")["threshold_or_k"]
    assert first_refusal(finished(sound("loans") | {"test_scores": scores})) is None


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"brief": "cars"}, "is not a brief"),
        ({"metric": "happiness"}, "does not know"),
        ({"metric": 0.8}, "Give a name"),
        ({"train": np.ones((420, 61))}, "That is a table"),
        ({"train": [0, 1, 1, 0]}, "If they are labels"),
        ({"train": {2, 3}}, "fixed order"),
        ({"test": 0.3}, "Give the row numbers"),
        ({"test": [2, 3.5]}, "whole number"),
        ({"test": [2, np.nan]}, "whole number"),
        ({"test": range(701, 1001)}, "no row 1000"),
        ({"test": [-1, 4]}, "no row -1"),
        ({"scores": np.ones((280, 2))}, "two columns"),
        ({"scores": np.ones(300)}, "the length of `test`"),
        ({"scores": [np.nan] * 280}, "missing value"),
        ({"scores": LogisticRegression()}, "That is the model"),
        ({"threshold_or_k": [0.1, 0.2]}, "one number"),
        ({"result": ml.Counts(tp=1, fp=2, fn=3, tn=4)}, "the four counts"),
        ({"interval": 40}, "Give 2 numbers"),
        ({"interval": (90, 10)}, "low end first"),
        ({"claim": "it is great"}, "cannot tell"),
    ],
)
def test_bad_input_is_named_and_is_not_marked(change, said):
    _, verdict = first_refusal(sound("loans") | change)
    assert not verdict.is_attempt
    assert f"`{next(iter(change))}`" in verdict.feedback
    assert said in verdict.feedback


@pytest.mark.parametrize("blank", [..., [..., 1], np.array([...]), [0.5] * 2000 + [...]])
def test_a_blank_holds_up_its_own_step_and_the_later_ones(blank):
    for place, step in enumerate(STEPS):
        for name in step.takes:
            statuses = [other.check(sound("loans") | {name: blank}).status for other in STEPS]
            assert statuses == ["correct"] * place + ["blank"] * (len(STEPS) - place)


def test_a_fault_is_recorded_only_at_its_own_step(progress_file):
    verdict = ex.project_claim.check(sound("loans") | {"train": range(1000)})
    assert "Step 2 must pass first" in verdict.feedback
    assert not progress_file.exists()


@pytest.mark.parametrize("brief", [..., "lones"])
@pytest.mark.parametrize(
    "step",
    [
        lambda X, y: np.arange(len(y)),
        lambda X, y: train_test_split(X, y, stratify=y),
        lambda X, y: train_test_split(np.arange(1000), stratify=y),
        lambda X, y: MODELS["logistic"]().fit(X, y),
        lambda X, y: X[[0, 1]],
        lambda X, y: X.shape,
        lambda X, y: X / 16,
        lambda X, y: y.mean(),
        lambda X, y: ml.sweep(y, [0.2, 0.7]),
    ],
)
def test_using_the_data_before_choosing_a_brief_says_to_choose_one(brief, step):
    with pytest.raises((ValueError, AttributeError), match="Choose a brief"):
        step(*ex.load(brief))


def test_changing_the_loaded_data_does_not_change_the_brief():
    X, y = ex.load("loans")
    X[:], y[:] = 0, 0
    assert all(column.any() for column in ex.load("loans"))


@pytest.mark.parametrize(
    ("y", "need", "said"),
    [
        ([0, 1] * 100, {}, "Give one need"),
        ([0, 1] * 100, {"fp_cost": 1}, "Give one need"),
        ([0, 1] * 100, {"recall": 0.9, "budget": 0.1, "precision": 0.5}, "Give one need"),
        ([0, 1] * 100, {"recall": 90}, "a share below 1"),
        (["ok", "fraud"] * 100, {"recall": 0.9}, "only 1 and 0"),
        ([1, 2] * 100, {"recall": 0.9}, "only 1 and 0"),
        ([0, 1] * 99, {"recall": 0.9}, "lengths differ"),
        ([0] * 190 + [1] * 10, {"recall": 0.9}, "only 10 rows"),
    ],
)
def test_a_faulty_brief_says_what_is_wrong(y, need, said):
    with pytest.raises(ValueError, match=said):
        ex.Brief(np.ones((200, 3)), y, **need)


@pytest.mark.parametrize("steps_done", range(8))
def test_a_half_finished_notebook_runs_clean(steps_done):
    solved, blank = (
        [cell.source for cell in notebook(LESSON, solved=solved).cells if cell.cell_type == "code"]
        for solved in (True, False)
    )
    ends = [place + 1 for place, code in enumerate(blank) if ".check(work)" in code]
    end, namespace = [2, *ends][steps_done], {}
    for code in [blank[0], *solved[2:end], *blank[end:]]:
        exec(code, namespace)
    plt.close("all")
    statuses = [step.check(namespace["work"]).status for step in STEPS]
    assert statuses == ["correct"] * steps_done + ["blank"] * (7 - steps_done)


test_wrong_answers = wrong_answers(
    (
        ex.warm_up_two_test_sets,
        "2,000 rows, of which 1% are positive",
        "whole_test_set",
        "Which ones?",
    ),
    (ex.project_metric, {"brief": "loans", "metric": "accuracy"}, "costs_ignored", "both prices"),
    (
        ex.project_metric,
        {"brief": "digits", "metric": "recall"},
        "recall_alone",
        "flagging everybody",
    ),
)


@on_practice
def test_metric_for_a_brief(q):
    if "at least" in q.prose:
        q.accepts(q.option("Recall and"))
        q.diagnoses(q.option("Recall alone"), "recall_alone")
    else:
        q.accepts(q.option("total cost" if "costs" in q.prose else "Precision at k"))
        q.diagnoses(q.option("Recall and"), "metric_off_brief")
    q.diagnoses(q.option("AUC|Average precision|Brier|Log loss"), "metric_of_scores")


@on_practice(draws=10)
def test_split_to_use(q):
    size, by_fault = q.numbers()[0], {}
    for name, (train, test, both, different, positives) in q.table().items():
        faults = [both > 0, different < test, train + different - both < size, positives < 25]
        by_fault[tuple(np.flatnonzero(faults))] = f"Split {name}"
    assert set(by_fault) == {(), (0,), (1,), (2,), (3,)}
    q.accepts(by_fault[()])
    q.diagnoses(by_fault[2,], "rows_left_out_of_split")


@on_practice(draws=10)
def test_scores_to_review(q):
    usual, _, values, auc = q.numbers()
    for is_so, right, wrong, mistake in [
        (values == 2, "probabilities", "Go on", "decisions_for_scores"),
        (auc > usual + 0.1, "leak", "Go on", "scores_too_good"),
        (auc < 0.4, "column", "Go on", "wrong_positive_class"),
        (auc < 0.6, "order", "Go on", "scores_of_other_rows"),
        (True, "Go on", "leak", None),
    ]:
        if is_so:
            q.accepts(q.option(right))
            q.diagnoses(q.option(wrong), mistake)
            break


@on_practice(draws=10)
def test_line_for_test_scores(q):
    model, classes, positive = q.words(r"`(\w+)\.classes_` is `(.*?)`.*?“(\w+)”")
    line = f"{model}.predict_proba(X[test])[:, {ast.literal_eval(classes).index(positive)}]"
    lines, is_percent = [line, f"100 * {line}"], q.numbers("threshold of #")[0] > 1
    q.accepts(lines[is_percent])
    q.diagnoses(lines[not is_percent], "scores_on_other_scale")


@on_practice(draws=10)
def test_rule_for_a_brief(q):
    table = q.table()
    if not table:
        percent, _, batch, threshold, *_ = q.numbers()
        q.accepts(q.option(f"the {batch * percent / 100:g} highest"))
        q.diagnoses(q.option(f"{threshold:.2f}"), "threshold_for_budget")
        return
    if "at least" in q.text:
        percent, positives, *_ = q.numbers()
        safe = [at for at, (found, _) in table.items() if found / positives > percent / 100 + 0.05]
        best = min(safe, key=lambda at: table[at][1])
    else:
        best = min(table, key=lambda at: table[at][0] + q.numbers()[1] * table[at][1])
    lowest = q.rows[-1][0]
    q.accepts(q.option(best))
    q.diagnoses(q.option(lowest), "needless_alarms" if float(lowest) else "model_unused")


@on_practice(draws=10)
def test_saving_to_report(q):
    _, miss, positives, negatives, threshold, draft = q.numbers()
    costs = {(part, float(at)): int(fp) + miss * int(fn) for part, at, fp, fn in q.rows}
    tested, (better, worse) = costs["test", threshold], sorted([negatives, miss * positives])
    q.accepts(better - tested)
    q.diagnoses(worse - tested, "weaker_of_two_baselines")
    q.diagnoses(better - costs["test", 0.5], "other_threshold")
    q.diagnoses(better - costs["validation", threshold], "reported_on_tuning_data")
    q.diagnoses(2 * better - tested, "wrong_baseline")
    q.diagnoses(tested, "baseline_overlooked")
    if draft != tested:
        q.diagnoses(better - draft, "other_figures")


@on_practice(draws=10)
def test_interval_for_a_brief(q):
    if "costs" in q.text.partition("?")[0]:
        q.accepts(q.option("both costs"))
        q.diagnoses(q.option("kept the same"), "fixed_baseline")
    else:
        _, positives, flagged, found, *_ = numbers(q.text.partition("Of your")[2])
        whole = flagged if "highest scores" in q.text else positives
        q.accepts(q.option(f"{found:g} out of {whole:g}"))
        q.diagnoses(q.option("a share of"), "whole_test_set")


@on_practice(draws=10)
def test_answer_for_a_client(q):
    *first, _, low, high = q.numbers()
    if "model's cost minus" in q.text:
        low, high = -high, -low
    target = 0 if "cost" in q.text else first[0] / 100
    if low < target < high:
        q.accepts("We cannot tell")
        q.diagnoses("Yes", "claim_too_bold")
    else:
        q.accepts("Yes" if low > target else "No")
        q.diagnoses("We cannot tell", "claim_too_timid")
