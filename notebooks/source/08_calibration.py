# %% [markdown]
# # 08 · Calibration
#
# A model reads a person's census record, and gives a score from 0 to 1 for “has a high income”. A researcher
# picks everyone with a score above 0.9. She writes: “At least nine in ten of these people have a high income.”
# Is she right?
#
# **By the end you will be able to** check whether scores can be read as probabilities, measure their error, and
# repair them.
#
# [[time]]

# %%
import math

import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import calibration as ex
from metricslab.explorers import CalibrationExplorer, charts

# %% [markdown] tags=["unit"]
# ## Does 70% mean 70%?
#
# The researcher trusts the model because it has a high **AUC**. Pair each positive (here, a high earner) with each
# negative. The AUC is the share of pairs in which the positive has the higher score
# ([lesson 07](07_curves.ipynb)).

# %%
ex.warm_up_halved_scores.check("0.9")

# %% [markdown]
# We have 10,000 people from United States census data of 1994. A **high earner** had over 50,000 dollars a year.
# We explore on one half, the **validation half**, and keep the **test half** for the end.
#
# Two models were trained on other people: *logistic regression* and *naive Bayes*. You do not need to know how they
# work. The researcher used naive Bayes.

# %%
census = datasets.census()
y_true = census.validation.y_true  # 1 for a high earner
bayes, logistic = census.validation.models["naive Bayes"], census.validation.models["logistic"]

print(f"AUC of guessing     {0.5:.2f}")
print(f"AUC of naive Bayes  {ml.roc_auc(y_true, bayes):.2f}")
print(f"AUC of logistic     {ml.roc_auc(y_true, logistic):.2f}")

# %%
ex.high_earners_above_ninety.ask()

# %%
picked = bayes > 0.9  # True or False for each person. bayes[picked] keeps the True ones
print(f"{sum(picked):,} people were picked. Their mean score is {bayes[picked].mean():.2f}.")
print(f"{sum(y_true[picked]):,} of them are high earners.")

# %%
ex.high_earners_above_ninety.reveal()

# %% [markdown]
# ### What “calibrated” means
#
# A score that is meant as a probability is a **forecast**. A weather forecaster says “a 70% chance of rain”, and
# the day is dry. Was she wrong? One day cannot tell you. So collect 100 days on which she said 70%. It should have
# rained on about 70 of them. Her forecasts are **calibrated** if this works for every number that she gives.
#
# A model seldom gives the same forecast twice, so we group forecasts that are close together. Each group is a
# **bin**. Here are ten invented days. A truth of 1 means rain.
#
# | Bin | Forecasts | Truth | Mean forecast | Share with rain |
# |:--|:--|:--|:--|:--|
# | 0 to 0.5 | 0.1, 0.1, 0.2, 0.3, 0.3 | 0, 0, 0, 1, 0 | 1.0/5 = 0.2 | 1/5 = 0.2 |
# | 0.5 to 1 | 0.7, 0.7, 0.8, 0.9, 0.9 | 0, 1, 0, 1, 1 | 4.0/5 = 0.8 | 3/5 = 0.6 |
#
# Draw one dot for each bin. Go **across** by the mean forecast, and **up** by the share that really were
# positive. This is a **reliability diagram**.

# %% tags=["folded"]
rained = [0, 0, 0, 1, 0, 0, 1, 0, 1, 1]
rain_forecasts = [0.1, 0.1, 0.2, 0.3, 0.3, 0.7, 0.7, 0.8, 0.9, 0.9]
plots.reliability(ml.reliability(rained, rain_forecasts, bins=2))

# %% [markdown]
# Calibrated forecasts have their dots near the diagonal, like the left dot. The right dot is under it: the
# forecasts said 0.8, but the share was only 0.6. They promised more rain than there was.
#
# One more rainy day would put that dot on the diagonal. So trust a dot only if its bin holds many items.

# %%
answer = 100 / 208  # blank
ex.reliability_dot_height.check(answer)

# %% [markdown]
# Here are our two models, in ten bins. A larger dot means more people.

# %%
ax = plots.reliability(ml.reliability(y_true, bayes), label="naive Bayes")
plots.reliability(ml.reliability(y_true, logistic), label="logistic", ax=ax)

# %%
ex.read_reliability_diagram.check(["too high", "too low"])

# %% [markdown] tags=["discussion"]
# The logistic regression is close to calibrated. The high forecasts of naive Bayes are too high, and its lowest
# are too low. Both are too close to certain, so we call it **overconfident**.

# %% [markdown] tags=["learned"]
# Forecasts are calibrated if they match how often things happen. A reliability diagram checks this.

# %% [markdown] tags=["unit"]
# ## Measure the error of forecasts
#
# Calibrated forecasts are not always useful. Of our 5,000 people, {{1,204 = sum(y_true)}} are high earners. That
# share, {{0.24 = y_true.mean()}}, is the **base rate**. Give it to everyone as their forecast. This is calibrated,
# but it tells you nothing about any one person. It is our do-nothing **baseline**.
#
# ### The Brier score
#
# We want forecasts near 1 for positives, and near 0 for negatives. So measure the **gap** between each forecast
# and the truth. Then **square** the gap: multiply it by itself.
#
# | Forecast | Truth | Gap | Gap squared |
# |--:|--:|--:|--:|
# | 0.8 | 1 | 0.2 | 0.2 × 0.2 = {{0.04 = ml.brier([1], [0.8])}} |
# | 0.3 | 0 | 0.3 | 0.3 × 0.3 = {{0.09 = ml.brier([0], [0.3])}} |
# | 0.9 | 0 | 0.9 | 0.9 × 0.9 = {{0.81 = ml.brier([0], [0.9])}} |
#
# The three squares add up to {{0.94 = 3 * ml.brier([1, 0, 0], [0.8, 0.3, 0.9])}}. Divide by 3, and their mean is
# {{0.313 = ml.brier([1, 0, 0], [0.8, 0.3, 0.9])}}. This is the **Brier score**. It measures error, so
# **lower is better**, and 0 is perfect.

# %%
answer = (0.1**2 + 0.6**2 + 0.7**2 + 0.2**2) / 4  # blank
ex.brier_by_hand.check(answer)

# %% [markdown]
# In Python, `for t, s in zip(y_true, scores)` gives each truth with its forecast, and `x ** 2` is the square of `x`.
# A square is never negative, so you can subtract in either order.


# %%
def brier(y_true, scores):
    squares = [(s - t) ** 2 for t, s in zip(y_true, scores)]  # solution
    return sum(squares) / len(squares)  # blank


ex.write_brier.check(brier)

# %% tags=["folded"]
baseline = np.full(len(y_true), y_true.mean())  # the same forecast for everyone
forecasts = {"always the base rate": baseline, "naive Bayes": bayes, "logistic": logistic}

# %% tags=["folded"]
drawn_brier = ex.write_brier.use(brier)
errors = {name: drawn_brier(y_true.tolist(), scores.tolist()) for name, scores in forecasts.items()}
charts.bars(errors, "Brier score (lower is better)")

# %% [markdown]
# On the census, naive Bayes is nearer to the baseline than to the logistic regression. Always report the baseline's
# Brier score too. When positives are rare, even the baseline has a Brier score near 0.
#
# ### Calibration is not ranking
#
# **Ranking** means giving positives higher scores than negatives, and AUC measures it. The baseline is calibrated,
# but cannot rank. Naive Bayes ranks well, but is not calibrated. A good Brier score needs both.
#
# If you will only check the highest scores, a good ranking is enough. To use scores as probabilities, you need
# calibration too.

# %%
answer = [0.8, 0.8, 0.9, 0.9]  # blank
ex.perfect_auc_poor_brier.check(answer)

# %% [markdown]
# ### Log loss
#
# In the Brier score, one forecast adds at most 1 to the total. **Log loss** punishes a forecast much more if it is
# nearly certain and wrong.
#
# 1. Find the chance that the forecast gave to what really happened. If the truth is 1, that is the forecast. If
#    the truth is 0, it is 1 minus the forecast.
# 2. `-math.log(chance)` turns that chance into a **penalty**. You do not need to know logarithms. A chance of 1 has no
#    penalty. A chance of 0.5 gets {{0.69 = -math.log(0.5)}}, and a chance of {{0.001}} gets {{6.9 = -math.log(0.001)}}.
# 3. Take the mean of the penalties.
#
# | Forecast | Truth | Chance given to what happened | Penalty |
# |--:|--:|--:|--:|
# | 0.8 | 1 | 0.8 | `-math.log(0.8)`, or {{0.223 = -math.log(0.8)}} |
# | 0.3 | 0 | 1 − 0.3 = 0.7 | `-math.log(0.7)`, or {{0.357 = -math.log(0.7)}} |
#
# The two penalties add up to {{0.58 = 2 * ml.log_loss([1, 0], [0.8, 0.3])}}. Divide by 2, and the log loss is
# {{0.29 = ml.log_loss([1, 0], [0.8, 0.3])}}. Again, lower is better.

# %%
answer = (-math.log(0.6) - math.log(1 - 0.9)) / 2  # blank
ex.log_loss_by_hand.check(answer)

# %% [markdown]
# Here are all three metrics on the census.


# %% tags=["folded"]
def compare(y_true, forecasts):
    print(f"{'':22}  AUC   Brier  log loss")
    for name, scores in forecasts.items():
        auc, loss = ml.roc_auc(y_true, scores), ml.log_loss(y_true, scores)
        print(f"{name:22}{auc:5.3f}{ml.brier(y_true, scores):8.3f}{loss:10.3f}")


compare(y_true, forecasts)

# %% [markdown]
# By log loss, naive Bayes is *worse* than the baseline: {{0.63 = ml.log_loss(y_true, bayes)}} against
# {{0.55 = ml.log_loss(y_true, baseline)}}. Many of its forecasts are nearly certain and wrong.

# %% [markdown] tags=["learned"]
# The Brier score (`ml.brier`) and log loss (`ml.log_loss`) measure the error of forecasts. Compare each with
# always forecasting the base rate.

# %% [markdown] tags=["unit"]
# ## Repair the forecasts
#
# Naive Bayes ranks people well, but its forecasts are poor. You do not have to train a new model. You can pass each
# forecast through a formula that corrects it. This is **recalibrating**. Our formula has two settings.
#
# - A **slope** below 1 moves the forecasts towards the middle. A slope above 1 moves them towards 0 and 1.
# - The **shift** moves them all up, or all down if it is negative. The sliders below do the calculation.
#
# | Slope | Shift | 0.1 becomes | 0.5 becomes | 0.9 becomes |
# |--:|--:|--:|--:|--:|
# | 1 | 0 | 0.1 | 0.5 | 0.9 |
# | 0.5 | 0 | {{0.25}} | 0.5 | {{0.75}} |
# | 1 | −0.8 | {{0.05}} | {{0.31}} | {{0.80}} |

# %%
ex.what_recalibrating_changes.ask()

# %% [markdown]
# This is naive Bayes on the validation half. Move one slider at a time, and watch the dots and the three bars.

# %% tags=["folded"]
repair = CalibrationExplorer(y_true, bayes, goal=ex.recalibrate_naive_bayes)
repair

# %%
repair.slope, repair.shift = 0.3, -1.0  # solution
answer = repair  # blank
ex.recalibrate_naive_bayes.check(answer)

# %%
ex.what_recalibrating_changes.reveal()

# %% [markdown]
# ### Test the repair
#
# Choosing a slope and a shift is a small piece of training, and a model can look too good on the data that trained
# it. So we now try *your* two settings on the test half. `recalibrate` is the sliders' formula, and `compare`
# prints the results. <<If you move the sliders later, run this section's cells again. ||>>


# %% tags=["folded"]
def recalibrate(scores, slope, shift):
    scores = np.clip(scores, 1e-12, 1 - 1e-12)  # exactly 0 or 1 cannot be repaired
    odds = scores / (1 - scores)
    new_odds = odds**slope * math.exp(shift)
    return new_odds / (1 + new_odds)


test = census.test
test_bayes = test.models["naive Bayes"]

# %%
repaired = recalibrate(test_bayes, repair.slope, repair.shift)

on_test = {"always the base rate": baseline, "naive Bayes": test_bayes, "repaired": repaired}
compare(test.y_true, on_test)

# %% tags=["folded"]
before, after = ml.reliability(test.y_true, test_bayes), ml.reliability(test.y_true, repaired)
charts.plot(
    "Forecast probability",
    "Share that were positive",
    dots={
        "naive Bayes": (before.forecast, before.observed),
        "repaired": (after.forecast, after.observed),
    },
    dashed={"calibrated": ([0, 1], [0, 1])},
)

# %% [markdown]
# With settings that meet the goal, log loss falls here too: from {{0.65 = ml.log_loss(test.y_true, test_bayes)}} to
# about {{0.35}}, well below the baseline's {{0.55 = ml.log_loss(test.y_true, baseline)}}.

# %% [markdown] tags=["discussion"]
# A slope of 0.3 and a shift of −1 give a log loss of {{0.343 = ml.log_loss(test.y_true, repaired)}}. Then only
# {{119 = sum(repaired > 0.9)}} people get a forecast above 0.9, and {{115 = sum(test.y_true[repaired > 0.9])}} of
# them are high earners. About these people, the researcher is right.

# %%
ex.report_after_recalibrating.check("The result on the other half, as it is")

# %% [markdown]
# ### In scikit-learn
#
# `CalibratedClassifierCV` finds a repair for you. With `method="sigmoid"`, called **Platt scaling**, it fits a formula
# like ours, but not the same. With `method="isotonic"` it can fit more shapes, but needs more data. Test the result, as
# we did: a repair fitted on few people can make good forecasts worse.
#
# These functions check the logistic regression. `calibration_curve` gives the dots, with “up” before “across”.

# %%
from sklearn import metrics
from sklearn.calibration import calibration_curve

up, across = calibration_curve(y_true, logistic, n_bins=10, strategy="uniform")
print(f"highest dot  across {across[-1]:.2f}, up {up[-1]:.2f}")
print(f"Brier score  {metrics.brier_score_loss(y_true, logistic):.3f}")
print(f"log loss     {metrics.log_loss(y_true, logistic):.3f}")

# %% [markdown] tags=["learned"]
# Recalibrating corrects forecasts without a new model. If the people or the base rate change, check the
# calibration again.

# %% [markdown] tags=["unit"]
# ## Going further
#
# ### Certain, and wrong
#
# The penalty in log loss has no upper limit. If a forecast of exactly 0 or 1 is wrong, its penalty is infinite.
# `ml.log_loss` keeps that. scikit-learn first moves 0 and 1 inwards by a tiny amount, which is called **clipping**.
# The penalty is then about {{36 = metrics.log_loss([1, 0], [0.0, 1.0])}}.
#
# Say that 9 people have a log loss of 0.5, and one more gets a penalty of 7. The total is 9 × 0.5 + 7 = 11.5, so the
# log loss of all 10 is 11.5/10 = {{1.15 = 11.5 / 10}}.

# %%
ex.certain_and_wrong.check(["infinity", "about 0.34"])

# %% [markdown]
# ### What the sliders do
#
# The sliders work on a forecast's *odds*: the chance of yes, divided by the chance of no. The
# [primer](primer.ipynb) and [lesson 15](15_rare_positives.ipynb) teach odds. The slope is a power, and the shift
# multiplies. Take a forecast of 0.9, a slope of 0.5 and a shift of −0.7.
#
# 1. The odds are 0.9/0.1 = 9.
# 2. The slope gives `9 ** 0.5`, the square root of 9, which is 3.
# 3. The shift multiplies by `math.exp(-0.7)`, about {{0.5 = math.exp(-0.7)}}. That gives 3 × 0.5 = 1.5.
# 4. To go back to a forecast, divide the odds by 1 plus the odds: 1.5 / (1 + 1.5) = 0.6.

# %%
answer = 3 / (1 + 3)  # blank
ex.repair_by_hand.check(answer)

# %% [markdown] tags=["learned"]
# One certain and wrong forecast can spoil log loss. A repair applies the slope to the odds, and then the shift.

# %% [markdown] tags=["own-words"]
# A bank's model has an AUC of {{0.92}}. It gives 200 loans a score of about 0.8 for “not repaid”. A manager says:
# “The model is very good, so about 160 of these loans will not be repaid.” What do you tell her, and what would you
# check?

# %% [markdown] tags=["model-answer"]
# The AUC says that the model ranks loans well. It does not say that 0.8 means an 80% chance. I would take past loans
# that the model was not trained on, and see what share of those near 0.8 were not repaid. If that is far from 80%, I
# would recalibrate, and check the repair on other loans.

# %% [markdown]
# **Next:** [[next]]
#
# *The people are a sample of Adult, by B. Becker and R. Kohavi (1996), in the UCI Machine Learning
# Repository, under CC BY 4.0. Its incomes and pay gaps are those of 1994, and its label records income,
# not merit. The researcher is invented, and the models are ours.*

# %% tags=["claims"]
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV

assert (len(census), len(y_true)) == (10_000, 5_000)
assert (sum(picked), sum(y_true[picked]), round(bayes[picked].mean(), 2)) == (1137, 742, 0.98)
days = ml.reliability(rained, rain_forecasts, bins=2)
assert np.allclose([days.forecast, days.observed], [[0.2, 0.8], [0.2, 0.6]])
bins = ml.reliability(y_true, bayes)
assert (bins.size[8], round(bins.forecast[8], 2), bins.observed[8]) == (208, 0.85, 100 / 208)
assert (round(bins.forecast[7], 2), round(bins.observed[7], 2)) == (0.75, 0.36)
assert (round(bins.forecast[1], 2), round(bins.observed[1], 2)) == (0.14, 0.25)
assert bins.observed[0] > bins.forecast[0]
near = ml.reliability(y_true, logistic)
assert abs(near.forecast - near.observed).max() < 0.06
assert np.allclose([up, across], [near.observed, near.forecast])
assert sum((bayes > 0.99) & (y_true == 0)) > 100
nothing, middling, best = errors.values()
assert nothing - middling < middling - best
assert ml.brier([1] + [0] * 99, [0.01] * 100) < 0.01

three = np.array([0.1, 0.5, 0.9])
assert recalibrate(three, 0.5, 0).round(2).tolist() == [0.25, 0.5, 0.75]
assert recalibrate(three, 1, -0.8).round(2).tolist() == [0.05, 0.31, 0.8]
assert round(recalibrate(0.9, 0.5, -0.7), 2) == 0.6
assert np.allclose(repair.scores, recalibrate(bayes, 0.3, -1.0))
assert round(ml.log_loss(y_true, repair.scores), 3) == 0.335
assert ml.brier(y_true, repair.scores) < ml.brier(y_true, bayes)
assert ml.roc_auc(y_true, repair.scores) == ml.roc_auc(y_true, bayes)
assert round(ml.roc_auc(y_true, bayes), 2) == 0.89

settings = [(slope / 20, shift / 5) for slope in range(1, 25) for shift in range(-10, 11)]
meeting = [one for one in settings if ml.log_loss(y_true, recalibrate(bayes, *one)) < 0.35]
assert len(meeting) > 10
for one in meeting:
    assert abs(ml.log_loss(test.y_true, recalibrate(test_bayes, *one)) - 0.35) < 0.02

one_certain = [1] * 1000, [math.exp(-0.3)] * 999 + [0]
assert round(metrics.log_loss(*one_certain, labels=[0, 1]), 2) == 0.34
assert ml.log_loss(*one_certain) == math.inf

test_logistic, needless = test.models["logistic"], []
for rows in np.arange(1000).reshape(10, 100):
    one = min(settings, key=lambda s: ml.log_loss(y_true[rows], recalibrate(logistic[rows], *s)))
    needless.append(ml.log_loss(test.y_true, recalibrate(test_logistic, *one)))
assert np.mean(needless) > ml.log_loss(test.y_true, test_logistic) + 0.002


class GivenForecasts(ClassifierMixin, BaseEstimator):
    """Like naive Bayes, it has only `predict_proba`, so the sigmoid never sees the odds."""

    def fit(self, X, y):
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X):
        return np.hstack([1 - X, X])

    def predict(self, X):
        return ml.predict(X[:, 0], 0.5)


platt = CalibratedClassifierCV(GivenForecasts(), method="sigmoid", ensemble=False)
by_platt = platt.fit(bayes[:, None], y_true).predict_proba(test_bayes[:, None])[:, 1]
assert (round(ml.log_loss(test.y_true, by_platt), 2), round(by_platt.max(), 2)) == (0.38, 0.66)
