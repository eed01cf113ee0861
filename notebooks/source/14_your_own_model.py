# %% [markdown]
# # 14 · Your own model
#
# A clinic sends you measurements of {{569}} breast masses, or lumps. Of these, {{212}} are **malignant**: they are
# cancers. The rest are **benign**, or harmless. The clinic wants a model that **flags** the cancers, which means that
# it marks them for more tests. How good is that model?
#
# **By the end you will be able to** fit a model, test it fairly, and defend the result, on your own data too.
#
# [[time]]

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import your_own_model as ex
from metricslab.explorers import ThresholdExplorer, charts

# %% [markdown] tags=["unit"]
# ## From data to scores
#
# The cancers are our positives. Our model will give each mass a **score**, and flag those that reach a **threshold**.
# A **false alarm** flags a benign mass, and causes a frightening week. A **miss** leaves a cancer to grow. The clinic
# says that a miss is about **ten times** as bad. (The measurements are real, but the clinic is invented. Nothing here is fit for
# medical use.)
#
# Choose your **metric**, the number that judges the model, before any result can tempt you.

# %%
ex.clinic_deciding_metric.check("total cost")

# %% [markdown]
# ### Split the data
#
# A model learns from **features**: here, 30 measurements of each mass. They go in a table called `X`, with a row for
# each mass. `data.target` holds a code for each diagnosis. From the codes' names we make the true labels, `y`.

# %%
from sklearn.datasets import load_breast_cancer

data = load_breast_cancer()
X, diagnosis = data.data, data.target_names[data.target]
y = (diagnosis == "malignant").astype(int)
print(y.sum(), "cancers among", len(y), "masses")

# %% [markdown]
# We need **training** rows for the model to learn from, **validation** rows for our choices, and **test** rows for
# the final result. Every row goes in exactly one part, and each part needs at least 25 rows of each class.
#
# `train_test_split` shuffles the row numbers and cuts them in two. `stratify` keeps the share of cancers the same in
# both pieces. The **seed** fixes the shuffle. Unit 4 has a better way for so few rows.

# %%
from sklearn.model_selection import train_test_split


def split(seed):
    rows, codes = np.arange(len(X)), data.target
    first, rest = train_test_split(rows, test_size=0.6, stratify=codes, random_state=seed)
    second, third = train_test_split(rest, test_size=0.5, stratify=codes[rest], random_state=seed)
    return first, second, third


train, validation, test = split(0)
for name, rows in {"training": train, "validation": validation, "test": test}.items():
    print(f"{name}: {len(rows)} masses, {y[rows].sum()} cancers")

# %% [markdown]
# ### Fit a model
#
# A **logistic regression** multiplies each feature by a weight, and turns the total into a score from 0 to 1. To
# **fit** it is to find weights that suit the training rows. Our pipeline ([lesson 12](12_comparing_models.ipynb)) first
# puts the features on a similar scale.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def new_model():
    return make_pipeline(StandardScaler(), LogisticRegression())


model = new_model().fit(X[train], y[train])
probabilities = model.predict_proba(X[validation])

# %% [markdown]
# `predict_proba` gives a table of probabilities, with a row for each item and a column for each class. The columns
# are in the order of `model.classes_`. Here is an invented table, for three photographs.

# %%
animals = ["cat", "dog"]
table = np.array([[0.9, 0.1], [0.2, 0.8], [0.6, 0.4]])
print("position of dog:    ", animals.index("dog"))
print("every row, column 1:", table[:, 1])


# %%
def scores_for(probabilities, classes, positive):
    place = list(classes).index(positive)  # solution
    return probabilities[:, place]  # blank


ex.write_scores_for_class.check(scores_for)

# %% [markdown]
# This picture uses your function on the validation masses. The cancers should be on the right.

# %% tags=["folded"]
story = ml.Story(items="masses", positives="cancers", negatives="benign masses")
classes = model.classes_

# %% tags=["folded"]
picked = np.asarray(ex.write_scores_for_class.use(scores_for)(probabilities, classes, 1))
is_cancer = y[validation] == 1
charts.histograms({"benign masses": picked[~is_cancer], "cancers": picked[is_cancer]}, "Score")

# %% [markdown]
# ### A colleague's attempt
#
# A colleague does the same job, with the same split. She takes her threshold from the costs.

# %%
formula = ml.cost_threshold(fp_cost=1, fn_cost=10)
her_model = new_model().fit(X[train], data.target[train])
her_scores = her_model.predict_proba(X[validation])[:, 1]
her_counts = ml.count_outcomes(data.target[validation], ml.predict(her_scores, formula))
her_counts

# %% [markdown]
# “No false negatives,” she says. “Recall, the share of positives found, is {{1 = ml.recall(her_counts)}}. We do not
# miss a single cancer!” She is wrong. Compare her total of positives with our split above.

# %%
ex.colleague_bug.check("Label 1 is not the class that she is looking for")

# %% [markdown] tags=["discussion"]
# She used `data.target` as her labels, and there code 1 is benign. So her positives are the benign masses. Her matrix
# has {{108 = her_counts.positives}} real positives, but the validation rows hold only {{63 = y[validation].sum()}} cancers.

# %%
answer = 54 / (54 + 9)  # blank
ex.cancer_recall_after_bug.check(answer)

# %% [markdown] tags=["learned"]
# Choose the metric first, then split, then fit. Code that runs can still be wrong, so check your counts against a
# number that you know.

# %% [markdown] tags=["unit"]
# ## Choose a threshold, and test once
#
# The clinic's model gives scores, and now it needs a threshold. [Lesson 09](09_costs.ipynb) compares two ways.
#
# - **The formula** divides the cost of a false alarm by the two costs added together. It needs **calibrated** scores:
#   of the masses that score 0.2, about 20% must be cancers.
# - **Tuning** tries every threshold on the validation rows, and keeps the cheapest.

# %%
answer = 1 / (1 + 10)  # blank
ex.warm_up_clinic_threshold.check(answer)

# %% [markdown]
# Your colleague has fixed her bug, and wants to tune. Predict, and then drag the threshold. The arrow keys make
# single steps.

# %%
ex.where_tuning_lands.ask()

# %% tags=["folded"]
validation_scores = probabilities[:, 1]
explorer = ThresholdExplorer(
    y[validation],
    validation_scores,
    threshold=0.2,
    story=story,
    fp_cost=1,
    fn_cost=10,
    goal=ex.clinic_cheapest_threshold,
)
explorer

# %%
explorer.threshold = 0.52  # solution
answer = explorer  # blank
ex.clinic_cheapest_threshold.check(answer)

# %%
ex.where_tuning_lands.reveal()

# %% [markdown]
# Tuning cannot lose on the rows that it tunes on. But we have only {{63 = y[validation].sum()}} cancers there, and the
# few with the lowest scores decide its choice. Can we use the formula? We check the calibration with a reliability
# diagram ([lesson 08](08_calibration.ipynb)). Each dot compares some masses' mean score, or forecast, with their
# share of cancers.

# %%
diagram = ml.reliability(y[validation], validation_scores, bins=5)
plots.reliability(diagram)
# %% [markdown]
# The two dots in the corners hold {{152 = diagram.size[0] + diagram.size[-1]}} of the 171 masses, and are close to the diagonal. The
# other three hold only {{19 = diagram.size[1:-1].sum()}}. The scores below 0.5 are too high, which adds false alarms but no
# misses. We prefer that to tuning on so few cancers.
#
# **We choose the formula. Your colleague keeps her tuned threshold.** Both choices are now final.

# %%
ex.tuned_cost_on_new_masses.ask()

# %%
test_scores = model.predict_proba(X[test])[:, 1]  # model.predict would always cut at 0.5


def cost(counts):
    return ml.total_cost(counts, fp_cost=1, fn_cost=10)


tuned = ml.sweep(y[validation], validation_scores).best(cost, lowest=True)
test_curve = ml.sweep(y[test], test_scores)
for name, threshold in {"tuned": tuned, "formula": formula, "flag everybody": 0}.items():
    print(f"{name}: test cost {cost(test_curve.at(threshold))}")

# %% [markdown]
# One split can be unlucky. So, as an experiment, we repeat the whole job on 50 different splits.

# %% tags=["folded"]
by_formula, by_tuning = [], []
for seed in range(50):
    fit_on, choose_on, report_on = split(seed)
    scores = new_model().fit(X[fit_on], y[fit_on]).predict_proba(X)[:, 1]
    cheapest = ml.sweep(y[choose_on], scores[choose_on]).best(cost, lowest=True)
    on_test = ml.sweep(y[report_on], scores[report_on])
    by_formula.append(cost(on_test.at(formula)))
    by_tuning.append(cost(on_test.at(cheapest)))

mean_costs = {"formula": np.mean(by_formula), "tuned": np.mean(by_tuning)}
ax = plots.bars(mean_costs, baseline=cost(test_curve.at(0)), by="Threshold")
label = ax.set_xlabel("Mean test cost")
# %%
ex.tuned_cost_on_new_masses.reveal()

# %% [markdown]
# Both thresholds cost far less than the **baseline**, the best rule with no model. Here, that is to flag everybody.
#
# If your scores are far from calibrated, **recalibrate** them first: a second logistic regression learns, on the validation
# rows, to turn each score into a probability. Unit 5 does that for you. Tuning is a good choice too, when you have hundreds
# of positives.

# %%
ex.two_teams_thresholds.check(["tune on validation data", "use the formula"])

# %% [markdown] tags=["learned"]
# Make every choice before you test. A threshold looks too good on the rows that chose it.

# %% [markdown] tags=["unit"]
# ## Defend the result
#
# We have tested the clinic's cancer model on 171 masses. Other masses would give another result, so we need an
# **interval**: a range where the true value probably lies ([lesson 11](11_uncertainty.ipynb)). `ml.report` gives
# intervals and a baseline, and a caution if a number looks suspicious. You can skip its closed sections.

# %%
result = ml.report(
    y[test], scores=test_scores, threshold=formula, fp_cost=1, fn_cost=10, story=story
)
result

# %% [markdown]
# A result that you can defend has five parts.
#
# > **Method.** We fitted a logistic regression on {{227 = len(train)}} masses, took the threshold from the costs, and
# > tested on {{171 = len(test)}} others.
# >
# > **Counts.** It found {{63 = result.counts.tp}} of {{64 = result.counts.positives}} cancers, and flagged
# > {{16 = result.counts.fp}} of {{107 = result.counts.negatives}} benign masses.
# >
# > **Intervals.** Recall is {{0.984 = result.metrics["recall"].value}} (95% interval
# > {{0.917 = result.metrics["recall"].low}} to {{0.997 = result.metrics["recall"].high}}). The cost is
# > {{26 = cost(result.counts)}} ({{11 = result.metrics["total_cost"].low}} to {{65 = result.metrics["total_cost"].high}}).
# >
# > **Baseline.** Flagging every mass would cost {{107 = cost(test_curve.at(0))}}.
# >
# > **Limits.** This is one small split, of data from one source, where {{37% = y.mean()}} of masses are cancers. Where cancer is
# > rarer, more of the flags will be wrong.
#
# This <<cell || code>> gives the interval for any share, such as our 63 of 64.

# %% name="wilson-interval"
# Replace these two counts with the ones that you need, and run this code.
low, high = ml.wilson_interval(63, 64)
print(f"95% interval: {low:.3f} to {high:.3f}")

# %%
ex.clinic_defensible_claim.check("On such masses, its recall is probably 0.87 to 0.98")

# %% [markdown]
# ### What if the costs are a little wrong?
#
# The clinic said “about ten times”. Would another figure change which threshold is cheaper? Say that threshold A gives
# 2 false alarms and 5 misses. B gives 14 false alarms and 2 misses. A false alarm costs 1.
#
# 1. B has 14 − 2 = 12 more false alarms, which cost 12.
# 2. In return, it avoids 5 − 2 = 3 misses.
# 3. So B pays 12 / 3 = 4 for each miss that it avoids.
#
# That is the **break-even cost**. If a miss costs more than 4, B is cheaper.

# %% coincidence="one slice of the loans has 8 misses"
answer = 16 / (3 - 1)  # blank
ex.clinic_break_even_price.check(answer)

# %% [markdown]
# ### Where does it fail?
#
# A total can hide a weak place. To **slice** the errors, count them separately for each kind of item.
#
# We know nothing about the clinic's patients, so take a bank's 1,000 loans. Its model flags **bad** loans, which will not be
# repaid, at a threshold of 1/6. We slice by the customer's kind of checking account, which has a code from A11 to A14.

# %% tags=["folded"]
loans = datasets.credit()
kinds = np.array(["A11", "A12", "A13", "A14"])
columns = [loans.feature_names.index(f"checking_{kind}") for kind in kinds]
account = kinds[loans.features[:, columns].argmax(axis=1)]

# %%
slices = ml.counts_by_group(loans.y_true, ml.predict(loans.scores, 1 / 6), account)
for kind, counts in slices.items():
    print(f"{kind}: {counts.positives:3} bad loans, {counts.tp:3} caught, {counts.fn:2} missed")

# %% [markdown]
# Ask two questions of each slice. Take A11.
#
# - **How well does the model do there?** It catches 127 of the 135 bad loans, so recall is
#   127 / 135 = {{0.94 = ml.recall(slices["A11"])}}.
# - **How much of the problem is there?** The model misses 8 + 11 + 6 + 23 = 48 bad loans in all. A11 holds
#   8 / 48 = {{0.17 = slices["A11"].fn / 48}} of the misses.

# %%
answer = 23 / (8 + 11 + 6 + 23)  # blank
ex.misses_in_one_account.check(answer)

# %% [markdown]
# With `groups=`, the report slices for you, and says whether a gap could be luck.

# %%
sliced = ml.report(
    loans.y_true,
    scores=loans.scores,
    threshold=1 / 6,
    fp_cost=1,
    fn_cost=5,
    groups=account,
    story=loans.story,
)
sliced

# %% [markdown]
# Recall is {{0.84 = sliced.metrics["recall"].value}} in all, but the model finds only half of A14's bad loans. That
# gap is too wide to be luck.
#
# Yet A14's low scores are about right: they predict
# {{20 = loans.scores[(account == "A14") & (loans.scores < 1 / 6)].sum()}} misses, and there are 23. Only
# {{12% = loans.y_true[account == "A14"].mean()}} of A14's loans are bad, so few get a high score. A much lower threshold there
# would cost more than it saves. To do better, the bank needs a better model.
#
# **Many slices give lucky gaps.** Even if a model is equally good everywhere, about 1 gap in 20 will look real. The report's
# cautions allow for that, but only among the slices in one report. So choose your slices before you look.

# %%
ex.worst_of_many_slices.check("Measure that town again, on new loans")

# %% [markdown] tags=["learned"]
# Give the method, counts, intervals, baseline and limits. Then try other costs, and slice the errors, since one total
# can hide a weak place.

# %% [markdown] tags=["unit"]
# ## Better ways to split
#
# We tested the clinic's model on one small part of the rows, and that depends too much on luck. Across 50 different
# splits, its test cost ran from {{5 = min(by_formula)}} to {{37 = max(by_formula)}}.
#
# ### With few rows, cross-validate
#
# **Cross-validation** ([lesson 12](12_comparing_models.ipynb)) tests every row: it cuts
# them into five **folds**, and scores each fold with a model fitted on the other four.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_predict

folds = StratifiedKFold(5, shuffle=True, random_state=0)
unseen = cross_val_predict(new_model(), X, y, cv=folds, method="predict_proba")[:, 1]
every_mass = ml.count_outcomes(y, ml.predict(unseen, formula))
print(f"cost per 171 masses: {cost(every_mass) / len(y) * 171:.0f}. Flagging everybody costs 107.")

# %% [markdown]
# Across 50 different shuffles, this cost runs only from {{17}} to {{27}}. It rests on all 212 cancers, in place of 64.
# New masses could still give a cost outside that range.
#
# Cross-validate the **whole procedure**. The formula learns nothing from the rows, so here that is only the fit. If you
# also tune or recalibrate, do it again for each fold, without that fold's rows.
#
# ### Is a shuffle always fair?
#
# Fifteen people each spoke 11 vowels, and each gave six recordings of every vowel. Our model finds the most similar
# recording in its training rows, and answers with that vowel. We cross-validate it on shuffled rows.

# %%
from sklearn.model_selection import GroupKFold, KFold
from sklearn.neighbors import KNeighborsClassifier

speech, nearest = datasets.vowels(), KNeighborsClassifier(1)
sounds, vowel, speaker = speech.features, speech.y_true, speech.speakers
shuffled = cross_val_predict(nearest, sounds, vowel, cv=KFold(5, shuffle=True, random_state=0))
print(f"shuffled rows: {ml.accuracy(vowel, shuffled):.0%} right. Guessing gets {1 / 11:.0%}.")

# %% [markdown]
# In real use, the model will hear strangers. To test that, **split by group**. `GroupKFold` keeps all of a speaker's rows in one fold.

# %%
ex.accuracy_on_strangers.ask()

# %%
by_speaker = cross_val_predict(nearest, sounds, vowel, cv=GroupKFold(15), groups=speaker)
print(f"new speakers: {ml.accuracy(vowel, by_speaker):.0%} right")

# %%
ex.accuracy_on_strangers.reveal()

# %% [markdown]
# ### Intervals by cluster
#
# The rows from one speaker, patient or customer are a **cluster**. They are alike, so they are not separate pieces of
# evidence. Tell the report with `clusters=`, and compare the intervals' **margins**: half of their widths.

# %%
as_rows = ml.report(vowel, by_speaker).metrics["accuracy"]
as_speakers = ml.report(vowel, by_speaker, clusters=speaker).metrics["accuracy"]
print(f"margin, from 990 rows:    {(as_rows.high - as_rows.low) / 2:.2f}")
print(f"margin, from 15 speakers: {(as_speakers.high - as_speakers.low) / 2:.2f}")

# %% [markdown]
# The second is more than twice as large. Even that one is rough, since the method needs about 30 clusters.
#
# For a share of n separate items, the margin is at most about 1 / √n. With 990
# rows, that is {{0.03 = 990**-0.5}}. In the worst case, each speaker's rows are all right or all wrong together. Then
# each speaker counts once, and the margin is 1 / √15, or {{0.26 = 15**-0.5}}. Ours lies between the two.

# %%
answer = 1 / (3200 / 50) ** 0.5  # blank
ex.margin_from_patients.check(answer)

# %% [markdown]
# ### Rows in time order
#
# A city rents out bicycles, and wants to predict its busy days from the weather. We have two years of days, in order.
# We train on half of them, and test on the other half, in two ways.

# %% tags=["folded"]
days = datasets.bikes()
halves = {
    "shuffled days": train_test_split(np.arange(730), test_size=0.5, random_state=0),
    "year 1, then year 2": (np.arange(365), np.arange(365, 730)),
}
for name, (fit_on, test_on) in halves.items():
    fitted = new_model().fit(days.features[fit_on], days.y_true[fit_on])
    busy, said = days.y_true[test_on], fitted.predict(days.features[test_on])
    print(f"{name}: {ml.accuracy(busy, said):.0%} right")

# %% [markdown]
# The shuffled test promises a higher accuracy than the next year gives. The service grew, from
# {{157 = days.y_true[:365].sum()}} busy days to {{295 = days.y_true[365:].sum()}}. Shuffling let the model learn from the
# future, which it cannot do in real use. Always saying “busy” would beat the model in year 2, but you would not have
# chosen that rule from year 1, when most days were not busy.
#
# So ask what will be new when the model is used. If it is the people, keep each person in one part. If it is the date,
# test on the latest rows. (`TimeSeriesSplit` makes folds in that way.)

# %%
ex.splits_for_two_jobs.check(["by date", "by patient"])

# %% [markdown] tags=["learned"]
# With few rows, cross-validate. A test must be new to the model in the same way as its real work will be. When rows come in clusters, the interval
# must count the clusters.

# %% [markdown] tags=["unit"]
# ## A template for your own data
#
# No report can see how its data was made. So first ask three questions of any evaluation, yours too.
#
# 1. **Was the test data really new?** Everything that learns, even a scaler, must learn from the training rows only.
# 2. **Was every choice made before the test?**
# 3. **Does the result beat the best rule with no model?**
#
# A company offers the clinic another model, with this account of its test.
#
# > 1. We collected 5,000 images, ten from each of 500 patients. Malignant is the positive class, and makes up 4%
# >    of the images.
# > 2. We shuffled the images, and set 1,000 aside as a test set.
# > 3. We fitted a scaler on the other 4,000, and applied it to both parts.
# > 4. We trained 40 models, and kept the one that did best on the test set.
# > 5. On that test set, it has an outstanding accuracy: 95% of its answers are right.

# %%
ex.audit_vendor_evaluation.check(
    ["Step 2: the split", "Step 4: the choice of model", "Step 5: the result"]
)

# %% [markdown]
# ### Choose your metric
#
# | If you need | Start with | Lesson |
# |:--|:--|:--|
# | Decisions, and you know what each error costs | total cost | [09](09_costs.ipynb) |
# | Decisions, and both errors cost the same | accuracy, beside its baseline | [01](01_accuracy.ipynb) |
# | Decisions, with a range of costs | a decision curve | [09](09_costs.ipynb) |
# | Decisions, with unknown costs | F1 for a rare class, or balanced accuracy if both classes matter | [05](05_f1.ipynb) |
# | The best few items, for a fixed budget | precision at k | [09](09_costs.ipynb) |
# | A good ranking | AUC, or average precision if only the top scores are checked | [07](07_curves.ipynb) |
# | Probabilities that people will act on | Brier score or log loss | [08](08_calibration.ipynb) |
#
# ### Run it on your data
#
# With only predicted labels, one line is enough: `ml.report(truth, predictions, positive="fraud")`.
#
# With scores, you need a table that gives each item's true class and score. The scores must come from a model that
# was **not trained on those rows**, and a higher score must mean “more likely positive”.
#
# <<If your threshold is already chosen, run this in a terminal, with your own names:
#
# ```sh
# python -m metricslab report my.csv --truth outcome --score score --positive bad --threshold 0.2
# ```
#
# Otherwise, use the four cells below. Run the cells above them first.
# || **Here you can only read the template's four steps. Run them in [the notebook](notebooks.html), or drop a CSV file on
# [the report page](report.html).**>>
#
# **1. Describe your data.** The example is the bank's loans. Every class except `positive` counts as negative.

# %%
my_table = {"outcome": np.where(loans.y_true == 1, "bad", "good"), "score": loans.scores}
# Or, with pandas installed: import pandas as pd; my_table = pd.read_csv("my_results.csv")

truth_column, score_column = "outcome", "score"
positive = "bad"
fp_cost, fn_cost = 1, 5
group_column = None  # or a column to slice by, such as "region"
cluster_column = None  # or a name, such as "patient"
in_time_order = False  # True if the rows run from oldest to newest

# %% [markdown]
# **2. Split it, and check the calibration.** This <<cell || step>> makes a validation half and a test half. With time order, the
# test half is the latest rows. Otherwise, it keeps each cluster in one half.

# %% tags=["folded"]
from sklearn.model_selection import GroupShuffleSplit


def recalibrated(scores, truth, fit_on):
    """Every score as a probability, by a slope and a shift that are learnt on the rows `fit_on`."""
    if scores.min() >= 0 and scores.max() <= 1:
        inside = np.clip(scores, 1e-12, 1 - 1e-12)
        scores = np.log(inside / (1 - inside))
    column = ((scores - scores[fit_on].mean()) / scores[fit_on].std()).reshape(-1, 1)
    repair = LogisticRegression(C=1e6).fit(column[fit_on], truth[fit_on])
    return repair.predict_proba(column)[:, 1]


# This line stops with a clear message if a value is missing or `positive` is misspelt.
ml.sweep(my_table[truth_column], my_table[score_column], positive=positive)

my_y = np.asarray(my_table[truth_column]) == positive
my_scores = np.asarray(my_table[score_column], dtype=float)
my_rows = np.arange(len(my_y))
if in_time_order:
    my_validation, my_test = np.array_split(my_rows, 2)
elif cluster_column is None:
    my_validation, my_test = train_test_split(my_rows, test_size=0.5, stratify=my_y, random_state=0)
else:
    by_cluster = GroupShuffleSplit(test_size=0.5, random_state=0)
    my_validation, my_test = next(by_cluster.split(my_y, groups=my_table[cluster_column]))
in_half = f"validation half: {my_y[my_validation].sum()} positives"

my_threshold = ml.cost_threshold(fp_cost=fp_cost, fn_cost=fn_cost)
from_0_to_1 = my_scores.min() >= 0 and my_scores.max() <= 1
if from_0_to_1:
    print(f"{in_half}, {my_scores[my_validation].sum():.0f} expected")
    below = my_validation[my_scores[my_validation] < my_threshold]
    print(f"below the formula's threshold: {my_y[below].sum()} positives,", end=" ")
    print(f"{my_scores[below].sum():.0f} expected")
    plots.reliability(ml.reliability(my_y[my_validation], my_scores[my_validation], bins=5))
else:
    print(in_half)
    print("These scores are not probabilities, so the next cell will recalibrate them.")

# %% [markdown]
# **3. Decide, before you see the test.** Compare each count with the number that the scores expect. Luck allows a gap of
# about 2 × √expected. Below the threshold, that is 2 × √{{17 = my_scores[below].sum()}}, or about
# {{8 = 2 * my_scores[below].sum() ** 0.5}}. Our gap is {{24 = my_y[below].sum()}} − 17 = 7, so the loans only just pass. That
# does not prove that their scores are calibrated. If a gap is larger than luck allows, or the large
# dots are far from the diagonal, change `True` to `False`. The scores are then recalibrated on the validation half.

# %%
roughly_calibrated = True

if from_0_to_1 and roughly_calibrated:
    my_probabilities = my_scores
else:
    my_probabilities = recalibrated(my_scores, my_y, my_validation)

# %% [markdown]
# **4. Report on the test half, once,** at the formula's threshold. If you get a caution, find its cause before you share
# the result.


# %%
def test_half(column):
    return None if column is None else np.asarray(my_table[column])[my_test]


mine = ml.report(
    test_half(truth_column),
    scores=my_probabilities[my_test],
    positive=positive,
    threshold=my_threshold,
    fp_cost=fp_cost,
    fn_cost=fn_cost,
    groups=test_half(group_column),
    clusters=test_half(cluster_column),
)
# To share it as a web page: mine.save("report.html")
mine

# %% [markdown] tags=["learned"]
# The same steps suit your own data: describe it, split it, decide on one half, and report once on the other.

# %% [markdown] tags=["own-words"]
# A friend's model finds faulty parts. He says: “My validation data has 20 faulty parts. I tuned the threshold on it,
# and the model found all 20. So it never misses.” What do you tell him, in three or four sentences?

# %% [markdown] tags=["model-answer"]
# You chose the threshold to suit those 20 parts, so your result on them is too good. Check the calibration, and take
# the threshold from the costs. Then test once on later parts, and report the counts, a baseline and an interval. Even 20
# of 20 on new parts would allow a recall as low as {{0.84 = ml.wilson_interval(20, 20)[0]}}.

# %% [markdown]
# **Next:** [[next]]
#
# *The masses are Breast Cancer Wisconsin (Diagnostic), by William Wolberg, Nick Street and Olvi Mangasarian (1995). The
# loans are Statlog (German Credit Data), by Hans Hofmann (1994), with our model's scores added. The vowels are by David
# Deterding, Mahesan Niranjan and Tony Robinson, rounded. The days are from Bike Sharing, by Hadi Fanaee-T and João Gama
# (2013), with our label “busy”. All are from the UCI Machine Learning Repository, under CC BY 4.0.*

# %% tags=["claims"]
assert (len(y), y.sum(), X.shape[1]) == (569, 212, 30)
assert list(data.target_names) == ["malignant", "benign"]
assert list(model.classes_) == [0, 1]
assert sorted([*train, *validation, *test]) == list(range(len(X)))
assert len(validation) == len(test) == 171
assert her_counts == ml.Counts(tp=108, fp=9, fn=0, tn=54)
assert ex.cancer_recall_after_bug.data == ml.count_outcomes(
    data.target[validation], ml.predict(her_scores, formula), positive=0
)

curve = ml.sweep(y[validation], validation_scores)
assert [k for k in range(101) if cost(curve.at(k / 100)) <= 2] == [51, 52, 53]
assert curve.at(tuned) == ex.clinic_cheapest_threshold.example
assert abs(tuned - ex._LOWEST_CANCER_SCORE) < 0.001
assert abs(np.sort(validation_scores[y[validation] == 0])[-3] - ex._THIRD_BENIGN_SCORE) < 0.001
assert tuned == validation_scores[y[validation] == 1].min()
assert 0.53 < tuned < 0.54
assert tuned > 5 * formula
assert (cost(curve.at(tuned)), cost(curve.at(formula))) == (2, 25)
assert not y[validation][validation_scores < 0.5].any()
assert validation_scores[validation_scores < 0.5].sum() > 6
assert len(diagram.size) == 5
assert np.abs(diagram.observed - diagram.forecast)[[0, -1]].max() < 0.03
assert (model.predict(X[test]) == (test_scores > 0.5)).all()

assert np.mean(by_formula) < np.mean(by_tuning) < cost(test_curve.at(0)) / 4
assert all(np.sum(y[split(seed)[2]] == 0) in (107, 108) for seed in range(50))
cross_validated = []
for seed in range(50):
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    unseen = cross_val_predict(new_model(), X, y, cv=folds, method="predict_proba")[:, 1]
    cross_validated.append(cost(ml.sweep(y, unseen).at(formula)) / len(y) * 171)
assert (round(min(cross_validated)), round(max(cross_validated))) == (17, 27)

assert not result.cautions
assert ex.clinic_break_even_price.data == (test_curve.at(tuned), result.counts)
assert (cost(test_curve.at(tuned)), cost(result.counts), result.counts.fn) == (30, 26, 1)
assert np.round(ml.wilson_interval(61, 64), 2).tolist() == [0.87, 0.98]
assert np.round(ml.wilson_interval(63, 63), 2).tolist() == [0.94, 1]

assert ex.misses_in_one_account.data == ({k: (c.tp, c.fn) for k, c in slices.items()}, "A14")
assert (slices["A14"].tp, slices["A14"].positives) == (23, 46)
assert min(slices, key=lambda kind: slices[kind].positives / slices[kind].total) == "A14"
in_a14 = ml.sweep(loans.y_true[account == "A14"], loans.scores[account == "A14"])
a14_costs = [ml.total_cost(in_a14.at(t), fp_cost=1, fn_cost=5) for t in (1 / 6, 0.1, 0.05, 0.02)]
assert a14_costs[0] == min(a14_costs), a14_costs
assert "too wide to be luck" in " ".join(str(sliced).split())

assert [round(ml.accuracy(vowel, said), 2) for said in (shuffled, by_speaker)] == [0.98, 0.64]
own_voice = nearest.fit(sounds, vowel).kneighbors(return_distance=False)[:, 0]
assert np.mean(speaker[own_voice] == speaker) > 0.95
assert 2 < (as_speakers.high - as_speakers.low) / (as_rows.high - as_rows.low) < 2.5
assert 990**-0.5 < (as_speakers.high - as_speakers.low) / 2 < 15**-0.5
assert "about 30" in " ".join(str(ml.report(vowel, by_speaker, clusters=speaker)).split())
assert [
    round(
        new_model().fit(days.features[a], days.y_true[a]).score(days.features[b], days.y_true[b]), 2
    )
    for a, b in halves.values()
] == [0.81, 0.68]
assert days.y_true[:365].mean() < 0.5 < 0.68 < days.y_true[365:].mean()

my_diagram = ml.reliability(my_y[my_validation], my_scores[my_validation], bins=5)
assert np.abs(my_diagram.observed - my_diagram.forecast)[my_diagram.size > 50].max() < 0.1
assert (my_y[below].sum(), round(my_scores[below].sum())) == (24, 17)
assert 24 - my_scores[below].sum() < 2 * my_scores[below].sum() ** 0.5
assert not mine.cautions
assert mine.metrics["total_cost"].high < min(mine.metrics["total_cost"].baselines.values())
for other_scale in (my_scores / 10, my_scores * 1000, my_scores / 100 - 5):
    expected = recalibrated(other_scale, my_y, my_validation)[my_test].sum()
    assert abs(expected - my_y[my_test].sum()) < 10
