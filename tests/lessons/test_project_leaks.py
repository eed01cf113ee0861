"""Lesson 17 names a model that was fitted on the rows that it scores, and accuses no other."""

import pickle
import re
import subprocess
import sys
import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from lesson_checks import ids_in
from lessons.test_project import BRIEFS, LESSON, METRICS, STEPS, finished
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_predict,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from metricslab.authoring.lesson_source import notebook
from metricslab.exercises import project as ex
from metricslab.exercises.project import leaks
from metricslab.exercises.project.briefs import find
from metricslab.exercises.project.leaks import evidence

CORRECT, UNCHECKED, LEAK = "Correct", "No fault found", "leak"


def scaled(model):
    return make_pipeline(StandardScaler(), model)


MODELS = {
    "hinted": lambda: scaled(LogisticRegression()),
    "weighted": lambda: scaled(LogisticRegression(C=0.1, class_weight="balanced")),
    "ridge": lambda: scaled(RidgeClassifier()),
    "neighbours": lambda: scaled(KNeighborsClassifier(30)),
    "forest": lambda: RandomForestClassifier(15, min_samples_leaf=3, random_state=0),
    "unseeded forest": lambda: RandomForestClassifier(15, min_samples_leaf=3),
    "search": lambda: GridSearchCV(MODELS["hinted"](), {"logisticregression__C": [0.03, 3]}, cv=2),
}
OTHERS = {
    "bayes": GaussianNB,
    "boosting": lambda: HistGradientBoostingClassifier(max_iter=10),
    "unseeded descent": lambda: scaled(SGDClassifier(loss="log_loss", alpha=0.05)),
}


@pytest.fixture(autouse=True)
def new_kernel(monkeypatch):
    """Nothing is remembered, and a busy machine does not cut the search short."""
    leaks._FOUND.clear()
    monkeypatch.setattr(evidence, "SECONDS", 60)


def split(brief, seed=0, folds=False):
    y, validation = find(brief).y, np.arange(0)
    train, test = train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=seed)
    if not folds:
        train, validation = train_test_split(
            train, test_size=0.4, stratify=y[train], random_state=seed
        )
    parts = {"train": train, "validation": validation, "test": test}
    return {"brief": brief, "metric": METRICS[find(brief).need], **parts}


def score(work, model, part, fit_on="train", X=None, cv=None):
    """`fit_on` is "all", "folds", or the names of some parts."""
    brief, rows = find(work["brief"]), work[part]
    X, y = brief.X if X is None else X, brief.y
    take = X.iloc if hasattr(X, "iloc") else X
    method = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
    if fit_on == "folds":
        found = cross_val_predict(model, take[rows], y[rows], method=method, cv=cv)
    else:
        fit = slice(None) if fit_on == "all" else np.concatenate([work[p] for p in fit_on.split()])
        found = getattr(model.fit(take[fit], y[fit]), method)(take[rows])
    return found[:, 1] if found.ndim == 2 else found


def step_3(work, model, fit_on=None, hand_in=True, **options):
    part, sound = ("validation", "train") if len(work["validation"]) else ("train", "folds")
    work["scores"] = score(work, model, part, fit_on or sound, **options)
    work.update({"model": model} if hand_in else {})
    return ex.project_scores.check(work)


def step_5(work, model, fit_on="train", hand_in=True, **options):
    work["test_scores"] = score(work, model, "test", fit_on, **options)
    work.update(finished(work), **{"model": model} if hand_in else {})
    return ex.project_test_scores.check(work)


def said(verdict):
    if verdict.status != "correct":
        return LEAK if ids_in(verdict) == {"leakage_overlooked"} else repr(verdict)
    assert len(verdict.feedback.split()) <= 40
    assert ("✓" in verdict._repr_html_()) == repr(verdict).startswith(CORRECT)
    return repr(verdict).partition(".")[0]


def run_lesson(change):
    """The solved notebook with its code changed, and what each step then says."""
    namespace, verdicts = {}, []
    cells = [c.source for c in notebook(LESSON, solved=True).cells if c.cell_type == "code"]
    for code in [cells[0].replace("solved_copy()", ""), *cells[1:]]:
        body, _, last = change(code).rpartition("\n")
        exec(body if last.endswith(".check(work)") else f"{body}\n{last}", namespace)
        verdicts += [eval(last, namespace)] if last.endswith(".check(work)") else []
    plt.close("all")
    return verdicts


@pytest.mark.parametrize("handed_in", ["model=model, ", ""], ids=["this release", "the last"])
def test_in_the_lesson_fitting_on_everything_is_named_and_holds_up_the_claim(handed_in):
    def sound(code):
        return code.replace("model=model, ", handed_in)

    verdicts = run_lesson(lambda code: sound(code).replace("fit(X[train], y[train])", "fit(X, y)"))
    assert [said(verdict) for verdict in verdicts[:5]] == [CORRECT] * 4 + [LEAK]
    assert "all 1,000 rows, including the 400 rows in `test`" in verdicts[4].feedback
    assert all("Step 5 must pass first" in verdict.feedback for verdict in verdicts[5:])
    assert [said(verdict) for verdict in run_lesson(sound)] == [CORRECT] * 7


@pytest.mark.parametrize("hand_in", [True, False])
@pytest.mark.parametrize(
    ("folds", "step", "fit_on"),
    [
        (False, 3, "all"),
        (False, 3, "train validation"),
        (False, 3, "validation"),
        (True, 3, "all"),
        (True, 3, "train"),
        (False, 5, "all"),
        (False, 5, "train test"),
        (True, 5, "test"),
    ],
)
def test_each_kind_of_leak_is_named(folds, step, fit_on, hand_in):
    work, model = split("loans", folds=folds), MODELS["hinted"]()
    verdict = step_3(work, model, fit_on if step == 3 else None, hand_in)
    if step == 5:
        assert said(verdict) == CORRECT
        verdict = step_5(work, model, fit_on, hand_in)
    assert said(verdict) == LEAK
    assert len(verdict.feedback.split()) <= 40


@pytest.mark.journey
@pytest.mark.parametrize("brief", BRIEFS)
@pytest.mark.parametrize("seed", range(12))
def test_the_ordinary_leak_is_named_on_every_split(brief, seed):
    work, model, hand_in = split(brief, seed, folds=seed % 2), MODELS["hinted"](), seed % 4 < 2
    assert said(step_3(work, model, "all", hand_in)) == LEAK
    assert said(step_3(work, model, None, hand_in)) == CORRECT
    assert said(step_5(work, model, "all", hand_in)) == LEAK


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize(
    ("brief", "folds"),
    [("digits", False), *(pytest.param(b, True, marks=pytest.mark.journey) for b in BRIEFS)],
)
def test_other_models_are_named_when_they_leak_and_pass_when_they_do_not(kind, brief, folds):
    work, model = split(brief, 1, folds), MODELS[kind]()
    np.random.seed(0)  # noqa: NPY002
    assert said(step_3(work, model, "train" if folds else "all")) == LEAK
    cannot_know = folds and kind == "unseeded forest"
    assert said(step_3(work, model)) == (UNCHECKED if cannot_know else CORRECT)
    assert said(step_5(work, model, "all")) == LEAK
    assert said(step_5(work, model, "train validation")) == CORRECT
    assert said(ex.project_claim.check(work)) == (UNCHECKED if cannot_know else CORRECT)


def test_an_unseeded_pipeline_is_given_away_by_its_scaler_and_is_never_cleared_by_it():
    work, model = split("loans"), OTHERS["unseeded descent"]()
    assert said(step_3(work, model, "all")) == LEAK
    assert said(step_3(work, model)) == UNCHECKED


def test_a_forest_from_an_earlier_split_is_not_called_correct():
    work, model = split("digits"), MODELS["unseeded forest"]()
    score(split("digits", seed=1), model, "validation")
    scores = model.predict_proba(find("digits").X[work["validation"]])[:, 1]
    assert said(ex.project_scores.check(work | {"model": model, "scores": scores})) == UNCHECKED


def test_a_frozen_model_is_not_cleared_by_a_refit_that_changes_nothing():
    work, frozen = split("loans"), FrozenEstimator(MODELS["weighted"]().fit(*ex.load("loans")))
    for model in (frozen, CalibratedClassifierCV(frozen)):
        assert said(step_3(work, model)) == UNCHECKED


def test_features_that_were_changed_outside_the_model():
    work, X, model = split("loans"), find("loans").X, LogisticRegression(C=0.1)
    on_all, on_train = (StandardScaler().fit(rows).transform(X) for rows in (X, X[work["train"]]))
    assert said(step_3(work, model, "all", X=on_all)) == LEAK
    assert said(step_3(work, model, X=on_train)) == CORRECT
    assert said(step_3(work, model, X=on_train[:, :40])) == UNCHECKED


@pytest.mark.parametrize(("seed", "outcome"), [(0, CORRECT), (7, UNCHECKED)])
def test_other_folds_are_never_accused(seed, outcome):
    cv = StratifiedKFold(5, shuffle=True, random_state=seed)
    assert said(step_3(split("loans", folds=True), MODELS["hinted"](), cv=cv)) == outcome


@pytest.mark.parametrize("form", [lambda s: s.round(2), lambda s: 100 * s, np.float32])
@pytest.mark.parametrize(("fit_on", "outcome"), [("train", CORRECT), ("all", LEAK)])
def test_scores_may_be_rounded_or_percentages(form, fit_on, outcome):
    work = split("loans")
    work["scores"] = form(score(work, MODELS["hinted"](), "validation", fit_on))
    assert said(ex.project_scores.check(work)) == outcome


def test_your_own_data_frame_with_columns_picked_by_name():
    X, benign = load_breast_cancer(return_X_y=True, as_frame=True)
    X.index = benign.index = pd.RangeIndex(len(X))[::-1]
    work = split(ex.Brief(X, benign == 0, fp_cost=1, fn_cost=5), folds=True)
    picked = make_column_transformer((StandardScaler(), ["mean radius", "mean texture"]))
    model = make_pipeline(picked, LogisticRegression())
    assert said(step_3(work, model, "train")) == LEAK
    assert said(step_3(work, model)) == CORRECT
    assert said(step_5(work, model, "all")) == LEAK
    assert said(step_5(work, model)) == CORRECT


@pytest.mark.parametrize("model", [None, ..., "forest", LogisticRegression, GaussianNB(), object()])
def test_with_no_model_that_gives_the_scores_every_step_passes_without_a_tick(model):
    work, used = split("loans") | {"model": model}, MODELS["weighted"]()
    step_3(work, used, hand_in=False)
    step_5(work, used, hand_in=False)
    assert [said(step.check(work)) for step in STEPS] == [CORRECT] * 2 + [UNCHECKED] * 5
    assert [said(step.check(work | {"model": used})) for step in STEPS] == [CORRECT] * 7


def test_a_notice_about_the_progress_file_does_not_bring_the_tick_back(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("METRICSLAB_PROGRESS", str(tmp_path / "file" / "progress.jsonl"))
    verdict = step_3(split("loans"), MODELS["weighted"](), hand_in=False)
    assert re.match(f"{UNCHECKED}.*not being saved", repr(verdict), re.DOTALL)


class Noisy(GaussianNB):
    """It prints, warns, counts its fits and its own uses, and never gives the same scores twice."""

    fits = 0

    def fit(self, X, y):
        Noisy.fits += 1
        print("fitting")
        warnings.warn("fitting", stacklevel=1)
        return super().fit(X, y + (np.random.random(len(y)) < 0.02) * (1 - y))  # noqa: NPY002

    def predict_proba(self, X):
        self.uses_ = getattr(self, "uses_", 0) + 1
        return super().predict_proba(X)


@pytest.mark.parametrize(("seconds", "most"), [(60, 26), (0, 4)], ids=["quick", "slow"])
def test_a_model_is_left_alone_and_later_steps_do_not_refit_it(
    seconds, most, monkeypatch, capsys, recwarn
):
    monkeypatch.setattr(evidence, "SECONDS", seconds)
    work, model = split("loans"), Noisy()
    work |= {"model": model, "scores": score(work, model, "validation")}
    work = finished(work | {"test_scores": score(work, model, "test")})
    before = pickle.dumps((model, np.random.get_state()))  # noqa: NPY002
    capsys.readouterr()
    recwarn.clear()
    Noisy.fits = 0
    assert said(ex.project_test_scores.check(work)) == UNCHECKED
    fits = Noisy.fits
    assert [said(step.check(work)) for step in STEPS[2:]] == [UNCHECKED] * 5
    assert 0 < Noisy.fits == fits <= most
    assert pickle.dumps((model, np.random.get_state())) == before  # noqa: NPY002
    assert (capsys.readouterr().out, recwarn.list) == ("", [])


@pytest.mark.parametrize(
    "without",
    [
        "sys.modules['sklearn'] = None",
        "runpy.run_path('website/kernel/libraries.py')['stand_in_for_libraries']()\n"
        "sys.meta_path.reverse()",
    ],
    ids=["absent", "on the website"],
)
def test_without_scikit_learn_the_steps_pass_without_a_tick(without):
    code = f"""import runpy, sys
from metricslab.exercises import project as ex
{without}
print(ex.project_claim.mark(ex.project_claim.example))"""
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert printed.startswith(UNCHECKED)
