"""Predict diabetes from eight measurements, and find out how often the prediction is right.

Everything here comes from the eight tutorial modules. Put a print in any of them, and run this.
"""

import csv
import sys
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Runs from a bare clone.

from logreg_scratch.algorithms import logistic_regression, zero_rule
from logreg_scratch.evaluation import evaluate_algorithm
from logreg_scratch.loading import load_csv
from logreg_scratch.metrics import accuracy_metric
from logreg_scratch.normalization import dataset_minmax, normalize_row, normalize_rows
from logreg_scratch.prediction import predict
from logreg_scratch.sgd import coefficients_sgd

# Each row is eight numbers and then the label: 1 for diabetes, and 0 for none.
path = Path(__file__).resolve().parent.parent / "data" / "pima-indians-diabetes.csv"

# If you change the path: the eight modules take only numbers, with labels of 0 and 1.
NOT_TIDY = (
    "This script needs numbers with labels of 0 and 1. For any other file, write: from "
    "logreg_scratch import evaluate_algorithm, load_csv; print(evaluate_algorithm(load_csv(path)))"
)
try:
    dataset = load_csv(str(path))
except (ValueError, csv.Error) as error:
    sys.exit(f"{error}. {NOT_TIDY}")
if {row[-1] for row in dataset} != {0, 1}:
    sys.exit(NOT_TIDY)

# Deal the rows into five folds. For each fold, logistic_regression scales the other four by
# min-max, learns from them by SGD, and predicts the fold. accuracy_metric marks its answers.
scores = evaluate_algorithm(
    dataset, logistic_regression, n_folds=5, metric=accuracy_metric, seed=1, l_rate=0.1, n_epoch=100
)
for fold, score in enumerate(scores, 1):
    print(f"Fold {fold}: {score:.2f}%")
print(f"Mean accuracy: {mean(scores):.2f}%")

baseline = evaluate_algorithm(dataset, zero_rule, n_folds=5, seed=1)
print(f"Zero-rule baseline: {mean(baseline):.2f}%")

# The same moves one at a time, on all the rows: scale, learn, and predict a made-up patient.
minmax = dataset_minmax(dataset)
coefficients = coefficients_sgd(normalize_rows(dataset, minmax), l_rate=0.1, n_epoch=100)

names = ["pregnancies", "glucose", "pressure", "skinfold", "insulin", "bmi", "pedigree", "age"]
patient = [2, 150, 72, 30, 120, 34.5, 0.6, 45, None]  # None is the label that we do not know.
if len(patient) != len(dataset[0]):
    sys.exit("To predict a new row of your own table, change `names` and `patient` to suit it.")
chance = predict(normalize_row(patient, minmax), coefficients)
print("\nNew patient:", ", ".join(f"{name} {value}" for name, value in zip(names, patient)))
print(f"Probability of diabetes: {chance:.2f} (a lesson, not medical advice)")
