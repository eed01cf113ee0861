# %% [markdown]
# # 05 · F1 and other single numbers
#
# You have fifty versions of your identifier and must pick one by lunchtime. Each has a precision and a
# recall, and you cannot sort by two things at once. Can one number stand for both?
#
# **In this lesson** you will combine precision and recall into F1, tilt it towards either one, and find
# out what it cannot see. *About 35 minutes.*

# %%
import metricslab as ml
from metricslab import datasets
from metricslab.exercises import f1 as ex
from metricslab.explorers import FScoreExplorer, ThresholdExplorer

# %%
answer = 18 / 144  # blank
ex.warm_up_flag_everyone.check(answer)

# %% [markdown]
# ## The plain mean is too kind
#
# The obvious way to combine two numbers is to average them. Try that on an identifier that flags
# everyone, where 1 person in 10 is a POI.

# %%
p, r = 0.1, 1.0
(p + r) / 2

# %% [markdown]
# It gets {{0.55 = (p + r) / 2}} for doing nothing, which is more than a real identifier would get with
# precision and recall both at 0.5. One perfect number has paid for one dreadful one.
#
# We want a mean that is high only when *both* are. The **harmonic mean** does that, and the
# harmonic mean of precision $P$ and recall $R$ is called **F1**.
#
# $$F_1 = \frac{2 \times P \times R}{P + R}$$

# %%
round(2 * p * r / (p + r), 3)

# %% [markdown]
# That is more like it. The product on top is small whenever either number is small, so F1 stays near the
# weaker of the two. When they are equal, F1 equals them both.

# %%
answer = 2 * (6 / 9) * (6 / 8) / (6 / 9 + 6 / 8)  # blank
ex.poi_f1.check(answer)

# %% [markdown]
# On the 20 people, F1 and the plain mean both round to {{0.71 = (6 / 9 + 6 / 8) / 2}}, which is why that
# question needed three decimals. They part company when precision and recall do.
#
# If you put the counts into the formula and simplify, you get a shorter route to the same number.
#
# $$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$
#
# This form has one more merit. When nobody is flagged and precision is undefined, it still gives a
# sensible answer, 0.

# %%
answer = 2 * 5 / (2 * 5 + 1 + 8)  # blank
ex.cautious_f1.check(answer)


# %%
def f1(y_true, y_pred):
    c = ml.count_outcomes(y_true, y_pred)  # solution
    return 2 * c.tp / (2 * c.tp + c.fp + c.fn)  # blank


ex.write_f1.check(f1)

# %% [markdown]
# ## A map of F1
#
# Below, every pair of precision and recall is a point on a map. Each contour joins points of equal F1,
# as contours on a hiking map join points of equal height.
#
# **Predict first.** Precision is 0.9 and recall is 0.2. Which helps F1 more: adding 0.1 to precision, or
# adding 0.1 to recall?

# %%
my_guess = "adding to recall"  # blank

# %% [markdown]
# Try each with the sliders, then go for the goal.

# %%
contours = FScoreExplorer(
    precision=0.9,
    recall=0.2,
    goal=ex.mean_hides_weakness,
)
contours

# %%
answer = (1.0, 0.1)  # blank
ex.mean_hides_weakness.check(answer)

# %% [markdown]
# Along the left and bottom edges, where one number is weak, the contours run almost parallel to the
# edge. Improving the strong number there gains almost nothing. F1 rewards work on the weak one.
#
# ## Taking sides: F-beta
#
# F1 treats precision and recall alike, and the court and the investigator do not. **F-beta** has a
# setting, $\beta$ (“beta”), that says how many times more you care about recall.
#
# $$F_\beta = \frac{(1 + \beta^2) \times P \times R}{\beta^2 \times P + R}$$
#
# With $\beta = 1$ this is F1. The investigator might use $\beta = 2$, called **F2**, and the court
# $\beta = 0.5$. Change beta in the map above and watch the contours lean. Here is the court's score
# for the cautious
# identifier, which has high precision and low recall.

# %%
p, r, beta = 5 / 6, 5 / 13, 0.5
round((1 + beta**2) * p * r / (beta**2 * p + r), 3)

# %%
answer = 5 * (5 / 6) * (5 / 13) / (4 * (5 / 6) + 5 / 13)  # blank
ex.cautious_f2.check(answer)

# %% [markdown]
# ## The best threshold for F1
#
# With a single number to aim for, choosing a threshold becomes a search for the highest point.
#
# **Predict first.** Is 0.5 the best threshold for the 20 people? If not, is the best one higher or lower?

# %%
my_guess = "a little lower"  # blank

# %%
people = datasets.poi()
explorer = ThresholdExplorer(
    people.y_true,
    people.scores,
    threshold=0.5,
    story=people.story,
    metrics=[ml.precision, ml.recall, ml.f1],
    goal=ex.best_f1_threshold,
)
explorer

# %%
answer = 0.44  # blank
ex.best_f1_threshold.check(answer)

# %% [markdown]
# Do not forget the baseline. At the far left, flagging everyone already has an F1 of
# {{0.57 = ml.f1(people.y_true, [1] * 20)}}. The commoner the positives, the higher that free score.
#
# ## What F1 sees, and what it cannot

# %%
ex.quiz_best_of_both.check(["F1", "low"])

# %% [markdown]
# But a high score can still hide a useless identifier, because **F1 has no true negatives in it.**
# Here is an identifier tried on 100 people, nearly all of them POIs.

# %%
lopsided = ml.Counts(tp=90, fp=5, fn=4, tn=1)
lopsided

# %% [markdown]
# Its F1 is a splendid {{0.95 = ml.f1(lopsided)}}. Yet it flags 5 of the 6 non-POIs, and flagging
# everyone would score higher still: {{0.97 = ml.f1(ml.Counts(tp=94, fp=6, fn=0, tn=0))}}.
#
# F1 suits a search for something rare, where true negatives are plentiful and dull. When both classes
# matter, use a number that sees all four cells. The simplest is **balanced accuracy**, which scores each
# class separately and gives the two an equal say.
#
# $$\text{balanced accuracy} = \frac{\text{recall} + \text{specificity}}{2}$$
#
# Flagging everyone or nobody makes one of the two 1 and the other 0, so the baseline is always 0.5.

# %%
answer = (90 / 94 + 1 / 6) / 2  # blank
ex.lopsided_balanced_accuracy.check(answer)

# %% [markdown]
# The **Matthews correlation coefficient**, or **MCC**, also sees all four cells. It weighs the diagonal
# against the errors, and the square root only scales the result to lie between −1 and 1.
#
# $$\text{MCC} = \frac{TP \times TN - FP \times FN}{\sqrt{(TP + FP)(TP + FN)(TN + FP)(TN + FN)}}$$
#
# It is 1 when every prediction is right, 0 when the flags are no better than chance, and below 0 when
# they are worse. Our splendid identifier is not far above 0.

# %%
round(ml.mcc(lopsided), 2)

# %%
answer = ml.Counts(tp=90, fp=5, fn=4, tn=0)  # blank
ex.f1_counterexample.check(answer)

# %% [markdown]
# Any single number throws away most of what four counts can tell you. Use one to sort your fifty
# identifiers, and then look at the winner's matrix.
#
# ## In scikit-learn

# %%
from sklearn import metrics

y_true, y_pred = people.y_true, people.y_pred
print(f"F1                 {metrics.f1_score(y_true, y_pred):.3f}")
print(f"F2                 {metrics.fbeta_score(y_true, y_pred, beta=2):.3f}")
print(f"balanced accuracy  {metrics.balanced_accuracy_score(y_true, y_pred):.3f}")
print(f"MCC                {metrics.matthews_corrcoef(y_true, y_pred):.3f}")

# %% [markdown]
# Ours are `ml.f1`, `ml.fbeta`, `ml.balanced_accuracy` and `ml.mcc`.
#
# ## Summary
#
# - F1 is the harmonic mean of precision and recall, and stays near the weaker of the two.
# - F-beta leans towards recall when beta is above 1, and towards precision when it is below.
# - F1 ignores true negatives. When both classes matter, use balanced accuracy or MCC.
#
# That completes Part I. You can now take any classifier's predictions and say which errors it makes,
# and whom it would suit. [Practice](practice.ipynb) will keep that fresh.
#
# **Next:** [06 · Base rates](06_base_rates.ipynb), where the same test gives very different answers in
# different crowds.

# %% tags=["claims"]
curve = ml.sweep(people.y_true, people.scores)
assert sum(ml.f1(curve.counts) > 0.77) == 1
assert round(ml.f1(y_true, y_pred), 2) == 0.71
assert 0 < ml.mcc(lopsided) < 0.2
assert ml.f1(y_true, [0] * 20) == 0
assert ml.balanced_accuracy(y_true, [0] * 20) == ml.balanced_accuracy(y_true, [1] * 20) == 0.5
