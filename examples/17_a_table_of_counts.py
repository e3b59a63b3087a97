# %% [markdown]
# # 17. Does the model fit a table of counts?
#
# In 1935 Chester Bliss published a table of beetles that had been gassed with carbon disulphide for
# five hours. At each of eight doses, it says how many died and how many lived. (The doses are
# logarithms of the gas's concentration.) Textbooks and laboratories often give data in this form: a
# row is a whole **group**, and its label is a pair of counts, **successes** and **failures**.

# %% tags=["hide-input"]
import random
import sys
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
DOSES = [1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839]
# At each dose: (died, lived).
COUNTS = [(6, 53), (13, 47), (18, 44), (28, 28), (52, 11), (53, 6), (61, 1), (60, 0)]
TERMS = ["dose"]

X = lr.Table([[dose] for dose in DOSES], ["dose"])


def fit(counts):
    return lr.LogisticRegression(terms=TERMS).fit(X, counts)


model = fit(COUNTS)

# %% tags=["hide-input"]
if any(died + lived == 0 for died, lived in COUNTS):
    sys.exit("error: A group in COUNTS has no beetles. Remove it, and its dose.")


def draw(counts, model, title):
    shares = [[dose, died / (died + lived)] for dose, (died, lived) in zip(DOSES, counts)]
    return lr.plot_fit(lr.Table(shares, ["dose", "share that died"]), model, title)


draw(COUNTS, model, f"{sum(map(sum, COUNTS))} beetles, in {len(COUNTS)} groups").show("beetles")

# %% [markdown]
# Each mark is a group's **observed proportion**. The coefficients are just those that we would get
# from 481 rows of one beetle each. But groups let us ask something new: are the marks as close to
# the curve as luck would leave them?
#
# ## The deviance
#
# The best that any model could do is to give each group exactly its observed proportion. That is
# the **saturated model**. With counts, the **deviance** is twice the total log loss that our model
# has beyond that one's, so a curve through every mark would score 0. R prints it as the **residual
# deviance**.

# %%
summary = model.summary()
print(f"Residual deviance {summary.deviance:.2f} on {summary.residual_df:.0f} degrees of freedom")

checks = lr.residuals(model, X, COUNTS)
print("  dose   died   expected   residual")
for dose, (died, lived), check in zip(DOSES, COUNTS, checks):
    [[_, p]] = model.predict_proba([[dose]])
    print(f"{dose:6.4f}{died:7}{p * (died + lived):11.1f}{check['deviance']:11.2f}")

# %% [markdown]
# Each group's **deviance residual** says how far it is from the curve, in about the units of a
# standard error. Their squares add up to the deviance. The **residual degrees of freedom** are the
# 8 groups less the 2 coefficients, and a right model's deviance is usually near that number. Ours
# is 11.23 on 6. Is that too much?
#
# ## A test of fit
#
# Pretend that the model is the truth. Let it make up a new table, by tossing a weighted coin for
# each beetle, and fit that table in the same way. Its deviance comes from luck alone.

# %%
rng = random.Random(1)


def made_up_counts():
    counts = []
    for (died, lived), [_, p] in zip(COUNTS, model.predict_proba(X)):
        deaths = [rng.random() < p for _ in range(died + lived)].count(True)
        counts.append((deaths, died + lived - deaths))
    return counts


tables = [made_up_counts() for _ in range(300)]
by_luck = [fit(counts).summary().deviance for counts in tables]
worse = [deviance for deviance in by_luck if deviance >= summary.deviance]
p_value = len(worse) / len(tables)
print(f"{len(worse)} of {len(tables)} fit worse than the real table: p = {p_value:.2f}")

# %% tags=["hide-input"]
in_order = sorted(range(len(tables)), key=lambda k: by_luck[k])


def draw_luck(percentile=50):
    k = in_order[len(tables) * percentile // 100]
    chart = draw(tables[k], fit(tables[k]), "A made-up table, whose model is right")
    figures = [(f"{by_luck[k]:.2f}", "blue"), f"{summary.deviance:.2f}"]
    chart.table([["", "this table", "the real one"], ["deviance", *figures]])
    return chart


lr.plot_sliders(draw_luck, percentile=range(2, 100, 4)).show("luck")

# %% [markdown]
# Drag the slider from the closest of those fits to the loosest. At the 90th **percentile**, 90 in
# 100 of them fit more closely. Luck does as badly as Bliss's table about one time in 8. This is the
# **goodness-of-fit test**. Books skip the coins, and look the deviance up in the **chi-squared
# distribution** with 6 degrees of freedom, which the made-up deviances roughly follow. That gives a
# p-value of 0.08. Either way, the evidence against the model is weak. But the residuals also make a
# pattern: positive at both ends, and negative in the middle. A pattern hints at a missing term.
#
# The books' shortcut needs groups that are large enough to expect a few of each outcome, which our
# highest dose is not. With one case to a row the deviance says nothing about fit, so use lesson
# 16's calibration checks instead. And if the deviance stays far too large whatever terms you try,
# the cases within a group may not be independent, which is called **overdispersion**.
#
# **Try.** Set `TERMS` to `["dose", "dose^2"]`, which lets the log-odds bend. Does the model fit
# now?
#
# <details><summary>Answer</summary>
#
# Yes. The deviance falls to 3.19 on 5 degrees of freedom, and most of the made-up tables fit worse.
# The fall of 8.04 for one more coefficient is lesson 9's likelihood-ratio test, and has a p-value
# of 0.005. So a model can pass the test of fit, and still be clearly improved.
#
# </details>
