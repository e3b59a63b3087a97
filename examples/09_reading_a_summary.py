# %% [markdown]
# # 9. Which measurements matter, and how sure are we?
#
# So far we have asked a model for predictions. Now we ask what its coefficients say. That needs
# more care over the data, because a fault that barely changes the accuracy can change the story.
#
# Adelie and Chinstrap penguins are much the same size. Apart from the length of the bill, what
# tells them apart? A few of the birds have **gaps**, values that were not measured. Like a
# statistics package, the library fits only the rows that have none, and says how many it dropped.

# %%
import sys
import warnings
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
FEATURES = ["bill_depth_mm", "flipper_length_mm", "body_mass_g", "sex"]

penguins = lr.load_penguins(features=FEATURES)
birds = penguins.with_rows([row for row in penguins if row[-1] != "Gentoo"])


def fit(rows, terms):
    X, y = lr.features_and_labels(rows)
    # The library also warns when it drops rows. We read their number in the summary instead.
    with warnings.catch_warnings(action="ignore", category=lr.DataWarning):
        return lr.LogisticRegression(terms=terms).fit(X, y)


model = fit(birds, FEATURES)
summary = model.summary()
print(summary)

# %% [markdown]
# ## The table
#
# The first line says that the odds are those of being a Chinstrap. Each line of the table is a
# **term**: the intercept, or a feature. `sex=male` is 1 for a male and 0 for a female.
#
# - **coef** is what one more unit adds to the log-odds, among birds who are alike in the other
#   features.
# - **std error** is how far that coefficient would typically move, given another sample of birds.
# - **z** is the coefficient divided by its standard error. (It is not the score, which has the same
#   letter.)
# - The **p-value** is how often a feature with no real effect would get a z so far from 0. Under
#   0.05 is by custom called *significant*. A large one does not show that there is no effect, only
#   that these rows cannot tell.
# - The **odds ratio** is `e^coef`, as in lesson 1, and **95% low** and **high** are its interval.
#   If that holds 1, the data is consistent with no effect.
#
# Below it, the **log-likelihood** is minus the total log loss, and the **deviance** is twice the
# total log loss, so lower is better. The **null deviance** is that of a model with no features, and
# **McFadden's R-squared** is the share of it that the features remove. **AIC** is the deviance plus
# 2 for each coefficient, for comparing models of different sizes on the same rows.
#
# A coefficient depends on its feature's unit, so a large one need not be an important one. To
# compare them, ask what one standard deviation of each feature does.

# %%
print("Log-odds for one standard deviation:")
for term, b in summary.importance:
    print(f"  {term:<18}{b:6.2f}")

# %% [markdown]
# The flipper leads by far, and is the only feature with a small p-value. Sex has the largest slope
# in the table only because its one unit is the whole way from female to male. None of this shows
# what *causes* what: these birds were observed, not experimented on.
#
# ## Testing several terms at once
#
# Do bill depth and mass add anything? A **likelihood-ratio test** fits the same rows with and
# without them. More terms always lower the deviance a little, so it asks whether the fall is more
# than noise would give. Its **degrees of freedom** (df) are the number of coefficients dropped.

# %%
DROPPED = ["bill_depth_mm", "body_mass_g"]

fewer = [name for name in FEATURES if name not in DROPPED]
test = lr.likelihood_ratio_test(fit(birds, fewer), model)
print("Without", " and ".join(DROPPED))
print(test)

# %% [markdown]
# Two columns of noise would help as much about three times in ten, so we have no evidence that
# these two add anything to the others.
#
# ## Zeros that are not zeros
#
# Many tables write 0 where nothing was measured. This one does not, so we damage a copy. Suppose
# that 20 of the Chinstraps wriggled free before their bills were measured. We fit once with those
# depths written as 0, and once with them marked as gaps, by `None`.


# %%
def with_lost_depths(written_as):
    rows = birds.with_rows([row.copy() for row in birds])
    chinstraps = [row for row in rows if row[-1] == "Chinstrap"]
    for row in chinstraps[:20]:
        row[0] = written_as
    return rows


summaries = {
    "all measured": summary,
    "written as 0": fit(with_lost_depths(0), FEATURES).summary(),
    "marked as gaps": fit(with_lost_depths(None), FEATURES).summary(),
}
print("Bill depth      rows dropped     coef   p-value")
for name, one in summaries.items():
    j = one.terms.index("bill_depth_mm")
    print(f"{name:<16}{one.rows_dropped:12.0f}{one.coef[j]:9.3f}{one.p_value[j]:10.3f}")

# %% [markdown]
# With the zeros, a shallow bill seems to mark a Chinstrap, with a p-value of 0.002. The finding
# rests on birds whose bills were never measured: with those marked as gaps, it is 0.38. A p-value
# allows for the luck of the sample, and not for faults in the data.
#
# Dropping rows has its own risk, since the rows that are left may differ from those that went. Here
# they hold too few Chinstraps. Always say how many rows you left out, and why.
#
# ## Back to probabilities
#
# Most people find odds hard to picture. It often helps to take a typical row, vary one or two
# features, and draw the probability.

# %%
DEPTH, MASS = 18.4, 3700  # Those of the middle bird.

curves = {}
for sex in ["female", "male"]:
    curves[sex] = []
    for flipper in range(170, 211):
        [[adelie, chinstrap]] = model.predict_proba([[DEPTH, flipper, MASS, sex]])
        curves[sex].append((flipper, chinstrap))
chart = lr.plot_curves(curves, "A typical bird, varied", "flipper (mm)", "probability of Chinstrap")
chart.show("effects")

# %% [markdown]
# ## Why did this bird get this answer?
#
# The summary is about all the birds. For one of them, `explain` lists each term's value, and its
# **contribution**: the value times the coefficient. The contributions add up to the bird's score.

# %%
bird = {"bill_depth_mm": 19.0, "flipper_length_mm": 205, "body_mass_g": 4000, "sex": "male"}
report = model.explain(bird)
print(report)

bars = {line["term"]: line["contribution"] for line in report}
score = sum(bars.values())
print(f"Score {score:.2f}, so the probability of Chinstrap is {lr.sigmoid(score):.2f}")
lr.plot_bars(bars, "One bird's score, term by term", "contribution to the log-odds").show("why")

# %% [markdown]
# The long flipper pushes hardest toward Chinstrap. The intercept is the score of a bird that
# measures 0 everywhere, so it cancels most of that. To see what makes this bird unusual, explain a
# typical bird too, and compare the two.
#
# **Try.** The odds ratio for 1 mm of flipper is 1.195. What is it for 10 mm?
#
# <details><summary>Answer</summary>
#
# Odds ratios multiply, so it is 1.195 to the power 10, which is 5.9. It is not 2.95. At the end,
# add `print(summary.odds_ratio[2] ** 10)` to check.
#
# </details>
#
# **Try.** Set `DROPPED` to `["bill_depth_mm", "flipper_length_mm"]`. What does the test say now?
#
# <details><summary>Answer</summary>
#
# The deviance rises by 41 on 2 df, and the p-value is far below one in a million. Mass and sex
# cannot stand in for the flipper.
#
# </details>
