# %% [markdown]
# # 15 · When positives are rare, and when the world moves
#
# A winery wants a model that flags poor wines from laboratory measurements. Only about 1 wine in 23 is
# poor, and the first model flags almost none. A colleague says: “Balance the classes. Everyone does.”
# Does that help? And next year, when the results change, how will you find out why?
#
# **By the end you will be able to:**
#
# - test whether balancing the classes improves a model;
# - resample without spoiling your test;
# - correct a model's probabilities for a new base rate;
# - tell a change of base rate from a model that has stopped working.
#
# *The ★ route takes about 55 minutes. “Going further” is optional.*

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import rare_positives as ex
from metricslab.explorers import DriftExplorer, charts

# %%
answer = 3 / (3 + 22)  # blank
ex.warm_up_winery_threshold.check(answer)

# %% [markdown]
# ## A model that flags almost nothing
#
# We have {{3,961 = len(datasets.wine())}} real wines, and tasters called
# {{173 = datasets.wine().y_true.sum()}} of them poor. So the base rate is
# {{0.044 = datasets.wine().y_true.mean()}}. Each wine has 11 **features**: measurements such as its sugar
# and alcohol. `X` is a table of them, with a row for each wine. `y` is 1 for a poor wine.
#
# `split` deals the wines at random into a training half and a test half. `stratify=y` gives both halves
# the same base rate. Each `seed` gives a different split.

# %%
wines = datasets.wine()
X, y = wines.features, wines.y_true
base_rate = y.mean()


def split(X, y, seed):
    return train_test_split(X, y, test_size=0.5, stratify=y, random_state=seed)


# %% [markdown]
# To **fit** a model is to let it learn from the training half. Ours is a pipeline of two steps.
# `StandardScaler` puts all the features on one scale, and `LogisticRegression` learns to turn them into a
# **forecast**: the probability that a wine is poor. `predict_proba` gives a column for each class, and
# `[:, 1]` takes the column for poor wines. We will call this the **plain model**.


# %%
def fit(X, y, weights=None):
    return make_pipeline(StandardScaler(), LogisticRegression(class_weight=weights)).fit(X, y)


X_train, X_test, y_train, y_test = split(X, y, seed=0)
plain_model = fit(X_train, y_train)
plain_forecasts = plain_model.predict_proba(X_test)[:, 1]
counts = ml.count_outcomes(y_test, ml.predict(plain_forecasts, 0.5))
plots.confusion(counts, story=wines.story)
# %% [markdown]
# At a threshold of 0.5 it catches {{6 = counts.tp}} of the {{87 = counts.positives}} poor wines. That is
# little better than flagging nobody.
#
# ## Three ways to balance the classes
#
# To **balance** the classes is to make them count equally in training. Take 100 training wines, of which
# 10 are poor and 90 are good. There are 90 / 10 = 9 good wines for each poor wine.
#
# | Method | What it does | Poor | Good |
# |:--|:--|--:|--:|
# | Plain | Nothing | 10 | 90 |
# | **Class weights** | Each poor wine counts 9 times: its *weight* is 9 | 10 × 9 = 90 | 90 |
# | **Oversampling** | Copies poor wines at random, until there are 90 | 90 | 90 |
# | **Undersampling** | Keeps only 10 good wines, picked at random | 10 | 10 |
#
# Oversampling and undersampling are the two kinds of **resampling**.

# %%
answer = (1400 - 50) / 50  # blank
ex.weight_of_a_poor_wine.check(answer)

# %% [markdown]
# Here is resampling in code. `np.flatnonzero` gives the row numbers where a condition is true.
# `rng.choice` picks some of them at random. It may pick a row many times, unless we say `replace=False`.
# `np.append` joins two arrays.

# %%
rng = np.random.default_rng(0)


def oversample(X, y):
    poor, good = np.flatnonzero(y == 1), np.flatnonzero(y == 0)
    rows = np.append(rng.choice(poor, len(good)), good)
    return X[rows], y[rows]


def undersample(X, y):
    poor, good = np.flatnonzero(y == 1), np.flatnonzero(y == 0)
    rows = np.append(poor, rng.choice(good, len(poor), replace=False))
    return X[rows], y[rows]


# %% [markdown]
# One split can be lucky, so we try all four methods on 20 splits. For each split, `results` keeps the test
# labels and the forecasts. The `*` passes the two results of a function on as two arguments.

# %%
results = {"plain": [], "class weights": [], "oversampling": [], "undersampling": []}
for seed in range(20):
    X_fit, X_new, y_fit, y_new = split(X, y, seed)
    models = {
        "plain": fit(X_fit, y_fit),
        "class weights": fit(X_fit, y_fit, weights="balanced"),
        "oversampling": fit(*oversample(X_fit, y_fit)),
        "undersampling": fit(*undersample(X_fit, y_fit)),
    }
    for name, model in models.items():
        results[name].append((y_new, model.predict_proba(X_new)[:, 1]))


# %% [markdown]
# The next function prints what a method catches at a threshold, as a mean over the 20 splits.


# %%
def show_flags(name, threshold):
    found = [ml.sweep(truth, forecasts).at(threshold) for truth, forecasts in results[name]]
    caught, alarms = np.mean([c.tp for c in found]), np.mean([c.fp for c in found])
    print(f"{name:14} at {threshold:.3f}: {caught:3.0f} caught, {alarms:3.0f} false alarms")


for name in results:
    show_flags(name, 0.5)

# %% [markdown]
# Balancing catches about ten times as many poor wines. It also raises hundreds of false alarms. Has the
# model learned more about wine? To find out, we use the two measures of ranking from lesson 07, which
# need no threshold.

# %%
ex.auc_after_balancing.ask()


# %%
def mean_of(metric, pairs):
    return np.mean([metric(truth, forecasts) for truth, forecasts in pairs])


print(f"{'':14}   AUC   average precision")
print(f"{'guessing':14} {0.5:.3f}   {base_rate:.3f}")
for name, pairs in results.items():
    auc, average = mean_of(ml.roc_auc, pairs), mean_of(ml.average_precision, pairs)
    print(f"{name:14} {auc:.3f}   {average:.3f}")

# %%
ex.auc_after_balancing.reveal()

# %% [markdown]
# ## Or move the threshold
#
# There is a simpler way to flag more wines: keep the plain model, and lower its threshold. A balanced
# model trains at a base rate of 0.5, and we cut its forecasts at 0.5. So let us cut the plain model's
# forecasts at *its* base rate.

# %%
show_flags("class weights", 0.5)
show_flags("plain", base_rate)

# %% [markdown]
# The two lines are almost the same. For this model, balancing did the job of a lower threshold.
#
# So start with the plain model, and choose its threshold from your costs, as in lesson 09. With another
# model or other data, balancing may help. Test it against the plain model on repeated splits, as we did.

# %%
ex.two_fraud_models.check("We cannot tell")

# %% [markdown]
# ## Split first
#
# We resampled only the training half. A common mistake is to oversample *all* the data, and then split it.
# Follow one poor wine, called A, which is copied four times.
#
# | Order | Training half | Test half |
# |:--|:--|:--|
# | Split, then oversample | A, A, A, A | other wines |
# | Oversample, then split | A, A | A, A |
#
# When a model gets help in the test that it will not get in real use, that is **leakage**. Let us measure
# it with a **decision tree**, a model that keeps dividing the training wines by their features until it
# gets every one right.

# %%
ex.recall_with_copies.ask()


# %%
def tree_recall(X_fit, X_new, y_fit, y_new):
    tree = DecisionTreeClassifier(random_state=0).fit(X_fit, y_fit)
    return ml.recall(y_new, tree.predict(X_new))


honest, leaky = [], []
for seed in range(5):
    X_fit, X_new, y_fit, y_new = split(X, y, seed)
    X_fit, y_fit = oversample(X_fit, y_fit)
    honest.append(tree_recall(X_fit, X_new, y_fit, y_new))
    leaky.append(tree_recall(*split(*oversample(X, y), seed)))

print("recall on five splits")
print("split first     ", np.round(honest, 2))
print("oversample first", np.round(leaky, 2))

# %%
ex.recall_with_copies.reveal()

# %% [markdown]
# Only the line “split first” says what will happen to new wines.
# **Split first. Resample only the training data, and leave the validation and test data as they are.**

# %%
ex.undersampled_before_the_split.check("precision")

# %% [markdown]
# ## What balancing does to the forecasts
#
# Forecasts are **calibrated** if, of the wines with a forecast of 0.2, about 20% really are poor. A
# reliability diagram checks this, as in lesson 08. Each dot is a group of wines with similar forecasts,
# and `strategy="quantile"` makes the groups equally large.

# %%
truth, weighted = results["class weights"][0]  # the first split
plain_dots = ml.reliability(truth, plain_forecasts, strategy="quantile")
weighted_dots = ml.reliability(truth, weighted, strategy="quantile")
ax = plots.reliability(plain_dots, label="plain")
plots.reliability(weighted_dots, label="class weights", ax=ax)
# %% [markdown]
# The plain model is near the diagonal. The model with class weights is far below it, so its forecasts are
# much too high. Their mean is {{0.37 = weighted.mean()}}, but only {{0.044 = truth.mean()}} of the wines are
# poor. The weights made it learn as if half of all the wines were poor. We can correct for that, using odds.
#
# ### Odds
#
# Take 5 wines, of which 4 are poor and 1 is good.
#
# - The *probability* of a poor wine compares the poor wines with **all** the wines: 4/5 = 0.8.
# - The **odds** compare the poor wines with the **good** wines: 4/1 = 4.
#
# | Poor | Good | Probability | Odds |
# |--:|--:|--:|--:|
# | 1 | 9 | 1/10 = 0.1 | 1/9 = {{0.111 = 1 / 9}} |
# | 1 | 1 | 1/2 = 0.5 | 1/1 = 1 |
# | 4 | 1 | 4/5 = 0.8 | 4/1 = 4 |
#
# You can go from one to the other without the counts.
#
# $$\text{odds} = \frac{p}{1 - p} \qquad\qquad p = \frac{\text{odds}}{1 + \text{odds}}$$
#
# For the last row, the odds are 0.8 / 0.2 = 4. Going back, the probability is 4 / (1 + 4) = 0.8.

# %% [markdown]
# ### The correction, by hand
#
# Go back to the 10 poor and 90 good wines, where each poor wine counted 9 times. Say that the model gives
# one group of them a forecast of 0.8. Here is that group.
#
# | | Poor | Good | Odds | Probability |
# |:--|--:|--:|--:|--:|
# | As the model saw it | 4 × 9 = 36 | 9 | 36/9 = 4 | 36/45 = 0.8 |
# | As it really is | 4 | 9 | 4/9 | 4/13 = {{0.308 = 4 / 13}} |
#
# Balancing multiplied the poor wines by 9 and left the good wines alone. So it multiplied the *odds* by 9,
# in this group and in every other. To undo that, multiply the odds by 1/9. We call that number the
# **factor**.
#
# You can get the factor from two base rates. The **old base rate** is the one that the model learned from,
# here 0.5. The **new base rate** is the one where it is used, here 0.1.
#
# | Step | In our example |
# |:--|:--|
# | 1. Turn the forecast into odds | 0.8 / 0.2 = 4 |
# | 2. Find the factor: the odds of the new base rate, divided by the odds of the old one | The new base rate has odds of 0.1 / 0.9 = 1/9. The old one has 0.5 / 0.5 = 1. The factor is 1/9 |
# | 3. Multiply the forecast's odds by the factor, to get the new odds | 4 × 1/9 = {{0.444 = 4 / 9}} |
# | 4. Turn the new odds back into a probability | {{0.444 = 4 / 9}} / {{1.444 = 13 / 9}} is about {{0.31 = 4 / 13}} |

# %%
answer = 2.25 / (1 + 2.25)  # blank
ex.correction_with_gaps.check(answer)

# %% [markdown]
# The same four steps work when the base rate changes in the real world. Say that it goes from 0.2 to 0.8.
# Its odds go from 0.2 / 0.8 = 1/4 to 0.8 / 0.2 = 4. Then the factor is 4 / (1/4) = 16.
#
# Two things must be true. The forecasts were calibrated at the old base rate. And only the *number* of poor
# wines has changed: poor wines and good wines each look as they did before.

# %%
answer = 18 / (18 + 7)  # blank
ex.forecast_in_a_bad_year.check(answer)


# %%
def odds(p):
    return p / (1 - p)


# %%
def correct(forecast, old_rate, new_rate):
    factor = odds(new_rate) / odds(old_rate)  # solution
    new_odds = odds(forecast) * factor  # solution
    return new_odds / (1 + new_odds)  # blank


ex.write_correction.check(correct)

# %% [markdown]
# Now your function corrects the real forecasts. `np.clip` keeps numbers between two limits. We use it
# because a forecast of exactly 1 has no odds, and because a result must lie between 0 and 1.
# `tolist` turns an array into a list.

# %%
chosen_correct = ex.write_correction.use(correct)


def correct_all(forecasts, old_rate, new_rate):
    forecasts = np.clip(forecasts, 0.000001, 0.999999)
    return np.clip([chosen_correct(f, old_rate, new_rate) for f in forecasts.tolist()], 0, 1)


corrected = correct_all(weighted, 0.5, base_rate)
corrected_dots = ml.reliability(truth, corrected, strategy="quantile")
charts.plot(
    "Mean forecast",
    "Share that are poor",
    dots={
        "plain": (plain_dots.forecast, plain_dots.observed),
        "corrected": (corrected_dots.forecast, corrected_dots.observed),
    },
    dashed={"calibrated": ([0, 0.25], [0, 0.25])},
)

# %% [markdown]
# The axes are shorter now, because the forecasts are all small again. That was one split. Here is the mean
# Brier score on all 20. It measures the error of forecasts, so lower is better. The baseline gives every
# wine the same forecast: `np.full` makes an array of one repeated number.

# %%
before = mean_of(ml.brier, results["class weights"])
after = np.mean([ml.brier(t, correct_all(f, 0.5, base_rate)) for t, f in results["class weights"]])
print(f"always the base rate      {ml.brier(y, np.full(len(y), base_rate)):.4f}")
print(f"plain                     {mean_of(ml.brier, results['plain']):.4f}")
print(f"class weights             {before:.4f}")
print(f"class weights, corrected  {after:.4f}")

# %% [markdown]
# With class weights, the forecasts were far worse than giving every wine the base rate. Corrected, they are
# almost as good as the plain model's. The correction does not suit every kind of model, so check its result
# on validation data.
#
# ## When the world moves
#
# A model is in use for years, and the data changes. That is called **drift**. We will separate two kinds.
#
# - **A change of base rate.** There are more poor wines, or fewer, but each class looks as it did before.
# - **Model drift.** The model's code is the same, but the poor wines or the good wines look different to
#   it. Perhaps a new fault spoils the taste, and none of the measurements shows it.
#
# Here is an invented winery. Last year it had 1,000 wines, of which 100 were poor. Its model flagged 80 of
# the poor wines and 180 of the good ones. The explorer has a slider for each kind of drift. *Disguised* is
# the share of the poor wines that now look just like good wines to the model. The good wines
# do not change here, though in real life they can.

# %%
ex.flags_as_wines_hide.ask()

# %% [markdown]
# Move one slider at a time, and watch which bars leave the mark called “before”. Then go for the goal.

# %%
last_year = ml.Counts(tp=80, fp=180, fn=20, tn=720)
explorer = DriftExplorer(last_year, story=wines.story, goal=ex.winery_good_news)
explorer

# %%
ex.flags_as_wines_hide.reveal()

# %%
answer = (0.25, 0.6)  # blank
ex.winery_good_news.check(answer)

# %% [markdown] tags=["discussion"]
# Disguised wines lower both recall and precision. A higher base rate raises precision, and does nothing to
# recall. So the two changes together can hide a failing model from anyone who watches only precision.

# %% [markdown]
# ### Which kind is it?
#
# Say that precision falls by half this year. To learn why, have a random sample of new wines tasted, flagged or not. Then
# look at each class separately. Here are two ways that it could turn out.
#
# | | Last year | Case A | Case B |
# |:--|--:|--:|--:|
# | Precision | 80/260 = {{0.31 = 80 / 260}} | 32/224 = {{0.14 = 32 / 224}} | 30/210 = {{0.14 = 30 / 210}} |
# | Base rate | 100/1,000 = 0.1 | **40/1,000 = {{0.04 = 40 / 1000}}** | 100/1,000 = 0.1 |
# | Recall | 80/100 = 0.8 | 32/40 = 0.8 | **30/100 = 0.3** |
# | False positive rate | 180/900 = 0.2 | 192/960 = 0.2 | 180/900 = 0.2 |
#
# Recall is a share of the poor wines only. The false positive rate is a share of the good wines only. So at
# a fixed threshold, a change of base rate moves neither.
#
# - **Case A** is a change of base rate. Keep the model and correct its forecasts. Apply the threshold from
#   your costs to the corrected forecasts.
# - **Case B** is model drift, because one of those two rates has moved. The correction cannot repair that.
#   Look for the cause, such as a broken instrument, a new kind of wine or stricter tasters. You may need to
#   fit the model again, on new wines.
#
# A rate also moves by chance. So ask for the 95% interval of the difference, giving this year's two counts
# and then last year's.

# %%
low, high = ml.difference_interval(30, 100, 80, 100)
print(f"in case B, recall changed by between {low:.2f} and {high:.2f}")

# %% [markdown]
# The interval is far from 0, so chance does not explain this fall. An interval that includes 0 does not
# prove that all is well: the sample may hold too few poor wines.

# %%
ex.what_changed_at_the_bank.check("Both")

# %% [markdown]
# ## In scikit-learn
#
# You have seen `class_weight="balanced"`. To move the threshold instead, wrap the model in
# `FixedThresholdClassifier`. Its `predict` then uses your threshold.

# %%
from sklearn.model_selection import FixedThresholdClassifier

lowered = FixedThresholdClassifier(plain_model, threshold=base_rate).fit(X_train, y_train)
ml.count_outcomes(y_test, lowered.predict(X_test))

# %% [markdown]
# Cross-validation splits the data several times, so resampling must happen after each of those splits.
# Class weights are safe there, because they act only during `fit`. A separate package, `imbalanced-learn`,
# has a pipeline that resamples only during `fit` too.
#
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### Correct the threshold instead
#
# The correction keeps the wines in the same order. So you can leave the forecasts alone, and correct just
# one number: the threshold. This time you go from the real base rate *to* the balanced one.
#
# Say that your costs give a threshold of 0.1, and the real base rate is 0.2.
#
# 1. The odds of the threshold are 0.1 / 0.9 = 1/9.
# 2. The old base rate is 0.2, with odds of 1/4. The new one is 0.5, with odds of 1. The factor is 4.
# 3. The new odds are 4/9.
# 4. The threshold for the balanced model is 4/13 = {{0.308 = 4 / 13}}.

# %%
answer = 27 / (27 + 7)  # blank
ex.threshold_for_balanced_scores.check(answer)

# %% [markdown]
# ### Where the correction works, and where it fails
#
# First we try it on a higher base rate. In each of the 20 test halves, we keep every poor wine but only
# every fifth good wine. `%` gives the remainder of a division, and `|` means “or”.

# %%
table = []
for labels, forecasts in results["plain"]:
    keep = (labels == 1) | (np.arange(len(labels)) % 5 == 0)
    new_rate = labels[keep].mean()
    moved = correct_all(forecasts[keep], base_rate, new_rate)
    table.append([new_rate, forecasts[keep].mean(), moved.mean()])
higher = np.mean(table, axis=0)  # the mean of each column
print(f"share poor {higher[0]:.3f}   mean forecast {higher[1]:.3f}   corrected {higher[2]:.3f}")

# %% [markdown]
# The corrected forecasts match the new share of poor wines. Notice that the mean forecast rose only to
# {{0.06 = higher[1]}} without the correction. So do not use the mean forecast as the new base rate.
# Count the base rate from labels, as we did.
#
# Now we try a **random forest**, which is a vote among many decision trees. We fit it on oversampled wines.

# %%
from sklearn.ensemble import RandomForestClassifier

by_forest = []
for seed in range(3):
    X_fit, X_new, y_fit, y_new = split(X, y, seed)
    forest = RandomForestClassifier(10, random_state=0).fit(*oversample(X_fit, y_fit))
    by_forest.append((y_new, forest.predict_proba(X_new)[:, 1]))

# %%
table = []
for labels, votes in by_forest:
    table.append([labels.mean(), votes.mean(), correct_all(votes, 0.5, base_rate).mean()])
    print("share poor {:.3f}   mean forecast {:.3f}   corrected {:.3f}".format(*table[-1]))

# %% [markdown]
# Here the correction makes the forecasts far too low. A tree keeps dividing until each poor training wine is
# apart from the good ones, whether it has one copy or twenty. So oversampling hardly raised the forecasts, and there was little to undo. The
# forest was never calibrated for a base rate of 0.5. For such a model, recalibrate on validation data that
# was not resampled, as in lesson 08.
#
# ### Does the check for drift work?
#
# Let us try it on the real test wines. We deal them at random into “last year” and “this year”, and then
# treat this year in one of three ways.
#
# - We change nothing.
# - We remove each poor wine with a chance of a half. That is a change of base rate.
# - We break an instrument, so that one measurement, the volatile acidity, reads half of its true value. That
#   causes model drift.

# %%
X_broken = X_test.copy()
X_broken[:, wines.feature_names.index("volatile acidity")] /= 2
flags, broken_flags = lowered.predict(X_test), lowered.predict(X_broken)


def differs(k1, n1, k2, n2):
    low, high = ml.difference_interval(k1, n1, k2, n2)
    return low > 0 or high < 0


# %% [markdown]
# `differs` says whether an interval leaves out 0. We deal the wines 100 times, and count how often it finds
# a change in each rate. `~` means “not”, and `&` means “and”.

# %%
found = {"nothing": [], "base rate": [], "instrument": []}
for _ in range(100):
    is_new = rng.random(len(y_test)) < 0.5
    removed = (y_test == 1) & (rng.random(len(y_test)) < 0.5)
    old = ml.count_outcomes(y_test[~is_new], flags[~is_new])
    cases = [(is_new, flags), (is_new & ~removed, flags), (is_new, broken_flags)]
    for name, (rows, flagged) in zip(found, cases):
        new = ml.count_outcomes(y_test[rows], flagged[rows])
        in_recall = differs(new.tp, new.positives, old.tp, old.positives)
        in_alarms = differs(new.fp, new.negatives, old.fp, old.negatives)
        found[name].append([in_recall, in_alarms])

times = {name: np.sum(answers, axis=0) for name, answers in found.items()}
print("what changed   recall   false positive rate")
for name in times:
    print(f"{name:12} {times[name][0]:8} {times[name][1]:21}")

# %% [markdown]
# With no model drift, each check wrongly finds a change a few times in 100. A 95% interval allows about 5.
# A change of base rate does not add to that.
#
# The false positive rate shows the broken instrument {{100 = times["instrument"][1]}} times in 100. Recall
# shows it only {{36 = times["instrument"][0]}} times, because each year has only about 43 poor wines. When
# positives are rare, you need a large sample to see a change in recall.

# %%
ex.tasting_only_the_flagged.check("precision")

# %% [markdown]
# ## Summary
#
# - Balancing the classes makes a model flag more. Before you use it, compare it with the plain model at a
#   lower threshold. For our logistic regression it gained nothing, and it spoiled the forecasts.
# - Split first, and resample only the training data.
# - To correct a calibrated forecast for a new base rate, multiply its odds by the factor: the odds of the
#   new base rate, divided by the odds of the old one.
# - At a fixed threshold, a change of base rate leaves recall and the false positive rate alone. If either
#   moves by more than chance, suspect model drift.

# %% [markdown] tags=["own-words"]
# A colleague says: “I oversampled our fraud data and then split it. Recall went from 0.1 to {{0.99}}, so the
# model is ready.” What do you tell them, in three or four sentences?

# %% [markdown] tags=["model-answer"]
# Copies of the same frauds are in both halves, so the test rewards the model for remembering them. Split
# first, and oversample only the training half. If recall is still higher, compare it with the plain model at
# a lower threshold, and count the false alarms too. If we need probabilities, check their calibration on
# data that was not resampled.

# %% [markdown]
# **Next:** [[next]]
#
# *The wines are Wine Quality, by Paulo Cortez, António Cerdeira, Fernando Almeida, Telmo Matos and José Reis
# (2009), from the UCI Machine Learning Repository, under CC BY 4.0. We kept the white wines, dropped
# duplicates, and called a grade of 4 or less out of 10 poor. The winery, its costs, the bank and the broken
# instrument are invented.*

# %% tags=["claims"]
assert round(1 / base_rate) == 23
assert X.shape[1] == 11
assert {"residual sugar", "alcohol"} <= set(wines.feature_names)
assert np.array_equal(truth, y_test)


def mean_flags(name, threshold):
    found = [ml.sweep(*pair).at(threshold) for pair in results[name]]
    return np.mean([[c.tp, c.fp] for c in found], axis=0)


for name in list(results)[1:]:
    assert 9 < mean_flags(name, 0.5)[0] / mean_flags("plain", 0.5)[0] < 12
    assert 200 < mean_flags(name, 0.5)[1] < 1000
    for metric in (ml.roc_auc, ml.average_precision):
        assert mean_of(metric, results[name]) < mean_of(metric, results["plain"])
assert np.allclose(mean_flags("plain", base_rate), mean_flags("class weights", 0.5), rtol=0.03)
aucs = [round(mean_of(ml.roc_auc, pairs), 2) for pairs in results.values()]
assert aucs == [0.77, 0.77, 0.77, 0.76]

assert 0.15 < np.mean(honest) < 0.25
assert leaky == [1] * 5
assert round((y == 0).sum() / y.sum()) == 22
assert DecisionTreeClassifier().fit(X_train, y_train).score(X_train, y_train) == 1

assert np.abs(plain_dots.forecast - plain_dots.observed).max() < 0.05
assert (weighted_dots.forecast > 2 * weighted_dots.observed).all()
constant = ml.brier(y, np.full(len(y), base_rate))
assert before > 4 * constant
assert 0 < after - mean_of(ml.brier, results["plain"]) < 0.001
assert after < constant

useless = DriftExplorer(last_year)
assert useless.counts.flagged == 260
useless.disguised = 1
assert (useless.counts.flagged, useless.counts.fp) == (200, last_year.fp)
useless.prevalence, useless.disguised = 0.25, 0.6
assert (useless.counts.tp, useless.counts.fp, ml.recall(useless.counts)) == (110, 150, 0.44)
assert high < -0.3
assert ml.difference_interval(200, 400, 160, 200)[1] < -0.2
assert np.array_equal(flags, ml.predict(plain_forecasts, base_rate))

assert abs(higher[2] - higher[0]) < 0.01
assert all(fixed < share / 4 and share < mean < 1.6 * share for share, mean, fixed in table)
assert max(*times["nothing"], *times["base rate"]) <= 9
assert y_test.sum() // 2 == 43
