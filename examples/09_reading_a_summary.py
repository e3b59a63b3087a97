# %% [markdown]
# # 9. Which measurements matter, and how sure are we?
#
# So far we have asked a model for predictions. Now we ask what its coefficients say. Adelie and
# Chinstrap penguins are much the same size. Apart from the length of the bill, what tells them
# apart?

# %% tags=["hide-input"]
import sys
import warnings
from math import ceil, exp, floor
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

dots = {"Adelie": [], "Chinstrap": []}
for flipper, mass, species in lr.load_penguins(features=["flipper_length_mm", "body_mass_g"]):
    if species in dots and mass is not None:
        dots[species].append((flipper, mass))
chart = lr.plot_curves({}, "Does either one matter?", "flipper (mm)", "body mass (g)", points=dots)
chart.show("two_species")

# %% [markdown]
# A few of the birds have **gaps**, or **missing values**: things that were not measured. Like a
# statistics package, the library fits only the rows that have none, and says how many it dropped.

# %%
FEATURES = ["bill_depth_mm", "flipper_length_mm", "body_mass_g", "sex"]

penguins = lr.load_penguins()
birds = penguins.with_rows([row for row in penguins if row[-1] != "Gentoo"])


def fit(rows, terms):
    X, y = lr.features_and_labels(rows)  # By custom, X holds the features and y the labels.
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
# **term**: the intercept, or a feature. `sex=male` is a **dummy variable**: 1 for a male and 0 for
# a female.
#
# - **coef** is what one more unit adds to the log-odds, among birds who are alike in the other
#   features.
# - **std error** is how far that coefficient would typically move, given another sample of birds.
# - **z** is the coefficient divided by its standard error. (It is not the score, which has the same
#   letter.)
# - The **p-value** is how often a feature with no real effect would get a z so far from 0. Under
#   0.05 is by custom called *significant*. A large one does not show that there is no effect, only
#   that these rows cannot tell. A tiny one is written as `4.04e-08`, which means 0.0000000404.
# - The **odds ratio** is `exp(coef)`, as in lesson 1, and **95% low** and **high** are its
#   **confidence interval**.
#
# Read the flipper's line aloud: *among birds that are alike in the other features, each millimetre
# of flipper multiplies the odds of being a Chinstrap by 1.195, and the data is consistent with any
# factor from 1.121 to 1.273.* The 95% belongs to the method: of many intervals made this way, about
# 95 in 100 hold the true factor.
#
# Below the table, the **log-likelihood** is minus the total log loss, and the **deviance** is twice
# the total log loss, so lower is better. R, the statisticians' language, and many textbooks call it
# the **residual deviance**: what is left once the features have done their work. The **null
# deviance** is that of a model with no features, and **McFadden's R-squared** is the share of it
# that the features remove. **AIC** is the deviance plus 2 for each coefficient, for comparing
# models of different sizes on the same rows.
#
# ## Odds ratios, side by side
#
# A coefficient depends on its feature's unit, so a large one need not be an important one. One gram
# of mass is next to nothing. To compare the features, give each a step of a size that really
# occurs.

# %%
STEPS = {"bill_depth_mm": 1, "flipper_length_mm": 7, "body_mass_g": 400}


def odds_ratios(summary):
    """For each term's step, the odds ratio and its interval."""
    ratios, intervals = {}, {}
    for j in range(1, len(summary.terms)):  # Term 0 is the intercept.
        if summary.std_error[j] is None:  # A term that has no estimate, as in lesson 10.
            continue
        term = summary.terms[j]
        step = STEPS.get(term, 1)  # Any other term, such as sex=male, gets a step of 1.
        margin = 1.96 * summary.std_error[j]
        ratios[term] = exp(step * summary.coef[j])
        low = exp(step * (summary.coef[j] - margin))
        high = exp(step * (summary.coef[j] + margin))
        intervals[term] = (low, high)
    return ratios, intervals


# %% tags=["hide-input"]
UNITS = {
    "bill_length_mm": "mm of bill length",
    "bill_depth_mm": "mm of bill depth",
    "flipper_length_mm": "mm of flipper",
    "body_mass_g": "g of mass",
}
for term in STEPS:
    if term not in summary.terms:
        print(f"The step for {term!r} is not used: the terms are {', '.join(summary.terms[1:])}.")


def in_words(term):
    step = STEPS.get(term, 1)
    if term in UNITS:
        return f"{step:g} {UNITS[term]}"
    return term if step == 1 else f"{term}, a step of {step:g}"


complete = birds.with_rows([row for row in birds if None not in row])
piles = lr.cross_validation_split(complete, 10, seed=2)
samples = {}
sample = piles[0] + piles[1]
for pile in piles[2:]:
    sample = sample + pile
    samples[len(sample)] = sample
most = max(samples)


def draw_ratios(birds=most):
    fitted = fit(samples[birds], FEATURES).summary()
    title = f"Odds of being a {summary.classes[-1]}, from {birds} birds"
    try:
        ratios, intervals = odds_ratios(fitted)
        bars = {in_words(term): ratios[term] for term in ratios}
        whiskers = {in_words(term): intervals[term] for term in ratios}
        x_label = "odds ratio, with its 95% confidence interval"
        chart = lr.plot_bars(bars, title, x_label, intervals=whiskers, log_x=True, cover=[0.1, 10])
    except (OverflowError, lr.DataError):
        return lr.plot_table(
            [["These odds ratios are too large to draw, or have no estimate."]], title
        )
    left_out = [term for term in fitted.terms[1:] if term not in ratios]
    if left_out:
        chart.note(f"No estimate: {', '.join(left_out)}")
    return chart


lr.plot_sliders(draw_ratios, birds=list(samples)).show("odds_ratios")

# %% [markdown]
# Equal distances along this axis multiply by equal amounts, so 0.1 is as far from 1 as 10 is.
# An interval that crosses 1 is consistent with no effect, and only the flipper's stays clear of it.
# Drag the slider to the left to use fewer birds, and every interval widens. (`summary.importance`
# makes the same comparison, with a step of one **standard deviation**, a feature's typical distance
# from its mean.) None of this shows what *causes* what: these birds were observed, not experimented
# on.
#
# ## Testing several terms at once
#
# Do bill depth and mass add anything? A **likelihood-ratio test** fits the same rows with and
# without them. More terms always lower the deviance a little, so it asks whether the fall is more
# than noise would give. Its **degrees of freedom** (df) are the number of coefficients dropped.

# %%
DROPPED = ["bill_depth_mm", "body_mass_g"]

complete = birds.with_rows([row for row in birds if None not in row])  # The same rows for both.
fewer = [name for name in FEATURES if name not in DROPPED]
if DROPPED and all(name in FEATURES for name in DROPPED):
    test = lr.likelihood_ratio_test(fit(complete, fewer), fit(complete, FEATURES))
    print("Without", " and ".join(DROPPED))
    print(test)
else:
    print("DROPPED must list one or more of these:", FEATURES)

# %% [markdown]
# Two columns of noise would help as much about three times in ten, so we have no evidence that
# these two add anything to the others.
#
# ## Zeros that are not zeros
#
# A fault in the data that barely changes the accuracy can change the story. Many tables write 0
# where nothing was measured. This one does not, so we damage a copy. Suppose that 20 of the
# Chinstraps wriggled free before their bills were measured. We fit once with those depths written
# as 0, and once with them marked as gaps, by `None`.


# %%
def with_lost_depths(written_as):
    rows = birds.with_rows([row.copy() for row in birds])
    chinstraps = [row for row in rows if row[-1] == "Chinstrap"]
    for row in chinstraps[:20]:
        row[birds.columns.index("bill_depth_mm")] = written_as
    return rows


terms = ["bill_depth_mm", "flipper_length_mm", "body_mass_g", "sex"]
summaries = {
    "all measured": fit(birds, terms).summary(),
    "written as 0": fit(with_lost_depths(0), terms).summary(),
    "marked as gaps": fit(with_lost_depths(None), terms).summary(),
}
print("Bill depth      rows dropped     coef   p-value")
for name, one in summaries.items():
    figures = "  no estimate"
    for line in one.rows():
        if line["term"] == "bill_depth_mm" and line["p_value"] is not None:
            figures = f"{line['coef']:9.3f}{line['p_value']:10.3f}"
    print(f"{name:<16}{one.rows_dropped:12.0f}{figures}")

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
# Most people find odds hard to picture. It often helps to take a typical bird, vary one feature,
# and draw the probability. For any one bird, `explain` lists each term's **contribution**, which is
# its value times its coefficient. The contributions add up to the bird's score.


# %%
def typical_bird(flipper, sex):
    return {
        "flipper_length_mm": flipper,
        "sex": sex,
        "bill_length_mm": 40.6,
        "bill_depth_mm": 18.4,
        "body_mass_g": 3700,
        "island": "Dream",
        "year": 2008,
    }


bird = typical_bird(200, "male")
report = model.explain(bird)
print(report)
score = sum(line["contribution"] for line in report)
print(f"Score {score:.2f}, so {summary.classes[-1]} has a probability of {lr.sigmoid(score):.2f}")

# %% tags=["hide-input"]
its_flipper = bird["flipper_length_mm"]
curves = {}
for sex in ["female", "male"]:
    curves[sex] = []
    for flipper in range(min(170, floor(its_flipper)), max(210, ceil(its_flipper)) + 1):
        [[_, p]] = model.predict_proba([typical_bird(flipper, sex)])
        curves[sex].append((flipper, p))
y_label = f"probability of {summary.classes[-1]}"
chart = lr.plot_curves(curves, "A typical bird, varied", "flipper (mm)", y_label)
chart.mark((its_flipper, lr.sigmoid(score)), "this bird")
chart.show("effects")

# %% [markdown]
# The long flipper pushes hardest toward Chinstrap. The intercept is the score of a bird that
# measures 0 everywhere, so it cancels most of that.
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
