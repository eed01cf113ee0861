# %% [markdown]
# # 05 · F1 and other single numbers
#
# You have built fifty **identifiers**. Each is a model that **flags** the people who seem to be
# **POIs**: persons of interest in the fraud at the company Enron. You must pick one today, so you need
# one number to sort them by. Which number?
#
# **By the end you will be able to** work out F1, F-beta, balanced accuracy and MCC, and say what each hides.
#
# [[time]]

# %%
import math

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import f1 as ex
from metricslab.explorers import FScoreExplorer, ThresholdExplorer, charts

people = datasets.poi()

# %% [markdown] tags=["unit"]
# ## Two numbers into one
#
# Each identifier already has two numbers, from [lesson 03](03_precision_recall.ipynb).
#
# - **Precision:** of the people flagged, what share are POIs?
# - **Recall:** of the POIs, what share are flagged?

# %%
answer = 18 / 144  # blank
ex.warm_up_flag_everyone.check(answer)

# %% [markdown]
# The simplest way to join the two is their **plain mean**: add them, and divide by 2. Try it on 50 people, of whom
# 10 are POIs. A real identifier flags 10 people, and 5 are POIs. Our **baseline**, the result to beat, is flagging
# everyone.
#
# | | The real identifier | Flagging everyone |
# |:--|:--|:--|
# | Precision, P | 5/10 = 0.5 | 10/50 = 0.2 |
# | Recall, R | 5/10 = 0.5 | 10/10 = 1 |
# | Plain mean | 0.5 | 0.6 |
#
# Flagging everyone wins, although it tells us nothing. We need a mean in which the smaller number counts
# for more. That is **F1**, the **harmonic mean** of precision and recall. It runs from 0 to a perfect 1.
#
# $$F_1 = \frac{2 \times P \times R}{P + R}$$
#
# | Step | The real identifier | Flagging everyone |
# |:--|:--|:--|
# | The top | 2 × 0.5 × 0.5 = 0.5 | 2 × 0.2 × 1 = 0.4 |
# | The bottom | 0.5 + 0.5 = 1 | 0.2 + 1 = 1.2 |
# | F1 | 0.5 / 1 = 0.5 | 0.4 / 1.2 = {{0.333 = ml.f1(ml.Counts(tp=10, fp=40, fn=0, tn=0))}} |
#
# Now the real identifier wins, because one small number makes the whole top small.

# %%
p, r = 6 / 9, 6 / 8
top = 2 * p * r  # blank
bottom = p + r  # blank
answer = top / bottom  # blank
ex.poi_f1.check(answer)

# %% [markdown]
# ### F1 from the counts
#
# You get the same F1 from three counts: the POIs caught (TP), the false alarms (FP) and the POIs missed (FN).
#
# $$F_1 = \frac{2 \times TP}{2 \times TP + FP + FN}$$
#
# A spam filter catches 18 spam emails, raises 2 false alarms and misses 12.
#
# 1. The top is 2 × 18 = 36.
# 2. The bottom is 36 + 2 + 12 = 50.
# 3. F1 is 36/50 = {{0.72 = 2 * 0.9 * 0.6 / (0.9 + 0.6)}}.
#
# If you flag nobody, TP is 0, and so F1 is 0.

# %%
answer = 2 * 5 / (2 * 5 + 1 + 8)  # blank
ex.cautious_f1.check(answer)

# %% [markdown]
# ### A map of F1

# %%
ex.which_gain_helps_f1.ask()

# %% [markdown]
# On this map, recall goes across and precision goes up. The dot is your identifier, and each curve joins
# points with the same F1. Try both changes. Ignore the beta slider for now.

# %% tags=["folded"]
contours = FScoreExplorer(
    precision=0.9,
    recall=0.2,
    goal=ex.mean_hides_weakness,
)
contours

# %%
ex.which_gain_helps_f1.reveal()

# %%
answer = (1.0, 0.1)  # blank
ex.mean_hides_weakness.check(answer)

# %% [markdown] tags=["discussion"]
# The gap is largest near the top left and the bottom right of the map. There, raising the larger number moves you
# along a curve, so F1 hardly changes. Raising the smaller number moves you across the curves.

# %% [markdown] tags=["learned"]
# F1 joins precision and recall into one number. It is harder to fool than their plain mean.

# %% [markdown] tags=["unit"]
# ## Choosing by F1
#
# F1 gives each identifier one number, so now we can sort them.

# %% [markdown] tags=["extra"]
# First, write it as a function. In its two
# lists, 1 means POI: `y_true` is the truth, and `y_pred` is the prediction.


# %%
def f1(y_true, y_pred):
    c = ml.count_outcomes(y_true, y_pred)  # solution
    return 2 * c.tp / (2 * c.tp + c.fp + c.fn)  # blank


ex.write_f1.check(f1)

# %% [markdown]
# Our model gives each of 20 people a **score**, and flags those whose score reaches a **threshold**. So each
# threshold makes a different identifier. Here is the F1 of three of them.

# %% tags=["folded"]
drawn_f1 = ex.write_f1.use(f1)
results = {}
for threshold in [0.1, 0.7, 0.9]:
    y_pred = ml.predict(people.scores, threshold)
    results[f"threshold {threshold}"] = drawn_f1(people.y_true, y_pred)

charts.bars(results, "F1", baseline=ml.f1(people.y_true, [1] * 20))

# %% [markdown]
# The baseline flags everyone. Its F1 is already {{0.57 = ml.f1(people.y_true, [1] * 20)}}, because 8 of the
# 20 people are POIs. This baseline changes with the share of POIs, so work it out again for each set of data.

# %%
ex.f1_as_threshold_rises.ask()

# %% tags=["folded"]
explorer = ThresholdExplorer(
    people.y_true,
    people.scores,
    threshold=0.7,
    story=people.story,
    metrics=[ml.precision, ml.recall, ml.f1],
    goal=ex.best_f1_threshold,
)
explorer

# %%
ex.f1_as_threshold_rises.reveal()

# %%
answer = 0.44  # blank
ex.best_f1_threshold.check(answer)

# %% [markdown] tags=["discussion"]
# The highest F1 is {{0.778 = ml.f1(people.y_true, ml.predict(people.scores, 0.44))}}, but a threshold of 0.3
# gives {{0.762 = ml.f1(people.y_true, ml.predict(people.scores, 0.3))}}. One different score could change the
# winner, so test it again on new people.

# %% [markdown]
# ### More weight to one side
#
# An investigator fears misses, and cares more about recall. A court fears false alarms, and cares more about
# precision. **F-beta** is F1 with a setting for this, called β (“beta”). A β above 1 favours recall, and a β
# below 1 favours precision.
#
# $$F_\beta = \frac{(1 + \beta^2) \times P \times R}{\beta^2 \times P + R}$$
#
# A spam filter has a precision P of 0.9 and a recall R of 0.6. Here is its F-beta with β = 2, which is called
# **F2**.
#
# 1. β², or “beta squared”, is 2 × 2 = 4.
# 2. The top is (1 + 4) × 0.9 × 0.6 = 2.7.
# 3. The bottom is 4 × 0.9 + 0.6 = 4.2. Only P is multiplied by β².
# 4. F2 is 2.7 / 4.2 = {{0.643 = ml.fbeta(ml.Counts(tp=18, fp=2, fn=12, tn=68), beta=2)}}.
#
# That is near its recall. With β = 0.5, the result is
# {{0.818 = ml.fbeta(ml.Counts(tp=18, fp=2, fn=12, tn=68), beta=0.5)}}, which is near its precision.

# %%
p, r, beta = 8 / 16, 8 / 10, 3
squared = beta * beta
top = (1 + squared) * p * r  # blank
bottom = squared * p + r  # blank
answer = top / bottom  # blank
ex.eager_f3.check(answer)

# %% [markdown]
# Written with counts, F2 shows why it favours recall. The bottom counts each miss (FN) four times, and each false
# alarm (FP) only once.
#
# $$F_2 = \frac{5 \times TP}{5 \times TP + 4 \times FN + FP}$$

# %% [markdown] tags=["learned"]
# You can sort identifiers by F1, with flagging everyone as the baseline. F-beta lets you favour recall or
# precision.

# %% [markdown] tags=["unit"]
# ## The count that is left out
#
# F1 uses the POIs caught (TP), the false alarms (FP) and the misses (FN). It never uses TN, the non-POIs who
# are rightly **cleared**, or not flagged. Does that matter? This identifier was tried on 100 suspects, of whom 94
# are POIs.

# %%
suspects = ml.Counts(tp=90, fp=5, fn=4, tn=1)
plots.confusion(suspects, story=people.story)
# %% [markdown]
# Its F1 is 2 × 90 / (2 × 90 + 5 + 4) = {{0.952 = ml.f1(suspects)}}.

# %%
ex.flag_all_suspects.ask()

# %%
ex.flag_all_suspects.reveal()

# %% [markdown]
# Leaving out TN is reasonable when you search for something rare. When both classes matter, use all four counts.
# We will try two ways, on this example of 25 people.

# %%
example = ml.Counts(tp=3, fp=6, fn=2, tn=14)
plots.confusion(example, story=people.story)
# %% [markdown]
# ### Balanced accuracy
#
# **Balanced accuracy** is the plain mean of the share that is right in each row. So a small class has the same
# weight as a large one.
#
# 1. The identifier flags 3 of the 5 POIs. Its recall is 3/5 = 0.6.
# 2. It clears 14 of the 20 non-POIs. That share is its **specificity**: 14/20 = 0.7.
# 3. Its balanced accuracy is (0.6 + 0.7) / 2 = {{0.65 = ml.balanced_accuracy(example)}}.
#
# Flagging everyone has a recall of 1 and a specificity of 0. So the baseline is always 0.5.

# %%
recall = 90 / 94  # blank
specificity = 1 / 6  # blank
answer = (recall + specificity) / 2  # blank
ex.lopsided_balanced_accuracy.check(answer)

# %% [markdown]
# ### MCC
#
# **MCC**, the Matthews correlation coefficient, says how closely the flags follow the truth. It is 1 when every
# prediction is right, and −1 when every one is wrong. Its baseline is 0, which means **no better than chance**.
# Expect that from flagging at random, which flags about the same share of each class.
#
# That scale is the part to remember. A library usually does the calculation. Here are its three steps, for the
# 25 people.
#
# 1. **The top** compares the right answers with the errors. TP × TN − FP × FN is 3 × 14 − 6 × 2 = 30.
# 2. **The bottom** only keeps the result between −1 and 1. It multiplies four totals: the 9 people flagged, the
#    16 cleared, the 5 POIs and the 20 non-POIs. That gives {{14,400 = 9 * 16 * 5 * 20}}. Then it takes the square root, which is 120,
#    because 120 × 120 = 14,400.
# 3. **MCC** is 30/120 = {{0.25 = ml.mcc(example)}}: a quarter of the way from guessing to perfect.

# %%
top = 90 * 1 - 5 * 4  # blank
bottom = math.sqrt(95 * 5 * 94 * 6)
answer = top / bottom  # blank
ex.suspects_mcc.check(answer)

# %%
answer = ml.Counts(tp=90, fp=5, fn=4, tn=0)  # blank
ex.f1_counterexample.check(answer)

# %% [markdown] tags=["learned"]
# Balanced accuracy and MCC can show a weakness that F1 hides. Their baselines are 0.5 and 0.

# %% [markdown] tags=["unit"]
# ## What one number hides
#
# A single number can sort your fifty identifiers. But what does it prove about the winner? Besides
# precision, recall and F1, you might use **accuracy**: the share of all predictions that are right.

# %%
ex.quiz_one_score.check(["F1", "low"])

# %% [markdown]
# ### The cost of the errors
#
# A bank looks for bad loans, which will not be repaid. It refuses each loan whose risk score reaches a threshold. A false alarm
# (a good loan refused) costs 1. A miss (a bad loan accepted) costs 5.
#
# We choose a threshold on 500 real loans, in five ways: by the lowest cost, or by the highest value of one of
# four metrics. For a fair test, we then add up each threshold's cost on 500 *other* loans.

# %%
ex.cost_of_highest_f1.ask()

# %% [markdown]
# We shuffled the loans and tried this 100 times. Each bar is the mean cost, so shorter is better. The baseline
# refuses every loan.

# %% tags=["folded"]
import numpy as np


def cost(counts):
    return ml.total_cost(counts, fp_cost=1, fn_cost=5)


def f2(counts):
    return ml.fbeta(counts, beta=2)


loans, rng, tries = datasets.credit(), np.random.default_rng(0), []
splits = []
for _ in range(100):
    halves = map(loans.take, np.split(rng.permutation(1000), 2))
    choosing, testing = (ml.sweep(half.y_true, half.scores) for half in halves)
    splits.append((choosing, testing))
    chosen = [choosing.best(metric) for metric in (ml.f1, f2, ml.balanced_accuracy, ml.mcc)]
    chosen += [choosing.best(cost, lowest=True), 0]
    tries.append([cost(testing.at(threshold)) for threshold in chosen])

by_f1, by_f2, by_balanced, by_mcc, by_cost, refuse_all = np.mean(tries, axis=0).round()
costs = {"by F1": by_f1, "by F2": by_f2, "by balanced accuracy": by_balanced, "by MCC": by_mcc}
charts.bars(costs | {"by cost": by_cost}, "Cost on the other 500 loans", baseline=refuse_all)

# %%
ex.cost_of_highest_f1.reveal()

# %% [markdown]
# Each metric, even F2, puts its own price on a miss, and that price changes with the data.
# **When you pick the highest, the metric chooses your costs for you.** So choose by your own costs, even rough
# ones, as [lesson 09](09_costs.ipynb) does. If you cannot guess them, use one number to make a short list, and
# then compare the four counts.
#
# ### In scikit-learn
#
# Here is the example of 25 people again, as two lists.

# %%
from sklearn import metrics

y_true = [1] * 3 + [1] * 2 + [0] * 6 + [0] * 14
y_pred = [1] * 3 + [0] * 2 + [1] * 6 + [0] * 14

print("F1", round(metrics.f1_score(y_true, y_pred), 3))
print("F2", round(metrics.fbeta_score(y_true, y_pred, beta=2), 3))
print("balanced accuracy", round(metrics.balanced_accuracy_score(y_true, y_pred), 3))
print("MCC", round(metrics.matthews_corrcoef(y_true, y_pred), 3))

# %% [markdown]
# Ours are `ml.f1`, `ml.fbeta`, `ml.balanced_accuracy` and `ml.mcc`. If everyone is flagged, or nobody is, MCC
# is 0/0. We call that undefined, and scikit-learn reports 0.

# %% [markdown] tags=["learned"]
# One number hides which errors are made, and what they cost. Read it beside its baseline and the four counts.

# %% [markdown] tags=["own-words"]
# A colleague's model flags the students who will pass an exam. Nine students in ten pass. She says: “Its F1 is
# 0.9, so it is excellent.” What do you tell her, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# Flagging every student has a precision of 0.9 and a recall of 1, so its F1 is
# {{0.947 = ml.f1(ml.Counts(tp=9, fp=1, fn=0, tn=0))}}. That beats hers. Her model may still be useful, but F1
# does not show it, so I would ask for the four counts.

# %% [markdown]
# **Next:** [[next]]
#
# *The 20 people come from Udacity's Intro to Machine Learning (ud120). Their scores, and the other identifiers,
# are invented. The loans are Statlog (German Credit Data), by Hans Hofmann (1994), UCI Machine Learning
# Repository, CC BY 4.0, with our scores.*

# %% tags=["claims"]
assert sum(people.y_true) == 8
assert ml.f1(people.y_true, [0] * 20) == 0
spam = ml.Counts(tp=18, fp=2, fn=12, tn=68)
assert (ml.precision(spam), ml.recall(spam)) == (0.9, 0.6)

assert math.isclose(ml.fbeta(spam, beta=2), 5 * 18 / (5 * 18 + 4 * 12 + 2))

# The predictions' outcomes.
gains = [round(2 * p * r / (p + r), 3) for p, r in [(0.9, 0.2), (1, 0.2), (0.9, 0.3)]]
assert gains == [0.327, 0.333, 0.45]
curve = ml.sweep(people.y_true, people.scores)
rises = np.diff(ml.f1(curve.counts)) > 0
assert (rises[:-1] & ~rises[1:]).sum() == 5
assert (rises == (np.diff(curve.counts.tp) == 1)).all()
everyone_flagged = ml.Counts(tp=94, fp=6, fn=0, tn=0)
assert (round(ml.f1(suspects), 3), round(ml.f1(everyone_flagged), 3)) == (0.952, 0.969)
assert (by_f1, by_f2, by_balanced, by_mcc, by_cost, refuse_all) == (315, 274, 312, 347, 277, 350)
assert round(by_f1 / by_cost, 2) == 1.14
assert testing.at(0).flagged == 500
assert by_cost - by_f2 < np.std([row[4] - row[1] for row in tries]) / 4

# A rough guess at the cost of a miss still beats F1, balanced accuracy and MCC.
for guess in (3, 10):
    cheapest = [c.thresholds[np.argmin(c.counts.fp + guess * c.counts.fn)] for c, _ in splits]
    paid = [cost(other.at(t)) for t, (_, other) in zip(cheapest, splits)]
    assert np.mean(paid) < min(by_f1, by_balanced, by_mcc) - 10

# The highest F2 is the lowest cost when a miss costs 5 / F2 - 1, which depends on the data.
wines, prices = datasets.wine(), []
for labels, risks in [(loans.y_true, loans.scores), (wines.y_true, wines.models["forest"])]:
    every = ml.sweep(labels, risks).counts
    prices.append(5 / f2(every).max() - 1)
    assert np.argmin(every.fp + prices[-1] * every.fn) == np.argmax(f2(every))
assert np.round(prices, 1).tolist() == [5.8, 8.6]

assert curve.best(ml.f1) == 0.44
assert (
    ml.sweep(people.y_true, np.where(people.scores == 0.35, 0.1, people.scores)).best(ml.f1) == 0.3
)

assert ml.count_outcomes(y_true, y_pred) == example
assert ml.mcc(ml.Counts(tp=1, fp=4, fn=4, tn=16)) == 0  # it flags 20% of each class
assert (ml.mcc(y_true, y_true), ml.mcc(y_true, [1 - t for t in y_true])) == (1, -1)
for same in ([0] * 25, [1] * 25):
    assert ml.balanced_accuracy(y_true, same) == 0.5
    assert math.isnan(ml.mcc(y_true, same))
    assert metrics.matthews_corrcoef(y_true, same) == 0
