# %% [markdown]
# # 08 · Calibration
#
# A model reads a census record and gives the chance that the person has a high income. It has a fine
# AUC. A researcher picks out everyone to whom it gave more than 90%, and writes that at least nine in
# ten of them are high earners.
#
# Is she right? The AUC cannot tell you.
#
# **In this lesson** you will test whether scores can be read as probabilities, measure how good they
# are with the Brier score and log loss, and repair a model that is too sure of itself. *About 60
# minutes.*

# %%
import math

import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import calibration as ex
from metricslab.explorers import CalibrationExplorer

# %%
ex.warm_up_halved_scores.check("0.9")

# %% [markdown]
# ## First, put half the data away
#
# We have 10,000 people from United States census data of 1994. A *high earner* had an income of over
# 50,000 dollars a year. Two models, a logistic regression and one called *naive Bayes*, were trained on
# other people and have scored all of these.
#
# Later we will adjust one model until its results look good. Adjusting is a kind of training, and lesson
# 00 warned against measuring on what you trained on. So we split the people now. The **validation** half
# is for looking at and making choices. The **test** half stays shut until the choices are made, and gives
# the result that we report. Lesson 09 says more about why.

# %%
census = datasets.census()
validation = census.validation
y_true = validation.y_true
bayes, logistic = validation.models["naive Bayes"], validation.models["logistic"]

print(f"{sum(y_true):,} of the {len(y_true):,} people in the validation half are high earners")
print(f"AUC of naive Bayes  {ml.roc_auc(y_true, bayes):.2f}")
print(f"AUC of logistic     {ml.roc_auc(y_true, logistic):.2f}")

# %% [markdown]
# Both rank people well, against 0.5 for guessing, and there is little between them. The researcher used
# naive Bayes.
#
# ## Does 90% mean 90%?
#
# When a score is meant as a probability, we will call it a **forecast**. One forecast of 70% is hard to
# fault, whichever way things turn out. But collect all the days on which a weather forecaster said 70%,
# and it should have rained on about 70% of them. If that holds for every figure she gives, her forecasts
# are **calibrated**.
#
# So let us collect the researcher's people. `bayes > 0.9` is a `True` or `False` for everyone, and
# putting that in square brackets keeps the items marked `True`.

# %%
sure = bayes > 0.9
print(f"{sum(sure):,} people, with a mean forecast of {bayes[sure].mean():.2f}")
print(f"{sum(y_true[sure]):,} of them are high earners")

# %% [markdown]
# The model promised {{98% = bayes[sure].mean()}}. It delivered {{742 = sum(y_true[sure])}} of
# {{1,137 = sum(sure)}}, or {{65% = y_true[sure].mean()}}. The researcher is wrong by hundreds of people.
#
# To check the other forecasts, sort them all into ten **bins**: 0 to 0.1, 0.1 to 0.2, and so on. Draw a
# dot for each bin, **across** by its mean forecast and **up** by the share that really were positive. We
# have just done the top bin, whose dot is at ({{0.98 = bayes[sure].mean()}},
# {{0.65 = y_true[sure].mean()}}).

# %%
answer = 100 / 208  # blank
ex.reliability_dot_height.check(answer)

# %% [markdown]
# All ten dots make a **reliability diagram**. Calibrated forecasts lie along the diagonal, and a larger
# dot stands for more people.

# %%
ax = plots.reliability(ml.reliability(y_true, bayes), label="naive Bayes")
plots.reliability(ml.reliability(y_true, logistic), label="logistic", ax=ax)
# %%
ex.read_reliability_diagram.check(["too high", "too low"])

# %% [markdown]
# The logistic regression stays near the diagonal. Naive Bayes is **overconfident**: it puts
# {{79% = ((bayes <= 0.1) | sure).mean()}} of people in the two end bins, and is surer of both than it
# should be. It treats every clue as fresh evidence, even when two clues say much the same thing.
#
# Do not read much into a small dot. A share of a hundred people wobbles by several points through luck
# alone.
#
# ## One number: the Brier score
#
# Calibration is not everything. Give everyone the base rate, {{0.24 = y_true.mean()}}, as their forecast,
# and you have one dot, exactly on the diagonal. That is perfectly calibrated, and tells you nothing about
# anybody. It is this lesson's do-nothing baseline.
#
# Good forecasts are calibrated *and* get near to 0 and 1 when they can. To reward both, take the gap
# between each forecast and what happened, 1 or 0, and square it.
#
# | Forecast | What happened | Gap | Squared |
# |--:|--:|--:|--:|
# | 0.8 | 1 | 0.2 | {{0.04 = ml.brier([1], [0.8])}} |
# | 0.3 | 0 | 0.3 | {{0.09 = ml.brier([0], [0.3])}} |
# | 0.9 | 0 | 0.9 | {{0.81 = ml.brier([0], [0.9])}} |
#
# The mean of the squares, here {{0.313 = ml.brier([1, 0, 0], [0.8, 0.3, 0.9])}}, is the **Brier score**.
# It measures error, so **lower is better**, and 0 is perfect.

# %%
answer = (0.1**2 + 0.6**2 + 0.7**2 + 0.2**2) / 4  # blank
ex.brier_by_hand.check(answer)


# %%
def brier(y_true, scores):
    squares = [(s - t) ** 2 for t, s in zip(y_true, scores)]  # solution
    return sum(squares) / len(squares)  # blank


ex.write_brier.check(brier)

# %% [markdown]
# Why square? Because it makes honesty pay. Take ten people, of whom seven are positive, and give them
# all the same forecast.
#
# | Forecast | Gaps | Mean gap | Brier score |
# |:--|:--|--:|--:|
# | honest: 0.7 | seven of 0.3, three of 0.7 | {{0.42 = (7 * 0.3 + 3 * 0.7) / 10}} | {{0.21 = ml.brier([1] * 7 + [0] * 3, [0.7] * 10)}} |
# | exaggerated: 1 | seven of 0, three of 1 | {{0.30 = (7 * 0 + 3 * 1) / 10}} | {{0.30 = ml.brier([1] * 7 + [0] * 3, [1.0] * 10)}} |
#
# Plain gaps reward the exaggeration. By the Brier score, no forecast beats the honest one.

# %%
answer = [0.8, 0.8, 0.9, 0.9]  # blank
ex.perfect_auc_poor_brier.check(answer)

# %% [markdown]
# ## A harsher judge: log loss
#
# The most that one forecast can cost in the Brier score is 1. Being wrong at 99 to 1 and being wrong at a
# million to 1 cost about the same. **Log loss** takes them to be very different.
#
# It looks at **the chance that you gave to what really happened**. For a positive, that is the forecast.
# For a negative, it is 1 minus the forecast. The penalty is minus the natural logarithm of that chance,
# which Python writes as `-math.log(chance)`. You need not know logarithms: this table shows how the
# penalty behaves.

# %%
print("chance given to what happened   penalty")
for chance in (0.99, 0.9, 0.5, 0.1, 0.01, 0.001, 0.0001):
    print(f"{chance:<30}{-math.log(chance):9.2f}")

# %% [markdown]
# Each time the chance gets ten times smaller, the penalty grows by another {{2.3 = math.log(10)}}, without
# end. Log loss is the mean penalty. Again lower is better, and again honesty pays.

# %%
answer = (-math.log(0.6) - math.log(1 - 0.9)) / 2  # blank
ex.log_loss_by_hand.check(answer)

# %% [markdown]
# Here are both measures for both models, beside the baseline.


# %%
def compare(y_true, models):
    print(f"{'':22}  AUC   Brier  log loss")
    for name, scores in models.items():
        auc, loss = ml.roc_auc(y_true, scores), ml.log_loss(y_true, scores)
        print(f"{name:22}{auc:5.3f}{ml.brier(y_true, scores):8.3f}{loss:10.3f}")


base_rate = [y_true.mean()] * len(y_true)
compare(y_true, {"logistic": logistic, "naive Bayes": bayes, "always the base rate": base_rate})

# %% [markdown]
# The models that AUC could hardly separate are now far apart. And the two judges disagree about naive
# Bayes. By Brier score it beats doing nothing, {{0.158 = ml.brier(y_true, bayes)}} to
# {{0.183 = ml.brier(y_true, base_rate)}}. By log loss it is *worse* than doing nothing,
# {{0.63 = ml.log_loss(y_true, bayes)}} to {{0.55 = ml.log_loss(y_true, base_rate)}}, because so many of
# its errors are confident ones.
#
# Both baselines shrink as positives get rarer, so neither number means much without its baseline.
#
# ## Certain, and wrong
#
# A forecast of exactly 0 says “impossible”. If the thing then happens, the penalty has no limit: it is
# infinite. The same goes for a forecast of exactly 1 that fails. Here the libraries part ways.

# %%
from sklearn import metrics

print(f"ours          {ml.log_loss([1, 0], [0.0, 1.0]):.1f}")
print(f"scikit-learn  {metrics.log_loss([1, 0], [0.0, 1.0]):.1f}")

# %% [markdown]
# Ours follows the definition, and prints `inf`. scikit-learn first **clips** every forecast, moving 0 and
# 1 inwards by a hair, so that such a forecast costs about {{36 = metrics.log_loss([1, 0], [0.0, 1.0])}}.
#
# That keeps the result finite, which is handy in a long automatic search. But the 36 comes from how
# finely the computer stores numbers, and not from your model. Store the same forecasts in the smaller
# `float32` format and it becomes {{16 = metrics.log_loss([1, 0], np.float32([0, 1]))}}. Away from 0 and
# 1, the two libraries agree.

# %%
ex.certain_and_wrong.check(["infinity", "about 0.34"])

# %% [markdown]
# If you meet an infinite log loss, look for the exact 0s and 1s. Often someone has rounded the forecasts,
# or passed decisions in place of them.
#
# ## Repair the forecasts
#
# Naive Bayes puts people in a good order and gives them the wrong numbers. So keep the order and change
# the numbers. This is **recalibrating**, and two settings are often enough.
#
# - The **slope** sets how bold the forecasts are. Below 1, it pulls them in from 0 and 1. Above 1, it
#   pushes them out.
# - The **shift** moves them all up or all down.
#
# **Predict first.** As you move the dots onto the diagonal, which will change: the Brier score, the log
# loss, the AUC?

# %%
my_guess = "Brier score and log loss, but not AUC"  # blank

# %% [markdown]
# We are making a choice, so this is the validation half.

# %%
repair = CalibrationExplorer(y_true, bayes, goal=ex.recalibrate_naive_bayes)
repair

# %%
answer = (0.3, -1.0)  # blank
ex.recalibrate_naive_bayes.check(answer)

# %% [markdown]
# The AUC never moved, because nobody overtook anybody. This repair cannot make a model better at telling
# people apart. It only makes it honest about how well it can.
#
# Here is what the sliders do. They work on the **odds**, the chance of yes over the chance of no, so that
# a forecast of 0.9 is odds of 9 to 1. Arithmetic on a numpy array is done to every item at once.


# %%
def recalibrate(scores, slope, shift):
    odds = scores / (1 - scores)
    new_odds = odds**slope * math.exp(shift)
    return new_odds / (1 + new_odds)


recalibrate(np.array([0.01, 0.5, 0.9, 0.99]), slope=0.3, shift=-0.9).round(2)

# %% [markdown]
# A slope of 0.3 and a shift of −0.9 are the best for the validation half, as we will confirm below. With
# them, naive Bayes's “99%” becomes {{62% = recalibrate(0.99, 0.3, -0.9)}}.

# %%
ex.report_after_recalibrating.check("Keep the slope and shift, and measure on the test half")

# %% [markdown]
# ## Open the test half
#
# The choices are made. Even the baseline takes its base rate from the validation half.

# %%
test = census.test
repaired = recalibrate(test.models["naive Bayes"], slope=0.3, shift=-0.9)

compare(
    test.y_true,
    {
        "logistic": test.models["logistic"],
        "naive Bayes": test.models["naive Bayes"],
        "naive Bayes, repaired": repaired,
        "always the base rate": [validation.y_true.mean()] * len(test),
    },
)

# %%
ax = plots.reliability(ml.reliability(test.y_true, test.models["naive Bayes"]), label="naive Bayes")
plots.reliability(ml.reliability(test.y_true, repaired), label="repaired", ax=ax)
# %% [markdown]
# The repair holds on people who had no say in it. Log loss falls from
# {{0.65 = ml.log_loss(test.y_true, test.models["naive Bayes"])}} to
# {{0.34 = ml.log_loss(test.y_true, repaired)}}, well under the baseline and close to the logistic
# regression's {{0.33 = ml.log_loss(test.y_true, test.models["logistic"])}}.
#
# And the researcher? Only {{122 = sum(repaired > 0.9)}} people now get more than 90%, and
# {{118 = sum(test.y_true[repaired > 0.9])}} of them are high earners. About them, she would be right.
#
# Calibration belongs to a model *and* a crowd, as precision did in lesson 06. These forecasts say
# nothing about today's incomes. Nor does being calibrated over everyone make them calibrated for each group
# of people.
#
# ## In scikit-learn
#
# Note that `calibration_curve` returns the heights first. To get our bins, ask for ten, of `"uniform"`
# width.

# %%
from sklearn.calibration import calibration_curve

observed, forecast = calibration_curve(test.y_true, repaired, n_bins=10, strategy="uniform")
print(f"top bin      forecast {forecast[-1]:.2f}, observed {observed[-1]:.2f}")
print(f"Brier score  {metrics.brier_score_loss(test.y_true, repaired):.3f}")
print(f"log loss     {metrics.log_loss(test.y_true, repaired):.3f}")

# %% [markdown]
# You need no sliders to find the slope and shift. A logistic regression on the logarithm of the odds
# searches for them, a method known as **Platt scaling**. (`fit` wants a table with a row for each person,
# and `reshape(-1, 1)` makes one with a single column.)

# %%
from sklearn.linear_model import LogisticRegression

log_odds = np.log(bayes / (1 - bayes)).reshape(-1, 1)
platt = LogisticRegression().fit(log_odds, validation.y_true)
print(f"slope {platt.coef_[0, 0]:.1f}, shift {platt.intercept_[0]:.1f}")

# %% [markdown]
# The other common method, **isotonic regression**, can fit any rising staircase. That freedom shows why
# we kept a test half.

# %%
from sklearn.isotonic import IsotonicRegression

staircase = IsotonicRegression(out_of_bounds="clip").fit(bayes, validation.y_true)
for name, half in [("validation", validation), ("test", test)]:
    stepped = staircase.predict(half.models["naive Bayes"])
    ours, clipped = ml.log_loss(half.y_true, stepped), metrics.log_loss(half.y_true, stepped)
    print(f"{name:10}  log loss {ours:5.3f}   clipped {clipped:.3f}")

# %% [markdown]
# On the half that it was fitted to, it edges out our two sliders, which scored
# {{0.335 = ml.log_loss(y_true, recalibrate(bayes, 0.3, -0.9))}}. But its top step held only high earners there,
# so it learned to say exactly 1. In the test half, it says that of
# {{4 = sum((stepped == 1) & (test.y_true == 0))}} people who are not. The clipped figure barely hints at it.
#
# For your own models, `CalibratedClassifierCV` offers a version of each method, and sets aside its own
# validation data. Keeping a test set is still your job.
#
# ## Summary
#
# - AUC judges the order of the scores. A reliability diagram shows whether 70% means 70%.
# - The Brier score and log loss judge both at once. Lower is better, and the baseline is to forecast the base rate.
# - Recalibrate on validation data, and report on test data.
#
# **Next:** [09 · Costs and budgets](09_costs.ipynb), where calibrated forecasts tell you which threshold to use.
#
# *The people are a sample of Adult, by B. Becker and R. Kohavi (1996), in the UCI Machine Learning
# Repository, under CC BY 4.0. Its incomes and pay gaps are those of 1994, and its label records income,
# not merit. The researcher is invented, and the models are ours.*

# %% tags=["claims"]
bins = ml.reliability(y_true, bayes)
assert (bins.size[8], round(bins.forecast[8], 2), bins.observed[8]) == (208, 0.85, 100 / 208)
assert (round(bins.forecast[7], 2), round(bins.observed[7], 2)) == (0.75, 0.36)
assert (round(bins.forecast[1], 2), round(bins.observed[1], 2)) == (0.14, 0.25)
assert bins.observed[0] > bins.forecast[0]
assert sum(y_true) == 100 + 1104
near = ml.reliability(y_true, logistic)
assert abs(near.forecast - near.observed).max() < 0.06

seven_in_ten, tries = np.array([1] * 7 + [0] * 3), np.arange(101) / 100
for loss in (ml.brier, ml.log_loss):
    assert min(tries, key=lambda p: loss(seven_in_ten, [p] * 10)) == 0.7
    assert loss([1] + [0] * 99, [0.01] * 100) < loss(y_true, base_rate)
assert min(tries, key=lambda p: abs(seven_in_ten - p).mean()) == 1

assert math.isclose(ml.log_loss(test.y_true, repaired), metrics.log_loss(test.y_true, repaired))
assert round(metrics.log_loss([1] * 1000, [math.exp(-0.3)] * 999 + [0], labels=[0, 1]), 2) == 0.34
assert np.allclose(observed, ml.reliability(test.y_true, repaired).observed)

repair.slope, repair.shift = 0.3, -1.0
assert np.allclose(repair.scores, recalibrate(bayes, 0.3, -1.0))
assert round(ml.log_loss(y_true, repair.scores), 3) == 0.335
assert ml.roc_auc(y_true, repair.scores) == ml.roc_auc(y_true, bayes)
assert all(ml.log_loss(y_true, recalibrate(bayes, slope, 0)) > 0.35 for slope in tries)
assert (round(platt.coef_[0, 0], 1), round(platt.intercept_[0], 1)) == (0.3, -0.9)
two_sliders = ml.log_loss(y_true, recalibrate(bayes, 0.3, -0.9))
assert ml.log_loss(y_true, staircase.predict(bayes)) < two_sliders
assert ml.log_loss(test.y_true, stepped) == math.inf
