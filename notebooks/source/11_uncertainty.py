# %% [markdown]
# # 11 · Uncertainty
#
# In lesson 03, your identifier flagged 9 of the 20 people, and 6 of those 9 flags were right. You reported
# a precision of 6/9, or {{0.667 = 6 / 9}}. The prosecutor asks: “So on the next thousand people, two flags
# in three will be right?”
#
# You cannot promise that. With one right flag fewer, you would have reported 5/9, or {{0.556 = 5 / 9}}.
# Part of your result comes from the model, and part comes from which people happened to be tested.
#
# **By the end you will be able to:**
#
# - give an interval for a metric, and say what its “95%” means;
# - work out how large a test set must be;
# - use the bootstrap to get an interval for F1;
# - judge whether a model does better on one group than on another.
#
# *The ★ route takes about 45 minutes. “Going further” is optional.*

# %%
import matplotlib.pyplot as plt
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import uncertainty as ex
from metricslab.explorers import SamplingExplorer, charts

# %%
answer = 12 + 3  # blank
ex.warm_up_recall_group.check(answer)

# %% [markdown]
# ## Same model, different people
#
# The **population** is everyone that a model will be used on. A metric's **true value** is its value on the
# whole population. In real work you never know it, because you have labels only for a test set.
#
# So let us pretend. We take the {{10,000 = len(datasets.census())}} people in the census data of lesson 08 as
# our whole population. The model flags the people that it predicts to be high earners.

# %%
census = datasets.census()
population = ml.count_outcomes(census.y_true, census.y_pred)
true_precision = ml.precision(population)
population

# %% [markdown]
# Of its {{1,946 = population.flagged}} flags, {{1,421 = population.tp}} are right. So its true precision is
# {{0.73 = true_precision}}. Flagging everybody would give {{0.24 = population.positives / population.total}}.
#
# Now we draw test sets of 100 people from this population. Below, `rng` makes random numbers, and its seed,
# 0, makes them the same on every run. `rng.integers(0, 10_000, size=100)` picks 100 row numbers at random,
# and `census.y_true[rows]` takes the labels in those rows. We draw 1,000 test sets, and print the first five.

# %%
rng = np.random.default_rng(0)
test_sets = []
for _ in range(1000):  # _ is the usual name for a loop variable that is not used
    rows = rng.integers(0, 10_000, size=100)
    test_sets.append(ml.count_outcomes(census.y_true[rows], census.y_pred[rows]))

for c in test_sets[:5]:
    print(f"{c.tp} of {c.flagged} flags are right: precision {ml.precision(c):.2f}")

# %% [markdown]
# The model is the same each time, but its precision goes from {{0.33 = min(map(ml.precision, test_sets[:5]))}}
# to {{0.80 = max(map(ml.precision, test_sets[:5]))}}. Nobody made a mistake. The test sets just hold different
# people. In this lesson, **luck** means exactly that: which items happened to be in the test set.
#
# ## Which true values fit your result?
#
# Go back to your 6 right flags out of 9. You do not know the true precision. But you can pick a possible
# value, which we call a **candidate**, and ask: *if this were the true precision, would my result be
# surprising?*
#
# Try the candidate 0.2. It says that each flag has a 20% chance of being right. The computer can make up
# test sets in which that is so. This is called a **simulation**. `rng.binomial(9, 0.2, 10)` makes up 10
# test sets of 9 flags, and gives the number of right flags in each.

# %%
rng = np.random.default_rng(0)
print(rng.binomial(9, 0.2, 10))

# %% [markdown]
# None of these ten reaches 6. To be surer, we make up 100,000 test sets for each of three candidates. Each
# bar shows how often one result came up. (You do not need to read the code that draws a picture.)

# %%
_, panels = plt.subplots(1, 3, figsize=(9.5, 2.2), sharey=True)
for panel, candidate in zip(panels, (0.2, 0.6, 0.95)):
    shares = np.bincount(rng.binomial(9, candidate, 100_000), minlength=10) / 100_000
    panel.bar(range(10), shares)
    panel.annotate(
        "your 6", (6, shares[6]), (6, 0.45), ha="center", arrowprops={"arrowstyle": "->"}
    )
    panel.set(title=f"Candidate {candidate}", xlabel="Right flags, out of 9", xticks=range(10))
panels[0].set_ylabel("Share of test sets")
plt.show()

# %% [markdown]
# With the candidate 0.6, your result is an ordinary one. With 0.2, a result as *high* as yours is very rare.
# With {{0.95}}, a result as *low* as yours is very rare.
#
# We can count how rare. `right >= k` gives True or False for each made-up test set, and `np.mean` gives the
# share that are True.


# %%
def try_candidates(k, n, candidates):
    for candidate in candidates:
        right = rng.binomial(n, candidate, 100_000)
        as_high, as_low = np.mean(right >= k), np.mean(right <= k)
        print(f"candidate {candidate:4}:  {k} or more {as_high:6.1%}   {k} or fewer {as_low:6.1%}")


try_candidates(6, 9, [0.2, 0.4, 0.6, 0.8, 0.95])

# %% [markdown]
# We need a rule for “too rare”. The custom is to call 5% of results too rare: the highest {{2.5%}} and the
# lowest {{2.5%}}. So we **rule out** a candidate if either of its two shares is below {{2.5%}}.
#
# - Candidate 0.2 gives 6 or more in only 3 test sets out of 1,000. That is below {{2.5%}}, so we rule it out.
# - Candidate 0.4 gives 6 or more in about 10% of test sets, and 6 or fewer in most of them. We keep it.
# - We keep 0.6 and 0.8 too, because none of their shares is below {{2.5%}}.
# - Candidate {{0.95}} gives 6 or fewer in less than 1% of test sets. We rule it out.
#
# Here is the same table for another model, which had 3 right flags out of 10.

# %%
try_candidates(3, 10, [0.05, 0.08, 0.5, 0.7])

# %%
ex.judge_the_candidates.check(["0.08", "0.5"])

# %% [markdown]
# ## The Wilson interval
#
# The candidates that we keep form a range: the true values that fit the result. This range is called a
# **confidence interval**, or just an **interval**. Our rule called 5% of results too rare and accepted the
# other 95%, so this is a **95% interval**.
#
# You do not have to try candidates one by one. For a share, `k` out of `n`, a formula called the **Wilson
# interval** gives roughly the same range, a little narrower when `n` is small. It returns the two ends.

# %%
low, high = ml.wilson_interval(6, 9)
print(f"{low:.2f} to {high:.2f}")

# %% [markdown]
# So you tell the prosecutor: “6 of 9 flags were right. Any true precision from {{0.35 = low}} to
# {{0.88 = high}} fits that result.” Flagging everybody had a precision of 8/20, or {{0.4 = 8 / 20}}, which is
# inside the interval. Nine flags tell us very little.
#
# The same function works for accuracy, recall and specificity. `k` is the top of the metric's fraction, and
# `n` is the bottom. For accuracy, 15 of the 20 people were judged correctly, so you would write
# `ml.wilson_interval(15, 20)`.

# %%
answer = ml.wilson_interval(6, 8)[0]  # blank
ex.poi_recall_lower_end.check(answer)

# %% [markdown]
# ## What the 95% means
#
# In the census we know the true precision, so we can check the intervals. Each of our 1,000 test sets gives
# its own interval. How many of them **hold** the true value, which means that it lies between their ends?

# %%
intervals = [ml.wilson_interval(c.tp, c.flagged) for c in test_sets]
holds = [low <= true_precision <= high for low, high in intervals]
print(f"{sum(holds)} of the 1,000 intervals hold the true value")

# %% [markdown]
# Here are the first 100. Each upright line is one test set's interval. It is grey if it holds the true value,
# and thick and red if it does not.

# %%
_, ax = plt.subplots(figsize=(9, 2.8))
for is_held, colour, thickness in [(True, "silver", 1.5), (False, "crimson", 3)]:
    shown = [i for i in range(100) if holds[i] == is_held]
    ax.vlines(np.add(shown, 1), *np.array(intervals)[shown].T, colors=colour, linewidth=thickness)
ax.axhline(true_precision, color="black", linestyle="--", label="true precision")
ax.set(xlabel="Test set", ylabel="Precision", ylim=(0, 1))
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The true value is one fixed number. The intervals move, because each comes from different people. Most
# test sets are ordinary, and their intervals hold the true value. A few test sets are very lucky or very
# unlucky, and their intervals lie completely above it or below it.
#
# Why only a few? We rule out the true value only when the result is one of the rarest 5% for that
# value. That happens in about 5% of test sets.
#
# This is the meaning of the 95%: **if you drew many test sets, and worked out an interval from each, about
# 95 in every 100 of those intervals would hold the true value.** In real work you have one test set, so you
# see one of these lines and no dashed line. You cannot tell whether your line is a grey one or a red one.

# %%
ex.what_an_interval_means.check(
    "About 10 of the teams will get an interval without the true recall"
)

# %% [markdown] tags=["discussion"]
# About 95% of the 200 intervals hold the true recall. That is 190 teams, which leaves about 10.
#
# The 95% says how often the *method* works. It does not say where other teams' results will fall. Their
# results gather around the true recall, but your interval is built around your own result. If your test set
# was a lucky one, many of their results will fall below your interval.

# %% [markdown]
# An interval allows for luck, and for nothing else. It needs three things to be true:
#
# - **The test set is a random sample of the population.** An interval from 1994 is about people in 1994.
# - **Each item is separate evidence.** A hundred scans of five patients do not count as a hundred patients.
# - **The test set can be trusted.** Its labels are right, and it was not used for training or tuning.
#
# If one of them is false, you can get a narrow interval around the wrong number.
#
# ## How large a test set?
#
# The **width** of an interval is its upper end minus its lower end. The explorer below draws 50 test sets
# from the census, of any size that you choose, and shows their intervals for precision.

# %%
ex.intervals_as_test_sets_grow.ask()

# %% [markdown]
# Each dot is one test set's precision, and the line through it is its interval. A dot is hollow when its
# interval does not hold the true value. Press **Draw again** a few times, and count the
# hollow dots. Then make the test sets larger, and do the same.

# %%
sampler = SamplingExplorer(
    census.y_true,
    census.y_pred,
    size=100,
    goal=ex.census_size_for_precision,
)
sampler

# %%
ex.intervals_as_test_sets_grow.reveal()

# %%
answer = 2000  # blank
ex.census_size_for_precision.check(answer)

# %% [markdown]
# You can also work out a size before you collect any data. Half of an interval's width is its **margin**.
# For example, the interval from 0.4 to 0.6 has a width of 0.2 and a margin of 0.1.
#
# The margin is largest when the share is one half, so we look at that case. In the code, `n // 2` is half
# of `n` as a whole number, and `n**0.5` is the square root of `n`, written √n.

# %%
for n in (50, 200, 800, 3200):
    low, high = ml.wilson_interval(n // 2, n)
    print(f"n = {n:4}   margin {(high - low) / 2:.3f}   1 / √n = {1 / n**0.5:.3f}")

# %% [markdown]
# Each row has four times the data of the row above, and about half the margin. **To halve the margin, you
# need four times the data.** The last column is close to the margin, which gives us a rule of thumb:
#
# $$\text{margin} \approx \frac{1}{\sqrt{n}} \qquad \text{so} \qquad n \approx \frac{1}{\text{margin} \times \text{margin}}$$
#
# For a share near 0 or 1, the rule asks for more data than you need. And remember that `n` is the bottom of
# the metric's own fraction. Suppose that you want precision with a margin of 0.1, and that the model flags
# 20% of people.
#
# 1. The rule gives n = 1 / (0.1 × 0.1) = 100.
# 2. Precision is a share of the flags, so you need 100 *flags*.
# 3. Only 20% of people are flagged, so you need 100 / 0.2 = 500 *people*.

# %%
answer = 1 / 0.05**2 / 0.02  # blank
ex.fraud_test_set_size.check(answer)

# %% [markdown]
# ## The bootstrap
#
# F1 is not a simple “`k` out of `n`”, so we cannot give it to Wilson's formula. We would like to draw many
# test sets from the population, and see how much F1 varies. But we have only one test set.
#
# The **bootstrap** uses that test set in place of the population. Pick one of its people at random, write
# them down, and put them back. Repeat until your list is as long as the test set. We call that list a
# **redraw**. Here is a test set of five people. A and B are true positives, C is a false positive, D is a
# false negative, and E is a true negative.
#
# | | People | TP | FP | FN | F1 = 2 TP / (2 TP + FP + FN) |
# |:--|:--|--:|--:|--:|:--|
# | The test set | A B C D E | 2 | 1 | 1 | 4/6 = {{0.67}} |
# | One redraw | A A B C E | 3 | 1 | 0 | 6/7 = {{0.86}} |
# | Another redraw | B C D D E | 1 | 1 | 2 | 2/5 = {{0.40}} |
#
# In a redraw, some people come up twice and some not at all. So F1 varies between redraws, in much the same
# way as it would vary between real test sets.
#
# Now we make 1,000 redraws of a test set of 500 people. `rng.integers` can pick the same row more than once,
# which is just what a redraw needs.

# %%
y_true, y_pred = census.y_true[:500], census.y_pred[:500]

rng = np.random.default_rng(0)
values = []
for _ in range(1000):
    rows = rng.integers(0, 500, size=500)
    values.append(ml.f1(y_true[rows], y_pred[rows]))

# %% [markdown]
# We have 1,000 values of F1. The bootstrap's 95% interval is the middle 95% of them. Imagine them sorted:
#
# | | Lowest, left out | Middle, kept | Highest, left out |
# |:--|--:|--:|--:|
# | Number of values | 25 | 950 | 25 |
# | Share of the values | {{0.025}} | {{0.95}} | {{0.025}} |
#
# 1. We leave out 1 − {{0.95}} = {{0.05}} of the values.
# 2. The two ends share that equally, so each end loses {{0.05}} / 2 = {{0.025}}.
# 3. The lower cut has {{0.025}} of the values below it.
# 4. The upper cut has {{0.025}} of the values above it, so it has 1 − {{0.025}} = {{0.975}} below it.
#
# A **quantile** is a cut like these. Give `np.quantile` a share, and it returns the value that has that
# share of the list below it. Give it two shares, and it returns two cuts.

# %%
low, high = np.quantile(values, [0.025, 0.975])
print(f"F1 {ml.f1(y_true, y_pred):.2f}, interval {low:.2f} to {high:.2f}")

# %% [markdown]
# The interval holds the population's true F1, which is {{0.65 = ml.f1(population)}}. It is also far above
# the {{0.37 = ml.f1(y_true, [1] * 500)}} that flagging everybody gets on these people.
#
# The share that we keep is called the interval's **level**. It does not have to be 95%.


# %%
def middle(values, level):
    tail = (1 - level) / 2  # blank
    return np.quantile(values, [tail, 1 - tail])  # blank


ex.write_bootstrap_middle.check(middle)

# %% [markdown]
# Your function draws the next picture. The bars count the 1,000 values of F1, and the lines above them are
# your intervals at three levels.

# %%
drawn_middle = ex.write_bootstrap_middle.use(middle)
middles = {f"middle {level:.0%}": drawn_middle(values, level) for level in (0.5, 0.8, 0.95)}
charts.histograms({"redraws": values}, "F1 of a redraw", intervals=middles)

# %% [markdown]
# The library does the redraws for you: `ml.bootstrap_interval(ml.f1, counts)` works for any metric of the
# four counts. AUC needs the scores, so it has its own function, `ml.auc_interval(y_true, scores)`. Plain
# redrawing gives too narrow an interval when positives, negatives or errors are few, as “Going further” shows.
# Both functions allow for that, so they give wider intervals on small counts.
#
# ## Is there a gap between two groups?
#
# A model looks for a disease in two hospitals. In North, it finds 160 of the 200 sick patients, so its
# recall is 160/200 = 0.8. In South, it finds 140 of 200, so its recall is 0.7. Does it really work better in
# North, or is the gap luck?

# %%
hospitals = {
    "North": (160 / 200, *ml.wilson_interval(160, 200)),  # the * unpacks the two ends
    "South": (140 / 200, *ml.wilson_interval(140, 200)),
}
plots.intervals(hospitals, by="Recall in")
# %% [markdown]
# The two intervals overlap, and many people would conclude that the gap may be luck. That is the wrong
# test. Our question is about the *difference*, 0.8 − 0.7 = 0.1, so we need an interval for the difference.
# `ml.difference_interval` takes `k` and `n` for one group, and then `k` and `n` for the other.

# %%
low, high = ml.difference_interval(160, 200, 140, 200)
print(f"North minus South: {low:.3f} to {high:.3f}")

# %% [markdown]
# To read an interval for a difference, look for 0, which means “no gap”.
#
# - **If 0 is outside the interval,** luck alone does not explain the gap well. That is the case here. The
#   true gap may be as small as {{0.015 = low}} or as large as {{0.183 = high}}.
# - **If 0 is inside the interval,** you cannot tell which group is ahead. This does not show that the groups
#   are equal, because all the other values in the interval fit too.
#
# Why was the overlap misleading? Suppose that both true recalls were {{0.75}}, which is in both intervals.
# Then North's test set must have been very lucky, *and* South's very unlucky. One of these can easily
# happen. Both together are rare.
#
# Let us check this by simulation. We make up 1,000 pairs of hospitals, and count how often each of three
# rules reports a gap. We do it once with equal true recalls, and once with a real gap. In the code, `north`
# and `south` are the numbers of sick patients found. The results are in the table below it.


# %%
def gaps_reported(true_north, true_south):
    reports = []
    for north, south in rng.binomial(200, [true_north, true_south], (1000, 2)):
        north_low, north_high = ml.wilson_interval(north, 200)
        south_low, south_high = ml.wilson_interval(south, 200)
        low, high = ml.difference_interval(north, 200, south, 200)
        no_overlap = north_low > south_high or south_low > north_high
        result_outside = not north_low <= south / 200 <= north_high
        reports.append([no_overlap, result_outside, not low <= 0 <= high])
    return np.mean(reports, axis=0)  # the share of True for each rule


rng = np.random.default_rng(0)
no_gap, real_gap = gaps_reported(0.75, 0.75), gaps_reported(0.8, 0.7)

# %% [markdown]
# | The rule reports a gap when… | True recalls are equal | True recalls are 0.8 and 0.7 |
# |:--|--:|--:|
# | the two intervals do not overlap | {{1% = no_gap[0]}} | {{33% = real_gap[0]}} |
# | South's result is outside North's interval | {{17% = no_gap[1]}} | {{82% = real_gap[1]}} |
# | **0 is outside the interval for the difference** | {{6% = no_gap[2]}} | {{64% = real_gap[2]}} |
#
# When there is no gap, a 95% method should report one about 5% of the time. Only the interval for the
# difference comes close to that. The overlap rule is too strict: here it finds the real gap in fewer than half of the
# pairs. Comparing South's result with North's interval reports too many false gaps, because it ignores the luck in South's result.
#
# `ml.difference_interval` is for **independent groups**: groups that have no item in common. For two models
# tested on the *same* items, you need lesson 12.

# %%
answer = ml.difference_interval(45, 50, 72, 100)[0]  # blank
ex.two_towns_lower_end.check(answer)

# %% [markdown] tags=["discussion"]
# The interval runs from {{0.042 = ml.difference_interval(45, 50, 72, 100)[0]}} to
# {{0.290 = ml.difference_interval(45, 50, 72, 100)[1]}}. It does not hold 0, so the data supports a higher
# recall in East. It says much less about the size of the gap, which may be small or very large.

# %% [markdown]
# ## In SciPy
#
# scikit-learn's metrics come without intervals. SciPy, a library of scientific tools, has the Wilson
# interval. You must ask for it by name.

# %%
from scipy.stats import binomtest

interval = binomtest(6, 9).proportion_ci(method="wilson")
print(f"{interval.low:.2f} to {interval.high:.2f}")

# %% [markdown]
# Without `method="wilson"`, SciPy gives the **exact interval**. It uses our rule on every possible
# candidate, and it is a little wider: here, {{0.30 = binomtest(6, 9).proportion_ci().low}} to
# {{0.93 = binomtest(6, 9).proportion_ci().high}}.
#
# ## Going further
#
# This part is optional. You can [skip to the summary](#Summary).
#
# ### A colleague's bootstrap
#
# A colleague has written a shorter bootstrap for our 500 people. `rng.choice(array, 500)` picks 500 entries
# of an array at random, with repeats.

# %%
her_values = []
for _ in range(300):
    her_values.append(ml.f1(rng.choice(y_true, 500), rng.choice(y_pred, 500)))

low, high = np.quantile(her_values, [0.025, 0.975])
print(f"F1 {ml.f1(y_true, y_pred):.2f}, her interval {low:.2f} to {high:.2f}")

# %%
ex.colleagues_bootstrap.check("Each label meets some other person's prediction")

# %% [markdown] tags=["discussion"]
# She calls `rng.choice` twice, and each call picks its own people. So her predictions have nothing to do
# with her labels, and her interval describes a model that flags people at random.
#
# SciPy's general `scipy.stats.bootstrap` does the same unless you give it `paired=True`.

# %% [markdown]
# ### The bootstrap on a small test set
#
# A redraw can hold only people who are in the test set. If some kind of person is not in the test set, no
# redraw will ever have one.
#
# Suppose that a small test set has just 3 positives, and the model misses all 3. Every positive in every
# redraw is one of those 3 misses. So every redraw that has a positive has a recall of 0.
# `method="percentile"` asks for the plain bootstrap, like ours.

# %%
small = ml.Counts(tp=0, fp=0, fn=3, tn=27)
print("plain:  ", np.round(ml.bootstrap_interval(ml.recall, small, method="percentile"), 2))
print("default:", np.round(ml.bootstrap_interval(ml.recall, small), 2))
print("Wilson: ", np.round(ml.wilson_interval(small.tp, small.positives), 2))

# %% [markdown]
# The plain bootstrap claims that the true recall is exactly 0. But a model with a true recall of 0.5 would miss
# all 3 in one test set out of 8. Wilson allows for that. So does the library's default, which adds one
# made-up person to those that it draws from, such as a positive that was found.

# %%
answer = ml.Counts(tp=5, fp=0, fn=3, tn=12)  # blank
ex.bootstrap_false_certainty.check(answer)

# %% [markdown] tags=["discussion"]
# It happens whenever there are few flags, and they are all right or all wrong. You met a real case in
# lesson 03. The faces model said “Chavez” 10 times and was right each time. The plain bootstrap gives 1 to 1 for
# that precision, and Wilson gives {{0.72 = ml.wilson_interval(10, 10)[0]}} to 1.

# %% [markdown]
# ### Is 95% really 95%?
#
# A method's **coverage** is the share of test sets on which its interval holds the true value. For a 95%
# interval, it should be about 95%. We can measure it in the census, for three methods: Wilson, the plain bootstrap,
# and the usual formula for AUC, called **DeLong's interval**.

# %%
ex.coverage_on_thirty_people.ask()

# %% [markdown]
# We draw 300 test sets of each size. If a test set is too small to give an interval, its ends are NaN, and
# we leave it out.


# %%
def coverage(ends, true_value):
    return np.mean([low <= true_value <= high for low, high in ends if not np.isnan(low)])


true_auc = ml.roc_auc(census.y_true, census.scores)
rng = np.random.default_rng(0)
covered = {}
for size in (30, 500):
    wilson, bootstrap, delong = [], [], []
    for _ in range(300):
        rows = rng.integers(0, len(census), size=size)
        c = ml.count_outcomes(census.y_true[rows], census.y_pred[rows])
        wilson.append(ml.wilson_interval(c.tp, c.flagged))
        bootstrap.append(ml.bootstrap_interval(ml.precision, c, draws=400, method="percentile"))
        delong.append(ml.auc_interval(census.y_true[rows], census.scores[rows], method="delong"))
    covered[f"{size} people"] = {
        "Wilson, for precision": coverage(wilson, true_precision),
        "bootstrap, for precision": coverage(bootstrap, true_precision),
        "DeLong, for AUC": coverage(delong, true_auc),
    }
plots.bars(covered, by="Coverage with")
# %%
ex.coverage_on_thirty_people.reveal()

# %% [markdown] tags=["discussion"]
# So do not trust the plain bootstrap or DeLong's interval on a small test set. Leave out `method=`, and the
# library widens both. Their coverage on 30 people is then at least 95%.

# %% [markdown]
# ### Shares very close to 0 or 1
#
# Wilson's formula is an approximation, and it is weakest when the test set will hold hardly any errors, or
# hardly any successes. That can happen however large `n` is. Take 15 positives, and a true recall of {{0.99}}.

# %%
found = rng.binomial(15, 0.99, 2000)
print(f"coverage {coverage([ml.wilson_interval(k, 15) for k in found], 0.99):.0%}")

# %% [markdown]
# That is well below 95%. About one test set in seven has a miss. With 14 found out of 15, the Wilson interval ends at
# {{0.988 = ml.wilson_interval(14, 15)[1]}}, just below the true value. If so small an error matters to you,
# use SciPy's exact interval. Its coverage is never below 95%.
#
# A perfect result still has an interval. For 10 found out of 10, the Wilson interval starts at
# {{0.72 = ml.wilson_interval(10, 10)[0]}}. Its lower end rises as the perfect result gets longer.

# %%
answer = 35  # blank
ex.perfect_run_needed.check(answer)

# %% [markdown] tags=["discussion"]
# The answer is 35 for this interval, which allows {{2.5%}} at each end. You may also see 29 quoted. That
# comes from a **one-sided** test, which asks only whether the true value is too low, and puts the whole 5%
# at that end. A true recall of 0.9 gives 29 out of 29 with a chance of `0.9**29`, or {{0.047 = 0.9**29}}, and
# 29 is the first length at which this is below 5%. Choose which rule you will use before you see the data.

# %% [markdown]
# ## Summary
#
# - Report a metric with its counts and its interval: the range of true values that fit your result.
# - The 95% is how often the method gives an interval that holds the true value. It allows only for luck.
# - Use the Wilson interval for a share. Its margin is at most about 1/√n, where n is the bottom of the
#   metric's own fraction.
# - For other metrics, use the bootstrap. The plain one is too narrow on small counts.
# - To compare two independent groups, find the interval for the difference, and look for 0. Do not judge by
#   whether two intervals overlap.

# %% [markdown] tags=["own-words"]
# A colleague says: “We tested on 5,000 payments, and the model caught 9 of the 10 frauds. With a test set
# that large, we can be sure that its recall is 0.9.” What do you tell them, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# Recall is a share of the frauds, so this result rests on 10 payments and not on 5,000. The 95% interval for
# 9 out of 10 runs from {{0.60 = ml.wilson_interval(9, 10)[0]}} to {{0.98 = ml.wilson_interval(9, 10)[1]}}, so a
# model that misses a third of all frauds also fits it. We should report that interval, and test on more
# frauds if we need a narrower one.

# %% [markdown]
# **Next:** [[next]]
#
# *The census records are from Adult, by Barry Becker and Ronny Kohavi (1996), UCI Machine Learning
# Repository, CC BY 4.0: a sample, with our model's scores added. The 20 people and the faces come from
# Udacity's Intro to Machine Learning (ud120). The hospitals and towns are made up.*

# %% tags=["claims"]
import inspect

import scipy.stats
from scipy.stats import binom


def is_kept(k, n, candidate):
    return min(binom.sf(k - 1, n, candidate), binom.cdf(k, n, candidate)) >= 0.025


def exact_coverage(n, truth, interval_of):
    ends = [interval_of(k, n) for k in range(n + 1)]
    return sum(binom.pmf(k, n, truth) for k, (a, b) in enumerate(ends) if a <= truth <= b)


people = datasets.poi()
assert ml.count_outcomes(people.y_true, people.y_pred) == ml.Counts(tp=6, fp=3, fn=2, tn=9)
assert np.random.default_rng(0).binomial(9, 0.2, 10).max() < 6
assert [p for p in (0.2, 0.4, 0.6, 0.8, 0.95) if is_kept(6, 9, p)] == [0.4, 0.6, 0.8]
assert [p for p in (0.05, 0.08, 0.5, 0.7) if is_kept(3, 10, p)] == [0.08, 0.5]
assert 0.025 < binom.sf(2, 10, 0.08) < 0.05
assert round(binom.sf(5, 9, 0.2), 3) == 0.003
assert round(binom.sf(5, 9, 0.4), 1) == 0.1
assert binom.cdf(6, 9, 0.95) < 0.01
exact = binomtest(6, 9).proportion_ci()
assert np.allclose([binom.sf(5, 9, exact.low), binom.cdf(6, 9, exact.high)], 0.025)
assert np.allclose(interval, ml.wilson_interval(6, 9))
assert exact.low < interval.low < 0.4 < interval.high < exact.high
assert 935 <= sum(holds) <= 970
assert 0 < holds[:100].count(False) < 10
assert np.allclose(ml.wilson_interval(80, 100), (0.71, 0.87), atol=0.005)

for flags in (20, 200, 1000):
    assert abs(exact_coverage(flags, true_precision, ml.wilson_interval) - 0.95) < 0.015
assert round(population.flagged / population.total, 1) == 0.2
assert [n for n in (500, 1000, 2000, 3000, 5000) if ex.census_size_for_precision.is_met_by(n)] == [
    2000
]
for n in (1, 9, 400):
    margins = [np.ptp(ml.wilson_interval(k, n)) / 2 for k in range(n + 1)]
    assert np.isclose(margins[n // 2], max(margins))
    assert max(margins) < n**-0.5

assert middle(values, 0.95)[0] < ml.f1(population) < middle(values, 0.95)[1]
assert middle(values, 0.95)[0] > ml.f1(y_true, [1] * 500) + 0.1
real_sets = np.random.default_rng(0).integers(0, len(census), (300, 500))
real_values = [ml.f1(census.y_true[rows], census.y_pred[rows]) for rows in real_sets]
assert 0.8 < np.std(values) / np.std(real_values) < 1.25

assert hospitals["North"][1] < 0.75 < hospitals["South"][2]
assert ml.difference_interval(160, 200, 140, 200)[0] > 0
assert no_gap[0] < 0.02 < 0.035 < no_gap[2] < 0.065 < 0.12 < no_gap[1]
assert real_gap[0] < 0.5 < real_gap[2]

assert max(her_values) < ml.f1(y_true, y_pred) - 0.2
assert inspect.signature(scipy.stats.bootstrap).parameters["paired"].default is False
assert ml.bootstrap_interval(ml.recall, small, method="percentile") == (0, 0)
assert ml.bootstrap_interval(ml.recall, small)[1] >= 0.5
chavez = datasets.faces().one_vs_rest("Chavez")
assert (chavez.tp, chavez.flagged) == (10, 10)
assert ml.bootstrap_interval(ml.precision, chavez, method="percentile") == (1, 1)
by_wilson, *others = covered["30 people"].values()
assert all(abs(share - 0.95) < 0.03 for share in [by_wilson, *covered["500 people"].values()])
assert 0.75 < others[0] < 0.8
assert others[1] < 0.85
thirties = [
    census.take(rows) for rows in np.random.default_rng(0).integers(0, len(census), (300, 30))
]
tallies = [ml.count_outcomes(part.y_true, part.y_pred) for part in thirties]
assert coverage([ml.bootstrap_interval(ml.precision, c) for c in tallies], true_precision) >= 0.95
assert coverage([ml.auc_interval(part.y_true, part.scores) for part in thirties], true_auc) >= 0.95
assert round(exact_coverage(15, 0.99, ml.wilson_interval), 2) == 0.86
assert round(exact_coverage(1500, 0.9999, ml.wilson_interval), 2) == 0.86
assert round(1 / (1 - 0.99**15)) == 7
assert exact_coverage(15, 0.99, lambda k, n: binomtest(k, n).proportion_ci()) > 0.95
assert 0.9**29 < 0.05 < 0.9**28

# With very few errors, a large test set does not save the plain bootstrap.
chances = np.array([0.499, 0.0005, 0.001, 0.4995])
few_errors = np.random.default_rng(0).multinomial(1000, chances, 300)
tallies = [ml.Counts(tp=a, fp=b, fn=c, tn=d) for a, b, c, d in few_errors]
plain = [ml.bootstrap_interval(ml.f1, c, method="percentile") for c in tallies]
assert coverage([ml.bootstrap_interval(ml.f1, c) for c in tallies], 0.998 / 0.9995) >= 0.95
assert coverage(plain, 0.998 / 0.9995) < 0.85
