# %% [markdown]
# # 09 · Costs and budgets
#
# A bank has a model that scores each loan for the risk that it will go bad. It is right about three
# times in four. Yet, used as it comes, it does worse than a clerk who stamps *refused* on everything.
#
# The model is fine. The trouble is that nobody has told it what a mistake costs.
#
# **In this lesson** you will put a price on each error, work out the threshold that those prices call
# for, learn how to tune a threshold without fooling yourself, and make the most of a fixed number of
# reviews. *About 50 minutes.*

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import costs as ex
from metricslab.explorers import ThresholdExplorer

# %%
answer = 200 * 0.15  # blank
ex.warm_up_calibrated_loans.check(answer)

# %% [markdown]
# ## A price on each error
#
# We have 1,000 real loans from a German bank. A loan that went bad is a positive, and to flag a loan is
# to refuse it. The data comes with a price list, called a **cost matrix**, which is laid out like a
# confusion matrix.
#
# | | Accepted | Refused |
# |:--|:--|:--|
# | **Really good** | costs 0 | false alarm: **costs 1** |
# | **Really bad** | miss: **costs 5** | costs 0 |
#
# Refusing a good customer loses some interest. Accepting a bad one loses five times as much. So a week
# in which you refuse 10 good loans and accept 4 bad ones costs 10 × 1 + 4 × 5 = 30.
#
# We will work on the validation half of the loans, and leave the test half shut until we have made up
# our minds. Here is the model at the usual threshold of 0.5.

# %%
loans = datasets.credit()
validation, test = loans.validation, loans.test
counts = ml.count_outcomes(validation.y_true, ml.predict(validation.scores, 0.5))
plots.confusion(counts, story=loans.story)
# %%
answer = 41 * 1 + 74 * 5  # blank
ex.loans_cost_at_half.check(answer)


# %%
def loan_cost(y_true, y_pred):
    c = ml.count_outcomes(y_true, y_pred)  # solution
    return 1 * c.fp + 5 * c.fn  # blank


ex.write_loan_cost.check(loan_cost)

# %% [markdown]
# The library's version is `ml.total_cost`. Let us give it the bank's prices once, and set the model
# beside the two ways of doing nothing.


# %%
def cost(counts):
    return ml.total_cost(counts, fp_cost=1, fn_cost=5)


curve = ml.sweep(validation.y_true, validation.scores)
for name, threshold in [("accept everyone", 1), ("model at 0.5", 0.5), ("refuse everyone", 0)]:
    c = curve.at(threshold)
    print(f"{name:16} accuracy {ml.accuracy(c):.2f}   cost {cost(c)}")

# %% [markdown]
# There is the clerk with the stamp. He gets {{350 = curve.at(0).fp}} of the 500 loans wrong, but all
# his errors are cheap ones, and he beats the model by {{61 = cost(counts) - cost(curve.at(0))}}. His
# cost is the baseline to beat.

# %%
answer = ml.Counts(tp=15, fp=0, fn=15, tn=70)  # blank
ex.accurate_but_costly.check(answer)

# %% [markdown]
# ## Where to draw the line
#
# Suppose that the scores are calibrated, and picture a pile of 100 loans that all have the same score.
# You cannot tell them apart, so you must accept the whole pile or refuse it.
#
# | Score | Bad loans | Good loans | Cost of accepting | Cost of refusing | Cheaper |
# |--:|--:|--:|--:|--:|:--|
# | 0.1 | 10 | 90 | 10 × 5 = 50 | 90 × 1 = 90 | accept |
# | 0.3 | 30 | 70 | 30 × 5 = 150 | 70 × 1 = 70 | refuse |
#
# A loan that scores 0.3 will probably be repaid, and you should still refuse it. Somewhere between the
# two piles is a score at which the choices cost the same. With costs of 5 to 1, it is tempting to say
# one in five. Try it.

# %%
answer = 80 * 1  # blank
ex.cost_of_refusing_pile.check(answer)

# %% [markdown]
# So the break-even point is lower still. One bad loan costs as much as five good ones, so the choices
# balance in a pile with **one bad loan for every five good ones**. That pile has *six* loans in it, and
# its score is 1/6.
#
# The guess of 1/5 compares the bad loans with the good ones. A score compares them with *all* the loans.
#
# The same reasoning works for any prices. At a score of $p$, a share $p$ of the pile is positive and the
# rest, $1 - p$, is negative. The two choices balance when
#
# $$p \times \text{cost of a miss} = (1 - p) \times \text{cost of a false alarm}$$
#
# and solving for $p$ gives the threshold.
#
# $$\text{threshold} = \frac{\text{cost of a false alarm}}{\text{cost of a false alarm} + \text{cost of a miss}}$$
#
# With equal costs this is 0.5. Whoever leaves the threshold there has declared, perhaps without knowing
# it, that a miss and a false alarm are equally bad.

# %%
answer = 9 / (9 + 41)  # blank
ex.fraud_cost_threshold.check(answer)

# %% [markdown]
# Back at the bank, `ml.cost_threshold` does the sum.

# %%
formula = ml.cost_threshold(fp_cost=1, fn_cost=5)
print(f"threshold {formula:.3f}   cost {cost(curve.at(formula))}")

# %% [markdown]
# The cost has dropped from {{411 = cost(counts)}} to {{271 = cost(curve.at(formula))}}, well below the
# clerk's {{350 = cost(curve.at(0))}}, and we have not touched the model. Its accuracy has dropped too,
# from {{0.77 = ml.accuracy(counts)}} to {{0.65 = ml.accuracy(curve.at(formula))}}. It now refuses
# {{277 = curve.at(formula).flagged}} of the 500 loans, because at these prices caution pays.
#
# The formula takes the scores at their word, so it needs them to be calibrated. Divide every score by
# four, and the loans are ranked exactly as before, but 1/6 is now the wrong place.

# %%
cost(ml.sweep(validation.y_true, validation.scores / 4).at(formula))

# %% [markdown]
# That is worse than the clerk again.
#
# ## Or try every threshold
#
# If you do not trust the scores, you can recalibrate them, as in lesson 08. Or you can forget the
# formula, try every threshold, and keep the cheapest. That is called **tuning** the threshold.
#
# **Predict first.** On these 500 loans, will the cheapest threshold be exactly 1/6? Will the cost fall
# to one clear lowest point, or to several?

# %%
my_guess = "near 1/6, with one lowest point"  # blank

# %% [markdown]
# The solid line is the total cost at each threshold. Wherever it is under the dashed line, the model
# beats the clerk. Drag the threshold into the valley, and then take single steps with the arrow keys.

# %%
explorer = ThresholdExplorer(
    validation.y_true,
    validation.scores,
    threshold=0.5,
    story=loans.story,
    fp_cost=1,
    fn_cost=5,
    goal=ex.cheap_loan_threshold,
)
explorer

# %%
answer = 0.12  # blank
ex.cheap_loan_threshold.check(answer)

# %% [markdown]
# The cost has a wide valley with a bumpy floor. Every threshold from {{0.10}} to {{0.30}} does far better
# than 0.5, and among them a few bad loans, at 5 apiece, decide which is best.
#
# Python can search more finely than the slider. `curve.best` tries a function of the counts at every
# threshold, and returns the threshold at which it is highest. We want the cost to be low, so we say
# `lowest=True`.

# %%
tuned = curve.best(cost, lowest=True)
print(f"threshold {tuned:.3f}   cost {cost(curve.at(tuned))}")

# %% [markdown]
# A rule that you have to keep goes in `where=`. Say that the bank will refuse at most half of its
# applicants. Then only the thresholds that keep to that rule take part in the search.


# %%
def at_most_half_refused(counts):
    return counts.flagged <= counts.total / 2


allowed = curve.best(cost, lowest=True, where=at_most_half_refused)
print(f"threshold {allowed:.3f}   cost {cost(curve.at(allowed))}")

# %% [markdown]
# The rule has a price: the cost rises from {{254 = cost(curve.at(tuned))}} to {{266 = cost(curve.at(allowed))}}.
# We will go on without it, and keep `tuned`.
#
# ## Choose on one half, report on the other
#
# May we tell the bank to expect a cost of {{254 = cost(curve.at(tuned))}} for every 500 loans?
#
# No. We tried hundreds of thresholds and kept the winner. It won partly because it is in the valley,
# which will still be there next year. And it won partly because a few of *these* bad loans happened to
# score just above it, which will not happen again. Its cost here includes that luck.
#
# This is why data is split three ways.
#
# | Data | Its job | How often you may use it |
# |:--|:--|:--|
# | **Training** | The model learns from it | As often as you like |
# | **Validation** | You make choices with it: the threshold, the model | As often as you like |
# | **Test** | It says how good your final choice is | Once, when the choosing is over |
#
# Our choice is made: we take the tuned threshold. Now we open the test half, with the others alongside
# only for comparison.

# %%
test_curve = ml.sweep(test.y_true, test.scores)
choices = {"tuned": tuned, "formula, 1/6": formula, "0.5": 0.5, "refuse everyone": 0}
print(f"{'cost':16}{'validation':>11}{'test':>6}")
for name, threshold in choices.items():
    print(f"{name:16}{cost(curve.at(threshold)):11}{cost(test_curve.at(threshold)):6}")

# %% [markdown]
# The figure to report is **{{263 = cost(test_curve.at(tuned))}}, against
# {{350 = cost(test_curve.at(0))}} for refusing everyone**.
#
# It is a little worse than validation promised. But the formula and 0.5 did worse on this half too, and
# they were never tuned. One split cannot tell us whether tuning flatters.
#
# So let us run an experiment on the method itself. We shuffle all the loans, cut them in two, tune on one
# half and score on the other, 200 times over. (`rng.permutation(1000)` gives the row numbers in a random
# order.)

# %%
rng = np.random.default_rng(0)
winners, promised, delivered, by_formula = [], [], [], []
for _ in range(200):
    rows = rng.permutation(1000)
    first, second = loans.take(rows[:500]), loans.take(rows[500:])
    seen, unseen = ml.sweep(first.y_true, first.scores), ml.sweep(second.y_true, second.scores)
    winner = seen.best(cost, lowest=True)
    winners.append(winner)
    promised.append(cost(seen.at(winner)))
    delivered.append(cost(unseen.at(winner)))
    by_formula.append(cost(unseen.at(formula)))

print(f"tuned thresholds run from {min(winners):.2f} to {max(winners):.2f}")
print(f"mean cost, tuned, on the half that chose it  {np.mean(promised):.0f}")
print(f"mean cost, tuned, on the other half          {np.mean(delivered):.0f}")
print(f"mean cost, at 1/6, on the other half         {np.mean(by_formula):.0f}")

# %% [markdown]
# On average, a tuned threshold promises {{254 = np.mean(promised)}} and delivers
# {{275 = np.mean(delivered)}}. The halves are dealt at random, so neither is the harder one. The gap is
# the flattery that comes of choosing and scoring on the same loans. Your thresholds for the court and the
# investigator, in lesson 04, were flattered in the same way.
#
# Notice too how far the “best” threshold wanders from one split to the next. On loans that it has not seen,
# it does no better on average than the formula, which costs {{273 = np.mean(by_formula)}}. These scores
# are close enough to calibrated that tuning had little left to find.
#
# Mixing up the halves is easy to do in code, and it raises no error.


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
# ## When the limit is time
#
# Sometimes you have no price list, only a **budget**. A loan officer has time to review 50 files, so she
# takes the 50 with the highest scores. The budget has set the threshold for her.
#
# What she wants to know is how many of those reviews will be well spent. The share of positives among the
# $k$ highest scores is the **precision at k**. There is nothing to tune, so we can go straight to the
# test half.

# %%
for k in (10, 50, 100, 500):
    share = ml.precision_at_k(test.y_true, test.scores, k=k)
    print(f"top {k:3}   {share * k:3.0f} bad   precision {share:.2f}")

# %% [markdown]
# Of her 50 files, {{35 = 50 * ml.precision_at_k(test.y_true, test.scores, k=50)}} are bad loans. The last
# line is the baseline: {{30% = test.y_true.mean()}} of all the loans are bad, so 50 files picked at random
# would hold about {{15 = 50 * test.y_true.mean()}}.
#
# Precision tends to fall as the budget grows, though not at every step: here the top ten do worse than
# the top 50. And a budget caps recall. There are {{150 = test.y_true.sum()}} bad loans, so even a perfect
# model could show her only a third of them.
#
# Only the order of the scores matters here, so they need not be calibrated.

# %%
answer = 3 / 4  # blank
ex.ten_loans_precision_at_k.check(answer)

# %% [markdown]
# ## Before you take this to a bank
#
# - **The prices are a judgement.** Ours treat a large loan like a small one, and count nothing for what a
#   refusal costs the customer. Try other plausible prices, and see whether your decision survives.
# - **The base rate matters.** Whoever collected these loans included extra bad ones on purpose. Scores
#   that are calibrated for this sample would be too high for the bank's real customers.
#
# ## In scikit-learn
#
# Multiply its confusion matrix by the cost matrix, cell by cell, and add up.

# %%
from sklearn.metrics import confusion_matrix

cost_matrix = np.array([[0, 1], [5, 0]])
table = confusion_matrix(test.y_true, ml.predict(test.scores, tuned))
print((table * cost_matrix).sum())

# %% [markdown]
# In `sklearn.model_selection`, `FixedThresholdClassifier` wraps a model so that its `predict` uses your
# threshold. `TunedThresholdClassifierCV` searches for one, on validation data that it sets aside from the
# training data. It aims for balanced accuracy unless you give it a `scoring=` of your own.
#
# ## Summary
#
# - Price each error, add up, and compare with the cheaper of flagging everyone and flagging nobody.
# - For calibrated scores, the threshold is a false alarm's cost over the sum of both costs: 1/6 for 5 to 1.
# - Make every choice on validation data. Report on test data that had no say in it.
#
# **Next:** [10 · Many classes](10_many_classes.ipynb)
#
# *The loans and their costs are Statlog (German Credit Data), by Hans Hofmann (1994), from the UCI Machine
# Learning Repository, under CC BY 4.0. They date from 1973 to 1975. We added the scores, each from a model
# trained on the other four fifths of the loans, from both halves. In your own work, keep the test data out
# of training too.*

# %% tags=["claims"]
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

assert round(ml.accuracy(loans.y_true, loans.y_pred), 2) == 0.75
assert (counts.fp, counts.fn) == (41, 74)
assert round(5 * counts.fn / cost(counts), 1) == 0.9
assert curve.at(1).flagged == 0
assert curve.at(0).flagged == len(validation) == 500
assert cost(ml.sweep(validation.y_true, validation.scores / 4).at(formula)) > cost(curve.at(0))
steps = {k: cost(curve.at(k / 100)) for k in range(101)}
assert {k: total for k, total in steps.items() if total <= 260} == {11: 260, 12: 260, 19: 258}
assert all(steps[k] < steps[50] - 100 for k in range(10, 31))
assert len(curve.thresholds) > 200
assert all(cost(test_curve.at(t)) > cost(curve.at(t)) for t in (tuned, formula, 0.5))
assert cost(test_curve.at(tuned)) < cost(test_curve.at(formula))
assert np.mean(delivered) >= np.mean(by_formula)
top = {k: ml.precision_at_k(test.y_true, test.scores, k=k) for k in (10, 50, 100, 500)}
assert top[10] < top[50] > top[100] > top[500]
assert (table * cost_matrix).sum() == cost(test_curve.at(tuned))
assert TunedThresholdClassifierCV(LogisticRegression()).scoring == "balanced_accuracy"
assert FixedThresholdClassifier(LogisticRegression(), threshold=formula).threshold == formula
