# %% [markdown]
# # 08 · Calibration
#
# A model reads a person's census record, and gives the chance that the person has a high income. The model
# has a high AUC. A researcher picks everyone who got a score above 0.9. She writes: “At least nine in ten of
# these people have a high income.”
#
# How would you check what she wrote?
#
# **By the end you will be able to:**
#
# - check whether a model's scores can be read as probabilities;
# - measure how good the probabilities are, with the Brier score and log loss;
# - explain the difference between a good ranking and good probabilities;
# - repair a model's probabilities, and test the repair.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import math

import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import calibration as ex
from metricslab.explorers import CalibrationExplorer, charts

# %%
ex.warm_up_halved_scores.check("0.9")

# %% [markdown]
# ## The people and the models
#
# We have 10,000 people from United States census data of 1994. A **high earner** had an income of over
# 50,000 dollars a year. High earners are the positive class.
#
# Two models were trained on other people: a logistic regression, and a model called *naive Bayes*. You do not
# need to know how they work. The researcher used naive Bayes.
#
# The people are split into two halves. We will explore and make choices on the **validation half**. We put
# the **test half** aside until the end.

# %%
census = datasets.census()
validation = census.validation
y_true = validation.y_true
bayes, logistic = validation.models["naive Bayes"], validation.models["logistic"]

print(f"{sum(y_true):,} of the {len(y_true):,} people in the validation half are high earners")
print(f"AUC of naive Bayes  {ml.roc_auc(y_true, bayes):.2f}")
print(f"AUC of logistic     {ml.roc_auc(y_true, logistic):.2f}")

# %% [markdown]
# Guessing has an AUC of 0.5, so both models rank people well.

# %%
ex.high_earners_above_ninety.ask()

# %% [markdown]
# Let us count. `bayes` and `y_true` are numpy **arrays**, which are like lists with one item for each person.
# `bayes > 0.9` gives `True` or `False` for each person. If you put that in square brackets after an array, it
# keeps the items marked `True`. The **mean** is the total divided by the number of items.

# %%
picked = bayes > 0.9
print(f"{sum(picked):,} people were picked. Their mean score is {bayes[picked].mean():.2f}.")
print(f"{sum(y_true[picked]):,} of them are high earners.")

# %%
ex.high_earners_above_ninety.reveal()

# %% [markdown]
# ## What “calibrated” means
#
# When a score is meant as a probability, we call it a **forecast**. A weather forecaster says “a 70% chance
# of rain”, and the day is dry. Was she wrong? One day cannot tell you. So collect 100 days on which she said
# 70%. It should have rained on about 70 of them.
#
# Her forecasts are **calibrated** if this is true for every number that she gives. It rains on about 10% of
# the days when she says 10%, on about 40% of the days when she says 40%, and so on.
#
# A model seldom gives exactly the same forecast twice. So we group forecasts that are close together. Each
# group is called a **bin**. Here are ten invented days, in two bins. A truth of 1 means that it rained.
#
# | Bin | Forecasts | Truth | Mean forecast | Share of days with rain |
# |:--|:--|:--|:--|:--|
# | 0 to 0.5 | 0.1, 0.1, 0.2, 0.3, 0.3 | 0, 0, 0, 1, 0 | 1.0/5 = 0.2 | 1 of 5, or 0.2 |
# | 0.5 to 1 | 0.7, 0.7, 0.8, 0.9, 0.9 | 0, 1, 0, 1, 1 | 4.0/5 = 0.8 | 3 of 5, or 0.6 |
#
# In the first row, the five forecasts add up to 1.0, so their mean is 0.2. It rained on 1 of those 5 days.
#
# Draw one dot for each bin. Go **across** by the mean forecast, and **up** by the share that really were
# positive. Our dots are (0.2, 0.2) and (0.8, 0.6). This chart is a **reliability diagram**.

# %%
rained = [0, 0, 0, 1, 0, 0, 1, 0, 1, 1]
rain_forecasts = [0.1, 0.1, 0.2, 0.3, 0.3, 0.7, 0.7, 0.8, 0.9, 0.9]
plots.reliability(ml.reliability(rained, rain_forecasts, bins=2))
# %% [markdown]
# The left dot is on the dotted diagonal. The forecasts said 0.2, and the share was 0.2. Calibrated forecasts
# have all their dots near the diagonal.
#
# The right dot is under the diagonal. The forecasts said 0.8, but the share was only 0.6. They promised more
# rain than there was.
#
# Five days are too few to judge a forecaster: one more rainy day would put that dot on the diagonal. With real
# data, trust a dot only if its bin holds many items.

# %%
answer = 100 / 208  # blank
ex.reliability_dot_height.check(answer)

# %% [markdown]
# Now for the census. `ml.reliability` uses ten bins unless you ask for another number: 0 to 0.1, 0.1 to 0.2,
# and so on. A larger dot means more people.

# %%
ax = plots.reliability(ml.reliability(y_true, bayes), label="naive Bayes")
plots.reliability(ml.reliability(y_true, logistic), label="logistic", ax=ax)
# %%
ex.read_reliability_diagram.check(["too high", "too low"])

# %% [markdown] tags=["discussion"]
# The logistic regression stays near the diagonal, so it is close to calibrated.
#
# The high forecasts of naive Bayes are too high, and its lowest forecasts are too low. In both cases they are
# too close to being certain. Such a model is called **overconfident**. It puts
# {{79% = ((bayes <= 0.1) | picked).mean()}} of the people in the two end bins.

# %% [markdown]
# ## The Brier score
#
# Calibrated forecasts are not always useful. Of our 5,000 people, {{1,204 = sum(y_true)}} are high earners, so
# the base rate is {{0.24 = y_true.mean()}}. Give that same forecast to everyone. The diagram then has one dot,
# exactly on the diagonal. These forecasts are calibrated, but they tell you nothing about any one person.
# **Always forecasting the base rate** is this lesson's do-nothing baseline.
#
# We want forecasts that are near 1 for positives, and near 0 for negatives. So measure the **gap** between
# each forecast and the truth. Then **square** the gap, which means multiply it by itself.
#
# | Forecast | Truth | Gap | Gap squared |
# |--:|--:|--:|--:|
# | 0.8 | 1 | 0.2 | 0.2 × 0.2 = {{0.04 = ml.brier([1], [0.8])}} |
# | 0.3 | 0 | 0.3 | 0.3 × 0.3 = {{0.09 = ml.brier([0], [0.3])}} |
# | 0.9 | 0 | 0.9 | 0.9 × 0.9 = {{0.81 = ml.brier([0], [0.9])}} |
#
# The three squares add up to {{0.94 = 3 * ml.brier([1, 0, 0], [0.8, 0.3, 0.9])}}. Divide by 3, and their mean is
# {{0.313 = ml.brier([1, 0, 0], [0.8, 0.3, 0.9])}}. This mean is the **Brier score**. It measures error, so
# **lower is better**, and 0 is perfect.

# %%
answer = (0.1**2 + 0.6**2 + 0.7**2 + 0.2**2) / 4  # blank
ex.brier_by_hand.check(answer)

# %% [markdown]
# In Python, `x ** 2` is the square of `x`. A square is never negative: `3 ** 2` and `(-3) ** 2` are both 9. So
# when you work out a gap in code, you can subtract in either order.


# %%
def brier(y_true, scores):
    squares = [(s - t) ** 2 for t, s in zip(y_true, scores)]  # solution
    return sum(squares) / len(squares)  # blank


ex.write_brier.check(brier)

# %% [markdown]
# Your function works out the bars of this chart. (The library's function is `ml.brier`.) The mean of an array
# of 0s and 1s is the share of 1s, so `y_true.mean()` is the base rate.

# %%
baseline = np.full(len(y_true), y_true.mean())  # the same forecast for everyone
forecasts = {"always the base rate": baseline, "naive Bayes": bayes, "logistic": logistic}

# %%
drawn_brier = ex.write_brier.use(brier)
errors = {name: drawn_brier(y_true.tolist(), scores.tolist()) for name, scores in forecasts.items()}
charts.bars(errors, "Brier score (lower is better)")

# %% [markdown]
# The logistic regression gets {{0.101 = ml.brier(y_true, logistic)}}, and the baseline gets
# {{0.183 = ml.brier(y_true, baseline)}}. Naive Bayes gets {{0.158 = ml.brier(y_true, bayes)}}, which is nearer to
# the baseline than to the logistic regression.
#
# Always give the baseline beside a Brier score. If only 1 person in 100 is positive, doing nothing already gets
# about {{0.01 = ml.brier([1] + [0] * 99, [0.01] * 100)}}.
#
# ## Calibration is not ranking
#
# There are two separate questions to ask about a model.
#
# | | The question | How to check |
# |:--|:--|:--|
# | **Ranking** | Do positives get higher scores than negatives? | AUC, or average precision |
# | **Calibration** | Does a forecast of 70% come true 70% of the time? | a reliability diagram |
#
# The baseline is calibrated, but it cannot rank anyone. Naive Bayes ranks well, but it is not calibrated. A
# good Brier score needs both. If you will only check the highest scores, a good ranking is enough. If you will
# use the scores as probabilities, you need calibration too.

# %%
answer = [0.8, 0.8, 0.9, 0.9]  # blank
ex.perfect_auc_poor_brier.check(answer)

# %% [markdown]
# ## Log loss
#
# In the Brier score, one forecast can add at most 1 to the total. A wrong forecast of 99% and a wrong forecast
# of {{99.9999%}} add almost the same amount. **Log loss** is another measure of error. It gives a much larger
# penalty to a forecast that is nearly certain and wrong. It has three steps.
#
# **Step 1.** Find the chance that the forecast gave to what really happened. If the truth is 1, that is the
# forecast. If the truth is 0, it is 1 minus the forecast. For example, a 0.3 chance of rain is a 0.7 chance of
# no rain.
#
# **Step 2.** Turn that chance into a **penalty**, with `-math.log(chance)`. `log` is short for logarithm. You
# only need to know how the penalty behaves: it is 0 for a chance of 1, and it grows as the chance gets smaller.

# %%
print("chance given to what happened   penalty")
for chance in (0.99, 0.9, 0.5, 0.1, 0.01, 0.001):
    print(f"{chance:<30}{-math.log(chance):9.2f}")

# %% [markdown]
# **Step 3.** Take the mean of the penalties. Here are all three steps for two people.
#
# | Forecast | Truth | Chance given to what happened | Penalty |
# |--:|--:|--:|--:|
# | 0.8 | 1 | 0.8 | `-math.log(0.8)`, which is {{0.223 = -math.log(0.8)}} |
# | 0.3 | 0 | 1 − 0.3 = 0.7 | `-math.log(0.7)`, which is {{0.357 = -math.log(0.7)}} |
#
# The two penalties add up to {{0.58 = 2 * ml.log_loss([1, 0], [0.8, 0.3])}}. Divide by 2, and the log loss is
# {{0.29 = ml.log_loss([1, 0], [0.8, 0.3])}}. Again, lower is better.

# %%
answer = (-math.log(0.6) - math.log(1 - 0.9)) / 2  # blank
ex.log_loss_by_hand.check(answer)

# %% [markdown]
# The library's function is `ml.log_loss`. This table shows all three measures.


# %%
def compare(y_true, forecasts):
    print(f"{'':22}  AUC   Brier  log loss")
    for name, scores in forecasts.items():
        auc, loss = ml.roc_auc(y_true, scores), ml.log_loss(y_true, scores)
        print(f"{name:22}{auc:5.3f}{ml.brier(y_true, scores):8.3f}{loss:10.3f}")


compare(y_true, forecasts)

# %% [markdown]
# By log loss, naive Bayes is *worse* than doing nothing: {{0.63 = ml.log_loss(y_true, bayes)}} against
# {{0.55 = ml.log_loss(y_true, baseline)}}. Many of its forecasts are nearly certain and wrong, and those get large
# penalties.
#
# ## Repair the forecasts
#
# You do not have to train a new model. You can pass each forecast through a formula that corrects it. This is
# called **recalibrating**. Our formula has two settings.
#
# - The **slope** sets how extreme the forecasts are. A slope below 1 moves them away from 0 and 1, towards the
#   middle. A slope above 1 moves them towards 0 and 1.
# - The **shift** moves them all up, or all down if it is negative.
#
# | Slope | Shift | 0.1 becomes | 0.5 becomes | 0.9 becomes | What happened |
# |--:|--:|--:|--:|--:|:--|
# | 1 | 0 | 0.1 | 0.5 | 0.9 | nothing |
# | 0.5 | 0 | {{0.25}} | 0.5 | {{0.75}} | they are less extreme |
# | 1 | 0.8 | {{0.20}} | {{0.69}} | {{0.95}} | they are all higher |

# %%
ex.what_recalibrating_changes.ask()

# %% [markdown]
# This explorer shows naive Bayes on the validation half. Move one slider at a time, and watch the dots and the
# three bars.

# %%
repair = CalibrationExplorer(y_true, bayes, goal=ex.recalibrate_naive_bayes)
repair

# %%
repair.slope, repair.shift = 0.3, -1.0  # solution
answer = repair  # blank
ex.recalibrate_naive_bayes.check(answer)

# %%
ex.what_recalibrating_changes.reveal()

# %% [markdown] tags=["discussion"]
# A slope of 0.3 and a shift of −1 work well. They turn a forecast of 99% into about 59%.
#
# The sliders never change the order. If one person had a higher forecast than another before, she still has
# afterwards. AUC depends only on the order, so it cannot change. This repair improves the calibration, and it
# cannot improve the ranking.

# %% [markdown]
# ### Test the repair
#
# Choosing a slope and a shift is a small piece of training. Lesson 00 showed that a model can look too good on
# the data that trained it. That is why we put the test half aside.
#
# This function is the formula behind the sliders. You do not need to follow it now. “Going further” explains
# each line.


# %%
def recalibrate(scores, slope, shift):
    scores = np.clip(scores, 1e-12, 1 - 1e-12)  # exactly 0 or 1 cannot be repaired
    odds = scores / (1 - scores)
    new_odds = odds**slope * math.exp(shift)
    return new_odds / (1 + new_odds)


# %%
test = census.test
test_bayes = test.models["naive Bayes"]

# %% [markdown]
# The next cell takes *your* slope and shift from the sliders, and applies them to the test half. <<Once you have
# met the goal, run it again, and then the cell after it, which draws the result. ||>>
# Until you move the sliders, the repair changes nothing.

# %%
repaired = recalibrate(test_bayes, repair.slope, repair.shift)

on_test = {"always the base rate": baseline, "naive Bayes": test_bayes, "repaired": repaired}
compare(test.y_true, on_test)

# %%
before, after = ml.reliability(test.y_true, test_bayes), ml.reliability(test.y_true, repaired)
charts.plot(
    "Mean forecast",
    "Share that are positive",
    dots={
        "naive Bayes": (before.forecast, before.observed),
        "repaired": (after.forecast, after.observed),
    },
    dashed={"calibrated": ([0, 1], [0, 1])},
)

# %% [markdown]
# When you have met the goal, the dots lie much nearer to the diagonal here too, though a few may still be off. With the slope and shift in the discussion
# above, log loss falls from
# {{0.65 = ml.log_loss(test.y_true, test_bayes)}} to {{0.343 = ml.log_loss(test.y_true, repaired)}}, well below the
# baseline's {{0.55 = ml.log_loss(test.y_true, baseline)}}. With those settings, only {{119 = sum(repaired > 0.9)}} people get a
# forecast above 0.9, and {{115 = sum(test.y_true[repaired > 0.9])}} of them are high earners. About these people, the
# researcher's sentence is true. Other settings that meet the goal give a similar log loss, but the group above
# 0.9 can be very different.
#
# The repair fits people like these, in 1994. If the people or the base rate change, check the calibration again.

# %%
ex.report_after_recalibrating.check("The result on the other half, as it is")

# %% [markdown]
# ## In scikit-learn
#
# Here are its functions, used on the logistic regression. `calibration_curve` gives the dots of a reliability
# diagram. Take care: it returns the shares (up) before the mean forecasts (across).

# %%
from sklearn import metrics
from sklearn.calibration import calibration_curve

up, across = calibration_curve(y_true, logistic, n_bins=10)
print(f"highest bin  mean forecast {across[-1]:.2f}, share positive {up[-1]:.2f}")
print(f"Brier score  {metrics.brier_score_loss(y_true, logistic):.3f}")
print(f"log loss     {metrics.log_loss(y_true, logistic):.3f}")

# %% [markdown]
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### Why the gaps are squared
#
# Why not take the mean of the plain gaps? Take ten people who look the same to the model, so that they all get
# the same forecast. Seven of them are positive, so the calibrated forecast is 0.7.
#
# | Forecast | Gaps | Mean gap | Brier score |
# |:--|:--|--:|--:|
# | 0.7 | seven of 0.3, and three of 0.7 | 4.2/10 = {{0.42 = (7 * 0.3 + 3 * 0.7) / 10}} | 2.1/10 = {{0.21 = ml.brier([1] * 7 + [0] * 3, [0.7] * 10)}} |
# | 1 | seven of 0, and three of 1 | 3/10 = {{0.30 = (7 * 0 + 3 * 1) / 10}} | 3/10 = {{0.30 = ml.brier([1] * 7 + [0] * 3, [1.0] * 10)}} |
#
# The mean gap is lower for the forecast of 1, so it rewards a model that exaggerates. The Brier score is lower
# for 0.7. In fact, no other forecast has a lower Brier score than 0.7 here, and the same is true of log loss.
#
# ### Certain, and wrong
#
# Each time that the chance given to what happened gets ten times smaller, the penalty in log loss grows by
# {{2.3 = math.log(10)}}. There is no upper limit. A forecast of exactly 0 says “this is impossible”. If it then
# happens, the penalty is infinite: larger than any number. The same is true for a forecast of exactly 1 that
# fails.
#
# `ml.log_loss` keeps that penalty as it is. scikit-learn first **clips** the forecasts: it moves 0 and 1 inwards
# by a tiny amount. The penalty is then about {{36 = metrics.log_loss([1, 0], [0.0, 1.0])}}.
#
# How much does one large penalty change a mean? Suppose that 9 people have a log loss of 0.5, and one more person
# gets a penalty of 7.
#
# 1. The first 9 penalties add up to 9 × 0.5 = 4.5.
# 2. With the new penalty, the total is 4.5 + 7 = 11.5.
# 3. The log loss of all 10 people is 11.5/10 = {{1.15 = 11.5 / 10}}.

# %%
ex.certain_and_wrong.check(["infinity", "about 0.34"])

# %% [markdown] tags=["discussion"]
# Python prints infinity as `inf`. If you see a log loss of `inf`, look for forecasts of exactly 0 or 1. Someone
# may have rounded the forecasts, or passed decisions in place of them. When no forecast is at or extremely near 0
# or 1, the two libraries agree.

# %% [markdown]
# ### Odds
#
# To see what the sliders do, you need one new idea. A forecast compares “yes” with everyone. **Odds** compare
# “yes” with “no”.
#
# Take 10 people with a forecast of 0.9. We expect 9 to be yes and 1 to be no. The odds are 9/1, or 9.
#
# | Forecast | Yes, out of 10 | No, out of 10 | Odds |
# |--:|--:|--:|--:|
# | 0.2 | 2 | 8 | 2/8 = {{0.25 = 2 / 8}} |
# | 0.5 | 5 | 5 | 5/5 = 1 |
# | 0.8 | 8 | 2 | 8/2 = 4 |
# | 0.9 | 9 | 1 | 9/1 = 9 |

# %%
answer = 95 / 5  # blank
ex.odds_by_hand.check(answer)

# %% [markdown]
# You can also go back. Odds of 4 mean 4 yes for each 1 no. That is 4 yes among 5 people, so the forecast is 4/5,
# or 0.8.
#
# $$\text{odds} = \frac{\text{forecast}}{1 - \text{forecast}} \qquad \text{forecast} = \frac{\text{odds}}{1 + \text{odds}}$$
#
# Why use odds? If you double a forecast of 0.8 you get 1.6, which is not a probability. If you double its odds
# you get 8, which is a forecast of 8/9. However large the odds become, the forecast stays below 1.
#
# ### What the sliders do
#
# **The slope is a power.** The odds become `odds ** slope`. A slope of 2 squares the odds. A slope of 0.5 takes
# their square root: `9 ** 0.5` is 3, because 3 × 3 = 9. Any slope between 0 and 1 moves the odds towards 1, and so
# it moves the forecast towards 0.5.
#
# **The shift multiplies the odds.** `math.exp(shift)` turns the shift into the number to multiply by.
#
# | Shift | −0.7 | 0 | 0.7 | 1.8 |
# |:--|--:|--:|--:|--:|
# | The odds are multiplied by about | {{0.5 = math.exp(-0.7)}} | {{1 = math.exp(0)}} | {{2 = math.exp(0.7)}} | {{6 = math.exp(1.8)}} |
#
# Let us repair a forecast of 0.9, with a slope of 0.5 and a shift of −0.7.
#
# 1. Turn the forecast into odds: 0.9/0.1 = 9.
# 2. Apply the slope. The square root of 9 is 3.
# 3. Apply the shift, which multiplies by 0.5. That gives 3 × 0.5 = 1.5.
# 4. Turn the odds back into a forecast: 1.5 / (1 + 1.5) = 0.6.
#
# Look back at `recalibrate`. Step 1 would divide by 0 for a forecast of exactly 1, so it starts by clipping: `np.clip`
# keeps each forecast at least `1e-12` (a millionth of a millionth) away from 0 and 1. The next line is step 1, then come
# steps 2 and 3 in one line, and then step 4. If you give it an array, numpy does each step for every forecast.

# %%
print(f"{recalibrate(0.9, slope=0.5, shift=-0.7):.2f}")

# %%
answer = 3 / (1 + 3)  # blank
ex.repair_by_hand.check(answer)

# %% [markdown]
# ### Let the computer move the sliders
#
# A program can do what you did: try many settings, and keep the ones with the lowest log loss. Repairing forecasts
# with a slope and a shift that are found from data is a form of **Platt scaling**.
#
# One loop inside another tries every slope with every shift. `np.linspace(0.1, 1, 10)` gives 10 evenly spaced
# numbers from 0.1 to 1. `min` picks the entry whose first item, the log loss, is the lowest. We stop at a slope
# of 1 because the forecasts of naive Bayes are too extreme. Another model may need a larger slope.


# %%
def best_settings(y_true, scores):
    tried = []
    for slope in np.linspace(0.1, 1, 10):
        for shift in np.linspace(-2, 2, 11):
            loss = ml.log_loss(y_true, recalibrate(scores, slope, shift))
            tried.append((loss, slope, shift))
    loss, slope, shift = min(tried)
    return slope, shift


# %% [markdown]
# Now we can check that our one test was not luck, and see how many people a repair needs. The next function
# shuffles all 10,000 people. It chooses settings on the first few, and tests them on the last 5,000.
# `rng.permutation` gives the positions of the people in a random order, and `take` picks people by position.

# %%
rng = np.random.default_rng(0)


def try_a_repair(size):
    order = rng.permutation(len(census))
    choosing, testing = census.take(order[:size]), census.take(order[-5000:])
    slope, shift = best_settings(choosing.y_true, choosing.models["naive Bayes"])
    return [
        ml.log_loss(people.y_true, recalibrate(people.models["naive Bayes"], slope, shift))
        for people in (choosing, testing)
    ]


# %% [markdown]
# We repeat that 25 times for each size. Each result is a row with two log losses. `[:, 0]` picks the first column
# of those rows, and `[:, 1]` picks the second column.

# %%
print("people used to choose   mean log loss on them   mean on test people   worst on test people")
runs = {}
for size in (20, 100, 1000):
    runs[size] = np.array([try_a_repair(size) for _ in range(25)])
    on_them, on_others = runs[size][:, 0], runs[size][:, 1]
    print(f"{size:21}{on_them.mean():24.3f}{on_others.mean():22.3f}{on_others.max():23.3f}")

# %% [markdown]
# Compare these with the baseline, {{0.55 = ml.log_loss(census.y_true, [census.y_true.mean()] * len(census))}}, and
# with naive Bayes before the repair, {{0.64 = ml.log_loss(census.y_true, census.models["naive Bayes"])}}.
#
# - With 1,000 people, the repair works well every time. With 100, it works nearly as well.
# - With 20 people, the result is worse and it varies much more. In rare runs, such as our worst, it is worse than no repair.
# - With 20 people, the repair also looks far better on those people than it really is. Only the test people show this.
#
# Count the positives too: 100 of these people include about {{24 = 100 * census.y_true.mean()}}. With rarer positives, you
# need more people. And if the dots are already near the diagonal, a repair on few people can make the forecasts worse.
#
# ### scikit-learn's repairs
#
# For a model of your own, scikit-learn has `CalibratedClassifierCV`. Two of its methods are common.
#
# - `method="sigmoid"` is another form of Platt scaling. It also has two settings, but it is not our formula. For
#   naive Bayes it works on the forecasts themselves, and not on their odds. Fitted on our validation half, it gets a
#   log loss of {{0.38}} on the test half. Our slope and shift got {{0.343 = ml.log_loss(test.y_true, repaired)}}.
# - `method="isotonic"` learns a table of corrections that never reverses the order of two forecasts. It can fit more
#   shapes, so it needs more data. It can also give forecasts of exactly 0 or 1. On our test half, it gives exactly 1
#   to four people who are not high earners.
#
# Whichever repair you use, draw a reliability diagram afterwards, on people who were not used to fit it.
#
# ## Summary
#
# - Forecasts are **calibrated** if things that get a forecast of 70% happen about 70% of the time, and likewise for
#   every other forecast.
# - A **reliability diagram** checks this, with one dot for each bin.
# - Calibration is not ranking. A model can be good at one and bad at the other.
# - The **Brier score** and **log loss** measure the error of forecasts, so lower is better. The baseline is to always
#   forecast the base rate.
# - **Recalibrating** corrects the forecasts without training a new model.

# %% [markdown] tags=["own-words"]
# A bank's model has an AUC of {{0.92}}. It gives 200 loans a score of about 0.8, where the positive class is “not
# repaid”. A manager says: “The model is very good, so about 160 of these loans will not be repaid.” What do you tell
# her, and what would you check?

# %% [markdown] tags=["model-answer"]
# The AUC says that the model ranks loans well. It does not say that a score of 0.8 means an 80% chance. I would draw a
# reliability diagram from past loans that the model was not trained on, and see what share of those near 0.8 were not
# repaid. If that is far from 80%, I would recalibrate, and check the repair on other loans.

# %% [markdown]
# **Next:** [[next]], where calibrated forecasts tell you which threshold to use.
#
# *The people are a sample of Adult, by B. Becker and R. Kohavi (1996), in the UCI Machine Learning
# Repository, under CC BY 4.0. Its incomes and pay gaps are those of 1994, and its label records income,
# not merit. The researcher is invented, and the models are ours.*

# %% tags=["claims"]
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.naive_bayes import GaussianNB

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

three = np.array([0.1, 0.5, 0.9])
assert recalibrate(three, 0.5, 0).round(2).tolist() == [0.25, 0.5, 0.75]
assert recalibrate(three, 1, 0.8).round(2).tolist() == [0.2, 0.69, 0.95]
assert round(recalibrate(0.99, 0.3, -1), 2) == 0.59
assert math.isfinite(ml.log_loss([1, 0], recalibrate(np.array([0.0, 1.0]), 0.3, -1)))
assert np.allclose(repair.scores, recalibrate(bayes, 0.3, -1.0))
assert round(ml.log_loss(y_true, repair.scores), 3) == 0.335
assert ml.brier(y_true, repair.scores) < ml.brier(y_true, bayes)
assert ml.roc_auc(y_true, repair.scores) == ml.roc_auc(y_true, bayes)
assert round(ml.roc_auc(y_true, bayes), 2) == 0.89
after = ml.reliability(test.y_true, repaired)
assert abs(after.forecast - after.observed).max() < 0.06

seven_in_ten, tries = np.array([1] * 7 + [0] * 3), np.arange(101) / 100
for measure in (ml.brier, ml.log_loss):
    assert min(tries, key=lambda p: measure(seven_in_ten, [p] * 10)) == 0.7
assert all(ml.log_loss(y_true, recalibrate(bayes, slope, 0)) > 0.35 for slope in tries)
one_certain = [1] * 1000, [math.exp(-0.3)] * 999 + [0]
assert round(metrics.log_loss(*one_certain, labels=[0, 1]), 2) == 0.34
assert ml.log_loss(*one_certain) == math.inf
assert math.isclose(ml.log_loss(y_true, logistic), metrics.log_loss(y_true, logistic))

few, some, many = (runs[size][:, 1] for size in (20, 100, 1000))
assert many.max() < 0.36
assert few.max() > ml.log_loss(census.y_true, census.models["naive Bayes"])
assert some.mean() < many.mean() + 0.02 < few.mean()
assert few.std() > 2 * some.std()
assert runs[20][:, 0].mean() < few.mean() - 0.05


class Given(ClassifierMixin, BaseEstimator):
    """Hands back the forecasts in X. Like naive Bayes, it has no decision_function."""

    def fit(self, X, y):
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, X):
        return np.hstack([1 - X, X])

    def predict(self, X):
        return ml.predict(X, 0.5)


def by_scikit_learn(method, rows=slice(None)):
    model = FrozenEstimator(Given().fit(bayes[:, None], y_true))
    fitted = CalibratedClassifierCV(model, method=method).fit(bayes[rows, None], y_true[rows])
    return fitted.predict_proba(test_bayes[:, None])[:, 1]


assert not hasattr(GaussianNB, "decision_function")
assert round(ml.log_loss(test.y_true, by_scikit_learn("sigmoid")), 2) == 0.38
assert sum((by_scikit_learn("isotonic") == 1) & (test.y_true == 0)) == 4
extra_error, needless = [], []
test_logistic = test.models["logistic"]
for rows in rng.permutation(len(y_true))[:1000].reshape(10, 100):
    two_settings = recalibrate(test_bayes, *best_settings(y_true[rows], bayes[rows]))
    table = by_scikit_learn("isotonic", rows)
    extra_error.append(ml.brier(test.y_true, table) - ml.brier(test.y_true, two_settings))
    needless.append(recalibrate(test_logistic, *best_settings(y_true[rows], logistic[rows])))
assert np.mean(extra_error) > 0
unrepaired = ml.log_loss(test.y_true, test_logistic)
assert np.mean([ml.log_loss(test.y_true, scores) for scores in needless]) > unrepaired + 0.002
