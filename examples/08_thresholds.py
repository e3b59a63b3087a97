# %% [markdown]
# # 8. Who is missed?
#
# Lesson 6's model is right about 76% of the tumours. But accuracy counts two different mistakes as
# one, and it is much worse to miss a cancer than to call for a needless second test.
#
# Call the rows that we are looking for **positive**: here, the malignant ones. The model raises an
# alarm when a row's probability of being positive reaches a **threshold**, which so far has been
# 0.5. A **confusion matrix** counts the rows by what they are, and by what the model said.

# %%
import sys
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


print(lr.confusion_matrix(actual, predict(0.5)))

# %% [markdown]
# Of the 212 malignant tumours we found 128 and missed 84, and we raised 50 false alarms.
#
# ## Two shares
#
# **Recall** is the share of the positives that we find. **Precision** is the share of our alarms
# that are true. The threshold is ours to choose, and it trades the one for the other.

# %%
THRESHOLDS = [0.5, 0.25]

for threshold in THRESHOLDS:
    predicted = predict(threshold)
    recall, precision = lr.recall(actual, predicted), lr.precision(actual, predicted)
    print(f"Threshold {threshold:<4}  recall {recall:.2f}, precision {precision:.2f}")

# %% [markdown]
# At 0.5, our 76% hides that we miss four cancers in ten. At 0.25 we miss about one in eight, but
# nearly half of the alarms are false. No formula says which is right. That depends on what each
# mistake costs.
#
# ## Every threshold at once
#
# The **ROC curve** has a point for each threshold. It plots recall against the **false positive
# rate**, the share of the benign rows that raise an alarm. The area under it, the **AUC**, is how
# often a random malignant row gets a higher probability than a random benign one: 0.5 for guessing,
# and 1 for a perfect ranking.


# %%
def roc_point(threshold):
    [cleared, false_alarms], [missed, found] = lr.confusion_matrix(actual, predict(threshold))
    return false_alarms / (false_alarms + cleared), found / (found + missed)


print(f"AUC {lr.roc_auc(actual, chances):.2f}")
chart = lr.plot_roc(actual, chances)
for threshold in THRESHOLDS:
    chart.mark(roc_point(threshold), f"threshold {threshold}")
chart.show("roc")

# %% [markdown]
# Drag the threshold. The model stays the same, and so does its curve. Only our place on the curve
# moves, as rows pass from one column of the confusion matrix to the other.


# %%
def draw(threshold):
    [cleared, false_alarms], [missed, found] = lr.confusion_matrix(actual, predict(threshold))
    chart = lr.plot_roc(actual, chances)
    chart.mark(roc_point(threshold), f"threshold {threshold}")
    chart.note("", "said benign", "said malignant")
    chart.note("is benign", f"{cleared} cleared", f"{false_alarms} false alarms")
    chart.note("is malignant", f"{missed} missed", f"{found} found")
    return chart


sliders = lr.plot_sliders(draw, threshold=[k / 20 for k in range(21)])
sliders.show("threshold")

# %% [markdown]
# **Try.** At the end, add `print(lr.threshold_table(actual, chances))`. What is the highest
# threshold in that table that finds 99% of the cancers, and what does that cost?
#
# <details><summary>Answer</summary>
#
# A threshold of 0.1. It also raises an alarm for 69% of the benign tumours.
#
# </details>
