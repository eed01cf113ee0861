# %% [markdown]
# An ambulance crew has a few minutes to decide whether the hospital's trauma team should be
# waiting at the door. They follow a rule: call the team if the patient shows any one warning sign.
# That rule is a classifier, and its positives are the severely injured.
#
# A hospital audits the rule on 1,000 patients. These counts are made up.
#
# | | team not called | team called |
# |--:|--:|--:|
# | **less injured** | 818 | 102 |
# | **severely injured** | 12 | 68 |
#
# **Under-triage** is the share of the severely injured for whom the team was not called.

# %%
from metricslab.exercises import triage as ex

# %%
ex.under_triage.ask()

# %% [markdown]
# A needless call takes surgeons away from other patients. In this audit, **over-triage** is the
# share of the team's calls that were for less injured patients.

# %%
ex.over_triage.ask()

# %% [markdown]
# The team asks for fewer calls. Asking for more signs is like raising a
# [threshold](04_thresholds.ipynb).

# %%
ex.stricter_rule.ask()
