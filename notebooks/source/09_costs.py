# %% [markdown]
# # 09 · Costs and budgets
#
# A bank has a model that gives each loan a score: the probability that the loan will not be repaid. The
# bank refuses every loan with a score of 0.5 or more. Most of these decisions are right. But the bank would
# lose less money if it refused *every* loan.
#
# The bank does not need a new model. It needs a threshold that fits what its errors cost.
#
# **By the end you will be able to:**
#
# - add up what a model's errors cost, and compare that with doing nothing;
# - calculate a threshold from the costs of the two kinds of error;
# - search for the cheapest threshold in Python;
# - choose a threshold on validation data, and report its cost on test data.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import matplotlib.pyplot as plt
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import costs as ex
from metricslab.explorers import ThresholdExplorer, charts

# %%
answer = 200 * 0.15  # blank
ex.warm_up_calibrated_loans.check(answer)

# %% [markdown]
# ## What the errors cost
#
# We have 1,000 real loans from a German bank. A **good loan** was repaid, and a **bad loan** was not. Bad
# loans are the positives, and to flag a loan is to refuse it.
#
# The data comes with a **cost matrix**: a table that gives the cost of each of the four outcomes.
#
# | | Accepted | Refused |
# |:--|:--|:--|
# | **Really good** | costs 0 | false alarm: **costs 1** |
# | **Really bad** | miss: **costs 5** | costs 0 |
#
# When the bank refuses a good loan, it loses the interest. When it accepts a bad loan, it loses five times
# as much.
#
# The **total cost** is the cost of all the errors together. Suppose that in one week the bank refuses 12
# good loans and accepts 4 bad loans.
#
# | Error | How many | Cost of one | Cost of all |
# |:--|--:|--:|--:|
# | False alarm: a good loan refused | 12 | 1 | 12 × 1 = 12 |
# | Miss: a bad loan accepted | 4 | 5 | 4 × 5 = 20 |
# | **Total cost** | | | 12 + 20 = 32 |
#
# Now for the real loans. As in lesson 08, we make our choices on one half, the validation data. We keep the
# other half, the test data, for the end. Here is the model on the 500 validation loans, at a threshold of 0.5.

# %%
loans = datasets.credit()
validation, test = loans.validation, loans.test
counts = ml.count_outcomes(validation.y_true, ml.predict(validation.scores, 0.5))
plots.confusion(counts, story=loans.story)
# %%
answer = 41 * 1 + 74 * 5  # blank
ex.loans_cost_at_half.check(answer)

# %% [markdown] tags=["discussion"]
# The total cost is {{411 = counts.fp + 5 * counts.fn}}. If the bank refused all 500 loans, it would have no
# misses and {{350 = counts.negatives}} false alarms, at 1 each. That is many more errors than the model makes,
# but they cost {{61 = counts.fp + 5 * counts.fn - counts.negatives}} less.


# %%
def loan_cost(y_true, y_pred):
    c = ml.count_outcomes(y_true, y_pred)  # solution
    return 1 * c.fp + 5 * c.fn  # blank


ex.write_loan_cost.check(loan_cost)

# %% [markdown]
# A cost needs a baseline. The bank can do nothing in two ways: accept every loan, or refuse every loan. The
# next chart uses your function to compare these with the model, at two new thresholds. (`.tolist()` turns a
# numpy array into a list.)

# %%
truth = validation.y_true.tolist()
decisions = {
    "accept every loan": [0] * 500,
    "model at 0.6": ml.predict(validation.scores, 0.6).tolist(),
    "model at 0.3": ml.predict(validation.scores, 0.3).tolist(),
    "refuse every loan": [1] * 500,
}

# %%
drawn_cost = ex.write_loan_cost.use(loan_cost)
totals = {name: drawn_cost(truth, y_pred) for name, y_pred in decisions.items()}
charts.bars(totals, "Total cost")

# %% [markdown]
# The cheaper way of doing nothing is to refuse every loan, which costs {{350 = counts.negatives}}. That is
# our baseline. The model beats it at a threshold of 0.3, but not at 0.6.
#
# The library calculates the total cost with `ml.total_cost`. We give it the bank's costs once, in a
# function that takes the four counts.


# %%
def cost(counts):
    return ml.total_cost(counts, fp_cost=1, fn_cost=5)


# %% [markdown]
# ## A threshold from the costs
#
# Suppose that the scores are calibrated. Take a group of 100 loans that all have a score of 0.1. About 10
# of them are bad and 90 are good. You do not know which are which, so you accept them all or refuse them all.
#
# - If you accept them, your errors are the 10 bad loans. They cost 10 × 5 = 50.
# - If you refuse them, your errors are the 90 good loans. They cost 90 × 1 = 90.
#
# So it is cheaper to accept them. Here is the same calculation for other scores.
#
# | Score | Bad loans | Good loans | Cost of accepting | Cost of refusing | Cheaper |
# |--:|--:|--:|--:|--:|:--|
# | 0.1 | 10 | 90 | 10 × 5 = 50 | 90 × 1 = 90 | accept |
# | 0.2 | ? | ? | ? | ? | ? |
# | 0.3 | 30 | 70 | 30 × 5 = 150 | 70 × 1 = 70 | refuse |
#
# A loan with a score of 0.3 will probably be repaid, but the bank should still refuse it.

# %%
answer = 80 * 1  # blank
ex.cost_of_refusing_pile.check(answer)

# %% [markdown]
# At some score between 0.1 and 0.3, accepting and refusing cost the same. This is the **break-even score**.
#
# To find it, build a small group in which the two costs are equal. One bad loan costs as much as five good
# loans, so take **1 bad loan and 5 good loans**.
#
# 1. Accepting them all costs 1 × 5 = 5.
# 2. Refusing them all costs 5 × 1 = 5, which is the same.
# 3. The group has 1 + 5 = 6 loans.
# 4. So 1 of the 6 loans is bad. That is a score of 1/6, or {{0.167 = 1 / 6}}.
#
# It is easy to say 1/5 by mistake. That divides the bad loans by the *good* loans. A score is a probability,
# so it divides the bad loans by *all* the loans.
#
# The picture shows both costs for a group of 6 loans, at every score up to 0.5. You do not need to read its code.

# %%
score = np.array([0, 0.5])
figure, ax = plt.subplots(figsize=(6, 3))
ax.plot(score, 6 * score * 5, label="accept all 6")
ax.plot(score, 6 * (1 - score) * 1, "--", label="refuse all 6")
ax.axvline(1 / 6, ymax=0.35, color="grey", linestyle=":", label="break-even score, 1/6")
ax.set(xlabel="Score", ylabel="Cost, on average")
ax.legend()
plt.show()

# %% [markdown]
# To the left of 1/6, accepting is cheaper. To the right, refusing is cheaper. So **the break-even score is
# the threshold to use**.
#
# The same steps work for other costs. Suppose that a false alarm costs 2 and a miss costs 3. Take **2 bad loans
# and 3 good loans**.
#
# 1. Accepting them all gives 2 misses, which cost 2 × 3 = 6.
# 2. Refusing them all gives 3 false alarms, which cost 3 × 2 = 6.
# 3. The group has 2 + 3 = 5 loans.
# 4. So 2 of the 5 loans are bad, and the break-even score is 2/5 = 0.4.

# %%
answer = 3 / (3 + 8)  # blank
ex.second_bank_break_even.check(answer)

# %% [markdown]
# Each time, the number of bad loans in the group was the cost of a false alarm. The number of good loans was
# the cost of a miss. So the four steps fit in one **cost formula**.
#
# $$\text{threshold} = \frac{\text{cost of a false alarm}}{\text{cost of a false alarm} + \text{cost of a miss}}$$
#
# The more a miss costs, the lower the threshold, and the more you flag. With equal costs, the formula gives
# 1 / (1 + 1) = 0.5. So the usual threshold of 0.5 assumes that a miss and a false alarm are equally bad.
#
# The formula assumes that right decisions cost nothing. If even a right flag has a cost, such as the time to
# check it, first subtract that from the cost of a miss.

# %%
answer = 9 / (9 + 41)  # blank
ex.fraud_cost_threshold.check(answer)

# %% [markdown]
# **The formula needs calibrated scores**, so check ours first.

# %%
plots.reliability(ml.reliability(validation.y_true, validation.scores))
# %% [markdown]
# The dots are near the diagonal, so we can use the formula, `ml.cost_threshold`. `ml.sweep`, from lesson 04,
# finds the counts at every threshold, and `curve.at` gives the counts at one.

# %%
formula = ml.cost_threshold(fp_cost=1, fn_cost=5)
curve = ml.sweep(validation.y_true, validation.scores)
print(f"threshold {formula:.3f}   cost {cost(curve.at(formula))}")

# %% [markdown]
# The cost is {{271 = cost(curve.at(formula))}}, against the baseline's {{350 = cost(curve.at(0))}}. We changed
# only the threshold. Accuracy got *worse*: it was {{0.77 = ml.accuracy(counts)}} at 0.5, and now it is
# {{0.65 = ml.accuracy(curve.at(formula))}}. The bank makes more errors, but most of them are the cheap kind.
#
# To see why calibration matters, divide every score by 4. The loans stay in the same order, but each one
# now seems much safer than it is.

# %%
too_small = ml.sweep(validation.y_true, validation.scores / 4)
print(f"threshold {formula:.3f}   cost {cost(too_small.at(formula))}")

# %% [markdown]
# That is much worse than the baseline.
#
# ## A threshold from a search
#
# If the scores are not calibrated, you can recalibrate them, as in lesson 08. Or you can try every threshold
# on the validation data, and keep the cheapest. This is called **tuning** the threshold.

# %%
ex.cost_as_threshold_falls.ask()

# %% [markdown]
# In the explorer's cost chart, the solid line is the total cost at each threshold. The dashed line is the
# baseline, and costs above 500 are cut off. Drag the threshold to where the cost is low. Then use the arrow keys to move one step at a time.

# %%
explorer = ThresholdExplorer(
    validation.y_true,
    validation.scores,
    threshold=0.6,
    story=loans.story,
    fp_cost=1,
    fn_cost=5,
    goal=ex.cheap_loan_threshold,
)
explorer

# %%
answer = 0.12  # blank
ex.cheap_loan_threshold.check(answer)

# %% [markdown] tags=["discussion"]
# Three of the slider's steps reach the goal: {{0.11}}, {{0.12}} and {{0.19}}. The steps between them cost a
# little more. One bad loan changes the cost by 5, so just a few loans decide which step is the cheapest.

# %%
ex.cost_as_threshold_falls.reveal()

# %% [markdown]
# Python can do the search. `curve.best(cost, lowest=True)` calls our function `cost` on the counts at every
# threshold, even those between the slider's steps. It returns the threshold with the lowest result. Without `lowest=True` it looks for the highest
# result, as you would want for F1.
#
# Write `cost` with no brackets after it, because you are passing the function itself.

# %%
tuned = curve.best(cost, lowest=True)
print(f"cost at the tuned threshold: {cost(curve.at(tuned))}")

# %% [markdown]
# A search can also obey a rule. Suppose that the bank may refuse at most half of the loans. Write the rule as
# a function that returns `True` or `False`, and pass it as `where=`. The search skips every threshold that
# breaks the rule.


# %%
def at_most_half_refused(counts):
    return counts.flagged <= counts.total / 2


allowed = curve.best(cost, lowest=True, where=at_most_half_refused)
print(f"refused {curve.at(allowed).flagged} of 500   cost {cost(curve.at(allowed))}")

# %% [markdown]
# Our bank has no such rule, so we will keep `tuned`.
#
# ## Choose on validation data, report on test data
#
# Can we tell the bank to expect a cost of {{254 = cost(curve.at(tuned))}} on its next 500 loans?
#
# No. We tried hundreds of thresholds, and ours won for two reasons.
#
# - It really is a good threshold. This will still be true for new loans.
# - It was lucky. For example, a few of *these* bad loans had scores just above it, so it refused them. New
#   loans will have different scores.
#
# When a choice fits the luck in one set of data, we call that **overfitting**. The choice then tends to look
# better on that data than it will be on new data. This is why we split data into three parts.
#
# | Data | What it is for | Take care |
# |:--|:--|:--|
# | **Training data** | The model learns from it | The model can overfit it |
# | **Validation data** | You make choices with it, such as the threshold | You can overfit it. The risk grows when you try more things, or have less data |
# | **Test data** | It measures your final choice | Use it once, after all the choices are made |
#
# Our choice is made: it is the tuned threshold. So now we can use the test data.

# %%
test_curve = ml.sweep(test.y_true, test.scores)
print("tuned threshold  ", cost(test_curve.at(tuned)))
print("refuse every loan", cost(test_curve.at(0)))

# %% [markdown]
# We report: **on 500 test loans, the cost was {{263 = cost(test_curve.at(tuned))}}, against
# {{350 = cost(test_curve.at(0))}} for refusing every loan.**
#
# A colleague has tried to put the whole method in one function. It runs with no error message, but it has a bug.


# %%
def buggy_cost(val_true, val_scores, test_true, test_scores):
    curve = ml.sweep(test_true, test_scores)
    threshold = curve.best(cost, lowest=True)
    return cost(ml.count_outcomes(test_true, ml.predict(test_scores, threshold)))


# %%
def honest_cost(val_true, val_scores, test_true, test_scores):
    curve = ml.sweep(val_true, val_scores)  # solution
    threshold = curve.best(cost, lowest=True)  # solution
    return cost(ml.count_outcomes(test_true, ml.predict(test_scores, threshold)))  # blank


ex.write_honest_cost.check(honest_cost)

# %%
ex.second_look_at_test.check("too low")

# %% [markdown]
# ## Does tuning beat the formula?
#
# On the validation loans, tuning cost {{254 = cost(curve.at(tuned))}} and the formula cost
# {{271 = cost(curve.at(formula))}}. But that is only one way to split the loans. To compare the two methods,
# we will split the loans 100 times.

# %%
ex.tuning_against_formula.ask()

# %% [markdown]
# `rng.permutation(1000)` gives the numbers 0 to 999 in a random order, and `loans.take` picks the loans with
# those numbers. Each split is a pair: 500 validation loans and 500 test loans.

# %%
rng = np.random.default_rng(0)
splits = []
for _ in range(100):
    rows = rng.permutation(1000)
    splits.append((loans.take(rows[:500]), loans.take(rows[500:])))

# %% [markdown]
# Your `honest_cost` gives each split's test cost. We also want the cost on the loans that chose the threshold.
# A sweep's `.counts` holds the counts at every threshold, so `cost` gives an array of costs, and `.min()` picks
# the lowest. `np.mean` takes the mean of a list.

# %%
tuned_cost = ex.write_honest_cost.use(honest_cost)
on_validation, on_test = [], []
for val, new in splits:
    on_validation.append(cost(ml.sweep(val.y_true, val.scores).counts).min())
    on_test.append(tuned_cost(val.y_true, val.scores, new.y_true, new.scores))
print(f"tuning:   validation {np.mean(on_validation):.0f}   test {np.mean(on_test):.0f}")

# %% [markdown]
# Here are the formula and the baseline, on the same splits.


# %%
def cost_at(some_loans, threshold):
    return cost(ml.count_outcomes(some_loans.y_true, ml.predict(some_loans.scores, threshold)))


for name, threshold in [("formula: ", formula), ("baseline:", 0)]:
    val_mean = np.mean([cost_at(val, threshold) for val, new in splits])
    test_mean = np.mean([cost_at(new, threshold) for val, new in splits])
    print(f"{name} validation {val_mean:.0f}   test {test_mean:.0f}")

# %%
ex.tuning_against_formula.reveal()

# %% [markdown] tags=["discussion"]
# Tuning cost {{252 = np.mean(on_validation)}} on the loans that chose the threshold, and
# {{277 = np.mean(on_test)}} on the other loans. The halves are random, so on average neither half is harder.
# The gap comes from overfitting the validation data. The formula never looks at the loans, so it cannot
# overfit them.
#
# Tuning does help when the scores are far from calibrated. With every score divided by 4, the formula costs
# {{543 = np.mean([cost_at(new, 4 * formula) for val, new in splits])}} on the test loans. Tuning uses only the
# order of the scores, so its cost does not change.

# %% [markdown]
# To choose a method in your own work, first check the calibration, as in lesson 08.
#
# - If the scores are close to calibrated, use the formula.
# - If they are not, recalibrate them or tune the threshold. Both need validation data with many positives.
#
# Calibration matters most near your threshold. Sometimes the formula gives a very low threshold, such as {{0.02}}.
# A reliability diagram has only one dot for all the scores from 0 to 0.1. So it cannot show whether the scores near
# that threshold are right. In that case, also compare the formula with tuning on the validation data.
# Tuning will look a little cheaper by luck, as it did here. If it is far cheaper, and you have
# hundreds of positives, use the tuned threshold.

# %% tags=["claims"]
# Scores that are all a little too high: the first dot looks right, and only tuning shows the loss.
_rng = np.random.default_rng(0)
_chances = 1 / (1 + np.exp(-_rng.normal(-6, 1.8, (2, 100_000))))
_truths, _scores = _rng.random(_chances.shape) < _chances, 0.008 + 0.99 * _chances
_dots = ml.reliability(_truths[0], _scores[0])
assert abs(_dots.forecast[0] - _truths[0][_scores[0] < 0.1].mean()) < 0.01
_choosing, _testing = ml.sweep(_truths[0], _scores[0]), ml.sweep(_truths[1], _scores[1])
_tuned = _choosing.best(lambda c: c.fp + 100 * c.fn, lowest=True)
for _sweep in (_choosing, _testing):
    _by_formula, _by_tuning = (c.fp + 100 * c.fn for c in map(_sweep.at, (1 / 101, _tuned)))
    assert 1.3 * _by_tuning < _by_formula < _sweep.at(0).fp

# %% [markdown]
# ## Two limits
#
# - **The costs are somebody's judgement.** Ours are the same for a large loan and a small loan, and they
#   ignore the harm to a customer who is refused. Try other reasonable costs, and see if your decision changes.
# - **The base rate matters.** This data includes extra bad loans on purpose. For the bank's usual customers, our
#   scores would be too high, and the best threshold and the total cost would be different.
#   Tune and test at the base rate that you will really meet.
#
# ## In scikit-learn
#
# For the total cost, multiply the confusion matrix by the cost matrix, and add up. With two numpy arrays, `*`
# multiplies each cell by the cell in the same place.

# %%
from sklearn.metrics import confusion_matrix

cost_matrix = np.array([[0, 1], [5, 0]])
table = confusion_matrix(test.y_true, ml.predict(test.scores, tuned))
print((table * cost_matrix).sum())

# %% [markdown]
# Two tools in `sklearn.model_selection` set a model's threshold. `FixedThresholdClassifier` uses the one that
# you give it. `TunedThresholdClassifierCV` tunes one, on validation data that it takes from the training data.
# It looks for the best balanced accuracy. To make it look for the lowest cost, give it
# `scoring=make_scorer(loan_cost, greater_is_better=False)`. `make_scorer` is in `sklearn.metrics`. Without
# `greater_is_better=False`, it finds the *highest* cost.
#
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### When accuracy and cost disagree
#
# Accuracy counts every error as 1. So two models can have the same accuracy and very different costs. Here
# are two models, each tried on the same 100 loans.
#
# | Model | False alarms | Misses | Right decisions | Total cost |
# |:--|--:|--:|--:|--:|
# | A | 6 | 2 | 92 | 6 × 1 + 2 × 5 = 16 |
# | B | 2 | 6 | 92 | 2 × 1 + 6 × 5 = 32 |

# %%
answer = ml.Counts(tp=15, fp=0, fn=15, tn=70)  # blank
ex.accurate_but_costly.check(answer)

# %% [markdown]
# ### Tuning on a few loans
#
# We had 500 loans for tuning. What if we had only 50? We use the same splits, but tune on the first 50
# validation loans of each. We multiply their cost by 10, to get a cost for 500 loans.

# %%
on_few, after_few = [], []
for val, new in splits:
    few = val.take(np.arange(50))
    threshold = ml.sweep(few.y_true, few.scores).best(cost, lowest=True)
    on_few.append(10 * cost_at(few, threshold))
    after_few.append(cost_at(new, threshold))
print(f"tuning on 50:   validation {np.mean(on_few):.0f}   test {np.mean(after_few):.0f}")

# %% [markdown]
# With 50 loans, the tuned threshold looks much better than before on the validation data, and it is worse than
# before on the test data. It costs {{291 = np.mean(after_few)}} there, and the formula costs
# {{275 = np.mean([cost_at(new, formula) for val, new in splits])}}. Less data means more overfitting.
#
# ### When you must reach a recall
#
# Sometimes you have a requirement and no costs. Suppose that the bank must refuse at least 8 of every 10 bad
# loans: a recall of 0.8. It also wants to refuse as few good loans as it can.
#
# The validation data has {{150 = counts.positives}} bad loans, and 150 × 0.8 = 120. So we could lower the
# threshold until it refuses 120 of them, and stop there.
#
# The function below does this. `enough` holds `True` for each threshold whose recall reaches our aim.
# `sweep.thresholds[enough]` keeps those thresholds. The highest of them refuses the fewest good loans.


# %%
def threshold_for(some_loans, aim):
    sweep = ml.sweep(some_loans.y_true, some_loans.scores)
    enough = ml.recall(sweep.counts) >= aim
    return sweep.thresholds[enough].max()


curve.at(threshold_for(validation, 0.8))

# %%
ex.recall_on_new_loans.ask()

# %% [markdown]
# We try this on each of the 100 splits. We also try aiming higher than we need. The extra recall that we aim
# for is called a **safety margin**.

# %%
failures, good_refused = {}, {}
for aim in (0.8, 0.85, 0.9):
    results = []
    for val, new in splits:
        y_pred = ml.predict(new.scores, threshold_for(val, aim))
        results.append(ml.count_outcomes(new.y_true, y_pred))
    failures[aim] = sum(ml.recall(c) < 0.8 for c in results)
    good_refused[aim] = np.mean([c.fp for c in results])
    print(f"aim {aim:.2f}: test recall under 0.8 in {failures[aim]} splits,", end=" ")
    print(f"{good_refused[aim]:.0f} good loans refused on average")

# %%
ex.recall_on_new_loans.reveal()

# %% [markdown]
# **If you must reach a recall, leave a safety margin.** Then check the recall on the test data.
#
# A margin makes failure less likely, but not impossible. Our 100 splits give only a rough count. When we ran
# 10,000 splits, aiming for {{0.85}} failed about 1 time in 8, and aiming for 0.9 failed about 1 time in 100. A margin also brings more false alarms.
# When we aimed for 0.9, the bank refused about {{55 = good_refused[0.9] - good_refused[0.8]}} more good loans
# than with no margin. Other data will need a different margin. Lesson 11 shows how to measure the amount of
# luck in a recall.

# %%
ex.two_teams_margin.check("Team B")

# %% [markdown]
# ### When you can check only a few loans
#
# Sometimes the limit is a **budget**: the number of items that you have time to check. A bank worker who can
# check 3 loans takes the 3 with the highest scores. She wants to know how many of them will be bad.
#
# Here are six loans, sorted from the highest score to the lowest.
#
# | Score | 0.9 | 0.7 | 0.6 | 0.4 | 0.2 | 0.1 |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|
# | **Really** | bad | good | bad | good | good | good |
# | **Checked?** | yes | yes | yes | no | no | no |
#
# Of the 3 loans that she checks, 2 are bad. That is 2/3, or
# {{0.667 = ml.precision_at_k([1, 0, 1, 0, 0, 0], [0.9, 0.7, 0.6, 0.4, 0.2, 0.1], k=3)}}, and it is called the
# precision at 3. In general, the **precision at k** is the share of positives among the $k$ highest scores.
# It uses only the order of the scores, so they do not need to be calibrated.

# %%
answer = 3 / 4  # blank
ex.ten_loans_precision_at_k.check(answer)

# %% [markdown]
# Here are the real loans. The budget decides how many are checked, so there is nothing to tune, and we can
# use the test data.

# %%
for k in (10, 50, 100, 500):
    share = ml.precision_at_k(test.y_true, test.scores, k=k)
    print(f"top {k:3}   {share * k:3.0f} bad   precision {share:.2f}")

# %% [markdown]
# With a budget of 50, she finds {{35 = 50 * ml.precision_at_k(test.y_true, test.scores, k=50)}} bad loans. The
# last line is the baseline: {{30% = test.y_true.mean()}} of all the loans are bad, so 50 loans picked at random
# would include about {{15 = 50 * test.y_true.mean()}} bad ones.
#
# Precision usually falls as the budget grows, but not always. Here the top 10 do worse than the top 50.
#
# A budget also limits recall. There are {{150 = test.y_true.sum()}} bad loans. With 50 checks, even a perfect
# model could find only 50 of the 150, which is a third.
#
# ## Summary
#
# - For the total cost, multiply the number of each kind of error by its cost, and add. The baseline is the
#   cheaper of flagging everything and flagging nothing.
# - For calibrated scores, the threshold is the cost of a false alarm, divided by the two costs added together.
#   This assumes that right decisions cost nothing.
# - Tuning tries every threshold and keeps the best: `curve.best(cost, lowest=True)`. It can overfit the
#   validation data.
# - Make your choices on validation data. Then report the result on test data.

# %% [markdown] tags=["own-words"]
# A colleague says: “I tried 400 thresholds on last month's 60 loans. The best one cut our cost by half, so I
# will tell the manager to expect that next month.” What do you tell them, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# Your threshold won partly because it fits the luck in those 60 loans, so it will probably save less on new
# loans. Measure it on loans that you did not use to choose it, and report that cost beside the cost of doing
# nothing. Also, 60 loans are very few for tuning: if the scores are calibrated, the cost formula is safer.

# %% [markdown]
# **Next:** [[next]]
#
# *The loans and their costs are Statlog (German Credit Data), by Hans Hofmann (1994), from the UCI Machine
# Learning Repository, under CC BY 4.0. They date from 1973 to 1975. We added the scores, each from a model
# trained on the other four fifths of the loans, from both halves. In your own work, keep the test data out
# of training too.*

# %% tags=["claims"]
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

assert ml.accuracy(loans.y_true, loans.y_pred) > 0.7
assert (counts.fp, counts.fn) == (41, 74)
assert round(5 * counts.fn / cost(counts), 1) == 0.9
assert curve.at(0).flagged == len(validation) == len(test) == 500
assert totals["accept every loan"] > totals["refuse every loan"]
assert cost(counts) > cost(curve.at(0)) > cost(curve.at(0.3))
dots = ml.reliability(validation.y_true, validation.scores)
assert abs(dots.forecast - dots.observed).max() < 0.1
assert curve.at(formula).fp > curve.at(formula).fn
assert cost(too_small.at(formula)) > cost(curve.at(0)) + 150
steps = {k: cost(curve.at(k / 100)) for k in range(101)}
assert {k: total for k, total in steps.items() if total <= 260} == {11: 260, 12: 260, 19: 258}
assert steps[60] > steps[0] > max(steps[k] for k in range(10, 31))
assert sum(steps[k - 1] > steps[k] < steps[k + 1] for k in range(10, 31)) >= 3
assert len(curve.thresholds) > 200
assert 2 <= curve.at(tuned).tp - curve.at(tuned + 0.005).tp <= 5
formula_on_test = np.mean([cost_at(new, formula) for val, new in splits])
formula_on_validation = np.mean([cost_at(val, formula) for val, new in splits])
assert abs(np.mean(on_test) - formula_on_test) < 4
assert round(formula_on_validation - np.mean(on_validation), -1) == 20
assert np.mean(on_test) < test_mean - 50
assert honest_cost(validation.y_true, validation.scores / 4, test.y_true, test.scores / 4) == cost(
    test_curve.at(tuned)
)
assert np.mean(on_few) < np.mean(on_validation) - 30
assert np.mean(after_few) > np.mean(on_test) + 10
assert curve.at(threshold_for(validation, 0.8)).tp == 120
assert threshold_for(validation, 0.8) == curve.best(ml.specificity, where=lambda c: c.tp >= 120)
assert 40 <= failures[0.8] <= 60
assert failures[0.8] > failures[0.85] > failures[0.9]
assert good_refused[0.8] < good_refused[0.85] < good_refused[0.9]
failed = []
for _ in range(10000):
    rows = rng.permutation(1000)
    seen, unseen = (loans.scores[half][loans.y_true[half] == 1] for half in np.split(rows, 2))
    reached = np.arange(1, len(seen) + 1) / len(seen)
    cuts = np.sort(seen)[::-1][np.searchsorted(reached, [0.85, 0.9])]
    failed.append((unseen[:, None] >= cuts).mean(axis=0) < 0.8)
assert cuts[0] == threshold_for(loans.take(rows[:500]), 0.85)
assert np.allclose(np.mean(failed, axis=0), [1 / 8, 1 / 100], atol=0, rtol=0.3)
# The same margin fails more often with 25 positives, however many negatives there are.
failures_with_25 = 0
for val, new in splits:
    kept = np.flatnonzero((val.y_true == 0) | (np.cumsum(val.y_true) <= 25))
    threshold = threshold_for(val.take(kept), 0.85)
    failures_with_25 += ml.recall(new.y_true, ml.predict(new.scores, threshold)) < 0.8
assert failures_with_25 > failures[0.85]
top = {k: ml.precision_at_k(test.y_true, test.scores, k=k) for k in (10, 50, 100, 500)}
assert top[10] < top[50] > top[100] > top[500]
assert (table * cost_matrix).sum() == cost(test_curve.at(tuned))
assert TunedThresholdClassifierCV(LogisticRegression()).scoring == "balanced_accuracy"
assert FixedThresholdClassifier(LogisticRegression(), threshold=formula).threshold == formula

from sklearn.metrics import make_scorer

paid = []
for greater in (False, True):
    scorer = make_scorer(loan_cost, greater_is_better=greater)
    tuner = TunedThresholdClassifierCV(LogisticRegression(), scoring=scorer)
    tuner.fit(validation.scores[:, None], validation.y_true)
    paid.append(loan_cost(test.y_true, tuner.predict(test.scores[:, None])))
assert paid[0] < cost(test_curve.at(0)) < paid[1]
