"""Predict diabetes from eight measurements, and find out how often the prediction is right."""

import sys
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # Runs from a bare clone.

from logreg_scratch import (
    evaluate_algorithm,
    load_pima,
    logistic_probabilities,
    logistic_regression,
    zero_rule,
)

dataset = load_pima()

scores = evaluate_algorithm(dataset, logistic_regression, 5, l_rate=0.1, n_epoch=100, seed=1)
for fold, score in enumerate(scores, 1):
    print(f"Fold {fold}: {score:.2f}%")
print(f"Mean accuracy: {mean(scores):.2f}%")

baseline = evaluate_algorithm(dataset, zero_rule, 5, seed=1)
print(f"Zero-rule baseline: {mean(baseline):.2f}%")

# A made-up patient, in the table's own units. None stands for the label that we do not know.
patient = [2, 150, 72, 30, 120, 34.5, 0.6, 45, None]
[chance] = logistic_probabilities(dataset, [patient], l_rate=0.1, n_epoch=100)
print("\nNew patient:", ", ".join(f"{name} {x}" for name, x in zip(dataset.columns, patient[:-1])))
print(f"Probability of diabetes: {chance:.2f} (a lesson, not medical advice)")
