# %% [markdown]
# # 12 · Comparing models
#
# The bank from lesson 09 judges loans with a logistic regression. A colleague has built a random
# forest, and on the 500 test loans it gets 19 more of them right. She wants to switch on Monday.
#
# Is it a better model, or did it have a better day?
#
# **In this lesson** you will test a difference between two models, and say what a p-value means. Then you
# will train a model yourself, cross-validate it, and catch two ways in which a worthless model can look
# good. *About 60 minutes.*

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import comparing_models as ex
from metricslab.explorers import SamplingExplorer

# %%
answer = 2500 * 4 * 4  # blank
ex.warm_up_shrink_margin.check(answer)

# %% [markdown]
# ## Two models, one test set
#
# We start with accuracy at a threshold of 0.5, because that is what your colleague measured. Here is each
# model with its Wilson interval, beside the baseline of accepting every loan.

# %%
loans = datasets.credit()
test = loans.test

estimates = {}
for name in ("logistic", "forest"):
    right = np.sum(ml.predict(test.models[name], 0.5) == test.y_true)
    estimates[name] = (right / 500, *ml.wilson_interval(right, 500))
plots.intervals(estimates, baseline=np.mean(test.y_true == 0), by="Accuracy of")
# %% [markdown]
# The forest gets {{382 = 500 * estimates["forest"][0]}} right and the logistic model
# {{363 = 500 * estimates["logistic"][0]}}, against {{350 = np.sum(test.y_true == 0)}} for the baseline.
#
# The intervals overlap, and it is tempting to call that a draw. But the two models sat the *same* exam. A
# test set full of hard loans drags both down together, so much of the luck in those intervals cancels out.
# We can do better by comparing them loan by loan.
#
# | | Forest wrong | Forest right |
# |:--|--:|--:|
# | **Logistic wrong** | {{94 = ml.count_outcomes(*[(test.models[m] >= 0.5) == test.y_true for m in estimates]).tn}} | **{{43 = ml.count_outcomes(*[(test.models[m] >= 0.5) == test.y_true for m in estimates]).fp}}** |
# | **Logistic right** | **{{24 = ml.count_outcomes(*[(test.models[m] >= 0.5) == test.y_true for m in estimates]).fn}}** | {{339 = ml.count_outcomes(*[(test.models[m] >= 0.5) == test.y_true for m in estimates]).tp}} |
#
# Loans that both get right, or both get wrong, favour neither. All the evidence is in the 67
# **disagreements**, and the forest wins those by 43 to 24.


# %%
def disagreements(y_true, pred_a, pred_b):
    only_a = sum(a == t and b != t for t, a, b in zip(y_true, pred_a, pred_b))  # blank
    only_b = sum(b == t and a != t for t, a, b in zip(y_true, pred_a, pred_b))  # blank
    return only_a, only_b


ex.write_disagreements.check(disagreements)

# %% [markdown]
# ## Could it be luck?
#
# **Suppose that the two models are equally accurate.** Then each disagreement is as likely to go one way
# as the other, like the toss of a fair coin. How often do 67 tosses split as unevenly as 43 to 24, in
# either direction? Play it out, as in lesson 11. (Between arrays, `|` means “or”.)

# %%
rng = np.random.default_rng(0)
wins = rng.binomial(67, 0.5, 100_000)
print(f"{np.mean((wins >= 43) | (wins <= 24)):.3f}")

# %% [markdown]
# About {{3 = 100 * np.mean((wins >= 43) | (wins <= 24))}} times in 100. This share is called a
# **p-value**: *if there were no real difference, the chance of a result at least as lopsided as the one
# you got*. Using it on two models' disagreements is **McNemar's test**, and `ml.mcnemar` works it out
# exactly.


# %%
def compare(data):
    logistic = ml.predict(data.models["logistic"], 0.5)
    forest = ml.predict(data.models["forest"], 0.5)
    lead = np.sum(forest == data.y_true) - np.sum(logistic == data.y_true)
    p = ml.mcnemar(data.y_true, logistic, forest)
    print(f"{len(data)} loans: the forest leads by {lead}, p = {p:.3f}")


compare(test)

# %% [markdown]
# A small p-value says that luck alone would seldom do this. By custom, a result with a p-value below
# {{0.05}} is called **significant**, as ours is. The line is only a habit, and the word does not mean “important”.
#
# Small cases can be done by hand. Say that there are three disagreements, and one model wins them all.
# Three tosses can fall in 2 × 2 × 2 = 8 ways. Two of those are clean sweeps, one for each model, so the
# p-value is 2/8, or {{0.25 = ml.mcnemar([1] * 3, [1] * 3, [0] * 3)}}.

# %%
answer = 2 / 2**5  # blank
ex.clean_sweep_p_value.check(answer)

# %% [markdown]
# ## What a p-value is not
#
# - **It is not the chance that the models are equal.** It is the chance of such data *if* they are.
#   Turning that round is the slip from lesson 06: “few healthy people are flagged” does not mean “few
#   flagged people are healthy”.
# - **It is not the size of the difference.** With a million loans, a lead too small to matter can have a
#   tiny p-value. Always report the lead as well.
# - **A large one does not show that the models are equal.** You may just have too few loans to tell.
# - **It is not a promise about next time.** It comes from one test set, and has that set's luck in it.

# %%
ex.what_a_p_value_means.check(
    "Equally accurate models would give a split at least this lopsided 3% of the time"
)

# %%
answer = (150, 169)  # blank
ex.same_lead_weak_evidence.check(answer)

# %% [markdown]
# ## A second opinion
#
# We have another 500 loans, in the validation half. Nothing in this comparison was tuned on them, so they
# are just as good a test. Here they are, and then all the loans together.

# %%
compare(loans.validation)
compare(loans)

# %% [markdown]
# On the other half, it is a dead heat. On all 1,000 loans, the p-value is
# {{0.11 = ml.mcnemar(loans.y_true, loans.y_pred, loans.models["forest"] >= 0.5)}}. The fair summary uses
# all the evidence: *the forest may be a little more accurate, and these loans cannot settle it.*
#
# How easily can a test set mislead? Pretend that our 1,000 loans are the whole population, so that the forest really is
# better, by {{0.767 = ml.accuracy(loans.y_true, loans.models["forest"] >= 0.5)}} to
# {{0.748 = ml.accuracy(loans.y_true, loans.y_pred)}}. The explorer draws test sets from them, and scores
# both models on each. The forest is “the model”, and logistic is “the rival”.
#
# **Predict first.** On test sets of 100 loans, how often will the *worse* model come out ahead?

# %%
my_guess = "one time in ten"  # blank

# %%
sampler = SamplingExplorer(
    loans.y_true,
    ml.predict(loans.models["forest"], 0.5),
    rival=ml.predict(loans.models["logistic"], 0.5),
    metric=ml.accuracy,
    size=100,
    goal=ex.loans_to_show_forest_lead,
)
sampler

# %%
answer = 1000  # blank
ex.loans_to_show_forest_lead.check(answer)

# %% [markdown]
# With 100 loans, the worse model wins about one time in four. And coming out ahead is a low bar. For the
# lead to be *significant* 9 times in 10, you would need nearly 4,000 loans.
#
# There is a second thing to tell your colleague. McNemar's test is about accuracy, and the bank cares
# about **cost**. For any other metric, bootstrap the difference: redraw the loans, and score *both* models
# on each redraw. We use lesson 09's prices and its threshold of 1/6.


# %%
def cost(name, rows):
    counts = ml.count_outcomes(loans.y_true[rows], ml.predict(loans.models[name][rows], 1 / 6))
    return ml.total_cost(counts, fp_cost=1, fn_cost=5)


rng = np.random.default_rng(0)
savings = []
for _ in range(1000):
    rows = rng.integers(0, 1000, size=1000)
    savings.append(cost("logistic", rows) - cost("forest", rows))

everyone = np.arange(1000)
low, high = np.quantile(savings, [0.025, 0.975])
print(f"cost: logistic {cost('logistic', everyone)}, forest {cost('forest', everyone)}")
print(f"95% interval for what the forest saves: {low:.0f} to {high:.0f}")

# %% [markdown]
# Both beat the {{700 = np.sum(loans.y_true == 0)}} of refusing everyone. But the interval for the saving
# reaches well to both sides of 0, so switching might save money or lose it. There is no case yet for
# Monday.
#
# ## Train a model yourself
#
# So far, the models and the split have come ready-made. Much of what goes wrong in a comparison happens
# while they are being made, so let us make our own.
#
# A model learns from **features**: the facts known about each item. By custom they go in a table called
# `X`, with a row for each item and a column for each feature. The true labels are called `y`.

# %%
X, y = loans.features, loans.y_true
print("rows and columns:", X.shape)
print("the first loan:  ", dict(zip(loans.feature_names[:2], X[0, :2].tolist())), "and so on")

# %% [markdown]
# First, set some loans aside. scikit-learn's `train_test_split` shuffles the rows and cuts them in two.
# `stratify=y` keeps the same share of bad loans on each side, and `random_state` is the shuffle's seed.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=200, stratify=y, random_state=0)

# %% [markdown]
# Our model has two steps, joined in a **pipeline** so that they act as one.
#
# 1. `StandardScaler` puts every column on the same scale, so that an amount in the thousands does not
#    drown out a number of months.
# 2. `LogisticRegression` multiplies each feature by a weight, adds them up, and squeezes the total into a
#    score between 0 and 1.
#
# To train a model, or **fit** it, is to find the weights that suit the training data. For this one, that
# means a low log loss, with a mild preference for small weights.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def new_model():
    return make_pipeline(StandardScaler(), LogisticRegression())


model = new_model().fit(X_train, y_train)

# %% [markdown]
# That is all it takes. `model.predict` now gives a label for any row of features, using a threshold of 0.5.

# %%
print(f"on the 800 loans it learnt from  {ml.accuracy(y_train, model.predict(X_train)):.3f}")
print(f"on the 200 it has never seen     {ml.accuracy(y_test, model.predict(X_test)):.3f}")
print(f"accepting every loan             {np.mean(y_test == 0):.3f}")

# %% [markdown]
# It does better on the loans that it has seen, as lesson 00 warned. Only the second line counts.
#
# ## How much does the split matter?
#
# There was nothing special about `random_state=0`. Here are 30 other shuffles, with nothing else changed.

# %%
accuracies = []
for seed in range(1, 31):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=200, stratify=y, random_state=seed
    )
    model = new_model().fit(X_train, y_train)
    accuracies.append(ml.accuracy(y_test, model.predict(X_test)))

print(f"accuracy from {min(accuracies):.3f} to {max(accuracies):.3f}")

# %% [markdown]
# From barely above the baseline to {{0.805 = max(accuracies)}}. The shuffle alone moves the result by
# {{0.10 = max(accuracies) - min(accuracies)}}, about five times the gap between our two models, mostly through
# which 200 loans land in the test. So never compare one model on one split with another model on another.
#
# **Cross-validation** steadies the number by giving every loan a turn. Cut the data into five parts,
# called **folds**. Hold one out, fit a fresh model on the other four, and score it on the one held out. Do
# that for each fold, and average.
#
# | | Fold 1 | Fold 2 | Fold 3 | Fold 4 | Fold 5 |
# |:--|:-:|:-:|:-:|:-:|:-:|
# | First model | **score** | fit | fit | fit | fit |
# | Second model | fit | **score** | fit | fit | fit |
# | … | | | | | |
# | Fifth model | fit | fit | fit | fit | **score** |
#
# `StratifiedKFold` cuts the folds, and `cross_val_score` does the rest. Here it is with three shuffles.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score

means = []
for seed in range(3):
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    results = cross_val_score(new_model(), X, y, cv=folds, scoring="accuracy")
    means.append(results.mean())
    print("folds", *[f"{result:.3f}" for result in results], f"  mean {results.mean():.3f}")

# %% [markdown]
# Single folds still jump about, but their means agree to within {{0.005 = max(means) - min(means)}}. (The
# ready-made scores for these loans were made in this way, each by a model that had not seen that loan.)
#
# Do not mistake that agreement for an interval. All three rows use the same 1,000 loans, and share
# whatever luck is in them. Cross-validation averages away most of the luck of the *split*. Only more data
# reduces the luck of the *sample*.

# %%
answer = 600 - 60  # blank
ex.ten_fold_training_size.check(answer)

# %% [markdown]
# ## Too good to be true
#
# Here is an experiment that should fail. Take 200 loans, and replace their features with 5,000 columns of
# random numbers. That is a lot of columns, so let `SelectKBest` keep the 20 that best match the labels.
# Then cross-validate. The AUC should be near 0.5.

# %%
from sklearn.feature_selection import SelectKBest

few_y = y[:200]
noise = np.random.default_rng(0).normal(size=(200, 5000))
folds = StratifiedKFold(5, shuffle=True, random_state=0)

best_columns = SelectKBest(k=20).fit_transform(noise, few_y)
noise_auc = cross_val_score(new_model(), best_columns, few_y, cv=folds, scoring="roc_auc").mean()
print(f"AUC {noise_auc:.2f}")

# %% [markdown]
# That beats the {{0.79 = ml.roc_auc(y, loans.scores)}} that the logistic model gets from the real features.

# %%
ex.noise_selection_bug.check("The 20 columns were chosen using every row's label")

# %% [markdown]
# When a model gets help in the test that it will not have in real use, that is **leakage**. The cure for
# this kind is to put every step that learns from data inside the pipeline. Each fold then repeats that
# step on its own training part.

# %%
sealed = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression())
sealed_auc = cross_val_score(sealed, noise, few_y, cv=folds, scoring="roc_auc").mean()
print(f"AUC {sealed_auc:.2f}")

# %% [markdown]
# Noise is noise again. No interval or p-value would have caught this, since they take the test on trust.
#
# A pipeline cannot stop every leak. Ask two more questions of any result. *Will each feature be known at
# the moment of the decision?* And *could the same case, or a near copy, be on both sides of the split?*

# %%
ex.spot_loan_leaks.check(
    [
        "A feature counts the reminders sent after the loan was granted",
        "One customer's monthly records fall on both sides of the split",
        "Bad loans are copied to even up the classes, and the data is split afterwards",
    ]
)

# %% [markdown]
# ## The luckiest model
#
# One more way to make something out of nothing. Here are 200 “models” that give every loan a random
# score. We hold a contest on 100 loans, and then try the winner on the other 900.

# %%
guesses = np.random.default_rng(0).random((200, 1000))
contest = [ml.roc_auc(y[:100], scores[:100]) for scores in guesses]
winner = guesses[np.argmax(contest)]

print(f"AUC in the contest  {max(contest):.2f}")
print(f"AUC on other loans  {ml.roc_auc(y[100:], winner[100:]):.2f}")

# %% [markdown]
# The winner's {{0.68 = max(contest)}} was all luck. Among real models, the winner is partly good and partly
# lucky, and only the first part comes with it to new data. It is lesson 09's tuned threshold again, and the
# rule is the same: **choose with validation data or cross-validation, and report on a test set that had no
# say.**
#
# P-values suffer in the same way. Say that a useless change has a 5% chance of looking significant. With two
# independent tries, the chance that neither does is {{0.95}} × {{0.95}} = {{0.9025 = 0.95**2}}, so the
# chance of at least one fluke is already {{0.0975 = 1 - 0.95**2}}.

# %%
answer = 1 - 0.95**20  # blank
ex.twenty_tries_fluke.check(answer)

# %% [markdown]
# So when you report a winner, say how many others you tried.
#
# ## In SciPy
#
# scikit-learn has no McNemar's test, but it is only a question about a coin. Give SciPy one model's wins
# and the number of disagreements.

# %%
from scipy.stats import binomtest

print(f"p = {binomtest(43, 43 + 24).pvalue:.3f}")

# %% [markdown]
# For splits that do not leak, `sklearn.model_selection` has `GroupKFold`, which keeps each customer's rows
# together, and `TimeSeriesSplit`, which always tests on later rows than it trains on.
#
# ## Summary
#
# - Compare models on the same items. A p-value is how often equal models would differ at least this much, not the chance that they are equal.
# - One split is one draw. Cross-validate, with every step that learns inside the pipeline.
# - The best of many tries is partly lucky, so report it on data that played no part in choosing it.
#
# **Next:** [13 · Fairness](13_fairness.ipynb)
#
# *The loans and their costs are Statlog (German Credit Data), by Hans Hofmann (1994), UCI Machine Learning
# Repository, CC BY 4.0. We gave each category a column of its own, and added the models' scores.*


# %% tags=["claims"]
from scipy.stats import binom


def split_of(data):
    return disagreements(data.y_true, data.y_pred, ml.predict(data.models["forest"], 0.5))


assert split_of(test) == (24, 43)
assert split_of(loans.validation) == (29, 29)
assert estimates["forest"][1] < estimates["logistic"][2]
assert np.isclose(
    binomtest(43, 67).pvalue, ml.mcnemar(test.y_true, test.y_pred, test.models["forest"] >= 0.5)
)
assert round(binomtest(150, 319).pvalue, 1) == 0.3
behind, ahead = np.array(split_of(loans)) / 1000
for size, forest_wins in [(100, 0.65), (500, 0.87), (1000, 0.95)]:
    lost, won, _ = rng.multinomial(size, [behind, ahead, 1 - behind - ahead], 200_000).T
    assert abs(np.mean(won > lost) - forest_wins) < 0.007
    assert size != 100 or abs(np.mean(lost > won) - 1 / 4) < 0.02
assert [n for n in (300, 500, 1000, 2000, 10_000) if ex.is_just_large_enough(n)] == [1000]
for size, (least, most) in [(3500, (0.8, 0.9)), (4000, (0.9, 0.95))]:
    lost, won, _ = rng.multinomial(size, [behind, ahead, 1 - behind - ahead], 50_000).T
    assert least < np.mean(2 * binom.cdf(lost, lost + won, 0.5) < 0.05) < most
assert low < -25
assert high > 25
assert max(cost("logistic", everyone), cost("forest", everyone)) < 700
assert 0.7 < min(accuracies) < 0.72
assert round((max(accuracies) - min(accuracies)) / (ahead - behind)) == 5
# Predictions that never change rise and fall with the refitted ones, on the same test sets.
marks = loans.y_pred == y
fixed = [
    train_test_split(marks, test_size=200, stratify=y, random_state=seed)[1].mean()
    for seed in range(1, 31)
]
assert np.corrcoef(fixed, accuracies)[0, 1] ** 2 > 0.5
assert model.score(X_train, y_train) > model.score(X_test, y_test)
assert noise_auc > 0.9
assert abs(sealed_auc - 0.5) < 0.05
for seed in (1, 2, 3):
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    assert (
        cross_val_score(new_model(), best_columns, few_y, cv=folds, scoring="roc_auc").mean() > 0.9
    )
assert abs(ml.roc_auc(y[100:], winner[100:]) - 0.5) < 0.04
