# %% [markdown]
# # 16 · When the labels come from people or a model
#
# You make a word game for children, and a supplier sends you thousands of words. What share of them are
# unpleasant, like “misery”? Someone must label them. People are slow, and they disagree. A language
# model is fast, but it makes errors.
#
# **By the end you will be able to** measure how well people agree, test a language model's labels, and
# estimate a rate in spite of its errors.
#
# [[time]]

# %%
import numpy as np

import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import labels as ex
from metricslab.explorers import JudgeExplorer, charts

words = datasets.words()

# %% [markdown] tags=["unit"]
# ## When people disagree
#
# A person who labels items is a **rater**. Two raters, Ana and Ben, each say whether 100 words are unpleasant.
#
# | | Ben: no | Ben: yes | Total |
# |:--|--:|--:|--:|
# | **Ana: no** | 77 | 3 | 80 |
# | **Ana: yes** | 13 | 7 | 20 |
# | **Total** | 90 | 10 | 100 |
#
# They agree on 77 + 7 = 84 of the 100 words. That share, {{0.84}}, is their **raw agreement**.
#
# Is that good? Shuffle Ben's answers, as if he had not read the words. He still says yes to 10% of them,
# but at random.
#
# 1. Ana says yes to 20 words. Ben would say yes to 10% of those: 20 × 0.1 = 2.
# 2. Ana says no to 80 words. Ben would say no to 90% of those: 80 × 0.9 = 72.
# 3. In all, they would agree on 2 + 72 = 74 words.
#
# This is their **chance agreement**: 74 words, or {{0.74}} as a share.

# %%
both_yes = 60 * (40 / 200)
both_no = 140 * (160 / 200)  # blank
answer = both_yes + both_no  # blank
ex.review_chance_agreements.check(answer)

# %% [markdown]
# ### Kappa
#
# Ana and Ben are 84 − 74 = 10 words above chance. Perfect agreement would be 100 − 74 = 26 above chance.
# They get 10 of those 26: 10/26 = {{0.385}}. This share is **Cohen's kappa**.
#
# $$\text{kappa} = \frac{\text{agreements} - \text{chance agreements}}{\text{all items} - \text{chance agreements}}$$
#
# Kappa is 1 for perfect agreement, 0 for chance agreement, and below 0 for less than that.

# %%
answer = (41 - 27) / (50 - 27)  # blank
ex.photo_kappa.check(answer)

# %% [markdown]
# Kappa can also compare a model with the truth. With more than two classes, count the chance agreements for each
# class, as you did for “yes” and “no”.
#
# Now take {{3,000 = len(words)}} real words, each with ten raters. `rater_a` and `rater_b` hold the votes of
# two of each word's raters, picked at random.

# %% tags=["folded"]
votes = words.ratings < 0  # a rating runs from -4 to 4, and one below 0 is a vote for "unpleasant"
rng = np.random.default_rng(0)
shuffled = rng.permuted(votes, axis=1)
rater_a, rater_b = shuffled[:, 0], shuffled[:, 1]

# %%
print(f"share of yes   {np.mean(rater_a):.3f}")
print(f"raw agreement  {np.mean(rater_a == rater_b):.3f}")
print(f"kappa          {ml.cohen_kappa(rater_a, rater_b):.3f}")

# %% [markdown]
# Report all three, because kappa changes with the share of yes. In scikit-learn, kappa is `cohen_kappa_score`.
#
# ### The highest score that a model can get
#
# Suppose that each label comes from one rater, picked at random. A model cannot know which one, so the best
# that it can do is to give the more common answer. Take 100 words.
#
# 1. On 50 words, all raters say no. The model says no, and matches all 50 labels.
# 2. On the other 50, 8 raters in 10 say yes. The model says yes, and matches 50 × 0.8 = 40.
#
# That is 90 of the 100 labels, or 0.9. This is the **ceiling**: the highest accuracy that any model can expect.

# %%
answer = (120 + 60 * 0.75 + 20 * 0.5) / 200  # blank
ex.comment_ceiling.check(answer)

# %% [markdown]
# Can a model score above the raw agreement? On the real words, take rater A's votes as the labels. Let the
# majority of the other nine raters act as a model.

# %% tags=["folded"]
majority_of_nine = shuffled[:, 1:].sum(axis=1) >= 5
against_a = {
    "rater B": np.mean(rater_b == rater_a),
    "majority of nine": np.mean(majority_of_nine == rater_a),
    "always no": np.mean(rater_a == 0),
}
charts.bars(against_a, "Accuracy against rater A")

# %% [markdown]
# Yes. Rater B's accuracy is the raw agreement of A and B. It falls when *either* A or B gives an unusual answer. The majority
# seldom gives one, so it scores higher.

# %% [markdown] tags=["learned"]
# Kappa counts only the agreement above chance. Disagreement puts a ceiling on a model's accuracy, but that
# ceiling can be above the raw agreement.

# %% [markdown] tags=["unit"]
# ## A language model as the judge
#
# People are slow, so we ask a language model to find the unpleasant words. Such a model is a **judge**, and
# its label is a **verdict**. When it says yes, it *flags* the item.
#
# A judge is a classifier, like a spam filter. Its *recall* is the share of the bad items that it flags. Its
# *false positive rate* is the share of the good items that it flags: its false alarms. Its *specificity* is
# 1 minus that rate.

# %%
answer = 1800 * 0.03  # blank
ex.warm_up_filter_false_alarms.check(answer)

# %% [markdown]
# From here on, a word is really unpleasant if more than five of its ten raters said so. We asked a small
# model, FLAN-T5 base, about each word:
#
# > Does the word "misery" have a negative meaning? Answer yes or no.

# %%
ex.judge_first_answers.ask()

# %% tags=["folded"]
print(f"The share to which it said yes: {np.mean(words.scores >= 0.5):.1%}")

# %%
ex.judge_first_answers.reveal()

# %% [markdown]
# The model also gives its probability of yes, so we can choose a [threshold](04_thresholds.ipynb). We flag a
# word if its probability is {{0.14}} or more. That had the best accuracy on 200 extra words.
#
# To test a judge, you need a **check set**: other items, picked at random, that both people and the judge
# have labelled. Flagged items alone would hide every miss. Here is a check set of 400 words.

# %%
check = ml.count_outcomes(words.y_true[:400], words.y_pred[:400])
plots.confusion(check, story=words.story)

# %% [markdown]
# The judge flags {{212 = check.tp}} of the {{225 = check.positives}} unpleasant words: a recall of
# {{0.94 = ml.recall(check)}}. It flags {{42 = check.fp}} of the {{175 = check.negatives}} others: a false
# positive rate of {{0.24 = ml.false_positive_rate(check)}}. For a judge that guessed, the two would be equal.
#
# ### The rate that a judge reports
#
# The share that a judge flags is the **reported rate**. The share that people would call bad is the **true rate**.
#
# Now take another judge, which looks for bad answers from a chatbot. Its recall is 70%, and its false positive
# rate is 6% (specificity 94%). It reads 10,000 answers, and the true rate is 3%.
#
# 1. It flags 70% of the 300 bad answers: 300 × 0.7 = 210.
# 2. It flags 6% of the 9,700 good answers: 9,700 × {{0.06}} = 582.
# 3. That is 210 + 582 = 792 flags. The reported rate is 792/10,000, or {{7.9% = 792 / 10_000}}.

# %%
ex.report_as_true_rate_rises.ask()

# %% [markdown]
# Drag the true rate. The solid line is what this judge reports, and the dashed line is a perfect judge.

# %% tags=["folded"]
chatbot = ml.Story(items="answers", positives="bad answers", negatives="good answers")
judge = JudgeExplorer(
    true_rate=0.03,
    recall=0.7,
    specificity=0.94,
    story=chatbot,
    goal=ex.right_rate_poor_judge,
)
judge

# %%
ex.report_as_true_rate_rises.reveal()

# %%
answer = (0.4, 0.7, 0.8)  # blank
ex.right_rate_poor_judge.check(answer)

# %% [markdown] tags=["learned"]
# Test a judge against people, on a check set. Its reported rate includes its false alarms, and leaves out its misses.

# %% [markdown] tags=["unit"]
# ## Correct the rate
#
# A judge flagged 792 of a **batch** of 10,000 chatbot answers, and you want the true rate. An earlier check set gave it
# a recall of 70% and a false positive rate of 6%.
#
# 1. If no answer were bad, it would flag 6% of them: 600.
# 2. If all were bad, it would flag 70%: 7,000. That is 7,000 − 600 = 6,400 extra flags.
# 3. Our batch has 792 − 600 = 192 extra flags.
# 4. Each 1% of bad answers adds equally many flags. So the share of bad answers is 192/6,400 = {{0.03}}.
#
# This estimate is the **corrected rate**, or Rogan–Gladen estimate. With shares:
#
# $$\text{corrected rate} = \frac{\text{reported rate} - \text{false positive rate}}{\text{recall} - \text{false positive rate}} = \frac{0.0792 - 0.06}{0.70 - 0.06}$$

# %%
judge_recall = 30 / 40
judge_false_positive_rate = 16 / 160  # blank
answer = (0.22 - judge_false_positive_rate) / (judge_recall - judge_false_positive_rate)  # blank
ex.summary_corrected_rate.check(answer)

# %% [markdown]
# By luck, the formula can give less than 0, or more than 1. We then report 0, or 1. In Python, `max(a, b)`
# gives the larger of two numbers, and `min(a, b)` the smaller.


# %%
def corrected_rate(reported, recall, specificity):
    false_positive_rate = 1 - specificity
    rate = (reported - false_positive_rate) / (recall - false_positive_rate)  # solution
    return min(max(rate, 0), 1)  # blank


ex.write_corrected_rate.check(corrected_rate)

# %% [markdown]
# Here is your function on the real judge of unpleasant words. Each batch has 1,000 words, mixed to give a true rate that we know.


# %% tags=["folded"]
def flags_in_a_batch(rows, true_rate, size=1000):
    truth, verdicts = words.y_true[rows], words.y_pred[rows]
    how_many = rng.binomial(size, true_rate)
    unpleasant = rng.choice(verdicts[truth == 1], how_many, replace=False)
    others = rng.choice(verdicts[truth == 0], size - how_many, replace=False)
    return unpleasant.sum() + others.sum()


true_rates = np.arange(11) / 10
reported = [flags_in_a_batch(np.arange(400, 3000), rate) / 1000 for rate in true_rates]

# %% tags=["folded"]
correct = ex.write_corrected_rate.use(corrected_rate)
corrected = [correct(rate, ml.recall(check), ml.specificity(check)) for rate in reported]
charts.plot(
    "True rate",
    "Estimate",
    dots={"reported rate": (true_rates, reported), "corrected rate": (true_rates, corrected)},
    dashed={"a perfect judge": ([0, 1], [0, 1])},
)

# %% [markdown]
# ### An interval that includes the judge
#
# The corrected rates should be near the line, but not on it. The formula uses three shares: the reported rate, recall
# and the false positive rate. Each comes from a sample, so luck moves it.
#
# The [bootstrap](11_uncertainty.ipynb) measures that luck. In the check set, this judge flagged 212 of 225 unpleasant
# words. To *redraw* that recall, pick 225 of those words at random, allowing repeats, and count the flags again.
#
# Redraw all three shares, and correct the rate. Do that 1,000 times. The middle 95% of the results is the interval.
# It should hold the true rate in 95% of tries.


# %% tags=["folded"]
def redraw(flags, size):
    return rng.binomial(size, flags / size, 1000) / size


def corrected_interval(flags, size, check):
    recall, alarms = redraw(check.tp, check.positives), redraw(check.fp, check.negatives)
    rates = (redraw(flags, size) - alarms) / (recall - alarms)
    return np.quantile(rates.clip(0, 1), [0.025, 0.975])


one_interval = corrected_interval(round(reported[2] * 1000), 1000, check)
print(f"At a true rate of 0.2, the judge reports {reported[2]:.2f}.")
print(f"The corrected interval is {one_interval[0]:.2f} to {one_interval[1]:.2f}.")

# %%
ex.batch_only_coverage.ask()

# %% tags=["folded"]
rng = np.random.default_rng(0)
tries = {"not corrected": [], "only the batch redrawn": [], "all three shares redrawn": []}
for _ in range(500):
    rows = rng.permutation(3000)
    c = ml.count_outcomes(words.y_true[rows[:400]], words.y_pred[rows[:400]])
    flags = flags_in_a_batch(rows[400:], true_rate=0.2)
    alarms = c.fp / c.negatives
    rates = (redraw(flags, 1000) - alarms) / (c.tp / c.positives - alarms)
    tries["not corrected"].append(ml.wilson_interval(flags, 1000))
    tries["only the batch redrawn"].append(np.quantile(rates.clip(0, 1), [0.025, 0.975]))
    tries["all three shares redrawn"].append(corrected_interval(flags, 1000, c))


def coverage(intervals):
    return np.mean([low <= 0.2 <= high for low, high in intervals])


print("How often the interval held the true rate,\nin 500 tries:")
for method, intervals in tries.items():
    print(f"{method:25}{coverage(intervals):4.0%}")

# %%
ex.batch_only_coverage.reveal()

# %% [markdown]
# The correction has three limits.
#
# - **Recall must be clearly above the false positive rate.** Otherwise you divide by almost 0.
# - **The judge must keep the same recall and specificity.** Check it again when the model, the question or the
#   kind of item changes.
# - **The check set must show enough errors.** If it has no false alarms, or no misses, the interval can be much too narrow.

# %%
ex.narrow_the_interval.check("Have people label 300 more answers")

# %% [markdown] tags=["learned"]
# A judge's recall and false positive rate let you correct its reported rate. For an interval, redraw all three shares.

# %% [markdown] tags=["unit"]
# ## When people label part of the batch
#
# A judge has read a batch, and you want the true rate. If people can label a random sample of *this very batch*,
# you have another way to estimate it.
#
# To *stratify* is to split into groups, here by the judge's verdict. Say that it flags 200 of 1,000 answers. People
# label 100 answers, and 25 of those happen to be flagged.
#
# | Verdict | In the batch | Bad, in the sample | Bad, in the batch |
# |:--|--:|--:|--:|
# | Flagged | 200 | 15 of 25 | 200 × 15/25 = 120 |
# | Unflagged | 800 | 6 of 75 | 800 × 6/75 = 64 |
#
# So about 120 + 64 = 184 of the 1,000 are bad: {{0.184 = (200 * 15 / 25 + 800 * 6 / 75) / 1000}}. This is the **stratified estimate**.
#
# People's labels alone give 21 of 100. But by luck, 25% of their sample was flagged, against 20% of the batch.
# Stratifying removes that luck.

# %%
fake_and_flagged = 600 * 35 / 50
fake_and_unflagged = 1400 * 12 / 150  # blank
answer = (fake_and_flagged + fake_and_unflagged) / 2000  # blank
ex.fake_reviews_stratified.check(answer)

# %% [markdown]
# Now the real judge reads 10,000 words, drawn from ours with repeats, at a true rate of 0.2. People label 400 of them.
# For the interval, we redraw the share flagged, and the share that is bad in each group.

# %% tags=["folded"]
rng = np.random.default_rng(0)
everything = ml.count_outcomes(words.y_true, words.y_pred)
unpleasant = np.array([everything.tp, everything.fn]) / everything.positives
others = np.array([everything.fp, everything.tn]) / everything.negatives
chances = [*(0.2 * unpleasant), *(0.8 * others)]


def new_batch():
    tp, fn, fp, tn = rng.multinomial(400, chances)
    unlabelled = rng.binomial(10_000 - 400, chances[0] + chances[2])
    return tp + fp + unlabelled, ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def stratified_interval(flags, size, sample):
    flagged = redraw(flags, size)
    bad_if_flagged = redraw(sample.tp, sample.tp + sample.fp)
    bad_if_not = redraw(sample.fn, sample.fn + sample.tn)
    return np.quantile(flagged * bad_if_flagged + (1 - flagged) * bad_if_not, [0.025, 0.975])


flags, sample = new_batch()
low, high = stratified_interval(flags, 10_000, sample)
print(
    f"The judge reports {flags / 10_000:.2f}. The stratified interval is {low:.2f} to {high:.2f}."
)

# %%
ex.widest_of_three.ask()

# %% tags=["folded"]
batches = [new_batch() for _ in range(500)]
estimates = {
    "corrected rate": [corrected_interval(n, 10_000, c) for n, c in batches],
    "people alone": [ml.wilson_interval(c.positives, 400) for _, c in batches],
    "stratified": [stratified_interval(n, 10_000, c) for n, c in batches],
}
width = {name: np.mean([high - low for low, high in ends]) for name, ends in estimates.items()}
print("In 500 batches  mean width  held true rate")
for name, ends in estimates.items():
    print(f"{name:16}{width[name]:10.3f}{coverage(ends):16.0%}")

# %%
ex.widest_of_three.reveal()

# %% [markdown] tags=["discussion"]
# Correcting uses the labels only to measure the judge, and ignores how many say “unpleasant”. Stratifying uses that
# too, and gains more with a better judge.

# %% [markdown]
# ### Which estimate?
#
# Stratifying uses the judge's *precision*: the share of flagged items that are bad. Precision
# [changes with the true rate](06_base_rates.ipynb), so it may be wrong for another batch.
#
# - **If the labels are a random sample of this very batch,** stratify. But if the sample holds fewer than five misses,
#   the stratified interval can be too narrow. Then use [Wilson's interval](11_uncertainty.ipynb) on people's labels alone.
# - **If you have only a check set from elsewhere,** use the corrected rate. It needs no new labels.

# %%
ex.estimate_for_june.check("Correct June's reported rate with May's labels")

# %% [markdown] tags=["learned"]
# People's labels on a random sample of the batch give the true rate directly. Stratifying by the judge's verdict
# narrows the interval.

# %% [markdown] tags=["unit"]
# ## Going further
#
# ### When the batch is not like the check set
#
# Our judge raises more false alarms on neutral words than on clearly pleasant ones. Suppose that a new supplier
# sends no neutral words, and we keep a check set that has both kinds.

# %% tags=["folded"]
pleasant = (words.y_true == 0) & (words.ratings.mean(axis=1) >= 1)
neutral = (words.y_true == 0) & ~pleasant
rng = np.random.default_rng(0)
shifted = []
for _ in range(200):
    rows = rng.permutation(3000)
    c = ml.count_outcomes(words.y_true[rows[:400]], words.y_pred[rows[:400]])
    rest = rows[400:]
    flags = flags_in_a_batch(rest[~neutral[rest]], true_rate=0.2, size=500)
    shifted.append(corrected_interval(flags, 500, c))
print(f"The corrected interval held the true rate in {coverage(shifted):.0%} of 200 tries.")

# %% [markdown]
# This batch has fewer false alarms than the check set predicts, so the formula takes away too many flags. The
# interval gives no warning.

# %%
ex.longer_answers.check(["too high", "too high"])

# %% [markdown]
# ### Comparing two versions
#
# A judge has a recall of 70% and a false positive rate of 6% on two versions of a chatbot. When a bad answer becomes
# good, its chance of a flag falls by 0.7 − {{0.06}} = {{0.64}}. So if the true rate falls by 0.1, the reported rate
# falls by only 0.1 × {{0.64}} = {{0.064}}. To get the true fall back, divide: {{0.064}} / {{0.64}} = 0.1.

# %%
answer = (0.31 - 0.22) / (0.65 - 0.15)  # blank
ex.true_fall_in_bad_answers.check(answer)

# %% [markdown] tags=["learned"]
# A correction fails when the judge's errors change. Even a steady judge makes differences look smaller.

# %% [markdown] tags=["own-words"]
# A colleague says: “A language model read a million of our chatbot's answers and flagged 8%. With so many
# answers, we can be sure that 8% are bad.” What do you tell them, in two or three sentences?

# %% [markdown] tags=["model-answer"]
# The 8% includes the judge's false alarms and leaves out its misses, and reading more answers does not
# change that. People should label a random sample of these answers. Then we can report the stratified
# estimate, with its interval, if the sample holds enough misses.

# %% [markdown]
# **Next:** [[next]]
#
# *The ratings were made by the raters of the VADER lexicon: C.J. Hutto and Eric Gilbert, “VADER: A
# Parsimonious Rule-based Model for Sentiment Analysis of Social Media Text” (2014), MIT licence. Its authors
# trained the raters and dropped the words with the most spread ratings, so your own raters may agree less.
# The scores and verdicts are model-labelled, by Google's FLAN-T5 base. The word game, the suppliers, the
# chatbots and the named raters are invented.*

# %% tags=["claims"]
from sklearn.metrics import cohen_kappa_score

assert round(ml.cohen_kappa(ml.ConfusionMatrix([[77, 3], [13, 7]], ["no", "yes"])), 3) == 0.385
assert np.isclose(cohen_kappa_score(rater_a, rater_b), ml.cohen_kappa(rater_a, rater_b))
assert against_a["rater B"] + 0.02 < against_a["majority of nine"] < 1
assert abs(words.y_true.mean() - 0.5) < 0.02
assert (words.y_true == (votes.sum(axis=1) > 5)).all()
assert (words.y_pred == (words.scores >= 0.14)).all()
assert np.mean(words.scores >= 0.5) < 0.02
assert words.examples[6] == "misery"
assert words.scores[6] < 0.5

for percent in range(101):
    counts = JudgeExplorer(true_rate=percent / 100, recall=0.7, specificity=0.94).counts
    assert (counts.flagged < counts.positives) == (percent >= 17)
assert np.abs(np.array(corrected) - true_rates).max() < 0.08
assert one_interval[0] < 0.2 < one_interval[1]

assert coverage(tries["not corrected"]) == 0
assert 0.65 < coverage(tries["only the batch redrawn"]) < 0.75
assert 0.93 < coverage(tries["all three shares redrawn"]) < 0.97

# A judge with 2% false alarms, of which the check set happened to show none, at a true rate of 3%.
no_alarms = ml.Counts(tp=45, fp=0, fn=5, tn=50)
assert corrected_interval(464, 10_000, no_alarms)[0] > 0.04


def width_with(labelled, read):
    unit = labelled // 20
    small = ml.Counts(tp=8 * unit, fn=2 * unit, fp=2 * unit, tn=8 * unit)
    return np.ptp(corrected_interval(read // 2, read, small))


assert 0.4 < width_with(400, 10**6) / width_with(100, 10**6) < 0.6
assert width_with(100, 10**7) / width_with(100, 10**6) > 0.85

assert low < 0.2 < high
assert width["stratified"] < 0.9 * width["people alone"] < 0.6 * width["corrected rate"]
assert all(0.92 < coverage(ends) < 0.98 for ends in estimates.values())
better_judge = ml.Counts(tp=76, fn=4, fp=16, tn=304)
assert np.ptp(stratified_interval(2300, 10_000, better_judge)) < 0.75 * width["stratified"]
assert np.ptp(corrected_interval(2300, 10_000, better_judge)) < width["people alone"]

# With rare bad items the stratified interval is too narrow, and the rule of five misses mends it.
for rate, recall, alarms, size in [(0.05, 0.9, 0.02, 100), (0.02, 0.8, 0.01, 200)]:
    cells = [rate * recall, rate * (1 - recall), (1 - rate) * alarms, (1 - rate) * (1 - alarms)]
    held = []
    for tp, fn, fp, tn in rng.multinomial(size, cells, 300):
        if tp + fp:
            flags = tp + fp + rng.binomial(10_000 - size, cells[0] + cells[2])
            always = stratified_interval(flags, 10_000, ml.Counts(tp=tp, fp=fp, fn=fn, tn=tn))
            by_rule = always if fn >= 5 else ml.wilson_interval(tp + fn, size)
            held.append([ends[0] <= rate <= ends[1] for ends in (always, by_rule)])
    assert np.mean(held, axis=0)[0] < 0.87 < 0.91 < np.mean(held, axis=0)[1]

# The same judge and sample, on a batch whose true rate is 0.05: only the correction finds it.
same_judge, flags = ml.Counts(tp=150, fn=50, fp=80, tn=720), 375 + 950
assert stratified_interval(flags, 10_000, same_judge)[0] > 0.1
assert np.searchsorted(corrected_interval(flags, 10_000, same_judge), 0.05) == 1

assert words.y_pred[neutral].mean() > 2 * words.y_pred[pleasant].mean()
assert coverage(shifted) < 0.1
assert np.mean(shifted, axis=0)[1] < 0.2
