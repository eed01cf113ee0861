# %% [markdown]
# # 12 · Comparing models
#
# A bank uses a model to refuse bad loans: those that will not be repaid. A colleague says that another kind of
# model gets more loans right. Should the bank switch? You will build both models, and find out what an honest test
# can say.
#
# **By the end you will be able to** compare two models by what matters, judge whether a lead is luck, and spot
# a test that is too easy.
#
# [[time]]

# %%
import matplotlib.pyplot as plt
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.core.palette import INK, RULE
from metricslab.exercises import comparing_models as ex
from metricslab.explorers import SamplingExplorer

# %% [markdown] tags=["unit"]
# ## Compare by what the bank cares about
#
# A model learns from **features**: facts about each loan, such as its amount. They go in a table `X`, with a row
# for each loan. In the labels `y`, 1 is a bad loan and 0 is a good one.
#
# A model can memorise the loans that it learns from. So we give it 500 loans for training, and **hold out** the other
# 500 as a test set. `stratify=y` gives both parts the same share of bad loans.

# %%
from sklearn.model_selection import train_test_split

loans = datasets.credit()
X, y = loans.features, loans.y_true
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=500, stratify=y, random_state=0)

# %% [markdown]
# To **fit** a model is to let it learn. Each of ours gives a loan a **score** from 0 to 1, and `predict` **flags**
# the loan if that is above a **threshold** of 0.5. The bank refuses flagged loans.
#
# The bank's model is a **logistic regression**. Your colleague's is a **random forest** of decision trees. You do not
# need to know how they work.

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

logistic = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
forest = RandomForestClassifier(random_state=0).fit(X_train, y_train)
logistic_pred, forest_pred = logistic.predict(X_test), forest.predict(X_test)

# %% [markdown]
# The forest gets {{374 = np.sum(forest_pred == y_test)}} test loans right, and the logistic model
# {{361 = np.sum(logistic_pred == y_test)}}. Accepting every loan would get {{350 = np.sum(y_test == 0)}}. But the
# bank cares about money: **refusing a good loan costs 1, and accepting a bad loan costs 5.**

# %%
ex.cheapest_way_to_lend.ask()

# %% [markdown]
# First, the logistic model.

# %%
plots.confusion(ml.count_outcomes(y_test, logistic_pred), story=loans.story)

# %% [markdown] tags=["discussion"]
# The logistic model makes two kinds of error:
#
# 1. It flags {{60 = ml.count_outcomes(y_test, logistic_pred).fp}} good loans, which the bank refuses: 60 × 1 = 60.
# 2. It does not flag {{79 = ml.count_outcomes(y_test, logistic_pred).fn}} bad loans, which the bank accepts: 79 × 5 = 395.
#
# So it costs 60 + 395 = 455.

# %% [markdown]
# Now the forest.

# %%
plots.confusion(ml.count_outcomes(y_test, forest_pred), story=loans.story)

# %%
answer = 24 * 1 + 102 * 5  # blank
ex.forest_cost_at_one_half.check(answer)

# %%
ex.cheapest_way_to_lend.reveal()

# %% [markdown]
# ### Use the bank's threshold
#
# The most accurate model need not be the cheapest, because accuracy counts every error alike. A threshold of
# 0.5 also treats the two errors alike. But accepting one bad loan costs as much as refusing five good ones. So the
# bank should refuse a loan that has more than 1 chance in 6 of being bad: a threshold of 1/6 ([lesson 09](09_costs.ipynb)).
#
# To apply it, we need the scores. `predict_proba` gives a column for each class, and `[:, 1]` takes the one for
# bad loans.

# %%
logistic_scores = logistic.predict_proba(X_test)[:, 1]
forest_scores = forest.predict_proba(X_test)[:, 1]

for name, scores in [("logistic model", logistic_scores), ("forest", forest_scores)]:
    counts = ml.count_outcomes(y_test, ml.predict(scores, 1 / 6))
    print(f"At 1/6, the {name} costs {ml.total_cost(counts, fp_cost=1, fn_cost=5):.0f}")

# %% [markdown]
# On these loans, both now cost less than the 350 of refusing every loan, and the forest is ahead. The threshold
# mattered more than the kind of model.
#
# Using 1/6 supposes that a score is a true chance. But the logistic model's scores say that
# {{6% = logistic_scores[logistic_scores < 1 / 6].mean()}} of the loans it accepts are bad, and really
# {{14% = y_test[logistic_scores < 1 / 6].mean()}} are. Correcting the scores is called
# [recalibrating](08_calibration.ipynb). It needs held-out loans that are not in the test set. Here, it lowers
# the cost from 308 to 281.

# %% [markdown] tags=["learned"]
# Compare models on held-out data, by the metric that matters, at the thresholds that you will really use.

# %% [markdown] tags=["unit"]
# ## Could a lead be luck?
#
# A model can be ahead by luck, because of which loans were in the test set. Accuracy is not the bank's metric, but
# it is the easiest one to test by hand. At a threshold of 0.5, the forest gets 13 more of the 500 test loans right than
# the logistic model. That is its **lead** in accuracy.
#
# Both models judged the same loans, so we can compare them loan by loan. This is a **paired comparison**.
#
# | Truth | Model A | Model B | Who is right? |
# |:-:|:-:|:-:|:--|
# | 0 | 0 | 0 | both |
# | 1 | 0 | 0 | neither |
# | 1 | 1 | 0 | **only A** |
# | 0 | 1 | 0 | **only B** |
#
# The first two loans add the same to both models' totals, so they cannot tell us which is better. The last two are
# **disagreements**: one model is right and the other is wrong. The model that is right **wins** the disagreement.
#
# In the code, `zip` goes through three lists together: the truth, and each model's predictions.


# %%
def disagreements(y_true, pred_a, pred_b):
    only_a = sum(a == t and b != t for t, a, b in zip(y_true, pred_a, pred_b))
    only_b = sum(b == t and a != t for t, a, b in zip(y_true, pred_a, pred_b))  # blank
    return only_a, only_b


ex.write_disagreements.check(disagreements)

# %% tags=["folded"]
count_wins = ex.write_disagreements.use(disagreements)
only_logistic, only_forest = count_wins(list(y_test), list(logistic_pred), list(forest_pred))
print(f"On the test loans, the logistic model wins {only_logistic} and the forest {only_forest}.")

# %% [markdown]
# ### The p-value
#
# **Suppose that the two models are really equally accurate.** This is called the **null hypothesis**. Then each
# model is equally likely to win each disagreement, as in a toss of a fair coin. How often does a fair coin give
# one side such a lead?
#
# Start small: there are 4 disagreements, and A wins by 3 to 1.
#
# **Step 1. Count all the ways that they could go.** Each has 2 possible winners, so there are 2 × 2 × 2 × 2 = 16
# ways, or `2**4`. For equal models, all 16 are equally likely. AABA means that B wins only the third.
#
# | A to B | The ways | How many |
# |:-:|:--|--:|
# | **4–0** | AAAA | **1** |
# | **3–1** | AAAB, AABA, ABAA, BAAA | **4** |
# | 2–2 | AABB, ABAB, ABBA, BAAB, BABA, BBAA | 6 |
# | **1–3** | ABBB, BABB, BBAB, BBBA | **4** |
# | **0–4** | BBBB | **1** |
#
# **Step 2. Count the ways with a lead at least as large as ours,** which is 3 − 1 = 2. Larger leads count,
# because they would have impressed us even more. Count B's leads too, because either model could have been
# ahead. These are the bold rows: 1 + 4 + 4 + 1 = 10 ways.
#
# **Step 3. Divide.** 10 of the 16 ways is {{0.625 = ml.mcnemar([1] * 4, [1, 1, 1, 0], [0, 0, 0, 1])}}.
#
# This share is the **p-value**: how often luck alone would give one of two equal models a lead at least as large
# as ours. Here that happens more than half of the time, so winning by 3 to 1 is very weak evidence that A is better.
#
# Now try 6 disagreements. Here are the ways, already counted.
#
# | A to B | 6–0 | 5–1 | 4–2 | 3–3 | 2–4 | 1–5 | 0–6 |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
# | Ways | 1 | 6 | 15 | 20 | 15 | 6 | 1 |

# %%
all_ways = 2**6  # blank
ways_with_such_a_lead = 1 + 6 + 6 + 1  # blank
answer = ways_with_such_a_lead / all_ways  # blank
ex.six_disagreements_p_value.check(answer)

# %%
answer = 2 / 2**5  # blank
ex.clean_sweep_p_value.check(answer)

# %% [markdown]
# ### McNemar's test
#
# Our models have {{89 = only_logistic + only_forest}} disagreements, so a computer counts the ways. This is
# **McNemar's test**. The p-value is the share of the ways that are in the dark bars, at the two ends.

# %% tags=["folded"]
from scipy.stats import binom

wins = np.arange(28, 62)
chances, is_as_large = binom.pmf(wins, 89, 0.5), abs(wins - (89 - wins)) >= 13
_, ax = plt.subplots(figsize=(6.4, 2.8))
ax.bar(wins[~is_as_large], chances[~is_as_large], color=RULE)
ax.bar(wins[is_as_large], chances[is_as_large], color=INK, label="a lead of\n13 or more")
ax.annotate("our 51", (51, 0.034), (54, 0.055), arrowprops={"arrowstyle": "->"})
ax.set(xlabel="The forest's wins, out of 89 disagreements", ylabel="Share of the ways")
ax.legend(loc="upper left")
plt.show()

# %%
p = ml.mcnemar(y_test, logistic_pred, forest_pred)
print(f"p = {p:.2f}")

# %% [markdown]
# Equal models would give a lead like ours about 1 time in {{5 = 1 / p}}. The custom is to compare a p-value
# with {{0.05}}.
#
# - **Below {{0.05}},** we take it as evidence of a real difference, and call it **statistically significant**. That
#   does not mean large or important.
# - **Otherwise,** as here, luck could explain the lead. This does not show that the models are equal. The test set
#   may just be too small.

# %%
ex.what_a_p_value_means.check("Equally accurate filters would show so large a lead in 3% of tests")

# %% [markdown] tags=["discussion"]
# A p-value starts by supposing that the models are equal. So it cannot tell you how likely it is that they are. If you
# only ever compare equal models, then *every* small p-value that you get is luck.

# %% [markdown] tags=["learned"]
# To compare two accuracies on one test set, count the disagreements and use McNemar's test.

# %% [markdown] tags=["unit"]
# ## How large is the difference?
#
# A p-value does not say how much the bank would gain by switching. For that we need a **95% interval**: the range
# of true values that fit the test ([lesson 11](11_uncertainty.ipynb)). Half of its width is its **margin**. To halve
# a margin, you need four times the data.

# %%
answer = 2500 * 4 * 4  # blank
ex.warm_up_shrink_margin.check(answer)

# %% [markdown]
# ### The difference in cost
#
# At a threshold of 1/6, the logistic model cost
# {{308 = ml.total_cost(ml.count_outcomes(y_test, ml.predict(logistic_scores, 1 / 6)), fp_cost=1, fn_cost=5)}}
# and the forest
# {{262 = ml.total_cost(ml.count_outcomes(y_test, ml.predict(forest_scores, 1 / 6)), fp_cost=1, fn_cost=5)}}. So
# the forest saved 308 − 262 = 46. How much of that could be luck? Use a **paired bootstrap**:
#
# 1. Pick 500 of the test loans at random, with repeats. This is a redraw.
# 2. Subtract the two models' costs on that *same* redraw. Luck that raises both costs then cancels.
# 3. Do this many times, and keep the middle 95% of the differences.


# %%
def cost(scores, rows):
    counts = ml.count_outcomes(y_test[rows], ml.predict(scores[rows], 1 / 6))
    return ml.total_cost(counts, fp_cost=1, fn_cost=5)


rng = np.random.default_rng(0)
savings = []
for _ in range(1000):
    rows = rng.integers(0, 500, size=500)
    savings.append(cost(logistic_scores, rows) - cost(forest_scores, rows))

least, most = np.quantile(savings, [0.025, 0.975])
print(f"Saving with the forest: between {least:.0f} and {most:.0f}")

# %% [markdown]
# A saving below 0 is a loss. The interval includes 0, so the saving may be luck. The same is true of the saving
# from recalibrating. So you tell the bank: “Use a threshold of 1/6. The forest, or recalibrating,
# may save more, but our test cannot tell.”
#
# The same steps work for any metric. If you have no costs yet, compare by [AUC](07_curves.ipynb): how well the scores
# rank bad loans above good ones. The library has a paired interval for that.

# %%
low, high = ml.auc_difference_interval(y_test, forest_scores, logistic_scores)
print(f"The forest's AUC minus the logistic model's: from {low:.3f} to {high:.3f}")

# %% [markdown]
# This includes 0 too, so we cannot tell which model ranks better. Both intervals are about *these two fitted
# models*, and not about forests in general.
#
# Ask two questions of such an interval. *Is there a difference?* Compare it with 0. *Is the
# difference worth having?* Compare it with the smallest gain that you need.

# %%
ex.is_the_switch_worth_it.check("The new model is better, but by too little")

# %% [markdown]
# ### How many loans does it take?
#
# Pretend that our 1,000 loans are all the loans there will ever be. Take two new models, whose accuracies on all of them are
# {{0.767 = ml.accuracy(y, loans.models["forest"] >= 0.5)}} and {{0.748 = ml.accuracy(y, loans.y_pred)}}, so this time
# we *know* which is better.

# %%
ex.worse_model_ahead.ask()

# %% [markdown]
# The explorer draws test sets from these loans, with repeats, so they can have any size. Each dot is one test set.
# Above the zero line, the better model got more loans right than its rival. “In the long run” means over very many
# test sets.

# %% tags=["folded"]
sampler = SamplingExplorer(
    y,
    ml.predict(loans.models["forest"], 0.5),
    rival=ml.predict(loans.models["logistic"], 0.5),
    metric=ml.accuracy,
    size=100,
    goal=ex.loans_to_show_forest_lead,
)
sampler

# %%
ex.worse_model_ahead.reveal()

# %%
answer = 1000  # blank
ex.loans_to_show_forest_lead.check(answer)

# %% [markdown] tags=["learned"]
# Report an interval for the difference, measured on the same items. A small difference takes a large test set to see.

# %% [markdown] tags=["unit"]
# ## Cross-validation and leaks
#
# Suppose that the bank wants to try many models. The test set must stay unseen until one is chosen, so you must choose
# with the 500 training loans alone. You could hold out a few of those, but the result would depend a lot on which ones.
#
# **Cross-validation** holds out every loan in turn. Cut the 500 into 5 equal parts, called **folds**, of 100
# loans each. Hold out one fold, fit a new model on the other 400 loans, and measure it on that fold. Do this
# for each fold, and take the mean of the five results.
#
# | Fold | 1 | 2 | 3 | 4 | 5 |
# |:--|:-:|:-:|:-:|:-:|:-:|
# | Round 1 | **measure** | fit | fit | fit | fit |
# | Round 2 | fit | **measure** | fit | fit | fit |
# | … | | | | | |
# | Round 5 | fit | fit | fit | fit | **measure** |

# %%
answer = 600 - 60  # blank
ex.ten_fold_training_size.check(answer)

# %% [markdown]
# In scikit-learn, `StratifiedKFold` cuts the folds, with the same share of bad loans in each. `cross_val_score`
# fits and measures a new copy of the model for each fold. Here it measures AUC, for which guessing gets 0.5.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score

folds = StratifiedKFold(5, shuffle=True, random_state=0)
results = cross_val_score(logistic, X_train, y_train, cv=folds, scoring="roc_auc")
print(f"AUC from {results.min():.2f} to {results.max():.2f}, with a mean of {results.mean():.2f}")

# %% [markdown]
# Single folds differ a lot, so use their mean. Comparing models then has two steps.
#
# 1. **To choose,** cross-validate each model on the same folds, by the metric that matters.
#    ([Lesson 14](14_your_own_model.ipynb) cross-validates a cost.) Fit the winner on all the training data.
# 2. **To confirm,** compare it with the old model on the test set, once. McNemar's test and the paired bootstrap belong
#    here. Do not use them on the folds, whose models share training rows.
#
# ### Leaks
#
# **Leakage** is help that a model gets in a test, and will not get in real use. It makes a result look too good,
# and no interval or p-value will warn you. Ask three questions.
#
# **Did any step learn from the held-out rows?** Scaling, selecting features and choosing a model are all learning.
# For example, our `StandardScaler` learns each feature's average, to give the features similar sizes. So it is inside a
# **pipeline**, which joins steps into one model. Cross-validation fits the whole pipeline again for each fold, on the
# training part only. Put every step that learns from data there.
#
# **Will each feature be known when the decision is made?** A model predicts pneumonia from the feature “was
# given antibiotics”. Doctors give those after the diagnosis. The model looks excellent in the test, and is
# useless for a patient who has just arrived.
#
# **Could the same case be on both sides?** If each patient has several X-rays, and you split the X-rays at random,
# the model can do well by recognising the patient. [Lesson 14](14_your_own_model.ipynb) shows how to split by group
# and by time.
#
# Bad loans are rarer than good ones. People sometimes copy their rows to *even up* the classes: to make them the same
# size, so that a model pays more attention to bad loans.

# %%
ex.spot_loan_leaks.check(
    [
        "A feature counts the reminders sent after the loan was granted",
        "One customer's monthly records fall on both sides of the split",
        "Bad loans are copied to even up the classes, and the data is split afterwards",
    ]
)

# %% [markdown] tags=["learned"]
# Choose by cross-validation, and confirm on the test set. An honest test gives the model only what it will have at work.

# %% [markdown] tags=["unit"]
# ## Going further
#
# Here are two results that are too good. First, we give 200 loans 5,000 features that are just random numbers.
# `SelectKBest` keeps the 20 that match the labels best, and then we cross-validate. Random numbers predict nothing, so
# the AUC should be near 0.5.

# %%
from sklearn.feature_selection import SelectKBest

few_y = y[:200]
noise = np.random.default_rng(0).normal(size=(200, 5000))

columns = SelectKBest(k=20).fit_transform(noise, few_y)
noise_auc = cross_val_score(logistic, columns, few_y, cv=folds, scoring="roc_auc").mean()
print(f"AUC {noise_auc:.2f}")

# %%
ex.random_columns_result.check("The held-out rows helped to choose the columns")

# %% [markdown] tags=["discussion"]
# With `SelectKBest` inside the pipeline, the AUC falls to about 0.5:
#
# ```python
# safe = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression())
# cross_val_score(safe, noise, few_y, cv=folds, scoring="roc_auc").mean()
# ```

# %% [markdown]
# Second, 200 “models” give every loan a random score. On 100 loans, the best of them has an AUC of {{0.68}}.

# %%
ex.winner_on_other_loans.ask()

# %% tags=["folded"]
guesses = np.random.default_rng(0).random((200, len(y)))
contest = [ml.roc_auc(y[:100], scores[:100]) for scores in guesses]
winner = guesses[np.argmax(contest)]
print(f"On the other 900 loans, the winner's AUC is {ml.roc_auc(y[100:], winner[100:]):.2f}")

# %%
ex.winner_on_other_loans.reveal()

# %% [markdown]
# Trying many things affects p-values too. This is the problem of **multiple testing**. A useless change has
# about a 5% chance of looking significant: a **false finding**. Suppose that 400 people each try two useless
# changes, and that neither try affects the other.
#
# 1. After one try, 95% of them have no false finding: 380 people.
# 2. After two, 95% of those 380 still have none: 361 people, or {{0.95}} × {{0.95}} = {{0.9025 = 361 / 400}} of them all.
# 3. So the chance of at least one is 1 − {{0.9025}} = {{0.0975 = 39 / 400}}.
#
# Each further try multiplies the share with none by {{0.95}} again. After three tries, that share is `0.95**3`, or
# {{0.857 = 0.95**3}}, and the chance of at least one is 1 − {{0.857}} = {{0.143}}.

# %%
answer = 1 - 0.95**20  # blank
ex.twenty_tries_fluke.check(answer)

# %% [markdown] tags=["learned"]
# The best of many tries is partly luck. Say how many you tried, and test the winner on new data.

# %% [markdown] tags=["own-words"]
# A colleague says: “I compared the new model with the old one on 80 test items, and McNemar's test gave
# p = 0.4. So the two models are equally good.” What do you tell them?

# %% [markdown] tags=["model-answer"]
# Luck could explain the lead. But 80 items give few disagreements, so a better model could easily give this
# result too. The test is also only about accuracy. We need more items, and an interval for the difference in
# what we care about.

# %% [markdown]
# **Next:** [[next]]
#
# *The loans and their costs are Statlog (German Credit Data), by Hans Hofmann (1994), UCI Machine Learning
# Repository, CC BY 4.0. We gave each category a column of its own, and added the models' scores.*

# %% tags=["claims"]
from itertools import product

from sklearn.calibration import CalibratedClassifierCV

assert len(y) == 1000
assert (forest_pred == (forest_scores > 0.5)).all()
assert (logistic_pred == (logistic_scores > 0.5)).all()

at_one_half = [ml.count_outcomes(y_test, pred) for pred in (logistic_pred, forest_pred)]
assert at_one_half[1] == ex.forest_cost_at_one_half.data
assert [ml.total_cost(c, fp_cost=1, fn_cost=5) for c in at_one_half] == [455, 534]
assert least < 0 < most
# The advice: a threshold of 1/6 is shown to beat 0.5, and recalibrating is not shown to save more.
recalibrated = CalibratedClassifierCV(logistic, ensemble=False).fit(X_train, y_train)
repaired = recalibrated.predict_proba(X_test)[:, 1]
assert cost(repaired, slice(None)) == 281
redraws = np.random.default_rng(0).integers(0, 500, (300, 500))
at_half, at_sixth, mended = (
    np.array([cost(scores, rows) for rows in redraws])
    for scores in (logistic_pred, logistic_scores, repaired)
)
assert np.quantile(at_half - at_sixth, 0.025) > 0
assert np.quantile(at_sixth - mended, 0.025) < 0 < np.quantile(at_sixth - mended, 0.975)

assert (only_logistic, only_forest) == (38, 51)
for ways in ([1, 4, 6, 4, 1], [1, 6, 15, 20, 15, 6, 1]):
    assert np.bincount(list(map(sum, product((0, 1), repeat=len(ways) - 1)))).tolist() == ways
assert abs(chances[is_as_large].sum() - p) < 0.001
assert p > 0.05
assert low < 0 < high

ready_forest = ml.predict(loans.models["forest"], 0.5)
behind, ahead = np.array(disagreements(y, loans.y_pred, ready_forest)) / len(y)
for size, share_ahead in [(100, 0.65), (500, 0.87), (1000, 0.95)]:
    lost, won, _ = rng.multinomial(size, [behind, ahead, 1 - behind - ahead], 200_000).T
    assert abs(np.mean(won > lost) - share_ahead) < 0.007
    assert size != 100 or abs(np.mean(lost > won) - 1 / 4) < 0.02
assert [n for n in (300, 500, 1000, 2000, 10_000) if ex.loans_to_show_forest_lead.is_met_by(n)] == [
    1000
]

assert np.ptp(results) > 0.05
# Why McNemar's test is not for folds. Two equally good kinds of model each fit a mean direction to their own 20
# weak features. The axes are the repeat, the model, the fold, the item and the feature, and a negative item's
# features are negated.
significant = []
for _ in range(10):
    signed = rng.normal(0.1, 1, (200, 2, 5, 40, 20))
    of_fold = signed.sum(3, keepdims=True)
    is_right = (signed * (of_fold.sum(2, keepdims=True) - of_fold)).sum(4) > 0
    significant += [ml.mcnemar(np.ones(200), a.ravel(), b.ravel()) < 0.05 for a, b in is_right]
assert 0.075 < np.mean(significant) < 0.12

assert noise_auc > 0.9
safe = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression())
assert abs(cross_val_score(safe, noise, few_y, cv=folds, scoring="roc_auc").mean() - 0.5) < 0.05
for seed in (1, 2, 3):
    shuffled = StratifiedKFold(5, shuffle=True, random_state=seed)
    assert cross_val_score(logistic, columns, few_y, cv=shuffled, scoring="roc_auc").mean() > 0.9
assert round(max(contest), 2) == 0.68
assert abs(ml.roc_auc(y[100:], winner[100:]) - 0.5) < 0.04
