# %% [markdown]
# # 05 · F1 and other single numbers
#
# You have built fifty versions of your identifier, and you must pick one today. Each version has a
# precision and a recall. To sort the fifty from best to worst, you need a single number for each.
# Which number should that be?
#
# **By the end you will be able to:**
#
# - combine precision and recall into one number, F1;
# - give more weight to recall or to precision, with F-beta;
# - work out two numbers that use all four counts: balanced accuracy and MCC;
# - compare each of these numbers with its baseline.
#
# *About 60 minutes. A good place for a break is just before “Giving more weight to one side”.*

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import f1 as ex
from metricslab.explorers import FScoreExplorer, ThresholdExplorer, charts

# %%
answer = 18 / 144  # blank
ex.warm_up_flag_everyone.check(answer)

# %% [markdown]
# ## Why not take the plain mean?
#
# The obvious way to combine two numbers is the **plain mean**: add them, and divide by 2. Try it on
# 50 people, of whom 10 are POIs. We compare a real identifier with the baseline of flagging everyone.
#
# | | The real identifier | Flagging everyone |
# |:--|:--|:--|
# | What it does | flags 10 people, and 5 are POIs | flags 50 people, and 10 are POIs |
# | Precision | 5/10 = 0.5 | 10/50 = 0.2 |
# | Recall | 5/10 = 0.5 | 10/10 = 1 |
# | Plain mean | (0.5 + 0.5) / 2 = 0.5 | (0.2 + 1) / 2 = 0.6 |
#
# Flagging everyone wins, although it tells us nothing about anybody. Its perfect recall makes up for
# its poor precision. We need a kind of mean in which the smaller number counts for more.
#
# ## F1
#
# Write $P$ for precision and $R$ for recall. Then **F1**, also called the F-score or the F-measure, is
#
# $$F_1 = \frac{2 \times P \times R}{P + R}$$
#
# In mathematics, this kind of mean is called the **harmonic mean**. Here it is for the same two
# identifiers.
#
# | Step | The real identifier | Flagging everyone |
# |:--|:--|:--|
# | The top, 2 × P × R | 2 × 0.5 × 0.5 = 0.5 | 2 × 0.2 × 1 = 0.4 |
# | The bottom, P + R | 0.5 + 0.5 = 1 | 0.2 + 1 = 1.2 |
# | F1, the top divided by the bottom | 0.5 / 1 = 0.5 | 0.4 / 1.2 = {{0.333 = ml.f1(ml.Counts(tp=10, fp=40, fn=0, tn=0))}} |
#
# Now the real identifier wins. The reason is the multiplication on top: one small number makes the
# whole product small. Like precision and recall, F1 runs from 0 to 1, and 1 is perfect.
#
# Here are the same steps in Python, for the spam filter of lesson 03. It flagged 20 emails, and 18 of
# them were spam. There were 30 spam emails in all. `round(x, 3)` rounds `x` to three decimals.

# %%
p, r = 18 / 20, 18 / 30
top = 2 * p * r
bottom = p + r
round(top / bottom, 3)

# %%
p, r = 6 / 9, 6 / 8
top = 2 * p * r  # blank
bottom = p + r  # blank
answer = top / bottom  # blank
ex.poi_f1.check(answer)

# %% [markdown]
# ### F1 straight from the counts
#
# Precision and recall are both made from counts, so F1 can be written with counts too. This formula
# gives the same value as the formula with $P$ and $R$.
#
# $$F_1 = \frac{2 \times TP}{2 \times TP + FP + FN}$$
#
# The spam filter caught 18 spam emails (TP), raised 2 false alarms (FP) and had 12 misses (FN).
#
# 1. The top is 2 × 18 = 36.
# 2. The bottom is 36 + 2 + 12 = 50.
# 3. F1 is 36/50 = {{0.72 = 2 * 0.9 * 0.6 / (0.9 + 0.6)}}, as before.
#
# This formula also works for the other baseline, flagging nobody. Precision is then undefined. But TP
# is 0, so the top is 0, and F1 is 0.

# %%
answer = 2 * 5 / (2 * 5 + 1 + 8)  # blank
ex.cautious_f1.check(answer)

# %% [markdown]
# ## A map of F1
#
# In the next explorer, every pair of a precision and a recall is one point on a map. This time, precision
# goes across, and recall goes up. Each purple curve joins points that have the same F1, and is labelled with
# that F1. The black dot is your identifier.

# %%
ex.which_gain_helps_f1.ask()

# %% [markdown]
# Try each change with the sliders, starting from 0.9 and 0.2 each time. Leave the slider called beta at
# 1 for now.

# %%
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
# When precision equals recall, F1 and the plain mean are equal too. For the same plain mean, F1 is
# lower when precision and recall are further apart. The gap is largest near the top left corner and the
# bottom right corner of the map.
#
# Near those corners, the purple curves run almost parallel to the nearest edge. Raising the larger of
# the two numbers moves you along a curve, so F1 hardly changes. Raising the smaller number moves you
# across the curves, so F1 rises quickly.

# %% [markdown]
# ## Choosing a threshold by F1
#
# Each threshold turns a model's scores into a different identifier. With one number for each
# identifier, we can sort them. First, write F1 as a function.


# %%
def f1(y_true, y_pred):
    c = ml.count_outcomes(y_true, y_pred)  # solution
    return 2 * c.tp / (2 * c.tp + c.fp + c.fn)  # blank


ex.write_f1.check(f1)

# %% [markdown]
# The next chart uses your function to compare three thresholds on the 20 people. (Until your function
# runs, `use` gives the course's own.) The baseline is the F1 of flagging everyone.

# %%
people = datasets.poi()

# %%
drawn_f1 = ex.write_f1.use(f1)
results = {}
for threshold in [0.1, 0.7, 0.9]:
    y_pred = ml.predict(people.scores, threshold)
    results[f"threshold {threshold}"] = drawn_f1(people.y_true, y_pred)

charts.bars(results, "F1", baseline=ml.f1(people.y_true, [1] * 20))

# %% [markdown]
# Flagging everyone already has an F1 of {{0.57 = ml.f1(people.y_true, [1] * 20)}} here, because 8 of the
# 20 people are POIs. A threshold of 0.9 does worse than that. The explorer below tries every threshold.

# %%
ex.f1_as_threshold_rises.ask()

# %%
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
# Any threshold above 0.4, and up to {{0.44}}, flags the same 10 people. F1 is then
# {{0.778 = ml.f1(people.y_true, ml.predict(people.scores, 0.44))}}. The library can do this search for
# you: `ml.sweep(people.y_true, people.scores).best(ml.f1)` gives
# {{0.44 = ml.sweep(people.y_true, people.scores).best(ml.f1)}}.
#
# A threshold of 0.3 is almost as good, with an F1 of
# {{0.762 = ml.f1(people.y_true, ml.predict(people.scores, 0.3))}}. If just one of the 20 people had a
# different score, 0.3 could be the winner.

# %% [markdown]
# You chose that threshold by looking at these 20 people, so it may not be the best one for other
# people. Lesson 09 shows how to choose a threshold on one set of data, and test it on another.
#
# ## Giving more weight to one side
#
# F1 gives precision and recall the same weight. But the investigator cares more about recall, and the
# court cares more about precision. **F-beta** is F1 with a setting that you choose. The setting is a
# number called $\beta$, which is the Greek letter “beta”.
#
# - With $\beta$ above 1, recall has more weight. A usual choice is $\beta = 2$, which is called **F2**.
# - With $\beta$ below 1, precision has more weight. A usual choice is $\beta = 0.5$, called **F0.5**.
# - With $\beta = 1$, F-beta is F1.
#
# $$F_\beta = \frac{(1 + \beta^2) \times P \times R}{\beta^2 \times P + R}$$
#
# $\beta^2$ is read as “beta squared”, and means $\beta \times \beta$. Work it out first, because the
# formula uses it twice. On the bottom, it multiplies only $P$.
#
# Here is every step for the spam filter, whose precision is 0.9 and whose recall is 0.6.
#
# | Step | F2 | F0.5 |
# |:--|:--|:--|
# | β² | 2 × 2 = 4 | 0.5 × 0.5 = {{0.25 = 0.5**2}} |
# | 1 + β² | 1 + 4 = 5 | 1 + {{0.25}} = {{1.25 = 1 + 0.5**2}} |
# | The top, (1 + β²) × P × R | 5 × 0.9 × 0.6 = 2.7 | {{1.25}} × 0.9 × 0.6 = {{0.675 = 1.25 * 0.9 * 0.6}} |
# | The bottom, β² × P + R | 4 × 0.9 + 0.6 = 4.2 | {{0.25}} × 0.9 + 0.6 = {{0.825 = 0.25 * 0.9 + 0.6}} |
# | The top divided by the bottom | 2.7 / 4.2 = {{0.643 = ml.fbeta(ml.Counts(tp=18, fp=2, fn=12, tn=68), beta=2)}} | {{0.675}} / {{0.825}} = {{0.818 = ml.fbeta(ml.Counts(tp=18, fp=2, fn=12, tn=68), beta=0.5)}} |
#
# Put the results in order, and you can see what $\beta$ does. F2 is near the recall, and F0.5 is near
# the precision.
#
# | Recall | F2 | F1 | F0.5 | Precision |
# |:-:|:-:|:-:|:-:|:-:|
# | 0.6 | {{0.643 = 2.7 / 4.2}} | {{0.72 = 36 / 50}} | {{0.818 = 0.675 / 0.825}} | 0.9 |

# %% [markdown]
# In Python, two stars mean “to the power of”. So `beta**2` is beta squared, and `5**2` is 25. (Do not
# write `beta^2`. In Python, `^` means something else.) Here is the F0.5 column again.

# %%
p, r, beta = 0.9, 0.6, 0.5
squared = beta**2
top = (1 + squared) * p * r
bottom = squared * p + r
round(top / bottom, 3)

# %%
p, r, beta = 8 / 16, 8 / 10, 3
squared = beta**2  # blank
top = (1 + squared) * p * r  # blank
bottom = squared * p + r  # blank
answer = top / bottom  # blank
ex.eager_f3.check(answer)

# %%
answer = 5 * (5 / 6) * (5 / 13) / (4 * (5 / 6) + 5 / 13)  # blank
ex.cautious_f2.check(answer)

# %% [markdown]
# F-beta can be written with counts too, and that shows *why* a large $\beta$ favours recall. This is F2:
#
# $$F_2 = \frac{5 \times TP}{5 \times TP + 4 \times FN + FP}$$
#
# On the bottom, each miss (FN) is counted 4 times, and each false alarm (FP) only once. For the spam
# filter, that is 5 × 18 / (5 × 18 + 4 × 12 + 2) = {{0.643 = 2.7 / 4.2}}, as before.
#
# This does not make F2 a measure of what the errors cost. If you know the real cost of each kind of
# error, use the costs themselves, as lesson 09 does.
#
# ## The count that is left out
#
# Look at the formulas again. They use TP, FP and FN, but **they never use TN**. An identifier gets no
# credit for rightly clearing a non-POI. Does that matter? Here is an identifier that was tried on 100
# suspects, of whom 94 are POIs.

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
# Leaving out TN is reasonable when you search for something rare, and care only about what you find.
# When both classes matter, it helps to have a number that uses all four counts. We will work out two
# such numbers, for this identifier that was tried on 25 people.
#
# | | Not flagged | Flagged | Row total |
# |:--|--:|--:|--:|
# | **Really a non-POI** | TN = 15 | FP = 5 | 20 |
# | **Really a POI** | FN = 1 | TP = 4 | 5 |
# | **Column total** | 16 | 9 | 25 |
#
# ## Balanced accuracy
#
# **Balanced accuracy** finds the share of right answers in each row, and takes the plain mean of the two
# shares. So a small class has the same weight as a large class.
#
# $$\text{balanced accuracy} = \frac{\text{recall} + \text{specificity}}{2}$$
#
# 1. The identifier flags 4 of the 5 POIs. Its recall is 4/5 = 0.8.
# 2. It clears 15 of the 20 non-POIs. Its specificity is 15/20 = {{0.75 = 15 / 20}}.
# 3. Its balanced accuracy is (0.8 + {{0.75}}) / 2 = {{0.775 = ml.balanced_accuracy(ml.Counts(tp=4, fp=5, fn=1, tn=15))}}.
#
# Flagging everyone gives a recall of 1 and a specificity of 0. Flagging nobody gives a recall of 0 and a
# specificity of 1. Either way the mean is 0.5, so the baseline is 0.5, whatever the sizes of the classes.

# %%
recall = 90 / 94  # blank
specificity = 1 / 6  # blank
answer = (recall + specificity) / 2  # blank
ex.lopsided_balanced_accuracy.check(answer)

# %% [markdown]
# ## MCC
#
# The **Matthews correlation coefficient**, or **MCC**, measures how closely the flags follow the truth.
# Its formula is long, so we take the top and the bottom separately.
#
# $$\text{MCC} = \frac{TP \times TN - FP \times FN}{\sqrt{(TP + FP) \times (TN + FN) \times (TP + FN) \times (TN + FP)}}$$
#
# **The top** multiplies the two counts of right answers. Then it subtracts the product of the two counts
# of errors. Here are three identifiers, tried on the same 5 POIs and 20 non-POIs.
#
# | Identifier | POIs flagged | Non-POIs flagged | TP, TN | FP, FN | The top |
# |:--|:--|:--|:--|:--|:--|
# | Our example | 4 of 5, or 80% | 5 of 20, or 25% | 4, 15 | 5, 1 | 4 × 15 − 5 × 1 = 55 |
# | No better than chance | 1 of 5, or 20% | 4 of 20, or 20% | 1, 16 | 4, 4 | 1 × 16 − 4 × 4 = 0 |
# | Worse than chance | 1 of 5, or 20% | 8 of 20, or 40% | 1, 12 | 8, 4 | 1 × 12 − 8 × 4 = −20 |
#
# The top is above 0 when the identifier flags a larger share of the POIs than of the non-POIs. It is 0
# when the two shares are equal. That is **no better than chance**, because flagging people at random
# would do the same. It is below 0 when the identifier flags a larger share of the non-POIs.

# %% [markdown]
# **The bottom** makes the result lie between −1 and 1, however many people there are. Its four brackets
# are the two column totals and the two row totals of the confusion matrix. The sign √
# means **square root**: for example, the square root of 49 is 7, because 7 × 7 = 49.
#
# Here is every step for our example.
#
# | Step | Our example |
# |:--|:--|
# | The top | 4 × 15 − 5 × 1 = 55 |
# | The column totals | 9 people flagged, and 16 not flagged |
# | The row totals | 5 POIs, and 20 non-POIs |
# | The product of the four totals | 9 × 16 × 5 × 20 = 14,400 |
# | The bottom, which is its square root | 120, because 120 × 120 = 14,400 |
# | MCC, the top divided by the bottom | 55/120 = {{0.458 = ml.mcc(ml.Counts(tp=4, fp=5, fn=1, tn=15))}} |
#
# MCC is 1 when every prediction is right, and −1 when every prediction is wrong. Its baseline is 0, for
# flags that are no better than chance. In Python, `math.sqrt` takes a square root.

# %%
import math

top = 4 * 15 - 5 * 1
product = 9 * 16 * 5 * 20
round(top / math.sqrt(product), 3)

# %%
top = 90 * 1 - 5 * 4  # blank
product = 95 * 5 * 94 * 6  # blank
answer = top / math.sqrt(product)  # blank
ex.suspects_mcc.check(answer)

# %%
answer = ml.Counts(tp=90, fp=5, fn=4, tn=0)  # blank
ex.f1_counterexample.check(answer)

# %% [markdown]
# ## Know the baseline
#
# Let us test those baselines with an identifier that knows nothing: it flags about 9 people in 10, at
# random. We try it on three groups of 10,000 people, with few POIs, half POIs and mostly POIs.
#
# `random.choices([1, 0], [9, 1], k=10000)` makes a list of 10,000 random labels, in which 1 is nine
# times as likely as 0. `random.seed(0)` makes the list the same each time that you run the cell.

# %%
import random

random.seed(0)
for pois in [1000, 5000, 9000]:
    y_true = [1] * pois + [0] * (10000 - pois)
    y_pred = random.choices([1, 0], [9, 1], k=10000)
    c = ml.count_outcomes(y_true, y_pred)
    print(pois, "POIs")
    print("   F1               ", round(ml.f1(c), 2))
    print("   balanced accuracy", round(ml.balanced_accuracy(c), 2))
    print("   MCC              ", round(ml.mcc(c), 2))

# %% [markdown]
# In all three groups, balanced accuracy stays near 0.5 and MCC stays near 0. F1 rises as POIs become
# more common, so work out its baseline again on each new set of data. For a *useful* identifier that makes
# both kinds of error, MCC also changes: it falls towards 0 when either class becomes very rare. Suppose that it is
# right about 80% of each class. Its MCC is {{0.6 = ml.mcc(ml.Counts(tp=400, fp=100, fn=100, tn=400))}} when half of the
# people are POIs, and {{0.15 = ml.mcc(ml.Counts(tp=8, fp=198, fn=2, tn=792))}} when 1 in 100 is. Its balanced accuracy is
# 80% both times.
#
# Use one number to sort your fifty identifiers. The winner was partly lucky, so test it again on new
# people, and look at all four counts.
#
# ## Say it in words

# %%
ex.quiz_one_score.check(["F1", "low"])

# %% [markdown]
# ## In scikit-learn
#
# Here is the example of 25 people again, written as two lists.

# %%
from sklearn import metrics

y_true = [1] * 4 + [1] * 1 + [0] * 5 + [0] * 15
y_pred = [1] * 4 + [0] * 1 + [1] * 5 + [0] * 15

print("F1", round(metrics.f1_score(y_true, y_pred), 3))
print("F2", round(metrics.fbeta_score(y_true, y_pred, beta=2), 3))
print("balanced accuracy", round(metrics.balanced_accuracy_score(y_true, y_pred), 3))
print("MCC", round(metrics.matthews_corrcoef(y_true, y_pred), 3))

# %% [markdown]
# Ours are `ml.f1`, `ml.fbeta`, `ml.balanced_accuracy` and `ml.mcc`. If everyone is flagged, or nobody is,
# one column total is 0 and MCC is 0/0. Our library calls that undefined, and scikit-learn reports 0.
#
# ## Summary
#
# - F1 is the harmonic mean of precision and recall. It does not use the true negatives, and its
#   baseline depends on how common the positives are.
# - F-beta gives more weight to recall when beta is above 1, and to precision when beta is below 1.
# - Balanced accuracy and MCC use all four counts. The baseline is 0.5 for balanced accuracy, and 0 for
#   MCC.

# %% [markdown] tags=["own-words"]
# A colleague has built a model that picks out the students who will pass an exam. Nine students in ten
# pass. She says: “My model has an F1 of 0.9, so it is excellent.” What do you tell her, in two or three
# sentences?

# %% [markdown] tags=["model-answer"]
# Saying that every student will pass has a precision of 0.9 and a recall of 1, so its F1 is
# {{0.947 = ml.f1(ml.Counts(tp=9, fp=1, fn=0, tn=0))}}, which is higher than hers. F1 gives no credit for
# rightly picking out the students who will fail, so her model may still be useful, but this number does
# not show it. I would ask for the confusion matrix, and compare its balanced accuracy with 0.5, or its
# MCC with 0.

# %% [markdown]
# That completes Part I. You can now take any classifier's predictions and say which errors it makes,
# and whom it would suit. The [checkpoint](checkpoints.ipynb#cell-id=checkpoint-1-after) will show you what to
# revisit, and [Practice](practice.ipynb) has new questions on all of it.
#
# **Next:** [[next]], where the same test gives very different results in
# different groups of people.
#
# *The 20 people come from Udacity's Intro to Machine Learning (ud120). Their scores, and every other
# identifier in this lesson, are invented.*

# %% tags=["claims"]
import numpy as np

assert (ml.f1(people.y_true, [0] * 20), sum(people.y_true)) == (0, 8)
assert results["threshold 0.9"] < ml.f1(people.y_true, [1] * 20)

# The predictions' outcomes.
gains = [round(2 * p * r / (p + r), 3) for p, r in [(0.9, 0.2), (1, 0.2), (0.9, 0.3)]]
assert gains == [0.327, 0.333, 0.45]
curve = ml.sweep(people.y_true, people.scores)
rises = np.diff(ml.f1(curve.counts)) > 0
assert (rises[:-1] & ~rises[1:]).sum() == 5
assert (rises == (np.diff(curve.counts.tp) == 1)).all()
everyone_flagged = ml.Counts(tp=94, fp=6, fn=0, tn=0)
assert (round(ml.f1(suspects), 3), round(ml.f1(everyone_flagged), 3)) == (0.952, 0.969)

assert curve.at(0.401) == curve.at(0.44) != curve.at(0.4)
assert curve.at(0.44).flagged == 10
assert (
    ml.sweep(people.y_true, np.where(people.scores == 0.35, 0.1, people.scores)).best(ml.f1) == 0.3
)

assert ml.count_outcomes(y_true, y_pred) == ml.Counts(tp=4, fp=5, fn=1, tn=15)
assert ml.mcc(ml.Counts(tp=1, fp=4, fn=4, tn=16)) == 0
assert math.isclose(ml.mcc(ml.Counts(tp=1, fp=8, fn=4, tn=12)), -20 / 120)
assert (ml.mcc(y_true, y_true), ml.mcc(y_true, [1 - t for t in y_true])) == (1, -1)
for same in ([0] * 25, [1] * 25):
    assert ml.balanced_accuracy(y_true, same) == 0.5
    assert math.isnan(ml.mcc(y_true, same))
    assert metrics.matthews_corrcoef(y_true, same) == 0

random.seed(0)
guesses = [
    ml.count_outcomes([1] * n + [0] * (10000 - n), random.choices([1, 0], [9, 1], k=10000))
    for n in (1000, 5000, 9000)
]
assert guesses[-1] == c
assert all(abs(ml.balanced_accuracy(g) - 0.5) < 0.02 and abs(ml.mcc(g)) < 0.03 for g in guesses)
assert ml.f1(guesses[0]) < ml.f1(guesses[1]) < ml.f1(guesses[2])
useful = [ml.Counts(tp=80, fn=20, fp=10 * n, tn=90 * n) for n in (1, 9, 99)]
assert ml.mcc(useful[0]) > ml.mcc(useful[1]) > ml.mcc(useful[2])
assert all(math.isclose(ml.balanced_accuracy(u), 0.85) for u in useful)
