# %% [markdown]
# # Primer: Python, numpy and probability
#
# This page is optional. Come here when a lesson uses something that you have not met, and do only the
# part that you need. <<Run the first cell before any other.||>>
#
# **By the end you will be able to:**
#
# - count things in lists, with [Python](#Python): for every lesson;
# - pick from arrays, with [numpy](#numpy): for lessons 06 onward;
# - multiply shares and use odds, in [probability](#Probability): for the same lessons.
#
# [[time]]

# %%
import numpy as np

from metricslab.exercises import primer as ex

# %% [markdown] tags=["unit"]
# ## Python
#
# ### Arithmetic
#
# Python multiplies and divides before it adds, so the bottom of a fraction needs brackets.

# %%
print(6 / (6 + 2))  # six out of eight
print(6 / 6 + 2)  # one, plus two

# %% [markdown]
# Two stars make a **power**. `3 ** 2` is 3 squared, which is 3 × 3. A power of 0.5 is a square root.
# Do not use `^`: in Python it means something else, and on whole numbers it gives a wrong answer with no error.

# %%
print(3**2, 10**3, 16**0.5)

# %%
answer = 5**2 + 2**3  # blank
ex.primer_powers.check(answer)

# %% [markdown]
# ### Lists, `zip` and comprehensions
#
# A **list** holds values in order. Positions start at 0. `prices[:2]` is a **slice**: the first two.

# %%
prices = [4, 7, 9]
print("how many ", len(prices))
print("the first", prices[0])
print("a slice  ", prices[:2])
print("the total", sum(prices))

# %% [markdown]
# `zip` walks along two lists together. An **f-string**, which has an `f` before its quotes, puts values
# into text. In one, `:.2f` means “with two decimals”.

# %%
fruits = ["lime", "pear", "mango"]
for fruit, price in zip(fruits, prices):
    print(f"a {fruit} costs {price:.2f}")

# %% [markdown]
# A **comprehension** makes a new list in one line. Write what you want to keep, and then the `for`.

# %%
[price > 5 for price in prices]

# %% [markdown]
# `True` counts as 1 and `False` as 0. So to count the items that pass a test, add up the tests. Inside
# `sum(...)`, the square brackets can go.
#
# A **function** gives a name to a calculation, and `return` hands back its result. `print` only shows a
# value: it does not hand it back.


# %%
def count_above(values, limit):
    return sum(value > limit for value in values)


count_above(prices, 5)


# %%
def count_rises(before, after):
    return sum(new > old for old, new in zip(before, after))  # blank


ex.primer_count_rises.check(count_rises)

# %% [markdown] tags=["learned"]
# To count, add up tests. `zip` pairs two lists in order.

# %% [markdown] tags=["unit"]
# ## More Python
#
# ### Choosing with `if`
#
# `if` runs the indented lines only when its test is true, and `else` runs its lines otherwise. There are
# two short forms. One chooses between two values, and the other keeps only some items of a list.

# %%
prices = [4, 7, 9]
for price in prices:
    if price > 5:
        print(price, "is high")
    else:
        print(price, "is low")

print([1 if price > 5 else 0 for price in prices])  # choose
print([price for price in prices if price > 5])  # keep

# %% [markdown]
# ### Dictionaries
#
# A **dictionary** keeps values under names. Square brackets read a value, or add one.

# %%
price_of = {"lime": 4, "pear": 7}
price_of["mango"] = 9
print(price_of["pear"], price_of)

# %% [markdown]
# ### Every pair
#
# `zip` pairs first with first and second with second. To pair *every* item with *every* other, put one
# loop inside another. Here, 2 drinks and 3 fruits make 2 × 3 = 6 pairs. `+= 1` adds one to a counter.

# %%
pairs = 0
for drink in ["tea", "milk"]:
    for fruit in ["lime", "pear", "mango"]:
        pairs += 1
        print(pairs, drink, fruit)


# %%
def count_wins(ours, theirs):
    wins = 0  # solution
    for a in ours:  # solution
        for b in theirs:
            if a > b:
                wins += 1
    return wins  # blank


ex.primer_count_wins.check(count_wins)

# %% [markdown] tags=["learned"]
# `if` chooses, a dictionary keeps values under names, and a loop inside a loop makes every pair.

# %% [markdown] tags=["unit"]
# ## numpy
#
# ### Arrays and masks
#
# A numpy **array** is like a list, but arithmetic and comparisons work on each item, with no loop. The
# course's data sets hold arrays.

# %%
heights = np.array([150, 180, 165, 190])
print(heights / 100)
print(heights > 170)

# %% [markdown]
# An array of `True` and `False` is a **mask**. Its sum counts the `True`s. Its **mean**, which is the sum
# divided by the length, is the share that are `True`.

# %%
tall = heights > 170
print(tall.sum(), tall.mean())

# %% [markdown]
# A mask in square brackets keeps the items where it is `True`. It can pick from another array about the
# same people. `~` means “not”. `&` means “and”, and needs brackets around each comparison.

# %%
weights = np.array([50, 80, 60, 90])
print(weights[tall], weights[~tall])
print(weights[(heights > 160) & (heights < 185)])

# %% [markdown]
# A list of whole numbers in the brackets picks by position, and may repeat one.

# %%
weights[[0, 0, 3]]


# %%
def mean_age_of_passers(ages, passed):
    return ages[passed == 1].mean()  # blank


ex.primer_mean_of_group.check(mean_age_of_passers)

# %% [markdown]
# ### Rows and columns
#
# An array can be a table. In its brackets, the row comes first, then a comma, then the column. A colon
# means “all of them”.

# %%
table = np.array([[10, 20, 30], [40, 50, 60]])
print("the whole table", table, sep="\n")
print("one cell       ", table[0, 2])
print("the first row  ", table[0, :])
print("the last column", table[:, 2])

# %%
ex.primer_last_column.check("marks[:, 1]")

# %% [markdown]
# ### Random numbers
#
# `rng` is a source of random numbers. The 0 is its **seed**: the same seed gives the same numbers on every
# run, so your results match the text. This throws a die ten times. (The upper limit, 7, is left out.)

# %%
rng = np.random.default_rng(0)
rng.integers(1, 7, size=10)

# %% [markdown] tags=["learned"]
# A mask picks items from an array, and its mean is a share.

# %% [markdown] tags=["unit"]
# ## Probability
#
# ### Shares
#
# A **share** is a part out of a whole. “3 of the 4”, 3/4, {{0.75 = 3 / 4}} and 75% all say the same thing.
# The **probability** of something is the share of times that it happens, over very many tries. A die shows
# a six with probability 1/6, or {{0.167 = 1 / 6}}, and many throws come close to that. (`100_000` is 100000. Python ignores the `_`.)

# %%
throws = np.random.default_rng(0).integers(1, 7, size=100_000)
print(f"{(throws == 6).mean():.3f}")

# %% [markdown]
# Always ask what a share is a share *of*. In a school of 200 pupils, 50% play a sport, and 10% *of those*
# play tennis. Count first:
#
# - 50% of 200 is 100 pupils who play a sport.
# - 10% of those 100 is 10 pupils who play tennis.
# - So tennis players are 10 of the 200, or 5% of the school.
#
# The short way is to multiply the two shares: 0.5 × 0.1 = {{0.05}}.

# %%
answer = 0.4 * 0.3  # blank
ex.primer_share_of_a_share.check(answer)

# %% [markdown]
# ### Not, both, and at least one
#
# If rain has probability 0.4, then no rain has probability 1 − 0.4 = 0.6.
#
# Two events are **independent** if knowing about one tells you nothing about the other, as with two coins.
# Then the probability of both is the two probabilities multiplied. Toss two coins, and there are four
# equally likely results.
#
# | | Second is heads | Second is tails |
# |:--|:-:|:-:|
# | **First is heads** | two heads | one head |
# | **First is tails** | one head | no heads |
#
# “No heads” means that both are tails, which is one result of the four: 0.5 × 0.5 = {{0.25}}.
# “At least one head” is everything else: 1 − {{0.25}} = {{0.75}}.

# %%
answer = 1 - 0.3 * 0.3  # blank
ex.primer_two_alarms.check(answer)

# %% [markdown]
# ### Odds
#
# A bag holds 3 red balls and 2 blue ones. There are two ways to say how likely red is.
#
# - The **probability** compares the red balls with *all* the balls: 3/5 = 0.6.
# - The **odds** compare the red balls with the *other* balls: 3/2 = 1.5.
#
# Odds of 1.5 mean 1.5 red balls for each blue one. That is 1.5 out of 2.5 balls in all, and
# 1.5/2.5 = 0.6 is the probability again.
#
# $$\text{odds} = \frac{\text{probability}}{1 - \text{probability}} \qquad \text{probability} = \frac{\text{odds}}{1 + \text{odds}}$$

# %%
answer = 0.25 / (1 + 0.25)  # blank
ex.primer_from_odds.check(answer)

# %% [markdown]
# ### Logarithms
#
# The **logarithm**, `np.log`, is 0 at 1, and it turns multiplying into adding. Each number here is 10 times the one before,
# and each logarithm is {{2.3 = np.log(10)}} more than the one before. `np.exp` undoes a logarithm.

# %%
for number in (0.01, 0.1, 1, 10, 100):
    print(f"log of {number} is {np.log(number):.1f}, and back: {np.exp(np.log(number)):.2f}")

# %%
ex.primer_logarithm.check("about −3.9")

# %% [markdown] tags=["learned"]
# Multiply to get a share of a share, or the probability of two independent events together.

# %% [markdown] tags=["own-words"]
# “Most nurses are women” and “most women are nurses” use the same words. Why is only one of them true?

# %% [markdown] tags=["model-answer"]
# Both count the same people: women who are nurses. But the first divides that count by all nurses, and the
# second divides it by all women, which is a far larger group. A share depends on what it is a share of.

# %% [markdown]
# **Next:** go back to the lesson that you came from, or to [[next]].

# %% tags=["claims"]
assert abs((throws == 6).mean() - 1 / 6) < 0.005
assert 3 ^ 2 != 9
assert round(np.log(50), 1) == 3.9
