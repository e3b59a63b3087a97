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
# The first cell of every lesson finds the library, and imports it under the short name `lr`. You
# need not follow how. The second makes a row, `[hours, label]`, for each student.

# %%
import sys
from pathlib import Path
from statistics import linear_regression

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
students = []
for hours in [0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 5.5, 7]:
    students.append([hours, 0])  # These ten failed.
for hours in [3.5, 5, 6, 6.5, 7.5, 8, 8.5, 9, 10, 11]:
    students.append([hours, 1])  # These ten passed.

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
    all_hours, labels = [], []
    for hours, label in rows:
        all_hours.append(hours)
        labels.append(label)
    slope, intercept = linear_regression(all_hours, labels)
    return intercept, slope


b0, b1 = fit_line(students)


def line(hours):
    return b0 + b1 * hours


for hours in [0, 6, 12]:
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
    features, labels = lr.features_and_labels(rows)
    model = lr.LogisticRegression().fit(features, labels)
    return [model.intercept_[0], model.coef_[0][0]]  # The intercept and the slope.


def in_words(rows):
    """The same rows with names, for a picture."""
    table = lr.Table([], ["hours", "result"])
    for hours, label in rows:
        table.append([hours, "pass" if label == 1 else "fail"])
    return table


curve = fit_curve(students)
for hours in [0, 6, 12]:
    print(f"The curve at {hours:2} hours: {lr.probability([hours], curve):.2f}")

fits = {"logistic curve": curve, "straight line": line}
lr.plot_fit(in_words(students), fits, "Twenty students, and two models").show("twenty_students")

# %% [markdown]
# Each mark in the picture is a student. The curve gives our new student a probability of 0.65. If
# we must say pass or fail, we say pass wherever the probability reaches one half.
#
# ## One more student
#
# The line has a second fault. Add a student who studied for 60 hours and passed. That is no
# surprise, so it should hardly change our minds. Fit both models again, and ask them about our
# six-hour student.

# %%
EXTRA = [60, 1]

more = students.copy()
more.append(EXTRA)
new_b0, new_b1 = fit_line(more)
new_curve = fit_curve(more)


def new_line(hours):
    return new_b0 + new_b1 * hours


print("At 6 hours   without her   with her")
print(f"The line     {line(6):11.2f}{new_line(6):11.2f}")
print(f"The curve    {lr.probability([6], curve):11.2f}{lr.probability([6], new_curve):11.2f}")

fits = {"logistic curve": new_curve, "straight line": new_line}
chart = lr.plot_fit(in_words(more), fits, "One more student")
chart.mark(EXTRA, f"{EXTRA[0]} hours")
chart.show("line_and_curve")

# %% [markdown]
# At 60 hours the old line stood far above 1. It counts that as a large error, and tilts to reduce
# it, which spoils its answers for everyone else: it now fails our six-hour student. The curve was
# already at almost exactly 1 there, so it stays where it was.
#
# **Try.** Set `EXTRA` to `[60, 0]`: she studied for 60 hours and failed. Does the curve ignore her
# too?
#
# <details><summary>Answer</summary>
#
# No. This time the curve was certain and wrong, and it changes completely: it now slopes gently
# downward, and gives the six-hour student 0.48. Logistic regression ignores a far-off row that
# agrees with it, but not one that contradicts it. Lesson 4 shows why.
#
# </details>
