# %% [markdown]
# # Precision and recall in ten minutes
#
# A spam filter reads your 20 emails. It **flags** those that look like spam, and hides them. How good is it?
#
# It makes two kinds of mistake. A **false alarm** is a good email that it flags. A **miss** is spam
# that gets through. Precision is about false alarms, and recall is about misses.

# %% tags=["folded"]
import metricslab as ml
from metricslab.exercises import tour as ex
from metricslab.exercises.tour import inbox
from metricslab.explorers.plain import PlainThresholdExplorer, outcomes

outcomes(inbox.counts, inbox.story)

# %% [markdown]
# ## Precision: can you trust a flag?
#
# Look only at the {{10 = inbox.counts.flagged}} flagged emails. Of these, {{6 = inbox.counts.tp}} really are spam.
# That share is the **precision**: 6/10, or {{60% = ml.precision(inbox.counts)}}.

# %% tags=["folded"]
outcomes(inbox.counts, inbox.story, ring=ml.precision)

# %% [markdown]
# ## Recall: how much is caught?
#
# Now look only at the spam. **Recall** is the share of it that the filter catches.

# %% tags=["folded"]
outcomes(inbox.counts, inbox.story, ring=ml.recall)

# %% tags=["folded"]
answer = 6 / 8  # blank
ex.tour_share_caught.check(answer)

# %% [markdown]
# ## The threshold: where is the line?
#
# The filter gives each email a **score**: higher means more like spam. It flags the email if the score
# reaches a **threshold**, which you choose. So far, that was 0.5.

# %% tags=["folded"]
ex.tour_flag_everything.ask()

# %% [markdown]
# Drag the threshold to 0 to test your prediction. Then try for the goal.

# %% tags=["folded"]
explorer = PlainThresholdExplorer(
    inbox.is_spam, inbox.scores, story=inbox.story, goal=ex.tour_no_false_alarms
)
explorer

# %% tags=["folded"]
ex.tour_flag_everything.reveal()

# %% tags=["folded"]
answer = 0.75  # blank
ex.tour_no_false_alarms.check(answer)

# %% [markdown]
# ## Which matters more?
#
# That depends on which mistake costs more.

# %% tags=["folded"]
ex.tour_airport.check(["recall", "low"])

# %% [markdown]
# ## Remember
#
# - **Precision:** what share of the flags are right? False alarms, or *false positives*, lower it.
# - **Recall:** what share of the real cases are caught? Misses, or *false negatives*, lower it.
# - **Raising the threshold** means fewer false alarms, but more misses.
#
# **Next:** begin the course at [[next]], or go deeper.
#
# [[lessons precision_recall thresholds f1 base_rates costs]]

# %% tags=["claims"]
assert len(inbox.scores) == 20
assert explorer.threshold == 0.5
assert explorer.counts == inbox.counts
