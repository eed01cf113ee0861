# %% [markdown]
# # 02 · The confusion matrix
#
# In a fraud case, your *identifier* is a program that **flags** likely persons of interest, or **POIs**. It got
# five of 20 people wrong. Were they five innocent people put under suspicion, or five POIs who walked away?
#
# **By the end you will be able to** sort predictions into four outcomes, and read a table of them, however it
# is printed and however many classes it has.
#
# [[time]]

# %%
import metricslab as ml
from metricslab import datasets, plots
from metricslab.exercises import confusion_matrix as ex
from metricslab.explorers import BoundaryExplorer, ClassExplorer, charts

# %% [markdown] tags=["unit"]
# ## Four things can happen
#
# [Accuracy](01_accuracy.ipynb) is the share of predictions that are right. Its **baseline** is what you
# would score by doing nothing.

# %%
answer = (400 - 12) / 400  # blank
ex.warm_up_baseline.check(answer)

# %% [markdown]
# Accuracy adds all the errors together. To keep them apart, ask two things of each person: are they a POI, and
# were they flagged? That makes four outcomes.
#
# | | Not flagged | Flagged |
# |:--|:--|:--|
# | **Really a non-POI** | rightly cleared: **true negative** (TN) | false alarm: **false positive** (FP) |
# | **Really a POI** | missed POI: **false negative** (FN) | caught POI: **true positive** (TP) |
#
# *Positive* does not mean good. It means the thing you are looking for, as when a medical test comes
# back positive.
#
# In the formal names, the second word is **what the identifier said**, and
# the first is **whether it was right**. So a false negative said “no”, and was wrong.

# %%
ex.name_the_outcome.check(["false positive", "false negative"])

# %% [markdown]
# ### From points to counts
#
# Here are 24 invented people, placed by the size of their bonus and by how much they emailed known
# POIs. Triangles are POIs and circles are not. The identifier is just a line: it flags everyone on the
# right, the people with large bonuses.

# %%
plane = datasets.plane()
plots.plane(plane, angle=0, offset=0.5)
# %% [markdown]
# On the flagged side there are {{3 = ml.count_outcomes(plane.y_true, plane.flag(0, 0.5)).tp}} triangles
# and {{2 = ml.count_outcomes(plane.y_true, plane.flag(0, 0.5)).fp}} circles. The triangles are caught
# POIs, or true positives. The circles are false alarms, or false positives.

# %%
answer = 5  # blank
ex.plane_false_negatives.check(answer)

# %% [markdown]
# A table of the four counts is a **confusion matrix**. It shows which **class**, POI or non-POI, is mistaken
# for which. Every person lands in exactly one cell.

# %%
ex.a_line_without_errors.ask()

# %% [markdown]
# *Angle* turns the line, and *offset* slides it. Watch what happens in the matrix each time it crosses a person.

# %% tags=["folded"]
boundary = BoundaryExplorer(plane, goal=ex.boundary_no_misses)
boundary

# %%
answer = (45, 0.0)  # blank
ex.boundary_no_misses.check(answer)

# %%
ex.a_line_without_errors.reveal()

# %% [markdown]
# When the line crosses someone, they move sideways in the matrix and never up or down. You can change
# what is predicted about a person, but not who they are.

# %% [markdown] tags=["learned"]
# Every prediction is a TP, FP, FN or TN. The second word is what was said, and the first is whether it
# was right.

# %% [markdown] tags=["unit"]
# ## Count the outcomes
#
# Here are the 20 people. In the truth, 1 means a POI. In the prediction, 1 means flagged.

# %%
people = datasets.poi()
print("truth     ", people.y_true)
print("prediction", people.y_pred)

# %% [markdown]
# Here are the same people as a picture. Count from whichever you like.

# %%
plots.people(people.y_true, people.y_pred, story=people.story)
# %%
answer = 6  # blank
ex.poi_tp.check(answer)

# %%
answer = 3  # blank
ex.poi_fp.check(answer)

# %%
answer = 2  # blank
ex.poi_fn.check(answer)

# %%
answer = 20 - 6 - 3 - 2  # blank
ex.poi_tn.check(answer)

# %% [markdown] tags=["discussion"]
# We can answer the opening question now. The five errors on the 20 people are
# {{3 = ml.count_outcomes(people.y_true, people.y_pred).fp}} false alarms and
# {{2 = ml.count_outcomes(people.y_true, people.y_pred).fn}} missed POIs.

# %% [markdown] tags=["extra"]
# In code, [`zip`](primer.ipynb) pairs each truth with its prediction, and `sum` counts the true positives.


# %% tags=["extra"]
def true_positives(y_true, y_pred):
    return sum(truth == 1 and prediction == 1 for truth, prediction in zip(y_true, y_pred))


# %%
def false_positives(y_true, y_pred):
    return sum(truth == 0 and prediction == 1 for truth, prediction in zip(y_true, y_pred))  # blank


ex.write_false_positives.check(false_positives)

# %% [markdown] tags=["extra"]
# Put your function to work on the 24 people in the picture of points. We slide the vertical line from left
# to right, and it counts the false alarms at each place.

# %% tags=["folded", "extra"]
count_false_alarms = ex.write_false_positives.use(false_positives)
offsets = [step / 10 for step in range(-10, 11)]
false_alarms = [count_false_alarms(plane.y_true, plane.flag(0, offset)) for offset in offsets]
charts.plot("Offset of the line", "False alarms", lines={"false alarms": (offsets, false_alarms)})

# %% [markdown] tags=["discussion"]
# The further right the line, the fewer people it flags, and so the fewer false alarms.

# %% [markdown]
# From now on, `ml.count_outcomes` will count all four outcomes. You can reach each by name, as in
# `counts.fp`. Here is the matrix of the 24 points, with the line further to the left.

# %%
counts = ml.count_outcomes(plane.y_true, plane.flag(angle=0, offset=0))
plots.confusion(counts, story=people.story)
# %% [markdown]
# The correct predictions lie on the **diagonal**, from top left to bottom right. So accuracy is still
# there: {{17 = counts.tp + counts.tn}} of 24, against {{16 = counts.negatives}} of 24 for flagging
# nobody.

# %% [markdown] tags=["learned"]
# Each outcome is one pair of truth and prediction, and the confusion matrix counts all four.

# %% [markdown] tags=["unit"]
# ## Read any matrix
#
# ### Two traps
#
# **The layout is only a convention.** Our confusion matrices have the truth on the rows. Plenty of
# books and papers put it on the columns, or put the positives first. Never go by position: read the
# headings.

# %% [markdown] tags=["extra"]
# A colleague sends you this, about another identifier.
#
# | | Really a non-POI | Really a POI |
# |:--|--:|--:|
# | **Not flagged** | 73 | 4 |
# | **Flagged** | 9 | 14 |

# %% coincidence="the answer is read from the table"
answer = 4  # blank
ex.transposed_misses.check(answer)

# %% [markdown]
# **The positive class is a choice.** Nothing in the data says which class you are looking for. Choose
# the other one and all four outcomes change their names.

# %%
answer = ml.count_outcomes(people.y_true, people.y_pred, positive=0).fp  # blank
ex.flipped_false_positives.check(answer)

# %% [markdown]
# ### In scikit-learn
#
# Its matrix has no headings, so you have to know the layout: truth on the rows, and labels in sorted
# order. Since 0 sorts before 1, **the top left is TN, not TP**.

# %%
from sklearn.metrics import confusion_matrix

flags = plane.flag(angle=0, offset=0)
confusion_matrix(plane.y_true, flags)

# %% [markdown]
# Ours is the same table, with its headings and totals. The bare numbers are in its `.table`.

# %%
ml.confusion_matrix(plane.y_true, flags)

# %% [markdown]
# ### More than two classes
#
# A confusion matrix works for any number of classes. This one belongs to a model that looks at a photograph
# and names one of seven politicians.

# %%
faces = datasets.faces()
plots.confusion(faces)
# %% [markdown]
# There are three ways to read it.
#
# - **The diagonal** holds each man's right answers, or true positives: {{266 = faces.table.trace()}} of the
#   {{322 = faces.table.sum()}} photographs, an accuracy of {{0.83 = ml.accuracy(faces)}}. Always saying
#   “Bush” would score {{0.39 = faces.one_vs_rest("Bush").positives / 322}}.
# - **A row** holds all the photographs that really show one man. Powell's adds up to
#   {{63 = faces.one_vs_rest("Powell").positives}}: he was recognised 55 times, and called Bush 8 times.
# - **A column** holds all the times that the model gave one name, rightly or wrongly.

# %%
answer = 14 + 1  # blank
ex.schroeder_predictions.check(answer)

# %%
answer = 26  # blank
ex.blair_tp.check(answer)

# %% [markdown] tags=["learned"]
# Before you read any matrix, find out which axis is the truth and which class is positive.

# %% [markdown] tags=["unit"]
# ## One against the rest
#
# Here are the photographs of seven politicians again. To get the four outcomes back, pick one class as
# positive, and count all the others as negative. This is called **one against the rest**, and here it is for Powell.

# %%
plots.confusion(faces, mark="Powell")
# %% [markdown]
# - Where his row and column cross are his **true positives**: {{55 = faces.one_vs_rest("Powell").tp}}.
# - The rest of his **column** was called Powell, wrongly. These are his **false positives**:
#   4 + 1 + 3 + 1 + 3 = {{12 = faces.one_vs_rest("Powell").fp}}.
# - The rest of his **row** is Powell, called something else. These are his
#   **false negatives**: {{8 = faces.one_vs_rest("Powell").fn}}.
#
# Everything outside the cross is a true negative. That includes Rumsfeld when he is called Bush. The name is
# wrong, but we ask only “Is it Powell?”, and the model rightly said no.
#
# Now do the same for Rumsfeld. <<(Change `mark=` above if it helps.) || Find his row and column.>>

# %%
answer = 1 + 1  # blank
ex.rumsfeld_fp.check(answer)

# %%
answer = 1 + 8 + 2  # blank
ex.rumsfeld_fn.check(answer)

# %% coincidence="the 8 above is Powell's"
answer = 1 + 2 + 1 + 4  # blank
ex.blair_fp.check(answer)

# %% coincidence="the 8 above is Powell's"
answer = 1 + 7  # blank
ex.blair_fn.check(answer)

# %%
ex.spread_of_wrong_names.ask()

# %% [markdown]
# Move the slider to make each man the positive class in turn, and watch his false positives.

# %% tags=["folded"]
ClassExplorer(faces)

# %%
ex.most_false_positives.check("Bush: the model often gives his name to other men")

# %%
ex.spread_of_wrong_names.reveal()

# %% [markdown] tags=["learned"]
# With the truth on the rows, a class's false positives are in its column, and its false negatives are in its row.

# %% [markdown] tags=["own-words"]
# Choose a classifier from your own life, such as a spam filter or a smoke alarm. Which class is positive?
# Describe one false positive and one false negative, and say who suffers from each.

# %% [markdown] tags=["model-answer"]
# For a spam filter, the positive class is spam. A false positive is a real email sent to the spam folder:
# I may lose a job offer, and the sender gets no reply. A false negative is an advert in my inbox, which
# costs me a second. So here I fear the false positives more.

# %% [markdown]
# **Next:** [[next]]
#
# *The 20 people and the faces come from Udacity's Intro to Machine Learning (ud120).*

# %% tags=["claims"]
lines = [(angle, step / 100) for angle in range(360) for step in range(-100, 101, 2)]
assert all((plane.flag(*line) != plane.y_true).any() for line in lines)
assert ml.count_outcomes(plane.y_true, plane.flag(0, 0.5)).fn == 5
assert [name for name in faces.labels if faces.one_vs_rest(name).fp > 20] == ["Bush"]
assert (faces.one_vs_rest("Bush").fp, faces.table.sum() - faces.table.trace()) == (33, 56)
assert faces.labels[faces.table.sum(axis=1).argmax()] == "Bush"
assert false_alarms == sorted(false_alarms, reverse=True)
