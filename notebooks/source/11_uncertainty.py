# %% [markdown]
# # 11 · Uncertainty
#
# Your report on the 20 people says “precision {{0.667}}”. The prosecutor reads it and asks: “So on the
# next thousand people, two flags in three will be right?”
#
# You tested just nine flags. Had one of them gone the other way, you would have written
# {{0.556 = 5 / 9}} or {{0.778 = 7 / 9}}. How much of your number is the model, and how much is luck?
#
# **In this lesson** you will put an interval round a metric, say exactly what it means, and work out
# how large a test set needs to be. *About 45 minutes.*

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import uncertainty as ex
from metricslab.explorers import SamplingExplorer

# %%
answer = 12 + 3  # blank
ex.warm_up_recall_group.check(answer)

# %% [markdown]
# ## Same model, different people
#
# To see luck at work, we need more people than we would normally have. Here are all
# {{10,000 = len(datasets.census())}} from the census data of lesson 08, and a model that flags those it takes
# for high earners. Pretend that they are everyone it will ever meet: the **population**.

# %%
census = datasets.census()
population = ml.count_outcomes(census.y_true, census.y_pred)
population

# %% [markdown]
# Of its {{1,946 = population.flagged}} flags, {{1,421 = population.tp}} are right. So its **true
# precision** is {{0.73 = ml.precision(population)}}, against
# {{0.24 = population.positives / population.total}} for flagging everybody.
#
# In real life you never see that number. You see one test set. Here are five, of 100 people each.

# %%
for start in range(0, 500, 100):
    rows = slice(start, start + 100)
    c = ml.count_outcomes(census.y_true[rows], census.y_pred[rows])
    print(f"{c.tp:2} of {c.flagged} flags are right: precision {ml.precision(c):.2f}")

# %% [markdown]
# Five honest testers would report anything from {{0.53 = 9 / 17}} to {{0.82 = 14 / 17}}, for the very
# same model. Nobody made a mistake. They only drew different people.
#
# ## A range in place of a number
#
# Back to the 20 people, and their 6 right flags out of 9. We cannot know the true precision, but we can
# try out candidates. Suppose it were 0.2. How often would nine flags include six or more right ones?
#
# Let the computer play it out. `rng` is a source of random numbers, and its seed, 0, makes them the same
# on every run. `rng.binomial(9, truth, 100_000)` makes up 100,000 test sets of nine flags, and counts the
# right flags in each.

# %%
rng = np.random.default_rng(0)
for truth in (0.2, 0.4, 0.6):
    right = rng.binomial(9, truth, 100_000)
    print(f"true precision {truth}: six or more right in {np.mean(right >= 6):.1%} of test sets")

# %% [markdown]
# A true precision of 0.2 would hardly ever do so well, so we can set it aside. But 0.4 does it one time
# in ten, which is no great surprise. In the same way, a very high precision would hardly ever do so
# *badly*.
#
# The candidates that survive make a range, called a **confidence interval**. By custom, “hardly ever”
# means the most extreme 5% of results, high and low together, which makes it a **95%** interval. For a
# share, `k` out of `n`, a formula called the **Wilson interval** finds it approximately, with no simulation.

# %%
low, high = ml.wilson_interval(6, 9)
print(f"{low:.2f} to {high:.2f}")

# %% [markdown]
# So the honest answer to the prosecutor is “anything from {{0.35 = low}} to {{0.88 = high}} fits the
# evidence”. That includes {{0.4 = 8 / 20}}, the precision of flagging everybody. Nine flags tell us very little.
#
# The same function serves accuracy, recall, specificity and every other share. Give it the top and the
# bottom of that metric's own fraction.

# %%
answer = ml.wilson_interval(6, 8)[0]  # blank
ex.poi_recall_lower_end.check(answer)

# %% [markdown]
# ## Watch it work
#
# To see what the 95% buys you, go back to the census, where we know the
# truth. The explorer draws many test sets, and works out an interval from each.
#
# **Predict first.** As the test sets grow, will the intervals get narrower? Will more of them hold the
# true value?

# %%
my_guess = "narrower, and more of them hold it"  # blank

# %% [markdown]
# Each dot is one test set's result, and the line through it is its interval. A dot is hollow when its interval
# misses the true value. Press **Draw again** a few times, and count the hollow ones. Then change the size.

# %%
sampler = SamplingExplorer(
    census.y_true,
    census.y_pred,
    size=100,
    goal=ex.census_size_for_precision,
)
sampler

# %%
answer = 2000  # blank
ex.census_size_for_precision.check(answer)

# %% [markdown]
# The intervals narrow, but at every size about 1 in 20 still misses. More data buys a sharper
# statement, with the same chance of being wrong.
#
# ## What the 95% means
#
# The true value stays where it is. It is the interval that jumps about, and the recipe is built so that
# **it lands on the truth for about 95% of the test sets that you might draw**. You draw one. Its interval
# holds the truth or it does not, and nothing in the data says which.
#
# So the 95% is the recipe's record. It is not the probability that the truth lies between your two
# particular numbers, and it is not a forecast of where the next test set's result will fall.
#
# An interval also allows for only one kind of trouble: the luck of the draw. It assumes that:
#
# - **The test set is a random draw from the people you care about.** An interval from 1994 is about 1994.
# - **The items are independent**, so that each is fresh evidence. A hundred scans of five patients are
#   not a hundred patients.
# - **The labels are right, and the test set played no part in training or tuning.**
#
# Break one of these, and a large test set can give you a narrow interval round the wrong number.

# %%
ex.what_an_interval_means.check(
    "Intervals made in this way hold the true recall for about 95% of test sets"
)

# %% [markdown]
# ## How large a test set?
#
# Half of an interval's width is its **margin**. Here is the margin for a share of one half, where it is
# largest.

# %%
for n in (100, 400, 1600, 6400):
    low, high = ml.wilson_interval(n // 2, n)
    print(f"n = {n:4}   margin {(high - low) / 2:.3f}   1 / √n = {1 / n**0.5:.3f}")

# %% [markdown]
# **To halve the margin takes four times the data.** The last column is a rule of thumb worth keeping:
#
# $$\text{margin} \approx \frac{1}{\sqrt{n}} \qquad \text{so} \qquad n \approx \frac{1}{\text{margin}^2}$$
#
# It errs on the safe side, and more so for shares near 0 or 1. The catch is that $n$ is the bottom of the
# metric's own fraction. A margin of 0.1 on accuracy takes 100 people. On precision it takes 100 *flags*,
# and if one person in five is flagged, that means 500 people.

# %%
answer = 1 / 0.05**2 / 0.02  # blank
ex.fraud_test_set_size.check(answer)

# %% [markdown]
# ## The bootstrap
#
# F1 is not a plain “`k` out of `n`”, and nor is MCC or a cost. We would like to do what the explorer did,
# and draw many test sets from the population. But we have only one.
#
# The **bootstrap** lets that one stand in for the population. Pick a person from it at random, put them
# back, and repeat until you have a new test set of the same size. Here are the row numbers of one such
# **redraw** of the 20 people.

# %%
rng = np.random.default_rng(0)
print(np.sort(rng.integers(0, 20, size=20)))

# %% [markdown]
# Some people come up twice or more, and some not at all. That is what makes each redraw a little
# different.
#
# Now do it in earnest, with a test set of 500 people from the census. Indexing an array with an array of
# row numbers, as in `y_true[rows]`, picks out those rows, repeats and all.

# %%
y_true, y_pred, scores = census.y_true[:500], census.y_pred[:500], census.scores[:500]

values = []
for _ in range(2000):
    rows = rng.integers(0, 500, size=500)
    values.append(ml.f1(y_true[rows], y_pred[rows]))

# %% [markdown]
# We have 2,000 values of F1, and the interval is their middle 95%. `np.quantile` finds the cuts: give it
# a share, and it returns the value that has that share of the list below it.

# %%
low, high = np.quantile(values, [0.025, 0.975])
print(f"F1 {ml.f1(y_true, y_pred):.2f}, interval {low:.2f} to {high:.2f}")

# %% [markdown]
# The interval holds the population's true F1, {{0.65 = ml.f1(population)}}. It is also well clear of the
# {{0.37 = ml.f1(y_true, [1] * 500)}} that flagging everybody gets on these people.


# %%
def middle(values, level):
    tail = (1 - level) / 2  # solution
    return np.quantile(values, [tail, 1 - tail])  # blank


ex.write_bootstrap_middle.check(middle)

# %% [markdown]
# A colleague has written a shorter bootstrap, using `rng.choice` to pick 500 entries of an array at
# random. Its result is odd.

# %%
her_values = [ml.f1(rng.choice(y_true, 500), rng.choice(y_pred, 500)) for _ in range(1000)]
print(np.quantile(her_values, [0.025, 0.975]).round(2))

# %%
ex.bootstrap_pairing_bug.check("The truths and the predictions are drawn separately")

# %% [markdown]
# The library's `ml.bootstrap_interval` works for any function of the counts. AUC needs the scores,
# and has a formula of its own, **DeLong's interval**, in `ml.auc_interval`. Here are all three methods on
# our 500 people.

# %%
counts = ml.count_outcomes(y_true, y_pred)
estimates = {
    "recall (Wilson)": (ml.recall(counts), *ml.wilson_interval(counts.tp, counts.positives)),
    "F1 (bootstrap)": (ml.f1(counts), *ml.bootstrap_interval(ml.f1, counts)),
    "AUC (DeLong)": (ml.roc_auc(y_true, scores), *ml.auc_interval(y_true, scores)),
}
plots.intervals(estimates, by="Metric")
# %% [markdown]
# One test set, and three different widths. Recall's is the widest: it is a share near one half, of just
# {{115 = counts.positives}} high earners. The whole of AUC's lies far above the 0.5 of chance.
#
# ## When 95% is not 95%
#
# The bootstrap seems to give something for nothing. But it knows only what is in your test set, and a
# small test set can leave things out.

# %%
answer = ml.Counts(tp=5, fp=0, fn=3, tn=12)  # blank
ex.bootstrap_false_certainty.check(answer)

# %% [markdown]
# How often does that sort of thing happen? We need not take any method's 95% on trust. Draw 1,000 test sets from the census, and count how often
# each interval holds the true value. That share is the method's **coverage**. (A test set too small to
# give an interval at all is left out.)

# %%
true_precision, true_auc = ml.precision(population), ml.roc_auc(census.y_true, census.scores)


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals if not np.isnan(low)])


rng = np.random.default_rng(0)
covered = {}
print("people   Wilson, precision   bootstrap, precision   DeLong, AUC")
for size in (30, 100, 1000):
    wilson, bootstrap, delong = [], [], []
    for _ in range(1000):
        rows = rng.integers(0, len(census), size=size)
        c = ml.count_outcomes(census.y_true[rows], census.y_pred[rows])
        wilson.append(ml.wilson_interval(c.tp, c.flagged))
        bootstrap.append(ml.bootstrap_interval(ml.precision, c, draws=500))
        delong.append(ml.auc_interval(census.y_true[rows], census.scores[rows]))
    covered[size] = (
        coverage(wilson, true_precision),
        coverage(bootstrap, true_precision),
        coverage(delong, true_auc),
    )
    print("{:6}   {:17.0%}   {:20.0%}   {:11.0%}".format(size, *covered[size]))

# %% [markdown]
# With 1,000 people, all three are close to 95%. With 30, Wilson still is, but the bootstrap covers only
# {{77% = covered[30][1]}} and DeLong {{83% = covered[30][2]}}. **On small samples, both can cover much less
# than the 95% on the label**, just when you need an interval most.
#
# You have already met a case that breaks the bootstrap. In lesson 03, the faces model said “Chavez” 10
# times, and was right all 10.

# %%
chavez = datasets.faces().one_vs_rest("Chavez")
print("bootstrap {:.2f} to {:.2f}".format(*ml.bootstrap_interval(ml.precision, chavez)))
print("Wilson    {:.2f} to {:.2f}".format(*ml.wilson_interval(chavez.tp, chavez.flagged)))

# %% [markdown]
# With no false alarm to draw, every redraw is perfect, and the bootstrap announces certainty. Yet a model
# with a true precision of 0.8 would get 10 out of 10 in {{11% = 0.8**10}} of test sets. Wilson allows for
# that.

# %%
answer = 35  # blank
ex.perfect_run_needed.check(answer)

# %% [markdown]
# So use Wilson for any share. Use the other two when you must, and when a class has only a few dozen
# members or fewer, take it that the truth may lie further out than they say.
#
# For that reason, `ml.report` in lesson 14 does not bootstrap F1. It finds Wilson's interval for a related share,
# TP out of TP + FP + FN, and converts that to F1. So on the 20 people it gives
# {{0.44 = ml.report(datasets.poi().y_true, datasets.poi().y_pred).metrics["f1"].low}} to
# {{0.88 = ml.report(datasets.poi().y_true, datasets.poi().y_pred).metrics["f1"].high}}, where the bootstrap gives
# about 0.4 to 0.9. On a large test set, the two agree.
#
# ## In SciPy
#
# scikit-learn's metrics come without intervals. SciPy has Wilson's, though you must ask for it by name.

# %%
from scipy.stats import binomtest

interval = binomtest(6, 9).proportion_ci(method="wilson")
print(f"{interval.low:.2f} to {interval.high:.2f}")

# %% [markdown]
# It has a general `scipy.stats.bootstrap` too. Give that `paired=True`, or it will make your colleague's
# mistake.
#
# ## Summary
#
# - Report a metric with its counts and its interval. The 95% is how often the method holds the truth, and it allows only for the luck of the draw.
# - The margin is about 1/√n at most, where n is the bottom of the metric's own fraction.
# - Use Wilson for a share. The bootstrap and DeLong reach other metrics, but can cover less than 95% on small samples.
#
# **Next:** [12 · Comparing models](12_comparing_models.ipynb)
#
# *The census records are from Adult, by Barry Becker and Ronny Kohavi (1996), UCI Machine Learning
# Repository, CC BY 4.0: a sample, with our model's scores added. The 20 people and the faces come from
# Udacity's Intro to Machine Learning (ud120).*

# %% tags=["claims"]
import inspect

import scipy.stats
from scipy.stats import binom

five = [
    ml.precision(census.y_true[s : s + 100], census.y_pred[s : s + 100]) for s in range(0, 500, 100)
]
assert (min(five), max(five)) == (9 / 17, 14 / 17)
assert binom.sf(5, 9, 0.2) < 0.005
assert round(binom.sf(5, 9, 0.4), 1) == 0.1
assert np.allclose(interval, ml.wilson_interval(6, 9))
assert interval.low < 0.4 < interval.high
assert round(population.flagged / population.total, 1) == 0.2
assert [n for n in (500, 1000, 2000, 3000, 5000) if ex.is_just_large_enough(n)] == [2000]
assert np.allclose(ml.wilson_interval(80, 100), (0.71, 0.87), atol=0.005)
assert all(
    np.ptp(ml.wilson_interval(k, n)) / 2 < n**-0.5 for n in (1, 9, 400) for k in range(n + 1)
)
assert middle(values, 0.95)[0] < ml.f1(population) < middle(values, 0.95)[1]
assert middle(values, 0.95)[0] > ml.f1(y_true, [1] * 500) + 0.1
assert max(her_values) < ml.f1(counts) - 0.2
widths = [high - low for _, low, high in estimates.values()]
assert widths[0] > widths[1] > widths[2]
assert estimates["AUC (DeLong)"][1] > 0.8
assert ml.bootstrap_interval(ml.precision, chavez) == (1, 1)
assert np.allclose(
    ml.bootstrap_interval(ml.f1, ml.Counts(tp=6, fp=3, fn=2, tn=9)), (0.4, 0.9), atol=0.05
)
large = ml.report(census.y_true, census.y_pred).metrics["f1"]
assert np.allclose((large.low, large.high), ml.bootstrap_interval(ml.f1, population), atol=0.003)
assert all(abs(share - 0.95) < 0.025 for share in [*covered[1000], covered[30][0], covered[100][0]])
assert inspect.signature(scipy.stats.bootstrap).parameters["paired"].default is False
