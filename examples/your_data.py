# %% [markdown]
# # Your own table
#
# This is a report on a table of your choice: what is in it, how well its label can be predicted,
# and what each column says. Every line of the analysis is below, and is yours to change.

# %% tags=["hide-input"]
import sys
from collections import Counter
from inspect import getfile
from math import log
from pathlib import Path
from statistics import mean
from textwrap import fill

# In a clone the library is one folder up, so nothing has to be installed.
sys.path.append(str(Path(globals().get("__file__", "notebook")).resolve().parent.parent))

import logreg_scratch as lr


def find(file):
    """Your own file or, from any folder, one of the two tables that come with the library."""
    if file not in ["data/penguins.csv", "data/breast-cancer-wisconsin.csv"] or Path(file).exists():
        return file
    library = Path(getfile(lr)).parent  # It holds the data folder, or in a clone lies beside it.
    return library / file if (library / file).exists() else library.parent / file


def as_text(cell):
    """A cell as a person would write it: 181 and not 181.0, and a dash for a gap."""
    if cell is None:
        return "-"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


# %% [markdown]
# ## Your choices
#
# - `FILE` is the path of a CSV file, such as the penguins that come with the library.
# - `LABEL` is the name of the column to predict. `None` takes the last column.
# - `POSITIVE` is the class, out of two, that you are looking for. `None` takes the one that sorts
#   last, such as `yes` or 1.
# - `COLUMNS` is a list of the columns to predict from. `None` takes them all.
# - `OPTIONS` holds any [other keywords of `load_csv`](../logreg_scratch/REFERENCE.md#files). If a
#   message asks for `encoding="cp1252"`, write `{"encoding": "cp1252"}`.
# - `NEW_FILE` is the path of a second file, whose rows you want predictions for, or `None`.

# %%
FILE = "data/penguins.csv"
LABEL = "sex"
POSITIVE = None
COLUMNS = None
OPTIONS = {}
NEW_FILE = None

# %% [markdown]
# ## 1. The data
#
# Check that the first rows look as they do in your file. The label has been moved to the end. Read
# any notice, here and below: it tells you of something that was decided for you.

# %%
table = lr.load_csv(find(FILE), label=LABEL, features=COLUMNS, **OPTIONS)
X, y = lr.features_and_labels(table)
print(f"{len(table):,} rows. The label is {table.columns[-1]}.\n")
print(lr.Report(dict(zip(table.columns, map(as_text, row))) for row in table[:5]))

# %% [markdown]
# Here is what each column was taken to be. Look for a lowest or a highest value that cannot be
# real, such as 0 or 999 written for a gap ([lesson 9](09_reading_a_summary.py)). Leave out any
# column that would not be known until the label is, since that is a leak
# ([lesson 7](07_leakage.py)).

# %%
columns = lr.Report()
for j, name in enumerate(X.columns):
    values = [row[j] for row in X if row[j] is not None]
    kind, span = "text" if values else "empty", "-"
    if name in table.identifiers:
        kind = "identifier"
    elif values and not any(isinstance(value, str) for value in values):
        kind, span = "numbers", f"{as_text(min(values))} to {as_text(max(values))}"
    counts = {"gaps": len(X) - len(values), "different values": len(set(values))}
    columns.append({"column": name, "taken as": kind, **counts, "range": span})
print(columns)

# %% [markdown]
# ## 2. The model
#
# We fit the whole table. A column of text gets a 0-or-1 feature for each of its categories but one
# ([lesson 16](16_a_whole_assignment.py)), and three or more classes are fitted by softmax
# ([lesson 11](11_three_classes.py)). If there are few rows for each feature, give
# `LogisticRegression` a penalty, such as `l2=1` ([lesson 10](10_overfitting.py)). The other
# settings that a notice offers for the fit, such as `missing="fill"`, go there too.

# %%
sizes = Counter(y)
two_classes = len(sizes) == 2
if POSITIVE is not None and not two_classes:
    print(f"POSITIVE does not apply: it needs two classes, and the label has {len(sizes)}.")

model = lr.LogisticRegression(positive=POSITIVE if two_classes else None).fit(X, y)
summary = model.summary()
classes = summary.classes  # Of two classes, the positive one is last.
print(fill("Columns in use: " + ", ".join(model.features_), 100))
bars = {f"{as_text(label)} ({sizes[label]:,})": sizes[label] for label in classes}
lr.plot_bars(bars, "The classes", "rows").show("your_classes")

# %% [markdown]
# ## 3. How well does it predict?
#
# Scores on the rows that a model has seen would flatter it. So we **cross-validate**: the rows are
# dealt into five folds, and each fold is predicted by a fit to the other four
# ([lesson 6](06_honest_evaluation.py)).

# %%
N_FOLDS, SEED = 5, 1


def likeliest(chance):
    """Two classes have one probability, the positive class's. More classes have one each."""
    if two_classes:
        return classes[1] if round(chance, 8) >= 0.5 else classes[0]  # A tie is positive.
    return classes[chance.index(max(chance))]


try:
    piles = lr.cross_validation_split(list(enumerate(y)), N_FOLDS, seed=SEED)
    folds = [sorted(i for i, _ in pile) for pile in piles]  # The positions of each fold's rows.
    algorithm = lr.as_algorithm(model, probabilities=True)
    chances = lr.held_out_predictions(table, algorithm, folds=folds)
    predicted = [likeliest(chance) for chance in chances]
    print(f"Each of the {len(chances):,} rows was predicted by a fit that had not seen it.")
except lr.DataError as error:
    chances = predicted = None
    cause = str(error)
    if min(sizes.values()) == 1:
        cause = "A class has a single row, which cannot be both learned from and tested."
    print("This table cannot be cross-validated.", cause)

# %% [markdown]
# Each score is the mean over the folds, and stands beside a **baseline** that knows only how
# common each class is. **Accuracy** is the share of the rows that are predicted right. **Log loss**
# judges the probabilities, and lower is better ([lesson 2](02_one_update.py)). The **AUC** is how
# often a positive row gets a higher probability than a negative one.

# %%
if chances:
    accuracies, losses, areas = [], [], []
    for fold in folds:
        actual, given = [y[i] for i in fold], [chances[i] for i in fold]
        labels = [predicted[i] for i in fold]
        accuracies.append(lr.accuracy_metric(actual, labels, classes=classes))
        losses.append(lr.log_loss(actual, given, classes=classes))
        if two_classes and len(set(actual)) == 2:
            areas.append(lr.roc_auc(actual, given, classes=classes))

    shares = [size / len(y) for size in sizes.values()]
    guessing = -sum(share * log(share) for share in shares)
    print("Accuracy in each fold:", ", ".join(f"{percent:.2f}%" for percent in accuracies))
    print("\n             model   baseline")
    print(f"Accuracy{mean(accuracies):9.2f}%{max(shares):11.2%}")
    print(f"Log loss{mean(losses):10.4f}{guessing:11.4f}")
    print(
        f"AUC{mean(areas):15.4f}{0.5:11.4f}" if areas else "The AUC needs a label of two classes."
    )
else:
    print("The scores need cross-validation.")

# %% [markdown]
# ## 4. Which mistakes does it make?
#
# The **confusion matrix** has a line for each actual class and a column for each predicted one, so
# the right answers lie on its diagonal. A class's **recall** is the share of its rows that were
# found. Its **precision** is the share of the rows predicted as that class that really are
# ([lesson 8](08_thresholds.py)).

# %%
if chances:
    matrix = lr.confusion_matrix(y, predicted)
    print(matrix, end="\n\n")
    for label in matrix.classes:
        if label in predicted:
            print(
                f"Precision for {as_text(label)}: {lr.precision(y, predicted, positive=label):.2f}"
            )
        else:
            print(f"No row was predicted as {as_text(label)}.")
else:
    print("The confusion matrix needs cross-validation.")

# %% [markdown]
# The **ROC curve** shows what every other threshold would find, and at what cost in false alarms.
# The nearer it comes to the top left corner, the better ([lesson 8](08_thresholds.py)). It takes
# all the folds together, so its AUC can differ a little from their mean.

# %%
if chances and two_classes:
    chart = lr.plot_roc(y, chances, classes=classes)
    chart.note(f"The positive class is {as_text(classes[1])}.")
    chart.show("your_roc")
else:
    print("The ROC curve needs two classes, and cross-validation.")

# %% [markdown]
# ## 5. Can the probabilities be trusted?
#
# A model is **calibrated** if, of the rows that it gives 0.8, about 80% are positive. Each dot is a
# group of rows, and should lie near the diagonal. Luck moves single dots, so look for a run of them
# on one side ([lesson 16](16_a_whole_assignment.py)).

# %%
if chances and two_classes:
    lr.plot_calibration(y, chances, classes=classes).show("your_calibration")
else:
    print("The calibration plot needs two classes, and cross-validation.")

# %% [markdown]
# ## 6. What does each column say?
#
# A term's **coef** is what one more unit of it adds to the log-odds, among rows that are alike in
# the other columns. A small **p-value** says that luck alone would seldom give so large an effect.
# Neither shows what causes what ([lesson 9](09_reading_a_summary.py)). A term that reads "no
# estimate" has separated the classes ([lesson 10](10_overfitting.py)).

# %%
print(summary)

used = [j for j, name in enumerate(X.columns) if name in model.features_]
fitted = [row for row in X if not summary.rows_dropped or all(row[j] is not None for j in used)]
for j in used:
    categories = {f"{X.columns[j]}={row[j]}" for row in fitted if isinstance(row[j], str)}
    for reference in sorted(categories - set(model.terms_)):
        print(f"The other categories of {X.columns[j]} are compared with {reference}.")

# %% [markdown]
# An **odds ratio** is what one more unit multiplies the odds by
# ([lesson 1](01_sigmoid_and_odds.py)). An interval that crosses 1 is consistent with no effect. A
# ratio depends on its column's unit, so one gram has a short bar however much mass matters. The
# terms are therefore in order of their effect for one standard deviation, the largest first.

# %%
MOST_BARS = 15

ratios, intervals, not_drawn = {}, {}, []
for term, _ in summary.importance[:MOST_BARS]:
    j = summary.terms.index(term)
    interval = summary.odds_interval[j]
    if interval and interval[0] > 1e-12 and interval[1] < 1e12:
        ratios[term], intervals[term] = summary.odds_ratio[j], interval
    else:
        not_drawn.append(term)

if len(summary.importance) > MOST_BARS:
    print(f"These are the first {MOST_BARS} of {len(summary.importance)} terms.")
if not_drawn:
    print("No interval, or one too far from 1 to draw (see the summary):", ", ".join(not_drawn))
if ratios:
    x_label = "odds ratio, with its 95% confidence interval"
    chart = lr.plot_bars(ratios, "Odds ratios", x_label, intervals=intervals, log_x=True)
    chart.note(f"The reference class is {as_text(classes[0])}. Above 1, it is less likely.")
    chart.show("your_odds_ratios")

# %% [markdown]
# ## 7. Predictions for new rows
#
# `NEW_FILE` needs the columns that are in use, and no label. Each of its rows gets a predicted
# class, and a probability for every class. Expect the scores above only of rows that are like the
# ones in your table ([lesson 6](06_honest_evaluation.py)).

# %%
if NEW_FILE:
    layout = ["header", "delimiter", "encoding", "decimal"]  # We take it to be saved as FILE was.
    options = {name: OPTIONS[name] for name in layout if name in OPTIONS}
    new_rows = lr.load_csv(find(NEW_FILE), label=False, **options)
    output = Path(f"{Path(NEW_FILE).stem}-predictions.csv")
    lr.write_predictions(model, new_rows, output)
    print(f"Wrote a prediction for each row to {output}, which starts:\n")
    print("\n".join(output.read_text("utf-8").splitlines()[:6]))
else:
    print("There is no NEW_FILE, so there is nothing to predict.")
