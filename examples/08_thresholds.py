# %% [markdown]
# # 8. Who is missed?
#
# Lesson 6's model is right about 76% of the tumours. But accuracy counts two different mistakes as
# one, and it is much worse to miss a cancer than to call for a needless second test.
#
# Call the rows that we are looking for **positive**: here, the malignant ones. The model raises an
# alarm when a row's probability reaches a **threshold**, which so far has been 0.5.

# %% tags=["hide-input"]
import sys
from math import nan
from pathlib import Path

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr

# %%
tumours = lr.load_breast_cancer()
actual = [row[-1] for row in tumours]
model = lr.LogisticRegression(terms=["texture_mean", "smoothness_mean"])
algorithm = lr.as_algorithm(model, probabilities=True)
chances = lr.held_out_predictions(tumours, algorithm, seed=1)  # Each from the fold it sat out.


def predict(threshold):
    return ["malignant" if p >= threshold else "benign" for p in chances]


# %% [markdown]
# Drag the threshold, and watch the rows cross it.

# %% tags=["hide-input"]
dots = {"benign": [], "malignant": []}
number = 0
for diagnosis in ["malignant", "benign"]:
    for i in range(len(actual)):
        if actual[i] == diagnosis:
            number += 1
            dots[diagnosis].append((chances[i], number))


THRESHOLDS = [k / 100 for k in range(101)]  # The stops of both of this lesson's sliders.


def percent(part, whole):
    return f"{part / whole:.1%}" if whole else "-"


def draw_rows(threshold=0.5):
    line = {"threshold": [(threshold, 0), (threshold, 600)]}
    title = "An alarm for each row to the right of the line"
    y_label = "the tumours, sorted by class"
    chart = lr.plot_curves(line, title, "probability of malignant", y_label, points=dots)
    [tn, fp], [fn, tp] = lr.confusion_matrix(actual, predict(threshold))
    benign = [(f"{tn} true\nnegatives", "blue"), (f"{fp} false\npositives", "blue")]
    malignant = [(f"{fn} false\nnegatives", "orange"), (f"{tp} true\npositives", "orange")]
    chart.table(
        [
            ["", "no alarm", "alarm", ""],
            ["benign", benign[0], benign[1], f"specificity\n{percent(tn, tn + fp)}"],
            ["malignant", malignant[0], malignant[1], f"recall\n{percent(tp, tp + fn)}"],
            ["", "", f"precision {percent(tp, tp + fp)}", ""],
        ]
    )
    return chart


lr.plot_sliders(draw_rows, threshold=THRESHOLDS).show("threshold")

# %% [markdown]
# The line cuts the two classes into four groups, and the **confusion matrix** under the picture
# counts them. At 0.5, of the 212 malignant tumours we find 128, the **true positives**, and miss
# 84, the **false negatives**. We raise 50 false alarms, the **false positives**, and rightly clear
# the other 307, the **true negatives**.
#
# ## Three shares
#
# - **Recall**, which doctors call **sensitivity**, is the share of the positives that we find.
# - **Specificity** is the share of the negatives that we clear.
# - **Precision** is the share of our alarms that are true.


# %%
def shares(threshold):
    [tn, fp], [fn, tp] = lr.confusion_matrix(actual, predict(threshold))  # Name its four counts.
    precision = tp / (tp + fp) if tp + fp > 0 else nan  # With no alarms, it is "not a number".
    return tp / (tp + fn), tn / (tn + fp), precision


print("threshold   recall   specificity   precision")
for threshold in [0.5, 0.25]:
    recall, specificity, precision = shares(threshold)
    print(f"{threshold:9}{recall:9.1%}{specificity:14.1%}{precision:12.1%}")

# %% [markdown]
# At 0.5, our 76% hides that we miss four cancers in ten. At 0.25 we miss about one in eight, but
# nearly half of the alarms are false. Under class imbalance, where positives are rare, report these
# shares: accuracy can then be high while recall is 0. If you need one figure, the **F1 score**,
# `lr.f1_score`, is high only when precision and recall both are.
#
# ## Which threshold?
#
# The data cannot say, but two costs can. For a row with the probability `p`, staying silent costs
# `p` times the cost of a miss, on average. An alarm costs `1 - p` times the cost of a false alarm.
# The alarm is the cheaper of the two from this threshold upward:
#
# ```text
# threshold = alarm / (alarm + miss)
# ```

# %%
MISS = 3  # One miss is as bad as this many false alarms.


def cost(threshold):
    [_, fp], [fn, _] = lr.confusion_matrix(actual, predict(threshold))
    return fp + MISS * fn


chosen = 1 / (1 + MISS)
for threshold in [0.5, chosen]:
    print(f"At a threshold of {threshold:g}, the mistakes cost {cost(threshold)}")

# %% [markdown]
# Equal costs give 0.5. The formula trusts the probabilities to mean what they say, which lesson 16
# shows how to check.
#
# ## Every threshold at once
#
# The **ROC curve** has a point for each threshold. It plots recall against the **false positive
# rate**, which is 1 minus the specificity. The area under it, the **AUC**, is how often a random
# malignant row gets a higher probability than a random benign one: 0.5 for guessing, and 1 for a
# perfect ranking. As you drag, the model stays the same, and so does its curve. Only our place on
# the curve moves.


# %% tags=["hide-input"]
def roc_point(threshold):
    [tn, fp], [fn, tp] = lr.confusion_matrix(actual, predict(threshold))
    return fp / (fp + tn), tp / (tp + fn)


def draw_roc(threshold=0.5):
    chart = lr.plot_roc(actual, chances)
    false_positive_rate, recall = roc_point(threshold)
    chart.mark((false_positive_rate, recall), f"threshold {threshold:g}")
    chart.note(f"recall {recall:.1%}", f"false positive rate {false_positive_rate:.1%}")
    return chart


lr.plot_sliders(draw_roc, threshold=THRESHOLDS).show("roc")

# %% [markdown]
# **Try.** Set `MISS` to `9`. Which threshold does the formula choose, and how much does it save?
#
# <details><summary>Answer</summary>
#
# A threshold of 0.1, which cuts the cost from 806 to 265. It finds 99% of the cancers, and raises
# an alarm for 69% of the benign tumours.
#
# </details>
#
# **Try.** At the end, add `print(lr.threshold_table(actual, chances))`. Which of its thresholds has
# the best accuracy, and what is the recall there?
#
# <details><summary>Answer</summary>
#
# A threshold of 0.5, where the recall is 60%. Choosing by accuracy is choosing equal costs, whether
# you meant to or not.
#
# </details>
