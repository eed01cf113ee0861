# %% [markdown]
# # 12 · Comparing models
#
# The bank from lesson 09 judges loans with one kind of model, a logistic regression. A colleague says that
# another kind, a random forest, gets more loans right. She wants the bank to switch to it.
#
# You will build both models and test them. One of them will probably get a few more loans right than the
# other. Is it really the better model, or was it lucky with the test set?
#
# **By the end you will be able to:**
#
# - fit a model with scikit-learn, and test it on data that it has not seen;
# - work out a p-value by hand, and say what it means;
# - compare two models on one test set, by accuracy and by AUC;
# - say what cross-validation does, and run it.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import matplotlib.pyplot as plt
import numpy as np

import metricslab as ml
from metricslab import datasets
from metricslab.exercises import comparing_models as ex
from metricslab.explorers import SamplingExplorer

# %%
answer = 2500 * 4 * 4  # blank
ex.warm_up_shrink_margin.check(answer)

# %% [markdown]
# ## Fit two models
#
# A model learns from **features**: the facts known about each item, such as a loan's amount and its length
# in months. The features go in a table called `X`, with a row for each item and a column for each feature.
# The true labels are called `y`. Here, 1 is a bad loan and 0 is a good one.

# %%
loans = datasets.credit()
X, y = loans.features, loans.y_true
print("rows and columns:", X.shape)

# %% [markdown]
# First we set aside a test set. scikit-learn's `train_test_split` shuffles the rows and cuts them into two
# parts. `stratify=y` gives both parts the same share of bad loans, and `random_state` is the seed of the
# shuffle. The models will learn from the training part only. The test part is **held out** from them.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=500, stratify=y, random_state=0)

# %% [markdown]
# To **fit** a model is to train it: to let it learn from features and their labels.
#
# A **logistic regression** multiplies each feature by a weight, adds the results, and turns the total into a
# score between 0 and 1. Fitting finds the weights. It works best when all the features have a similar size,
# so `StandardScaler` first rescales each column. A **pipeline** joins the two steps into one model, so that
# both steps learn from the same rows.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

logistic = make_pipeline(StandardScaler(), LogisticRegression())
logistic = logistic.fit(X_train, y_train)

# %% [markdown]
# A **decision tree** judges a loan with a series of yes-or-no questions, such as “Is the amount over 5,000?”
# A **random forest** fits 100 different trees, and takes the average of their answers. You do not need more
# detail than that. Every scikit-learn model is fitted in the same way.

# %%
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(random_state=0).fit(X_train, y_train)

# %% [markdown]
# A fitted model's `predict` gives a label for each row of features: 1 if its score is *above* 0.5.

# %%
logistic_pred, forest_pred = logistic.predict(X_test), forest.predict(X_test)

print("Right, out of the 500 test loans")
print("logistic regression  ", np.sum(logistic_pred == y_test))
print("random forest        ", np.sum(forest_pred == y_test))
print("accepting every loan ", np.sum(y_test == 0))

# %% [markdown]
# The forest gets {{374 = np.sum(forest_pred == y_test)}} right and the logistic model
# {{361 = np.sum(logistic_pred == y_test)}}, so the forest has a **lead** of
# {{13 = np.sum(forest_pred == y_test) - np.sum(logistic_pred == y_test)}} loans. Neither is far above the
# baseline of {{350 = np.sum(y_test == 0)}}.
#
# On the training loans, the forest gets all {{500 = np.sum(forest.predict(X_train) == y_train)}} right,
# because it has memorised them. That is why we compare models only on held-out data.
#
# ## Compare them loan by loan
#
# Lesson 11 compared two groups with no item in common. Here, both models judged the *same* loans, so we can
# compare their answers on each loan. This is called a **paired comparison**. Take six loans as an example.
#
# | Loan | Truth | Model A | Model B | Who is right? |
# |--:|:-:|:-:|:-:|:--|
# | 1 | 0 | 0 | 0 | both |
# | 2 | 1 | 0 | 0 | neither |
# | 3 | 1 | 1 | 0 | **only A** |
# | 4 | 1 | 0 | 1 | **only B** |
# | 5 | 0 | 1 | 0 | **only B** |
# | 6 | 1 | 1 | 1 | both |
#
# Loans 1, 2 and 6 add the same to both models' totals, so they cannot tell us which model is better. Loans
# 3, 4 and 5 are **disagreements**: one model is right and the other is wrong. The model that is right
# **wins** the disagreement. Here A wins one and B wins two.
#
# `zip` can go through three lists together. This code counts the loans that *both* models get right.

# %%
truth, model_a, model_b = [0, 1, 1, 1, 0, 1], [0, 0, 1, 0, 1, 1], [0, 0, 0, 1, 0, 1]
sum(a == t and b == t for t, a, b in zip(truth, model_a, model_b))


# %%
def disagreements(y_true, pred_a, pred_b):
    only_a = sum(a == t and b != t for t, a, b in zip(y_true, pred_a, pred_b))  # blank
    only_b = sum(b == t and a != t for t, a, b in zip(y_true, pred_a, pred_b))  # blank
    return only_a, only_b


ex.write_disagreements.check(disagreements)

# %% [markdown]
# Now your function counts the disagreements on our 500 test loans.

# %%
count_wins = ex.write_disagreements.use(disagreements)
only_logistic, only_forest = count_wins(list(y_test), list(logistic_pred), list(forest_pred))

print("only the logistic model is right:", only_logistic)
print("only the forest is right:        ", only_forest)

# %% [markdown]
# You should see {{38 = only_logistic}} wins for the logistic model and {{51 = only_forest}} for the forest,
# in {{89 = only_logistic + only_forest}} disagreements. The difference, 51 − 38 = 13, is the forest's lead.
#
# ## Could the lead be luck?
#
# In lesson 11, we picked a candidate for the truth, and asked whether it made our result surprising. We do
# the same here, with one candidate: **suppose that the two models are equally accurate** on the whole
# population. This supposition is called the **null hypothesis**.
#
# If it is true, then each model is equally likely to win each disagreement. So each disagreement is like a
# toss of a fair coin. And a fair coin often gives one side a lead. We need to know how often.
#
# Start with a small case. Models A and B have 4 disagreements, and A wins by 3 to 1.
#
# **Step 1. Count all the ways that the disagreements could go.** Each has 2 possible winners, so there are
# 2 × 2 × 2 × 2 = 16 ways. In Python, that is `2**4`. For equal models, all 16 are equally likely. In the
# table, AABA means that A wins the first, second and fourth disagreements, and B wins the third.
#
# | A's wins to B's wins | The ways | How many ways | Lead |
# |:-:|:--|--:|--:|
# | **4 to 0** | AAAA | **1** | **4** |
# | **3 to 1** | AAAB, AABA, ABAA, BAAA | **4** | **2** |
# | 2 to 2 | AABB, ABAB, ABBA, BAAB, BABA, BBAA | 6 | 0 |
# | **1 to 3** | ABBB, BABB, BBAB, BBBA | **4** | **2** |
# | **0 to 4** | BBBB | **1** | **4** |
#
# **Step 2. Count the ways that give a lead at least as large as ours.** Our lead is 3 − 1 = 2. We count the
# larger leads too, because they would have impressed us even more. We also count B's leads, because before
# the test we did not know which model would be ahead. These are the bold rows: 1 + 4 + 4 + 1 = 10 ways.
#
# **Step 3. Divide.** 10 of the 16 ways give a lead of 2 or more. That is 10/16, or
# {{0.625 = ml.mcnemar([1] * 4, [1, 1, 1, 0], [0, 0, 0, 1])}}.
#
# This share is the **p-value**: *if the models were equally accurate, the chance that one of them would get
# a lead at least as large as the one we saw*. Here it is large. Equal models do this more than half of the
# time, so winning by 3 to 1 is no reason to think that A is better.
#
# Now try a case with 6 disagreements. Here is its table, with the ways already counted.
#
# | A's wins to B's wins | 6 to 0 | 5 to 1 | 4 to 2 | 3 to 3 | 2 to 4 | 1 to 5 | 0 to 6 |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
# | How many ways | 1 | 6 | 15 | 20 | 15 | 6 | 1 |

# %%
all_ways = 2**6  # blank
ways_with_such_a_lead = 1 + 6 + 6 + 1  # blank
answer = ways_with_such_a_lead / all_ways  # blank
ex.six_disagreements_p_value.check(answer)

# %%
answer = 2 / 2**5  # blank
ex.clean_sweep_p_value.check(answer)

# %% [markdown]
# ## McNemar's test
#
# Our two models have 89 disagreements, which is too many to list all the ways. So we use a simulation, as
# in lesson 11. `rng.binomial(89, 0.5, 100_000)` tosses 89 fair coins, counts the forest's wins, and does
# this 100,000 times. `abs` removes a minus sign, so that a lead for either model counts.

# %%
rng = np.random.default_rng(0)
forest_wins = rng.binomial(89, 0.5, 100_000)
logistic_wins = 89 - forest_wins
is_as_large = abs(forest_wins - logistic_wins) >= 13
print(f"share with a lead of 13 or more: {np.mean(is_as_large):.2f}")

# %%
_, ax = plt.subplots(figsize=(8, 2.8))
edges = np.arange(25.5, 64)
ax.hist(forest_wins[~is_as_large], edges, color="silver", rwidth=0.85, label="a smaller lead")
ax.hist(forest_wins[is_as_large], edges, color="crimson", rwidth=0.85, label="a lead of 13 or more")
ax.annotate("our 51", (51, 3400), (54, 5500), arrowprops={"arrowstyle": "->"})
ax.set(xlabel="The forest's wins out of 89, if the models are equal", ylabel="Simulated tests")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The p-value is the share of the simulated tests that are in the red bars, at the two ends. Finding a
# p-value from two models' disagreements in this way is called **McNemar's test**. `ml.mcnemar` works it out
# exactly, with no simulation.

# %%
p = ml.mcnemar(y_test, logistic_pred, forest_pred)
print(f"p = {p:.3f}")

# %% [markdown]
# Equal models would give a lead like ours in about 1 test out of {{5 = 1 / p}}. That is not surprising. To
# read a p-value, the custom is to compare it with {{0.05}}, the same 5% as in lesson 11.
#
# - **Below {{0.05}}:** equal models would seldom do this, so we take it as evidence of a real difference.
#   The result is called **statistically significant**. This does not mean that it is large or important.
# - **{{0.05}} or above:** luck could explain the lead. This does not show that the models are equal. The
#   test set may just be too small to show the difference.
#
# So you tell your colleague: “The forest got 13 more of the 500 loans right, with p = {{0.20 = p}}. It may be
# the more accurate model, but this test cannot tell.”

# %%
ex.what_a_p_value_means.check(
    "Of 100 such tests on equal models, about 3 would show so large a lead"
)

# %% [markdown] tags=["discussion"]
# A p-value starts by supposing that the models are equal, and asks how often the data would look like this.
# It cannot tell you the reverse: given this data, how likely it is that the models are equal.
#
# You met the same difference in lesson 06. “Few healthy people are flagged” does not mean “few flagged people
# are healthy”. In the same way, “few equal pairs show such a lead” does not mean “few pairs with such a lead
# are equal”. If you only ever compare equal models, then *every* small p-value that you get is luck.

# %% [markdown]
# ## Comparing AUCs
#
# McNemar's test is only about accuracy, at one threshold. To compare how well two models *rank* the loans,
# we use AUC, which needs scores. `predict_proba` gives a table with a row for each loan and a column for each
# class. `[:, 1]` takes every row of column 1, which is the probability of a bad loan.

# %%
logistic_scores = logistic.predict_proba(X_test)[:, 1]
forest_scores = forest.predict_proba(X_test)[:, 1]

print(f"AUC of the forest          {ml.roc_auc(y_test, forest_scores):.3f}")
print(f"AUC of the logistic model  {ml.roc_auc(y_test, logistic_scores):.3f}")

# %% [markdown]
# Both are well above the 0.5 of guessing. As in lesson 11, we want an interval for the difference.
# `ml.auc_difference_interval` gives one for the first model's AUC minus the second model's AUC. It is a paired
# comparison: it allows for the fact that a loan which is hard for one model is often hard for the other too.

# %%
low, high = ml.auc_difference_interval(y_test, forest_scores, logistic_scores)
print(f"forest minus logistic: {low:.3f} to {high:.3f}")

# %% [markdown]
# The forest's true AUC may be {{0.017 = -low}} lower than the logistic model's, or {{0.058 = high}} higher,
# or anything in between. The interval holds 0, so again we cannot tell which model is better.
#
# An interval tells you more than a p-value, because it also shows how large the difference could be.

# %%
ex.is_the_switch_worth_it.check("The new model is better, but by too little")

# %% [markdown] tags=["discussion"]
# There are two separate questions. *Is there a difference?* Compare the interval with 0. *Is it large enough
# to matter?* Compare the interval with the smallest gain that you care about. On a very large test set, even
# a tiny difference can be statistically significant.

# %% [markdown]
# ## Cross-validation
#
# Suppose that you want to try more models before you pick one. Lesson 09 gave the rule: choose on validation
# data, and keep the test set for the final result. But we have only 500 training loans. A validation set cut
# from them would be small, and its result would depend a lot on which loans it got.
#
# **Cross-validation** gives every training loan a turn as validation data. Cut the 500 loans into 5 equal
# parts, called **folds**. Each fold has 500 / 5 = 100 loans. Hold out one fold, fit a new model on the other
# 400 loans, and measure its accuracy on the held-out fold. Do this once for each fold.
#
# | | Fold 1 | Fold 2 | Fold 3 | Fold 4 | Fold 5 |
# |:--|:-:|:-:|:-:|:-:|:-:|
# | Model 1 | **measure** | fit | fit | fit | fit |
# | Model 2 | fit | **measure** | fit | fit | fit |
# | Model 3 | fit | fit | **measure** | fit | fit |
# | Model 4 | fit | fit | fit | **measure** | fit |
# | Model 5 | fit | fit | fit | fit | **measure** |
#
# This is 5-fold cross-validation, and its result is the mean of the five accuracies. `StratifiedKFold` cuts the
# folds, with the same share of bad loans in each. `cross_val_score` fits and measures a new copy of the model
# for each fold.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score

folds = StratifiedKFold(5, shuffle=True, random_state=0)
results = cross_val_score(logistic, X_train, y_train, cv=folds, scoring="accuracy")
print("each fold:", results)
print(f"mean: {results.mean():.3f}")

# %% [markdown]
# Single folds give anything from {{0.73 = results.min()}} to {{0.77 = results.max()}}, against a baseline of
# {{0.7 = np.mean(y_train == 0)}}. Their mean uses all 500 loans, so it depends less on luck than one fold does.

# %%
answer = 600 - 60  # blank
ex.ten_fold_training_size.check(answer)

# %% [markdown]
# The two tools have different jobs.
#
# 1. **To choose,** cross-validate each kind of model on the training data, with the same folds. Then fit the
#    one that you choose on all the training data.
# 2. **To confirm,** compare that fitted model with the old one on the held-out test set, once. Use McNemar's
#    test or an interval for the difference.
#
# In both steps, a model must get no help that it will not have in real use. Such help is called **leakage**,
# and it makes a result look better than it is. Fitting a model on its own test rows is the simplest example.
#
# ## In SciPy
#
# scikit-learn does not have McNemar's test, but SciPy has the test for a fair coin. Give it one model's wins
# and the number of disagreements.

# %%
from scipy.stats import binomtest

print(f"p = {binomtest(51, 51 + 38).pvalue:.3f}")

# %% [markdown]
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### Is the lead all that matters?
#
# `binomtest` needs only the two counts, so <<you || in the notebook you>> can use it to try out results. Here is one with a lead of 19.

# %%
only_a, only_b = 24, 43
print(f"p = {binomtest(only_a, only_a + only_b).pvalue:.3f}")

# %%
answer = (150, 169)  # blank
ex.same_lead_weak_evidence.check(answer)

# %% [markdown]
# ### How many loans does it take?
#
# The loans come with ready-made scores from another logistic model and another forest. On all the loans,
# that forest's accuracy is {{0.767 = ml.accuracy(y, loans.models["forest"] >= 0.5)}}, and that logistic
# model's is {{0.748 = ml.accuracy(y, loans.y_pred)}}. Pretend that these loans are the whole population. Then
# we *know* that the forest is better, and we can see how often a test set shows it.

# %%
ex.worse_model_ahead.ask()

# %% [markdown]
# The explorer draws test sets from the loans, with repeats, and measures both models on each. It calls the
# forest “the model”, and the logistic model “the rival”. Each dot is one test set. A dot above the zero line
# means that the forest was ahead.

# %%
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

# %% [markdown] tags=["discussion"]
# That many loans put the forest *ahead*, but often by too little to rule out luck. For its lead to be
# statistically significant 9 times in 10, you would need nearly 4,000 loans.

# %% [markdown]
# ### Comparing costs
#
# The bank cares about cost more than accuracy. For cost, or any other metric, use a **paired bootstrap**:
# redraw the test loans, measure *both* models on each redraw, and keep the difference.
#
# We go back to the two models that you fitted. As in lesson 09, refusing a good loan costs 1, accepting a bad
# loan costs 5, and the threshold is 1/6. First we find what each loan costs under each model. `np.where` takes
# a condition, the values to use where it is true, and the values to use where it is false.


# %%
def cost_of_each_loan(scores):
    return np.where(scores >= 1 / 6, 1 * (y_test == 0), 5 * (y_test == 1))


logistic_costs, forest_costs = cost_of_each_loan(logistic_scores), cost_of_each_loan(forest_scores)
print(f"total cost: logistic {logistic_costs.sum()}, forest {forest_costs.sum()}")

# %% [markdown]
# Refusing every loan would cost {{350 = np.sum(y_test == 0)}}, so both models beat the baseline. Now we redraw
# the loans, and use the same rows for both models.

# %%
rng = np.random.default_rng(0)
savings = []
for _ in range(2000):
    rows = rng.integers(0, 500, size=500)
    savings.append(logistic_costs[rows].sum() - forest_costs[rows].sum())

least, most = np.quantile(savings, [0.025, 0.975])
print(f"the forest saves between {least:.0f} and {most:.0f}")

# %% [markdown]
# The forest saved {{46 = logistic_costs.sum() - forest_costs.sum()}} on these 500 loans. The 95% interval for
# its saving holds 0, though only just. A small loss fits the data, and so does a large saving.
#
# Much of this saving arises because the logistic model is badly calibrated, so it accepts too many bad loans.
# The threshold of 1/6 needs calibrated scores. Take the loans that
# the logistic model scores below 1/6. Their scores add up to {{14 = logistic_scores[logistic_scores < 1 / 6].sum()}}, so
# if they were calibrated, about that many of these loans would be bad. There are {{33 = y_test[logistic_scores < 1 / 6].sum()}}. At work, first check each model's calibration on validation data.
#
# ### Do the two paired methods work?
#
# For equal models, McNemar's test should give a p-value below {{0.05}} in at most 5% of tests. Let us make up
# 500 tests in which each model is right on each loan with a chance of 75%. `rng.binomial(1, 0.75, 200)` gives
# 200 predictions that are each 1 with that chance. We make every true label 1, so a 1 is a right prediction.

# %%
rng = np.random.default_rng(0)
p_values = []
for _ in range(500):
    pred_a, pred_b = rng.binomial(1, 0.75, 200), rng.binomial(1, 0.75, 200)
    p_values.append(ml.mcnemar(np.ones(200), pred_a, pred_b))
print(f"significant in {np.mean(np.array(p_values) < 0.05):.1%} of tests")

# %% [markdown]
# For the AUC interval, we use the census of lesson 11 as the population. It has scores from two models, so we
# know the true difference between their AUCs. At least 95% of intervals should hold it.

# %%
census = datasets.census()
labels, scores_a, scores_b = census.y_true, census.models["logistic"], census.models["naive Bayes"]
true_difference = ml.roc_auc(labels, scores_a) - ml.roc_auc(labels, scores_b)

holds = []
for rows in rng.integers(0, len(census), size=(300, 500)):  # 300 test sets of 500 people
    start, end = ml.auc_difference_interval(labels[rows], scores_a[rows], scores_b[rows])
    holds.append(start <= true_difference <= end)
print(f"{np.mean(holds):.1%} of the intervals hold the true difference")

# %% [markdown]
# Both work. But both are for **two fitted models on held-out data**. They allow for luck in the test set.
# They do not allow for luck in the training data, so they do not tell you whether forests in general beat
# logistic regressions.
#
# For the same reason, do not collect the predictions from all the folds of a cross-validation and give them
# to McNemar's test. Those come from several fitted models that share training data. The test can then find a
# difference between two equally good kinds of model about twice as often as it should.
#
# ### How steady is cross-validation?
#
# The folds depend on a shuffle. Here we repeat 5-fold cross-validation on all the loans with 10 different
# shuffles. From each, we keep the mean of the five folds. We also keep the first fold's accuracy alone, which is
# what one split into 800 training loans and 200 held-out loans would give.

# %%
one_split, five_folds = [], []
for seed in range(10):
    shuffled = StratifiedKFold(5, shuffle=True, random_state=seed)
    accuracies = cross_val_score(logistic, X, y, cv=shuffled, scoring="accuracy")
    one_split.append(accuracies[0])
    five_folds.append(accuracies.mean())

print(f"one split:           {min(one_split):.3f} to {max(one_split):.3f}")
print(f"mean of five folds:  {min(five_folds):.3f} to {max(five_folds):.3f}")

# %% [markdown]
# The shuffle alone moves one split's accuracy by {{0.06 = np.ptp(one_split)}}. It moves the mean of five
# folds by {{0.021 = np.ptp(five_folds)}}. So the shuffle matters much less to the mean of five folds. But {{0.021}} is still almost as
# large as the gap between our two models, 13/500 = {{0.026}}. Always give both models the same folds. If they
# are close, repeat with several shuffles and take the mean.
#
# The range of these 10 means is not a confidence interval. All 10 use the same loans. If those loans happen
# to be easier than the bank's other loans, all 10 means are too high. Only more loans can reduce that error.
#
# ### A result that is too good
#
# Here is an experiment that should fail. We take 200 loans, and replace their features with 5,000 columns of
# random numbers. That is a lot of columns, so `SelectKBest` keeps 20 of them: those that match the labels
# best. Then we cross-validate. Random numbers cannot predict anything, so the AUC should be near 0.5.

# %%
from sklearn.feature_selection import SelectKBest

few_y = y[:200]
noise = np.random.default_rng(0).normal(size=(200, 5000))

columns = SelectKBest(k=20).fit_transform(noise, few_y)  # picks the columns, and returns them
noise_auc = cross_val_score(logistic, columns, few_y, cv=folds, scoring="roc_auc").mean()
print(f"AUC {noise_auc:.2f}")

# %%
ex.random_columns_result.check("The held-out rows helped to choose the columns")

# %% [markdown] tags=["discussion"]
# This is leakage. `SelectKBest` saw all 200 labels before the folds were cut. It kept the columns that
# happened to match them, including the labels of each held-out fold.
#
# To prevent it, put every step that learns from data inside the pipeline. Then each step is fitted again for
# each fold, on the training part only. Try this in <<a new cell || the notebook>>, and the AUC falls to about 0.5:
#
# ```python
# safe = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression())
# cross_val_score(safe, noise, few_y, cv=folds, scoring="roc_auc").mean()
# ```

# %% [markdown]
# ### Leaks in the data
#
# Correct code can still give too good a result, if the data itself leaks. No interval or p-value will warn
# you. Ask two questions.
#
# **Will each feature be known when the decision is made?** Suppose that a model predicts pneumonia, and one
# feature is “was given antibiotics”. Doctors give those after the diagnosis. The model looks excellent in the
# test, and is useless for a patient who has just arrived.
#
# **Could the same case be in both the training data and the test data?** Suppose that each patient has
# several X-rays, and you split the X-rays at random. The model can then do well by recognising the patient.

# %%
ex.spot_loan_leaks.check(
    [
        "A feature counts the reminders sent after the loan was granted",
        "One customer's monthly records fall on both sides of the split",
        "Bad loans are copied to even up the classes, and the data is split afterwards",
    ]
)

# %% [markdown] tags=["discussion"]
# `sklearn.model_selection` has two ways to split that help. `GroupKFold` keeps all of one customer's rows in
# the same fold. `TimeSeriesSplit` always tests on later rows than it trains on.

# %% [markdown]
# ### The best of many tries
#
# Here are 200 “models” that give every loan a random score. We find the one with the highest AUC on 100
# loans. Then we test that winner on the other 900 loans.

# %%
ex.winner_on_other_loans.ask()

# %%
guesses = np.random.default_rng(0).random((200, len(y)))  # a row of scores for each model
contest = [ml.roc_auc(y[:100], scores[:100]) for scores in guesses]
winner = guesses[np.argmax(contest)]  # argmax gives the position of the highest value

print(f"the winner's AUC on the 100 loans  {max(contest):.2f}")
print(f"its AUC on the other 900           {ml.roc_auc(y[100:], winner[100:]):.2f}")

# %%
ex.winner_on_other_loans.reveal()

# %% [markdown]
# Trying many things also affects p-values. Suppose that you try a change that makes no real difference. It
# still has about a 5% chance of looking significant. We call that a **false finding**.
#
# Now suppose that 400 people each try two such changes. The tries are **independent**: the result of one does
# not change the chances for the other.
#
# | | People with no false finding so far | As a share of the 400 |
# |:--|:--|:--|
# | After one try | 95% of 400, which is 380 | {{0.95}} |
# | After two tries | 95% of those 380, which is 361 | {{0.95}} × {{0.95}} = {{0.9025 = 361 / 400}} |
#
# The other 39 people have at least one false finding. That is 39/400, or 1 − {{0.9025}} = {{0.0975 = 39 / 400}}.
#
# Each further try multiplies the share with no false finding by {{0.95}} again. So after three tries, that
# share is `0.95**3`, or {{0.857 = 0.95**3}}. The chance of at least one is then 1 − {{0.857}} = {{0.143}}.

# %%
answer = 1 - 0.95**20  # blank
ex.twenty_tries_fluke.check(answer)

# %% [markdown]
# This is called the problem of **multiple testing**. When you report a winner, say how many others you
# tried, and give its result on a test set that played no part in the choice.
#
# ## Summary
#
# - Fit models on training data, and compare them on the same held-out items.
# - For accuracy, count the disagreements and use McNemar's test. For AUC, find the interval for the
#   difference.
# - A small p-value is evidence of a real difference. A large one does not show that the models are equal.
#   Always report the size of the lead too.
# - Cross-validation holds out each fold in turn. Use it on the training data to choose a model, and use the
#   test set to confirm the choice.

# %% [markdown] tags=["own-words"]
# A colleague says: “I compared the new model with the old one on 80 test items, and McNemar's test gave
# p = 0.4. So the two models are equally good.” What do you tell them, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# The p-value says that equal models would give a lead at least this large in 4 tests out of 10, so luck could
# explain the lead. But 80 items give only a few disagreements, so a really better model could easily give
# this result too. We cannot tell yet, and we need a larger test set.

# %% [markdown]
# **Next:** [[next]]
#
# *The loans and their costs are Statlog (German Credit Data), by Hans Hofmann (1994), UCI Machine Learning
# Repository, CC BY 4.0. We gave each category a column of its own, and added the models' scores. The census
# records are from Adult, by Barry Becker and Ronny Kohavi (1996), from the same repository, CC BY 4.0: a
# sample, with our models' scores added.*

# %% tags=["claims"]
from itertools import product

from scipy.stats import binom

assert forest.n_estimators == 100
assert (forest_pred == (forest_scores > 0.5)).all()
assert (logistic_pred == (logistic_scores > 0.5)).all()
assert disagreements(truth, model_a, model_b) == (1, 2)
for ways in ([1, 4, 6, 4, 1], [1, 6, 15, 20, 15, 6, 1]):
    assert np.bincount(list(map(sum, product((0, 1), repeat=len(ways) - 1)))).tolist() == ways
assert np.isclose(binomtest(51, 89).pvalue, p)
assert abs(np.mean(is_as_large) - p) < 0.005
assert min(ml.roc_auc(y_test, scores) for scores in (logistic_scores, forest_scores)) > 0.7
assert low < 0 < high
assert binomtest(24, 67).pvalue < 0.05
assert round(binomtest(150, 319).pvalue, 1) == 0.3

ready_forest = ml.predict(loans.models["forest"], 0.5)
behind, ahead = np.array(disagreements(y, loans.y_pred, ready_forest)) / len(y)
for size, share_ahead in [(100, 0.65), (500, 0.87), (1000, 0.95)]:
    lost, won, _ = rng.multinomial(size, [behind, ahead, 1 - behind - ahead], 200_000).T
    assert abs(np.mean(won > lost) - share_ahead) < 0.007
    assert size != 100 or abs(np.mean(lost > won) - 1 / 4) < 0.02
assert [n for n in (300, 500, 1000, 2000, 10_000) if ex.loans_to_show_forest_lead.is_met_by(n)] == [
    1000
]
for size, (above, below) in [(3500, (0.8, 0.9)), (4000, (0.9, 0.95))]:
    lost, won, _ = rng.multinomial(size, [behind, ahead, 1 - behind - ahead], 50_000).T
    assert above < np.mean(2 * binom.cdf(lost, lost + won, 0.5) < 0.05) < below

at_one_sixth = ml.count_outcomes(y_test, ml.predict(forest_scores, 1 / 6))
assert forest_costs.sum() == ml.total_cost(at_one_sixth, fp_cost=1, fn_cost=5)
assert max(logistic_costs.sum(), forest_costs.sum()) < 350
assert least < 0 < most
# A less confident logistic model is about calibrated below 1/6, and closes over half of the gap in cost.
modest = make_pipeline(StandardScaler(), LogisticRegression(C=0.03)).fit(X_train, y_train)
modest_scores = modest.predict_proba(X_test)[:, 1]
assert abs((modest_scores - y_test)[modest_scores < 1 / 6].sum()) < 4
assert cost_of_each_loan(modest_scores).sum() < (logistic_costs.sum() + forest_costs.sum()) / 2
assert 0.01 < np.mean(np.array(p_values) < 0.05) <= 0.06
assert 0.95 < np.mean(holds) < 1

# Two equally good kinds of model: each fits a mean direction to its own 20 weak features. The axes are the
# repeat, the model, the fold, the item and the feature, and a negative item's features are negated.
significant = []
for _ in range(10):
    signed = rng.normal(0.1, 1, (200, 2, 5, 40, 20))
    of_fold = signed.sum(3, keepdims=True)
    is_right = (signed * (of_fold.sum(2, keepdims=True) - of_fold)).sum(4) > 0
    significant += [ml.mcnemar(np.ones(200), a.ravel(), b.ravel()) < 0.05 for a, b in is_right]
assert 0.075 < np.mean(significant) < 0.12

assert round(np.std(one_split) / np.std(five_folds)) == 3
assert noise_auc > 0.9
safe = make_pipeline(SelectKBest(k=20), StandardScaler(), LogisticRegression())
assert abs(cross_val_score(safe, noise, few_y, cv=folds, scoring="roc_auc").mean() - 0.5) < 0.05
for seed in (1, 2, 3):
    shuffled = StratifiedKFold(5, shuffle=True, random_state=seed)
    assert cross_val_score(logistic, columns, few_y, cv=shuffled, scoring="roc_auc").mean() > 0.9
assert round(max(contest), 2) == 0.68
assert abs(ml.roc_auc(y[100:], winner[100:]) - 0.5) < 0.04
