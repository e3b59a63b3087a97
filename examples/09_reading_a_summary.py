# %% [markdown]
# # 9. Which measurements matter, and how sure are we?
#
# So far we have asked a model for predictions. Now we ask what its coefficients say. That needs
# more care over the data, because a fault that barely changes the accuracy can change the story.
#
# Lesson 6 found that a 0 in five of the Pima columns is a gap. We keep only the **complete rows**,
# those with no gap, as statistics packages do.

# %%
import sys
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
pima = lr.load_pima()
gaps = [[None if x == 0 and 1 <= j <= 5 else x for j, x in enumerate(row)] for row in pima]
complete = lr.Table([row for row in gaps if None not in row], pima.columns)

X, y = lr.features_and_labels(complete)
model = lr.LogisticRegression().fit(X, y)
summary = model.summary()
print(summary)

# %% [markdown]
# ## The table
#
# Each line is a **term**: the intercept, or a feature.
#
# - **coef** is what one more unit adds to the log-odds, among women who are alike in the other
#   features.
# - **std error** is how far that coefficient would typically move, given another sample of women.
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
print("\nLog-odds for one standard deviation:")
for term, b in summary.importance:
    print(f"  {term:<12}{b:6.2f}")

# %% [markdown]
# Glucose leads, and BMI comes next. Pedigree, a score for diabetes in the family, has the largest
# slope in the table only because its unit is large. None of this shows what *causes* diabetes:
# these women were observed, not experimented on.
#
# ## What the zeros would have told us
#
# Fit the table as it comes, zeros and all, and look at blood pressure. The complete rows are only
# about half of the table, so for a fair trial we also fit without skinfold and insulin, where most
# of the gaps are. That keeps nearly all the rows.

# %%
DROPPED = ["skinfold", "insulin"]
fewer = [name for name in X.columns if name not in DROPPED]
most = [row for row in gaps if None not in (row[1], row[2], row[5])]

fits = {
    "zeros taken as real": lr.LogisticRegression().fit(*lr.features_and_labels(pima)),
    "complete rows": model,
    "six features": lr.LogisticRegression(terms=fewer).fit(
        *lr.features_and_labels(lr.Table(most, pima.columns))
    ),
}
pressure = {}
print("\nBlood pressure        rows      coef   p-value")
for name, fit in fits.items():
    [line] = [line for line in fit.summary().rows() if line["term"] == "pressure"]
    pressure[name] = line["p_value"]
    print(f"{name:<20}{fit.summary().n_rows:6.0f}{line['coef']:10.4f}{line['p_value']:10.3f}")

# %% [markdown]
# With the zeros, high blood pressure seems to protect against diabetes, with a p-value of 0.011. On
# the complete rows it is 0.90, and on the 724 rows of the third fit it is 0.30. The finding leaned
# on women whose pressure was never recorded. A p-value allows for the luck of the sample, and not
# for faults in the data.
#
# Dropping rows has its own risk: the women who had every test may differ from those who did not.
# Always say how many rows you left out, and why.
#
# ## Testing several terms at once
#
# Do skinfold and insulin add anything? A **likelihood-ratio test** fits the same rows with and
# without them. More terms always lower the deviance a little, so it asks whether the fall is more
# than noise would give. Its **degrees of freedom** (df) are the number of coefficients dropped.

# %%
test = lr.likelihood_ratio_test(lr.LogisticRegression(terms=fewer).fit(X, y), model)
print(f"\nWithout {' and '.join(DROPPED)}: {test}")

# %% [markdown]
# Two columns of noise would help as much most of the time, so we have no evidence that these two
# add anything to the other six.
#
# ## Back to probabilities
#
# Most people find odds hard to picture. It often helps to take a typical row, vary one or two
# features, and draw the probability.


# %%
def risk(glucose, bmi):
    return model.predict_proba([[2, glucose, 70, 29, 125, bmi, 0.45, 27]])[0][1]


curves = {f"BMI {bmi}": [(g, risk(g, bmi)) for g in range(60, 201, 4)] for bmi in (25, 35, 45)}
chart = lr.plot_curves(
    curves, "A typical row, varied", "glucose (mg/dl)", "probability of diabetes"
)
chart.show("effects")

# %% [markdown]
# **Try.** The odds ratio for one unit of glucose is 1.039. What is it for 10 units?
#
# <details><summary>Answer</summary>
#
# Odds ratios multiply, so it is 1.039 to the power 10, which is 1.47. It is not 1.39.
#
# </details>
#
# **Try.** Set `DROPPED` to `["skinfold", "insulin", "glucose"]`. What does the test say now?
#
# <details><summary>Answer</summary>
#
# The deviance rises by more than 50 on 3 df, and the p-value is far below one in a million. The
# other features cannot stand in for glucose.
#
# </details>
