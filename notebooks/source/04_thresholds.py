# %% [markdown]
# # 04 · Thresholds
#
# In a fraud case, your *identifier* is a program that **flags** likely persons of interest, or **POIs**. The court
# wants no false alarms. The investigator wants no misses. Must you build two identifiers?
#
# No. The model inside an identifier has a setting, and one model can serve both.
#
# **By the end you will be able to** turn scores into decisions, choose a threshold for a court or an
# investigation, and build a live picture from a function that you wrote.
#
# [[time]]

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import thresholds as ex
from metricslab.explorers import ThresholdExplorer

# %% [markdown] tags=["unit"]
# ## Scores come first
#
# A **false alarm** is a flag on someone who is not a POI, and a **miss** is a POI with no flag.
# [**Precision**](03_precision_recall.ipynb) is the share of the flags that are right. **Recall** is the share of the POIs who are found.

# %%
answer = 7 / (7 + 13)  # blank
ex.warm_up_recall.check(answer)

# %% [markdown]
# A model does not usually begin with a yes or a no. It gives each person a **score**, where higher
# means more like a POI. Then it flags everyone whose score is **at least** some **threshold**.
#
# Here are 20 people, with scores that we invented. The threshold is 0.5.

# %%
people = datasets.poi()
plots.scores(people.y_true, people.scores, threshold=0.5, story=people.story)
# %% [markdown]
# POIs tend to score higher, which is what makes the model useful. But the two groups overlap, so
# wherever the line goes, someone is on the wrong side of it.

# %% [markdown] tags=["extra"]
# Here are the scores, from the highest down.

# %% tags=["extra"]
print(*sorted(people.scores, reverse=True))

# %%
answer = 6  # blank
ex.flagged_at_threshold.check(answer)


# %%
def predict(scores, threshold):
    return [1 if score >= threshold else 0 for score in scores]  # blank


ex.write_predict.check(predict)

# %% [markdown] tags=["extra"]
# Now put your function to work. If it does not run, we use the library's, `ml.predict`.

# %% [markdown]
# Here are the four counts, with the threshold raised to 0.7.

# %%
decide = ex.write_predict.use(predict)
ml.count_outcomes(people.y_true, decide(people.scores, 0.7))

# %% [markdown]
# The false alarms have dropped from 3 to {{1 = ml.sweep(people.y_true, people.scores).at(0.7).fp}}, and
# the misses have risen from 2 to {{4 = ml.sweep(people.y_true, people.scores).at(0.7).fn}}. The model is
# the same, and so is every score. **0.5 is a choice**, and often one that nobody remembers making.

# %% [markdown] tags=["learned"]
# A model gives scores. A threshold turns them into decisions, and choosing it is your job.

# %% [markdown] tags=["unit"]
# ## Turn the dial
#
# Each of the 20 people has a score. Now you can put the threshold anywhere.

# %%
ex.precision_at_zero.ask()

# %% [markdown]
# Drag the threshold all the way left, then all the way right. Watch people cross the line, and the
# matrix follow.

# %% tags=["folded"]
explorer = ThresholdExplorer(
    people.y_true,
    people.scores,
    threshold=0.5,
    story=people.story,
    goal=ex.court_threshold,
)
explorer

# %%
ex.precision_at_zero.reveal()

# %% [markdown]
# The two ends are the two **baselines**, which need no skill: flag everyone, and flag nobody. The useful choices lie
# between.

# %%
answer = 0.8  # blank
ex.court_threshold.check(answer)

# %%
answer = 0.3  # blank
ex.investigator_threshold.check(answer)

# %% [markdown]
# One model has given two very different identifiers. Neither threshold is the correct one: it depends
# on what each error costs, and the data cannot tell you that.
#
# One caution. You chose and tested these thresholds on the same 20 people, so they
# may not look as perfect on the next 20. [Lesson 09](09_costs.ipynb) shows how to choose honestly.
#
# ### Every threshold at once
#
# The counts change only when the threshold passes somebody's score. `ml.sweep` visits each score in turn
# and keeps the counts there, so that we can draw the explorer's two lines at full size.

# %%
curve = ml.sweep(people.y_true, people.scores)
plots.metrics_by_threshold(curve, [ml.precision, ml.recall])
# %%
ex.raising_the_threshold.check(["never rises", "never rises"])

# %% [markdown] tags=["extra"]
# Now look closely at the line for precision.

# %%
answer = (0.66, 0.78)  # blank
ex.precision_can_fall.check(answer)

# %% [markdown] tags=["discussion"]
# Recall divides by a fixed group, the real POIs, so taking flags away can never raise it. Precision
# divides by the people flagged, so both the top and the bottom of its fraction move. It usually rises
# with the threshold, but it falls when you take away a right flag while a false alarm stays.

# %% [markdown] tags=["learned"]
# Moving the threshold trades one kind of error for the other. Choose it by what the errors cost.

# %% [markdown] tags=["unit", "extra"]
# ## Build your own
#
# A live picture needs a function from threshold to table, a way to draw the
# table, and a slider. First, the table: a [confusion matrix](02_confusion_matrix.ipynb), with the truth on the rows.
# At a threshold of 0.5 it should have 3 false alarms, FP, and 2 misses, FN.


# %%
def buggy_table_at(y_true, scores, threshold):
    y_pred = ml.predict(scores, threshold)
    return ml.confusion_matrix(y_pred, y_true).table


buggy_table_at(people.y_true, people.scores, 0.5)


# %%
def table_at(y_true, scores, threshold):
    y_pred = ml.predict(scores, threshold)  # solution
    return ml.confusion_matrix(y_true, y_pred).table  # blank


ex.write_table_at.check(table_at)

# %% [markdown] tags=["website"]
# Then the drawing and the slider. The picture below asks your `table_at` for the table at every threshold, and colours each by its
# values, which is all that a heatmap is. This lesson's notebook shows how to build one with matplotlib.

# %% tags=["website"]
from metricslab.explorers import charts

make_table = ex.write_table_at.use(table_at)
charts.heatmap({t / 100: make_table(people.y_true, people.scores, t / 100) for t in range(101)})

# %% [markdown] tags=["notebook"]
# Second, the drawing. matplotlib's `imshow` colours a table by its values, which is all that a heatmap
# is. The table comes from your `table_at`. We save the picture as PNG bytes, ready for a widget to show.

# %% tags=["notebook"]
import io

from matplotlib.figure import Figure

make_table = ex.write_table_at.use(table_at)


def heatmap(threshold):
    table = make_table(people.y_true, people.scores, threshold)
    figure = Figure(figsize=(3.2, 2.8), layout="constrained")
    ax = figure.subplots()
    ax.imshow(table, cmap="Blues", vmin=0, vmax=20)
    for row in (0, 1):
        for column in (0, 1):
            ax.text(column, row, table[row][column], ha="center", va="center", size=16)
    ax.set(xlabel="Predicted", xticks=[0, 1], ylabel="Truth", yticks=[0, 1])
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()


# %% [markdown] tags=["notebook"]
# Third, the slider. `observe` calls our function whenever the value changes, and the function swaps the
# picture, or shows the error if there is one.

# %% tags=["notebook"]
import ipywidgets as widgets

slider = widgets.FloatSlider(0.5, min=0, max=1, step=0.01, description="Threshold")
picture = widgets.Image(value=heatmap(0.5), layout={"width": "320px"})
problem = widgets.Label()


def redraw(change):
    try:
        picture.value, problem.value = heatmap(round(change.new, 2)), ""
    except Exception as error:
        picture.value, problem.value = b"", f"No table here: {error!r}"


slider.observe(redraw, "value")
widgets.VBox([slider, problem, picture])

# %% [markdown] tags=["notebook"]
# Make it yours: in `heatmap`, try `cmap="Oranges"`, or add
# `ax.set_title(f"threshold {threshold}")`. Run that cell and this one again, and move the slider.
#
# It lags behind your hand, because Python draws a new picture for each move. The explorer above works
# out every position in advance and leaves the browser to flip between them. It can show your own
# metrics too: give it `metrics=[my_function]`, for any function of the counts.

# %% [markdown]
# ### In scikit-learn
#
# A model's `predict_proba` gives its scores. For most models, `predict` flags every score above 0.5, without asking you.
#
# `precision_recall_curve` does the sweep. Here are its four highest thresholds.

# %%
from sklearn.metrics import precision_recall_curve

precisions, recalls, thresholds = precision_recall_curve(people.y_true, people.scores)
for t, p, r in list(zip(thresholds, precisions, recalls))[-4:]:
    print(f"threshold {t:.2f}   precision {p:.2f}   recall {r:.2f}")

# %% [markdown] tags=["learned"]
# A live picture is a function of the threshold, a drawing and a slider.

# %% [markdown] tags=["own-words"]
# Your manager says: “The model misses too many POIs. We need a better model.” What would you try
# first, and what would you warn them of?

# %% [markdown] tags=["model-answer"]
# I would first lower the threshold, which needs no new model. More people are then flagged, so fewer
# POIs are missed. I would warn that false alarms will go up too. We need a better model only if no
# threshold gives a mix of the two errors that we can accept.

# %% [markdown]
# **Next:** [[next]]

# %% tags=["claims"]
assert (ml.predict(people.scores, 0.5) == people.y_pred).all()
assert (ml.accuracy(curve.counts) < 1).all()
assert (ml.precision(curve.at(0)), curve.at(1).flagged) == (0.4, 0)
assert curve.counts.tp[curve.counts.fp == 0].max() == 3
for t, p in zip(thresholds, precisions):
    assert p == ml.precision(curve.at(t))
before = picture.value
slider.value = 0.3
assert picture.value == heatmap(0.3) != before
