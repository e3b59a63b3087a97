# %% [markdown]
# # 0. Why not a straight line?
#
# Twenty students sat an exam. We know how many hours each one studied, and whether they passed. A
# new student has studied for six hours. Will she pass?

# %% tags=["hide-input"]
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


# %% tags=["hide-input"]
def draw(rows, models, title, cover=((0, -0.2), (12, 1.4))):
    """The students, under each model's answer for every number of hours."""
    dots = {"fail": [], "pass": []}
    for hours, label in rows:
        dots["pass" if label == 1 else "fail"].append((hours, label))
    (_, bottom), (right, top) = cover
    right = max(right, max(hours for hours, _ in rows))
    curves = {}
    for name, model in models.items():
        points = [(right * k / 200, model(right * k / 200)) for k in range(201)]
        curves[name] = [(x, y) for x, y in points if bottom <= y <= top]
    y_label = "0 is a fail, and 1 a pass"
    return lr.plot_curves(curves, title, "hours of study", y_label, points=dots, cover=cover)


chart = draw(students, {}, f"{len(students)} students, and a new one", cover=[(0, 0), (12, 1)])
chart.mark((6, 0.5), "pass or fail?")
chart.show("six_hours")

# %% [markdown]
# Predicting which of a few groups something belongs to is called **classification**, and the groups
# are **classes**. Each student is a **row** of data, and a mark in the picture. What we measure,
# here the hours, is a **feature**. What we want to predict is the **label**, which we write as 1
# for a pass and 0 for a fail. The students are made up, but they behave like real ones: more study
# usually helps, and it guarantees nothing.
#
# ## A line
#
# Some who studied for about six hours passed and some failed, so the honest answer is a
# **probability**: a number from 0 (never) to 1 (always). To get one we need a **model**, a formula
# with some numbers left open. Those numbers are its **coefficients**, and choosing them to suit the
# data is called **fitting**.
#
# The simplest model is a straight line, `b0 + b1 * hours`. The coefficient `b0` is its
# **intercept**, the height at 0 hours, and `b1` is its **slope**. Python's own `linear_regression`
# fits the line that passes closest to the 0s and 1s.


# %%
def fit_line(rows):
    all_hours, labels = [], []
    for hours, label in rows:
        all_hours.append(hours)
        labels.append(label)
    b1, b0 = linear_regression(all_hours, labels)

    def line(hours):
        return b0 + b1 * hours

    return line  # The fitted model is a function, which we can ask about any student.


line = fit_line(students)
for hours in [0, 6, 12]:
    print(f"The line at {hours:2} hours: {line(hours):5.2f}")  # :5.2f shows two decimals.

# %% [markdown]
# In the middle that looks sensible. At the ends it is nonsense: there is no such probability as
# -0.14, or 1.30. A sloping line has to leave the range from 0 to 1 sooner or later.
#
# ## A curve
#
# **Logistic regression** keeps the straight line, but passes its result through the **sigmoid**, an
# S-shaped function that flattens out toward 0 and toward 1. The next lessons open it up. For now,
# let the library fit it. In every lesson the library goes by the short name `lr`. The guide has a
# table of the [Python that may be new to you](../logreg_scratch/README.md#python-that-may-be-new).


# %%
def fit_curve(rows):
    features, labels = lr.features_and_labels(rows)
    model = lr.LogisticRegression().fit(features, labels)
    b0 = model.intercept_[0]  # The library keeps its coefficients in lists.
    b1 = model.coef_[0][0]

    def curve(hours):
        return lr.sigmoid(b0 + b1 * hours)

    return curve


curve = fit_curve(students)
for hours in [0, 6, 12]:
    print(f"The curve at {hours:2} hours: {curve(hours):.2f}")

# %% tags=["hide-input"]
models = {"the curve": curve, "the line": line}
draw(students, models, f"{len(students)} students, and two models").show("twenty_students")

# %% [markdown]
# The curve gives our new student a probability of 0.65. If we must say pass or fail, we say pass
# wherever the probability reaches one half.
#
# ## One more student
#
# The line has a second fault. Add a student who studied for a very long time, and passed. That is
# no surprise, so it should hardly change our minds.

# %%
HER_LABEL = 1


def refit(her_hours):
    more = students.copy()
    more.append([her_hours, HER_LABEL])
    return more, fit_line(more), fit_curve(more)


# %% [markdown]
# Drag the slider to give her more hours, and watch both models being fitted again.


# %% tags=["hide-input"]
def draw_extra(hours=12):
    more, new_line, new_curve = refit(hours)
    models = {"the curve": new_curve, "the line": new_line}
    chart = draw(more, models, "One more student", cover=[(0, -0.2), (60, 1.4)])
    chart.mark(more[-1], f"{hours} hours")
    chart.table(
        [
            ["At 6 hours", "without her", "with her"],
            ["the curve", f"{curve(6):.2f}", (f"{new_curve(6):.2f}", "green")],
            ["the line", f"{line(6):.2f}", (f"{new_line(6):.2f}", "pink")],
        ]
    )
    return chart


if HER_LABEL in [0, 1]:
    lr.plot_sliders(draw_extra, hours=range(12, 61, 2)).show("one_more_student")
else:
    print(f"This picture needs HER_LABEL to be 0 or 1, and not {HER_LABEL!r}.")

# %% [markdown]
# Left as it was, the line would climb far above 1 by 60 hours. It counts that as a large error, and
# tilts to reduce it. That spoils its answers for everyone else: at 0.49, it now fails our six-hour
# student. The curve was already at almost exactly 1 there, so it stays where it was.
#
# **Try.** Set `HER_LABEL` to `0`, and drag her to 60 hours: she studied for all that time, and
# failed. Does the curve ignore her now?
#
# <details><summary>Answer</summary>
#
# No. This time the curve was certain and wrong, and it changes completely: it now slopes gently
# downward, and gives the six-hour student 0.48. Logistic regression ignores a far-off row that
# agrees with it, but not one that contradicts it. Lesson 4 shows why.
#
# </details>
