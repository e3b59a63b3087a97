# %% [markdown]
# # 0. Why not a straight line?
#
# Twenty students sat an exam. We know how many hours each one studied, and whether they passed. A
# new student has studied for six hours. Will she pass?
#
# Predicting which of a few groups something belongs to is called **classification**, and the groups
# are **classes**. Each student is a **row** of data. What we measure, here the hours, is a
# **feature**. What we want to predict is the **label**, which we write as 1 for a pass and 0 for a
# fail. The students are made up, but they behave like real ones: more study usually helps, and it
# guarantees nothing.
#
# The first cell of every lesson imports the library, under the short name `lr`.

# %%
import sys
from pathlib import Path
from statistics import linear_regression

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
failed = [0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 5.5, 7]
passed = [3.5, 5, 6, 6.5, 7.5, 8, 8.5, 9, 10, 11]
students = lr.Table([[x, 0] for x in failed] + [[x, 1] for x in passed], ["hours", "passed"])

# %% [markdown]
# ## A line
#
# Some who studied for about six hours passed and some failed, so the honest answer is a
# **probability**: a number from 0 (never) to 1 (always). To get one we need a **model**, a formula
# with some numbers left open. Those numbers are its **coefficients**, and choosing them to suit the
# data is called **fitting**.
#
# The simplest model is a straight line, `b0 + b1 * hours`. The coefficient `b0` is its
# **intercept**, the height at 0 hours, and `b1` is its **slope**. Python can fit the line that
# passes closest to the 0s and 1s.


# %%
def fit_line(rows):
    slope, intercept = linear_regression(*zip(*rows))
    return lambda hours: intercept + slope * hours


line = fit_line(students)
for hours in 0, 6, 12:
    print(f"The line at {hours:2} hours: {line(hours):5.2f}")

# %% [markdown]
# In the middle that looks sensible. At the ends it is nonsense: there is no such probability as
# -0.14, or 1.30. A sloping line has to leave the range from 0 to 1 sooner or later.
#
# ## A curve
#
# **Logistic regression** keeps the straight line, but passes its result through an S-shaped
# function that flattens out toward 0 and toward 1. The next lessons open it up. For now, let the
# library fit it.


# %%
def fit_curve(rows):
    model = lr.LogisticRegression().fit(*lr.features_and_labels(rows))
    return lambda hours: model.predict_proba([[hours]])[0][1]  # Of the one row, for the label 1.


curve = fit_curve(students)
for hours in 0, 6, 12:
    print(f"The curve at {hours:2} hours: {curve(hours):.2f}")
fits = {"logistic curve": curve, "straight line": line}
lr.plot_fit(students, fits, "Twenty students, and two models").show("line_and_curve")

# %% [markdown]
# Each mark in the picture is a student. The curve gives our new student a probability of 0.65. If
# we must say pass or fail, we say pass wherever the probability reaches one half.
#
# ## One more student
#
# The line has a second fault. Add a student who studied for 60 hours and passed. That is no
# surprise, so it should hardly change our minds. Watch the number of hours at which each model
# starts to predict a pass.


# %%
def hours_needed(fit):
    return next(k / 10 for k in range(600) if fit(k / 10) >= 0.5)


more = [*students, [60, 1]]
for name, fit in ("line", fit_line), ("curve", fit_curve):
    before, after = hours_needed(fit(students)), hours_needed(fit(more))
    print(f"The {name} predicts a pass from {before} hours, and with her from {after}")

# %% [markdown]
# At 60 hours the old line stood far above 1. It counts that as a large error, and tilts to reduce
# it, which spoils its answers for everyone else: it now fails our six-hour student. The curve was
# already at almost exactly 1 there, so it stays where it was.
#
# **Try.** Change the extra student to `[60, 0]`: she studied for 60 hours and failed. Does the
# curve ignore her too?
#
# <details><summary>Answer</summary>
#
# No. This time the curve was certain and wrong, and it changes completely: it now slopes gently
# downward. Logistic regression ignores a far-off row that agrees with it, but not one that
# contradicts it. Lesson 4 shows why.
#
# </details>
